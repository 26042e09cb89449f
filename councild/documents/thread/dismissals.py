"""This module reads `.council/dismissed.md`, and adds or removes one entry with the rest intact."""

from councild.documents.thread import items
from councild.model.base import Problem
from councild.model.thread import Dismissal

_OPENING = """\
# Dismissed findings

These are shown in a review, and do not count in its verdict. One lapses when its quoted code
changes. In a review of a diff, one counts if it is on the base branch or was made on this machine.
"""


def read(text: str) -> tuple[Dismissal, ...]:
    """An entry that cannot be read is refused, since its author believes that it counts."""
    found = {}
    for entry in items.scan(text)[0]:
        dismissal, unread = items.read(entry, Dismissal)
        if dismissal is None or not dismissal.key or unread:
            row = unread[0] if unread else entry
            raise Problem(
                f"line {row.line}: “{row.text[:80]}” is no part of a dismissal. "
                "Take it out, and use `councild dismiss`."
            )
        found[dismissal.key] = dismissal
    return tuple(found.values())


def without(text: str, key: str) -> str:
    rows = text.split("\n")
    for entry in reversed(items.scan(text)[0]):
        dismissal = items.read(entry, Dismissal)[0]
        if dismissal and dismissal.key == key:
            start = entry.line - 1
            del rows[start - (start > 0 and not rows[start - 1].strip()) : entry.last]
    return "\n".join(rows)


def with_added(text: str, dismissal: Dismissal) -> str:
    before = without(text, dismissal.key).rstrip() or _OPENING.rstrip()
    return f"{before}\n\n{items.write(dismissal)}\n"
