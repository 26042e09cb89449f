"""This module says whether a job with no answer is tried again, and where and when."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from councild.model.base import digest
from councild.model.call import Fault, Profile, Result
from councild.model.plan import Job, Launch
from councild.model.report import SeatStatus
from councild.model.session import Attempt

MOST_TRIES = 3  # On one runtime, whatever the mix of faults, but for an overload.
LONGEST_WAIT = 900  # Seconds. A runtime that asks for more is given up until a `rerun`.
_TRIES: Mapping[Fault, int] = {"transient": 3, "lost": 3, "unusable": 2}
_BACKOFF = (1, 2, 4, 8, 18, 18, 18)  # Seconds. They outlast a minute, and each is within a grace.
OVERLOAD = 90  # Seconds after which an overload is no longer ridden out.


@dataclass(frozen=True, kw_only=True)
class Failure:
    runtime: str
    fault: Fault
    error: str
    ended: float
    retry_after: float | None = None
    overloaded: bool = False
    spoke: bool = False  # The reply said something that could not be read.


def counted(attempts: Sequence[Attempt]) -> int:
    """The calls that count toward a session's limit."""
    return sum(not _refused(attempt.result) for attempt in attempts)


def _refused(result: Result | None) -> bool:
    """Whether an overloaded provider turned a call away, so that it bought nothing."""
    return result is not None and result.overloaded and not (result.usd or result.input_tokens)


@dataclass(frozen=True)
class Next:
    status: SeatStatus
    reason: str = ""
    launch: Launch | None = None
    at: float = 0
    cause: str = ""  # Of the failure that `launch` follows.


def _chain(job: Job, profiles: Mapping[str, Profile], *, spoke: bool) -> Iterator[tuple[str, int]]:
    """The runtimes that may take a job, each with its most tries."""
    if job.stage == "implement":  # A second try would find the first one's half-done edits.
        yield job.seat.runtime, 1
        return
    seen: list[str] = []
    name: str | None = job.seat.runtime
    while name and name not in seen:
        seen.append(name)
        yield name, MOST_TRIES
        name = profiles[name].fallback if name in profiles else None
    # Another model's answer must not stand in for an objection that could not be read.
    if job.understudy and len(seen) == 1 and not (spoke and job.stage not in ("chair", "plan")):
        yield job.understudy, 1


def _exhausted(tries: Sequence[Failure], most: int, *, patient: bool) -> bool:
    last = tries[-1]
    if patient and most > 1:
        busy = [failure for failure in tries if failure.overloaded]
        if last.overloaded:
            late = len(busy) >= most and last.ended - busy[0].ended > OVERLOAD
            return late or len(busy) > len(_BACKOFF)
        tries = [failure for failure in tries if not failure.overloaded]
    alike = sum(failure.fault == last.fault for failure in tries)
    return len(tries) >= most or alike >= _TRIES.get(last.fault, 1)


def _pause(job: Job, tries: Sequence[Failure]) -> float:
    last = tries[-1]
    if last.fault != "transient" or last.retry_after == 0:
        return last.retry_after or 0
    count = sum(failure.fault == "transient" for failure in tries)
    pause = max(_BACKOFF[min(count, len(_BACKOFF)) - 1], last.retry_after or 0)
    # Seats that were refused together come back apart, and each plan finds the same moment.
    jitter = int(digest(job.key, count)[:4], 16) / 0x10000
    return pause + jitter * min(pause, 2)


def next_try(job: Job, failures: Sequence[Failure], profiles: Mapping[str, Profile]) -> Next:
    causes = []
    chain = list(_chain(job, profiles, spoke=any(failure.spoke for failure in failures)))
    # A fallback answers sooner than an overload ends, so only the last resort waits for that.
    ready = [n for n, most in chain if most > 1 and n in profiles and not profiles[n].unavailable]
    for name, most in chain:
        tries = [failure for failure in failures if failure.runtime == name]
        profile = profiles.get(name)
        if profile is None or profile.unavailable:
            why = profile.unavailable if profile else "this runtime is not enabled"
            causes.append(f"{name}: {tries[-1].error if tries else why}".rstrip("."))
            continue
        own = name == job.seat.runtime
        launch = Launch(job=job, runtime=name, model=(own and job.seat.model) or profile.models[0])
        if not tries:
            return Next("pending", "; ".join(causes), launch)
        last = tries[-1]
        causes.append(f"{name}: {last.error}".rstrip("."))
        if _exhausted(tries, most, patient=name in ready[-1:]):
            continue
        if last.retry_after and last.retry_after > LONGEST_WAIT:
            causes[-1] += f" (it asks for a wait of {last.retry_after / 60:.0f} min)"
            continue
        if last.fault == "unusable":
            launch = Launch(job=job, runtime=name, model=launch.model, repair=last.error)
        at = last.ended + _pause(job, tries)
        return Next("running", f"{causes[-1]}; will try again", launch, at, causes[-1])
    halted = any(failure.fault == "halted" for failure in failures)
    return Next("halted" if halted else "failed" if failures else "skipped", "; ".join(causes))
