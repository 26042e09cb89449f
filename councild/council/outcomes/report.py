"""The report of a sitting, however far it got. It claims only the diversity that was there."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from councild.council.jobs import budget, fidelity
from councild.council.outcomes import second_thoughts, veto, vote
from councild.council.outcomes.findings import last_word
from councild.council.seats import roster
from councild.council.sitting import SeatState, Sitting
from councild.council.transcript import Answer, names
from councild.model.material import IMAGE, Material, Omission
from councild.model.opinion import GRAVE
from councild.model.report import (
    Contribution,
    DebateRound,
    Decision,
    HaltedBridge,
    Report,
    SeatReport,
    Status,
)
from councild.model.request import FILE
from councild.model.session import CONTEXT
from councild.model.wording import some

_BRIDGE = {"answered": "COMPLETED", "skipped": "SKIPPED", "unclear": "SKIPPED", "halted": "HALTED"}
_EXCHANGES = {"review": "cross-review", "revision": "revision"}


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


def _gaps(s: Sitting, voice: Answer) -> Iterator[str]:
    opinion = voice.opinion
    if s.form.sides and not (opinion.evidence or opinion.findings):
        yield "no sources"
    if "risks" in s.form.gives and not opinion.risks:
        yield "no risks"
    if opinion.confidence and not opinion.confidence_reason:
        yield "no reason for its confidence"


def _last_stance(s: Sitting, voice: Answer) -> str:
    """In a review, a seat's verdict follows what it withdrew or lowered in debate."""
    if s.form.needs != "findings" or not s.rounds:
        return voice.stance
    transcript = s.transcript
    words = (last_word(transcript, voice, finding) for finding in voice.opinion.findings)
    kept = tuple(w.finding.but(severity=w.severity, withdrawn=w.withdrawn) for w in words)
    return s.form.stance(voice.opinion.but(findings=kept))


def _seat(s: Sitting, slot: SeatState) -> SeatReport:
    seat = slot.seat
    entry = SeatReport(
        name=seat.name,
        title=seat.title,
        runtime=seat.runtime,
        model=seat.model,
        family=roster.family_of(s.snapshot.profiles.get(seat.runtime), seat.model),
        status=slot.status,
        reason=slot.reason,
        file=slot.path,
        weight=seat.weight,
        walk_in=slot.walk_in,
        suggested=seat.suggested,
    ).but(bridge_status=_BRIDGE.get(slot.status) if seat.members else None)
    if page := slot.page:
        as_replied = page.ours and page.seal and page.reading.kind == "exact" and page.seal.reading
        entry = entry.but(reading=as_replied or page.reading.kind, unread=page.reading.unread)
    voice = next((voice for voice in s.ballots if voice.name == seat.name), None)
    if voice is None:
        return entry
    page, opinion = voice.page, voice.opinion
    was_answered = any(
        a.seat == seat.name and a.result for a in s.attempts(s.current.filled.get(page.path, ""))
    )
    return entry.but(
        runtime=voice.runtime,
        model=voice.model,
        family=voice.family,
        sha256=page.sha256,
        position=opinion.position,
        stance=_last_stance(s, voice),
        first_stance=s.current.first_stances.get(seat.name, voice.stance),
        confidence=opinion.confidence,
        summary=vote.gist(opinion),
        gaps=tuple(_gaps(s, voice)),
        edited=not page.ours and (voice.launched or was_answered),
        older_than_question=s.predates_the_question(page),
        fallback_from=seat.runtime if _fell_back(s, voice) else None,
        degraded=len(voice.members) == 1,
    )


def _seated(s: Sitting) -> list[SeatState]:
    """A suggestion that nobody took up is dropped once there is a quorum."""
    return [slot for slot in s.slots if slot.page or not (slot.seat.suggested and s.quorum.met)]


def _fell_back(s: Sitting, voice: Answer) -> bool:
    here = voice.page.seal and voice.page.seal.session == s.snapshot.id
    seated, answered = voice.seat.runtime, voice.runtime
    return bool(here) and seated != answered and FILE not in (seated, answered)


def _debate(s: Sitting) -> Iterator[DebateRound]:
    moves = {reply.page.path: (before, after) for reply, before, after in second_thoughts.moves(s)}
    for name, slots in s.rounds.items():
        contributions = []
        for voice in (slot.voice for slot in slots if slot.voice):
            opinion, (before, after) = voice.opinion, moves.get(voice.page.path, ("", ""))
            contributions.append(
                Contribution(
                    seat=voice.name,
                    file=voice.page.path,
                    sha256=voice.page.sha256,
                    summary=vote.gist(opinion),
                    moved_from=before,
                    moved_to=after,
                    change_reason=opinion.change_reason,
                    would_change=opinion.would_change,
                )
            )
        absent = (
            Omission(name=slot.seat.name, reason=slot.reason or "no answer in time")
            for slot in slots
            if not slot.voice
        )
        yield DebateRound(name=name, contributions=tuple(contributions), absent=tuple(absent))


def _warnings(s: Sitting, report: Report) -> Iterator[str]:
    if report.single_model and s.quorum.met:
        model = next(iter(report.models_used), report.runtimes_used[0])
        yield f"Single-model council: every opinion is from {model}. Agreement proves little."
    profiles = s.snapshot.profiles
    if any(v.runtime in profiles and profiles[v.runtime].is_small for v in s.ballots):
        yield "Small-model council: an embedded model took part. Check what it says."
    for seat in report.seats:
        if seat.older_than_question:
            yield f"{seat.file} is older than the question: it was written before the last change."
        if seat.fallback_from:
            yield f"{seat.name} fell back from {seat.fallback_from} to {seat.runtime}."
        if seat.degraded:
            yield f"The bridge {seat.name} is degraded: only one of its members answered."
        if seat.bridge_status == "HALTED":
            yield f"The bridge {seat.name} needs a person, and was skipped."
    yield from _unheeded(s)
    yield from budget.assumptions(s)
    yield from _images(s)
    if s.current.material.partial and not any(doubt.kind == "unseen" for doubt in report.doubts):
        yield _left_out(s.current.material)
    if s.request.fallback:
        yield "Fallback mode: there is one bridge, in place of a council of councils."


def _images(s: Sitting) -> Iterator[str]:
    material, marker = s.current.material, f"[REDACTED:{IMAGE}]"
    texts = {CONTEXT: s.request.body + s.request.leading}
    texts |= {path: page.text for path, page in s.pages.items() if not page.ours}
    places = [path for path, text in texts.items() if marker in text]
    if material.kind != "none" and (found := material.redactions.get(IMAGE)):
        places.append(f"the project ({found})")
    if places:
        yield f"Embedded images are left out of prompts: those in {some(places)}."


def _left_out(material: Material) -> str:
    missed = some([each.name for each in material.omitted])
    return f"Partial coverage: the pack does not hold everything ({missed}). See TRANSPARENCY.md."


def _unheeded(s: Sitting) -> Iterator[str]:
    """What a seat said that the rules gave no effect, and that a reader should still know."""
    for voice in s.ballots:
        opinion, file = voice.opinion, voice.page.path
        if opinion.verdict == "PASS" and any(
            voice.name in finding.confirmed_by and finding.severity in GRAVE
            for finding in s.case.findings
        ):
            yield f"{voice.name} says PASS, but its own critical or high finding overrules that."
        if opinion.veto and not voice.seat.veto:
            yield f"{voice.name} holds no veto, but objects: {opinion.veto}"
        if opinion.veto and veto.has_fallen(s, voice):
            yield f"The veto by {voice.name} fell with the finding that it named."
        if voice.name in s.unwritten:
            yield f"{voice.name} moved to {voice.stance} in debate, which {file} does not show."
    for name in (name for name in names(s.ballots) if name in s.vetoes):
        yield f"The veto by {name} stands until its file says `Veto: lifted`."
    for file, slot in s.transcriptions.items():
        if slot.voice:
            by = slot.voice.model or slot.voice.runtime
            yield f"{file} counts as {by} transcribed it in {slot.path}, which you may edit."
            for title in fidelity.set_aside(s.snapshot.pages[file].reading, slot.voice.opinion):
                yield f"{slot.path} holds that this is no finding: {title[:200]}"
        elif slot.reason and not slot.active:
            yield f"{file} could not be transcribed: {slot.reason}"


def _distinct(values: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value))


def _diversity(s: Sitting) -> dict[str, object]:
    speakers = [member for voice in s.ballots for member in voice.members or (voice,)]
    launched = [voice for voice in speakers if voice.launched]
    profiles = s.snapshot.profiles
    models = _distinct([voice.model for voice in speakers])
    runtimes = _distinct([voice.runtime for voice in launched])
    toolchains = _distinct([profiles[name].kind for name in runtimes if name in profiles])
    sources = [
        frozenset((*v.opinion.evidence, *(f.file for f in v.opinion.findings))) - {""}
        for v in speakers
    ]
    layers = len({voice.round for voice in s.debate})
    present = {
        "role": len({voice.seat.role or voice.name for voice in speakers}) > 1,
        "model": len(models) > 1,
        "runtime": len(runtimes) > 1,
        "toolchain": len(toolchains) > 1,
        "evidence": len({cited for cited in sources if cited}) > 1,
        "debate-layer": layers > 0,
    }
    kinds = {
        "deep-council": any(voice.members for voice in s.ballots),
        "runtime-council": present["toolchain"],
        "model-council": present["model"],
        "agent-council": True,
    }
    engines = {voice.model or voice.runtime for voice in launched}
    exchanges = (_EXCHANGES.get(voice.stage, "coordinated-debate") for voice in s.debate)
    return {
        "council_type": next(kind for kind, applies in kinds.items() if applies),
        "single_model": len(engines) == 1 and len(launched) == len(speakers),
        "diversity_sources": tuple(source for source, there in present.items() if there),
        "participants": names(s.ballots),
        "models_used": models,
        "runtimes_used": runtimes,
        "toolchains_used": toolchains,
        "exchange_modes_used": _distinct(["blind-opinions" if s.ballots else None, *exchanges]),
        "debate_layers": layers,
        "domains_covered": _distinct([voice.seat.domain for voice in speakers]),
    }


def _coverage(s: Sitting) -> dict[str, object]:
    invited = [slot for slot in s.slots if slot.page or not slot.seat.suggested]
    absent = [slot for slot in invited if slot.status in ("failed", "skipped", "halted", "unclear")]
    halted = [slot for slot in absent if slot.status == "halted"]
    material = s.material
    return {
        "bridges_invoked": tuple(slot.seat.name for slot in invited),
        "bridges_attempted": tuple(slot.seat.name for slot in invited if slot.seat.runtime != FILE),
        "bridges_available": names(s.ballots),
        "bridges_skipped": tuple(slot.seat.name for slot in absent if slot not in halted),
        "bridges_halted": tuple(slot.seat.name for slot in halted),
        "skip_reasons": {slot.seat.name: slot.reason for slot in absent},
        "auto_skipped_halted_bridges": tuple(
            HaltedBridge(bridge=slot.seat.name, halt_reason=slot.reason) for slot in halted
        ),
        "partial_coverage": material.partial or bool(s.request.council and absent),
        "pack": material,
        "reviewed": s.current.reviewed,
        "context_policy": "packetized-summary"
        if material.kind == "summary"
        else "minimal-non-leading",
    }


def absent(s: Sitting) -> tuple[SeatReport, ...]:
    return tuple(_seat(s, slot) for slot in _seated(s) if slot.voice is None)


def bring_up_to_date(s: Sitting, revision: Report) -> Report:
    """A revision stands as it was recorded, but for what may move without making another."""
    basis = s.current.basis
    missing = {seat.name: seat for seat in basis.absent} if basis else {}
    seats = [seat if seat.sha256 else missing.pop(seat.name, None) for seat in revision.seats]
    costs = (budget.spent(s.snapshot.attempts), revision.cost)  # It may have sat elsewhere.
    return revision.but(
        review_id=s.snapshot.name,
        seats=(*filter(None, seats), *missing.values()),
        record_file=s.record_file,
        made_here=not basis or basis.machine == s.snapshot.machine.id,
        ignored_files=tuple(sorted(s.ignored, key=lambda file: file.name)),
        gates=s.gates,
        cost=max(costs, key=lambda cost: cost.calls),
    )


def build(s: Sitting, status: Status, reason: str, *, decided: bool = False) -> Report:
    """Short of a verdict it shows the tally and the findings so far, and no outcome."""
    request, scope, case = s.request, s.roster.scope, s.case
    if not decided:
        case = case.but(verdict=None, decision=Decision(), headline="", grounds="", vote=None)
    seats = tuple(_seat(s, slot) for slot in _seated(s))
    first = dict.fromkeys(seat.first_stance for seat in seats if seat.stance and s.form.sides)
    debate = tuple(_debate(s))
    report = Report(
        review_id=s.snapshot.name,
        timestamp=moment(s.current.started),
        status=status,
        reason=reason,
        question=request.question,
        mode=scope.mode,
        depth=request.depth,
        intensity=s.depth.intensity,
        shape=scope.shape,
        options=scope.options,
        artifact_type=scope.artifact_type,
        scope_confidence=scope.confidence,
        scope_assumptions=scope.assumptions,
        questions=s.questions,
        follows=request.follows,
        fallback=request.fallback,
        deadline=None if s.deadline is None else moment(s.deadline),
        seats=seats,
        ignored_files=tuple(s.ignored),
        unread_files=tuple(s.unread),
        quorum=s.quorum,
        first_tally={
            held: tuple(x.name for x in seats if x.first_stance == held) for held in first
        },
        veto=veto.find(s),
        ratified_by=veto.ratifiers(s) if decided else (),
        gates=s.gates,
        debate=debate,
        debate_rounds=sum(bool(held.contributions) for held in debate),
        debate_ended=s.debate_ended,
        stages_skipped=tuple(Omission(name=name, reason=why) for name, why in s.skipped.items()),
        cost=budget.spent(s.snapshot.attempts),
    ).but(**budget.estimates(s))
    report = report.but(
        **dict(case), **dict(s.minutes) if decided else {}, **_coverage(s), **_diversity(s)
    )
    return report.but(warnings=tuple(_warnings(s, report)))
