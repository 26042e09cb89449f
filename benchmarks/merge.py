"""How well, and how fast, findings are merged.

    python benchmarks/merge.py PATH/findings.json

The file holds `prs`, each with `findings` of {reviewer, text, golden}, where `golden` lists the
known bugs that a finding was matched to. Two findings of different reviewers are the same if they
share a known bug, and different if both have some and share none. Other pairs are not scored.
"""

import json
import math
import random
import re
import sys
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

from councild.council import linkage, merge, similarity

PANELS = 100  # Random choices of reviewers, for councils smaller than the whole.
THRESHOLDS = [step / 100 for step in range(10, 31, 2)]


def claims(findings):
    return tuple(merge.Claim(finding["reviewer"], finding["text"]) for finding in findings)


def councild(findings):
    return [each.members for each in merge.cluster(claims(findings))]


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


def tfidf_clusters(findings):
    scores = tfidf(findings)
    return [
        sorted(group, key=lambda one: -sum(scores[one][other] for other in group))
        for group in linkage.groups(scores, 0.25)
    ]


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


def councils(prs, size):
    reviewers = sorted({finding["reviewer"] for findings in prs for finding in findings})
    chance = random.Random(0)
    panels = [chance.sample(reviewers, min(size, len(reviewers))) for _ in range(PANELS)]
    return [[f for f in findings if f["reviewer"] in panel] for panel in panels for findings in prs]


def report_pairs(prs):
    print(f"{'Pairs':28}{'precision':>10}{'recall':>10}{'F1':>10}")
    matched = [[finding for finding in findings if finding["golden"]] for findings in prs]
    for title, cases in {
        "All reviewers": prs,
        "Five reviewers": councils(prs, 5),
        "Three reviewers": councils(prs, 3),
        "Two findings alone": [pair for findings in matched for pair in combinations(findings, 2)],
    }.items():
        print(title)
        for label, (threshold, method) in METHODS.items():
            show(label, [tally(findings, method(findings, threshold)) for findings in cases])
    print("All reviewers, threshold cross-validated over pull requests")
    for label, (_, method) in METHODS.items():
        show(label, cross_validated(prs, method))


def report_support(prs, label, method):
    """A cluster is right if its most central finding names a known bug that no earlier one did."""
    right, total = Counter(), Counter()
    for findings in councils(prs, 5):
        ranked = [
            (len({findings[member]["reviewer"] for member in members}), findings[members[0]])
            for members in method(findings)
        ]
        credited = set()
        for support, finding in sorted(ranked, key=lambda entry: -entry[0]):
            total[support] += 1
            right[support] += bool(set(finding["golden"]) - credited)
            credited.update(finding["golden"])
    print(f"\nPrecision by support, among five reviewers: {label}")
    for support in sorted(total, reverse=True):
        print(f"  {support} of 5 {right[support] / total[support]:10.3f}  of {total[support]}")
    agreed = sum(right[n] for n in (3, 4, 5)) / max(1, sum(total[n] for n in (3, 4, 5)))
    print(f"  3 or more {agreed:7.3f}  (target 0.62)")


def report_time(prs, seats, each):
    texts = [finding["text"] for findings in prs for finding in findings]
    chance = random.Random(0)
    crowd = tuple(
        merge.Claim(f"seat-{seat}", chance.choice(texts), file=f"{n % 9}.py", line=n)
        for seat in range(seats)
        for n in range(each)
    )
    start = time.perf_counter()
    merge.cluster(crowd)
    print(f"{seats} seats with {each} findings each: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data = [pr["findings"] for pr in json.loads(Path(sys.argv[1]).read_bytes())["prs"]]
    report_time(data, 7, 100)
    report_time(data, 50, 1000)
    print()
    report_pairs(data)
    report_support(data, "councild", councild)
    report_support(data, "TF-IDF, average linkage", tfidf_clusters)
