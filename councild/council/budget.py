"""What a launch is expected to cost, what has been spent, and whether the two fit the limits."""

from collections.abc import Sequence
from dataclasses import replace

from councild.council import retry
from councild.council.sitting import Pause, Sitting
from councild.council.transcript import count
from councild.model.call import Profile
from councild.model.plan import Launch, Spend
from councild.model.report import Cost
from councild.model.request import CLERK, FILE
from councild.model.session import Attempt, Spending

CHARACTERS_PER_TOKEN = 3.5
INSTRUCTIONS = 5000  # Characters that a prompt has around its request, pack and exhibits.
ANSWER_TOKENS = 2000
AGENT_TOKENS = 15_000  # An agent CLI's own system prompt and tool descriptions.


def _call(profile: Profile, model: str | None, characters: float) -> Cost:
    tokens = int((INSTRUCTIONS + characters) / CHARACTERS_PER_TOKEN)
    tokens += AGENT_TOKENS if profile.is_agent else 0
    price = profile.price(model)
    return Cost(
        usd=price.of(tokens, ANSWER_TOKENS) if price else None,
        calls=1,
        unpriced_calls=0 if price else 1,
        input_tokens=tokens,
        output_tokens=ANSWER_TOKENS,
    )


def total(costs: Sequence[Cost]) -> Cost:
    known = [cost.usd for cost in costs if cost.usd is not None]
    return Cost(
        usd=round(sum(known), 6) if known or not costs else None,
        calls=sum(cost.calls for cost in costs),
        unpriced_calls=sum(cost.unpriced_calls for cost in costs),
        input_tokens=sum(cost.input_tokens for cost in costs),
        output_tokens=sum(cost.output_tokens for cost in costs),
    )


def _cost(attempt: Attempt) -> Cost:
    """A call in flight is a call; its dollars show when it ends."""
    result = attempt.result
    if result is None:
        return Cost(calls=1)
    return Cost(
        usd=attempt.usd,
        calls=1,
        unpriced_calls=int(attempt.usd is None),
        input_tokens=result.input_tokens,
        output_tokens=result.output_tokens,
    )


def spent(attempts: Sequence[Attempt]) -> Cost:
    cost = total([_cost(attempt) for attempt in attempts])
    return cost.but(usd=None) if attempts and all(a.usd is None for a in attempts) else cost


def forecast(s: Sitting) -> Cost:
    """The whole council, if its seats agree and each answers at once."""
    seats, profiles = s.roster.seats, s.snapshot.profiles
    request = len(s.request.body) + len(s.request.leading)
    answers = request + len(seats) * ANSWER_TOKENS * CHARACTERS_PER_TOKEN
    packed = request + s.current.material.size + sum(len(e.text) for e in s.snapshot.background)
    members = [member for seat in seats for member in seat.members or (seat,)]
    calls = [(seat.runtime, seat.model, float(packed)) for seat in members]
    calls += calls[:1] if s.request.research_first else []
    if s.request.council:
        calls += [(s.roster.chair, None, answers)] * s.depth.debate_rounds
    elif s.depth.challenges:
        calls += [(seat.runtime, seat.model, answers) for seat in seats]
    if s.roster.chair not in (CLERK, FILE):
        calls.append((s.roster.chair, None, 2 * answers))
    return total(
        [_call(profiles[name], model, size) for name, model, size in calls if name in profiles]
    )


def _estimated(s: Sitting, launch: Launch) -> Launch:
    job, profile = launch.job, s.snapshot.profiles[launch.runtime]
    characters = len(s.request.body) + len(s.request.leading) + len(job.seat.role) + len(job.note)
    characters += sum(len(exhibit.text) + len(exhibit.label) for exhibit in job.exhibits)
    characters += s.current.material.size if job.sees == "pack" else 0
    usd = _call(profile, launch.model, characters).usd
    return replace(launch, usd=usd, billed=not profile.subscription)


def _capped(launch: Launch, spare: float) -> Launch:
    cap = (launch.usd or 0) + spare
    return replace(launch, max_usd=cap) if launch.billed and cap > 0 else launch


def reserve(s: Sitting) -> Spend:
    """All of a stage's launches, if their estimates fit every limit."""
    snapshot, limits = s.snapshot, s.snapshot.limits
    launches = [_estimated(s, launch) for launch in s.launches]
    usd, calls = sum(launch.usd or 0 for launch in launches if launch.billed), len(launches)
    so_far = sum(attempt.usd or 0 for attempt in snapshot.attempts if attempt.billed)
    today = snapshot.spent_today
    dollars = {
        "limits.session_usd": limits.session_usd - so_far,
        "limits.daily_usd": limits.daily_usd - today.usd,
    }
    if s.request.max_cost is not None:
        dollars["max_cost"] = s.request.max_cost - so_far
    allowance = {
        "limits.session_calls": limits.session_calls - retry.counted(snapshot.attempts),
        "limits.daily_calls": limits.daily_calls - today.calls,
    }
    refusals = {
        name: f"about ${usd:.4f}, and `{name}` leaves ${max(left, 0):.4f}"
        for name, left in dollars.items()
        if usd and usd > left
    } | {
        name: f"{count(calls, 'call')}, and `{name}` leaves {max(left, 0)}"
        for name, left in allowance.items()
        if calls > left
    }
    for name, refusal in refusals.items():
        if "daily" in name:
            s.wake(snapshot.tomorrow)
        raise Pause("over-budget", f"The next stage needs {refusal}. Raise it to carry on.")
    spare = max(min(dollars.values()) - usd, 0) / calls
    return Spend(
        launches=tuple(_capped(launch, spare) for launch in launches),
        unless_past=Spending(
            limits.daily_usd - usd if usd else float("inf"), limits.daily_calls - calls
        ),
        question=s.question_key,
        request=s.request,
        scope=s.roster.scope,
        export=s.export,
        worktree=s.current.worktree,
    )
