"""How much the examiner adds to the findings that a review leads with.

    python -m benchmarks.examiner findings.json --part report -- /path/to/program argument

The file holds `prs`, each with `golden`, its known bugs, and `findings` of {reviewer, text,
golden}. Each pull request gets a real review, in which five reviewers, drawn by the seed, are file
seats. Their findings are all MEDIUM, since the data has no severities or places. The program is a
`command` runtime: it gets one prompt for each pull request, all at once, and prints its answer. It
runs in another folder, so give it whole paths. It sees no code, no label and no known bug, and the
same seed gives the same prompts.

A finding is right if at least half of its members share a known bug that no higher one had.
Recall is over all known bugs.
"""

import json
import random
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from benchmarks import merge, rig
from councild.documents import opinion
from councild.model.opinion import Finding, Opinion
from councild.model.report import Report

SEATS = ("ada", "ben", "cy", "di", "eli")
PARTS = {"tune": slice(10), "report": slice(10, None), "all": slice(None)}
MARGIN = 0.08
PATIENCE = "12h"  # A person may be writing the answers.


class Review(NamedTuple):
    name: str
    title: str
    known: int
    findings: dict  # By seat, and by the id in that seat's file.


def reviews(prs, seed):
    reviewers = sorted({finding["reviewer"] for pr in prs for finding in pr["findings"]})
    for number, pr in enumerate(prs, 1):
        drawn = random.Random(f"{seed} {number}").sample(reviewers, len(SEATS))
        findings = {}
        for seat, reviewer in zip(SEATS, drawn, strict=True):
            own = (finding for finding in pr["findings"] if finding["reviewer"] == reviewer)
            findings[seat] = {f"F{n}": finding for n, finding in enumerate(own, 1)}
        yield Review(f"pr-{number:02}", pr["title"], len(pr["golden"]), findings)


def councillor_file(findings):
    written = [Finding(id=n, severity="MEDIUM", title=f["text"]) for n, f in findings.items()]
    said = Opinion(verdict="CONCERNS" if written else "PASS", findings=tuple(written))
    return opinion.render(said, title="Review")


def hold(held, command, *, examine):
    """The report of each review, from one `councild run` over them all."""
    with rig.machine() as machine:
        runtime = {"kind": "command", "command": command, "timeout": PATIENCE}
        machine.configure(runtimes={"examiner": runtime | {"concurrency": len(held)}})
        machine.source("README.md", "The code of the pull request is not available.\n")
        front = f"mode: review\nseats: {list(SEATS)}\nruntime: file\nchair: clerk\n"
        for review in held:
            question = f'Review the pull request "{review.title}".'
            machine.drop(f"{front}examine: {str(examine).lower()}\n", question, review.name)
            for seat, findings in review.findings.items():
                machine.write(f"{seat}.md", councillor_file(findings), review.name)
        with machine.start("run", stdout=subprocess.DEVNULL) as process:
            process.wait()
        reports = [Report.model_validate(machine.summary(review.name)) for review in held]
    for report in reports:
        if report.status != "decided":
            raise SystemExit(f"{report.review_id} is {report.status}. {report.reason}")
    return reports


def shown(held, reports, is_shown):
    """For each review, the members of each finding that is shown, in the report's order."""
    for review, report in zip(held, reports, strict=True):
        sources = (each.source_findings for each in report.findings if is_shown(each))
        yield [[review.findings[x.bridge][x.finding_id] for x in told] for told in sources]


def score(lists, known):
    """Precision, recall and F1 of lists of findings, each of which is a list of its members."""
    verdicts = []
    for groups in lists:
        members = {id(member): member for group in groups for member in group}
        ranked = [(len(group), [id(member) for member in group]) for group in groups]
        verdicts += [right for _, right in merge.judged(members, ranked)]
    right, count = sum(verdicts), len(verdicts)
    return right / max(1, count), right / known, 2 * right / (count + known)


def main():
    parser = rig.parser(__doc__)
    parser.add_argument("findings", type=Path)
    parser.add_argument("command", nargs="+", help="the examiner's program, after --")
    parser.add_argument("--seed", type=int, default=0, help="draws the reviewers")
    parser.add_argument("--part", choices=PARTS, default="all", help="the first 10, or the rest")
    options = parser.parse_args()
    if not (program := shutil.which(options.command[0])):
        parser.error(f"there is no program {options.command[0]}")
    command = [str(Path(program).absolute()), *options.command[1:]]
    prs = json.loads(options.findings.read_bytes())["prs"]
    held = list(reviews(prs, options.seed))[PARTS[options.part]]
    known = sum(review.known for review in held)
    by_words, examined = (hold(held, command, examine=examine) for examine in (False, True))

    alone = [[[f] for f in own.values()] for review in held for own in review.findings.values()]
    agreed = score(shown(held, by_words, lambda each: len(each.confirmed_by) > 1), known)
    leading = score(shown(held, examined, lambda each: each.leading), known)
    rows = {
        "One reviewer, on average": score(alone, known * len(SEATS)),
        "All, merged by words": score(shown(held, by_words, lambda _: True), known),
        "Reported by two or more": agreed,
        "Leading, after the examiner": leading,
    }
    print(f"{len(held)} pull requests with {known} known bugs, seed {options.seed}\n")
    print(f"{'Findings shown':32}{'Precision':>12}{'Recall':>12}{'F1':>12}")
    for label, figures in rows.items():
        print(f"{label:32}" + "".join(f"{figure:12.3f}" for figure in figures))
    print()
    gain = leading[2] - agreed[2]
    rig.row("F1 above two or more", f"{gain:+.3f}", f"at least {MARGIN}", gain >= MARGIN)
    rig.row("Calls", sum(report.cost.calls for report in examined))
    ungraded = sum(f.likelihood is None for report in examined for f in report.findings)
    rig.row("Findings with no grade, which lead", ungraded, "none", not ungraded)


if __name__ == "__main__":
    main()
