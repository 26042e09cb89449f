"""This module reaches files through no symlink, and names one only if that name is free.

`store.files` builds its promise, that no save is overwritten, from these steps.
"""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from councild.platform.errors import NotAFolder

PRIVATE = 0o700  # The mode of a folder that is for its user alone.

_READ = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK  # Or a FIFO would wait for a writer.
_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | os.O_APPEND
_NO_HARD_LINKS = (  # File systems say so in many ways.
    *(errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.EOPNOTSUPP),
    *(errno.ENOSYS, errno.EMLINK, errno.EXDEV, errno.EINVAL),
)
_RENAME_NOREPLACE = 1


class Place(NamedTuple):
    """A place is a name in an open folder, whether or not a file has that name."""

    folder: int
    name: str

    def close(self) -> None:
        os.close(self.folder)

    def beside(self, name: str) -> "Place":
        return Place(self.folder, name)

    def status(self) -> os.stat_result:
        return os.stat(self.name, dir_fd=self.folder, follow_symlinks=False)

    def open(self) -> BinaryIO:
        return os.fdopen(os.open(self.name, _READ, dir_fd=self.folder), "rb")

    def create(self) -> BinaryIO:
        return os.fdopen(os.open(self.name, _CREATE, 0o666, dir_fd=self.folder), "wb")

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self.name, dir_fd=self.folder)

    def replace(self, target: "Place") -> None:
        os.replace(self.name, target.name, src_dir_fd=self.folder, dst_dir_fd=target.folder)

    def offer(self, target: "Place") -> bool:
        """Put the file there unless that name is taken. It may keep its old name as well."""
        try:
            try:
                folders = {"src_dir_fd": self.folder, "dst_dir_fd": target.folder}
                os.link(self.name, target.name, follow_symlinks=False, **folders)
            except OSError as error:
                if error.errno not in _NO_HARD_LINKS:
                    raise
                if not _rename_if_free(self, target):
                    _copy_if_free(self, target)
        except FileExistsError:
            return False
        return True

    def flush_folder(self) -> None:
        try:
            os.fsync(self.folder)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some shared folders cannot.
                raise


def _rename_if_free(source: Place, target: Place) -> bool:
    """Linux can do this on some file systems that have no hard links. Python has no call for it."""
    import ctypes  # Every command would wait for it, and few file systems need it.

    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    names = source.folder, os.fsencode(source.name), target.folder, os.fsencode(target.name)
    return rename is not None and rename(*names, _RENAME_NOREPLACE) == 0


def _copy_if_free(source: Place, target: Place) -> None:
    """The copy is appended, so it writes over nothing that someone saves there meanwhile."""
    with source.open() as file:
        data = file.read()
    copy = target.create()
    try:
        with copy:
            copy.write(data)
            copy.flush()
            os.fsync(copy.fileno())
    except OSError:  # Half a page would pass for someone's edit.
        with target.open() as file:
            if data.startswith(file.read()):
                target.remove()
        raise


def place(root: Path, parts: Sequence[str], make_from: int) -> Place:
    """Walk down from `root`, and make the missing folders from that depth on. Close the result."""
    descriptor = os.open(root, os.O_DIRECTORY)
    for depth, folder in enumerate(parts[:-1]):
        try:
            if depth >= make_from:
                with suppress(FileExistsError):
                    os.mkdir(folder, dir_fd=descriptor)
            inner = os.open(folder, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=descriptor)
        except OSError as error:
            if error.errno not in (errno.ELOOP, errno.ENOTDIR):
                raise
            raise NotAFolder("/".join(parts[: depth + 1])) from None
        finally:
            os.close(descriptor)
        descriptor = inner
    return Place(descriptor, parts[-1])


def open_to_read(path: str) -> int:
    """Return a descriptor, unless the file is a link."""
    return os.open(path, _READ)


def open_log(path: Path) -> BinaryIO:
    """Empty or make a file, which a child can delete while it still writes to it."""
    return path.open("wb")


def stamp(path: str | Path) -> tuple[int, int, int, int]:
    """Return a file's identity and size, and when it was modified and last changed in any way."""
    status = os.lstat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def is_link_status(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode)


def is_link(path: Path | os.DirEntry[str]) -> bool:
    """Tell whether it is a symlink or, on Windows, a junction."""
    return path.is_symlink()


def is_folder(entry: os.DirEntry[str]) -> bool:
    """Tell whether it is a folder itself, and no link to one."""
    return entry.is_dir(follow_symlinks=False)


def is_alias(path: Path) -> bool:
    """Tell whether a name stands for another: as a link, or on Windows by another spelling."""
    return path.is_symlink()


def is_ordinary(root: Path, path: str) -> bool:
    """Tell whether a stranger's path is safe to look up: no other host, device or hidden stream."""
    return True


def share(file: Path, name: Path) -> None:
    """Give a file a second name, so that a program which writes there changes the first."""
    name.symlink_to(file)


def hasten_events() -> None:
    """While watchdog waits for the second half of a rename, all events wait: 0.5 s by default."""
    if sys.platform == "linux":
        from watchdog.observers.inotify_move_event_grouper import InotifyMoveEventGrouper

        InotifyMoveEventGrouper.delay = 0.02


def move_folder(folder: Path, target: Path) -> None:
    """Give a folder a free name, in one step. It never takes the place of one that holds a file."""
    folder.rename(target)


def remove_tree(folder: Path) -> None:
    """Remove as much as can be removed."""
    shutil.rmtree(folder, ignore_errors=True)
