"""Git's word on one folder: what it tracks, ignores and filters, and what a commit would hold.

Names are relative to that folder. Git works on a copy of its index, and stores no object.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from councild.project.git import Git, joined

REGULAR = ("100644", "100755")
LINK = "120000"
SUBMODULE = "160000"


class Blob(NamedTuple):
    mode: str
    id: str


class Index:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.git = Git(folder)
        self.tracked: dict[str, Blob] = {}
        self.unmerged: set[str] = set()
        self.sparse: set[str] = set()  # Git does not look for these on disk.
        for record in self.git.fields("ls-files", "--stage", "-t", "-z"):
            details, name = record.split("\t", 1)
            tag, mode, blob, stage = details.split()
            self.tracked[name] = Blob(mode, blob)
            if stage != "0":
                self.unmerged.add(name)
            elif tag == "S":
                self.sparse.add(name)

    @cached_property
    def untracked(self) -> list[str]:
        """Those that no ignore list hides. A repository inside this one ends with a slash."""
        return self.git.fields("ls-files", "--others", "--exclude-standard", "-z")

    def at(self, commit: str) -> dict[str, Blob]:
        records = (record.split("\t", 1) for record in self.git.fields("ls-tree", "-rz", commit))
        return {name: Blob(*details.split()[::2]) for details, name in records}

    def filters(self, names: Iterable[str], commit: str | None = None) -> dict[str, str]:
        """The `filter` attribute of each file that has one, on disk or else as of `commit`."""
        with self._copy() as git:
            if commit:
                git.run("read-tree", commit)
            cached = ["--cached"] if commit else []
            found = git.fields(
                "check-attr", *cached, "-z", "--stdin", "filter", stdin=joined(names)
            )
        pairs = zip(found[::3], found[2::3], strict=True)
        return {name: value for name, value in pairs if value not in ("unspecified", "unset")}

    def now(self, untracked: Iterable[str]) -> dict[str, Blob]:
        """What would be committed if every edit, and these files, were added."""
        with self._copy() as git:
            edited = self._edited(git)
            unreadable = {name: self._stamp(name) for name in (*edited, *untracked)}
            names = [name for name, stamp in unreadable.items() if not stamp]
            update = ("update-index", "--add", "--remove", "--replace", "--info-only")
            git.run(*update, "-z", "--stdin", stdin=joined(names))
            records = (each.split("\t", 1) for each in git.fields("ls-files", "--stage", "-z"))
            found = {name: Blob(*details.split()[:2]) for details, name in records}
        return found | {name: stamp for name, stamp in unreadable.items() if stamp}

    def _stamp(self, name: str) -> Blob | None:
        """What stands for a file that git would fail to add."""
        path = self.folder / name
        if path.is_symlink() or path.is_dir() or not os.path.lexists(path):
            return None
        if path.is_file() and os.access(path, os.R_OK):
            return None
        return Blob(REGULAR[0], f"unreadable since {path.stat().st_mtime_ns}")

    def _edited(self, git: Git) -> list[str]:
        listing = ("diff-files", "--name-only", "--relative", "--ignore-submodules=dirty", "-z")
        edited = list(dict.fromkeys(git.fields(*listing)))
        if not (edited and (filtered := self.filters(edited)) and self._file.exists()):
            return edited
        # Git compares the content of a file that is as new as its index. With no filter to run, an
        # encrypted file would always differ, so for those the finer times of the disk decide.
        written = self._file.stat().st_mtime_ns
        with self._copy(dated=time.time() + 60) as trusting:
            differing = set(trusting.fields(*listing))
        same = {
            name
            for name in filtered
            if name not in differing and (self.folder / name).lstat().st_ctime_ns <= written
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


def differing(before: Mapping[str, Blob], after: Mapping[str, Blob]) -> list[str]:
    return sorted(name for name in {*before, *after} if before.get(name) != after.get(name))
