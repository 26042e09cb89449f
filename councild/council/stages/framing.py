"""This stage has a model read a request that names no seats, before any seat is asked.

The frame gives the kind of answer, the options and the specialists, or questions for the asker.
It is bought once, and `seats/frames.py` reads it on every later look. If it fails or is slow, rules
of thumb serve. The next stage is `research`.
"""

from collections.abc import Iterator
from dataclasses import replace

from councild.council import keys
from councild.council.hearing import Hearing, Opinions
from councild.council.jobs import attempts, exhibits, questions
from councild.council.seats import frames, naming, quorum, roster
from councild.council.state import Agenda, Council, Pause, SeatState
from councild.model.english import DECIDING
from councild.model.material import Material
from councild.model.plan import Cancel, Job
from councild.model.request import METHODS, Seat
from councild.model.session import FRAME, Exhibit, Round

ROUND = "framing"
PATIENCE = 300.0  # Seconds.
_OF_THE_ANSWER = {None: ("answer_kind", "candidates"), "choice": ("candidates",)}  # By `answer`.


def _job(council: Council, path: str, seat: Seat) -> Job:
    request, personas = council.request, council.snapshot.personas
    asks = ["restated"]
    if path == FRAME and council.roster.scope.mode in DECIDING and not request.options:
        asks += _OF_THE_ANSWER.get(request.answer, ())
    asks += ["specialists", *["clarifications"] * (path == FRAME and not council.is_about_code)]
    fewest, most = council.depth.seats if not request.council else (council.depth.experts,) * 2
    wanted = request.members or (most if fewest == most else f"{fewest} to {most}")

    def shows() -> Iterator[Exhibit]:
        material = council.snapshot.exports.get(council.export, Material())
        known = (p for p in personas.values() if not (request.council and p.name in METHODS))
        lists = {
            "Files that the seats will be given": material.sent[:100],
            "Personas": [f"{each.name}: {each.title}" for each in known],
            "Agents that the project defines": [
                f"{a.name}: {a.description}" for a in material.agents
            ],
        }
        yield from (exhibits.prose(label, "\n".join(rows)) for label, rows in lists.items() if rows)

    return Job(
        key=keys.frame(council.question, path),
        stage="frame",
        seat=seat.but(role=f"The council has room for {wanted} specialists."),
        path=path,
        title="The frame",
        asks=tuple(asks),
        shows=lambda: tuple(shows()),
        replaces="ours",
    )


def _awaited(council: Council, job: Job, agenda: Agenda) -> bool:
    before = agenda.memory.current.rounds.get(ROUND, Round())
    if job.path in before.closed:
        return False
    state = attempts.pursue(council, job, council.pages.get(job.path))
    is_too_late = council.has_begun or council.current.concluded
    if is_too_late and not state.actions:  # One that was paid for comes back, as after an undo.
        return False
    ends = min((state.began or council.now) + PATIENCE, council.deadline or float("inf"))
    if state.active and not state.actions and council.now >= ends:
        agenda.remember_in("rounds", ROUND, before.but(closed=(*before.closed, job.path)))
        agenda.actions += [Cancel(a.id) for a in council.attempts(job.key) if a.result is None]
    elif agenda.note(state).active:
        agenda.launches += state.launches
        agenda.wake(ends)
    return state.active


def frame(council: Council, agenda: Agenda) -> Hearing | None:
    """While the council must wait, the seats that it would have so far."""
    if not council.depth.challenges:
        return None
    framers = roster.framers(council.request, council.roster, council.snapshot)
    jobs = (_job(council, path, seat) for path, seat in framers.items())
    awaited = [job.seat.runtime for job in jobs if _awaited(council, job, agenda)]
    asked = frames.clarifications(frames.read(council.pages, FRAME, [council.question]))
    if not awaited and not (asked and _may_ask(council)):
        return None
    seats = council.roster.seats
    states = tuple(
        SeatState(seat=x, path=naming.portable(f"{x.name}.md"), status="pending") for x in seats
    )
    idle = Opinions(states=states, quorum=quorum.assess(council, states))
    if awaited:
        pause = Pause("running", f"Framing the question: waiting for {', '.join(awaited)}.")
    else:
        pause = questions.to_clarify(council, Hearing(opinions=idle), asked, agenda)
    return Hearing(opinions=replace(idle, pause=pause))


def _may_ask(council: Council) -> bool:
    """Not once anyone has answered the request as it is, or the asker has named the seats."""
    if council.current.clarified is not None or council.has_begun or council.current.concluded:
        return False
    found = council.files
    return not (found.filled or found.others or council.request.seats or council.is_about_code)
