"""Index pages, feeds and sitemaps: what they list, and where the list goes on."""
