"""The real agent CLIs, pointed at the mock provider. `.ci/install-clis` installs them."""

import json
import os
from pathlib import Path

import pytest

BIN = os.environ.get("COUNCILD_TEST_CLIS", "")
KINDS = ("claude", "codex", "gemini", "opencode")
MODELS = {
    "claude": "claude-sonnet-5-5",
    "codex": "gpt-5.5",
    "gemini": "gemini-3.8-flash",
    "opencode": "mock/m1",
    "qwen": "qwen3-coder-plus",
}

needs_clis = pytest.mark.skipif(
    not BIN, reason="real agent CLIs: run `.ci/install-clis DIR` and set COUNCILD_TEST_CLIS=DIR/bin"
)


def runtime(kind, url, home, *, logged_in=True):
    """Set `home` up as a user of that CLI would have it, and return an entry for `runtimes:`.

    The entry names its own executable, HOME and PATH, so no other copy of the CLI is ever run.
    """
    home, folder = Path(home), Path(BIN).absolute()
    env = {"HOME": str(home), "PATH": f"{folder}:/usr/bin:/bin"}
    env |= {
        f"XDG_{name.upper()}_HOME": str(home / name)
        for name in ("config", "data", "cache", "state")
    }
    env |= SETUPS[kind](url, home, "dummy-key" if logged_in else None)
    return {"kind": kind, "executable": str(folder / kind), "model": MODELS[kind], "env": env}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def claude(url, home, key):
    write(home / ".claude/settings.json", {"env": {"ANTHROPIC_API_KEY": key} if key else {}})
    return {"ANTHROPIC_BASE_URL": url}


def codex(url, home, key):
    write(home / ".codex/config.toml", f'openai_base_url = "{url}/v1"\n')
    (home / ".codex/auth.json").unlink(missing_ok=True)
    if key:
        write(home / ".codex/auth.json", {"auth_mode": "apikey", "OPENAI_API_KEY": key})
    return {}


def gemini(url, home, key):
    write(
        home / ".gemini/settings.json", {"security": {"auth": {"selectedType": "gemini-api-key"}}}
    )
    write(home / ".gemini/.env", f"GEMINI_API_KEY={key}\n" if key else "")
    return {"GOOGLE_GEMINI_BASE_URL": url}


def opencode(url, home, key):
    model = {"cost": {"input": 3, "output": 15}, "variants": {"low": {"reasoningEffort": "low"}}}
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1"},
        "models": {"m1": model, "m2": model},
    }
    settings = {
        "$schema": "https://opencode.ai/config.json",
        "enabled_providers": ["mock"],
        "provider": {"mock": provider},
    }
    write(home / "config/opencode/opencode.json", settings)
    write(home / "data/opencode/auth.json", {"mock": {"type": "api", "key": key}} if key else {})
    return {
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
        "npm_config_offline": "true",
        "npm_config_registry": f"{url}/npm/",
    }


def qwen(url, home, key):
    auth = {"selectedType": "openai", "baseUrl": f"{url}/v1"} | ({"apiKey": key} if key else {})
    write(home / ".qwen/settings.json", {"security": {"auth": auth}})
    return {}


SETUPS = {setup.__name__: setup for setup in (claude, codex, gemini, opencode, qwen)}
