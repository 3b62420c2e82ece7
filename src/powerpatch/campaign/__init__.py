"""The campaign file: its records, its commands, undo, and what each seat may see."""
