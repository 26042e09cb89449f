"""This module knows which manager starts a user's services on this system."""

import os
import sys

MANAGER = {"darwin": "launchd", "win32": "Task Scheduler"}.get(sys.platform, "systemd")
# On Windows, Python's default names C:\bin, which any user may make.
SYSTEM_PATH = [] if sys.platform == "win32" else os.defpath.split(os.pathsep)
