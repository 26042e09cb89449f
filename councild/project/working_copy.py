"""This module gives the implementer a redacted copy of the worktree, and carries its changes back.

folder/tree/         where the implementer works; a repository of its own, with one commit
folder/given.json    the worktree's path, and a hash of each file as it was given

The copy holds no secret and no history, so no tool can find one there. A change that would erase a
secret, or replace a file that was not given, is left beside that file as `NAME.proposed`.
"""

import hashlib
import json
import os
import shutil
import tempfile
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from councild.model.base import Problem
from councild.project import content, files
from councild.project.exclusions import folders
from councild.project.redaction.secrets import Redactor
from councild.project.repository.git import NO_SETTINGS, Git
from councild.project.repository.index import Index
from councild.project.visibility import Visibility

GIVEN = "given.json"
ASIDE = ".proposed"


def lay_out(worktree: Path, folder: Path, redactor: Redactor) -> Path:
    """Make the copy in `folder`, and return where the implementer works."""
    visibility, tree = Visibility(worktree, whole=True, bulk=True), folder / "tree"
    tree.mkdir(parents=True)
    given = {}
    for name, _, reason in files.within_limits(visibility.walk(), worktree):
        if reason or visibility.filters.get(name, "lfs") != "lfs":
            continue
        with suppress(files.Unusable):
            data = _redacted(files.read(worktree, name), redactor)
            _write(tree / name, data, _is_program(worktree / name))
            given[name] = _hash(data)
    branch = Git(worktree).line("branch", "--show-current") or "council"
    git = Git(tree, **NO_SETTINGS)
    git.run("init", "--template=", f"--initial-branch={branch}")
    git.run("add", "--all", "--force")
    who = ("-c", "user.name=councild", "-c", "user.email=councild@localhost")
    git.run(*who, "-c", "gc.auto=0", "commit", "--allow-empty", "--message=Before the plan")
    record = {"worktree": str(visibility.project), "files": given}
    (folder / GIVEN).write_text(json.dumps(record), encoding="utf-8")
    return tree


def carry_over(folder: Path, keep: Path, redactor: Redactor) -> None:
    """Apply the changes on a copy, if there is one. It is safe to repeat after a crash.

    Should that fail, the copy is moved into `keep`.
    """
    if not (folder / GIVEN).exists() or not (folder / "tree").is_dir():
        return
    record = json.loads((folder / GIVEN).read_bytes())
    worktree, given, tree = Path(record["worktree"]), record["files"], folder / "tree"
    try:
        hidden = Index(worktree).sparse  # Tracked, and kept off the disk.
        taken = hidden | {folder[:-1] for name in hidden for folder in folders(name)}
        entries = files.walk(
            tree, lambda path: "git" if ".git" in path.lower().split("/") else None
        )
        present = {each.name for each in entries if each.reason in (None, files.TOO_LARGE)}
        for name in sorted(given.keys() - present):
            _remove(worktree, name, given[name])
        for name in sorted(present):
            # Git drops a hidden file to make way for a folder of its name, and the reverse.
            is_blocked = any(folder[:-1] in hidden for folder in folders(name))
            if is_blocked or not files.is_direct(worktree, name):
                _put_aside(tree / name, worktree / name.replace("/", "-"))
            elif name in taken or not _bring(tree, worktree, name, given.get(name), redactor):
                _put_aside(tree / name, worktree / name)
    except (OSError, Problem) as error:
        kept = Path(tempfile.mkdtemp(prefix="kept-", dir=keep))
        shutil.move(tree, kept)
        raise Problem(
            f"{worktree}: the implementer's changes could not all be put here ({error}). "
            f"They are in {kept}"
        ) from error


def _remove(worktree: Path, name: str, given: str) -> None:
    """Remove a file only if it was given whole, and nobody has edited it since."""
    with suppress(files.Unusable):
        if files.is_direct(worktree, name) and _hash(files.read(worktree, name)) == given:
            (worktree / name).unlink()


def _bring(tree: Path, worktree: Path, name: str, given: str | None, redactor: Redactor) -> bool:
    """Apply one file's change, if it has one. False if that would lose something."""
    new, is_program = (tree / name).read_bytes(), _is_program(tree / name)
    target, is_same = worktree / name, _hash(new) == given
    if not os.path.lexists(target):  # It is new, or a person has deleted it since.
        if given is None:
            _write(target, new, is_program)
        return given is None or is_same
    if is_same and is_program == _is_program(target):
        return True
    with suppress(files.Unusable):
        real = files.read(worktree, name)
        shown = real if real == new else _redacted(real, redactor)
        is_based_on_it = _hash(shown) == given or shown == new
        if is_based_on_it and (merged := _with_secrets(real, shown, new)) is not None:
            _write(target, merged, is_program)
            return True
    return False


def _put_aside(source: Path, beside: Path) -> None:
    target = beside.with_name(beside.name + ASIDE)
    target.unlink(missing_ok=True)
    _write(target, source.read_bytes(), is_program=False)


def _with_secrets(real: bytes, shown: bytes, new: bytes) -> bytes | None:
    """Return `new` with each redacted line as it really is, or None if one was changed or lost."""
    if real == shown:
        return new
    reals, shows, news = (data.split(b"\n") for data in (real, shown, new))
    hidden = {n for n, line in enumerate(shows) if line != reals[n]}
    for start, place, size in SequenceMatcher(None, shows, news, False).get_matching_blocks():
        news[place : place + size] = reals[start : start + size]
        hidden -= set(range(start, start + size))
    merged = b"\n".join(news)
    # A line put into the middle of a key would leave every line there, and spoil it all the same.
    runs = [b""]
    for line, was in zip(reals, shows, strict=True):
        runs.append(runs.pop() + line + b"\n" if line != was else b"")
    return merged if not hidden and all(run in merged + b"\n" for run in runs) else None


def _redacted(data: bytes, redactor: Redactor) -> bytes:
    """Return the same bytes, but for their secrets."""
    text = content.shown(data).text
    if (clean := redactor.clean(text)) == text:
        return data
    exact = redactor.clean(data.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    if content.as_text(exact).text != clean:
        raise files.Unusable("its secrets cannot be taken out in its own encoding")
    return exact


def _write(path: Path, data: bytes, is_program: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    if is_program != _is_program(path):
        path.chmod(path.stat().st_mode | 0o111 if is_program else path.stat().st_mode & ~0o111)


def _is_program(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o100)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
