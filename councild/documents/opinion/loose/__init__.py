"""This package reads a file that is neither typed nor exact, tolerantly. Start at `reading`."""
