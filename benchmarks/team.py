"""The soak's second half: two machines and a colleague share one repository through real git.

Each machine has its own ledger, daemon and mock. People take turns, and let the daemon finish
before they commit and pull, so a git command has no reason to fail but councild.
"""

import json
import random
import re
import shutil
import signal
import subprocess
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count

from benchmarks import rig
from tests.world import THREE

SETTLE = 0.5
QUIET = SETTLE + 0.7  # Seconds without a write or a call, after which a daemon has finished.
WAITS = "seats: [security, {name: dana, runtime: file}]\n"  # Undecided, until Dana answers.
REQUEST = re.compile(r"request\d+x", re.I)  # In each question, and each seat that is added.
CHECKED = (
    "Edits lost", "Answers bought twice", "Calls for a request not approved",
    "Writes while git was in mid-operation", "Git commands that failed", "Sessions not settled",
    "Errors in a daemon's log",
)  # fmt: skip


class Member(rig.Machine):
    def __init__(self, root):
        super().__init__(root)
        self.name, self.latency = root.name, 0.3
        self.approved, self.unapproved, self.answers = set(), [], count()
        self.edits = {}  # The mark of each that is not yet committed, and its session.
        self.configure(limits=rig.NO_LIMITS | rig.NO_SESSION_LIMITS, settle_seconds=SETTLE)

    def _reply(self, request):
        if not request["body"]:  # Its sender was killed after the headers.
            return {"hang": 0}
        self.unapproved += _requests(json.dumps(request["body"])) - self.approved
        opinion = {"summary": f"See {self.name}{next(self.answers)}x.", "position": "support"}
        return {"delay": self.latency, "text": json.dumps(opinion)}

    def approve(self, name):
        for path in self.path(name=name).glob("*.md"):  # An edited file may quote an old question.
            with suppress(FileNotFoundError):
                self.approved |= _requests(path.read_text())
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.start("approve", name, **silent).wait(120)  # It refuses if nothing is held.

    def sessions(self):
        return sorted(path.parent.name for path in self.project.glob(".council/*/CONTEXT.md"))

    def files(self):
        found = {}
        for path in (*self.project.glob(".council/**/*"), *self.project.glob(".outputs/**/*")):
            with suppress(FileNotFoundError):
                found[str(path.relative_to(self.project))] = path.lstat().st_ctime_ns
        return found

    def busy(self):
        with self.ledger() as db:
            query = """SELECT name FROM sessions WHERE project = ?
                AND (busy OR id IN (SELECT session FROM attempts WHERE ended IS NULL))"""
            names = {row["name"] for row in db.execute(query, (str(self.project),))}
        return names & {*self.sessions()}

    def clone(self, origin):
        self.git("clone", origin, self.project, cwd=self.user)


def _requests(text):
    return {found.lower() for found in REQUEST.findall(text)}


class Team:
    def __init__(self, first, second, seed):
        self.members, self.chance, self.numbers = (first, second), random.Random(seed), count()
        self.done, self.violations, self.doing = Counter(), defaultdict(list), "the start"
        self.origin, self.colleague = first.user / "origin", first.user / "colleague"
        first.source("notes.txt", "The first line.\n")
        first.commit()
        first.git("clone", "--bare", ".", self.origin)
        first.git("clone", self.origin, self.colleague)
        for member in self.members:
            shutil.rmtree(member.project)
            member.clone(self.origin)
            member.serve()
        self.ask(first)
        self.share(first)

    def note(self, kind, member, what):
        self.violations[kind].append(f"{self.doing}, on {member.name}: {what}")

    # Steps

    def rest(self, member):
        deadline, before = time.monotonic() + 60, None
        while (now := (member.files(), member.busy())) != before or now[1]:
            if member.daemon.poll() is not None:
                raise SystemExit(f"A daemon ended by itself.\n{member.log.read_text()[-4000:]}")
            if time.monotonic() > deadline:
                return self.note("Sessions not settled", member, now[1] or "files keep changing")
            before = now
            time.sleep(0.1 if now[1] else QUIET)
        return None

    def commit(self, member):
        for mark, name in member.edits.items():
            if not any(mark in path.read_text() for path in member.path(name=name).rglob("*.md")):
                self.note("Edits lost", member, f"{name}: {mark}")
        member.edits.clear()
        member.commit()
        self.done["commits"] += 1

    def pull(self, member):
        member.git("pull", self.chance.choice(["--rebase", "--no-rebase"]), "--no-edit")

    def share(self, member):
        self.rest(member)
        self.commit(member)
        member.git("pull", "--no-rebase", "--no-edit")  # A rebase would meet our conflicts again.
        member.git("push")

    def opine(self, member, name, file):
        mark, path = f"edit{next(self.numbers)}x", member.path(file, name)
        text = path.read_text() if path.exists() else "Position: support\n"
        path.write_text(f"{text}\nA person adds {mark}.\n")
        member.edits[mark] = name
        self.done["opinions saved"] += 1

    def any_session(self, member):
        return self.chance.choice(member.sessions())

    def from_colleague(self, member, file, change):
        """Someone with no daemon pushes a branch; it is merged, and both machines pull it."""

        def git(*arguments):
            member.git(*arguments, cwd=self.colleague)

        name, branch = self.any_session(member), f"colleague{next(self.numbers)}"
        git("fetch")
        git("checkout", "-b", branch, "origin/main")
        path = self.colleague / ".council" / name / file
        path.write_text(change(path.read_text() if path.exists() else ""))
        git("add", "-A")
        git("commit", "-m", "A colleague's change")
        git("push", "origin", f"{branch}:main")
        for each in self.members:
            self.pull(each)
        for each in self.members:
            self.share(each)
        return name

    # What people do. Each starts from a clean, up-to-date `main`.

    def ask(self, member):
        number = next(self.numbers)
        member.approved.add(f"request{number}x")
        front = self.chance.choice([THREE, f"{THREE}depth: quick\n", WAITS])
        member.drop(front, f"Should request{number}x move to Redis?", f"s{number}")

    def ask_and_wait_for_a_call(self, member):
        self.ask(member)
        time.sleep(SETTLE + self.chance.uniform(0, 2 * member.latency))

    def edit(self, member):
        self.opine(member, self.any_session(member), self.chance.choice(["dana.md", "security.md"]))

    def approve(self, member):
        member.approve(self.any_session(member))

    def switch_branches(self, member):
        member.git("checkout", "-B", "topic")
        self.edit(member)
        for branch in ("main", "topic", "main"):
            self.rest(member)
            self.commit(member)
            member.git("checkout", branch)

    def pull_an_opinion(self, member):
        opinion = f"Position: oppose\n\nReason {next(self.numbers)} is that it loses data.\n"
        self.from_colleague(member, "lee.md", lambda _: opinion)

    def pull_a_request(self, member, change):
        name = self.from_colleague(member, "CONTEXT.md", change)
        if self.chance.random() < 0.7:
            self.pull(member)
            member.approve(name)

    def pull_more_seats(self, member):
        seat = f"request{next(self.numbers)}x"
        self.pull_a_request(member, lambda text: text.replace("seats: [", f"seats: [{seat}, "))

    def pull_a_new_question(self, member):
        asked = f"Should request{next(self.numbers)}x"
        self.pull_a_request(member, lambda text: re.sub(r"Should request\d+x", asked, text))

    def conflict(self, member, operation):
        """It stops with an opinion in place, and without the verdict that was made from it."""
        member.git("checkout", "-B", "topic")
        self.opine(member, self.any_session(member), "dana.md")
        for then in ("topic", "main"):
            member.source("notes.txt", f"Line {next(self.numbers)}, on {then}.\n")
            self.commit(member)
            self.rest(member)
            self.commit(member)
            member.git("checkout", "main" if then == "topic" or operation == "merge" else "topic")
        self.ask_and_wait_for_a_call(member)
        try:
            member.git(operation, "topic~" if operation == "merge" else "main")
        except subprocess.CalledProcessError as stopped:
            if "notes.txt" not in stopped.stdout:
                raise
        before = member.files()
        time.sleep(2 * QUIET)
        if written := {path for path, _ in member.files().items() ^ before.items()}:
            self.note("Writes while git was in mid-operation", member, sorted(written))
        member.source("notes.txt", f"Line {next(self.numbers)}, resolved.\n")
        member.git("add", "notes.txt")
        ending = self.chance.choice(["--continue", "--abort"])
        member.git("-c", "core.editor=:", operation, ending)
        self.rest(member)
        self.commit(member)
        if operation == "rebase":  # The new session is on `topic` by now, so that is merged.
            member.git("checkout", "main")
            member.git("merge", "--no-edit", "-X", "ours", "topic")

    def stop_a_rebase(self, member):
        self.conflict(member, "rebase")

    def stop_a_merge(self, member):
        self.conflict(member, "merge")

    def replace_with_a_clone(self, member):
        self.ask(member)
        self.commit(member)
        member.git("push")
        time.sleep(SETTLE + self.chance.uniform(0, 4 * member.latency))
        if self.chance.random() < 0.5:
            member.project.rename(member.project.with_name(f"old{next(self.numbers)}"))
        while member.project.exists():  # The daemon may be writing there.
            shutil.rmtree(member.project, ignore_errors=True)
        time.sleep(self.chance.choice([0, QUIET]))
        member.clone(self.origin)

    def rename_the_project(self, member):
        self.ask_and_wait_for_a_call(member)
        member.project = member.project.rename(
            member.project.with_name(f"project{next(self.numbers)}")
        )
        self.ask(member)

    def kill_a_daemon(self, member):
        member.stop(signal.SIGKILL)
        member.serve()

    def turn(self, operation):
        member, self.doing = self.chance.choice(self.members), operation.__name__.replace("_", " ")
        self.done[self.doing] += 1
        try:
            self.pull(member)
            self.rest(member)
            if member.git("status", "--porcelain"):
                self.done["pulls that left work to do"] += 1
                self.commit(member)
            operation(member)
            self.share(member)
        except subprocess.CalledProcessError as failed:
            said = " ".join((failed.stdout + failed.stderr).split())[:400]
            self.note("Git commands that failed", member, f"{failed.cmd[5:]}: {said}")
            for each in self.members:
                self.start_over(each)

    def start_over(self, member):
        for operation in ("rebase", "merge"):
            with suppress(subprocess.CalledProcessError):
                member.git(operation, "--quit")
        member.edits.clear()
        member.git("fetch")
        member.git("checkout", "--force", "-B", "main", "origin/main")
        self.rest(member)
        member.git("reset", "--hard")

    def churn(self, seconds):
        """Every operation once, in a new order each time round."""
        operations = [
            self.ask, self.edit, self.approve, self.approve, self.switch_branches,
            self.pull_an_opinion, self.pull_more_seats, self.pull_a_new_question,
            self.stop_a_rebase, self.stop_a_merge, self.replace_with_a_clone,
            self.rename_the_project, self.kill_a_daemon,
        ]  # fmt: skip
        deadline = time.monotonic() + seconds
        while True:
            for operation in self.chance.sample(operations, len(operations)):
                if time.monotonic() > deadline:
                    return
                self.turn(operation)

    # What must hold

    def check(self):
        self.doing, bought = "the whole run", defaultdict(list)
        for member in self.members:
            for request, calls in Counter(member.unapproved).items():
                self.note("Calls for a request not approved", member, f"{calls} for {request}")
            for line in member.errors():
                self.note("Errors in a daemon's log", member, line)
            with member.ledger() as db:
                for row in db.execute("SELECT * FROM attempts JOIN sessions s ON s.id = session"):
                    self.done["calls"] += 1
                    if row["result"] and not json.loads(row["result"])["fault"]:
                        what = "{name}: {stage} of {seat}".format_map(row)
                        bought[row["prompt_sha256"]].append(f"{what} on {member.name}")
        twice = ("; ".join(buyers) for buyers in bought.values() if len(buyers) > 1)
        self.violations["Answers bought twice"] += twice


def soak(options):
    """Returns whether anything was violated."""
    with rig.machine(Member) as first, rig.machine(Member) as second:
        first.name, second.name = "first", "second"
        team = Team(first, second, options.seed)
        team.churn(60 * options.team_minutes)
        for member in team.members:
            member.stop()
            if options.keep:
                shutil.copytree(member.project.parent, options.keep / member.name, symlinks=True)
        team.check()
    rig.heading("Soak, with git and two machines")
    rig.counts(team.done)
    rig.verdicts(CHECKED, team.violations)
    return any(team.violations.values())
