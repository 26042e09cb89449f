"""Model APIs as their documents describe them: gateways, local servers, caches and caps."""

import asyncio
import gzip
import json
import sys
import threading

import pytest

from councild.model.config import Price, RuntimeConfig
from councild.runtimes import profiles
from councild.runtimes.api import caching
from tests.mock_models import IN, Handler, Mock
from tests.runtimes.api import test_api
from tests.runtimes.api.test_api import ANTHROPIC, COMPATIBLE, GOOGLE, OPENAI, READ, every_provider
from tests.runtimes.attempts import answer, attempt

mock, project = test_api.mock, test_api.project
OPENROUTER = "openrouter:qwen/qwen3"
PRICE = Price(input=1, output=10)
CODE = "def total(rows):\n    return sum(row.price for row in rows)\n"


def usage(read, written=30, **more):
    return {
        "prompt_tokens": read,
        "completion_tokens": written,
        "total_tokens": read + written,
    } | more


def limit(body):
    names = ("max_tokens", "max_completion_tokens", "max_output_tokens")
    given = [body[name] for name in names if name in body]
    return given[0] if given else body.get("generationConfig", {}).get("maxOutputTokens")


def refusal(message, status=400):
    return {"status": status, "body": {"error": {"message": message}}}


@pytest.mark.parametrize("model", [COMPATIBLE, OPENROUTER])
@pytest.mark.parametrize(
    ("code", "fault"), [(502, "transient"), (402, "fatal"), ("x", "transient")]
)
def test_an_error_under_status_200_is_an_error(mock, tmp_path, model, code, fault):
    mock.script = [{"raw": {"error": {"message": "Upstream said no", "code": code}}}]
    result = answer(mock.seat(model), tmp_path)
    assert (result.fault, result.error.endswith(": Upstream said no")) == (fault, True)


@pytest.mark.parametrize(
    ("finish", "fault"),
    [("error", "transient"), ("content_filter", "unusable"), ("abort", "unusable"), ("eos", None)],
)
def test_only_a_reply_that_finished_is_an_answer(mock, tmp_path, finish, fault):
    mock.script = [{"text": "Position: support", "finish": finish, "usage": usage(9, cost=0.5)}]
    result = answer(mock.seat(), tmp_path)
    assert (result.fault, result.usd) == (fault, 0.5)


@pytest.mark.parametrize("price", [None, PRICE])
def test_a_stream_that_breaks_off_is_charged(mock, tmp_path, price):
    mock.script = [{"text": "Half" * 5000, "cut": True}]
    result = answer(mock.seat(ANTHROPIC, price=price), tmp_path)
    assert (result.fault, result.input_tokens) == ("transient", IN)
    listed = profiles.price(RuntimeConfig(kind="api", model=ANTHROPIC))
    assert result.usd == pytest.approx((price or listed).of(IN, 5000))


def test_a_body_that_breaks_off_is_charged(mock, tmp_path, monkeypatch):
    def reply(handler, *_):
        handler.wfile.write(b'HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n{"choi')

    monkeypatch.setattr(Handler, "reply", reply)
    result = answer(mock.seat(price=PRICE), tmp_path)
    assert (result.fault, result.usd) == ("transient", pytest.approx(0.03, rel=0.05))


@pytest.mark.parametrize(
    "counts",
    [
        None,
        {},
        {"total_tokens": 8000},
        {"prompt_tokens": 3000, "completion_tokens": 5000},
        {"prompt_tokens": 3000, "completion_tokens": None, "total_tokens": None},
        usage(0, 5000),
        usage(3000, 0),
    ],
)
def test_an_answer_with_counts_missing_is_kept_and_charged_by_its_size(mock, tmp_path, counts):
    mock.script = [{"text": "Yes." * 5000, "usage": counts}]
    result = answer(mock.seat(price=PRICE), tmp_path, shared="ab " * 3000)
    assert (result.fault, result.usd) == (None, pytest.approx(PRICE.of(3000, 5000), rel=0.02))


def test_an_error_that_counts_no_tokens_is_not_charged_by_its_size(mock, tmp_path):
    mock.script = [{"raw": {"error": {"message": "Busy", "code": 429}, "usage": usage(0, 0)}}]
    result = answer(mock.seat(price=PRICE), tmp_path)
    assert (result.overloaded, result.usd) == (True, None)


@pytest.mark.parametrize("model", [OPENAI, GOOGLE, COMPATIBLE])
def test_a_compressed_reply_is_read(mock, tmp_path, monkeypatch, model):
    def reply(handler, code, body):
        head = b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\nContent-Encoding: gzip"
        handler.wfile.write(head + b"\r\n\r\n" + gzip.compress(json.dumps(body).encode()))

    monkeypatch.setattr(Handler, "reply", reply)
    assert answer(mock.seat(model), tmp_path).text == "An answer."


@pytest.mark.parametrize("model", [OPENAI, GOOGLE, COMPATIBLE])  # Anthropic's SDK checks its own.
def test_a_key_of_two_lines_halts_and_is_not_quoted(mock, tmp_path, monkeypatch, model):
    monkeypatch.setenv("BOX_KEY", "made-up\nlogin: me")
    result = answer(mock.seat(model, api_key_env="BOX_KEY"), tmp_path)
    assert (result.fault, "made-up" in result.error, mock.requests) == ("halted", False, [])


def test_each_request_that_is_not_counted_is_charged(mock, tmp_path, project):
    mock.script = [READ | {"usage": None}] * 3 + [{"text": "Yes.", "usage": None}]
    result = answer(mock.seat(price=PRICE), tmp_path, workspace=project, shared="ab " * 100_000)
    assert result.usd == pytest.approx(PRICE.of(400_000, 0), rel=0.02)


@pytest.mark.parametrize("model", ["openai-chat:gpt-4o-mini", OPENROUTER])
@pytest.mark.parametrize("price", [None, PRICE])
def test_a_reported_price_is_charged_and_the_answer_kept_past_its_cap(mock, tmp_path, model, price):
    mock.script = [{"text": "Yes.", "usage": usage(1000, cost=0.42), "body": {"provider": "p"}}]
    result = answer(mock.seat(model, price=price), tmp_path, max_usd=0.3)
    assert (result.text, result.fault, result.usd) == ("Yes.", None, 0.42)


def test_reasoning_that_only_the_total_counts_is_charged(mock, tmp_path):
    mock.script = [{"text": "Yes.", "usage": usage(1000, 200, total_tokens=9200)}]
    result = answer(mock.seat(price=PRICE), tmp_path)
    assert (result.output_tokens, result.usd) == (8200, pytest.approx(PRICE.of(1000, 8200)))


@pytest.mark.parametrize("model", [ANTHROPIC, "anthropic:unlisted"])
def test_the_users_price_has_cache_rates_too(mock, tmp_path, model):
    cached = {"cache_read_input_tokens": 9000, "cache_creation_input_tokens": 400}
    mock.script = [{"text": "Yes.", "usage": cached}]
    result = answer(mock.seat(model, price=Price(input=1, output=0)), tmp_path)
    assert result.usd == pytest.approx((IN + 900 + 500) / 1e6)


@pytest.mark.parametrize(("thought", "fault"), [('{"a": 1}', None), ('Maybe {"a": 1}', "unusable")])
def test_an_answer_filed_as_reasoning_is_used_or_named(mock, tmp_path, thought, fault):
    mock.script = [{"text": "", "message": {"reasoning_content": thought}}]
    result = answer(mock.seat(), tmp_path)
    assert result.fault == fault
    assert "reasoning_content" in result.error if fault else result.text == thought


@pytest.mark.parametrize(
    "no",
    [
        refusal("registry.ollama.ai/library/gemma:2b does not support tools"),
        refusal('"auto" tool choice requires --enable-auto-tool-choice'),
        refusal("No endpoints found that support tool use.", 404),
        refusal("tools param requires --jinja flag", 500),
    ],
)
def test_a_model_with_no_tools_is_refused_only_once(mock, tmp_path, project, no):
    mock.script = lambda r: no if "tools" in r["body"] else {"text": "Yes."}
    for _ in range(2):  # A new runtime each time, as after a restart.
        result = answer(mock.seat(), tmp_path, workspace=project, notes=tmp_path / "notes")
        assert (result.text, result.fault) == ("Yes.", None)
    assert ["tools" in r["body"] for r in mock.requests] == [True, False, False]


def test_another_refusal_does_not_take_the_tools_away(mock, tmp_path, project):
    mock.script = [{"status": 400}]
    assert (answer(mock.seat(), tmp_path, workspace=project).fault, mock.n) == ("fatal", 1)


@pytest.mark.parametrize(
    ("characters", "counted", "cut"),
    [
        *((60_000, counted, True) for counted in (2048, 2050, 4095, 4096, 4070, 8194, 5002)),
        (19_000, 4096, True),
        (14_000, 4096, False),
        *((60_000, counted, False) for counted in (0, 1000, 1200, 2000, 11_300, 12_288)),
    ],
)
def test_a_prompt_that_the_server_cut_is_no_answer(mock, tmp_path, characters, counted, cut):
    mock.script = [{"text": "No issues.", "usage": usage(counted)}]
    result = answer(mock.seat(), tmp_path, shared=(CODE * 2000)[:characters])
    assert (result.fault, "OLLAMA_CONTEXT_LENGTH" in result.error) == (
        "fatal" if cut else None,
        cut,
    )


def test_cached_tokens_reported_apart_are_no_cut(mock, tmp_path):
    apart = usage(2048, prompt_tokens_details={"cached_tokens": 13_000})
    mock.script = [{"text": "No issues.", "usage": apart}]
    result = answer(mock.seat(), tmp_path, shared=CODE * 1000)
    assert (result.fault, result.input_tokens) == (None, 15_048)


def test_a_prompt_that_ollama_dropped_in_an_exchange_is_no_answer(mock, tmp_path, project):
    signed = {"body": {"system_fingerprint": "fp_ollama"}}
    mock.script = [
        READ | signed | {"usage": usage(3900)},
        signed | {"text": "Ok", "usage": usage(310)},
    ]
    result = answer(mock.seat("ollama:qwen3"), tmp_path, shared=CODE * 250, workspace=project)
    assert (mock.n, "cut the prompt" in result.error) == (2, True)


@pytest.fixture
def proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with Mock([{"text": "By proxy."}]).start() as server:
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("model", "scheme"),
    [
        (model, "http")
        for model in (ANTHROPIC, OPENAI, GOOGLE, COMPATIBLE, "ollama:q", "azure:gpt-5")
    ]
    + [(COMPATIBLE, "socks5")],
)
def test_loopback_skips_the_proxy(mock, proxy, tmp_path, monkeypatch, model, scheme):
    monkeypatch.setenv("ALL_PROXY", proxy.url.replace("http", scheme))
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "dummy")
    assert (answer(mock.seat(model), tmp_path).text, proxy.requests) == ("An answer.", [])


def test_other_traffic_takes_the_proxy_or_says_what_it_needs(mock, proxy, tmp_path, monkeypatch):
    monkeypatch.setattr("councild.runtimes.api.transport.is_loopback", lambda url: False)
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    assert answer(mock.seat(), tmp_path).text == "By proxy."
    monkeypatch.setenv("HTTP_PROXY", proxy.url.replace("http", "socks5"))
    monkeypatch.setitem(sys.modules, "socksio", None)
    for model in (ANTHROPIC, GOOGLE, COMPATIBLE):
        result = answer(mock.seat(model), tmp_path)
        assert (result.fault, "inject councild socksio" in result.error) == ("halted", True)
    assert mock.requests == []


def test_azure_gets_its_endpoint(mock, tmp_path, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-key")
    answer(mock.seat("azure:mine"), tmp_path)
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    answer(mock.seat("azure:mine"), tmp_path)
    assert [r["path"] for r in mock.requests] == [
        "/openai/v1/chat/completions",
        "/openai/deployments/mine/chat/completions?api-version=2024-10-21",
    ]
    assert "azure-key" in mock.headers


def test_providers_are_asked_not_to_store(mock, tmp_path):
    answer(mock.seat(OPENAI), tmp_path)
    answer(mock.seat(OPENROUTER), tmp_path)
    first, second = (r["body"] for r in mock.requests)
    assert (first["store"], second["provider"]) == (False, {"data_collection": "deny"})


def test_anthropic_streams_with_a_token_limit(mock, tmp_path):
    answer(mock.seat(ANTHROPIC, max_tokens=60_000), tmp_path)
    assert (mock.requests[0]["body"]["stream"], limit(mock.requests[0]["body"])) == (True, 60_000)


def test_each_request_of_an_exchange_has_the_whole_timeout(mock, tmp_path, project):
    mock.script = [*[READ | {"delay": 0.6}] * 4, {"text": "Seven."}]
    assert answer(mock.seat(timeout=2), tmp_path, workspace=project).text == "Seven."


@every_provider
def test_the_worst_case_of_a_request_fits_the_cap(mock, tmp_path, model):
    runtime = mock.seat(model, price=PRICE, effort="high")
    answer(runtime, tmp_path, shared=CODE * 500, max_usd=0.1)
    assert 0.09 < PRICE.of(len(CODE) * 500 // 4, limit(mock.requests[0]["body"])) <= 0.1


def test_a_limit_above_the_models_own_is_dropped(mock, tmp_path):
    no = refusal("max_tokens is too large: 49000. This model supports at most 16384.")
    mock.script = lambda r: no if limit(r["body"]) else {"text": "Yes."}
    runtime = mock.seat(price=PRICE)

    async def twice():
        return [(await attempt(runtime, tmp_path, max_usd=0.5)).text for _ in range(2)]

    assert (asyncio.run(twice()), mock.n) == (["Yes."] * 2, 3)


def test_a_prompt_too_long_for_the_context_teaches_nothing(mock, tmp_path, project):
    no = refusal("The maximum context length is 8192. You sent 90 in the functions, and more.")
    mock.script = [no, {"text": "Yes."}]
    runtime = mock.seat(price=PRICE)

    async def twice():
        return [await attempt(runtime, tmp_path, workspace=project, max_usd=0.5) for _ in range(2)]

    asyncio.run(twice())
    assert [("tools" in r["body"], bool(limit(r["body"]))) for r in mock.requests] == [
        (True, True),
        (True, False),
        (True, True),
    ]


def test_a_server_gets_the_limit_under_the_name_it_takes(mock, tmp_path):
    no = refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    mock.script = lambda r: no if "max_tokens" in r["body"] else {"text": "Yes."}
    assert answer(mock.seat(max_tokens=99), tmp_path).text == "Yes."
    assert (mock.n, mock.requests[1]["body"]["max_completion_tokens"]) == (2, 99)


@pytest.mark.parametrize("cap", [0.04, 0.07, 0.1, 0.2, 0.5])
@pytest.mark.parametrize("thinks", [False, True])
def test_an_exchange_that_reaches_its_cap_answers_within_it(mock, tmp_path, project, cap, thinks):
    (project / "app.py").write_text(CODE * 1000)

    def greedy(request):
        body = request["body"]
        may = "tools" in body and body["tool_choice"] != "none"
        used = usage(len(json.dumps(body)) // 4, limit(body) if thinks else 50)
        return (READ if may else {"text": "Seven."}) | {"usage": used}

    mock.script = greedy
    result = answer(mock.seat(price=PRICE), tmp_path, workspace=project, max_usd=cap)
    assert (result.text, result.fault, result.usd <= cap) == ("Seven.", None, True)
    assert bool(result.files_read) == ("def total" in mock.sent())


def test_a_gateway_with_no_price_is_held_to_the_cap_by_its_bills(mock, tmp_path, project):
    billed = {"usage": usage(20_000, cost=0.1)}
    mock.script = lambda r: (
        billed | ({"text": "Ok"} if r["body"]["tool_choice"] == "none" else READ)
    )
    result = answer(mock.seat(), tmp_path, workspace=project, max_usd=0.6)
    assert (result.text, result.usd <= 0.6) == ("Ok", True)


class Cache:
    """An entry can be read once its response has begun, with the same tools and tool choice."""

    def __init__(self, reply=lambda body: {"text": "Yes."}):
        self.entries, self.billed, self.uncached, self.reply = {}, 0, 0, reply

    def __call__(self, request):
        body = request["body"]
        start = body["messages"][0]["content"][0]
        tools = [tool["name"] for tool in body.get("tools", ())]
        key = json.dumps([tools, body.get("tool_choice"), start["text"]])
        size = len(start["text"]) // 4 if "cache_control" in start else 0
        rest = len(json.dumps(body)) // 4 - size
        begun = self.entries.setdefault(key, threading.Event())
        kind, rate = ("read", 0.1) if begun.is_set() else ("creation", 1.25)
        self.billed += rest + rate * size
        self.uncached += rest + size
        counts = {"input_tokens": rest, f"cache_{kind}_input_tokens": size}
        return self.reply(body) | {"delay": 0.2, "begun": begun, "usage": counts}


def together(runtime, tmp_path, **fields):
    async def five():
        return await asyncio.gather(*(attempt(runtime, tmp_path, **fields) for _ in range(5)))

    return asyncio.run(five())


def test_five_seats_write_the_cache_once(world):
    cache = Cache(lambda body: {"text": '{"summary": "Fine.", "position": "support"}'})
    world.mock.script = lambda r: cache(r) if "def total" in str(r) else cache.reply(r)
    world.configure(runtimes={"a": {"kind": "api", "model": ANTHROPIC, "base_url": world.mock.url}})
    for name in "abc":
        world.source(f"{name}.py", CODE * 800)
    seats = "seats: [security, performance, operations, database, product]"
    world.drop(f"{seats}\nartifacts: [a.py, b.py, c.py]\nchair: clerk\ndepth: quick\n")
    report = world.run()
    print(f"billed {cache.billed / cache.uncached:.3f} of {cache.uncached} tokens")
    assert (report.status, world.mock.n) == ("decided", 5)
    assert cache.billed <= 0.4 * cache.uncached
    price = profiles.price(RuntimeConfig(kind="api", model=ANTHROPIC))
    assert report.cost.usd == pytest.approx(price.of(cache.billed, 5 * 34), rel=0.001)


def test_asking_for_the_final_answer_keeps_the_cache(mock, tmp_path, project):
    mock.script = Cache(lambda body: {"text": "Yes."} if "no more tools" in str(body) else READ)
    result = answer(mock.seat(ANTHROPIC), tmp_path, workspace=project, shared=CODE * 500)
    assert (result.text, len(mock.script.entries)) == ("Yes.", 1)


@pytest.mark.parametrize("first", [{"status": 529}, {"hang": 30}])
def test_a_first_call_that_fails_or_hangs_lets_the_rest_go(mock, tmp_path, monkeypatch, first):
    monkeypatch.setattr(caching, "LONGEST_WAIT", 0.3 if "hang" in first else 600)
    mock.script = [first, {"text": "Yes."}]
    results = together(mock.seat(ANTHROPIC, timeout=3), tmp_path, shared=CODE * 500)
    assert [result.text for result in results].count("Yes.") == 4


@pytest.mark.parametrize(("model", "shared"), [(ANTHROPIC, CODE), (OPENAI, CODE * 500)], ids="ab")
def test_small_prompts_and_other_providers_go_at_once(mock, tmp_path, monkeypatch, model, shared):
    monkeypatch.setattr(caching, "LONGEST_WAIT", 600)
    all_in = threading.Event()
    mock.script = lambda r: (mock.n == 5 and all_in.set()) or {"text": "Yes.", "until": all_in}
    results = together(mock.seat(model, timeout=20), tmp_path, shared=shared)
    assert [result.text for result in results] == ["Yes."] * 5
