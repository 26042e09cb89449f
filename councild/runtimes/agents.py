"""The kinds that seat a coding agent share these parts: their traits, the opening of a prompt, a
seat's MCP servers, and the reading of an agent's own settings.
"""

import json
import os
import re
from collections.abc import Container, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from councild.model.base import Problem
from councild.model.config import McpServer
from councild.platform import processes
from councild.runtimes import Job, Program, RuntimeConfig, RuntimeSpec, environment
from councild.runtimes.discovery import logins

STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.S)


def spec(kind: str, run: Program) -> RuntimeSpec:
    """Return the traits of a confined agent whose program has the name of its kind."""
    return RuntimeSpec(
        run=run,
        executable=kind,
        timeout=1200,
        is_metered=lambda config, model: True,
        is_agent=True,
        can_write=True,
        is_confined=True,
        takes_servers=True,
        can_search=lambda config: True,
        discover=partial(logins.discover, kind, RuntimeConfig(kind=kind)),
        preference=10,
    )


def prompt(job: Job) -> str:
    """The opening line also keeps a leading `/` from being taken for a command."""
    opening = f"Relative paths below are in the project's folder, {job.call.workspace}"
    return f"{opening}\n\n{job.call.prompt}"


def empty_folder(job: Job) -> Path:
    """A working directory from which a CLI can load nothing of the project's."""
    folder = job.folder / "empty"
    folder.mkdir(exist_ok=True)
    return folder


def servers(job: Job) -> dict[str, McpServer]:
    """The enabled MCP servers, each with a plain name and either a URL or a script to run.

    The script keeps keys out of process listings and away from each CLI's own `$` syntax. It
    leaves the workspace, where `npx` or `python -m` would find the project's code first.
    """
    prepared: dict[str, McpServer] = {}
    for title, server in job.config.mcp_servers.items():
        name = distinct(re.sub(r"[^A-Za-z0-9]+", "-", title), prepared)
        if server.url:
            prepared[name] = server
            continue
        env = environment.expand(server.env, os.environ)
        interpreter, script = processes.script(server.command, env, empty_folder(job))
        prepared[name] = McpServer(command=(*interpreter, job.write(f"mcp-{name}.script", script)))
    return prepared


def distinct(name: str, taken: Container[str]) -> str:
    """A name for a model's tool: of at most 64 characters, and numbered if it is taken."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    names = (name[: 64 - len(ending)] + ending for ending in endings)
    return next(each for each in names if each not in taken)


def home(env: Mapping[str, str]) -> Path:
    return Path(env.get(processes.HOME) or Path.home())


def settings(path: Path) -> dict[str, Any]:
    """A CLI's own JSON settings, which may have comments."""
    if not path.exists():
        return {}
    try:
        text = STRING_OR_COMMENT.sub(r"\1", path.read_text(encoding="utf-8-sig"))
        return dict(json.loads(text.strip() or "{}"))
    except (ValueError, TypeError) as error:
        raise Problem(f"{path} is not a JSON object: {error}. Mend that file.") from error
