"""A real MCP server for the tests: on stdio, or over HTTP on an inherited socket."""

import os
import socket
import sys
import time
from pathlib import Path

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, Tool


class Small(MCPServer):
    """It adds tools that break their own schema. `reply` sends back the result it is given."""

    async def list_tools(self):
        anything, promised = {"type": "object"}, {"type": "object", "required": ["promised"]}
        names = ("reply", "re.ply", "re_ply")
        echoes = [Tool(name=n, input_schema=anything, output_schema=promised) for n in names]
        return [*await super().list_tools(), *echoes]

    async def call_tool(self, name, arguments, context=None):
        if name == "reply":
            return CallToolResult.model_validate_json(arguments["prompt"])
        if name in ("re.ply", "re_ply"):
            return CallToolResult(content=[], structured_content={"result": name})
        return await super().call_tool(name, arguments, context)


server = Small("small")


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
def ponder(prompt: str) -> str:
    time.sleep(0.5)
    return "At last."


@server.tool(name="file")
def file(path: str) -> str:
    return path


@server.tool()
def hang(prompt: str) -> str:
    Path("pid.tmp").write_text(str(os.getpid()))
    Path("pid.tmp").rename("pid")
    time.sleep(120)
    return ""


if __name__ == "__main__":
    if sys.argv[1:]:
        config = uvicorn.Config(server.streamable_http_app(), log_level="error")
        listener = socket.create_server(("127.0.0.1", 0))
        print(listener.getsockname()[1], flush=True)
        uvicorn.Server(config).run([listener])
    else:
        server.run()
