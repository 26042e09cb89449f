"""This module holds what a file says, from its Markdown or its JSON, sorted by part.

`assembling` then makes an opinion of it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from councild.documents.opinion import form, markup, normal
from councild.documents.opinion.loose import answers, item_titles, names
from councild.documents.opinion.loose.answers import Broken
from councild.documents.opinion.loose.items import Entry
from councild.documents.opinion.loose.lines import Line
from councild.documents.opinion.loose.values import words
from councild.model.base import MAX_FINDINGS, Problem

STATEMENT_PARTS = (*names.VOTES, "confidence", "veto", "values_split")
_REPEATS = 4  # A report may give each finding in a table, a section, a dispute and JSON.
_UNFINISHED = ("aborted", "skipped", "halted", "error", "failed", "no-quorum", "cancelled")
_OUTCOMES = {"split": "Divided council"}
_TYPES = {"proposal": "proposals", "observation": "observations"}


class Statement(NamedTuple):
    part: str
    text: str
    rank: int = names.PLAIN
    line: int = 0


class Placed(NamedTuple):
    """This is a line, with where in the file it stands."""

    line: Line
    part: str
    heading: int  # The number of the nearest heading, which may be the line itself.
    depth: int  # That heading's level.
    parent: int  # The number of the heading that the line is under.
    borrowed: bool  # It is an example, or someone else's words.
    legend: bool  # It explains a scale.
    praise: bool  # It says what is good, or what was reviewed.


class Notes:
    def __init__(self, *, generated: bool = False) -> None:
        self.generated = generated  # councild wrote the file, though a person may have edited it.
        self.at = 0  # The number of the line that is being read. Front matter has none.
        self.placed: list[Placed] = []
        self.owners: dict[int, Entry] = {}  # By line, the entry that took it.
        self.taken: set[int] = set()  # Lines that were understood, and are part of no entry.
        self.unread: set[int] = set()  # Lines that the reader would have had to guess at.
        self.spare: list[tuple[int, object]] = []  # JSON values under keys that we do not know.
        self.pass_is_implied = False
        self.statements: list[Statement] = []
        self.texts: defaultdict[str, list[str]] = defaultdict(list)
        self.entries: list[Entry] = []
        self.broken: list[Broken] = []
        # Each later remark, and whether `Edit:` or `Update:` marks it as a correction.
        self.afterthoughts: list[tuple[str, bool]] = []
        self.failure = ""  # About an error in JSON that may only be an example.
        self.title = ""
        self.model = ""
        self.answered = False  # Some JSON was read.
        self.found_nothing = False
        self.unread_findings = False
        self.origin = 0
        self._sizes: Counter[int] = Counter()

    def entry(self, kind: str, *, recap: bool = False) -> Entry:
        origin = -self.origin if recap else self.origin  # A table may sum up its own section.
        self._sizes[origin] += 1
        if self._sizes[origin] > MAX_FINDINGS or len(self.entries) > _REPEATS * MAX_FINDINGS:
            raise Problem(normal.TOO_MANY)
        self.entries.append(Entry(kind, origin, recap, number=self.at, literal=self.generated))
        return self.entries[-1]

    def add_front_matter(self, front: Mapping[str, Any]) -> None:
        _check_finished(front)
        for key, value in front.items():
            name = names.name(key)
            listed = name.part in names.ITEMS and isinstance(value, list)
            if listed or name.part in (*STATEMENT_PARTS, "scores"):
                self._add(name, value)

    def add_answer(self, answer: Mapping[str, Any]) -> None:
        _check_finished(answer)
        self.answered = True
        self.model = self.model or _text(answer.get("model"))
        report = any(names.name(key).part in names.ITEMS for key in answer)
        for key, value in answer.items():
            name = names.name(key)
            if value == [] and key.lower() not in ("findings", "outputs", "issues"):
                continue  # One empty group of a report does not say that it found nothing.
            if answer.get("type") != "deep-council" and self._is_unnamed(key, value):
                continue
            if name.part == "assessment" and isinstance(value, dict):
                outcome = _text(value.get("outcome"))
                name, value = name._replace(part="position"), _OUTCOMES.get(outcome, outcome)
            # Beside a position in Markdown, a small object is more likely an example.
            self._add(name if report else name._replace(rank=min(name.rank, names.ASIDE)), value)

    def _is_unnamed(self, key: str, value: object, depth: int = 0) -> bool:
        """Take a value that its key does not explain: findings, if their shape says so."""
        part = names.name(key).part
        grade = item_titles.group(key.replace("_", " "))
        grouped = isinstance(value, dict) and any(isinstance(v, list) for v in value.values())
        if part == "verdict" and isinstance(value, dict):
            self.unread.add(self.at)
        if part and not depth and not (part == "findings" and (grade or _is_groups(value))):
            if part in form.LISTS and isinstance(value, list):
                self.spare += [(self.at, item) for item in value if _is_graded(item)]
            return False
        if isinstance(value, list) and value and (grade or all(map(_is_graded, value))):
            gone = part == "withdrawn" or names.is_settled(key)
            self._add_items("withdrawn" if gone else "findings", value, grade)
        elif isinstance(value, dict) and grouped and depth < 4 and not names.is_settled(key):
            for inner, held in value.items():
                self._is_unnamed(inner, held, depth + 1)
        elif key != "model" and (value or value is False):
            self.spare.append((self.at, value))
        return True

    def _add(self, name: names.Name, value: object) -> None:
        if value is None or name.part in ("", "question"):
            return
        if name.part in names.VOTES and isinstance(value, dict):
            return  # A report's table of other people's votes.
        if name.part == "veto" and isinstance(value, dict):
            standing = value.get("standing", True)
            value = value.get("reasons", value.get("reason", "")) if standing else ""
        if name.part == "confidence" and value == 1:
            value = 1.0  # As a number it is a probability; typed, it could be one out of five.
        if name.part in STATEMENT_PARTS:
            self.statements.append(
                Statement(statement_part(name), _text(value), name.rank, self.at)
            )
        elif name.part in names.ITEMS:
            self._add_items(name.part, value)
        elif name.part == "scores" and isinstance(value, dict):
            self.texts["scores"] += [_text({key: score}) for key, score in value.items()]
        elif name.part == "scores":
            self.texts["scores"] += [_score(item) for item in _items(value)]
        else:
            self.texts[name.part] += [_text(item) for item in _items(value)]

    def _add_items(self, kind: str, value: object, grade: str = "") -> None:
        self.origin += 1
        if kind == "findings" and (value == [] or words.found_nothing(_text(value))):
            self.found_nothing = True
            return
        for item in _items(value):
            fields = item if isinstance(item, dict) else {"title": item}
            entry = self.entry(kind, recap=True)
            for key, given in fields.items():
                field = names.name(key).field
                if field == "evidence" and fields.get("evidence_status", "none") != "none":
                    field = "quote"  # A report checks only quotes.
                if field == "title" and entry.text("title"):
                    field = "description"
                if field and given is not None:
                    _add_field(entry, field, given)
            if grade and not entry.text("severity"):
                entry.add("severity", grade)
            entry.graded = True
            if not entry.text("severity"):
                entry.kind = _TYPES.get(entry.line("type").lower(), kind)


def statement_part(name: names.Name) -> str:
    return name.field if name.field == "veto_finding" else name.part


def _is_graded(item: object) -> bool:
    if not isinstance(item, dict):
        return False
    fields = {names.name(str(key)).field: value for key, value in item.items() if key != "level"}
    titled = fields.keys() & {"title", "description"}
    return bool(titled and words.severity(_text(fields.get("severity"))))


def _is_groups(value: object) -> bool:
    """Tell whether findings are given as an object of lists, by severity or by file."""
    return isinstance(value, dict) and all(isinstance(held, list) for held in value.values())


def _add_field(entry: Entry, field: str, value: object) -> None:
    if field in ("location", "evidence") and isinstance(value, dict):
        for key, inner in value.items():
            entry.add(names.name(key).field or "description", _text(inner))
    else:
        for item in _items(value):
            entry.add(field, _text(item))


def _check_finished(report: Mapping[str, Any]) -> None:
    if failure := answers.failure(report):
        raise Problem(failure)
    status = _text(report.get("status"))
    if status.lower() in _UNFINISHED:
        raise Problem(f"Its status is {status}, so it holds no opinion. Supply a finished report.")


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _score(item: object) -> str:
    """Return `{"option": "Redis", "score": 4}` as a person would write it."""
    if not isinstance(item, dict):
        return _text(item)
    parts = {names.name(key).part or key: value for key, value in item.items()}
    return f"{_text(parts.get('choice', parts.get('name')))}: {_text(parts.get('scores'))}"


def _text(value: object, depth: int = 0) -> str:
    if value is None or depth > 8:
        return ""
    if isinstance(value, dict) and isinstance(value.get("text"), str):
        value = value["text"]
    elif isinstance(value, dict):
        value = "; ".join(f"{key}: {_text(inner, depth + 1)}" for key, inner in value.items())
    elif isinstance(value, list):
        value = "\n".join(_text(item, depth + 1) for item in value)
    return markup.printable(str(value))
