"""The character builder's form, apart from any page that shows it."""
