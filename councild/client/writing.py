"""This module writes a new council's request or a person's opinion, and fetches a decision."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from councild.client import statuses
from councild.client.errors import Conflict
from councild.council import modes
from councild.council.seats import naming
from councild.documents import pages
from councild.documents import request as requests
from councild.documents import text as texts
from councild.documents.render import adr, reports
from councild.engine.services import Services
from councild.engine.session import check_names
from councild.model.base import MAX_FILE_BYTES, Problem, slug
from councild.model.report import Report
from councild.model.session import CONTEXT, QUESTIONS, Order
from councild.store import search
from councild.store.files import Files
from councild.store.folder import COUNCIL, Address


def decision(services: Services, address: Address) -> str:
    """Return the decision as Markdown or, with none, how the council stands."""
    report = statuses.peek(services, address)
    page = search.read(address.project, f"{COUNCIL}/{address.name}/{report.record_file}")
    page = services.redactor.clean(page)
    status = reports.status(report, modes.gives(report), runtimes=bool(services.config.runtimes))
    if not page:
        return status
    if report.revision and not report.made_here:
        page = f"{page.rstrip()}\n\n*This record was not made here: it came with the folder.*\n"
    return page if report.status == "decided" else f"{status}\n---\n\n{page}"


def decision_record(services: Services, address: Address) -> str:
    """Return the decision as MADR, with the context that its request gives."""
    report = statuses.peek(services, address)
    adr.check(report)
    request = texts.decode(address.read_context())
    return adr.write(report, requests.read(services.redactor.clean(request)))


def answer_questions(services: Services, address: Address, options: Sequence[str]) -> None:
    """Tick one of these options under each question in QUESTIONS.md, and no other."""
    asked = statuses.peek(services, address).questions
    if not asked:
        raise Problem("Nothing is asked any more. This is how the council stands now.")
    for question in asked:
        if not set(question.options) & set(options):
            raise Problem(f"Each question needs an answer, and this has none: {question.text}")
    before = address.files.read(QUESTIONS)
    after = pages.tick(texts.decode(before), options).encode()
    address.files.replace(QUESTIONS, after, hashlib.sha256(before).hexdigest(), "history/0")
    services.ledger.post(address, Order(kind="look", digest=hashlib.sha256(after).hexdigest()))


def _listed(value: object) -> list[object]:
    """A single name or path stands for a list of one."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return list(value)
    return [value] if value else []


def _seat(seat: object, clean: Callable[[str], str]) -> object:
    if isinstance(seat, Mapping) and isinstance(role := seat.get("role"), str):
        return {**seat, "role": clean(role)}
    if not isinstance(seat, str):
        return seat
    name, _, runtime = seat.strip().partition("=")
    return {"name": name.strip(), "runtime": runtime.strip()} if runtime else name


def _from(project: Path, path: str) -> str:
    with suppress(ValueError):  # It is on another drive, which reading the request then refuses.
        return Path(os.path.relpath(path, project)).as_posix()
    return path


def _artifacts(project: Path, keys: Mapping[str, object]) -> list[str]:
    """A CONTEXT.md names them from the project's root."""
    paths = map(str, _listed(keys.get("artifacts")))
    return [_from(project, path) if os.path.isabs(path) else path for path in paths]


def review_question(project: Path, keys: Mapping[str, object]) -> str:
    changes = [f"the changes since {diff}" for diff in _listed(keys.get("diff"))]
    return f"Review {', '.join(_artifacts(project, keys) + changes) or 'the project'}."


def compose(
    services: Services,
    project: Path,
    question: str,
    keys: Mapping[str, object],
    *,
    constraints: Sequence[str] = (),
    view: str = "",
) -> str:
    """Return the text of a CONTEXT.md, or refuse one that could not be read."""
    if not question.strip():
        raise Problem("The question is empty. Say what the council should consider.")
    # False is the default of every key but `examine`, whose default depends on the depth.
    given = {key: value for key, value in keys.items() if value is not False or key == "examine"}
    clean = services.redactor.clean
    given["seats"] = [_seat(seat, clean) for seat in _listed(keys.get("seats"))]
    given["artifacts"] = _artifacts(project, keys)
    if keys.get("fallback"):
        given["council"] = "deep"
    text = requests.write(
        clean(question), given, constraints=[*map(clean, constraints)], view=clean(view)
    )
    check_names(requests.read(text), services)
    return text


def topic(request: str) -> str:
    """Return the words of a session's name, which come from its question alone."""
    words = slug(requests.read(request).question[:200]).split("-")
    return "-".join(words[:6]).encode()[:48].decode(errors="ignore").strip("-") or "council"


def convene(
    services: Services,
    project: Path,
    request: str,
    *,
    files: Mapping[str, bytes] = {},
    suffix: str = "",
) -> Address:
    """Write a new session with any councillor `files`. Its name ends at random, or in `suffix`."""
    clean, stem = services.redactor.clean, f"{date.today()}-{topic(request)}"
    address = Address(project, f"{stem}-{suffix or secrets.token_hex(2)}")
    while not suffix and address.path.exists():
        address = Address(project, f"{stem}-{secrets.token_hex(2)}")
    cleaned = {path: clean(data.decode()).encode() for path, data in files.items()}
    create(services, address, {**cleaned, CONTEXT: request.encode()})
    return address


def create(services: Services, address: Address, written: Mapping[str, bytes]) -> None:
    """Write a session's files in order, each vouched for so that it needs no settling."""
    for path, data in written.items():
        order = Order(kind="approve", digest=hashlib.sha256(data).hexdigest())
        services.ledger.post(address, order)
        if not Files(address.project).create(f"{COUNCIL}/{address.name}/{path}", data):
            raise Problem(f"{address.path / path} already exists.")


def check_name(name: str) -> None:
    if not name or len(name.encode()) > 100 or naming.why_no_seat(f"{name}.md"):
        raise Problem(f"{name!r} cannot be the name of a seat. Choose another.")


def file_of(report: Report, name: str) -> str:
    """Return the file that fills a seat, however it is spelt, or else the one that would."""
    seated = (seat.file for seat in report.seats if seat.name == name)
    ignored = (x.name for x in report.ignored_files if slug(x.name) == f"{name}-md")
    return next(seated, "") or next(ignored, naming.portable(f"{name}.md"))


def _check_apart(report: Report, name: str) -> None:
    """By its name, a file can be taken for a copy of another, or make another look like one."""
    if any(seat.name == name for seat in report.seats):
        return
    for seat in report.seats:
        hides = seat.walk_in and naming.goes_on_after(seat.name, name)
        if hides or (naming.goes_on_after(name, seat.name) and not seat.suggested):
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
    check_name(name)
    _check_apart(report, name)
    text = services.redactor.clean(text)
    path = file_of(report, name) if replacing else naming.portable(f"{name}.md")
    data = text.replace("\r\n", "\n").encode(errors="replace")
    if len(data) > MAX_FILE_BYTES:
        raise Problem("The opinion is over the limit of 2 MB.")
    form = modes.MODES[report.mode].forms[report.shape]
    reading = pages.read(path, data, report.options, str, form.needs).reading
    if reading.problem or not form.stance(reading.opinion):
        raise Problem(f"This would not count: {reading.problem or f'add {form.wanted}.'}")
    if replacing and (address.path / path).exists():
        if not address.files.replace(path, data, replacing, f"history/{report.revision}"):
            raise Conflict(f"{path} has been edited since you saw it, so it stays as it is.")
    else:
        taken = any(other.name == name and other.sha256 for other in report.seats)
        if taken or not address.files.create(path, data):
            raise Conflict(f"{name} has answered already. To change that opinion, edit its file.")
    sha256 = hashlib.sha256(data).hexdigest()
    services.ledger.post(address, Order(kind="look", digest=sha256))
    return sha256
