"""Hints, grades and reviews: what the table, the drills and the record say about a move."""
