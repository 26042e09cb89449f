"""This module reads a session's folder and ledger rows into the snapshot that the planner gets.

What is slow to read is kept between looks. The next step is `council.planner.plan`.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from councild.council import keys, modes
from councild.council.seats import frames, scope
from councild.documents import old_verdict, opinion, pages, text
from councild.documents import request as requests
from councild.documents.text import seal
from councild.engine import background, earlier, exports, identity
from councild.engine.services import Services
from councild.model import english
from councild.model.base import Problem, Value
from councild.model.case import Case
from councild.model.material import Reviewed
from councild.model.opinion import Opinion, Reading, Wanted
from councild.model.request import Request
from councild.model.session import (
    CHAIR,
    CONTEXT,
    DRIVER,
    FRAME,
    QUESTIONS,
    RECORD,
    Attempt,
    Checkout,
    Machine,
    Page,
    Record,
    Snapshot,
    Usage,
)
from councild.model.thread import DISMISSED, THREAD, Dismissal, Thread
from councild.project import links
from councild.project.repository import checkout
from councild.store.files import changed_at
from councild.store.folder import COUNCIL, VIEWS, Address, File, Folder, Stamp

_Stored = TypeVar("_Stored", bound=Value)
_Earlier = tuple[Thread | None, tuple[Dismissal, ...] | None]


class Session:
    """It keeps what is slow to read again, and the last whole text of a file being saved."""

    def __init__(self, address: Address, services: Services) -> None:
        self.address = address
        self.folder = Folder(address, services.ledger.files(address), services.redactor.clean)
        self.is_placed = True  # The ledger has it at this address.
        self.settles_in: float | None = None
        self.obstacle = ""
        self.code_now: Reviewed | None = None
        self.git_is_busy_since: float | None = None
        self.in_use_since: float | None = None  # When another program first kept a file from us.
        self.options: tuple[str, ...] = ()
        self._cases: list[tuple[object, Case]] = []
        self._wanted: Wanted | None = None
        self._frame: Opinion | None = None
        self._earlier: tuple[object, _Earlier] = None, (None, None)
        self._stored: dict[str, tuple[Stamp | None, Value | None]] = {}
        self._request: tuple[File | None, Request, str] = None, Request(), ""
        self._pages: dict[str, tuple[bytes | None, Page]] = {}
        self._attempts: dict[int, Attempt] = {}
        self._history: dict[tuple[str, str], Usage] | None = None

    def snapshot(self, services: Services, settle: float | None = None) -> Snapshot | None:
        """None if there is no session here, or none whose files have settled yet."""
        ledger, config = services.ledger, services.config
        orders = ledger.orders(self.address)
        settle = config.settle_seconds if settle is None else settle
        self.settles_in = self.folder.refresh(settle, {o.digest for o in orders})
        if self.folder.was_wiped():  # In the middle of a look. The next one starts afresh.
            self.settles_in = 0.0
            return None
        context = self.folder.settled.get(CONTEXT)
        if context is None or not self.folder.has_settled or not self.folder.is_there():
            return None
        services.redactor.check_name("The session", self.address.name)
        request, problem = self._read_request(context, services)
        found = self._read_pages(services)
        plain_keys = {*keys.possible_questions(request.plain)} if request.plain else set()
        session, memory, self.is_placed = identity.identify(
            ledger, self.folder, found, {*keys.possible_questions(request), *plain_keys}
        )
        # 0.1.0 read a decision record as an ordinary request. What it began goes on that way.
        if request.plain and identity.asked(memory, found) & plain_keys:
            request = self._take_up(context, request.plain, "", services)
            found = self._read_pages(services)
        frame = frames.read(
            found, FRAME, keys.possible_questions(request) if FRAME in found else ()
        )
        if frame != self._frame:
            self._frame = frame
            self._take_up(context, request, problem, services)
            found = self._read_pages(services)
        day, tomorrow = services.today()
        attempts = self._read_attempts(session, services)
        snapshot = Snapshot(
            id=session,
            name=self.address.bare,
            request=request,
            problem=problem,
            cases=self._cases,
            pages=found,
            ignored=tuple(self.folder.ignored),
            unopened=tuple(self.folder.unopened),
            record=self._read_json(RECORD, Record),
            driver=self._read_json(DRIVER, Machine),
            machine=services.machine,
            code_now=self.code_now,
            request_hash=requests.identity(context.data or b""),
            stated=None if memory.current.basis else old_verdict.read(found.get(CHAIR)),
            settling=self.folder.settling,
            ticked=pages.ticked(found.get(QUESTIONS)),
            memory=memory,
            orders=orders,
            attempts=attempts,
            evidence=ledger.evidence(session),
            last=next(iter(ledger.revisions(session, 1)), None),
            exports=exports.on_disk(services, session),
            attended=services.attended,
            obstacle=self.obstacle,
            profiles=services.profiles,
            personas=services.personas,
            limits=config.limits,
            spent_today=ledger.spent_since(day, services.clock()),
            history=self._read_history(attempts, services),
            tomorrow=tomorrow,
        )
        snapshot = replace(snapshot, checkout=self._checkout(snapshot, context))
        return self._with_background(snapshot, services)

    def _with_background(self, snapshot: Snapshot, services: Services) -> Snapshot:
        project, request = self.address.project, snapshot.request
        try:
            thread, dismissals = self._read_earlier(snapshot, services)
            return replace(
                snapshot,
                earlier=thread,
                dismissals=dismissals,
                background=background.exhibits(services, project, request, thread),
                bridge_settings=background.bridge_settings(project) if request.council else {},
            )
        except Problem as problem:  # A council that is already decided stays decided.
            return replace(snapshot, problem=str(problem)) if snapshot.memory.owed else snapshot

    def _read_earlier(self, snapshot: Snapshot, services: Services) -> _Earlier:
        """They are read while a verdict is owed or for an order, and again only if they change."""
        project, request = self.address.project, snapshot.request
        mode = modes.MODES[english.mode_of(request)]
        if not ((mode.has_thread or request.fixes) and (snapshot.memory.owed or snapshot.orders)):
            return None, None
        followed = Address(project, request.follows or "").or_archived()
        stamps = changed_at(project / COUNCIL / DISMISSED), changed_at(followed.path / THREAD)
        key = request.follows, request.diff, stamps, [order.id for order in snapshot.orders]
        if key != self._earlier[0]:
            dismissals = (
                earlier.dismissals(services, project, request.diff) if mode.whole_project else ()
            )
            self._earlier = key, (earlier.thread(services, project, request), dismissals)
        return self._earlier[1]

    def _read_request(self, file: File, services: Services) -> tuple[Request, str]:
        if file != self._request[0]:
            try:
                request, problem = _request(file, self.address.project, services), ""
            except Problem as cause:
                request, problem = Request(), services.redactor.clean(str(cause))
            self._take_up(file, request, problem, services)
        return self._request[1:]

    def _take_up(self, file: File, request: Request, problem: str, services: Services) -> Request:
        """Answers are read again if the request wants another kind of answer."""
        self._request = file, request, problem
        asked = scope.derive(request, services.personas, self._frame)
        if (asked.options, modes.form(asked).needs) != (self.options, self._wanted):
            self.options, self._wanted = asked.options, modes.form(asked).needs
            self._pages, self._attempts = {}, {}
        return request

    def _read_json(self, name: str, kind: type[_Stored]) -> _Stored | None:
        """One that is damaged is as good as none."""
        stamp = self.folder.stamps.get(name)
        if stamp != self._stored.get(name, (None, None))[0]:
            self._stored[name] = stamp, None
            with suppress(OSError, Problem, ValueError):
                self._stored[name] = stamp, kind.model_validate_json(self.address.files.read(name))
        found = self._stored.get(name, (None, None))[1]
        return found if isinstance(found, kind) else None

    def _checkout(self, snapshot: Snapshot, context: File) -> Checkout:
        """Git is asked only what the planner may need to know."""
        path, found = self.address.path, Checkout()
        if snapshot.request_hash not in snapshot.memory.requests:
            staged = checkout.staged(path / context.name)
            found = Checkout(request=requests.identity(staged) if staged else "")
        if snapshot.driver and snapshot.driver.id != snapshot.machine.id:
            is_shared = checkout.in_index(path / DRIVER)
            edited = checkout.edited(path) if is_shared else []
            has_edits = any(name.endswith(".md") and not name.endswith(VIEWS) for name in edited)
            found = replace(found, is_shared=is_shared, has_edits=has_edits)
        return found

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
            if (result := attempt.result) and attempt.id not in self._attempts:
                wanted = self._wanted if attempt.stage in ("opinion", "transcription") else None
                reading = opinion.read(result.text, self.options, wanted, cited=result.cited)
                self._attempts[attempt.id] = replace(attempt, reading=reading)
        return tuple(self._attempts.get(attempt.id, attempt) for attempt in attempts)

    def _read_history(
        self, attempts: tuple[Attempt, ...], services: Services
    ) -> dict[tuple[str, str], Usage]:
        """It is read once, and ends where the session begins, so that its estimate holds still."""
        if self._history is None:
            self._history = services.ledger.history(attempts[0].id if attempts else None)
        return self._history

    def _page(self, path: str, file: File, services: Services) -> Page:
        if file.data is None:
            return Page(path=path, sha256="", reading=Reading(problem=file.problem))
        return pages.read(path, file.data, self.options, services.redactor.for_seats, self._wanted)


def _request(file: File, project: Path, services: Services) -> Request:
    """Its body is redacted on its way into a prompt, since its key is made from the words."""
    try:
        if file.data is None:
            raise Problem(file.problem)
        written = seal.detach(text.decode(file.data))[0]
    except Problem as problem:
        raise Problem(f"{file.name}: {problem}") from None
    request = requests.read(written)
    linked = links.resolve(project, request.links, services.redactor)
    request = request.but(artifacts=tuple(dict.fromkeys((*request.artifacts, *linked))))
    check_names(request, services)
    return _redacted(request, services)


def _redacted(request: Request, services: Services) -> Request:
    clean = services.redactor.for_seats
    seats = tuple(seat.but(role=clean(seat.role)) for seat in request.seats)
    shown = {
        part: services.redactor.without_images(getattr(request, part))
        for part in ("body", "leading")
    }
    if tuple(shown.values()) != (request.body, request.leading):
        request = request.but(as_written=f"{request.body} {request.leading}", **shown)
    return request.but(
        question=clean(request.question),
        constraints=tuple(map(clean, request.constraints)),
        seats=seats,
        plain=request.plain and _redacted(request.plain, services),
    )


def check_names(request: Request, services: Services) -> None:
    """Refuse a request that has a secret where it could not be redacted."""
    names = {
        "seat": [seat.name for seat in request.seats],
        "option": request.options,
        "artifact": request.artifacts,
        "domain": request.domains,
        "name": [request.diff or "", request.follows or ""],
    }
    for kind, listed in names.items():
        for name in listed:
            services.redactor.check_name(f"{CONTEXT}: the {kind}", name)
