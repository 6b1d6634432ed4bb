"""Method B: the best-path search on a single page."""
