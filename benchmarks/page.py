"""What the web page costs its server: idling on clones, and the list of a long history.

The councils are copies of one that was replayed from full-length answers. Figures are the server's
CPU time, except for the longest wait, which is that of a small request made beside a cold list.
"""

import json
import shutil
import threading
import time
from contextlib import contextmanager

from benchmarks import rig, settled
from tests.web.served import serving

PAUSE = 2  # Seconds, as in live.js.
PAGES = {
    "The list": "",
    "A late page": "?page=200",
    "A filter, with dates": "?outcome=adopt&mode=decision&since=2020-01-01",
    "A search that finds all": "?q=redis",
    "A search that finds one": "?q=copy-00001",
    "The cost page": "cost",
}


class Replaying(rig.Machine):
    def __init__(self, root):
        super().__init__(root)
        self.latency, self.council = 0, rig.recorded("decision-queue")
        for stage, seats in self.council["answers"].items():
            for seat, texts in seats.items():
                self.say(stage, seat, *({"text": text} for text in texts))

    def request(self, name, front):
        return self.council["files"][".council/s/CONTEXT.md"]


def clone(machine):
    """Leave what git would bring to another machine: no views, and no ledger."""
    for view in ("STATUS.md", "summary.json", "TRANSPARENCY.md"):
        for path in machine.project.glob(f".council/*/{view}"):
            path.unlink()
    shutil.rmtree(machine.project / ".outputs", ignore_errors=True)
    machine.commit()
    shutil.rmtree(machine.home.state)


def get(web, path, **headers):
    response = web.get(path, **headers)
    if response.status not in (200, 304):
        raise SystemExit(f"{path} gave {response.status}: {response.text[-500:]}")
    return response


def fetch(web, path):
    """Return the server's CPU seconds for one request."""
    before = rig.cpu(web.process)
    get(web, path)
    return rig.cpu(web.process) - before


class Tab:
    """It asks as live.js does."""

    def __init__(self, web, path):
        self.web, self.path, self.stamp = web, path, '"none"'
        self.ask()

    def ask(self):
        response = get(self.web, self.path, **{"If-None-Match": self.stamp})
        self.stamp = response.headers.get("ETag", self.stamp)
        return response.text

    def idle(self, seconds):
        """Return the server's share of a core."""
        began, before = time.perf_counter(), rig.cpu(self.web.process)
        while time.perf_counter() < began + seconds:
            time.sleep(PAUSE)
            self.ask()
        return (rig.cpu(self.web.process) - before) / (time.perf_counter() - began)


def measure_idle(seconds):
    with rig.machine(Replaying) as machine:
        settled.fill(machine, 60)
        clone(machine)
        rig.heading("60 cloned councils")
        with serving(machine) as web:
            for label, path in (("list", ""), ("council's page", f"councils/{settled.ORIGINAL}")):
                tab = Tab(web, path)
                share = tab.idle(seconds)
                rig.row(f"An idle {label}", f"{share:.2%}", "under 2% of a core", share < 0.02)
                machine.edit("CONTEXT.md", "Which job", f"Which job {len(path)}", settled.ORIGINAL)
                is_shown = f"Which job {len(path)}" in tab.ask()
                rig.row(
                    "  An edit shows at the next asking", json.dumps(is_shown), "true", is_shown
                )


@contextmanager
def waits_beside(web):
    """Gather how long a request that needs no work waits, while the server does something else."""
    waits, done = [0], threading.Event()

    def ask():
        while not done.wait(0.25):
            began = time.perf_counter()
            web.get(**{"If-None-Match": "*"})
            waits.append(time.perf_counter() - began)

    (thread := threading.Thread(target=ask)).start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def rest(web):
    """Wait until the server has done its reading ahead, and return its CPU seconds."""
    before = -1
    while (now := rig.cpu(web.process)) > before + 0.1:
        before = now
        time.sleep(PAUSE)
    return now


def measure_pages(machine, title, runs, idle):
    rig.heading(title)
    with serving(machine) as web:
        before = rig.cpu(web.process)
        with waits_beside(web) as waits:
            while "Still reading" in get(web, "").text:
                pass
            rig.row("From the start to a whole list", f"{rig.cpu(web.process) - before:.2f} s")
            rig.row("  And on to the end of indexing", f"{rest(web) - before:.2f} s")
        rig.row("  The longest wait of another request", f"{max(waits):.2f} s")
        for label, path in PAGES.items():
            fetch(web, path)
            rig.row(label, f"{rig.median(fetch(web, path) for _ in range(runs)):.2f} s")
        rig.row("An idle list", f"{Tab(web, '').idle(idle):.2%}")
        rig.row("Memory", f"{rig.megabytes(web.process):.0f} MB")


def measure_many(count, runs, idle):
    with rig.machine(Replaying) as machine:
        machine.env["XDG_CACHE_HOME"] = str(machine.user / ".cache")  # For an index of its own.
        settled.fill(machine, count)
        measure_pages(machine, f"{count:,} councils, no daemon, no index", runs, idle)
        machine.serve()
        measure_pages(machine, f"{count:,} councils, with a daemon", runs, idle)
        machine.stop()
        clone(machine)
        measure_pages(machine, f"{count:,} cloned councils", runs, idle)
        rig.row("`councild status`", f"{machine.command('status').cpu:.2f} s")


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--sessions", type=int, default=10_000, help="0 measures only the clones")
    parser.add_argument("--runs", type=int, default=5, help="runs behind each median")
    parser.add_argument("--idle", type=int, default=60, help="seconds to idle for")
    options = parser.parse_args()
    measure_idle(options.idle)
    if options.sessions:
        measure_many(max(2, options.sessions), options.runs, options.idle / 4)


if __name__ == "__main__":
    main()
