"""A real MCP server for the tests: on stdio, or over HTTP on an inherited socket."""

import os
import socket
import sys
import time
from pathlib import Path

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("small")


@server.tool()
def shout(question: str) -> str:
    """Repeat a text in capitals."""
    return question.upper()


@server.tool()
def surroundings(prompt: str) -> str:
    return " ".join([str(Path.cwd()), *os.environ])


@server.tool()
def refuse(prompt: str) -> str:
    raise ToolError("The quota is used up.")


@server.tool()
def hang(prompt: str) -> str:
    Path("pid.tmp").write_text(str(os.getpid()))
    Path("pid.tmp").rename("pid")
    time.sleep(120)
    return ""


if __name__ == "__main__":
    if sys.argv[1:]:
        config = uvicorn.Config(server.streamable_http_app(), log_level="error")
        uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
    else:
        server.run()
