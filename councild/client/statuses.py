"""This module says how sessions stand.

The ledger's last look answers where it still holds, which is quick. Otherwise `preview` plans anew.
"""

from councild.engine import locks
from councild.engine.services import Services
from councild.model.report import Report
from councild.store import folder
from councild.store.folder import Address
from councild.store.ledger import Entry


def is_fresh(services: Services, address: Address, entry: Entry, signature: str) -> bool:
    """Say whether the ledger's last look still holds for a folder with this signature.

    A session is busy as soon as it takes in an order, and its status follows only after the look.
    """
    return (
        entry.status != "held"
        and entry.signature == signature
        and not services.ledger.orders(address)
        and (not entry.busy or (entry.status == "running" and locks.is_driven(address)))
    )


def last_look(services: Services, address: Address) -> Report | None:
    """Return the report of the last look at a session, if nothing has changed since."""
    entry = services.ledger.at(address)
    if entry and is_fresh(services, address, entry, folder.signature(folder.scan(address))):
        return services.ledger.report(entry.id)
    return None


def peek(services: Services, address: Address) -> Report:
    """Report on any session, even a held one, without writing or launching anything."""
    if report := last_look(services, address):
        return report
    from councild.client import preview

    return preview.look(services, address)


def awaits_look(services: Services, address: Address) -> bool:
    """Ask this before reading `busy`: the order goes in the step that marks a session busy."""
    return any(order.kind == "look" for order in services.ledger.orders(address))
