"""This module holds the table of the keys that a request's front matter may set."""

import posixpath
import re
from collections.abc import Sequence
from typing import get_args

from councild.documents.request import seats
from councild.documents.text import settings
from councild.documents.text.settings import DOLLARS, DURATION, FLAG, RUNTIME, Entry, Key, Row, Type
from councild.model.base import MAX_SEATS
from councild.model.request import Depth, Mode, Request, SeatRequest, Shape, Style

NAME = "CONTEXT.md"
MAX_OPTIONS = 50

# The keys of note-taking tools and decision records, without their separators.
IGNORED = frozenset(
    "alias aliases author authors categories category created createdat cssclass cssclasses "  # noqa: SIM905
    "date datecreated datemodified desc description id keywords lang lastmod layout modified "
    "permalink publish published slug status subtitle summary tag tags title type uid updated "
    "updatedat consulted deciders decisionmakers informed navorder parent".split()
)


def reference() -> list[Row]:
    return settings.rows(KEYS, Request) + settings.rows(seats.KEYS, SeatRequest, "seats[].")


def _members(entry: Entry) -> int:
    if entry.value not in ("3", "5", "7"):
        raise entry.refusal("is not 3, 5 or 7", "Choose one of those, or list `seats` instead.")
    return int(entry.value)


def artifact(entry: Entry) -> str:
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
    return distinct_options(items)


def distinct_options(options: Sequence[Entry]) -> tuple[str, ...]:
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


KEYS = (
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
    Key(
        "seats", Type("list", seats.read), "Who sits: each a name, `name: role`, or the keys below."
    ),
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
        settings.list_of(Type("path", artifact)),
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
        "Read `.council/corpus/`, and add the results to it or refuse to start without it.",
    ),
    Key("follows", Type("session", _session), "An earlier session to build on."),
    Key("fixes", settings.TEXTS, "The findings to mend, by key. `councild fix` sets it."),
    Key("result_of", Type("session", _session), "Review that session's worktree instead."),
    Key("draft", FLAG, "Hold the request until this is removed."),
    Key("blind", FLAG, "Withhold model answers until the file seats have answered."),
    Key("research_first", FLAG, "Gather evidence into `RESEARCH.md` before round 1."),
    Key("examine", FLAG, "Whether the examiner grades the items. By default, not at quick depth."),
    Key("short_circuit", FLAG, "Skip the challenge if round 1 is unanimous, sure and low in risk."),
    Key("single_model", FLAG, "Let one model fill every seat.", aliases=("simulate",)),
    Key("fallback", FLAG, "Hold a deep council with one bridge only."),
)
