"""How to get a list that a script loads: learning its request, and replaying it."""
