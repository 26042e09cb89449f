"""From a file's text to what it says: the notes are gathered, then weighed."""

import re
import textwrap
from typing import Any

from councild.documents import text as documents
from councild.documents.opinion import (
    gaps,
    lines,
    markup,
    words,
)
from councild.documents.opinion.notes import Notes
from councild.documents.opinion.outline import Outline
from councild.documents.opinion.weighing import Weighing
from councild.model.base import Problem
from councild.model.opinion import Opinion, Reading


def read(text: str, options: tuple[str, ...] = ()) -> Reading:
    """Read a councillor file or a model's answer. What is wrong with it is in `problem`."""
    notes = Notes()
    front: dict[str, Any] = {}
    try:
        if gaps.is_prompt(text):
            raise Problem("It repeats the prompt that it was sent. Give only the answer.")
        front, body = documents.split(_unwrapped(markup.printable(text)))
        front = {str(key).lower(): value for key, value in front.items()}
        notes.add_front_matter(front)
        Outline(notes).read(textwrap.dedent(body))
        opinion, problem = Weighing(notes, options).result()
    except Problem as error:
        opinion, problem = Opinion(), str(error)
    declared = [front.get(key) for key in ("seat", "name", "role")]
    model = front.get("model")
    return Reading(
        opinion=opinion,
        problem=problem,
        title=next((name for name in declared if name and isinstance(name, str)), notes.title),
        model=model if isinstance(model, str) else notes.model,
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
