"""This module sends signals to a program together with every process that it started.

The program must have been started in a session of its own, so that its id names its group.
"""

import os
import signal
from contextlib import suppress


def signal_group(group: int, number: int = signal.SIGKILL) -> None:
    """Send a signal to a process group. A group that has already ended is no error."""
    with suppress(ProcessLookupError):
        os.killpg(group, number)
