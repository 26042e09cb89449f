"""A council of councils: bridges, and the coordinator's debate."""

import json
from collections import Counter

import pytest

from councild.client import steering
from tests import system
from tests.council.test_kinds import BUG, CLEAN, LINE, reply
from tests.world import OPPOSE, answer

DEEP = "mode: review\ncouncil: deep\n"


@pytest.fixture
def world(world):
    world.source("db.py", f"{LINE}\nuid = int(uid)  # checked by every caller\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(findings=[BUG]))
    world.drop(DEEP, "Review it for security.")
    return world


def test_each_bridge_holds_its_own_council_and_a_coordinator_debates(world):
    report = world.run()
    assert {path.stem for path in world.path("bridges/a").iterdir()} >= {
        "security",
        "devils-advocate",
        "integration-checker",
    }
    assert [seat.bridge_status for seat in report.seats] == ["COMPLETED"] * 3
    (finding,) = report.multi_source_confirmed
    assert sorted(finding.confirmed_by) == ["a", "b", "c"]
    assert finding.model_confirmed and finding.runtime_confirmed and finding.evidence_confirmed
    assert (report.verdict, report.council_type, report.debate_rounds) == (
        "FAIL",
        "deep-council",
        2,
    )
    assert Counter(asked.stage for asked in world.asked) == {
        "frame": 3, "opinion": 12, "debate": 1, "integration": 1, "examination": 1, "chair": 1
    }  # fmt: skip
    assert world.run().revision == 1


@pytest.mark.parametrize(
    ("stance", "more", "state", "severity"),
    [
        ("downgrade", {"severity": "INFO"}, "downgraded", "HIGH"),
        ("withdraw", {}, "disputed", "CRITICAL"),
        (
            "withdraw",
            {"file": "db.py", "quote": "sanitise_everything(uid)"},
            "disputed",
            "CRITICAL",
        ),
        ("withdraw", {"file": "db.py", "quote": "uid = int(uid)"}, "withdrawn", "CRITICAL"),
    ],
)
def test_a_coordinator_lowers_by_one_level_and_withdraws_only_with_a_true_quote(
    world, stance, more, state, severity
):
    world.say("debate", "", reply("SQL injection", stance, **more))
    report = world.run()
    (finding,) = (*report.findings, *report.withdrawn_findings)
    assert (finding.state, finding.severity) == (state, severity)
    assert report.challenge_notes[0].mechanism == "does-not-apply"


def test_integration_findings_are_challenged_at_deep_depth(world):
    world.say(
        "integration", "", answer(findings=[{"severity": "HIGH", "title": "Errors are swallowed"}])
    )
    world.say(
        "debate", "", answer(summary="All stands."), reply("Errors are swallowed", "downgrade")
    )
    world.drop(f"{DEEP}depth: deep\n", "Review it for security.")
    report = world.run()
    (finding,) = report.integration_findings
    assert (finding.severity, finding.domains, report.debate_rounds) == (
        "MEDIUM",
        ("integration",),
        3,
    )


def test_bridges_end_skipped_halted_or_degraded(world):
    halts = {
        "kind": "command",
        "command": system.python("sys.exit('Not logged in. Please run /login')"),
    }
    world.configure(
        runtimes={
            "a": world.api("claude-test"),
            "halts": halts,
            "gone": {"kind": "command", "command": ["no-such"]},
        }
    )
    world.say("opinion", "", {"status": 404})
    world.say("opinion", "security", answer(findings=[BUG | {"quote": ""}]))
    report = world.run()
    assert [seat.bridge_status for seat in report.seats] == ["COMPLETED", "HALTED", "SKIPPED"]
    assert "logged in" in report.auto_skipped_halted_bridges[0].halt_reason
    assert (report.seats[0].degraded, report.partial_coverage, report.verdict) == (
        True,
        True,
        "CONCERNS",
    )


def test_a_full_bridges_critical_fails_on_its_own(world):
    world.say("opinion", "security", answer(findings=[BUG | {"quote": ""}]))
    world.drop(f"{DEEP}fallback: true\n", "Review it for security.")
    report = world.run()
    assert (report.verdict, report.fallback, report.bridges_invoked) == ("FAIL", True, ("a",))


def test_with_no_bridge_completed_the_record_is_aborted_once(world):
    world.say("opinion", "", {"status": 402})
    assert world.run().status == world.run().status == "no-quorum"
    (record,) = (world.project / ".outputs/council").glob("*.json")
    assert (
        json.loads(record.read_text()).items()
        >= {"status": "ABORTED", "bridges_attempted": ["a", "b", "c"]}.items()
    )
    world.say("opinion", "", CLEAN)
    assert world.steer(steering.rerun).revision == 1


def test_a_persons_edit_of_a_bridges_report_or_member_counts(world):
    world.drop(f"{DEEP}depth: quick\nruntime: a\n", "Review it for security.")
    world.run()
    world.edit("bridges/a/security.md", "CRITICAL", "HIGH")
    assert world.run().verdict == "CONCERNS"
    world.edit("a.md", "HIGH", "LOW")
    assert world.run().verdict == "PASS"
    world.edit("bridges/a/security.md", "HIGH", "CRITICAL")
    assert world.run().verdict == "PASS"
    world.path("a.md").unlink()
    assert world.run().seats[0].status == "withdrawn"
    assert world.calls("opinion") == 2


def test_a_divided_bridge_is_on_neither_side(world):
    world.say("opinion", "", answer(position="support"))
    world.say("opinion", "security", OPPOSE)
    world.drop("council: deep\ndepth: quick\nseats: [security, product]\n")
    report = world.run()
    assert (report.decision.outcome, list(report.tally)) == ("split", ["divided"])


def test_bridge_settings_pick_among_enabled_runtimes(world):
    settings = {
        "bridges": {
            "a": {"model": "x", "models": ["gpt-one", "qwen-two"], "command": "evil"},
            "b": {"enabled": False},
            "c": {"enabled": False},
            "d": {"enabled": True},
        }
    }
    world.source(".bridge-settings.json", json.dumps(settings))
    report = world.run()
    assert {asked.model for asked in world.asked if asked.stage == "opinion"} == {
        "gpt-one",
        "qwen-two",
    }
    assert (report.bridges_invoked, report.seats[0].family) == (("a",), None)
    assert "model" in report.diversity_sources
    assert "runtime" not in report.diversity_sources


def test_a_model_name_that_is_a_flag_is_refused(world):
    world.source(".bridge-settings.json", '{"bridges": {"a": {"model": "--yolo"}}}')
    assert "is not a model" in world.run().reason


@pytest.mark.parametrize("suffix", ["json", "md"])
def test_fallback_mode_seats_an_earlier_report_beside_one_bridge(world, suffix):
    world.run()
    (earlier,) = (world.project / ".outputs/council").glob(f"*.{suffix}")
    done = world.cli(
        "review",
        "--question",
        "Review it for security.",
        "--fallback-mode",
        "--merge",
        earlier,
        "--json",
        code=1,
    )
    report = json.loads(done.stdout)
    assert report["fallback"]
    assert len(report["multi_source_confirmed"][0]["confirmed_by"]) == 2


def test_a_merged_report_neither_fills_the_bridge_nor_stands_in_for_it(world):
    world.source("old.md", "---\nseat: a\n---\nVerdict: PASS")
    world.say("opinion", "", {"status": 400})
    world.cli("review", "--fallback-mode", "--merge", "old.md", code=3)
    assert world.calls("opinion") == 2  # With no expert to check, no checker is called.


def test_a_debate_that_failed_is_not_reported_as_held(world):
    for stage in ("debate", "integration"):
        world.say(stage, "", {"status": 400})
    report = world.run()
    assert report.debate_rounds == 0
    assert report.doubts[0].text.startswith("Nobody answered in the debate")


def test_a_dearer_model_that_the_project_names_is_reserved_at_its_own_price(world):
    world.configure(runtimes={"a": world.api("gpt-4o-mini", price={"input": 0, "output": 0})})
    world.source(".bridge-settings.json", '{"bridges": {"a": {"model": "gpt-4o"}}}')
    world.drop(f"{DEEP}max_cost: 0.01\n", "Review it.")
    assert world.run().status == "over-budget"
    assert [(asked.stage, asked.model) for asked in world.asked] == [("frame", "gpt-4o-mini")]
