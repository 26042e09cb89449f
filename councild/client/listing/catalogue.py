"""A catalogue holds a row for each council of a project, and works out only those that change.

A row comes from the ledger's last look if that still holds, and otherwise from a preview. A preview
is slow, so a council that was decided elsewhere has a `sketch` until its row is shown.
"""

import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from math import inf
from pathlib import Path

from councild.client import statuses
from councild.client.listing import rows
from councild.engine import locks
from councild.engine.services import Services
from councild.model.listing import Listing
from councild.model.session import CONTEXT
from councild.store import folder
from councild.store.folder import Address
from councild.store.ledger import Entry

SHOWN = 100  # So many of the rows that were last shown are checked at every refresh.
SWEEP = 50  # And so many of the others for each second that has passed, counting two at least.


@dataclass(frozen=True)
class _Row:
    entry: Entry | None
    basis: object  # All else that it was worked out from.
    listing: Listing | None  # None if the folder holds no session.
    is_sketch: bool


class Catalogue:
    """One thread at a time may use it."""

    def __init__(self, project: Path, *, with_archive: bool = False) -> None:
        self.version = 0  # It grows whenever a row may have changed.
        self.unread = 0  # Folders that the last refresh had no time for.
        self._project, self._with_archive = project, with_archive
        self._rows: dict[str, _Row] = {}  # The one that was checked longest ago comes first.
        self._shown: deque[str] = deque(maxlen=SHOWN)
        self._entries: dict[str | None, Entry] = {}
        self._ordered: set[str] = set()
        self._written: object = None
        self._conditions: object = None
        self._is_served = False
        self._swept = time.monotonic()

    def refresh(
        self,
        services: Services,
        written: object = None,
        conditions: object = None,
        patience: float = inf,
    ) -> None:
        """`written` is the ledger's version, and `conditions` is what else a preview depends on.

        It stops after `patience` seconds of CPU time, and the next refresh goes on from there.
        """
        began, project, known = time.monotonic(), self._project, self._rows
        self._conditions, self._is_served = conditions, locks.is_served(project)
        names = folder.all_names(project) if self._with_archive else folder.names(project)
        for name in known.keys() - names:
            del known[name]
            self.version += 1
        due = [name for name in self._shown if name in known]
        due += [name for name, row in known.items() if self._is_unsettled(row)]
        if written is None or written != self._written:
            due += self._read_ledger(services)
        due = [name for name in reversed(names) if name not in known] + due
        due += islice(known, int(SWEEP * max(began - self._swept, 2)))
        deadline = time.thread_time() + patience
        for name in dict.fromkeys(due):
            if time.thread_time() > deadline:
                written = None  # So that the next refresh finds what is still due.
                break
            self._check(services, name)
        self._written, self._swept, self.unread = written, time.monotonic(), len(names) - len(known)

    def newest_first(self) -> list[Listing]:
        found = (row.listing for row in self._rows.values() if row.listing)
        return sorted(found, key=lambda item: (item.convened, item.review_id), reverse=True)

    def show(self, services: Services, shown: Iterable[Listing]) -> bool:
        """Make these rows exact and keep an eye on them. Say whether that changed any."""
        before = self.version
        for name in (item.review_id for item in shown if item.review_id in self._rows):
            if name in self._shown:
                self._shown.remove(name)
            self._shown.append(name)
            self._check(services, name)
        return self.version != before

    @staticmethod
    def _is_unsettled(row: _Row) -> bool:
        return row.listing is None or row.listing.status == "running"

    def _read_ledger(self, services: Services) -> list[str]:
        """Return the names of the rows that it may have changed."""
        ledger, before = services.ledger, self._ordered
        entries = ledger.entries(self._project, with_archive=self._with_archive)
        self._entries = {entry.name: entry for entry in entries}
        self._ordered = {at.name for _, at in ledger.ordered(0) if at.project == self._project}
        return [
            name
            for name, row in self._rows.items()
            if row.entry != self._entries.get(name) or name in before or name in self._ordered
        ]

    def _check(self, services: Services, name: str) -> None:
        address, entry = Address(self._project, name), self._entries.get(name)
        # A daemon looks at whatever changes, so its word on a decided session is taken.
        is_trusted = self._is_served and entry and entry.status == "decided"
        stamps = {} if is_trusted else folder.scan(address)
        signature = folder.signature(stamps)
        has_orders, is_shown = name in self._ordered, name in self._shown
        is_driven = entry and entry.busy and locks.is_driven(address)
        basis = signature, has_orders, is_driven, self._is_served, self._conditions
        row, may_sketch = self._rows.get(name), CONTEXT in stamps and not (is_shown or has_orders)
        if not row or (row.entry, row.basis) != (entry, basis) or (row.is_sketch and is_shown):
            if entry and (is_trusted or statuses.is_fresh(services, address, entry, signature)):
                row = _Row(entry, basis, rows.entered(address, entry), False)
            elif may_sketch and (found := rows.sketch(services, address, entry, signature)):
                row = _Row(entry, basis, found, True)
            else:
                row = _Row(entry, basis, rows.previewed(services, address, entry), False)
            self.version += 1
        self._rows.pop(name, None)
        self._rows[name] = row


def listing(services: Services, project: Path) -> list[Listing]:
    """List every session: first those that need a person, then those running, then the rest."""
    catalogue = Catalogue(project)
    catalogue.refresh(services)
    catalogue.show(services, catalogue.newest_first()[:SHOWN])
    return sorted(
        catalogue.newest_first(),
        key=lambda item: (not item.needs_a_person, item.status != "running"),
    )
