"""This module asks one seat for its opinion, and reads the files in one folder of seats.

Round 1 (`opinions`) and a bridge's own council (`bridges`) both do that.
"""

from dataclasses import dataclass, replace

from councild.council import keys
from councild.council.jobs import attempts, exhibits
from councild.council.outcomes import veto
from councild.council.outcomes.doubts import unread
from councild.council.seats import naming, roster, seating
from councild.council.stages import chair
from councild.council.state import Agenda, Council, SeatState
from councild.council.transcript import Answer
from councild.model.base import MAX_SEATS, slug
from councild.model.english import DECIDING
from councild.model.material import Material, Omission
from councild.model.opinion import ABSTAIN
from councild.model.plan import Job
from councild.model.request import FILE, Seat, SeatRequest
from councild.model.session import Exhibit, Page

_ALWAYS = ("evidence", "would_change", "open_questions", "confidence", "confidence_reason")


@dataclass(frozen=True)
class Uncounted:
    """A file that gives no vote."""

    omission: Omission
    is_unread: bool  # It may hold an answer all the same.
    state: SeatState | None = None  # How it would stand as a walk-in, which may cast a veto.


def job(council: Council, seat: Seat, bridge: Seat | None = None) -> Job:
    folder, owner = (f"bridges/{bridge.name}/", bridge.name) if bridge else ("", seat.name)
    plain, take = f"{folder}{seat.name}.md", council.reruns(f"seat:{owner}")
    path = naming.portable(plain, council.pages, council.current.filled)
    note = council.current.notes.get(f"seat:{owner}", "")
    cast = council.current.vetoes.get(seat.name, "") if take and not bridge else ""

    def shows() -> tuple[Exhibit, ...]:
        shown = exhibits.material(council)
        agents = council.snapshot.exports.get(council.export, Material()).agents
        if defined := next((x for x in agents if slug(x.name) == slug(seat.title)), None):
            shown += (exhibits.prose("How the project describes your specialty", defined.text),)
        if note and (earlier := council.pages.get(path)):
            shown += (exhibits.file("Your earlier answer", earlier, spared=True),)
        if cast:
            shown += (Exhibit("The veto that you cast earlier", cast),)
        return shown

    return Job(
        key=keys.opinion(council.question, plain, take, note),
        stage="opinion",
        seat=seat,
        path=path,
        title=seat.title,
        asks=(
            "summary",
            "analysis",
            *council.form.gives,
            *["responses"] * bool(council.current.earlier and council.current.earlier.claims),
            *_ALWAYS,
            *veto.asks(council, seat, cast=bool(cast)),
            "unable",
        ),
        shows=shows,
        note=note,
        turn="later sitting" if council.current.reviewed and council.current.reviewed.fresh else "",
        sees="pack",
        replaces="any" if take else "nothing",
        understudy=None if bridge else _understudy(council, seat),
    )


def _is_bare(council: Council, ballot: Answer) -> bool:
    """Whether it is a model's opinion on a decision that gives no evidence and no risks."""
    opinion, current = ballot.opinion, council.current
    is_decision = council.depth.challenges and council.roster.scope.mode in DECIDING
    is_early = current.sends_back and not current.first_stances
    has_grounds = opinion.evidence or opinion.risks or opinion.veto or ballot.stance == ABSTAIN
    return bool(is_decision and is_early and ballot.page.ours and not has_grounds)


def ask(council: Council, seat: Seat, page: Page | None, *, withhold: bool) -> SeatState:
    """How a seat stands in round 1. A bare opinion is sent back once, and counts meanwhile."""
    first = job(council, seat)
    again = replace(first, key=keys.sent_back(first.key), turn="sent back", replaces="ours")
    if again.key in (council.current.filled.get(first.path), page and page.seal and page.seal.job):
        return replace(attempts.pursue(council, again, page), sent_back=True)
    state = attempts.pursue(council, first, page, withhold=withhold)
    if not (ballot := state.answer) or seat.runtime == FILE:
        return state
    was_bought_here = council.attempts(first.key) and not first.note
    if not (council.attempts(again.key) or (was_bought_here and _is_bare(council, ballot))):
        return state
    earlier = exhibits.file("Your earlier answer", ballot.page, spared=True)
    again = replace(again, shows=lambda: (*first.shows(), earlier), understudy=None)
    followed = attempts.pursue(council, again, page)
    if not followed.active:
        return state
    actions = (*state.actions, *followed.actions)
    return replace(followed, page=page, answer=ballot, actions=actions, fills=state.fills)


def _understudy(council: Council, seat: Seat) -> str | None:
    """A veto is not lost with one runtime, unless the request asked for that runtime."""
    request = council.request
    pinned = (
        request.runtime
        or request.single_model
        or any(wish.runtime and slug(wish.name) == seat.name for wish in request.seats)
    )
    return chair.understudy(council, seat.runtime) if seat.veto and not pinned else None


def passed_over(council: Council, passed: seating.Passed) -> Uncounted:
    return Uncounted(passed.omission, unread.says_more(passed, council.form))


def walk_ins(
    council: Council, found: seating.Seating, seated: int, bridge: Seat | None, agenda: Agenda
) -> tuple[list[SeatState], list[Uncounted]]:
    """The files that count though no seat was kept for them, and the rest."""
    states: list[SeatState] = []
    rest = []
    for name, page in found.others.items():
        seat = roster.seat_for(SeatRequest(name=name), council.snapshot.personas)
        state = agenda.note(attempts.read(council, job(council, seat, bridge), page, claim=False))
        if state.answer is None:
            omission = Omission(name=page.path, reason=state.reason)
            rest.append(Uncounted(omission, unread.is_unread(state), state))
        elif seated + len(states) < MAX_SEATS:
            states.append(replace(state, walk_in=True))
        else:
            too_many = seating.Passed(page, f"past the limit of {MAX_SEATS} seats")
            rest.append(replace(passed_over(council, too_many), state=state))
    return states, [*rest, *(passed_over(council, each) for each in found.passed)]
