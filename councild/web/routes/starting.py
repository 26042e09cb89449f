"""These routes start a council."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.model.base import Problem
from councild.web.routes.listing import Listing
from councild.web.routes.part import typed_in


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


class Starting(Listing):
    def routes(self) -> list[Route]:
        return [Route(self.root, self._convene, methods=["POST"])]

    async def _convene(self, request: Request) -> Response:
        typed = await typed_in(request)
        try:
            session = self.client.convene(
                typed.get("question", ""),
                mode=typed.get("mode"),
                depth=typed.get("depth"),
                max_cost=typed.get("max_cost"),
                artifacts=_items(typed.get("artifacts", "")),
                seats=_items(typed.get("seats", "")),
            )
        except Problem as problem:
            return self.listing(typed, str(problem))
        return self.start(session)
