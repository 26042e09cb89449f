"""From a file's text to what it says: the notes are gathered, then weighed."""

import re
from typing import Any

from councild.documents import text as documents
from councild.documents.opinion import markup
from councild.documents.opinion.loose import gaps, lines, words
from councild.documents.opinion.loose import reading as loose
from councild.model.base import Problem
from councild.model.opinion import Reading, Wanted


def read(
    text: str,
    options: tuple[str, ...] = (),
    wanted: Wanted | None = None,
    *,
    generated: bool = False,
) -> Reading:
    """Read a councillor file or a model's answer. What is wrong with it is in `problem`.

    Nothing is `wanted` of a reply in debate, the chair's words or a plan.
    `generated` says that councild wrote the file in the exact form, though it may be edited.
    """
    front: dict[str, Any] = {}
    try:
        if gaps.is_prompt(text):
            raise Problem("It repeats the prompt that it was sent. Give only the answer.")
        front, body = documents.split(_unwrapped(markup.printable(text)))
        front = {str(key).lower(): value for key, value in front.items()}
        reading = loose.read(body, front, options, wanted)
    except Problem as error:
        reading = Reading(problem=str(error))
    declared = [front.get(key) for key in ("seat", "name", "role")]
    model = front.get("model")
    return reading.but(
        title=next((name for name in declared if name and isinstance(name, str)), reading.title),
        model=model if isinstance(model, str) else reading.model,
        draft=words.is_true(front.get("draft")),
    )


def _unwrapped(text: str) -> str:
    """A model's answer less its thinking aloud, and less a fence around the whole."""
    if thinking := re.match(r"\s*<(think|thinking)>", text):
        _, closed, text = text.partition(f"</{thinking[1]}>")
        if not closed:
            raise Problem("It is cut off before the answer begins. Give the whole answer.")
    rows = text.strip().split("\n")
    opening = lines.FENCE.match(rows[0])
    if opening and opening[3].lower() in ("markdown", "md") and rows[-1] == opening[2]:
        return "\n".join(rows[1:-1])
    return text
