"""The process that drives one council for the MCP server, and outlives it.

A client may kill its server at any moment, and a call in flight there would be paid for twice.
Unlike `councild run SESSION`, a worker approves nothing.
"""

import asyncio
import selectors
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, cast

from councild.client.driver import Driver
from councild.engine.services import Services
from councild.model.base import Problem
from councild.platform import posix
from councild.store.folder import Address
from councild.store.home import Home

# OpenCode ends every descendant of a server as it exits. This shell leaves at once, so the worker
# is no descendant of ours, and its exit code comes by a pipe.
_ORPHAN = '{ "$@" >/dev/null; echo $?; } &'


class Worker:
    def __init__(self, address: Address) -> None:
        # Not a pipe, which would break when the server ends.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        command = [sys.executable, "-P", "-m", __name__, str(address.project), address.name]
        shell = subprocess.Popen(
            ["/bin/sh", "-c", _ORPHAN, "sh", *command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )
        shell.wait()
        self._ending = cast(IO[bytes], shell.stdout)

    @property
    def is_running(self) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self._ending, selectors.EVENT_READ)
            return not selector.select(0)

    def finish(self) -> str:
        """Once it has ended: why it failed, or ""."""
        with self._ending as ending, self._errors as errors:
            code = ending.read().strip()
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()
        if not code or int(code) > 128:
            return "It was ended by a signal."
        return said.rpartition("\n")[2] if int(code) else ""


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
