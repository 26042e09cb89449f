"""This module holds the rule for what a seat may see of a project.

The export, the pack, the diff, quote checks and the implementer's copy all ask a `Visibility`.
Paths are relative to the project, and a folder's ends with a slash.
"""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from councild.documents.text import Decoded
from councild.model.base import Problem
from councild.model.material import Html
from councild.platform import disk
from councild.project import content, exclusions, files
from councild.project.artifacts import Artifact
from councild.project.conversion import converter as documents
from councild.project.exclusions import folders
from councild.project.files import Entry
from councild.project.ignore import IgnoreFiles
from councild.project.repository import git, index
from councild.project.repository.index import Blob, Index

LISTED = "matches .councilignore"
NEWLY_LISTED = "matches .councilignore, but not yet on the base branch"
IGNORED = "ignored by git"
FILTERED = "git stores it through a filter, which may encrypt it"


class Visibility:
    """With no artifacts and no diff, the request names the project if `whole`, or else nothing.

    `bulk` also shows tracked lock files, dependencies and build output, as an implementer needs.
    With a `converter`, the documents among the artifacts are shown as their text.
    """

    def __init__(
        self,
        project: Path,
        artifacts: tuple[str, ...] = (),
        diff: str | None = None,
        *,
        whole: bool = False,
        bulk: bool = False,
        converter: documents.Converter | None = None,
        html: Html = "none",
    ) -> None:
        self.project = project = project.resolve()
        self.named = [Artifact(project, written) for written in artifacts if written.strip()]
        self.scope = self.named or ([Artifact(project, ".")] if whole and not diff else [])
        self.base = git.merge_base(project, diff) if diff else None
        self._bulk, self.converter, self._html = bulk, converter, html
        top = next(filter(index.is_repository, (project, *project.parents)), None)
        is_home = _is_personal(project, is_repository=top == project)
        if is_home and any(each.is_everything for each in self.scope):
            raise Problem(
                f"{project}: this is a home or root folder, and a review of all of it would send "
                "every document there. Name the files to review, or start in a project's folder."
            )
        self.index = Index.of(project, top, [a.path for a in self.named] if is_home else None)
        # Whether tools may reach beyond what is named. A repository of dotfiles is no project.
        self.is_open = bool(self.index and top and not _is_personal(top, is_repository=True))

        top = top or project
        prefix, on_disk = git.prefix(top, project), partial(files.text_if_any, top)
        self._listed = self._accepted = IgnoreFiles(".councilignore", on_disk, prefix)
        self._gitignore = IgnoreFiles(".gitignore", on_disk, prefix)
        self._ignored_at_base: IgnoreFiles | None = None
        if self.base and self.index:
            texts = self.index.ignore_files(self.base)
            self._accepted = IgnoreFiles(".councilignore", texts.get, prefix)
            self._ignored_at_base = IgnoreFiles(".gitignore", texts.get, prefix)

        self._repositories: set[str] = set()
        self._tracked: set[str] = set()  # With their folders, as is `_known`.
        self._known: set[str] = set()
        self._folded: dict[str, str] = {}  # Those that are tracked, by their names in lower case.
        self._unmerged: set[str] = set()
        self.filters: dict[str, str] = {}
        self._untracked: list[str] = []
        self._withheld: dict[str, str] = {}
        self._folders: dict[str, str | None] = {}
        self.before = self.index.at(self.base) if self.index and self.base else {}
        if self.index:
            self._untracked = self._learn("", self.index)

    # The rule

    def reason(self, path: str) -> str | None:
        """Return why no seat gets `path`, or a folder above it, as a file."""
        if path not in self._folders:
            above = exclusions.parent(path)
            reason = (self.reason(above) if above else None) or self._reason(path)
            if not path.endswith("/"):
                return reason
            self._folders[path] = reason
        return self._folders[path]

    def withhold(self, name: str, reason: str) -> None:
        """Leave out a file that only its content shows to be private."""
        self._withheld[name] = reason

    def confidential(self, name: str) -> str | None:
        """Return why its text may not be sent in any form, not even inside a diff."""
        reason = self.kept_back(name)
        if reason in (None, FILTERED) and exclusions.is_confidential(name):
            return exclusions.private(name)
        return reason

    def kept_back(self, name: str) -> str | None:
        """Return how its owner has marked it as private. That holds for the corpus too."""
        if self._accepted.covers(name):
            return LISTED
        if self._listed.covers(name):
            return NEWLY_LISTED
        return FILTERED if self._is_sealed(name) else None

    def is_shared(self, name: str) -> bool:
        """Whether a guide is the project's and not one person's, and may be sent as text."""
        return not self.confidential(name) and not any(
            map(self._is_ignored, (*folders(name), name))
        )

    def text(self, name: str, data: bytes) -> Decoded:
        """Return what a seat is shown of these bytes, before redaction."""
        return content.shown(data, self.filters.get(name), is_unmerged=name in self._unmerged)

    def is_document(self, name: str) -> bool:
        """Whether seats get its converted text. HTML that may be a program's stays source."""
        if not (self.converter and self.named and (kind := documents.kind_of(name))):
            return False
        if kind == "html" and self._html != "all":
            return self._html == "named" and any(each.path == name for each in self.named)
        return any(artifact.covers(name) for artifact in self.named)

    def converted(self, name: str) -> documents.Converted:
        assert self.converter
        return self.converter.convert(name, self.read(name))

    def load(self, name: str) -> Decoded:
        if self.is_document(name):
            return Decoded(self.converted(name).text, is_unicode=True)
        return self.text(name, self.read(name))

    def read(self, name: str) -> bytes:
        data = (documents.read if self.is_document(name) else files.read)(self.project, name)
        if self.index and name in self.index.overlooked:  # What is on disk is the user's alone.
            blob = self.index.tracked[name]
            if not (stored := self.index.contents([blob], "HEAD")):
                raise files.Unusable(files.TOO_LARGE)
            data = stored[blob.id]
        return data

    def is_asked(self, name: str) -> bool:
        return any(artifact.covers(name) for artifact in self.scope)

    def is_lost(self, name: str, reason: str) -> bool:
        """Tell whether a review that asks for it, and does not get it, is incomplete.

        It is left out by accident, or is tracked and nobody has said that it needs no review.
        """
        if reason in (*files.LOSSES, files.BAD_NAME, *content.LOSSES):
            return True
        if not self.is_tracked(name) or self.confidential(name) == LISTED:
            return False
        by_name = exclusions.leaf(name) in exclusions.MAYBE_SOURCE and reason != LISTED
        is_named = bool(self.named) and reason == exclusions.CREDENTIALS
        return by_name or is_named or reason in (NEWLY_LISTED, FILTERED)

    @cached_property
    def not_checked_out(self) -> list[str]:
        names = sorted(self.index.sparse) if self.index and self.scope else []
        return [n for n in names if not self.reason(n) and not os.path.lexists(self.project / n)]

    def is_tracked(self, path: str) -> bool:
        return path in self._tracked

    def is_in_reach(self, name: str) -> bool:
        """Outside a repository, seats get only what the request names."""
        return self.is_open or self._is_wanted(name)

    def walk(self, *, narrow: bool = False, skip: str | None = None) -> Iterator[Entry]:
        """Return what seats can reach, and what is left out there.

        `narrow` is only what was asked for.
        """
        if self.is_open and not narrow:
            return map(self._admitted, files.walk(self.project, self.reason, lambda x: x != skip))

        def enter(folder: str) -> bool:
            is_wanted = folder in self._changed or any(a.may_lie_in(folder) for a in self.scope)
            return folder != skip and is_wanted

        entries = files.walk(self.project, self.reason, enter)
        return (self._admitted(entry) for entry in entries if self._is_wanted(entry.name))

    def _admitted(self, entry: Entry) -> Entry:
        """A document may be larger than other files, though its text may not."""
        is_large = entry.reason == files.TOO_LARGE and self.is_document(entry.name)
        return Entry(entry.name, files.LARGEST_FILE) if is_large else entry

    # The code under review

    @cached_property
    def now(self) -> dict[str, Blob]:
        """Return every file that a commit of the present work would hold, withheld ones too."""
        if self.index:
            wanted = self._untracked if self.base else filter(self._is_wanted, self._untracked)
            new = list(filter(self._is_new_work, wanted))
            found = self.index.now(new) if new else self._tracked_now
        else:
            entries = files.walk(self.project, self.reason) if self.base else self.walk()
            kept = files.within_limits(entries, self.project)
            usable = (each.name for each in kept if each.reason in (None, files.TOO_LARGE))
            found = {name: index.loose(self.project / name) for name in usable}
        return {name: blob for name, blob in found.items() if not _is_record(name)}

    @cached_property
    def changed(self) -> list[str]:
        names = index.differing(self.before, self.now) if self.base else []
        return [name for name in names if not _is_record(name)]

    @cached_property
    def changed_records(self) -> list[str]:
        """Return the council's own pages that the change adds or edits. They are never sent."""
        names = index.differing(self.before, self._tracked_now) if self.base else []
        return list(filter(_is_record, names))

    @cached_property
    def _changed(self) -> set[str]:
        return _with_folders(self.changed)

    @cached_property
    def _tracked_now(self) -> dict[str, Blob]:
        return self.index.now([]) if self.index else {}

    @cached_property
    def _worked_in(self) -> set[str]:
        return _with_folders(index.differing(self.before, self._tracked_now) if self.base else [])

    def _is_new_work(self, name: str) -> bool:
        """An untracked file is no part of the work if it is listed, or in a generated folder."""
        if self._listed.covers(name) or self._accepted.covers(name) or exclusions.is_ours(name):
            return False
        if exclusions.leaf(name) == ".ds_store" or (name.endswith("/") and self.reason(name)):
            return False
        # Below the top, `build/` is as likely a package. Output that is there gets ignored.
        sure = (
            f
            for f in folders(name)
            if f.count("/") == 1 or exclusions.leaf(f) not in exclusions.MAYBE_SOURCE
        )
        return not any(map(self._generated, sure))

    def _is_wanted(self, path: str) -> bool:
        return path in self._changed or any(artifact.touches(path) for artifact in self.scope)

    def _reason(self, path: str) -> str | None:
        if reason := self._withheld.get(path) or exclusions.private(exclusions.leaf(path)):
            return reason
        if self._accepted.verdict(path):
            return LISTED
        if self._listed is not self._accepted and self._listed.verdict(path):
            return NEWLY_LISTED
        if reason := self._generated(path):
            return reason
        if self._is_ignored(path):
            if self._is_tracked_in_another_case(path):
                return files.OTHER_CASE
            return None if _is_empty_folder(self.project / path) else IGNORED
        if path.endswith("/"):
            return self._enter(path)
        if self._is_sealed(path):
            return FILTERED
        return (
            exclusions.BINARY if exclusions.is_binary(path) and not self.is_document(path) else None
        )

    def _generated(self, path: str) -> str | None:
        reason = exclusions.generated(path)
        if path.endswith("/") and os.path.lexists(f"{self.project}/{path}pyvenv.cfg"):
            reason = exclusions.DEPENDENCIES
        # `!build/` in .councilignore brings back a source folder with an unlucky name.
        if (
            not reason
            or self._listed.verdict(path) is False
            or (self._bulk and self.is_tracked(path))
        ):
            return None
        # So does a change that edits tracked files in it.
        is_source = exclusions.leaf(path) in exclusions.MAYBE_SOURCE and path in self._worked_in
        return None if is_source else reason

    def _is_ignored(self, path: str) -> bool:
        if path in self._known:
            return False
        if self._repositories and not self._repositories.isdisjoint(("", *folders(path))):
            return unicodedata.normalize("NFC", path) not in self._known  # As git does on macOS.
        return bool(self._gitignore.verdict(path))

    def _is_tracked_in_another_case(self, path: str) -> bool:
        """Where the disk ignores letter case, git does not notice a rename that changes only it."""
        twin = self._folded.get(path.casefold())
        with suppress(OSError):
            return bool(twin and (self.project / twin).samefile(self.project / path))
        return False

    def _is_sealed(self, name: str) -> bool:
        return name in self.filters and self.filters[name] not in content.OPEN_FILTERS

    def _enter(self, folder: str) -> str | None:
        """A submodule, or any other repository in here, has its own ignore lists and filters."""
        if index.is_repository(self.project / folder):
            try:
                self._learn(folder, Index(self.project / folder))
            except git.Failed:
                return files.UNREADABLE
        return None

    def _learn(self, folder: str, repository: Index) -> list[str]:
        """Take in git's word on a folder, and return the untracked files that nothing ignores."""
        at_base = self._ignored_at_base
        untracked = [
            n for n in repository.untracked if not (at_base and at_base.covers(folder + n))
        ]
        names = {*repository.tracked, *untracked, *(() if folder else self.before)}
        found = [repository.filters(names)]
        found += [repository.filters(names, self.base)] if self.base and not folder else []
        for name, kind in (pair for filters in found for pair in filters.items()):
            if not self._is_sealed(folder + name):
                self.filters[folder + name] = kind
        tracked = _with_folders(
            [
                folder + name + ("/" if blob.mode == index.SUBMODULE else "")
                for name, blob in repository.tracked.items()
            ]
        )
        self._repositories.add(folder)
        self._tracked |= tracked
        self._folded |= {path.casefold(): path for path in tracked}
        self._known |= tracked | _with_folders([folder + name for name in untracked])
        self._unmerged |= {folder + name for name in repository.unmerged}
        return untracked


def _is_record(name: str) -> bool:
    """Anything else in the council's folders is part of a change, or code could hide there."""
    return exclusions.is_ours(name) and name.lower().endswith((".md", ".json", "/.gitignore"))


def _is_empty_folder(path: Path) -> bool:
    """Git lists no empty folder, though it does not ignore one."""
    with suppress(OSError), os.scandir(path) as children:
        return not disk.is_link(path) and next(children, None) is None
    return False


def _is_personal(folder: Path, *, is_repository: bool) -> bool:
    """Tell whether it is the home folder or the root, or a plain folder that holds the home."""
    home = Path(os.path.realpath(os.path.expanduser("~")))
    return folder in (home, folder.parent) or (not is_repository and home.is_relative_to(folder))


def _with_folders(names: list[str]) -> set[str]:
    return {*names, *exclusions.all_folders(names)}
