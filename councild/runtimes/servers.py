"""Model servers on this machine: where to look for them, and what they offer."""

import ipaddress
import json
import socket
from collections.abc import Mapping
from urllib.parse import urlsplit

from councild.model.base import Problem

PORTS = {"ollama": 11434, "lm-studio": 1234, "llama-cpp": 8080}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
SECONDS = 2
MAX_LISTING_BYTES = 1024 * 1024


def addresses(environ: Mapping[str, str]) -> dict[str, str]:
    """Base URLs by name. COUNCILD_LOCAL_SERVERS, even if empty, replaces the usual places."""
    if "COUNCILD_LOCAL_SERVERS" in environ:
        listed = environ["COUNCILD_LOCAL_SERVERS"].replace(",", " ").split()
        return {f"server-{number}": _url(address) for number, address in enumerate(listed, 1)}
    usual = {name: _url(f":{port}") for name, port in PORTS.items()}
    return usual | {"ollama": _url(environ.get("OLLAMA_HOST", "").strip())}


def models(url: str) -> list[str] | None:
    """Its chat models, or None if no OpenAI-compatible server answers there."""
    import http.client
    import urllib.request

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"{url}/models", timeout=SECONDS) as response:
            listing = json.loads(response.read(MAX_LISTING_BYTES))["data"] or []
        names = [str(model["id"]) for model in listing]
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
        return None
    return [name for name in names if name.isprintable() and "embed" not in name.lower()]


def is_loopback(url: str) -> bool:
    try:
        host = urlsplit(url).hostname or ""
        is_named = host.rpartition(".")[2] == "localhost" or host in ("0.0.0.0", "::")
        return is_named or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def describe(url: str) -> str:
    """Only a server on this machine is contacted."""
    try:
        parts = urlsplit(url)
        place = f"{parts.hostname}:{parts.port}" if parts.port else str(parts.hostname)
        if not is_loopback(url):
            return f"{place}, not contacted"
        port = parts.port or (443 if parts.scheme == "https" else 80)
        socket.create_connection((parts.hostname, port), SECONDS).close()
    except ValueError as error:
        raise Problem(f"Its URL cannot be read: {error}. Correct the URL.") from error
    except OSError as error:
        raise Problem(
            f"Nothing answers at {place}. Start that server, or correct the URL."
        ) from error
    return f"{place} is listening"


def _url(address: str) -> str:
    """Reads an address as Ollama does: the scheme, host and port may each be left out."""
    if "://" not in address:
        place, slash, path = address.partition("/")
        host, _, port = (
            place.rpartition(":") if ":" in place.rpartition("]")[2] else (place, "", "")
        )
        address = f"http://{host or '127.0.0.1'}:{port or PORTS['ollama']}{slash}{path}"
    return address.replace("//0.0.0.0", "//127.0.0.1").rstrip("/").removesuffix("/v1") + "/v1"
