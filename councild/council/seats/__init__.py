"""This package says who sits, which file is whose, and whether enough have answered."""
