"""This module searches the text of a project's councils and corpus, with an index in the cache.

`councild search` ranks every page by any word. The list finds the councils that have every word.
"""

import os
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import TypeVar

from councild.documents import text
from councild.documents.text import seal
from councild.model.base import Problem, digest
from councild.model.listing import Hit
from councild.model.material import CORPUS
from councild.model.session import CHAIR, CONTEXT, PROPOSED
from councild.platform import disk
from councild.project.conversion.converter import Converter
from councild.project.corpus import shelf
from councild.store import folder
from councild.store.files import Files

MOST_WORDS = 200
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT);
    CREATE VIRTUAL TABLE IF NOT EXISTS texts USING fts5(body, tokenize = 'porter unicode61');
"""
_MARKUP = re.compile(r"^(#+ |---$)|\*\*|`", re.M)  # An excerpt reads better without it.
_TEXTS = "FROM texts JOIN files ON files.id = texts.rowid"
_REQUEST_OR_OUTCOME = tuple(f"/{name.lower()}" for name in (CONTEXT, CHAIR, PROPOSED))

_Answer = TypeVar("_Answer")


def _is_searched(name: str) -> bool:
    is_page = name.lower().endswith(".md") and name.isprintable() and not name.startswith(".")
    return is_page and name not in folder.VIEWS


def _is_request_or_outcome(path: str) -> bool:
    return path.lower().endswith(_REQUEST_OR_OUTCOME) and not path.startswith(CORPUS)


def _session_pages(project: Path) -> Iterator[str]:
    for session in filter(str.isprintable, folder.all_names(project)):
        with suppress(OSError):
            names = os.listdir(f"{project}/{folder.COUNCIL}/{session}")
            yield from (f"{folder.COUNCIL}/{session}/{n}" for n in names if _is_searched(n))


def _session_of(path: str) -> str:
    return path.partition("/")[2].rpartition("/")[0]


def read(project: Path, path: str) -> str:
    """A file's text without its seal. One that cannot be read has none."""
    with suppress(OSError, Problem):
        return seal.detach(text.decode(Files(project).read(path)))[0]
    return ""


def _phrases(words: str) -> list[str]:
    """Each is a word, or whatever stands between double quotes."""
    found = (quoted or word for quoted, word in re.findall(r'"([^"]*)"|([^\s"]+)', words))
    kept = (phrase.replace("\0", " ") for phrase in found if any(map(str.isalnum, phrase)))
    return list(dict.fromkeys(kept))[:MOST_WORDS]


def _any_of(phrases: Iterable[str]) -> str:
    return " OR ".join(f'"{phrase}"' for phrase in phrases)


def _file(project: Path, cache: Path) -> Path:
    return cache / f"index-{digest(str(project), False)}.sqlite"


def drop_index(project: Path, cache: Path) -> None:
    """Its pages keep deleted text, so the whole file goes. The next search builds it again."""
    for file in cache.glob(f"{_file(project, cache).name}*"):
        file.unlink(missing_ok=True)


@dataclass(frozen=True)
class Index:
    """It holds redacted text, and nothing that the files do not. Each search updates it."""

    project: Path
    cache: Path
    redact: Callable[[str], str]

    def best(self, words: str, converter: Converter, most: int) -> list[Hit]:
        """The best matches first, at most two from a session."""
        query = _any_of(dict.fromkeys(re.findall(r"\w+", words)[:MOST_WORDS]))
        if not query:
            return []

        def load(path: str) -> str:
            if path.startswith(CORPUS):
                return shelf.text_if_any(self.project, path, converter)
            return read(self.project, path)

        def ask(db: sqlite3.Connection) -> list[tuple[str, str]]:
            self._update(db, lambda _: True, load)
            select = f"SELECT path, snippet(texts, 0, '', '', '…', 24) {_TEXTS} WHERE texts MATCH ?"
            return db.execute(f"{select} ORDER BY rank LIMIT ?", (query, most * 10)).fetchall()

        hits: list[Hit] = []
        for path, excerpt in self._ask(ask):
            session = None if path.startswith(CORPUS) else path.split("/")[-2]
            if session is None or sum(hit.session == session for hit in hits) < 2:
                hits.append(Hit(path=path, session=session, excerpt=" ".join(excerpt.split())))
        return hits[:most]

    def prepare(self, most: int) -> bool:
        """Index up to so many requests and outcomes, and say whether there may be more."""
        return self._ask(lambda db: self._update_sessions(db, most)) == most

    def sessions(self, words: str) -> dict[str, list[str]]:
        """Return those whose request and outcome hold every word, with the files that hold any."""

        def ask(db: sqlite3.Connection) -> dict[str, list[str]]:
            self._update_sessions(db)
            paths, held = defaultdict(set), []
            for phrase in _phrases(words):
                select = f"SELECT path {_TEXTS} WHERE texts MATCH ?"
                rows = db.execute(select, (_any_of([phrase]),)).fetchall()
                if not phrase.isascii():  # Some scripts put no space between words.
                    rows += db.execute(f"SELECT path {_TEXTS} WHERE instr(body, ?)", (phrase,))
                found = [path for (path,) in rows if _is_request_or_outcome(path)]
                held.append(set(map(_session_of, found)))
                for path in found:
                    paths[_session_of(path)].add(path)
            return {name: sorted(x) for name, x in paths.items() if all(name in y for y in held)}

        return self._ask(ask)

    def excerpts(self, words: str, paths: Sequence[str]) -> dict[str, list[str]]:
        """Return a passage for each session, in pieces of which every second is a match."""
        select = (
            "SELECT snippet(texts, 0, char(2), char(2), '…', 24) FROM texts "
            "WHERE texts MATCH ? AND rowid = (SELECT id FROM files WHERE path = ?)"
        )

        def ask(db: sqlite3.Connection) -> dict[str, list[str]]:
            query = _any_of(_phrases(words))
            return {
                _session_of(path): " ".join(_MARKUP.sub("", excerpt).split()).split("\2")
                for path in paths
                for (excerpt,) in db.execute(select, (query, path))
            }

        return self._ask(ask)

    def _update_sessions(self, db: sqlite3.Connection, most: float = inf) -> int:
        """Read only requests and outcomes, and return how many were read."""
        loaded: list[str] = []

        def load(path: str) -> str:
            loaded.append(path)
            return read(self.project, path)

        self._update(db, lambda x: len(loaded) < most and _is_request_or_outcome(x), load)
        return len(loaded)

    def _update(
        self, db: sqlite3.Connection, is_wanted: Callable[[str], bool], load: Callable[[str], str]
    ) -> None:
        """Drop the files that are gone, and read those that are wanted and have changed."""
        shelved = (entry.name for entry in shelf.entries(self.project) if not entry.reason)
        paths = *shelved, *_session_pages(self.project)

        def drop(row: int) -> None:
            db.execute("DELETE FROM files WHERE id = ?", (row,))
            db.execute("DELETE FROM texts WHERE rowid = ?", (row,))

        with db:
            db.execute("BEGIN IMMEDIATE")
            known = {path: (row, stamp) for row, path, stamp in db.execute("SELECT * FROM files")}
            for path in paths:
                row, before = known.pop(path, (None, ""))
                if not is_wanted(path) or (stamp := _stamp(f"{self.project}/{path}")) == before:
                    continue
                if row:
                    drop(row)
                row = db.execute("INSERT INTO files VALUES (NULL, ?, ?)", (path, stamp)).lastrowid
                body = self.redact(load(path))
                db.execute("REPLACE INTO texts (rowid, body) VALUES (?, ?)", (row, body))
            for row, _ in known.values():
                drop(row)

    def _ask(self, question: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        self.cache.mkdir(mode=disk.PRIVATE, parents=True, exist_ok=True)
        index = _file(self.project, self.cache)

        def attempt() -> _Answer:
            with closing(sqlite3.connect(index, timeout=30)) as db:
                db.executescript(_SCHEMA)
                return question(db)

        try:
            try:
                return attempt()
            except sqlite3.DatabaseError:
                index.unlink(missing_ok=True)
                return attempt()
        except sqlite3.Error as error:
            advice = "Make room there, or set XDG_CACHE_HOME to another folder."
            raise Problem(f"The search index {index} cannot be built: {error}. {advice}") from None


def _stamp(path: str) -> str:
    with suppress(FileNotFoundError):
        _, size, _, changed = disk.stamp(path)
        return f"{size} {changed}"
    return ""
