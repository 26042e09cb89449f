"""This module reads a CONTEXT.md into a `Request`, from its front matter and its `outline`.

What depends on the configuration or the mode, such as an unknown runtime, is checked later, when
the council admits the request.
"""

from collections.abc import Sequence
from datetime import datetime

from councild.documents import text as texts
from councild.documents.request import front_keys, outline, seats
from councild.documents.request.front_keys import IGNORED, NAME
from councild.documents.request.lists import Item
from councild.documents.text import settings
from councild.documents.text.settings import Entry
from councild.model import english
from councild.model.base import MAX_FILE_BYTES, Problem, digest, slug
from councild.model.request import Request, SeatRequest


def read(text: str) -> Request:
    if len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise Problem(
            f"{NAME}, line 1: the file is over {MAX_FILE_BYTES // 2**20} MB. "
            "Move long material to another file, and name it under `artifacts`."
        )
    text = texts.normalise(text)
    with settings.in_file(NAME):
        texts.refuse_conflicts(text)
        keys, lines, body = texts.split_with_lines(text)
        parts = outline.read(body, first_line=1 + text.count("\n") - body.count("\n"))
    found = settings.entries(Entry(keys, NAME, lines), front_keys.KEYS, IGNORED)
    values = settings.values(found, front_keys.KEYS)
    deadline = values.pop("deadline", None)
    front = Request(
        deadline_at=deadline.timestamp() if isinstance(deadline, datetime) else None,
        deadline_after=None if isinstance(deadline, datetime) else deadline,
        lines={name: entry.line for name, entry in found.items()},
        **values,
    )
    plain = _with_body(front, parts)
    return _as_record(front, parts.as_record, plain) if parts.as_record else plain


def identity(data: bytes) -> str:
    """Return a hash of a CONTEXT.md that is the same whatever its line endings."""
    return digest(data.replace(b"\r", b"").strip().hex())


def _as_record(front: Request, parts: outline.Outline, plain: Request) -> Request:
    """A record that is under review is material like any other, and every seat sees all of it."""
    if parts.title and not (front.mode or front.diff):
        front = front.but(mode="decision")  # The title "Audit log storage" orders no audit.
    request = _with_body(front, parts)
    if english.mode_of(request) in ("review", "audit"):
        return plain
    return request.but(links=parts.links, plain=plain)


def _with_body(request: Request, parts: outline.Outline) -> Request:
    """Add what the body says to what the front matter set."""
    artifacts = [front_keys.artifact(_entry(item, "Artifacts")) for item in parts.artifacts]
    listed = {"artifacts": parts.artifacts, "seats": parts.seats}
    request = request.but(
        question=parts.title or parts.question,
        body=parts.body,
        leading=parts.leading,
        constraints=parts.constraints,
        artifacts=tuple(dict.fromkeys([*request.artifacts, *artifacts])),
        seats=_with_specialists(request.seats, parts.seats),
    )
    deciding = english.mode_of(request) in english.DECIDING and request.answer in (None, "choice")
    if deciding and not request.options and len(parts.options) > 1:
        listed["options"] = parts.options
        request = request.but(
            options=front_keys.distinct_options([_entry(o, "Options") for o in parts.options])
        )
    lines = {name: items[0].line for name, items in listed.items() if items}
    return request.but(lines=lines | request.lines)


def _entry(item: Item, heading: str) -> Entry:
    return Entry(item.name, NAME, {(): item.line}, key=heading)


def _with_specialists(
    listed: Sequence[SeatRequest], specialists: Sequence[Item]
) -> tuple[SeatRequest, ...]:
    """A seat may stand in both places: its settings in the front matter, its role in the body."""
    roster = {slug(seat.name): seat for seat in listed}
    roleless = {name for name, seat in roster.items() if not seat.role}
    for item in specialists:
        entry = _entry(item, "Required Specialists")
        seat = seats.described(entry, item.note)
        if (name := slug(seat.name)) in roleless:
            roleless.remove(name)
            runtime = roster[name].runtime or seat.runtime
            roster[name] = roster[name].but(role=seat.role, runtime=runtime)
        else:
            seats.add(roster, seat, entry)
    return tuple(roster.values())
