"""Who drives a session. A daemon holds a whole project; a `run` holds single sessions of it.

The locks are on the folders themselves, since a lock file stops excluding once it is deleted.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from councild.store import posix
from councild.store.folder import Address


@contextmanager
def _holding(folder: Path, *, shared: bool = False) -> Iterator[bool]:
    descriptor = posix.lock(folder, shared=shared) if folder.is_dir() else None
    try:
        yield descriptor is not None
    finally:
        if descriptor is not None:
            os.close(descriptor)


@contextmanager
def project(path: Path) -> Iterator[bool]:
    with _holding(path) as held:
        yield held


@contextmanager
def session(address: Address) -> Iterator[bool]:
    with ExitStack() as stack:
        unserved = stack.enter_context(_holding(address.project, shared=True))
        yield unserved and stack.enter_context(_holding(address.path))


def is_served(path: Path) -> bool:
    return posix.is_locked(path)


def is_driven(address: Address) -> bool:
    return is_served(address.project) or posix.is_locked(address.path)
