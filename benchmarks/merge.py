"""How well, and how fast, findings are merged.

The file holds `prs`, each with `findings` of {reviewer, text, golden}, where `golden` lists the
known bugs that a finding was matched to. Two findings of different reviewers are the same if they
share a known bug, and different if both have some and share none. Other pairs are not scored.

Each reviewer's findings are rendered as a councillor file, read back, and merged and ranked as for
a report. The data has no severities, places or quotes, so rank here rests on support alone.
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
from councild.council import linkage, merge, similarity
from councild.council.findings import gather
from councild.council.transcript import Transcript, Voice
from councild.documents import opinion, pages
from councild.model.opinion import Finding, Opinion
from councild.model.request import Request, Scope, Seat
from councild.project.secrets import Redactor
from tests.world import CACHE

PAIRS = "Pair F1, all reviewers"
AGREED = "Precision, reported by 3 or more of 5"
ORDERED = "A right finding ranks above a wrong one"
RANKS = {"1": slice(1), "2 and 3": slice(1, 3), "4 to 6": slice(3, 6), "7 and on": slice(6, None)}
THRESHOLDS = [step / 100 for step in range(10, 31, 2)]


def claims(findings):
    return tuple(merge.Claim(finding["reviewer"], finding["text"]) for finding in findings)


def councillor_file(findings):
    numbered = tuple(finding.but(id=f"F{n}") for n, finding in enumerate(findings, 1))
    return opinion.render(Opinion(findings=numbered), title="Review").encode()


@cache
def ballot(seat, data):
    page = pages.read(f"{seat}.md", data, (), Redactor([], CACHE).quick)
    if page.reading.problem:
        raise SystemExit(f"{seat}.md would not count: {page.reading.problem}")
    return Voice(seat=Seat(name=seat, title=seat), page=page, opinion=page.reading.opinion)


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


def tfidf_ranked(findings):
    alike, ranked = tfidf(findings), []
    for group in sorted(linkage.groups(alike, 0.25), key=min):
        members = sorted(group, key=lambda one: -sum(alike[one][other] for other in group))
        ranked.append((len({findings[member]["reviewer"] for member in group}), members))
    return sorted(ranked, key=lambda entry: -entry[0])


def pairs_in(groups):
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


def pairs_over(scores, threshold):
    return {(a, b) for a, b in combinations(range(len(scores)), 2) if scores[a][b] >= threshold}


METHODS = {  # Each with its usual threshold.
    "councild": (merge.THRESHOLD, lambda findings, at: pairs_in(councild_at(findings, at))),
    "TF-IDF, pair by pair": (0.191, lambda findings, at: pairs_over(tfidf(findings), at)),
    "TF-IDF, average linkage": (
        0.25,
        lambda findings, at: pairs_in(linkage.groups(tfidf(findings), at)),
    ),
}


def councild_at(findings, threshold):
    usual, merge.THRESHOLD = merge.THRESHOLD, threshold
    groups = [each.members for each in merge.cluster.__wrapped__(claims(findings))]
    merge.THRESHOLD = usual
    return groups


def tally(findings, merged):
    """Counts of (is the same, was merged) over the pairs that can be scored."""
    counts = Counter()
    for (a, one), (b, other) in combinations(enumerate(findings), 2):
        if one["golden"] and other["golden"] and one["reviewer"] != other["reviewer"]:
            counts[bool(set(one["golden"]) & set(other["golden"])), (a, b) in merged] += 1
    return counts


def measures(tallies):
    counts = sum(tallies, Counter())
    right, false, missed = counts[True, True], counts[False, True], counts[True, False]
    return (
        right / max(1, right + false),
        right / max(1, right + missed),
        2 * right / max(1, 2 * right + false + missed),
    )


def show(label, tallies):
    print(f"  {label:26}" + "".join(f"{value:10.3f}" for value in measures(tallies)))


def cross_validated(prs, method):
    """Each pull request is scored at the threshold that is best on all the others."""
    table = {at: [tally(findings, method(findings, at)) for findings in prs] for at in THRESHOLDS}
    for n in range(len(prs)):
        yield max(table.values(), key=lambda row: measures(row[:n] + row[n + 1 :])[2])[n]


def councils(prs, size, count):
    reviewers = sorted({finding["reviewer"] for findings in prs for finding in findings})
    chance = random.Random(0)
    panels = [chance.sample(reviewers, min(size, len(reviewers))) for _ in range(count)]
    return [[f for f in findings if f["reviewer"] in panel] for panel in panels for findings in prs]


def report_pairs(prs, panels):
    print(f"\n{'Pairs':28}{'precision':>10}{'recall':>10}{'F1':>10}")
    matched = [[finding for finding in findings if finding["golden"]] for findings in prs]
    for title, cases in {
        "All reviewers": prs,
        "Five reviewers": councils(prs, 5, panels),
        "Three reviewers": councils(prs, 3, panels),
        "Two findings alone": [pair for findings in matched for pair in combinations(findings, 2)],
    }.items():
        print(title)
        for label, (threshold, method) in METHODS.items():
            show(label, [tally(findings, method(findings, threshold)) for findings in cases])
    print("All reviewers, threshold cross-validated over pull requests")
    for label, (_, method) in METHODS.items():
        show(label, cross_validated(prs, method))


def judged(findings, ranked):
    """(support, is right) in rank order. Right is naming a known bug that no earlier one did."""
    credited, verdicts = set(), []
    for support, members in ranked:
        central = set(findings[members[0]]["golden"])
        verdicts.append((support, bool(central - credited)))
        credited |= central
    return verdicts


def precision(verdicts):
    return sum(right for _, right in verdicts) / max(1, len(verdicts))


def ordered_well(rankings):
    """How often a right finding is ranked above a wrong one of its council. Chance gives half."""
    pairs = Counter(
        higher
        for ranking in rankings
        for (_, higher), (_, lower) in combinations(ranking, 2)
        if higher != lower
    )
    return pairs[True] / max(1, pairs.total())


def scores(prs, panels, method):
    rankings = [judged(findings, method(findings)) for findings in councils(prs, 5, panels)]
    every = [verdict for ranking in rankings for verdict in ranking]
    agreed = [verdict for verdict in every if verdict[0] >= 3]
    merged = [pairs_in(members for _, members in method(findings)) for findings in prs]
    table = {
        PAIRS: measures(map(tally, prs, merged))[2],
        AGREED: precision(agreed),
        "  right ones among them, a council": len(agreed) * precision(agreed) / len(rankings),
    }
    for support in range(5, 0, -1):
        exactly = [verdict for verdict in every if verdict[0] == support]
        table[f"Precision, reported by exactly {support}"] = precision(exactly)
    for label, places in RANKS.items():
        table[f"Precision at rank {label}"] = precision([v for r in rankings for v in r[places]])
    return table | {ORDERED: ordered_well(rankings)}


def report_judgement(prs, panels):
    ours, baseline = scores(prs, panels, product), scores(prs, panels, tfidf_ranked)
    # The baseline finds pairs best when it need not make groups of them.
    usual, pair_by_pair = METHODS["TF-IDF, pair by pair"]
    unlinked = measures(tally(findings, pair_by_pair(findings, usual)) for findings in prs)[2]
    baseline[PAIRS] = max(baseline[PAIRS], unlinked)
    goals = {PAIRS: baseline[PAIRS], AGREED: 0.62, ORDERED: 0.5}
    rig.heading("Through councillor files (TF-IDF in brackets)")
    for label, value in ours.items():
        goal = (f"above {goals[label]:.3f}", value > goals[label]) if label in goals else ()
        rig.row(label, f"{value:.3f} ({baseline[label]:.3f})", *goal)


def report_time(prs, seats, each):
    texts = [finding["text"] for findings in prs for finding in findings]
    chance = random.Random(0)
    rig.heading(f"{seats} seats with {each} findings each")
    for label, files in {"no places": 0, "places in 9 files": 9}.items():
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
    parser.add_argument("--pairs", action="store_true", help="also score the bare merge, by size")
    options = parser.parse_args()
    prs = [pr["findings"] for pr in json.loads(options.findings.read_bytes())["prs"]]
    report_time(prs, options.seats, options.each)
    report_judgement(prs, options.panels)
    if options.pairs:
        report_pairs(prs, options.panels)


if __name__ == "__main__":
    main()
