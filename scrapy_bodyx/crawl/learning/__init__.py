"""Learning sites during a crawl."""
