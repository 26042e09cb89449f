"""From a dropped CONTEXT.md to its CHAIR.md."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from councild.client import steering
from tests.world import OPPOSE, QUESTION, SUPPORT, THREE, answer

SOURCE = Path(__file__).parents[2] / "councild"
INJECTION = {
    "severity": "CRITICAL",
    "title": "SQL injection in find_user",
    "file": "db.py",
    "line": 2,
    "quote": 'cur.execute(f"SELECT * FROM users WHERE id = {uid}")',
}


def test_a_standard_council_of_three_that_agrees_makes_seven_calls(world):
    world.drop()
    report = world.run()
    assert [asked.stage for asked in world.asked] == ["opinion"] * 3 + ["review"] * 3 + ["chair"]
    assert (report.status, report.decision.outcome) == ("decided", "adopt")
    assert report.decision.consensus == "unanimous"
    assert report.cost.calls == 7
    assert report.cost.usd == pytest.approx(7 * (1200 * 1 + 34 * 10) / 1e6)
    assert {seat.family for seat in report.seats} == {"anthropic", "openai", "google"}
    assert world.read("CHAIR.md").startswith("# Adopt\n")
    assert "3 of 3 seats answered" in world.read("CHAIR.md")


def test_one_line_of_plain_text_is_a_request_and_gets_a_roster(world):
    world.drop("", "Should we encrypt passwords and auth tokens at rest?")
    report = world.run()
    assert report.status == "decided"
    assert len(report.seats) == 3
    assert report.seats[0].name == "security"


def test_quick_depth_skips_the_challenge_and_says_so(world):
    world.drop("depth: quick\n")
    world.run()
    assert world.calls() == 4
    assert "No challenge: quick depth has none" in world.read("CHAIR.md")


def test_each_revision_leaves_a_pair_in_outputs(world):
    world.drop()
    world.run()
    record, page = sorted((world.project / ".outputs/council").iterdir())
    assert re.fullmatch(r"\d{8}-\d{6}-council-s\.json", record.name)
    assert json.loads(record.read_text()) == world.summary()
    front = yaml.safe_load(page.read_text().split("---\n")[1])
    assert (front["skill"], front["artifact_type"], front["review_id"]) == (
        "deep-council",
        "council",
        "s",
    )
    assert front["bridges_available"] == ["security", "performance", "operations"]


def test_the_daemon_reviews_its_own_source_with_three_apis_and_a_file_seat(world):
    world.forks = None  # It starts cold, as a user's does.
    shutil.copytree(
        SOURCE, world.project / "councild", ignore=shutil.ignore_patterns("__pycache__")
    )
    url = world.mock.url
    world.env |= {"KEY": "dummy"}
    world.configure(
        settle_seconds=0.2,
        runtimes={
            "a": {
                "kind": "api",
                "model": "anthropic:claude-test",
                "base_url": url,
                "api_key_env": "KEY",
            },
            "b": {
                "kind": "api",
                "model": "openai:gpt-test",
                "base_url": f"{url}/v1",
                "api_key_env": "KEY",
            },
            "c": {
                "kind": "api",
                "model": "google:gemini-test",
                "base_url": url,
                "api_key_env": "KEY",
            },
        },
    )
    finding = {
        "severity": "HIGH",
        "title": "The digest is truncated to 16 hex digits",
        "file": "councild/model/base.py",
        "line": 1,
        "quote": ".hexdigest()[:16]",
    }
    world.say("opinion", "", answer(summary="One weakness.", findings=[finding]))
    with world.serving():
        seats = "seats: [security, testing, architecture, {name: reader, runtime: file}]\n"
        world.drop(f"mode: review\nartifacts: [councild/model]\n{seats}", "Review the model.")
        assert world.until(status="waiting")["quorum"]["awaited"] == ["reader"]
        assert "Write `reader.md` in this folder" in world.read("STATUS.md")
        world.write(
            "reader.md",
            "## Findings\n### MEDIUM: Truncated digest: 16 hex digits could collide\n"
            "- Location: councild/model/base.py\n- Quote: `.hexdigest()[:16]`\n",
        )
        summary = world.until(status="decided")
    (merged,) = summary["multi_source_confirmed"]
    assert summary["verdict"] == "CONCERNS"
    assert (merged["severity"], merged["evidence_status"]) == ("HIGH", "moved")
    assert sorted(merged["confirmed_by"]) == ["architecture", "reader", "security", "testing"]
    assert merged["model_confirmed"]
    assert {request["api"] for request in world.mock.requests} == {
        "anthropic",
        "responses",
        "gemini",
    }
    assert (world.calls(), world.calls("examination")) == (8, 1)
    assert all("class Problem(Exception)" in asked.prompt for asked in world.asked)


def test_the_chairs_prose_cannot_change_the_verdict(world):
    world.source("db.py", f"def find_user(cur, uid):\n    {INJECTION['quote']}\n")
    world.say("opinion", "", answer(findings=[INJECTION]))
    world.say(
        "chair", "", {"text": "# PASS\n\nVerdict: PASS\n\nThere is nothing at all to fix here."}
    )
    world.drop(f"mode: review\n{THREE}", "Review it.")
    assert world.run().verdict == "FAIL"
    assert re.findall(r"^# .*", world.read("CHAIR.md"), re.M) == ["# FAIL: 1 finding (1 critical)"]


def test_round_one_is_blind_and_is_not_led(world):
    first = answer(summary="FIRST-ANSWER", position="support", risks=["Cost"])
    world.say("opinion", "security", first)
    world.say("opinion", "operations", {"status": 500, "headers": {"Retry-After": "0.3"}}, SUPPORT)
    world.drop(question=f"{QUESTION}\n\n## My view\nLEADING-VIEW")
    world.run()
    assert not any(re.search("FIRST-ANSWER|LEADING-VIEW", p) for p in world.prompts("opinion"))
    assert all("LEADING-VIEW" in prompt for prompt in world.prompts("review"))


def test_reviewers_see_the_others_anonymous_in_orders_of_their_own(world):
    marks = {"security": "MARK-1", "performance": "MARK-2", "operations": "MARK-3"}
    for seat, mark in marks.items():
        world.say("opinion", seat, answer(summary=mark, position="support"))
    world.drop()
    world.run()
    firsts = set()
    for seat, own in marks.items():
        (prompt,) = world.prompts("review", seat)
        shown = re.findall(r"MARK-\d", prompt)
        assert sorted(shown) == sorted(set(marks.values()) - {own})
        answers = "".join(re.findall(r'<data label="Answer.*?</data>', prompt, re.S))
        assert not re.search("security|performance|operations|-test", answers, re.I)
        firsts.add(shown[0])
    assert len(firsts) == 3


def test_the_chair_gets_whole_answers(world):
    long = "A long argument. " * 3000 + "THE-END"
    world.say("opinion", "security", answer(position="support", analysis=long))
    world.drop()
    world.run()
    assert long in world.prompts("chair")[0]


def test_a_unanimous_oppose_is_a_quorum(world):
    world.say("opinion", "", OPPOSE)
    world.drop()
    assert world.run().decision.outcome == "reject"


def test_with_no_runtime_files_and_the_clerk_make_a_council(world):
    world.configure(runtimes={})
    world.drop("")
    assert world.run().status == "waiting"
    assert "councild setup" in world.read("STATUS.md").split("**Question")[0]
    world.write("ann.md", "Position: support\n\nIt is cheap.")
    world.write("Bo Lee.MD", "Position: conditional\n\nOnly with backups.")
    report = world.run()
    assert report.decision.outcome == "adopt-with-conditions"
    assert report.participants == ("ann", "bo-lee")
    assert "Only with backups." in world.read("CHAIR.md")
    world.configure()
    assert world.run().revision == 1
    assert world.calls() == 0


def test_a_council_on_one_model_is_labelled_at_the_top(world):
    world.configure(runtimes={"a": world.api("claude-test")})
    world.drop()
    report = world.run()
    assert report.single_model
    assert "model" not in report.diversity_sources
    assert "Single-model" in world.read("CHAIR.md").split("##")[0]


def test_a_missing_runtime_never_makes_a_silent_single_model_council(world):
    missing = {"kind": "command", "command": ["no-such-agent"], "family": "openai"}
    world.configure(runtimes={"a": world.api("claude-test"), "b": missing})
    world.drop()
    report = world.run()
    assert report.status == "no-quorum"
    assert "no-such-agent" in report.skip_reasons["performance"]
    world.drop(f"{THREE}single_model: true\n")
    assert world.run().single_model


def test_one_survivor_of_three_is_no_quorum_and_revives_with_a_file(world):
    world.say("opinion", "security", {"status": 401})
    world.say(
        "opinion", "performance", {"text": "You have reached your usage limit. Try again later."}
    )
    world.drop()
    report = world.run()
    assert (report.status, report.decision.outcome, world.calls()) == ("no-quorum", None, 4)
    assert not world.path("CHAIR.md").exists()
    assert "mock error 401" in world.read("STATUS.md")
    assert "usage limit" in world.read("STATUS.md")
    world.write("dana.md", "Position: support")
    assert world.run().status == "decided"
    assert "2 of 4 seats answered" in world.read("CHAIR.md")
    assert "mock error 401" in world.read("CHAIR.md")


@pytest.mark.parametrize(
    "bad",
    [
        {"text": "x"},
        {"text": '{"position": "support", "summary": "It is'},
        SUPPORT | {"length": True},
        {"text": "Position: [support, oppose, conditional or need-info]"},
    ],
    ids=["one byte", "cut off", "token limit", "unfilled template"],
)
def test_a_non_answer_gets_one_repair_and_is_never_a_vote(world, bad):
    world.say("opinion", "performance", bad)
    world.drop()
    report = world.run()
    first, repair = world.prompts("opinion", "performance")
    assert "could not be used" in repair
    assert "could not be used" not in first
    assert (report.seats[1].status, report.seats[1].position) == ("failed", None)
    assert report.tally == {"support": ("security", "operations")}


def test_retry_after_is_honoured_and_retries_are_bounded(world):
    world.say("opinion", "performance", {"status": 500, "headers": {"Retry-After": "1"}})
    world.drop()
    report = world.run()
    times = [r["t"] for r in world.mock.requests if "Your seat: Perform" in json.dumps(r["body"])]
    assert len(times) == 3
    assert min(times[1] - times[0], times[2] - times[1]) >= 1
    assert "500" in report.seats[1].reason


def test_a_hung_seat_does_not_hold_a_quorum(world):
    world.say("opinion", "performance", {"hang": 100})
    world.drop(f"{THREE}grace: 0.3s\n")
    assert world.run().status == "decided"
    assert "**performance** is missing" in world.read("CHAIR.md")
    assert world.run().revision == 1
    assert len(world.prompts("opinion", "performance")) == 1


@pytest.mark.parametrize("status", [401, 402, 404])
def test_a_failed_chair_gives_partial_and_only_the_chair_is_tried_again(world, status):
    world.say("chair", "", {"status": status}, {"status": status}, answer(summary="At last."))
    world.drop()
    report = world.run()
    assert report.status == "partial"
    assert [a.model for a in world.asked if a.stage == "chair"] == ["claude-test", "gpt-test"]
    assert f"mock error {status}" in world.read("CHAIR.md").split("\n")[0]
    assert "The load fits." in world.read("CHAIR.md")
    assert world.steer(steering.rerun).status == "decided"
    assert (world.calls(), world.calls("chair")) == (9, 3)


def test_a_fallback_takes_over_and_is_recorded(world):
    runtimes = {
        "a": world.api("claude-test", fallback="b"),
        "b": world.api("gpt-test"),
        "c": world.api("gemini-test"),
    }
    world.configure(runtimes=runtimes)
    world.say("opinion", "claude-test", {"status": 404})
    world.drop()
    seat = world.run().seats[0]
    assert (seat.runtime, seat.fallback_from, seat.family) == ("b", "a", "openai")
    assert "security fell back from a to b" in world.read("CHAIR.md")


@pytest.mark.parametrize(
    ("front", "message"),
    [
        ("depth: quick\nmdoe: review\n", "line 3.*mode"),
        ("chair: clrek\n", "line 2.*Did you mean `clerk`"),
        ("mode: review\noptions: [x, y]\n", "line 3: `options` means nothing in review mode"),
        ("depth: quick\nshort_circuit: true\n", "line 3: quick depth has no challenge"),
        ("diff: main\n", "git"),
        ("follows: nothing\n", "line 2: `nothing` has no CHAIR.md"),
    ],
)
def test_a_bad_request_names_its_line_and_spends_nothing(world, front, message):
    world.drop(front)
    report = world.run()
    assert report.status == world.summary()["status"] == "invalid"
    assert re.search(message, report.reason)
    assert world.calls() == 0
