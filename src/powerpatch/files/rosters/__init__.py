"""Rosters: a table with a character in each row."""
