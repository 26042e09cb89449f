"""This module carries a thread on: it finds the review to follow, and keeps the dismissals."""

import getpass
from collections.abc import Container, Mapping
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path

from councild.client import statuses
from councild.council import modes
from councild.council.threads import edits
from councild.documents import request as requests
from councild.engine import earlier, exports, sittings
from councild.engine.services import Services
from councild.engine.sittings import request_of
from councild.model import english
from councild.model.base import Problem
from councild.model.case import MergedFinding
from councild.model.report import Report
from councild.model.request import FILE, Request
from councild.model.session import RECORD, Order
from councild.model.thread import Dismissal
from councild.project.repository import checkout, git, reviewed
from councild.store import folder
from councild.store.folder import Address

_KEPT = {
    "diff",
    "artifacts",
    "council",
    "chair",
    "runtime",
    "grace",
    "domains",
    "style",
    "corpus",
    "examine",
    "result_of",
}
_NEXT = "\n\n## This sitting\n\n"
LOOKED_AT = 300  # The newest sessions, among which a branch's last review is looked for.


def _newest_first(project: Path) -> list[Address]:
    """An archived sitting is among them, or to put it away would drop its open findings."""
    by_name: dict[str, Address] = {}
    stamps = {}
    for each in folder.all_folders(project):
        by_name.setdefault(each.bare, each)  # One in use hides its namesake in the archive.
    for each in by_name.values():
        with suppress(OSError):
            stamps[each] = (each.path / RECORD).stat().st_mtime
    return sorted(stamps, key=stamps.__getitem__, reverse=True)[:LOOKED_AT]


def last_review(services: Services, project: Path, written: str) -> str | None:
    """This branch's last review of the same thing, unless what it reviewed has been merged since.

    The last is one that no other follows, and was held under this branch's name if any was. One
    that the change itself brought comes after any other, since it can only add findings.
    """
    request, found = requests.read(written), []
    try:
        code = checkout.branch(project), git.merge_base(project, request.diff or "")
    except Problem:
        return None  # The review itself says what is wrong with its diff.
    for address in _newest_first(project):
        with suppress(OSError, Problem):
            asked = request_of(address)
            is_alike = (asked.artifacts, _ref(asked)) == (request.artifacts, _ref(request))
            report = earlier.recorded(services, address) if is_alike else None
            if (
                report
                and report.mode == english.mode_of(request)
                and _is_on(project, report, _ref(request), *code)
            ):
                found.append((address, report, asked.follows))
    followed = {follows for _, _, follows in found}
    own = {x for x, report, _ in found if report.reviewed and report.reviewed.branch == code[0]}
    ranked = sorted(
        found, key=lambda x: (x[0].bare not in followed, x[0] in own, x[1].timestamp), reverse=True
    )
    sound = (x for x, *_ in ranked if earlier.trusted(services, x, request.diff))
    return next((each.name for each in (*islice(sound, 1), *(x for x, *_ in ranked))), None)


def _ref(request: Request) -> str:
    return (request.diff or "").removeprefix("origin/")


def _is_on(project: Path, report: Report, ref: str, branch: str, base: str) -> bool:
    then = report.reviewed
    if not (then and then.commit and report.verdict):
        return False
    is_elsewhere = then.branch != branch
    if branch and is_elsewhere and (not then.branch or checkout.has_branch(project, then.branch)):
        return False
    if is_elsewhere or not branch:  # A renamed branch or a detached HEAD has only its commits.
        is_anothers = report.result_of or (then.branch and then.commit == base)
        if is_anothers or not checkout.is_ancestor(project, then.commit, "HEAD"):
            return False
    if then.commit == then.base and branch and not is_elsewhere and ref not in (branch, "HEAD"):
        return True  # None of that work was committed, so its commit tells of no merge.
    return then.base == base or not checkout.is_ancestor(project, then.commit, base)


def _standing(services: Services, address: Address) -> Report:
    """A review keeps its last verdict until the revision that takes in a dismissal is written."""
    is_owed = any(order.kind == "dismissals" for order in services.ledger.orders(address))
    report = statuses.peek(services, address)
    if report.status == "running" or (is_owed and report.status == "waiting"):
        last = earlier.recorded(services, address)
        return last if last and last.verdict else report
    return report


def _concluded(services: Services, address: Address) -> Report:
    report = _standing(services, address)
    if report.status == "held" and not report.revision:  # It came without the one that it follows.
        report = earlier.recorded(services, address) or report
    if not report.revision:
        raise Problem(
            f"{address.name} is {report.status}, and has no conclusion to follow yet. "
            f"`councild run {address.name}` carries it on, or says what it waits for."
        )
    return report


def next_question(services: Services, address: Address) -> str:
    """A review asks the same again. Research takes up what is open, as a person has left it."""
    report, asked = _concluded(services, address), request_of(address)
    if report.verdict:
        return asked.body.strip() or report.question or "Review the project."
    if report.mode != "research":
        raise Problem(f"{address.name} is no review or research. Say what the next question is.")
    return _carrying_on(services, address, asked)


def _carrying_on(services: Services, address: Address, asked: Request) -> str:
    """The thread's own question. Its open ones reach the seats with the rest of the thread."""
    body = asked.body.partition(_NEXT)[0].strip() or asked.question
    return body + _task(_has_open_questions(services, address))


def _has_open_questions(services: Services, address: Address) -> bool:
    thread = earlier.thread(services, address.project, Request(follows=address.bare))
    return any(each.standing == "open" for each in (thread.questions if thread else ()))


def _task(is_open: bool) -> str:
    task = "Take up the open questions" if is_open else "Nothing is open, so weigh what is new"
    return f"{_NEXT}{task}."


def _latest(services: Services, address: Address) -> Address:
    """The end of its thread of research, which a person may have carried on by hand."""
    followers: dict[str | None, Address] = {}
    for each in _newest_first(address.project):
        with suppress(OSError, Problem):
            if english.mode_of(asked := request_of(each)) == "research":
                followers.setdefault(asked.follows, each)
    while address.bare in followers:
        address = followers.pop(address.bare)
    return address


def on_schedule(
    services: Services, scheduled: Address, asked: Request, body: str
) -> tuple[dict[str, object], str] | None:
    """The keys to add and the body, by which a schedule carries research on as `follow_up` does.

    There are none if nothing is open, nothing is new, and the schedule asks what it asked before.
    """
    last = _latest(services, scheduled)
    try:
        before, is_open = (
            kept(services, last, {}, seats_only=False),
            _has_open_questions(services, last),
        )
        is_the_same = request_of(scheduled).body.startswith(asked.body.strip())
    except (OSError, Problem):  # The sitting itself then says what is wrong, where it is seen.
        return {"follows": last.bare}, body
    keys: dict[str, object] = {"follows": last.bare}
    if before.get("seats") and not (asked.seats or asked.members or asked.council):
        keys["seats"] = before["seats"]
    if (artifacts := request_of(last).artifacts) and "artifacts" not in asked.lines:
        asked, keys["artifacts"] = asked.but(artifacts=artifacts), list(artifacts)
    if is_open or not is_the_same or sittings.is_anything_new(services, last, asked):
        return keys, body + _task(is_open)
    return None


def _seats(services: Services, address: Address) -> list[dict[str, object]]:
    named = [wish.model_dump(exclude_defaults=True) for wish in request_of(address).seats]
    return named or _seated(address, services.personas)


def kept(
    services: Services, address: Address, keys: Mapping[str, object], *, seats_only: bool
) -> dict[str, object]:
    """The keys of the next sitting: those that are given, and else the last one's.

    What follows a decision is a new question, so it keeps only the depth. A `review` that is typed
    anew states its own terms, and keeps only the models' seats, if those terms would choose alike.
    """
    report, asked = _concluded(services, address), request_of(address)
    given = {x: value for x, value in keys.items() if value or (x, value) == ("examine", False)}
    before: dict[str, object] = {} if seats_only else {"depth": report.depth}
    if modes.MODES[report.mode].has_thread and given.get("mode", report.mode) == report.mode:
        seats = [] if given.keys() & {"members", "council"} else _seats(services, address)
        if not seats_only:
            before |= asked.model_dump(include=_KEPT, exclude_defaults=True)
            before |= {"mode": report.mode, "seats": seats}
        elif given.get("depth", "standard") == report.depth and not asked.council:
            is_plain = all(seat.keys() <= {"name", "role"} for seat in seats)
            has_models = any(seat.runtime != FILE for seat in report.seats) or not report.seats
            if is_plain and has_models and not given.keys() & {"domains", "style"}:
                before["seats"] = seats
    return before | given | {"follows": address.bare}


def _seated(address: Address, personas: Container[str]) -> list[dict[str, object]]:
    """The seats that were chosen for a sitting, so that the next need not be framed again."""
    roster = record.facts.roster if (record := address.record()) else None
    seats = [x for x in (roster.seats if roster else ()) if x.runtime != FILE and not x.members]
    return [
        {"name": seat.name} if seat.domain in personas else {"name": seat.title, "role": seat.role}
        for seat in seats
    ]


def is_the_same_again(services: Services, address: Address, written: str) -> bool:
    """Whether this session, decided here, has reviewed this very code on the same terms."""
    if address.is_archived:
        return False  # It takes in no dismissal, so a next sitting must.
    report, asked = statuses.peek(services, address), request_of(address)
    request, apart = requests.read(written), {"follows", "lines", "seats", "members", "max_cost"}
    if report.status != "decided" or not (report.made_here and report.verdict and report.reviewed):
        return False
    seats = [wish.model_dump(exclude_defaults=True) for wish in request.seats]
    is_seated_alike = seats == _seats(services, address) or (request.seats, request.members) == (
        asked.seats,
        asked.members,
    )
    if not is_seated_alike or asked.model_dump(exclude=apart) != request.model_dump(exclude=apart):
        return False
    if request.diff and checkout.is_in_change(address.path, request.diff):
        return False  # It would pass no gate.
    if earlier.is_edited(services, address) or any(earlier.late(services, address, request)):
        return False  # Only a next sitting takes that in.
    code = exports.source(services, address.project, request)
    return reviewed.of(code, request.artifacts, request.diff).sha256 == report.reviewed.sha256


def unfinished(services: Services, project: Path, written: str) -> Address | None:
    """A review that began on this very code, on the same terms, and has no verdict yet."""
    request = requests.read(written).but(lines={})
    for entry in services.ledger.entries(project):
        if not (entry.address and entry.status in ("running", "no-quorum")):
            continue
        with suppress(OSError, Problem):
            current = services.ledger.memory(entry.id).current
            then = None if current.concluded else current.reviewed
            if then and request_of(entry.address).but(lines={}) == request:
                code = exports.source(services, project, request)
                now = reviewed.of(code, request.artifacts, request.diff)
                is_brought = request.diff and checkout.is_in_change(
                    entry.address.path, request.diff
                )
                if (now.sha256, now.branch) == (then.sha256, then.branch) and not is_brought:
                    return entry.address
    return None


def finding(report: Report, name: str) -> MergedFinding:
    listed = (*report.findings, *report.dismissed_findings)
    for each in listed:
        if name.strip() and name.strip().casefold() in (each.key, each.id.casefold()):
            return each
    keys = ", ".join(each.key or each.id for each in listed[:10]) or "it has none"
    raise Problem(f"{report.review_id} has no open finding {name[:40]!r} ({keys}).")


def reviewing(services: Services, address: Address, verb: str = "dismiss") -> Report:
    report = _standing(services, address)
    if report.status == "held":
        raise Problem(report.reason)
    if not (report.revision and report.verdict):
        raise Problem(f"{address.name} is no decided review, so it has nothing to {verb}.")
    return report


def dismiss(services: Services, address: Address, key: str, reason: str, who: str) -> Dismissal:
    if not reason.strip():
        raise Problem("A dismissal needs a reason, for whoever reads the next review.")
    found, clean = finding(reviewing(services, address), key), services.redactor.clean
    who = who or checkout.user(address.project) or getpass.getuser()
    dismissal = edits.dismissal(found, clean(reason), clean(who), str(date.today()))
    earlier.dismiss(services, address, dismissal)
    services.ledger.post(address, Order(kind="dismissals"))
    return dismissal


def undo(services: Services, address: Address, key: str) -> None:
    report = reviewing(services, address)
    key = next((x.key for x in report.dismissed_findings if x.id == key.upper()), key.lower())
    if not any(each.key == key for each in earlier.listed(services, address.project)):
        raise Problem(
            f".council/dismissed.md has no entry {key[:40]!r}. `councild dismiss --list` shows "
            "those it has. One that is only on the base branch must be taken out there."
        )
    earlier.undismiss(address, key)
    services.ledger.post(address, Order(kind="dismissals"))
