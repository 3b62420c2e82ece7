"""Many fights at once in NumPy, on tables that the real rules fill in as they are needed."""
