"""Having a model put a loose file into the contract, when code could not read all of it.

The result is `readings/<seat>.md`, which stands in for the loose reading and for nothing else: the
original keeps its seat, its hash and its standing. `fidelity` checks the model's work.
"""

from dataclasses import replace

from councild.council.jobs import attempts, fidelity
from councild.council.seats import seating
from councild.council.sitting import SeatState, Sitting
from councild.council.stages import chair
from councild.model.base import MAX_SEATS
from councild.model.opinion import Reading
from councild.model.plan import Archive, Job
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import Exhibit, Page

FOLDER = "readings/"
LONGEST = 100_000  # Characters.
_SKIPPED = ("assumptions", "alternatives", "verification")  # The chair reads the original.


def _is_needed(s: Sitting, page: Page) -> bool:
    reading = page.reading
    if reading.draft or not page.text.strip() or len(page.text) > LONGEST:
        return False
    if reading.unread:
        return True
    ungraded = s.form.needs == "findings" and reading.opinion.ungraded
    unclear = reading.problem or not (s.form.stance(reading.opinion) or reading.opinion.veto)
    return reading.kind == "loose" and not page.ours and bool(unclear or ungraded)


def _runtime(s: Sitting) -> str:
    """One to which this council sends its councillors' files anyway, if there is any."""
    runtime = chair.seat(s).runtime
    if runtime not in (CLERK, FILE):
        return runtime
    reviewers = s.roster.seats if s.depth.challenges else ()
    return next((seat.runtime for seat in reviewers if seat.runtime != FILE), FILE)


def _job(s: Sitting, name: str, page: Page) -> Job:
    exhibits = [Exhibit("The councillor's file", page.text)]
    if points := fidelity.points(page.reading, s.form):
        exhibits.append(Exhibit("Points to account for", "\n".join(points)))
    gives = [field for field in s.form.gives if field not in _SKIPPED]
    gives += ["ungraded"] * (s.form.needs == "findings")
    runtime = _runtime(s)
    return Job(
        key=s.key("transcription", name, page.gist),
        stage="transcription",
        seat=Seat(name=name, title="Transcriber", runtime=runtime),
        path=f"{FOLDER}{name}.md",
        title=f"A reading of {page.path}",
        asks=("summary", *gives, "confidence", "veto", "original", "not_findings", "unable"),
        shows=lambda: tuple(exhibits),
        replaces="any",
        understudy=chair.understudy(s, runtime) if runtime == chair.seat(s).runtime else None,
        original=page,
    )


def _may_pay(s: Sitting, job: Job) -> bool:
    """Saving again and again buys only so many readings, and so do files that follow a verdict."""
    paid = {
        (attempt.seat, attempt.key)
        for attempt in s.snapshot.attempts
        if attempt.stage == job.stage and attempt.id > s.memory.counted_from
    } | {(x.job.seat.name, x.job.key) for x in s.launches if x.job.stage == job.stage}
    allowed = s.snapshot.limits.auto_revisions
    if (job.seat.name, job.key) in paid:
        return True
    if s.memory.owed:
        return sum(seat == job.seat.name for seat, _ in paid) <= allowed
    return len(paid) < allowed


def _in_place_of(loose: Reading, page: Page) -> Reading:
    said, before = page.reading.opinion, loose.opinion
    if before.veto:  # No model and no edit of the reading takes an explicit veto away.
        said = said.but(veto=before.veto, veto_finding=before.veto_finding, veto_lifted=False)
    if page.ours and not (
        loose.problem or said.original or said.unable
    ):  # A statement gives way only to one that is quoted.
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


def transcribe(s: Sitting) -> None:
    """It never pauses, so that round 1 goes on meanwhile. `opinions.gather` waits for it."""
    found = seating.seat_files(s.roster.seats, s.pages, "", s.form)
    files = {n: page for n, page in (found.filled | found.others).items() if _is_needed(s, page)}
    for name, page in list(files.items())[:MAX_SEATS]:
        job = _job(s, name, page)
        slot = attempts.pursue(s, job, s.pages.get(job.path))
        if slot.launches and not _may_pay(s, job):
            reason = "`limits.auto_revisions` is used up"
            slot = SeatState(seat=job.seat, path=job.path, status="skipped", reason=reason)
        s.transcriptions[page.path] = slot
        s.launches += slot.launches
        if slot.voice:
            s.pages[page.path] = replace(page, reading=_in_place_of(page.reading, slot.voice.page))
    current = {slot.path for slot in s.transcriptions.values()}
    if not s.snapshot.settling:
        outdated = (path for path in s.pages if path.startswith(FOLDER) and path not in current)
        s.actions += [Archive(path) for path in outdated if s.pages[path].seal]
