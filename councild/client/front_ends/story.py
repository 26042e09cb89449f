"""This module gathers all that a page shows of one council: its report, files and sittings.

Every text in it is redacted. What a person can do on that page is in `ways`.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from councild.client import statuses
from councild.documents import text as texts
from councild.documents.render import reports
from councild.documents.text import seal
from councild.engine import locks, sittings
from councild.engine.services import Services
from councild.model.base import Problem, digest
from councild.model.report import Report
from councild.model.session import CHAIR, CONTEXT, HANDED_OFF, PLAN, PROPOSED, RESEARCH
from councild.model.thread import THREAD
from councild.store import folder
from councild.store.folder import Address


@dataclass(frozen=True)
class File:
    text: str = ""  # Without its seal.
    sha256: str = ""
    seal: str = ""
    by_hand: bool = False  # A person wrote or edited it.
    is_redacted: bool = False

    @property
    def body(self) -> str:
        with suppress(Problem):
            return texts.split(self.text)[1]
        return self.text

    @property
    def front(self) -> str:
        return self.text.removesuffix(self.body).strip().strip("-\n")


@dataclass(frozen=True)
class Sitting:
    name: str
    said: str  # Its outcome or its status at this machine's last look, if there was one.
    is_this: bool


@dataclass(frozen=True)
class Story:
    name: str
    report: Report
    files: dict[str, File]  # By path. One that is missing or unreadable is empty.
    edits: list[tuple[str, str]]  # Lines that a person put into CHAIR.md (+) or took out (-).
    revisions: list[Report]
    sittings: list[Sitting]  # Its whole thread in order, if it is in one.
    is_driven: bool  # Otherwise a running seat is only one that the planner would launch.

    @property
    def moment(self) -> str:
        """It changes when the council is set to work, concludes or sits again."""
        return digest(self.report.revision, self.report.status, len(self.sittings))


def _file(services: Services, address: Address, path: str) -> File:
    try:
        data = address.files.read(path)
    except (OSError, Problem):
        return File()
    whole = ""
    with suppress(Problem):
        whole = texts.decode(data)
    text, _, is_ours = seal.detach(whole)
    clean, sha256 = services.redactor.clean(text), hashlib.sha256(data).hexdigest()
    return File(clean, sha256, seal.comment(whole), by_hand=not is_ours, is_redacted=clean != text)


def _edits(chair: File, revisions: Sequence[Report]) -> list[tuple[str, str]]:
    """An edit is told only against the text that was sealed, which an upgrade may not give."""
    found = seal.detach(chair.seal)[1]
    source = next((x for x in revisions if found and x.revision == found.revision), None)
    if not (chair.by_hand and found and source):
        return []
    generated = reports.page("chair", source)
    if not seal.detach(f"{generated}\n{chair.seal}")[2]:
        return []
    ours, theirs = generated.splitlines(), chair.text.splitlines()
    common = {"", *({*ours} & {*theirs})}
    sides = (("+", theirs), ("-", ours))
    return [(sign, line) for sign, lines in sides for line in lines if line not in common]


@lru_cache(maxsize=2**15)
def _follows(address: Address, _changed: int) -> str | None:
    """Most requests follow nothing, which their bytes tell far sooner than a reading would."""
    with suppress(OSError, Problem):
        if b"follows" in address.read_context().lower():
            return sittings.request_of(address).follows
    return None


def _changed_at(address: Address) -> int:
    with suppress(FileNotFoundError):  # The usual spelling spares a listing of every folder.
        return (address.path / CONTEXT).stat().st_mtime_ns
    return (address.path / (address.context_file() or CONTEXT)).stat().st_mtime_ns


def _links(address: Address) -> Iterator[tuple[str, str]]:
    for each in sorted(folder.all_folders(address.project), key=lambda x: not x.is_archived):
        with suppress(OSError):
            if before := _follows(each, _changed_at(each)):
                yield each.bare, before


def _sittings(services: Services, address: Address, report: Report) -> list[Sitting]:
    follows, names = dict(_links(address)), [address.bare]
    while (before := follows.get(names[0])) and before not in names:
        names.insert(0, before)
    for name in islice(names, len(names) - 1, None):  # It grows as it is walked.
        names += [x for x, before in follows.items() if before == name and x not in names]

    def said(name: str) -> str:
        entry = services.ledger.at(address._replace(name=name).or_archived())
        known = report if name == address.bare else entry
        return "" if known is None else known.reason if known.status == "decided" else known.status

    return [Sitting(name, said(name), name == address.bare) for name in names if names[1:]]


def of(services: Services, address: Address) -> Story:
    """The files are read after the report, so a digest is never newer than the text beside it."""
    report, entry = statuses.peek(services, address), services.ledger.at(address)
    paths = [CHAIR, PROPOSED, PLAN, RESEARCH, THREAD, HANDED_OFF]
    paths += [seat.file for seat in report.seats if seat.sha256]
    files = {path: _file(services, address, path) for path in paths}
    files[CONTEXT] = _file(services, address, address.context_file() or CONTEXT)
    revisions = services.ledger.revisions(entry.id) if entry else []
    return Story(
        name=address.bare,
        report=report,
        files=files,
        edits=_edits(files[CHAIR], [*revisions, report]),
        revisions=revisions,
        sittings=_sittings(services, address, report),
        is_driven=report.status != "held" and locks.is_driven(address),
    )
