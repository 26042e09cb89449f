"""One pass of the planner over one snapshot.

The stages run from the top on every look, as if for the first time. Each asks the sitting for what
it needs. What is there is returned; what is not becomes an action, and the stage raises `Pause`.
So a restart, an edit and a finished job are all the same thing: another look.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from councild.council import modes, retry, roster
from councild.council.transcript import Transcript, Voice
from councild.model.base import digest
from councild.model.material import Omission
from councild.model.opinion import Citation, Evidence, Opinion, Reading
from councild.model.plan import Action, Check, Job, Launch, Publish
from councild.model.report import Case, Gate, Minutes, Question, Quorum, Report, SeatStatus, Status
from councild.model.request import FILE, Roster, Scope, Seat
from councild.model.session import Attempt, Page, Proceedings, Seal, Snapshot

FRESH = "*"  # In `takes`: the whole council, on the project as it is now.


class Pause(Exception):
    """The council can go no further on this look."""

    def __init__(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason


@dataclass(frozen=True, kw_only=True)
class Slot:
    """How one seat stands in one round."""

    seat: Seat
    path: str
    status: SeatStatus
    reason: str = ""
    page: Page | None = None
    voice: Voice | None = None
    active: bool = False  # An answer is on its way, or would be if `launches` were made.
    in_flight: bool = False
    launches: tuple[Launch, ...] = ()
    began: float | None = None
    took: float = 0
    walk_in: bool = False


class Sitting:
    def __init__(self, snapshot: Snapshot, now: float) -> None:
        self.snapshot, self.now = snapshot, now
        self.pages = snapshot.pages
        self.memory = snapshot.memory
        self.request = snapshot.request
        self.question = snapshot.request.key
        self._attempts: dict[str, list[Attempt]] = {}
        for attempt in snapshot.attempts:
            self._attempts.setdefault(attempt.key, []).append(attempt)

        # What the stages establish.
        self.roster = Roster(scope=Scope(mode="decision", shape="yes-no"))
        self.slots: list[Slot] = []  # Of round 1.
        self.ignored: list[Omission] = list(snapshot.ignored)
        self.quorum = Quorum()
        self.ballots: tuple[Voice, ...] = ()
        self.rounds: dict[str, list[Slot]] = {}  # Of the debate.
        self.debate_ended = ""
        self.skipped: dict[str, str] = {}
        self.case = Case()
        self.minutes = Minutes()
        self.chair_failure = ""
        self.synthesis = ""  # Names the case together with the chair's words.
        self.revision: Report | None = None
        self.gates: tuple[Gate, ...] = ()
        self.questions: tuple[Question, ...] = ()

        # What they ask for.
        self.actions: list[Action] = []
        self.launches: list[Launch] = []
        self.wake_at: float | None = None

    @property
    def current(self) -> Proceedings:
        return self.memory.current

    @property
    def form(self) -> modes.Form:
        return modes.form(self.roster.scope)

    @property
    def depth(self) -> modes.DepthRow:
        return modes.DEPTHS[self.request.depth]

    @property
    def mode(self) -> modes.ModeRow:
        return modes.MODES[self.roster.scope.mode]

    @property
    def deadline(self) -> float | None:
        after = self.request.deadline_after
        return self.request.deadline_at if after is None else self.current.started + after

    @property
    def debate(self) -> tuple[Voice, ...]:
        return tuple(slot.voice for slots in self.rounds.values() for slot in slots if slot.voice)

    @property
    def transcript(self) -> Transcript:
        return Transcript(
            request=self.request, scope=self.roster.scope, ballots=self.ballots, debate=self.debate
        )

    @property
    def export(self) -> str:
        fresh = self.current.takes.get(FRESH, 0)
        request = self.request
        return digest(self.question, request.mode, request.artifacts, request.diff, fresh)

    def remember(self, **changes: object) -> None:
        self.memory = self.memory.but(current=self.current.but(**changes))

    def wake(self, at: float) -> None:
        if self.now < at < (self.wake_at or float("inf")):
            self.wake_at = at

    def catch_up(self) -> None:
        """Go on only from a folder that shows all that is known."""
        if self.actions:
            raise Pause("running", "Writing.")

    def key(self, *inputs: object) -> str:
        return digest(self.question, *inputs)

    def attempts(self, key: str) -> list[Attempt]:
        return self._attempts.get(key, [])

    def seal(self, path: str, job: str, runtime: str = "", model: str | None = None) -> Seal:
        return Seal(
            session=self.snapshot.id,
            request=self.question,
            job=job,
            file=path,
            runtime=runtime,
            model=model or "",
        )

    def publish(self, seal: Seal, seat: Seat, title: str, opinion: Opinion) -> None:
        if seal.file not in self.snapshot.settling:
            self.actions.append(Publish(seal, title, opinion, seat.name))

    def answers(self, page: Page, job: Job) -> bool:
        """Whether a file that is there stands for the job, so that nothing is launched for it."""
        if job.key in (page.seal and page.seal.job, self.current.filled.get(job.path)):
            return True
        return job.replaces == "nothing" or (job.replaces == "ours" and not page.ours)

    def pursue(self, job: Job, page: Page | None, *, withhold: bool = False) -> Slot:
        """The file if it is there, else the answer that was paid for, else the next attempt."""
        attempts = self.attempts(job.key)
        took = max((a.ended - a.started for a in attempts if a.ended), default=0)
        if page and self.answers(page, job):
            return self.read(job, page, took)
        if job.stage == "opinion" and self.current.filled.get(job.path) == job.key:
            reason = "its file was deleted; `councild rerun` restores the seat"
            return Slot(seat=job.seat, path=job.path, status="withdrawn", reason=reason)
        if job.seat.runtime == FILE:
            return Slot(seat=job.seat, path=job.path, status="pending")

        failures, began = [], None
        for attempt in attempts:
            failure = self._failure(job, attempt)
            if attempt.result and failure is None:
                return self._deliver(job, attempt, withhold=withhold)
            if failure and (attempt.id <= self.memory.forgiven or failure.fault == "cancelled"):
                continue
            began = began or attempt.started
            if failure is None:
                return Slot(
                    seat=job.seat,
                    path=job.path,
                    status="running",
                    active=True,
                    in_flight=True,
                    began=began,
                )
            failures.append(failure)

        step = retry.next_try(job, failures, self.snapshot.profiles)
        if step.launch is None and page and job.stage == "opinion":
            return self.read(
                job, page, took, claim=False
            )  # The follow-up failed; the answer stands.
        self.wake(step.at)
        return Slot(
            seat=job.seat,
            path=job.path,
            status=step.status,
            reason=step.reason,
            active=step.launch is not None,
            launches=(step.launch,) if step.launch and step.at <= self.now else (),
            began=began,
        )

    def _deliver(self, job: Job, attempt: Attempt, *, withhold: bool) -> Slot:
        if withhold:
            reason = "has answered; withheld until the file seats have"
            return Slot(seat=job.seat, path=job.path, status="pending", reason=reason)
        model = attempt.model or (attempt.result.model if attempt.result else None)
        seal = self.seal(job.path, job.key, attempt.runtime, model)
        self.publish(seal, job.seat, job.title, attempt.reading.opinion)
        return Slot(seat=job.seat, path=job.path, status="running", active=True, in_flight=True)

    def _failure(self, job: Job, attempt: Attempt) -> retry.Failure | None:
        result = attempt.result
        if result is None:
            return None
        error = result.error if result.fault else self._flaw(job, attempt.reading, result.text)
        if not error and not result.fault:
            return None
        return retry.Failure(
            runtime=attempt.runtime,
            fault=result.fault or "unusable",
            error=error,
            ended=attempt.ended or attempt.started,
            retry_after=result.retry_after,
        )

    def _flaw(self, job: Job, reading: Reading, text: str) -> str:
        """Why a model's answer is no answer."""
        opinion = reading.opinion
        if job.stage == "implement":
            return ""  # The work is in the worktree, whatever it says of it.
        if reading.problem:
            return f"the answer could not be read: {reading.problem}"
        if job.stage == "opinion":
            usable = bool(self.form.stance(opinion))
        elif opinion.but(analysis="") != Opinion():
            usable = True
        else:  # A reviewer may have nothing to say; a few stray words are not that.
            usable = len(opinion.analysis.split()) >= 8 or ("responses" in job.asks and "{" in text)
        said = " ".join(text[:200].split())
        return "" if usable else f"the answer lacks what was asked for: {said!r}"

    def read(self, job: Job, page: Page, took: float = 0, *, claim: bool = True) -> Slot:
        """What a file in a seat's place amounts to."""
        reading = page.reading
        stance = self.form.stance(reading.opinion) if job.stage == "opinion" else ""
        status: SeatStatus = "answered"
        reason = ""
        if reading.draft:
            status, reason = "pending", "a draft: remove `draft: true` when it is ready"
        elif reading.problem:
            status, reason = "unclear", reading.problem
        elif job.stage == "opinion" and not stance:
            status, reason = "unclear", f"it does not count yet: add {self.form.wanted}"
        elif claim and self.current.filled.get(job.path) != job.key:
            self.remember(filled=self.current.filled | {job.path: job.key})
        voice = self._voice(job, page, stance) if status == "answered" else None
        return Slot(
            seat=job.seat, path=page.path, status=status, reason=reason,
            page=page, voice=voice, took=took,
        )  # fmt: skip

    def _voice(self, job: Job, page: Page, stance: str) -> Voice:
        seal, opinion = page.seal, page.reading.opinion
        # Someone who starts from a copy of another seat's file does not inherit its model.
        borrowed = seal is not None and seal.file != page.path and seal.file in self.pages
        runtime = seal.runtime if seal and seal.runtime and not borrowed else FILE
        model = None if borrowed else (seal and seal.model) or page.reading.model or None
        profile = self.snapshot.profiles.get(runtime)
        return Voice(
            seat=job.seat,
            page=page,
            opinion=opinion,
            stage=job.stage,
            stance=stance,
            runtime=runtime,
            model=model,
            family=roster.family_of(profile, model),
            by_agent=bool(profile and profile.is_agent),
            evidence=self._check((*opinion.findings, *opinion.responses), launched=runtime != FILE),
        )

    def _check(
        self, citations: Iterable[Citation], *, launched: bool
    ) -> Mapping[Citation, Evidence]:
        """A quote is checked once, so that mending the code does not rewrite a past verdict."""
        known, unknown = {}, {}
        fresh = self.current.takes.get(FRESH, 0)
        for cited in citations:
            if cited.file or cited.quote:
                key = self.key(fresh, launched, cited.file, cited.line, cited.quote)
                if key in self.snapshot.evidence:
                    known[cited] = self.snapshot.evidence[key]
                else:
                    unknown[key] = cited
        if unknown:
            frozen = launched and self.export in self.snapshot.exports
            self.actions.append(Check(unknown, self.export if frozen else None, self.request.diff))
        return known
