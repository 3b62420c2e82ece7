"""Powerpatch's Combat chapter."""
