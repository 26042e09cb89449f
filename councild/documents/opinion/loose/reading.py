"""This module reads the body of a loose file in three steps: `outline` gathers notes, `assembling`
makes an opinion of them, and `accounting` finds what was left unread.
"""

import contextlib
import textwrap
from collections.abc import Mapping
from typing import Any

from councild.documents.opinion.loose import accounting
from councild.documents.opinion.loose.assembling import Assembler
from councild.documents.opinion.loose.notes import Notes
from councild.documents.opinion.loose.outline import Outline
from councild.model.base import Problem
from councild.model.opinion import Opinion, Reading, Unread, Wanted

_SHOWN = 200  # Characters of an unread line.


def read(
    body: str, front: Mapping[str, Any], options: tuple[str, ...], wanted: Wanted | None
) -> Reading:
    """It raises no `Problem`, but returns it. Unread front matter is reported as line 1."""
    notes = Notes(generated={"runtime", "session"} <= front.keys())
    # In a file that 0.1.0 generated, an escaped colon keeps a model's text from being a statement.
    text = body if notes.generated else body.replace("\\:", ":")
    try:
        notes.add_front_matter(front)
        Outline(notes).read(textwrap.dedent(text))
        opinion, problem = Assembler(notes, options, wanted).result()
    except Problem as error:
        return Reading(opinion=_objections(notes), problem=str(error))
    rows = body.split("\n")
    left = notes.unread | accounting.unread(notes, opinion, options, wanted)
    return Reading(
        opinion=opinion,
        unread=tuple(_unread(rows, number) for number in sorted(left)),
        problem=problem,
        title=notes.title,
        model=notes.model,
    )


def _unread(rows: list[str], number: int) -> Unread:
    if not number:
        return Unread(line=1, text="The front matter.")
    return Unread(line=number, text=rows[number - 1].strip()[:_SHOWN])


def _objections(notes: Notes) -> Opinion:
    """Return the veto and the findings of a file that is no vote, as far as it was read."""
    assembler = Assembler(notes, (), None)
    opinion = assembler.with_veto(Opinion())
    with contextlib.suppress(Problem):
        opinion = opinion.but(findings=assembler.with_items(opinion).findings)
    return opinion
