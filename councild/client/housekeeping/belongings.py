"""This module works out which session is to be forgotten, and which files are its own.

A name is no proof, since another session may have had it. What is in doubt is left alone, and
`remains` tells of it. The next step is `forget`.
"""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from councild.client import worker
from councild.documents.render import reports
from councild.engine import earlier
from councild.engine.actions import OUTPUTS
from councild.engine.services import Services
from councild.engine.session import Session
from councild.engine.sittings import request_of
from councild.model.base import Problem, digest
from councild.model.material import CORPUS
from councild.model.report import Report
from councild.model.session import CHAIR, Memory
from councild.project import files
from councild.project.corpus import shelf
from councild.store import folder, names
from councild.store.files import TEMPORARY
from councild.store.folder import ARCHIVE, COUNCIL, STATUS, Address

_OUTPUT = re.compile(rf"{reports.OUTPUT_NAME}\.(?:md|json)")
_PAGE = re.compile(rf"(.+)-({shelf.OWN_KINDS})(?:\.\d+)?\.md")


def tombstone(address: Address) -> str:
    """Name the mark that keeps a forgotten name from being taken for a part of another."""
    return f"forgotten {digest(str(address.project), address.bare)}"


def every_session(project: Path) -> list[Address]:
    return [each for each in folder.all_folders(project) if each.context_file()]


def _identify(services: Services, address: Address) -> tuple[str, Memory]:
    """A folder may have moved since the ledger last saw it, or be unknown there."""
    with suppress(Problem):
        if snapshot := Session(address, services).snapshot(services, settle=0):
            return snapshot.id, snapshot.memory
    entry = services.ledger.at(address)
    return (
        (entry.id, services.ledger.memory(entry.id)) if entry else (secrets.token_hex(8), Memory())
    )


def _sealed_by(address: Address) -> set[str]:
    return {found.session for found in map(address.seal_of, (STATUS, CHAIR)) if found}


def _is_direct(project: Path, path: Path) -> bool:
    return files.is_direct(project, path.relative_to(project).as_posix())


def _listing(project: Path, *patterns: str) -> list[Path]:
    """List the files that match, but none that is reached through a symlink."""
    found = (path for pattern in patterns for path in project.glob(pattern))
    return sorted(x for x in found if _is_direct(project, x.parent) and x.is_file())


@dataclass(frozen=True)
class Belongings:
    services: Services
    address: Address
    id: str
    memory: Memory
    has_the_name: bool = True  # False once another session has taken its folder.

    @cached_property
    def others(self) -> list[Address]:
        found = every_session(self.address.project)
        return [each for each in found if not (self.has_the_name and each == self.address)]

    @cached_property
    def _seals(self) -> dict[Address, set[str]]:
        return {each: _sealed_by(each) for each in self.others}

    def carriers(self, session: str) -> list[Address]:
        """Return the other folders that hold files of this session, as a copy or after a move."""
        return [each for each, named in self._seals.items() if session in named]

    def moved_to(self, session: str) -> Address | None:
        found = (x for x in self.carriers(session) if _identify(self.services, x)[0] == session)
        return next(found, None)

    @cached_property
    def predecessors(self) -> dict[str, bool]:
        """Sessions that lost this name with their folder, and whether each asked our question."""
        ledger, plain = self.services.ledger, Address(self.address.project, self.address.bare)
        asked = set(self.memory.questions)
        return {
            entry.id: not asked.isdisjoint(ledger.memory(entry.id).questions)
            for entry in ledger.sessions_ever_at(plain)
            if entry.id != self.id and entry.address in (None, self.address)
            if self.has_the_name and not self.moved_to(entry.id)
        }

    @property
    def ids(self) -> list[str]:
        """A request that was deleted and dropped again left the same text under another id."""
        return [self.id, *(each for each, is_the_same in self.predecessors.items() if is_the_same)]

    @property
    def homes(self) -> set[Address]:
        """Every place that it has had, each under its plain name."""
        known = (at for each in self.ids for at in self.services.ledger.addresses(each))
        return {Address(at.project, at.bare) for at in (self.address, *known)}

    @property
    def places(self) -> set[Address]:
        """Those in this project, with their counterparts in the archive, that no other has now."""
        plain = (Address(self.address.project, name) for _, name in self.homes)
        return {at for each in plain for at in (each, each.archived())} - {*self.others}

    @cached_property
    def _names(self) -> dict[str, bool]:
        """Each name that it has had, and whether no other session is known to have had it too."""
        project, taken = self.address.project, {each.bare for each in self.others}
        ever_at = self.services.ledger.sessions_ever_at
        return {
            name: name not in taken
            and {x.id for x in ever_at(Address(project, name))} <= {*self.ids}
            for _, name in self.homes
        }

    def revisions(self) -> list[Report]:
        """On a clone, only the folder has one."""
        made = [report for each in self.ids for report in self.services.ledger.revisions(each)]
        last = earlier.recorded(self.services, self.address) if self.folder else None
        return [*made, last] if last else made

    def _outputs(self) -> Iterator[tuple[Path, bool]]:
        stems = {reports.output_name(x) for x in self.revisions() if x.review_id in self._names}
        torn = {f".{digest(x + end)}{TEMPORARY}" for x in stems for end in (".md", ".json")}
        for path in _listing(self.address.project, f"{OUTPUTS}/*"):
            if (match := _OUTPUT.fullmatch(path.name)) and match[1] in self._names:
                yield path, self._names[match[1]] or path.stem in stems
            elif path.name in torn:
                yield path, True

    def _pages(self) -> Iterator[tuple[Path, bool]]:
        """A page that a later sitting superseded is in that sitting's history."""
        appends = False
        with suppress(OSError, Problem):
            appends = request_of(self.address).corpus == "append"
        kept = (f"{COUNCIL}/{where}*/history/corpus/*" for where in ("", ARCHIVE))
        for path in _listing(self.address.project, f"{CORPUS}*", *kept):
            if (match := _PAGE.fullmatch(path.name)) and match[1] in self._names:
                was_added = appends or match[2] in self.memory.current.shelved
                yield path, was_added and self._names[match[1]]

    def named_files(self) -> dict[Path, bool]:
        """Return the files outside its folder that bear its name, and whether each is its own."""
        found = (*self._outputs(), *self._pages())
        return {path: is_ours for path, is_ours in found if self.folder not in path.parents}

    @property
    def folder(self) -> Path | None:
        """A folder that was replaced by a symlink is not the session's."""
        path = self.address.path
        is_ours = self.has_the_name and _is_direct(self.address.project, path)
        return path if is_ours and path.is_dir() else None

    def folders(self) -> list[Path]:
        """Return its folder, and any that git left its views in."""
        ledger = self.services.ledger
        husks = (at for at in sorted(self.places - {self.address}) if at.is_husk())
        ours = [at.path for at in husks if (entry := ledger.at(at)) is None or entry.id in self.ids]
        return [self.folder, *ours] if self.folder else ours

    def state(self) -> list[Path]:
        """Return what it has beside the ledger: exports, attempts' folders and workers' logs."""
        home = self.services.home
        found = [where(each) for each in self.ids for where in (home.exports, home.attempts)]
        found += [worker.log_of(home, at) for at in self.homes if at not in self.others]
        return [path for path in found if path.exists()]


def _choose(services: Services, project: Path, given: str) -> Address | None:
    """No session is preferred to another, so a part that was run once fits none the next time."""
    ledger, known = services.ledger, every_session(project)
    for entry in ledger.entries(project, with_archive=True):
        if entry.address and entry.has_moved_out:
            away = entry.address.or_archived()
            if away == entry.address or _identify(services, away)[0] != entry.id:
                known.append(entry.address)
    whole = Address(project, str(given))
    if whole in known:
        return whole
    if not ledger.mark(tombstone(whole)):
        if whole.archived() in known:
            return whole.archived()
        fits = [] if given in folder.names(project) else names.holding(given, known)
        return names.the_one(given, fits, known)
    if whole.archived() in known:
        name = whole.archived().name
        raise Problem(f"One {given} is forgotten already. For the archived one, give {name}.")
    return None


def find(services: Services, project: Path, given: str) -> Belongings | None:
    """Find a session, though its folder be gone. The result is None if it is forgotten already."""
    ledger = services.ledger
    names.check(given)
    if (entry := ledger.entry(given)) and not entry.name and entry.project == str(project):
        address = Address(project, ledger.addresses(entry.id)[-1].name)
        memory = ledger.memory(entry.id)
        found = Belongings(services, address, entry.id, memory, has_the_name=False)
    elif chosen := _choose(services, project, given):
        found = Belongings(services, chosen, *_identify(services, chosen))
    else:
        return None
    if not found.folder and (moved := found.moved_to(found.id)):
        raise Problem(f"{given} has been renamed to {moved.name}. Give that name.")
    return found
