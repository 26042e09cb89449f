"""This module cuts documents into passages, ranks them by relevance, and writes them for a pack."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from councild.council.matching.similarity import STOP_WORDS, UNSPACED
from councild.project.conversion import pages
from councild.project.corpus import shelf
from councild.project.pack import blocks

SIZE = 1200  # Characters, at most.
MOST_WORDS = 300  # Of a question.
_GAP = "[…]\n"
_UNSPACED = re.compile(f"[{UNSPACED}]")


@dataclass(frozen=True, eq=False)
class Passage:
    document: str
    place: int  # Among the document's passages.
    lines: tuple[tuple[int, str], ...]
    page: str  # The mark of its page, if it starts in the middle of one.

    @cached_property
    def text(self) -> str:
        return "\n".join(line for _, line in self.lines)

    @property
    def mark(self) -> str:
        return shelf.mark(self.text.strip().encode())

    @cached_property
    def numbered(self) -> str:
        return "".join(f"{number}| {line}\n" for number, line in self.lines)

    @property
    def size(self) -> int:
        """The most that it adds to its document's section, whose fence it may lengthen."""
        fences = 2 * (len(blocks.fence(self.text)) - 3)
        return len(self.numbered) + len(self.page) + 2 * len(_GAP) + fences


def cut(name: str, text: str) -> list[Passage]:
    """A passage ends with its page, or with a paragraph once it is half full."""
    found: list[Passage] = []
    lines: list[tuple[int, str]] = []
    size, page, begun_on = 0, "", ""
    for number, line in _lines(text):
        turns = bool(pages.MARK.match(line))
        if lines and (turns or size + len(line) > SIZE or (size > SIZE // 2 and not lines[-1][1])):
            found.append(Passage(name, len(found), tuple(lines), begun_on))
            lines, size = [], 0
        page = f"{line}\n" if turns else page
        begun_on = begun_on if lines else page * (not turns)
        lines.append((number, line))
        size += len(line) + 1
    return [*found, Passage(name, len(found), tuple(lines), begun_on)] if text.strip() else []


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """A line that is longer than a passage comes in parts, each with its number."""
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        start = 0
        while len(line) - start > SIZE:
            end = line.rfind(" ", start + SIZE // 2, start + SIZE) + 1 or start + SIZE
            yield number, line[start:end]
            start = end
        yield number, line[start:]


def ranked(passages: Sequence[Passage], words: str) -> list[Passage]:
    """Those that share a word with the question, the best first by BM25."""
    terms = dict.fromkeys(re.findall(r"\w+", _spaced(words).casefold()))
    query = " OR ".join([f'"{term}"' for term in terms if term not in STOP_WORDS][:MOST_WORDS])
    if not (query and passages):
        return []
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE t USING fts5(body, content='', tokenize='porter')")
        rows = enumerate(_spaced(each.text) for each in passages)
        db.executemany("INSERT INTO t (rowid, body) VALUES (?, ?)", rows)
        best = db.execute("SELECT rowid FROM t WHERE t MATCH ? ORDER BY rank, rowid", (query,))
        return [passages[row] for (row,) in best]


def _spaced(text: str) -> str:
    return text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text)


def written(passages: Iterable[Passage], total: int) -> str:
    """Some of one document's `total` passages, in their order, with a sign for each gap."""
    text, expected = "", 0
    for each in sorted(passages, key=lambda passage: passage.place):
        text += (_GAP + each.page) * (each.place != expected) + each.numbered
        expected = each.place + 1
    return text + _GAP * (expected != total)
