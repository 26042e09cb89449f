"""This module searches the text of a project's councils and corpus, with an index in the cache."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from councild.documents import text
from councild.documents.text import seal
from councild.model.base import Problem, digest
from councild.model.listing import Hit
from councild.model.material import CORPUS
from councild.platform import disk
from councild.project.conversion.converter import Converter
from councild.project.corpus import shelf
from councild.store import folder
from councild.store.files import Files

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT);
    CREATE VIRTUAL TABLE IF NOT EXISTS texts USING fts5(body, tokenize = 'porter unicode61');
"""


def _is_searched(name: str) -> bool:
    is_page = name.lower().endswith(".md") and name.isprintable() and not name.startswith(".")
    return is_page and name not in folder.VIEWS


def _session_pages(project: Path) -> Iterator[str]:
    sessions = (*folder.names(project), *folder.names(project, archived=True))
    for session in filter(str.isprintable, sessions):
        with suppress(OSError):
            names = os.listdir(project / folder.COUNCIL / session)
            yield from (f"{folder.COUNCIL}/{session}/{n}" for n in names if _is_searched(n))


def read(project: Path, path: str) -> str:
    """A file's text without its seal. One that cannot be read has none."""
    with suppress(OSError, Problem):
        return seal.detach(text.decode(Files(project).read(path)))[0]
    return ""


def _update(
    db: sqlite3.Connection, project: Path, paths: list[str], load: Callable[[str], str]
) -> None:
    known = {path: (row, stamp) for row, path, stamp in db.execute("SELECT * FROM files")}
    for path in paths:
        with suppress(FileNotFoundError):
            _, size, _, changed = disk.stamp(project / path)
            stamp = f"{size} {changed}"
            if path in known and known[path][1] == stamp:
                del known[path]
                continue
            row = db.execute("REPLACE INTO files (path, stamp) VALUES (?, ?)", (path, stamp))
            db.execute(
                "REPLACE INTO texts (rowid, body) VALUES (?, ?)",
                (row.lastrowid, load(path)),
            )
    for row, stamp in known.values():
        db.execute("DELETE FROM files WHERE id = ? AND stamp = ?", (row, stamp))
    db.execute("DELETE FROM texts WHERE rowid NOT IN (SELECT id FROM files)")


def _matches(
    index: Path, update: Callable[[sqlite3.Connection], None], query: str, most: int
) -> list[tuple[str, str]]:
    with closing(sqlite3.connect(index, timeout=30)) as db:
        db.executescript(_SCHEMA)
        with db:
            db.execute("BEGIN IMMEDIATE")
            update(db)
        return db.execute(
            "SELECT path, snippet(texts, 0, '', '', '…', 24) FROM texts "
            "JOIN files ON files.id = texts.rowid WHERE texts MATCH ? ORDER BY rank LIMIT ?",
            (query, most),
        ).fetchall()


def find(
    project: Path,
    cache: Path,
    redact: Callable[[str], str],
    converter: Converter,
    words: str,
    *,
    most: int = 10,
) -> list[Hit]:
    """The best matches first, at most two from a session. Each search updates the index."""
    query = " OR ".join(f'"{word}"' for word in dict.fromkeys(re.findall(r"\w+", words)[:200]))
    if not query:
        return []
    paths = [*(x.name for x in shelf.entries(project) if not x.reason), *_session_pages(project)]

    def load(path: str) -> str:
        if path.startswith(CORPUS):
            return redact(shelf.text_if_any(project, path, converter))
        return redact(read(project, path))

    cache.mkdir(mode=0o700, parents=True, exist_ok=True)
    index = cache / f"index-{digest(str(project), False)}.sqlite"
    update = partial(_update, project=project, paths=paths, load=load)
    try:
        try:
            rows = _matches(index, update, query, most * 10)
        except sqlite3.DatabaseError:
            index.unlink(missing_ok=True)  # It holds nothing that the files do not.
            rows = _matches(index, update, query, most * 10)
    except sqlite3.Error as error:
        advice = "Make room there, or set XDG_CACHE_HOME to another folder."
        raise Problem(f"The search index {index} cannot be built: {error}. {advice}") from None
    hits: list[Hit] = []
    for path, excerpt in rows:
        session = None if path.startswith(CORPUS) else path.split("/")[-2]
        if session is None or sum(hit.session == session for hit in hits) < 2:
            hits.append(Hit(path=path, session=session, excerpt=" ".join(excerpt.split())))
    return hits[:most]
