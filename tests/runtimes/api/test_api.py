import asyncio
import json
import os
import sys
from pathlib import Path

import pytest

from councild.model.config import McpServer, Price, RuntimeConfig
from councild.runtimes import profiles
from councild.runtimes.api import exchange
from councild.runtimes.executors.base import create
from tests import mock_models
from tests.mock_models import IN, OUT, Mock
from tests.runtimes.attempts import answer, attempt, folder

ANTHROPIC = "anthropic:claude-sonnet-4-6"
OPENAI = "openai:gpt-6.2-sol"
GOOGLE = "google:gemini-3.8-flash"
COMPATIBLE = "openai-chat:box"
READ = {"tool": "read_file", "args": {"path": "app.py"}}
every_provider = pytest.mark.parametrize("model", [ANTHROPIC, OPENAI, GOOGLE, COMPATIBLE])


class Provider(Mock):
    def record(self, h, api, body):
        self.headers = str(h.headers)
        return super().record(h, api, body)

    def seat(self, model=COMPATIBLE, **settings):
        settings = {"base_url": self.url, **settings}
        return create(RuntimeConfig(kind="api", model=model, **settings))

    def sent(self, n=-1):
        return json.dumps(self.requests[n]["body"])


@pytest.fixture
def mock(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "no-certificates"))  # As `World` does.
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "GOOGLE_", "GEMINI_", "OPENROUTER_")):
            monkeypatch.delenv(name)
    with Provider([{"text": "An answer."}]).start() as server:
        yield server
        server.shutdown()


@pytest.fixture
def project(tmp_path):
    workspace = folder(tmp_path)
    (workspace / "app.py").write_text("import os\nLIMIT = 7\n")
    return workspace


@every_provider
def test_an_answer_takes_one_request(mock, tmp_path, model):
    result = answer(mock.seat(model), tmp_path)
    assert (result.text, result.fault, result.model) == ("An answer.", None, model.split(":")[1])
    assert (result.input_tokens, result.output_tokens, mock.n) == (IN, OUT, 1)
    assert "read_file" not in mock.sent()


@every_provider
def test_an_error_is_reported_in_the_providers_words_and_not_retried(mock, tmp_path, model):
    faults = {400: "fatal", 401: "fatal", 402: "fatal", 404: "fatal"}
    faults |= dict.fromkeys([408, 409, 429, 500, 503, 529], "transient")
    mock.script = [{"status": status, "headers": {"Retry-After": "7"}} for status in faults]
    runtime = mock.seat(model)

    async def each():
        return [await attempt(runtime, tmp_path) for _ in faults]

    results = asyncio.run(each())
    assert [r.error[5:8] for r in results if r.overloaded] == ["429", "503", "529"]
    assert [(r.fault, r.error, r.retry_after) for r in results] == [
        (fault, f"HTTP {status}: mock error {status}", 7) for status, fault in faults.items()
    ]
    assert mock.n == len(faults)


def test_an_empty_account_is_not_worth_another_try(mock, tmp_path):
    error = {"message": "No credit.", "type": "insufficient_quota", "code": "insufficient_quota"}
    mock.script = [{"status": 429, "body": {"error": error}}]
    result = answer(mock.seat(OPENAI), tmp_path)
    assert (result.fault, result.error) == ("fatal", "HTTP 429: No credit.")


@every_provider
@pytest.mark.parametrize("step", [{"text": "Half", "length": True}, {"text": ""}, {"text": " \n"}])
def test_a_cut_off_or_empty_answer_is_unusable_and_still_costs(mock, tmp_path, model, step):
    mock.script = [step]
    result = answer(mock.seat(model, price=Price(input=1, output=2)), tmp_path)
    assert (result.fault, result.usd, mock.n) == ("unusable", (IN + 2 * OUT) / 1e6, 1)


@every_provider
def test_a_dropped_connection_is_transient(mock, tmp_path, model):
    mock.script = [{"text": "Half", "cut": True}]
    assert (answer(mock.seat(model), tmp_path).fault, mock.n) == ("transient", 1)


def test_a_provider_that_hangs_times_out(mock, tmp_path):
    mock.script = [{"hang": 30}]
    assert answer(mock.seat(timeout=0.2), tmp_path).fault == "timeout"


@pytest.mark.parametrize(
    ("model", "settings", "variable"),
    [
        (ANTHROPIC, {}, "ANTHROPIC_API_KEY"),
        (OPENAI, {}, "OPENAI_API_KEY"),
        (GOOGLE, {}, "GOOGLE_API_KEY"),
        ("openrouter:qwen/qwen3", {}, "OPENROUTER_API_KEY"),
        (COMPATIBLE, {"api_key_env": "UNSET_BOX_KEY"}, "UNSET_BOX_KEY"),
    ],
)
def test_a_missing_key_halts_and_names_the_variable(mock, tmp_path, model, settings, variable):
    result = answer(mock.seat(model, base_url=None, **settings), tmp_path)
    assert result.fault == "halted"
    assert result.error.startswith(f"{variable} is not set")


@pytest.mark.parametrize(
    ("model", "key", "url"),
    [
        (ANTHROPIC, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
        (OPENAI, "OPENAI_API_KEY", "OPENAI_BASE_URL"),
        (GOOGLE, "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"),
    ],
)
def test_the_providers_usual_variables_work(mock, tmp_path, monkeypatch, model, key, url):
    monkeypatch.setenv(key, "usual-key")
    monkeypatch.setenv(url, mock.url)
    assert answer(mock.seat(model, base_url=None), tmp_path).text == "An answer."
    assert "usual-key" in mock.headers


@every_provider
def test_a_custom_server_gets_only_the_key_named_for_it(mock, tmp_path, monkeypatch, model):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "usual-key")
    monkeypatch.setenv("BOX_KEY", "box-key\n")
    answer(mock.seat(model), tmp_path)
    assert "usual-key" not in mock.headers
    answer(mock.seat(model, api_key_env="BOX_KEY"), tmp_path)
    assert "box-key" in mock.headers
    assert "usual-key" not in mock.headers


def test_another_provider_works_through_its_sdk(mock, tmp_path):
    mock.script = [{"status": 500}]
    assert (answer(mock.seat("ollama:qwen3:8b"), tmp_path).fault, mock.n) == ("transient", 1)
    assert mock.requests[0]["body"]["model"] == "qwen3:8b"


@pytest.mark.parametrize(
    ("requested", "api_name", "sent"),
    [
        ("other", "chat", "other"),
        ("qwen3:8b", "chat", "qwen3:8b"),
        ("openai-chat:other", "chat", "other"),
        (OPENAI, "responses", "gpt-6.2-sol"),
    ],
)
def test_a_call_may_choose_among_the_users_providers(mock, tmp_path, requested, api_name, sent):
    answer(mock.seat(models=(OPENAI,)), tmp_path, model=requested)
    assert [(r["api"], r["body"]["model"]) for r in mock.requests] == [(api_name, sent)]


@pytest.mark.parametrize("requested", [ANTHROPIC, "groq:llama", "../../files", "a?b=c"])
def test_a_call_cannot_reach_another_provider_or_endpoint(mock, tmp_path, requested):
    result = answer(mock.seat(GOOGLE), tmp_path, model=requested)
    assert (result.fault, mock.requests) == ("fatal", [])
    assert requested in result.error


@pytest.mark.parametrize(
    ("model", "settings", "cause"),
    [
        (None, {}, "needs `model"),
        ("gpt-5", {"base_url": None}, "PROVIDER:NAME"),
        ("opnai:gpt-5", {}, "`opnai` is not a provider"),
        (OPENAI, {"effort": "lots"}, "low, medium, high"),
        (COMPATIBLE, {"web": True}, "WebSearch"),
        (COMPATIBLE, {"base_url": "127.0.0.1:1/v1"}, "http://"),
    ],
)
def test_a_bad_setting_is_reported_by_each_attempt(mock, tmp_path, model, settings, cause):
    result = answer(mock.seat(model, **settings), tmp_path)
    assert (result.fault, mock.requests) == ("fatal", [])
    assert cause in result.error


def test_anthropic_may_cache_the_shared_start(mock, tmp_path):
    answer(mock.seat(ANTHROPIC), tmp_path)
    blocks = mock.requests[0]["body"]["messages"][0]["content"]
    cached = [(block["text"], "cache_control" in block) for block in blocks]
    assert cached == [("The pack. ", True), ("The task.", False)]


def test_cached_tokens_are_priced_as_such(mock, tmp_path, monkeypatch):
    uncached = mock_models.anthropic

    def cached(*arguments):
        whole, events = uncached(*arguments)
        for message in (whole, events[0]["message"]):
            message["usage"].update(cache_read_input_tokens=9000, cache_creation_input_tokens=400)
        return whole, events

    monkeypatch.setattr(mock_models, "anthropic", cached)
    result = answer(mock.seat(ANTHROPIC), tmp_path)
    price = profiles.price(RuntimeConfig(kind="api", model=ANTHROPIC))
    assert result.input_tokens == IN + 9400
    assert result.usd == pytest.approx(price.of(IN + 9000 * 0.1 + 400 * 1.25, OUT))


def test_an_unknown_price_is_not_zero(mock, tmp_path):
    assert answer(mock.seat(), tmp_path).usd is None


def test_effort_and_the_token_limit_are_sent(mock, tmp_path):
    answer(mock.seat(OPENAI, effort="low", max_tokens=99), tmp_path, effort="high")
    body = mock.requests[0]["body"]
    assert (body["reasoning"]["effort"], body["max_output_tokens"]) == ("high", 99)


@pytest.mark.parametrize("model", [ANTHROPIC, OPENAI, GOOGLE])
def test_web_search_is_offered_only_when_enabled(mock, tmp_path, model):
    answer(mock.seat(model), tmp_path)
    answer(mock.seat(model, web=True), tmp_path)
    assert ["search" in mock.sent(n).lower() for n in (0, 1)] == [False, True]


@every_provider
def test_a_seat_reads_a_file_and_pays_for_both_requests(mock, tmp_path, project, model):
    mock.script = [READ, {"text": "Seven."}]
    result = answer(mock.seat(model), tmp_path, workspace=project)
    assert (result.text, result.files_read, result.input_tokens) == ("Seven.", ("app.py",), 2 * IN)
    assert "2: LIMIT = 7" in mock.sent()


def test_tools_can_be_switched_off(mock, tmp_path, project):
    mock.script = [READ, {"text": "No idea."}]
    assert answer(mock.seat(tools=False), tmp_path, workspace=project).files_read == ()
    assert "read_file" not in mock.sent(0)
    assert "LIMIT" not in mock.sent()


@pytest.mark.parametrize("ending", [{"status": 500}, {"hang": 30}])
def test_what_was_spent_is_kept_when_a_later_request_fails(mock, tmp_path, project, ending):
    mock.script = [READ, ending]
    runtime = mock.seat(price=Price(input=1, output=0), timeout=2)
    result = answer(runtime, tmp_path, workspace=project)
    assert result.fault in ("transient", "timeout")
    assert (result.usd, result.files_read) == (IN / 1e6, ("app.py",))


@every_provider
def test_a_model_that_only_uses_tools_is_stopped(mock, tmp_path, project, model):
    mock.script = [READ]
    result = answer(mock.seat(model), tmp_path, workspace=project)
    assert (result.fault, mock.n) == ("unusable", exchange.MAX_REQUESTS)


def test_near_the_cap_the_model_is_asked_to_answer(mock, tmp_path, project):
    mock.script = lambda r: {"text": "Seven."} if r["body"]["tool_choice"] == "none" else READ
    runtime = mock.seat(price=Price(input=1e6 / IN, output=0))  # A dollar a request.
    result = answer(runtime, tmp_path, workspace=project, max_usd=3.5)
    assert (result.text, result.usd) == ("Seven.", pytest.approx(3))


def test_no_request_follows_that_would_pass_the_cap(mock, tmp_path, project):
    mock.script = [READ]
    runtime = mock.seat(price=Price(input=1e6 / IN, output=0))
    result = answer(runtime, tmp_path, workspace=project, max_usd=1.5)
    assert (result.fault, mock.n) == ("fatal", 1)
    assert "$1.5" in result.error


def test_only_an_implementer_can_write(mock, tmp_path, project):
    write = {"tool": "write_file", "args": {"path": "new.py", "text": "pass\n"}}
    mock.script = [write, {"text": "Done."}] * 2
    answer(mock.seat(), tmp_path, workspace=project)
    assert not (project / "new.py").exists()
    answer(mock.seat(), tmp_path, workspace=project, writable=True)
    assert (project / "new.py").read_text() == "pass\n"


def test_a_seat_uses_the_tools_of_an_mcp_server(mock, tmp_path):
    command = (sys.executable, str(Path(__file__).parents[1] / "kinds/small_mcp_server.py"))
    mock.script = [{"tool": "docs_shout", "args": {"question": "quiet"}}, {"text": "Heard."}]
    result = answer(mock.seat(mcp_servers={"docs": McpServer(command=command)}), tmp_path)
    assert (result.text, result.fault) == ("Heard.", None)
    assert "QUIET" in mock.sent()
