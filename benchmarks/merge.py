"""How well, and how fast, findings are merged.

The file holds `prs`, each with `findings` of {reviewer, text, golden}, where `golden` lists the
known bugs that a finding was matched to. A pair is scored if its findings are of different
reviewers and at least one has a known bug. They are the same if they share one, and otherwise
different. The merge was tuned on the first, third, fifth pull request and so on.

Each reviewer's findings are rendered as a councillor file, read back, and merged and ranked as for
a report. The data has no severities, places or quotes, so rank here rests on support alone.
The baseline is TF-IDF cosine with average linkage at 0.25. A finding is right if at least half of
its members share a known bug that no higher one had.
"""

import json
import math
import random
import re
import time
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

from benchmarks import rig
from councild.council.matching import linkage, similarity
from councild.council.outcomes.findings import gather
from councild.council.transcript import Answer, Transcript
from councild.documents import opinion, pages
from councild.model.opinion import Finding, Opinion
from councild.model.request import Request, Scope, Seat
from councild.project.redaction.secrets import Redactor
from tests.world import CACHE

REDACTOR = Redactor([], CACHE / "councild")


def councillor_file(findings):
    numbered = tuple(finding.but(id=f"F{n}") for n, finding in enumerate(findings, 1))
    return opinion.render(Opinion(findings=numbered), title="Review").encode()


@cache
def ballot(seat, data):
    page = pages.read(f"{seat}.md", data, (), REDACTOR.clean)
    if page.reading.problem:
        raise SystemExit(f"{seat}.md would not count: {page.reading.problem}")
    return Answer(seat=Seat(name=seat, title=seat), page=page, opinion=page.reading.opinion)


def gathered(ballots):
    scope = Scope(mode="review", shape="open")
    return gather(Transcript(request=Request(), scope=scope, ballots=tuple(ballots))).findings


def product(findings):
    """The report's ranking: for each merged finding, its support and its sources."""
    by_seat = {}
    for index, finding in enumerate(findings):
        by_seat.setdefault(finding["reviewer"], []).append(index)
    ballots, origins = [], {}
    for seat, indexes in by_seat.items():
        written = [Finding(severity="MEDIUM", title=findings[index]["text"]) for index in indexes]
        ballots.append(ballot(seat, councillor_file(written)))
        for index, read in zip(indexes, ballots[-1].opinion.findings, strict=True):
            origins[seat, read.id] = index
    return [
        (len(each.confirmed_by), [origins[s.bridge, s.finding_id] for s in each.source_findings])
        for each in gathered(ballots)
    ]


def tfidf(findings):
    """The baseline: identifiers whole and split, no stop words or suffixes, plain smoothed IDF."""
    counts = []
    for finding in findings:
        words = []
        for word in re.findall(r"\w+", finding["text"]):
            parts = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", word)
            words += [word, *parts] if len(parts) > 1 else [word]
        kept = (word for word in map(str.lower, words) if word not in similarity.STOP_WORDS)
        counts.append(Counter(re.sub(r"(?<=...)(ing|ed|es|s)$", "", word) for word in kept))
    spread = Counter(term for count in counts for term in count)
    points = []
    for count in counts:
        rarity = {term: 1 + math.log((1 + len(counts)) / (1 + spread[term])) for term in count}
        point = {term: (1 + math.log(n)) * rarity[term] for term, n in count.items()}
        length = math.hypot(*point.values())
        points.append({term: weight / length for term, weight in point.items()})
    rows = similarity.cosines(points)
    size = range(len(rows))
    return [[rows[max(a, b)][min(a, b)] if a != b else 0 for b in size] for a in size]


def baseline(findings):
    groups = sorted(linkage.groups(tfidf(findings), 0.25), key=min)
    ranked = [(len({findings[member]["reviewer"] for member in group}), group) for group in groups]
    return sorted(ranked, key=lambda entry: -entry[0])


def pair_f1(results):
    counts = Counter()
    for findings, ranked in results:
        group_of = {member: n for n, (_, members) in enumerate(ranked) for member in members}
        for (a, one), (b, other) in combinations(enumerate(findings), 2):
            if (one["golden"] or other["golden"]) and one["reviewer"] != other["reviewer"]:
                counts[bool({*one["golden"]} & {*other["golden"]}), group_of[a] == group_of[b]] += 1
    right, wrong = counts[True, True], counts[False, True] + counts[True, False]
    return 2 * right / max(1, 2 * right + wrong)


def judged(findings, ranked):
    """The support of each merged finding, and whether it is right."""
    credited = set()
    for support, members in ranked:
        bugs = Counter(bug for member in members for bug in findings[member]["golden"])
        shared = {bug for bug, n in bugs.items() if 2 * n >= len(members)}
        yield support, bool(shared - credited)
        credited |= shared


def precision(results, supports):
    verdicts = [
        right for each in results for support, right in judged(*each) if support in supports
    ]
    return sum(verdicts) / max(1, len(verdicts))


def report_merging(prs, panels):
    reviewers = sorted({finding["reviewer"] for findings in prs for finding in findings})
    chance = random.Random(0)
    fives = [chance.sample(reviewers, min(5, len(reviewers))) for _ in range(panels)]
    for title, seatings in {"All reviewers": [reviewers], "Five reviewers": fives}.items():
        rig.heading(f"{title} (baseline in brackets)")
        for label, part in {"tuned on": prs[::2], "not tuned on": prs[1::2], "all": prs}.items():
            councils = [
                [f for f in pr if f["reviewer"] in seats] for seats in seatings for pr in part
            ]
            both = [[(each, method(each)) for each in councils] for method in (product, baseline)]
            ours, theirs = map(pair_f1, both)
            value = f"{ours:.3f} ({theirs:.3f})"
            rig.row(
                f"Pair F1, {len(part)} pull requests, {label}",
                value,
                "the baseline",
                ours >= theirs,
            )
        for label, supports in {"1": [1], "2": [2], "3 or more": range(3, 100)}.items():
            ours, theirs = (precision(results, supports) for results in both)
            rig.row(f"Right, of those reported by {label}", f"{ours:.3f} ({theirs:.3f})")


def report_time(prs, seats, each):
    texts = [finding["text"] for findings in prs for finding in findings]
    chance = random.Random(0)
    rig.heading(f"{seats} seats with {each} findings each")
    for label, files in {"no places": 0, "places in 9 files": 9, "places in one": 1}.items():
        written = {}
        for seat in range(seats):
            found = [Finding(severity="MEDIUM", title=chance.choice(texts)) for _ in range(each)]
            if files:
                found = [one.but(file=f"{n % files}.py", line=n + 1) for n, one in enumerate(found)]
            written[f"seat-{seat}"] = councillor_file(found)
        began = time.perf_counter()
        ballots = [ballot(seat, data) for seat, data in written.items()]
        read = time.perf_counter()
        gathered(ballots)
        ended = time.perf_counter()
        whole = ended - began
        rig.row(f"Read, merged and ranked, {label}", f"{whole:.2f} s", "under 1 s", whole < 1)
        rig.row("  of which reading the files", f"{read - began:.2f} s")


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("findings", type=Path)
    parser.add_argument("--panels", type=int, default=100, help="random choices of reviewers")
    parser.add_argument("--seats", type=int, default=7, help="seats in the timed merge")
    parser.add_argument("--each", type=int, default=100, help="findings of each of those seats")
    options = parser.parse_args()
    prs = [pr["findings"] for pr in json.loads(options.findings.read_bytes())["prs"]]
    REDACTOR.warm()
    report_time(prs, options.seats, options.each)
    report_merging(prs, options.panels)


if __name__ == "__main__":
    main()
