"""This module turns the bytes of a file, however it was saved, into text with plain newlines."""

import logging
import re
from typing import NamedTuple

from bs4 import UnicodeDammit

from councild.model.base import Problem

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns of every empty file.
_CONFLICT = re.compile(r"^<{7}(?: |$)", re.MULTILINE)
_CONFLICT_END = re.compile(r"^(?:={7}$|>{7}(?: |$))", re.MULTILINE)


class Decoded(NamedTuple):
    text: str
    is_unicode: bool  # Otherwise nothing in the bytes says what their accented letters are.


def decoded(data: bytes) -> Decoded:
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if found.unicode_markup is None or "\0" in found.unicode_markup:
        raise Problem("this is a binary file, or has NUL bytes. Save it as plain text in UTF-8.")
    return Decoded(normalise(found.unicode_markup), str(found.original_encoding).startswith("utf"))


def decode(data: bytes) -> str:
    return decoded(data).text


def normalise(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def refuse_conflicts(text: str) -> None:
    """Both sides of a merge that git could not settle are nobody's words."""
    opened = _CONFLICT.search(text)
    if opened and _CONFLICT_END.search(text, opened.end()):
        line = text.count("\n", 0, opened.start()) + 1
        raise Problem(f"line {line}: git's conflict markers start here. Resolve the conflict.")
