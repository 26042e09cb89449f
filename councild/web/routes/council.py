"""These routes show one council, and do what it waits for."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from councild.model.base import Problem
from councild.web.routes.part import Part, typed_in


class CouncilPage(Part):
    def routes(self) -> list[Route]:
        council = self.root + "councils/{name}"
        return [
            Route(council, self._show),
            Route(f"{council}/answers", self._answer, methods=["POST"]),
            Route(f"{council}/approval", self._approve, methods=["POST"]),
        ]

    def council(
        self, session: str, typed: Mapping[str, str] = {}, refusals: Mapping[str, str] = {}
    ) -> Response:
        council, status = self.client.council(session), 422 if refusals else 200
        return self.page("council", status, council=council, typed=typed, refusals=refusals)

    async def _show(self, request: Request) -> Response:
        return self.council(self.session(request))

    async def _answer(self, request: Request) -> Response:
        session, typed = self.session(request), await typed_in(request)
        try:
            self.client.answer_questions(session, list(typed.values()))
        except Problem as problem:
            return self.council(session, refusals={"answers": str(problem)})
        return self.start(session)

    async def _approve(self, request: Request) -> Response:
        session, typed = self.session(request), await typed_in(request)
        try:
            self.client.approve_as_shown(session, typed.get("digest", ""))
        except Problem as problem:
            return self.council(session, refusals={"approval": str(problem)})
        return self.start(session)
