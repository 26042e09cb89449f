"""This module keeps what a person has typed into a form and not yet sent.

Drafts lie in the user's own state folder, and not in the browser, whose storage is lost with the
server's port and is shown to whichever program has that port next.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import time

from councild.model.base import Problem, digest
from councild.store.files import Files
from councild.store.folder import Address

KEPT_FOR = 30 * 24 * 3600  # Seconds.
_FOLDER = "drafts"


def _prefix(address: Address) -> str:
    return digest(str(address.project), address.name)


def _path(address: Address, form: str) -> str:
    return f"{_FOLDER}/{_prefix(address)}-{digest(form)}.json"


def read(state: Path, address: Address, form: str) -> dict[str, str]:
    with suppress(OSError, Problem, ValueError):
        return dict(json.loads(Files(state).read(_path(address, form), large=True)))
    return {}


def keep(state: Path, address: Address, form: str, typed: Mapping[str, str]) -> None:
    Files(state).overwrite(_path(address, form), json.dumps(typed).encode())


def drop(state: Path, address: Address, form: str) -> None:
    (state / _path(address, form)).unlink(missing_ok=True)


def drop_all(state: Path, address: Address) -> None:
    for file in (state / _FOLDER).glob(f"{_prefix(address)}-*"):
        file.unlink(missing_ok=True)


def drop_old(state: Path) -> None:
    for file in (state / _FOLDER).glob("*"):
        with suppress(OSError):
            if file.stat().st_mtime < time() - KEPT_FOR:
                file.unlink()
