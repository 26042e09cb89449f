"""This package reads one value as people write it, such as a position, a severity or a place."""
