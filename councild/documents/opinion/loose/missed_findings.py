"""This module is the part of `accounting` for a review.

It finds lines that are shaped like a finding or an objection, and gave none.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from councild.documents.opinion import form
from councild.documents.opinion.loose import item_titles, lines, names, shapes
from councild.documents.opinion.loose.notes import Notes, Placed
from councild.documents.opinion.loose.shapes import Shape
from councild.documents.opinion.loose.values import locations, position, remarks, words
from councild.model.opinion import GRAVE, SEVERITIES, Finding, Opinion, Severity

_SUPPORTING = ("evidence", "verification", "assumptions", "would_change", "open_questions")
_FREE = ("", "assessment", "findings")  # Parts whose prose could say anything.
_SUBSTANTIAL = 8  # Words of free prose. Beside "No issues found", a short sentence is enough.
_SEVERITY_KEY = re.compile(r"""\b(?:severity|priority)["']?\s*:\s*["']?(\w+)""", re.I)
_TITLE_KEY = re.compile(r"""\b(?:title|description)["']?:""", re.I)
_LABELLED = re.compile(r"[^\s:]{1,30}(?: [^\s:]{1,30}){0,2}:\**(?: \S+){1,3}")
_NUMBERED = re.compile(r"\W*[^\W\d]+[ #-]*\d+\**(?:\]|\s?[:：—–-])|\d+[.)] (?:\S+ ){3}")
_COUNTED = re.compile(r"(?:\*\*)?#?(\d{1,4})[.):] (.*)")
_HEADED = re.compile(r"[\W\d]{0,12}([^\W\d]{2,24})\**[:：]\** ?(\S.*)")
_FIELD = re.compile(r"\*\*[^*:：]{1,24}(?:[:：]\*\*|\*\* ?[:：])")


class Review:
    """Each of `items`, `data` and `prose` yields the numbers of lines that were not read."""

    def __init__(self, notes: Notes, placed: Sequence[Placed], opinion: Opinion) -> None:
        self.notes, self.opinion = notes, opinion
        self.placed = placed
        self.texts = [
            (each, shapes.of(each.line.text, each.line.level))
            for each in placed
            if each.line.kind in ("text", "heading") and not each.legend
        ]
        self.has_verdict = bool(opinion.position or (opinion.verdict and not notes.pass_is_implied))
        self.read = {n: entry for n, entry in notes.owners.items() if entry.kept}
        self.grades = Counter(finding.severity for finding in opinion.findings)
        self.index: defaultdict[str, list[Finding]] = defaultdict(list)
        for finding in opinion.findings:
            for key in {finding.id, f"{finding.file}:{finding.line}", *words.terms(finding.title)}:
                self.index[key].append(finding)

    def _opens(self, each: Placed) -> bool:
        entry = self.read.get(each.line.number)
        return bool(entry and entry.number == each.line.number)

    def _repeats(self, text: str, severity: Severity | None) -> bool:
        """Tell whether it names a known finding, by id, place or title, and is no graver."""
        file, number = locations.read(locations.mentioned(text))
        marks = [f"{file}:{number}"] if file else []
        marks += re.findall(r"\b[A-Z][\w-]*\d\b", text)[:20]
        same = [finding for mark in marks for finding in self.index.get(mark, ())[:20]]
        terms = list(dict.fromkeys(words.terms(text)))[:40]
        near = {id(f): f for term in terms for f in self.index.get(term, ())[:5]}
        for finding in near.values():
            title = set(words.terms(finding.title))
            if len(title) > 1 and len(title.intersection(terms)) * 3 >= len(title) * 2:
                same.append(finding)
        rank = SEVERITIES.index(severity or "INFO")
        return any(SEVERITIES.index(finding.severity) <= rank for finding in same)

    def items(self) -> Iterator[int]:
        """Yield the headings, bullets and other lines that look like findings, and gave none."""
        kinds = {_kind(each, shape) for each, shape in self.texts if self._opens(each)}
        statement_lines = {statement.line for statement in self.notes.statements}
        groups, sequels = set(self._unnamed_groups()), set(self._sequels())
        columns: list[str] = []
        for at, (each, shape) in enumerate(self.texts):
            number = each.line.number
            below = self.texts[at + 1 : at + 3]
            if below and lines.DIVIDER.fullmatch(below[0][1].text):
                columns = lines.cells(shape.text.lower())
                continue
            known = number in statement_lines or number in self.notes.taken or self._opens(each)
            if known or lines.DIVIDER.fullmatch(shape.text):
                continue
            if shape.form == "row":
                shape = _less_support(shape, columns)
            titled = below and shape.form in ("heading", "bold")
            if number in self.read:
                places = self.read[number].fields.get("location", ())
                again = titled and len(places) > 1 and shapes.is_place_field(below[0][1])
                left = _is_swallowed(each, shape) or bool(again and not each.line.label.name)
            elif titled and self._only_heads_a_group(shape, *below[0]):
                left = False
            else:
                left = self._is_left(each, shape, beside=_kind(each, shape) in kinds)
                left = left or bool(titled and (_is_record(each, below) or number in groups))
                left = left or number in sequels
            # A tag that cannot be read may be a grave one.
            severity = shapes.severity(shape) if left else None
            grade = severity or ("HIGH" if left and shapes.is_tagged(shape) else None)
            if left and not self._repeats(shape.text, grade):
                yield number

    def _unnamed_groups(self) -> Iterator[int]:
        """Yield short headings over lists that stand where a graver group would: before `Minor`."""
        headed = [(at, *pair) for at, pair in enumerate(self.texts) if pair[1].form == "heading"]
        for (at, each, shape), (_, _, after) in itertools.pairwise(headed):
            lesser = words.severity(item_titles.group(after.text)) not in (None, "CRITICAL")
            if not lesser or after.depth != shape.depth or each.line.label.name or each.praise:
                continue
            first = self.texts[at + 1][1]
            listed = first.form == "bullet" and not shapes.is_ticked(first)
            if listed and remarks.is_topic(shape.text) and not remarks.is_aside(shape.text):
                yield each.line.number

    def _sequels(self) -> Iterator[int]:
        """Yield lines that carry on the numbering of the findings, under a heading of their own."""
        due: dict[tuple[str, int], int] = {}
        for each, shape in self.texts:
            if not (counted := _COUNTED.match(each.line.text)):
                continue
            kind = (shape.form, shape.depth) if shape.form in ("heading", "bullet") else ("", 0)
            follows = due.pop(kind, None) == int(counted[1])
            is_section = shape.form == "heading" and shape.depth < 3
            follows &= each.part in ("", "findings") and not is_section
            follows &= not (each.praise or remarks.is_aside(counted[2]))
            if follows:
                yield each.line.number
            if follows or self._opens(each):
                due[kind] = int(counted[1]) + 1

    def _only_heads_a_group(self, shape: Shape, below: Placed, under: Shape) -> bool:
        """Tell whether it only heads a group: a finding of its severity, or "None", comes next."""
        if under.form == "heading" and (shape.form != "heading" or under.depth <= shape.depth):
            return False
        if self._opens(below):
            grade = words.severity(self.read[below.line.number].line("severity"))
            return shapes.severity(shape) in (None, grade) and not shapes.is_tagged(shape)
        return words.is_nothing(under.text) or remarks.is_no_finding(under.text)

    def _is_left(self, each: Placed, shape: Shape, *, beside: bool) -> bool:
        label = lines.label(shape.text)
        if label.name.part in ("verdict", "position"):  # Quoted, borrowed, or inside a list.
            side = position.read(label.value)[0]
            objects = words.verdict(label.value)[0] in ("FAIL", "CONCERNS") or side == "oppose"
            return objects and not self.has_verdict
        if each.part in ("withdrawn", "confidence", "veto", "ungraded"):
            return False
        if severity := shapes.severity(shape):
            return self._is_graded(each, shape, severity)
        entry = self.notes.owners.get(each.line.number)
        if each.praise or each.part in _SUPPORTING or (entry and entry.denies):
            return False
        if shapes.is_ticked(shape) or (shape.form == "heading" and each.line.label.name.part):
            return False
        if shapes.is_tagged(shape) or (not each.part and _is_headed_as_a_finding(shape)):
            return True
        if beside and self._is_like_its_neighbours(shape):
            return True
        fix = label.name.field == "fix" and not label.name.part
        if fix and each.part in ("", "analysis", "findings") and each.depth > 1:
            return True
        return label.name.field != "evidence" and self._is_placed(each, shape)

    def _is_like_its_neighbours(self, shape: Shape) -> bool:
        """Tell whether a line that stands beside findings is like them, and no other section."""
        if remarks.is_aside(shape.text) or remarks.is_no_finding(shape.text):
            return False
        if shape.form != "heading":
            return not remarks.is_all_well(shape.text.partition(":")[2])
        if self.has_verdict and remarks.is_topic(shape.text) and shape.text.isascii():
            return False
        return shape.depth > 2 or bool(re.search(r"^\W*\d|[:：]", shape.text))

    def _is_placed(self, each: Placed, shape: Shape) -> bool:
        """Tell whether it carries a place. Beside a verdict, one cited in passing is none."""
        if self.has_verdict and each.part not in ("", "findings"):
            return False
        place = locations.mentioned(shape.text)
        if not place or shapes.is_place_field(shape):
            return bool(place)
        if not shapes.is_item(shape):
            return shape.text.lstrip("`").startswith(place) and shapes.sets_place_apart(shape)
        return not self.has_verdict or shape.form == "heading" or shapes.sets_place_apart(shape)

    def _is_graded(self, each: Placed, shape: Shape, severity: Severity) -> bool:
        if lines.label(shape.text).name.field == "severity" and not each.part:
            return severity in GRAVE or each.depth > 1
        leads = any(map(shapes.level, shape.parts[:2]))
        if shapes.is_ticked(shape) and each.part != "findings" and not leads:
            return False
        if shapes.is_rating(shape) or each.part in (*form.LISTS, "summary") or each.praise:
            # A summary or a list of next steps may well grade again what was read above.
            return severity in GRAVE and not (each.part and self.grades[severity])
        return shapes.is_item(shape) or leads or bool(locations.mentioned(shape.text))

    def data(self) -> Iterator[int]:
        """Yield the JSON and fences that hold more findings than were read."""
        for each in self.placed:
            line = each.line
            if line.kind not in ("fence", "json") or each.legend:
                continue
            if isinstance(line.data, dict) and not each.borrowed:
                continue
            found = Counter(map(words.severity, _SEVERITY_KEY.findall(line.text)))
            within = line.number in self.read and line.kind == "fence"
            if within and not (line.language in ("json", "yaml") and _TITLE_KEY.search(line.text)):
                continue  # Code that a finding shows.
            if line.kind == "fence" and line.language in ("", "text", "md", "markdown"):
                rows = (shapes.of(row) for row in line.text.split("\n")[:1000])
                leading = (shapes.level(row.parts[0]) for row in rows if len(row.parts) > 1)
                found.update(grade for grade in leading if grade in GRAVE)
            if any(count > self.grades[grade] for grade, count in found.items() if grade):
                yield line.number
        for number, value in self.notes.spare:
            if _holds_an_item(value) or (not self.has_verdict and _may_object(value)):
                yield number

    def _told_as_findings(self) -> Iterator[int]:
        """Under a heading of findings, a first paragraph that does not deny any may be one."""
        listed = [(each, shape) for each, shape in self.texts if each.part == "findings"]
        body = [(each, shape) for each, shape in listed if shape.form != "heading"]
        for each, shape in body[:1]:
            is_read = each.line.number in self.read or each.line.number in self.notes.taken
            is_read |= bool(lines.BULLET.match(each.line.text))  # Items are accounted for apart.
            if not (is_read or each.line.label.name or remarks.opens_with_no_finding(shape.text)):
                yield each.line.number

    def prose(self) -> Iterator[int]:
        """With no verdict, a review passes on what it leaves unsaid, so little may be left over."""
        grave = any(f.severity in GRAVE and not f.withdrawn for f in self.opinion.findings)
        if self.has_verdict and not self.opinion.findings:
            yield from self._told_as_findings()
        if self.has_verdict or grave or not (self.opinion.findings or self.opinion.verdict):
            return
        answers_in = {each.heading for each, shape in self.texts if words.found_nothing(shape.text)}
        answer = next((e.line.number for e, s in self.texts if words.found_nothing(s.text)), 0)
        if self.notes.pass_is_implied and self.opinion.confidence == "low":
            yield from (s.line for s in self.notes.statements if s.part == "confidence")
        free: dict[int, int] = {}
        size = 0
        for each, shape in self.texts:
            entry = self.read.get(each.line.number)
            named = shape.form == "heading" and each.line.label.name.part
            if named or each.line.number in self.notes.taken or (entry and entry.withdrawn):
                continue
            refuses = shape.form == "bold" and shape.parts[-1:] == ("No",)
            if self._opens(each) or (entry and each.line.label.name):
                continue
            if refuses or _objects(shape.text):
                yield each.line.number
            elif not entry and _is_free(each, shape, answers_in, answer):
                said = re.split(r"(?<=[.!])\s", shape.text)
                count = sum(shapes.length(text) for text in said if not _is_all_well(text))
                # A conclusion or a first line stands where a verdict would, so it may be short.
                opens = (
                    not each.part and each is self.texts[0][0] and not self.notes.pass_is_implied
                )
                size += count * (_SUBSTANTIAL if each.part == "assessment" else 2 if opens else 1)
                if count:
                    free.setdefault(each.heading, each.line.number)
        if size >= (3 if self.notes.pass_is_implied else _SUBSTANTIAL):
            yield from free.values()
        if _objects(self.opinion.summary):
            yield from (each.line.number for each in self.placed if each.line.kind == "json")


def _kind(each: Placed, shape: Shape) -> tuple[str, int, int]:
    """Return what lines have in common when they stand side by side."""
    return (shape.form, shape.depth, each.parent) if shape.form else ("", 0, -each.line.number)


def _is_headed_as_a_finding(shape: Shape) -> bool:
    """Tell whether it is `### HIGH: Title` with an unknown word, such as `Bug` or `Kritisch`."""
    headed = _HEADED.fullmatch(shape.text) if shape.form == "heading" and shape.depth > 2 else None
    if not headed or remarks.is_aside(headed[1]):
        return False
    return not (_is_all_well(headed[2]) or words.verdict(headed[2])[0] == "PASS")


def _is_record(each: Placed, below: Sequence[tuple[Placed, Shape]]) -> bool:
    """Tell whether it is a numbered title over labelled fields, as `Hallazgo 1 — …` is."""
    fields = [_FIELD.match(shape.text) for _, shape in below]
    if shapes.is_ticked(below[0][1]):
        return False
    numbered = _NUMBERED.match(each.line.text) and not each.praise and not each.part
    return bool(numbered and len(fields) == 2 and all(fields) and each.depth > 1)


def _less_support(row: Shape, columns: Sequence[str]) -> Shape:
    """Return a row less its confidence and its evidence, which are no severity and no place."""
    cells = zip(lines.cells(row.text), [*columns, *[""] * 20], strict=False)
    kept = (cell for cell, column in cells if not re.search("confidence|evidence", column))
    return row._replace(text=" | ".join(kept))


def _is_swallowed(each: Placed, shape: Shape) -> bool:
    """Tell whether a line that went into a finding's description opens as a finding does."""
    if each.line.label.name.field or shapes.is_rating(shape):
        return False
    if shape.form in ("heading", "bold") and shapes.is_tagged(shape):
        return True
    parts = shape.parts
    ends = [*parts[:2], *parts[-2:]] if shapes.is_item(shape) else parts[:1]
    graded = any(map(shapes.level, ends)) and shapes.severity(shape)
    return bool(graded) and (len(parts) > 1 or shape.form in ("heading", "bold"))


def _is_all_well(text: str) -> bool:
    return remarks.is_no_finding(text) or words.found_nothing(text) or words.is_nothing(text)


def _is_free(each: Placed, shape: Shape, answers_in: set[int], answer: int) -> bool:
    """Tell whether it is prose that no section explains, or that qualifies "No issues found"."""
    byline = _LABELLED.fullmatch(shape.text) and not 0 < answer < each.line.number
    if shape.form == "heading" and (shape.depth < 2 or remarks.is_topic(shape.text)):
        return False
    if each.praise or shape.text.rstrip("*").endswith(":"):
        return False
    if each.line.label.name.part or byline or shapes.is_ticked(shape):
        return False
    return each.part in _FREE or each.heading in answers_in


def _sentences(prose: str) -> list[str]:
    return re.split(r"[.!?](?:\s|$)|\n", prose[: words.LONGEST])


def is_against(prose: str) -> bool:
    """Tell whether a clause is itself a verdict against."""
    for sentence in _sentences(prose):
        parts = shapes.of(sentence).parts
        for part, after in zip(parts, [*parts[1:], ""], strict=False):
            counted = after.isdigit() or (after and _is_all_well(after))
            if words.verdict(part)[0] in ("FAIL", "CONCERNS") and not counted:
                return True
    return False


def _objects(prose: str) -> bool:
    """Tell whether a clause is a verdict against, or affirms the gravest severity."""
    for sentence in _sentences(prose):
        terms = re.findall(r"[\w']+", sentence.lower())
        graded = (at for at, term in enumerate(terms) if words.SEVERITIES.get(term) == "CRITICAL")
        at = next(graded, None)
        if at is not None and not any(map(remarks.is_negation, terms[: at + 3])):
            return True
    return is_against(prose)


def _holds_an_item(value: object, depth: int = 0) -> bool:
    if isinstance(value, dict):
        fields = {names.name(str(key)).field for key in value}
        if fields & {"severity", "line"} and fields & {"title", "description"}:
            return True
        placed = any(isinstance(held, str) and locations.is_place(held) for held in value.values())
        if placed and len(value) > 1:
            return True
    if isinstance(value, str):
        return shapes.severity(shapes.of(f"- {value}")) in GRAVE and len(value.split()) > 1
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth < 8 and any(_holds_an_item(item, depth + 1) for item in inner)


def _may_object(value: object) -> bool:
    text = str(value)[: words.LONGEST]
    return value is False or _objects(text.replace("'", " ")) or len(text.split()) > 2
