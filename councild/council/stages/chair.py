"""This stage has the chair write the prose of the record. The outcome is already settled.

With no model in the chair, the clerk quotes the councillors. The next stage is `verdict`.
"""

from collections.abc import Sequence
from dataclasses import replace

from councild.council import keys
from councild.council.hearing import Hearing, Speech
from councild.council.jobs import attempts, exhibits
from councild.council.outcomes import clerk, veto
from councild.council.state import Agenda, Council, Pause
from councild.council.transcript import Answer
from councild.model.case import Case
from councild.model.english import DECIDING
from councild.model.plan import Job
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import CHAIR, Exhibit

SYNTHESIS = "reviews/chair.md"


def seat(council: Council) -> Seat:
    """The chair as a seat. One that the request did not name gives way if it is disabled."""
    runtime, profiles = council.roster.chair, council.snapshot.profiles
    if not council.request.chair and runtime != CLERK and runtime not in profiles:
        runtime = next(iter(profiles), CLERK)
    return Seat(name="chair", title="Chair", runtime=runtime)


def runtime_for_rulings(council: Council, ballots: Sequence[Answer]) -> str:
    """The runtime for the chair's other duties: its own, or else one that has answered."""
    runtime = seat(council).runtime
    if runtime not in (CLERK, FILE):
        return runtime
    return next((ballot.runtime for ballot in ballots if ballot.launched), FILE)


def understudy(council: Council, runtime: str) -> str | None:
    ready = [
        p.name for p in council.snapshot.profiles.values() if not p.unavailable or p.name == runtime
    ]
    after = ready.index(runtime) + 1 if runtime in ready else 0
    return next((name for name in ready[after:] + ready[:after] if name != runtime), None)


def _by_hand(council: Council, case: Case, taken: Speech, agenda: Agenda) -> Speech:
    """The chair's own CHAIR.md, unless it was written for another question or outcome."""
    page = council.pages.get(CHAIR)
    if not page or page.reading.draft or not page.text.strip():
        return taken
    generated = page.ours and page.seal and page.seal.file == CHAIR
    if generated or council.predates_the_question(page):
        return taken
    written_for = council.current.chaired.get(page.words_key, keys.outcome(case))
    agenda.remember_in("chaired", page.words_key, written_for)
    if written_for != keys.outcome(case):
        return taken
    minutes = taken.minutes.but(chair=FILE, synthesis_notes=page.text)
    return Speech(minutes=minutes, key=taken.key + page.sha256)


def _asks(council: Council, case: Case) -> tuple[str, ...]:
    is_open = case.decision.outcome in ("recommendation", "synthesis")
    asks = ["headline"] * (is_open or bool(case.conditions))
    asks += ["summary", "analysis", *["conditions"] * bool(case.conditions)]
    if council.roster.scope.mode in DECIDING:
        asks += ["option_cases", "risk_register"]
    else:
        asks += ["risks"]
    return (*asks, "assumptions", "would_change", "recommendations", "open_questions")


def _job(council: Council, hearing: Hearing, case: Case) -> Job:
    chair, note = seat(council), council.current.notes.get("chair", "")
    ballots = exhibits.shuffled(hearing.ballots, "", council.question)
    everyone = (*ballots, *hearing.replies)
    readings = [answer.page for answer in hearing.transcriptions.answers]
    said = [(a.name, a.round, float(a.seat.weight), a.page.words_key) for a in everyone]
    said += [(page.path, "reading", 0, page.words_key) for page in readings]

    def shows() -> tuple[Exhibit, ...]:
        again, vetoes = exhibits.repeats(case, ballots), veto.standing(hearing, case)
        return (
            *exhibits.material(council),
            *(
                exhibits.file(f"{a.name}, in {a.round}", a.page, again.get(a.name, ()))
                for a in ballots
            ),
            *exhibits.replies(council.transcript(hearing.ballots, hearing.replies)),
            # What was read from a transcribed file stands under its seat already.
            *(exhibits.prose(page.path, page.text) for page in readings),
            *(Exhibit(f"The veto cast by {name}", why) for name, why in vetoes.items()),
            exhibits.standing(case),
        )

    return Job(
        key=keys.chair(council.question, said, case, note, council.reruns("chair")),
        stage="chair",
        seat=chair,
        path=SYNTHESIS,
        title="The chair's synthesis",
        asks=_asks(council, case),
        shows=shows,
        sees=council.sees,
        note=note,
        replaces="any",
        understudy=understudy(council, chair.runtime),
    )


def _why_not_pay(council: Council, job: Job) -> Pause | None:
    """One chair at a time, and only so many for edits that nobody asked to have decided."""
    chairs = [attempt for attempt in council.snapshot.attempts if attempt.stage == "chair"]
    if any(attempt.result is None for attempt in chairs):
        return Pause("running", "A file changed; the chair will start again when it has finished.")
    paid = {attempt.key for attempt in chairs if attempt.id > council.memory.counted_from}
    allowed = council.snapshot.limits.auto_revisions + (2 if council.memory.owed else 0)
    if job.key in paid or len(paid) < allowed:
        return None
    return Pause(
        "stale",
        "Councillor files have changed, and `limits.auto_revisions` is used up. "
        "`councild rerun` takes them in.",
    )


def speak(council: Council, hearing: Hearing, case: Case, agenda: Agenda) -> Speech:
    job, page = _job(council, hearing, case), council.pages.get(SYNTHESIS)
    taken = Speech(
        minutes=clerk.minutes(council.transcript(hearing.ballots, hearing.replies)), key=job.key
    )
    if job.seat.runtime == FILE:
        return _by_hand(council, case, taken, agenda)
    came_along = page and attempts.stands_for(council, page, job) and not council.request.chair
    is_spared = council.is_small_push and not council.request.chair
    if (job.seat.runtime == CLERK or is_spared) and not came_along:
        return taken
    state = agenda.note(attempts.pursue(council, job, page))
    if state.launches and (pause := _why_not_pay(council, job)):
        return replace(taken, pause=pause)
    if state.active:
        agenda.launches += state.launches
        waiting = Pause("running", f"Chair: waiting for {state.reason or job.seat.runtime}.")
        return replace(taken, pause=waiting)
    if (answer := state.answer) is None:
        return replace(taken, failure=state.reason)
    minutes = clerk.with_chair(taken.minutes, answer, case, hearing.ballots)
    return Speech(minutes=minutes, key=job.key + answer.page.words_key)
