"""CONTEXT.md: its keys, reading it into a Request, and writing one for `councild ask`.

What depends on the configuration or the mode, such as an unknown runtime, is checked later.
"""

import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, get_args

from councild.documents import text as texts
from councild.documents.request import outline
from councild.documents.text import settings
from councild.documents.text.settings import DOLLARS, DURATION, FLAG, RUNTIME, Entry, Key, Row, Type
from councild.model import english
from councild.model.base import MAX_FILE_BYTES, MAX_SEATS, RESERVED, Problem, digest, slug
from councild.model.request import FILE, Depth, Mode, Request, SeatRequest, Shape, Style

NAME = "CONTEXT.md"
MAX_SEAT_NAME = 60
MAX_OPTIONS = 50

# The keys of note-taking tools, without their separators.
_IGNORED = frozenset(
    "alias aliases author authors categories category created createdat cssclass cssclasses "  # noqa: SIM905
    "date datecreated datemodified desc description id keywords lang lastmod layout modified "
    "permalink publish published slug status subtitle summary tag tags title type uid updated "
    "updatedat".split()
)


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
    found = settings.entries(Entry(keys, NAME, lines), _KEYS, _IGNORED)
    values = settings.values(found, _KEYS)
    deadline = values.pop("deadline", None)
    request = Request(
        question=parts.question,
        body=parts.body,
        leading=parts.leading,
        deadline_at=deadline.timestamp() if isinstance(deadline, datetime) else None,
        deadline_after=None if isinstance(deadline, datetime) else deadline,
        lines={name: entry.line for name, entry in found.items()},
        **values,
    )
    return _with_lists(request, parts)


def identity(data: bytes) -> str:
    """A hash of a CONTEXT.md that is the same whatever its line endings."""
    return digest(data.replace(b"\r", b"").strip().hex())


def write(question: str, keys: Mapping[str, object]) -> str:
    """A CONTEXT.md in which the question is only text. Keys that are None or empty are left out."""
    question = texts.normalise(question).strip()
    body = question if _reads_as_itself(question) else outline.quoted(question)
    given = {key: _plain(value) for key, value in keys.items() if value not in (None, "", (), [])}
    front = f"---\n{texts.dump(given)}---\n\n" if given else ""
    return f"{front}{body}\n"


def reference() -> list[Row]:
    return settings.rows(_KEYS, Request) + settings.rows(_SEAT_KEYS, SeatRequest, "seats[].")


def _reads_as_itself(question: str) -> bool:
    if question.startswith(("---", "\ufeff")):
        return False
    with suppress(Problem):
        parts = outline.read(question)
        paragraphs = map(outline.one_line, [question, *question.split("\n\n")])
        listed = parts.artifacts or parts.options
        return parts.body == question and parts.question in paragraphs and not listed
    return False


def _plain(value: object) -> object:
    if isinstance(value, SeatRequest):
        return value.model_dump(exclude_defaults=True)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int | float) else str(value)


def _with_lists(request: Request, parts: outline.Outline) -> Request:
    """Adds what the body lists to what the front matter set."""
    artifacts = [_artifact(_entry(item, "Artifacts")) for item in parts.artifacts]
    listed = {"artifacts": parts.artifacts, "seats": parts.seats}
    request = request.but(
        artifacts=tuple(dict.fromkeys([*request.artifacts, *artifacts])),
        seats=_with_specialists(request.seats, parts.seats),
    )
    deciding = english.mode_of(request) in english.DECIDING and request.answer in (None, "choice")
    if deciding and not request.options and len(parts.options) > 1:
        listed["options"] = parts.options
        request = request.but(options=_distinct([_entry(o, "Options") for o in parts.options]))
    lines = {name: items[0].line for name, items in listed.items() if items}
    return request.but(lines=lines | request.lines)


def _entry(item: outline.Item, heading: str) -> Entry:
    return Entry(item.name, NAME, {(): item.line}, key=heading)


def _with_specialists(
    seats: Sequence[SeatRequest], specialists: Sequence[outline.Item]
) -> tuple[SeatRequest, ...]:
    """A seat may stand in both places: its settings in the front matter, its role in the body."""
    roster = {slug(seat.name): seat for seat in seats}
    roleless = {name for name, seat in roster.items() if not seat.role}
    for item in specialists:
        entry = _entry(item, "Required Specialists")
        seat = _described(entry, item.note)
        if (name := slug(seat.name)) in roleless:
            roleless.remove(name)
            runtime = roster[name].runtime or seat.runtime
            roster[name] = roster[name].but(role=seat.role, runtime=runtime)
        else:
            _add_seat(roster, seat, entry)
    return tuple(roster.values())


def _seats(entry: Entry) -> tuple[SeatRequest, ...]:
    if isinstance(entry.value, str) and re.fullmatch(r"[1-9]\d?", entry.value):
        raise entry.refusal("is a count, not a name", "List the seats, or set `members`.")
    items = settings.items(entry)
    if isinstance(entry.value, dict) and not _has_seat_keys(entry.value):
        items = [item.holding({name: item.value}) for name, item in settings.named(entry).items()]
    roster: dict[str, SeatRequest] = {}
    for item in items:
        _add_seat(roster, _seat(item), item)
    return tuple(roster.values())


def _has_seat_keys(mapping: dict[str, Any]) -> bool:
    return any(key.name in map(str.lower, mapping) for key in _SEAT_KEYS)


def _seat(entry: Entry) -> SeatRequest:
    if not isinstance(entry.value, dict):
        return _described(entry, "")
    if len(entry.value) != 1 or _has_seat_keys(entry.value):
        return SeatRequest(**settings.fields(entry, _SEAT_KEYS))
    [(name, detail)] = entry.value.items()
    if isinstance(detail, dict):
        return _seat(entry.holding({"name": name} | detail))
    return _described(entry.holding(name), settings.text(entry.holding(detail)))


def _described(name: Entry, role: str) -> SeatRequest:
    # `dana: human` says who writes the file. As a role, it would have a model answer as Dana.
    if settings.runtime_name(role) == FILE:
        return SeatRequest(name=_seat_name(name), runtime=FILE)
    return SeatRequest(name=_seat_name(name), role=role)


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


def _add_seat(roster: dict[str, SeatRequest], seat: SeatRequest, entry: Entry) -> None:
    if slug(seat.name) in roster:
        raise entry.holding(seat.name).refusal(
            "is a duplicate seat", "Remove one, or give each its own name."
        )
    if len(roster) == MAX_SEATS:
        raise entry.problem(f"there are over {MAX_SEATS} seats. Remove some.")
    roster[slug(seat.name)] = seat


def _members(entry: Entry) -> int:
    if entry.value not in ("3", "5", "7"):
        raise entry.refusal("is not 3, 5 or 7", "Choose one of those, or list `seats` instead.")
    return int(entry.value)


def _artifact(entry: Entry) -> str:
    written = settings.verbatim(entry).strip().replace("\\", "/")
    if "://" in written:
        raise entry.refusal("is an address, not a path", "Mention it in the text instead.")
    if re.search(r"[\x00-\x1f\x7f]", written):
        raise entry.refusal("holds a control character", "Use forward slashes in paths.")
    path = posixpath.normpath(written)
    if re.match(r"/|~(/|$)|[A-Za-z]:|\.\.(/|$)", path):
        raise entry.refusal(
            "is absolute or outside the project", "Give a path from the project's root."
        )
    return path + "/" if written.endswith("/") and path != "." else path


def _options(entry: Entry) -> tuple[str, ...]:
    items = settings.items(entry)
    if len(items) == 1:
        raise entry.refusal("gives nothing to choose between", "List two or more, as in `A, B`.")
    return _distinct(items)


def _distinct(options: Sequence[Entry]) -> tuple[str, ...]:
    if len(options) > MAX_OPTIONS:
        raise options[MAX_OPTIONS].problem(f"there are over {MAX_OPTIONS} options. Remove some.")
    names: dict[str, str] = {}
    for option in options:
        name = settings.text(option)
        if name.casefold() in names:
            raise option.refusal("is a duplicate option", "Give each its own name.")
        names[name.casefold()] = name
    return tuple(names.values())


def _ref(entry: Entry) -> str:
    ref = settings.text(entry)
    if not re.fullmatch(r"[\w@][\w@{}/.~^+#-]{0,200}", ref) or ".." in ref:
        raise entry.refusal(
            "looks like an option, a path or a range, not a git ref",
            "Name one branch, tag or commit, such as `main`.",
        )
    return ref


def _session(entry: Entry) -> str:
    name = settings.text(entry).removeprefix(".council/").rstrip("/")
    if not re.fullmatch(r"[^-.~/\\][^/\\]{0,254}", name) or not name.isprintable():
        raise entry.refusal(
            "looks like an option or a path, not a session",
            "Give the name of a folder in `.council`.",
        )
    return name


_SEAT_KEYS = (
    Key("name", Type("text", _seat_name), "A persona, or any name. Names its file.", required=True),
    Key("role", settings.PROSE, "What this seat should look at."),
    Key("runtime", RUNTIME, "Who answers. With `file` or `human`, someone else writes the file."),
    Key("weight", settings.positive(settings.NUMBER), "How much its vote counts."),
    Key("veto", FLAG, "Whether it may veto. By default, as its persona may."),
    Key("required", FLAG, "There is no quorum without it."),
)

_KEYS = (
    Key(
        "mode",
        settings.one_of(*get_args(Mode), advice="decision", architecture="decision"),
        "The kind of council. By default `decision`, or what the request plainly asks for.",
        aliases=("goal",),
    ),
    Key(
        "depth",
        settings.one_of(*get_args(Depth), thorough="deep"),
        "How many seats and rounds. `thorough` means `deep`.",
        aliases=("intensity",),
    ),
    Key("council", settings.one_of("deep"), "A council of councils, one for each runtime."),
    Key("seats", Type("list", _seats), "Who sits: each a name, `name: role`, or the keys below."),
    Key("members", Type("3, 5, 7", _members), "How many seats to choose from the personas."),
    Key("runtime", RUNTIME, "The runtime of seats that name none."),
    Key("chair", RUNTIME, "A runtime, `clerk` (code only, free) or `file` (a person writes it)."),
    Key("implementer", RUNTIME, "The runtime that carries out an approved plan."),
    Key("quorum", settings.whole(1, MAX_SEATS), "How many seats must answer."),
    Key("grace", DURATION, "How long launched seats get once quorum is met."),
    Key("deadline", settings.MOMENT, "When to stop waiting. A date means the end of that day."),
    Key("max_cost", DOLLARS, "A cap for this session. It can only lower the configured limit."),
    Key(
        "artifacts",
        settings.list_of(Type("path", _artifact)),
        "Files, folders or globs to read, from the project's root.",
        aliases=("artefacts",),
    ),
    Key("diff", Type("git ref", _ref), "Review the working tree against its merge base with this."),
    Key("options", Type("list", _options), "The alternatives that seats score from 1 to 5."),
    Key(
        "answer",
        settings.one_of(*get_args(Shape)),
        "The kind of answer wanted. By default, read from the question.",
    ),
    Key("domains", settings.TEXTS, "Fields of expertise to seat first."),
    Key("style", settings.one_of(*get_args(Style)), "Shifts the roster and the tone."),
    Key(
        "corpus",
        settings.one_of("append", "require"),
        "Add the results to `.council/corpus/`, or refuse to start without it.",
    ),
    Key("follows", Type("session", _session), "An earlier session to build on."),
    Key("draft", FLAG, "Hold the request until this is removed."),
    Key("blind", FLAG, "Withhold model answers until the file seats have answered."),
    Key("research_first", FLAG, "Gather evidence into `RESEARCH.md` before round 1."),
    Key("short_circuit", FLAG, "Skip the challenge if round 1 is unanimous, sure and low in risk."),
    Key("single_model", FLAG, "Let one model fill every seat.", aliases=("simulate",)),
    Key("fallback", FLAG, "Hold a deep council with one bridge only."),
)
