"""Three small made-up sites, served on loopback."""
