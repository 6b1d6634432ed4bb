"""An item's way from the spider to its writers."""
