"""This module removes a session's text from the project, the caches and the ledger's files.

The ledger names the session before anything is removed, and its rows go last. So whatever an
interruption leaves is found by the same command again.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from councild.client import statuses
from councild.client.housekeeping import archive, belongings, remains
from councild.client.housekeeping.belongings import Belongings
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.listing import Forgetting
from councild.model.session import Order
from councild.platform import disk
from councild.store import drafts, search

DAEMON_PATIENCE = 60.0  # Seconds.
POLL_SECONDS = 0.05


def _remove(paths: Iterable[Path], locked: Path | None = None) -> None:
    """A symlink itself is removed, never what it points to. A `locked` folder may stay, empty."""
    for path in paths:
        if path.is_dir() and not disk.is_link(path):
            disk.remove_tree(path)
        else:
            path.unlink(missing_ok=True)
        if os.path.lexists(path) and (path != locked or any(path.glob("*"))):
            raise Problem(f"{path} cannot be removed. Check its permissions, and try again.")


def _own_files(found: Belongings) -> list[Path]:
    return [path for path, is_ours in found.named_files().items() if is_ours]


def _check_idle(found: Belongings) -> None:
    """An answer that is on its way would be written after the rest was removed."""
    address = found.address
    is_awaited = address.context_file() or locks.is_served(address.project)
    if is_awaited and found.services.ledger.in_flight() & {*found.ids}:
        if address.context_file():
            raise archive.still_running(address)
        raise Problem(f"A call of {address.name} is in flight. Try again once it has ended.")


def _close(found: Belongings) -> None:
    """With no CONTEXT.md it is no session, so nothing is bought for the seats that go next."""
    services, address = found.services, found.address
    while context := address.context_file():
        _remove([address.path / context])
    if address.is_archived or not locks.is_served(address.project):
        return
    # A daemon has one look at a time, so once it has taken this one, it writes no more.
    services.ledger.post(address, Order(kind="look"))
    deadline = time.monotonic() + DAEMON_PATIENCE
    while statuses.awaits_look(services, address) and locks.is_served(address.project):
        if time.monotonic() > deadline:
            raise Problem("The daemon does not answer. Stop it, and run this command again.")
        time.sleep(POLL_SECONDS)
    _check_idle(found)


def _erase(found: Belongings) -> None:
    services, address, ledger = found.services, found.address, found.services.ledger
    _check_idle(found)
    entry = ledger.at(address)
    if found.has_the_name and not (entry and entry.id == found.id):
        ledger.place(found.id, address, found.memory)
    _remove(_own_files(found))  # While its request can still say what it added to the corpus.
    if found.has_the_name:
        _close(found)
    _remove([*_own_files(found), *found.state(), *found.folders()], address.path)
    for project in {each.project for each in found.homes}:
        search.drop_index(project, services.home.cache)
    services.converter().drop_cache()
    places = found.places
    for each in places:
        drafts.drop_all(services.home.state, each)
    ledger.erase(found.ids, places, belongings.tombstone(address), services.clock())


def forget(services: Services, project: Path, session: str, *, yes: bool) -> Forgetting:
    """Without `yes`, it only says what it would do."""
    if yes:
        services.ledger.finish_erasing()
    found = belongings.find(services, project, session)
    if found is None:
        return Forgetting(session=session, done=True)
    attempts = [each for one in found.ids for each in services.ledger.attempts(one)]
    named_files = found.named_files()
    own = (*found.folders(), *(x for x, is_ours in named_files.items() if is_ours))
    result = Forgetting(
        session=found.address.bare,
        done=yes,
        paths=(*(x.relative_to(project).as_posix() for x in own), *map(str, found.state())),
        calls=len(attempts),
        usd=sum(each.committed for each in attempts),
        remains=tuple(remains.describe(found, named_files)),
    )
    if yes:
        with archive.at_rest(services, found.address):
            _erase(found)
        if found.address.path in own:
            with suppress(OSError):  # Not every system removes a folder while it is locked.
                found.address.path.rmdir()
        services.ledger.finish_erasing()
    return result
