"""This module cuts text into headings, labelled lines, fences, JSON and prose, in one lazy pass.

This is not a Markdown parser: it keeps each line as typed, knows the labels that people use in
place of headings, and takes linear time on any input.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from councild.documents.opinion.loose import answers, decoration
from councild.documents.opinion.loose.names import Name, name
from councild.model.base import Problem

HEADING = re.compile(r" {0,3}(#{1,6})(?:\s+|$|(?<=##)(?=[^\W\d]))")
RULE = re.compile(r"\s*[-=*_][-=*_\s]*")
BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,4}[.)])\s+")
FENCE = re.compile(r"(\s*)(`{3,}(?=[^`]*$)|~{3,})\s*([\w+-]*)")
DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
SCORE_COLUMN = re.compile(
    r"\W*(?:(?:my|final|total|overall|weighted) )?(?:scores?|ratings?|total|overall)"
    r"(?:[\W\d]|to|out of|\([^()]{0,40}[a-z]\)$){0,20}",
    re.I,
)
AFTERTHOUGHT = re.compile(
    r"[\s*_(\[+-]{0,8}(?:edit(?:ed)?|updated?|correction|revised|revision|addendum|later|p\.?s)"
    r"(?:[\s\d*_.]|(?<=\d)-(?=\d)|\([^()\\]{0,40}\)){0,16}?([:：—–]|(?<= )-(?= ))",
    re.I,
)
_BYLINE = re.compile(
    r"(?:[\s*_-]{0,6}(?:seat|name|role|reviewer|councillor|author|model|date)\**:"
    r"[^|·;,]{1,80}[|·;,]){1,4}",
    re.I,
)
_FOLD = re.compile(r"\s*(?:</?details(?: open)?>\s*)?(?:<summary>(.{1,500})</summary>)?", re.I)
_PLAIN = re.compile(r"[^\W\d_][^:：=—–{<\\\u00a0-]*")
_UNDERLINE = re.compile(r" {0,3}(?:={2,}|-{2,})\s*")
_SEPARATOR = re.compile(r"[:：=—–]|(?<=\S )-(?= )")
_BOLD = re.compile(r"\s*(?:\d{1,2}[.)] )?(\*\*|__)([^*_]{1,60})\1")
_NOT_A_LABEL = re.compile(r"[\\`>~\"“|]|\[ \]")
_ROW = re.compile(r"\s*(\|)([^|\\`]{1,40})\|([^|]*)\|?")
_ROW_PARTS = ("position", "verdict", "confidence", "veto", "recommendation", "assessment")
_INLINE = re.compile(r"\\.|`+|<!--")
_TICKS = re.compile(r"`+")
_MAX_LINES = 100_000  # Bounds the time a file can take. A code fence or JSON counts as one.
_JSON_TRIES = 50  # Each failure costs time in proportion to the text before it.


class Label(NamedTuple):
    name: Name = Name()
    value: str = ""
    mark: int = 0  # Where the character stands that makes the line a label.


class Line(NamedTuple):
    kind: Literal["text", "heading", "fence", "json"]
    text: str
    label: Label = Label()
    level: int = 0
    language: str = ""
    data: object = None  # The answer that a `json` line holds, or `answers.Broken`.
    number: int = 0  # Of its first row, counted from 1.
    closed: bool = True  # False for a fence that runs to the end of the text.

    @property
    def blank(self) -> bool:
        return self.kind == "text" and not self.text


def label(text: str) -> Label:
    """Read `Key: value`, however it is decorated, if the key is one that we know."""
    if byline := _BYLINE.match(text):
        after = _label(text[byline.end() :])
        if after.name.part in (*_ROW_PARTS, "choice"):
            return after._replace(mark=byline.end() + after.mark)
    return _label(text)


def _label(text: str) -> Label:
    if row := _ROW.fullmatch(text):
        key = name(row[2])
        known = key.part in _ROW_PARTS or key.field in ("severity", "location")
        if known or row[2].strip("* ").lower() == "choice":
            return Label(key, row[3].strip(), row.start(1))
    separator = _SEPARATOR.search(text, 0, 80)
    if separator and not _NOT_A_LABEL.search(text, 0, separator.start()):
        before, after = text[: separator.start()], text[separator.end() :]
        if key := name(before):
            return Label(key, _unwrapped(before, after), separator.start())
    if bold := _BOLD.match(text):
        key, after = name(bold[2]), text[bold.end() :].strip()
        if key and "\\" not in bold[2] and (not after or key.part in _ROW_PARTS[:3]):
            return Label(key, after, bold.start(1))
    return Label()


def _unwrapped(before: str, after: str) -> str:
    """Return a label's value, less the emphasis that its key left open."""
    for mark in ("**", "__", "*", "_"):
        if before.lstrip("-+ ").removeprefix("* ").count(mark) == 1 and mark in before[:8]:
            return after.replace(mark, "", 1).strip()
    return after.strip()


def cells(row: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row.strip().strip("|"))]


def heads_scores(row: str) -> bool:
    """Tell whether this is the first row of a table of scores."""
    if not row.lstrip().startswith("|"):
        return False
    found = cells(row)[:20]
    if any(name(cell).part == "scores" for cell in found):
        return True
    return name(found[0]).part == "choice" and any(map(SCORE_COLUMN.fullmatch, found))


def spans(text: str) -> dict[int, int]:
    """Return, for each run of backticks that has a partner, its start and the partner's end."""
    ends: dict[int, int] = {}
    next_run: dict[int, int] = {}
    for run in reversed(list(_TICKS.finditer(text))):
        if len(run[0]) in next_run:
            ends[run.start()] = next_run[len(run[0])]
        next_run[len(run[0])] = run.end()
    return ends


def fence(rows: list[str], start: int) -> tuple[Line, int] | None:
    """Return the fence that opens at a row, and its closing row, which may be past the end."""
    opening = FENCE.match(rows[start])
    if not opening:
        return None
    indent, marks, language = opening.groups()
    end = start + 1
    while end < len(rows):
        row = rows[end].strip()
        if row.startswith(marks) and not row.strip(marks[0]):
            break
        end += 1
    code = "\n".join(row.removeprefix(indent) for row in rows[start + 1 : end])
    return Line("fence", code, language=language, closed=end < len(rows)), end


def check_count(count: int) -> None:
    if count > _MAX_LINES:
        raise Problem(f"It has more than {_MAX_LINES:,} lines of text. Shorten it.")


class Scanner:
    def __init__(self, text: str, *, literal: bool = False) -> None:
        self.rows = text.split("\n")
        self.literal = literal  # Its escapes and quotes were put there to keep text as text.
        self.hidden: set[int] = set()  # Where a comment opens that its writer never closed.
        self.at = 0
        self.last = Line("text", "")  # The last line that was not blank.
        self.structured = False  # Until a heading or label is seen, the text may be a banner.
        self.json_tries = _JSON_TRIES
        self.comments_close = "-->" in text

    def __iter__(self) -> Iterator[Line]:
        blank, count = Line("text", ""), 0
        while self.at < len(self.rows):
            line, number = blank, self.at + 1
            if self._is_plain():
                line = Line("text", self.rows[self.at].rstrip())
            elif self.rows[self.at]:
                line = self._fence() or self._json() or self._prose()
            self.at += 1
            count += not line.blank
            check_count(count)
            if line.text:
                self.last = line
                self.structured |= line.kind == "heading" or bool(line.label.name)
            yield line._replace(number=number)

    def _is_plain(self) -> bool:
        """Tell whether a row is ordinary words, so that every other test can be skipped."""
        below = self.rows[self.at + 1] if self.at + 1 < len(self.rows) else ""
        return bool(_PLAIN.fullmatch(self.rows[self.at])) and not _UNDERLINE.fullmatch(below)

    def _fence(self) -> Line | None:
        found = fence(self.rows, self.at)
        if not found:
            return None
        line, self.at = found
        quoted = self.last.label.name.field in ("quote", "evidence") and not self.last.label.value
        if quoted and self.last.kind == "text":
            return line
        data = answers.fenced(line.text, line.language, closed=self.at < len(self.rows))
        return line if data is None else line._replace(kind="json", data=data)

    def _json(self) -> Line | None:
        row = self.rows[self.at]
        start = answers.start(row, after_banner=not self.structured)
        if start is None or not self.json_tries:
            return None
        self.json_tries -= 1
        rest = "\n".join([row[start:], *self.rows[self.at + 1 :]])
        data, end = answers.leading(rest)
        if not end:
            return None
        self.at += rest.count("\n", 0, end)
        return Line("fence" if data is None else "json", rest[:end], language="json", data=data)

    def _prose(self) -> Line:
        text = self._uncommented()
        text = (text if self.literal else decoration.plain(text)).rstrip()
        if heading := HEADING.match(text):
            title = text[heading.end() :]
            if title.rstrip("#").endswith(" "):
                title = title.rstrip("#").rstrip()
            return _heading(title, len(heading[1]))
        if fold := _FOLD.fullmatch(text):  # As reviews on GitHub have in place of headings.
            return _heading(re.sub(r"</?\w+>", "", fold[1]), 6) if fold[1] else Line("text", "")
        if RULE.fullmatch(text):
            return Line("text", "")
        found = label(text)
        stray = found.name.field == "veto_finding" and not self.last.text.startswith("**Veto:**")
        if stray and self.literal:  # An older file has no such label, so it did not escape one.
            found = Label()
        below = self.rows[self.at + 1] if self.at + 1 < len(self.rows) else ""
        if text and _UNDERLINE.fullmatch(below) and not found.value and not BULLET.match(text):
            # People also draw a rule straight under a sentence.
            apart = not self.at or not self.rows[self.at - 1]
            if "=" in below or name(text) or (apart and self.last.kind != "heading"):
                return _heading(text.strip(), 1 if "=" in below else 2)
        return Line("text", text, found)

    def _uncommented(self) -> str:
        """Return this row less its HTML comments, moving on to the row where the last one ends."""
        row = self.rows[self.at]
        if "<!--" not in row:
            return row
        kept, start, at, code = [], 0, 0, spans(row)
        while match := _INLINE.search(row, at):
            at = code.get(match.start(), match.end())
            if match[0] != "<!--":
                continue
            kept.append(row[start : match.start()])
            end = row.find("-->", match.start() + 2)
            if end < 0:
                return "".join(kept) + self._skip_comment(row[match.start() :], "".join(kept))
            start = at = end + 3
        return "".join(kept) + row[start:]

    def _skip_comment(self, opened: str, before: str) -> str:
        if self.comments_close:
            for end in range(self.at + 1, len(self.rows)):
                if "-->" in self.rows[end]:
                    inside, _, self.rows[end] = self.rows[end].partition("-->")
                    if before.strip() or "<!--" in "".join([*self.rows[self.at + 1 : end], inside]):
                        self.hidden.add(self.at + 1)
                    self.at = end - 1
                    return ""
        self.comments_close = False
        if before.strip():
            return opened
        if any(row.strip() for row in self.rows[self.at + 1 :]):
            self.hidden.add(self.at + 1)
        self.at = len(self.rows)  # A viewer hides the rest of the file too.
        return ""


def _heading(title: str, level: int) -> Line:
    whole = Name() if _NOT_A_LABEL.search(title) else name(title)
    if whole.loose and _SEPARATOR.search(title.rstrip(":* ")):
        whole = Name()  # As in `F1 — HIGH: Memory issues`.
    found = label(title)
    return Line("heading", title, found if found.name else Label(whole), level)
