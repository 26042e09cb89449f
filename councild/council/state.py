"""This module holds what every stage of the planner reads, and the one thing that it writes to.

A stage reads a frozen `Council`, and returns what it found. What it wants done, or remembered for
the next look, it puts on the `Agenda`. `hearing.py` has the values that stages hand to each other.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from councild.council import keys, modes
from councild.council.seats import frames, seating
from councild.council.transcript import Answer, Past, Transcript
from councild.model.case import Case
from councild.model.material import CONVERTED, Html, Material
from councild.model.opinion import Opinion, Reading
from councild.model.plan import Action, IdentifyCode, Launch, WriteAnswer
from councild.model.report import Question, SeatStatus, Status
from councild.model.request import FILE, Request, Roster, Scope, Seat
from councild.model.session import (
    CHAIR,
    FRAME,
    PROPOSED,
    SEAL_VERSION,
    Attempt,
    Memory,
    Page,
    Proceedings,
    Seal,
    Snapshot,
)

FRESH = "*"  # For `reruns`: the whole council, on the project as it is now.
SMALL_PUSH = 200  # Lines.
CASES_KEPT = 24  # One for each round, in the council and in each of its bridges.
_NOBODY = Roster(scope=Scope(mode="decision", shape="yes-no"))


class Pause(Exception):
    """Why the council can go no further on this look."""

    def __init__(
        self, status: Status, reason: str, questions: tuple[Question, ...] = (), limit: str = ""
    ) -> None:
        self.status, self.reason, self.questions, self.limit = status, reason, questions, limit


@dataclass(frozen=True, kw_only=True)
class SeatState:
    """How one seat stands in one round."""

    seat: Seat
    path: str
    status: SeatStatus
    reason: str = ""
    cause: str = ""  # While it is being tried again: what went wrong the last time.
    page: Page | None = None
    answer: Answer | None = None
    active: bool = False  # An answer is on its way, or would be if `launches` were made.
    in_flight: bool = False
    began: float | None = None
    took: float = 0
    walk_in: bool = False
    sent_back: bool = False
    overloaded: bool = False  # Its provider has turned it away, and it is still trying.
    spoke: bool = False  # It failed with a reply that said something, and could not be read.
    within: tuple["SeatState", ...] = ()  # Of a bridge: its members, in each of its rounds.
    is_behind: bool = False  # Of a bridge: its members' files have changed since its own was made.

    # What it needs. `Agenda.note` takes all but the launches, which are its round's to allow.
    launches: tuple[Launch, ...] = ()
    actions: tuple[Action, ...] = ()
    wake_at: float = 0
    fills: tuple[str, str] | None = None  # A path, and the job that it is seen to answer.


class Agenda:
    """What one look asks for: actions, launches, a time to look again, and the next memory."""

    def __init__(self, memory: Memory, now: float) -> None:
        self.memory, self._now = memory, now
        self.actions: list[Action] = []
        self.launches: list[Launch] = []
        self.wake_at: float | None = None

    def update(self, **changes: object) -> None:
        """Change what is remembered of the session."""
        self.memory = self.memory.but(**changes)

    def remember(self, **changes: object) -> None:
        """Change what is remembered of the current question."""
        current = self.memory.current
        if any(getattr(current, name) != value for name, value in changes.items()):
            self.update(current=current.but(**changes))

    def remember_in(self, table: str, key: str, value: object) -> None:
        self.remember(**{table: getattr(self.memory.current, table) | {key: value}})

    def wake(self, at: float) -> None:
        if self._now < at < (self.wake_at or float("inf")):
            self.wake_at = at

    def note(self, state: SeatState) -> SeatState:
        """Take on what a seat needs, but for its launches."""
        self.actions += state.actions
        self.wake(state.wake_at)
        if state.fills:
            self.remember_in("filled", *state.fills)
        return state

    @property
    def pending_writes(self) -> Pause | None:
        """A stage goes on only from a folder that shows all that is known."""
        return Pause("running", "Writing.") if self.actions else None

    def pause_for_writes(self) -> None:
        """End this pass if there is something to write. The next one finds it written."""
        if self.pending_writes:
            raise self.pending_writes


@dataclass(frozen=True)
class Council:
    """A snapshot, with what is remembered of it so far. Everything here follows from those two."""

    snapshot: Snapshot
    memory: Memory
    now: float

    def after(self, agenda: Agenda) -> "Council":
        """With what the steps so far have remembered."""
        return self if agenda.memory is self.memory else replace(self, memory=agenda.memory)

    @property
    def current(self) -> Proceedings:
        return self.memory.current

    @property
    def question(self) -> str:
        """The key of the question that it sits on."""
        return self.current.question

    @property
    def pages(self) -> Mapping[str, Page]:
        return self.snapshot.pages

    @cached_property
    def request(self) -> Request:
        amendment = self.current.amendment
        return self.snapshot.request.but(**dict(amendment)) if amendment else self.snapshot.request

    @cached_property
    def roster(self) -> Roster:
        chosen, added = self.current.roster or _NOBODY, self.current.specialist
        if added is None or any(seat.name == added.name for seat in chosen.seats):
            return chosen
        return chosen.but(seats=(*chosen.seats, added))

    @cached_property
    def files(self) -> seating.Seating:
        """The files beside CONTEXT.md, each given to its seat or passed over."""
        return seating.seat_files(self.roster.seats, self.pages, "", self.form)

    @cached_property
    def calls(self) -> list[Attempt]:
        """The attempts that were made on this question."""
        return [attempt for attempt in self.snapshot.attempts if attempt.question == self.question]

    @property
    def has_begun(self) -> bool:
        """Whether any seat has been asked this question, here or on another machine."""
        sealed = (page.seal for page in self.pages.values() if page.seal and page.seal.runtime)
        return any(attempt.stage != "frame" for attempt in self.calls) or any(
            seal.file != FRAME and not seal.file.startswith(frames.FOLDER) for seal in sealed
        )

    @property
    def sees(self) -> Literal["pack", "nothing"]:
        """What a call after round 1 is shown. A council of people may have no material."""
        has_material = self.is_about_code or self.request.artifacts
        by_models = any(seat.runtime != FILE for seat in self.roster.seats)
        is_there = (has_material or by_models) and not self.snapshot.obstacle
        return "pack" if is_there else "nothing"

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
    def is_about_code(self) -> bool:
        return self.mode.whole_project or bool(self.request.diff or self.request.fixes)

    @property
    def html(self) -> Html:
        return "none" if self.is_about_code else self.mode.html

    @property
    def deadline(self) -> float | None:
        after = self.request.deadline_after
        return self.request.deadline_at if after is None else self.current.started + after

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.now >= self.deadline

    @property
    def material(self) -> Material:
        """What seats were given. A file that one of them read for itself is not unseen."""
        given = self.current.material
        ours = (attempt.result for attempt in self.calls)
        read = {
            name.removesuffix(CONVERTED)
            for result in ours
            if result and not result.fault
            for name in result.read_whole
        }
        read -= {*given.garbled, *given.withheld}
        return given.but(unseen=tuple(name for name in given.unseen if name not in read))

    @property
    def is_small_push(self) -> bool:
        """Such a sitting has round 1 and the examiner alone, so that it costs little."""
        fresh = self.current.reviewed.fresh if self.current.reviewed else None
        if fresh is None or self.depth.argues_any_dissent or self.request.examine is False:
            return False
        return (
            sum(last - first + 1 for runs in fresh.values() for first, last in runs) <= SMALL_PUSH
        )

    @property
    def identifying(self) -> IdentifyCode:
        """The action that names the code. `rerun --fresh` asks for all of it to be read again."""
        request, earlier, is_review = self.request, self.current.earlier, self.mode.whole_project
        compare = bool(is_review and earlier and earlier.is_trusted and not self.reruns(FRESH))
        return IdentifyCode(request.artifacts, request.diff, marks=is_review, compare=compare)

    @property
    def record_file(self) -> str:
        """The file that holds the decision: CHAIR.proposed.md if a person has edited CHAIR.md."""
        return PROPOSED if PROPOSED in self.pages else CHAIR

    @cached_property
    def export(self) -> str:
        return keys.export(self.question, self.request, self.reruns(FRESH))

    def reruns(self, name: str) -> int:
        """How often a person has asked for a seat or a stage again."""
        return self.current.takes.get(name, 0)

    def attempts(self, job: str) -> list[Attempt]:
        return [attempt for attempt in self.snapshot.attempts if attempt.key == job]

    def transcript(
        self,
        ballots: tuple[Answer, ...],
        replies: tuple[Answer, ...] = (),
        past: Past | None = None,
    ) -> Transcript:
        return Transcript(
            request=self.request,
            scope=self.roster.scope,
            ballots=ballots,
            debate=replies,
            past=past,
        )

    def case_of(self, transcript: Transcript) -> Case:
        """`Form.case`, cached: most of a council's twenty plans find that nothing new was said."""
        known = self.snapshot.cases
        found = next((n for n, (said, _) in enumerate(known) if said == transcript), None)
        entry = (transcript, self.form.case(transcript)) if found is None else known.pop(found)
        known[:] = [entry, *known[: CASES_KEPT - 1]]
        return entry[1]

    def predates_the_question(self, page: Page) -> bool:
        return self.memory.written_for.get(page.version, self.question) != self.question

    def seal(self, path: str, job: str, runtime: str = "", model: str | None = None) -> Seal:
        return Seal(
            version=SEAL_VERSION,
            session=self.snapshot.id,
            request=self.question,
            job=job,
            file=path,
            runtime=runtime,
            model=model or "",
        )

    def writing(
        self, seal: Seal, seat: Seat, title: str, said: Opinion | Reading
    ) -> tuple[WriteAnswer, ...]:
        """The action that writes a councillor file, or none while someone is saving there."""
        if seal.file in self.snapshot.settling:
            return ()
        reading = said if isinstance(said, Reading) else Reading(opinion=said)
        unread = tuple(part.text for part in reading.unread)
        return (WriteAnswer(seal, title, reading.opinion, seat.name, unread),)
