"""The web page: councils as HTML, served on loopback or written as one file."""
