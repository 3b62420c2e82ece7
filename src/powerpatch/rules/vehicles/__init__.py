"""Powerpatch's rules for vehicles."""
