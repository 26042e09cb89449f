"""This package holds the frozen values that all the others exchange."""
