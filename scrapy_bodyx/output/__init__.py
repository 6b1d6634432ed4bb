"""Writing items and text out: files, workbooks and the terminal."""
