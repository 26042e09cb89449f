"""One session as the daemon holds it between looks, and the snapshot that it gives the planner."""

from contextlib import suppress
from dataclasses import replace

from councild.council import modes, question, scope
from councild.daemon import background, identity, material
from councild.daemon.services import Services
from councild.documents import opinion, pages, stated
from councild.documents import request as requests
from councild.model.base import Problem
from councild.model.opinion import Reading, Wanted
from councild.model.request import Request
from councild.model.session import (
    CHAIR,
    CONTEXT,
    QUESTIONS,
    RECORD,
    Attempt,
    Page,
    Record,
    Snapshot,
)
from councild.store.folder import Address, File, Folder, Stamp


class Session:
    """It keeps what is slow to read again, and the last whole text of a file being saved."""

    def __init__(self, address: Address, services: Services) -> None:
        self.address = address
        self.folder = Folder(address, services.ledger.files(address))
        self.is_placed = True  # The ledger has it at this address.
        self.settles_in: float | None = None
        self.obstacle = ""
        self.options: tuple[str, ...] = ()
        self._wanted: Wanted | None = None
        self._record: tuple[Stamp | None, Record | None] = None, None
        self._request: tuple[File | None, Request, str] = None, Request(), ""
        self._pages: dict[str, tuple[bytes | None, Page]] = {}
        self._attempts: dict[int, Attempt] = {}

    def snapshot(self, services: Services, settle: float | None = None) -> Snapshot | None:
        """None if there is no session here, or none whose files have settled yet."""
        ledger, config = services.ledger, services.config
        orders = ledger.orders(self.address)
        settle = config.settle_seconds if settle is None else settle
        self.settles_in = self.folder.refresh(settle, {o.digest for o in orders})
        context = self.folder.settled.get(CONTEXT)
        if context is None or not self.folder.has_settled or not self.address.context_file():
            return None
        request, problem = self._read_request(context, services)
        found = self._read_pages(services)
        session, memory, self.is_placed = identity.identify(
            ledger, self.folder, found, {*question.keys(request)}
        )
        day, tomorrow = services.today()
        snapshot = Snapshot(
            id=session,
            name=self.address.name,
            request=request,
            problem=problem,
            pages=found,
            ignored=tuple(self.folder.ignored),
            unopened=tuple(self.folder.unopened),
            record=self._read_record(),
            stated=None if memory.current.basis else stated.read(found.get(CHAIR)),
            settling=self.folder.settling,
            ticked=pages.ticked(found.get(QUESTIONS)),
            memory=memory,
            orders=orders,
            attempts=self._read_attempts(session, services),
            evidence=ledger.evidence(session),
            last=next(iter(ledger.revisions(session, 1)), None),
            exports=material.on_disk(services, session),
            attended=services.attended,
            obstacle=self.obstacle,
            profiles=services.profiles,
            personas=services.personas,
            limits=config.limits,
            spent_today=ledger.spent_since(day),
            tomorrow=tomorrow,
        )
        return self._with_background(snapshot, services)

    def _with_background(self, snapshot: Snapshot, services: Services) -> Snapshot:
        project, request = self.address.project, snapshot.request
        try:
            return replace(
                snapshot,
                background=background.exhibits(project, services.home.cache, request),
                bridge_settings=background.bridge_settings(project) if request.council else {},
            )
        except Problem as problem:  # It cannot unsettle a council that no longer needs it.
            return replace(snapshot, problem=str(problem)) if snapshot.memory.owed else snapshot

    def _read_request(self, file: File, services: Services) -> tuple[Request, str]:
        if file != self._request[0]:
            page = self._page(CONTEXT, file, services)
            try:
                if page.reading.problem:
                    raise Problem(f"{file.name}: {page.reading.problem}")
                request = requests.read(page.text)
            except Problem as problem:
                self._request = file, Request(), services.redactor.quick(str(problem))
            else:
                self._request = (
                    file,
                    request.but(question=services.redactor.quick(request.question)),
                    "",
                )
            asked = scope.derive(self._request[1], services.personas)
            if (asked.options, modes.form(asked).needs) != (self.options, self._wanted):
                self.options, self._wanted = asked.options, modes.form(asked).needs
                self._pages, self._attempts = {}, {}
        return self._request[1:]

    def _read_record(self) -> Record | None:
        """One that is damaged is as good as none: the files are then weighed again."""
        stamp = self.folder.stamps.get(RECORD)
        if stamp != self._record[0]:
            self._record = stamp, None
            with suppress(OSError, Problem, ValueError):
                self._record = stamp, Record.model_validate_json(self.address.files.read(RECORD))
        return self._record[1]

    def _read_pages(self, services: Services) -> dict[str, Page]:
        known, self._pages = self._pages, {}
        for path, file in sorted(self.folder.settled.items()):
            if path in known and file.data is not None and known[path][0] == file.data:
                self._pages[path] = known[path]
            elif path != CONTEXT:
                self._pages[path] = file.data, self._page(path, file, services)
        return {path: page for path, (_, page) in self._pages.items()}

    def _read_attempts(self, session: str, services: Services) -> tuple[Attempt, ...]:
        attempts = services.ledger.attempts(session, self._attempts)
        for attempt in attempts:
            if attempt.result and attempt.id not in self._attempts:
                wanted = self._wanted if attempt.stage in ("opinion", "transcription") else None
                reading = opinion.read(attempt.result.text, self.options, wanted)
                self._attempts[attempt.id] = replace(attempt, reading=reading)
        return tuple(self._attempts.get(attempt.id, attempt) for attempt in attempts)

    def _page(self, path: str, file: File, services: Services) -> Page:
        if file.data is None:
            return Page(path=path, sha256="", reading=Reading(problem=file.problem))
        return pages.read(path, file.data, self.options, services.redactor.quick, self._wanted)
