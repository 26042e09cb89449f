"""This module reads a place in the project as a relative POSIX path and a first line."""

import posixpath
import re

from councild.documents.opinion.loose.values import words

_LONGEST = 500
_LINE = re.compile(r"(?:: ?L?|#L|[ ,(]+(?:at |on )?(?:lines?:? ?|L)|^lines? |\()(\d{1,9})\b", re.I)
_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()]*)\)")
_REMARK = re.compile(r" \(|[,;] | [-—–] |::| in ")
_PREFIX = re.compile(r"^(?:(?:in|at|see) |[a-z]:/|/)+", re.I)
# A host and port look like a file and line, so a place in prose needs a folder or a source suffix.
_MENTION = re.compile(
    r"(?<![\w./\\:@-])(?:/|[A-Za-z]:[/\\])?(?:[\w.-]{1,80}[/\\]){0,20}[\w.-]{1,80}"
    r"\.(?!(?:com|org|net|io|local|internal)\b)[a-z]\w{0,7}"
    r"`?(?::|#L|,? \(?lines? )\d{1,9}(?:[-–:]L?\d{1,9})?"
)


def read(text: str) -> tuple[str, int | None]:
    text = words.one_line(text)[:_LONGEST]
    if link := _LINK.match(text):
        text = link[2] if "://" not in link[2] and _LINE.search(link[2]) else link[1]
    if "/" in text:  # Then a backslash is no separator, but an editor's escape.
        text = text.replace("\\_", "_")
    text = words.one_line(text.replace("`", "").replace("\\", "/"))
    match = _LINE.search(text)
    path = _path(text[: match.start()] if match else text)
    if _LINE.search(path):  # Trimming laid bare another line number.
        return read(path)
    return path, (int(match[1]) or None) if match else None


def _path(text: str) -> str:
    before = None
    while text != before:
        before = text
        text = _PREFIX.sub("", _REMARK.split(text)[0].strip("*\"' ").rstrip(".,:;"))
        text = posixpath.normpath(text) if text else ""
    return "" if words.is_blank(text) else text


def is_place(text: str) -> bool:
    """Tell whether the text names a file and line, and says nothing else."""
    return bool(_MENTION.fullmatch(_PREFIX.sub("", text[:_LONGEST]).strip("`*(). ")))


def mentioned(text: str, *, rooted: bool = True) -> str:
    """Return the first file and line that running text names. `rooted` allows an absolute path."""
    places = (match[0] for match in _MENTION.finditer(text, 0, words.LONGEST))
    return next((place for place in places if rooted or not re.match("/|.:", place)), "")
