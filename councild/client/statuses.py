"""This module says how sessions stand.

The ledger's last look answers where it still holds, which is quick. Otherwise `preview` plans anew.
"""

from pathlib import Path

from councild.engine import locks
from councild.engine.services import Services
from councild.model.listing import Listing
from councild.model.report import Report
from councild.store import folder
from councild.store.folder import Address
from councild.store.ledger import Entry

NEEDS_A_PERSON = ("held", "waiting", "stale", "invalid", "no-quorum", "over-budget", "partial")


def _is_fresh(services: Services, address: Address, entry: Entry) -> bool:
    """Say whether the ledger's last look still holds."""
    return (
        entry.status != "held"
        and entry.signature == folder.signature(folder.scan(address))
        and not services.ledger.orders(address)
        and (not entry.busy or locks.is_driven(address))
    )


def last_look(services: Services, address: Address) -> Report | None:
    """Return the report of the last look at a session, if nothing has changed since."""
    entry = services.ledger.at(address)
    is_fresh = entry and _is_fresh(services, address, entry)
    return services.ledger.report(entry.id) if entry and is_fresh else None


def peek(services: Services, address: Address) -> Report:
    """Report on any session, even a held one, without writing or launching anything."""
    if report := last_look(services, address):
        return report
    from councild.client import preview

    return preview.look(services, address)


def awaits_look(services: Services, address: Address) -> bool:
    """Ask this before reading `busy`: the order goes in the step that marks a session busy."""
    return any(order.kind == "look" for order in services.ledger.orders(address))


def listing(services: Services, project: Path) -> list[Listing]:
    """List every session: first those that need a person, and then the newest."""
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
