"""A match (a game and who sits in its seats), and what one seat is shown, step by step."""
