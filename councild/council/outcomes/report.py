"""This module makes the report: `final` for a verdict, and `interim` for anything short of it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from councild.council import keys
from councild.council.hearing import Debate, Hearing, answers
from councild.council.jobs import budget
from councild.council.outcomes import notices, second_thoughts, veto, vote
from councild.council.outcomes.tellings import last_word
from councild.council.seats import frames, roster
from councild.council.state import Council, Pause, SeatState
from councild.council.threads import claims
from councild.council.transcript import EXAMINATION, Answer, names
from councild.model.base import clip, count
from councild.model.case import Case, Decision, Remark
from councild.model.material import Material, Omission
from councild.model.opinion import Observation
from councild.model.report import (
    Contribution,
    DebateRound,
    Frame,
    HaltedBridge,
    Minutes,
    Report,
    SeatReport,
    Status,
)
from councild.model.request import CHECKERS, FILE, METHODS
from councild.model.session import FRAME
from councild.model.thread import Thread

_BRIDGE = {"answered": "COMPLETED", "skipped": "SKIPPED", "unclear": "SKIPPED", "halted": "HALTED"}
_EXCHANGES = {"review": "cross-review", "revision": "revision", EXAMINATION: "examination"}


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _gaps(council: Council, answer: Answer) -> Iterator[str]:
    opinion = answer.opinion
    if council.form.sides and not (opinion.evidence or opinion.findings):
        yield "no sources"
    if "risks" in council.form.gives and not opinion.risks:
        yield "no risks"
    if opinion.confidence and not (opinion.confidence_reason or answer.members):
        yield "no reason for its confidence"


def _last_stance(council: Council, hearing: Hearing, answer: Answer) -> str:
    """In a review, a seat's verdict follows what it withdrew or lowered in debate."""
    if council.form.needs != "findings" or not hearing.rounds:
        return answer.stance
    transcript = council.transcript(hearing.ballots, hearing.replies)
    own = (each for each in transcript.authors if each.name == answer.name)
    words = (last_word(transcript, x, finding) for x in own for finding in x.opinion.findings)
    kept = tuple(w.finding.but(severity=w.severity, withdrawn=w.withdrawn) for w in words)
    return council.form.stance(answer.opinion.but(findings=kept))


def _seat(council: Council, hearing: Hearing, state: SeatState) -> SeatReport:
    seat = state.seat
    entry = SeatReport(
        name=seat.name,
        title=seat.title,
        runtime=seat.runtime,
        model=seat.model,
        family=roster.family_of(council.snapshot.profiles.get(seat.runtime), seat.model),
        status=state.status,
        reason=state.reason,
        file=state.path,
        weight=seat.weight,
        walk_in=state.walk_in,
        sent_back=state.sent_back,
        suggested=seat.suggested,
    ).but(bridge_status=_BRIDGE.get(state.status) if seat.members else None)
    if page := state.page:
        as_replied = page.ours and page.seal and page.reading.kind == "exact" and page.seal.reading
        entry = entry.but(reading=as_replied or page.reading.kind, unread=page.reading.unread)
    answer = next((answer for answer in hearing.ballots if answer.name == seat.name), None)
    if answer is None:
        return entry
    page, opinion = answer.page, answer.opinion
    was_answered = any(
        a.seat == seat.name and a.result
        for a in council.attempts(council.current.filled.get(page.path, ""))
    )
    return entry.but(
        runtime=answer.runtime,
        model=answer.model,
        family=answer.family,
        sha256=page.sha256,
        position=opinion.position,
        stance=_last_stance(council, hearing, answer),
        first_stance=hearing.opinions.first_stances.get(seat.name, answer.stance),
        confidence=opinion.confidence,
        summary=vote.in_brief(opinion),
        gaps=tuple(_gaps(council, answer)),
        edited=not page.ours and (answer.launched or was_answered),
        older_than_question=council.predates_the_question(page),
        fallback_from=seat.runtime if _fell_back(council, answer) else None,
        degraded=len(answer.members) == 1,
    )


def _seated(hearing: Hearing) -> list[SeatState]:
    """A suggestion that nobody took up is dropped once there is a quorum."""
    return [
        state
        for state in hearing.opinions.states
        if state.page or not (state.seat.suggested and hearing.opinions.quorum.met)
    ]


def _fell_back(council: Council, answer: Answer) -> bool:
    here = answer.page.seal and answer.page.seal.session == council.snapshot.id
    seated, answered = answer.seat.runtime, answer.runtime
    return bool(here) and seated != answered and FILE not in (seated, answered)


def _debate(council: Council, hearing: Hearing) -> Iterator[DebateRound]:
    debate = hearing.debate or Debate()
    moved = second_thoughts.moves(council.form, debate)
    moves = {reply.page.path: (before, after) for reply, before, after in moved}
    for name, states in hearing.rounds.items():
        contributions = []
        for answer in (state.answer for state in states if state.answer):
            opinion, (before, after) = answer.opinion, moves.get(answer.page.path, ("", ""))
            contributions.append(
                Contribution(
                    seat=answer.name,
                    file=answer.page.path,
                    sha256=answer.page.sha256,
                    summary=vote.in_brief(opinion),
                    moved_from=before,
                    moved_to=after,
                    change_reason=opinion.change_reason,
                    would_change=opinion.would_change,
                )
            )
        absent = (
            Omission(name=state.seat.name, reason=state.reason or "no answer in time")
            for state in states
            if not state.answer
        )
        points = () if name == EXAMINATION else debate.opened[name].points
        yield DebateRound(
            name=name, points=points, contributions=tuple(contributions), absent=tuple(absent)
        )


def _distinct(values: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value))


def _diversity(council: Council, hearing: Hearing) -> dict[str, object]:
    speakers = [member for answer in hearing.ballots for member in answer.members or (answer,)]
    launched = [answer for answer in speakers if answer.launched]
    profiles = council.snapshot.profiles
    models = _distinct([answer.model for answer in speakers])
    runtimes = _distinct([answer.runtime for answer in launched])
    toolchains = _distinct([profiles[name].kind for name in runtimes if name in profiles])
    sources = [
        frozenset((*v.opinion.evidence, *(f.file for f in v.opinion.findings))) - {""}
        for v in speakers
    ]
    argued = [reply for reply in hearing.replies if reply.stage != EXAMINATION]
    layers = len({reply.round for reply in argued})
    present = {
        "role": len({answer.seat.role or answer.name for answer in speakers}) > 1,
        "model": len(models) > 1,
        "runtime": len(runtimes) > 1,
        "toolchain": len(toolchains) > 1,
        "evidence": len({cited for cited in sources if cited}) > 1,
        "debate-layer": layers > 0,
    }
    kinds = {
        "deep-council": any(answer.members for answer in hearing.ballots),
        "runtime-council": present["toolchain"],
        "model-council": present["model"],
        "agent-council": True,
    }
    engines = {answer.model or answer.runtime for answer in launched}
    exchanges = (_EXCHANGES.get(answer.stage, "coordinated-debate") for answer in hearing.replies)
    return {
        "council_type": next(kind for kind, applies in kinds.items() if applies),
        "single_model": len(engines) == 1 and len(launched) == len(speakers),
        "diversity_sources": tuple(source for source, there in present.items() if there),
        "participants": names(hearing.ballots),
        "models_used": models,
        "runtimes_used": runtimes,
        "toolchains_used": toolchains,
        "exchange_modes_used": _distinct(
            ["blind-opinions" if hearing.ballots else None, *exchanges]
        ),
        "debate_layers": layers,
        "domains_covered": _distinct(
            [x.seat.domain for x in speakers if x.seat.domain not in METHODS]
        ),
    }


def _pack(council: Council) -> Material:
    """Return what seats were given or, while another call comes before them, what they will be."""
    exported = council.snapshot.exports.get(council.export)
    is_to_come = council.material == Material() and not council.current.concluded
    return exported.for_the_record() if exported and is_to_come else council.material


def _coverage(council: Council, hearing: Hearing) -> dict[str, object]:
    invited = [state for state in hearing.opinions.states if state.page or not state.seat.suggested]
    absent = [
        state for state in invited if state.status in ("failed", "skipped", "halted", "unclear")
    ]
    halted = [state for state in absent if state.status == "halted"]
    material, earlier = council.material, council.current.earlier
    policies = {
        "earlier-claims": earlier and (earlier.claims or earlier.questions),
        "packetized-summary": material.kind == "summary",
        "minimal-non-leading": True,
    }
    return {
        "bridges_invoked": tuple(state.seat.name for state in invited),
        "bridges_attempted": tuple(
            state.seat.name for state in invited if state.seat.runtime != FILE
        ),
        "bridges_available": names(hearing.ballots),
        "bridges_skipped": tuple(state.seat.name for state in absent if state not in halted),
        "bridges_halted": tuple(state.seat.name for state in halted),
        "skip_reasons": {state.seat.name: state.reason for state in absent},
        "auto_skipped_halted_bridges": tuple(
            HaltedBridge(bridge=state.seat.name, halt_reason=state.reason) for state in halted
        ),
        "partial_coverage": material.partial or bool(council.request.council and absent),
        "pack": _pack(council),
        "reviewed": council.current.reviewed,
        "context_policy": next(policy for policy, applies in policies.items() if applies),
    }


def absent(council: Council, hearing: Hearing) -> tuple[SeatReport, ...]:
    return tuple(
        _seat(council, hearing, state) for state in _seated(hearing) if state.answer is None
    )


def bring_up_to_date(council: Council, revision: Report) -> Report:
    """A revision stands as it was recorded, but for what may move without making another."""
    basis = council.current.basis
    missing = {seat.name: seat for seat in basis.absent} if basis else {}
    seats = [seat if seat.sha256 else missing.pop(seat.name, None) for seat in revision.seats]
    costs = (budget.spent(council.snapshot.attempts), revision.cost)  # It may have sat elsewhere.
    return revision.but(
        review_id=council.snapshot.name,
        seats=(*filter(None, seats), *missing.values()),
        record_file=council.record_file,
        made_here=not basis or basis.machine == council.snapshot.machine.id,
        ignored_files=tuple(sorted(revision.ignored_files, key=lambda file: file.name)),
        cost=max(costs, key=lambda cost: cost.calls),
    )


def _frames(council: Council) -> Iterator[Frame]:
    """The chair's, or in a deep council each bridge's."""
    given = roster.frames_in(council.snapshot)
    bridges = [seat for seat in council.roster.seats if seat.members]
    if FRAME in given and not bridges:
        wanted = tuple(wish.name for wish in frames.specialists(given[FRAME]))
        yield Frame(by="chair", question=given[FRAME].restated, specialists=wanted)
    for bridge in bridges:
        if frame := given.get(frames.path(bridge.name)) or given.get(FRAME):
            experts = tuple(x.domain for x in bridge.members if x.domain not in ("", *CHECKERS))
            yield Frame(by=bridge.name, question=frame.restated, specialists=experts)


def _additions(council: Council) -> Iterator[str]:
    for question, answer in (council.current.clarified or {}).items():
        yield f"The chair asked: {question} The answer was: {answer}"
    if seat := council.current.specialist:
        yield f"{seat.name} was seated for a gap that cross-review named."


def _skipped(council: Council, hearing: Hearing) -> Iterator[Omission]:
    tried = council.attempts(keys.frame(council.question, FRAME))
    if tried and council.has_begun and FRAME not in council.pages:
        yield Omission(name="framing", reason="it failed, so rules of thumb read the request")
    if hearing.research.failure is not None:
        yield Omission(name="research", reason=hearing.research.failure)
    if hearing.debate:
        yield from (Omission(name=name, reason=why) for name, why in hearing.debate.skipped.items())


def _researched(council: Council, hearing: Hearing) -> tuple[Observation, ...]:
    found = hearing.research.answer
    return found.opinion.observations if found and council.form.needs != "observations" else ()


def _build(council: Council, hearing: Hearing, case: Case, status: Status, reason: str) -> Report:
    request, scope = council.request, council.roster.scope
    seats = tuple(_seat(council, hearing, state) for state in _seated(hearing))
    first = dict.fromkeys(seat.first_stance for seat in seats if seat.stance and council.form.sides)
    debate = tuple(_debate(council, hearing))
    report = Report(
        review_id=council.snapshot.name,
        timestamp=moment(council.current.started),
        status=status,
        reason=reason,
        question=request.question,
        mode=scope.mode,
        depth=request.depth,
        intensity=council.depth.intensity,
        shape=scope.shape,
        options=scope.options,
        constraints=request.constraints,
        frames=tuple(_frames(council)),
        artifact_type=scope.artifact_type,
        scope_confidence=scope.confidence,
        scope_assumptions=(*scope.assumptions, *_additions(council)),
        follows=request.follows,
        researched=_researched(council, hearing),
        result_of=request.result_of,
        fallback=request.fallback,
        deadline=None if council.deadline is None else moment(council.deadline),
        seats=seats,
        ignored_files=(*council.snapshot.ignored, *hearing.opinions.ignored),
        unread_files=(*council.snapshot.unopened, *hearing.opinions.unread),
        quorum=hearing.opinions.quorum,
        first_tally={
            held: tuple(x.name for x in seats if x.first_stance == held) for held in first
        },
        veto=veto.find(council, hearing, case),
        debate=debate,
        debate_rounds=sum(bool(x.contributions) for x in debate if x.name != EXAMINATION),
        debate_ended=hearing.debate.ended if hearing.debate else "",
        stages_skipped=tuple(_skipped(council, hearing)),
        cost=budget.spent(council.snapshot.attempts),
    ).but(**budget.estimates(council, hearing))
    report = report.but(**dict(case), **_coverage(council, hearing), **_diversity(council, hearing))
    return report.but(warnings=tuple(notices.warnings(council, hearing, report)))


def interim(council: Council, hearing: Hearing, pause: Pause, case: Case | None = None) -> Report:
    """Short of a verdict it shows the tally and the findings so far, and no outcome."""
    # While a round is held, the case stays as the round before left it.
    held = [states for states in hearing.rounds.values() if not any(x.active for x in states)]
    replies = tuple(reply for states in held for reply in answers(states))
    case = case or council.case_of(council.transcript(hearing.ballots, replies))
    case = case.but(
        verdict=None, decision=Decision(), headline="", grounds="", vote=None, thread=None
    )
    built = _build(council, hearing, case, pause.status, pause.reason)
    return built.but(questions=pause.questions, limit=pause.limit)


def _as_research(case: Case, minutes: Minutes) -> tuple[Case, Minutes]:
    """The headline is the chair's answer, and the chair's questions add to all that are open."""
    if answer := clip(minutes.answer.rstrip("."), 200):
        doubted = f", with {count(len(case.doubts), 'doubt')}" if case.doubts else ""
        case = case.but(headline=answer + doubted)
    thread, said = case.thread or Thread(), {x.text: x for x in minutes.open_questions}
    added = (remark.text for remark in minutes.open_questions if not remark.seats)
    thread = claims.with_questions(thread, added, thread.sitting)
    still_open = (each.question for each in thread.questions if each.standing == "open")
    asked = tuple(said.get(text) or Remark(seats=(), text=text) for text in still_open)
    return case.but(thread=thread), minutes.but(open_questions=asked)


def final(council: Council, hearing: Hearing, case: Case, minutes: Minutes) -> Report:
    if case.decision.outcome == "synthesis":
        case, minutes = _as_research(case, minutes)
    report = _build(council, hearing, case, "decided", case.headline)
    return report.but(
        **dict(minutes),
        reason=case.headline + report.veto_clause,
        ratified_by=veto.ratifiers(hearing, case),
    )
