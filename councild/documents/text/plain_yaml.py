"""This module reads YAML as strings, lists and dicts, with the line of each value, and writes it.

`settings` then gives each string its type.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from councild.model.base import MAX_FRONT_MATTER_BYTES, Problem

MAX_NESTING = 20

Place = tuple[str | int, ...]  # The keys and indexes that lead to a value.
Lines = dict[Place, int]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED_SPACES = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.MULTILINE)
_ISSUE_NUMBER = re.compile(r" +#\d.*")


def load(source: str, first_line: int = 1) -> tuple[Any, Lines]:
    """Return YAML as dicts, lists and strings (None if it is empty), with each value's line."""
    source = _PASTED_SPACES.sub(lambda spaces: " " * len(spaces[0]), source)
    loader = _Loader(source, first_line)
    try:
        return loader.document(), loader.lines
    except yaml.MarkedYAMLError as error:
        # An open quote or bracket is noticed long after the line that needs mending.
        opened = error.context_mark if "block" not in (error.context or "") else None
        mark = opened or error.problem_mark
        row = mark.line if mark else 0
        fix = _fix("".join(source.split("\n")[row : row + 1]))
        raise Problem(
            f"line {first_line + row}: this is not valid YAML ({error.problem}). {fix}"
        ) from None
    except (yaml.YAMLError, UnicodeError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(source)
        line = first_line + source.count("\n", 0, found.start() if found else 0)
        raise Problem(f"line {line}: there is a control character here. Remove it.") from None


def _fix(line: str) -> str:
    if re.match(r" *\t", line):
        return "Indent with spaces, not tabs."
    if line.startswith("```"):
        return "Remove the Markdown fence around it."
    return (
        "Write `key: value`, line up the indents, close every bracket and quote, "
        "and put quotes around a value that holds a colon or starts with a symbol."
    )


def dump(keys: dict[str, Any]) -> str:
    return yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, width=MAX_FRONT_MATTER_BYTES)


class _Loader:
    """This builds values from the parser's events, so that a bomb is refused before it is built."""

    def __init__(self, source: str, first_line: int) -> None:
        self.source = source
        self.first_line = first_line
        self.events: Iterator[Any] = yaml.parse(source, _LOADER)
        self.lines: Lines = {}

    def document(self) -> Any:
        value = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and not value:
                self.lines[()] = self._line(event)
                value = self._value(event, ())
            elif isinstance(event, yaml.NodeEvent) and getattr(event, "value", None) != "":
                raise self._problem(event, "a second document starts here. Remove the --- above.")
        return value

    def _value(self, event: Any, place: Place) -> Any:
        if event.anchor or event.tag:
            raise self._problem(
                event,
                "YAML aliases, anchors and tags are not supported. "
                "Write the value out, in quotes if it starts with *, & or !.",
            )
        if len(place) > MAX_NESTING:
            raise self._problem(event, f"this is nested over {MAX_NESTING} deep. Flatten it.")
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(place)
        if isinstance(event, yaml.SequenceStartEvent):
            return self._sequence(place)
        # To YAML, the end of `see issue #12` is a comment.
        rest = _ISSUE_NUMBER.match(self.source, event.end_mark.index)
        return event.value + rest[0].rstrip() if rest and not event.style else event.value

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self._value(event, (*place, ""))
            if not isinstance(key, str):
                raise self._problem(event, "a key must be plain text. Put quotes around it.")
            if key in mapping:
                first = self.lines[*place, key]
                raise self._problem(event, f"duplicate key, first set on line {first}. Keep one.")
            self.lines[*place, key] = self._line(event)
            mapping[key] = self._value(next(self.events), (*place, key))
        return mapping

    def _sequence(self, place: Place) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.lines[*place, len(items)] = self._line(event)
            items.append(self._value(event, (*place, len(items))))
        return items

    def _line(self, event: Any) -> int:
        return self.first_line + int(event.start_mark.line)

    def _problem(self, event: Any, message: str) -> Problem:
        return Problem(f"line {self._line(event)}: {message}")
