"""Inside a bridge: its own frame, its checkers, and its debate."""

import json

import pytest

from councild.client import steering
from tests.council.stages.test_debate import checks, defend
from tests.council.test_kinds import BUG, CLEAN, LINE, reply
from tests.world import OPPOSE, SUPPORT, answer

ONE = "mode: review\ncouncil: deep\nruntime: a\nseats: [security, performance]\nexamine: false\n"


@pytest.fixture
def world(world):
    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(findings=[BUG]))
    world.say("opinion", "devil", lambda asked: checks(asked, "challenge"))
    world.drop(ONE, "Review it.")
    return world


def test_checkers_see_what_the_experts_found_and_a_false_alarm_is_withdrawn(world):
    world.say("revision", "security", reply(BUG["title"], "withdraw", reason="I misread it."))
    report = world.run()
    shown = {x.seat.split()[0]: BUG["title"] in x.prompt for x in world.asked[:4]}
    assert shown == {"security": False, "performance": False, "devil's": True, "integration": True}
    assert (report.verdict, world.calls("revision")) == ("PASS", 1)
    assert "I misread it." in world.read("CHAIR.md").split("## Withdrawn")[1]
    assert report.cost.calls <= report.estimate_if_split.calls
    calls = world.calls()
    assert world.steer(steering.rerun).revision == 1
    world.as_a_clone()
    assert (world.steer(steering.rerun).verdict, world.calls()) == ("PASS", calls)


@pytest.mark.parametrize(("depth", "rounds"), [("quick", 0), ("standard", 1), ("deep", 3)])
def test_a_bridge_debates_for_as_many_rounds_as_its_depth_allows(world, depth, rounds):
    def insist(asked):
        said = json.loads(checks(asked, "challenge")["text"])
        return answer(**said, evidence=["A caller"])

    world.say("revision", "security", defend(BUG["title"]))
    world.say("revision", "devil", insist)
    world.drop(f"{ONE}depth: {depth}\n", "Review it.")
    (finding,) = world.run().findings
    assert len(list(world.path("bridges/a").glob("debate-*"))) == world.calls("revision") == rounds
    assert finding.state == ("disputed" if rounds else "confirmed")
    assert not finding.survived_devils_advocate


def test_a_finding_survives_a_devils_advocate_who_gives_in(world):
    world.say("revision", "security", defend(BUG["title"]))
    world.say("revision", "devil", reply(BUG["title"], "confirm"))
    world.drop(f"{ONE}depth: deep\n", "Review it.")
    report = world.run()
    assert (report.verdict, report.findings[0].survived_devils_advocate) == ("FAIL", True)
    assert "devil's advocate" in world.read("CHAIR.md")


def test_a_checker_that_repeats_an_expert_is_no_second_witness(world):
    world.say("opinion", "devil", answer(findings=[BUG]))
    world.run()
    assert "this came from security." in world.read("a.md")


def test_a_bridge_is_asked_again_with_its_debate_and_an_edit_of_that_counts(world):
    assert world.run().verdict == "CONCERNS"
    world.say("revision", "security", reply(BUG["title"], "withdraw"))
    assert world.steer(steering.rerun, seat="a").verdict == "PASS"
    assert (world.calls("opinion"), world.calls("revision")) == (8, 2)
    world.edit("bridges/a/debate-1/security.md", "Withdraw", "Confirm")
    assert world.run().verdict == "CONCERNS"
    assert world.steer(steering.rerun, fresh=True).verdict == "PASS"


def test_a_checker_that_gets_less_of_the_pack_raises_no_doubt(world):
    world.configure(runtimes={"a": world.api("claude-test", window=16_000)})
    world.source("big.py", "total = total + 1\n" * 1000)
    world.say("opinion", "", answer(findings=[], analysis="A long case. " * 4000))
    assert (world.run().verdict, world.run().doubts) == ("PASS", ())


def test_each_bridge_frames_its_own_roster_and_the_report_compares_them(world):
    def frame(*names):
        return answer(restated=f"On {names[-1]}", specialists=[{"name": x} for x in names])

    world.say("opinion", "", CLEAN)
    world.say("frame", "claude-test", frame("security", "database"))
    world.say("frame", "gpt-test", frame("Devil's advocate", "security", "Query plans"))
    world.say("frame", "gemini-test", {"status": 400})
    world.drop("mode: review\ncouncil: deep\n", "Review it.")
    report = world.run()
    assert [(each.by, each.specialists) for each in report.frames] == [
        ("a", ("security", "database")),
        ("b", ("security", "query-plans")),
        ("c", ("security", "database")),
    ]
    assert report.domains_covered == ("security", "database", "query-plans")
    assert "On Query plans" in world.read("CHAIR.md")
    assert report.estimate.calls == report.cost.calls + 1  # There was nothing to examine.
    calls = world.calls()
    world.path("reviews/frames/b.md").unlink()
    assert world.run().frames == report.frames
    world.as_a_clone()
    assert (world.steer(steering.rerun).frames, world.calls()) == (report.frames, calls)


def test_the_chairs_frame_is_in_the_estimate_when_no_bridge_is_on_its_runtime(world):
    world.say("opinion", "", CLEAN)
    world.drop("mode: review\ncouncil: deep\nruntime: a\nchair: b\nexamine: false\n", "Review it.")
    report = world.run()
    assert (world.calls("frame"), report.estimate.calls) == (2, report.cost.calls)


def test_the_integration_check_may_find_a_known_finding_graver(world):
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(findings=[BUG | {"severity": "LOW"}]))
    world.say("integration", "", answer(findings=[BUG]))
    assert world.run().verdict == "FAIL"


TWO = "council: deep\ndepth: quick\nseats: [security, performance]\n"


def test_rounding_a_bridges_scores_does_not_hide_its_choice(world):
    world.say("opinion", "", answer(choice="Redis", scores={"Redis": 4, "Disk": 4}))
    world.say("opinion", "security", answer(choice="Redis", scores={"Redis": 4, "Disk": 3}))
    world.drop(f"{TWO}options: [Redis, Disk]\n", "Where should sessions live?")
    assert world.run().decision.choice == "Redis"


def test_a_member_whom_its_bridge_outvoted_is_a_dissenter(world):
    world.say("opinion", "", SUPPORT)
    world.say("opinion", "performance", lambda x: OPPOSE if "gpt" in x.model else SUPPORT)
    world.say("revision", "performance", OPPOSE)
    world.drop("council: deep\nseats: [security, performance]\n")
    assert world.run().decision.consensus == "weak"
    assert "**b/performance** (oppose) Sessions would be lost." in world.read("CHAIR.md")


@pytest.mark.parametrize("others", [[], [{"title": "Cache it"}]])
def test_a_bridge_does_not_put_forward_what_it_rejected(world, others):
    def object_to(asked):
        said = {"stance": "challenge", "mechanism": "does-not-apply", "reason": "It is unsafe."}
        return answer(responses=[{"point": asked.point("Drop the login"), **said}])

    world.say("opinion", "", object_to)
    world.say("opinion", "security", answer(proposals=[{"title": "Drop the login"}, *others]))
    world.drop("mode: brainstorm\ncouncil: deep\nruntime: a\nseats: [security]\n", "Ideas?")
    report = world.run()
    assert [each.title for each in report.proposals] == [each["title"] for each in others]
    assert report.status == ("decided" if others else "no-quorum")


def test_a_checkers_challenge_to_an_observation_reaches_the_record(world):
    def object_to(asked):
        said = {"stance": "challenge", "mechanism": "does-not-apply", "reason": "It was cached."}
        return answer(responses=[{"point": asked.point("It is fast"), **said}])

    world.say("opinion", "", object_to)
    world.say("opinion", "security", answer(observations=[{"claim": "It is fast"}]))
    world.drop("mode: research\ncouncil: deep\nruntime: a\nseats: [security]\n", "Is it fast?")
    world.run()
    assert "**Contradiction:** It was cached." in world.read("CHAIR.md")


def test_no_objection_in_a_bridges_folder_is_passed_over_in_silence(world):
    world.say("opinion", "", CLEAN)
    world.write("bridges/a/legal.md", "Veto: It breaks the licence.")
    assert "bridges/a/legal.md" in world.run().doubts[0].text
    world.path("bridges/a/legal.md").unlink()
    world.edit("a.md", "# Bridge: a", "# Bridge: a, as read by Dana")
    assert world.run().verdict == "PASS"
    world.write("bridges/a/dana.md", "## Findings\n### CRITICAL: Passwords are logged\n")
    assert "Delete a.md" in world.run().doubts[0].remedy
    world.path("a.md").unlink()
    assert world.steer(steering.rerun).verdict == "FAIL"
