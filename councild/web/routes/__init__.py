"""Each module here holds the routes of one part of the site, on the base in `part.py`."""
