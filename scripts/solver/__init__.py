"""Builds the tables in cribwidget/analysis/data. Run it with scripts/solve.py."""
