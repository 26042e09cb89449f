"""This module makes every key under which a council files or recognises something.

A key hashes inputs, and never a prompt's wording, a time or what a parser made of a file. So an
upgrade or an undo finds the answer that was paid for. Keys are stored in ledgers and in seals:
changing what goes into one buys its answers again, and `tests/test_releases.py` fails.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Literal

from councild.council.matching import similarity
from councild.council.seats import frames, phrasing
from councild.model import english
from councild.model.base import digest
from councild.model.case import Case
from councild.model.opinion import Citation, Finding, Observation, Opinion, Proposal
from councild.model.report import Report, Veto
from councild.model.request import Request, Shape
from councild.model.session import FRAME, Page, Snapshot, Stage
from councild.model.thread import Dismissal, Thread

_SHAPING = {
    "seats", "members", "depth", "style", "council", "runtime", "chair",
    "domains", "answer", "single_model", "fallback",
}  # fmt: skip


def _shape(request: Request) -> Shape:
    return phrasing.shape_of(request, english.mode_of(request))[0]


def possible_questions(request: Request) -> tuple[str, str]:
    """The two keys that a request's question may have."""
    return request.key, digest(request.key, _shape(request))


def first_shape(snapshot: Snapshot) -> Shape:
    """The kind of answer that was first asked for under this request's words."""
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


def question(snapshot: Snapshot) -> str:
    """It covers the request and the kind of answer that is asked for.

    `Request.key` alone stands for the kind that was first asked under it, so an `answer` that only
    says what was assumed buys nothing.
    """
    request = snapshot.request
    plain, shaped = possible_questions(request)
    sealed = (page.seal.request for page in snapshot.pages.values() if page.seal)
    if request.answer and shaped in (*snapshot.memory.questions, *sealed):
        return shaped
    if frame := frames.read(snapshot.pages, FRAME, [plain]):
        framed = frames.shape_of(request.but(answer=None), frame)[0]
        return plain if request.answer in (None, framed) else shaped
    return plain if first_shape(snapshot) == _shape(request) else shaped


def roster(request: Request) -> str:
    """Of the settings that shape a roster. While it is unchanged, so is the roster."""
    request = request.but(seats=tuple(wish.literal or wish for wish in request.seats))
    return digest(request.model_dump(include=_SHAPING, exclude_defaults=True))


def framing(given: Iterable[Opinion]) -> str:
    """Of what frames give to a roster. It is empty if there are none."""
    parts = [
        (x.answer_kind, x.candidates, [(one.name, one.role) for one in x.specialists])
        for x in given
    ]
    return digest(parts) if parts else ""


def export(question: str, request: Request, take: int) -> str:
    return digest(question, request.mode, request.artifacts, request.diff, take)


def quote(question: str, take: int, cited: Citation, *, launched: bool) -> str:
    return digest(question, take, launched, cited.file, cited.line, cited.quote)


def point(seat: str, subject: str, place: tuple[object, ...]) -> str:
    return "p" + digest(seat, subject, place)[:6]


def examined_point(seat: str, item: Finding | Proposal | Observation) -> str:
    """It covers all that an item says, so a ruling on it lapses with any change to it.

    Proposals and observations in the same words are one item, whichever seats gave them.
    """
    if isinstance(item, Finding):
        said = item.title, item.description, item.severity, item.file, item.line, item.quote
        return "p" + digest(seat, said)[:6]
    texts = [item.claim] if isinstance(item, Observation) else [item.title, item.description]
    return "p" + digest([similarity.wording(text) for text in texts])[:6]


def item(kind: Literal["f", "c", "q"], text: str, place: object, taken: Collection[str]) -> str:
    """The key of a finding, claim or question that is raised for the first time.

    It starts with a letter and a digit, so that it can stand as an id in a councillor's file.
    """
    hashes = (digest(text, place, salt) for salt in count())
    made = (f"{kind}{int(each[0], 16) % 10}{each[1:6]}" for each in hashes)
    return next(key for key in made if key not in taken)


def veto(found: Veto) -> str:
    """What an override refers to. A new veto, or a new reason, needs a new override."""
    return digest([(remark.seats, remark.text) for remark in found.reasons])


# Jobs. A `take` counts how often a person has asked for one again, and a `note` is what they said.


def frame(question: str, path: str) -> str:
    return digest(question, "frame", path)


def research(question: str) -> str:
    return digest(question, "research")


def opinion(question: str, path: str, take: int, note: str) -> str:
    return digest(question, "opinion", path, take, note)


def sent_back(opinion: str) -> str:
    return digest(opinion, "sent back")


def transcription(question: str, seat: str, original: Page) -> str:
    return digest(question, "transcription", seat, original.words_key)


def bridge(question: str, own: str, heard: Iterable[Page]) -> str:
    return digest(question, "bridge", own, [page.words_key for page in heard])


def reply(question: str, stage: Stage, path: str, take: int) -> str:
    return digest(question, stage, path, take)


def _outcome(case: Case) -> tuple[str | None, ...]:
    return case.verdict, case.decision.outcome, case.decision.choice


def chair(
    question: str, said: Iterable[tuple[str, str, float, str]], case: Case, note: str, take: int
) -> str:
    """`said` has the seat, round, weight and `words_key` of each file that the chair reads."""
    return digest(question, "chair", sorted(said), _outcome(case), note, take, *standings(case))


def plan(question: str, accepted: str) -> str:
    return digest(question, "plan", accepted)


def implementation(question: str) -> str:
    return digest(question, "implement")


# Revisions, and the pages that are written from them.


def outcome(case: Case) -> str:
    """What a CHAIR.md that was written by hand is tied to."""
    return digest(_outcome(case))


def inputs(
    files: Iterable[Page],
    unopened: Sequence[str],
    roster: str,
    quorum: int | None,
    overrides: Mapping[str, str],
    dismissals: Sequence[Dismissal],
) -> str:
    """Of all that a revision is computed from."""
    named = sorted((page.path, page.content or page.sha256) for page in files)
    return digest(named, unopened, roster, quorum, overrides, *map(dict, dismissals))


def revision(
    question: str,
    used: Iterable[Page],
    case: Case,
    found: Veto | None,
    *,
    synthesis: str,
    chair_failed: bool,
    code: str | None,
) -> str:
    """A revision's fingerprint."""
    files = sorted((page.path, page.sha256) for page in used)
    vetoed = found and (veto(found), found.overridden)
    # Not their whole text, which may tell of a call that is still on its way.
    doubted = [(doubt.kind, doubt.text.partition(":")[0]) for doubt in case.doubts]
    named = [*filter(None, [code]), *standings(case)]
    return digest(question, files, synthesis, case.headline, chair_failed, vetoed, *doubted, *named)


def standings(case: Case) -> list[str]:
    """What a case owes to earlier sittings and to dismissals. It is empty if that is nothing."""
    dismissed = [f"{each.key} {each.standing_note}" for each in case.dismissed_findings]
    return [*filter(None, [case.progress]), *dismissed]


def stale(fingerprint: str) -> str:
    return f"{fingerprint}-stale"


def aborted(question: str, ended: float) -> str:
    return digest(question, "aborted", ended)


def deliberation(question: str, report: Report) -> str:
    debate = report.model_dump(include={"debate"})["debate"]
    return digest(question, debate, [seat.sha256 for seat in report.seats])


def thread(question: str, shown: Thread) -> str:
    return digest(question, shown.model_dump(exclude_defaults=True))


def questions(question: str, texts: Sequence[str]) -> str:
    return digest(question, texts)


def decision(fingerprint: str, edited: Iterable[Page]) -> str:
    """What a person accepts at gate A."""
    return digest(fingerprint, [page.words_key for page in edited])


def decision_as_first_released(synthesis: str) -> str:
    """What 0.1.0 put in the ledger for gate A."""
    return digest(synthesis)
