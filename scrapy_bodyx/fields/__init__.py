"""Title, publish time, source, author and attachments."""
