"""This module writes and reads the sections of a generated file that are plain lists of entries.

An entry is a bullet, with its fields as bullets under it. `take` lifts these sections out of a file
before `exact` reads the rest, and leaves in whatever a person has added that is no entry.
"""

from typing import Any, get_args, get_origin

from pydantic import ValidationError

from councild.documents.opinion import contract, markup, normal
from councild.documents.opinion.loose import lines
from councild.model.base import Value
from councild.model.opinion import Opinion, Unread

HEADINGS = {
    "headline": "In One Line",
    "restated": "The Question, Restated",
    "answer_kind": "Kind of Answer",
    "candidates": "Options in the Question",
    "conditions": "Provided That",
    "option_cases": "The Case for Each Option",
    "risk_register": "Risk Register",
    "gradings": "Gradings",
    "fixes": "Fixed Since the Last Sitting",
    "specialists": "Specialists Wanted",
    "clarifications": "Questions for the Asker",
}
_FIELDS = {f"## {heading}".casefold(): name for name, heading in HEADINGS.items()}
_Row = tuple[int, bool, str]  # Its line, whether it is indented, and its text less the bullet.


def _is_list(model: type[Value], name: str) -> bool:
    return get_origin(model.model_fields[name].annotation) is tuple


def _model(name: str) -> type[Value] | None:
    """The type of a section's entries, unless they are text."""
    inner: Any = next(iter(get_args(Opinion.model_fields[name].annotation)), str)
    return None if inner is str else inner


def _written(entry: str | Value) -> list[str]:
    (_, name), *fields = [("", entry)] if isinstance(entry, str) else list(entry)
    rows = [markup.row(f"- {normal.line(name)}")]
    for key, value in fields:
        label = key.replace("_", " ").capitalize()
        values = value if isinstance(value, tuple) else [value] * (value not in (None, ""))
        rows += [f"  - {label}: {markup.inline(normal.line(str(each)))}" for each in values]
    return rows


def sections(opinion: Opinion) -> list[str]:
    found = []
    for name, heading in HEADINGS.items():
        if said := getattr(opinion, name):
            rows = (row for x in ([said] if isinstance(said, str) else said) for row in _written(x))
            found.append(f"## {heading}\n\n" + "\n".join(rows))
    return found


def _lifted(rows: list[str]) -> dict[str, list[_Row]]:
    """Each section's bullets. Their rows are blanked, so that all others keep their numbers."""
    found: dict[str, list[_Row]] = {}
    section: list[_Row] | None = None
    at, in_bullet = 0, False
    while at < len(rows):
        row, bullet = rows[at], lines.BULLET.match(rows[at])
        was_in_bullet, in_bullet = in_bullet, False
        if fence := markup.fence(rows, at):
            at = fence[1]
        elif lines.HEADING.match(row):
            name = _FIELDS.get(row.strip().casefold())
            section = found.setdefault(name, []) if name else None
            rows[at] = "## Analysis" if name else row
        elif section is not None and bullet and (row[0].isspace() or not markup.speaks(row)):
            section.append((at + 1, row[0].isspace(), row[bullet.end() :]))
            rows[at], in_bullet = "", True
        elif section and was_in_bullet and row.strip() and not markup.speaks(row):  # Wrapped.
            line, indented, text = section.pop()
            section.append((line, indented, f"{text} {row.strip()}"))
            rows[at], in_bullet = "", True
        at += 1
    return found


def _with_field(entry: Value, text: str) -> Value | None:
    """None if the row is no field of this entry, or has no value that the field may have."""
    label, _, said = text.partition(":")
    model, key, said = type(entry), "_".join(label.lower().split()), markup.unescape(said.strip())
    if key not in model.model_fields:
        return None
    before = list(getattr(entry, key)) if _is_list(model, key) else None
    value = said if before is None else [*before, said]
    try:
        checked = getattr(contract.ENTRIES[model].model_validate(dict(entry) | {key: value}), key)
    except ValidationError:
        return None
    is_lost = checked == before
    return None if is_lost and not contract.is_none(said) else entry.but(**{key: checked})


def take(body: str) -> tuple[str, dict[str, Any], list[Unread]]:
    """The rest of the body, the fields that these sections give, and the rows that give none."""
    folded = body.casefold()
    if not any(heading in folded for heading in _FIELDS):
        return body, {}, []
    rows, values, unread = body.split("\n"), {}, []
    for name, bullets in _lifted(rows).items():
        model, read = _model(name), list[Any]()
        normal.check_count(sum(not indented for _, indented, _ in bullets))
        for line, indented, text in bullets:
            said = normal.line(markup.unescape(text))
            if model is None:
                read.append(said)
            elif not indented:
                read.append(model(**{next(iter(model.model_fields)): said}))
            elif read and (entry := _with_field(read[-1], text)):
                read[-1] = entry
            else:
                unread.append(Unread(line=line, text=said))
        values[name] = tuple(read) if _is_list(Opinion, name) else " ".join(read)
    return "\n".join(rows), values, unread
