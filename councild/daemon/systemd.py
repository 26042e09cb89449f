"""This module tells systemd that the daemon is ready, that it is alive, and how things stand."""

import os
import time

from councild.platform import processes


class Manager:
    """This is the service manager that started us. With none, nothing is sent."""

    def __init__(self) -> None:
        # Taken out of the environment, so that no child can speak for the service.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        patience = os.environ.pop("WATCHDOG_USEC", "")
        watched = os.environ.pop("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(patience) / 4e6 if watched and patience.isdecimal() else None
        self._next_beat = 0.0
        self._status = ""

    def tell(self, state: str) -> None:
        if self._address:
            processes.tell_systemd(self._address, state)

    def beat(self, status: str) -> None:
        """Call this on every tick. It sends only what is due."""
        if self._interval and time.monotonic() >= self._next_beat:
            self._next_beat = time.monotonic() + self._interval
            self.tell("WATCHDOG=1")
        if status != self._status:
            self._status = status
            self.tell(f"STATUS={status}")
