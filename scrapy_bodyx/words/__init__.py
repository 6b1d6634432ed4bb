"""The word lists, as data. No entry names a site."""
