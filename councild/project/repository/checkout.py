"""This module tells what git is doing around a session, and which of its files git brought."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from councild.model.base import Problem
from councild.project.repository import git
from councild.project.repository.git import Git


@dataclass(frozen=True)
class Operation:
    """An operation is something that git is in the middle of."""

    name: str
    is_brief: bool = False  # It ends by itself, with no help from a person.

    @property
    def reason(self) -> str:
        return f"Git is in the middle of {self.name}, so nothing is written until that is over."


_OPERATIONS = {
    "rebase-merge": Operation("a rebase"),
    "rebase-apply": Operation("a rebase"),
    "MERGE_HEAD": Operation("a merge"),
    "CHERRY_PICK_HEAD": Operation("a cherry-pick"),
    "REVERT_HEAD": Operation("a revert"),
    "sequencer": Operation("a cherry-pick or a revert"),
    "BISECT_LOG": Operation("a bisect"),
    "index.lock": Operation("a checkout or a commit", is_brief=True),
}


def _locate(path: Path) -> tuple[Path, str] | None:
    """Return the top of its repository, and its name from there."""
    path = Path(os.path.realpath(path.parent)) / path.name
    top = git.repository(path.parent)
    return (top, path.relative_to(top).as_posix()) if top else None


def operation(project: Path) -> Operation | None:
    """Return what git is in the middle of, if anything. Git runs only if its index has changed."""
    top = git.repository(project)
    if top is None:
        return None
    records = top / ".git"
    with suppress(OSError):  # In a linked worktree, that is a file which names the folder.
        records = top / os.fsdecode(records.read_bytes()).removeprefix("gitdir:").strip()
    found = next((each for file, each in _OPERATIONS.items() if (records / file).exists()), None)
    with suppress(OSError, Problem):  # A squash or a stash leaves no mark but the index.
        index = (records / "index").stat()
        stamp = index.st_ino, index.st_mtime_ns, index.st_size
        return found or (Operation("a conflict") if _has_conflict(top, stamp) else None)
    return found


def hold_up(project: Path) -> str:
    """Say why sessions are held until a person finishes something in git, or return ""."""
    found = operation(project)
    return found.reason if found and not found.is_brief else ""


@lru_cache(maxsize=64)
def _has_conflict(top: Path, index_stamp: tuple[int, ...]) -> bool:
    return bool(Git(top).ask("ls-files", "--unmerged", "--", ":(glob)**/.council/**"))


def trunk(project: Path) -> str:
    """Return the branch that changes are usually measured against, or ""."""
    top, usual = git.repository(project), ("origin/HEAD", "main", "master")
    return next((ref for ref in usual if top and Git(top).commit(ref)), "")


def _ask(path: Path, question: Callable[[Git, str], bytes]) -> bytes | None:
    """Return nothing outside a repository, and None when git cannot say."""
    if (found := _locate(path)) is None:
        return b""
    try:
        return question(Git(found[0]), found[1])
    except Problem:
        return None


def in_index(path: Path) -> bool:
    """Return True also when git cannot say, since the caller then holds back."""
    return (
        _ask(path, lambda repo, name: repo.run("ls-files", "--", f":(icase,literal){name}")) != b""
    )


def tracked(path: Path) -> bool:
    """A checkout writes its files before the index, so during one any file may be git's."""
    under_way = operation(path.parent)
    return bool(under_way and under_way.is_brief) or in_index(path)


def staged(path: Path) -> bytes:
    """Return the file as git has it, or nothing."""
    return _ask(path, lambda repo, name: repo.run("cat-file", "blob", f":0:{name}")) or b""


def committed_at(path: Path) -> int | None:
    """Return the time of the last commit that changed a file, if one did."""
    last = ("rev-list", "-1", "--timestamp", "HEAD", "--")
    found = _ask(path, lambda repo, name: repo.run(*last, f":(literal){name}"))
    return int(found.split()[0]) if found else None


def edited(folder: Path) -> list[str]:
    """Return the files in a folder that differ from the last commit, or that git does not know."""
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--")
    found = _ask(
        folder, lambda repo, name: repo.without_filters().run(*status, f":(literal){name}")
    )
    return [row[3:] for row in os.fsdecode(found or b"").split("\0") if row]


def is_in_change(folder: Path, ref: str) -> bool:
    """Tell whether what is committed or staged since `ref` forked touches the folder."""

    def changed(repo: Git, name: str) -> bytes:
        commit = repo.tip(ref)
        base = commit and repo.ask("merge-base", commit, "HEAD")
        compare = ("diff-index", "--cached", "--name-only")
        return repo.run(*compare, base, "--", f":(literal){name}") if base else b""

    return _ask(folder, changed) != b""


def on_base(path: Path, ref: str) -> tuple[bytes, bytes]:
    """Return a file as `ref` has it now, and as it had it when this branch forked."""
    if (found := _locate(path)) is None:
        return b"", b""
    repo, name = Git(found[0]), found[1]

    def at(commit: str | None) -> bytes:
        with suppress(Problem):
            return repo.run("cat-file", "blob", f"{commit}:{name}") if commit else b""
        return b""

    tip = repo.tip(ref)
    now = at(tip)
    return now, now and at(repo.ask("merge-base", str(tip), "HEAD"))


def is_ancestor(project: Path, commit: str, other: str) -> bool:
    top = git.repository(project)
    known = top and Git(top).commit(commit)
    return bool(
        top and known and Git(top).ask("merge-base", "--is-ancestor", known, other) is not None
    )


def has_branch(project: Path, name: str) -> bool:
    top = git.repository(project)
    return bool(top and Git(top).commit(f"refs/heads/{name}"))


def user(project: Path) -> str:
    """Return the name under which this person commits, or ""."""
    top = git.repository(project)
    return (top and Git(top).ask("config", "user.name")) or ""


def branch(project: Path) -> str:
    """Return the branch that is checked out, or ""."""
    top = git.repository(project)
    return (top and Git(top).ask("branch", "--show-current")) or ""
