"""A seat behind a model API: one request, or a bounded exchange when the model uses tools.

This calls pydantic-ai's models and not its agents, which retry on their own, cost more CPU than
the request does, and check the network for updates.
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from typing import Any, cast, get_args

from pydantic_ai import exceptions as errors
from pydantic_ai.direct import model_request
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

from councild.model.base import Problem
from councild.model.call import Call, Fault
from councild.model.config import RuntimeConfig
from councild.runtimes import faults, profiles
from councild.runtimes.base import Runtime
from councild.runtimes.inprocess import Failure, InProcess, Progress
from councild.runtimes.providers import Clients
from councild.runtimes.tools import Tool, Workspace

MAX_REQUESTS = 12
MAX_REQUESTS_TO_IMPLEMENT = 80
MAX_TOOLS_AT_ONCE = 8
_ANSWER_NOW = "You can use no more tools. Give your final answer now, in the form asked for."

# The first match wins. Errors that match none go by their HTTP status.
_FAULTS: tuple[tuple[type[Exception], Fault], ...] = (
    (errors.ModelQuotaExceededError, "fatal"),  # OpenAI reports an empty account as 429.
    (errors.ModelConnectionError, "transient"),
    (errors.ModelEmptyResponseError, "unusable"),
    (errors.ModelRateLimitError, "transient"),
    (errors.ModelUnavailableError, "transient"),
)


def create(config: RuntimeConfig) -> Runtime:
    clients = Clients(config)
    for model in (None, *config.models):
        with suppress(Exception):  # Each attempt tries again, and reports why it cannot.
            clients.build(model)
            profiles.price(config, model)

    async def work(call: Call, progress: Progress) -> None:
        model = clients.ready.get(call.model) or await asyncio.to_thread(clients.build, call.model)
        await _Exchange(config, model, call, progress).run()

    return InProcess(work, profiles.timeout(config))


class _Exchange:
    """The requests of one attempt, and what they have cost."""

    def __init__(self, config: RuntimeConfig, model: Model, call: Call, progress: Progress) -> None:
        self._config = config
        self._model = model
        self._call = call
        self._progress = progress
        self._price = profiles.price(config, call.model)
        self._workspace = Workspace(call)
        self._tools: dict[str, Tool] = {}
        self._messages: list[ModelMessage] = [ModelRequest([UserPromptPart(self._prompt())])]
        self._costs: list[float | None] = []

    async def run(self) -> None:
        if self._call.writable and not self._config.tools:
            raise Problem("This runtime cannot implement a plan, since it has `tools: false`.")
        tools = self._workspace.tools() if self._config.tools else []
        async with AsyncExitStack() as servers:
            if self._config.mcp_servers:
                from councild.runtimes import mcp

                tools += await mcp.toolset(self._config.mcp_servers, servers)
            self._tools = {tool.name: tool for tool in tools}
            response = await self._converse()
        self._progress.note(text=response.text or "")
        _check_whole(response)

    async def _converse(self) -> ModelResponse:
        last = False
        while True:
            response = await self._request(last)
            paused = response.state == "suspended"  # In the middle of a long web search.
            if last or response.finish_reason == "length" or not (response.tool_calls or paused):
                return response
            replies = await self._use(response.tool_calls)
            left = self._requests_left(response, replies)
            if left < 1:
                cap = self._call.max_usd
                raise Failure("fatal", f"Stopped: another request would pass the cap of ${cap:g}.")
            self._messages.append(response)
            self._progress.note(
                files_read=tuple(sorted(self._workspace.files_read)),
                read_whole=tuple(sorted(self._workspace.read_whole)),
            )
            last = left < 2
            if not paused:
                notice = [UserPromptPart(_ANSWER_NOW)] if last else []
                parts: list[ModelRequestPart] = [*replies, *notice]
                self._messages.append(ModelRequest(parts))

    def _prompt(self) -> str | list[UserContent]:
        if self._model.system == "anthropic" and self._call.shared.strip() and self._call.task:
            return [self._call.shared, CachePoint(), self._call.task]
        return self._call.prompt

    async def _request(self, last: bool) -> ModelResponse:
        parameters = ModelRequestParameters(
            function_tools=[_definition(tool) for tool in self._tools.values()],
            native_tools=[WebSearchTool()] if self._config.web else [],
        )
        try:
            response = await model_request(
                self._model,
                self._messages,
                model_settings=self._settings(last),
                model_request_parameters=parameters,
            )
        except errors.ModelAPIError as error:
            raise _failure(error) from error
        except errors.UserError as error:
            raise Problem(str(error)) from error
        self._record(response)
        return response

    def _settings(self, last: bool) -> ModelSettings:
        settings = ModelSettings(timeout=profiles.timeout(self._config))
        if getattr(getattr(self._model, "client", None), "max_retries", None) != 0:
            settings["max_retries"] = 0
        if self._config.max_tokens:
            settings["max_tokens"] = self._config.max_tokens
        if effort := self._call.effort or self._config.effort:
            if effort not in get_args(ThinkingEffort):
                known = ", ".join(get_args(ThinkingEffort))
                raise Problem(f"`{effort}` is not an effort. Use one of: {known}.")
            settings["thinking"] = cast(ThinkingEffort, effort)
        if self._model.system == "anthropic" and len(self._messages) > 1:
            settings["cache"] = True  # Each round trip resends all the earlier ones.
        if last:
            settings["tool_choice"] = "none"
        return settings

    def _record(self, response: ModelResponse) -> None:
        self._costs.append(self._cost(response))
        known = [cost for cost in self._costs if cost is not None]
        before = self._progress.result
        self._progress.note(
            model=response.model_name or self._model.model_name,
            input_tokens=before.input_tokens + response.usage.input_tokens,
            output_tokens=before.output_tokens + response.usage.output_tokens,
            usd=sum(known) if len(known) == len(self._costs) else None,
        )

    def _cost(self, response: ModelResponse) -> float | None:
        usage = response.usage
        if not self._config.price:
            if usage.cost is not None:  # A gateway's own figure.
                return float(usage.cost)
            with suppress(LookupError, ValueError):
                return float(response.cost().total_price)
        if self._price is None or usage.unmeasured_requests:
            return None
        return self._price.of(usage.input_tokens, usage.output_tokens)

    def _requests_left(self, response: ModelResponse, replies: list[ToolReturnPart]) -> float:
        limit = MAX_REQUESTS_TO_IMPLEMENT if self._call.writable else MAX_REQUESTS
        left: float = limit - len(self._costs)
        spent, cap, latest = self._progress.result.usd, self._call.max_usd, self._costs[-1]
        if cap is None or spent is None or not latest:
            return left
        added = response.usage.output_tokens + sum(len(str(r.content)) for r in replies) // 4
        following = latest + (self._price.of(added, 0) if self._price else 0)
        return min(left, (cap - spent) / following)

    async def _use(self, uses: list[ToolCallPart]) -> list[ToolReturnPart]:
        replies = []
        for count, use in enumerate(uses):
            if count >= MAX_TOOLS_AT_ONCE:
                reply = f"Error: use at most {MAX_TOOLS_AT_ONCE} tools at once."
            elif tool := self._tools.get(use.tool_name):
                reply = await tool.run(use.args_as_dict())
            else:
                reply = "Error: there is no such tool."
            replies.append(ToolReturnPart(use.tool_name, reply, use.tool_call_id))
        return replies


def _definition(tool: Tool) -> ToolDefinition:
    return ToolDefinition(
        name=tool.name,
        description=tool.description,
        parameters_json_schema=tool.parameters,
        strict=False,
    )


def _check_whole(response: ModelResponse) -> None:
    if response.finish_reason == "length":
        raise Failure("unusable", "The answer was cut off at the token limit (`max_tokens`).")
    if response.finish_reason in ("content_filter", "error"):
        reason = (response.provider_details or {}).get("finish_reason", response.finish_reason)
        raise Failure("unusable", f"The provider ended the answer early: {reason}.")
    if response.tool_calls or response.state == "suspended":
        raise Failure("unusable", "The model kept using tools and gave no answer.")
    if response.state != "complete":
        raise Failure("transient", "The connection closed in the middle of the answer.")
    if not (response.text or "").strip():
        raise Failure("unusable", "The answer was empty.")


def _failure(error: errors.ModelAPIError) -> Failure:
    fault = next((fault for kind, fault in _FAULTS if isinstance(error, kind)), None)
    if not isinstance(error, errors.ModelHTTPError):
        rejected = errors.ModelRequestRejectedError, errors.ModelInvalidResponseError
        fault = fault or ("fatal" if isinstance(error, rejected) else "transient")
        return Failure(fault, _with_root_cause(error), error.retry_after)
    wait = faults.retry_after(error.headers or {})
    return Failure(
        fault or faults.from_status(error.status_code),
        f"HTTP {error.status_code}: {_message(error.body)}",
        error.retry_after if wait is None else wait,
    )


def _message(body: Any) -> str:
    """The sentence in an error's body, which providers nest under `error`, `message` or both."""
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = body.get("message") or inner
    return str(body or "no message")[:2000]


def _with_root_cause(error: BaseException) -> str:
    """An SDK says only "Connection error."; the reason is at the end of its chain."""
    root = error
    while root.__cause__ and str(root.__cause__):
        root = root.__cause__
    return str(error) if str(root) in str(error) else f"{error} ({root})"
