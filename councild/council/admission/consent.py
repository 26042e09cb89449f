"""This module says whether this machine may act: the request was approved and is driven here.

Git can bring a new request, and the same change to two machines. Neither spends anything unasked.
"""

from councild.council import keys
from councild.council.state import Agenda, Council, Pause
from councild.model.plan import Spend, WriteAnswer, WriteDriver, WriteRecord
from councild.model.report import Report

REMEMBERED = 50  # Versions of a request.


def held(session: str, why: str = "This session is not approved on this machine") -> Pause:
    step = f"Read its CONTEXT.md, then `councild approve {session}`."
    return Pause("held", f"{why}, so nothing runs. {step}")


def made_elsewhere(revision: Report, reason: str) -> str:
    """Put the outcome that came with a folder before the reason why it is held."""
    return f"{revision.headline}{revision.veto_clause} (not made here). {reason}"


def _came_by_git(council: Council) -> bool:
    snapshot, known = council.snapshot, council.memory.requests
    staged = snapshot.checkout.request
    if known:
        return bool(staged) and staged not in known
    # 0.1.0 kept no hashes, so a change shows only in what is asked, or of whom.
    before = council.current.roster
    if before is None or staged != snapshot.request_hash:
        return False
    return council.question != keys.question(snapshot) or before.key != keys.roster(
        snapshot.request
    )


def check_request(council: Council, agenda: Agenda) -> None:
    """What a person writes here needs no approval. What git brings does."""
    snapshot, memory = council.snapshot, council.memory
    if not memory.approved:
        raise held(snapshot.name)
    if snapshot.request_hash not in memory.requests and _came_by_git(council):
        raise held(snapshot.name, "Git has changed this session's request")
    if snapshot.request_hash and snapshot.request_hash not in snapshot.memory.requests:
        known = (*memory.requests, snapshot.checkout.request, snapshot.request_hash)
        agenda.update(requests=tuple(dict.fromkeys(filter(None, known)))[-REMEMBERED:])


def take_turn(council: Council, agenda: Agenda, *, has_work: bool) -> None:
    """Leave the work to the machine that `driver.json` names, unless a person wants it here.

    While a revision stands there is no work, so to approve a clone leaves `git status` clean.
    """
    snapshot, claim = council.snapshot, council.memory.claim
    driver, checkout = snapshot.driver, snapshot.checkout
    is_elsewhere = driver is not None and driver.id != snapshot.machine.id
    if is_elsewhere and (claim == "now" or (has_work and (claim or checkout.has_edits))):
        agenda.actions.append(WriteDriver())
        agenda.pause_for_writes()
    # Without git nothing tells a local edit from another's, so an approval waits for the next.
    if claim and not (snapshot.settling or (is_elsewhere and not checkout.is_shared)):
        agenda.update(claim="")
    if driver and is_elsewhere and has_work:
        who = f"Another machine ({driver.name[:60]}) drives this session, and takes in its changes."
        raise Pause("held", f"{who} `councild approve {snapshot.name}` takes it over.")


def sign(council: Council, pause: Pause, agenda: Agenda) -> None:
    """A session that has no driver gets this machine, once there is something to drive."""
    snapshot = council.snapshot
    is_new = council.question and not (snapshot.memory.questions or council.current.concluded)
    has_work = any(isinstance(x, Spend | WriteAnswer | WriteRecord) for x in agenda.actions)
    if snapshot.driver is None and pause.status != "held" and (is_new or has_work):
        agenda.actions.insert(0, WriteDriver())
