"""An archived council is out of the way, is still found and followed, and comes back whole."""

import json
import shutil

import pytest

from councild import Client, Problem
from councild.client import steering
from tests import system
from tests.world import THREE, answer, eventually

QUICK = f"depth: quick\n{THREE}"
BY_HAND = "quorum: 1\nseats: [{name: ann, runtime: file}]\n"


def decide(world, name, question="Should we keep the heron?"):
    world.drop(BY_HAND, question, name)
    world.write("ann.md", "Position: support", name)
    assert world.run(name).status == "decided"


def contents(folder):
    return {x.relative_to(folder): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def pull_the_move(world):
    """Git ignores the views, so they stay behind."""
    world.path(name="archive").mkdir()
    world.path().rename(world.path(name="archive/s"))
    world.path().mkdir()
    for view in ("STATUS.md", "summary.json"):
        world.path(view, "archive/s").rename(world.path(view))


def test_it_is_found_in_the_archive_and_comes_back_whole_under_a_daemon(world):
    client = Client(world.project)
    with world.serving():
        world.drop(QUICK, name="redis")
        world.until("redis", status="decided")
        client.wait("redis")
        before = contents(world.path(name="redis")), world.calls(), client.show("redis")
        assert "redis is archived" in world.cli("archive", "edi").stdout
        assert (client.sessions(), client.show("red")) == ([], before[2])
        assert {hit.session for hit in client.search("PostgreSQL")} == {"redis"}
        with pytest.raises(Problem, match="councild restore redis"):
            client.rerun("redis")
        assert client.restore("red") == "redis"
        assert client.wait("redis").status == "decided"
        assert (contents(world.path(name="redis")), world.calls()) == before[:2]
        world.write("dana.md", "Position: support", "redis")
        eventually(lambda: client.status("redis").revision == 2)


def test_a_council_that_waits_is_refused_until_it_is_cancelled(world):
    world.drop(BY_HAND)
    world.run()
    client = Client(world.project)
    with pytest.raises(Problem, match=r"s is waiting.*councild cancel s"):
        client.archive("s")
    world.steer(steering.cancel)
    client.archive("s")
    assert client.status("s").status == "cancelled"


def test_a_new_session_may_take_the_name_and_nothing_is_overwritten(world):
    client = Client(world.project)
    decide(world, "s")
    client.archive("s")
    decide(world, "s", "Should we keep the egret?")
    for refused in (client.archive, client.restore):
        with pytest.raises(Problem, match="exists already"):
            refused("s")
    with pytest.raises(Problem, match="taken the name"):
        client.follow_up("archive/s", "And then?")
    assert "heron" in client.status("archive/s").question
    world.path().rename(world.path(name="t"))
    client.restore("s")
    for name, bird in (("s", "heron"), ("t", "egret")):
        report = world.run(name)
        assert (report.status, report.revision, bird in report.question) == ("decided", 1, True)


def test_a_move_that_git_brought_is_restored_with_no_approval_and_a_clone_stays_held(world):
    client = Client(world.project)
    decide(world, "s")
    world.as_a_clone()
    pull_the_move(world)
    assert client.status("s").status == "decided"
    client.restore("s")
    assert world.run().status == "decided"
    client.archive("s")
    shutil.rmtree(world.home.state)
    assert "heron" in client.show("s")
    client.restore("s")
    assert world.run().status == "held"


def test_a_branchs_next_review_follows_its_archived_one_and_keeps_its_findings(world):
    world.source("app.py", "x = 0\n")
    world.commit()
    world.git("checkout", "-b", "work")
    world.source("app.py", "x = 1\n")
    found = {"title": "Wrong", "severity": "high", "file": "app.py", "line": 1, "quote": "x = 1"}
    world.say("opinion", "", answer(verdict="FAIL", findings=[found]))
    client = Client(world.project)
    first = client.review(diff="main", depth="quick", seats=["security"])
    keys, calls = [each.key for each in world.run(first).findings], world.calls()
    client.archive(first)
    flags = "--diff", "main", "--depth", "quick", "--seat", "security", "--dry-run", "--json"
    assert json.loads(world.cli("review", *flags).stdout)["estimate"]["calls"] == 0
    second = world.run(client.review(diff="main", depth="quick", seats=["security"]))
    assert (second.follows, [each.key for each in second.findings]) == (first, keys)
    assert (len(keys), second.status, world.calls()) == (1, "decided", calls)


def test_a_sitting_that_is_under_way_still_has_the_one_that_it_follows(world):
    decide(world, "first")
    world.drop(f"follows: first\n{QUICK}")
    Client(world.project).archive("first")
    assert world.run().status == "decided"
    assert "heron" in world.prompts("opinion")[0]


@system.needs_symlinks
def test_an_archive_that_is_a_symlink_is_not_used(world):
    decide(world, "s")
    world.path(name="archive").symlink_to(world.user)
    with pytest.raises(Problem, match="is a symlink"):
        Client(world.project).archive("s")
