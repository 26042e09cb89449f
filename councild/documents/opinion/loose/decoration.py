"""This module takes off the markup around a label, before `lines` reads the row."""

import re

from councild.documents.opinion.loose.names import name
from councild.documents.opinion.loose.values import words

_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]|&nbsp;|&#160;")
# Code and a doubled backslash are matched only to be kept. In `..\.env` the backslash is a path's.
_ESCAPE = re.compile(r"`[^`]{1,500}`|\\\\|\\([-+!*#=~>\[\]()]|(?<=\d\\)\.|(?<!\w\\)_|_(?!\w))")
# An editor escapes every mark. One escape at the start keeps a row from being a heading or a rule.
_DEFUSED = re.compile(r"\s*\\(?:#(?!\\#)|([*=~_-])(?:\1|[\s*=_-]*$))")
_EMPHASIS = re.compile(
    r"`[^`]{1,500}`|</?(?:b|strong)>|(?<![\w/\\.])(_{1,3})([^_`]{1,200})\1(?![\w(]|\.\w)"
)
_QUOTES = "`\"'“”‘’„«»"
_START = r"(?P<start>\s{0,8}(?:#{1,6} |[-*+•] )?(?:\d{1,3}[.)] )?)"
_KEY = r"(?P<key>[^\W\d][\w ]{0,40})"
_QUOTED = (
    re.compile(rf"{_START}\**[{_QUOTES}]{_KEY}(?:[{_QUOTES}]\**\s?:|:[{_QUOTES}])\**(?P<value>.*)"),
    re.compile(rf"{_START}\**`{_KEY}:(?P<value>[^`]*)`\**"),
)


def plain(row: str) -> str:
    """Return the row as it would be typed by hand, with `**` for any emphasis on a label."""
    row = _SPACE.sub(" ", row)
    if "\\" in row and not _DEFUSED.match(row):
        row = _ESCAPE.sub(lambda match: match[1] or match[0], row)
    if "_" in row or ("<" in row and "<summary>" not in row):
        row = _EMPHASIS.sub(_bold, row)
    for pattern in _QUOTED:
        if (match := pattern.fullmatch(row)) and _states(match["key"]):
            value = match["value"].strip().removesuffix(",").strip(_QUOTES)
            return f"{match['start']}{match['key']}: {value}"
    return row


def _states(key: str) -> bool:
    found = name(key)
    statements = ("position", "verdict", "choice", "veto", "confidence", "recommendation")
    return found.part in statements or found.field == "severity"


def _bold(match: re.Match[str]) -> str:
    if match[0].startswith("<"):
        return "**"
    inner = match[2] or ""
    key = inner.partition(":")[0]
    # `__name__` is code, though it has no backticks.
    labels = bool(name(key) or words.severity(key)) and not re.fullmatch("__[a-z]+__", match[0])
    return f"**{inner}**" if labels or (match[1] == "__" and " " in inner) else match[0]
