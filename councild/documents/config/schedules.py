"""This module reads the `schedules` of config.yaml, each of which holds a request that recurs."""

import re

from councild.documents.config import cron, value_types
from councild.documents.text import settings
from councild.documents.text.settings import Entry, Key, Type
from councild.model.base import Problem, slug
from councild.model.config import Schedule


def read(entry: Entry) -> tuple[Schedule, ...]:
    schedules: dict[str, Schedule] = {}
    for item in settings.items(entry):
        schedule = Schedule(**settings.fields(item, KEYS))
        if slug(schedule.name) in schedules:
            raise item.problem("another schedule has this name. Give each its own.")
        schedules[slug(schedule.name)] = schedule
    return tuple(schedules.values())


def _schedule_name(entry: Entry) -> str:
    name = settings.text(entry)
    if not re.fullmatch(r"[^\W_][\w -]{0,59}", name):
        raise entry.refusal("cannot name a folder", "Use up to 60 letters, digits and hyphens.")
    return name


def _context(entry: Entry) -> str:
    from councild.documents import request  # Only a schedule needs its many patterns.

    context = settings.verbatim(entry)
    try:
        request.read(context)
    except Problem as problem:
        raise entry.refusal("is not a valid request", f"Read as {problem}") from None
    return context


KEYS = (
    Key("name", Type("text", _schedule_name), "Names each sitting's folder.", required=True),
    Key("project", value_types.PATH, "The project that it sits in.", required=True),
    Key("cron", Type("cron", cron.read), "Five fields, with weekdays by name.", required=True),
    Key("context", Type("text", _context), "Each sitting's `CONTEXT.md`.", required=True),
)
