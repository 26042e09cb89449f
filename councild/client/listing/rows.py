"""This module makes one council's row: from the ledger, from its record, or by a preview.

`catalogue` chooses among the three, and keeps the rows.
"""

from contextlib import suppress
from datetime import UTC, datetime
from functools import cache

from councild.client import statuses
from councild.engine.services import Services
from councild.model.base import Problem, Value
from councild.model.case import Decision, Doubt
from councild.model.listing import Listing
from councild.model.opinion import Verdict
from councild.model.report import Report, Veto
from councild.model.request import Mode
from councild.model.session import CHAIR, PROPOSED, RECORD, Seal
from councild.store.folder import Address
from councild.store.ledger import Entry

_ENTERED = ("status", "reason", "question", "verdict", "mode", "outcome", "vetoed", "doubted")
_UNREADABLE = (OSError, Problem, ValueError)
# Windows has local times only from 1970 to 3000, and a zone may lie a day to either side.
_EARLIEST = datetime(1970, 1, 3, tzinfo=UTC).timestamp()
_LATEST = datetime(3000, 1, 1, tzinfo=UTC).timestamp()


class _Facts(Value):
    started: float


class _Outcome(Value):
    question: str
    mode: Mode
    headline: str
    verdict: Verdict | None
    decision: Decision
    veto: Veto | None
    doubts: tuple[Doubt, ...]


class _Record(Value):
    """This is the part of `record.json` that a row needs, which is far quicker to read."""

    facts: _Facts
    report: _Outcome


def _moment(seconds: float) -> str:
    """A folder can claim any number, and one that cannot be a local time counts as the oldest."""
    seconds = seconds if _EARLIEST <= seconds <= _LATEST else _EARLIEST
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _record(address: Address) -> _Record | None:
    with suppress(*_UNREADABLE):
        return _Record.model_validate_json(address.files.read(RECORD))
    return None


def _seal(address: Address) -> Seal | None:
    return address.seal_of(CHAIR) or address.seal_of(PROPOSED)


def _convened(address: Address, entry: Entry | None, *, is_held: bool = False) -> float:
    """Git gives a file the time of its checkout, so that time is the last resort."""
    if entry and entry.convened and entry.status != "held":
        return entry.convened
    if record := _record(address):
        return record.facts.started
    with suppress(*_UNREADABLE):
        if found := _seal(address):
            return found.started or datetime.fromisoformat(found.at).timestamp()
    from councild.project.repository import checkout

    request = address.path / (address.context_file() or "")
    with suppress(OSError):
        return (is_held and checkout.committed_at(request)) or request.stat().st_mtime
    return 0


def _row(name: str, report: Report, convened: float) -> Listing:
    return Listing(
        review_id=name,
        status=report.status,
        reason=report.reason,
        question=report.question,
        verdict=report.verdict,
        convened=_moment(convened),
        mode=report.known_mode,
        outcome=report.decision.outcome,
        vetoed=bool(report.veto_clause),
        doubted=bool(report.doubts),
    )


def entered(address: Address, entry: Entry) -> Listing:
    facts = {name: getattr(entry, name) for name in _ENTERED}
    return Listing(review_id=address.name, convened=_moment(_convened(address, entry)), **facts)


def previewed(services: Services, address: Address, entry: Entry | None) -> Listing | None:
    """A session that cannot be read says why in its own row, and hides no other."""
    if not address.context_file():
        return None
    name = address.name
    try:
        report = statuses.peek(services, address)
    except (Problem, OSError) as problem:
        name, reason = map(services.redactor.clean, (name, str(problem)))
        report = Report(review_id=name, timestamp="", status="invalid", reason=reason)
    return _row(name, report, _convened(address, entry, is_held=report.status == "held"))


def _is_foreign(services: Services, address: Address, entry: Entry | None, signature: str) -> bool:
    """Say whether it is sure to be held: `engine.identity` could take it for no approved one."""
    ledger, sealed = services.ledger, _seal(address)
    if entry:
        return entry.status == "held" and not ledger.memory(entry.id).approved
    if sealed is None or ledger.sessions_ever_at(address):
        return False
    named = ledger.entry(sealed.session)
    return named is None or not (named.has_moved_out or named.signature == signature)


@cache
def _held() -> Report:
    """To copy a report is several times as quick as to make one."""
    return Report(review_id="", timestamp="", status="held")


def sketch(
    services: Services, address: Address, entry: Entry | None, signature: str
) -> Listing | None:
    """Return the row of a council that was decided elsewhere, on the word of its record."""
    from councild.council.admission import consent

    record = _record(address)
    if record is None or not _is_foreign(services, address, entry, signature):
        return None
    said = f"{address.name}\n{record.report.question}\n{record.report.headline}"
    if services.redactor.clean(said) != said:
        return None
    report = _held().model_copy(update=dict(record.report))
    reason = consent.made_elsewhere(report, consent.held(address.name).reason)
    return _row(address.name, report.model_copy(update={"reason": reason}), record.facts.started)
