"""Advisory locks. The kernel drops one when its holder dies, so none is ever stale."""

import fcntl
import os
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def lock(path: Path, *, shared: bool = False) -> int | None:
    """Lock a file or folder. Close the descriptor to let go; None means that it is held."""
    descriptor = os.open(path, os.O_RDONLY | (0 if path.is_dir() else os.O_CREAT), 0o600)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        return None
    return descriptor


@contextmanager
def waiting_for(folder: Path) -> Iterator[None]:
    """Hold a folder's lock for a moment, waiting for it if need be."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def allow_many_files() -> None:
    """Hundreds of councils at once need more sockets and locks than the usual 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 8192 if hard == resource.RLIM_INFINITY else min(hard, 8192)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def is_locked(path: Path) -> bool:
    """Whether someone holds it exclusively."""
    descriptor = lock(path, shared=True)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None
