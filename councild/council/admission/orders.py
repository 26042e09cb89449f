"""This module says what a person's commands do to the planner's memory."""

from councild.council.seats import naming
from councild.council.state import FRESH
from councild.council.transcript import EXAMINATION
from councild.model.material import Material
from councild.model.session import Memory, Order, Proceedings, Snapshot

_NEW_TEXT = ("rerun", "revise", "override-veto")  # Whoever asks for these reads what comes of them.
_TAKE_OVER = (*_NEW_TEXT, "accept", "accept-plan", "take-over", "dismissals")


def _again(current: Proceedings, names: list[str], note: str) -> Proceedings:
    return current.but(
        takes=current.takes | {name: current.takes.get(name, 0) + 1 for name in names},
        notes=current.notes | dict.fromkeys(names, note),
    )


def _rerun(memory: Memory, order: Order, snapshot: Snapshot) -> Memory:
    """Restore withdrawn seats and try failed ones. Buy again only what the order names."""
    current, pages = memory.current, snapshot.pages
    again = [f"seat:{order.seat}"] if order.seat else []
    if order.fresh:
        generated = (page.path for page in pages.values() if page.ours and "/" not in page.path)
        again += [FRESH, *(f"seat:{naming.stem(path)}" for path in generated)]
        current = current.but(
            first_stances={},
            reviewed=None,
            material=Material(),
            vetoes={
                seat: why for seat, why in current.vetoes.items() if f"seat:{seat}" not in again
            },
        )
    rounds = {
        n: held for n, held in current.rounds.items() if n.split()[0] not in ("opinions", "bridge")
    }
    if EXAMINATION in rounds:  # One that failed is waited for again.
        rounds[EXAMINATION] = rounds[EXAMINATION].but(closed=(), quorate_at=None)
    if order.debate or order.fresh:
        again.append("debate")
        rounds = {}
    for name in (name for name in rounds if name.startswith(("deliberation", "reconsideration"))):
        # What a seat said for its old answer must not be applied to its new one.
        rounds[name] = rounds[name].but(
            seats=tuple(x for x in rounds[name].seats if x != order.seat)
        )
    current = _again(current, again, order.note).but(
        roster=None,
        inherited=(),
        rounds=rounds,
        filled={path: key for path, key in current.filled.items() if path in pages},
    )
    return _owe(memory, snapshot).but(cancelled=False, restarts=0, current=current)


def _owe(memory: Memory, snapshot: Snapshot) -> Memory:
    latest = snapshot.latest_attempt
    return memory.but(owed=True, forgiven=latest, counted_from=latest)


def _dismissals(memory: Memory, order: Order, snapshot: Snapshot) -> Memory:
    """Take in `dismissed.md` as it is now. A key comes with it if a person's file was the cause."""
    current = memory.current
    waived = (
        *(key for key in current.waived if key != order.digest),
        *[order.digest] * bool(order.seat),
    )
    given = current.dismissals if snapshot.dismissals is None else snapshot.dismissals
    current = current.but(dismissals=given, waived=waived)
    return memory.but(current=current, counted_from=snapshot.latest_attempt)


def _with_claim(memory: Memory, order: Order) -> Memory:
    """To steer a session is to drive it here. Gate A forgets its offer if new text will come."""
    if order.kind in _NEW_TEXT:
        memory = memory.but(current=memory.current.but(offered=""))
    return memory.but(claim="now") if order.kind in _TAKE_OVER else memory


def obey(memory: Memory, order: Order, snapshot: Snapshot) -> Memory:
    memory = _with_claim(memory, order)
    if order.kind == "dismissals":
        return _dismissals(memory, order, snapshot)
    current = memory.current
    match order.kind:
        case "approve":
            known = (*memory.requests, order.request or snapshot.request_hash)
            requests, claim = tuple(dict.fromkeys(filter(None, known))), memory.claim or "if needed"
            return memory.but(approved=True, requests=requests, claim=claim)
        case "cancel":
            return memory.but(cancelled=True)
        case "rerun":
            return _rerun(memory, order, snapshot)
        case "revise":
            return _owe(memory, snapshot).but(current=_again(current, ["chair"], order.note))
        case "accept":
            return memory.but(current=current.but(accepted=order.digest))
        case "accept-plan":
            return memory.but(current=current.but(accepted_plan=order.digest))
        case "override-veto":
            overrides = current.overrides | {order.digest: order.note}
            return memory.but(current=current.but(overrides=overrides))
        case "skip-halted":
            return memory.but(current=current.but(skip_halted=True))
    return _note(memory, order)


def _note(memory: Memory, order: Order) -> Memory:
    """These orders tell what an action achieved, or what is to come after it."""
    current = memory.current
    match order.kind:
        case "shelved":
            return memory.but(current=current.but(shelved=(*current.shelved, order.note)))
        case "handed-off":
            return memory.but(current=current.but(worktree=order.note))
        case "review-next":
            return memory.but(next_request=order.note)
        case "convened":
            return memory.but(next_request="", next_sitting=order.note)
    return memory
