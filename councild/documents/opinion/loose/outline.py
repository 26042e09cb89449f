"""This module walks a Markdown file, and decides which section each line is in and which lines
speak for the whole file.

What it finds goes into `notes`.
"""

import re

from councild.documents.opinion import form, markup
from councild.documents.opinion.loose import answers, item_titles, lines, names, sections
from councild.documents.opinion.loose.item_sections import Items
from councild.documents.opinion.loose.lines import Line
from councild.documents.opinion.loose.names import Name
from councild.documents.opinion.loose.notes import (
    STATEMENT_PARTS,
    Notes,
    Placed,
    Statement,
    statement_part,
)
from councild.documents.opinion.loose.values import position, remarks, scores, words

_LABEL_LEVEL = 7  # A label on a line of its own opens a section, below every heading.
_NEXT_LABEL = re.compile(
    r"(?:[|,;.(·/—–]|\*\*|  | -)[ *]{0,6}(?=(?:overall )?(?:confidence|verdict|position|veto)\**:)",
    re.I,
)
_UPDATE = re.compile(
    r"\W*(?:update|revision|revised|addendum|correction|after (?:the )?(?:debate|discussion))\b",
    re.I,
)
# As `lines.AFTERTHOUGHT`, with a date or an occasion before the colon. `P.S.` needs no colon.
_POSTSCRIPT = re.compile(
    r"[\s*_(\[]{0,8}(?:p\.s\b\.?|(?:edit(?:ed)?|updated?|correction|addendum)\b[^:：\\]{0,40}[:：])",
    re.I,
)
_LEGEND = re.compile(
    r"[\W\d]*(?:(?:an? |severity )?legend"
    r"|(?:severity|priority) (?:scale|levels|definitions|key|guide|rubric))\W*$",
    re.I,
)
_OTHERS = re.compile(
    rf"{_LEGEND.pattern}|"
    r"[\W\d]*(?:(?:an? |severity )?(?:examples?|template)\W*$|(?:option|alternative) \w\b"
    r"|(?:what )?(?:the )?other(?:s| councillors| seats| reviewers)\b"
    r"|(?:what )?(?!(?:what|i|we)\b)(?:[\w.-]+ ){1,3}(?:said|says|wrote|thinks|argued|voted)\W*$"
    r"|(?!reviewer|councillor)(?:the )?\w+['’]s (?:view|position|opinion|take|vote)\W*$"
    r"|(?:quoted?|forwarded) from\b|quoting\b)",
    re.I,
)
_CAPTION = re.compile(r"\*\*[^*]{1,60}\*\*:?|[^\W\d][\w ']{1,40}:")
_PROPOSAL = re.compile(r"\W*(?:proposal|idea)(?: \w{1,3})?\s?[:—–-] ", re.I)
_TAGGED = re.compile(
    r"[\W\d]{0,8}(?:\[\w+\]|[A-Z]{3,}\b|\w+(?: \w+)?:?\*\*|[A-Z]+-?\d+\W+[A-Z]{3})"
)
# These need no emphasis. In a plain list, "Important: …" or "Low: …" may be a remark or a rating.
_SLIGHT = re.compile(r"(?:[-*+•]|\d{1,4}[.)])\s+(?:nit|nitpick|minor): \S+ \S", re.I)


class Outline:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.section = sections.Section(notes, Name(), 0)
        self.rank = names.PLAIN  # What the nearest heading says of the statements under it.
        self.borrowed = 0  # The level of a heading over an example, or other people's words.
        self.header: list[str] = []  # A table's first row, when it is all labels.
        self.wrapping = False  # The last line was a statement, which the next may go on with.
        self.headings: list[Line] = []  # Those above the line, outermost first.
        self.listed = 0  # The level of a heading that said that the findings follow.
        self.legend = self.praise = False  # What they say of it.

    def read(self, text: str) -> None:
        scanner = lines.Scanner(text, literal=self.notes.generated)
        for line in scanner:
            self.notes.at = line.number
            wrapping, self.wrapping = self.wrapping, False
            self._note_prose(line)
            if isinstance(line.data, answers.Broken):
                self.notes.broken.append(line.data)
            elif isinstance(line.data, dict) and not self.borrowed:
                self.notes.add_answer(line.data)
                self.notes.origin += 1
            elif line.kind == "heading":
                self._heading(line)
            elif line.kind != "text" or line.blank or (self.borrowed and not _is_veto(line)):
                self.section.add(line)
            elif not (wrapping and self._wraps(line)) and not self._qualifies(line):
                self._text(line)
            if not line.blank:
                self._place(line)
        self.section.close()
        self.notes.unread |= scanner.hidden

    def _place(self, line: Line) -> None:
        """Record where a line stood, for the accounting."""
        if line.kind == "heading":
            self.headings = [*(h for h in self.headings if h.level < line.level), line]
            self.legend = any(_LEGEND.match(heading.text) for heading in self.headings)
        if line.kind == "heading" or _CAPTION.fullmatch(line.text):
            over = [*(h for h in self.headings if h.level > 1), line]
            self.praise = any(remarks.is_praise(heading.text) for heading in over)
        nearest, outer, *_ = [*reversed(self.headings), Line("text", ""), Line("text", "")]
        parent = outer if line.kind == "heading" else nearest
        where = (self.section.part, nearest.number, nearest.level, parent.number)
        self.notes.placed.append(
            Placed(line, *where, bool(self.borrowed), self.legend, self.praise)
        )

    def _note_prose(self, line: Line) -> None:
        """Note what stays prose, but may cast doubt on the file."""
        if line.kind == "fence" and line.language in ("", "json"):
            self.notes.failure = self.notes.failure or answers.failure_in(line.text)
        elif line.kind == "fence" or line.blank or self.borrowed:
            return
        elif later := lines.AFTERTHOUGHT.match(line.text) or self._postscript(line):
            self.notes.afterthoughts.append((line.text[later.end() :], True))
        elif self.rank == names.REVISED and not self.section.part and not line.label.name:
            corrects = any(_UPDATE.match(heading.text) for heading in self.headings[-1:])
            self.notes.afterthoughts.append((line.text, corrects))

    def _postscript(self, line: Line) -> re.Match[str] | None:
        is_prose = not (self.notes.generated or line.label.name)
        return _POSTSCRIPT.match(line.text) if is_prose else None

    def _imply_findings(self, level: int) -> None:
        self.section.close()
        self.section = Items(self.notes, Name("findings"), level)
        self.section.implied = True

    def _enter(self, name: Name, level: int, heading: str = "") -> None:
        self.section.close()
        self.section = _section(self.notes, name, level, heading)
        if name.part in names.ITEMS and item_titles.group(heading):
            self.notes.taken.add(self.notes.at)
        elif name.part == "findings" and heading and level < _LABEL_LEVEL:
            self.listed = level

    def _heading(self, line: Line) -> None:
        name, value = line.label.name, line.label.value
        is_title = line.level == 1 and not self.notes.title
        if is_title:
            self.notes.title = markup.unescape(line.text)
        if 0 < self.borrowed < line.level or (not is_title and self.section.claims(line)):
            self.section.add(line)
            return
        self.borrowed = line.level if line.level > 1 and _OTHERS.match(line.text) else 0
        self.rank = names.REVISED if _UPDATE.match(line.text) else name.rank
        if name.part in STATEMENT_PARTS and value:
            self._enter(Name("summary"), line.level)
            self._state(line.label)
        elif name.part and not (name.loose and _is_finding(line.text)):
            self._enter(name, line.level, line.text)
            if value:
                self.section.add(Line("text", value))
        elif is_title:
            self._enter(Name(), line.level)
        else:
            self._unnamed(line)

    def _unnamed(self, line: Line) -> None:
        """Take a heading that names no part as an item, a subheading, or the start of prose."""
        listing = isinstance(self.section, sections.Listing) and line.level > self.section.level
        own = not listing and not self.borrowed
        if _PROPOSAL.match(line.text):
            self._enter(Name("proposals"), line.level - 1)
        elif own and (_is_finding(line.text) or item_titles.group(line.text)):
            self._imply_findings(line.level - 1)
        elif not listing:
            self._enter(Name(), line.level)
        self.section.add(line)

    def _text(self, line: Line) -> None:
        name, value = line.label.name, line.label.value
        if self._table(line):
            return
        if not name.part or line.text.startswith(("    ", "\t")) or self.section.claims(line):
            self._prose(line)
        elif not value:
            self._enter(name, _LABEL_LEVEL, line.text)
        elif name.part in STATEMENT_PARTS and not self._is_detail(line):
            self.section.note_statement(name.part)
            self._state(line.label)
            self.wrapping = "|" not in line.text
        elif name.part in names.ITEMS and re.match(r"\d+(?:$| |,)", value):
            self.section.add(line)  # A count of them.
        elif name.part in names.ITEMS:
            self._enter(name, _LABEL_LEVEL, line.text[: line.label.mark])
            self.section.add(Line("text", value))
        elif name.part == "conditions" and not lines.BULLET.match(line.text):
            self.notes.texts[name.part].append(markup.unescape(value))
        elif name.part in STATEMENT_PARTS or isinstance(self.section, sections.Listing):
            self.section.add(line)
        else:
            self.notes.texts[name.part].append(markup.unescape(value))

    def _is_detail(self, line: Line) -> bool:
        """Tell whether a label is about one entry of a list, such as a risk or an alternative."""
        if not isinstance(self.section, sections.Listing) or _is_veto(line):
            return False
        nested = line.text[0].isspace() or bool(lines.BULLET.match(line.text))
        weighed = self.section.part == "alternatives" and line.label.name.part in names.VOTES
        return (nested or weighed) and line.label.name.part != "position"

    def _prose(self, line: Line) -> None:
        rated = line.label.name.field == "severity" and words.severity(line.label.value)
        if rated and not self.section.part:
            # Only now is it plain that the heading above was a finding's title.
            earlier, self.section.rows = self.section.lines, []
            self._imply_findings(self.section.level - 1)
            for other in earlier:
                self.section.add(other)
        if item_titles.badge(line.text) and not self.notes.generated:
            if not self.section.part:
                self._enter(Name("findings"), _LABEL_LEVEL)
            if isinstance(self.section, Items) and self.section.rated:
                self.section.badge(line, self.headings[-1].text if self.headings else "")
                return
        free = not self.section.part and not self._argues_a_side() and not self._sums_up()
        if free and _is_tagged(line.text):
            bullet = lines.BULLET.match(line.text)
            if "severity" in item_titles.read(
                "findings", line.text[bullet.end() if bullet else 0 :]
            ):
                self._enter(Name("findings"), _LABEL_LEVEL)
        self.section.add(line)

    def _sums_up(self) -> bool:
        """After the findings, a graded list may be steps to take. The accounting looks at it."""
        return 0 < self.section.level <= self.listed and bool(self.notes.entries)

    def _argues_a_side(self) -> bool:
        """Under a heading such as `Impact`, after a position, "High:" grades no finding."""
        sided = any(statement.part == "position" for statement in self.notes.statements[:20])
        return sided and self.section.level > 1

    def _table(self, line: Line) -> bool:
        """Take a row that states something, or open the section that a table's header implies."""
        if not line.text.lstrip().startswith("|"):
            self.header = []
            return False
        row = lines.cells(line.text)[:20]
        if self.header:
            if not lines.DIVIDER.fullmatch(line.text):
                for key, cell in zip(self.header, row, strict=False):
                    self._state(lines.Label(names.name(key), cell))
            return True
        found = [names.name(cell) for cell in row]
        loose = self.section.part in ("", "position", "verdict")
        if (
            (loose or line.label.name)
            and len(row) > 1
            and all(n.part in STATEMENT_PARTS for n in found)
        ):
            self.header = row
            return True
        if loose and {"severity", "title"} <= {name.field for name in found}:
            self._enter(Name("findings"), _LABEL_LEVEL)
        elif (loose or self.section.part in names.VOTES) and lines.heads_scores(line.text):
            self._enter(Name("scores"), _LABEL_LEVEL)
        return False

    def _state(self, label: lines.Label) -> None:
        rank = self.rank if label.name.rank == names.PLAIN else label.name.rank
        first, others = label.value, list[str]()
        if label.name.part not in ("veto", "choice"):
            first, *others = _NEXT_LABEL.split(label.value, maxsplit=3)
        said = [(statement_part(label.name), markup.unescape(first))]
        said += [(other.name.part, other.value) for other in map(lines.label, others)]
        self.notes.statements += [Statement(*each, rank, self.notes.at) for each in said]

    def _qualifies(self, line: Line) -> bool:
        """Join a paragraph such as "Only if it is tested" to the position just above it."""
        if self.section.part or not position.is_condition(line.text):
            return False
        statements = self.notes.statements
        at = next((n for n in (-1, -2)[: len(statements)] if statements[n].part == "position"), 0)
        if not at or any(self.section.rows[-20:]) or len(statements[at].text) > words.LONGEST:
            return False
        statements.append(statements.pop(at))
        return self._extend(f"{statements[-1].text.rstrip('.')}. {markup.source(line)}")

    def _extend(self, text: str) -> bool:
        self.notes.statements[-1] = self.notes.statements[-1]._replace(text=text)
        self.wrapping = True
        return True

    def _wraps(self, line: Line) -> bool:
        """Join a line to the statement above it, if an editor only wrapped the sentence."""
        last = self.notes.statements[-1]
        if line.label.name or len(last.text) > words.LONGEST or not line.text.lstrip()[0].islower():
            return False
        return self._extend(f"{last.text} {markup.source(line).strip()}")


def _section(notes: Notes, name: Name, level: int, heading: str) -> sections.Section:
    if name.part in names.ITEMS:
        return Items(notes, name, level, item_titles.group(heading))
    if name.part in STATEMENT_PARTS:
        return sections.Declaration(notes, name, level)
    if name.part == "scores" and scores.is_reversed(heading):
        notes.texts["scores"].append(heading)
    if name.part in (*form.LISTS, "scores", "conditions"):
        return sections.Listing(notes, name, level)
    return sections.Section(notes, name, level)


def _is_tagged(text: str) -> bool:
    """Tell whether a line opens with a tag. A row that only speaks of a severity is a tally."""
    if text.startswith("|") and not re.fullmatch(r"\W*\w+\W*", lines.cells(text)[0]):
        return False
    return bool(_TAGGED.match(text) or _SLIGHT.match(text))


def _is_veto(line: Line) -> bool:
    return line.label.name.part == "veto"


def _is_finding(heading: str) -> bool:
    fields = item_titles.read("findings", heading)
    rated = "severity" in fields and not item_titles.group(heading)
    return rated or bool(re.match(r"\W*(?:F-?\d+|(?i:finding|issue) #?\d+)\b", heading))
