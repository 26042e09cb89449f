"""This module stores one text as its difference from another, and loses nothing by it.

The ledger keeps a session's latest revision whole, and each earlier one as a delta from the next.
A delta is compressed JSON: a list of strings to insert, and of ranges of the base to copy.
"""

import json
import re
import zlib

_BREAK = re.compile(r"(?<=[,.])")


def make(base: str, text: str) -> bytes:
    """It takes one pass, since difflib can take minutes over a report that repeats itself."""
    starts: dict[str, int] = {}
    offset = 0
    for piece in _BREAK.split(base):
        starts.setdefault(piece, offset)
        offset += len(piece)
    steps: list[str | list[int]] = []
    for piece in _BREAK.split(text):
        last = steps[-1] if steps else ""
        if isinstance(last, list) and base.startswith(piece, last[1]):
            last[1] += len(piece)
        elif piece in starts:
            steps.append([starts[piece], starts[piece] + len(piece)])
        else:
            steps.append(piece)
    return zlib.compress(json.dumps(steps).encode())


def apply(base: str, delta: bytes) -> str:
    steps = json.loads(zlib.decompress(delta))
    return "".join(step if isinstance(step, str) else base[slice(*step)] for step in steps)
