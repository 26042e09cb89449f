"""Whether this machine may act on a session: its request was approved here, and it is driven here.

Git can bring a new request, and the same change to two machines. Neither spends anything unasked.
"""

from councild.council.seats import roster
from councild.council.sitting import Pause, Sitting
from councild.model.plan import Spend, WriteAnswer, WriteDriver, WriteRecord

REMEMBERED = 50  # Versions of a request.


def held(s: Sitting, why: str = "This session is not approved on this machine") -> Pause:
    step = f"Read its CONTEXT.md, then `councild approve {s.snapshot.name}`."
    return Pause("held", f"{why}, so nothing runs. {step}")


def _came_by_git(s: Sitting) -> bool:
    snapshot, known, staged = s.snapshot, s.memory.requests, s.snapshot.checkout.request
    if known:
        return bool(staged) and staged not in known
    # 0.1.0 kept no hashes, so a change shows only in what is asked, or of whom.
    before, now = s.current.roster, (s.question_key, roster.key(s.request))
    has_changed = before is not None and (s.current.question, before.key) != now
    return has_changed and staged == snapshot.request_hash


def check_request(s: Sitting) -> None:
    """What a person writes here needs no approval. What git brings does."""
    snapshot = s.snapshot
    if not s.memory.approved:
        raise held(s)
    if snapshot.request_hash not in s.memory.requests and _came_by_git(s):
        raise held(s, "Git has changed this session's request")
    if snapshot.request_hash and snapshot.request_hash not in snapshot.memory.requests:
        known = (*s.memory.requests, snapshot.checkout.request, snapshot.request_hash)
        s.memory = s.memory.but(requests=tuple(dict.fromkeys(filter(None, known)))[-REMEMBERED:])


def take_turn(s: Sitting) -> None:
    """Leave the work to the machine that `driver.json` names, unless a person wants it here.

    While a revision stands there is no work, so to approve a clone leaves `git status` clean.
    """
    driver, checkout, claim = s.snapshot.driver, s.snapshot.checkout, s.memory.claim
    is_elsewhere = driver is not None and driver.id != s.snapshot.machine.id
    has_work = s.revision is None
    if is_elsewhere and (claim == "now" or (has_work and (claim or checkout.has_edits))):
        s.actions.append(WriteDriver())
        s.catch_up()
    # Without git nothing tells a local edit from another's, so an approval waits for the next.
    if not (s.snapshot.settling or (is_elsewhere and not checkout.is_shared)):
        s.memory = s.memory.but(claim="")
    if driver and is_elsewhere and has_work:
        who = f"Another machine ({driver.name[:60]}) drives this session, and takes in its changes."
        raise Pause("held", f"{who} `councild approve {s.snapshot.name}` takes it over.")


def sign(s: Sitting, pause: Pause) -> None:
    """A session that has no driver gets this machine, once there is something to drive."""
    is_new = s.memory.questions and not (s.snapshot.memory.questions or s.current.concluded)
    has_work = any(isinstance(action, Spend | WriteAnswer | WriteRecord) for action in s.actions)
    if s.snapshot.driver is None and pause.status != "held" and (is_new or has_work):
        s.actions.insert(0, WriteDriver())
