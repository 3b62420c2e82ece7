"""Exact chances, worked out by running the rules themselves."""
