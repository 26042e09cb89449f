"""These routes take a person's opinion, say how it was counted, and let them change it."""

from collections.abc import Mapping
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from councild.client import opinions
from councild.client.errors import Conflict, Mistake
from councild.client.opinions import Sheet
from councild.model.base import Problem
from councild.web import fields, inputs, pages
from councild.web.inputs import Typed
from councild.web.routes.part import Part, typed_in


def _filled(sheet: Sheet) -> dict[str, str]:
    """Return the fields as the seat's file fills them."""
    opinion = sheet.reading.opinion.but(veto=sheet.veto)
    typed = fields.of(opinion, sheet.form.needs, sheet.report.options)
    unread = "\n".join(each.text for each in sheet.reading.unread)
    return typed | {"sha256": sheet.sha256, "unread": unread}


def _unread(typed: Typed) -> list[str]:
    return [line.strip() for line in typed.get("unread", "").split("\n") if line.strip()]


def _place(session: str, sheet: Sheet) -> dict[str, str]:
    """Return the fields that say whose form it is. Its draft goes with it to another seat."""
    return {"seat": sheet.seat.name, "draft": f"{session}/opinion {sheet.seat.name}"}


def _left_out(sheet: Sheet) -> list[str]:
    typed = _filled(sheet)
    opinion, errors = fields.read(typed, sheet.form.needs, sheet.report.options)
    return [] if errors else sheet.left_out(opinion, _unread(typed))


class Opinions(Part):
    def routes(self) -> list[Route]:
        path = self.root + "councils/{name}/opinion"
        return [Route(path, self._show), Route(path, self._save, methods=["POST"])]

    def _form(
        self, sheet: Sheet, typed: Typed, errors: Mapping[str, str] = {}, **more: object
    ) -> Response:
        needs = sheet.form.needs
        if needs in fields.ROWS and not inputs.rows(typed, needs) and not sheet.sha256:
            typed = {**typed, f"{needs}.0.id": ""}
        return self.page(
            "opinion",
            422 if errors else 200,
            sheet=sheet,
            typed=typed,
            errors=errors,
            fields=fields,
            rows=inputs.rows,
            left_out=_left_out(sheet),
            **more,
        )

    def _open(self, session: str, name: str) -> Sheet:
        """Only a seat that is there is opened. A new name is first compared with the others."""
        sheet = self.client.sheet(session, name)
        is_there = not name or sheet.standing or sheet.sha256
        return sheet if is_there else self.client.sheet(session, "")

    async def _show(self, request: Request) -> Response:
        if self.client.is_archived(session := self.session(request)):
            return self.go_to(session)  # That page has the button that restores it.
        sheet = self._open(session, request.query_params.get("seat", ""))
        place = _place(session, sheet)
        if kept := self.client.draft(place["draft"]):
            return self._form(
                sheet, inputs.with_rows_changed(kept, fields.ROWS)[0] | place, is_restored=True
            )
        return self._form(sheet, _filled(sheet) | place, is_saved="saved" in request.query_params)

    async def _save(self, request: Request) -> Response:
        session, typed = self.session(request), dict(await typed_in(request))
        if self.client.is_archived(session):
            kept = "Restore it on its page, and open this form again. Your text is kept."
            raise HTTPException(409, f"{session} has been archived. {kept}")
        sheet = self._open(session, typed.get("as", typed.get("seat", "")))
        typed |= _place(session, sheet)
        request.state.draft = typed
        if typed.keys() & {"add", "remove"}:
            typed, focus = inputs.with_rows_changed(typed, fields.ROWS)
            return self._form(sheet, typed, focus=focus, is_restored=not focus)
        opinion, errors = fields.read(typed, sheet.form.needs, sheet.report.options)
        name, unread = typed.get("name", "").strip(), _unread(typed)
        namesakes: list[Sheet] = []
        with Mistake.noted_in(errors):
            namesakes = [] if typed["seat"] else self.client.namesakes(session, name)
        if not errors.keys() - {"name"}:
            with Mistake.noted_in(errors):
                opinions.check(sheet.form, opinion)
        if namesakes and not errors:
            errors["name"] = "This name could be taken for another. Say who you are."
            return self._form(sheet, typed, errors, namesakes=namesakes)
        if errors:
            return self._form(sheet, typed, errors)

        opened = sheet if typed["seat"] else self.client.sheet(session, name)
        replacing = typed.get("replace") or typed.get("sha256", "")
        try:
            self.client.save_opinion(session, opened, opinion, unread, replacing)
        except Conflict:
            now = self.client.sheet(session, opened.seat.name)
            errors["conflict"] = f"Nothing was saved, since {now.file} holds another text."
            typed |= _place(session, now)
            return self._form(now, typed, errors, mine=now.written(opinion, unread))
        except Problem as problem:
            return self._form(sheet, typed, {"": str(problem)})
        self.client.start(session)
        query = urlencode({"seat": opened.seat.name, "saved": ""})
        return RedirectResponse(f"{self.root}{pages.path(session)}/opinion?{query}", 303)
