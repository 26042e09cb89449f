"""This module takes advisory locks, and follows an open folder when it moves.

The kernel drops a lock when its holder dies, so none is ever stale.
"""

import fcntl
import os
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def lock(file: Path, *, shared: bool = False) -> int | None:
    """Lock a file, made if need be. Close the descriptor to let go; None means that it is held."""
    return _lock(os.open(file, os.O_RDONLY | os.O_CREAT, 0o600), shared=shared)


def lock_folder(folder: Path, *, shared: bool = False) -> int | None:
    """Lock a folder. The result is None if it is held, or if there is no such folder."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return _lock(os.open(folder, os.O_DIRECTORY), shared=shared)
    return None


def _lock(descriptor: int, *, shared: bool) -> int | None:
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


def cap_memory(size: int) -> None:
    """Limit this process's memory. macOS refuses or ignores such a limit."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def end_after(seconds: float) -> None:
    """Have the kernel end this process after so much more processor time, even inside C code."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def is_locked(path: Path) -> bool:
    """Tell whether someone holds it exclusively."""
    try:
        descriptor = _lock(os.open(path, os.O_RDONLY), shared=True)
    except (FileNotFoundError, NotADirectoryError):
        return False
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None


def is_at(descriptor: int, path: Path) -> bool:
    """Tell whether an open folder is the one at this path, through no symlink."""
    with suppress(OSError):
        is_same = os.path.samestat(os.fstat(descriptor), path.stat())
        return is_same and os.path.realpath(path) == str(path)
    return False


def whereabouts(descriptor: int) -> Path | None:
    """Return where an open folder is now; None if it was deleted."""
    with suppress(OSError):
        if sys.platform == "darwin":
            named = fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).partition(b"\0")[0]
            path = Path(os.fsdecode(named))
        else:
            path = Path(f"/proc/self/fd/{descriptor}").readlink()
        return path if is_at(descriptor, path) else None
    return None
