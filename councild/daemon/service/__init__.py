"""This package hands the daemon to the system's service manager. Start at `install`."""
