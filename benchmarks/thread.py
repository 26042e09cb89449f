"""Whether prompts stay small over a long thread of research, and THREAD.md loses nothing.

Three seats sit at standard depth on the mock. In each sitting each gives a summary, 400 words of
analysis, eight claims with two quoted sources each, and three open questions. The examiner has one
new claim replace an earlier one, another contradict one, and a third answer a question. The words
are drawn at random from a seed. A size is that of the stage's longest prompt, in characters.
"""

import json
import random
import re

from benchmarks import rig
from benchmarks.size import WORDS
from councild.client import threads
from councild.documents.thread import page
from tests.world import answer

FRONT = "mode: research\nseats: [product, finance, operations]\nartifacts: [notes.md]\n"
EARLY = 3


class Researchers:
    """The mock's answers, and everything that they have raised."""

    def __init__(self):
        self.rng = random.Random(1)
        self.notes = [self.words(12) for _ in range(40)]
        self.claims, self.questions, self.sources = set(), set(), set()

    def words(self, count):
        return " ".join(self.rng.choices(WORDS, k=count))

    def observation(self):
        line, address = self.rng.randrange(40), f"https://example.org/{self.rng.getrandbits(40)}"
        self.claims.add(claim := self.words(25))
        self.sources.add(address)
        cited = [f"notes.md:{line + 1}: “{self.notes[line]}”", f"{address}: “{self.words(12)}”"]
        return {"claim": claim, "sources": cited, "confidence": "high"}

    def asked(self, count):
        self.questions.update(asked := [self.words(12) + "?" for _ in range(count)])
        return asked

    def opinion(self, asked):
        return answer(
            summary=self.words(50),
            analysis=self.words(400),
            observations=[self.observation() for _ in range(8)],
            open_questions=self.asked(3),
        )

    def review(self, asked):
        return answer(summary=self.words(50), observations=[self.observation()])

    def examination(self, asked):
        rows = asked.prompt.splitlines()
        items = json.loads([row for row in rows if re.match(r'\[\{"point": "p', row)][-1])
        new = [x["point"] for x in items if not x.get("earlier")]
        claims = [x["point"] for x in items if x.get("standing") == "current"]
        questions = [x["point"] for x in items if x.get("earlier") and "open_question" in x]
        links = [{"replaces": claims[:1], "why": self.words(20)}, {"contradicts": claims[1:2]}]
        links.append({"answers": questions[:1]})
        return answer(gradings=[{"point": x} | link for x, link in zip(new, links, strict=False)])

    def chair(self, asked):
        said = {"headline": self.words(12), "summary": self.words(60), "analysis": self.words(240)}
        return answer(**said, open_questions=self.asked(1))


def sit(machine, number):
    """The size of each stage's longest prompt in one more sitting."""
    front, question = FRONT, "What do the notes show?"
    if number > 1:
        front += f"follows: s{number - 1}\n"
        with machine.services() as services:
            question = threads.next_question(services, machine.address(f"s{number - 1}"))
    machine.asked.clear()
    machine.drop(front, question, f"s{number}")
    if (report := machine.run(f"s{number}")).status != "decided":
        raise SystemExit(f"Sitting {number} is {report.status}: {report.reason}")
    return {x.stage: max(map(len, machine.prompts(x.stage))) for x in machine.asked}


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("--sittings", type=int, default=30)
    last, said = max(EARLY, parser.parse_args().sittings), Researchers()
    with rig.machine() as machine:
        machine.latency = 0
        machine.source("notes.md", "\n".join(said.notes) + "\n")
        for stage in ("opinion", "review", "examination", "chair"):
            machine.say(stage, "", getattr(said, stage))
        sizes = {number: sit(machine, number) for number in range(1, last + 1)}
        written = machine.read("THREAD.md", f"s{last}")
    rig.heading(f"Characters in a prompt, at sittings {EARLY} and {last}")
    growth = {stage: sizes[last][stage] / size for stage, size in sizes[EARLY].items()}
    for stage, times in growth.items():
        both = f"{sizes[EARLY][stage]:,}; {sizes[last][stage]:,}"
        rig.row(f"{stage.capitalize()}, {times:.2f} times", both, "at most twice", times <= 2)
    thread = page.read(written)
    kept = {
        "claims": (said.claims, {each.claim for each in thread.claims}),
        "questions": (said.questions, {each.question for each in thread.questions}),
        "addresses": (said.sources, {x.source for each in thread.claims for x in each.sources}),
    }
    rig.heading(f"THREAD.md, of {len(written.encode()) / 1000:,.0f} kB")
    for name, (raised, found) in kept.items():
        rig.row(f"Lost, of {len(raised):,} {name}", len(raised - found), "none", raised <= found)
    rig.counts({"superseded claims": sum(x.standing == "superseded" for x in thread.claims)})
    if max(growth.values()) > 2 or any(raised - found for raised, found in kept.values()):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
