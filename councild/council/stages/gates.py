"""From a verdict to a change: accept the synthesis (A), accept the plan (B), hand it off (C)."""

import re
from typing import NoReturn

from councild.council.jobs import attempts, exhibits
from councild.council.outcomes import clerk
from councild.council.sitting import Pause, Sitting
from councild.council.stages import chair
from councild.model.base import digest
from councild.model.plan import HandOff, Job
from councild.model.report import Gate, Report, Status
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import CHAIR, PLAN, PROPOSED, Exhibit, Page

_ACTIONABLE = ("adopt", "adopt-with-conditions", "recommendation")


def _show(s: Sitting, gate: Gate) -> None:
    s.gates = tuple(gate if other.gate == gate.gate else other for other in s.gates)


def _stop(s: Sitting, gate: Gate, status: Status = "waiting") -> NoReturn:
    _show(s, gate)
    raise Pause(status, f"Gate {gate.gate}: {gate.detail}")


def _decision(s: Sitting) -> list[Page]:
    """The decision as a person reads it, and as the plan is written from it."""
    return [s.pages[path] for path in (CHAIR, PROPOSED) if path in s.pages]


def _as_decided(page: Page) -> Exhibit:
    """The outcome, vetoes and conditions lead our own page. A person's edit could be anywhere."""
    if not page.ours:
        return Exhibit(page.path, page.text)
    lead = re.split(r"(?m)^## (?!Changes since|Conditions)", page.text, maxsplit=1)[0]
    return exhibits.prose(page.path, page.text, whole=len(lead), spared=True)


def _accept(s: Sitting, revision: Report) -> None:
    name, found = s.snapshot.name, revision.veto
    if found and found.standing:
        detail = (
            "blocked by a veto, until its author lifts it or you run "
            f"`councild approve {name} --override-veto REASON`."
        )
        _stop(s, Gate(gate="A", status="blocked", detail=detail))
    edited = [page.gist for page in _decision(s) if not page.ours]
    gate = Gate(gate="A", status="approved", digest=digest(revision.fingerprint, edited))
    as_first_released = [] if edited else [digest(s.synthesis)]  # What 0.1.0 put in the ledger.
    if s.current.accepted not in (gate.digest, *as_first_released):
        s.remember(offered=s.current.offered or gate.digest)
        command = f"councild approve {name} --hash {gate.digest[:12]}"
        detail = f"read {s.record_file}, then `{command}`, or ask for `--revise NOTE`."
        _stop(s, gate.but(status="waiting", detail=detail))
    _show(s, gate)


def _draft_plan(s: Sitting, revision: Report) -> Page:
    author = chair.seat(s)
    job = Job(
        key=s.key("plan", s.current.accepted),
        stage="plan",
        seat=author,
        path=PLAN,
        title="Plan",
        asks=("summary", "analysis", "recommendations", "verification", "risks"),
        shows=lambda: (
            *(exhibits.file(x.file, s.pages[x.file]) for x in revision.seats if x.sha256),
            *map(_as_decided, _decision(s)),
        ),
        sees="pack",
        replaces="ours",
        understudy=chair.understudy(s, author.runtime),
    )
    page = s.pages.get(PLAN)
    if page and attempts.answers(s, page, job):
        return page
    if author.runtime in (CLERK, FILE):
        s.publish(s.seal(PLAN, job.key), author, job.title, clerk.plan(revision))
    else:
        slot = attempts.pursue(s, job, page)
        s.launches += slot.launches
        if not slot.active:
            detail = f"no plan could be had ({slot.reason}). Write PLAN.md, or `councild rerun`."
            _stop(s, Gate(gate="B", status="failed", detail=detail))
    _stop(s, Gate(gate="B", status="running", detail="the plan is being written."), "running")


def _accept_plan(s: Sitting, revision: Report) -> Page:
    plan = _draft_plan(s, revision)
    gate = Gate(gate="B", status="approved", digest=plan.sha256)
    if not plan.sha256 or plan.reading.draft:
        _stop(
            s,
            Gate(gate="B", status="blocked", detail=plan.reading.problem or "PLAN.md is a draft."),
        )
    if s.current.accepted_plan != plan.sha256:
        command = f"councild approve {s.snapshot.name} --plan {plan.sha256[:12]}"
        _stop(s, gate.but(status="waiting", detail=f"read or edit PLAN.md, then `{command}`."))
    _show(s, gate)
    return plan


def _implementation(s: Sitting, plan: Page | None) -> Job:
    profiles = s.snapshot.profiles.values()
    able = (p.name for p in profiles if not p.unavailable and p.can_write)
    runtime = s.request.implementer or s.request.runtime or next(able, FILE)
    return Job(
        key=s.key("implement"),
        stage="implement",
        seat=Seat(name="implementer", title="Implementer", runtime=runtime),
        path="reviews/handoff/result.md",
        title="What the implementer did",
        asks=("summary", "analysis", "verification", "open_questions"),
        shows=lambda: (Exhibit("The approved plan", plan.text),) if plan else (),
        sees="worktree",
    )


def _hand_off(s: Sitting, plan: Page | None) -> None:
    """Launch the implementer on an approved plan; with no plan, only follow the one launched."""
    job, worktree = _implementation(s, plan), s.current.worktree
    by_hand = job.seat.runtime == FILE
    running = Gate(gate="C", status="running", detail="the plan is being carried out.")
    if plan and not worktree:
        if s.snapshot.obstacle:
            _stop(s, Gate(gate="C", status="failed", detail=s.snapshot.obstacle))
        if not s.snapshot.settling:
            s.actions.append(HandOff(plan.sha256, None if by_hand else job.seat.runtime))
        _stop(s, running, "running")
    slot = attempts.pursue(s, job, s.pages.get(job.path))
    if slot.in_flight or (slot.active and plan):
        s.launches += slot.launches
        _stop(s, running, "running")
    if slot.page is None and not by_hand:
        cause = slot.reason or "it was stopped"
        detail = f"{cause}. What it did is in {worktree}; `councild rerun` tries again."
        _stop(s, Gate(gate="C", status="failed", detail=detail))
    _show(s, Gate(gate="C", status="done", detail=f"handed off in {worktree}"))


def advance(s: Sitting, revision: Report) -> None:
    if not s.mode.gates or revision.status != "decided":
        return
    s.gates = tuple(Gate(gate=gate, status="pending") for gate in s.mode.gates)
    started = s.attempts(s.key("implement"))
    if any(a.id > s.memory.forgiven or not (a.result and a.result.fault) for a in started):
        # It is one shot: whatever has changed since, the approvals have been used.
        _show(s, Gate(gate="A", status="approved", digest=s.current.accepted))
        _show(s, Gate(gate="B", status="approved", digest=s.current.accepted_plan))
        _hand_off(s, None)
    elif revision.decision.outcome not in _ACTIONABLE:
        detail = "the council did not decide to go ahead"
        s.gates = tuple(gate.but(status="blocked", detail=detail) for gate in s.gates)
    else:
        _accept(s, revision)
        plan = _accept_plan(s, revision)
        if "C" in s.mode.gates:
            _hand_off(s, plan)
