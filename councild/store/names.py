"""This module finds the session that a person means by a name, a part of one, or a path."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from councild.model.base import Problem
from councild.model.session import CONTEXT
from councild.store import folder
from councild.store.folder import ARCHIVE, COUNCIL, Address

MOST_LISTED = 10


class Whole(str):
    """This is a name that came from a path, and so is never taken for a part of another."""


def is_name(given: object) -> bool:
    """A path is no name, since it could lead to another project."""
    if not isinstance(given, str):
        return False
    bare = given.removeprefix(ARCHIVE)
    return bare not in ("", ".", "..") and "\0" not in bare and os.path.basename(bare) == bare


def check(given: str) -> None:
    if not is_name(given):
        raise Problem(
            f"This project has no session named {str(given)[:200]!r}. "
            f"Give the name of a folder in {COUNCIL}, not a path."
        )


def holding(part: str, addresses: Sequence[Address]) -> list[Address]:
    """Return those whose name has this part, in any letter case."""
    if isinstance(part, Whole):
        return []
    return [each for each in addresses if part.casefold() in each.bare.casefold()]


def the_one(part: str, found: Sequence[Address], known: Sequence[Address]) -> Address:
    """Return the only session that was found, or say what the person may have meant."""
    if len(found) == 1:
        return found[0]
    if found:
        names = sorted((each.name for each in found), reverse=True)
        more = [f"and {len(names) - MOST_LISTED} more"] * (len(names) > MOST_LISTED)
        listed = "".join(f"\n  {name}" for name in (*names[:MOST_LISTED], *more))
        raise Problem(f"{part!r} fits {len(found)} sessions. Give more of the name:{listed}")
    near = get_close_matches(part[:200], [each.bare for each in known], 1)
    hint = f"Did you mean {near[0]}?" if near else "`councild status` lists them."
    raise Problem(f"There is no session named {part[:200]!r} in this project. {hint}")


def resolve(project: Path, given: str, *, archive_first: bool = False) -> Address:
    """A whole name wins over a part of one, and a session in use over one in the archive."""
    check(given)
    whole = Address(project, str(given))
    for each in (whole.archived(), whole) if archive_first else (whole, whole.archived()):
        if each.context_file():
            return each
    known = folder.all_folders(project)
    if whole in known:
        raise Problem(f"There is no session {given}: {whole.path} has no {CONTEXT}.")
    found = [each for each in holding(given, known) if each.context_file()]
    preferred = [each for each in found if each.is_archived == archive_first]
    return the_one(given, preferred or found, known)


def at_path(given: str) -> Address | None:
    """Return the session, of any project, whose folder or CONTEXT.md has this path."""
    path = Path(os.path.abspath(given))
    path = path.parent if path.name.lower() == CONTEXT.lower() else path
    for council in path.parents[:2]:
        name = path.relative_to(council).as_posix()
        if council.name == COUNCIL and is_name(name):
            return Address(council.parent.resolve(), name)
    return None
