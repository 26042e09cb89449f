"""What the benchmarks share: a user's machine, clocks for its processes, and a table.

The mock runs in the benchmark's own process, and everything that is measured runs in others.
Memory, descriptors and CPU time come from /proc, so the benchmarks need Linux.
"""

import argparse
import json
import os
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import yaml

from tests.world import THREE, World, eventually

LATENCY = 1.0  # Seconds for the mock to answer.
STAGES = 3
NO_LIMITS = {"daily_calls": 1_000_000, "daily_usd": 1_000_000}
NO_SESSION_LIMITS = {"session_calls": 100_000, "session_usd": 100_000, "auto_revisions": 100_000}


def recorded(name):
    """A council of tests/replays: its files, and its model-written answers by stage and seat."""
    return yaml.safe_load((Path(__file__).parent.parent / f"tests/replays/{name}.yaml").read_text())


def parser(description):
    formatter = argparse.RawDescriptionHelpFormatter
    return argparse.ArgumentParser(description=description, formatter_class=formatter)


def row(measure, value, target="", met=None):
    outcome = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{measure:52}{value:>16}  {target:26}{outcome}".rstrip(), flush=True)


def heading(title):
    print()
    row(title, "measured", "target")


def counts(done):
    for what, number in done.items():
        row(what.capitalize(), f"{number:,}")


def verdicts(checked, violations):
    for kind in dict.fromkeys([*checked, *violations]):
        found = violations[kind]
        row(kind, len(found), "none", not found)
        for example in found[:5]:
            print(f"    {example}")


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def medians(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def timed(start, copies=1, limit=300):
    """The cost of processes run side by side, from the first start to the last end."""
    began = time.perf_counter()
    processes = [start() for _ in range(copies)]
    running, peaks, spent = list(processes), {}, 0
    try:
        while running:
            if time.perf_counter() > began + limit:
                raise SystemExit(f"{running[0].args} took over {limit} s.")
            time.sleep(0.005 * len(running))
            for process in list(running):
                # The peak that wait4 reports would include this process's own, from before exec.
                peaks[process] = megabytes(process, "VmHWM") or peaks.get(process, 0)
                ended, status, usage = os.wait4(process.pid, os.WNOHANG)
                if ended:
                    running.remove(process)
                    process.returncode = os.waitstatus_to_exitcode(status)
                    spent += usage.ru_utime + usage.ru_stime
    finally:
        for process in running:
            process.kill()
    if failed := next((process for process in processes if process.returncode), None):
        raise SystemExit(f"{failed.args} ended with code {failed.returncode}.")
    return Cost(time.perf_counter() - began, spent, sum(peaks.values()))


def cpu(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(process, field="VmRSS"):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def descriptors(process):
    return len(os.listdir(f"/proc/{process.pid}/fd"))


class Machine(World):
    """A world whose models take their time, and whose daemon may be killed."""

    def __init__(self, root):
        super().__init__(root)
        self.log = root / "serve.log"
        self.daemon = None
        self.latency = LATENCY
        self.configure(limits=NO_LIMITS)
        (self.project / ".council").mkdir()

    def _reply(self, request):
        return {"delay": self.latency} | super()._reply(request)

    def serve(self):
        """Start the daemon, and return the seconds until it is ready."""
        self.log.touch()
        began, before = time.perf_counter(), self.log.stat().st_size
        with self.log.open("a") as log:
            self.daemon = self.start("serve", stderr=log)
        eventually(
            lambda: b"Serving" in self.log.read_bytes()[before:] or self.daemon.poll() is not None,
            300,
        )
        if self.daemon.poll() is not None:
            raise SystemExit(self.log.read_text()[-4000:])
        return time.perf_counter() - began

    def stop(self, how=signal.SIGTERM):
        if self.daemon:
            self.daemon.send_signal(how)
            self.daemon.wait(120)

    def errors(self):
        signs = ("Traceback", "itself failed", "keep changing")
        return [line for line in self.log.read_text().splitlines() if any(s in line for s in signs)]

    def command(self, *arguments):
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return timed(lambda: self.start(*arguments, **silent))

    def request(self, name, front):
        return f"---\n{front}---\nShould the sessions of {name} move to Redis?\n"

    def ask(self, name, front=THREE):
        """Drop a request whole, as it must be when there is no settling."""
        draft = self.user / "draft.md"
        draft.write_text(self.request(name, front))
        self.path(name=name).mkdir()
        draft.rename(self.path("CONTEXT.md", name))

    def decide(self, *names, front=THREE):
        """The daemon's cost of councils dropped at once, until the last summary says `decided`."""
        began, before = time.perf_counter(), cpu(self.daemon)
        for name in names:
            self.ask(name, front)
        for name in names:
            while not self.path("CHAIR.md", name).exists() or self.status(name) != "decided":
                if time.perf_counter() > began + 60 + len(names):
                    raise SystemExit(f"{name} was not decided: {json.dumps(self.summary(name))}")
                time.sleep(0.005)
        seconds = time.perf_counter() - began
        return Cost(seconds, cpu(self.daemon) - before, megabytes(self.daemon, "VmHWM"))

    def ledger(self):
        connection = sqlite3.connect(self.home.state / "ledger.sqlite", timeout=30)
        connection.row_factory = sqlite3.Row
        return closing(connection)

    def status(self, name):
        return self.summary(name).get("status")

    def one_by_one(self, label, runs):
        """The median cost of a council, after one that is not counted."""
        return medians([self.decide(f"{label}-{run}") for run in range(runs + 1)][1:])


def overhead(cost):
    return cost.seconds - STAGES * LATENCY


@contextmanager
def machine(kind=Machine):
    with tempfile.TemporaryDirectory(prefix="councild-benchmark-") as root:
        made = kind(Path(root).resolve())
        try:
            yield made
        finally:
            made.stop(signal.SIGKILL)
            made.mock.shutdown()
            made.mock.server_close()
