"""This package holds the locks, signals and renames that depend on the operating system."""
