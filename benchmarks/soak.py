"""Live sessions under edits, deletions, provider faults and `kill -9`. Exits 1 on a violation.

The daemon is killed only in the first 40% of the run; growth is measured over the rest. The seed
fixes the choices, but not how they fall against the daemon's timing.

Then two machines share a repository: commits, branch switches, pulled opinions, seats and
questions, rebases and merges that stop on a conflict, new clones, renames, and `approve`.
"""

import hashlib
import json
import random
import shutil
import signal
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import pack, rig, team
from councild.store import folder
from councild.store.files import TEMPORARY
from tests.world import THREE

KILLING = 0.4
MOST_GROWTH = 10  # Megabytes, or descriptors.
SEATS = ["security.md", "performance.md", "operations.md", "visitor.md"]
EDITED = [*SEATS * 3, "CONTEXT.md", "CHAIR.md", "STATUS.md"]
OPINION = "# Opinion\n\n**Position:** support\n\n**Verdict:** PASS\n\nThe load fits.\n"
FAULTS = [
    {"status": 429, "headers": {"Retry-After": 1}},
    {"status": 500},
    {"status": 503},
    {"status": 401},
    {"hang": 2},
    {"text": '{"summary": "The', "cut": True},
    {"text": '{"summary": "The', "length": True},
    {"text": "Hm."},
]
INTERRUPTED = ("lost", "cancelled")


class Request(NamedTuple):
    """A line of the mock's own log."""

    at: float
    prompt_sha256: str
    mark: str  # In the answer; empty if the mock gave a fault.


class Soak(rig.Machine):
    def begin(self, options):
        self.chance, self.luck = random.Random(options.seed), random.Random(options.seed + 1)
        self.fault_rate, self.numbers = options.faults, count()
        self.requests, self.kills, self.samples = [], [], []
        self.marks = {}  # For each live session, the last edit saved to each file.
        self.done, self.violations = Counter(), defaultdict(list)
        self.configure(limits=rig.NO_LIMITS | rig.NO_SESSION_LIMITS, settle_seconds=options.settle)
        pack.generate(self.project, 3)
        self.serve()
        for _ in range(options.sessions):
            self.open_session()

    def _reply(self, request):
        if not request["body"]:  # Its sender was killed after the headers.
            return {"hang": 0}
        prompt = request["body"]["messages"][-1]["content"]
        fails = self.luck.random() < self.fault_rate
        mark = "" if fails else f"answer{len(self.requests)}x"
        self.requests.append(
            Request(request["t"], hashlib.sha256(prompt.encode()).hexdigest(), mark)
        )
        position = self.luck.choice(["support"] * 5 + ["oppose"])
        opinion = {"summary": f"See {mark}.", "position": position, "findings": []}
        step = self.luck.choice(FAULTS) if fails else {"text": json.dumps(opinion)}
        return {"delay": self.latency} | step

    # What people and crashes do

    def open_session(self):
        name = f"s{next(self.numbers)}"
        self.marks[name] = {}
        self.ask(name, THREE + self.chance.choice(["", "", "mode: review\n", "depth: quick\n"]))

    def save(self, name, file, *, in_place):
        path, mark = self.path(file, name), f"edit{next(self.numbers)}x"
        try:
            text = path.read_text()
        except FileNotFoundError:
            if file not in SEATS:
                return
            text = OPINION
        target = path if in_place else path.with_name(f".{file}.tmp")
        target.write_text(f"{text}\nA person adds {mark}.\n")
        if not in_place:
            target.rename(path)
        self.marks[name][file] = mark
        self.done["edits"] += 1

    def delete(self, name, file):
        self.check_edits(name)
        self.marks[name].pop(file, None)
        self.path(file, name).unlink(missing_ok=True)
        self.done["deleted files"] += 1

    def replace_session(self, name):
        self.check_edits(name)
        del self.marks[name]
        while self.path(name=name).exists():  # The daemon may be writing there.
            shutil.rmtree(self.path(name=name), ignore_errors=True)
        self.done["deleted sessions"] += 1
        self.open_session()

    def meddle(self):
        name, roll = self.chance.choice(list(self.marks)), self.chance.random()
        # A stale session would stay as it is for the rest of the run.
        if roll < 0.05 or self.status(name) == "stale":
            self.replace_session(name)
        elif roll < 0.15:
            self.delete(name, self.chance.choice([*SEATS, "CHAIR.md", "summary.json"]))
        else:
            self.save(name, self.chance.choice(EDITED), in_place=self.chance.random() < 0.5)

    def crash(self):
        self.stop(signal.SIGKILL)
        self.kills.append(time.time())
        self.done["kills"] += 1
        for _ in range(3):
            self.meddle()
        self.serve()

    def churn(self, seconds, rate):
        began = time.monotonic()
        next_kill = self.chance.uniform(1, 4)
        while (elapsed := time.monotonic() - began) < seconds:
            if self.daemon.poll() is not None:
                raise SystemExit(f"The daemon ended by itself.\n{self.log.read_text()[-4000:]}")
            self.meddle()
            time.sleep(self.chance.expovariate(rate))
            if elapsed > KILLING * seconds:
                self.samples.append((rig.megabytes(self.daemon), rig.descriptors(self.daemon)))
            elif elapsed > next_kill:
                self.crash()
                next_kill = time.monotonic() - began + self.chance.uniform(1, 12)

    # What must hold

    def unsettled(self):
        with self.ledger() as db:
            query = """SELECT name FROM sessions
                WHERE busy OR id IN (SELECT session FROM attempts WHERE ended IS NULL)"""
            busy = {row["name"] for row in db.execute(query)}
        return [n for n in self.marks if n in busy or self.status(n) in (None, "running")]

    def activity(self):
        return len(self.requests), [folder.scan(self.address(name)) for name in self.marks]

    def settle(self):
        """Settled is five seconds with nothing running, written or bought."""
        self.fault_rate, deadline = 0, time.monotonic() + 120
        while time.monotonic() < deadline:
            before = self.activity()
            time.sleep(5)
            if not self.unsettled() and self.activity() == before:
                return
        stuck = [f"{name}: {self.summary(name).get('reason')}" for name in self.unsettled()]
        self.violations["Sessions not settled"] += stuck or ["files are still being written"]

    def holds(self, name, file, mark):
        # Its place is read twice, since the daemon may move a file aside and back meanwhile.
        place, history = self.path(file, name), self.path("history", name)
        for paths in ([place], history.rglob("*.md"), [place]):
            for path in paths:
                with suppress(FileNotFoundError):
                    if mark in path.read_text():
                        return True
        return False

    def check_edits(self, name):
        for file, mark in list(self.marks[name].items()):
            if not self.holds(name, file, mark):
                self.violations["Edits lost"].append(f"{name}/{file}: {mark}")
                del self.marks[name][file]

    def check_purchases(self):
        attempts, requests = defaultdict(list), defaultdict(list)
        with self.ledger() as db:
            for row in db.execute("SELECT * FROM attempts JOIN sessions s ON s.id = session"):
                result = json.loads(row["result"] or '{"fault": "lost", "text": ""}')
                attempts[row["prompt_sha256"]].append(dict(row) | result)
        for request in self.requests:
            requests[request.prompt_sha256].append(request)
        for prompt, sent in requests.items():
            self._check_prompt(prompt, sent, attempts[prompt])

    def _check_prompt(self, prompt, sent, recorded):
        if len(sent) > len(recorded):
            self.violations["Calls not in the ledger"].append(prompt)
            return
        what = "{name}: {stage} of {seat}".format(**recorded[0])
        answers = [request.mark for request in sent if request.mark]
        kept = [a for a in recorded if not a["fault"] and any(m in a["text"] for m in answers)]
        if kept and sent[-1].at > min(attempt["ended"] for attempt in kept):
            self.violations["Answers bought twice"].append(what)
        cut_short = sum(attempt["fault"] in INTERRUPTED for attempt in recorded)
        self.done["answers cut short by a kill or a cancel"] += len(answers) - len(kept)
        if len(answers) > len(kept) + cut_short:
            self.violations["Answers dropped"].append(what)
        for attempt in (each for each in recorded if each["fault"] == "lost"):
            if not any(attempt["started"] < at < (attempt["ended"] or at + 1) for at in self.kills):
                self.violations["Answers dropped"].append(f"{what}, with no kill")

    def check_leftovers(self):
        with self.ledger() as db:
            names = dict(map(tuple, db.execute("SELECT id, name FROM sessions")))
        for export in self.home.state.glob("exports/*/*"):
            name = names.get(export.parent.name)
            status = self.status(name) if name in self.marks else "deleted"
            # A council that has not concluded keeps its export, for when it goes on.
            if status == "deleted":  # For a day, since `git checkout` may bring it back.
                self.done["exports kept for deleted sessions"] += 1
            elif status in ("decided", "stale"):
                self.violations["Leftover exports"].append(f"{name} ({status})")
        self.violations["Leftover attempt folders"] += self.home.state.glob("attempts/*")
        self.violations["Leftover temporary files"] += self.project.rglob(f"*{TEMPORARY}")

    def report_growth(self):
        """The last quarter of the calm stretch against its second: the first is for warming up."""
        quarter = len(self.samples) // 4
        early, late = self.samples[quarter : 2 * quarter], self.samples[-quarter:]
        # Descriptors come and go with calls in flight, so only their floor tells of a leak.
        measures = [("Memory, MB", median), ("Descriptors", min)] if quarter else []
        for column, (label, level) in enumerate(measures):
            was, now = (level(sample[column] for sample in part) for part in (early, late))
            met = now - was <= MOST_GROWTH
            rig.row(label, f"{was:.0f} to {now:.0f}", f"at most {MOST_GROWTH} more", met)
            if not met:
                self.violations["Growth"].append(label)

    def report(self):
        rig.heading("Soak")
        rig.counts({"calls": len(self.requests), **self.done})
        for status, number in Counter(map(self.status, self.marks)).most_common():
            rig.row(f"Ended {status}", number)
        self.report_growth()
        rig.verdicts(CHECKED, self.violations)


CHECKED = (
    "Edits lost", "Answers bought twice", "Answers dropped", "Calls not in the ledger",
    "Sessions not settled", "Leftover exports",
)  # fmt: skip


def alone(options):
    """Returns whether anything was violated."""
    with rig.machine(Soak) as soak:
        soak.begin(options)
        soak.churn(60 * options.minutes, options.rate)
        soak.settle()
        soak.stop()
        for name in soak.marks:
            soak.check_edits(name)
        soak.check_purchases()
        soak.check_leftovers()
        soak.violations["Errors in the daemon's log"] += soak.errors()
        soak.report()
        if options.keep:
            shutil.copytree(soak.project.parent, options.keep / "alone", symlinks=True)
    return any(soak.violations.values())


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="on one machine; 0 skips it")
    parser.add_argument("--team-minutes", type=float, default=10, help="on two; 0 skips it")
    parser.add_argument("--sessions", type=int, default=50)
    parser.add_argument("--rate", type=float, default=4, help="edits and deletions a second")
    parser.add_argument("--faults", type=float, default=0.15, help="the share of calls that fail")
    parser.add_argument("--settle", type=float, default=0, help="settle_seconds, on one machine")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="copy projects, ledgers and logs to this folder")
    options = parser.parse_args()
    halves = ((alone, options.minutes), (team.soak, options.team_minutes))
    violated = [half(options) for half, minutes in halves if minutes]
    raise SystemExit(any(violated))


if __name__ == "__main__":
    main()
