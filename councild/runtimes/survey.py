"""What discovery found, kept for a day, since starting four agent CLIs takes seconds."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from councild.model.base import Value, digest
from councild.model.config import AGENT_CLIS, Config
from councild.runtimes import discovery, environment, servers
from councild.store.files import Files

FILE = "survey.json"
KEPT_SECONDS = 24 * 3600


class Survey(Value):
    at: float
    surroundings: str
    found: list[discovery.Found]


def _surroundings(environ: Mapping[str, str]) -> str:
    """What is free to notice: a newly installed CLI or exported key needs no second look."""
    keys = [name for provider in discovery.PROVIDERS.values() for name in provider.keys]
    logins = [pattern for patterns in environment.LOGINS.values() for pattern in patterns]
    return digest(
        version("councild"),
        environ.get("HOME"),
        [shutil.which(kind, path=environ.get("PATH")) for kind in AGENT_CLIS],
        sorted(name for name, v in environment.select(environ, keys + logins).items() if v),
        servers.addresses(environ),
    )


def recall(cache: Path, environ: Mapping[str, str], now: float) -> Survey | None:
    with suppress(OSError, ValueError):
        survey = Survey.model_validate_json((cache / FILE).read_bytes())
        if 0 <= now - survey.at < KEPT_SECONDS and survey.surroundings == _surroundings(environ):
            return survey
    return None


def take(cache: Path, environ: Mapping[str, str], now: float) -> Survey:
    found = [without_keys(each, Config(), environ) for each in discovery.discover(environ)]
    survey = Survey(at=now, surroundings=_surroundings(environ), found=found)
    with suppress(OSError):  # Without the cache it is only slower.
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        Files(cache).overwrite(FILE, survey.model_dump_json().encode())
    return survey


def without_keys(
    found: discovery.Found, config: Config, environ: Mapping[str, str]
) -> discovery.Found:
    """A CLI that fails is quoted, and may have printed its key."""
    detail = found.detail
    for secret in discovery.credentials(config, environ):
        detail = detail.replace(secret, "[REDACTED]")
    return found.but(detail=detail)
