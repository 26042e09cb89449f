"""This module saves what a person changes on the page: a request, a plan or a chair's record.

A file that was saved on disk meanwhile stays. One that is replaced is kept under `history/`.
"""

import hashlib

from councild.client import preview, statuses
from councild.client.errors import Mistake
from councild.documents import request as requests
from councild.documents import text as texts
from councild.documents.render.phrases import dollars
from councild.documents.text import seal
from councild.engine import sittings
from councild.engine.services import Services
from councild.model.base import MAX_FILE_BYTES, Problem, utf8_size
from councild.model.session import CONTEXT, Order
from councild.store.folder import Address


def _path(address: Address, file: str) -> str:
    return address.context_file() or file if file == CONTEXT else file


def _replace(services: Services, address: Address, file: str, text: str, seen: str) -> None:
    report, path = statuses.peek(services, address), _path(address, file)
    if report.status == "held":
        raise Problem(report.reason)
    data, files = text.encode(errors="replace"), address.files
    is_saved = (
        files.replace(path, data, seen, f"history/{report.revision}")
        if seen and (address.path / path).exists()
        else files.create(path, data)
    )
    if not is_saved:
        raise Problem(
            f"{file} has changed since the page showed it, so it stays as it is. "
            "The page now shows the new text. To replace that with yours, save again."
        )
    services.ledger.post(address, Order(kind="look", digest=hashlib.sha256(data).hexdigest()))


def save(services: Services, address: Address, file: str, text: str, seen: str) -> None:
    """Replace the file that had the hash `seen`, or write one where there was none."""
    if not text.strip() or utf8_size(text) > MAX_FILE_BYTES:
        raise Mistake("text", f"{file} needs some text, and at most 2 MB of it.")
    text = services.redactor.clean(texts.normalise(text)).rstrip() + "\n"
    if file == CONTEXT:
        try:
            preview.check(services, address.project, text)
        except Problem as problem:
            raise Mistake("text", str(problem)) from None
    elif (address.path / file).exists():
        # Its seal says for which decision it was written, and stays as it would in an editor.
        text += f"\n{seal.comment(texts.decode(address.files.read(file)))}\n"
    _replace(services, address, file, text, seen)


def set_key(services: Services, address: Address, key: str, value: float | None) -> None:
    before = address.files.read(_path(address, CONTEXT))
    after = requests.with_key(texts.normalise(texts.decode(before)), key, value)
    _replace(services, address, CONTEXT, after, hashlib.sha256(before).hexdigest())


def raise_cap(services: Services, address: Address, usd: float) -> None:
    now, most = sittings.request_of(address).max_cost or 0, services.config.limits.session_usd
    if not now < usd <= most:
        raise Mistake(
            "cap",
            f"The cost cap must be more than today's {dollars(now)}, and at most the "
            f"{dollars(most)} of `limits.session_usd` in config.yaml.",
        )
    set_key(services, address, "max_cost", usd)
