"""This module reaches files on Windows through no symlink or junction, and in binary mode.

A file that another program holds open can often be neither read nor moved. A virus scanner lets go
within moments, so each step is tried a few times before it raises `InUse`.
"""

import errno
import msvcrt
import os
import shutil
import stat
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO, NamedTuple, TypeVar

import pywintypes
import win32con
import win32file
import winerror

from councild.platform.errors import InUse, NotAFolder
from councild.platform.windows.errors import as_os_errors

T = TypeVar("T")

# A user's own folders are private already. With 0o700, one that was made in an administrator's
# terminal would be shut to the same user in an ordinary one.
PRIVATE = 0o777
FOLDER_TOO = win32con.FILE_FLAG_BACKUP_SEMANTICS
_READ_ATTRIBUTES = 0x80
_PAUSES = (0.005, 0.02, 0.05, 0.1)  # Seconds.
_SHARE_ALL = win32con.FILE_SHARE_READ | win32con.FILE_SHARE_WRITE | win32con.FILE_SHARE_DELETE
_HELD = (winerror.ERROR_SHARING_VIOLATION, winerror.ERROR_LOCK_VIOLATION)
_NAMES_ANOTHER = 0x20000000  # The bit of a reparse tag that links have, and OneDrive's files lack.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def _patiently(step: Callable[[], T], path: str | Path, held: Sequence[int] = _HELD) -> T:
    pauses = iter(_PAUSES)
    while True:
        try:
            return step()
        except PermissionError as error:
            if error.winerror not in held:
                raise
            if not (pause := next(pauses, 0)):
                raise InUse(f"{path} is open in another program. Close it there") from None
            time.sleep(pause)


def handle(path: str | Path, access: int, flags: int = 0, how: int = win32con.OPEN_EXISTING) -> Any:
    """Unlike Python's own `open`, this keeps nobody from renaming or deleting the file."""
    with as_os_errors(path):
        return win32file.CreateFileW(str(path), access, _SHARE_ALL, None, how, flags, None)


class Place(NamedTuple):
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    def close(self) -> None:
        """An open folder would keep its parents from being renamed, so none is held."""

    def beside(self, name: str) -> "Place":
        return Place(self.path.with_name(name))

    def status(self) -> os.stat_result:
        return self.path.lstat()

    def open(self) -> BinaryIO:
        return os.fdopen(open_to_read(str(self.path)), "rb")

    def create(self) -> BinaryIO:
        return self.path.open("xb")

    def remove(self) -> None:
        _patiently(lambda: self.path.unlink(missing_ok=True), self.path)

    def replace(self, target: "Place") -> None:
        if not os.path.lexists(target.path):
            _patiently(lambda: self.path.replace(target.path), self.path)
            return
        # Access is denied to a target that is open, as it is to a read-only one or a folder.
        is_writable = target.path.is_file() and os.access(target.path, os.W_OK)
        held = (*_HELD, winerror.ERROR_ACCESS_DENIED) if is_writable else _HELD
        _patiently(lambda: self.path.replace(target.path), target.path, held)

    def offer(self, target: "Place") -> bool:
        """A rename replaces nothing here, on any file system."""
        try:
            _patiently(lambda: self.path.rename(target.path), self.path)
        except FileExistsError:
            return False
        return True

    def flush_folder(self) -> None:
        """Windows has no documented call for it. NTFS keeps a journal of its names."""


def place(root: Path, parts: Sequence[str], make_from: int) -> Place:
    for depth, part in enumerate(parts):
        if "\\" in part or ":" in part or not is_ordinary(root, part):
            raise OSError(errno.EINVAL, "Windows allows no such name", part)
        root /= part
        if depth == len(parts) - 1:
            break
        if depth >= make_from:
            with suppress(FileExistsError):
                root.mkdir()
        if is_link_status(status := root.lstat()) or not stat.S_ISDIR(status.st_mode):
            raise NotAFolder("/".join(parts[: depth + 1]))
    return Place(root)


def open_to_read(path: str) -> int:
    if is_link(Path(path)):
        raise OSError(errno.ELOOP, "It is a link", path)
    file = _patiently(lambda: handle(path, win32con.GENERIC_READ), path)
    return msvcrt.open_osfhandle(file.Detach(), os.O_RDONLY | os.O_NOINHERIT)


def open_log(path: Path) -> BinaryIO:
    file = handle(path, win32con.GENERIC_WRITE, how=win32con.CREATE_ALWAYS)
    return os.fdopen(msvcrt.open_osfhandle(file.Detach(), os.O_WRONLY | os.O_NOINHERIT), "wb")


def stamp(path: str | Path) -> tuple[int, int, int, int]:
    """Python's `st_ctime` is when the file was made. That serves where no change time is kept."""
    status = os.lstat(path)
    changed = 0
    wanted = _READ_ATTRIBUTES, FOLDER_TOO | win32file.FILE_FLAG_OPEN_REPARSE_POINT
    with suppress(OSError, pywintypes.error), closing(handle(path, *wanted)) as file:
        times = win32file.GetFileInformationByHandleEx(file, win32file.FileBasicInfo)
        changed = (times["ChangeTime"] - _EPOCH) // timedelta(microseconds=1) * 1000
    changed = changed if changed > 0 else max(status.st_mtime_ns, status.st_ctime_ns)
    return status.st_ino, status.st_size, status.st_mtime_ns, changed


def is_link_status(status: os.stat_result) -> bool:
    return bool(status.st_reparse_tag & _NAMES_ANOTHER)


def is_link(path: Path | os.DirEntry[str]) -> bool:
    with suppress(OSError, ValueError):
        return is_link_status(path.stat(follow_symlinks=False))
    return False


def is_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False) and not is_link(entry)


def is_alias(path: Path) -> bool:
    """`Redis`, `redis.` and `REDIS~1` all open the folder `redis`."""
    with suppress(pywintypes.error, ValueError, TypeError):
        spellings = [found[8] for found in win32file.FindFilesW(str(path))]
        return is_link(path) or (bool(spellings) and path.name not in spellings)
    return False


def is_ordinary(root: Path, path: str) -> bool:
    """Merely to look up `\\\\host\\share` would send that host the user's credentials."""
    given = PureWindowsPath(path)
    names = (name for name in given.parts[bool(given.anchor) :] if name != "..")
    is_on_drive = not given.drive or (
        given.is_absolute() and given.drive.lower() == root.drive.lower()
    )
    return is_on_drive and not any(
        ":" in name or name[-1] in ". " or PureWindowsPath(name).is_reserved() for name in names
    )


def share(file: Path, name: Path) -> None:
    """A symlink needs a privilege that few users have."""
    with suppress(OSError):
        name.symlink_to(file)
    if not name.exists():
        name.hardlink_to(file)


def hasten_events() -> None:
    """Windows reports both halves of a rename together."""


def move_folder(folder: Path, target: Path) -> None:
    """Access is denied to a folder while any file in it is open."""
    _patiently(lambda: folder.rename(target), folder, (*_HELD, winerror.ERROR_ACCESS_DENIED))


def remove_tree(folder: Path) -> None:
    def force(remove: Callable[[str], object], path: str, _: object) -> None:
        with suppress(OSError):  # Git makes its objects read-only, and those cannot be deleted.
            if remove in (os.unlink, os.rmdir):
                os.chmod(path, stat.S_IWRITE)
                remove(path)

    shutil.rmtree(folder, onerror=force)
