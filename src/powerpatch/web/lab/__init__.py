"""The encounter lab's forms, runs and charts."""
