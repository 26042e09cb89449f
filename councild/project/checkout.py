"""What git is doing around a session: any operation under way, and which files it brought."""

import os
from contextlib import suppress
from pathlib import Path

from councild.model.base import Problem
from councild.project import git
from councild.project.git import Git

WRITING = "a checkout or a commit"
_OPERATIONS = {
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "MERGE_HEAD": "a merge",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "sequencer": "a cherry-pick or a revert",
    "BISECT_LOG": "a bisect",
    "index.lock": WRITING,
}


def _locate(path: Path) -> tuple[Path, str] | None:
    """The top of its repository, and its name from there."""
    path = Path(os.path.realpath(path.parent)) / path.name
    top = git.repository(path.parent)
    return (top, str(path.relative_to(top))) if top else None


def operation(project: Path) -> str:
    """What git is in the middle of, or "". It is asked on every look, so it runs no process."""
    top = git.repository(project)
    if top is None:
        return ""
    records = top / ".git"
    with suppress(OSError):  # In a linked worktree, that is a file which names the folder.
        records = top / os.fsdecode(records.read_bytes()).removeprefix("gitdir:").strip()
    return next((name for file, name in _OPERATIONS.items() if (records / file).exists()), "")


def tracked(path: Path) -> bool:
    """Does git track this file? True when git cannot say, since the caller then holds back."""
    if (found := _locate(path)) is None:
        return False
    if operation(found[0]) == WRITING:  # A checkout writes its files before the index.
        return True
    try:
        return bool(Git(found[0]).run("ls-files", "--", f":(icase,literal){found[1]}"))
    except Problem:
        return True
