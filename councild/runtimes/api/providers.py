"""This module builds the SDK clients of an `api` runtime, each with its endpoint and its key."""

import os
import re
from functools import cache
from typing import Any

from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model, create_async_httpx2_client, infer_model
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class

from councild.model.base import Problem
from councild.model.config import RuntimeConfig
from councild.runtimes import Failure
from councild.runtimes.api import transport
from councild.runtimes.kinds.api import address

_NO_KEY = "no-key"  # The SDKs insist on one, and would otherwise take the user's real key.
_ON_HTTPX2 = ("anthropic", "google")  # As is every provider that uses OpenAI's SDK.
_OLLAMA = "http://127.0.0.1:11434/v1"
_MODEL_NAME = re.compile(r"(?!.*\.\.)[\w@/~][\w@/.:+=~-]*")  # Some providers put it in the URL.


class Clients:
    def __init__(self, config: RuntimeConfig) -> None:
        self._config = config
        self._provider = cache(self._connect)
        self.ready: dict[str | None, Model] = {}

    def build(self, requested: str | None) -> Model:
        """Imports an SDK, so call it off the event loop."""
        provider, name = address(self._config, requested)
        if not provider or not name:
            raise Problem("An api runtime needs `model: PROVIDER:NAME`, such as `openai:NAME`.")
        if not _MODEL_NAME.fullmatch(name):
            raise Problem(f"{name!r} is not a model name.")
        if name == requested and ":" in name and _is_provider(name.partition(":")[0]):
            raise Problem(
                f"{name} names a provider that this runtime does not use. Add it to the "
                f"runtime's `models`, or write {provider}:{name} if that is the model's name."
            )
        try:
            model = infer_model(f"{provider}:{name}", self._provider)
        except ImportError as error:
            socks = "socksio" in str(error)  # Google's SDK builds a client of its own as well.
            raise Failure("halted", transport.NEEDS_SOCKS if socks else str(error)) from error
        _warm_up(provider)
        self.ready[requested] = model
        return model

    def _connect(self, name: str) -> Provider[Any]:
        if not _is_provider(name):
            raise Problem(
                f"`{name}` is not a provider. Use anthropic, openai or google, or for any "
                "compatible server, openai-chat with a `base_url`."
            )
        named = self._options(name)
        options: dict[str, Any] = dict(named)
        kind: Any = infer_provider_class(name)
        if name.startswith(_ON_HTTPX2) or hasattr(kind, "_create_openai_client"):
            options["http_client"] = create_async_httpx2_client(transport=transport.Router())
        try:
            provider: Provider[Any] = kind(**options) if options else infer_provider(name)
        except UserError as error:
            wanted = kind.credential_env_vars
            keyless = wanted and "api_key" not in named and not any(map(os.environ.get, wanted))
            message = _unset(wanted[0]) if keyless else str(error)
            raise Failure("halted", message) from error
        except TypeError as error:
            raise Problem(f"The provider {name} takes no {' or '.join(named)}.") from error
        # The model setting would do the same by copying the client for every request.
        if hasattr(provider.client, "max_retries"):
            provider.client.max_retries = 0
        return provider

    def _options(self, provider: str) -> dict[str, str]:
        options = {}
        if url := self._config.base_url:
            if not url.lower().startswith(("http://", "https://")):
                raise Problem("`base_url` must start with http:// or https://.")
            azure = provider.startswith("azure")
            options = _azure(url) if azure else {"base_url": url, "api_key": _NO_KEY}
        elif provider == "ollama" and not os.environ.get("OLLAMA_BASE_URL"):
            options = {"base_url": _OLLAMA}
        if variable := self._config.api_key_env:
            options["api_key"] = os.environ.get(variable, "").strip()
            if not options["api_key"]:
                raise Failure("halted", _unset(variable))
        return options


def privacy(model: Model) -> dict[str, Any]:
    """The settings that ask a provider not to keep a request, where it would by default."""
    if model.system == "openrouter":
        return {"openrouter_provider": {"data_collection": "deny"}}
    # Chat Completions stores nothing unless asked, and some servers refuse the field.
    return {"openai_store": False} if "Responses" in type(model).__name__ else {}


def _azure(url: str) -> dict[str, str]:
    """Azure's v1 API is the one that needs no `api-version`."""
    url = url.rstrip("/")
    if not url.endswith("/v1") and not os.environ.get("OPENAI_API_VERSION"):
        url = url.removesuffix("/openai") + "/openai/v1"
    return {"azure_endpoint": url}


def _warm_up(provider: str) -> None:
    """OpenAI's SDK builds its largest type on first use, which would stall the loop for 0.2 s."""
    if provider in ("openai", "openai-responses"):
        from openai.types.responses import Response

        Response.model_rebuild()


def _unset(variable: str) -> str:
    return f"{variable} is not set. Set it where councild starts, then start councild again."


def _is_provider(name: str) -> bool:
    try:
        infer_provider_class(name)
    except ImportError:
        return True
    except ValueError:
        return False
    return True
