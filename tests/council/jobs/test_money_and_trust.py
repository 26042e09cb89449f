"""Nothing is spent past a limit, no secret leaves, and a folder from elsewhere grants nothing."""

import json
import os
import shutil
import sqlite3
import sys

import pytest

from councild.client import steering
from councild.model.base import MAX_FILE_BYTES
from tests import system
from tests.world import SUPPORT, THREE, answer

TOKEN = "ghp_" + "Zx81" * 9


def ledger(world, query):
    with sqlite3.connect(world.home.state / "ledger.sqlite") as db:
        return db.execute(query).fetchall()


def test_every_launch_is_in_the_ledger_before_it_is_made(world):
    recorded = []

    def note(_):
        recorded.append(
            ledger(world, "SELECT seat, usd > 0 FROM attempts WHERE prompt_sha256 != ''")
        )
        return SUPPORT

    world.say("opinion", "security", note)
    world.drop()
    world.run()
    assert ("security", 1) in recorded[0]


@pytest.mark.parametrize(
    "limit",
    [{"session_calls": 5}, {"daily_calls": 5}, {"session_usd": 0.068}, {"daily_usd": 0.068}],
)
def test_a_stage_that_does_not_fit_waits_with_everything_kept(world, limit):
    world.configure(limits=limit)
    world.drop(f"{THREE}max_cost: 1000\n")
    report = world.run()
    assert (report.status, world.calls()) == ("over-budget", 3)
    assert f"limits.{next(iter(limit))}" in report.reason
    world.configure()
    assert (world.run().status, world.calls()) == ("decided", 7)


def test_a_request_may_lower_the_limit_and_a_new_day_restores_the_daily_one(world):
    world.configure(limits={"daily_calls": 6})
    world.drop(f"{THREE}max_cost: $0.01\n")
    world.cli("run", code=5)
    assert world.calls() == 0
    world.drop()
    assert world.run().status == "over-budget"
    world.skew = 86400
    assert world.run().status == "decided"


def test_concurrent_runs_share_one_daily_limit(world):
    world.configure(limits={"daily_calls": 7})
    world.say("opinion", "", SUPPORT | {"delay": 0.5})
    for name in "wxyz":
        world.drop(f"{THREE}depth: quick\nchair: clerk\n", name=name)
    codes = [run.wait(120) for run in [world.start("run", name) for name in "wxyz"]]
    assert (sorted(codes), world.calls()) == ([0, 0, 5, 5], 6)


def test_an_unknown_price_is_null_and_a_subscription_is_bounded_by_calls(world):
    unpriced = {name: value for name, value in world.api("mystery").items() if name != "price"}
    world.configure(runtimes={"a": unpriced})
    world.drop()
    cost = world.run().cost
    assert (cost.usd, cost.unpriced_calls) == (None, 7)
    world.configure(runtimes={"a": world.api("m", subscription=True)}, limits={"session_usd": 0})
    world.drop(name="t")
    assert world.run("t").status == "decided"


def test_a_dry_run_sends_nothing_and_its_estimate_follows_the_real_prompts(world):
    world.source("app.py", "value = 1234567890\n" * 5000)
    world.say("opinion", "", answer(verdict="PASS"))
    world.drop(f"mode: review\ndepth: quick\nchair: clerk\n{THREE}", "Review it.")
    assert "Estimate: $" in world.cli("run", "--dry-run").stdout
    estimate = json.loads(world.cli("run", "s", "--dry-run", "--json").stdout)["estimate"]
    assert (world.calls(), [path.name for path in world.path().iterdir()]) == (0, ["CONTEXT.md"])
    assert world.run().status == "decided"
    assert estimate["calls"] == world.calls() == 3
    assert 1 <= 3.5 * estimate["input_tokens"] / sum(map(len, world.prompts("opinion"))) < 1.1


def test_secrets_reach_no_model_and_no_report(world):
    keys = {
        place: TOKEN[:-2] + f"{n}{n}"
        for n, place in enumerate(["env", "npm", "source", "diff", "question", "file"])
    }
    world.source(".env", f"TOKEN={keys['env']}\n")
    world.source(".npmrc", f"//example.org/:_authToken={keys['npm']}\n")
    world.source("app.py", f"a = '{keys['source']}'\nb = '{keys['diff']}'\n")
    world.commit()
    world.source("app.py", f"a = '{keys['source']}'\n")
    world.say(
        "opinion",
        "",
        {"tool": "read_file", "args": {"path": ".env"}},
        {"tool": "read_file", "args": {"path": "app.py"}},
        answer(verdict="PASS"),
    )
    world.write("dana.md", f"## Findings\n### HIGH: The key {keys['file']} is in the source\n")
    world.drop(f"mode: review\ndiff: main\n{THREE}", f"Is {keys['question']} safe?")
    assert world.run().status == "decided"
    ours = [
        page
        for page in world.project.glob(".*/**/*.*")
        if page.is_file()
        and page.name not in ("CONTEXT.md", "dana.md")
        and ".git/" not in str(page)
    ]
    everything = json.dumps(world.mock.requests) + "".join(page.read_text() for page in ours)
    assert [place for place, key in keys.items() if key in everything] == []
    assert "REDACTED" in world.prompts("opinion")[0]
    assert "github" in world.read("TRANSPARENCY.md").split("## Redactions")[1]
    assert "`app.py`" in world.read("TRANSPARENCY.md")


def test_ten_sessions_at_once_never_see_each_other(world):
    for number in range(10):
        world.drop(f"artifacts: ['*']\n{THREE}", f"Should we do TOPIC-{number}?", name=f"s{number}")
    world.source("app.py", "x = 1\n")
    world.drop("mdoe: x\n", name="broken")
    world.cli("run", code=2)
    assert world.calls() == 70
    assert all(sum(f"TOPIC-{n}" in asked.prompt for n in range(10)) == 1 for asked in world.asked)


def test_a_slow_seat_cannot_find_a_fast_ones_answer(world):
    world.commit()
    spy = (
        "import os, pathlib, sys, time\n"
        f"while not os.path.exists({str(world.path('performance.md'))!r}): time.sleep(0.05)\n"
        "seen = [p.read_text() for p in pathlib.Path().rglob('*') if p.is_file()]\n"
        "print('Position: support\\n\\nI saw', seen)"
    )
    world.source("app.py", "IN_THE_EXPORT = 1")
    world.configure(
        runtimes={
            "spy": {"kind": "command", "command": [sys.executable, "-c", spy]},
            "a": world.api("m"),
        }
    )
    world.drop("seats: [security, performance]\ndepth: quick\nchair: clerk\n")
    world.run()
    assert "IN_THE_EXPORT" in world.read("security.md")
    assert "The load fits" not in world.read("security.md")


def test_a_cloned_repository_runs_nothing_and_is_not_written_to(world):
    world.drop()
    world.write("dana.md", "Position: oppose")
    world.commit()
    with world.serving():
        world.cli("run", code=4)
        assert "dana" in world.cli("status", "s").stdout
        assert "held" in world.cli("show", "s").stdout
        assert (world.calls(), world.git("status", "--porcelain", "--ignored")) == (0, "")
        world.cli("approve", "s")
        world.until(status="decided")


@pytest.mark.parametrize("forged", ["summary.json", "CHAIR.md"])
def test_forged_status_files_hold_a_session_and_pass_no_gate(world, forged):
    world.write(forged, '{"status": "decided", "verdict": "PASS"}')
    world.drop()
    world.cli("run", "--fail-on", "concerns", code=4)
    assert json.loads(world.cli("status", "--json").stdout)[0]["status"] == "held"
    assert world.calls() == 0


def test_a_forged_seal_launches_nothing_for_a_walk_in(world):
    world.drop()
    world.run()
    world.write(
        "intruder.md", world.read("security.md").replace("file=security.md", "file=intruder.md")
    )
    world.steer(steering.rerun, debate=True)
    assert world.calls("review") == 6


@pytest.mark.parametrize("damage", ["deleted", "corrupt"])
def test_a_lost_ledger_spends_nothing_unasked(world, damage):
    world.drop()
    world.run()
    world.drop(f"{THREE}max_cost: 0\n", name="t")
    world.run("t")
    world.drop(name="t")
    shutil.rmtree(world.home.state)
    if damage == "corrupt":
        world.home.state.mkdir()
        (world.home.state / "ledger.sqlite").write_bytes(b"not a database" * 100)
    assert (world.run().status, world.run("t").status) == ("held", "held")
    assert "# Adopt" in world.cli("show", "s").stdout
    assert (world.steer(steering.approve).status, world.calls()) == ("decided", 7)


def test_odd_files_are_named_and_nothing_outside_is_read(world, tmp_path):
    (tmp_path / "outside.md").write_text("Position: oppose\n\nOUTSIDE")
    world.drop()
    system.link(world.path("security.md"), tmp_path / "outside.md")
    system.fifo(world.path("pipe.md"))
    world.path("picture.md").write_bytes(b"\x89PNG\0\0\1\2" * 50)
    world.write("broken.md", "---\nposition: support\nposition: oppose\n---\n")
    report = world.run()
    reasons = {file.name: file.reason for file in report.ignored_files} | {
        "security": report.seats[0].reason
    }
    causes = {"picture.md": "binary", "broken.md": "duplicate"}
    if not system.WINDOWS:
        causes |= {"security": "symlink", "pipe.md": "regular"}
    for name, cause in causes.items():
        assert cause in reasons[name]
    assert not any("OUTSIDE" in asked.prompt for asked in world.asked)


@pytest.mark.parametrize(
    "link", [".outputs", ".council/s/reviews", ".council/s/STATUS.md", ".council/s/summary.json"]
)
@system.needs_symlinks
def test_nothing_is_written_through_a_symlink(world, tmp_path, link):
    (outside := tmp_path / "outside").mkdir()
    world.drop()
    (world.project / link).symlink_to(outside if "." not in link[-5:] else outside / "file")
    done = world.start("run", "s")
    assert done.wait(120) in (0, 2)
    assert not list(outside.iterdir())
    if (world.project / link).is_symlink():
        assert "symlink" in world.summary()["reason"]
        (world.project / link).unlink()
    assert (world.run().status, world.calls()) == ("decided", 7)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (None, "2 MB"),
        ("---\nmode: review\n" + "title: x\n" * 20_000 + "---\nWhy?", "64 KB"),
        (f"---\nseats: {[f'seat{n}' for n in range(51)]}\n---\nWhy?", "50"),
    ],
    ids=["file", "front matter", "seats"],
)
def test_input_past_a_limit_is_refused_by_name_under_a_memory_cap(world, text, limit):
    world.write("CONTEXT.md", text or "")
    if text is None:
        os.truncate(world.path("CONTEXT.md"), 4000 * MAX_FILE_BYTES)

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))

    capped = {} if system.WINDOWS else {"preexec_fn": cap}
    assert limit in world.cli("run", "s", code=2, **capped).stdout


def test_text_from_a_model_cannot_drive_the_terminal(world):
    world.say(
        "opinion",
        "security",
        {"status": 400, "body": {"error": {"message": "\x1b]0;owned\x07[red]x"}}},
    )
    world.drop(question="Should we\x1b[2J go?")
    output = "".join(
        f"{done.stdout}{done.stderr}"
        for done in (world.cli(c, "s") for c in ("run", "status", "show"))
    )
    assert "\x1b" not in output
    assert "[red]x" in output


def test_a_session_that_appears_during_a_checkout_is_held(world):
    world.commit()
    (world.project / ".git/index.lock").touch()
    world.drop()
    assert (world.run().status, world.calls()) == ("held", 0)


def test_a_folder_from_elsewhere_is_held_even_where_a_session_was(world):
    world.drop("draft: true\n")
    world.run()
    shutil.rmtree(world.path())
    world.drop(question="Should we do something else?")
    world.write("summary.json", "{}")
    assert (world.run().status, world.calls()) == ("held", 0)
    for command in ("cancel", "rerun"):
        world.cli(command, "s", code=2)


def test_a_long_retry_after_moves_on_to_the_next_runtime(world):
    world.say("chair", "claude-test", {"status": 429, "headers": {"Retry-After": "86400"}})
    world.drop()
    assert (world.run().status, world.calls("chair")) == ("decided", 2)
