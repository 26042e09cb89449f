"""These routes list a project's councils."""

from collections.abc import Mapping
from typing import get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.model.request import Depth, Mode
from councild.web.routes.part import Part


class Listing(Part):
    def routes(self) -> list[Route]:
        return [Route(self.root, self._show)]

    def listing(self, typed: Mapping[str, str] = {}, refusal: str = "") -> Response:
        return self.page(
            "listing",
            422 if refusal else 200,
            councils=self.client.sessions(),
            modes=get_args(Mode),
            depths=get_args(Depth),
            typed=typed,
            refusal=refusal,
        )

    async def _show(self, _: Request) -> Response:
        return self.listing()
