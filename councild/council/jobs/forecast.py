"""This module says what a call and a whole council are likely to cost, and the most they may."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from councild.council.hearing import Hearing
from councild.council.jobs.fitting import AGENT_TOKENS
from councild.council.modes import REVISION_ROUNDS
from councild.council.seats import roster
from councild.council.state import Council
from councild.model.base import utf8_size
from councild.model.call import CACHE_READ, CACHE_WRITE, Profile
from councild.model.config import Price
from councild.model.plan import Launch
from councild.model.report import Cost
from councild.model.request import CLERK, FILE, Seat, SeatRequest
from councild.model.session import Stage, Usage

CHARACTERS_PER_TOKEN = 3.5
INSTRUCTIONS = 5000  # Characters that a prompt has around its request, pack and exhibits.
ANSWER_TOKENS = 2000  # Until the ledger knows better.
LEAST_OUTPUT, MOST_OUTPUT = 4000, 32_000  # Tokens that a cap leaves for thinking and the answer.
MARGIN = 1.5  # On a prompt: tokenisers differ, and writing a cache costs extra.
TOOL_ROUNDS, TOOL_TOKENS = 6, 15_000  # Each round sends the prompt again, with what was read.
LEAST_CACHED = 1024  # Tokens.

_CACHED = ("opinion", "review", "revision", "debate", "examination", "chair")
_SENT_BACK = ("position", "choice", "recommendations")
_OPPOSED = 2 / 3  # Of the ballots, the share that a seat in deliberation sees: its own and theirs.
_FRAME = Usage(output_tokens=400)
_UNKNOWN = Usage(output_tokens=ANSWER_TOKENS, characters=ANSWER_TOKENS * CHARACTERS_PER_TOKEN)


@dataclass(frozen=True)
class Prediction:
    """One call. Its dollars are those that count against a limit, so a subscription has none."""

    likely: Cost
    prompt_tokens: int
    answer: float  # Characters, which later prompts will hold.
    least: float = 0  # A smaller cap would cut off an ordinary answer.
    ceiling: float = 0  # Its cap when money is ample.


def _usage(council: Council, stage: Stage, profile: Profile, model: str | None) -> Usage:
    history, engine = council.snapshot.history, model or profile.name
    if stage == "frame":  # It is far shorter than any other answer.
        return history.get((stage, engine), _FRAME)
    nearest = ((stage, engine), (stage, profile.kind), ("review", engine), ("opinion", engine))
    return next((history[key] for key in nearest if key in history), _UNKNOWN)


def _price(council: Council, profile: Profile, model: str | None, usage: Usage) -> Price | None:
    """A server on this machine that reports a cost is a gateway, and its bills give its price."""
    if price := profile.price(model):
        return price
    bills = [
        (a.usd, a.result.input_tokens, a.result.output_tokens)
        for a in council.snapshot.attempts
        if a.runtime == profile.name and a.result
    ]
    if usage.engine == (model or profile.name):
        bills.append((usage.usd, int(usage.input_tokens), int(usage.output_tokens)))
    rates = [1e6 * usd / (read + 5 * written) for usd, read, written in bills if usd and written]
    return Price(input=max(rates), output=5 * max(rates)) if rates else None


def _predict(
    council: Council, stage: Stage, profile: Profile, model: str | None, shown: float
) -> Prediction:
    usage = _usage(council, stage, profile, model)
    characters = INSTRUCTIONS + utf8_size(council.request.body + council.request.leading) + shown
    prompt = int(characters / CHARACTERS_PER_TOKEN) + AGENT_TOKENS * profile.is_agent
    # Past calls read more or less than was expected. Whether by a share or by a sum is unknown.
    scaled, shifted = prompt * usage.input_share, prompt + usage.input_excess
    read = int(min(scaled, shifted, key=lambda tokens: abs(tokens - prompt)))
    written, price = int(usage.output_tokens), _price(council, profile, model, usage)
    likely = Cost(
        usd=price.of(read, written) if price else None,
        calls=1,
        unpriced_calls=int(price is None),
        input_tokens=read,
        output_tokens=written,
    )
    if profile.subscription or price is None or not price.of(1, 1):
        return Prediction(likely, prompt, usage.characters)
    sent = int(MARGIN * prompt)
    least = price.of(sent, max(LEAST_OUTPUT, int(1.25 * written)))
    reads = stage not in ("frame", "transcription")
    exchange = TOOL_ROUNDS * (prompt + TOOL_TOKENS) if reads else 2 * sent
    ceiling = price.of(max(exchange, 2 * read), max(MOST_OUTPUT, 3 * written))
    is_open_ended = profile.is_agent or stage == "implement"
    return Prediction(likely, prompt, usage.characters, least, inf if is_open_ended else ceiling)


def _material(council: Council) -> int:
    """Characters that every call after the frame is shown, beside the request."""
    return _pack(council) + sum(len(each.text) for each in council.snapshot.background)


def _pack(council: Council) -> int:
    material = council.snapshot.exports.get(council.export, council.current.material)
    return material.utf8_size or material.size


def predict(council: Council, launch: Launch) -> Prediction:
    job = launch.job
    shown = len(job.seat.role) + len(job.note) + _pack(council) * (job.sees == "pack")
    shown += sum(utf8_size(exhibit.label + exhibit.text) for exhibit in job.exhibits)
    return _predict(
        council, job.stage, council.snapshot.profiles[launch.runtime], launch.model, shown
    )


@dataclass(frozen=True)
class Step:
    """A call that a council may make."""

    stage: Stage
    likely: Cost
    answer: float
    ceiling: float  # On the dearest runtime that could take it.
    cache: tuple[str, str | None] | None = None  # The runtime and model, if they have one.


def _step(
    council: Council,
    stage: Stage,
    runtime: str,
    wanted: str | None,
    shown: float,
    *,
    open_to_all: bool,
) -> list[Step]:
    profiles = council.snapshot.profiles
    if runtime not in profiles and not open_to_all:
        return []
    takers = [runtime] if runtime in profiles else []
    for name in takers:
        if (fallback := profiles[name].fallback) in profiles and fallback not in takers:
            takers.append(str(fallback))
    if open_to_all:  # It has an understudy.
        takers += [name for name, profile in profiles.items() if not profile.unavailable]
    if not takers:
        return []
    models = {name: (name == runtime and wanted) or profiles[name].models[0] for name in takers}
    predictions = [
        _predict(council, stage, profiles[x], model, shown) for x, model in models.items()
    ]
    first = takers[0]
    cache = (first, models[first]) if profiles[first].caches(models[first]) else None
    return [
        Step(
            stage,
            predictions[0].likely,
            predictions[0].answer,
            max(q.ceiling for q in predictions),
            cache,
        )
    ]


def _round(council: Council, stage: Stage, seats: Sequence[Seat], shown: float) -> list[Step]:
    launched = [(seat.runtime, seat.model, seat.veto) for seat in seats if seat.runtime != FILE]
    steps = {x: _step(council, stage, x[0], x[1], shown, open_to_all=x[2]) for x in set(launched)}
    return [step for each in launched for step in steps[each]]


def _said(steps: Sequence[Step]) -> float:
    return sum(step.answer for step in steps)


def _anyone(council: Council, place: int) -> Seat:
    """Whoever may yet be given this place. With a veto, they would have an understudy."""
    wish = SeatRequest(name="specialist", veto=True)
    return roster.next_seat(wish, council.request, place, council.snapshot)


def _seats(council: Council, *, longest: bool) -> tuple[list[Seat], list[Seat]]:
    """Those who sit from the start, and one who joins after cross-review.

    At the longest, a frame asks for as many as it may, and a gap is named.
    """
    request, depth, added = council.request, council.depth, council.current.specialist
    seats = [seat for seat in council.roster.seats if seat != added]
    late = [seat for seat in council.roster.seats if seat == added]
    is_launched = any(seat.runtime != FILE for seat in seats)
    if request.council or not (longest and depth.challenges and is_launched):
        return seats, late
    if not (request.seats or council.roster.framed or council.has_begun):
        seats = [_anyone(council, n) for n in range(request.members or depth.seats[1])]
    if depth.fills_gaps and not (added or request.members):
        late = [_anyone(council, len(seats))]
    return seats, late


def _debate(council: Council, packed: float, ballots: float, *, longest: bool) -> Iterator[Step]:
    seats, late = _seats(council, longest=longest)
    depth, chair = council.depth, council.roster.chair
    if council.request.council:
        for bridge in seats if longest else ():
            shown = packed + ballots / len(seats)
            yield from _round(council, "revision", bridge.members, shown) * depth.bridge_rounds
        coordinator = _step(council, "debate", chair, None, packed + ballots, open_to_all=True)
        yield from coordinator * depth.debate_rounds
    elif depth.challenges:
        yield from _round(council, "review", seats, packed + ballots * (1 - 1 / max(len(seats), 2)))
        if longest:
            shown = packed + _OPPOSED * ballots
            yield from _round(council, "revision", (*seats, *late), shown) * REVISION_ROUNDS


def _calls(council: Council, hearing: Hearing, *, longest: bool) -> Iterator[Step]:
    request, chair = council.request, council.roster.chair
    seats, late = _seats(council, longest=longest)
    members = [member for seat in seats for member in seat.members or (seat,)]
    launched = [member for member in members if member.runtime != FILE]
    packed: float = _material(council)
    if request.fixes:  # Nobody sits, so only the plan is bought.
        is_bought = chair not in (CLERK, FILE)
        yield from _step(council, "plan", chair, None, packed, open_to_all=True) * is_bought
        return
    framers = roster.framers(request, council.roster, council.snapshot)
    yield from _round(council, "frame", list(framers.values()), 0)
    if request.research_first:
        research = _round(council, "research", launched[:1], packed)
        packed += _said(research)
        yield from research
    for path, state in hearing.transcriptions.states.items():
        if (runtime := state.seat.runtime) != FILE:
            length = len(council.pages[path].text)
            yield from _step(council, "transcription", runtime, None, length, open_to_all=True)
    opinions = _round(council, "opinion", members, packed)
    yield from opinions
    if longest and council.depth.challenges and council.form.needs in _SENT_BACK:
        yield from () if request.council else opinions
    yield from _round(council, "opinion", late, packed)
    seated = hearing.opinions.states
    by_hand = [x.page for x in seated if x.page and (x.walk_in or x.seat.runtime == FILE)]
    ballots = _said(opinions) + sum(len(page.text) for page in by_hand)
    debate: list[Step] = []
    is_argued = request.council or len(opinions) + len(by_hand) > 1
    if opinions and is_argued and (longest or not council.is_small_push):
        debate += _debate(council, packed, ballots, longest=longest)
    has_chair = chair not in (CLERK, FILE)
    examines = council.depth.challenges if request.examine is None else request.examine
    if (
        "examine" in council.mode.settings
        and examines
        and (has_chair or launched or request.examine)
    ):
        debate += _step(council, "examination", chair, None, packed + ballots, open_to_all=True)
    yield from debate
    if has_chair and (request.chair or not council.is_small_push):
        shown = packed + ballots + _said(debate)
        yield from _step(council, "chair", chair, None, shown, open_to_all=True)
        if "B" in council.mode.gates:
            yield from _step(council, "plan", chair, None, packed + ballots, open_to_all=True)


def course(council: Council, hearing: Hearing, *, longest: bool = False) -> Iterator[Step]:
    """The calls of the whole council, if its seats agree, or else if it goes on to every limit.

    On each model with a cache, one call writes the material to it and the later ones read it. Only
    the likely cost counts on that, since an entry may expire between rounds.
    """
    shared = int((_material(council) + utf8_size(council.request.body)) / CHARACTERS_PER_TOKEN)
    written = set()
    for step in _calls(council, hearing, longest=longest):
        price = step.cache and council.snapshot.profiles[step.cache[0]].price(step.cache[1])
        if not (price and step.likely.usd and step.stage in _CACHED and shared >= LEAST_CACHED):
            yield step
            continue
        rate = CACHE_READ if step.cache in written else CACHE_WRITE
        written.add(step.cache)
        change = (rate - 1) * price.of(min(shared, step.likely.input_tokens), 0)
        yield replace(step, likely=step.likely.but(usd=step.likely.usd + change))
