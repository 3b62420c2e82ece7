"""Hit point piles, for d20 games."""
