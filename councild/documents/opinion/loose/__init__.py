"""The tolerant reader, for a file that is neither typed nor exact. Start at `reading`."""
