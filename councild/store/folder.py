"""This module finds sessions' folders, and tells which of their files have finished saving.

`engine.session` turns those files into a snapshot.
"""

import os
import re
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from councild.documents import text
from councild.documents.text import seal
from councild.model.base import MAX_FILE_BYTES, Problem
from councild.model.material import Omission
from councild.model.session import (
    CHAIR,
    CODE,
    CONTEXT,
    DELIBERATION,
    DRIVER,
    HANDOFF,
    PROPOSED,
    RECORD,
    Record,
    Seal,
)
from councild.platform import InUse, disk
from councild.store.files import TEMPORARY, Files

COUNCIL = ".council"
SUMMARY, STATUS, TRANSPARENCY = VIEWS = ("summary.json", "STATUS.md", "TRANSPARENCY.md")
ALWAYS_SHOWN = frozenset({STATUS, SUMMARY})
ARCHIVE = "archive/"  # Starts the name in the address of an archived session.
NOT_SESSIONS = ("logs", "archive", "corpus")
MAX_FILES = 1000

_CANONICAL = {name.lower(): name for name in (CONTEXT, CHAIR, "PLAN.md")}
_LEFTOVER = re.compile(
    r"^(\._|\.#|~\$)|^\.(?!.*\.md$)|[~#]$|\.(sw[a-p]|bak|orig|rej|tmp)$|^4913$", re.I
)
# Only a `.md` can be a seat. The others are opened so that an answer saved as one is noticed.
_DOCUMENT = re.compile(
    r"^[^.]*$|\.(md|markdown|mdx|txt|text|json|html?|rst|rtf|docx?|odt|pdf)$", re.I
)

Stamp = tuple[int, int, int, int]  # Inode, size, and when it was modified and changed.


class Address(NamedTuple):
    project: Path
    name: str

    @property
    def path(self) -> Path:
        return self.project / COUNCIL / self.name

    @property
    def files(self) -> Files:
        return Files(self.project, f"{COUNCIL}/{self.name}")

    @property
    def is_archived(self) -> bool:
        return self.name.startswith(ARCHIVE)

    @property
    def bare(self) -> str:
        """The session's own name, which it keeps in the archive."""
        return self.name.removeprefix(ARCHIVE)

    def archived(self) -> "Address":
        return Address(self.project, ARCHIVE + self.bare)

    def or_archived(self) -> "Address":
        """Return where the session of this name is, for whatever refers to it by name."""
        is_away = not self.context_file() and self.archived().context_file()
        return self.archived() if is_away else self

    def is_husk(self) -> bool:
        """Tell whether only views are here, as git leaves them when it moves a session away."""
        with suppress(OSError):
            is_direct = not any(map(disk.is_link, (self.path, self.path.parent)))
            return is_direct and set(os.listdir(self.path)) <= {*VIEWS}
        return False

    def context_file(self) -> str | None:
        """The name of its CONTEXT.md, in whatever letter case. Without one it is no session."""
        way = self.path.parents[: 1 + self.is_archived]
        if self.bare in NOT_SESSIONS or not disk.is_ordinary(self.project, self.name):
            return None
        if disk.is_alias(self.path) or any(map(disk.is_link, way)):
            return None
        with suppress(OSError):
            return min(
                (n for n in os.listdir(self.path) if n.lower() == "context.md"), default=None
            )
        return None

    def read_context(self) -> bytes:
        return self.files.read(self.context_file() or CONTEXT)

    def record(self) -> Record | None:
        """One that cannot be read is as good as none."""
        with suppress(OSError, Problem, ValueError):
            return Record.model_validate_json(self.files.read(RECORD))
        return None

    def seal_of(self, file: str) -> Seal | None:
        with suppress(OSError, Problem, ValueError):
            return seal.detach(text.decode(self.files.read(file)))[1]
        return None


def names(project: Path, *, archived: bool = False) -> list[str]:
    """The folders that may be sessions, each by its name in an `Address`."""
    council, prefix = project / COUNCIL, ARCHIVE * archived
    if disk.is_link(council):
        raise Problem(f"{council} is a symlink. Make it a folder.")
    if archived and disk.is_link(council / ARCHIVE):
        return []
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(council / prefix) as entries:
        found = (entry.name for entry in entries if disk.is_folder(entry))
        return sorted(prefix + name for name in found if name not in NOT_SESSIONS)
    return []


def all_names(project: Path) -> list[str]:
    """Those in use come first, and then those in the archive."""
    return [*names(project), *names(project, archived=True)]


def all_folders(project: Path) -> list[Address]:
    return [Address(project, name) for name in all_names(project)]


def project_of(start: Path) -> Path:
    """The nearest folder upwards with a `.council` or a `.git`, short of the home folder."""
    start = start.resolve()
    for candidate in (start, *start.parents):
        if candidate != start and candidate == Path.home():
            break
        if (candidate / COUNCIL).is_dir() or (candidate / ".git").exists():
            return candidate
    return start


def sessions(project: Path) -> list[Address]:
    found = (Address(project, name) for name in names(project))
    return [address for address in found if address.context_file()]


def _walk(folder: str, prefix: str) -> Iterator[tuple[str, Stamp]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            path = prefix + entry.name
            if not disk.is_folder(entry):
                with suppress(FileNotFoundError):
                    yield path, disk.stamp(entry.path)
            elif path != "history" and prefix.count("/") < 3 and entry.name[0] != ".":
                yield from _walk(entry.path, f"{path}/")


def scan(address: Address) -> dict[str, Stamp]:
    found = _walk(f"{address.project}/{COUNCIL}/{address.name}", "")
    return {path: stamp for path, stamp in found if not path.endswith(TEMPORARY)}


def signature(stamps: dict[str, Stamp]) -> str:
    return sha256(repr(sorted(stamps.items())).encode()).hexdigest()[:16]


def _passed_over(path: str) -> str:
    name = path.rpartition("/")[2]
    if _LEFTOVER.search(name):
        return "an editor's or system's leftover"
    if not name.lower().endswith(".md") and ("/" in path or not _DOCUMENT.search(name)):
        return "its name does not end in .md"
    return ""


@dataclass(frozen=True)
class File:
    name: str  # On disk, which may differ in letter case from its path.
    stamp: Stamp | None
    data: bytes | None = None  # None once it is gone.
    problem: str = ""


class Folder:
    """Remembers enough between looks to tell a finished save from one in progress.

    A change counts once it has lasted `settle` seconds, and so does a file's absence. Until then
    the version before it stands.
    """

    def __init__(
        self, address: Address, expected: Collection[str], redact: Callable[[str], str]
    ) -> None:
        """`expected` are the files that were there when a folder was last looked at."""
        self.address = address
        self._redact = lru_cache(maxsize=2 * MAX_FILES)(redact)
        self.stamps: dict[str, Stamp] = {}
        self._is_wiped = False
        self.settled: dict[str, File] = {}
        self.ignored: list[Omission] = []
        self.unopened: list[Omission] = []  # Of those, the ones that may hold an answer.
        self.has_settled = False
        self._changing = {path: (File(path, None), self._since(0)) for path in expected}

    @property
    def settling(self) -> tuple[str, ...]:
        return tuple(sorted(self._changing))

    def was_wiped(self) -> bool:
        """Tell whether a view has vanished, so that what was read from it may be gone too."""
        shown = ALWAYS_SHOWN & self.stamps.keys()
        self._is_wiped |= not all(os.path.lexists(f"{self.address.path}/{view}") for view in shown)
        return self._is_wiped

    def refresh(self, settle: float, whole: Collection[str] = ()) -> float | None:
        """Look again; files with a hash in `whole` need no settling. Returns seconds to wait."""
        shown, self.stamps = ALWAYS_SHOWN & self.stamps.keys(), scan(self.address)
        self._is_wiped |= not shown <= self.stamps.keys()
        present = self._sort_out()
        now, waits = time.monotonic(), []
        for path in {*present, *self.settled, *self._changing}:
            file, since = self._changing.get(path, (self.settled.get(path), None))
            name = present.get(path)
            if file is None or file.stamp != self.stamps.get(name or ""):
                new = self._read(name) if name else File(path, None)
                if file is None or (new.data, new.problem) != (file.data, file.problem):
                    since = self._since(new.stamp[3] if new.stamp else time.time_ns())
                file = new
            before = self.settled.get(path)
            if (
                since is None
                or now >= since + settle
                or _is_whole(file, whole)
                or _same(file, before)
            ):
                self._changing.pop(path, None)
                self._accept(path, file)
            else:
                self._changing[path] = file, since
                waits.append(since + settle - now)
        self.has_settled |= not waits
        return min(waits, default=None)

    def is_there(self) -> bool:
        return bool(self.address.context_file())

    def forget(self, path: str) -> None:
        """We moved it ourselves, so its absence needs no settling."""
        self.settled.pop(path, None)

    def _accept(self, path: str, file: File) -> None:
        if file.data is None and not file.problem:
            self.settled.pop(path, None)
        else:
            self.settled[path] = file

    def _since(self, changed_ns: int) -> float:
        """When a change happened, on a clock that cannot jump. Given 0, the folder's last one."""
        if not changed_ns:
            with suppress(OSError):
                changed_ns = disk.stamp(self.address.path)[3]
        return time.monotonic() - max(0, time.time_ns() - changed_ns) / 1e9

    def _sort_out(self) -> dict[str, str]:
        present: dict[str, str] = {}
        self.ignored, self.unopened = [], []
        found = self.stamps.keys() - {*VIEWS, CODE, DRIVER, HANDOFF, RECORD}
        for name in sorted(found, key=lambda name: ("/" in name, name)):
            path = _CANONICAL.get(name.lower(), name)
            reason = _passed_over(name)
            may_answer = not reason and not name.isprintable()
            if may_answer:
                reason = "its name has a character that cannot be shown"
            shown = self._redact(name.encode(errors="replace").decode())
            if name.isprintable() and shown != name:
                reason, may_answer = "its name holds a secret. Rename it", not reason
            elif path in present:
                reason = f"{present[path]} is read in its place"
            elif not reason and len(present) >= MAX_FILES and path not in _CANONICAL.values():
                reason, may_answer = f"past the limit of {MAX_FILES} files", True
            if not reason:
                present[path] = name
            elif len(self.ignored) < MAX_FILES:
                self.ignored.append(Omission(name=shown, reason=reason))
                self.unopened += self.ignored[-1:] if may_answer else []
        return present

    def _read(self, name: str) -> File:
        stamp = self.stamps[name]
        try:
            return File(name, stamp, self._bytes(name))
        except FileNotFoundError:
            return File(name, None)
        except InUse:
            raise  # That passes, and must not cost its author the seat.
        except (Problem, OSError) as error:
            return File(name, stamp, problem=str(error))

    def _bytes(self, name: str) -> bytes:
        """0.1.0 wrote reports of any length. While one is unedited, it is still ours to replace."""
        files = self.address.files
        if name in (CHAIR, PROPOSED, DELIBERATION) and self.stamps[name][1] > MAX_FILE_BYTES:
            data = files.read(name, large=True)
            if _is_whole(File(name, None, data), ()):
                return data
        return files.read(name)


class Unwritten(Folder):
    """It stands for the folder of a request that is only previewed, with files held in memory."""

    def hold(self, files: Mapping[str, bytes]) -> None:
        self.settled = {path: File(path, None, data) for path, data in files.items()}
        self.has_settled = True

    def refresh(self, settle: float, whole: Collection[str] = ()) -> None:
        return None

    def is_there(self) -> bool:
        return True


def _same(file: File, other: File | None) -> bool:
    return other is not None and (file.data, file.problem) == (other.data, other.problem)


def _is_whole(file: File, whole: Collection[str]) -> bool:
    if not file.data:
        return False
    with suppress(Problem):
        return sha256(file.data).hexdigest() in whole or seal.detach(text.decode(file.data))[2]
    return False
