"""This module turns a file's bytes into the text that a seat gets, or says why there is none."""

import json
import re

from councild.documents.text import Decoded, decoded
from councild.model.base import Problem
from councild.project.exclusions import BINARY
from councild.project.files import Unusable

NULS = "text with NUL bytes, such as UTF-16 with no byte order mark"
CONFLICT = "it has git's conflict markers"
POINTER = "a Git LFS pointer, whose file was not fetched"
NO_NOTEBOOK = "git strips its outputs, and it is not a notebook whose outputs can be found"
LOSSES = (NULS, CONFLICT, POINTER, NO_NOTEBOOK)

# Any other filter may be one that encrypts.
OPEN_FILTERS = ("lfs", "nbstripout")

_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1a]")
_MARKER = re.compile(r"^(?:<{7,}|>{7,})(?: |$)", re.MULTILINE)
_MARKERS = re.compile(r"^(?:(<{7}) .*|(={7})|(>{7}) .*)$|^(```|~~~)|(\"{3}|'{3})", re.MULTILINE)


def shown(data: bytes, git_filter: str | None = None, *, is_unmerged: bool = False) -> Decoded:
    if is_pointer(data):
        raise Unusable(POINTER)
    found = as_text(data)
    if (is_unmerged and _MARKER.search(found.text)) or _has_conflict(found.text):
        raise Unusable(CONFLICT)
    return found._replace(text=without_outputs(found.text)) if git_filter == "nbstripout" else found


def as_text(data: bytes) -> Decoded:
    try:
        return decoded(data)
    except Problem as error:
        rest = data.replace(b"\0", b"")
        # Random bytes have one such control in twelve, and source has next to none.
        is_text = 3 * len(rest) > len(data) and 50 * len(_CONTROL.findall(rest)) < len(rest)
        raise Unusable(NULS if is_text else BINARY) from error


def is_pointer(data: bytes) -> bool:
    return data.startswith(b"version https://git-lfs.github.com/spec/") and len(data) < 1024


def is_plain_text(data: bytes) -> bool:
    return bool(data) and b"\0" not in data and _is_utf8(data) and not is_pointer(data)


def without_outputs(text: str) -> str:
    """A notebook's outputs are what its owner keeps out of git, so they are kept from seats too."""
    try:
        notebook = json.loads(text)
        notebook.get("metadata", {}).pop("widgets", None)
        for cell in notebook["cells"]:
            if "outputs" in cell:
                cell.update(outputs=[], execution_count=None)
        return json.dumps(notebook, indent=1) + "\n"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unusable(NO_NOTEBOOK) from error


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _has_conflict(text: str) -> bool:
    """Git's three markers in order, unless a fence or a long string merely shows them."""
    if "<<<<<<< " not in text:
        return False
    quoted, seen = "", ""
    for match in _MARKERS.finditer(text):
        if (quote := match[4] or match[5]) and not seen:
            quoted = "" if quote == quoted else quoted or quote
        elif not quote and not quoted and match[0][0] == "<=>"[len(seen)]:
            seen += match[0][0]
            if seen == "<=>":
                return True
    return False
