"""Ratings, contests, and the tables that answer a rule's requests for dice."""
