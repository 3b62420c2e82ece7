"""Events and states in words, for the page, the terminal and the recap."""
