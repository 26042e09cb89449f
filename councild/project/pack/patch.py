"""This module prepares a patch for a reader: one line about each file, and numbers on its lines."""

import re
from collections import Counter
from collections.abc import Iterator

_HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


def pieces(patch: str) -> list[str]:
    """One for each file."""
    return re.split(r"(?m)^(?=diff --git )", patch)[1:]


def numbered(piece: str) -> str:
    """Each line has its number in the new file. A removed line has none, but keeps its column."""
    lines = []
    for line, number in rows(piece):
        margin = "" if number is None else f"{number}| "
        lines.append(f"{' ' * len(margin) if line.startswith('-') else margin}{line}\n")
    return "".join(lines)


def summary(name: str, piece: str) -> str:
    lines = list(rows(piece))
    signs = Counter(line[:1] for line, number in lines if number is not None)
    header = "\n".join(line for line, number in lines if number is None)
    is_new, is_gone = "\nnew file mode " in header, "\ndeleted file mode " in header
    status = "modified" if is_new == is_gone else "added" if is_new else "deleted"
    if renamed := re.search(r"^rename from (.*)", header, re.MULTILINE):
        status = f"renamed from {renamed[1]}"
    return f"{name} ({status}, +{signs['+']} -{signs['-']})"


def rows(piece: str) -> Iterator[tuple[str, int | None]]:
    """Each line, and its place in the new file if it is code.

    Only a hunk's counts tell a header from code: a removed `-- a` reads `--- a`.
    """
    number = old = new = 0
    for line in piece.removesuffix("\n").split("\n"):
        if (old or new) and not line.startswith("\\"):
            yield line, number
            old -= not line.startswith("+")
            new -= not line.startswith("-")
            number += not line.startswith("-")
            continue
        if hunk := _HUNK.match(line):
            old, number, new = (int(each or 1) for each in hunk.groups())
        yield line, None
