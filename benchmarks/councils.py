"""The time, memory and prompts that a council of three seats and three stages costs.

The mock answers every call after 1 s, and overhead is wall time less 1 s a stage.
It replays a decision of tests/replays, whose answers are 2,500 to 5,900 characters long, and the
peers get answers of the same lengths. Tokens are estimated at four characters each, without the
tools' definitions.
"""

from os.path import commonprefix
from pathlib import Path

from benchmarks import pack, peers, rig
from tests.world import THREE, answer

RECORDED = 1.01, 8.4  # The best peer's overhead, and its time for 20, on two cores in the past.
FINDING = {
    "severity": "MEDIUM",
    "title": "The customer is taken from a header that any caller can set",
    "file": "package0/module0/file0.py",
    "line": 3,
    "quote": 'customer = store.customers.get(request.headers["x-customer"])',
}


class Replaying(rig.Machine):
    """A machine whose councils get full-length answers."""

    def __init__(self, root):
        super().__init__(root)
        for stage, seats in peers.COUNCIL["answers"].items():
            for seat, [text] in seats.items():
                self.say(stage, seat, {"text": text})

    def request(self, name, front):
        return f"{peers.COUNCIL['files']['.council/s/CONTEXT.md']}\nThis is for {name}.\n"


def measure_peers(folder, runs, few):
    """The best overhead, and the best time for `few` at once."""
    overheads, times = [], []
    for kind in (peers.Core, peers.Council):
        with peers.installed(kind, folder) as peer:
            rig.heading(f"{peer.name} {peer.version}")
            one = rig.medians([peer.councils(1) for _ in range(runs + 1)][1:])
            crowd = peer.councils(few)
        rig.row("Overhead, whole process", f"{rig.overhead(one):.2f} s")
        rig.row("  CPU; peak memory", f"{one.cpu:.2f} s; {one.megabytes:.0f} MB")
        rig.row(f"{few} at once, whole process", f"{crowd.seconds:.2f} s")
        rig.row("  CPU; peak memory", f"{crowd.cpu:.2f} s; {crowd.megabytes:.0f} MB")
        overheads.append(rig.overhead(one))
        times.append(crowd.seconds)
    return min(overheads), min(times)


def against(measure, seconds, most):
    rig.row(measure, f"{seconds:.2f} s", f"at most {most:.2f} s", seconds <= most)


def measure_one(runs, best):
    with rig.machine(Replaying) as machine:
        machine.serve()
        warm = machine.one_by_one("warm", runs)
        machine.stop()
        colds = []
        for run in range(runs):
            machine.ask(f"cold-{run}")
            colds.append(machine.command("run", "--json", machine.path(name=f"cold-{run}")))
    late, cold = rig.overhead(warm), rig.medians(colds)
    against("Overhead, warm daemon", late, 0.27 * best)
    rig.row("  CPU", f"{warm.cpu:.2f} s")
    against("Overhead, cold `councild run`", rig.overhead(cold), 2 * best)
    rig.row("  CPU; peak memory", f"{cold.cpu:.2f} s; {cold.megabytes:.0f} MB")


def at_once(count):
    with rig.machine(Replaying) as machine:
        machine.serve()
        machine.decide("first")
        cost = machine.decide(*(f"council-{number}" for number in range(count)))
        if machine.calls() != 7 * (count + 1):
            raise SystemExit(f"{count + 1} councils made {machine.calls()} calls, not 7 each.")
        return cost


def measure_crowds(few, many, best):
    small = at_once(few)
    size = small.megabytes
    against(f"{few} at once, warm daemon", small.seconds, 0.75 * best)
    rig.row("  peak memory", f"{size:.0f} MB", "under 250 MB", size < 250)
    rig.row("  CPU a council", f"{small.cpu / few:.3f} s")
    large = at_once(many)
    ratio = (large.cpu / many) / (small.cpu / few)
    rig.row(f"{many} at once, all decided", f"{large.seconds:.2f} s")
    rig.row("  peak memory", f"{large.megabytes:.0f} MB")
    rig.row(f"  CPU a council, against that at {few}", f"{ratio:.2f}x", "within 1.3x", ratio <= 1.3)


def show_prompts(title, machine):
    """The common prefix is what a stage's calls share, or a lone call shares with round 1."""
    stages = {}
    sent = [request["body"]["messages"][-1]["content"] for request in machine.mock.requests]
    for call, prompt in zip(machine.asked, sent, strict=True):
        stages.setdefault(call.stage, []).append(prompt)
    print(f"\n{title:40}{'calls':>6}{'tokens':>10}{'common prefix':>16}{'has the pack':>15}")
    for stage, prompts in stages.items():
        compared = prompts if len(prompts) > 1 else [*prompts, sent[0]]
        prefix = commonprefix(compared)  # noqa: RUF071 (they are not paths)
        size = sum(map(len, prompts))
        share = len(prefix) * len(prompts) / size
        packed = "yes" if any("# Context pack" in prompt for prompt in prompts) else "no"
        print(f"  {stage:38}{len(prompts):6}{size // 4:10,}{share:16.0%}{packed:>15}")
    print(f"  {'all':38}{len(sent):6}{sum(map(len, sent)) // 4:10,}")


def measure_prompts(files):
    with rig.machine(Replaying) as machine:
        machine.latency = 0
        machine.serve()
        machine.decide("decision")
        show_prompts("Prompts of a decision", machine)
    with rig.machine() as machine:
        machine.latency = 0
        machine.serve()
        pack.generate(machine.project, files)
        machine.say("opinion", "", answer(summary="One finding.", findings=[FINDING]))
        machine.decide("review", front=f"{THREE}mode: review\n")
        show_prompts(f"Prompts of a review of {files} files", machine)


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs behind each median")
    parser.add_argument("--few", type=int, default=20, help="councils in the small crowd")
    parser.add_argument("--many", type=int, default=200, help="councils in the large crowd")
    parser.add_argument("--files", type=int, default=20, help="files of 4 kB in the review")
    parser.add_argument("--peers", type=Path, help="run two other tools, installed in this folder")
    options = parser.parse_args()
    if options.peers:
        best_one, best_crowd = measure_peers(options.peers, options.runs, options.few)
    else:
        best_one, best_crowd = RECORDED
        print("Without --peers, targets come from an earlier run of them, with 20 at once.")
    rig.heading("councild")
    measure_one(options.runs, best_one)
    measure_crowds(options.few, options.many, best_crowd)
    measure_prompts(options.files)


if __name__ == "__main__":
    main()
