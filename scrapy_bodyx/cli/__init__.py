"""The bodyx command."""
