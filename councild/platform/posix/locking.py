"""This module takes advisory locks, and follows a locked folder when it moves.

The kernel drops a lock when its holder dies, so none is ever stale.
"""

import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class Lock:
    """A lock lasts until it is closed, here and in every process that was handed it."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def close(self) -> None:
        os.close(self.descriptor)

    def is_at(self, path: Path) -> bool:
        """Tell whether what is locked is at this path, through no symlink."""
        with suppress(OSError):
            is_same = os.path.samestat(os.fstat(self.descriptor), path.stat())
            return is_same and os.path.realpath(path) == str(path)
        return False

    def whereabouts(self) -> Path | None:
        """Return where what is locked is now; None if it was deleted."""
        with suppress(OSError):
            if sys.platform == "darwin":
                named = fcntl.fcntl(self.descriptor, fcntl.F_GETPATH, bytes(1024))
                path = Path(os.fsdecode(named.partition(b"\0")[0]))
            else:
                path = Path(f"/proc/self/fd/{self.descriptor}").readlink()
            return path if self.is_at(path) else None
        return None


def lock(file: Path, *, shared: bool = False) -> Lock | None:
    """Lock a file, made if need be. None means that it is held."""
    return _lock(os.open(file, os.O_RDONLY | os.O_CREAT, 0o600), shared=shared)


def lock_folder(folder: Path, *, shared: bool = False) -> Lock | None:
    """Lock a folder. The result is None if it is held, or if there is no such folder."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return _lock(os.open(folder, os.O_DIRECTORY), shared=shared)
    return None


def _lock(descriptor: int, *, shared: bool) -> Lock | None:
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return Lock(descriptor)


@contextmanager
def waiting_for(folder: Path) -> Iterator[None]:
    """Hold a folder's lock for a moment, waiting for it if need be."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def is_locked(path: Path) -> bool:
    """Tell whether someone holds it exclusively."""
    try:
        taken = _lock(os.open(path, os.O_RDONLY), shared=True)
    except (FileNotFoundError, NotADirectoryError):
        return False
    if taken:
        taken.close()
    return taken is None
