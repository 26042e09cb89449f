"""This module reads a file of a session folder into a `Page`, with its seal and its opinion."""

import hashlib
import re
from collections.abc import Callable, Collection
from contextlib import suppress

from councild.documents import opinion, text
from councild.documents.opinion import markup
from councild.documents.text import seal
from councild.model.base import Problem, digest
from councild.model.opinion import Reading, Wanted
from councild.model.session import (
    CHAIR,
    CONTEXT,
    DELIBERATION,
    PLAN,
    PROPOSED,
    QUESTIONS,
    RESEARCH,
    SEAL_VERSION,
    Page,
)
from councild.model.thread import THREAD, THREAD_PROPOSED

_NOT_OPINIONS = (THREAD, THREAD_PROPOSED, CONTEXT, QUESTIONS, DELIBERATION, PROPOSED)
_BOX = re.compile(r"^[ \t]*[-*+][ \t]*\[ *+([xX✓✔*]?) *\][ \t]*(.+)$", re.M)
_PROSE = (CHAIR, PLAN, RESEARCH)


def read(
    path: str,
    data: bytes,
    options: tuple[str, ...],
    redact: Callable[[str], str],
    wanted: Wanted | None = None,
) -> Page:
    """Secrets are redacted before anything is read, so that no report repeats one."""
    sha256 = hashlib.sha256(data).hexdigest()
    try:
        whole = text.decode(data)
        raw, found, ours = seal.detach(whole)
        if not ours:
            text.refuse_conflicts(raw)
    except Problem as problem:
        return Page(path=path, sha256=sha256, reading=Reading(problem=str(problem)))
    body, reading = redact(raw), Reading()
    if path not in _NOT_OPINIONS and not (path == CHAIR and ours):
        generated = found is not None and found.version >= SEAL_VERSION and not found.revision
        is_prose = path in _PROSE or (
            found and (path.startswith("reviews/") or path.count("/") > 2)
        )
        reading = opinion.read(body, options, None if is_prose else wanted, generated=generated)
    if ours and found and found.runtime:
        with suppress(Problem):  # Later readers are not told which model wrote it.
            bare = text.split(raw)[1]
            raw, body = bare, bare if body == raw else text.split(body)[1]
    words_key = digest(raw.split())
    return Page(
        path=path,
        sha256=sha256,
        twin=hashlib.sha256(_with_other_endings(data)).hexdigest(),
        text=body,
        words_key=words_key,
        content=digest(whole),
        seal=found,
        ours=ours,
        reading=reading,
    )


def _with_other_endings(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r\n" in data else data.replace(b"\n", b"\r\n")


def _options(line: str) -> set[str]:
    """Return what a box may stand for, since an option may itself end as our mark does."""
    said = markup.unescape(line).strip()
    return {said, said.removesuffix(" (recommended)")}


def tick(page: str, options: Collection[str]) -> str:
    """Return QUESTIONS.md with a tick at each of these options, and at no other."""
    return _BOX.sub(
        lambda box: f"- [{' ' if _options(box[2]).isdisjoint(options) else 'x'}] {box[2]}", page
    )


def ticked(page: Page | None) -> frozenset[str]:
    """Return the options that a person ticked in QUESTIONS.md."""
    boxes = _BOX.findall(page.text) if page else []
    return frozenset(option for mark, line in boxes if mark for option in _options(line))
