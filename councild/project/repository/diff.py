"""This module compares the working tree with a merge base, and makes a patch that is safe to send.

Both sides of a file are redacted whole and then compared. Redacting a finished patch would miss a
private key whose header lies outside the hunk.
"""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from councild.project import content, exclusions, files
from councild.project.files import Entry, Unusable
from councild.project.redaction.secrets import Redactor
from councild.project.repository import index
from councild.project.repository.git import NO_SETTINGS, Git
from councild.project.repository.index import Blob
from councild.project.visibility import FILTERED, IGNORED, LISTED, Visibility

CONTEXT_LINES = 8
RENAMED = "renamed from a private file"
UNTRACKED = "the change stops tracking it, and git now ignores it"
SUBMODULE = "a submodule, whose own changes are not in the diff"
ONLY_A_SECRET = "only a redacted secret changed"
SECRET_NAME = "its name holds a secret"
LINE_ENDINGS = "only its line endings changed"

Redact = Callable[[str], tuple[str, Counter[str]]]


class _Routine(Unusable):
    """There is nothing in this file's change to review."""


@dataclass
class Diff:
    patch: str = ""
    names: list[str] = field(default_factory=list)  # The files in the patch, in its order.
    withheld: dict[str, str] = field(default_factory=dict)  # Changed files, and the reason.
    routine: dict[str, str] = field(default_factory=dict)  # Those that need no review.
    garbled: list[str] = field(default_factory=list)
    redactions: Counter[str] = field(default_factory=Counter)  # Those that the export lacks.


def secret_names(names: list[str], redact: Redact) -> dict[str, str]:
    """Return the names that hold a secret, each with its redacted form.

    They are scanned all at once.
    """
    plain = [name for name in names if files.is_plain(name)]
    shown = redact("\n".join(plain))[0].split("\n")
    return {name: clean for name, clean in zip(plain, shown, strict=False) if clean != name}


def compare(visibility: Visibility, redact: Redact) -> Diff:
    """Every changed file ends up in the patch, in `withheld` or in `routine`."""
    diff, sides = Diff(), _Sides(visibility)
    before, after = {}, {}
    hidden = secret_names(visibility.changed, redact)
    diff.withheld = dict.fromkeys(hidden.values(), SECRET_NAME)
    for name in (name for name in visibility.changed if name not in hidden):
        try:
            was, now = sides.texts(name, diff.garbled)
        except Unusable as reason:
            (diff.routine if isinstance(reason, _Routine) else diff.withheld)[name] = str(reason)
            continue
        (clean_was, removed), (clean_now, kept) = redact(was or ""), redact(now or "")
        diff.redactions += removed | kept if visibility.reason(name) else removed - kept
        if was is not None:
            before[name] = (visibility.before[name].mode, clean_was)
        if now is not None:
            after[name] = (visibility.now[name].mode, clean_now)
        if was is not None and now is not None and was != now and clean_was == clean_now:
            if Redactor.without_images(was) == Redactor.without_images(now):
                diff.routine[name] = "only an embedded image changed"
            else:
                diff.withheld[name] = ONLY_A_SECRET
    if before != after:
        diff.patch, diff.names = _patch(before, after)
    return diff


class _Sides:
    """This holds the changed files, as they were and as they are."""

    def __init__(self, visibility: Visibility) -> None:
        self._visibility = visibility
        self._overlooked = visibility.index.overlooked if visibility.index else set()
        gone = [name for name in visibility.before if name not in visibility.now]
        gone = [name for name in gone if not os.path.lexists(visibility.project / name)]
        private = {
            visibility.before[name]: why for name in gone if (why := visibility.confidential(name))
        }
        wanted = [name for name in visibility.changed if self._is_read(name)]
        blobs = [
            *private,
            *(visibility.before[name] for name in wanted if name in visibility.before),
            *(visibility.now[name] for name in visibility.changed if name in self._overlooked),
        ]
        self._stored = (
            visibility.index.contents(blobs, visibility.base or "") if visibility.index else {}
        )
        self._sealed = {blob.id for blob, why in private.items() if why == FILTERED}
        self._private = [_lines(self._stored.get(blob.id, b"")) for blob in private]
        files.within_limits((Entry(name, self._size(name)) for name in wanted), visibility.project)

    def texts(self, name: str, garbled: list[str]) -> tuple[str | None, str | None]:
        """None stands for a side on which there is no such file."""
        visibility = self._visibility
        old, new = visibility.before.get(name), visibility.now.get(name)
        if reason := visibility.confidential(name):
            raise (_Routine if reason == LISTED else Unusable)(reason)
        if any(blob and blob.mode == index.SUBMODULE for blob in (old, new)):
            raise Unusable(SUBMODULE)
        if not files.is_plain(name):
            raise Unusable(files.BAD_NAME)
        if reason := self._routine(name, old, new):
            raise _Routine(reason)
        is_kept = not new and os.path.isfile(visibility.project / name)
        if is_kept and visibility.reason(name) == IGNORED:
            raise Unusable(UNTRACKED)  # Its removal would show every line of it.
        data = self._now(name, new) if new else b""
        if new and self._is_moved(name, data, old):
            raise Unusable(RENAMED)
        now = visibility.text(name, data) if new else None
        was = self._was(name, old) if old else None
        if old and new and now and (old.mode, was) == (new.mode, now.text):
            if name in visibility.filters or _unix(self._stored[old.id]) == _unix(data):
                raise _Routine(
                    "only its outputs changed" if name in visibility.filters else LINE_ENDINGS
                )
            raise Unusable("only its encoding or its line breaks changed")
        garbled += [name] if now and not now.is_unicode else []
        return was, now.text if now else None

    def _routine(self, name: str, old: Blob | None, new: Blob | None) -> str | None:
        """A name alone is not enough: a link, a program or a script can have any."""
        if new and new.mode != index.REGULAR[0] and new.mode != (old and old.mode):
            return None
        if new and new.mode == index.LINK:
            return None
        if not new and exclusions.is_binary(name):
            return exclusions.BINARY  # To take one away adds nothing that could run.
        if exclusions.is_lock(name):
            return exclusions.DEPENDENCIES
        if exclusions.is_inert(name) or exclusions.leaf(name) == ".ds_store":
            with suppress(Unusable):
                if new and content.is_plain_text(self._now(name, new)):
                    return None
            return exclusions.BINARY
        return None

    def _is_read(self, name: str) -> bool:
        old, new = self._visibility.before.get(name), self._visibility.now.get(name)
        is_stored = name in self._overlooked
        return not self._visibility.confidential(name) and (
            is_stored or not self._routine(name, old, new)
        )

    def _size(self, name: str) -> int:
        with suppress(OSError):
            size = os.lstat(self._visibility.project / name).st_size
            return size if size <= files.LARGEST_FILE else 0
        return 0

    def _now(self, name: str, blob: Blob) -> bytes:
        path = self._visibility.project / name
        if name in self._overlooked:
            if blob.id not in self._stored:
                raise Unusable(files.TOO_LARGE)
            return self._stored[blob.id]
        if not files.is_direct(self._visibility.project, exclusions.parent(name), from_git=True):
            raise Unusable(files.SYMLINK)
        if path.is_symlink():
            return os.fsencode(os.readlink(path))
        return files.read(self._visibility.project, name)

    def _was(self, name: str, blob: Blob) -> str:
        """Conflict markers may stand here, or no change could ever take them out."""
        try:
            text = content.as_text(self._stored[blob.id]).text
            is_notebook = self._visibility.filters.get(name) == "nbstripout"
            return content.without_outputs(text) if is_notebook else text
        except (KeyError, Unusable) as error:
            raise Unusable(f"its earlier version is binary or {files.TOO_LARGE}") from error

    def _is_moved(self, name: str, data: bytes, old: Blob | None) -> bool:
        """Tell whether a file has gained half the lines of a private one that is gone."""
        staged = self._visibility.index.tracked.get(name) if self._visibility.index else None
        if staged and staged.id in self._sealed:
            return True
        lines = _lines(data) if self._private else set()
        lines -= _lines(self._stored.get(old.id, b"")) if old and lines else set()
        return any(each and 2 * len(each & lines) >= len(each) for each in self._private)


def _lines(data: bytes) -> set[bytes]:
    return set(data.splitlines()) - {b""}


def _unix(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def _patch(*sides: dict[str, tuple[str, str]]) -> tuple[str, list[str]]:
    """Compare two sets of modes and texts, in a repository that has no settings or attributes."""
    stream = []
    for branch, side in zip(("before", "after"), sides, strict=True):
        stream.append(f"commit refs/heads/{branch}\ncommitter <> 0 +0000\ndata 0\n")
        for name, (mode, text) in side.items():
            quoted = name.replace("\\", "\\\\").replace('"', '\\"')
            stream.append(f'M {mode} inline "{quoted}"\ndata {len(text.encode())}\n{text}\n')
    with tempfile.TemporaryDirectory() as scratch:
        bare = Git(Path(scratch), GIT_DIR=scratch, **NO_SETTINGS)
        bare.run("init", "--bare", "--template=")
        bare.run("fast-import", "--quiet", stdin="".join(stream).encode())
        compare = ("diff-tree", "-r", "--find-renames", "before", "after")
        patch = bare.run(*compare, "--text", f"--unified={CONTEXT_LINES}")
        names = bare.fields(*compare, "--name-only", "-z")
    # A file that became a link, or the reverse, has two pieces. Each name must have one.
    pieces: dict[str, str] = {}
    for piece in re.split(r"(?m)^(?=diff --git )", patch.decode(errors="replace"))[1:]:
        header, _, rest = piece.partition("\n")
        pieces[header] = pieces.get(header, f"{header}\n") + rest
    return "".join(pieces.values()), names
