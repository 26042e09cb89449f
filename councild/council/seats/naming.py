"""This module says what a file's name alone tells of it. `seating` then gives files to seats."""

import re
import unicodedata
from collections.abc import Container

from councild.model.base import RESERVED, slug

# What file managers, sync tools and git call a copy. These need no original beside them.
_COPY = re.compile(
    r"sync-conflict|conflicted copy|[(._-]conflict(ed)?\b|case conflict|^copy of "
    r"|([ _-]copy( ?\(?\d+\)?)?| ?\((another )?copy\)| \(\d+\)|_(BACKUP|BASE|LOCAL|REMOTE)_\d+"
    r"|\.(bak|orig|backup))\.md$",
    re.I,
)
_DEVICE = re.compile(r"(?<![^/])(con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.md$)")


def stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return slug(name.rpartition(".")[0] or name)


def portable(path: str, *had: Container[str]) -> str:
    """Return `con_.md` for `con.md`, which git could not check out on Windows. Both are one seat.

    A file that a session has `had` under the plain name keeps it.
    """
    return path if any(path in each for each in had) else _DEVICE.sub(r"\g<0>_", path)


def _kind(character: str) -> str:
    """Its script, or that it is a digit or a hyphen."""
    return unicodedata.name(character, "").partition(" ")[0]


def goes_on_after(name: str, other: str) -> bool:
    """Whether a slug is another with something added: `ana-laptop` and `ana2`, not `anabel`."""
    if name == other or not name.startswith(other):
        return False
    last, added = other[-1], name[len(other)]
    return added == "-" or (not last.isdigit() and _kind(added) != _kind(last))


def why_no_seat(path: str) -> str:
    """What its name alone says against a file."""
    file, name = path.rpartition("/")[2], stem(path)
    if not file.lower().endswith(".md"):
        return "its name does not end in .md"
    if name in RESERVED or file.endswith(".proposed.md"):
        return "a reserved name is never a seat"
    if file[0] in ".#~":
        return "an editor's or system's leftover"
    if _COPY.search(file):
        return "a copy, or a sync conflict"
    return "" if name else "its name has no letter or digit"
