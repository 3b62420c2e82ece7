"""Reading and writing characters, encounters and sheets."""
