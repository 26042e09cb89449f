"""This module writes the CONTEXT.md for a question that came from a command or a program."""

import re
from collections.abc import Mapping
from contextlib import suppress

from councild.documents import text as texts
from councild.documents.request import markdown, outline
from councild.model.base import Problem
from councild.model.request import SeatRequest


def write(question: str, keys: Mapping[str, object]) -> str:
    """Return a CONTEXT.md in which the question is only text.

    Keys that are None or empty are left out.
    """
    question = texts.normalise(question).strip()
    body = question if _reads_as_itself(question) else _quoted(question)
    given = {key: _plain(value) for key, value in keys.items() if value not in (None, "", (), [])}
    front = f"---\n{texts.dump(given)}---\n\n" if given else ""
    return f"{front}{body}\n"


def _quoted(question: str) -> str:
    """Return a body whose question is this text, with none of it read as Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", question))])
    return f"# Council Question\n\n{fence}\n{question}\n{fence}"


def _reads_as_itself(question: str) -> bool:
    if question.startswith(("---", "\ufeff")):
        return False
    with suppress(Problem):
        parts = outline.read(question)
        paragraphs = map(markdown.one_line, [question, *question.split("\n\n")])
        listed = parts.artifacts or parts.options or parts.as_record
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
