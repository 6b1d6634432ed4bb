"""The text of attached files: PDF, Word, Excel, and ZIP archives of those."""
