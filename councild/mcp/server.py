"""This module serves one project's tools through the MCP SDK, and turns problems into errors."""

import asyncio
import difflib
import functools
import inspect
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import Tool, ToolAnnotations

from councild.client.front_ends.mcp import AgentClient
from councild.mcp.tools import Tools
from councild.model.base import Problem

INSTRUCTIONS = (
    "Independent opinions on a decision, a plan or a change, from a council of models and people. "
    "`search` for an earlier council; otherwise `convene`, `wait`, then `read_decision`. "
    "For code: `review`, `wait`, `findings`, mend them, and `review` again. "
    "Only `decided` is a decision. Held sessions, gates, vetoes, dismissals and budgets are for "
    "the user: tell them what waits, and do not run `councild approve` or `dismiss` for them."
)
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_SPENDS = ToolAnnotations(read_only_hint=False, destructive_hint=False)


def _explaining(tool: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
    """The SDK hides the message of every exception but its own."""

    @functools.wraps(tool)
    async def call(**arguments: Any) -> Any:
        try:
            if inspect.iscoroutinefunction(tool):
                return await tool(**arguments)
            return await asyncio.to_thread(tool, **arguments)
        except Problem as problem:
            raise ToolError(str(problem)) from problem

    return call


class _Strict(MCPServer[None]):
    """The SDK ignores an argument that it does not know, so a misspelt cap would be no cap."""

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema["additionalProperties"] = False
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for tool in await self.list_tools():
            known = list(tool.input_schema["properties"])
            if tool.name == name and (unknown := [key for key in arguments if key not in known]):
                [nearest] = difflib.get_close_matches(unknown[0], known, n=1, cutoff=0)
                raise ToolError(
                    f"`{name}` has no argument {unknown[0][:80]!r}, so nothing was done. "
                    f"The nearest is `{nearest}`. It takes {', '.join(known)}."
                )
        return await super().call_tool(name, arguments, context)


def serve(project: Path | None) -> None:
    tools = Tools(AgentClient(project))
    server = _Strict(
        "councild", instructions=INSTRUCTIONS, version=version("councild"), log_level="WARNING"
    )
    offered: dict[Callable[..., Any], ToolAnnotations] = {
        tools.convene: _SPENDS,
        tools.review: _SPENDS,
        tools.findings: _READS,
        tools.check: _READS,
        tools.wait: _SPENDS,
        tools.read_decision: _READS,
        tools.add_opinion: _SPENDS,
        tools.list_councils: _READS,
        tools.search: _READS,
    }
    for tool, hints in offered.items():
        server.add_tool(_explaining(tool), description=inspect.getdoc(tool), annotations=hints)
    server.run()
