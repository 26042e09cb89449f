"""What has been spent, whether a stage fits the limits, and the cap on each of its calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from councild.council import modes
from councild.council.jobs import forecast, retry
from councild.council.jobs.forecast import Quote
from councild.council.modes import REVISION_ROUNDS
from councild.council.sitting import Pause, Sitting
from councild.model.call import ASSUMED_PRICE
from councild.model.plan import Launch, Spend
from councild.model.report import Cost
from councild.model.session import Attempt, Spending
from councild.model.wording import count

_MOST = "the most that this council was to cost"
_DAILY = "`limits.daily_usd`"
_POLL = 0.25  # Seconds. Nothing tells a session that another's call has ended.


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


def _session_limits(s: Sitting) -> dict[str, float]:
    asked = {} if s.request.max_cost is None else {"`max_cost`": s.request.max_cost}
    return {"`limits.session_usd`": s.snapshot.limits.session_usd} | asked


def _allowance(s: Sitting) -> float:
    """Every round with every call at its ceiling, which repairs and later edits share too.

    A new question or a `rerun` gets as much again.
    """
    if "C" in s.mode.gates:  # Nothing says how much work a plan is.
        return inf
    earlier = sum(
        attempt.committed for attempt in s.snapshot.attempts if not _is_recent(s, attempt)
    )
    return earlier + sum(step.ceiling for step in forecast.course(s, REVISION_ROUNDS))


def _is_recent(s: Sitting, attempt: Attempt) -> bool:
    return attempt.question == s.question_key and attempt.id > s.memory.counted_from


def estimates(s: Sitting) -> dict[str, object]:
    """The report's figures for the whole council."""
    agreed, split = ([x.likely for x in forecast.course(s, n)] for n in (0, REVISION_ROUNDS))
    return {
        "estimate": total(agreed),
        "estimate_if_split": total(split),
        "most_usd": round(min(_allowance(s), *_session_limits(s).values()), 6),
    }


def assumptions(s: Sitting) -> Iterator[str]:
    """A warning for each runtime of the council whose price is a guess."""
    profiles = s.snapshot.profiles
    seats = [member for seat in s.roster.seats for member in seat.members or (seat,)]
    used = [(seat.runtime, seat.model) for seat in seats] + [(s.roster.chair, None)]
    used += [(attempt.runtime, attempt.model) for attempt in s.snapshot.attempts]
    for name, profile in profiles.items():
        models = (model or profile.models[0] for runtime, model in used if runtime == name)
        if any(profile.price(model) is ASSUMED_PRICE for model in models):
            yield (
                f"The price of {name} is assumed: ${ASSUMED_PRICE.input:g} for a million tokens in "
                f"and ${ASSUMED_PRICE.output:g} out, unless it reports its cost. "
                f"Set `runtimes.{name}.price` in config.yaml"
                + (", or `subscription: true` if it is on one." if profile.is_agent else ".")
            )


def _quote(s: Sitting, launch: Launch) -> Quote:
    """A call that its cap cut off is tried again only with twice as much."""
    quote = forecast.quote(s, launch)
    cuts = [2 * (attempt.cap or 0) for attempt in s.attempts(launch.job.key) if attempt.ran_dry]
    return replace(quote, least=min(max([quote.least, *cuts]), quote.ceiling))


def _dollars_left(s: Sitting, least: float) -> dict[str, float]:
    """By limit, with every call in flight at its cap."""
    snapshot, attempts = s.snapshot, s.snapshot.attempts
    so_far = sum(attempt.committed for attempt in attempts)
    left = {name: limit - so_far for name, limit in _session_limits(s).items()}
    left[_DAILY] = snapshot.limits.daily_usd - snapshot.spent_today.usd
    left[_MOST] = _allowance(s) - so_far
    if not any(attempt.committed for attempt in attempts if _is_recent(s, attempt)):
        left[_MOST] = max(left[_MOST], least)  # So `rerun` always gets somewhere.
    return left


def _refuse(s: Sitting, needs: str, limit: str, left: str) -> Pause:
    if "daily" in limit:
        s.wake(s.snapshot.tomorrow)
    remedy = "`councild rerun` carries on." if limit == _MOST else "Raise it to carry on."
    return Pause(
        "over-budget", f"The next stage needs {needs}, and {limit} leaves {left}. {remedy}"
    )


def _later(s: Sitting) -> float:
    """What the stages that have not begun are likely to cost."""
    begun = {launch.job.stage for launch in s.launches}
    begun |= {attempt.stage for attempt in s.snapshot.attempts if _is_recent(s, attempt)}
    steps = (step for step in forecast.course(s) if step.ceiling and step.stage not in begun)
    return sum(step.likely.usd or 0 for step in steps)


def _share(quotes: Sequence[Quote], money: float, later: float) -> list[float]:
    """Each call's least, and a like share of what later stages do not need, up to its ceiling."""
    least = sum(quote.least for quote in quotes)
    scale = max((money - later) / least, 1)
    return [min(quote.least * scale, quote.ceiling) for quote in quotes]


def _caps(s: Sitting, quotes: Sequence[Quote]) -> list[float | None]:
    """None for a call that must wait until others have given back what they did not use."""
    least = sum(quote.least for quote in quotes)
    if not least:
        return [0.0] * len(quotes)
    left, held = _dollars_left(s, least), s.snapshot.spent_today.held
    soon = left | {_DAILY: left[_DAILY] + held}
    likely = sum(min(quote.likely.usd or 0, quote.least) for quote in quotes)
    needed = max(likely, *(quote.least for quote in quotes))
    for limit, usd in soon.items():
        if needed > usd:
            raise _refuse(s, f"about ${needed:.4f}", limit, f"${max(usd, 0):.4f}")
    free, caps = min(left.values()), list[float | None]()
    for quote, wanted in zip(quotes, _share(quotes, min(soon.values()), _later(s)), strict=True):
        cap = max(min(wanted, free), 0)
        fits = cap + 1e-12 >= max(quote.least, wanted / 2)
        caps.append(cap if fits else None)
        free -= cap * fits
    return caps


def reserve(s: Sitting) -> Spend | None:
    """A stage's launches, if it is likely to fit every limit: as many as can be given a cap."""
    snapshot, limits, today = s.snapshot, s.snapshot.limits, s.snapshot.spent_today
    quotes = [_quote(s, launch) for launch in s.launches]
    caps = _caps(s, quotes)
    for limit, calls in (
        ("`limits.session_calls`", limits.session_calls - retry.counted(snapshot.attempts)),
        ("`limits.daily_calls`", limits.daily_calls - today.calls),
    ):
        if len(quotes) > calls:
            raise _refuse(s, count(len(quotes), "call"), limit, str(max(calls, 0)))
    launches = tuple(
        replace(
            launch,
            usd=min(quote.likely.usd or 0, cap) if cap else quote.likely.usd,
            billed=not snapshot.profiles[launch.runtime].subscription,
            max_usd=cap or None,
            short=cap < quote.ceiling,
            prompt_tokens=quote.prompt_tokens,
        )
        for launch, quote, cap in zip(s.launches, quotes, caps, strict=True)
        if cap is not None
    )
    if not launches:
        s.wake(s.now + _POLL)
        return None
    usd = sum(launch.max_usd or 0 for launch in launches)
    return Spend(
        launches=launches,
        unless_past=Spending(
            limits.daily_usd - usd if usd else inf, limits.daily_calls - len(launches)
        ),
        question=s.question_key,
        request=s.request,
        scope=s.roster.scope,
        brief=modes.MODES[s.roster.scope.mode].brief,
        needs=modes.form(s.roster.scope).needs,
        export=s.export,
        worktree=s.current.worktree,
    )
