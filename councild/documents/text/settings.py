"""This module reads settings as people type them, and refuses a bad one with its line and a fix.

A request, the configuration and the personas are each a table of `Key` rows. The same rows read a
file and generate its reference.
"""

import difflib
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from councild.documents.text.plain_yaml import Lines, Place
from councild.model.base import Problem, Value, slug
from councild.model.request import FILE

_UNSET = ("", "~", "null", "Null", "NULL")
_TOKEN = re.compile(r"(?=[a-z]*\d)[a-z\d]{12}|[a-z]{20}", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """An entry is one value of a YAML document, with the place where it stands."""

    value: Any
    file: str
    lines: Lines
    place: Place = ()
    key: str = ""  # What messages call it.
    private: bool = False  # The file may hold credentials, so no message repeats a value.

    @property
    def line(self) -> int:
        return self.lines.get(self.place, 1)

    @property
    def unset(self) -> bool:
        return self.value is None or self.value in _UNSET

    def child(self, step: str | int) -> "Entry":
        return replace(self, value=self.value[step], place=(*self.place, step))

    def holding(self, value: object) -> "Entry":
        return replace(self, value=value)

    def problem(self, message: str) -> Problem:
        return Problem(f"{self.file}, line {self.line}: {message}")

    def refusal(self, cause: str, fix: str) -> Problem:
        told = "" if self.private or not isinstance(self.value, str) else shown(self.value, "")
        subject = f"{told} in `{self.key}`" if told else f"`{self.key}`"
        return self.problem(f"{subject} {cause}. {fix}")


@dataclass(frozen=True)
class Type:
    label: str
    read: Callable[[Entry], Any]


@dataclass(frozen=True)
class Key:
    name: str
    type: Type
    meaning: str
    aliases: tuple[str, ...] = ()
    required: bool = False


class Row(NamedTuple):
    key: str
    type: str  # With the default, if there is one.
    meaning: str


@contextmanager
def in_file(name: str) -> Iterator[None]:
    """Put a file's name before the "line N:" of a Problem."""
    try:
        yield
    except Problem as problem:
        raise Problem(f"{name}, {problem}") from None


def shown(word: str, otherwise: str = "this") -> str:
    """Return a word in backticks, unless it might be a credential or would garble a message."""
    if not word or len(word) > 60 or not word.isprintable() or "`" in word or _TOKEN.search(word):
        return otherwise
    return f"`{word}`"


def suggestion(word: str, valid: Collection[str]) -> str:
    if nearest := difflib.get_close_matches(word[:60].lower(), valid, n=1):
        return f"Did you mean `{nearest[0]}`?"
    return f"Use one of: {', '.join(valid)}."


def _fold(word: str) -> str:
    return slug(word[:200]).replace("-", "")


def entries(entry: Entry, keys: Sequence[Key], ignored: Collection[str] = ()) -> dict[str, Entry]:
    """Return the entries of a mapping that are set, under their canonical keys."""
    spellings = {spelling: key.name for key in keys for spelling in (key.name, *key.aliases)}
    names = {_fold(spelling): name for spelling, name in spellings.items()}
    found: dict[str, Entry] = {}
    for written, child in named(entry).items():
        if _fold(written) in ignored:
            continue
        name = names.get(_fold(written))
        if name is None:
            raise child.problem(
                f"{shown(written)} is not a known key. {suggestion(written, spellings)}"
            )
        if name in found:
            raise child.problem(
                f"`{name}` is set twice, here and on line {found[name].line}. Keep one."
            )
        found[name] = replace(child, key=name)
    found = {name: child for name, child in found.items() if not child.unset}
    for key in keys:
        if key.required and key.name not in found:
            raise entry.problem(f"an entry of `{entry.key}` has no `{key.name}`. Add one.")
    return found


def values(found: Mapping[str, Entry], keys: Sequence[Key]) -> dict[str, Any]:
    readers = {key.name: key.type.read for key in keys}
    return {name: readers[name](entry) for name, entry in found.items()}


def fields(entry: Entry, keys: Sequence[Key]) -> dict[str, Any]:
    return values(entries(entry, keys), keys)


def named(entry: Entry) -> dict[str, Entry]:
    if entry.unset:
        return {}
    if not isinstance(entry.value, dict):
        raise entry.refusal(
            "must hold keys", "Write each as `key: value`, with a space after the colon."
        )
    return {name: entry.child(name) for name in entry.value}


def items(entry: Entry) -> list[Entry]:
    """Return the items of a list, which may be written `a, b`."""
    if isinstance(entry.value, list):
        return [entry.child(index) for index, item in enumerate(entry.value) if item != ""]
    if isinstance(entry.value, dict):
        return [entry]
    parts = re.findall(r"(?:\([^()]*\)|\{[^{}]*\}|[^,;\n])+", entry.value)
    return [entry.holding(part.strip()) for part in parts if part.strip()]


def rows(keys: Sequence[Key], model: type[Value], prefix: str = "") -> list[Row]:
    """Return the reference for a table of keys, with the defaults that the model really has."""
    table = []
    for key in keys:
        field = model.model_fields.get(key.name)
        default = _written(field.default) if field else ""
        detail = "; required" if key.required else f"; default {default}" if default else ""
        aliases = "".join(f" Also spelt `{alias}`." for alias in key.aliases)
        table.append(Row(prefix + key.name, key.type.label + detail, key.meaning + aliases))
    return table


def _written(default: object) -> str:
    if isinstance(default, tuple):
        return ", ".join(default)
    return str(default).lower() if isinstance(default, str | int | float) else ""


def verbatim(entry: Entry) -> str:
    if not isinstance(entry.value, str):
        raise entry.refusal(
            "takes plain text here, not a list or keys",
            "Write one value, in quotes if it holds a colon or a bracket.",
        )
    if "\0" in entry.value:
        raise entry.refusal("holds a NUL character", "Remove it.")
    return entry.value


def text(entry: Entry) -> str:
    """Return text on one line, without the curly quotes that a word processor puts around it."""
    line = " ".join(verbatim(entry).split())
    return line[1:-1] if re.fullmatch("“[^“”]*”|‘[^‘’]*’", line) else line


def runtime_name(written: str) -> str:
    """Letter case counts only in a PROVIDER:MODEL name."""
    name = written if ":" in written else written.lower()
    return FILE if name == "human" else name


def one_of(*choices: str, **aliases: str) -> Type:
    meanings = {choice: choice for choice in choices} | aliases
    folded = {_fold(spelling): meaning for spelling, meaning in meanings.items()}

    def read(entry: Entry) -> str:
        word = text(entry)
        if _fold(word) not in folded:
            raise entry.refusal("is not a known value", suggestion(word, meanings))
        return folded[_fold(word)]

    return Type(", ".join(choices), read)


def list_of(item: Type) -> Type:
    return Type("list", lambda entry: tuple(dict.fromkeys(map(item.read, items(entry)))))


def record(model: type[Value], keys: Sequence[Key]) -> Type:
    return Type("keys", lambda entry: model(**fields(entry, keys)))


def _flag(entry: Entry) -> bool:
    word = text(entry).lower()
    if word in ("true", "yes", "y", "on", "1"):
        return True
    if word in ("false", "no", "n", "off", "0"):
        return False
    raise entry.refusal("is neither true nor false", "Write `true` or `false`.")


def _amount(entry: Entry, written: str, fix: str = "") -> float:
    """`fix` replaces the advice that suits any number of 0 or more."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", written):
        raise entry.refusal(
            "is ambiguous: the comma may mark thousands or decimals",
            fix or "Write it as in 1500 or 1.5.",
        )
    if re.fullmatch(r"\d{1,3}([, _']\d{3})+(\.\d+)?", written) and written[0] != "0":
        written = re.sub("[, _']", "", written)
    try:
        amount = float(written.replace(",", "."))
    except ValueError:
        raise entry.refusal("is not a number", fix or "Write it as in 2 or 2.50.") from None
    if amount < 0 or not math.isfinite(amount):
        raise entry.refusal("is negative or not finite", fix or "Write a number of 0 or more.")
    return amount


def _dollars(entry: Entry) -> float:
    written = text(entry)
    if re.search("[€£¥₹]", written):
        raise entry.refusal("is not in US dollars", "Convert it, and write it as in $2.50.")
    return _amount(entry, re.sub(r"(?i)(us)?\$|usd|dollars?", "", written).strip())


def whole(least: int, most: int = 10**9) -> Type:
    fix = f"Write a whole number from {least} to {most:,}, as in {min(max(least, 2), most)}."

    def read(entry: Entry) -> int:
        written = text(entry)
        if re.fullmatch(r"\d{1,3}\.\d{3}", written):
            raise entry.refusal(
                "is ambiguous: the point may mark thousands or decimals", "Write digits only."
            )
        amount = _amount(entry, re.sub(r",(?=\d{3}\b)", "", written), fix)
        if not amount.is_integer():
            raise entry.refusal("is not a whole number", fix)
        if not least <= amount <= most:
            raise entry.refusal("is out of range", fix)
        return int(amount)

    return Type("whole number", read)


def positive(number: Type) -> Type:
    def read(entry: Entry) -> Any:
        if amount := number.read(entry):
            return amount
        raise entry.refusal("must be more than 0", "Raise it, or leave the key out.")

    return Type(number.label, read)


_SECONDS = {
    spelling: seconds
    for spellings, seconds in (
        ("ms millisecond milliseconds", 0.001),
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86400),
        ("w wk wks week weeks", 7 * 86400),
    )
    for spelling in spellings.split()
}
_LONGEST = 3650 * 86400
_SPAN = re.compile(r"(\d+(?:[.,]\d+)?|\.\d+) ?([a-z]+),? ?(?:and )?")
_MINUTES_OR_MONTHS = re.compile(r"\d ?(M|(?i:mos?))(?![A-Za-z])")
_BARE_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?")
_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def _span(entry: Entry) -> float | None:
    """Return the seconds in `30s` or `1h 30m`, or None if the value is not written with units."""
    written = text(entry)[:100]
    if unit := _MINUTES_OR_MONTHS.search(written):
        raise entry.refusal(
            f"is ambiguous: `{unit[1]}` may mean minutes or months",
            "Write minutes as in 10 min, and a month as 30d.",
        )
    written = written.lower().removeprefix("in ")
    parts = _SPAN.findall(written)
    if not parts or _SPAN.sub("", written) or any(unit not in _SECONDS for _, unit in parts):
        return None
    return sum(_amount(entry, amount) * _SECONDS[unit] for amount, unit in parts)


def _duration(entry: Entry) -> float:
    written = text(entry)
    seconds = _amount(entry, written) if _BARE_NUMBER.fullmatch(written[:100]) else _span(entry)
    if seconds is None or seconds > _LONGEST:
        raise entry.refusal(
            "is not a duration of 0 to 10 years", "Write it as in 30s, 10 min, 1h30m, 3d or 2w."
        )
    return seconds


def _moment(entry: Entry) -> float | datetime:
    """Return seconds from a start, or a time. A day alone means its last second, local time."""
    if _span(entry) is not None:
        return _duration(entry)
    written = text(entry).upper()[:100]
    day = re.sub(r"(?<=\d)(ST|ND|RD|TH)\b|,", "", written)
    for layout in _DAYS:
        with suppress(ValueError, OverflowError, OSError):
            return (
                datetime.strptime(day, layout).replace(hour=23, minute=59, second=59).astimezone()
            )
    if re.match(r"\d{4}-\d\d-\d\d[T ]\d", written):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(re.sub(" ?(UTC|GMT)$", "Z", written)).astimezone()
    raise entry.refusal(
        _why_no_moment(written), "Write it as in 3d, 2027-01-15 or 2027-01-15 17:00."
    )


def _why_no_moment(written: str) -> str:
    if _BARE_NUMBER.fullmatch(written):
        return "is ambiguous: it has no unit"
    if numbers := re.match(r"(\d\d?)[-/.](\d\d?)[-/.]\d", written):
        low, high = sorted(map(int, numbers.groups()))
        if 0 < low < high <= 12:
            return "is ambiguous: either the day or the month may come first"
        return "is not written as year-month-day"
    return "is not a duration or a real date"


TEXT = Type("text", text)
PROSE = Type("text", lambda entry: verbatim(entry).strip())
TEXTS = list_of(TEXT)
FLAG = Type("true or false", _flag)
NUMBER = Type("number", lambda entry: _amount(entry, text(entry)))
DOLLARS = Type("US dollars", _dollars)
DURATION = Type("duration", _duration)
MOMENT = Type("duration or date", _moment)
RUNTIME = Type("runtime", lambda entry: runtime_name(text(entry)))
