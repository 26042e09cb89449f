"""This module checks that an agent CLI starts, and has its kind tell how it is logged in.

No model is called and no key is shown.
"""

import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from councild.model.base import Problem
from councild.model.config import RuntimeConfig
from councild.platform import processes
from councild.runtimes import Found, discovery, environment
from councild.runtimes.executors.output import tail

Login = Literal["a subscription", "a key"] | None
SECONDS = 30


@dataclass(frozen=True)
class Cli:
    config: RuntimeConfig
    env: Mapping[str, str]  # What a seat would get.
    environ: Mapping[str, str]

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        program = environment.executable(self.config, self.env)
        env = processes.variables(self.env, self.environ)
        try:  # Away from any project's hooks.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
                return subprocess.run(
                    processes.command([program, *arguments], env),
                    cwd=empty,
                    env=env,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    encoding="utf-8",
                    errors="replace",
                    timeout=SECONDS,
                    **processes.windowless(),
                )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Problem(f"{program} does not start: {error}. Install it again.") from error


def discover(name: str, config: RuntimeConfig, environ: Mapping[str, str]) -> list[Found]:
    """Offer an installed CLI. A subscription costs nothing more, so it is preferred to a key."""
    if discovery.unavailable(config, environ):
        return []
    found = discovery.diagnose(name, config.but(subscription=True), environ)
    return [found if found.ready else discovery.diagnose(name, config, environ)]


def describe(
    config: RuntimeConfig,
    environ: Mapping[str, str],
    *,
    check: Callable[[Cli], Login],
    remedy: str,
    quiet: Mapping[str, str],
) -> str:
    """Return its version and login, or raise a `Problem` if it could not take a seat.

    `quiet` holds the variables that keep the CLI from updating itself or calling home.
    """
    cli = Cli(config, {**environment.build(config, environ), **quiet}, environ)
    shown = cli.run("--version")
    if shown.returncode:
        cause = tail(shown.stderr or shown.stdout)
        raise Problem(f"{config.agent or config.kind} does not start: {cause}. Install it again.")
    number = re.search(r"\d+(\.\d+)+", shown.stdout)
    version = f"version {number[0] if number else 'unknown'}"
    login = check(cli)
    if login is None:
        raise Problem(f"{version}, not logged in. {remedy}")
    if config.subscription and login == "a key":
        cause = f"{version}, logged in with a key, whose cost would not be counted"
        raise Problem(f"{cause}. Remove `subscription: true`.")
    return f"{version}, logged in with {login}"
