"""One module a family of the fight screen's further actions, listed in its `ACTIONS`."""
