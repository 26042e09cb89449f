"""This is the web front end. It serves councils as HTML on loopback, or writes one as a file."""
