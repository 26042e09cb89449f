from datetime import UTC, datetime

import pytest
from apscheduler.triggers.cron import CronTrigger

from councild.documents import config
from councild.documents.config import editing
from councild.model.base import Problem
from councild.model.config import Config, McpServer, Price, RuntimeConfig
from councild.runtimes import registry

SAMPLE = """\
# Mine.
runtimes:  # best first
  Claude:
  codex: {executable: /opt/codex, fallback: box, timeout: 10 min}
  box:
    kind: API
    model: "openai-chat:qwen"
    base-url: http://127.0.0.1:11434/v1
    api_key_env: $BOX_KEY
    window: 128,000
    price: {input: 0, output: $0.075}
    mcp_servers:
      Docs: {command: docs --stdio, env: {Level: 007}}
  mine: {kind: command, command: "my-agent --name 'a b'"}

# Careful.
limits: {session_usd: $2, daily_calls: 0}
personas:
  - {name: Data Owner, triggers: "schema, etl", veto: yes}
notify:
  urls: mailto://host?to=a,b
  on: decided, needs person
"""


def read(text):
    return config.read(text, "config.yaml", registry)


def scheduled(cron, context="Should we?"):
    return f"schedules:\n- {{name: a, project: /p, cron: '{cron}', context: \"{context}\"}}"


def test_a_full_configuration_is_read():
    found = read(SAMPLE)
    assert list(found.runtimes.items()) == [
        ("claude", RuntimeConfig(kind="claude")),
        (
            "codex",
            RuntimeConfig(kind="codex", executable="/opt/codex", fallback="box", timeout=600),
        ),
        (
            "box",
            RuntimeConfig(
                kind="api",
                model="openai-chat:qwen",
                base_url="http://127.0.0.1:11434/v1",
                api_key_env="BOX_KEY",
                window=128_000,
                price=Price(input=0, output=0.075),
                mcp_servers={"Docs": McpServer(command=("docs", "--stdio"), env={"Level": "007"})},
            ),
        ),
        ("mine", RuntimeConfig(kind="command", command=("my-agent", "--name", "a b"))),
    ]
    assert (found.limits.session_usd, found.limits.daily_calls) == (2, 0)
    [persona] = found.personas
    assert (persona.name, persona.title, persona.triggers) == (
        "data-owner",
        "Data Owner",
        ("schema", "etl"),
    )
    assert found.notify.urls == ("mailto://host?to=a,b",)
    assert found.notify.on == ("decided", "needs-person")


@pytest.mark.parametrize(
    "text", ["", "# Nothing yet.\n", "---\nruntimes:\n", "\ufeffruntimes: {}\r\n"]
)
def test_an_empty_configuration_enables_nothing(text):
    assert read(text) == Config()


def test_every_prefix_of_a_configuration_is_read_or_names_a_line():
    for end in range(len(SAMPLE)):
        try:
            assert len(read(SAMPLE[:end]).runtimes) <= 4
        except Problem as problem:
            assert str(problem).startswith("config.yaml, line ")


@pytest.mark.parametrize(
    ("runtime", "message"),
    [
        ("a: {model: 'x:y'}", "has no `kind`"),
        ("a: {kind: cluade}", "Did you mean `claude`"),
        ("claude: {modle: x}", "Did you mean `model`"),
        ("claude: true", "must hold keys"),
        ("a: {kind: api}", "has no `model`"),
        ("a: {kind: api, model: qwen}", "names no provider"),
        ("a: {kind: api, models: ['x:y', z]}", "names no provider"),
        ("a: {kind: api, model: 'x:y', base_url: 'localhost:1'}", "not a web address"),
        ("a: {kind: command}", "has no `command`"),
        ("a: {kind: command, command: a 'b}", "unclosed quote"),
        ("claude: {command: x}", "use `executable`"),
        ("a: {kind: mcp, command: x}", "has no `tool`"),
        ("a: {kind: mcp, tool: x}", "either `command` or `url`"),
        ("claude: {mcp_servers: {docs: {}}}", "either `command` or `url`"),
        ("claude: {fallback: codx}\n  codex:", "Did you mean `codex`"),
        ("claude: {fallback: claude}", "cycle"),
        ("claude: {fallback: codex}\n  codex: {fallback: claude}", "cycle"),
        ("claude: {timeout: 0}", "more than 0"),
        ("claude: {window: 128.000}", "ambiguous"),
        ("claude: {price: {input: 1}}", "has no `output`"),
        ("Human: {kind: claude}", "reserved"),
        ("clerk: {kind: claude}", "reserved"),
    ],
)
def test_a_bad_runtime_names_its_line_and_cause(runtime, message):
    with pytest.raises(Problem, match=f"^config.yaml, line 2: .*{message}"):
        read(f"runtimes:\n  {runtime}")


@pytest.mark.parametrize("secret", ["sk-" + "a1" * 12, "hf_" + "aB" * 17, "AKIA" + "A1" * 8])
@pytest.mark.parametrize(
    "setting",
    ["api_key_env: {}", "api_key: {}", "kind: {}", "timeout: {}", "{}: x", "env: {}", "model: [{}"],
)
def test_a_pasted_key_is_refused_and_never_repeated(setting, secret):
    with pytest.raises(Problem, match="line 3") as raised:
        read(f"runtimes:\n  claude:\n    {setting.format(secret)}")
    assert secret[4:] not in str(raised.value)


@pytest.mark.parametrize(
    ("cron", "first"),
    [
        ("0 9 * * Monday", datetime(2027, 1, 4, 9, tzinfo=UTC)),
        ("30 8-17/2 * * sun-thu", datetime(2027, 1, 3, 8, 30, tzinfo=UTC)),
        ("*/15 0 13 feb,mar *", datetime(2027, 2, 13, tzinfo=UTC)),
    ],
)
def test_the_scheduler_takes_a_schedule_as_cron_would(cron, first):
    trigger = CronTrigger.from_crontab(read(scheduled(cron)).schedules[0].cron, timezone=UTC)
    assert trigger.get_next_fire_time(None, datetime(2027, 1, 1, tzinfo=UTC)) == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (scheduled("@daily"), "five fields"),
        (scheduled("0 9 * * 1-5"), "whether 0 is Sunday or Monday"),
        (scheduled("0 9 13 * fri"), "both the day of the month and the weekday"),
        (scheduled("0 24 * * *"), "impossible hour"),
        (scheduled("*/0 9 * * *"), "impossible minute"),
        (scheduled("0 9 30 feb *"), "impossible day"),
        (scheduled("0 9 * * lun"), "unknown weekday"),
        (scheduled("0 9 * * *", r"---\nmode: pln\n---\n"), "not a valid request.*`plan`"),
        ("schedules:\n- name: a", "has no `project`"),
        ("personas:\n- {name: a}\n- {name: A}", "no name of its own"),
        ("limits:\n  daily_usd: -1", "negative"),
        ("watch: no\n---\nwatch: yes", "second document"),
        ("\n- claude", "must hold keys"),
    ],
)
def test_other_bad_settings_name_their_cause(text, message):
    with pytest.raises(Problem, match=f"^config.yaml, line [23]: .*{message}"):
        read(text)


def test_use_keeps_only_the_chosen_runtimes_in_their_order():
    found = read(SAMPLE)
    used = config.use(
        found, ["openai:GPT-x", "codex:mini", "gemini", "local:/m.gguf", "Mine"], registry
    )
    assert list(used.runtimes.items()) == [
        ("openai:GPT-x", RuntimeConfig(kind="api", model="openai:GPT-x")),
        ("codex:mini", found.runtimes["codex"].but(model="mini", fallback=None)),
        ("gemini", RuntimeConfig(kind="gemini")),
        ("local:/m.gguf", RuntimeConfig(kind="local", model="/m.gguf")),
        ("mine", found.runtimes["mine"]),
    ]
    assert used.limits == found.limits


def test_use_keeps_a_fallback_that_was_chosen_too():
    assert config.use(read(SAMPLE), ["codex,box"], registry).runtimes["codex"].fallback == "box"


def test_using_nothing_changes_nothing():
    assert config.use(read(SAMPLE), [], registry) == read(SAMPLE)


def test_use_suggests_the_nearest_runtime():
    with pytest.raises(Problem, match=r"--use: `cluade` .* Did you mean `claude`"):
        config.use(Config(), ["cluade"], registry)


def test_writing_runtimes_keeps_every_other_line():
    written = editing.write(SAMPLE, "config.yaml", {"gemini": RuntimeConfig(kind="gemini")})
    rest = SAMPLE[SAMPLE.index("\n# Careful.") :]
    assert written == "# Mine.\nruntimes:\n  gemini:\n    kind: gemini\n" + rest


@pytest.mark.parametrize(
    "text", ["", "watch: no", "# Hello", "watch: no\nRuntimes: {a: 1}\n# End", SAMPLE]
)
def test_written_runtimes_read_back(text):
    runtimes = read(SAMPLE).runtimes
    assert read(editing.write(text, "config.yaml", runtimes)).runtimes == runtimes


def test_only_the_runtimes_that_changed_are_rewritten():
    kept = "Runtimes:  # {best} first\n    Claude: {timeout: 10 min}  # Slow.\n    # Next.\n"
    text = kept + "    codex:\n        # Why.\n        web: no\n    gemini:\nwatch: no\n"
    runtimes = {
        "claude": read(text).runtimes["claude"],
        "codex": RuntimeConfig(kind="codex", web=True),
        "local": RuntimeConfig(kind="local"),
    }
    assert editing.write(text, "config.yaml", runtimes) == kept + (
        "        # Why.\n    codex:\n      kind: codex\n      web: true\n"
        "    local:\n      kind: local\nwatch: no\n"
    )


@pytest.mark.parametrize("block", ["{\n  claude: {},\n  gemini: {}\n  }", "# A\n  {claude: {}}"])
def test_a_runtime_is_added_to_a_block_in_braces(block):
    text = f"runtimes: {block}\nwatch: no\n"
    runtimes = read(text).runtimes | {"codex": RuntimeConfig(kind="codex")}
    assert read(editing.write(text, "config.yaml", runtimes)).runtimes == runtimes


def test_a_layout_that_cannot_be_kept_is_not_rewritten():
    with pytest.raises(Problem, match="line of its own"):
        editing.write("{watch: no, runtimes: {}}", "config.yaml", {})


def test_the_reference_has_every_key_of_the_model():
    rows = {row.key: row for row in config.reference()}
    assert set(Config.model_fields) <= set(rows)
    assert {f"runtimes.NAME.{key}" for key in RuntimeConfig.model_fields} <= set(rows)
    assert rows["limits.daily_usd"].type == "US dollars; default 25"
