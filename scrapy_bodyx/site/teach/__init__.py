"""Learning from a user's examples."""
