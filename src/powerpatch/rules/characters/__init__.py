"""Character creation: how a character was built, and the sheet that follows from it."""
