"""This package says how one paid job stands: its attempts, retries, size and budget."""
