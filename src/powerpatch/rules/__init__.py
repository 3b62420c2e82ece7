"""Powerpatch, by chapter. A rule owns no randomness, clock or I/O: it asks the table."""
