"""The chair supplies prose, from the councillors' files. The outcome is already settled."""

from councild.council.jobs import attempts, exhibits
from councild.council.outcomes import clerk, veto
from councild.council.sitting import Pause, Sitting
from councild.model.base import digest
from councild.model.plan import Job
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import CHAIR, Exhibit, Page

SYNTHESIS = "reviews/chair.md"


def seat(s: Sitting) -> Seat:
    """The chair as a seat. One that the request did not name gives way if it is disabled."""
    runtime, profiles = s.roster.chair, s.snapshot.profiles
    if not s.request.chair and runtime != CLERK and runtime not in profiles:
        runtime = next(iter(profiles), CLERK)
    return Seat(name="chair", title="Chair", runtime=runtime)


def understudy(s: Sitting, runtime: str) -> str | None:
    ready = [p.name for p in s.snapshot.profiles.values() if not p.unavailable or p.name == runtime]
    after = ready.index(runtime) + 1 if runtime in ready else 0
    return next((name for name in ready[after:] + ready[:after] if name != runtime), None)


def written_by_hand(s: Sitting) -> Page | None:
    """The chair's own CHAIR.md, unless it was written for another question or outcome."""
    page = s.pages.get(CHAIR)
    if not page or page.reading.draft or not page.text.strip():
        return None
    generated = page.ours and page.seal and page.seal.file == CHAIR
    if generated or s.predates_the_question(page):
        return None
    outcome = digest(_outcome(s))
    s.remember(chaired={page.gist: outcome} | s.current.chaired)
    return page if s.current.chaired[page.gist] == outcome else None


def _outcome(s: Sitting) -> tuple[str | None, ...]:
    return s.case.verdict, s.case.decision.outcome, s.case.decision.choice


def _job(s: Sitting) -> Job:
    chair, note = seat(s), s.current.notes.get("chair", "")
    ballots = exhibits.shuffled(s.ballots, "", s.question_key)
    said = [(v.name, v.round, float(v.seat.weight), v.page.gist) for v in (*ballots, *s.debate)]
    readings = [slot.voice.page for slot in s.transcriptions.values() if slot.voice]
    said += [(page.path, "reading", 0, page.gist) for page in readings]

    def shows() -> tuple[Exhibit, ...]:
        again, voices = exhibits.repeats(s.case, ballots), (*ballots, *s.debate)
        return (
            *(
                exhibits.file(f"{v.name}, in {v.round}", v.page, again.get(v.name, ()))
                for v in voices
            ),
            # What was read from a transcribed file stands under its seat already.
            *(exhibits.prose(page.path, page.text) for page in readings),
            *(Exhibit(f"The veto cast by {x}", why) for x, why in veto.standing(s).items()),
            exhibits.standing(s.case),
        )

    return Job(
        key=s.key("chair", sorted(said), _outcome(s), note, s.current.takes.get("chair", 0)),
        stage="chair",
        seat=chair,
        path=SYNTHESIS,
        title="The chair's synthesis",
        asks=("summary", "analysis", "risks", "would_change", "recommendations", "open_questions"),
        shows=shows,
        note=note,
        replaces="any",
        understudy=understudy(s, chair.runtime),
    )


def _may_pay(s: Sitting, job: Job) -> None:
    """One chair at a time, and only so many for edits that nobody asked to have decided."""
    chairs = [attempt for attempt in s.snapshot.attempts if attempt.stage == "chair"]
    if any(attempt.result is None for attempt in chairs):
        raise Pause("running", "A file changed; the chair will start again when it has finished.")
    paid = {attempt.key for attempt in chairs if attempt.id > s.memory.counted_from}
    allowed = s.snapshot.limits.auto_revisions + (2 if s.memory.owed else 0)
    if job.key not in paid and len(paid) >= allowed:
        raise Pause(
            "stale",
            "Councillor files have changed, and `limits.auto_revisions` is used up. "
            "`councild rerun` takes them in.",
        )


def speak(s: Sitting) -> None:
    s.minutes = clerk.minutes(s.transcript)
    job, page = _job(s), s.pages.get(SYNTHESIS)
    s.synthesis = job.key
    if job.seat.runtime == FILE:
        if written := written_by_hand(s):
            s.minutes = s.minutes.but(chair=FILE, synthesis_notes=written.text)
            s.synthesis += written.sha256
        return
    if job.seat.runtime == CLERK and (
        s.request.chair or not (page and attempts.answers(s, page, job))
    ):
        return
    slot = attempts.pursue(s, job, page)
    if slot.launches:
        _may_pay(s, job)
    if slot.active:
        s.launches += slot.launches
        raise Pause("running", f"Chair: waiting for {slot.reason or job.seat.runtime}.")
    if slot.voice is None:
        s.chair_failure = slot.reason
        return
    voice = slot.voice
    s.minutes = clerk.with_chair(s.minutes, voice.opinion, voice.model or voice.runtime)
    s.synthesis += voice.page.gist
