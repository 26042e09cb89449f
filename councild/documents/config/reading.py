"""This module reads config.yaml into a `Config`, and lists its keys for the manual."""

import os
import re
from typing import get_args

from councild.documents import text as texts
from councild.documents.config import personas, runtime_keys, schedules, value_types
from councild.documents.text import settings
from councild.documents.text.settings import DOLLARS, DURATION, FLAG, Entry, Key, Row, Type
from councild.model.base import MAX_FILE_BYTES, Problem
from councild.model.config import (
    Config,
    Event,
    Kinds,
    Limits,
    McpServer,
    Notify,
    Price,
    RuntimeConfig,
    Schedule,
)
from councild.model.request import Persona

MAX_BYTES = MAX_FILE_BYTES // 8


def read(text: str, path: str, kinds: Kinds | None = None) -> Config:
    """Without `kinds`, no runtime is checked against its kind."""
    if len(text) > MAX_BYTES:
        raise Problem(f"{path}, line 1: the file is over {MAX_BYTES // 1024} KB. Shorten it.")
    with settings.in_file(path):
        value, lines = texts.load(texts.normalise(text))
    entry = Entry(value, path, lines, key=os.path.basename(path), private=True)
    config = Config(**settings.fields(entry, _KEYS))
    if kinds and config.runtimes:
        runtime_keys.check_kinds(settings.entries(entry, _KEYS)["runtimes"], config.runtimes, kinds)
    return config


def reference() -> list[Row]:
    return [
        *settings.rows(_KEYS, Config),
        *settings.rows(runtime_keys.KEYS, RuntimeConfig, "runtimes.NAME."),
        *settings.rows(runtime_keys.PRICE_KEYS, Price, "runtimes.NAME.price."),
        *settings.rows(runtime_keys.SERVER_KEYS, McpServer, "runtimes.NAME.mcp_servers.NAME."),
        *settings.rows(_LIMIT_KEYS, Limits, "limits."),
        *settings.rows(personas.KEYS, Persona, "personas[]."),
        *settings.rows(schedules.KEYS, Schedule, "schedules[]."),
        *settings.rows(_NOTIFY_KEYS, Notify, "notify."),
    ]


def _addresses(entry: Entry) -> tuple[str, ...]:
    # An Apprise address may hold commas of its own.
    if isinstance(entry.value, str):
        return tuple(re.split(r",? (?=\w+://)", settings.text(entry)))
    return tuple(map(settings.text, settings.items(entry)))


_LIMIT_KEYS = (
    Key("session_usd", DOLLARS, "The most that one session may spend."),
    Key("daily_usd", DOLLARS, "The most that all sessions may spend in a day."),
    Key("session_calls", settings.whole(0), "The most calls that one session may make."),
    Key("daily_calls", settings.whole(0), "The most calls that all sessions may make in a day."),
    Key("auto_revisions", settings.whole(0), "Paid revisions that edits may cause unasked."),
)

_NOTIFY_KEYS = (
    Key("urls", Type("list", _addresses), "Apprise addresses."),
    Key("command", value_types.COMMAND, "A program to run for each event."),
    Key("on", settings.list_of(settings.one_of(*get_args(Event))), "The events to tell of."),
)

_KEYS = (
    Key(
        "runtimes",
        Type("names and keys", runtime_keys.read),
        "What may be launched, preferred first.",
    ),
    Key("projects", settings.list_of(value_types.PATH), "What `serve` watches when given none."),
    Key("settle_seconds", DURATION, "How long a file must stay unchanged before it is used."),
    Key("sweep_seconds", settings.positive(DURATION), "How often every session is looked at."),
    Key("watch", FLAG, "React to file events. Without it, only the sweep notices changes."),
    Key("limits", settings.record(Limits, _LIMIT_KEYS), "Caps on spending."),
    Key("personas", Type("list", personas.read), "Personas of your own."),
    Key("schedules", Type("list", schedules.read), "Councils that recur."),
    Key("notify", settings.record(Notify, _NOTIFY_KEYS), "Who is told, and when."),
)
