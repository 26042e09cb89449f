"""How one job stands: its file, the answer that was paid for, or the attempt that comes next.

Asking has effects on the sitting: an answer is queued for publishing, a quote for checking, and a
file is remembered as having filled its seat.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from councild.council.jobs import fidelity, fitting, retry
from councild.council.seats import roster
from councild.council.sitting import FRESH, SeatState, Sitting
from councild.council.transcript import Answer
from councild.model.base import letters
from councild.model.opinion import Citation, Evidence, Opinion, Reading
from councild.model.plan import CheckQuotes, Job
from councild.model.report import SeatStatus
from councild.model.request import FILE
from councild.model.session import Attempt, Page

_AFTER_A_VERDICT = ("transcription", "chair", "plan", "implement")


def answers(s: Sitting, page: Page, job: Job) -> bool:
    """Whether a file that is there stands for the job, so that nothing is launched for it."""
    sealed_for_it = page.seal is not None and page.seal.job == job.key
    seen_to_answer = s.current.filled.get(job.path) == job.key
    if sealed_for_it or seen_to_answer:
        return True
    return job.replaces == "nothing" or (job.replaces == "ours" and not page.ours)


def pursue(s: Sitting, job: Job, page: Page | None, *, withhold: bool = False) -> SeatState:
    """The file if it is there, else the answer that was paid for, else the next attempt."""
    attempts = s.attempts(job.key)
    took = max((a.ended - a.started for a in attempts if a.ended), default=0)
    if page and answers(s, page, job):
        return read(s, job, page, took)
    if job.stage == "opinion" and s.current.filled.get(job.path) == job.key:
        reason = "its file was deleted; `councild rerun` restores the seat"
        return SeatState(seat=job.seat, path=job.path, status="withdrawn", reason=reason)
    if job.seat.runtime == FILE:
        return SeatState(seat=job.seat, path=job.path, status="pending")
    if not attempts and (slot := _left_elsewhere(s, job)):
        return slot

    failures: list[retry.Failure] = []
    began = None
    for attempt in attempts:
        failure = _failure(s, job, attempt)
        if attempt.result and failure is None:
            return _deliver(s, job, attempt, page.path if page else job.path, withhold=withhold)
        if failure and (attempt.id <= s.memory.forgiven or failure.fault == "cancelled"):
            continue
        if attempt.ran_dry:  # It is the budget's to try again, or to wait for more money.
            continue
        began = began or attempt.started
        if failure is None:
            return SeatState(
                seat=job.seat,
                path=job.path,
                status="running",
                active=True,
                in_flight=True,
                began=began,
                overloaded=any(failure.overloaded for failure in failures),
            )
        failures.append(failure)

    step = _next_try(s, job, failures)
    if step.launch is None and page and job.stage == "opinion":
        return read(s, job, page, took, claim=False)  # The follow-up failed; the answer stands.
    s.wake(step.at)
    return SeatState(
        seat=job.seat,
        path=job.path,
        status=step.status,
        reason=step.reason,
        active=step.launch is not None,
        launches=(step.launch,) if step.launch and step.at <= s.now else (),
        began=began,
        overloaded=any(failure.overloaded for failure in failures),
        spoke=step.launch is None and any(failure.spoke for failure in failures),
    )


def _next_try(s: Sitting, job: Job, failures: Sequence[retry.Failure]) -> retry.Next:
    """A runtime whose window cannot hold the job is passed over, and costs nothing."""
    profiles = dict(s.snapshot.profiles)
    step = retry.next_try(job, failures, profiles)
    while step.launch and (why := fitting.refusal(s, step.launch)):
        profiles[step.launch.runtime] = replace(profiles[step.launch.runtime], unavailable=why)
        step = retry.next_try(job, failures, profiles)
        step = replace(step, status="failed") if step.status == "skipped" else step
    return step


def _left_elsewhere(s: Sitting, job: Job) -> SeatState | None:
    """A job that a council left undone on another machine is not bought here unasked."""
    inherited, basis = s.current.inherited, s.current.basis
    owner = job.path.split("/")[1] if job.path.startswith("bridges/") else job.seat.name
    if (
        not inherited
        or job.stage in _AFTER_A_VERDICT
        or (job.stage == "opinion" and owner not in inherited)
    ):
        return None
    was = next((seat for seat in (basis.absent if basis else ()) if seat.file == job.path), None)
    if was and was.status != "running":
        return SeatState(seat=job.seat, path=job.path, status=was.status, reason=was.reason)
    reason = "it gave no answer where the council sat; `councild rerun` asks it here"
    return SeatState(seat=job.seat, path=job.path, status="skipped", reason=reason)


def _deliver(s: Sitting, job: Job, attempt: Attempt, path: str, *, withhold: bool) -> SeatState:
    if withhold:
        reason = "has answered; withheld until the file seats have"
        return SeatState(seat=job.seat, path=job.path, status="pending", reason=reason)
    model = attempt.model or (attempt.result.model if attempt.result else None)
    seal = s.seal(path, job.key, attempt.runtime, model).but(reading=attempt.reading.kind)
    if job.stage == "opinion":
        seal = seal.but(vote=attempt.reading.opinion.vote_key)
    s.publish(seal, job.seat, job.title, attempt.reading)
    return SeatState(seat=job.seat, path=job.path, status="running", active=True, in_flight=True)


def _failure(s: Sitting, job: Job, attempt: Attempt) -> retry.Failure | None:
    result = attempt.result
    if result is None:
        return None
    error = result.error if result.fault else _flaw(s, job, attempt.reading, result.text)
    if not error and not result.fault:
        return None
    return retry.Failure(
        runtime=attempt.runtime,
        fault=result.fault or "unusable",
        error=error,
        ended=attempt.ended or attempt.started,
        retry_after=result.retry_after,
        spoke=not (result.fault or attempt.reading.opinion.unable)
        and len(letters(result.text[:200])) > 5,
    )


def _flaw(s: Sitting, job: Job, reading: Reading, text: str) -> str:
    """Why a model's answer is no answer."""
    opinion = reading.opinion
    if job.stage == "implement":
        return ""  # The work is in the worktree, whatever it says of it.
    if reading.problem:
        return f"the answer could not be read: {reading.problem}"
    if job.original:
        return fidelity.flaw(job.original, opinion, s.form)
    if job.stage == "opinion" and opinion.unable and not s.form.stance(opinion):
        return f"it could not answer: {opinion.unable}"
    if job.stage == "opinion":
        usable = bool(s.form.stance(opinion))
    else:  # A reviewer may have nothing to say; a few stray words are not that.
        usable = (
            opinion.but(analysis="") != Opinion()
            or len(opinion.analysis.split()) >= 8
            or ("responses" in job.asks and "{" in text)
        )
    key, said = s.form.needs if job.stage == "opinion" else "summary", " ".join(text[:200].split())
    return "" if usable else f"the answer is not a JSON object that gives `{key}`: {said!r}"


def read(s: Sitting, job: Job, page: Page, took: float = 0, *, claim: bool = True) -> SeatState:
    """What a file in a seat's place amounts to."""
    reading = page.reading
    stance = s.form.stance(reading.opinion) if job.stage == "opinion" else ""
    status: SeatStatus = "answered"
    reason = ""
    if reading.draft:
        status, reason = "pending", "a draft: remove `draft: true` when it is ready"
    elif reading.problem:
        status, reason = "unclear", reading.problem
    elif job.stage == "opinion" and not stance and reading.opinion.unable:
        status, reason = "unclear", f"it holds no answer: {reading.opinion.unable}"
    elif job.stage == "opinion" and not stance:
        status, reason = "unclear", f"it does not count yet: add {s.form.wanted}"
    elif claim and s.current.filled.get(job.path) != job.key:
        s.remember(filled=s.current.filled | {job.path: job.key})
    voice = _voice(s, job, page, stance) if status == "answered" else None
    return SeatState(
        seat=job.seat, path=page.path, status=status, reason=reason,
        page=page, voice=voice, took=took,
    )  # fmt: skip


def _voice(s: Sitting, job: Job, page: Page, stance: str) -> Answer:
    seal, opinion = page.seal, page.reading.opinion
    # Someone who starts from a copy of another seat's file does not inherit its model.
    borrowed = seal is not None and seal.file != page.path and seal.file in s.pages
    runtime = seal.runtime if seal and seal.runtime and not borrowed else FILE
    model = None if borrowed else (seal and seal.model) or page.reading.model or None
    profile = s.snapshot.profiles.get(runtime)
    # A transcription's quotes are checked as its original's.
    cited = () if job.original else (*opinion.findings, *opinion.responses)
    return Answer(
        seat=job.seat,
        page=page,
        opinion=opinion,
        stage=job.stage,
        stance=stance,
        runtime=runtime,
        model=model,
        family=roster.family_of(profile, model),
        by_agent=bool(profile and profile.is_agent),
        evidence=_check(s, cited, launched=runtime != FILE),
    )


def _check(
    s: Sitting, citations: Iterable[Citation], *, launched: bool
) -> Mapping[Citation, Evidence]:
    """A quote is checked once, so that mending the code does not rewrite a past verdict."""
    known, unknown = {}, {}
    fresh = s.current.takes.get(FRESH, 0)
    for cited in citations:
        if cited.file or cited.quote:
            key = s.key(fresh, launched, cited.file, cited.line, cited.quote)
            if key in s.snapshot.evidence:
                known[cited] = s.checked[key] = s.snapshot.evidence[key]
            else:
                unknown[key] = cited
    if unknown:
        frozen = launched and s.export in s.snapshot.exports
        asked = s.request.diff, s.request.artifacts, s.mode.whole_project
        s.actions.append(CheckQuotes(unknown, s.export if frozen else None, *asked))
    return known
