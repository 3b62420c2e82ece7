"""Many fights at once: tactics, results and balancing."""
