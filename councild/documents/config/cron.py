"""This module reads cron expressions, in the syntax on which cron and the scheduler agree."""

import re

from councild.documents.text import settings
from councild.documents.text.settings import Entry

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_WEEKDAY = "(mon|tue|wed|thu|fri|sat|sun)(?:s|rs|day|sday|nesday|rsday|urday)?"


def read(entry: Entry) -> str:
    """Return the expression, spelt as the scheduler takes it."""
    fields = settings.text(entry).lower().split()
    if len(fields) != 5:
        raise entry.refusal(
            "does not have five fields",
            'Give minute, hour, day, month and weekday, as in "0 9 * * mon".',
        )
    minute, hour, day, month, weekday = fields
    month = re.sub("|".join(_MONTHS), lambda name: str(_MONTHS.index(name[0]) + 1), month)
    _check_field(entry, "minute", minute, 0, 59)
    _check_field(entry, "hour", hour, 0, 23)
    _check_field(entry, "month", month, 1, 12)
    _check_field(entry, "day", day, 1, _MONTH_DAYS[int(month) - 1] if month.isdecimal() else 31)
    if weekday != "*" and day != "*":
        raise entry.refusal(
            "restricts both the day of the month and the weekday, "
            "and schedulers disagree on whether one or both must match",
            "Set one of them to *.",
        )
    return " ".join([minute, hour, day, month, _weekdays(entry, weekday)])


def _check_field(entry: Entry, name: str, field: str, least: int, most: int) -> None:
    for part in field.split(","):
        match = re.fullmatch(r"(?:\*|(\d\d?)(?:-(\d\d?))?)(?:/(\d\d?))?", part, re.ASCII)
        if match:
            first, last = int(match[1] or least), int(match[2] or most)
            step_fits = not match[3] or 0 < int(match[3]) <= last - first
            if least <= first <= last <= most and step_fits:
                continue
        raise entry.refusal(
            f"has an impossible {name}",
            f"Use *, numbers from {least} to {most}, ranges such as 1-5 or steps such as */2.",
        )


def _weekdays(entry: Entry, field: str) -> str:
    if field == "*":
        return field
    if re.search(r"\d", field):
        raise entry.refusal(
            "gives a weekday by number, and schedulers disagree on whether 0 is Sunday or Monday",
            "Use names, as in mon or mon-fri.",
        )
    spans = []
    for part in field.split(","):
        match = re.fullmatch(f"{_WEEKDAY}(?:-{_WEEKDAY})?", part)
        if not match:
            raise entry.refusal("has an unknown weekday", f"Use {', '.join(_WEEKDAYS)}.")
        first, last = match[1], match[2] or match[1]
        # The scheduler's week ends on Sunday, and its ranges do not wrap.
        wraps = _WEEKDAYS.index(first) > _WEEKDAYS.index(last)
        spans += [(first, "sun"), ("mon", last)] if wraps else [(first, last)]
    return ",".join(first if first == last else f"{first}-{last}" for first, last in spans)
