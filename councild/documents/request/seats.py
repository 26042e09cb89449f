"""This module reads the seats that a request names, in each of the ways that people write them."""

import re
from typing import Any

from councild.documents.text import settings
from councild.documents.text.settings import FLAG, RUNTIME, Entry, Key, Type
from councild.model.base import MAX_SEATS, RESERVED, slug
from councild.model.request import FILE, SeatRequest

MAX_SEAT_NAME = 60

# The word must be a whole clause, since `human resources` is a role like any other.
_PERSON = (
    r"[(\[]?(?:(?:an? )?(?:human|person)|(?:file|me)(?=\W?$))[)\]]?"
    r"(?:\.|(?: ?[,;:(–—]| -|\. ) ?(?P<role>.+?)\)?)?"
)
_NOTED_PERSON = rf"(?P<name>.+?)(?: ?[:=,–—]| -| ?(?=[(\[])) ?{_PERSON}"


def read(entry: Entry) -> tuple[SeatRequest, ...]:
    if isinstance(entry.value, str) and re.fullmatch(r"[1-9]\d?", entry.value):
        raise entry.refusal("is a count, not a name", "List the seats, or set `members`.")
    items = settings.items(entry)
    if isinstance(entry.value, dict) and not _has_seat_keys(entry.value):
        items = [item.holding({name: item.value}) for name, item in settings.named(entry).items()]
    roster: dict[str, SeatRequest] = {}
    for item in items:
        add(roster, _seat(item), item)
    return tuple(roster.values())


def _has_seat_keys(mapping: dict[str, Any]) -> bool:
    return any(key.name in map(str.lower, mapping) for key in KEYS)


def _seat(entry: Entry) -> SeatRequest:
    if not isinstance(entry.value, dict):
        return described(entry, "")
    if len(entry.value) != 1 or _has_seat_keys(entry.value):
        return _with_keys(entry)
    [(name, detail)] = entry.value.items()
    if isinstance(detail, dict):
        return _seat(entry.holding({"name": name} | detail))
    return described(entry.holding(name), settings.text(entry.holding(detail)))


def _with_keys(entry: Entry) -> SeatRequest:
    seat = SeatRequest(**settings.fields(entry, KEYS))
    told = described(entry.holding(seat.name), "" if seat.runtime else seat.role)
    if told.runtime != FILE and (seat.runtime or not told.runtime):
        return seat
    if seat.runtime not in (None, FILE):
        raise entry.holding(seat.name).refusal(
            "is a person's seat, and names a runtime too", "Take out one of the two."
        )
    role = seat.role if seat.runtime else told.role
    return seat.but(name=told.name, role=role, runtime=told.runtime, literal=seat)


def described(name: Entry, role: str) -> SeatRequest:
    """`dana: human` says who writes the file. As a role or a name, it would seat a model."""
    seat = SeatRequest(name=_seat_name(name), role=role)
    if settings.runtime_name(role) == FILE:
        seat = seat.but(role="", runtime=FILE)
    if noted := re.fullmatch(_NOTED_PERSON, seat.name, re.I):
        bare, role = _seat_name(name.holding(noted["name"])), f"{noted['role'] or ''} {seat.role}"
        return SeatRequest(name=bare, role=role.strip(), runtime=FILE, literal=seat)
    if person := re.fullmatch(_PERSON, seat.role, re.I):
        return seat.but(role=person["role"] or "", runtime=FILE, literal=seat)
    if given := re.fullmatch(r"([^=]+?) ?= ?([\w.-]+)", seat.name):  # As `--seat` takes it.
        bare, runtime = _seat_name(name.holding(given[1])), RUNTIME.read(name.holding(given[2]))
        return seat.but(name=bare, runtime=runtime, literal=seat)
    return seat


def _seat_name(entry: Entry) -> str:
    name = re.sub(r"(?i)\.md$", "", settings.text(entry))
    if len(name) > MAX_SEAT_NAME or len(slug(name).encode()) > 3 * MAX_SEAT_NAME:
        raise entry.refusal(
            f"has a seat name of over {MAX_SEAT_NAME} characters",
            "Write a short name, a colon, and then the role.",
        )
    # A slash may join capitalised words, as in `UI/UX Designer`.
    if re.search(r"^[./~]|\.\.|\\|/$", name) or ("/" in name and name == name.lower()):
        raise entry.refusal("is a path, not a seat's name", "Use letters, digits and hyphens.")
    if not slug(name) or not name.isprintable():
        raise entry.refusal("cannot name a seat's file", "Use letters, digits and hyphens.")
    if slug(name) == "research":  # A persona, which cannot have RESEARCH.md for its file.
        return "Research Analyst"
    if slug(name) in RESERVED:
        raise entry.refusal(
            "is reserved for another file of the session",
            f"Choose another name, such as `{slug(name)}-advisor`.",
        )
    return name


def add(roster: dict[str, SeatRequest], seat: SeatRequest, entry: Entry) -> None:
    if slug(seat.name) in roster:
        raise entry.holding(seat.name).refusal(
            "is a duplicate seat", "Remove one, or give each its own name."
        )
    if len(roster) == MAX_SEATS:
        raise entry.problem(f"there are over {MAX_SEATS} seats. Remove some.")
    roster[slug(seat.name)] = seat


KEYS = (
    Key("name", Type("text", _seat_name), "A persona, or any name. Names its file.", required=True),
    Key("role", settings.PROSE, "What this seat should look at."),
    Key("runtime", RUNTIME, "Who answers. With `file` or `human`, someone else writes the file."),
    Key("weight", settings.positive(settings.NUMBER), "How much its vote counts."),
    Key("veto", FLAG, "Whether it may veto. By default, as its persona may."),
    Key("required", FLAG, "There is no quorum without it."),
)
