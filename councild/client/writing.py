"""What a front end does for a person: start a council, add an opinion, fetch a decision."""

import hashlib
import secrets
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from councild.client import statuses
from councild.council import modes
from councild.council.seats import seating
from councild.documents import opinion
from councild.documents import request as requests
from councild.documents.render import reports
from councild.engine.services import Services
from councild.engine.session import check_names
from councild.model.base import MAX_FILE_BYTES, Problem, slug
from councild.model.report import Report
from councild.model.session import CONTEXT, Order
from councild.store import folder, search
from councild.store.files import Files
from councild.store.folder import COUNCIL, Address


def decision(services: Services, address: Address) -> str:
    """The decision as Markdown, or with none, how the council stands."""
    report = statuses.peek(services, address)
    page = search.read(address.project, f"{COUNCIL}/{address.name}/{report.record_file}")
    page = services.redactor.clean(page)
    status = reports.status(report, modes.gives(report), runtimes=bool(services.config.runtimes))
    if not page:
        return status
    if report.revision and not report.made_here:
        page = f"{page.rstrip()}\n\n*This record was not made here: it came with the folder.*\n"
    return page if report.status == "decided" else f"{status}\n---\n\n{page}"


def convene(
    services: Services,
    project: Path,
    question: str,
    keys: Mapping[str, object],
    *,
    name: str | None = None,
    files: Mapping[str, bytes] = {},
    held: bool = False,
) -> Address:
    """Write a new session, with any councillor `files`. A bad request is refused before that."""
    if not question.strip():
        raise Problem("The question is empty. Say what the council should consider.")
    clean = services.redactor.clean
    text = requests.write(clean(question), keys)
    check_names(requests.read(text), services)
    services.redactor.check_name("The session", name or "")
    words = slug(clean(question)[:200]).split("-")
    topic = "-".join(words[:6]).encode()[:48].decode(errors="ignore").strip("-") or "council"
    address = Address(project, name or f"{date.today()}-{topic}-{secrets.token_hex(2)}")
    cleaned = {path: clean(data.decode()).encode() for path, data in files.items()}
    create(services, address, {**cleaned, CONTEXT: text.encode()}, held=held)
    return address


def create(
    services: Services, address: Address, written: Mapping[str, bytes], *, held: bool = False
) -> None:
    """Write a session's files in order, each vouched for so that it needs no settling."""
    if held:
        written = {folder.SUMMARY: b"{}", **written}
    for path, data in written.items():
        order = Order(kind="look" if held else "approve", digest=hashlib.sha256(data).hexdigest())
        services.ledger.post(address, order)
        if not Files(address.project).create(f"{COUNCIL}/{address.name}/{path}", data):
            raise Problem(f"{address.path / path} already exists.")


def _check_name(report: Report, name: str) -> None:
    """By its name, a file can be taken for a copy of another, or make another look like one."""
    if not name or len(name.encode()) > 100 or seating.why_no_seat(f"{name}.md"):
        raise Problem(f"{name!r} cannot be the name of a seat. Choose another.")
    if any(seat.name == name for seat in report.seats):
        return
    for seat in report.seats:
        hides = seat.walk_in and seating.goes_on_after(seat.name, name)
        if hides or (seating.goes_on_after(name, seat.name) and not seat.suggested):
            raise Problem(
                f"{name} and {seat.name} would be taken for one seat. Choose another name."
            )


def add_opinion(
    services: Services, address: Address, seat: str, text: str, *, replacing: str = ""
) -> str:
    """Write a councillor file for someone, if it would count and takes nobody's place.

    It returns the file's hash. Given that as `replacing`, it replaces the file if it is unchanged.
    """
    report, name = statuses.peek(services, address), slug(seat)
    services.redactor.check_name("The seat", seat)
    _check_name(report, name)
    text = services.redactor.clean(text)
    path, data = f"{name}.md", text.replace("\r\n", "\n").encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise Problem("The opinion is over the limit of 2 MB.")
    form = modes.MODES[report.mode].forms[report.shape]
    reading = opinion.read(text, report.options, form.needs)
    if reading.problem or not form.stance(reading.opinion):
        raise Problem(f"This would not count: {reading.problem or f'add {form.wanted}.'}")
    if replacing and (address.path / path).exists():
        if not address.files.replace(path, data, replacing, f"history/{report.revision}"):
            raise Problem(f"{path} has been edited since you wrote it, so it stays as it is.")
    else:
        taken = any(other.name == name and other.sha256 for other in report.seats)
        if taken or not address.files.create(path, data):
            raise Problem(f"{name} has answered already. Edit that file, or choose another name.")
    sha256 = hashlib.sha256(data).hexdigest()
    services.ledger.post(address, Order(kind="look", digest=sha256))
    return sha256
