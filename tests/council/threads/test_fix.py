"""`fix` passes both gates, mends a worktree, and has that reviewed. Opinions are model-written."""

import json
import sys
from pathlib import Path

import pytest

from councild import Client
from councild.client import steering
from tests.council.threads.test_branch import CODE, INJECTION, QUERY, push, review
from tests.world import answer

MENDER = (
    "import pathlib, sys; sys.stdin.read(); file = pathlib.Path('db.py'); "
    f"file.write_text(file.read_text().replace({QUERY!r}, 'cur.execute(FIND, (uid,))')); "
    "print('Done.')"
)
NIT = {"severity": "LOW", "title": "A magic number", "quote": "return order.total + 150"}


@pytest.fixture
def world(world):
    mender = {"kind": "command", "command": [sys.executable, "-c", MENDER]}
    world.configure(runtimes={"a": world.api("claude-test"), "mender": mender})
    world.source("README.md", "A shop.\n")
    world.commit()
    world.git("checkout", "-b", "work")
    world.say("opinion", "", answer(findings=[INJECTION, NIT]))
    world.say("plan", "", answer(summary="Bind it.", recommendations=["Bind the id."]))
    return world


def reviewed(world):
    report = review(world, "--runtime", "a", "--depth", "quick", code=1)
    return report["review_id"], report["multi_source_confirmed"][0]["key"]


def test_a_fix_is_gated_made_in_a_worktree_and_reviewed_as_the_next_sitting(world):
    push(world, CODE)
    (first, key), calls = reviewed(world), world.calls()
    asked = world.cli("fix", first, key, "--implementer", "mender", "--json", code=4)
    fix = json.loads(asked.stdout)["review_id"]
    assert [gate["status"] for gate in world.summary(fix)["gates"]][:2] == ["waiting", "pending"]
    assert world.calls() == calls
    assert "SQL injection" in world.read("CHAIR.md", fix)

    world.cli("approve", fix)
    assert [each.stage for each in world.asked[calls:]] == ["plan"]
    assert "SQL injection" in world.prompts("plan")[0] and "magic" not in world.prompts("plan")[0]
    assert not world.path("handoff.json", fix).exists()

    world.git("checkout", "main")  # The fix starts from what was reviewed all the same.
    world.say("opinion", "", answer(findings=[]))
    shown = world.cli("approve", fix, "--hash", world.summary(fix)["gates"][1]["digest"]).stdout
    second = world.summary(world.summary(fix)["next_sitting"])
    assert (second["follows"], second["progress"]) == (first, "1 fixed, 1 still open")
    assert (second["verdict"], second["fixed_findings"][0]["key"]) == ("PASS", key)
    assert second["review_id"] in shown

    world.git("checkout", "work")
    assert (world.project / "db.py").read_text() == CODE
    assert reviewed(world) == (first, key)
    name = second["review_id"]
    assert "not on this branch" in world.cli("run", name, "--fail-on", "fail", code=4).stderr
    elsewhere = world.cli("review", "--diff", "main", "--follows", name, code=2)
    assert f"Follow {first}" in elsewhere.stdout
    assert name in world.cli("follow-up", name).stdout


def test_under_a_daemon_a_program_fixes_and_the_result_is_reviewed_by_itself(world, monkeypatch):
    for name, value in world.env.items():
        monkeypatch.setenv(name, value)
    push(world, CODE)
    first, _ = reviewed(world)
    world.say("opinion", "", answer(findings=[]))
    with world.serving(world.project):
        client = Client(world.project)
        fix = client.fix(first, implementer="mender")
        for gate in (0, 1):
            client.approve(fix, digest=client.wait(fix).gates[gate].digest)
        assert world.until(f"{fix}-review", status="decided")["progress"] == "1 fixed, 1 still open"


def test_a_fix_needs_the_reviewed_code_in_a_commit(world):
    world.source("db.py", CODE)
    first, key = reviewed(world)
    assert "Commit db.py first" in world.cli("fix", first, code=2).stderr
    push(world, CODE)
    assert key in world.cli("fix", first, "f000000", code=2).stderr
    world.cli("fix", first, code=4)
    push(world, f"{CODE}x = 1\n")
    assert "has changed" in world.cli("fix", first, code=2).stderr


def test_people_alone_fix_by_hand_in_the_worktree(world):
    world.configure(runtimes={})
    push(world, CODE)
    world.drop("mode: review\ndiff: main\nseats: [ana, ben]\n", "Review it.")
    world.write("ben.md", "Verdict: PASS\n")
    world.write("ana.md", f"### HIGH: SQL injection\n- Location: db.py:2\n- Quote: `{QUERY}`\n")
    world.run()
    fix = json.loads(world.cli("fix", "s", "--json", code=4).stdout)["review_id"]
    plan = world.steer(steering.approve, name=fix).gates[1]
    assert "SQL injection" in world.read("PLAN.md", fix)
    name = world.steer(steering.approve, plan.digest, name=fix).next_sitting
    worktree = Path(json.loads(world.read("handoff.json", fix))["worktree"])
    (worktree / "db.py").write_text(CODE.replace(QUERY, "cur.execute(FIND, (uid,))"))
    for seat in ("ana", "ben"):
        world.write(f"{seat}.md", "Verdict: PASS\n", name)
    assert world.run(name).progress == "1 fixed"
