"""This module knows where model servers usually listen on this machine, and lists their models."""

import json
from collections.abc import Mapping

PORTS = {"ollama": 11434, "lm-studio": 1234, "llama-cpp": 8080}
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


def _url(address: str) -> str:
    """Reads an address as Ollama does: the scheme, host and port may each be left out."""
    if "://" not in address:
        place, slash, path = address.partition("/")
        host, _, port = (
            place.rpartition(":") if ":" in place.rpartition("]")[2] else (place, "", "")
        )
        address = f"http://{host or '127.0.0.1'}:{port or PORTS['ollama']}{slash}{path}"
    return address.replace("//0.0.0.0", "//127.0.0.1").rstrip("/").removesuffix("/v1") + "/v1"
