"""This module reads and writes files inside a project.

It follows no symlink, and never writes over what a person has saved.
"""

import errno
import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from councild.model.base import MAX_FILE_BYTES, MAX_OUTPUT_BYTES, Problem, digest
from councild.model.session import RECORD
from councild.platform import renames

TEMPORARY = ".councild-tmp"


def refusal(status: os.stat_result, limit: int = MAX_FILE_BYTES) -> str:
    """Why a file will not be read."""
    if stat.S_ISLNK(status.st_mode):
        return "it is a symlink, and only regular files are read. Put a copy in its place."
    if not stat.S_ISREG(status.st_mode):
        return "it is not a regular file (a FIFO, folder or device, perhaps)."
    if status.st_size > limit:
        return "it is over the limit of 2 MB for a session file. Name large files as artifacts."
    return ""


@dataclass(frozen=True)
class Files:
    """Paths are relative to `root / base`. Only `root` may be reached through a symlink."""

    root: Path
    base: str = ""

    @contextmanager
    def _parent(self, path: str, *, make: bool = False) -> Iterator[tuple[int, str]]:
        base = [part for part in self.base.split("/") if part]
        *folders, name = *base, *path.split("/")
        descriptor = os.open(self.root, os.O_DIRECTORY)
        try:
            for depth, folder in enumerate(folders):
                if make and depth >= len(base):  # A session that was deleted stays deleted.
                    with suppress(FileExistsError):
                        os.mkdir(folder, dir_fd=descriptor)
                try:
                    inner = os.open(folder, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=descriptor)
                except OSError as error:
                    if error.errno not in (errno.ELOOP, errno.ENOTDIR):
                        raise
                    where = "/".join(folders[: depth + 1])
                    raise Problem(f"{where} is a symlink or a file. Make it a folder.") from None
                os.close(descriptor)
                descriptor = inner
            yield descriptor, name
        finally:
            os.close(descriptor)

    def read(self, path: str, *, large: bool = False) -> bytes:
        """The record holds what every councillor file says, so it is always taken to be `large`."""
        limit = MAX_OUTPUT_BYTES if large or path == RECORD else MAX_FILE_BYTES
        with self._parent(path) as (folder, name):
            if why := refusal(os.stat(name, dir_fd=folder, follow_symlinks=False), limit):
                raise Problem(why)
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            with os.fdopen(os.open(name, flags, dir_fd=folder), "rb") as file:
                return file.read(limit + 1)

    def holds(self, path: str, data: bytes) -> bool:
        """Whether the file has exactly these bytes, however many."""
        with suppress(OSError), self._parent(path) as (folder, name):
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            with os.fdopen(os.open(name, flags, dir_fd=folder), "rb") as file:
                return file.read(len(data) + 1) == data
        return False

    @contextmanager
    def _staged(self, path: str, data: bytes, *, durable: bool) -> Iterator[tuple[int, str, str]]:
        """The whole of the data under a temporary name, which a crash leaves for the next write."""
        with self._parent(path, make=True) as (folder, name):
            temporary = f".{digest(name)}{TEMPORARY}"
            with suppress(FileNotFoundError):
                os.unlink(temporary, dir_fd=folder)
            try:
                flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
                with os.fdopen(os.open(temporary, flags, 0o666, dir_fd=folder), "wb") as file:
                    file.write(data)
                    file.flush()
                    if durable:
                        os.fsync(file.fileno())
                yield folder, temporary, name
                if durable:
                    os.fsync(folder)
            finally:
                with suppress(FileNotFoundError):
                    os.unlink(temporary, dir_fd=folder)

    def create(self, path: str, data: bytes) -> bool:
        """False if the name is taken."""
        with self._staged(path, data, durable=True) as (folder, temporary, name):
            return renames.link(folder, temporary, folder, name)

    def overwrite(self, path: str, data: bytes) -> None:
        """For views, which are rebuilt at will."""
        with self._staged(path, data, durable=False) as (folder, temporary, name):
            os.replace(temporary, name, src_dir_fd=folder, dst_dir_fd=folder)

    def replace(self, path: str, data: bytes, sha256: str, keep_in: str) -> bool:
        """False if someone has saved the file since it had that hash: theirs stays."""
        with self._staged(path, data, durable=True) as (folder, temporary, name):
            return self.move(path, sha256, keep_in) and renames.link(
                folder, temporary, folder, name
            )

    def move(self, path: str, sha256: str, keep_in: str) -> bool:
        """Move a file aside if it still has that hash.

        It is moved first and checked after, since a save could come between a check and a move.
        The file itself is kept, and not a copy, since an editor may still have it open.
        """
        stem, _, suffix = f"{keep_in}/{path}".rpartition(".")
        names = (f"{stem}{f'.{n}' if n > 1 else ''}.{suffix}" for n in count(1))
        kept = next(name for name in names if not os.path.lexists(self.root / self.base / name))
        with (
            self._parent(path) as (folder, name),
            self._parent(kept, make=True) as (archive, aside),
        ):
            try:
                os.rename(name, aside, src_dir_fd=folder, dst_dir_fd=archive)
            except FileNotFoundError:
                return False
            if self._hash(kept, large=bool(sha256)) == sha256:
                return True
            if renames.link(archive, aside, folder, name):
                with suppress(FileNotFoundError):
                    os.unlink(aside, dir_fd=archive)
            return False

    def _hash(self, path: str, *, large: bool) -> str:
        """A file that cannot be read has none, as its page has none."""
        with suppress(Problem, PermissionError):
            return hashlib.sha256(self.read(path, large=large)).hexdigest()
        return ""
