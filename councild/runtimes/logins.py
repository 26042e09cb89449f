"""Whether an agent CLI starts, and how it is logged in. No model is called and no key is shown."""

import json
import re
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from councild.model.base import Problem
from councild.model.config import RuntimeConfig
from councild.runtimes import agents, claude, codex, environment, gemini, opencode
from councild.runtimes.output import tail

Login = Literal["a subscription", "a key"] | None
SECONDS = 30


@dataclass(frozen=True)
class Cli:
    config: RuntimeConfig
    env: Mapping[str, str]  # What a seat would get.
    environ: Mapping[str, str]

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        program = environment.executable(self.config, self.env)
        try:
            with tempfile.TemporaryDirectory() as empty:  # Away from any project's hooks.
                return subprocess.run(
                    [program, *arguments],
                    cwd=empty,
                    env={**self.env, **QUIET.get(self.config.kind, {})},
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    errors="replace",
                    timeout=SECONDS,
                )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Problem(f"{program} does not start: {error}. Install it again.") from error


def describe(config: RuntimeConfig, env: Mapping[str, str], environ: Mapping[str, str]) -> str:
    """Its version and login, or a `Problem` if it could not take a seat as configured."""
    cli = Cli(config, env, environ)
    shown = cli.run("--version")
    if shown.returncode:
        cause = tail(shown.stderr or shown.stdout)
        raise Problem(f"{config.kind} does not start: {cause}. Install it again.")
    number = re.search(r"\d+(\.\d+)+", shown.stdout)
    version = f"version {number[0] if number else 'unknown'}"
    check, remedy = CHECKS[config.kind]
    login = check(cli)
    if login is None:
        raise Problem(f"{version}, not logged in. {remedy}")
    if config.subscription and login == "a key":
        cause = f"{version}, logged in with a key, whose cost would not be counted"
        raise Problem(f"{cause}. Remove `subscription: true`.")
    return f"{version}, logged in with {login}"


def _claude(cli: Cli) -> Login:
    try:
        status = json.loads(cli.run("auth", "status").stdout)
    except ValueError as error:
        raise Problem("This claude cannot report its login. Run `claude update`.") from error
    if not status.get("loggedIn"):
        return None
    by_account = status.get("authMethod") == "claude.ai" or "CLAUDE_CODE_OAUTH_TOKEN" in cli.env
    return "a subscription" if by_account and not status.get("apiKeySource") else "a key"


def _codex(cli: Cli) -> Login:
    settings = codex.user_settings(cli.env)
    name = settings.get("model_provider", "openai")
    provider = settings.get("model_providers", {}).get(name, {})
    if variable := provider.get("env_key"):
        environment.require(variable, {**cli.environ, **cli.env})
        return "a key"
    if "CODEX_API_KEY" in cli.env or (
        name != "openai" and not provider.get("requires_openai_auth")
    ):
        return "a key"
    status = cli.run("login", "status")
    if status.returncode:
        return None
    return "a subscription" if "ChatGPT" in status.stdout + status.stderr else "a key"


def _gemini(cli: Cli) -> Login:
    """It has no command for this, and may keep a login in the system's keyring."""
    home = gemini.user_home(cli.env)
    method = gemini.auth(cli.config, cli.env).get("selectedType")
    if method == "oauth-personal":
        account = agents.settings(home / ".gemini/google_accounts.json").get("active")
        if not gemini.has_licence(cli.env):
            raise Problem(
                "Google has discontinued the personal login of Gemini CLI. "
                "Set GEMINI_API_KEY or, for a Code Assist licence, GOOGLE_CLOUD_PROJECT."
            )
        return "a subscription" if account or (home / ".gemini/oauth_creds.json").exists() else None
    if method not in (None, "gemini-api-key") or "GOOGLE_GENAI_USE_VERTEXAI" in cli.env:
        return "a key"
    stored = (home / ".gemini/gemini-credentials.json").exists()
    return "a key" if stored or gemini.is_set("GEMINI_API_KEY", cli.env) else None


def _opencode(cli: Cli) -> Login:
    """With no login and no chosen model it would send the project to a free public one."""
    data = Path(cli.env.get("XDG_DATA_HOME") or agents.home(cli.env) / ".local/share")
    kinds = {login.get("type") for login in agents.settings(data / "opencode/auth.json").values()}
    if kinds == {"oauth"}:
        return "a subscription"
    chosen = cli.config.model or cli.config.models or cli.config.api_key_env
    return "a key" if kinds or chosen or "OPENCODE_API_KEY" in cli.env else None


CHECKS: dict[str, tuple[Callable[[Cli], Login], str]] = {
    "claude": (_claude, claude.LOGIN),
    "codex": (_codex, codex.LOGIN),
    "gemini": (_gemini, gemini.LOGIN),
    "opencode": (_opencode, opencode.LOGIN),
}
QUIET = {"claude": claude.ENV, "gemini": gemini.ENV, "opencode": opencode.ENV}
