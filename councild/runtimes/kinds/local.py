"""The kind `local` seats an embedded model, which needs no key and sends nothing anywhere.

The model lives in a child process (`programs/llama.py`): loading holds Python's global lock, so
even a thread would stall the daemon. The child stays a while after an answer, so that the next seat
reuses the model and the shared start of the prompt, and then gives its memory back.
"""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from councild.model.base import MAX_OUTPUT_BYTES, Problem
from councild.model.call import Call
from councild.model.config import RuntimeConfig
from councild.platform import processes
from councild.runtimes import (
    Failure,
    Found,
    Price,
    Progress,
    RuntimeSpec,
    Task,
    discovery,
    profiles,
)

MODEL = "unsloth/Qwen3.5-4B-GGUF:Q4_K_M"  # Apache-2.0; about 2.7 GB.
IDLE_SECONDS = 120
MAX_TOKENS = 4096
# A small model left to itself repeats until it is cut off. Both bounds halve at each nested list.
MAX_STRING = 800
MAX_ITEMS = 4


class _Local:
    def __init__(self, config: RuntimeConfig) -> None:
        self._config = config
        self._idle: dict[Process, tuple[str, asyncio.Task[None]]] = {}  # Its model and its timer.

    async def work(self, call: Call, progress: Progress) -> None:
        model = self._model(call)
        progress.note(model=model, usd=0.0)
        child = await self._child(model)
        try:
            reply = await _ask(child, _request(call, self._config))
        except BaseException:
            await _end(child)
            raise
        self._idle[child] = model, asyncio.create_task(self._retire(child))
        _read(reply, progress)

    def _model(self, call: Call) -> str:
        if not (find_spec("xllamacpp") and find_spec("huggingface_hub")):
            raise Failure("halted", "The embedded model needs an extra: install councild[local].")
        if call.writable:
            raise Problem("The embedded model has no tools, so it cannot implement a plan.")
        own = profiles.model_name(self._config) or MODEL
        if call.model not in (None, own, *self._config.models):  # A project starts no download.
            raise Problem(f"{call.model} is not among this runtime's `models`.")
        return call.model or own

    async def _child(self, model: str) -> Process:
        while self._idle:
            child, (held, timer) = self._idle.popitem()
            timer.cancel()
            if held == model and child.returncode is None:
                return child
            await _end(child)
        window = str(profiles.window(self._config))
        return await asyncio.create_subprocess_exec(
            # -P: import nothing from the working folder, which may be a stranger's project.
            *(sys.executable, "-P", "-m", "councild.runtimes.programs.llama", model, window),
            stdin=PIPE,
            stdout=PIPE,
            limit=MAX_OUTPUT_BYTES,
            **processes.apart(),
        )

    async def _retire(self, child: Process) -> None:
        try:
            await asyncio.sleep(IDLE_SECONDS)
        finally:  # Also when the event loop closes.
            if child in self._idle and self._idle[child][1] is asyncio.current_task():
                del self._idle[child]
                await _end(child)


async def _ask(child: Process, request: dict[str, Any]) -> dict[str, Any]:
    assert child.stdin and child.stdout
    child.stdin.write(json.dumps(request).encode() + b"\n")
    if line := await child.stdout.readline():
        return dict(json.loads(line))
    code = await child.wait()
    raise Problem(f"The model's process ended with status {code}. It may have run out of memory.")


async def _end(child: Process) -> None:
    with suppress(ProcessLookupError):
        child.kill()
    await child.wait()


def _request(call: Call, config: RuntimeConfig) -> dict[str, Any]:
    request = {
        "messages": [{"role": "user", "content": call.prompt}],
        "max_tokens": config.max_tokens or MAX_TOKENS,
        "temperature": 0.3,
        "chat_template_kwargs": {"enable_thinking": False},  # Minutes of it, on a CPU.
    }
    if call.schema:
        schema = {"name": "answer", "schema": bounded(call.schema)}
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    return request


def _read(reply: dict[str, Any], progress: Progress) -> None:
    if error := reply.get("error"):
        if error.get("type") == "exceed_context_size_error":
            raise Problem(
                f"The prompt has {error['n_prompt_tokens']} tokens, and the model's window holds "
                f"{error['n_ctx']}. Name fewer artifacts, or raise the runtime's `window`."
            )
        raise Problem(error["message"])
    choice, usage = reply["choices"][0], reply["usage"]
    progress.note(
        text=choice["message"]["content"] or "",
        input_tokens=usage["prompt_tokens"],
        output_tokens=usage["completion_tokens"],
    )
    if choice["finish_reason"] == "length":
        raise Failure("unusable", "The answer was cut off by `max_tokens` or the `window`.")
    if not progress.result.text.strip():
        raise Failure("unusable", "The answer was empty.")


def bounded(schema: Any, depth: int = 0) -> Any:
    """A JSON Schema in which every string and list has a greatest length."""
    if not isinstance(schema, dict):
        return schema
    result = dict(schema)
    if schema.get("type") == "string" and not schema.keys() & {"enum", "const"}:
        result.setdefault("maxLength", MAX_STRING >> depth)
    if schema.get("type") == "array":
        result.setdefault("maxItems", max(MAX_ITEMS >> depth, schema.get("minItems", 1)))
        result["items"] = bounded(schema.get("items", {}), depth + 1)
    if "properties" in schema:
        result["properties"] = {k: bounded(v, depth) for k, v in schema["properties"].items()}
        result.setdefault("additionalProperties", False)
    if "$defs" in schema:
        result["$defs"] = {k: bounded(v, depth + 1) for k, v in schema["$defs"].items()}
    for key in schema.keys() & {"anyOf", "oneOf", "allOf"}:
        result[key] = [bounded(choice, depth) for choice in schema[key]]
    return result


def _require(config: RuntimeConfig, environ: Mapping[str, str]) -> None:
    if not find_spec("xllamacpp"):
        raise Problem(
            "The embedded model is not installed. Install councild with its `local` extra."
        )


def _examine(config: RuntimeConfig, environ: Mapping[str, str]) -> str:
    model = profiles.model_name(config) or MODEL
    if not (model.lower().endswith(".gguf") and (model[0] in "~." or Path(model).anchor)):
        return f"{model}, downloaded on first use"
    if not Path(model).expanduser().is_file():
        raise Problem(f"{model} does not exist. Set `model` to a GGUF file or a hub name.")
    return model


def _discover(environ: Mapping[str, str]) -> list[Found]:
    found = discovery.diagnose("local", RuntimeConfig(kind="local"), environ)
    return [found] if found.ready else []


SPEC = RuntimeSpec(
    run=Task(lambda config: _Local(config).work),
    transport="embedded model, on this machine",
    model=MODEL,
    window=16_384,
    timeout=1800,
    concurrency=1,
    price=Price(input=0, output=0),
    is_small=True,
    is_confined=True,
    takes_schema=True,
    require=_require,
    examine=_examine,
    discover=_discover,
    preference=90,
    opt_in="Enable the embedded model? Its first council downloads about 2.7 GB.",
)
