"""This package implements `councild.platform` for Linux and macOS."""
