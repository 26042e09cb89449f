"""This module reads a frame: what a model made of a request before any seat answered.

`stages/framing.py` buys one. Here it is checked and bounded, and the request wins over it.
"""

from collections.abc import Collection, Mapping

from councild.council.seats import naming, phrasing
from councild.model import english
from councild.model.base import letters, slug
from councild.model.opinion import Clarification, Opinion
from councild.model.request import Request, SeatRequest, Shape
from councild.model.session import EXAMINER, FRAME, Page

FOLDER = "reviews/frames/"  # Of the bridges' own.
MOST_OPTIONS, MOST_SPECIALISTS = 12, 7
MOST_QUESTIONS, MOST_CHOICES = 3, 5
_LONGEST_NAME, _LONGEST_TEXT = 50, 400  # Characters.


def path(bridge: str) -> str:
    return f"{FOLDER}{bridge}.md"


def read(pages: Mapping[str, Page], at: str, questions: Collection[str]) -> Opinion | None:
    """The frame at this path, if it was made for one of these questions."""
    page = pages.get(at)
    if not (page and page.seal and page.seal.request in questions):
        return None
    return None if page.reading.problem or page.reading.draft else page.reading.opinion


def shape_of(request: Request, frame: Opinion | None) -> tuple[Shape, tuple[str, ...]]:
    """The kind of answer, and the options. Rules of thumb serve where the frame gives none."""
    mode = english.mode_of(request)
    guessed = phrasing.shape_of(request, mode)
    if frame is None or mode not in english.DECIDING or request.options:
        return guessed
    named = {" ".join(x.casefold().split()): x[:_LONGEST_TEXT] for x in frame.candidates}
    options = tuple(named.values()) if 2 <= len(named) <= MOST_OPTIONS else ()
    match letters(request.answer or frame.answer_kind):
        case "choice" if options:
            return "choice", options
        case "yesno":
            return "yes-no", ()
        case "open":
            return "open", ()
    return guessed


def can_name_a_seat(name: str) -> bool:
    """Whether a file may have this name. `research` may, since its persona takes another."""
    stem = slug(name)
    is_free = stem == "research" or not naming.why_no_seat(f"{stem}.md")
    is_short = max(len(name), len(stem)) <= _LONGEST_NAME
    return is_free and is_short and f"reviews/{stem}.md" not in (FRAME, EXAMINER)


def specialists(frame: Opinion | None) -> list[SeatRequest]:
    """The first few whose names can be the names of files, each once."""
    wishes = {
        slug(wanted.name): SeatRequest(name=wanted.name, role=wanted.role[:_LONGEST_TEXT])
        for wanted in (frame.specialists if frame else ())
        if can_name_a_seat(wanted.name)
    }
    return list(wishes.values())[:MOST_SPECIALISTS]


def clarifications(frame: Opinion | None) -> list[Clarification]:
    asked = (each for each in (frame.clarifications if frame else ()) if len(each.choices) > 1)
    return [each.but(choices=each.choices[:MOST_CHOICES]) for each in asked][:MOST_QUESTIONS]
