"""Driving a runtime as the daemon does."""

import asyncio
import tempfile
from pathlib import Path

from councild.model.call import Call


def folder(parent):
    return Path(tempfile.mkdtemp(dir=parent))


def call_in(parent, **fields):
    defaults = {"shared": "The pack. ", "task": "The task.", "schema": {}}
    return Call(**{**defaults, "workspace": folder(parent), **fields})


async def attempt(runtime, parent, **fields):
    scratch = folder(parent)
    await runtime.start(scratch, call_in(parent, **fields))
    return await runtime.inspect(scratch)


def answer(runtime, parent, **fields):
    return asyncio.run(attempt(runtime, parent, **fields))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
