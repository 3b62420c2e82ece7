"""The words of the add-ons."""
