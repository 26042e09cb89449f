"""This stage has a model put a loose file into the contract, when code could not read all of it.

The result is `readings/<seat>.md`, which stands in for the loose reading and for nothing else: the
original keeps its seat, its hash and its standing. `fidelity` checks the model's work.
The next stage is `opinions`.
"""

from collections.abc import Sequence
from dataclasses import replace

from councild.council import keys
from councild.council.hearing import Transcriptions
from councild.council.jobs import attempts, fidelity
from councild.council.seats import naming
from councild.council.stages import chair
from councild.council.state import Agenda, Council, SeatState
from councild.model.base import MAX_SEATS
from councild.model.opinion import Reading
from councild.model.plan import Archive, Job, Launch
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import Exhibit, Page

FOLDER = "readings/"
LONGEST = 100_000  # Characters.
# The chair reads these in the original.
_SKIPPED = ("conditions", "assumptions", "alternatives", "verification")


def _is_needed(council: Council, page: Page) -> bool:
    reading = page.reading
    if reading.draft or not page.text.strip() or len(page.text) > LONGEST:
        return False
    if reading.unread:
        return True
    ungraded = council.form.needs == "findings" and reading.opinion.ungraded
    unclear = reading.problem or not (council.form.stance(reading.opinion) or reading.opinion.veto)
    return reading.kind == "loose" and not page.ours and bool(unclear or ungraded)


def _runtime(council: Council) -> str:
    """One to which this council sends its councillors' files anyway, if there is any."""
    runtime = chair.seat(council).runtime
    if runtime not in (CLERK, FILE):
        return runtime
    reviewers = council.roster.seats if council.depth.challenges else ()
    return next((seat.runtime for seat in reviewers if seat.runtime != FILE), FILE)


def _job(council: Council, name: str, page: Page) -> Job:
    exhibits = [Exhibit("The councillor's file", page.text)]
    if points := fidelity.points(page.reading, council.form):
        exhibits.append(Exhibit("Points to account for", "\n".join(points)))
    gives = [field for field in council.form.gives if field not in _SKIPPED]
    gives += ["ungraded"] * (council.form.needs == "findings")
    runtime = _runtime(council)
    return Job(
        key=keys.transcription(council.question, name, page),
        stage="transcription",
        seat=Seat(name=name, title="Transcriber", runtime=runtime),
        path=naming.portable(f"{FOLDER}{name}.md", council.pages),
        title=f"A reading of {page.path}",
        asks=("summary", *gives, "confidence", "veto", "original", "not_findings", "unable"),
        shows=lambda: tuple(exhibits),
        replaces="any",
        understudy=chair.understudy(council, runtime)
        if runtime == chair.seat(council).runtime
        else None,
        original=page,
    )


def _may_pay(council: Council, job: Job, wanted: Sequence[Launch]) -> bool:
    """Saving again and again buys only so many readings, and so do files that follow a verdict."""
    paid = {
        (attempt.seat, attempt.key)
        for attempt in council.snapshot.attempts
        if attempt.stage == job.stage and attempt.id > council.memory.counted_from
    } | {(x.job.seat.name, x.job.key) for x in wanted}
    allowed = council.snapshot.limits.auto_revisions
    if (job.seat.name, job.key) in paid:
        return True
    if council.memory.owed:
        return sum(seat == job.seat.name for seat, _ in paid) <= allowed
    return len(paid) < allowed


def _in_place_of(loose: Reading, page: Page) -> Reading:
    said, before = page.reading.opinion, loose.opinion
    if before.veto:  # No model and no edit of the reading takes an explicit veto away.
        said = said.but(veto=before.veto, veto_finding=before.veto_finding, veto_lifted=False)
    # A statement gives way only to one that is quoted.
    if page.ours and not (loose.problem or said.original or said.unable):
        said = said.but(
            verdict=before.verdict or said.verdict,
            position=before.position,
            choice=before.choice,
            scores=before.scores,
        )
    said = said.but(
        **{name: getattr(before, name) for name in (*_SKIPPED, "evidence", "responses")}
    )
    return loose.but(opinion=said, kind="transcribed", problem="", unread=page.reading.unread)


def transcribe(council: Council, agenda: Agenda) -> Transcriptions:
    """It never pauses, so that round 1 goes on meanwhile. `opinions.gather` waits for it."""
    found = council.files
    files = {n: p for n, p in (found.filled | found.others).items() if _is_needed(council, p)}
    states, pages, wanted = {}, {}, list[Launch]()
    for name, page in list(files.items())[:MAX_SEATS]:
        job = _job(council, name, page)
        state = agenda.note(attempts.pursue(council, job, council.pages.get(job.path)))
        if state.launches and not _may_pay(council, job, wanted):
            reason = "`limits.auto_revisions` is used up"
            state = SeatState(seat=job.seat, path=job.path, status="skipped", reason=reason)
        states[page.path] = state
        wanted += state.launches
        if state.answer:
            pages[page.path] = replace(page, reading=_in_place_of(page.reading, state.answer.page))
    agenda.launches += wanted
    if not council.snapshot.settling:
        current = {state.path for state in states.values()}
        written = (p for p in council.pages.values() if p.seal and p.path.startswith(FOLDER))
        agenda.actions += [Archive(page.path) for page in written if page.path not in current]
    return Transcriptions(states=states, pages=pages)
