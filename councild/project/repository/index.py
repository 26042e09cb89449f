"""This module asks git what it tracks, ignores and filters in a folder, and what a commit would
hold.

Names are relative to that folder. Git works on a copy of its index, and stores no object.
"""

import hashlib
import io
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from councild.documents.text import decode
from councild.model.base import Problem
from councild.platform import disk
from councild.project import files
from councild.project.repository.git import Failed, Git, joined, prefix

REGULAR = ("100644", "100755")
LINK = "120000"
SUBMODULE = "160000"


class Blob(NamedTuple):
    mode: str
    id: str


class Index:
    """With `within`, untracked files are looked for under those paths only."""

    def __init__(self, folder: Path, within: list[str] | None = None) -> None:
        self._within = within
        self.folder = folder
        self.git = Git(folder)
        self.tracked: dict[str, Blob] = {}
        self.unmerged: set[str] = set()
        self.overlooked: set[str] = set()  # Git is told not to look at these on disk.
        self.sparse: set[str] = set()  # Of those, the ones that need not be there.
        for record in self.git.fields("ls-files", "--stage", "-v", "-z"):
            details, name = record.split("\t", 1)
            tag, mode, blob, stage = details.split()
            self.tracked[name] = Blob(mode, blob)
            if stage != "0":
                self.unmerged.add(name)
            elif tag != "H":
                self.overlooked.add(name)
                self.sparse.update([name] if tag in "Ss" else [])

    @classmethod
    def of(cls, project: Path, top: Path | None, within: list[str] | None) -> "Index | None":
        """Return None if there is no repository, or it ignores the whole project."""
        if top is None:
            return None
        index = cls(project, within)
        if index.tracked or top == project:
            return index
        is_ignored = Git(top).ask("check-ignore", "--", f"./{prefix(top, project)[:-1]}")
        return None if is_ignored else index

    @cached_property
    def untracked(self) -> list[str]:
        """Return the untracked files that no ignore list hides.

        A repository inside this one ends with a slash.
        """
        if self._within == []:
            return []
        paths = [f":(literal){path or '.'}" for path in self._within or ()]
        return self.git.fields("ls-files", "--others", "--exclude-standard", "-z", "--", *paths)

    def at(self, commit: str, *options: str) -> dict[str, Blob]:
        records = (
            each.split("\t", 1) for each in self.git.fields("ls-tree", "-rz", *options, commit)
        )
        return {name: Blob(*details.split()[::2]) for details, name in records}

    def ignore_files(self, commit: str) -> dict[str, str]:
        """Return the text of each as of `commit`, by its path from the top of the repository."""
        blobs = self.at(commit, "--full-tree")
        names = [name for name in blobs if name.endswith((".gitignore", ".councilignore"))]
        contents = self.contents((blobs[name] for name in names), commit)
        texts = {}
        for name in names:
            with suppress(KeyError, Problem):
                texts[name] = decode(contents[blobs[name].id])
        return texts

    def contents(self, blobs: Iterable[Blob], base: str) -> dict[str, bytes]:
        """Return the contents of the blobs that are not too large, by id."""
        ids = {blob.id for blob in blobs if blob.mode != SUBMODULE}
        if not ids:
            return {}
        try:
            listing = self.git.run("cat-file", "--batch-check", stdin=_lines(ids)).decode()
            sizes = {line.split()[0]: int(line.split()[-1]) for line in listing.splitlines()}
        except (Failed, ValueError) as error:
            raise Problem(
                f"{self.folder}: this clone lacks files that the diff needs. "
                f"Run `git diff {base[:12]}` once to fetch them, or clone without --filter."
            ) from error
        sizes = {blob: size for blob, size in sizes.items() if size <= files.LARGEST_FILE}
        files.within_limits((files.Entry(*each) for each in sizes.items()), self.folder)
        stream = io.BytesIO(self.git.run("cat-file", "--batch", stdin=_lines(sizes)))
        contents = {}
        for blob, size in sizes.items():
            stream.readline()
            contents[blob] = stream.read(size + 1)[:-1]
        return contents

    def filters(self, names: Iterable[str], commit: str | None = None) -> dict[str, str]:
        """Return the `filter` attribute of each file that has one, on disk or as of `commit`."""
        with self._copy() as git:
            if commit:
                git.run("read-tree", commit)
            cached = ["--cached"] if commit else []
            found = git.fields(
                "check-attr", *cached, "-z", "--stdin", "filter", stdin=joined(names)
            )
        pairs = zip(found[::3], found[2::3], strict=True)
        return {name: value for name, value in pairs if value not in ("unspecified", "unset")}

    def now(self, untracked: list[str]) -> dict[str, Blob]:
        """Return what would be committed if every edit, and these files, were added."""
        nested = [name[:-1] for name in untracked if name.endswith("/")]
        with self._copy() as git:
            names = [*self._edited(git), *(name for name in untracked if not name.endswith("/"))]
            # Removed first, since a file may have given way to a folder, a link or a pipe.
            gone = {name for name in names if not self._can_add(name)}
            if gone:
                git.run("update-index", "--force-remove", "-z", "--stdin", stdin=joined(gone))
            if added := [name for name in names if name not in gone]:
                update = ("update-index", "--add", "--replace", "--info-only", "-z", "--stdin")
                git.run(*update, stdin=joined(added))
            records = (each.split("\t", 1) for each in git.fields("ls-files", "--stage", "-z"))
            found = {name: Blob(*details.split()[:2]) for details, name in records}
        for name in gone:
            if self._is_there(name) and not (self.folder / name).is_dir():
                found[name] = Blob(REGULAR[0], files.UNREADABLE)
        for name in (*nested, *(name for name, blob in found.items() if blob.mode == SUBMODULE)):
            if is_repository(self.folder / name):
                found[name] = Blob(SUBMODULE, Index(self.folder / name)._state())
        return found

    def _state(self) -> str:
        """Return the commit that is checked out, and a hash of any edits to tracked files since."""
        commit = self.git.commit("HEAD")
        now = self.now([])
        edits = [
            (name, now.get(name)) for name in differing(self.at(commit) if commit else {}, now)
        ]
        return (
            f"{commit}+{hashlib.sha256(ascii(edits).encode()).hexdigest()}"
            if edits
            else str(commit)
        )

    def _is_there(self, name: str) -> bool:
        is_direct = files.is_direct(self.folder, name.rpartition("/")[0], from_git=True)
        return is_direct and os.path.lexists(self.folder / name)

    def _can_add(self, name: str) -> bool:
        path = self.folder / name
        if not self._is_there(name):
            return False
        if name in self.tracked and self.tracked[name].mode == SUBMODULE and is_repository(path):
            return True
        return path.is_symlink() or (path.is_file() and os.access(path, os.R_OK))

    def _edited(self, git: Git) -> list[str]:
        listing = ("diff-files", "--name-only", "--relative", "--ignore-submodules=dirty", "-z")
        edited = list(dict.fromkeys(git.fields(*listing)))
        if not (edited and (filtered := self.filters(edited)) and self._file.exists()):
            return edited
        # Git compares the content of a file that is as new as its index. With no filter to run, an
        # encrypted file would always differ, so for those the finer times of the disk decide.
        written = self._file.stat().st_mtime_ns
        with self._copy(dated=time.time() + 60) as trusting:
            edited_anyway = set(trusting.fields(*listing))
        same = {
            name
            for name in filtered
            if name not in edited_anyway and disk.stamp(self.folder / name)[3] <= written
        }
        return [name for name in edited if name not in same]

    @cached_property
    def _file(self) -> Path:
        return self.folder / self.git.line("rev-parse", "--git-path", "index")

    @contextmanager
    def _copy(self, dated: float | None = None) -> Iterator[Git]:
        with tempfile.TemporaryDirectory() as scratch:
            with suppress(FileNotFoundError):
                shutil.copy2(self._file, f"{scratch}/index")
                if dated:
                    os.utime(f"{scratch}/index", (dated, dated))
            yield Git(self.folder, GIT_INDEX_FILE=f"{scratch}/index").without_filters()


def is_repository(folder: Path) -> bool:
    return os.path.isfile(folder / ".git") or os.path.lexists(folder / ".git/HEAD")


def loose(path: Path) -> Blob:
    """Return what stands for a file where there is no git to give it an id."""
    digest = hashlib.sha256()
    with suppress(OSError), path.open("rb") as lines:
        for line in lines:
            digest.update(line.replace(b"\r\n", b"\n"))
    return Blob(REGULAR[0], digest.hexdigest())


def _lines(ids: Iterable[str]) -> bytes:
    return "".join(f"{blob}\n" for blob in ids).encode()


def differing(before: Mapping[str, Blob], after: Mapping[str, Blob]) -> list[str]:
    return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
