"""The rounds between the opinions and the chair: cross-review and revision, or a coordinator."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from councild.council.jobs import exhibits, rounds
from councild.council.modes import REVISION_ROUNDS
from councild.council.outcomes import second_thoughts, veto
from councild.council.sitting import Sitting
from councild.council.transcript import Answer, Transcript, names
from councild.model.opinion import ABSTAIN, GRAVE, Finding
from councild.model.plan import Job
from councild.model.report import Case
from councild.model.request import CLERK, FILE, Seat
from councild.model.session import Exhibit, Stage

_AGREEING = {"conditional": "support"}
_COORDINATED: tuple[tuple[str, Stage], ...] = (
    ("debate", "debate"),
    ("integration check", "integration"),
    ("integration challenge", "debate"),
)


def _job(
    s: Sitting,
    stage: Stage,
    seat: Seat,
    path: str,
    asks: tuple[str, ...],
    shows: Callable[[], tuple[Exhibit, ...]],
) -> Job:
    take = s.current.takes.get("debate", 0)
    return Job(
        key=s.key(stage, path, take),
        stage=stage,
        seat=seat,
        path=path,
        title=f"{stage.capitalize()}: {seat.title}",
        asks=("summary", "responses", *asks),
        shows=shows,
        sees="export",
        replaces="any" if take else "nothing",
    )


def _speakers(s: Sitting) -> list[Answer]:
    """The launched seats, each on the runtime that answered for it."""
    return [
        replace(voice, seat=voice.seat.but(runtime=voice.runtime, model=None))
        if voice.seat.runtime not in (voice.runtime, FILE)
        else voice
        for voice in s.ballots
        if voice.launched
    ]


def _is_beyond_doubt(s: Sitting) -> bool:
    """Unanimous, confident and low in risk."""
    opinions = [voice.opinion for voice in s.ballots]
    return (
        len({voice.stance for voice in s.ballots}) == 1
        and all(opinion.confidence == "high" and not opinion.veto for opinion in opinions)
        and not any(finding.severity in GRAVE for finding in s.case.findings)
    )


def _no_challenge(s: Sitting) -> str:
    if not s.depth.challenges:
        return f"{s.request.depth} depth has none"
    if not _speakers(s):
        return "no seat was launched, so none can be asked"
    if len(s.ballots) < 2 and not s.request.council:
        return "there is only one opinion"
    if s.request.short_circuit and _is_beyond_doubt(s):
        return "round 1 was unanimous, confident and low in risk"
    return ""


def _veto_fields(s: Sitting, voice: Answer) -> tuple[str, ...]:
    return veto.asks(s, voice.seat, cast=bool(voice.opinion.veto))


def _for_review(case: Case, others: Sequence[Answer], own_veto: str) -> tuple[Exhibit, ...]:
    cast = [Exhibit("The veto that you cast in round 1", own_veto)] if own_veto else []
    return (*exhibits.anonymous(case, others), *exhibits.source(others), *cast)


def _for_coordinator(
    s: Sitting, so_far: Transcript, voices: Sequence[Answer]
) -> tuple[Exhibit, ...]:
    case = s.case_of(so_far)
    return (*exhibits.anonymous(case, voices), *exhibits.source(voices), exhibits.standing(case))


def _cross_review(s: Sitting, *, held: bool) -> None:
    jobs = []
    for voice in _speakers(s):
        others = exhibits.shuffled(s.ballots, voice.name, s.question_key)
        asks = ("risks", *s.form.in_debate, *_veto_fields(s, voice))
        shows = partial(
            _for_review, s.case, others, voice.opinion.veto if "veto_lifted" in asks else ""
        )
        jobs.append(_job(s, "review", voice.seat, f"reviews/{voice.name}.md", asks, shows))
    slots = rounds.hold(s, "cross-review", jobs, [job.seat.name for job in jobs if held])
    if replies := [slot.voice for slot in slots if slot.voice]:
        second_thoughts.take_in(s, 1, replies)


def _coordinate(s: Sitting, *, held: bool) -> None:
    """The debate of a deep council. Each round sees the case as the last one left it."""
    by_model = s.roster.chair not in (CLERK, FILE)
    runtime = s.roster.chair if by_model else next((v.runtime for v in _speakers(s)), FILE)
    seat = Seat(name="coordinator", title="Coordinator", runtime=runtime)
    for number, (name, stage) in enumerate(_COORDINATED[: s.depth.debate_rounds], 1):
        integration = [voice for voice in s.debate if voice.stage == "integration" and voice.items]
        voices = integration if number == 3 else exhibits.shuffled(s.ballots, "", s.question_key)
        asks = s.form.combined if stage == "integration" else ("analysis", "assumptions")
        shows = partial(_for_coordinator, s, s.transcript, voices)
        job = _job(s, stage, seat, f"reviews/debate/round-{number}.md", asks, shows)
        rounds.hold(s, name, [job], [seat.name] if held and voices else [])


def challenge(s: Sitting) -> None:
    why_not = _no_challenge(s)
    (_coordinate if s.request.council else _cross_review)(s, held=not why_not)
    if not s.rounds:
        s.skipped["challenge"] = why_not or "it was not held before the verdict"


def _dissenters(s: Sitting) -> tuple[str, ...]:
    """The seats on either side of a point that is sharp enough, at this depth, to argue."""
    any_dissent = s.depth.argues_any_dissent
    found: list[Answer] = []
    if s.form.sides:
        voters = [voice for voice in s.ballots if voice.stance != ABSTAIN]
        sides = {_AGREEING.get(voice.stance, voice.stance) for voice in voters}
        if len(sides if any_dissent else sides - {"need-info"}) > 1:
            found += [voice for voice in voters if any_dissent or voice.stance != "need-info"]
    case = s.case_of(s.transcript)
    contested = {
        (source.bridge, source.finding_id)
        for finding in case.findings
        if finding.positions and (any_dissent or finding.severity in GRAVE)
        for source in finding.source_findings
    }
    found += [v for v in s.ballots for f in v.opinion.findings if (v.name, f.id) in contested]
    for voice, item, reply in s.transcript.challenges():
        sharp = (voice.name, item.id) in contested if isinstance(item, Finding) else any_dissent
        if reply.objects and sharp:
            found += [voice, reply.voice]
    return names(found)


def _revision_job(s: Sitting, number: int, voice: Answer, group: tuple[str, ...]) -> Job:
    others = [
        v for v in exhibits.shuffled(s.ballots, voice.name, s.question_key) if v.name in group
    ]
    latest = [v for v in s.debate if v.stage == "revision" and v.name != voice.name]
    so_far = s.transcript

    def shows() -> tuple[Exhibit, ...]:
        return (
            exhibits.answer("Your answer", voice, spared=True),
            *exhibits.objections(so_far, voice.name),
            *exhibits.anonymous(s.case, (*others, *latest)),
            *exhibits.source((voice, *others)),
        )

    asks = (*second_thoughts.vote_fields(s.form), *s.form.in_debate, "evidence", "confidence")
    asks += ("change_reason", "would_change", "values_split", *_veto_fields(s, voice))
    path = f"reviews/deliberation-{number}/{voice.name}.md"
    return _job(s, "revision", voice.seat, path, asks, shows)


def _why_stop(s: Sitting, replies: list[Answer], *, moved: bool) -> str:
    if not _dissenters(s):
        return "the seats no longer disagree"
    if 2 * sum(reply.opinion.values_split for reply in replies) > len(replies):
        return "the split is one of values, which no evidence would settle"
    earlier = [voice for voice in (*s.ballots, *s.debate) if not any(voice is r for r in replies)]
    cited = {source for voice in earlier for source in voice.opinion.evidence}
    new = any(
        set(reply.opinion.evidence) - cited
        or any(r.stance in ("withdraw", "downgrade") for r in reply.opinion.responses)
        for reply in replies
    )
    return "" if moved or new else "nothing new was said"


def revise(s: Sitting) -> None:
    """Seats that disagree answer each other. A person answers by editing their file."""
    reviewed = "cross-review" in s.rounds
    stop = "" if reviewed else "there was no cross-review"
    for number in range(1, REVISION_ROUNDS + 1):
        name = f"deliberation {number}"
        group = () if stop else _dissenters(s)
        speakers = _speakers(s)
        jobs = [_revision_job(s, number, voice, group) for voice in speakers]
        called = [
            voice.name
            for voice in speakers
            if voice.name in group and second_thoughts.may_move(s, voice)
        ]
        slots = rounds.hold(s, name, jobs, called)
        if not slots:
            break
        replies = [slot.voice for slot in slots if slot.voice]
        second_thoughts.take_in(s, 1 + number, replies)
        stop = _why_stop(
            s, replies, moved=any(reply.round == name for reply, *_ in second_thoughts.moves(s))
        )
        s.debate_ended = stop or ("it had its two rounds" if number == REVISION_ROUNDS else "")
    if reviewed and "deliberation 1" not in s.rounds:
        s.skipped["deliberation"] = "no launched seat was in sharp dissent"
    s.case = s.case_of(s.transcript)
