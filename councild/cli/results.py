"""This module prints how a council stands, and chooses the exit code that goes with it."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from councild.cli import terminal
from councild.cli.options import FailOn, Format
from councild.client.front_ends.cli import TerminalClient
from councild.documents.render import phrases
from councild.model.base import clip, count
from councild.model.case import MergedFinding
from councild.model.material import IMAGE, Background
from councild.model.report import Report
from councild.model.request import FILE
from councild.model.session import CHAIR, PLAN

_EXIT_CODES = {"decided": 0, "invalid": 2, "no-quorum": 3, "partial": 3, "over-budget": 5}
WAITING = 4
_MOST_LEADING, _MOST_OTHERS = 10, 3  # Findings shown.
_WORST_FIRST = (2, 3, 5, 1, 4, 0)
_FAILING = {
    FailOn.FAIL: {"FAIL", "reject"},
    FailOn.CONCERNS: {"FAIL", "reject", "CONCERNS", "adopt-with-conditions", "need-info", "split"},
}


def exit_code(report: Report, fail_on: FailOn | None) -> int:
    if report.status == "decided" and fail_on in _FAILING:
        vetoed = report.veto is not None and report.veto.standing
        doubted = fail_on == FailOn.CONCERNS and bool(report.doubts or report.pack.unseen)
        outcome = report.verdict or report.decision.outcome
        return int(vetoed or doubted or outcome in _FAILING[fail_on])
    return _EXIT_CODES.get(report.status, WAITING)


def worst(codes: Sequence[int]) -> int:
    return min(codes, key=_WORST_FIRST.index, default=0)


def _seats(report: Report) -> None:
    terminal.table(
        [
            (
                seat.name,
                " ".join(dict.fromkeys(filter(None, (seat.runtime, seat.model)))),
                phrases.seat_status(seat),
                seat.stance or seat.reason,
            )
            for seat in report.seats
        ],
        coloured=2,
    )


def _rows(
    findings: Sequence[MergedFinding], most: int, *, is_later: bool
) -> Iterator[tuple[str, str, str]]:
    for finding in findings[:most]:
        place = f" ({phrases.place(finding)})" if finding.file else ""
        is_ended = finding.standing in ("fixed", "dismissed")
        is_open = not is_ended and finding.state != "withdrawn"
        marks = {
            f" [{phrases.standing(finding)}]": is_later and is_open,
            " [quote not found]": finding.evidence_status == "not-found",
            " [disputed]": finding.state == "disputed",
            " [unexamined]": finding.unexamined and is_open,
        }
        marked = "".join(mark for mark, applies in marks.items() if applies)
        names = f"{finding.id} {finding.key}".strip()
        yield names, finding.severity, finding.title + place + marked
        if finding.state == "withdrawn":
            yield "", "", clip(phrases.withdrawal(finding), 200)
        elif is_ended:
            yield "", "", clip(finding.standing_note, 200)
        elif finding.examiner_note:
            yield "", "", f"Examiner: {clip(finding.examiner_note, 200)}"
    if findings[most:]:
        yield "", "", f"and {len(findings) - most} more"


def _findings(report: Report) -> None:
    groups = (
        ("", [each for each in report.findings if each.leading], _MOST_LEADING),
        *((f"\n{title}", folded, _MOST_OTHERS) for title, folded in phrases.folded(report)),
        ("\nFixed", report.fixed_findings, _MOST_LEADING),
        ("\nDismissed", report.dismissed_findings, _MOST_OTHERS),
        ("\nWithdrawn", report.withdrawn_findings, _MOST_OTHERS),
    )
    for title, findings, most in groups:
        if findings:
            terminal.put(title)
            terminal.table(list(_rows(findings, most, is_later=bool(report.progress))))
    if any(findings for _, findings, _ in groups):
        terminal.put("")


def _page_to_read(report: Report) -> str:
    if any(gate.gate == "B" and gate.status == "waiting" for gate in report.gates):
        return PLAN
    if not report.revision:
        return "STATUS.md"
    return CHAIR if report.chair == FILE else report.record_file


def summary(folder: Path, report: Report) -> None:
    colour = "red" if report.verdict == "FAIL" else terminal.COLOURS.get(report.status, "yellow")
    said = phrases.headline(report) if report.status == "decided" and report.headline else ""
    terminal.put(f"{report.review_id}: {report.status}. {said or report.reason}", colour)
    if report.progress:
        terminal.put(f"Since the last sitting: {report.progress}.")
    for number, question in enumerate(report.questions if report.questions[1:] else (), 1):
        terminal.put(f"Question {number}: {question.text}", "yellow")
    for doubt in report.doubts:
        terminal.put(f"Doubt: {doubt.text} {doubt.remedy}", "yellow")
    if report.revision and not report.made_here and report.status != "held":
        terminal.put("This verdict was not made here: it came with the folder.", "yellow")
    _seats(report)
    _findings(report)
    for remark in report.veto.reasons if report.veto and report.veto.standing else ():
        terminal.put(f"Veto by {remark.seats[0]}: {remark.text}", "red")
    if report.result_of:
        terminal.put(f"This is on the worktree of {report.result_of}. Your branch is as it was.")
    for gate in (gate for gate in report.gates if gate.status == "done"):
        terminal.put(f"Gate {gate.gate}: {gate.detail}")
    for warning in report.warnings:
        terminal.put(warning, "yellow")
    for file in report.ignored_files[:10]:
        terminal.put(f"Passed over {file.name}: {file.reason}")
    if (report.seats or report.revision) and report.status != "held":
        page = str(folder / _page_to_read(report))
        with suppress(ValueError):  # It is on another drive.
            page = os.path.relpath(page)
        terminal.put(f"Cost: {phrases.money(report.cost)}. Read {page}")


def preflight(report: Report) -> None:
    pack, estimate = report.pack, report.estimate
    terminal.put(f"{report.review_id}: {report.status}. {report.reason}")
    if not report.seats:
        if report.estimate.calls and report.status == "waiting":  # As for a fix, which seats none.
            terminal.put(f"Estimate: {phrases.estimate(report)}.")
        return
    terminal.put(
        f"{report.mode.capitalize()} at {report.depth} depth, with a quorum of "
        f"{report.quorum.required}."
    )
    _seats(report)
    terminal.put(
        "Runtimes were checked just now for a program or key; `councild doctor` checks logins."
    )
    sent = (
        "no pack"
        if pack.kind == "none"
        else f"the {pack.kind} pack ({count(len(pack.sent), 'file')}, {pack.size:,} characters)"
    )
    redacted = sum(number for kind, number in pack.redactions.items() if kind != IMAGE)
    terminal.put(
        f"Sends the request and {sent}. Left out: {len(pack.omitted)}. Redacted: {redacted}."
    )
    if passages := pack.background.passages:
        terminal.put(f"Sends {count(passages, 'passage')} of the corpus, chosen by relevance.")
    if pack.background.but(size=0, passages=0) != Background() or pack.agents:
        guides = {*pack.background.guidance, *pack.background.named, *(a.path for a in pack.agents)}
        terminal.put(
            f"Sends as background {count(pack.background.commits, 'commit message')}, "
            f"{count(pack.background.other_files, 'file name')}, and text from "
            f"{count(len(guides), 'file')} of guidance, skills or agents."
        )
    reach = count(pack.reachable, "file") if pack.reachable else "no file"
    terminal.put(f"Seats with tools can read {reach} of the project, in a redacted copy.")
    terminal.put(
        f"Estimate: {phrases.estimate(report)}. About {estimate.input_tokens:,} prompt tokens."
    )
    for warning in report.warnings:
        terminal.put(warning, "yellow")


def show(
    client: TerminalClient, results: Mapping[str, Report], form: Format, *, many: bool = False
) -> None:
    reports = list(results.values())
    if form == Format.JSON:
        documents = [report.model_dump(mode="json") for report in reports]
        print(json.dumps(documents if many else documents[0], indent=2))
    elif form == Format.SARIF:
        from councild.documents.render import sarif

        print(json.dumps(sarif.log(reports, client.prefix()), indent=2))
    elif form == Format.MARKDOWN:
        from councild.documents.render import comment

        terminal.put(comment.write(reports).rstrip())
    else:
        for session, report in results.items():
            summary(client.path(session), report)
            if (review := report.next_sitting) and not many and review in client.names():
                terminal.put("")
                summary(client.path(review), client.status(review))
