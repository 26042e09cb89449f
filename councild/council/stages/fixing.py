"""This stage decides a request to fix findings, with no call, since their review has decided them.

The next stage is `gates`, which ends by convening the review of what the implementer did.
"""

from councild.council.hearing import Hearing, Speech
from councild.council.stages import verdict
from councild.council.state import Agenda, Council, Pause
from councild.model.base import count
from councild.model.case import Case, Decision, Remark
from councild.model.report import Minutes, Report
from councild.model.request import CLERK
from councild.model.thread import Thread, ThreadFinding


def chosen(council: Council) -> list[ThreadFinding]:
    thread, wanted = council.current.earlier or Thread(), council.request.fixes
    return [each for each in thread.findings if each.key in wanted and each.standing == "open"]


def _step(finding: ThreadFinding) -> Remark:
    place = ":".join(str(part) for part in (finding.file, finding.line) if part)
    about = ", ".join(filter(None, (finding.key, finding.severity, place)))
    advice = finding.fix or finding.description
    return Remark(seats=(), text=f"Fix “{finding.title}” ({about}). {advice}".strip())


def settle(council: Council, agenda: Agenda) -> Report | None:
    request, findings = council.request, chosen(council)
    if not request.fixes:
        return None
    if unknown := sorted({*request.fixes} - {each.key for each in findings}):
        cause = f"`{unknown[0]}` is no open finding of the review that `follows` names"
        line = request.lines["fixes"]
        raise Pause("invalid", f"CONTEXT.md, line {line}: {cause}. Use `councild fix SESSION`.")
    if council.snapshot.obstacle:
        raise Pause("invalid", council.snapshot.obstacle)
    case = Case(
        decision=Decision(outcome="adopt"),
        headline=f"Fix {count(len(findings), 'finding')}",
        grounds=f"The review {request.follows} has decided them, so no seat was asked.",
    )
    minutes = Minutes(chair=CLERK, next_actions=tuple(map(_step, findings)))
    return verdict.decide(council, Hearing(), case, Speech(minutes=minutes), agenda)
