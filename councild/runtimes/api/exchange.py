"""This module makes the requests of an `api` call: one, or several if the model uses tools.

This calls pydantic-ai's models and not its agents, which retry on their own, cost more CPU than
the request does, and check the network for updates.
"""

import asyncio
import json
import logging
import re
import time
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast, get_args

from pydantic_ai import exceptions as errors
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.messages import (
    CachePoint,
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    ToolCallPart,
    ToolReturnPart,
    UserContent,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.settings import ModelSettings, ThinkingEffort
from pydantic_ai.tools import ToolDefinition

from councild.council.seats.family import family_of
from councild.model.base import Problem, digest, utf8_size
from councild.model.call import Call
from councild.model.config import RuntimeConfig
from councild.runtimes import Failure, Progress, Work, profiles
from councild.runtimes.api import caching, citations, replies, transport
from councild.runtimes.api.meter import ANSWER_TOKENS, DENSE, SPARSE, Meter
from councild.runtimes.api.providers import Clients, privacy
from councild.runtimes.api.tools import Tool, Workspace
from councild.runtimes.kinds.api import address
from councild.runtimes.loopback import is_loopback

log = logging.getLogger(__name__)

MAX_REQUESTS = 12
MAX_REQUESTS_TO_IMPLEMENT = 80
MAX_TOOLS_AT_ONCE = 8
SHORTEST_ANSWER = 256  # Tokens. A request that could buy fewer is not made.
FRAME, TOOLS_FRAME = 50, 350  # Tokens that a provider puts around a prompt, and around tools.
LOWEST_CEILING, HIGHEST_CEILING = 4096, 128_000  # Models' own limits on their output.
REMEMBERED = 7 * 86_400  # Seconds for which a model is known to take no tools.
_ANSWER_NOW = "You can use no more tools. Give your final answer now, in the form asked for."
_UNAFFORDABLE = "Error: the budget leaves no room to show this result."
# No status or code marks either refusal, but each names the parameter.
_NAMES_TOOLS = re.compile(r"^HTTP (400|404|422|50[01]):.*(tool|function)", re.I | re.S)
_NAMES_LIMIT = re.compile(r"^HTTP (400|422):.*max\w*[ _]?(\w+ )?(tokens|length)", re.I | re.S)
_WANTS_NEW_LIMIT = re.compile(r"use .?max_completion_tokens", re.I)


@dataclass
class _Learned:
    """What a model's refusals have shown, and the calls to it that are under way."""

    toolless: bool = False
    ceiling: float = HIGHEST_CEILING  # It stops short of this by itself.
    wants_new_limit: bool = False  # It takes `max_completion_tokens` and not `max_tokens`.
    turns: caching.Turns = field(default_factory=caching.Turns)


def prepare(config: RuntimeConfig) -> Work:
    clients = Clients(config)
    learned: defaultdict[str, _Learned] = defaultdict(_Learned)
    for model in (None, *config.models):
        with suppress(Exception):  # Each attempt tries again, and reports why it cannot.
            clients.build(model)
            profiles.price(config, model)

    async def work(call: Call, progress: Progress) -> None:
        model = clients.ready.get(call.model) or await asyncio.to_thread(clients.build, call.model)
        await _Exchange(config, model, learned[model.model_name], call, progress).run()

    return work


class _Exchange:
    """The requests of one attempt."""

    def __init__(
        self, config: RuntimeConfig, model: Model, learned: _Learned, call: Call, progress: Progress
    ) -> None:
        self._config = config
        self._model = model
        self._learned = learned
        self._call = call
        self._progress = progress
        self._caches = model.system == "anthropic"
        price = profiles.price(config, call.model)
        self._meter = Meter(price, call.max_usd, own=bool(config.price), caches=self._caches)
        self._workspace = Workspace(call)
        self._tools: dict[str, Tool] = {}
        self._addresses: dict[str, None] = {}
        self._messages: list[ModelMessage] = [ModelRequest([UserPromptPart(self._prompt())])]
        self._text = call.prompt  # With the tools' results so far.
        self._size = _tokens(call.prompt) + FRAME  # Of the next request, on the high side.
        self._density = 0.0  # Characters in a token, as the server counted the first request.

    async def run(self) -> None:
        if self._call.writable and not self._config.tools:
            raise Problem("This runtime cannot implement a plan, since it has `tools: false`.")
        tools = self._workspace.tools() if self._config.tools else []
        async with AsyncExitStack() as servers:
            if self._config.mcp_servers:
                from councild.runtimes import mcp_client

                tools += await mcp_client.toolset(self._config.mcp_servers, servers)
            size = self._size + TOOLS_FRAME * bool(tools)
            size += sum(_tokens(t.description + json.dumps(t.parameters)) for t in tools)
            affordable = self._meter.affords(size, 2)
            if self._call.writable or (affordable and not self._is_toolless()):
                self._tools, self._size = {tool.name: tool for tool in tools}, size
            response = await self._converse()
        self._progress.note(text=replies.answer(response))

    async def _converse(self) -> ModelResponse:
        left = (MAX_REQUESTS_TO_IMPLEMENT if self._call.writable else MAX_REQUESTS) - 1
        response, told, last = await self._open(), False, False
        while not last and (response.tool_calls or response.state == "suspended"):
            results, fit = self._afford(await self._use(response.tool_calls))
            left -= 1
            last = not fit or left < 1 or not self._meter.affords(self._size, 2)
            self._messages.append(response)
            if response.state != "suspended":  # Which is the middle of a long web search.
                notice = [UserPromptPart(_ANSWER_NOW)] if last else []
                parts: list[ModelRequestPart] = [*results, *notice]
                self._messages.append(ModelRequest(parts))
            # Forbidding tools would void Anthropic's cache, so the model is first only told.
            cached = response.usage.cache_read_tokens + response.usage.cache_write_tokens
            spare = self._meter.affords(self._size, 1.25)
            if last and fit and self._caches and cached and spare and not told:
                told, last, left = True, False, 0
            response = await self._ask(forbid_tools=last)
        return response

    async def _open(self) -> ModelResponse:
        """The first request, which is made again without tools if the server refuses them."""
        try:
            return await self._ask()
        except Failure as failure:
            refused = _NAMES_TOOLS.match(str(failure)) and not _NAMES_LIMIT.match(str(failure))
            if not refused or not self._tools or self._call.writable:
                raise
            log.info("%s refused tools, and is asked again without them.", self._model.model_name)
        self._tools = {}
        response = await self._ask()
        self._learned.toolless = True
        if note := self._note():
            with suppress(OSError):  # Forgetting costs one refused request.
                note.parent.mkdir(exist_ok=True)
                note.touch()
        return response

    def _note(self) -> Path | None:
        name = digest(self._model.base_url, self._model.model_name, list(self._config.mcp_servers))
        return self._call.notes and self._call.notes / f"no-tools-{name}"

    def _is_toolless(self) -> bool:
        with suppress(OSError):
            if note := self._note():
                return time.time() - note.stat().st_mtime < REMEMBERED
        return self._learned.toolless

    def _prompt(self) -> str | list[UserContent]:
        if self._caches and self._call.shared.strip() and self._call.task:
            return [self._call.shared, CachePoint(), self._call.task]
        return self._call.prompt

    def _afford(self, results: list[ToolReturnPart]) -> tuple[list[ToolReturnPart], bool]:
        """The results to send, and whether the real ones left money for the answer."""
        shown = "".join(str(result.content) for result in results)
        self._size += _tokens(_ANSWER_NOW + _UNAFFORDABLE * len(results))
        if not self._meter.affords(self._size + _tokens(shown)):
            return [replace(result, content=_UNAFFORDABLE) for result in results], False
        self._size += _tokens(shown)
        self._text += shown
        self._progress.note(
            files_read=tuple(sorted(self._workspace.files_read)),
            read_whole=tuple(sorted(self._workspace.read_whole)),
        )
        return results, True

    def _room(self, forbid_tools: bool) -> float:
        """The most output that the cap allows the next request."""
        room = self._meter.room(self._size)
        if self._tools and not forbid_tools:
            room = min(room, max(self._meter.room(self._size, 2), ANSWER_TOKENS))
        if room < ANSWER_TOKENS and len(self._messages) == 1:  # The planner found that it fits.
            room = min(ANSWER_TOKENS, self._meter.room(self._size * DENSE // SPARSE))
        if room < SHORTEST_ANSWER:
            raise Problem(
                f"Stopped: a request would pass this call's cap of ${self._call.max_usd:g}. "
                "Raise `max_cost` or `limits`, then run `councild rerun`."
            )
        return room

    async def _ask(self, *, forbid_tools: bool = False) -> ModelResponse:
        """One request, which is made again if the server refuses a limit that we chose."""
        learned, room, theirs = self._learned, self._room(forbid_tools), self._config.max_tokens
        ceiling, is_fixed = learned.ceiling, True
        while True:
            ours = int(room) if room < min(ceiling, theirs or room + 1) else None
            settings = self._settings(ours or theirs, forbid_tools)
            try:
                response = await self._request(settings)
            except Failure as failure:
                if not _NAMES_LIMIT.match(str(failure)):
                    raise
                if "extra_body" in settings and _WANTS_NEW_LIMIT.search(str(failure)):
                    learned.wants_new_limit = True
                elif ours and ours > LOWEST_CEILING:
                    # What a context leaves depends on the prompt, and so is not remembered.
                    ceiling, is_fixed = ours, "context" not in str(failure)
                else:
                    raise
                continue
            if is_fixed:
                learned.ceiling = min(ceiling, learned.ceiling)
            limit = f"{ours} tokens, all that `max_cost` and `limits` leave" if ours else ""
            replies.check_finished(response, limit or "`max_tokens`")
            return response

    def _settings(self, limit: int | None, forbid_tools: bool) -> dict[str, Any]:
        settings: dict[str, Any] = {"timeout": profiles.timeout(self._config)}
        settings |= privacy(self._model)
        if getattr(getattr(self._model, "client", None), "max_retries", None) != 0:
            settings["max_retries"] = 0
        if limit and self._takes_old_limit():
            settings["extra_body"] = {"max_tokens": limit}
        elif limit:
            settings["max_tokens"] = limit
        if effort := self._call.effort or self._config.effort:
            if effort not in get_args(ThinkingEffort):
                known = ", ".join(get_args(ThinkingEffort))
                raise Problem(f"`{effort}` is not an effort. Use one of: {known}.")
            settings["thinking"] = effort
        if self._caches and len(self._messages) > 1:
            settings["cache"] = True  # Each round trip resends all the earlier ones.
        if forbid_tools:
            settings["tool_choice"] = "none"
        return settings

    def _takes_old_limit(self) -> bool:
        """Ollama and others ignore OpenAI's newer `max_completion_tokens` in silence."""
        provider, _ = address(self._config, self._call.model)
        compatible = provider == "openai-chat" and bool(self._config.base_url)
        openai = family_of(self._model.model_name) == "openai"
        return compatible and not openai and not self._learned.wants_new_limit

    async def _request(self, settings: dict[str, Any]) -> ModelResponse:
        self._progress.restart_clock()
        received = transport.listen()
        try:
            response = await self._send(cast(ModelSettings, settings), received)
        except errors.ModelAPIError as error:
            if received.usage or received.broke_off:
                self._charge(ModelResponse([]), received)
            raise replies.failure_within(received) or replies.failure(error) from error
        except errors.UserError as error:
            raise Problem(str(error)) from error
        if failure := replies.failure_within(received):
            raise failure
        self._progress.note(text=response.text or "")
        opened, cited = citations.read(response, received.body)
        self._addresses |= dict.fromkeys(opened)
        self._progress.note(addresses=tuple(self._addresses), cited=cited)
        self._check_uncut(response, received)
        usage = response.usage
        self._size = usage.input_tokens or self._size
        self._size += usage.output_tokens or _tokens(str(response.parts))
        return response

    async def _send(self, settings: ModelSettings, received: transport.Received) -> ModelResponse:
        asked: dict[str, Any] = {
            "model_settings": settings,
            "model_request_parameters": ModelRequestParameters(
                function_tools=[_definition(tool) for tool in self._tools.values()],
                native_tools=[WebSearchTool()] if self._config.web else [],
            ),
        }
        if not self._caches:
            response = await model_request(self._model, self._messages, **asked)
            self._charge(response, received)
            return response
        prefix: object = object()
        if len(self._messages) == 1 and len(self._call.shared) >= caching.WORTH_WAITING:
            prefix = self._call.shared, tuple(self._tools), settings.get("thinking")
        async with self._learned.turns.take(prefix) as begun:
            self._progress.restart_clock()
            async with model_request_stream(self._model, self._messages, **asked) as stream:
                begun()
                try:
                    async for _ in stream:
                        pass
                finally:  # A stream that breaks off is billed as far as it came.
                    self._charge(stream.get(), received)
        return stream.get()

    def _charge(self, response: ModelResponse, received: transport.Received) -> None:
        meter = self._meter
        meter.charge(response, received, self._size)
        self._progress.note(
            model=response.model_name or self._model.model_name,
            input_tokens=meter.input_tokens,
            output_tokens=meter.output_tokens,
            usd=meter.usd,
        )

    def _check_uncut(self, response: ModelResponse, received: transport.Received) -> None:
        counted, url = response.usage.input_tokens, self._model.base_url or ""
        signed = received.body.get("system_fingerprint") == "fp_ollama"
        ollama = signed or self._model.system == "ollama"
        own_server = ollama or self._config.base_url or is_loopback(str(url))
        if not own_server or counted <= response.usage.cache_read_tokens:
            return
        density = len(self._text) / counted
        self._density = self._density or density
        # In an exchange, Ollama drops whole messages, the prompt first, at no telling count.
        dropped = signed and density > 1.5 * max(self._density, DENSE)
        window = self._config.window
        if dropped or replies.sits_at_a_context_length(self._text, counted, window, ollama):
            raise Problem(
                f"The server cut the prompt: the model saw {counted} tokens of about "
                f"{len(self._text) // SPARSE}. Raise its context length (for Ollama, "
                "OLLAMA_CONTEXT_LENGTH or num_ctx) and set the runtime's `window` to match."
            )

    async def _use(self, uses: list[ToolCallPart]) -> list[ToolReturnPart]:
        results = []
        for count, use in enumerate(uses):
            if count >= MAX_TOOLS_AT_ONCE:
                reply = f"Error: use at most {MAX_TOOLS_AT_ONCE} tools at once."
            elif tool := self._tools.get(use.tool_name):
                reply = await tool.run(use.args_as_dict())
            else:
                reply = "Error: there is no such tool."
            results.append(ToolReturnPart(use.tool_name, reply, use.tool_call_id))
        return results


def _tokens(text: str) -> int:
    return utf8_size(text) // DENSE + 1


def _definition(tool: Tool) -> ToolDefinition:
    return ToolDefinition(
        name=tool.name,
        description=tool.description,
        parameters_json_schema=tool.parameters,
        strict=False,
    )
