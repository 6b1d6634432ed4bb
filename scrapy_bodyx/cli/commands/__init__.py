"""The commands and their options. Each imports its work when it runs, to keep `--help` quick."""
