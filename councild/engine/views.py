"""This module writes the views: STATUS.md, TRANSPARENCY.md and summary.json.

They are made from the report after a look, and written only if they differ.
"""

import hashlib
import os
from contextlib import suppress

from councild.council import modes
from councild.documents import text
from councild.documents.render import reports
from councild.documents.text import seal
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.report import Report
from councild.model.session import SEAL_VERSION, Seal, Snapshot
from councild.runtimes import profiles
from councild.store import folder
from councild.store.files import TEMPORARY, Files

_IGNORED = f"""\
# What councild rebuilds. Everything else here is worth committing.
/.gitignore
{folder.STATUS}
{folder.SUMMARY}
{folder.TRANSPARENCY}
*{TEMPORARY}
"""


def _show(files: Files, name: str, body: str, session: str) -> None:
    data = seal.affix(
        body, Seal(version=SEAL_VERSION, session=session, request="", job="", file=name)
    ).encode()
    with suppress(FileNotFoundError, Problem):
        before = files.read(name)
        if before == data:
            return
        if not seal.detach(text.decode(before))[2]:  # Someone wrote in it all the same.
            files.move(name, hashlib.sha256(before).hexdigest(), "history/edited")
    files.overwrite(name, data)


def publish(services: Services, seen: folder.Folder, snapshot: Snapshot, report: Report) -> None:
    address, files = seen.address, seen.address.files
    # Each clone has its own. Git would refuse to pull a colleague's over it.
    if not os.path.lexists(address.project / folder.COUNCIL / ".gitignore"):
        with suppress(FileExistsError, FileNotFoundError):  # Another process is writing it.
            Files(address.project, folder.COUNCIL).create(".gitignore", _IGNORED.encode())
    _show(
        files,
        folder.STATUS,
        reports.status(report, modes.gives(report), runtimes=bool(snapshot.profiles)),
        snapshot.id,
    )
    sent = [attempt for attempt in snapshot.attempts if attempt.prompt_sha256]
    if sent and report.status != "running":
        ways = {each.runtime: profiles.transport(services.runtime_of(each)) for each in sent}
        _show(files, folder.TRANSPARENCY, reports.transparency(report, sent, ways), snapshot.id)
    summary = reports.as_json(report)
    # Last, so that what it describes is there. The next look tells a wiped folder by its absence.
    if not (files.holds(folder.SUMMARY, summary) or seen.was_wiped()):
        files.overwrite(folder.SUMMARY, summary)
