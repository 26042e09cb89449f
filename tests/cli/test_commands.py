"""The commands as a user types them."""

import json
import os

import pytest

from tests import system
from tests.world import QUESTION, answer, eventually


def test_use_runs_a_council_with_no_configuration_and_names_who_is_awaited(world):
    world.home.config_file.unlink()
    world.env |= {"OPENAI_API_KEY": "dummy", "OPENAI_BASE_URL": f"{world.mock.url}/v1"}
    world.say("opinion", "security", answer(position="support") | {"delay": 1.5})
    done = world.cli("ask", QUESTION, "--use", "openai:gpt-test", "--seat", "security,product")
    assert "product answered; waiting for security." in done.stderr
    assert "decided. Adopt" in done.stdout
    assert not world.home.config_file.exists()


def test_flags_mirror_the_keys_and_paths_are_as_typed(world):
    world.source("app/db.py", "x = 1\n")
    world.commit()
    world.say("opinion", "", answer(verdict="PASS"))
    flags = ("--depth", "quick", "--seat", "security", "--seat", "dana=human", "--max-cost", "$2")
    done = world.cli("review", "db.py", *flags, "--json", code=4, cwd=world.project / "app")
    report = json.loads(done.stdout)
    assert (report["mode"], report["pack"]["sent"]) == ("review", ["app/db.py"])
    assert report["quorum"]["awaited"] == ["dana"]


@pytest.mark.parametrize(
    "flags", [("--mode", "reveiw"), ("--diff=--output=x",), ("--artifact", "../x")]
)
def test_a_bad_flag_writes_no_session(world, flags):
    assert "CONTEXT.md" in world.cli("ask", QUESTION, *flags, code=2).stderr
    assert not (world.project / ".council").exists()


def test_a_bad_configuration_names_its_file_and_line(world):
    world.home.config_file.write_text("settle_seconds: 0\nruntims: {}\n")
    world.drop()
    error = world.cli("run", code=2).stderr
    assert "config.yaml, line 2" in error
    assert "runtimes" in error


def test_detach_returns_the_name_and_the_council_goes_on(world):
    name = world.cli("ask", QUESTION, "--depth", "quick", "--detach").stdout.strip()
    eventually(lambda: world.summary(name).get("status") == "decided")
    assert world.cli("show", name).stdout.startswith("# Adopt")


def test_status_tells_the_truth_with_no_daemon(world):
    world.drop("max_cost: 0\n")
    assert "nothing is driving it" in world.cli("status").stdout
    world.run()
    assert "over-budget" in world.cli("status", "s").stdout
    assert "Did you mean s?" in world.cli("status", "ss", code=2).stderr


def test_at_a_terminal_the_scoping_question_is_asked_directly(world):
    world.source("db.py", "x = 1\n")
    world.say("opinion", "", answer(verdict="PASS"))
    shown = world.converse("review", "bd.py", "--depth", "quick", answers=[("Which", "1")])
    assert "1. Use db.py for bd.py" in shown
    assert "PASS" in shown


@pytest.mark.parametrize(("replies", "code"), [("1", 0), ("21", 0), ("3", 4)])
def test_at_a_terminal_a_halted_bridge_can_be_skipped_retried_or_aborted(world, replies, code):
    halts = {"kind": "command", "command": system.python("sys.exit('Not logged in')")}
    world.configure(runtimes={"a": world.api("m"), "halts": halts})
    world.drop("council: deep\ndepth: quick\n")
    shown = world.converse("run", "s", answers=[("Which", n) for n in replies], code=code)
    assert shown.count("A bridge needs a person") == len(replies)
    assert world.calls("opinion") == 2


@system.not_on_windows("arguments are Unicode on Windows, never bytes")
def test_a_question_typed_in_another_encoding_is_read(world):
    world.configure(runtimes={})
    typed = os.fsdecode("Should the café reopen in février?".encode("cp1252"))
    report = json.loads(world.cli("ask", typed, "--json", code=4).stdout)
    assert report["question"] == "Should the café reopen in février?"
    assert "Unicode" in world.cli("ask", "Should we?", "--domain", typed, code=2).stderr
