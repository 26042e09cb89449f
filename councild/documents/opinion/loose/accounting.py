"""Accounting for a loose reading: the lines that were left over, and may have said something.

Nothing here changes the opinion. It goes by the shape of a line and by where the line stands, so
that it works in any language, and it only ever raises a doubt.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from councild.documents.opinion.loose import (
    answers,
    lines,
    locations,
    names,
    options,
    position,
    remarks,
    shapes,
    vetoes,
    words,
)
from councild.documents.opinion.loose.notes import Notes, Placed
from councild.documents.opinion.loose.shapes import Shape
from councild.model.opinion import SEVERITIES, Finding, Opinion, Severity, Wanted

_GRAVE = ("CRITICAL", "HIGH")
_SUPPORTING = ("evidence", "verification", "assumptions", "would_change", "open_questions")
_FREE = ("", "assessment", "findings")  # Parts whose prose could say anything.
_SUBSTANTIAL = 8  # Words of free prose. Beside "No issues found", a short sentence is enough.
_ENOUGH = 200  # More unread lines would tell nobody anything.
_VALUE = r"[\"']?\s*:\s*[\"']?"
_SEVERITY_KEY = re.compile(rf"\b(?:severity|priority){_VALUE}(\w+)", re.I)
_VETO_KEY = re.compile(rf"\bveto{_VALUE}([^\"\n,}}]*)", re.I)
_LABELLED = re.compile(r"(?:[^\s:]+ ?){1,3}:\**(?: \S+){1,3}")


def leftovers(
    notes: Notes, opinion: Opinion, offered: Sequence[str], wanted: Wanted | None
) -> set[int]:
    """The numbers of the lines that may hold a finding, a vote or a veto that was not read."""
    # In a file that we generated, the sections that we wrote hold only what a typed answer said.
    placed = [
        each
        for each in notes.placed
        if each.part != "question" and not (notes.generated and each.part)
    ]
    found = [_hidden(placed), _stray_votes(notes, placed, opinion, offered, wanted)]
    if wanted == "findings":
        review = _Review(notes, placed, opinion)
        found += [review.items(), review.data(), review.prose()]
    return {number for each in found for number, _ in zip(each, range(_ENOUGH), strict=False)}


def _hidden(placed: Sequence[Placed]) -> Iterator[int]:
    """Fences that were never closed, or only by the end of a later one, over more than code."""
    for line in (each.line for each in placed if each.line.kind == "fence"):
        rows = line.text.split("\n")
        if not line.closed or any(re.match(r"\s*```\w", row) for row in rows):
            if any(_speaks(row) or shapes.severity(shapes.of(row)) for row in rows[:5000]):
                yield line.number


def _speaks(row: str) -> bool:
    return lines.label(row).name.part in (*names.VOTES, "veto") or row.startswith("## ")


def _stray_votes(
    notes: Notes,
    placed: Sequence[Placed],
    opinion: Opinion,
    offered: Sequence[str],
    wanted: Wanted | None,
) -> Iterator[int]:
    """Vetoes and scores that stand where, or in a form that, the reader takes none."""
    stated = {statement.line for statement in notes.statements}
    unscored = set(offered) - opinion.scores.keys() if wanted == "choice" else set()
    for each in placed:
        line = each.line
        if line.kind in ("fence", "json"):
            unheard = isinstance(line.data, answers.Broken) or each.borrowed
            cast = (vetoes.read(value) != "none" for value in _VETO_KEY.findall(line.text))
            if unheard and not opinion.veto and any(cast):
                yield line.number
        elif not opinion.veto and "veto" in line.text.lower() and each.part != "veto":
            if _may_veto(shapes.of(line.text, line.level), stated=line.number in stated):
                yield line.number
        elif unscored and not each.borrowed and _may_score(each, offered, unscored):
            yield line.number


def _may_veto(shape: Shape, *, stated: bool) -> bool:
    if vetoes.is_declared(shape.text):
        return True
    key, *rest = shape.parts or [""]
    terms = words.terms(key)
    if stated or not {"veto", "vetoed"} & set(terms) or {"no", "not"} & set(terms):
        return False
    if "\\:" in shape.text[:40] or (len(terms) > 3 and not key.startswith("VETO")):
        return False
    if not rest:
        return len(terms) > 1 or shape.quoted or not lines.label(shape.text).name
    return vetoes.read(rest[0]) != "none"


def _may_score(each: Placed, offered: Sequence[str], unscored: set[str]) -> bool:
    shape = shapes.of(each.line.text, each.line.level)
    if each.part == "scores":
        key, *rest = shape.parts or [""]
        return options.named(key, offered) in unscored and bool(rest)
    return "/5" in shape.text and any(o in unscored for o, _ in options.scores(shape.text, offered))


class _Review:
    """The accounting for findings."""

    def __init__(self, notes: Notes, placed: Sequence[Placed], opinion: Opinion) -> None:
        self.notes, self.opinion = notes, opinion
        self.placed = placed
        self.texts = [
            (each, shapes.of(each.line.text, each.line.level))
            for each in placed
            if each.line.kind in ("text", "heading") and not each.legend
        ]
        self.stated = bool(opinion.position or (opinion.verdict and not notes.pass_is_implied))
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
        """Whether it names a finding that was read, by id, place or title, and is no graver."""
        file, number = locations.read(locations.mentioned(text))
        marks = [f"{file}:{number}"] if file else []
        marks += re.findall(r"\b[A-Z][\w-]*\d\b", text)[:20]
        same = [finding for mark in marks for finding in self.index.get(mark, ())[:20]]
        terms = list(dict.fromkeys(words.terms(text)))[:40]
        near = {id(f): f for term in terms for f in self.index.get(term, ())[:5]}
        for finding in near.values():
            title = set(words.terms(finding.title))
            if len(title.intersection(terms)) * 3 >= len(title) * 2:
                same.append(finding)
        rank = SEVERITIES.index(severity or "INFO")
        return any(SEVERITIES.index(finding.severity) <= rank for finding in same)

    def items(self) -> Iterator[int]:
        """Headings, bullets, bold lines and rows that look like findings, and gave none."""
        kinds = {_kind(each, shape) for each, shape in self.texts if self._opens(each)}
        stated = {statement.line for statement in self.notes.statements}
        columns: list[str] = []
        for at, (each, shape) in enumerate(self.texts):
            number = each.line.number
            below = self.texts[at + 1] if at + 1 < len(self.texts) else None
            if below and lines.DIVIDER.fullmatch(below[1].text):
                columns = lines.cells(shape.text.lower())
                continue
            if number in stated or number in self.notes.taken or self._opens(each):
                continue
            if shape.form == "row":
                shape = _less_confidence(shape, columns)
            if number in self.read:
                left = _is_swallowed(each, shape)
            elif below and shape.form in ("heading", "bold") and self._heads(shape, *below):
                left = False
            else:
                left = self._is_left(each, shape, beside=_kind(each, shape) in kinds)
            if left and not self._repeats(shape.text, shapes.severity(shape)):
                yield number
            elif left and number in self.read and shapes.severity(shape) in _GRAVE:
                if shapes.severity(shape) not in self.grades:
                    yield number

    def _heads(self, shape: Shape, below: Placed, under: Shape) -> bool:
        """Whether it only heads a group: a finding of its severity, or "None", comes next."""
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
            return objects and not self.stated
        if each.part in ("withdrawn", "confidence", "veto", "ungraded"):
            return False
        if severity := shapes.severity(shape):
            return self._is_graded(each, shape, severity)
        entry = self.notes.owners.get(each.line.number)
        if each.praise or each.part in _SUPPORTING or (entry and entry.denies):
            return False
        if shapes.is_ticked(shape) or (shape.form == "heading" and label.name.part):
            return False
        if shapes.is_tagged(shape):
            return True
        if beside and not remarks.is_aside(shape.text) and not remarks.is_no_finding(shape.text):
            if shape.form != "heading":
                return not remarks.is_all_well(shape.text.partition(":")[2])
            if shape.depth > 2 or re.search(r"^\W*\d|[:：]", shape.text):
                return not each.line.label.name.part and not self._is_closing(each)
        if each.part in ("", "analysis", "findings") and each.depth > 1:
            if label.name.field == "fix" and not label.name.part:
                return True
        if self.stated and each.part not in ("", "findings"):
            return False
        if shapes.is_place_field(shape):
            return label.name.field != "evidence"
        if not shapes.is_item(shape) or not locations.mentioned(shape.text):
            return False
        return not self.stated or shape.form == "heading" or shapes.sets_place_apart(shape)

    def _is_closing(self, each: Placed) -> bool:
        """Whether a heading after the findings has too few words to be the title of one."""
        return self.stated and remarks.is_topic(each.line.text) and each.line.text.isascii()

    def _is_graded(self, each: Placed, shape: Shape, severity: Severity) -> bool:
        if lines.label(shape.text).name.field == "severity" and not each.part:
            return severity in _GRAVE or each.depth > 1
        if shapes.is_ticked(shape) and each.part != "findings":
            return False
        if shapes.is_rating(shape) or each.part in (*names.LISTS, "summary") or each.praise:
            # A summary or a list of next steps may well grade again what was read above.
            return severity in _GRAVE and not (each.part and self.grades[severity])
        leads = any(map(shapes.level, shape.parts[:2]))
        return shapes.is_item(shape) or leads or bool(locations.mentioned(shape.text))

    def data(self) -> Iterator[int]:
        """JSON and fences that hold more findings than were read."""
        for each in self.placed:
            line = each.line
            if line.kind not in ("fence", "json") or each.legend:
                continue
            if isinstance(line.data, dict) and not each.borrowed:
                continue
            found = Counter(map(words.severity, _SEVERITY_KEY.findall(line.text)))
            if line.number in self.read and line.kind == "fence":
                continue
            if line.kind == "fence" and line.language in ("", "text", "md", "markdown"):
                rows = (shapes.of(row) for row in line.text.split("\n")[:1000])
                leading = (shapes.level(row.parts[0]) for row in rows if len(row.parts) > 1)
                found.update(grade for grade in leading if grade in _GRAVE)
            if any(count > self.grades[grade] for grade, count in found.items() if grade) or (
                isinstance(line.data, answers.Broken) and found.total() > self.grades.total()
            ):
                yield line.number
        for number, value in self.notes.spare:
            if _holds_an_item(value) or (not self.stated and _may_object(value)):
                yield number

    def prose(self) -> Iterator[int]:
        """With no verdict, a review passes on what it leaves unsaid, so little may be left over."""
        grave = any(f.severity in _GRAVE and not f.withdrawn for f in self.opinion.findings)
        if self.stated or grave or not (self.opinion.findings or self.opinion.verdict):
            return
        answers_in = {each.heading for each, shape in self.texts if words.found_nothing(shape.text)}
        free: dict[int, int] = {}
        size = 0
        for each, shape in self.texts:
            if each.line.number in self.read or each.line.number in self.notes.taken:
                continue
            if _objects(shape.text) and not (shape.form == "heading" and each.line.label.name.part):
                yield each.line.number
            elif _is_free(each, shape, answers_in):
                said = re.split(r"(?<=[.!])\s", shape.text)
                count = sum(shapes.length(text) for text in said if not _is_all_well(text))
                size += count
                if count:
                    free.setdefault(each.heading, each.line.number)
        if size >= (3 if self.notes.pass_is_implied else _SUBSTANTIAL):
            yield from free.values()
        if _objects(self.opinion.summary):
            yield from (each.line.number for each in self.placed if each.line.kind == "json")


def _kind(each: Placed, shape: Shape) -> tuple[str, int, int] | None:
    """What lines have in common when they stand side by side."""
    return (shape.form, shape.depth, each.parent) if shape.form else ("", 0, -each.line.number)


def _less_confidence(row: Shape, columns: Sequence[str]) -> Shape:
    cells = zip(lines.cells(row.text), [*columns, *[""] * 20], strict=False)
    kept = (cell for cell, column in cells if "confidence" not in column)
    return row._replace(text=" | ".join(kept))


def _is_swallowed(each: Placed, shape: Shape) -> bool:
    """Whether a line that went into a finding's description opens as a finding does."""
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


def _is_free(each: Placed, shape: Shape, answers_in: set[int]) -> bool:
    if shape.form == "heading" or each.praise or shape.text.rstrip("*").endswith(":"):
        return False
    if each.line.label.name.part or _LABELLED.fullmatch(shape.text) or shapes.is_ticked(shape):
        return False
    return each.part in _FREE or each.heading in answers_in


def _objects(prose: str) -> bool:
    """Whether a clause is itself a verdict against, or affirms the gravest severity."""
    for sentence in re.split(r"[.!?](?:\s|$)|\n", prose[: words.LONGEST]):
        parts = shapes.of(sentence).parts
        if any(words.verdict(part)[0] in ("FAIL", "CONCERNS") for part in parts):
            return True
        terms = re.findall(r"[\w']+", sentence.lower())
        graded = (at for at, term in enumerate(terms) if words.SEVERITIES.get(term) == "CRITICAL")
        at = next(graded, None)
        if at is not None and not any(map(remarks.is_negation, terms[: at + 3])):
            return True
    return False


def _holds_an_item(value: object, depth: int = 0) -> bool:
    if isinstance(value, dict):
        fields = {names.name(str(key)).field for key in value}
        if fields & {"severity", "line"} and fields & {"title", "description"}:
            return True
    if isinstance(value, str):
        return shapes.severity(shapes.of(f"- {value}")) in _GRAVE and len(value.split()) > 1
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth < 8 and any(_holds_an_item(item, depth + 1) for item in inner)


def _may_object(value: object) -> bool:
    text = str(value)[: words.LONGEST]
    return value is False or _objects(text.replace("'", " ")) or len(text.split()) > 2
