"""This program asks an agent one question over the Agent Client Protocol.

    python -P acp_client.py OPTIONS PROGRAM [ARGUMENT...] < PROMPT

It prints each message of the agent as a line of JSON, and last any `refusal` that ended the call.
`kinds/acp.py` reads those. OPTIONS is a JSON object of the values to choose, by the protocol's
categories. The agent stays in this tree of processes, so the supervisor ends both.
"""

import asyncio
import json
import os
import sys
from typing import Any, cast

import acp
from acp import schema
from acp.connection import StreamDirection, StreamEvent
from acp.core import DEFAULT_STDIO_BUFFER_LIMIT_BYTES, ClientSideConnection

from councild.platform import processes


class Client:
    """It offers the agent no files and no terminal, and refuses whatever the agent asks to do."""

    async def request_permission(
        self, options: list[schema.PermissionOption], **_: Any
    ) -> schema.RequestPermissionResponse:
        no = next((option.option_id for option in options if option.kind == "reject_once"), None)
        return schema.RequestPermissionResponse(
            outcome=schema.AllowedOutcome(outcome="selected", option_id=no)
            if no
            else schema.DeniedOutcome(outcome="cancelled")
        )

    async def session_update(self, **_: Any) -> None:
        """`record` has already printed it."""


def record(event: StreamEvent) -> None:
    if event.direction is StreamDirection.INCOMING:
        print(json.dumps(event.message), flush=True)


async def choose(
    agent: ClientSideConnection, session: schema.NewSessionResponse, chosen: dict[str, str]
) -> None:
    """The options change with the model. Only a model that the agent refuses ends the call."""
    options = session.config_options or []
    for category, value in chosen.items():
        if option := next((each for each in options if each.category == category), None):
            try:
                reply = await agent.set_config_option(option.id, session.session_id, value)
                options = reply.config_options
            except acp.RequestError:
                if category == "model":
                    raise


async def ask(prompt: str, chosen: dict[str, str], command: list[str]) -> None:
    spawned = acp.spawn_stdio_transport(
        *processes.command(command, os.environ),
        env=os.environ,
        stderr=None,
        limit=DEFAULT_STDIO_BUFFER_LIMIT_BYTES,
    )
    async with spawned as (reader, writer, _):
        client = cast(acp.Client, Client())
        async with acp.connect_to_agent(client, writer, reader, observers=[record]) as agent:
            await agent.initialize(acp.PROTOCOL_VERSION)
            session = await agent.new_session(os.getcwd(), mcp_servers=[])
            await choose(agent, session, chosen)
            text = schema.TextContentBlock(type="text", text=prompt)
            await agent.prompt(session.session_id, [text])


if __name__ == "__main__":
    try:
        asyncio.run(ask(sys.stdin.buffer.read().decode(), json.loads(sys.argv[1]), sys.argv[2:]))
    except acp.RequestError as error:
        print(json.dumps({"refusal": error.to_error_obj()}))
        sys.exit(1)
    except ConnectionError:
        sys.exit("The agent ended before it had answered.")
    except (OSError, ValueError) as error:
        sys.exit(f"The agent gave no answer: {error}")
