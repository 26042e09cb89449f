"""A worker is a detached process that drives one council, and outlives whoever started it.

A program may end or be interrupted at any moment, and a call in flight there would be paid for
twice. Each worker holds a shared lock while it lives, and removes its log once it has succeeded,
so any process can tell how a worker fares. The driving itself is in `driver`.
"""

import atexit
import gc
import math
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from councild.client import statuses
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem, digest
from councild.model.report import Report
from councild.model.session import CONTEXT, Order
from councild.platform import console, disk, processes
from councild.store.folder import Address
from councild.store.home import Home

POLL_SECONDS = 0.05


def log_of(home: Home, address: Address) -> Path:
    return home.state / f"worker-{digest(os.fsencode(address.path).hex())}.log"


def start(services: Services, address: Address, use: Sequence[str]) -> None:
    """A daemon needs no worker. A second worker is harmless, since it follows the first."""
    if locks.is_served(address.project):
        services.ledger.post(address, Order(kind="look"))
        return
    command = [sys.executable, "-P", "-m", __name__, str(address.project), address.name, *use]
    with (
        locks.worker(services.home, address) as lock,
        disk.open_log(log_of(services.home, address)) as log,
    ):
        processes.start_orphan(lock, command, log)  # OpenCode ends an MCP server's descendants.


def _raise_failure(home: Home, address: Address) -> None:
    """A log that outlasts its worker tells of a failure, which is reported once."""
    with locks.without_worker(home, address) as is_free, suppress(FileNotFoundError):
        if is_free:
            said = log_of(home, address).read_text("utf-8", "replace").strip().rpartition("\n")[2]
            log_of(home, address).unlink()
            cause = said or "It was ended by a signal."
            raise Problem(f"The work on {address.name} stopped. {cause} `wait` resumes it.")


def _ending(services: Services, address: Address) -> Report | None:
    """Return how a session came to rest, once the look that was asked for is over."""
    if statuses.awaits_look(services, address):
        return None
    entry = services.ledger.at(address)
    if entry is None:  # It could not even be entered, and a preview meets the same obstacle.
        return statuses.peek(services, address)
    return None if entry.busy else services.ledger.report(entry.id)


def wait(services: Services, address: Address, use: Sequence[str], timeout: float | None) -> Report:
    """Follow the daemon or the worker that has the session, and start a worker if none has."""
    deadline = time.monotonic() + (math.inf if timeout is None else timeout)
    known = statuses.last_look(services, address)
    if known and known.status == "decided" and not locks.has_worker(services.home, address):
        return known
    services.ledger.post(address, Order(kind="look"))
    while address.context_file():
        if not locks.has_worker(services.home, address):
            if report := _ending(services, address):
                return report
            if not locks.is_served(address.project):
                _raise_failure(services.home, address)
                start(services, address, use)
        if time.monotonic() >= deadline:
            return statuses.peek(services, address)
        time.sleep(POLL_SECONDS)
    raise Problem(f"{address.path} has no {CONTEXT} any more.")


def _work(address: Address, use: Sequence[str]) -> None:
    # Importing the model libraries makes many objects and no garbage, and so does leaving.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)

    import asyncio

    from councild.client.driver import Driver

    async def drive(services: Services) -> None:
        async with Driver(services) as driver:
            task = asyncio.create_task(driver.drive(address))
            with console.hearing(console.STOP, task.cancel):
                await task

    console.use_utf8()
    home = Home.of_user()
    processes.allow_many_files()
    try:
        asyncio.run(drive(Services(home, home.config(use))))
    except Problem as problem:
        sys.exit(str(problem))
    except asyncio.CancelledError:
        sys.exit(1)
    log_of(home, address).unlink(missing_ok=True)


if __name__ == "__main__":
    _work(Address(Path(sys.argv[1]), sys.argv[2]), sys.argv[3:])
