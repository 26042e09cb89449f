"""Whether a job that has no answer gets another attempt, where, and when. Nothing else retries."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from councild.model.call import Fault, Profile
from councild.model.plan import Job, Launch
from councild.model.report import SeatStatus

AGAIN = "; will try again"
MOST_TRIES = 3  # On one runtime, whatever the mix of faults.
LONGEST_WAIT = 900  # Seconds. A runtime that asks for more is given up until a `rerun`.
_TRIES: Mapping[Fault, int] = {"transient": 3, "lost": 3, "unusable": 2}


@dataclass(frozen=True, kw_only=True)
class Failure:
    runtime: str
    fault: Fault
    error: str
    ended: float
    retry_after: float | None = None
    spoke: bool = False  # The reply said something that could not be read.


@dataclass(frozen=True)
class Next:
    status: SeatStatus
    reason: str = ""
    launch: Launch | None = None
    at: float = 0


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


def next_try(job: Job, failures: Sequence[Failure], profiles: Mapping[str, Profile]) -> Next:
    causes = []
    for name, most in _chain(job, profiles, spoke=any(failure.spoke for failure in failures)):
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
        alike = sum(failure.fault == last.fault for failure in tries)
        if len(tries) >= most or alike >= _TRIES.get(last.fault, 1):
            continue
        if last.retry_after and last.retry_after > LONGEST_WAIT:
            causes[-1] += f" (it asks for a wait of {last.retry_after / 60:.0f} min)"
            continue
        if last.fault == "unusable":
            launch = Launch(job=job, runtime=name, model=launch.model, repair=last.error)
        backoff = 2.0 ** (alike - 1) if last.fault == "transient" else 0
        pause = backoff if last.retry_after is None else last.retry_after
        return Next("running", causes[-1] + AGAIN, launch, last.ended + pause)
    halted = any(failure.fault == "halted" for failure in failures)
    return Next("halted" if halted else "failed" if failures else "skipped", "; ".join(causes))
