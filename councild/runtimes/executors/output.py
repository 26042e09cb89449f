"""This module holds what a finished subprocess left behind, and classifies how it failed."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from councild.model.call import Fault, Result
from councild.model.config import RuntimeConfig
from councild.platform import disk
from councild.runtimes import faults

TAIL = 2000  # Characters of an error that are kept.
LONGEST_LINE = 2000  # Each agent CLI cuts a line that is longer.
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
ROUTINE = re.compile(r"\S+Z +(level=)?(INFO|DEBUG) ")  # A log line that names no failure.
RETRY_AFTER = re.compile(r'"(retry-after(?:-ms)?)": "([^"]*)"')
STATUS = re.compile(r"\b(?:status|error|http|code)\b[ :=\"']{1,4}([45]\d\d)\b", re.I)
# Usage text follows a rejected flag, and may well mention logins and rate limits.
USAGE = re.compile(r"^usage:|(unknown|unexpected|unrecognized) (option|argument|flag)", re.I | re.M)
LOGIN = re.compile(
    r"not (logged|signed) in|(please|need to|must) (run /?)?(log|sign) ?in|login required"
    r"|(log|sign) ?in again"
    r"|unauthori[sz]ed|unauthenticated|authentication (failed|required)|failed to authenticate"
    r"|(invalid|missing|incorrect) api.?key|api.?key (is )?(not valid|missing)|token has expired",
    re.I,
)
PASSING = re.compile(
    r"rate.?limit|too many requests|overloaded|at capacity|high demand|timed out"
    r"|(service|temporarily) unavailable|bad gateway|internal server error"
    r"|connection (error|failed|refused|reset|closed)|(unable to|cannot) connect|fetch failed"
    r"|stream disconnected|try again|\bE(CONNREFUSED|CONNRESET|TIMEDOUT|AI_AGAIN|NOTFOUND)\b",
    re.I,
)


@dataclass(frozen=True, kw_only=True)
class Output:
    config: RuntimeConfig
    code: int
    stdout: str
    stderr: str
    folder: Path
    workspace: Path
    model: str | None  # The one that was asked for.

    def events(self) -> list[dict[str, Any]]:
        """The lines of stdout that are JSON objects. Banners and warnings are passed over."""
        events = []
        for line in self.stdout.split("\n"):
            if line.startswith("{"):
                try:
                    events.append(json.loads(line))
                except ValueError:
                    continue
        return events

    def complaint(self) -> str:
        words = tail(self.stderr) or tail(self.stdout) or "no output"
        return f"Exit code {self.code}: {words}"

    def with_reads(self, result: Result, reads: Iterable[tuple[str, Iterable[int]]]) -> Result:
        """Note what was read in the workspace. Each read is a path, and the lines that it gave."""
        shown: dict[str, set[int]] = {}
        for path, lines in reads:
            if not disk.is_ordinary(self.workspace, path):
                continue
            place = (self.workspace / path).resolve()
            if self.workspace in place.parents:
                shown.setdefault(place.relative_to(self.workspace).as_posix(), set()).update(lines)
        whole = (name for name in sorted(shown) if self._is_whole(name, shown[name]))
        return result.but(files_read=tuple(sorted(shown)), read_whole=tuple(whole))

    def _is_whole(self, name: str, shown: set[int]) -> bool:
        with suppress(OSError):
            text = (self.workspace / name).read_bytes().decode(errors="replace")
            lines = enumerate(text.removesuffix("\n").split("\n"), 1)
            return all(number in shown and len(line) <= LONGEST_LINE for number, line in lines)
        return False


def tail(text: str) -> str:
    lines = text.rstrip().rsplit("\n", TAIL)[-TAIL:]
    telling = "\n".join(line for line in lines if not ROUTINE.match(line))
    return ESCAPE.sub("", telling[-TAIL:]).strip()


def failed(result: Result, error: str, *, status: int | None = None, login: str = "") -> Result:
    """Mark a result as failed. `login` says how to log in, should that be the cause."""
    if status is None and (match := STATUS.search(error)):
        status = int(match[1])
    fault = _classify(error, status)
    overloaded = fault == "transient" and faults.is_overload(status, error)
    if fault == "halted" and login:
        error = f"{error.rstrip('.?')}. {login}"
    return result.but(fault=fault, error=error, overloaded=overloaded)


def logged_wait(response: str) -> float | None:
    """The wait that a response asks for, from a log that shows its headers."""
    return faults.retry_after(dict(RETRY_AFTER.findall(response)))


def cut_off(result: Result) -> Result:
    return result.but(fault="unusable", error="The answer was cut off before its end.")


def _classify(error: str, status: int | None) -> Fault:
    if USAGE.search(error):
        return "fatal"
    if status == 401 or LOGIN.search(error):
        return "halted"
    if status:
        return faults.from_status(status)
    return "transient" if PASSING.search(error) else "fatal"
