"""The key of a question, under which its answers are filed.

It covers the request and the kind of answer that is asked for. `Request.key` alone stands for the
kind that was first asked under it, so an `answer` that only says what was assumed buys nothing.
"""

from councild.council.seats import phrasing
from councild.model import english
from councild.model.base import digest
from councild.model.request import Request, Shape
from councild.model.session import Snapshot


def _shape(request: Request) -> Shape:
    return phrasing.shape_of(request, english.mode_of(request))[0]


def keys(request: Request) -> tuple[str, str]:
    """The two that it may have."""
    return request.key, digest(request.key, _shape(request))


def first_shape(snapshot: Snapshot) -> Shape:
    request, memory, plain = snapshot.request, snapshot.memory, snapshot.request.key
    if plain in memory.shapes:
        return memory.shapes[plain]
    # In sessions of 0.1.0, `answer` was no part of the key.
    if memory.current.question == plain and memory.current.roster:
        return memory.current.roster.scope.shape
    seals = (page.seal for page in snapshot.pages.values() if page.seal)
    if any(seal.version == 1 and seal.request == plain for seal in seals):
        return _shape(request)
    return _shape(request.but(answer=None))


def key(snapshot: Snapshot) -> str:
    plain, shaped = keys(snapshot.request)
    return plain if first_shape(snapshot) == _shape(snapshot.request) else shaped
