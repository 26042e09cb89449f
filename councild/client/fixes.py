"""This module checks a request to fix a review's findings, and writes the session that does it.

That session is an ordinary one in implement mode. `council/stages/fixing.py` takes it from there.
"""

from collections.abc import Sequence
from pathlib import Path

from councild.client import threads, writing
from councild.engine.services import Services
from councild.engine.sittings import request_of
from councild.model.base import Problem, count, some
from councild.model.case import MergedFinding
from councild.model.report import Report
from councild.model.request import FILE, Request
from councild.model.session import Order
from councild.project import exclusions
from councild.project.repository import reviewed
from councild.project.visibility import NEWLY_LISTED, Visibility
from councild.store.folder import Address


def _chosen(report: Report, names: Sequence[str]) -> list[MergedFinding]:
    named = {each.key: each for each in (threads.finding(report, name) for name in names)}
    if dismissed := [key for key, each in named.items() if each.standing == "dismissed"]:
        undo = f"councild dismiss {report.review_id} {dismissed[0]} --undo"
        raise Problem(f"{dismissed[0]} is dismissed. `{undo}` makes it count again.")
    if not (found := [*named.values()] or [each for each in report.findings if each.leading]):
        advice = " Name the less likely ones by key." if report.findings else ""
        raise Problem(f"{report.review_id} has no leading finding that is open.{advice}")
    return found


def _check_code(project: Path, asked: Request, report: Report) -> None:
    """The worktree is made of a commit. A defect that it lacked would be taken for fixed."""
    if asked.result_of:
        raise Problem(
            f"{report.review_id} is a review of a worktree. Take that work into your branch, "
            "review it there, and fix what is still open."
        )
    code, then = Visibility(project, asked.artifacts, asked.diff, whole=True), report.reviewed
    now = reviewed.seen_by(code)
    if not now.commit:
        raise Problem("A fix is made in a git worktree, and this project has no commit yet.")
    if not then or (then.sha256 != now.sha256 and then.tracked != now.tracked):
        again = f"`councild follow-up {report.review_id}` reviews it as it is now"
        raise Problem(f"The code has changed since {report.review_id}. {again}; fix that review.")
    cited = {each.file for each in report.findings}
    pending = [
        name
        for name in Visibility(project, diff="HEAD").changed
        if name in cited
        or exclusions.leaf(name) == ".councilignore"
        or (
            (not (project / name).exists() or code.is_tracked(name))
            and (asked.diff or code.is_asked(name))
        )
    ]
    if pending:
        raise Problem(f"A fix starts from the last commit. Commit {some(pending)} first.")
    if listed := [name for name in code.changed if code.confidential(name) == NEWLY_LISTED]:
        raise Problem(
            f"The review of a fix could send {some(listed)}. List it in .councilignore on the "
            "base branch, and merge that in."
        )


def terms(
    services: Services, address: Address, names: Sequence[str]
) -> tuple[str, dict[str, object]]:
    """Return the question and the keys of a session that fixes these findings."""
    report, asked = threads.reviewing(services, address, "fix"), request_of(address)
    findings = _chosen(report, names)
    if not all(each.key for each in findings):
        again = f"councild follow-up {address.name}"
        raise Problem(f"The findings of {address.name} have no keys yet. `{again}` gives them.")
    _check_code(address.project, asked, report)
    files = dict.fromkeys(each.file for each in findings if each.evidence_confirmed)
    planner = asked.chair or asked.runtime
    by_people = report.seats and all(seat.runtime == FILE for seat in report.seats)
    return f"Fix {count(len(findings), 'finding')} of the review {address.name}.", {
        "mode": "implement",
        "follows": address.name,
        "fixes": [each.key for each in findings],
        "artifacts": [name for name in files if (address.project / name).is_file()],
        "chair": "clerk" if planner == FILE or (by_people and not planner) else planner,
    }


def review_order(services: Services, review: Address, fix: Address, cap: object) -> Order:
    """The next sitting waits in the ledger, since to convene it is a permission to spend."""
    keys = threads.kept(
        services, review, {"result_of": fix.name, "max_cost": cap}, seats_only=False
    )
    question = threads.next_question(services, review)
    request = writing.compose(services, review.project, question, keys)
    return Order(kind="review-next", note=request)
