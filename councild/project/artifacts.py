"""This module reads each artifact as a file, a folder or a glob in the project."""

import difflib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from councild.model.base import Problem
from councild.project import ignore

_LINES = re.compile(r"(?::|#L)\d+(?:[-:]L?\d+)?$")
_WILDCARD = re.compile(r"[*?\[]")


class Artifact:
    def __init__(self, project: Path, written: str) -> None:
        self.written = written
        text = written.strip()
        if not os.path.lexists(project / text):
            text = _LINES.sub("", text.replace("\\", "/"))
        # A real name wins over a glob, for the sake of `pages/[id].tsx`.
        self.exists = os.path.lexists(project / text)
        wildcard = None if self.exists else _wildcard(text)
        split = text.rfind("/", 0, wildcard.start()) + 1 if wildcard else len(text)
        # The file, or the folder that holds everything the artifact can mean; "" is the project.
        self.path = _inside(project, text[:split], written)
        self._glob = ignore.glob(_anchored(text, split)) if wildcard else None
        self.is_glob = self._glob is not None
        self.is_everything = not self.path and not self.is_glob

    def covers(self, name: str) -> bool:
        if not self._is_under(name):
            return False
        return self._glob is None or bool(self._glob.search(name[len(self.path) :].lstrip("/")))

    def touches(self, name: str) -> bool:
        """Tell whether `name` is covered, or is a folder that the artifact lies in."""
        return self.covers(name) or (name.endswith("/") and f"{self.path}/".startswith(name))

    def may_lie_in(self, folder: str) -> bool:
        return self._is_under(folder) or self.touches(folder)

    def nearest(self, names: Iterable[str]) -> str:
        """Return the real path that was most likely meant, or ""."""
        if self.is_glob:
            return ""
        wanted = self.path.casefold()
        paths = {name.rstrip("/").casefold(): name for name in names}
        leaf = wanted.rpartition("/")[2]
        namesakes = [path for path in paths if path.rpartition("/")[2] == leaf]
        cutoff = 0 if namesakes else 0.75
        close = difflib.get_close_matches(wanted, namesakes or list(paths), 1, cutoff)
        return paths[close[0]] if close else ""

    def _is_under(self, name: str) -> bool:
        return not self.path or name == self.path or name.startswith(f"{self.path}/")


def _wildcard(text: str) -> re.Match[str] | None:
    """Return the first wildcard of a glob. A malformed glob is taken for a name."""
    wildcard = _WILDCARD.search(text)
    return wildcard if wildcard and ignore.glob(text) else None


def _anchored(text: str, split: int) -> str:
    """`*.py` matches at any depth, and `app/*.py` in that folder only."""
    return f"/{text[split:]}" if split else text


def _inside(project: Path, text: str, written: str) -> str:
    if "\0" in text:
        raise Problem(f"artifacts: {written!r} is not a path. Remove the control character.")
    real = Path(os.path.realpath(project / text))
    if text.startswith("~/") or not real.is_relative_to(project):
        is_link = Path(os.path.normpath(project / text)).is_relative_to(project) and text[0] != "~"
        how = (
            "leads out of the project through a symbolic link"
            if is_link
            else "is not in the project"
        )
        raise Problem(f"artifacts: `{written}` {how}. Copy it into {project}, or remove it.")
    return "/".join(real.relative_to(project).parts)
