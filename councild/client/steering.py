"""A command that steers a session is checked here against how the session stands.

It is then posted to the ledger as an order, which the planner obeys at its next look.
"""

from contextlib import suppress

from councild.client import statuses
from councild.council import keys
from councild.documents import request as requests
from councild.engine.services import Services
from councild.model.base import Problem, slug
from councild.model.report import Gate, Report
from councild.model.request import FILE
from councild.model.session import DRIVER, Machine, Order
from councild.project.repository import checkout
from councild.store.folder import Address

SHORTEST_HASH = 8


def waiting_gate(report: Report) -> Gate | None:
    return next((gate for gate in report.gates if gate.status == "waiting"), None)


def passing(gate: Gate) -> Order:
    return Order(kind="accept" if gate.gate == "A" else "accept-plan", digest=gate.digest)


def launched(report: Report) -> list[str]:
    """Return the seats that can be asked again."""
    return [each.name for each in report.seats if each.runtime != FILE and not each.walk_in]


def release(services: Services, address: Address) -> None:
    """Approve the request as it is now, and not one that git may bring a moment later."""
    services.redactor.check_name("The session", address.name)
    request = ""
    with suppress(OSError, Problem):  # Then it is invalid, and the look says why.
        request = requests.identity(address.read_context())
    services.ledger.post(address, Order(kind="approve", request=request))


def note_shown(services: Services, address: Address, report: Report) -> None:
    """Remember which text a person was last shown at gate A."""
    gate, entry = waiting_gate(report), services.ledger.at(address)
    if gate and gate.gate == "A" and entry:
        services.ledger.set_mark(f"shown {entry.id}", gate.digest)


def _was_shown(services: Services, address: Address, gate: Gate) -> bool:
    entry = services.ledger.at(address)
    if entry is None or not (first := services.ledger.memory(entry.id).current.offered):
        return True
    return gate.digest in (first, services.ledger.mark(f"shown {entry.id}"))


def _take_over(services: Services, address: Address, report: Report) -> str:
    with suppress(OSError, Problem, ValueError):
        if Machine.model_validate_json(address.files.read(DRIVER)).id != services.machine.id:
            services.ledger.post(address, Order(kind="take-over"))
            return f"This machine now drives the session. Push {DRIVER} to tell the other."
    raise Problem(f"Nothing can be approved now ({report.status}). {report.reason}")


def approve(services: Services, address: Address, digest: str | None = None) -> str:
    """Release a held session, or pass the gate that waits. `digest` names what the person read."""
    report = statuses.peek(services, address)
    gate = waiting_gate(report)
    if report.status == "held":
        if digest or checkout.hold_up(address.project):
            raise Problem(report.reason)
        release(services, address)
        return "Approved: this session may now run."
    if gate is None:
        return _take_over(services, address, report)
    if gate.gate == "B" and not digest:
        raise Problem(f"A plan is approved by its hash: {gate.detail}")
    if not digest and not _was_shown(services, address, gate):
        raise Problem(f"The decision has changed since it was shown to you: {gate.detail}")
    if digest and (len(digest) < SHORTEST_HASH or not gate.digest.startswith(digest.lower())):
        raise Problem(f"That is not the hash of what waits at gate {gate.gate}: {gate.detail}")
    services.ledger.post(address, passing(gate))
    return f"Gate {gate.gate} approved, on revision {report.revision}: {report.headline}."


def ask_for_revision(services: Services, address: Address, note: str) -> str:
    report = statuses.peek(services, address)
    if not report.revision or report.status == "held" or not note.strip():
        raise Problem("A revision needs a verdict to revise, and a note that says what to change.")
    if not report.has_model_chair:
        raise Problem("No model chairs this council. Edit the councillors' files instead.")
    services.ledger.post(address, Order(kind="revise", note=services.redactor.clean(note)))
    return "The chair is asked for a revision."


def override_veto(services: Services, address: Address, reason: str) -> str:
    report, reason = statuses.peek(services, address), services.redactor.clean(reason)
    if report.status == "held":
        raise Problem(report.reason)
    found = report.veto
    if found is None or not found.standing or not reason.strip():
        raise Problem("An override needs a veto that stands, and a reason to record.")
    services.ledger.post(address, Order(kind="override-veto", digest=keys.veto(found), note=reason))
    return "The veto is overridden, and your reason is recorded."


def rerun(
    services: Services,
    address: Address,
    *,
    seat: str = "",
    note: str = "",
    debate: bool = False,
    fresh: bool = False,
) -> None:
    report = statuses.peek(services, address)
    if report.status == "held":
        raise Problem(report.reason)
    if note and not seat:
        raise Problem("A note is a question to one seat. Add `--seat NAME`.")
    if seat and slug(seat) not in launched(report):
        choices = ", ".join(launched(report)) or "it has none"
        raise Problem(f"{seat} is not a seat that councild launches ({choices}).")
    note = services.redactor.clean(note)
    order = Order(kind="rerun", seat=slug(seat), note=note, debate=debate, fresh=fresh)
    services.ledger.post(address, order)


def cancel(services: Services, address: Address) -> None:
    report = statuses.peek(services, address)
    if report.status == "held":
        raise Problem(f"{address.name} is held, so nothing is running.")
    if report.status == "decided" and not any(seat.status == "running" for seat in report.seats):
        raise Problem(f"{address.name} is decided, and nothing is running.")
    services.ledger.post(address, Order(kind="cancel"))
