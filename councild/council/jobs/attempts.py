"""This module says how one job stands: its file, a paid answer, or the attempt that comes next.

It only reads. What the job needs comes back in its `SeatState`, for the caller's agenda. So
`pursue` sees each job three times: it wants a launch, then the answer written, and then reads it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from councild.council import keys
from councild.council.jobs import fidelity, fitting, retry
from councild.council.seats import roster
from councild.council.state import FRESH, Council, SeatState
from councild.council.threads import sourcing
from councild.council.transcript import Answer
from councild.model import sources
from councild.model.base import letters
from councild.model.opinion import ABSTAIN, Citation, Evidence, Opinion, Reading
from councild.model.plan import CheckQuotes, Job
from councild.model.report import SeatStatus
from councild.model.request import FILE
from councild.model.session import Attempt, Page

_AFTER_A_VERDICT = ("transcription", "chair", "plan", "implement")


def stands_for(council: Council, page: Page, job: Job) -> bool:
    """Whether a file that is there stands for the job, so that nothing is launched for it."""
    sealed_for_it = page.seal is not None and page.seal.job == job.key
    seen_to_answer = council.current.filled.get(job.path) == job.key
    if sealed_for_it or seen_to_answer:
        return True
    return job.replaces == "nothing" or (job.replaces == "ours" and not page.ours)


def pursue(council: Council, job: Job, page: Page | None, *, withhold: bool = False) -> SeatState:
    """The file if it is there, else the answer that was paid for, else the next attempt."""
    attempts = council.attempts(job.key)
    took = max((a.ended - a.started for a in attempts if a.ended), default=0)
    if page and stands_for(council, page, job):
        return read(council, job, page, took)
    if job.stage == "opinion" and council.current.filled.get(job.path) == job.key:
        reason = "its file was deleted; `councild rerun` restores the seat"
        return SeatState(seat=job.seat, path=job.path, status="withdrawn", reason=reason)
    if job.seat.runtime == FILE:
        return SeatState(seat=job.seat, path=job.path, status="pending")
    if not attempts and (state := _left_elsewhere(council, job)):
        return state

    failures: list[retry.Failure] = []
    began = None
    for attempt in attempts:
        failure = _failure(council, job, attempt)
        if attempt.result and failure is None:
            return _deliver(
                council, job, attempt, page.path if page else job.path, withhold=withhold
            )
        if failure and (attempt.id <= council.memory.forgiven or failure.fault == "cancelled"):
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

    step = _next_try(council, job, failures)
    if step.launch is None and page and job.stage == "opinion":
        # The follow-up failed, so the earlier answer stands.
        return read(council, job, page, took, claim=False)
    return SeatState(
        seat=job.seat,
        path=job.path,
        status=step.status,
        reason=step.reason,
        cause=step.cause,
        wake_at=step.at,
        active=step.launch is not None,
        launches=(step.launch,) if step.launch and step.at <= council.now else (),
        began=began,
        overloaded=any(failure.overloaded for failure in failures),
        spoke=step.launch is None and any(failure.spoke for failure in failures),
    )


def _next_try(council: Council, job: Job, failures: Sequence[retry.Failure]) -> retry.Next:
    """A runtime whose window cannot hold the job is passed over, and costs nothing."""
    profiles = dict(council.snapshot.profiles)
    step = retry.next_try(job, failures, profiles)
    while step.launch and (why := fitting.refusal(council, step.launch)):
        profiles[step.launch.runtime] = replace(profiles[step.launch.runtime], unavailable=why)
        step = retry.next_try(job, failures, profiles)
        step = replace(step, status="failed") if step.status == "skipped" else step
    return step


def _left_elsewhere(council: Council, job: Job) -> SeatState | None:
    """A job that a council left undone on another machine is not bought here unasked."""
    inherited, basis = council.current.inherited, council.current.basis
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


def _deliver(
    council: Council, job: Job, attempt: Attempt, path: str, *, withhold: bool
) -> SeatState:
    if withhold:
        reason = "has answered; withheld until the file seats have"
        return SeatState(seat=job.seat, path=job.path, status="pending", reason=reason)
    model = attempt.model or (attempt.result.model if attempt.result else None)
    reading = _as_asked(council, job, attempt.reading)
    seal = council.seal(path, job.key, attempt.runtime, model).but(reading=reading.kind)
    if job.stage == "opinion":
        seal = seal.but(vote=reading.opinion.vote_key)
    return SeatState(
        seat=job.seat, path=job.path, status="running", active=True, in_flight=True,
        actions=council.writing(seal, job.seat, job.title, _titled(job, reading)),
    )  # fmt: skip


def _as_asked(council: Council, job: Job, reading: Reading) -> Reading:
    """A frame has no say on what the request states, and a checker may have nothing to add."""
    opinion, form = reading.opinion, council.form
    if job.stage == "frame":
        return reading.but(opinion=Opinion(**{name: getattr(opinion, name) for name in job.asks}))
    if job.turn == "check" and opinion.responses and not (form.sides or form.stance(opinion)):
        return reading.but(opinion=opinion.but(position=ABSTAIN))
    return reading


def _titled(job: Job, reading: Reading) -> Reading:
    """A person who edits the examiner's file needs to see what each point is about."""
    opinion = reading.opinion
    if not (opinion.gradings or opinion.fixes):
        return reading
    titles = job.titles()
    named = {
        name: tuple(each.but(about=titles.get(each.point, "")) for each in getattr(opinion, name))
        for name in ("gradings", "fixes")
    }
    return reading.but(opinion=opinion.but(**named))


def _failure(council: Council, job: Job, attempt: Attempt) -> retry.Failure | None:
    result = attempt.result
    if result is None:
        return None
    error = result.error if result.fault else _flaw(council, job, attempt.reading, result.text)
    if not error and not result.fault:
        return None
    return retry.Failure(
        runtime=attempt.runtime,
        fault=result.fault or "unusable",
        error=error,
        ended=attempt.ended or attempt.started,
        retry_after=result.retry_after,
        overloaded=result.overloaded,
        spoke=not (result.fault or attempt.reading.opinion.unable)
        and len(letters(result.text[:200])) > 5,
    )


def _flaw(council: Council, job: Job, reading: Reading, text: str) -> str:
    """Why a model's answer is no answer."""
    opinion = reading.opinion
    if job.stage == "implement":
        return ""  # The work is in the worktree, whatever it says of it.
    if reading.problem:
        return f"the answer could not be read: {reading.problem}"
    if job.original:
        return fidelity.flaw(job.original, opinion, council.form)
    if job.stage == "opinion" and opinion.unable and not council.form.stance(opinion):
        return f"it could not answer: {opinion.unable}"
    if job.stage == "opinion":
        usable = bool(council.form.stance(_as_asked(council, job, reading).opinion))
    else:  # A reviewer may have nothing to say; a few stray words are not that.
        usable = (
            opinion.but(analysis="") != Opinion()
            or len(opinion.analysis.split()) >= 8
            or ("responses" in job.asks and "{" in text)
        )
    key, said = (
        council.form.needs if job.stage == "opinion" else "summary",
        " ".join(text[:200].split()),
    )
    return "" if usable else f"the answer is not a JSON object that gives `{key}`: {said!r}"


def read(
    council: Council, job: Job, page: Page, took: float = 0, *, claim: bool = True
) -> SeatState:
    """What a file in a seat's place amounts to. With `claim`, it is noted to answer the job."""
    reading = page.reading
    stance = council.form.stance(reading.opinion) if job.stage == "opinion" else ""
    status: SeatStatus = "answered"
    reason = ""
    if reading.draft:
        status, reason = "pending", "a draft: remove `draft: true` when it is ready"
    elif reading.problem:
        status, reason = "unclear", reading.problem
    elif job.stage == "opinion" and not stance and reading.opinion.unable:
        status, reason = "unclear", f"it holds no answer: {reading.opinion.unable}"
    elif job.stage == "opinion" and not stance:
        status, reason = "unclear", f"it does not count yet: add {council.form.wanted}"
    state = SeatState(
        seat=job.seat, path=page.path, status=status, reason=reason, page=page, took=took
    )
    if status != "answered":
        return state
    answer = _answer(council, job, page, stance)
    # A transcription's quotes are checked as its original's.
    said = reading.opinion
    fixes = (fix.citation for fix in said.fixes)
    cited = () if job.original else (*said.findings, *said.responses, *fixes)
    if council.form.needs == "observations" and not job.original:
        cited = (*cited, *sourcing.cited(sourcing.observed(said)))
        answer = replace(answer, opened=_opened(council, answer))
    evidence, checks = check(council, cited, launched=answer.launched)
    is_new = claim and council.current.filled.get(job.path) != job.key
    return replace(
        state,
        answer=replace(answer, evidence=evidence),
        actions=checks,
        fills=(job.path, job.key) if is_new else None,
    )


def _opened(council: Council, answer: Answer) -> dict[str, tuple[str, ...]]:
    """What the runtime says that it opened: in the ledger, or else in the record of a clone."""
    job = answer.page.seal.job if answer.page.seal and answer.launched else ""
    results = [each.result for each in council.attempts(job) if each.result]
    named = (name for each in results for name in (*each.files_read, *each.addresses))
    found = {*map(sources.document, named), *council.current.opened.get(job, ())}
    return {job: tuple(sorted(found))} if found else {}


def _answer(council: Council, job: Job, page: Page, stance: str) -> Answer:
    seal, opinion = page.seal, page.reading.opinion
    # Someone who starts from a copy of another seat's file does not inherit its model.
    borrowed = seal is not None and seal.file != page.path and seal.file in council.pages
    runtime = seal.runtime if seal and seal.runtime and not borrowed else FILE
    model = None if borrowed else (seal and seal.model) or page.reading.model or None
    profile = council.snapshot.profiles.get(runtime)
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
    )


def check(
    council: Council, citations: Iterable[Citation], *, launched: bool
) -> tuple[Mapping[Citation, Evidence], tuple[CheckQuotes, ...]]:
    """A quote is checked once, so that mending the code does not rewrite a past verdict."""
    known, unknown, snapshot = {}, {}, council.snapshot
    for cited in (cited for cited in citations if cited.file or cited.quote):
        key = keys.quote(council.question, council.reruns(FRESH), cited, launched=launched)
        if key in snapshot.evidence:
            known[cited] = snapshot.evidence[key]
        else:
            unknown[key] = cited
    if not unknown:
        return known, ()
    export = council.export if launched and council.export in snapshot.exports else None
    asked = council.request.diff, council.request.artifacts, council.mode.whole_project
    return known, (CheckQuotes(unknown, export, *asked, html=council.html),)
