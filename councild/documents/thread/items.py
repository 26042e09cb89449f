"""This module writes and reads one item: a bullet with its key and its text, and fields under it.

A field's label is its name in the model. What fits no field is returned as unread, by line.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_origin

from pydantic import ValidationError

from councild.documents.opinion import markup, normal
from councild.documents.opinion.loose import lines
from councild.documents.opinion.loose.values import locations, words
from councild.model import sources
from councild.model.base import Value, clip
from councild.model.opinion import Unread
from councild.model.thread import SourceCheck

_Item = TypeVar("_Item", bound=Value)
_HEAD = re.compile(r"(?s)(?:[*_`]*([fcq][0-9a-f]{6})(?:[*_`]*(?:[—–:] ?| )|[*_`]+))?(.*)")
STRUCK = re.compile(r"(?s)(\S{7,11} )?~~(.*)~~")
_GRADED = re.compile(r"(?s)\**(\w+)\**:\** (.*)")
_SOURCE = re.compile(r"(?s)(.*?)(?: \((verified|opened|unchecked|missing)\)(?:: “(.*)”)?)?")
# Wrapping may bring what looks like a bullet or a heading to the start of a line: `2020. So`.
_WRAPPED = re.compile(r"\s+(?:\d+[.)]|#+)\s(?!\w+:)|\d{4}[.)]")
_LABELS = {"anchor": "Quote found", "by_a_person": "Set by a person", "sources": "Source"}
_IN_THE_HEAD = ("key", "title", "severity", "claim", "question", "standing")


@dataclass
class Entry:
    """One bullet at the margin, with the bullets under it."""

    section: str  # Its heading, in lower case.
    line: int
    last: int  # Its last line.
    text: str
    fields: list[tuple[int, str]] = field(default_factory=list)


def scan(body: str) -> tuple[list[Entry], list[tuple[str, Unread]]]:
    """The entries, and by section the lines that are neither heading nor entry."""
    entries, others = list[Entry](), []
    section, entry, is_joined = "", None, False
    for number, row in enumerate(markup.printable(body).split("\n"), 1):
        bullet, heading = lines.BULLET.match(row), lines.HEADING.match(row)
        if entry and is_joined and _WRAPPED.match(row):
            bullet = heading = None
        text = row[bullet.end() if bullet else 0 :].strip()
        if heading and not row.lstrip().startswith("###"):
            section, entry = " ".join(words.terms(row)), None
        elif bullet and not (entry and row[0].isspace()):
            entries.append(entry := Entry(section, number, number, text))
        elif entry and bullet:
            entry.fields.append((number, text))
        elif entry and text and is_joined and not heading:  # An editor wrapped the line.
            if entry.fields:
                entry.fields[-1] = entry.fields[-1][0], f"{entry.fields[-1][1]} {text}"
            else:
                entry.text += f" {text}"
        elif text:
            others.append((section, Unread(line=number, text=text)))
            entry = None
        if entry and text:
            entry.last = number
        is_joined = bool(text)
    return entries, others


def _label(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " ").capitalize())


def _text(said: object, length: int | None = None) -> str:
    line = normal.line(str(said))
    return markup.inline(line if length is None else clip(line, length))


def _values(name: str, value: object, length: int) -> Iterator[str]:
    if name == "quote":
        yield from (markup.code_span(row.strip()) for row in str(value).split("\n") if row.strip())
    elif isinstance(value, SourceCheck):
        quote = f": “{_text(value.quote, length)}”" if value.quote and length else ""
        yield f"{_text(value.source)} ({value.status}){quote}"
    elif name in ("reported_by", "observed_by", "supported_by") and isinstance(value, tuple):
        yield _text(", ".join(value))
    elif isinstance(value, tuple):
        yield from (text for each in value for text in _values(name, each, length))
    elif name not in ("description", "fix") or length:
        yield "yes" if value is True else _text(value, max(length, 200))


def write(item: Value, length: int = 1200) -> str:
    """`length` bounds its prose. Its key, its text and its quote are always whole."""
    said = dict(item)
    grade = f"{said['severity']}: " if "severity" in said else ""
    text = said.get("title") or said.get("claim") or said.get("question") or ""
    text = re.sub(r"~$", r"\\~", _text(text))  # So that it is not taken as struck through.
    rows = [f"- **{said['key']}** {grade}{text}"]
    if file := said.pop("file", ""):
        line = f":{said['line']}" if said["line"] else ""
        rows.append(f"  - Location: {markup.code_span(normal.line(file) + line)}")
    for name, value in said.items():
        if value and name not in (*_IN_THE_HEAD, "line"):
            rows += [f"  - {_label(name)}: {each}" for each in _values(name, value, length)]
    return "\n".join(rows)


def _field(model: type[Value], known: dict[str, Any], row: str) -> dict[str, Any]:
    """The values that one row gives. It raises `KeyError` for a label that the model lacks."""
    label, _, typed = row.partition(":")
    label, typed = " ".join(words.terms(label)), typed.removeprefix("**").strip()
    names = {spelt.lower(): x for x in model.model_fields for spelt in (_label(x), x)}
    if label == "location" and "file" in names:
        place = re.fullmatch(r"(.+?)(?::(\d{1,9}))?", markup.code_in(typed))
        file, line = (place[1], place[2]) if place else locations.read(typed)
        return {"file": file, "line": line}
    if label == "quote" and known.get("sources"):
        *others, last = known["sources"]
        (whole,) = sources.paired([last["source"], sources.QUOTE + markup.unescape(typed)])
        return {"sources": [*others, last | {"quote": sources.split(whole)[1]}]}
    name, said = names[label], markup.unescape(typed)
    if name == "quote":
        return {name: "\n".join(filter(None, (known.get(name), markup.code_in(typed) or typed)))}
    if name == "sources" and (source := _SOURCE.fullmatch(said)):
        check = {"source": source[1], "status": source[2] or "unchecked", "quote": source[3] or ""}
        if not source[2]:
            check["source"], check["quote"] = sources.split(said)
        return {name: [*known.get(name, ()), check]}
    if get_origin(model.model_fields[name].annotation) is tuple:
        parts = [said] if name == "against" else [part.strip() for part in said.split(",")]
        return {name: [*known.get(name, ()), *parts]}
    fixed = {"severity": said.upper(), "confidence": said.lower().rstrip(".")}
    return {name: fixed.get(name, said)}


def read(
    entry: Entry, model: type[_Item], *, skipped: Collection[int] = ()
) -> tuple[_Item | None, list[Unread]]:
    """The item, unless even its first line cannot be read. `skipped` lines are the caller's."""
    struck = STRUCK.fullmatch(entry.text)
    head = _HEAD.fullmatch((struck[1] or "") + struck[2] if struck else entry.text)
    key, text = (head[1] or "", head[2]) if head else ("", "")
    known: dict[str, Any] = {"key": key}
    if "severity" in model.model_fields:
        graded = _GRADED.fullmatch(text)
        known["severity"], text = (words.severity(graded[1]), graded[2]) if graded else (None, "")
    name = next(x for x in ("title", "claim", "question") if x in model.model_fields)
    known[name] = markup.unescape(text.strip())
    if not known[name] or known.get("severity", True) is None:
        return None, [Unread(line=entry.line, text=entry.text)]
    unread = []
    for line, row in (each for each in entry.fields if each[0] not in skipped):
        try:
            model.model_validate(more := known | _field(model, known, row))
            known = more
        except (KeyError, ValidationError):
            unread.append(Unread(line=line, text=row))
    return model.model_validate(known), unread
