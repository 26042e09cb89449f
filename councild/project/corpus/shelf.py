"""This module lists and reads the corpus, and marks what a sitting has seen.

A mark is a short hash of content. So a copy or a rename is nothing new, and a clone has the same
marks as its origin.
"""

import hashlib
import os
import re
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from councild.documents.text import seal
from councild.model.material import CORPUS
from councild.project import content, exclusions, files
from councild.project.conversion import converter as documents
from councild.project.conversion.converter import Converted, Converter
from councild.project.files import Entry, Unusable
from councild.project.ignore import IgnoreFiles
from councild.project.visibility import LISTED, Visibility

NOTES = "notes.md"
OWN_KINDS = r"research|revision-\d+|plan-\w{8}"  # What follows the session in a page's name.

_HOMES = (".council", ".council/archive")  # Of sessions.
_LEFTOVER = re.compile(r"^(\.|~\$|#)|(~|\.(sw[a-p]|bak|orig|tmp|part|crdownload))$")
_OWN = re.compile(rf"{re.escape(CORPUS)}([^/]+)-({OWN_KINDS})\.md")
_DATED = re.compile(r"\d{4}-\d\d-\d\d-.+-[0-9a-f]{4}")  # Ours, though its session be gone.


class OwnPage(NamedTuple):
    """A page that `corpus: append` added."""

    session: str
    kind: str
    revision: int


def own_page(project: Path, name: str) -> OwnPage | None:
    """A person's `lease-revision-2.md` is none, unless there is a session called `lease`."""
    match = _OWN.fullmatch(name)
    homes = (project / each / match[1] for each in _HOMES) if match else ()
    if not (match and (_DATED.fullmatch(match[1]) or any(home.is_dir() for home in homes))):
        return None
    kind, _, number = match[2].partition("-")
    return OwnPage(match[1], kind, int(number) if kind == "revision" else 0)


def revisions(project: Path) -> dict[str, list[str]]:
    """By session, the revisions of its page that are in the corpus, oldest first."""
    found: dict[str, list[str]] = {}
    with suppress(OSError):
        pages = {CORPUS + x: own_page(project, CORPUS + x) for x in os.listdir(project / CORPUS)}
        for page, name in sorted((page, name) for name, page in pages.items() if page):
            if page.kind == "revision":
                found.setdefault(page.session, []).append(name)
    return found


def entries(project: Path) -> list[Entry]:
    """Every document under its path from the project, with a reason if it cannot be sent."""
    project = project.resolve()
    if not ((project / CORPUS).is_dir() and files.is_direct(project, CORPUS)):
        return []
    listed = IgnoreFiles(".councilignore", partial(files.text_if_any, project), "")
    superseded = {name for names in revisions(project).values() for name in names[:-1]}

    def rule(name: str) -> str | None:
        if _is_leftover(name) or listed.verdict(CORPUS + name):
            return LISTED
        is_binary = exclusions.is_binary(name) and not documents.kind_of(name)
        return exclusions.private(name) or (exclusions.BINARY if is_binary else None)

    found = []
    for name, size, reason in islice(files.walk(project / CORPUS, rule), files.MOST_FILES + 1):
        if reason == files.TOO_LARGE:  # `read` refuses it, unless it is a document.
            size, reason = files.LARGEST_FILE, None
        if not _is_leftover(name) and CORPUS + name not in superseded:
            found.append(Entry(CORPUS + name, size, reason))
    if len(found) > files.MOST_FILES or sum(each.size for each in found) > files.MOST_BYTES:
        raise files.TooBig(f"{CORPUS} holds more than {files.limits()}. Move some out of it.")
    return sorted(found)


def notes(project: Path) -> list[str]:
    """The notes that people have left in sessions, those of the latest first."""
    found = (x for home in _HOMES for x in project.glob(f"{home}/*/*") if x.name.lower() == NOTES)
    names = (x.relative_to(project).as_posix() for x in found)
    return sorted((name for name in names if not name.startswith(CORPUS)), reverse=True)


def _is_leftover(name: str) -> bool:
    return bool(_LEFTOVER.search(exclusions.leaf(name)))


def read(project: Path, name: str) -> bytes:
    return (documents.read if documents.kind_of(name) else files.read)(project, name)


def text(name: str, data: bytes, converter: Converter, git_filter: str | None = None) -> Converted:
    """The text of a plain file is not redacted yet."""
    if documents.kind_of(name):
        return converter.convert(name, data)
    return Converted(text=seal.detach(content.shown(data, git_filter).text)[0])


def text_if_any(project: Path, name: str, converter: Converter) -> str:
    with suppress(Unusable):
        return text(name, read(project, name), converter).text
    return ""


def mark(data: bytes) -> str:
    """Git may change line endings on the way to a clone."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:10]


def marked(project: Path, entry: Entry) -> tuple[str, bytes | Unusable]:
    """A document's mark, with its bytes or why there are none. It is then known by its name."""
    try:
        if entry.reason:
            raise Unusable(entry.reason)
        data = read(project, entry.name)
    except Unusable as cause:
        return mark(f"{entry.name} {cause}".encode(errors="replace")), cause
    return mark(data), data


def artifact_marks(visibility: Visibility) -> tuple[list[str], str]:
    """The mark of each file among the artifacts, and one of them all together with the diff."""
    marks = []
    for name, _, reason in visibility.walk(narrow=True) if visibility.named else ():
        if not reason and visibility.is_asked(name):
            with suppress(Unusable):
                marks.append(mark(visibility.read(name)))
    changed = [(name, visibility.now.get(name)) for name in visibility.changed]
    return marks, mark(ascii((sorted(marks), changed)).encode())
