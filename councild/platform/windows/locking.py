"""This module takes locks on Windows, and follows a locked folder when it moves.

Windows cannot lock a folder, and a file's lock cannot be handed to a child. So a lock is a kernel
event, named after the file's identity, which exists for as long as any process has a handle to it.
Each file has two names: one for an exclusive holder, and one for those who share.
"""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import pywintypes
import win32api
import win32con
import win32event
import win32file
import winerror

from councild.platform.windows import disk
from councild.platform.windows.errors import as_os_errors


class Lock:
    def __init__(self, name: str, file: Any, event: Any) -> None:
        self._name = name
        self.handles = file, event  # While the file is open, no other can get its identity.

    def close(self) -> None:
        for handle in self.handles:
            handle.Close()

    def is_at(self, path: Path) -> bool:
        with suppress(OSError):
            return _name(path) == self._name and Path(os.path.realpath(path)) == path
        return False

    def whereabouts(self) -> Path | None:
        with suppress(pywintypes.error):
            named = win32file.GetFinalPathNameByHandle(self.handles[0], 0)
            path = Path(named.replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\"))
            is_binned = any(part.upper() == "$RECYCLE.BIN" for part in path.parts)
            return path if self.is_at(path) and not is_binned else None
        return None


def _name(path: Path) -> str:
    """Some network drives give no file an identity, and its path must then serve."""
    status = path.stat()
    identity = status.st_dev, status.st_ino or os.path.normcase(os.path.realpath(path))
    return f"Global\\councild-{hashlib.sha256(ascii(identity).encode()).hexdigest()}"


def _exists(name: str) -> bool:
    try:
        win32api.CloseHandle(win32event.OpenEvent(win32con.SYNCHRONIZE, False, name))
    except pywintypes.error as error:
        return error.winerror == winerror.ERROR_ACCESS_DENIED  # It is another user's.
    return True


def _lock(path: Path, *, shared: bool) -> Lock | None:
    """Each side makes its event and then looks for the other's, so one of them sees the other."""
    name = _name(path)
    ours, theirs = ("shared", "exclusive") if shared else ("exclusive", "shared")
    if _exists(f"{name}-{theirs}"):  # So that a hopeless try does not pass for a holder.
        return None
    file = disk.handle(path, 0, disk.FOLDER_TOO)
    try:
        with as_os_errors(path):
            event = win32event.CreateEvent(None, True, False, f"{name}-{ours}")
            is_first = win32api.GetLastError() != winerror.ERROR_ALREADY_EXISTS
    except PermissionError:  # It is another user's.
        return None
    taken = Lock(name, file, event)
    if (is_first or shared) and not _exists(f"{name}-{theirs}"):
        return taken
    taken.close()
    return None


def lock(file: Path, *, shared: bool = False) -> Lock | None:
    with suppress(FileExistsError):
        file.touch(exist_ok=False)
    return _lock(file, shared=shared)


def lock_folder(folder: Path, *, shared: bool = False) -> Lock | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return _lock(folder, shared=shared) if folder.is_dir() else None
    return None


@contextmanager
def waiting_for(folder: Path) -> Iterator[None]:
    while not (taken := _lock(folder, shared=False)):
        time.sleep(0.005)
    with closing(taken):
        yield


def is_locked(path: Path) -> bool:
    with suppress(FileNotFoundError, NotADirectoryError):
        return _exists(f"{_name(path)}-exclusive")
    return False
