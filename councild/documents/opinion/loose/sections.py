"""This module reads the body of one section into notes, with a class for each kind of section."""

from itertools import zip_longest

from councild.documents.opinion import markup
from councild.documents.opinion.loose import lines, names
from councild.documents.opinion.loose.lines import Line
from councild.documents.opinion.loose.notes import Notes, Statement, statement_part
from councild.documents.opinion.loose.values import position, words


class Section:
    """A plain section is prose, which goes to one part of the opinion as it stands."""

    def __init__(self, notes: Notes, name: names.Name, level: int) -> None:
        self.notes, self.part, self.rank, self.level = notes, name.part, name.rank, level
        self.rows: list[str] = []
        self.lines: list[Line] = []  # Kept in case the prose turns out to be a finding.

    def claims(self, line: Line) -> bool:
        """Tell whether a heading or label belongs to this section and not to the file."""
        return False

    def add(self, line: Line) -> None:
        self.rows.append(markup.source(line))
        self.lines.append(line)

    def note_statement(self, part: str) -> None:
        """Note that a labelled line within this section was taken to speak for the whole file."""

    def close(self) -> None:
        text = "\n".join(self.rows)
        paragraphs = [] if self.part else text.split("\n\n")
        if any(map(words.found_nothing, paragraphs)) and not words.HEDGE.search(text):
            self.notes.found_nothing = True
        self.notes.texts[self.part or "analysis"].append(text)


class Listing(Section):
    """In a listing, each bullet, paragraph or row of a table is one entry."""

    def __init__(self, notes: Notes, name: names.Name, level: int) -> None:
        super().__init__(notes, name, level)
        self.columns: list[str] = []

    def _entry(self, cells: list[str]) -> str:
        """Return a row's first words, and then each other cell under the name of its column."""
        named = list(zip_longest(self.columns, cells, fillvalue=""))
        if len(cells) > 1 and cells[0].isdigit():
            del named[0]
        rest = "; ".join(f"{key}: {cell}".lstrip(": ") for key, cell in named[1:] if cell)
        return f"{named[0][1]} ({rest})" if rest else named[0][1]

    def add(self, line: Line) -> None:
        bullet = lines.BULLET.match(line.text) if line.kind == "text" else None
        if bullet:
            self.rows.append(markup.unescape(line.text[bullet.end() :]))
        elif line.kind == "text" and lines.DIVIDER.fullmatch(line.text) and self.part != "scores":
            if self.rows and self.rows[-1].startswith("|"):
                self.columns = lines.cells(self.rows.pop())
        elif self.columns and line.kind == "text" and line.text.startswith("|"):
            self.rows.append(self._entry(lines.cells(markup.source(line))))
        elif line.text and self.rows and self.part != "scores" and "|" not in line.text[:1]:
            self.rows.append("\n" + markup.source(line))
        else:
            self.rows.append(markup.source(line))

    def close(self) -> None:
        entries: list[list[str]] = []
        for row in self.rows:
            if not row.startswith("\n"):
                entries.append([])
            entries[-1].append(row)
        self.notes.texts[self.part] += ["".join(entry).strip() for entry in entries]


class Declaration(Section):
    """Under a heading such as `Position`, the first paragraph is a statement."""

    def __init__(self, notes: Notes, name: names.Name, level: int) -> None:
        super().__init__(notes, name, level)
        self.said: list[str] = []
        self.open = True
        self.name, self.number = name, notes.at

    def add(self, line: Line) -> None:
        if self.said and not self.rows and self.part in names.VOTES:
            self.open |= position.is_condition(line.text)
        quoted = line.kind != "text" or line.text.lstrip().startswith(">")
        if self.open and line.text and not quoted:
            self.number = self.number if self.said else line.number
            self.said.append(markup.source(line))
        elif self.open and self.said and line.blank:
            # A paragraph that is all struck out gives way to the next.
            self.open = not words.bare("\n".join(self.said[-20:]))
        elif not line.blank or self.rows:
            self.rows.append(markup.source(line))

    def note_statement(self, part: str) -> None:
        if part == self.part or (part in names.VOTES and self.part in names.VOTES):
            self.open = False

    def close(self) -> None:
        if self.part == "veto":
            self.said, self.rows = [*self.said, *self.rows], []
        if self.said:
            self.notes.statements.append(
                Statement(statement_part(self.name), "\n".join(self.said), self.rank, self.number)
            )
        if self.said and self.part == "position":
            # A second position on a line of its own must not pass for part of the reason.
            short = [row for row in self.rows if 0 < len(row.split()) <= 3 and row[0] not in ">`"]
            self.notes.statements += [Statement("echo", row, self.rank) for row in short[:20]]
        rest = "confidence_reason" if self.part == "confidence" else "summary"
        self.notes.texts[rest].append("\n".join(self.rows))
