"""Reading a list in a real browser: once to learn its recipe, or in each pass if none works."""
