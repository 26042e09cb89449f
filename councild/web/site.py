"""The routes. Looking launches nothing; a form does one thing, then has its session driven.

Every handler is a coroutine, since the ledger may be used only from the loop's own thread.
"""

import asyncio
import logging
from collections.abc import Mapping
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from councild.client import statuses, steering, writing
from councild.client.driver import Driver
from councild.council import modes
from councild.documents.render import reports
from councild.engine.services import Services
from councild.model.base import MAX_FILE_BYTES, Problem
from councild.store import folder
from councild.store.folder import Address
from councild.web import pages, view

log = logging.getLogger(__name__)

MAX_BODY_BYTES = 4 * MAX_FILE_BYTES  # A form spells each byte of a session file with up to three.


async def _typed(request: Request) -> Mapping[str, str]:
    form = await request.form(max_files=0, max_fields=16, max_part_size=MAX_BODY_BYTES)
    return {name: str(value) for name, value in form.items()}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


class Site:
    def __init__(self, driver: Driver, project: Path, root: str) -> None:
        self._driver, self._project, self._root = driver, project, root
        self._drives: set[asyncio.Task[None]] = set()
        council = root + "councils/{name}"
        self.app = Starlette(
            routes=[
                Route(root, self._show_all),
                Route(root, self._convene, methods=["POST"]),
                Route(council, self._show_one),
                Route(f"{council}/opinion", self._add_opinion, methods=["POST"]),
                Route(f"{council}/approval", self._approve, methods=["POST"]),
            ],
            exception_handlers=dict.fromkeys((HTTPException, Problem, OSError), self._show_fault),
            max_body_size=MAX_BODY_BYTES,
        )

    @property
    def _services(self) -> Services:
        return self._driver.loop.services

    def _address(self, request: Request) -> Address:
        address = Address(self._project, request.path_params["name"])
        if address.name not in folder.names(self._project) or not address.context_file():
            raise HTTPException(404, f"There is no council named {address.name} in this project.")
        return address

    # Pages

    def _page(self, template: str, status: int, **values: object) -> Response:
        html = pages.page(template, root=self._root, project=self._project.name, **values)
        return HTMLResponse(html.encode(errors="replace"), status)  # A file name may be any bytes.

    def _listing(self, typed: Mapping[str, str] = {}, refusal: str = "") -> Response:
        return self._page(
            "listing",
            422 if refusal else 200,
            councils=statuses.listing(self._services, self._project),
            modes=modes.MODES,
            depths=modes.DEPTHS,
            typed=typed,
            refusal=refusal,
        )

    def _council(
        self, address: Address, typed: Mapping[str, str] = {}, refusals: Mapping[str, str] = {}
    ) -> Response:
        council = view.council(self._services, address)
        return self._page(
            "council",
            422 if refusals else 200,
            council=council,
            blank=reports.blank_answer(council.report, modes.gives(council.report)),
            typed=typed,
            refusals=refusals,
        )

    async def _show_all(self, _: Request) -> Response:
        return self._listing()

    async def _show_one(self, request: Request) -> Response:
        return self._council(self._address(request))

    async def _show_fault(self, _: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return self._page("fault", error.status_code, message=error.detail)
        return self._page("fault", 500, message=str(error))

    # Forms

    async def _convene(self, request: Request) -> Response:
        typed = await _typed(request)
        keys: dict[str, object] = {key: typed.get(key) for key in ("mode", "depth", "max_cost")}
        keys |= {key: _items(typed.get(key, "")) for key in ("artifacts", "seats")}
        try:
            self._reconfigure()
            address = writing.convene(
                self._services, self._project, typed.get("question", ""), keys
            )
        except (Problem, OSError) as problem:
            return self._listing(typed, str(problem))
        return self._set_going(address)

    async def _add_opinion(self, request: Request) -> Response:
        address, typed = self._address(request), await _typed(request)
        try:
            self._reconfigure()
            writing.add_opinion(
                self._services, address, typed.get("seat", ""), typed.get("text", "")
            )
        except (Problem, OSError) as problem:
            return self._council(address, typed, {"opinion": str(problem)})
        return self._set_going(address)

    async def _approve(self, request: Request) -> Response:
        address, typed = self._address(request), await _typed(request)
        try:
            self._reconfigure()
            waiting = view.approval(address, statuses.peek(self._services, address))
            if waiting is None or waiting.digest != typed.get("digest"):
                raise Problem(
                    "Nothing was approved: what you read has changed, or no longer waits. "
                    "This is how the council stands now."
                )
            gate_digest = None if waiting.kind == "held" else waiting.digest
            steering.approve(self._services, address, gate_digest)
        except Problem as problem:
            return self._council(address, refusals={"approval": str(problem)})
        return self._set_going(address)

    # Work

    def _reconfigure(self) -> None:
        """A runtime switched off or a limit lowered since the server started must hold."""
        config = self._services.home.config()
        self._driver.loop.use(self._services.reconfigured(config))

    def _set_going(self, address: Address) -> Response:
        task = asyncio.create_task(self._drive(address))
        self._drives.add(task)
        task.add_done_callback(self._drives.discard)
        return RedirectResponse(self._root + pages.path(address.name), 303)

    async def _drive(self, address: Address) -> None:
        try:
            await self._driver.drive(address)
        except (Problem, OSError) as problem:
            log.warning("%s: %s", address.name, problem)

    async def close(self) -> None:
        """A cancelled drive launches nothing more, and publishes the answers on their way."""
        if self._drives:
            log.warning("Waiting for calls in flight. Interrupt again to stop at once.")
        for task in self._drives:
            task.cancel()
        await asyncio.gather(*self._drives, return_exceptions=True)
