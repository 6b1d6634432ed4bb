"""From a page to its article, by a template or else by the search."""
