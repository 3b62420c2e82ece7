"""Character sheets to print or post."""
