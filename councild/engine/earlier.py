"""This module reads what earlier sittings left: the thread that one follows, and the dismissals.

A change must not clear its own findings. So in a review of a diff, these count only as they are on
the base branch, or where the change did not put them. `council/threads` does the rest.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from councild.council import keys
from councild.council.threads import edits
from councild.documents import old_verdict, text
from councild.documents import request as requests
from councild.documents.text import seal, settings
from councild.documents.thread import dismissals as dismissed
from councild.documents.thread import page
from councild.engine.services import Services
from councild.model.base import Problem, digest, slug
from councild.model.material import Marks
from councild.model.report import Report
from councild.model.request import FILE, Request
from councild.model.session import CHAIR, CODE, RECORD, Seal
from councild.model.thread import (
    DISMISSED,
    THREAD,
    THREAD_PROPOSED,
    Dismissal,
    Thread,
    ThreadFinding,
)
from councild.project.repository import checkout
from councild.store.files import Files
from councild.store.folder import COUNCIL, Address

_PATH = f"{COUNCIL}/{DISMISSED}"


def _made_here(services: Services, address: Address) -> Report | None:
    entry = services.ledger.at(address)
    basis = entry and services.ledger.memory(entry.id).current.basis
    if not (entry and basis and basis.machine == services.machine.id):
        return None
    return next(iter(services.ledger.revisions(entry.id, 1)), None)


def recorded(services: Services, address: Address) -> Report | None:
    """A session's last revision, from its folder or else from the ledger."""
    if record := address.record():
        return record.report
    entry = services.ledger.at(address)
    return next(iter(services.ledger.revisions(entry.id, 1)), None) if entry else None


def came_with_the_change(path: Path, diff: str | None) -> bool:
    """Whether the change under review wrote this file, and nobody has edited it here since."""
    return bool(diff and checkout.is_in_change(path, diff) and not checkout.edited(path))


def _written(
    services: Services, address: Address, name: str
) -> tuple[Thread, Seal | None, bool] | None:
    """The thread in a file, its seal, and whether the file is as councild wrote it."""
    with suppress(FileNotFoundError), settings.in_file(f"{COUNCIL}/{address.name}/{name}"):
        body, found, ours = seal.detach(text.decode(address.files.read(name)))
        text.refuse_conflicts(body)
        return page.read(services.redactor.for_seats(body)), found, ours
    return None


def is_edited(services: Services, address: Address) -> bool:
    """Whether a person has changed this sitting's THREAD.md."""
    written = _written(services, address, THREAD)
    return bool(written and not written[2])


def _shown(services: Services, address: Address, report: Report, sealed: Seal | None) -> Thread:
    """THREAD.md as it read before a person edited it, which a revision may have followed."""
    thread = report.thread or edits.left_by(report) or Thread()
    is_of_this = sealed and sealed.job == keys.thread(sealed.request, thread)
    if not is_of_this and (record := address.record()):
        thread = record.facts.edited_from or thread
    return page.read(services.redactor.for_seats(page.write(report.but(thread=thread))))


def _stated(services: Services, address: Address) -> Thread | None:
    """On a clone, research that 0.1.0 stored has only its CHAIR.md to tell what it found."""
    with suppress(OSError, Problem):
        body = services.redactor.for_seats(text.decode(address.files.read(CHAIR)))
        return edits.left_by(old_verdict.research(body))
    return None


def trusted(services: Services, address: Address, diff: str | None) -> Report | None:
    """A session's last revision, from a place that the change under review cannot have written."""
    files = (address.path / name for name in (THREAD, THREAD_PROPOSED, RECORD))
    # Most changes touch no session, and one question about the folder then spares three.
    is_touched = diff and checkout.is_in_change(address.path, diff)
    if is_touched and any(came_with_the_change(path, diff) for path in files):
        return _made_here(services, address)
    return recorded(services, address)


def _check_branch(project: Path, report: Report) -> None:
    """What was fixed in a worktree may still be wrong on every other branch."""
    if not (report.reviewed and report.reviewed.branch == checkout.branch(project)):
        raise Problem(
            f"{report.review_id} is a review of a worktree, and not of this branch. "
            f"Follow {report.follows} instead."
        )


def _left(services: Services, address: Address, request: Request) -> Thread | None:
    sound = trusted(services, address, request.diff)
    report = sound or recorded(services, address)
    if report and report.result_of not in (None, request.result_of):
        _check_branch(address.project, report)
    found = edits.left_by(report) if report else _stated(services, address)
    is_suspect = came_with_the_change(address.path / THREAD, request.diff)
    written = None if sound and is_suspect else _written(services, address, THREAD)
    if written and not written[2]:
        shown = _shown(services, address, report, written[1]) if report else Thread()
        found = edits.respected(written[0], shown, found or Thread())
    elif written and not (sound and sound.thread):
        found = written[0]
    veto = report.veto if report else None
    return found and found.but(
        is_trusted=bool(sound) or not (is_suspect or report),
        vetoes={each.seats[0]: each.text for each in (veto.reasons if veto else ())},
        overridden=(veto.overridden or "") if veto and sound else "",
    )


def _grades(thread: Thread | None) -> set[tuple[str, str]]:
    return {(each.key, each.severity) for each in (thread.findings if thread else ())}


def late(services: Services, address: Address, request: Request) -> Iterator[ThreadFinding]:
    """The open findings that older sittings gained once they were followed."""
    had, walked, record = set[tuple[str, str]](), {address}, address.record()
    while record and record.report.verdict and record.report.follows and record.facts.earlier:
        had |= _grades(record.facts.earlier) | _grades(record.report.thread)
        older = Address(address.project, record.report.follows).or_archived()
        record = None if older in walked else older.record()
        walked.add(older)
        if record and _grades(record.report.thread) - had:
            with suppress(Problem):
                found = _left(services, older, request) or Thread()
                still_open = (each for each in found.findings if each.standing == "open")
                yield from (each for each in still_open if (each.key, each.severity) not in had)


def thread(services: Services, project: Path, request: Request) -> Thread | None:
    if not request.follows:
        return None
    address = Address(project, request.follows).or_archived()
    found = _left(services, address, request)
    return found and edits.with_findings(found, late(services, address, request))


def _wants_models(services: Services, request: Request) -> bool:
    runtimes = {seat.runtime or request.runtime for seat in request.seats} or {request.runtime}
    return bool(services.profiles) and runtimes != {FILE}


def _adds_a_seat(address: Address, report: Report, request: Request) -> bool:
    """Whether it names a persona that the sitting before neither seated nor asked for."""
    asked = requests.read(text.decode(address.read_context()))
    had = {slug(x.name) for x in asked.seats} | {slug(x.name) for x in report.seats}
    return any(not seat.role and slug(seat.name) not in had for seat in request.seats)


def marks(services: Services, project: Path, request: Request) -> Marks | None:
    """What the sitting before read, if that need not be read again for this request."""
    address = Address(project, request.follows or "").or_archived()
    report = trusted(services, address, request.diff)
    if report and report.reviewed and edits.vouches_for(report, request):
        if _wants_models(services, request) and {x.runtime for x in report.seats} == {FILE}:
            return None  # What only files have passed, perhaps an agent's, no model has read.
        with suppress(OSError, Problem, ValueError):
            found = Marks.model_validate_json(address.files.read(CODE))
            if found.key == report.reviewed.marks and not _adds_a_seat(address, report, request):
                return found
    return None


def _text(project: Path) -> str:
    with suppress(FileNotFoundError):
        written = text.decode(Files(project).read(_PATH))
        text.refuse_conflicts(written)
        return written
    return ""


def _mark(project: Path, dismissal: Dismissal) -> str:
    return f"dismissed {digest(str(project), dismissal.model_dump())}"


def listed(services: Services, project: Path) -> tuple[Dismissal, ...]:
    """Every entry in the working tree's file, whether or not it would count."""
    with settings.in_file(_PATH):
        return dismissed.read(services.redactor.clean(_text(project)))


def dismissals(services: Services, project: Path, diff: str | None) -> tuple[Dismissal, ...]:
    """Those that count. One that was taken out here counts no longer, though the base has it."""
    here, path = listed(services, project), project / _PATH
    if not diff:
        return here
    with settings.in_file(f"{_PATH} on {diff}"):
        at_tip, at_fork = (
            dismissed.read(services.redactor.clean(text.decode(data)))
            for data in checkout.on_base(path, diff)
        )
    undone = {each.key for each in at_fork} - {each.key for each in here}
    found = {each.key: each for each in at_tip if each.key not in undone}
    is_ours = bool(here) and not checkout.in_index(path)
    staged = checkout.staged(path) if here and not is_ours and checkout.edited(path) else b""
    with settings.in_file(f"{_PATH} as git has it"):
        committed = dismissed.read(services.redactor.clean(text.decode(staged)))
    brought = {x.key for x in committed if not services.ledger.mark(_mark(project, x))}
    for each in here:
        if is_ours or (staged and each.key not in brought):
            services.ledger.set_mark(_mark(project, each), "here")  # It may be committed next.
        if services.ledger.mark(_mark(project, each)):
            found[each.key] = each
    return tuple(found.values())


def _edit(address: Address, change: Callable[[str], str]) -> None:
    """The file as it was goes to the session's history. If someone saves first, it tries again."""
    files = Files(address.project, COUNCIL)
    for _ in range(10):
        with settings.in_file(_PATH):
            try:
                before = files.read(DISMISSED)
            except FileNotFoundError:
                if not (after := change("")) or files.create(DISMISSED, after.encode()):
                    return
                continue
            after, sha256 = change(text.decode(before)), hashlib.sha256(before).hexdigest()
        if files.replace(DISMISSED, after.encode(), sha256, f"{address.name}/history/dismissed"):
            return
    raise Problem(f"{_PATH} keeps changing. Try again.")


def dismiss(services: Services, address: Address, dismissal: Dismissal) -> None:
    """Add an entry, and note that it was made on this machine."""
    clean = services.redactor.clean
    _edit(address, lambda before: dismissed.with_added(before, dismissal))
    (written,) = dismissed.read(clean(dismissed.with_added("", dismissal)))
    services.ledger.set_mark(_mark(address.project, written), "here")


def undismiss(address: Address, key: str) -> None:
    _edit(address, lambda before: dismissed.without(before, key))
