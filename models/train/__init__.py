"""Training of the block classifier: `python -m models.train CORPUS`."""
