"""This module makes and finds a session's frozen copy of the project, and checks quotes in it."""

import os
from contextlib import suppress
from pathlib import Path

from councild.documents import text
from councild.documents.text import seal
from councild.engine import sittings
from councild.engine.services import Services
from councild.model import plan
from councild.model.base import Problem
from councild.model.material import Exported, Marks, Reviewed
from councild.model.opinion import Citation, Evidence
from councild.model.request import Request
from councild.model.session import EXPORT_KEPT, STALLED
from councild.model.sources import Source
from councild.model.thread import THREAD
from councild.platform import disk
from councild.project import export, files, quotes, since
from councild.project.conversion.converter import Converter
from councild.project.corpus import shelf
from councild.project.repository import reviewed
from councild.project.repository.diff import RENAMED, compare
from councild.project.visibility import Visibility
from councild.store.files import Files
from councild.store.folder import Address

MATERIAL = "material.json"  # Written last, so an export that has it is whole.


def source(services: Services, project: Path, request: Request) -> Path:
    """Where the code is. Only the ledger can name a worktree, so no request reaches outside."""
    if not request.result_of:
        return project
    entry = services.ledger.at(Address(project, request.result_of).or_archived())
    worktree = entry and services.ledger.memory(entry.id).current.worktree
    if not (worktree and Path(worktree).is_dir()):
        raise Problem(
            f"{request.result_of} has no worktree on this machine. "
            "Run `councild review` where its work now is."
        )
    return Path(worktree)


def build(
    services: Services, address: Address, code: Path, target: Path, wanted: plan.Export
) -> Exported:
    disk.remove_tree(target)
    corpus, artifacts = sittings.owed(address, wanted.request)
    is_owed = sittings.reads_corpus(wanted.request) or corpus.documents
    with services.converter() as converter:
        material = export.build(
            code,
            target,
            artifacts=artifacts,
            diff=wanted.request.diff,
            whole=wanted.whole,
            room=wanted.room,
            words=wanted.words,
            fresh=wanted.fresh,
            redactor=services.redactor,
            converter=converter,
            html=wanted.html,
            corpus=corpus if is_owed else None,
        )
    (target / MATERIAL).write_text(material.model_dump_json(), encoding="utf-8")
    return material


def identify(
    services: Services, code: Path, wanted: plan.IdentifyCode, before: Marks | None
) -> tuple[Reviewed, Marks | None]:
    """Name the code as it is now, with what is new since `before`, and the marks to keep of it."""
    converter = services.converter()
    visibility = Visibility(code, wanted.artifacts, wanted.diff, whole=True, converter=converter)
    seen, redact = reviewed.seen_by(visibility), services.redactor.redact
    if not wanted.marks:
        return seen, None
    with converter:
        marks, fresh = since.measure(visibility, redact, before)
    return seen.but(marks=marks.key if marks else "", fresh=fresh), marks


def check(
    services: Services, project: Path, session: str, wanted: plan.CheckQuotes
) -> dict[str, Evidence]:
    source: Path | Visibility
    diff, converter = "", services.converter()
    if wanted.export:
        frozen = services.home.exports(session) / wanted.export
        source = frozen / "tree"
        diff = (frozen / "diff.patch").read_text(encoding="utf-8") if wanted.diff else ""
    elif visibility := _visibility(project, wanted, converter):
        source, diff = visibility, _compare(services, visibility)
    else:  # Git cannot say what is private, so nothing is read.
        unread = wanted.citations.items()
        return {key: Evidence(file=c.file, line=c.line, is_withheld=True) for key, c in unread}
    with converter:
        cited = list(wanted.citations.values())
        found = quotes.check(cited, source, diff=diff, redactor=services.redactor)
        # An earlier finding is not gone because this sitting's export lacks its file.
        beyond = [n for n, each in enumerate(cited) if found[n].no_file and _is_in(project, each)]
        again = [found[n] for n in beyond]
        if beyond and wanted.export and (whole := _visibility(project, wanted, converter)):
            _compare(services, whole)
            again = quotes.check([cited[n] for n in beyond], whole, redactor=services.redactor)
        for n, each in zip(beyond, again, strict=True):
            found[n] = each if each.found else found[n].but(is_withheld=each.no_file)
    found = [each.but(is_ours=True) if _is_ours(project, each) else each for each in found]
    return dict(zip(wanted.citations, found, strict=True))


def _compare(services: Services, visibility: Visibility) -> str:
    """Return the patch, and withhold each file that it shows to come from a private one."""
    with suppress(Problem):
        change = compare(visibility, services.redactor.redact)
        for name in (name for name, reason in change.withheld.items() if reason == RENAMED):
            visibility.withhold(name, RENAMED)
        return change.patch
    return ""


def _is_in(project: Path, cited: Citation) -> bool:
    """Whether it quotes code in a file that is there. A source must be one that seats had."""
    root, name = project.resolve(), cited.file
    is_inside = files.is_plain(name) and files.is_direct(root, name)
    return is_inside and not isinstance(cited, Source) and os.path.isfile(root / name)


def _is_ours(project: Path, found: Evidence) -> bool:
    """A page that someone copied to the corpus by hand is known by its seal."""
    if found.no_file or not found.file.startswith(".council/"):
        return False
    if found.file.endswith(f"/{THREAD}") or shelf.own_page(project, found.file):
        return True
    with suppress(OSError, Problem):
        return found.file.endswith(".md") and bool(
            seal.detach(text.decode(Files(project).read(found.file)))[1]
        )
    return False


def _visibility(project: Path, wanted: plan.CheckQuotes, converter: Converter) -> Visibility | None:
    """File seats need no diff or artifact that works: those only widen what a quote may match."""
    with suppress(Problem):
        return Visibility(
            project,
            wanted.artifacts,
            wanted.diff,
            whole=wanted.whole,
            converter=converter,
            html=wanted.html,
        )
    with suppress(Problem):
        return Visibility(project, converter=converter)
    return None


def on_disk(services: Services, session: str) -> dict[str, Exported]:
    found = {}
    for description in services.home.exports(session).glob(f"*/{MATERIAL}"):
        with suppress(OSError, ValueError):
            found[description.parent.name] = Exported.model_validate_json(description.read_bytes())
    return found


def orphans(services: Services) -> list[Path]:
    """Exports of stalled or deleted sessions. They get a day, in case the session comes back."""
    found = []
    for exports in services.home.exports("").glob("*"):
        with suppress(FileNotFoundError):
            if services.clock() - exports.stat().st_mtime > EXPORT_KEPT:
                entry = services.ledger.entry(exports.name)
                is_idle = entry and not (entry.busy or entry.id in services.ledger.in_flight())
                if entry is None or entry.has_moved_out or (is_idle and entry.status in STALLED):
                    found.append(exports)
    return found


def unused(services: Services, session: str, keep: str | None) -> list[Path]:
    exports = services.home.exports(session)
    if not exports.is_dir():
        return []
    return [each for each in exports.iterdir() if each.name != keep] if keep else [exports]
