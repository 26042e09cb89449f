"""Nothing is implemented without both approvals, and never in the user's own checkout."""

import json
import sys
from pathlib import Path

import pytest

from councild.client import steering
from councild.model.base import Problem
from tests import system
from tests.world import OPPOSE, THREE, answer

BUILDER = "import sys; open('built.txt', 'a').write(sys.stdin.read()); print('Done.')"


@pytest.fixture
def world(world):
    builder = {"kind": "command", "command": [sys.executable, "-c", BUILDER]}
    world.configure(runtimes={"a": world.api("claude-test"), "builder": builder})
    world.source("app.py", "x = 1\n")
    world.commit()
    world.say("plan", "", answer(summary="Swap the store.", recommendations=["STEP-ONE"]))
    world.drop(f"mode: implement\ndepth: quick\nruntime: a\nimplementer: builder\n{THREE}")
    return world


def gates(report):
    return [gate.status for gate in report.gates]


def test_two_approvals_lead_to_one_handoff_in_a_worktree(world):
    report = world.run()
    assert (report.status, gates(report)) == ("waiting", ["waiting", "pending", "pending"])
    assert not world.path("PLAN.md").exists()

    seen = world.steer(steering.approve).gates[1].digest
    world.edit("PLAN.md", "STEP-ONE", "MY-STEP")
    for digest in (None, seen, "a"):
        with pytest.raises(Problem, match="hash"):
            world.steer(steering.approve, digest)
    assert not world.path("handoff.json").exists()

    world.cli("approve", "s", "--plan", world.run().gates[1].digest[:12])
    report = world.run()
    assert (report.status, gates(report)) == ("decided", ["approved", "approved", "done"])
    built = Path(json.loads(world.read("handoff.json"))["worktree"], "built.txt")
    assert built.read_text().count("MY-STEP") == 1
    assert set(world.git("status", "--porcelain").split()) == {"??", ".council/", ".outputs/"}

    world.edit("PLAN.md", "MY-STEP", "MORE")
    world.write("dana.md", "Position: support")
    assert gates(world.steer(steering.rerun)) == ["approved", "approved", "done"]
    assert "MORE" not in built.read_text()


def test_no_text_in_the_folder_grants_an_approval(world):
    world.run()
    forged = world.summary() | {"gates": [{"gate": g, "status": "approved"} for g in "ABC"]}
    world.write("summary.json", json.dumps(forged))
    world.write("PLAN.md", "---\napproved: true\n---\nDo it.")
    world.write("handoff.json", "{}")
    assert gates(world.run()) == ["waiting", "pending", "pending"]


def test_a_new_synthesis_must_be_accepted_again(world):
    world.run()
    world.steer(steering.approve)
    report = world.steer(steering.ask_for_revision, "Weigh the cost too.")
    assert "Weigh the cost too." in world.prompts("chair")[-1]
    assert (report.revision, gates(report)[0]) == (2, "waiting")


@pytest.mark.parametrize("lifted", [True, False])
def test_a_veto_blocks_the_gates_until_lifted_or_overridden(world, lifted):
    world.say("opinion", "security", answer(position="support", veto="Tokens leak."))
    assert gates(world.run())[0] == "blocked"
    with pytest.raises(Problem, match="veto"):
        world.steer(steering.approve)
    if lifted:
        world.write("security.md", "Position: support")
        report = world.run()
    else:
        report = world.steer(steering.override_veto, "They expire in a minute.")
        assert "They expire in a minute." in world.read("CHAIR.md")
    assert gates(report)[0] == "waiting"


def test_deleting_its_file_does_not_lift_a_veto(world):
    world.say("opinion", "security", answer(position="support", veto="Tokens leak."))
    world.run()
    world.path("security.md").unlink()
    assert gates(world.run())[0] == "blocked"
    assert "**Veto by security:** Tokens leak." in world.read("CHAIR.md")
    assert gates(world.steer(steering.override_veto, "Not any more."))[0] == "waiting"


def test_a_rejected_idea_opens_no_gate(world):
    world.say("opinion", "", OPPOSE)
    report = world.run()
    assert (report.status, gates(report)) == ("decided", ["blocked"] * 3)


def test_plan_mode_ends_at_the_plan_and_the_clerk_can_draft_it(world):
    world.configure(runtimes={})
    world.drop("mode: plan\ndepth: quick\ncorpus: append\n")
    world.write("ann.md", "Position: support\n\n## Recommendations\n- ANN-STEP")
    world.run()
    digest = world.steer(steering.approve).gates[1].digest
    assert "ANN-STEP" in world.read("PLAN.md")
    report = world.steer(steering.approve, digest)
    assert (report.status, gates(report)) == ("decided", ["approved", "approved"])
    assert "ANN-STEP" in world.read(f"s-plan-{digest[:8]}.md", name="corpus")


def test_an_approval_lapses_when_the_outcome_flips(world):
    world.say("opinion", "security", answer(choice="Redis"))
    world.say("opinion", "performance", answer(choice="PostgreSQL"))
    front = "mode: plan\ndepth: quick\nruntime: a\nseats: [security, performance]\ndomains: [{}]\n"
    world.drop(front.format("security"), "Redis or PostgreSQL?")
    world.run()
    assert gates(world.steer(steering.approve))[0] == "approved"
    world.drop(front.format("performance"), "Redis or PostgreSQL?")
    report = world.run()
    assert (report.headline, gates(report)[0]) == ("Choose PostgreSQL", "waiting")
    assert world.calls("chair") == 2


def test_a_veto_with_no_vote_still_blocks(world):
    world.write("legal.md", "Veto: It leaks personal data.")
    report = world.run()
    assert gates(report)[0] == "blocked"
    assert world.read("CHAIR.md").startswith("# Adopt, but a veto stands")


def test_a_veto_granted_after_the_verdict_makes_a_revision(world):
    world.write("dana.md", "Position: support\n\nVeto: Not this week.")
    world.run()
    world.edit("CONTEXT.md", "operations]", "operations, {name: dana, runtime: file, veto: true}]")
    assert world.run().veto.standing
    assert gates(world.steer(steering.override_veto, "It is next week."))[0] == "waiting"


def test_a_failed_implementer_is_not_replaced_unasked(world):
    broken = {"kind": "command", "command": system.python("sys.exit(9)")}
    world.configure(runtimes={"a": world.api("claude-test"), "builder": broken})
    world.run()
    digest = world.steer(steering.approve).gates[1].digest
    assert gates(world.steer(steering.approve, digest))[2] == "failed"
    world.edit("CONTEXT.md", "implementer: builder", "implementer: a")
    assert (gates(world.run())[2], world.calls("implement")) == ("failed", 0)
