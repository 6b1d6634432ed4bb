"""The spider that reads indexes, and fetches what is new."""
