"""This module lists and reads a project's regular files, through no symlink and within limits."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from councild.documents.text import decode
from councild.model.base import Problem
from councild.platform import disk

MOST_FILES = 50_000
MOST_BYTES = 500_000_000
LARGEST_FILE = 2_000_000

SYMLINK = "symbolic link"
SPECIAL = "not a regular file"
TOO_LARGE = f"larger than {LARGEST_FILE // 1_000_000} MB"
UNREADABLE = "could not be read"
OTHER_CASE = "git knows it in another letter case; `git mv` makes the two agree"
BAD_NAME = "its name holds control characters or is not UTF-8"
LOSSES = (TOO_LARGE, UNREADABLE, OTHER_CASE)  # An ordinary file is there, and cannot be shown.

Rule = Callable[[str], str | None]  # Why a path is left out, if it is.


class Entry(NamedTuple):
    """An entry is a file or, with a `reason`, a file or folder that is left out."""

    name: str
    size: int = 0
    reason: str | None = None


class Unusable(Exception):
    """A file has no text to give. The message is the reason."""


class TooBig(Problem):
    """There are more files, or more bytes, than one council takes."""


def read(root: Path, name: str, largest: int = LARGEST_FILE) -> bytes:
    """Return the bytes of a file whose folders are known not to be symlinks."""
    try:
        descriptor = disk.open_to_read(f"{root}/{name}")
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unusable(SPECIAL)
            if status.st_size > largest:
                raise Unusable(TOO_LARGE)
            return os.read(descriptor, status.st_size)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unusable(UNREADABLE) from error


def is_direct(root: Path, name: str, *, from_git: bool = False) -> bool:
    """Tell whether the name lies under `root`, with no symbolic link on the way.

    On Windows, only a name `from_git` may differ from the disk's in letter case.
    """
    path = root / name
    is_under = path.is_relative_to(root) and disk.is_ordinary(root, name)
    spelt = os.path.normcase if from_git else str
    return is_under and spelt(os.path.realpath(path)) == spelt(path)


def text_if_any(root: Path, name: str) -> str:
    """Return the text of an ignore file, which may be a link to one that is kept elsewhere."""
    try:
        real = Path(os.path.realpath(root / name))
        return decode(read(real.parent, real.name))
    except (Unusable, Problem):
        return ""


def walk(
    root: Path, rule: Rule = lambda path: None, enter: Callable[[str], bool] = lambda folder: True
) -> Iterator[Entry]:
    """Yield every file and every excluded folder, in a fixed order.

    Excluded folders are not entered.
    """
    pending = [""]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                children = sorted(listing, key=lambda child: child.name)
        except OSError:
            yield Entry(folder or "./", reason=UNREADABLE)
            continue
        for child in children:
            entry = _entry(folder, child, rule)
            if entry.reason or not entry.name.endswith("/"):
                yield entry
            elif enter(entry.name):
                pending.append(entry.name)


def within_limits(entries: Iterable[Entry], project: Path) -> list[Entry]:
    """Stop at the first file past a limit, so that a huge project is refused quickly."""
    kept = []
    count = size = 0
    for entry in entries:
        kept.append(entry)
        count += not entry.reason
        size += entry.size
        if count > MOST_FILES or size > MOST_BYTES:
            raise TooBig(
                f"{project}: more than {limits()} to review. Name fewer files under `artifacts`, "
                "or list what councillors do not need in .councilignore."
            )
    return kept


def limits() -> str:
    return f"{MOST_FILES:,} files or {MOST_BYTES // 1_000_000} MB"


def is_plain(name: str) -> bool:
    """Tell whether this name can stand on one line of a prompt, and be stored as UTF-8."""
    return name.isprintable() or not any(
        letter < " " or letter in "\x7f\x85\u2028\u2029" or "\ud800" <= letter <= "\udfff"
        for letter in name
    )


def _entry(folder: str, child: os.DirEntry[str], rule: Rule) -> Entry:
    name = folder + child.name
    try:
        if disk.is_folder(child):
            name += "/"
        if reason := rule(name):
            return Entry(name, reason=reason)
        if not is_plain(name):
            return Entry(name, reason=BAD_NAME)
        if name.endswith("/"):
            return Entry(name)
        if not child.is_file(follow_symlinks=False):
            return Entry(name, reason=SYMLINK if disk.is_link(child) else SPECIAL)
        size = child.stat(follow_symlinks=False).st_size
    except OSError:
        return Entry(name, reason=UNREADABLE)
    return Entry(name, reason=TOO_LARGE) if size > LARGEST_FILE else Entry(name, size)
