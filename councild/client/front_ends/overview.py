"""The overview gives the web page its list and its costs, and tells it when anything has changed.

Whatever grows with the number of councils is done in a thread, so the server goes on answering.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from math import ceil
from pathlib import Path
from typing import TypeVar

from councild.client import errors
from councild.client.listing.catalogue import SHOWN, Catalogue
from councild.engine import locks, offloading
from councild.engine.services import Services
from councild.model.base import Problem, digest, slug
from councild.model.costs import Costs
from councild.model.listing import Listing
from councild.model.thread import DISMISSED
from councild.project.repository import checkout
from councild.store import costs, folder, names, search
from councild.store.files import changed_at
from councild.store.folder import ARCHIVE, COUNCIL, Address

PAGE = 25  # Rows.
PINNED = 8  # So many that wait on a person, and so many that sit, come before the first page.
PATIENCE = 4  # CPU seconds of reading, after which the list shows what it has so far.
TIMELY = 900  # Seconds between the remakings that time alone causes. Any midnight is among them.
YOURS, ARCHIVED, VETO = "yours", "archived", "veto"

_Result = TypeVar("_Result")


def bare(name: str) -> str:
    """Return the name by which a session's page is found, in the archive or out of it."""
    return name.removeprefix(ARCHIVE)


def _view(item: Listing) -> str:
    if item.review_id.startswith(ARCHIVE):
        return ARCHIVED
    return YOURS if item.needs_a_person else item.status


@dataclass(frozen=True)
class Query:
    """This is what a person asks of the list. The dates are local, and both are included."""

    words: str = ""
    status: str = ""  # Also `YOURS` or `ARCHIVED`.
    outcome: str = ""  # Also a verdict, or `VETO`.
    mode: str = ""
    since: date | None = None
    until: date | None = None

    def admits(self, item: Listing) -> bool:
        """Only a search, or asking for it, looks in the archive."""
        if _view(item) == ARCHIVED and self.status != ARCHIVED and not self.words:
            return False
        if self.since or self.until:
            day = datetime.fromisoformat(item.convened).astimezone().date()
            if not (self.since or day) <= day <= (self.until or day):
                return False
        return (
            self.status in ("", item.status, _view(item))
            and self.outcome in ("", item.verdict, item.outcome, item.vetoed and VETO)
            and self.mode in ("", item.mode)
        )


@dataclass(frozen=True)
class Page:
    """This is one page of the list. No council is on two pages."""

    pinned: Mapping[str, Sequence[Listing]]  # By view.
    rows: Sequence[Listing]
    number: int
    last: int
    found: int
    views: Counter[str]  # How many councils each view has, whatever was asked.
    unread: int
    excerpts: Mapping[str, Sequence[str]]  # By session, as `Index.excerpts` gives them.


def _paged(catalogue: Catalogue, query: Query, matches: Collection[str], number: int) -> Page:
    everything = catalogue.newest_first()
    found = [
        x for x in everything if query.admits(x) and (not query.words or x.review_id in matches)
    ]
    views = () if query != Query() else (YOURS, "running")
    pinned = {view: [x for x in found if _view(x) == view][:PINNED] for view in views}
    above = {item.review_id for items in pinned.values() for item in items}
    rest = [item for item in found if item.review_id not in above]
    last = max(ceil(len(rest) / PAGE), 1)
    number = min(max(number, 1), last)
    return Page(
        pinned=pinned if number == 1 else {},
        rows=rest[(number - 1) * PAGE : number * PAGE],
        number=number,
        last=last,
        found=len(found),
        views=Counter(map(_view, everything)),
        unread=catalogue.unread,
        excerpts={},
    )


class Overview:
    def __init__(self, project: Path, services: Callable[[], Services]) -> None:
        self._project, self._services = project, services
        self._catalogue = Catalogue(project, with_archive=True)
        self._listing, self._searching = asyncio.Lock(), asyncio.Lock()

    async def read_ahead(self) -> None:
        """Read and index a long history unasked, in spells that a request can come between."""
        with suppress(Problem, OSError):  # The list will say what is wrong.
            if len(folder.names(self._project)) <= SHOWN:
                return
            while await self._with_catalogue(lambda _: self._catalogue.unread, 0.5):
                pass
            while await self._with_index(lambda index: index.prepare(2000)):
                pass

    async def page(self, query: Query, number: int) -> Page:
        matches = await self._search(query.words) if query.words else {}

        def work(services: Services) -> Page:
            while True:  # A row that is made exact may belong elsewhere, and let another in.
                page = _paged(self._catalogue, query, matches, number)
                shown = [item for items in (*page.pinned.values(), page.rows) for item in items]
                if not self._catalogue.show(
                    services, [x for x in shown if x.review_id not in seen]
                ):
                    return page
                seen.update(item.review_id for item in shown)

        seen: set[str] = set()
        page = await self._with_catalogue(work)
        if not (paths := [path for item in page.rows for path in matches.get(item.review_id, ())]):
            return page
        found = await self._with_index(lambda index: index.excerpts(query.words, paths))
        return replace(page, excerpts=found)

    async def costs(self) -> Costs:
        """The limits are those that the next call will meet, unless the file is broken."""

        def work(services: Services) -> Costs:
            limits = services.config.limits
            with suppress(Problem):
                limits = services.home.config().limits
            return costs.summed(services.ledger, limits, services.clock())

        return await self._apart(work)

    async def stamp(self, session: str | None) -> str:
        """Return a word that changes when a council's page may have, or else any other page."""
        services, council = self._services(), self._project / COUNCIL
        with errors.as_problems():
            own: object
            if session is not None and names.is_name(session):
                at = Address(self._project, session).or_archived()
                own = folder.signature(folder.scan(at)), locks.is_driven(at), changed_at(council)
            else:
                own = await self._with_catalogue(lambda _: self._catalogue.version)
            period = services.clock() // TIMELY
            return digest(own, services.ledger.version(), self._conditions(), period)

    def _conditions(self) -> object:
        """A preview depends on these, as well as on its own folder and on the ledger."""
        files = self._services().home.config_file, self._project / COUNCIL / DISMISSED
        return [*map(changed_at, files)], checkout.hold_up(self._project)

    async def _search(self, words: str) -> Mapping[str, Sequence[str]]:
        """Return the sessions whose name or text has the words, each with the files that do."""

        def work(index: search.Index) -> Mapping[str, Sequence[str]]:
            every, wanted = folder.all_names(self._project), f"-{slug(words)}-"
            named = (name for name in every if wanted in f"-{name.casefold()}-" or name == words)
            return dict.fromkeys(named, ()) | index.sessions(words)

        return await self._with_index(work)

    async def _with_index(self, work: Callable[[search.Index], _Result]) -> _Result:
        def opened(services: Services) -> _Result:
            return work(search.Index(self._project, services.home.cache, services.redactor.clean))

        async with self._searching:
            return await self._apart(opened)

    async def _with_catalogue(
        self, work: Callable[[Services], _Result], seconds: float = 0
    ) -> _Result:
        def refreshed(services: Services) -> _Result:
            self._catalogue.refresh(services, written, self._conditions(), seconds or PATIENCE)
            return work(services)

        async with self._listing:
            with errors.as_problems():
                written = self._services().ledger.version()
            return await self._apart(refreshed)

    async def _apart(self, work: Callable[[Services], _Result]) -> _Result:
        with errors.as_problems():
            return await offloading.run(self._services(), work, large=True)
