"""Setup and doctor, with stand-in programs and servers. The real CLIs are in test_agent_clis."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from councild.model.config import Config, McpServer, RuntimeConfig
from councild.runtimes import profiles
from councild.runtimes.discovery import (
    credentials,
    diagnose,
    discover,
    servers,
    unavailable,
)
from councild.runtimes.kinds.api import PROVIDERS
from tests import system
from tests.agent_clis import write

KEY = "-".join(["made", "up", "key"])


@pytest.fixture
def environ(tmp_path):
    return system.environment(tmp_path, tmp_path / "bin") | {"COUNCILD_LOCAL_SERVERS": ""}


def install(home, name, script):
    version = "if sys.argv[1] == '--version': print('1.2.3'); sys.exit()"
    system.install(home / "bin" / name, f"{version}\n{script}")


def found(environ):
    return {each.name: each for each in discover(environ) if each.name != "local"}


@pytest.fixture
def server():
    class Listing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/v1/models" else 404)
            self.end_headers()
            self.wfile.write(self.server.body.encode())

    with HTTPServer(("127.0.0.1", 0), Listing) as server:
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_bare_machine_offers_nothing(environ):
    assert found(environ) == {}


def test_each_key_suggests_a_priced_model_and_is_never_shown(environ):
    environ |= {provider.keys[-1]: KEY for provider in PROVIDERS.values()}
    offers = found(environ)
    assert list(offers) == list(PROVIDERS)
    assert all(offer.ready and profiles.price(offer.config) for offer in offers.values())
    assert offers["google"].detail == "GEMINI_API_KEY is set"
    assert KEY not in repr(offers)


def test_a_subscription_is_preferred_to_an_exported_key(environ, tmp_path):
    status = '{"loggedIn": true, "authMethod": "claude.ai", "apiKeySource": "%s"}'
    install(tmp_path, "claude", f"print('{status}' % os.environ.get('ANTHROPIC_API_KEY', ''))")
    claude = found(environ | {"ANTHROPIC_API_KEY": KEY})["claude"]
    assert claude.config == RuntimeConfig(kind="claude", subscription=True)
    assert claude.detail == "version 1.2.3, logged in with a subscription"


def test_a_login_by_key_is_not_a_subscription(environ, tmp_path):
    install(tmp_path, "codex", "sys.stderr.write('Logged in using an API key')")
    codex = found(environ)["codex"]
    assert (codex.ready, codex.config.subscription) == (True, False)
    mislabelled = diagnose("codex", codex.config.but(subscription=True), environ)
    assert mislabelled.remedy == "Remove `subscription: true`."


def test_logins_kept_in_files_are_read_comments_and_all(environ, tmp_path):
    install(tmp_path, "gemini", "")
    install(tmp_path, "opencode", "")
    assert [offer.ready for offer in found(environ).values()] == [False, False]
    settings = '{"security": {"auth": {"selectedType": "oauth-personal"}}, /* a */ "u": "//"} // b'
    write(tmp_path / ".gemini/settings.json", "\ufeff" + settings)
    write(tmp_path / ".gemini/oauth_creds.json", {})
    write(tmp_path / ".local/share/opencode/auth.json", {"openai": {"type": "oauth"}})
    write(tmp_path / ".gemini/.env", "GOOGLE_CLOUD_PROJECT=licensed\n")
    assert [offer.config.subscription for offer in found(environ).values()] == [True, True]


def test_geminis_discontinued_personal_login_is_not_offered_and_a_key_is(environ, tmp_path):
    install(tmp_path, "gemini", "")
    personal = {"security": {"auth": {"selectedType": "oauth-personal"}}}
    write(tmp_path / ".gemini/settings.json", personal)
    write(tmp_path / ".gemini/oauth_creds.json", {})
    refused = found(environ)["gemini"]
    assert not refused.ready
    assert "discontinued" in refused.detail
    assert "GEMINI_API_KEY" in refused.remedy
    keyed = found(environ | {"GEMINI_API_KEY": KEY})["gemini"]
    assert (keyed.ready, keyed.config.subscription) == (True, False)


def test_a_broken_cli_or_settings_file_is_named(environ, tmp_path):
    system.install(tmp_path / "bin/claude", "sys.exit('no node')")
    install(tmp_path, "codex", "")
    write(tmp_path / ".codex/config.toml", "model =")
    offers = found(environ)
    assert offers["claude"].detail == "claude does not start: no node"
    assert "config.toml is not valid TOML" in offers["codex"].detail


def test_a_local_server_is_offered_free_with_its_first_chat_model(environ, server):
    server.body = json.dumps({"data": [{"id": "nomic-embed-text"}, {"id": "qwen3:8b"}]})
    config = found(environ | {"COUNCILD_LOCAL_SERVERS": server.address})["server-1"].config
    assert (config.model, config.base_url) == (
        "openai-chat:qwen3:8b",
        f"http://{server.address}/v1",
    )
    assert config.price.of(1000, 1000) == 0
    assert diagnose("box", config, environ).ready


@pytest.mark.parametrize(
    ("body", "ready"), [("<html>", []), ("[]", []), ('{"data":null}', [False])]
)
def test_a_server_with_no_models_is_not_ready(environ, server, body, ready):
    server.body = body
    offers = found(environ | {"COUNCILD_LOCAL_SERVERS": server.address})
    assert [offer.ready for offer in offers.values()] == ready


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":9", "http://127.0.0.1:9/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("https://localhost/v1/", "https://localhost/v1"),
    ],
)
def test_ollama_host_is_read_as_people_write_it(host, url):
    assert servers.addresses({"OLLAMA_HOST": host})["ollama"] == url


def test_doctor_says_to_start_a_server_that_is_down(environ):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/mcp"
        result = diagnose("tool", RuntimeConfig(kind="mcp", url=url), environ)
    assert (result.ready, result.remedy) == (False, "Start that server, or correct the URL.")


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"kind": "claude"}, "claude was not found on PATH"),
        ({"kind": "codex", "executable": "/no/codex"}, "/no/codex is not an executable file"),
        ({"kind": "mcp", "command": ["absent"]}, "absent was not found on PATH"),
        ({"kind": "command", "command": [system.BARE_PYTHON], "env": {"A": "$B"}}, "B is not set"),
        ({"kind": "api", "model": "openai-chat:x"}, "OPENAI_API_KEY is not set"),
        ({"kind": "api", "base_url": "http://localhost", "api_key_env": "K"}, "K is not set"),
    ],
)
def test_what_is_missing_is_named_with_a_remedy(environ, config, words):
    assert words in unavailable(RuntimeConfig(**config), environ)
    result = diagnose("mine", RuntimeConfig(**config), environ)
    assert (result.ready, result.detail) == (False, words)
    assert result.remedy


def test_a_server_of_ones_own_needs_no_key(environ):
    config = RuntimeConfig(kind="api", model="openai-chat:x", base_url="http://localhost")
    assert unavailable(config, environ) == ""


def test_credentials_are_keys_and_never_paths_or_placeholders(environ):
    names = ["OPENAI_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "BOX", "DOCS"]
    environ |= {name: f"{KEY}-{name}" for name in names} | {"GEMINI_API_KEY": "none"}
    runtime = RuntimeConfig(
        kind="claude",
        api_key_env="BOX",
        env={"PATH": "/opt:$PATH", "MY_TOKEN": KEY},
        mcp_servers={"docs": McpServer(env={"API_KEY": "${DOCS}"})},
    )
    secrets = credentials(Config(runtimes={"a": runtime}), environ)
    assert set(secrets) == {KEY, *(environ[name] for name in names)}


def test_any_providers_own_key_and_a_password_in_an_address_are_credentials(environ):
    keys = {name: f"{KEY}-{name}" for name in ("AZURE_OPENAI_API_KEY", "OLLAMA_API_KEY")}
    environ |= keys | {"OLLAMA_BASE_URL": "http://localhost", "OTHER_API_KEY": "development"}
    runtime = RuntimeConfig(
        kind="api", models=("azure:a", "ollama:b:8b"), base_url=f"http://me:{KEY}%21@localhost"
    )
    assert set(credentials(Config(runtimes={"a": runtime}), environ)) == {f"{KEY}!", *keys.values()}
