"""Learned extractors and items in a database."""
