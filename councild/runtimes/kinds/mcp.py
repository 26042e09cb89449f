"""The kind `mcp` seats one tool of an MCP server, which it reaches through `mcp_client`."""

from councild.model.base import MAX_OUTPUT_BYTES
from councild.model.config import McpServer
from councild.runtimes import (
    BadSetting,
    Call,
    Failure,
    Problem,
    Progress,
    RuntimeConfig,
    RuntimeSpec,
    Task,
    Work,
)


def prepare(config: RuntimeConfig) -> Work:
    from councild.runtimes import mcp_client

    server = McpServer(command=config.command, url=config.url, env=config.env)

    async def work(call: Call, progress: Progress) -> None:
        if not config.tool:
            raise Problem("An mcp runtime needs `tool`: the server's tool that answers a prompt.")
        progress.note(model=config.model)
        arguments = {config.argument: call.prompt}
        text = await mcp_client.ask(server, call.workspace, config.tool, arguments)
        if not text.strip():
            raise Failure("unusable", "The answer was empty.")
        if len(text) > MAX_OUTPUT_BYTES:
            raise Problem(f"The answer is over {MAX_OUTPUT_BYTES >> 20} MB.")
        progress.note(text=text)

    return work


def _check(config: RuntimeConfig) -> None:
    if bool(config.command) == bool(config.url):
        raise BadSetting("needs either `command` or `url`", "Set exactly one.")


SPEC = RuntimeSpec(
    run=Task(prepare),
    transport="MCP tool",
    takes=("command", "url"),
    needs={"tool": "Name the server's tool that answers."},
    check=_check,
)
