"""The trained block classifier. See README.md in this folder."""
