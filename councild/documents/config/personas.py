"""This module reads the personas that ship in personas.yaml, and those that users add."""

from collections.abc import Sequence
from functools import cache
from importlib import resources

from councild.documents import text
from councild.documents.text import settings
from councild.documents.text.settings import Entry, Key
from councild.model.base import slug
from councild.model.request import Persona

KEYS = (
    Key("name", settings.TEXT, "What a request calls it. Replaces a namesake.", required=True),
    Key("title", settings.TEXT, "What reports call it. By default, its name."),
    Key("triggers", settings.TEXTS, "Words or phrases in a request that call for this seat."),
    Key("lens", settings.PROSE, "How it looks at a question."),
    Key("focus", settings.TEXTS, "What it checks."),
    Key("veto", settings.FLAG, "Whether it may veto over a critical risk."),
)


def load(extra: Sequence[Persona] = ()) -> dict[str, Persona]:
    return {persona.name: persona for persona in (*_shipped(), *extra)}


def read(entry: Entry) -> tuple[Persona, ...]:
    personas: dict[str, Persona] = {}
    for item in settings.items(entry):
        values = settings.fields(item, KEYS)
        name = slug(values["name"])
        if not name or name in personas:
            raise item.problem("this persona has no name of its own. Give it one.")
        title = (
            values["name"].replace("-", " ").title() if values["name"] == name else values["name"]
        )
        personas[name] = Persona(**{"title": title, **values, "name": name})
    return tuple(personas.values())


@cache
def _shipped() -> tuple[Persona, ...]:
    source = resources.files(__package__).joinpath("personas.yaml").read_text(encoding="utf-8")
    value, lines = text.load(source)
    return read(Entry(value, "personas.yaml", lines, key="personas"))
