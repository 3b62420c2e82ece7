"""Wrath of the Gods, for Agon or any game with a pantheon."""
