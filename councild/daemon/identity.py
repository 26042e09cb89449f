"""Which session a folder holds: one the ledger knows, perhaps renamed, or a new one."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from councild.documents import seal, text
from councild.model.base import Problem
from councild.model.session import CHAIR, CONTEXT, Memory, Page
from councild.project import git
from councild.store.folder import STATUS, SUMMARY, Address, Folder
from councild.store.ledger import Ledger


def _named_in(folder: Folder, pages: Mapping[str, Page]) -> set[str]:
    seals = [page.seal for page in pages.values()]
    with suppress(OSError, Problem):
        seals.append(seal.detach(text.decode(folder.address.files.read(STATUS)))[1])
    return {found.session for found in seals if found}


def _renamed(ledger: Ledger, address: Address, question: str, named: set[str]) -> str | None:
    """A session whose own folder is gone, with two of: this project, question and seal."""
    asked = {entry.id: entry for entry in ledger.that_asked(question)}
    sealed = {entry.id: entry for name in named if (entry := ledger.entry(name))}
    for entry in (sealed | asked).values():
        alike = (entry.project == str(address.project)) + (entry.id in asked) + (entry.id in sealed)
        if alike >= 2 and entry.has_moved_out:
            return entry.id
    return None


def identify(
    ledger: Ledger, folder: Folder, pages: Mapping[str, Page], question: str
) -> tuple[str, Memory, bool]:
    """The session's id and memory, and whether the ledger already has them at this address."""
    address, entry = folder.address, ledger.at(folder.address)
    bare = not {STATUS, SUMMARY} & folder.stamps.keys() and not any(p.seal for p in pages.values())
    if entry:
        memory = ledger.memory(entry.id)
        if not (bare and memory.current.filled):
            return entry.id, memory, True
    session = _renamed(ledger, address, question, _named_in(folder, pages))
    if entry and question in memory.questions:
        session = entry.id
    if session:
        memory = ledger.memory(session)
        # A folder made anew has withdrawn nothing: its answers come back from the ledger.
        return session, Memory(approved=memory.approved) if bare else memory, False
    came_from_elsewhere = (
        CHAIR in pages
        or SUMMARY in folder.stamps
        or any(page.seal for page in pages.values())
        or git.tracked(address.path / folder.settled[CONTEXT].name)
    )
    return secrets.token_hex(8), Memory(approved=not came_from_elsewhere), False
