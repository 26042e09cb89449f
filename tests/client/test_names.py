"""A part of a session's name is enough, and a dry run leaves nothing behind."""

import json
import sqlite3
from contextlib import closing

import pytest

from councild import Client, Problem
from councild.client.front_ends.mcp import AgentClient
from tests.world import answer

BY_HAND = "quorum: 1\nseats: [{name: ann, runtime: file}]\n"


def decide(world, name):
    world.drop(BY_HAND, name=name)
    world.write("ann.md", "Position: support", name)
    assert world.run(name).status == "decided"


def test_a_unique_part_names_a_session_and_a_whole_name_wins(world):
    for name in ("api", "api-review", "cache-a1", "cache-b2"):
        world.drop(BY_HAND, name=name)
    world.write("notes.md", "No request.", "b2")
    client = Client(world.project)
    found = [client.status(part).review_id for part in ("api", "REV", "a1")]
    assert found == ["api", "api-review", "cache-a1"]
    refusals = {
        "cache": "fits 2 .*\n  cache-b2\n  cache-a1",
        "b2": "has no CONTEXT",
        "": "not a path",
    }
    for part, message in (refusals | {"apy": "Did you mean api"}).items():
        with pytest.raises(Problem, match=message):
            client.status(part)
    assert world.cli("status", "a1").stdout.startswith("cache-a1: ")


def test_what_is_stored_is_the_whole_name(world):
    decide(world, "cache-a1")
    for part in ("a1", ".council/cache-a1/"):
        name = Client(world.project).convene("And then?", follows=part)
        assert "follows: cache-a1\n" in world.read("CONTEXT.md", name)
        world.path("CONTEXT.md", name).unlink()  # Its random name may hold the part too.


def test_an_agent_has_one_opinion_under_any_part_of_the_name(world):
    world.drop(BY_HAND, name="cache")
    agent = AgentClient(world.project)
    agent.add_opinion("cache", "bot", "Position: support")
    with pytest.raises(Problem, match="You have answered as bot"):
        agent.add_opinion("cach", "other", "Position: support")


def test_a_dry_run_leaves_no_file_and_no_row_in_any_command(world):
    world.source("app.py", "x = 1\n")
    world.commit()
    found = {"title": "Wrong", "severity": "high", "file": "app.py", "line": 1, "quote": "x = 1"}
    world.say("opinion", "", answer(verdict="FAIL", findings=[found]))
    name = Client(world.project).review(artifacts=["app.py"], depth="quick", seats=["security"])
    world.run(name)

    def everything():
        with closing(sqlite3.connect(world.home.state / "ledger.sqlite")) as db:
            return [*db.iterdump()], sorted(world.project.rglob("*")), world.calls()

    before = everything()
    for command in (["ask", "Should we?"], ["review", "app.py"], ["fix", name]):
        assert json.loads(world.cli(*command, "--dry-run", "--json").stdout)["estimate"]["calls"]
    assert world.cli("follow-up", name, "--dry-run").stdout.startswith(name)
    assert everything() == before
