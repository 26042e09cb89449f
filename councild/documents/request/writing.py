"""This module writes the CONTEXT.md for a question that came from a command or a program."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from councild.documents import text as texts
from councild.documents.request import markdown, outline
from councild.model.base import Problem
from councild.model.request import SeatRequest

_QUESTION = "# Council Question\n\n"
_VIEW = "## My view\n\n"
_ANY_QUESTION = "Should we?"


def write(
    question: str, keys: Mapping[str, object], *, constraints: Sequence[str] = (), view: str = ""
) -> str:
    """Return a CONTEXT.md in which the question is only text, and no view in it reaches round 1.

    Keys that are None or empty are left out.
    """
    asked, leading = outline.set_apart(texts.normalise(question).strip())
    if leading and not asked:
        raise Problem(
            "All of the question stands under a heading that is kept from round 1, such as "
            "My view. Put the question above that heading."
        )
    view = texts.normalise(view).strip()
    views = "\n\n".join(filter(None, [leading, view and f"{_VIEW}{view}"]))
    if views and outline.set_apart(f"{_ANY_QUESTION}\n\n{views}")[0] != _ANY_QUESTION:
        views = _VIEW + _fenced("\n\n".join(filter(None, [leading, view])))
    bullets = "\n".join(f"- {' '.join(each.split())}" for each in constraints)
    rest = [part for part in (bullets and f"## Constraints\n\n{bullets}", views) if part]
    # A fence or a comment that is left open would hide the headings after it.
    is_plain = _reads_as_itself(asked) and not (rest and _is_left_open(asked))
    body = "\n\n".join([asked if is_plain else _QUESTION + _fenced(asked), *rest])
    given = {key: _plain(value) for key, value in keys.items() if value not in (None, "", (), [])}
    front = f"---\n{texts.dump(given)}---\n\n" if given else ""
    return f"{front}{body}\n"


def _fenced(text: str) -> str:
    """Return a block in which none of the text is read as Markdown."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def _is_left_open(text: str) -> bool:
    return not markdown.without_hidden(f"{text}\n\n{_ANY_QUESTION}").endswith(_ANY_QUESTION)


def _reads_as_itself(question: str) -> bool:
    if question.startswith(("---", "\ufeff")):
        return False
    with suppress(Problem):
        parts = outline.read(question)
        paragraphs = map(markdown.one_line, [question, *question.split("\n\n")])
        listed = parts.artifacts or parts.options or parts.as_record
        is_quoted = parts.question and question.startswith(f"{_QUESTION}```")  # An earlier one.
        is_found = is_quoted or parts.question in paragraphs
        return parts.body == question and is_found and not listed
    return False


def _plain(value: object) -> object:
    if isinstance(value, SeatRequest):
        return value.model_dump(exclude_defaults=True)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int | float) else str(value)
