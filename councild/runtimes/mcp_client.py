"""This MCP client calls the tool of an `mcp` seat, and lends servers' tools to an `api` seat.

Each attempt has a connection of its own, so nothing of one council reaches another.
"""

import base64
import json
import os
import re
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client
from pydantic import ValidationError

from councild.model.base import Problem
from councild.model.config import McpServer
from councild.platform import processes
from councild.runtimes import Failure, agents, environment
from councild.runtimes.api.tools import MAX_REPLY, Tool, Workspace
from councild.runtimes.executors.inprocess import first_cause
from councild.runtimes.loopback import is_loopback

_MAX_PAGES = 20  # Of a list of tools.
_TEXT_TYPES = ("text/", "application/json")


async def ask(server: McpServer, folder: Path, tool: str, arguments: dict[str, str]) -> str:
    """Call one tool of a server that starts in `folder`, and return the text of its reply."""
    async with _connect(server, folder) as client:
        names = [each.name for each in await _list_tools(client)]
        if tool not in names:
            raise Problem(f"The MCP server has no tool `{tool}`, only {names}.")
        reply = await client.call_tool(tool, arguments)
    if reply.is_error:
        raise Failure("fatal", _text(reply)[:2000] or "The tool failed and gave no reason.")
    return _text(reply)


async def toolset(servers: Mapping[str, McpServer], stack: AsyncExitStack) -> list[Tool]:
    """The tools of these servers, usable until the stack closes."""
    tools = []
    taken = set(vars(Workspace))  # The seat's own tools are named after its methods.
    for name, server in servers.items():
        # An empty folder: a server may obey the files where it starts.
        folder = Path(
            stack.enter_context(
                tempfile.TemporaryDirectory(prefix="councild-mcp-", ignore_cleanup_errors=True)
            )
        )
        client = await stack.enter_async_context(_connect(server, folder))
        for tool in await _list_tools(client):
            label = agents.distinct(re.sub(r"[^A-Za-z0-9_-]", "_", f"{name}_{tool.name}"), taken)
            taken.add(label)
            run = partial(_use, client, tool.name)
            tools.append(Tool(label, tool.description or "", tool.input_schema, run))
    return tools


@asynccontextmanager
async def _connect(server: McpServer, folder: Path) -> AsyncIterator[Client]:
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as stderr:
        if server.url:
            transport = _over_http(server.url)
        elif server.command:
            transport = _over_stdio(server, folder, stderr)
        else:
            raise Problem("An MCP server needs a `command` or a `url`.")
        try:
            # A model reads the reply as text, so one that breaks its own schema still serves.
            async with Client(transport, validate_tool_results=False) as client:
                yield client
        except Exception as raised:
            error = first_cause(raised)
            if not isinstance(error, MCPError | OSError | httpx2.HTTPError | ValidationError):
                raise error from None
            stderr.seek(max(0, stderr.tell() - 1000))
            raise _failure(server, error, stderr.read().strip()) from error


@asynccontextmanager
async def _over_stdio(server: McpServer, folder: Path, stderr: Any) -> AsyncIterator[Any]:
    # To `env` the SDK adds PATH and a few others, such as HOME, and nothing else.
    env = processes.variables(environment.expand(server.env, os.environ), os.environ)
    program, *arguments = processes.command(server.command, env)
    launch = StdioServerParameters(command=program, args=arguments, env=env, cwd=folder)
    async with stdio_client(launch, stderr) as streams:
        yield streams


@asynccontextmanager
async def _over_http(url: str) -> AsyncIterator[Any]:
    """The attempt's timeout bounds a read. The SDK's own would end a long call after 300 s."""
    direct = httpx2.AsyncHTTPTransport() if is_loopback(url) else None  # It uses no proxy.
    async with (
        httpx2.AsyncClient(timeout=httpx2.Timeout(30, read=None), transport=direct) as http,
        streamable_http_client(url, http_client=http) as streams,
    ):
        yield streams


def _failure(server: McpServer, error: Exception, stderr: str) -> Failure:
    # Only the host, since the rest of an address may hold a token.
    name = httpx2.URL(server.url).host if server.url else server.command[0]
    message = f"MCP server {name}: {str(error) or type(error).__name__}\n{stderr}".strip()
    if isinstance(error, FileNotFoundError | PermissionError):
        return Failure("halted", message)
    dropped = isinstance(error, MCPError) and error.code == types.CONNECTION_CLOSED
    if isinstance(error, httpx2.TransportError) or (server.url and dropped):
        return Failure("transient", message)
    return Failure("fatal", message)


async def _list_tools(client: Client) -> list[types.Tool]:
    tools: list[types.Tool] = []
    cursor = None
    for _ in range(_MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


async def _use(client: Client, name: str, arguments: dict[str, Any]) -> str:
    try:
        reply = await client.call_tool(name, arguments)
        text = ("Error: " if reply.is_error else "") + _text(reply)
    except (MCPError, ValueError) as error:  # The latter is a reply that breaks the protocol.
        text = f"Error: {error}"
    return text if len(text) <= MAX_REPLY else f"{text[:MAX_REPLY]}\n[The rest was cut.]"


def _text(reply: types.CallToolResult) -> str:
    """Its text and embedded documents or, with neither, its structured content."""
    parts = (p.resource if isinstance(p, types.EmbeddedResource) else p for p in reply.content)
    text = "\n".join(filter(None, map(_part, parts)))
    if text.strip() or reply.structured_content is None:
        return text
    match reply.structured_content:
        case {"result": str(text), **rest} if not rest:  # How servers wrap a plain string.
            return text
        case content:
            return json.dumps(content, ensure_ascii=False)


def _part(part: object) -> str:
    match part:
        case types.TextContent() | types.TextResourceContents():
            return part.text
        case types.BlobResourceContents() if (part.mime_type or "").startswith(_TEXT_TYPES):
            return base64.b64decode(part.blob).decode(errors="replace")
    return ""
