"""This module knows which manager starts a user's services on this system."""

import sys

MANAGER = {"darwin": "launchd", "win32": "Task Scheduler"}.get(sys.platform, "systemd")
