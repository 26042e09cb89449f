"""What ten times the findings, proposals or observations cost, and what they cost a neighbour.

Six seats on the mock each answer with that many items, in a whole council in a warm daemon. The
cost is the daemon's CPU time. The delay is how much longer the slowest of a series of small
councils takes while the large one sits, than a usual one alone.
"""

import random
import time
from statistics import median

from benchmarks import rig
from tests.world import answer

SEATS = "seats: [security, performance, operations, architecture, testing, product]\n"
MODES = {"findings": "review", "proposals": "brainstorm", "observations": "research"}
LINES = 5000
WORDS = [
    f"{a}{b}{c}" for a in "bdfgklmnprstv" for b in ("an", "ol", "ur", "ip") for c in "bdgkmptz"
]


def line(number):
    return f"total_{number} = compute(order_{number})"


def item(kind, rng):
    def words(count):
        return " ".join(rng.choices(WORDS, k=count))

    if kind == "proposals":
        return {"title": words(7), "description": words(30), "tradeoffs": words(10)}
    if kind == "observations":
        return {"claim": words(30), "sources": [f"https://example.org/{rng.random()}"]}
    at = rng.randrange(LINES)
    return {
        "severity": rng.choice(["HIGH", "MEDIUM", "LOW", "LOW"]),
        "title": words(7),
        "description": words(25),
        "file": f"part_{at // 500}.py",
        "line": at % 500 + 1,
        "quote": line(at),
    }


def convene(machine, kind, items, name):
    rng = random.Random(name)
    answers = [
        answer(summary="Many.", **{kind: [item(kind, rng) for _ in range(items)]}) for _ in range(6)
    ]
    usual = answer(summary="It fits.", position="support")
    machine.say("opinion", "", lambda asked: answers.pop() if name in asked.prompt else usual)
    machine.ask(name, f"mode: {MODES[kind]}\n{SEATS}")


def is_done(machine, name):
    with machine.ledger() as ledger:
        query = "SELECT status, busy, reason FROM sessions WHERE name = ?"
        row = ledger.execute(query, (name,)).fetchone()
    if row and not row["busy"] and row["status"] != "decided":
        raise SystemExit(f"{name} is {row['status']}: {row['reason']}")
    return bool(row) and not row["busy"]


def cost(machine, kind, items):
    name, before = f"alone-{kind}-{items}", rig.cpu(machine.daemon)
    convene(machine, kind, items, name)
    while not is_done(machine, name):
        time.sleep(0.05)
    return rig.cpu(machine.daemon) - before


def delay(machine, kind, items):
    name = f"beside-{kind}"
    alone = median(machine.decide(f"before-{kind}-{n}").seconds for n in range(3))
    convene(machine, kind, items, name)
    beside = []
    while not is_done(machine, name):
        beside.append(machine.decide(f"small-{kind}-{len(beside)}").seconds)
    return max(beside) - alone


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--items", type=int, default=1000, help="the most for each seat")
    parser.add_argument("kinds", nargs="*", default=list(MODES))
    arguments = parser.parse_args()
    with rig.machine() as machine:
        machine.latency = 0
        machine.configure(limits=rig.NO_LIMITS | {"session_usd": 1000})
        for start in range(0, LINES, 500):
            source = "".join(f"{line(n)}\n" for n in range(start, start + 500))
            machine.source(f"part_{start // 500}.py", source)
        machine.serve()
        machine.decide("warm")
        for kind in arguments.kinds:
            rig.heading(kind.capitalize())
            before = 0
            for items in (arguments.items // 100, arguments.items // 10, arguments.items):
                spent = cost(machine, kind, items)
                rig.row(f"CPU for {6 * items:,}", f"{spent:.2f} s")
                if before:
                    ratio = spent / before
                    rig.row("  against a tenth as many", f"{ratio:.1f}", "at most 12", ratio <= 12)
                before = spent
            late = delay(machine, kind, arguments.items)
            rig.row("Delay to another council", f"{late:.2f} s", "under 1 s", late < 1)


if __name__ == "__main__":
    main()
