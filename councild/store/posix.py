"""Advisory locks. The kernel drops one when its holder dies, so none is ever stale."""

import fcntl
import os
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


def is_locked(path: Path) -> bool:
    """Whether someone holds it exclusively."""
    descriptor = lock(path, shared=True)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None
