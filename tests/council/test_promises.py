"""The planner alone, against every order of edits, deletions, failures, restarts and time."""

import hashlib
import json
from collections import Counter
from dataclasses import replace
from functools import cache

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from councild.council import planner
from councild.documents import opinion, pages, request
from councild.documents.config import personas
from councild.documents.render import reports
from councild.documents.text import seal
from councild.model import plan
from councild.model.call import Profile, Result
from councild.model.config import Limits, Price
from councild.model.material import Exported
from councild.model.session import Attempt, Machine, Memory, Order, Snapshot, Spending

LIMITS = Limits(session_calls=40, session_usd=0.8)
PROFILES = {
    name: Profile(name=name, kind="api", family=name, price=lambda _: Price(input=1, output=10))
    for name in "ab"
}
PERSONAS = personas.load()
SEATS = "seats: [security, performance, operations, {name: dana, runtime: file}]"
FILES = st.sampled_from(["security.md", "performance.md", "dana.md", "lee.md", "CHAIR.md"])
POSITIONS = st.sampled_from(["support", "oppose", "conditional"])
FAULTS = st.sampled_from(["transient", "fatal", "timeout", "unusable"])


@cache
def page(path, text):
    """A session too reads a file again only when it has changed."""
    return pages.read(path, text.encode(), (), str)


class Council(RuleBasedStateMachine):
    """A folder and a ledger in memory, which do exactly as the planner says."""

    def __init__(self):
        super().__init__()
        self.now, self.memory, self.last, self.orders = 1e9, Memory(approved=True), None, []
        self.files, self.history, self.saved, self.attempts = {}, [], {}, []
        self.exports, self.reruns, self.saves, self.driver = {}, 0, 0, None
        self.ask(0, "")

    def snapshot(self):
        return Snapshot(
            id="id",
            name="s",
            request=self.request,
            pages={path: page(path, text) for path, text in sorted(self.files.items())},
            memory=self.memory,
            orders=tuple(self.orders),
            attempts=tuple(self.attempts),
            last=self.last,
            driver=self.driver,
            exports=self.exports,
            profiles=PROFILES,
            personas=PERSONAS,
            limits=LIMITS,
            spent_today=Spending(),
        )

    def look(self, crash_after=-1):
        for _ in range(50):
            self.plan = planner.plan(self.snapshot(), self.now)
            self.memory, self.orders = self.plan.memory, []
            if not self.plan.actions:
                return
            for action in self.plan.actions:
                if (crash_after := crash_after - 1) == -1:
                    return
                self.perform(action)
        raise AssertionError("the planner never comes to rest")

    def put(self, provenance, body):
        if provenance.file in self.files:
            self.history.append(self.files[provenance.file])
        self.files[provenance.file] = seal.affix(body, provenance)

    def perform(self, action):
        match action:
            case plan.Spend():
                for launch in action.launches:
                    job = launch.job
                    self.attempts.append(
                        Attempt(
                            id=len(self.attempts) + 1, question=self.request.key, key=job.key,
                            stage=job.stage, seat=job.seat.name, runtime=launch.runtime,
                            kind="api", usd=launch.usd, started=self.now,
                        )
                    )  # fmt: skip
            case plan.Cancel():
                self.end(self.attempts[action.attempt - 1], Result(fault="cancelled"))
            case plan.Export():
                self.exports[action.key] = Exported()
            case plan.WriteAnswer():
                self.put(action.seal, opinion.render(action.opinion, title=action.title))
            case plan.WritePage():
                self.put(action.seal, reports.page(action.template, action.report))
            case plan.Archive():
                self.history.append(self.files.pop(action.path))
            case plan.WriteDriver():
                self.driver = Machine()
            case plan.EnterRevision():
                self.last = action.report

    def end(self, attempt, result):
        ended = replace(attempt, result=result, ended=self.now, reading=opinion.read(result.text))
        self.attempts[attempt.id - 1] = ended

    @property
    def running(self):
        return [attempt for attempt in self.attempts if attempt.result is None]

    @rule(
        number=st.integers(0, 1),
        keys=st.sampled_from(["", "quorum: 2", "deadline: 1h", "depth: quick"]),
    )
    def ask(self, number, keys):
        self.request = request.read(f"---\n{SEATS}\n{keys}\n---\nShould we take step {number}?")

    @precondition(lambda self: self.running)
    @rule(position=POSITIONS, all_of_them=st.booleans())
    def answer(self, position, all_of_them):
        for attempt in self.running[: None if all_of_them else 1]:
            said = {"position": position, "summary": "So."}
            if attempt.stage == "transcription":
                said = {"unable": "It states no position."}
            self.end(attempt, Result(text=json.dumps(said)))

    @rule(position=POSITIONS)
    def run_to_the_end(self, position):
        while self.running:
            self.answer(position, all_of_them=True)
            self.look()

    @precondition(lambda self: self.running)
    @rule(fault=FAULTS)
    def fail(self, fault):
        self.end(self.running[-1], Result(text="Position: support", fault=fault, error="No."))

    @rule(path=FILES, position=POSITIONS | st.just("TBD"))
    def save(self, path, position):
        self.saves += 1
        self.files[path] = self.saved[path] = f"Position: {position}\n\nSave {self.saves}."

    @rule(path=FILES)
    def delete(self, path):
        self.files.pop(path, None)
        self.saved.pop(path, None)

    @rule(after=st.integers(0, 4), path=FILES)
    def crash(self, after, path):
        self.save(path, "support")
        self.look(crash_after=after)
        for attempt in self.running:
            self.end(attempt, Result(fault="lost", error="Lost."))

    @rule(seconds=st.sampled_from([5, 60, 7200]))
    def wait(self, seconds):
        self.now += seconds

    @rule(kind=st.sampled_from(["rerun", "rerun", "cancel"]))
    def command(self, kind):
        self.reruns += kind == "rerun"
        self.orders.append(Order(kind=kind))

    @invariant()
    def the_promises_hold(self):
        self.look()
        report = self.plan.report
        assert all(self.files[path] == text for path, text in self.saved.items())

        answered = Counter(a.key for a in self.attempts if a.result and not a.result.fault)
        assert set(answered.values()) <= {1}
        assert not answered.keys() & {attempt.key for attempt in self.running}

        assert len(self.attempts) <= LIMITS.session_calls
        assert sum(attempt.usd for attempt in self.attempts) <= LIMITS.session_usd
        failed = Counter(
            a.key for a in self.attempts if a.result and a.result.fault not in (None, "cancelled")
        )
        assert max(failed.values(), default=0) <= 4 * (1 + self.reruns)

        if report.status in ("decided", "partial"):
            self.check_the_verdict(report)
        elif report.status == "no-quorum":
            assert self.files.get("CHAIR.md") == self.saved.get("CHAIR.md")
        elif report.status == "running":
            assert self.running or self.plan.wake_at, "nothing would ever wake it"

        again = planner.plan(self.snapshot(), self.now)
        assert (again.actions, again.memory, again.report) == ((), self.memory, report)

    def check_the_verdict(self, report):
        counted = [seat for seat in report.seats if seat.sha256]
        record = self.files["CHAIR.proposed.md" if "CHAIR.md" in self.saved else "CHAIR.md"]
        assert len(counted) >= report.quorum.required
        for seat in counted:
            text = self.files[seat.file]
            assert seat.sha256 == hashlib.sha256(text.encode()).hexdigest()
            assert seat.sha256 in record
            assert seat.position == opinion.read(text).opinion.position is not None
        votes = Counter(seat.position for seat in counted)
        ayes = votes["support"] + votes["conditional"]
        assert report.decision.outcome.startswith("adopt") == (2 * ayes > len(counted))
        assert (report.decision.outcome == "reject") == (2 * votes["oppose"] > len(counted))


TestCouncil = Council.TestCase
TestCouncil.settings = settings(
    max_examples=40, stateful_step_count=25, derandomize=True, deadline=None, database=None
)
