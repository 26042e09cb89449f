import asyncio
import json
import sys
from importlib.util import find_spec
from pathlib import Path

import jsonschema
import pytest

from councild.model.config import RuntimeConfig
from councild.model.opinion import Opinion
from councild.runtimes.executors.base import create
from councild.runtimes.kinds import local
from councild.runtimes.programs import llama
from tests import system, tiny_model
from tests.runtimes.attempts import answer, attempt, call_in, folder, until

LOADS = system.not_under_wine("llama.cpp hangs under Wine as it starts, for no cause that we found")
needs_extra = pytest.mark.skipif(not find_spec("xllamacpp"), reason="needs the extra `local`")
SCHEMA = {
    "type": "object",
    "properties": {
        "position": {"type": "string", "enum": ["support", "oppose"]},
        "summary": {"type": "string"},
        "risks": {"type": "array", "items": {"type": "string"}},
    },
    "required": ["position", "summary", "risks"],
}


def seat(model=tiny_model.PATH, **settings):
    return create(RuntimeConfig(kind="local", model=model, window=1024, **settings))


@pytest.fixture
def children(monkeypatch):
    started, start = [], asyncio.create_subprocess_exec

    async def recording(*arguments, **options):
        started.append(await start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", recording)
    return started


@tiny_model.needed
def test_answers_fit_the_schema_and_share_one_process(tmp_path, monkeypatch, children):
    monkeypatch.setattr(local, "MAX_STRING", 40)
    runtime = seat()

    async def twice():
        return [await attempt(runtime, tmp_path, schema=SCHEMA) for _ in range(2)]

    for result in asyncio.run(twice()):
        assert (result.fault, result.usd) == (None, 0)
        assert result.input_tokens and result.output_tokens
        jsonschema.validate(json.loads(result.text), local.bounded(SCHEMA))
    assert [child.returncode for child in children] == [-9]


@tiny_model.needed
def test_an_idle_model_gives_its_memory_back(tmp_path, monkeypatch, children):
    monkeypatch.setattr(local, "IDLE_SECONDS", 0)
    runtime = seat(max_tokens=2)

    async def after_a_pause():
        for _ in range(2):
            result = await attempt(runtime, tmp_path, schema=SCHEMA)
            await until(lambda: children[-1].returncode)
        return result

    result = asyncio.run(after_a_pause())
    assert (result.fault, result.output_tokens, len(children)) == ("unusable", 2, 2)


@tiny_model.needed
def test_a_prompt_beyond_the_window_is_refused(tmp_path):
    result = answer(seat(), tmp_path, shared="word " * 3000)
    assert result.fault == "fatal"
    assert "window holds 1024" in result.error


@tiny_model.needed
def test_cancelling_ends_the_process(tmp_path, children):
    runtime, scratch = seat(), folder(tmp_path)

    async def cancelled():
        await runtime.start(scratch, call_in(tmp_path))
        await until(lambda: children)
        await runtime.cancel(scratch)
        return (await runtime.inspect(scratch)).fault, children[0].returncode

    assert asyncio.run(cancelled()) == ("cancelled", 1 if system.WINDOWS else -9)


@needs_extra
@pytest.mark.parametrize(
    ("name", "cause"), [system.case(LOADS, "junk.gguf", "whole GGUF"), ("no.gguf", "not exist")]
)
def test_a_bad_model_file_is_named(tmp_path, name, cause):
    (tmp_path / "junk.gguf").write_text("Not a model.")
    result = answer(seat(str(tmp_path / name)), tmp_path)
    assert result.fault == "fatal"
    assert name in result.error
    assert cause in result.error


@needs_extra
def test_a_project_cannot_choose_a_model_to_download(tmp_path, children):
    result = answer(seat("mine.gguf"), tmp_path, model="stranger/model")
    assert (result.fault, children) == ("fatal", [])


def test_a_missing_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    result = answer(seat("mine.gguf"), tmp_path)
    assert result.fault == "halted"
    assert "councild[local]" in result.error


@needs_extra
@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("owner/repo", "m-Q4_K_M.gguf"),
        ("owner/repo:f16", "m-F16.gguf"),
        ("owner/repo:Q8_0", "big/m-q8_0-00001-of-00002.gguf"),
        ("owner/repo/m-BF16.gguf", "m-BF16.gguf"),
        ("owner/repo:m-BF16.gguf", "m-BF16.gguf"),
    ],
)
def test_a_hub_name_finds_its_file_in_the_cache_when_offline(tmp_path, monkeypatch, name, file):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    repository, commit = tmp_path / "models--owner--repo", "a" * 40
    snapshot = repository / "snapshots" / commit
    (snapshot / "big").mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(commit)
    parts = [f"big/m-q8_0-0000{n}-of-00002" for n in (1, 2)]
    for stem in ("m-Q4_K_M", "m-UD-Q4_K_M", "m-F16", "m-BF16", *parts):
        Path(snapshot, f"{stem}.gguf").touch()
    assert llama.locate(name) == snapshot / file


def test_no_string_or_list_of_an_opinion_is_left_unbounded():
    def unbounded(node):
        if not isinstance(node, dict | list):
            return 0
        if isinstance(node, list):
            return sum(map(unbounded, node))
        is_open = node.get("type") in ("string", "array")
        is_open = is_open and not node.keys() & {"enum", "maxLength", "maxItems"}
        return is_open + unbounded(list(node.values()))

    schema = Opinion.model_json_schema()
    assert unbounded(schema) > 20
    assert unbounded(local.bounded(schema)) == 0
