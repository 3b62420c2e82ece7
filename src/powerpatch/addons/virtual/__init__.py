"""The virtual roll, for d20 games."""
