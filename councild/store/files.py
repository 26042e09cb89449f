"""This module reads and writes files inside a project.

It follows no symlink, and never writes over what a person has saved.
"""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from councild.model.base import MAX_FILE_BYTES, MAX_OUTPUT_BYTES, Problem, digest
from councild.model.session import RECORD
from councild.platform import NotAFolder, disk

TEMPORARY = ".councild-tmp"


def refusal(status: os.stat_result, limit: int = MAX_FILE_BYTES) -> str:
    """Why a file will not be read."""
    if disk.is_link_status(status):
        return "it is a symlink, and only regular files are read. Put a copy in its place."
    if not stat.S_ISREG(status.st_mode):
        return "it is not a regular file (a FIFO, folder or device, perhaps)."
    if status.st_size > limit:
        return "it is over the limit of 2 MB for a session file. Name large files as artifacts."
    return ""


def changed_at(path: Path) -> int:
    """Return when the file that a path leads to last changed in any way, or 0 if there is none."""
    with suppress(OSError):
        return disk.stamp(os.path.realpath(path))[3]
    return 0


@dataclass(frozen=True)
class Files:
    """Paths are relative to `root / base`. Only `root` may be reached through a symlink."""

    root: Path
    base: str = ""

    def _place(self, path: str, *, make: bool = False) -> closing[disk.Place]:
        base = [part for part in self.base.split("/") if part]
        parts = [*base, *path.split("/")]
        try:  # No folder of `base` is made, so a session that was deleted stays deleted.
            return closing(disk.place(self.root, parts, len(base if make else parts)))
        except NotAFolder as where:
            raise Problem(f"{where} is a symlink or a file. Make it a folder.") from None

    def read(self, path: str, *, large: bool = False) -> bytes:
        """The record holds what every councillor file says, so it is always taken to be `large`."""
        limit = MAX_OUTPUT_BYTES if large or path == RECORD else MAX_FILE_BYTES
        with self._place(path) as place:
            if why := refusal(place.status(), limit):
                raise Problem(why)
            with place.open() as file:
                return file.read(limit + 1)

    def holds(self, path: str, data: bytes) -> bool:
        """Whether the file has exactly these bytes, however many."""
        with suppress(OSError), self._place(path) as place, place.open() as file:
            return file.read(len(data) + 1) == data
        return False

    @contextmanager
    def _staged(
        self, path: str, data: bytes, *, durable: bool
    ) -> Iterator[tuple[disk.Place, disk.Place]]:
        """The whole of the data under a temporary name, which a crash leaves for the next write."""
        with self._place(path, make=True) as place:
            temporary = place.beside(f".{digest(place.name)}{TEMPORARY}")
            temporary.remove()
            try:
                with temporary.create() as file:
                    file.write(data)
                    file.flush()
                    if durable:
                        os.fsync(file.fileno())
                yield temporary, place
                if durable:
                    place.flush_folder()
            finally:
                temporary.remove()

    def create(self, path: str, data: bytes) -> bool:
        """False if the name is taken."""
        with self._staged(path, data, durable=True) as (temporary, place):
            return temporary.offer(place)

    def overwrite(self, path: str, data: bytes) -> None:
        """For views, which are rebuilt at will."""
        with self._staged(path, data, durable=False) as (temporary, place):
            temporary.replace(place)

    def replace(self, path: str, data: bytes, sha256: str, keep_in: str) -> bool:
        """False if someone has saved the file since it had that hash: theirs stays."""
        with self._staged(path, data, durable=True) as (temporary, place):
            return self.move(path, sha256, keep_in) and temporary.offer(place)

    def move(self, path: str, sha256: str, keep_in: str) -> bool:
        """Move a file aside if it still has that hash.

        It is moved first and checked after, since a save could come between a check and a move.
        The file itself is kept, and not a copy, since an editor may still have it open.
        """
        stem, _, suffix = f"{keep_in}/{path}".rpartition(".")
        names = (f"{stem}{f'.{n}' if n > 1 else ''}.{suffix}" for n in count(1))
        kept = next(name for name in names if not os.path.lexists(self.root / self.base / name))
        with self._place(path) as place, self._place(kept, make=True) as aside:
            try:
                place.replace(aside)
            except FileNotFoundError:
                return False
            if self._hash(kept, large=bool(sha256)) == sha256:
                return True
            with suppress(FileNotFoundError):
                # If only a copy could go back, the file that an editor may have open is kept too.
                if aside.offer(place) and os.path.samestat(aside.status(), place.status()):
                    aside.remove()
            return False

    def _hash(self, path: str, *, large: bool) -> str:
        """A file that cannot be read has none, as its page has none."""
        with suppress(Problem, PermissionError):
            return hashlib.sha256(self.read(path, large=large)).hexdigest()
        return ""
