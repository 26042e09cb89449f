import subprocess
import sys

import pytest

from councild.model.call import ASSUMED_PRICE
from councild.model.config import Price, RuntimeConfig
from councild.runtimes import profiles, registry


@pytest.mark.parametrize(
    ("settings", "family"),
    [
        ({"kind": "api", "model": "anthropic:claude-sonnet-4-5"}, "anthropic"),
        ({"kind": "api", "model": "openai:o3-mini"}, "openai"),
        ({"kind": "api", "model": "openai-chat:Qwen3:8b"}, "qwen"),
        ({"kind": "api", "model": "openai-chat:house-model"}, None),
        ({"kind": "api", "model": "ollama:dolphin"}, None),
        ({"kind": "api", "model": "openrouter:meta-llama/llama-4-scout"}, "meta"),
        ({"kind": "api", "model": "bedrock:us.anthropic.claude-opus-4-v1:0"}, "anthropic"),
        ({"kind": "api", "model": "groq:deepseek-r1-distill-qwen-32b"}, "deepseek"),
        ({"kind": "api", "model": "openai:gpt-5", "family": "mine"}, "mine"),
        ({"kind": "local", "model": "/opt/llama.cpp/gemma-3-4b.gguf"}, "google"),
        ({"kind": "local"}, "qwen"),
        ({"kind": "claude"}, "anthropic"),
        ({"kind": "codex", "model": "devstral"}, "mistral"),
        ({"kind": "opencode"}, None),
    ],
)
def test_a_family_comes_from_the_setting_the_model_or_the_maker(settings, family):
    assert profiles.family(RuntimeConfig(**settings)) == family


@pytest.mark.parametrize(
    ("settings", "model"),
    [
        ({"kind": "api", "model": "anthropic:claude-sonnet-4-5"}, None),
        ({"kind": "api", "model": "anthropic:unlisted"}, "claude-sonnet-4-5"),
        ({"kind": "claude"}, "claude-sonnet-4-5"),
        ({"kind": "opencode"}, "anthropic/claude-sonnet-4-5"),
    ],
)
def test_a_listed_model_has_its_price_on_any_runtime(settings, model):
    assert profiles.price(RuntimeConfig(**settings), model) == Price(input=3, output=15)


@pytest.mark.parametrize(
    ("settings", "is_metered"),
    [
        ({"kind": "codex"}, True),
        ({"kind": "gemini"}, True),
        ({"kind": "opencode", "model": "house/box"}, True),
        ({"kind": "api", "model": "openai-chat:box"}, True),
        ({"kind": "api", "model": "ollama:box", "base_url": "https://ollama.example/v1"}, True),
        ({"kind": "api", "model": "box", "base_url": "http://localhost.example/v1"}, True),
        ({"kind": "api", "model": "box", "base_url": "http://[::1]:8080/v1"}, False),
        ({"kind": "api", "model": "box", "base_url": "http://localhost:1234/v1"}, False),
        ({"kind": "opencode", "model": "ollama/box"}, False),
        ({"kind": "claude", "subscription": True}, False),
        ({"kind": "command"}, False),
        ({"kind": "mcp"}, False),
    ],
)
def test_an_unknown_price_is_assumed_where_tokens_are_paid_for(settings, is_metered):
    assert profiles.price(RuntimeConfig(**settings)) is (ASSUMED_PRICE if is_metered else None)


def test_a_price_may_be_zero():
    free = Price(input=0, output=0)
    assert profiles.price(RuntimeConfig(kind="api", model="openai:gpt-5", price=free)) == free
    assert profiles.price(RuntimeConfig(kind="local")) == free


def test_the_window_of_several_models_is_the_smallest():
    small, large = "openai:gpt-4o", "openai:gpt-5"
    assert profiles.window(RuntimeConfig(kind="api", model=large, models=(small,))) == 128_000
    assert profiles.window(RuntimeConfig(kind="api", model=large, window=99)) == 99
    assert profiles.window(RuntimeConfig(kind="command")) is None


@pytest.mark.parametrize("kind", registry.names())
def test_every_kind_has_limits_that_a_setting_replaces(kind):
    default, chosen = RuntimeConfig(kind=kind), RuntimeConfig(kind=kind, timeout=5, concurrency=2)
    assert profiles.timeout(default) >= 600
    assert profiles.concurrency(default) >= 1
    assert (profiles.timeout(chosen), profiles.concurrency(chosen)) == (5, 2)


def test_importing_profiles_loads_no_model_library():
    code = "import sys, councild.runtimes.profiles; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"genai_prices", "pydantic_ai"} & set(loaded)
