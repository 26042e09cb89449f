"""This stage gathers evidence before round 1, if the request says `research_first`.

With no runtime, the corpus is all the evidence there is. The next stage is `transcription`.
"""

from dataclasses import replace

from councild.council import keys
from councild.council.hearing import Research, answers
from councild.council.jobs import exhibits, preflight, rounds
from councild.council.outcomes import clerk
from councild.council.state import Agenda, Council
from councild.model.plan import Job
from councild.model.request import FILE, Seat
from councild.model.session import RESEARCH, Round


def gather(council: Council, agenda: Agenda) -> Research:
    if not council.request.research_first:
        return Research()
    background, key = council.snapshot.background, keys.research(council.question)
    runtime = next((seat.runtime for seat in council.roster.seats if seat.runtime != FILE), FILE)
    seat = Seat(name="researcher", title="Research", runtime=runtime)
    if runtime == FILE:
        shelved = council.snapshot.exports.get(key)
        if RESEARCH not in council.pages and not council.current.concluded:
            if not (shelved or council.snapshot.obstacle):
                only = council.request.but(artifacts=(), diff=None)
                wanted = preflight.exporting(council)
                agenda.actions.append(replace(wanted, key=key, request=only, whole=False))
                return Research(pause=agenda.pending_writes)
            notes = clerk.research_notes(background, shelved.passages if shelved else "")
            agenda.actions += council.writing(council.seal(RESEARCH, key), seat, seat.title, notes)
        return Research()
    job = Job(
        key=key,
        stage="research",
        seat=seat,
        path=RESEARCH,
        title=seat.title,
        asks=("summary", "observations", "open_questions"),
        shows=lambda: exhibits.material(council),
        sees="pack",
    )
    called = Round(seats=(seat.name,) if rounds.may_open(council) else ())
    _, states, pause = rounds.hold(council, "research", [job], called, agenda)
    failures = (state.reason for state in states if not (state.answer or pause))
    return Research(
        answer=next(iter(answers(states)), None), failure=next(failures, None), pause=pause
    )
