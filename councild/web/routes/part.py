"""This module holds what every part of the site shares.

Looking launches nothing. A form does one thing, and then starts its session. Every handler is a
coroutine, since the client may be used only from the loop's own thread.
"""

from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from councild.client.front_ends.web import PageClient
from councild.model.base import MAX_FILE_BYTES, MAX_FINDINGS
from councild.web import pages

MAX_BODY_BYTES = 4 * MAX_FILE_BYTES  # A form spells each byte of a session file with up to three.
MAX_FIELDS = 16 * MAX_FINDINGS


async def typed_in(request: Request) -> Mapping[str, str]:
    form = await request.form(max_files=0, max_fields=MAX_FIELDS, max_part_size=MAX_BODY_BYTES)
    return {name: str(value).replace("\r\n", "\n") for name, value in form.items()}


class Part:
    def __init__(self, client: PageClient, root: str) -> None:
        self.client, self.root = client, root

    def session(self, request: Request) -> str:
        name: str = request.path_params["name"]
        if not self.client.has(name):
            raise HTTPException(404, f"There is no council named {name} in this project.")
        return name

    def page(self, template: str, status: int, **values: object) -> Response:
        values["draft"] = self.client.draft
        html = pages.page(template, root=self.root, project=self.client.project.name, **values)
        return HTMLResponse(html.encode(errors="replace"), status)  # A file name may be any bytes.

    def start(self, session: str) -> Response:
        self.client.start(session)
        return self.go_to(session)

    def go_to(self, session: str) -> Response:
        return RedirectResponse(self.root + pages.path(session), 303)
