"""These locks say which process drives a session.

A daemon locks a whole project, and a `run` locks single sessions. Each takes two locks. The lock on
the folder stays with it through a rename. The claim on its path, which is a locked file beside the
ledger, stays behind when the folder is replaced by another.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from councild.model.base import digest
from councild.platform import locking
from councild.store.folder import Address
from councild.store.home import Home


def _claim_file(home: Home, path: Path) -> Path:
    return home.state / "claims" / digest(os.fsencode(path).hex())


def claim(home: Home, path: Path, *, shared: bool = False) -> locking.Lock | None:
    """Close the lock to let go; None means that another process has the path."""
    file = _claim_file(home, path)
    file.parent.mkdir(exist_ok=True)
    return locking.lock(file, shared=shared)


@contextmanager
def session(home: Home, address: Address) -> Iterator[bool]:
    with ExitStack() as stack:

        def keep(lock: locking.Lock | None) -> bool:
            if lock:
                stack.callback(lock.close)
            return lock is not None

        yield all(
            keep(claim(home, path, shared=shared))
            and keep(locking.lock_folder(path, shared=shared))
            for path, shared in ((address.project, True), (address.path, False))
        )


@contextmanager
def worker(home: Home, address: Address) -> Iterator[locking.Lock]:
    """Take a lock for a worker to inherit. Any number of workers may share the lock."""
    with locking.waiting_for(home.state):  # So that `without_worker` is not trying it just now.
        lock = claim(home, address.path / "worker", shared=True)
    assert lock is not None
    with closing(lock):
        yield lock


@contextmanager
def without_worker(home: Home, address: Address) -> Iterator[bool]:
    """Say whether no worker has the session, and let none start in the meantime."""
    with locking.waiting_for(home.state):
        if (lock := claim(home, address.path / "worker")) is not None:
            lock.close()
        yield lock is not None


def has_worker(home: Home, address: Address) -> bool:
    """Say whether a detached process is at work on a session, or is starting up to be."""
    with without_worker(home, address) as is_free:
        return not is_free


def is_claimed(home: Home, *paths: Path) -> bool:
    """Whether a process answers for one of these paths, even if no folder is there."""
    return any(locking.is_locked(_claim_file(home, path)) for path in paths)


def is_served(path: Path) -> bool:
    return locking.is_locked(path)


def is_driven(address: Address) -> bool:
    return is_served(address.project) or locking.is_locked(address.path)
