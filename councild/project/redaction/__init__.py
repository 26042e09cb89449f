"""This package finds secrets and embedded images, and puts markers in their place."""
