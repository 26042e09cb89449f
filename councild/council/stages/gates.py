"""This stage leads from a verdict to a change, through three gates.

A person accepts the decision (A) and then the plan (B), and the plan is handed off (C).
"""

import re
from collections.abc import Iterator

from councild.council import keys
from councild.council.jobs import attempts, exhibits
from councild.council.outcomes import clerk
from councild.council.stages import chair, fixing
from councild.council.state import Agenda, Council, Pause
from councild.model.plan import Convene, HandOff, Job
from councild.model.report import Gate, Report, Status
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import CHAIR, HANDED_OFF, PLAN, PROPOSED, Exhibit, Page

_ACTIONABLE = ("adopt", "adopt-with-conditions", "recommendation")


def _decision(council: Council) -> list[Page]:
    """The decision as a person reads it, and as the plan is written from it."""
    return [council.pages[path] for path in (CHAIR, PROPOSED) if path in council.pages]


def _as_decided(page: Page) -> Exhibit:
    """The outcome, vetoes and conditions lead our own page. A person's edit could be anywhere."""
    if not page.ours:
        return Exhibit(page.path, page.text)
    lead = re.split(r"(?m)^## (?!Changes since|Conditions)", page.text, maxsplit=1)[0]
    return exhibits.prose(page.path, page.text, whole=len(lead), spared=True)


def _to_fix(council: Council) -> list[Exhibit]:
    findings = [each.model_dump(exclude_defaults=True) for each in fixing.chosen(council)]
    return [exhibits.listed("The findings to fix", findings, spared=True)] if findings else []


def _accept(council: Council, revision: Report, agenda: Agenda) -> Gate:
    name, current = council.snapshot.name, council.current
    if revision.veto and revision.veto.standing:
        detail = (
            "blocked by a veto, until its author lifts it or you run "
            f"`councild approve {name} --override-veto REASON`."
        )
        return Gate(gate="A", status="blocked", detail=detail)
    edited = [page for page in _decision(council) if not page.ours]
    gate = Gate(gate="A", status="approved", digest=keys.decision(revision.fingerprint, edited))
    valid = [gate.digest]
    if current.basis and not edited:
        valid.append(keys.decision_as_first_released(current.basis.synthesis))
    if current.accepted in valid:
        return gate
    agenda.remember(offered=current.offered or gate.digest)
    command = f"councild approve {name} --hash {gate.digest[:12]}"
    detail = f"read {council.record_file}, then `{command}`, or ask for `--revise NOTE`."
    return gate.but(status="waiting", detail=detail)


def _planning(council: Council, revision: Report) -> Job:
    author = chair.seat(council)
    return Job(
        key=keys.plan(council.question, council.current.accepted),
        stage="plan",
        seat=author,
        path=PLAN,
        title="Plan",
        asks=("summary", "analysis", "recommendations", "verification", "risks"),
        shows=lambda: (
            *exhibits.material(council),
            *(exhibits.file(x.file, council.pages[x.file]) for x in revision.seats if x.sha256),
            *map(_as_decided, _decision(council)),
            *_to_fix(council),
        ),
        sees="pack",
        replaces="ours",
        understudy=chair.understudy(council, author.runtime),
    )


def _draft_plan(council: Council, job: Job, revision: Report, agenda: Agenda) -> Gate:
    if job.seat.runtime in (CLERK, FILE):
        seal = council.seal(PLAN, job.key)
        agenda.actions += council.writing(seal, job.seat, job.title, clerk.plan(revision))
    else:
        state = agenda.note(attempts.pursue(council, job, council.pages.get(PLAN)))
        agenda.launches += state.launches
        if not state.active:
            detail = f"no plan could be had ({state.reason}). Write PLAN.md, or `councild rerun`."
            return Gate(gate="B", status="failed", detail=detail)
    return Gate(gate="B", status="running", detail="the plan is being written.")


def _accept_plan(council: Council, revision: Report, agenda: Agenda) -> Gate:
    job, plan = _planning(council, revision), council.pages.get(PLAN)
    if not (plan and attempts.stands_for(council, plan, job)):
        return _draft_plan(council, job, revision, agenda)
    if not plan.sha256 or plan.reading.draft:
        detail = plan.reading.problem or "PLAN.md is a draft."
        return Gate(gate="B", status="blocked", detail=detail)
    gate = Gate(gate="B", status="approved", digest=plan.sha256)
    if plan.had(council.current.accepted_plan):
        return gate
    command = f"councild approve {council.snapshot.name} --plan {plan.sha256[:12]}"
    return gate.but(status="waiting", detail=f"read or edit PLAN.md, then `{command}`.")


def _implementation(council: Council, plan: Page | None) -> Job:
    profiles = council.snapshot.profiles.values()
    able = (p.name for p in profiles if not p.unavailable and p.can_write)
    runtime = council.request.implementer or council.request.runtime or next(able, FILE)
    return Job(
        key=keys.implementation(council.question),
        stage="implement",
        seat=Seat(name="implementer", title="Implementer", runtime=runtime),
        path=HANDED_OFF,
        title="What the implementer did",
        asks=("summary", "analysis", "verification", "open_questions"),
        shows=lambda: (Exhibit("The approved plan", plan.text),) if plan else (),
        sees="worktree",
    )


def _hand_off(council: Council, plan: Page | None, agenda: Agenda) -> Gate:
    """Launch the implementer on an approved plan; with no plan, only follow the one launched."""
    job, worktree = _implementation(council, plan), council.current.worktree
    by_hand = job.seat.runtime == FILE
    running = Gate(gate="C", status="running", detail="the plan is being carried out.")
    if plan and not worktree:
        if council.snapshot.obstacle:
            return Gate(gate="C", status="failed", detail=council.snapshot.obstacle)
        if not council.snapshot.settling:
            # A fix starts from the code that was reviewed, whatever is checked out by now.
            code = council.current.reviewed if council.request.fixes else None
            runtime = None if by_hand else job.seat.runtime
            agenda.actions.append(HandOff(plan.sha256, runtime, (code and code.commit) or "HEAD"))
        return running
    state = agenda.note(attempts.pursue(council, job, council.pages.get(job.path)))
    if state.in_flight or (state.active and plan):
        agenda.launches += state.launches
        return running
    if state.page is None and not by_hand:
        cause = state.reason or "it was stopped"
        detail = f"{cause}. What it did is in {worktree}; `councild rerun` tries again."
        return Gate(gate="C", status="failed", detail=detail)
    if council.memory.next_request:
        agenda.actions.append(Convene(council.memory.next_request))
        return running
    return Gate(gate="C", status="done", detail=f"handed off in {worktree}")


def _has_been_launched(council: Council) -> bool:
    started = council.attempts(keys.implementation(council.question))
    forgiven = council.memory.forgiven
    return any(a.id > forgiven or not (a.result and a.result.fault) for a in started)


def _in_turn(council: Council, revision: Report, agenda: Agenda) -> Iterator[Gate]:
    if _has_been_launched(council):
        # It is one shot: whatever has changed since, the approvals have been used.
        yield Gate(gate="A", status="approved", digest=council.current.accepted)
        yield Gate(gate="B", status="approved", digest=council.current.accepted_plan)
        yield _hand_off(council, None, agenda)
    else:
        yield _accept(council, revision, agenda)
        yield _accept_plan(council, revision, agenda)
        if "C" in council.mode.gates:
            yield _hand_off(council, council.pages[PLAN], agenda)


def advance(
    council: Council, revision: Report, agenda: Agenda
) -> tuple[tuple[Gate, ...], Pause | None]:
    """How each gate stands. The first that is not passed is the reason to pause."""
    if not council.mode.gates or revision.status != "decided":
        return (), None
    gates = {name: Gate(gate=name, status="pending") for name in council.mode.gates}
    if revision.decision.outcome not in _ACTIONABLE and not _has_been_launched(council):
        detail = "the council did not decide to go ahead"
        return tuple(gate.but(status="blocked", detail=detail) for gate in gates.values()), None
    for gate in _in_turn(council, revision, agenda):
        gates[gate.gate] = gate
        if gate.status not in ("approved", "done"):
            status: Status = "running" if gate.status == "running" else "waiting"
            return tuple(gates.values()), Pause(status, f"Gate {gate.gate}: {gate.detail}")
    return tuple(gates.values()), None
