"""One pass of the planner over one snapshot.

The stages run from the top on every look, as if for the first time. Each asks the sitting for what
it needs. What is there is returned; what is not becomes an action, and the stage raises `Pause`.
So a restart, an edit and a finished job are all the same thing: another look.
"""

from dataclasses import dataclass

from councild.council import modes, question
from councild.council.transcript import Answer, Transcript
from councild.model.base import digest
from councild.model.material import Material, Omission
from councild.model.opinion import Evidence, Opinion, Reading
from councild.model.plan import Action, Launch, WriteAnswer
from councild.model.report import (
    Case,
    Gate,
    Minutes,
    Question,
    Quorum,
    Report,
    SeatStatus,
    Status,
)
from councild.model.request import Roster, Scope, Seat
from councild.model.session import (
    CHAIR,
    PROPOSED,
    SEAL_VERSION,
    Attempt,
    Page,
    Proceedings,
    Seal,
    Snapshot,
)

FRESH = "*"  # In `takes`: the whole council, on the project as it is now.
CASES_KEPT = 6  # One for each round, and two to spare.


class Pause(Exception):
    """The council can go no further on this look."""

    def __init__(self, status: Status, reason: str) -> None:
        self.status, self.reason = status, reason


@dataclass(frozen=True, kw_only=True)
class SeatState:
    """How one seat stands in one round."""

    seat: Seat
    path: str
    status: SeatStatus
    reason: str = ""
    page: Page | None = None
    voice: Answer | None = None
    active: bool = False  # An answer is on its way, or would be if `launches` were made.
    in_flight: bool = False
    launches: tuple[Launch, ...] = ()
    began: float | None = None
    took: float = 0
    walk_in: bool = False
    overloaded: bool = False  # Its provider has turned it away, and it is still trying.
    spoke: bool = False  # It failed with a reply that said something, and could not be read.


class Sitting:
    def __init__(self, snapshot: Snapshot, now: float) -> None:
        self.snapshot, self.now = snapshot, now
        self.pages = dict(snapshot.pages)  # A transcription replaces the reading of its page.
        self.memory = snapshot.memory
        self.request = snapshot.request
        self.question_key = question.key(snapshot)
        self._attempts: dict[str, list[Attempt]] = {}
        for attempt in snapshot.attempts:
            self._attempts.setdefault(attempt.key, []).append(attempt)

        # What the stages establish.
        self.roster = Roster(scope=Scope(mode="decision", shape="yes-no"))
        self.slots: list[SeatState] = []  # Of round 1.
        self.ignored: list[Omission] = list(snapshot.ignored)
        self.unread = list(snapshot.unopened)  # Of those, the ones that may hold an answer.
        self.transcriptions: dict[str, SeatState] = {}  # By the path of the original.
        self.vetoes: dict[str, str] = {}  # By seat: those that stand, and that no ballot shows.
        self.checked: dict[str, Evidence] = {}
        self.quorum = Quorum()
        self.ballots: tuple[Answer, ...] = ()
        self.rounds: dict[str, list[SeatState]] = {}  # Of the debate.
        self.debate_ended = ""
        self.skipped: dict[str, str] = {}
        self.unwritten: set[str] = set()  # Seats whose file does not show their vote.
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
    def is_about_code(self) -> bool:
        return self.mode.whole_project or bool(self.request.diff)

    @property
    def deadline(self) -> float | None:
        after = self.request.deadline_after
        return self.request.deadline_at if after is None else self.current.started + after

    @property
    def debate(self) -> tuple[Answer, ...]:
        return tuple(slot.voice for slots in self.rounds.values() for slot in slots if slot.voice)

    @property
    def transcript(self) -> Transcript:
        return Transcript(
            request=self.request, scope=self.roster.scope, ballots=self.ballots, debate=self.debate
        )

    @property
    def material(self) -> Material:
        """What seats were given. A file that one of them read for itself is not unseen."""
        given = self.current.material
        ours = (a.result for a in self.snapshot.attempts if a.question == self.question_key)
        read = {
            name for result in ours if result and not result.fault for name in result.read_whole
        }
        read -= {*given.garbled, *given.withheld}
        unseen = (name for name in given.unseen if name not in read)
        return given.but(unseen=tuple(unseen))

    @property
    def record_file(self) -> str:
        """Where the decision is: beside CHAIR.md, once a person has made that theirs."""
        return PROPOSED if PROPOSED in self.pages else CHAIR

    @property
    def export(self) -> str:
        fresh = self.current.takes.get(FRESH, 0)
        request = self.request
        return digest(self.question_key, request.mode, request.artifacts, request.diff, fresh)

    def case_of(self, transcript: Transcript) -> Case:
        """A council is planned some twenty times, and most plans find that nothing new was said."""
        known = self.snapshot.cases
        found = next((n for n, (said, _) in enumerate(known) if said == transcript), None)
        entry = (transcript, self.form.case(transcript)) if found is None else known.pop(found)
        known[:] = [entry, *known[: CASES_KEPT - 1]]
        return entry[1]

    def predates_the_question(self, page: Page) -> bool:
        return self.memory.written_for.get(page.version, self.question_key) != self.question_key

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
        return digest(self.question_key, *inputs)

    def attempts(self, key: str) -> list[Attempt]:
        return self._attempts.get(key, [])

    def seal(self, path: str, job: str, runtime: str = "", model: str | None = None) -> Seal:
        return Seal(
            version=SEAL_VERSION,
            session=self.snapshot.id,
            request=self.question_key,
            job=job,
            file=path,
            runtime=runtime,
            model=model or "",
        )

    def publish(self, seal: Seal, seat: Seat, title: str, said: Opinion | Reading) -> None:
        reading = said if isinstance(said, Reading) else Reading(opinion=said)
        if seal.file not in self.snapshot.settling:
            unread = tuple(part.text for part in reading.unread)
            self.actions.append(WriteAnswer(seal, title, reading.opinion, seat.name, unread))
