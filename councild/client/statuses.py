"""How sessions stand. The ledger's last look answers where it can, which keeps `status` quick."""

from pathlib import Path

from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Value
from councild.model.report import Report
from councild.store import folder
from councild.store.folder import Address
from councild.store.ledger import Entry

NEEDS_A_PERSON = ("held", "waiting", "stale", "invalid", "no-quorum", "over-budget", "partial")


class Listing(Value):
    review_id: str
    status: str
    reason: str
    question: str
    verdict: str | None


def _is_fresh(services: Services, address: Address, entry: Entry) -> bool:
    """Whether the ledger's last look still holds."""
    return (
        entry.status != "held"
        and entry.signature == folder.signature(folder.scan(address))
        and not services.ledger.orders(address)
        and (not entry.busy or locks.is_driven(address))
    )


def peek(services: Services, address: Address) -> Report:
    """Of any session, even a held one. It writes and launches nothing."""
    entry = services.ledger.at(address)
    is_fresh = entry and _is_fresh(services, address, entry)
    if entry and is_fresh and (report := services.ledger.report(entry.id)):
        return report
    from councild.client import preview

    return preview.look(services, address)


def listing(services: Services, project: Path) -> list[Listing]:
    """Every session: those that need a person first, then the newest."""
    entries = {entry.name: entry for entry in services.ledger.entries(project)}
    # A daemon looks at whatever changes, so its word on a decided session is taken.
    is_served, found = locks.is_served(project), []
    for name in reversed(folder.names(project)):
        address, entry = Address(project, name), entries.get(name)
        is_trusted = is_served and entry and entry.status == "decided"
        if entry and (is_trusted or _is_fresh(services, address, entry)):
            known: Entry | Report = entry
        elif address.context_file():
            known = peek(services, address)
        else:
            continue
        fields = {key: getattr(known, key) for key in ("status", "reason", "question", "verdict")}
        found.append(Listing(review_id=address.name, **fields))
    return sorted(
        found, key=lambda item: (item.status not in NEEDS_A_PERSON, item.status != "running")
    )
