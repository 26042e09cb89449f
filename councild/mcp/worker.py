"""The process that drives one council for the MCP server, and outlives it.

A client may kill its server at any moment, and a call in flight there would be paid for twice.
Unlike `councild run SESSION`, a worker approves nothing.
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from councild.daemon.driver import Driver
from councild.daemon.services import Services
from councild.model.base import Problem
from councild.store import posix
from councild.store.folder import Address
from councild.store.home import Home


class Worker:
    def __init__(self, address: Address) -> None:
        # Not a pipe, which would break when the server ends.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(address.project), address.name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=self._errors,
            start_new_session=True,
        )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def finish(self) -> str:
        """Once it has ended: why it failed, or ""."""
        with self._errors as errors:
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()
        if code := self._process.returncode:
            return said.rpartition("\n")[2] if code > 0 else f"It was ended by signal {-code}."
        return ""


async def _drive(address: Address) -> None:
    home = Home.of_user()
    async with Driver(Services(home, home.config())) as driver:
        await driver.drive(address)


if __name__ == "__main__":
    posix.allow_many_files()
    try:
        asyncio.run(_drive(Address(Path(sys.argv[1]), sys.argv[2])))
    except Problem as problem:
        sys.exit(str(problem))
