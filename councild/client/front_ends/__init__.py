"""Each module here adds to `Client` what only one front end needs."""
