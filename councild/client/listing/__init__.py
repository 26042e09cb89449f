"""This package makes the list of a project's councils. Start at `catalogue`."""
