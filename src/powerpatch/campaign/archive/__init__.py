"""Campaigns as whole files: the library, backups and copies."""
