"""This module moves a settled council to `.council/archive`, and back.

The ledger's rows follow the folder, so it is the same session throughout. If the two steps are torn
apart, the folder is in the archive and the ledger has the plain name. That is also how things stand
after git has brought the move, and `engine/identity.py` knows such a session all the same.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from councild.client import statuses
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem
from councild.platform import disk
from councild.project.repository import checkout
from councild.store.folder import Address

UNSETTLED = ("running", "waiting", "over-budget")


def still_running(address: Address) -> Problem:
    step = f"Let it end, or `councild cancel {address.name}` first."
    return Problem(f"{address.name} is running. {step}")


@contextmanager
def at_rest(services: Services, address: Address) -> Iterator[None]:
    """Keep any `run` from a session. A daemon holds the whole project, and copes with a move."""
    if reason := checkout.hold_up(address.project):
        raise Problem(reason)
    with locks.session(services.home, address) as is_ours:
        is_anothers = not is_ours and address.context_file() and locks.is_driven(address)
        is_run = is_anothers and not locks.is_served(address.project)
        if is_run or locks.has_worker(services.home, address):
            raise still_running(address)
        yield


def _make_room(target: Address, remedy: str) -> None:
    if disk.is_link(target.path.parent):
        raise Problem(f"{target.path.parent} is a symlink. Make it a folder.")
    if target.is_husk():
        disk.remove_tree(target.path)
    if os.path.lexists(target.path):
        raise Problem(f"{target.path} exists already. {remedy}")


def archive(services: Services, address: Address) -> None:
    if address.is_archived:
        return
    target, report = address.archived(), statuses.peek(services, address)
    _make_room(target, f"Rename one of the two folders, or `councild forget {target.name}`.")
    with at_rest(services, address):
        entry = services.ledger.at(address)
        if report.status == "running" or (entry and entry.id in services.ledger.in_flight()):
            raise still_running(address)
        if report.status in UNSETTLED:
            step = f"To give it up, `councild cancel {address.name}` first."
            raise Problem(f"{address.name} is {report.status}. {report.reason} {step}")
        target.path.parent.mkdir(exist_ok=True)
        disk.move_folder(address.path, target.path)
        services.ledger.move(address, target)


def restore(services: Services, address: Address) -> None:
    if not address.is_archived:
        raise Problem(f"{address.name} is not archived, so there is nothing to restore.")
    target = Address(address.project, address.bare)
    _make_room(target, "Another session has taken the name. Rename one of the two folders.")
    with at_rest(services, address):
        services.ledger.move(address, target)
        disk.move_folder(address.path, target.path)
