"""Tender records: what is bought, by whom, for how much and by when."""
