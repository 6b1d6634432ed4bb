"""One read of a tree: its lines, nodes and paths, and their rendering."""
