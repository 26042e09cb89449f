"""This module works out what a sitting is owed of the corpus and of the sittings before it.

All of that is read from their folders, so it holds on any clone. `project/corpus` does the rest.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from councild.council import modes
from councild.documents import request as requests
from councild.documents import text
from councild.documents.text import seal
from councild.engine import earlier
from councild.engine.services import Services
from councild.model import english
from councild.model.base import Problem
from councild.model.material import CORPUS
from councild.model.request import Request
from councild.model.thread import THREAD
from councild.project import files
from councild.project.artifacts import Artifact
from councild.project.corpus import share, shelf
from councild.project.visibility import Visibility
from councild.store.folder import COUNCIL, Address


def request_of(address: Address) -> Request:
    return requests.read(seal.detach(text.decode(address.read_context()))[0])


def _before(project: Path, request: Request) -> list[Address]:
    """The sittings that this one follows, the latest first."""
    found: list[Address] = []
    with suppress(OSError, Problem):
        while request.follows and request.follows not in (each.bare for each in found):
            found.append(Address(project, request.follows).or_archived())
            request = request_of(found[-1])
    return found


def _notes(address: Address, diff: str | None) -> Iterator[str]:
    """A change under review may not write notes for its own reviewers."""
    with suppress(OSError):
        for name in (
            name for name in sorted(os.listdir(address.path)) if name.lower() == shelf.NOTES
        ):
            path = f"{COUNCIL}/{address.name}/{name}"
            is_suspect = earlier.came_with_the_change(address.path / name, diff)
            if files.is_direct(address.project.resolve(), path) and not is_suspect:
                yield path


def _seen(address: Address) -> frozenset[str] | None:
    record = address.record()
    return (frozenset(record.facts.seen.split()) or None) if record else None


def _row(request: Request) -> modes.ModeRow:
    return modes.MODES[english.mode_of(request)]


def reads_corpus(request: Request) -> bool:
    return bool(request.corpus or request.research_first or _row(request).reads_corpus)


def owed(address: Address, request: Request) -> tuple[share.Wanted, tuple[str, ...]]:
    """What the sitting at `address` is owed, and those of its artifacts that are not in the corpus.

    It is not sent the pages of a sitting that it has in another form: the one that it follows or,
    in a thread, all of them.
    """
    project, mode, before = (
        address.project.resolve(),
        _row(request),
        _before(address.project, request),
    )
    written = () if mode.whole_project else request.artifacts
    artifacts = [Artifact(project, each) for each in written if CORPUS[:-1] in each]
    listed = shelf.entries(project) if reads_corpus(request) or artifacts else []
    covered = {a.written: [x.name for x in listed if a.covers(x.name)] for a in artifacts}
    named = frozenset(name for names in covered.values() for name in names)
    known = {each.bare for each in (before if mode.has_thread else before[:1])}

    def is_owed(name: str) -> bool:
        if page := shelf.own_page(project, name):
            is_repeated = page.kind == "revision" or (page.kind == "research" and mode.has_thread)
            if page.session == address.bare or (is_repeated and page.session in known):
                return False
        return reads_corpus(request)

    has_page = before and mode.reads_corpus  # In a review, round 1 stays blind.
    wanted = share.Wanted(
        entries=[each for each in listed if each.name in named or is_owed(each.name)],
        notes=[path for each in before for path in _notes(each, request.diff)],
        named=named,
        thread=f"{COUNCIL}/{before[0].name}/{THREAD}" if has_page else "",
        seen=_seen(before[0]) if before else None,
    )
    return wanted, tuple(each for each in request.artifacts if not covered.get(each))


def is_anything_new(services: Services, last: Address, request: Request) -> bool:
    """Whether a sitting on `request` would be given something that `last` was not.

    That is a document of the corpus, a changed artifact, a person's notes or their edit of
    THREAD.md. It hashes files, and converts and sends nothing. If it cannot tell, it says yes.
    """
    with suppress(OSError, Problem), services.converter() as converter:
        if not seal.detach(text.decode(last.files.read(THREAD)))[2]:
            return True
        wanted, artifacts = owed(last, request.but(follows=last.bare))
        html = "none" if request.diff else _row(request).html
        shown = Visibility(last.project, artifacts, request.diff, converter=converter, html=html)
        return share.has_news(shown, wanted)
    return True
