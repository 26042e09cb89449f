"""This module decides whether a review may serve as a gate for the code that is here now.

A verdict is a record, so it stays decided. But it vouches only for the code that it was about.
"""

from councild.council import modes
from councild.documents import request as requests
from councild.documents import text
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.report import Report
from councild.model.request import Request
from councild.model.session import DRIVER, RECORD
from councild.project.repository import checkout, reviewed
from councild.store.folder import Address, scan


def _request(services: Services, address: Address) -> Request:
    request = requests.read(text.decode(address.read_context()))
    entry = services.ledger.at(address)
    amendment = services.ledger.memory(entry.id).current.amendment if entry else None
    return request.but(**dict(amendment)) if amendment else request


def is_unnamed(services: Services, address: Address) -> bool:
    """Say whether a session has yet to name its code, so that the next run will read it."""
    if any(order.fresh for order in services.ledger.orders(address)):
        return True
    entry = services.ledger.at(address)
    if entry is None:
        return not {RECORD, DRIVER} & scan(address).keys()
    return services.ledger.memory(entry.id).current.reviewed is None


def objection(
    services: Services, address: Address, report: Report, *, just_read: bool, passes: bool
) -> str:
    """Say why it may not, or return "". `just_read` means that this command named the code."""
    if report.status != "decided":
        return ""
    request = _request(services, address)
    if not (modes.MODES[report.mode].whole_project or request.diff):
        return ""
    if request.result_of:
        return f"This verdict is on the worktree of {request.result_of}, and not on this branch."
    # A session that came with a change could name any base, so the trunk is tried too.
    bases = filter(
        None, (request.diff, "" if report.made_here else checkout.trunk(address.project))
    )
    if any(checkout.is_in_change(address.path, ref) for ref in bases):
        return "The change under review adds or edits this session. Run a new `councild review`."
    again = f"`councild rerun {address.name} --fresh` reviews the code as it is now."
    if report.reviewed is None:
        return f"This verdict does not say which code it was about. {again}" if passes else ""
    try:
        now = reviewed.of(address.project, request.artifacts, request.diff)
    except Problem as problem:
        return f"The code cannot be compared with what was reviewed. {problem}"
    then = report.reviewed
    is_same = now.sha256 == then.sha256 or (just_read and now.tracked == then.tracked)
    return "" if is_same else f"This verdict is on other code. {again}"
