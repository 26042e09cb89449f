"""These routes take a person's opinion."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.model.base import Problem
from councild.web.routes.council import CouncilPage
from councild.web.routes.part import typed_in


class Opinions(CouncilPage):
    def routes(self) -> list[Route]:
        return [Route(self.root + "councils/{name}/opinion", self._add, methods=["POST"])]

    async def _add(self, request: Request) -> Response:
        session, typed = self.session(request), await typed_in(request)
        try:
            self.client.add_opinion(session, typed.get("seat", ""), typed.get("text", ""))
        except Problem as problem:
            return self.council(session, typed, {"opinion": str(problem)})
        return self.start(session)
