"""The client side of MCP: a seat behind a server's tool, and servers' tools for an API seat.

Each attempt has a connection of its own, so nothing of one council reaches another.
"""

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

from councild.model.base import MAX_OUTPUT_BYTES, Problem
from councild.model.call import Call
from councild.model.config import McpServer, RuntimeConfig
from councild.runtimes import environment, profiles
from councild.runtimes.base import Runtime
from councild.runtimes.inprocess import Failure, InProcess, Progress, first_cause
from councild.runtimes.tools import MAX_REPLY, Tool

_MAX_PAGES = 20  # Of a list of tools.


def create(config: RuntimeConfig) -> Runtime:
    server = McpServer(command=config.command, url=config.url, env=config.env)

    async def work(call: Call, progress: Progress) -> None:
        if not config.tool:
            raise Problem("An mcp runtime needs `tool`: the server's tool that answers a prompt.")
        progress.note(model=config.model)
        async with _connect(server, call.workspace) as client:
            names = [tool.name for tool in await _list_tools(client)]
            if config.tool not in names:
                raise Problem(f"The MCP server has no tool `{config.tool}`, only {names}.")
            reply = await client.call_tool(config.tool, {config.argument: call.prompt})
        text = _text(reply)
        if reply.is_error:
            raise Failure("fatal", text[:2000] or "The tool failed and gave no reason.")
        if not text.strip():
            raise Failure("unusable", "The answer was empty.")
        if len(text) > MAX_OUTPUT_BYTES:
            raise Problem(f"The answer is over {MAX_OUTPUT_BYTES >> 20} MB.")
        progress.note(text=text)

    return InProcess(work, profiles.timeout(config))


async def toolset(servers: Mapping[str, McpServer], stack: AsyncExitStack) -> list[Tool]:
    """The tools of these servers, usable until the stack closes."""
    tools = []
    for name, server in servers.items():
        # An empty folder: a server may obey the files where it starts.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="councild-mcp-")))
        client = await stack.enter_async_context(_connect(server, folder))
        for tool in await _list_tools(client):
            label = re.sub(r"[^A-Za-z0-9_-]", "_", f"{name}_{tool.name}")[:64]
            run = partial(_use, client, tool.name)
            tools.append(Tool(label, tool.description or "", tool.input_schema, run))
    return tools


@asynccontextmanager
async def _connect(server: McpServer, folder: Path) -> AsyncIterator[Client]:
    with tempfile.TemporaryFile("w+", errors="replace") as stderr:
        if server.url:
            client = Client(server.url)
        elif server.command:
            # To `env` the SDK adds HOME, LOGNAME, PATH, SHELL, TERM and USER, and nothing else.
            program, *arguments = server.command
            env = environment.expand(server.env, os.environ)
            launch = StdioServerParameters(command=program, args=arguments, env=env, cwd=folder)
            client = Client(stdio_client(launch, stderr))
        else:
            raise Problem("An MCP server needs a `command` or a `url`.")
        try:
            async with client:
                yield client
        except Exception as raised:
            error = first_cause(raised)
            if not isinstance(error, MCPError | OSError | httpx2.HTTPError):
                raise error from None
            stderr.seek(max(0, stderr.tell() - 1000))
            raise _failure(server, error, stderr.read().strip()) from error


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
    except MCPError as error:
        return f"Error: {error}"
    text = ("Error: " if reply.is_error else "") + _text(reply)
    return text if len(text) <= MAX_REPLY else f"{text[:MAX_REPLY]}\n[The rest was cut.]"


def _text(reply: types.CallToolResult) -> str:
    return "\n".join(part.text for part in reply.content if isinstance(part, types.TextContent))
