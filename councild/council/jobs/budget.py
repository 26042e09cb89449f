"""This module sums what was spent, says whether a stage fits the limits, and caps each call."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from councild.council.hearing import Hearing
from councild.council.jobs import forecast, retry
from councild.council.jobs.forecast import Prediction, Step
from councild.council.state import Agenda, Council, Pause
from councild.model.base import count
from councild.model.call import ASSUMED_PRICE
from councild.model.material import Material
from councild.model.plan import Launch, Spend
from councild.model.report import Cost
from councild.model.session import Attempt, Spending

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


def _session_limits(council: Council) -> dict[str, float]:
    asked = {} if council.request.max_cost is None else {"`max_cost`": council.request.max_cost}
    return {"`limits.session_usd`": council.snapshot.limits.session_usd} | asked


def _allowance(council: Council, longest: Sequence[Step]) -> float:
    """Every round with every call at its ceiling, which repairs and later edits share too.

    A new question or a `rerun` gets as much again.
    """
    if "C" in council.mode.gates:  # Nothing says how much work a plan is.
        return inf
    earlier = sum(
        attempt.committed
        for attempt in council.snapshot.attempts
        if not _is_recent(council, attempt)
    )
    return earlier + sum(step.ceiling for step in longest)


def _is_recent(council: Council, attempt: Attempt) -> bool:
    return attempt.question == council.question and attempt.id > council.memory.counted_from


def estimates(council: Council, hearing: Hearing) -> dict[str, object]:
    """The report's figures for the whole council."""
    longest = list(forecast.course(council, hearing, longest=True))
    return {
        "estimate": total([step.likely for step in forecast.course(council, hearing)]),
        "estimate_if_split": total([step.likely for step in longest]),
        "most_usd": round(min(_allowance(council, longest), *_session_limits(council).values()), 6),
    }


def assumptions(council: Council) -> Iterator[str]:
    """A warning for each runtime of the council whose price is a guess."""
    profiles = council.snapshot.profiles
    seats = [member for seat in council.roster.seats for member in seat.members or (seat,)]
    used = [(seat.runtime, seat.model) for seat in seats] + [(council.roster.chair, None)]
    used += [(attempt.runtime, attempt.model) for attempt in council.snapshot.attempts]
    for name, profile in profiles.items():
        models = (model or profile.models[0] for runtime, model in used if runtime == name)
        if any(profile.price(model) is ASSUMED_PRICE for model in models):
            yield (
                f"The price of {name} is assumed: ${ASSUMED_PRICE.input:g} for a million tokens in "
                f"and ${ASSUMED_PRICE.output:g} out, unless it reports its cost. "
                f"Set `runtimes.{name}.price` in config.yaml"
                + (", or `subscription: true` if it is on one." if profile.is_agent else ".")
            )


def _predict(council: Council, launch: Launch) -> Prediction:
    """A call that its cap cut off is tried again only with twice as much."""
    prediction = forecast.predict(council, launch)
    cuts = [
        2 * (attempt.cap or 0) for attempt in council.attempts(launch.job.key) if attempt.ran_dry
    ]
    return replace(prediction, least=min(max([prediction.least, *cuts]), prediction.ceiling))


def _dollars_left(council: Council, hearing: Hearing, least: float) -> dict[str, float]:
    """By limit, with every call in flight at its cap."""
    snapshot, attempts = council.snapshot, council.snapshot.attempts
    so_far = sum(attempt.committed for attempt in attempts)
    left = {name: limit - so_far for name, limit in _session_limits(council).items()}
    left[_DAILY] = snapshot.limits.daily_usd - snapshot.spent_today.usd
    longest = list(forecast.course(council, hearing, longest=True))
    left[_MOST] = _allowance(council, longest) - so_far
    if not any(attempt.committed for attempt in attempts if _is_recent(council, attempt)):
        left[_MOST] = max(left[_MOST], least)  # So `rerun` always gets somewhere.
    return left


def _refuse(needs: str, limit: str, left: str) -> Pause:
    remedy = "`councild rerun` carries on." if limit == _MOST else "Raise it to carry on."
    reason = f"The next stage needs {needs}, and {limit} leaves {left}. {remedy}"
    return Pause("over-budget", reason, limit="" if limit == _MOST else limit.strip("`"))


def _later(council: Council, hearing: Hearing, launches: Sequence[Launch]) -> float:
    """What the stages that have not begun are likely to cost."""
    begun = {launch.job.stage for launch in launches}
    begun |= {
        attempt.stage for attempt in council.snapshot.attempts if _is_recent(council, attempt)
    }
    steps = (x for x in forecast.course(council, hearing) if x.ceiling and x.stage not in begun)
    return sum(step.likely.usd or 0 for step in steps)


def _share(predictions: Sequence[Prediction], money: float, later: float) -> list[float]:
    """Each call's least, and a like share of what later stages do not need, up to its ceiling."""
    least = sum(prediction.least for prediction in predictions)
    scale = max((money - later) / least, 1)
    return [min(prediction.least * scale, prediction.ceiling) for prediction in predictions]


def _caps(
    council: Council, predictions: Sequence[Prediction], left: dict[str, float], later: float
) -> list[float | None]:
    """None for a call that must wait until others have given back what they did not use."""
    least = sum(prediction.least for prediction in predictions)
    if not least:
        return [0.0] * len(predictions)
    soon = left | {_DAILY: left[_DAILY] + council.snapshot.spent_today.held}
    likely = sum(min(prediction.likely.usd or 0, prediction.least) for prediction in predictions)
    needed = max(likely, *(prediction.least for prediction in predictions))
    for limit, usd in soon.items():
        if needed > usd:
            raise _refuse(f"about ${needed:.4f}", limit, f"${max(usd, 0):.4f}")
    free, caps = min(left.values()), list[float | None]()
    for prediction, wanted in zip(
        predictions, _share(predictions, min(soon.values()), later), strict=True
    ):
        cap = max(min(wanted, free), 0)
        fits = cap + 1e-12 >= max(prediction.least, wanted / 2)
        caps.append(cap if fits else None)
        free -= cap * fits
    return caps


def _check_calls(council: Council, wanted: int) -> None:
    snapshot, limits = council.snapshot, council.snapshot.limits
    for limit, left in (
        ("`limits.session_calls`", limits.session_calls - retry.counted(snapshot.attempts)),
        ("`limits.daily_calls`", limits.daily_calls - snapshot.spent_today.calls),
    ):
        if wanted > left:
            raise _refuse(count(wanted, "call"), limit, str(max(left, 0)))


def reserve(council: Council, hearing: Hearing, wanted: Sequence[Launch], agenda: Agenda) -> None:
    """A stage's launches, if it is likely to fit every limit: as many as can be given a cap."""
    snapshot, limits = council.snapshot, council.snapshot.limits
    predictions = [_predict(council, launch) for launch in wanted]
    left = _dollars_left(council, hearing, sum(prediction.least for prediction in predictions))
    try:
        caps = _caps(council, predictions, left, _later(council, hearing, wanted))
        _check_calls(council, len(predictions))
    except Pause:
        agenda.wake(snapshot.tomorrow)  # The daily limits start again.
        raise
    launches = tuple(
        replace(
            launch,
            usd=min(prediction.likely.usd or 0, cap) if cap else prediction.likely.usd,
            billed=not snapshot.profiles[launch.runtime].subscription,
            max_usd=cap or None,
            short=cap < prediction.ceiling,
            prompt_tokens=prediction.prompt_tokens,
        )
        for launch, prediction, cap in zip(wanted, predictions, caps, strict=True)
        if cap is not None
    )
    if not launches:
        agenda.wake(council.now + _POLL)
        return
    usd = sum(launch.max_usd or 0 for launch in launches)
    spend = Spend(
        launches=launches,
        unless_past=Spending(
            limits.daily_usd - usd if usd else inf, limits.daily_calls - len(launches)
        ),
        question=council.question,
        request=council.request,
        scope=council.roster.scope,
        brief=council.mode.brief,
        needs=council.form.needs,
        export=council.export,
        worktree=council.current.worktree,
        has_files=bool(snapshot.exports.get(council.export, Material()).reachable),
    )
    agenda.actions.append(spend)
