"""The web table: parse, call, render."""
