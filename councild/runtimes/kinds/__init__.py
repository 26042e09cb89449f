"""Each module here declares one built-in kind as `SPEC`, and pyproject.toml registers it."""
