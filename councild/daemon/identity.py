"""Which session a folder holds: one the ledger knows, perhaps renamed, or a new one."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from councild.documents import seal, text
from councild.model.base import Problem
from councild.model.session import CHAIR, CONTEXT, Memory, Page
from councild.project import checkout
from councild.store.folder import STATUS, SUMMARY, Address, Folder
from councild.store.ledger import Ledger


def _named_in(folder: Folder, pages: Mapping[str, Page]) -> set[str]:
    seals = [page.seal for page in pages.values()]
    with suppress(OSError, Problem):
        seals.append(seal.detach(text.decode(folder.address.files.read(STATUS)))[1])
    return {found.session for found in seals if found}


def _renamed(ledger: Ledger, address: Address, keys: set[str], named: set[str]) -> str | None:
    """The session that the seals name, if its own folder is gone.

    Seals travel with a clone, so from another project it must ask a question that was approved.
    """
    for entry in filter(None, map(ledger.entry, sorted(named))):
        is_near = entry.project == str(address.project)
        if entry.has_moved_out and (is_near or keys & {*ledger.memory(entry.id).questions}):
            return entry.id
    return None


def identify(
    ledger: Ledger, folder: Folder, pages: Mapping[str, Page], keys: set[str]
) -> tuple[str, Memory, bool]:
    """The session's id and memory, and whether the ledger already has them at this address.

    `keys` are those that its question may have.
    """
    address, entry = folder.address, ledger.at(folder.address)
    has_sat = bool({STATUS, SUMMARY} & folder.stamps.keys()) or any(p.seal for p in pages.values())
    context = folder.settled[CONTEXT]
    if entry:
        memory = ledger.memory(entry.id)
        current = memory.current
        was_shown = memory.approved and bool(entry.signature or current.filled)
        rewritten = context.stamp is not None and context.stamp[3] / 1e9 > current.started
        if was_shown and rewritten and not has_sat:
            # Dropped anew. It gets its answers back, unless they were about code, which moves.
            if current.question in keys and current.material.kind == "none":
                return entry.id, Memory(approved=True), False
        elif (
            not (was_shown and has_sat)
            or keys & {*memory.questions}
            or entry.id in _named_in(folder, pages)
        ):
            return entry.id, memory, True
    if session := _renamed(ledger, address, keys, _named_in(folder, pages)):
        return session, ledger.memory(session), False
    came_from_elsewhere = has_sat or CHAIR in pages or checkout.tracked(address.path / context.name)
    return secrets.token_hex(8), Memory(approved=not came_from_elsewhere), False
