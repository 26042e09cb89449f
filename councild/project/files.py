"""Listing and reading a project's files: regular files only, through no symlink, within limits."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from councild.documents.text import Decoded, decoded
from councild.model.base import Problem
from councild.project import git
from councild.project.exclusions import BINARY, DEPENDENCIES, Exclusions

MOST_FILES = 50_000
MOST_BYTES = 500_000_000
LARGEST_FILE = 2_000_000

SYMLINK = "symbolic link"
SPECIAL = "not a regular file"
TOO_LARGE = f"larger than {LARGEST_FILE // 1_000_000} MB"
UNREADABLE = "could not be read"
BAD_NAME = "its name holds control characters or is not UTF-8"
# Left out by accident and not by rule: a review that wanted them is incomplete.
LOSSES = (TOO_LARGE, UNREADABLE, BAD_NAME)


class Entry(NamedTuple):
    """A file, or with a `reason`, a file or folder that is left out."""

    name: str
    size: int = 0
    reason: str | None = None


class Unusable(Exception):
    """A file has no text to give. The message is the reason."""


class TooBig(Problem):
    """There are more files, or more bytes, than one council takes."""


def read(root: Path, name: str) -> str:
    return load(root, name).text


def load(root: Path, name: str) -> Decoded:
    """The text of a file whose folders are known not to be symlinks."""
    try:
        # Without O_NONBLOCK, opening a FIFO would wait for a writer.
        descriptor = os.open(f"{root}/{name}", os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unusable(SPECIAL)
            if status.st_size > LARGEST_FILE:
                raise Unusable(TOO_LARGE)
            return as_text(os.read(descriptor, status.st_size))
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unusable(UNREADABLE) from error


def as_text(data: bytes) -> Decoded:
    try:
        return decoded(data)
    except Problem as error:
        raise Unusable(BINARY) from error


def exclusions_on_disk(project: Path) -> Exclusions:
    top = git.repository(project) or project
    return Exclusions(partial(_text_if_any, top), git.prefix(top, project), local_ignores(top))


def local_ignores(top: Path) -> str:
    """The text of `.git/info/exclude`, which a linked worktree shares with its repository."""
    records = top / (_text_if_any(top, ".git").removeprefix("gitdir:").strip() or ".git")
    return _text_if_any(records / _text_if_any(records, "commondir").strip(), "info/exclude")


def _text_if_any(root: Path, name: str) -> str:
    try:
        return read(root, name)
    except Unusable:
        return ""


def walk(
    root: Path, rules: Exclusions, enter: Callable[[str], bool] = lambda folder: True
) -> Iterator[Entry]:
    """Every file and every excluded folder, in a fixed order. Excluded folders are not entered."""
    pending = [""]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                children = sorted(listing, key=lambda child: child.name)
        except OSError:
            yield Entry(folder or "./", reason=UNREADABLE)
            continue
        if folder and any(child.name == "pyvenv.cfg" for child in children):
            yield Entry(folder, reason=DEPENDENCIES)
            continue
        for child in children:
            entry = _entry(folder, child, rules)
            if entry.reason or not entry.name.endswith("/"):
                yield entry
            elif enter(entry.name):
                pending.append(entry.name)


def within_limits(entries: Iterable[Entry], project: Path) -> list[Entry]:
    """Stops at the first file past a limit, so that a huge project is refused quickly."""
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
    """Can this name stand on one line of a prompt, and be stored as UTF-8?"""
    return name.isprintable() or not any(
        letter < " " or letter in "\x7f\x85\u2028\u2029" or "\ud800" <= letter <= "\udfff"
        for letter in name
    )


def _entry(folder: str, child: os.DirEntry[str], rules: Exclusions) -> Entry:
    name = folder + child.name
    try:
        if child.is_dir(follow_symlinks=False):
            name += "/"
        if reason := rules.reason(name):
            return Entry(name, reason=reason)
        if not is_plain(name):
            return Entry(name, reason=BAD_NAME)
        if name.endswith("/"):
            return Entry(name)
        if not child.is_file(follow_symlinks=False):
            return Entry(name, reason=SYMLINK if child.is_symlink() else SPECIAL)
        size = child.stat(follow_symlinks=False).st_size
    except OSError:
        return Entry(name, reason=UNREADABLE)
    return Entry(name, reason=TOO_LARGE) if size > LARGEST_FILE else Entry(name, size)
