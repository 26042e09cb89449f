"""This package says which claims may be the same, by their words and their places."""
