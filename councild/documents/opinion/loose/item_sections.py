"""This module cuts a section of findings, proposals, observations or responses into entries, from
which `items` makes values.
"""

import re

from councild.documents.opinion import markup
from councild.documents.opinion.loose import item_titles, lines, names
from councild.documents.opinion.loose.items import Entry
from councild.documents.opinion.loose.lines import Line
from councild.documents.opinion.loose.notes import Notes
from councild.documents.opinion.loose.sections import Section
from councild.documents.opinion.loose.values import locations, remarks, words
from councild.model.opinion import SEVERITIES

_LONG_FIELDS = ("description", "fix", "test", "tradeoffs", "evidence")
_BOLD_NUMBER = re.compile(r"\*\*#?\d{1,4}[.):] ")
_BOLD_PLACE = re.compile(r"\*\*[^*]{1,200}[^*:]\*\* (?:[—–-] |\()([^()]{1,200})\)?")
_BOLD_SENTENCE = re.compile(r"\*\*[^*]{1,200}\.\*\* ")
_COUNT = re.compile(
    rf"\d+(?: {words.FAULTS})?(?: found)?(?:\.| ?[(|,·/✅].*)?"
    r"|none(?: found)?\.?|no (?:\w+ ){1,3}found\.?",
    re.I,
)


class Items(Section):
    """This section holds findings or other items, as headings, bullets or rows."""

    def __init__(self, notes: Notes, name: names.Name, level: int, severity: str = "") -> None:
        super().__init__(notes, name, level)
        notes.origin += 1
        self.rated = self.part in ("findings", "disputed", "withdrawn")
        self.severity = severity  # What a heading gave to all that follows.
        self.group_level = 0  # The level of that heading, if it is within the section.
        self.grouped_from: int | None = 0  # Where its prose begins, while it has no entry.
        self.implied = False  # No heading said that findings follow.
        self.entry: Entry | None = None
        self.titled = False  # No bullet opened the entry, so bullets may belong to it.
        self.lead = ""  # The `_lead` of the line that opened the entry.
        self.under: list[Line] = []  # The lines since the entry opened.
        self.entry_level = 0  # The level of the heading that opened the entry, if one did.
        self.field = "description"  # Where the next line of text goes.
        self.brief = False  # That field is a bullet, which a blank line ends.
        self.inline = False  # It began beside its label, so a new paragraph ends it.
        self.after_blank = True
        self.columns: list[str] = []
        self.number = 0  # Of the line that is being added.
        self.untitled = False  # A badge opened the entry, and its title comes next.

    def claims(self, line: Line) -> bool:
        name, value = line.label.name, line.label.value
        if line.kind == "heading":
            if self.entry_level and line.level > self.entry_level:
                return name.part not in ("verdict", "position", "veto")
            inside = line.level > self.level or (self.level > 6 and self.part != "withdrawn")
            grouped = self.rated and item_titles.group(line.text)
            titled = value and name.part == "choice"
            if self.part == "responses" and "stance" in item_titles.read(self.part, line.text):
                return True
            return inside and bool(grouped or titled or not name.part or self._is_item(line))
        if not self.entry or name.part == "veto":
            return False
        apart = self.after_blank and line.text[0] not in "-+| \t" and line.text[:2] != "* "
        if name.part in ("position", "verdict") and not name.field:
            return not apart and bool(self.entry_level or line.text[0].isspace())
        if name.part == "conditions" and line.text[0].isspace():
            return True
        if name.part == "confidence" and apart and self.rated:
            return bool(self.entry_level) and "overall" not in line.text.lower()
        return bool(self.entry_level) or (bool(name.field) and not apart) or not name.part

    def _is_item(self, heading: Line) -> bool:
        """Tell whether a heading such as `Memory issues` is a title, though it could name a
        section.
        """
        return self.part == heading.label.name.part and heading.label.name.loose

    def note_statement(self, part: str) -> None:
        if part != "veto":
            self.entry, self.entry_level = None, 0

    def add(self, line: Line) -> None:
        self._ungroup(line)
        self.under.append(line)
        self.number = line.number
        if line.kind == "heading":
            self._heading(line)
        elif self.entry and self.untitled and line.kind == "text" and line.text:
            self.entry.add("title", words.bare(line.text))
            self.untitled = False
        elif line.kind == "text" and not self.entry_level and self._opens(line):
            pass
        elif not self.entry:
            super().add(line)
        elif line.label.name.field:
            self._label(self.entry, line)
        else:
            self._continue(self.entry, line)
        self.after_blank = line.blank
        if self.entry:
            self.notes.owners[line.number] = self.entry

    def badge(self, line: Line, heading: str) -> None:
        """Give a severity on a line of its own to the title above it, or else to the one below."""
        entry, self.number = self.entry, line.number
        if entry and "severity" not in entry.fields:
            if not remarks.is_topic(entry.line("title")):
                entry.add("severity", item_titles.badge(line.text))
                self.notes.taken.add(line.number)
                return
            self.notes.entries.remove(entry)
        file = words.bare(heading) if re.fullmatch(r"\S+\.\w+\S*", heading) else ""
        self._open({"severity": item_titles.badge(line.text), "location": file})
        self.entry_level, self.titled, self.untitled = 0, True, True

    def _ungroup(self, line: Line) -> None:
        """A bare heading with rated items under it, such as a file's name, only groups them."""
        entry = self.entry
        if not entry or not self.titled or "id" in entry.fields or self.untitled:
            return
        if not entry.text("severity"):
            columns = {names.name(cell).field for cell in lines.cells(line.text)[:20]}
            if {"severity", "title"} <= columns and not entry.line("description"):
                self.notes.entries.remove(entry)  # It was the caption of a table.
                self.entry, self.entry_level = None, 0
                return
        bullet = lines.BULLET.match(line.text)
        bold = line.text.startswith("**") and line.text.endswith("**") and self.entry_level
        if line.label.name or not (bullet or bold or line.level > self.entry_level):
            return
        inner = item_titles.read(self.part, line.text[bullet.end() if bullet else 0 :])
        if "severity" not in inner or not inner.get("title"):
            return
        if "severity" in entry.fields:
            # `Agreed by all — HIGH` is a group too, if a numbered HIGH comes straight after it.
            same = words.severity(inner["severity"]) == words.severity(entry.line("severity"))
            said = entry.fields.keys() - {"severity", "title"} - {"description"}
            if same and "id" in inner and not said and not entry.line("description"):
                self.notes.entries.remove(entry)
                self.entry, self.entry_level = None, 0
            return
        self.entry, self.entry_level = None, 0
        if not remarks.is_topic(entry.line("title")) or entry.text("location"):
            return  # It says too much for the name of a group.
        self.notes.entries.remove(entry)
        if self.part == "withdrawn":  # The group may be of those that are still open.
            self.notes.unread.add(entry.number)
        under, self.under = self.under, []
        for earlier in under:
            if earlier.kind == "heading" or not self._opens(earlier):
                super().add(earlier)

    def _heading(self, line: Line) -> None:
        fields = item_titles.read(self.part, line.text)
        # A fold, which has level 6, belongs to the title above it even if that is no heading.
        nested = line.level > (self.entry_level or (5 if self.titled else 6))
        beside = line.level <= self.group_level
        if beside:
            self._group("")
        if self.rated and (severity := item_titles.group(line.text)):
            self._group(severity)
            self.entry, self.entry_level, self.group_level = None, 0, line.level
        elif self.entry and nested and "severity" not in fields:
            self.field = line.label.name.field or "description"
            self.brief = self.inline = False
            self.entry.add(self.field, line.label.value if line.label.name.field else line.text)
        else:
            entry = self._open(fields)
            entry.aside |= self.implied and (beside or line.level <= 2)
            self.entry_level, self.titled = line.level, True

    def _group(self, severity: str) -> None:
        """End one group, and begin the next."""
        if self.severity and self.grouped_from is not None:
            self._take_prose(self.grouped_from)
        self.severity, self.grouped_from = severity, len(self.rows)
        if severity:
            self.notes.taken.add(self.number)

    def _take_prose(self, start: int) -> None:
        """Prose alone under `Critical` is a finding, graded only if it plainly is one."""
        prose = "\n".join(self.rows[start:]).strip()
        is_plain = bool(locations.mentioned(prose)) or remarks.names_a_defect(prose)
        is_note = not is_plain and self.severity.lower() in ("important", "warning", "info")
        if prose and not is_note and not remarks.opens_with_no_finding(prose):
            taken = [line.number for line in self.lines[start:] if not line.blank]
            del self.rows[start:], self.lines[start:]
            entry = self._open(
                {"severity": self.severity if is_plain else "", "description": prose}
            )
            self.notes.owners.update(dict.fromkeys(taken, entry))
            entry.number = taken[0]

    def _open(self, fields: dict[str, str], *, recap: bool = False) -> Entry:
        self.entry, self.grouped_from = self.notes.entry(self.part, recap=recap), None
        self.entry.number, self.entry.graded = self.number, "severity" in fields
        self.notes.owners.setdefault(self.number, self.entry)
        self.untitled = False
        self.entry.aside = remarks.is_aside(fields.get("title", ""))
        self.titled, self.under, self.lead = False, [], ""
        self.field, self.brief = "description", False
        if place := locations.mentioned(fields.pop("remark", "")):
            fields["location"] = place
        for key, value in {"severity": self.severity, **fields}.items():
            if value:
                self.entry.add(key, value)
        return self.entry

    def _opens(self, line: Line) -> bool:
        """Start an entry if this row of a table, bullet or line is the first of one."""
        text = line.text
        if not text or text.startswith(("  ", "\t", ">")):
            return False
        if "|" in text and self._row(text):
            return True
        bullet = lines.BULLET.match(text)
        if line.label.name.field and not item_titles.is_comment(text):
            return self._opens_with_field(line)
        if self.rated and not bullet and (severity := item_titles.group(text)):
            self._group(severity)
            self.entry = None
            return True
        fields = item_titles.read(self.part, text[bullet.end() :] if bullet else text)
        title = fields.get("title", "")
        if self.rated and (_COUNT.fullmatch(title) or words.found_nothing(title)):
            self.entry = None
            return False
        # Within an entry that opened otherwise, such a line is one of its steps or details.
        lead = _lead(text)
        bold = self.after_blank and text.startswith("**") and text.endswith("**")
        bold |= bool(lead) and (not self.entry or lead == self.lead)
        marked = fields.keys() & {"severity", "id", "point"}
        if bullet and not marked and self._takes_bullets():
            return False
        if bullet or bold or marked:
            self._open(fields)
            self.titled, self.lead = not bullet, lead
            return True
        return False

    def _takes_bullets(self) -> bool:
        """Tell whether a bullet is a detail of the line above it, such as `**HIGH: Title**`."""
        if not (self.entry and self.titled):
            return False
        if not self.rated:
            return self.part == "proposals"
        if self.entry.aside or self.entry.graded:
            return True
        return bool(self.severity) and not remarks.is_topic(self.entry.line("title"))

    def _opens_with_field(self, line: Line) -> bool:
        """In a run of labelled lines, a second title or severity begins the next item."""
        key = line.label.name.field
        if key not in ("id", "title", "severity", "point"):
            return False
        if self.entry and key not in self.entry.fields:
            return False
        if key == "severity" and self.entry and self.entry.text(key) == self.severity:
            return False
        value = line.label.value
        self._open(item_titles.read(self.part, value) if key == "title" else {key: value})
        return True

    def _row(self, text: str) -> bool:
        if lines.DIVIDER.fullmatch(text):
            return bool(self.columns)
        row = lines.cells(text)
        columns = [names.name(cell).field for cell in row[:20]]
        numbered = row[0] == "#" and "title" in columns
        heading = numbered or "severity" in columns or len(set(columns) - {""}) > 1
        if heading and not any(map(words.severity, row[:20])):
            self.columns = columns
            return True
        if len(row) < 2 or not self.columns:
            return False
        fields = {
            key: _value(key, cell) for key, cell in zip(self.columns, row, strict=False) if key
        }
        said = fields.get("title") or fields.get("description") or ""
        if fields.keys() != {"severity"} and not _COUNT.fullmatch(said):
            self._open(fields, recap=True)
        self.entry = None
        return True

    def _label(self, entry: Entry, line: Line) -> None:
        key, value = line.label.name.field, line.label.value
        if key == "title" and entry.text("title"):
            key = "description"
        if key == "severity":
            value = self._regraded(entry, value)
        if value:
            entry.add(key, _value(key, value))
        self.field = key if key in _LONG_FIELDS or not value else "description"
        self.brief = bool(value and lines.BULLET.match(line.text))
        self.inline = bool(value) and not value.endswith(":")

    def _regraded(self, entry: Entry, value: str) -> str:
        """Of two severities that one finding gives itself, the graver stands, with a doubt."""
        old, new = words.severity(entry.line("severity")), words.severity(value)
        entry.fields.pop("severity", None)
        graded, entry.graded = entry.graded, True
        if not (graded and old) or old == new:
            return value
        self.notes.unread.add(self.number)
        return min(old, new or old, key=SEVERITIES.index)

    def _continue(self, entry: Entry, line: Line) -> None:
        text = markup.source(line)
        margin = line.kind != "text" or bool(line.text[:1].strip())
        paragraph = line.kind == "text" and not lines.BULLET.match(line.text)
        if self.after_blank and margin and (self.brief or (self.inline and paragraph)):
            self.field, self.brief = "description", False
        adrift = self.after_blank and margin and not self.entry_level
        is_detail = not paragraph and self._takes_bullets()
        if adrift and self.field == "description" and not self.rated and not is_detail:
            self.entry = None
            super().add(line)
            return
        if self.field in _LONG_FIELDS:
            entry.add(self.field, text)
        elif line.text:
            bullet = lines.BULLET.match(text)
            value = text[bullet.end() :] if bullet else text.lstrip("> ")
            entry.add(self.field, line.text if line.kind == "fence" else _value(self.field, value))
            if not bullet and not text.startswith(">"):
                self.field = "description"

    def close(self) -> None:
        grouped = self.severity
        self._group("")
        text = "\n".join(self.rows).strip()
        clean = words.found_nothing(text) or text.strip("-*_. ").lower() == "none"
        if self.part == "findings" and clean and "\n" not in text:
            self.notes.found_nothing |= not grouped
        elif self.part == "findings" and text:
            self.notes.unread_findings = True
        self.notes.texts["analysis"].append(text)


def _lead(text: str) -> str:
    """Return what marks bold words at the start of a line as a title: a number, or a place."""
    if _BOLD_NUMBER.match(text):
        return "number"
    if _BOLD_SENTENCE.match(text) and not remarks.opens_with_no_finding(text):
        return "place" if locations.mentioned(text) else ""
    placed = _BOLD_PLACE.fullmatch(text)
    return "place" if placed and locations.is_place(placed[1]) else ""


def _value(key: str, text: str) -> str:
    if key == "location":
        return text  # Its backslashes are a path's.
    if key != "quote":
        return markup.unescape(text)
    if end := lines.spans(text).get(0):
        marks = len(text) - len(text.lstrip("`"))
        return text[marks : end - marks]
    return text[1:-1] if text[:1] + text[-1:] in ('""', "“”") else text
