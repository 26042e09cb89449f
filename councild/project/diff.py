"""The working tree against a merge base, as a patch that is safe to send.

Both sides of a file are redacted whole and then compared. Redacting a finished patch would miss a
private key whose header lies outside the hunk.
"""

import io
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from councild.model.base import Problem
from councild.project import exclusions, files, git
from councild.project.exclusions import Exclusions
from councild.project.files import Entry, Unusable
from councild.project.git import Git

CONTEXT_LINES = 8
RENAMED = "renamed from a private file"

_NO_EARLIER = f"its earlier version is binary or {files.TOO_LARGE}"
_UNCHOSEN = (
    *files.LOSSES,
    _NO_EARLIER,
    exclusions.BINARY,
    exclusions.BUILD,
    exclusions.DEPENDENCIES,
)
_REGULAR = ("100644", "100755")
_OTHER_MODES = {"120000": files.SYMLINK, "160000": "submodule"}

Redact = Callable[[str], tuple[str, Counter[str]]]


class Blob(NamedTuple):
    mode: str
    id: str


@dataclass
class Diff:
    patch: str = ""
    left_out: dict[str, str] = field(default_factory=dict)  # Changed files, and the reason.
    redactions: Counter[str] = field(default_factory=Counter)  # Those on removed lines only.
    names: list[str] = field(default_factory=list)  # The files in the patch, in its order.

    @property
    def lost(self) -> list[str]:
        """The changed files that may be source, and that nobody chose to leave out."""
        return [
            name
            for name, reason in self.left_out.items()
            if reason in _UNCHOSEN and not exclusions.is_routine(name)
        ]


class Base:
    """A project as it stood at the merge base of HEAD and `ref`."""

    def __init__(self, project: Path, ref: str) -> None:
        top = git.repository(project)
        if top is None:
            raise Problem(
                f"{project}: `diff: {ref}` needs a git repository, and there is none. "
                "Name the files to review under `artifacts` instead."
            )
        self._project = project
        self._git = Git(top)
        self._prefix = git.prefix(top, project)
        self._commit = _merge_base(self._git, ref)
        self._blobs = {}
        for record in self._git.fields("ls-tree", "-r", "-z", self._commit):
            details, name = record.split("\t", 1)
            mode, _, blob = details.split()
            self._blobs[name] = Blob(mode, blob)
        self._modes = self._changed_modes()
        self.rules = self._rules()
        self.rules.note_changes(self._modes)

    def differs(self, name: str) -> bool:
        return name in self._modes or self._prefix + name not in self._blobs

    def compare(self, entries: Iterable[Entry], redact: Redact) -> Diff:
        """`entries` is the working tree, as walked under this base's `rules`."""
        present = {entry.name: entry.reason for entry in entries}
        untracked = [name for name in present if self._is_new_work(name, present[name])]
        names = sorted({*self._modes, *untracked})
        diff = Diff()
        old = self._texts(self._prefix + name for name in names)
        gone = [name for name in names if self._modes.get(name) == "000000"]
        private = [old.get(self._prefix + name, "") for name in gone if exclusions.private(name)]
        before, after = {}, {}
        for name in names:
            if exclusions.private(name) == exclusions.RECORDS:
                continue
            try:
                was, now = self._sides(name, present, old)
                if was is None and now and any(_is_copy(now, text) for text in private):
                    raise Unusable(RENAMED)
            except Unusable as reason:
                diff.left_out[name] = str(reason)
                continue
            (clean_was, removed), (clean_now, kept) = redact(was or ""), redact(now or "")
            diff.redactions += removed - kept
            if was is not None:
                before[name] = (self._blobs[self._prefix + name].mode, clean_was)
            if now is not None:
                mode = self._modes.get(name, "")
                after[name] = (mode if mode in _REGULAR else _REGULAR[0], clean_now)
            if was != now and before.get(name) == after.get(name):
                diff.left_out[name] = "only a redacted secret changed"
        if before != after:
            diff.patch, diff.names = _patch(before, after)
        return diff

    def _is_new_work(self, name: str, reason: str | None) -> bool:
        """An untracked file that is ignored or generated is no part of the change."""
        if name.endswith("/") or not self.differs(name):
            return False
        is_wanted = reason not in (exclusions.BUILD, exclusions.DEPENDENCIES)
        return is_wanted and not self.rules.ignores(name)

    def _sides(
        self, name: str, present: dict[str, str | None], old: dict[str, str]
    ) -> tuple[str | None, str | None]:
        blob = self._blobs.get(self._prefix + name)
        reason = (
            present.get(name)
            or self.rules.reason_anywhere(name)
            or next(filter(None, map(present.get, exclusions.folders(name))), None)
            or _OTHER_MODES.get(self._modes.get(name, ""))
            or (blob and _OTHER_MODES.get(blob.mode))
        )
        if reason:
            raise Unusable(reason)
        if not files.is_plain(name):
            raise Unusable(files.BAD_NAME)
        now = files.read(self._project, name) if name in present else None
        if blob and self._prefix + name not in old:
            raise Unusable(_NO_EARLIER)
        return old.get(self._prefix + name), now

    def _rules(self) -> Exclusions:
        texts = self._texts(name for name in self._blobs if name.endswith(exclusions.IGNORE_FILES))
        local = files.local_ignores(self._git.folder)
        rules = Exclusions(lambda name: texts.get(name, ""), self._prefix, local)
        if any(name.startswith(self._prefix) for name in self._blobs):
            return rules
        # A project that its repository ignores has ignore files on disk only.
        on_disk = files.exclusions_on_disk(self._project)
        return on_disk if rules.disowned and on_disk.disowned else rules

    def _changed_modes(self) -> dict[str, str]:
        """The tracked files that changed, each with its mode now: zeros if it is gone."""
        index = self._git.folder / self._git.line("rev-parse", "--git-path", "index")
        with tempfile.TemporaryDirectory() as scratch:
            # `git diff` refreshes the index that it is given.
            with suppress(FileNotFoundError):
                shutil.copy2(index, f"{scratch}/index")
            reader = Git(self._git.folder, GIT_INDEX_FILE=f"{scratch}/index").without_filters()
            fields = reader.fields(
                *("diff", "--raw", "-z", "--no-renames", "--no-ext-diff", "--no-textconv"),
                *("--ignore-submodules=dirty", self._commit, "--"),
            )
        return {
            name.removeprefix(self._prefix): details.split()[1]
            for details, name in zip(fields[::2], fields[1::2], strict=True)
            if name.startswith(self._prefix)
        }

    def _texts(self, names: Iterable[str]) -> dict[str, str]:
        """The base's text for each of these paths that has one."""
        blobs = {name: self._blobs[name] for name in names if name in self._blobs}
        ids = {name: blob.id for name, blob in blobs.items() if blob.mode in _REGULAR}
        if not ids:
            return {}
        sizes = self._sizes(ids.values())
        ids = {name: blob for name, blob in ids.items() if sizes[blob] <= files.LARGEST_FILE}
        files.within_limits((Entry(name, sizes[ids[name]]) for name in ids), self._project)
        stream = io.BytesIO(self._git.run("cat-file", "--batch", stdin=_lines(ids.values())))
        texts = {}
        for name, blob in ids.items():
            stream.readline()
            with suppress(Unusable):
                texts[name] = files.as_text(stream.read(sizes[blob] + 1)[:-1]).text
        return texts

    def _sizes(self, ids: Iterable[str]) -> dict[str, int]:
        try:
            listing = self._git.run("cat-file", "--batch-check", stdin=_lines(ids)).decode()
            return {line.split()[0]: int(line.split()[-1]) for line in listing.splitlines()}
        except (git.Failed, ValueError) as error:
            raise Problem(
                f"{self._git.folder}: this clone lacks the files of commit {self._commit[:12]}. "
                f"Run `git diff {self._commit[:12]}` once to fetch them, or clone without --filter."
            ) from error


def _merge_base(repository: Git, ref: str) -> str:
    place = f"{repository.folder}: `diff: {ref}`"
    if ref.startswith("-") or not ref.isprintable() or ".." in ref:
        raise Problem(f"{place} is not a git ref. Name one branch, tag or commit, such as `main`.")
    is_shallow = repository.line("rev-parse", "--is-shallow-repository") == "true"
    if not repository.commit("HEAD"):
        raise Problem(f"{place} has nothing to compare: there is no commit yet. Commit first.")
    # A checkout made for CI often has the branch only under its remote's name.
    commit = repository.commit(ref) or repository.commit(f"origin/{ref}")
    if commit and (base := repository.ask("merge-base", commit, "HEAD")):
        return base
    if is_shallow:
        raise Problem(
            f"{place} needs history that this shallow clone lacks. Run `git fetch --unshallow "
            "origin '+refs/heads/*:refs/remotes/origin/*'`, or in GitHub Actions check out "
            "with `fetch-depth: 0`."
        )
    if commit:
        raise Problem(f"{place} shares no history with HEAD. Name the branch this one came from.")
    branches = repository.line("branch", "--format=%(refname:short)").split("\n")
    raise Problem(
        f"{place} names no branch, tag or commit. Fetch it, or name one of: "
        f"{', '.join(branches[:10])}."
    )


def _is_copy(text: str, original: str) -> bool:
    lines = set(original.split("\n")) - {""}
    return bool(lines) and 2 * len(lines.intersection(text.split("\n"))) >= len(lines)


def _lines(ids: Iterable[str]) -> bytes:
    return "".join(f"{blob}\n" for blob in ids).encode()


def _patch(*sides: dict[str, tuple[str, str]]) -> tuple[str, list[str]]:
    """Compare two sets of modes and texts, in a repository that has no settings or attributes."""
    stream = []
    for branch, side in zip(("before", "after"), sides, strict=True):
        stream.append(f"commit refs/heads/{branch}\ncommitter <> 0 +0000\ndata 0\n")
        for name, (mode, text) in side.items():
            quoted = name.replace("\\", "\\\\").replace('"', '\\"')
            stream.append(f'M {mode} inline "{quoted}"\ndata {len(text.encode())}\n{text}\n')
    with tempfile.TemporaryDirectory() as scratch:
        bare = Git(
            Path(scratch), GIT_DIR=scratch, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1"
        )
        bare.run("init", "--bare", "--template=")
        bare.run("fast-import", "--quiet", stdin="".join(stream).encode())
        compare = ("diff-tree", "-r", "--find-renames", "before", "after")
        patch = bare.run(*compare, "--text", f"--unified={CONTEXT_LINES}")
        return patch.decode(errors="replace"), bare.fields(*compare, "--name-only", "-z")
