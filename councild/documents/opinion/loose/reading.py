"""From the body of a loose file to what it says: the notes are gathered, then weighed."""

import textwrap
from collections.abc import Mapping
from typing import Any

from councild.documents.opinion.loose.notes import Notes
from councild.documents.opinion.loose.outline import Outline
from councild.documents.opinion.loose.weighing import Weighing
from councild.model.opinion import Reading, Wanted


def read(
    body: str, front: Mapping[str, Any], options: tuple[str, ...], wanted: Wanted | None
) -> Reading:
    """Lines in `unread` are counted from the first of `body`. It may raise `Problem`."""
    notes = Notes()
    notes.add_front_matter(front)
    Outline(notes).read(textwrap.dedent(body))
    opinion, problem = Weighing(notes, options).result()
    return Reading(opinion=opinion, problem=problem, title=notes.title, model=notes.model)
