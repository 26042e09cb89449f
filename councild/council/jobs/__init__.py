"""How one paid job stands: its attempts, retries, waiting, size and budget."""
