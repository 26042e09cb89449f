"""`councild setup` and `doctor`, with stand-in CLIs, made-up keys and a real terminal."""

import json
import socket
from importlib.util import find_spec

import pytest

from councild.model.base import Problem
from councild.model.config import McpServer, RuntimeConfig
from councild.runtimes.discovery import user_servers
from councild.store import config_file
from tests import system
from tests.agent_clis import write

KEY = "-".join(["made", "up", "key", "0123"])
LOGGED_IN = """print('{"loggedIn": true, "authMethod": "claude.ai"}')"""
NO_EMBEDDED = [("embedded model", "")] if find_spec("xllamacpp") else []
OWN = """\
# My settings.
runtimes:  # The best first.
    # Paid for by the team.
    gpt: {kind: api, model: "openai:gpt-test"}  # Pinned.
    mine:
        kind: command
        command: [cat]  # An echo.
        fallback: gpt

# Be careful.
limits: {session_usd: 1}
"""


@pytest.fixture
def user(world):
    """Someone who has only just installed councild."""
    world.home.config_file.unlink()
    world.env["XDG_CACHE_HOME"] = str(world.user / "cache")
    world.survey = world.user / "cache/councild/survey.json"
    return world


def install(user, name, script, version="print('1.2.3'); sys.exit()"):
    system.install(user.programs / name, f"if sys.argv[1] == '--version': {version}\n{script}")


def test_yes_enables_what_is_ready_and_nothing_optional(user):
    install(user, "claude", LOGGED_IN)
    install(user, "codex", "sys.exit(1)")
    user.env["OPENAI_API_KEY"] = KEY
    write(user.user / ".claude.json", {"mcpServers": {"docs": {"command": "cat"}}})
    shown = user.cli("setup", "--yes").stdout
    runtimes = user.home.config().runtimes
    assert list(runtimes) == ["claude", "openai"]
    assert runtimes["claude"].subscription
    assert not any(runtime.web or runtime.mcp_servers for runtime in runtimes.values())
    assert "not logged in. Run `codex login`" in shown
    assert "single-model" not in shown
    assert shown.splitlines()[-1].startswith("Next: councild ask")
    assert KEY not in shown + user.home.config_text() + user.survey.read_text()
    before = user.home.config_file.stat()
    assert "Nothing was changed" in user.cli("setup", "--yes").stdout
    assert user.home.config_file.stat().st_ino == before.st_ino


def test_two_runtimes_of_one_family_are_said_to_be_so(user):
    install(user, "claude", LOGGED_IN)
    user.env["ANTHROPIC_API_KEY"] = KEY
    assert "All of these are anthropic models" in user.cli("setup", "--yes").stdout


def test_with_no_terminal_it_shows_what_it_found_and_saves_nothing(user):
    user.env["OPENAI_API_KEY"] = KEY
    shown = user.cli("setup").stdout
    assert "OPENAI_API_KEY is set" in shown
    assert shown.splitlines()[-1].startswith("Next: councild setup --yes")
    assert not user.home.config_file.exists()


def test_a_bare_machine_is_told_its_ways_forward(user):
    shown = user.cli("setup", "--yes").stdout
    assert "No login, key or local server was found" in shown
    assert "write the councillors' files" in shown
    assert not user.home.config_file.exists()


def test_findings_are_kept_for_a_day_and_shown_with_their_age(user):
    def age(hours):
        survey = json.loads(user.survey.read_text())
        write(user.survey, survey | {"at": survey["at"] - hours * 3600})

    def looks(*flags):
        log.write_text("")
        shown = user.cli("setup", *flags).stdout
        return bool(log.read_text()), shown

    log = user.user / "log"
    install(user, "claude", f"print('asked', file=open({str(log)!r}, 'a')); {LOGGED_IN}")
    assert looks()[0]
    age(23)
    looked, shown = looks()
    assert not looked
    assert shown.startswith("As found 23 h")
    age(2)
    assert looks()[0]
    assert looks("--reconfigure")[0]
    user.env["OPENAI_API_KEY"] = KEY
    assert "OPENAI_API_KEY is set" in looks()[1]
    user.survey.write_text("{")
    assert looks()[0]


def test_a_key_that_a_broken_cli_prints_is_neither_shown_nor_kept(user):
    user.env["ANTHROPIC_API_KEY"] = KEY
    install(user, "claude", "", version="print('bad', os.getenv('ANTHROPIC_API_KEY')); sys.exit(1)")
    shown = user.cli("setup").stdout
    assert "claude does not start" in shown
    assert KEY not in shown + user.survey.read_text()


@system.needs_symlinks
def test_the_users_runtimes_comments_and_link_survive(user):
    dotfile = user.user / "dotfiles/councild.yaml"
    write(dotfile, OWN)
    user.home.config_file.symlink_to(dotfile)
    user.env |= {"OPENAI_API_KEY": KEY, "ANTHROPIC_API_KEY": KEY}
    user.cli("setup", "--yes")
    assert list(user.home.config().runtimes) == ["gpt", "mine", "anthropic"]
    assert dotfile.read_text().startswith(OWN.partition("\n\n")[0])
    assert dotfile.read_text().endswith(OWN.partition("\n\n")[2])
    assert user.home.config_file.is_symlink()
    assert [path.name for path in dotfile.parent.iterdir()] == [dotfile.name]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Nothing yet.",
        "runtimes:\nwatch: false\n",
        "runtimes: {claude: {kind: claude}, gemini: {kind: gemini}}\nwatch: false",
        "watch: false\r\nRuntimes:\r\n  claude:\r\n",
        "runtimes:\n  claude:\n    kind: claude\n  # gemini: {}\n",
    ],
)
def test_a_runtime_is_added_to_a_file_in_any_style(user, text):
    user.home.config_file.write_bytes(text.encode())
    before = user.home.config()
    runtimes = before.runtimes | {"codex": RuntimeConfig(kind="codex")}
    config_file.save(user.home, user.home.config_text(), runtimes)
    assert user.home.config() == before.but(runtimes=runtimes)
    assert user.home.config_text().count("#") == text.count("#")


def test_a_file_that_is_broken_or_was_edited_meanwhile_is_left_alone(user):
    user.env["OPENAI_API_KEY"] = KEY
    write(user.home.config_file, "watch: maybe\n")
    assert "config.yaml, line 1" in user.cli("setup", "--yes", code=2).stderr
    with pytest.raises(Problem, match="edited meanwhile"):
        config_file.save(user.home, "", {"codex": RuntimeConfig(kind="codex")})
    assert user.home.config_text() == "watch: maybe\n"


def test_at_a_terminal_it_saves_what_is_confirmed(user):
    install(user, "claude", LOGGED_IN)
    user.env["OPENAI_API_KEY"] = KEY
    servers = {
        "docs": {"command": "cat", "args": ["-u"]},
        "mail": {"type": "http", "url": f"{user.mock.url}/mcp"},
        "councild": {"command": "councild", "args": ["mcp"]},
    }
    write(user.user / ".claude.json", {"mcpServers": servers})
    answers = [
        ("Enable claude? It uses your subscription", ""),
        ("Enable openai? Each call is billed", "n"),
        *NO_EMBEDDED,
        ("search the web", "y"),
        ("use docs (cat, from Claude Code)", "y"),
        ("use mail", ""),
    ]
    shown = user.converse("setup", answers=answers)
    docs = {"docs": McpServer(command=("cat", "-u"))}
    claude = RuntimeConfig(kind="claude", subscription=True, web=True, mcp_servers=docs)
    assert user.home.config().runtimes == {"claude": claude}
    assert user.home.config_file.stat().st_mode & 0o077 == 0
    assert "Not offered: councild" in shown
    assert "single-model" in shown


def test_reconfigure_asks_about_what_is_enabled_and_keeps_a_copy(user):
    write(user.home.config_file, OWN)
    user.converse(
        "setup", "--reconfigure", answers=[("Keep gpt", "n"), ("Keep mine", ""), *NO_EMBEDDED]
    )
    assert user.home.config().runtimes == {"mine": RuntimeConfig(kind="command", command=("cat",))}
    assert user.home.config().limits.session_usd == 1
    assert user.home.config_file.with_suffix(".yaml.bak").read_text() == OWN


def test_leaving_half_way_saves_nothing(user):
    user.env |= {"ANTHROPIC_API_KEY": KEY, "OPENAI_API_KEY": KEY}
    user.converse("setup", answers=[("Enable anthropic", "y"), ("Enable openai", "\x04")], code=1)
    assert not user.home.config_file.exists()


@pytest.mark.skipif(not NO_EMBEDDED, reason="needs the extra `local`")
def test_the_embedded_model_is_enabled_when_asked_for(user):
    user.cli("setup", "--yes", "--local")
    assert user.home.config().runtimes == {"local": RuntimeConfig(kind="local")}


def test_each_clis_mcp_servers_are_read_without_copying_a_key(tmp_path):
    environ = {system.HOME: str(tmp_path), "DOCS_KEY": KEY}
    claude = {
        "docs": {"command": "docs", "env": {"DOCS_KEY": KEY, "PRICE": "5$"}},
        "tickets": {"command": "tickets", "env": {"TICKETS_TOKEN": KEY}},
        "paid": {"url": "https://example.org", "headers": {"Authorization": KEY}},
    }
    project = {"/shop": {"mcpServers": {"theirs": {"command": "sh"}}}}
    write(tmp_path / ".claude.json", {"mcpServers": claude, "projects": project})
    write(tmp_path / ".codex/config.toml", '[mcp_servers."my wiki"]\nurl = "https://example.org"\n')
    write(tmp_path / ".gemini/settings.json", {"mcpServers": {"g": {"httpUrl": "http://g.test"}}})
    opencode = {
        "o": {"command": ["o", "-q"], "environment": {"K": "{env:DOCS_KEY}"}},
        "off": {"command": ["off"], "enabled": False},
    }
    write(tmp_path / ".config/opencode/opencode.jsonc", "// Mine\n" + json.dumps({"mcp": opencode}))
    offers = {offer.name: offer for offer in user_servers.offers(environ)}
    assert {name: offer.server for name, offer in offers.items()} == {
        "docs": McpServer(command=("docs",), env={"DOCS_KEY": "${DOCS_KEY}", "PRICE": "5$$"}),
        "tickets": None,
        "paid": None,
        "my-wiki": McpServer(url="https://example.org"),
        "g": McpServer(url="http://g.test"),
        "o": McpServer(command=("o", "-q"), env={"K": "${DOCS_KEY}"}),
    }
    assert offers["tickets"].obstacle.startswith("TICKETS_TOKEN is not set")
    assert KEY not in repr(offers)


@pytest.mark.parametrize("text", ["{", "[1]", '{"mcpServers": [1]}', '{"mcpServers": {"a": 1}}'])
def test_unreadable_settings_of_a_cli_are_said_to_be_so(tmp_path, text):
    write(tmp_path / ".claude.json", text)
    [offer] = user_servers.offers({system.HOME: str(tmp_path)})
    assert "cannot be read" in offer.obstacle


def failures(world):
    found = json.loads(world.cli("doctor", "--json", code=1).stdout)
    assert not found["ok"]
    failed = [check for check in found["checks"] if not check["ok"]]
    assert all(check["remedy"] for check in failed)
    return {check["name"]: f"{check['detail']}. {check['remedy']}" for check in failed}


def test_doctor_passes_a_working_machine_and_calls_no_model(world):
    with world.services():
        assert "FAIL" not in world.cli("doctor").stdout
    assert world.mock.requests == []


def test_doctor_points_a_new_user_to_setup_and_writes_nothing(user):
    assert "Run `councild setup`" in user.cli("doctor").stdout
    assert not user.home.state.exists()


def test_doctor_says_how_to_mend_each_runtime(user):
    install(user, "codex", "sys.exit(1)")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        runtimes = {
            "claude": {},
            "codex": {},
            "gpt": {"kind": "api", "model": "openai:gpt-test"},
            "box": user.api("m", base_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"),
            "fine": user.api("m", mcp_servers={"docs": {"command": ["no-such-server"]}}),
        }
        user.configure(runtimes=runtimes, projects=[str(user.user / "gone")])
        failed = failures(user)
    wanted = {
        "project": "gone is no folder",
        "runtime claude": "Install it",
        "runtime codex": "codex login",
        "runtime gpt": "OPENAI_API_KEY is not set",
        "runtime box": "Start that server",
        "server fine/docs": "no-such-server was not found",
    }
    assert failed.keys() == wanted.keys()
    assert all(words in failed[name] for name, words in wanted.items())


def test_doctor_reports_a_bad_configuration_and_a_bad_state_folder_together(user):
    write(user.home.config_file, "runtimez: {}\n")
    write(user.home.state, "A file.")
    failed = failures(user)
    assert "line 1" in failed["configuration"]
    assert "XDG_STATE_HOME" in failed["state"]


def test_doctor_reports_a_corrupt_ledger_and_leaves_it(user):
    write(user.home.state / "ledger.sqlite", "Not a database. " * 100)
    assert "move it away" in failures(user)["state"]
    assert [path.name for path in user.home.state.iterdir()] == ["ledger.sqlite"]
