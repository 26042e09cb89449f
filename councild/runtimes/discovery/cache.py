"""This module keeps what discovery found for a day, since starting agent CLIs takes seconds."""

from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from councild.model.base import Value, digest
from councild.model.config import Config
from councild.platform import disk, processes
from councild.runtimes import Found, discovery, environment, registry
from councild.runtimes.discovery import servers

FILE = "survey.json"
KEPT_SECONDS = 24 * 3600


class Discovered(Value):
    at: float
    surroundings: str
    found: list[Found]


def _surroundings(environ: Mapping[str, str]) -> str:
    """What is free to notice: a newly installed CLI or exported key needs no second look."""
    specs = registry.installed()
    programs = [spec.executable for spec in specs.values() if spec.executable]
    logins = [pattern for spec in specs.values() for pattern in spec.logins]
    return digest(
        version("councild"),
        environ.get(processes.HOME),
        list(specs),
        [processes.find(program, environ.get("PATH")) for program in programs],
        sorted(name for name, v in environment.select(environ, logins).items() if v),
        servers.addresses(environ),
    )


def recall(cache: Path, environ: Mapping[str, str], now: float) -> Discovered | None:
    with suppress(OSError, ValueError):
        kept = Discovered.model_validate_json((cache / FILE).read_bytes())
        if 0 <= now - kept.at < KEPT_SECONDS and kept.surroundings == _surroundings(environ):
            return kept
    return None


def refresh(cache: Path, environ: Mapping[str, str], now: float) -> Discovered:
    found = [without_keys(each, Config(), environ) for each in discovery.discover(environ)]
    kept = Discovered(at=now, surroundings=_surroundings(environ), found=found)
    with suppress(OSError):  # Without the cache it is only slower.
        cache.mkdir(mode=disk.PRIVATE, parents=True, exist_ok=True)
        (cache / FILE).write_bytes(kept.model_dump_json().encode())  # `recall` skips half a file.
    return kept


def without_keys(found: Found, config: Config, environ: Mapping[str, str]) -> Found:
    """A CLI that fails is quoted, and may have printed its key."""
    detail = found.detail
    for secret in discovery.credentials(config, environ):
        detail = detail.replace(secret, "[REDACTED]")
    return found.but(detail=detail)
