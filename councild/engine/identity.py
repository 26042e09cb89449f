"""This module tells whether a folder holds a session that the ledger knows, or a new one.

A known session may have been renamed, cleaned or cloned since it was last seen.
"""

import secrets
from collections.abc import Mapping
from functools import cache, partial

from councild.model.session import CHAIR, CONTEXT, Memory, Page
from councild.project.repository import checkout
from councild.store.folder import ALWAYS_SHOWN, STATUS, Address, Folder, signature
from councild.store.ledger import Entry, Ledger


def _named_in(folder: Folder, pages: Mapping[str, Page]) -> set[str]:
    seals = (*(page.seal for page in pages.values()), folder.address.seal_of(STATUS))
    return {found.session for found in seals if found}


def asked(memory: Memory, pages: Mapping[str, Page]) -> set[str]:
    """The keys of the questions that a session has taken up, here or on another machine."""
    return {*memory.questions, *(page.seal.request for page in pages.values() if page.seal)}


def _renamed(ledger: Ledger, folder: Folder, keys: set[str], named: set[str]) -> str | None:
    """The session that the seals name, if these are its very files or its own folder is gone.

    Seals travel with a clone, so from another project it must ask a question that was approved.
    """
    for entry in filter(None, map(ledger.entry, sorted(named))):
        is_near = entry.project == str(folder.address.project)
        has_moved_here = entry.has_moved_out and (is_near or _has_asked(ledger, entry, keys))
        if has_moved_here or entry.signature == signature(folder.stamps):
            return entry.id
    return None


def _has_asked(ledger: Ledger, entry: Entry, keys: set[str]) -> bool:
    return not keys.isdisjoint(ledger.memory(entry.id).questions)


def _earlier_session(ledger: Ledger, address: Address, keys: set[str]) -> str | None:
    """A session that asked this question at this address, and may come back to it.

    After `mv project old` and a new clone, two folders could be it. The path that had it first
    wins, so that they do not take it from each other in turn.
    """
    for entry in ledger.sessions_ever_at(address):
        addresses = ledger.addresses(entry.id)
        was_first = entry.address in addresses[addresses.index(address) :]
        was_set_aside = was_first and entry.project != str(address.project)
        if (entry.has_moved_out or was_set_aside) and _has_asked(ledger, entry, keys):
            return entry.id
    return None


def _without_lost_seats(memory: Memory, pages: Mapping[str, Page]) -> Memory:
    """Nobody withdrew the seats of a folder that lost everything, so their answers come back."""
    filled = {path: job for path, job in memory.current.filled.items() if path in pages}
    return memory.but(current=memory.current.but(filled=filled))


def identify(
    ledger: Ledger, folder: Folder, pages: Mapping[str, Page], keys: set[str]
) -> tuple[str, Memory, bool]:
    """The session's id and memory, and whether the ledger already has them at this address.

    `keys` are those that its question may have.
    """
    address, entry = folder.address, ledger.at(folder.address)
    views, has_seals = ALWAYS_SHOWN & folder.stamps.keys(), any(p.seal for p in pages.values())
    has_our_files = bool(views) or has_seals
    context = folder.settled[CONTEXT]
    is_tracked = cache(partial(checkout.tracked, address.path / context.name))
    memory = ledger.memory(entry.id) if entry else Memory()
    is_known = not keys.isdisjoint(memory.questions)
    if not is_known and (session := _earlier_session(ledger, address, keys)) and is_tracked():
        memory = ledger.memory(session)
        return session, memory if has_our_files else _without_lost_seats(memory, pages), False
    if entry:
        current = memory.current
        was_shown = memory.approved and bool(entry.signature or current.filled)
        rewritten = context.stamp is not None and context.stamp[3] / 1e9 > current.started
        if was_shown and not has_our_files:
            if not rewritten or (is_known and is_tracked()):  # Cleaned, or checked out again.
                return (
                    entry.id,
                    _without_lost_seats(memory, pages),
                    current.filled.keys() <= pages.keys(),
                )
            # Dropped anew. It gets its answers back, unless they were about code, which moves.
            if current.question in keys and current.material.kind == "none":
                return entry.id, Memory(approved=True), False
        elif not was_shown or is_known or entry.id in _named_in(folder, pages):
            # A view that is all alone was being written as the folder was cleaned.
            is_whole = has_seals or views == ALWAYS_SHOWN
            kept = memory if is_whole else _without_lost_seats(memory, pages)
            return entry.id, kept, kept == memory
    left = ledger.at(Address(address.project, address.bare)) if address.is_archived else None
    if left and left.has_moved_out and _has_asked(ledger, left, keys):  # Git has archived it.
        return left.id, ledger.memory(left.id), False
    if session := _renamed(ledger, folder, keys, _named_in(folder, pages)):
        return session, ledger.memory(session), False
    came_from_elsewhere = has_our_files or CHAIR in pages or is_tracked()
    return secrets.token_hex(8), Memory(approved=not came_from_elsewhere), False
