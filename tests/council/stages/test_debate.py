"""Every round has the evidence, only the challenged are called, and the record shows the end."""

import pytest

from councild.client import steering
from tests.council.test_kinds import BUG, CLEAN, LINE, reply
from tests.world import OPPOSE, THREE, answer

REVIEW = f"mode: review\n{THREE}"
BARE = answer(summary="BARE-ANSWER", position="support")
PERSUADED = answer(position="support", change_reason="Dana measured it.")


def challenge(summary):
    """A reviewer's objection to the whole of the answer that has this summary."""
    return reply(summary, "challenge", "missing-assumption")


def called(world, stage="revision"):
    return sorted(asked.seat.split()[0] for asked in world.asked if asked.stage == stage)


def defend(title, **more):
    def step(asked):
        said = {"point": asked.point(title), "stance": "confirm", "reason": "OWN-DEFENCE"}
        return answer(responses=[said], evidence=[f"run {len(asked.prompt)}"], **more)

    return step


@pytest.fixture
def review(world):
    world.source("db.py", f"{LINE}\n" + "pass\n" * 50 + "FAR_AWAY = 1\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(findings=[BUG]))
    world.drop(REVIEW, "Review it.")
    return world


# The evidence


@pytest.mark.parametrize(
    ("front", "stages"),
    [
        (THREE, {"review", "revision"}),
        ("council: deep\nseats: [security]\n", {"revision", "debate", "integration"}),
    ],
)
def test_every_round_opens_with_the_same_material(review, front, stages):
    review.write("notes.md", "Review notes: FROM-CORPUS", name="corpus")
    review.say("review", "performance", reply(BUG["title"], "challenge"))
    review.say("opinion", "devil", lambda asked: checks(asked, "challenge"))
    question = "Review it by the notes.\n\n## My view\nLEADING"
    review.drop(f"mode: review\ncorpus: require\n{front}", question)
    review.run()
    assert {asked.stage for asked in review.asked} == {"opinion", "examination", "chair", *stages}
    prompts = (asked.prompt.removeprefix(asked.model) for asked in review.asked)
    (shared,) = {prompt.partition("The council's objective")[0] for prompt in prompts}
    assert "FAR_AWAY" in shared and "FROM-CORPUS" in shared


def checks(asked, stance):
    said = {"stance": stance, "mechanism": "does-not-apply", "reason": "uid is always an int."}
    return answer(findings=[], responses=[{"point": asked.point(BUG["title"]), **said}])


def test_in_a_small_window_later_rounds_get_both_code_and_answers(review):
    review.configure(runtimes={"a": review.api("claude-test", window=16_000)})
    review.source("big.py", "total = total + 1\n" * 1000)
    review.say("opinion", "security", answer(findings=[BUG], analysis="A long case. " * 4000))
    review.say("review", "performance", reply(BUG["title"], "challenge"))
    report = review.run()
    assert (report.status, report.doubts, review.calls()) == ("decided", (), 9)
    for asked in review.asked:
        assert len(asked.prompt) < 3 * 12_000, asked.stage
        assert "total = total + 1" in asked.prompt
        assert asked.stage == "opinion" or BUG["title"] in asked.prompt


# What later rounds add


def test_a_defect_that_seats_first_see_in_cross_review_fails_the_review(review):
    review.say("opinion", "", CLEAN)
    review.say("review", "", answer(findings=[BUG]))
    report = review.run()
    (finding,) = report.findings
    assert (report.verdict, report.doubts) == ("FAIL", ())
    assert (finding.raised_in, len(finding.confirmed_by)) == ("cross-review", 3)
    assert {(seat.first_stance, seat.stance) for seat in report.seats} == {("PASS", "FAIL")}


def test_to_repeat_a_finding_is_to_endorse_it_and_not_to_confirm_it(review):
    unquoted = answer(findings=[BUG | {"quote": ""}])
    review.say("opinion", "security", unquoted)
    review.say("review", "", unquoted)
    report = review.run()
    (finding,) = report.findings
    assert (finding.confirmed_by, finding.model_confirmed) == (("security",), False)
    assert (report.verdict, len(finding.endorsed_by)) == ("CONCERNS", 2)


def test_a_seat_that_repeats_itself_in_other_words_is_still_shown_its_challenge(review):
    review.say("review", "security", answer(findings=[BUG | {"title": "SQL injection by uid"}]))
    review.say("review", "performance", reply(BUG["title"], "challenge"))
    review.run()
    assert "uid is always an int." in review.prompts("revision", "security")[0]


def test_a_later_observation_counts_and_an_echo_does_not(world):
    first, late = {"claim": "Reads dominate", "sources": ["log"]}, {"claim": "Backups are slow"}
    world.say("opinion", "", answer(observations=[{"claim": "The disk is full"}]))
    world.say("opinion", "security", answer(observations=[first]))
    world.say("review", "operations", answer(observations=[first | {"sources": ["chart"]}, late]))
    world.drop(f"mode: research\n{THREE}", "What is the load?")
    seen = {each.claim: (each.observed_by, each.confidence) for each in world.run().observations}
    assert seen["Reads dominate"] == (("security",), "medium")
    assert seen["Backups are slow"][0] == ("operations",)


# Deliberation


def test_a_lone_dissenter_sees_each_colleague_once_and_the_unchallenged_rest(world):
    world.say("opinion", "security", OPPOSE)
    for seat in ("performance", "operations"):
        world.say("review", seat, challenge("Sessions would be lost."))
    world.say("opinion", "performance", answer(summary="FAST", position="support", risks=["x"]))
    world.say("review", "security", challenge("FAST"))
    world.say("revision", "security", defend("Sessions would be lost."))
    world.say("revision", "performance", challenge("Sessions would be lost."))
    world.say("revision", "operations", challenge("Sessions would be lost."))
    world.drop("seats: [security, performance, operations, product]\n")
    report = world.run()
    prompts = world.prompts("revision", "security")
    assert [prompt.count('<data label="Answer') for prompt in prompts] == [3] * len(prompts)
    assert (len(prompts), world.prompts("revision", "product")) == (2, [])
    assert any(x.startswith("The case for oppose (security, ") for x in report.debate[1].points)


def test_a_named_point_is_argued_by_those_who_differ_on_it(world):
    assumption = "Redis keeps nothing on disk"
    world.say(
        "opinion", "security", answer(position="oppose", assumptions=[assumption], risks=["x"])
    )
    world.say("review", "operations", reply(assumption, "challenge"))
    world.say("revision", "security", defend(assumption))
    world.drop()
    report = world.run()
    spoke = [[said.seat for said in each.contributions] for each in report.debate[1:]]
    assert spoke == [["security"], ["operations"]]
    assert "OWN-DEFENCE" in world.prompts("revision", "operations")[0]
    assert f"{assumption} (security, against operations)" in world.read("DELIBERATION.md")
    assert (world.run().revision, world.steer(steering.rerun).revision) == (1, 1)


def test_what_a_seat_gave_up_is_gone_from_the_record(world):
    held = {"assumptions": ["ABANDONED", "STILL-HELD"], "risks": ["x"]}
    world.say("opinion", "security", answer(position="oppose", summary="FIRST-WORD", **held))
    world.say("review", "operations", reply("ABANDONED", "challenge"))
    world.say("revision", "security", reply("ABANDONED", "withdraw"))
    world.drop(f"{THREE}chair: clerk\n")
    world.run()
    record = world.read("CHAIR.md")
    assert [x in record for x in ("STILL-HELD", "ABANDONED", "FIRST-WORD")] == [True, False, False]
    assert "See my response." in record.split("## Dissent")[1]


def test_a_seat_that_changes_sides_leaves_its_assumptions_and_brings_its_conditions(world):
    world.say("opinion", "security", answer(position="oppose", assumptions=["OLD"], risks=["x"]))
    moved = answer(position="conditional", conditions=["Turn on AOF"], change_reason="It has AOF.")
    world.say("revision", "security", moved)
    world.drop()
    assert world.run().decision.outcome == "adopt-with-conditions"
    assert "Turn on AOF" in world.read("CHAIR.md").partition("\n")[0]
    assert "OLD" not in world.read("CHAIR.md") + world.prompts("chair")[0]


def test_a_withdrawn_finding_gives_its_authors_reason(review):
    review.say("review", "performance", reply(BUG["title"], "challenge"))
    review.say("revision", "security", reply(BUG["title"], "withdraw", reason="I misread it."))
    assert (review.run().verdict, called(review)) == ("PASS", ["security"])
    assert "I misread it." in review.read("CHAIR.md").split("## Withdrawn")[1]


# A changed fact


@pytest.fixture
def moved(world):
    world.say("opinion", "security", OPPOSE)
    world.say("revision", "security", PERSUADED, answer(position="oppose", change_reason="Untrue."))
    world.write("dana.md", "Position: support\n\nWe lost 0 sessions in the trial.")
    world.drop()
    return world


def test_a_seat_is_asked_again_when_a_person_changes_the_fact_that_moved_it(moved):
    assert list(moved.run().tally) == ["support"]
    before = moved.calls()
    moved.edit("dana.md", "lost 0", "lost 900")
    assert moved.run().tally["oppose"] == ("security",)
    assert [asked.stage for asked in moved.asked[before:]] == ["revision", "chair"]
    assert "lost 900" in moved.prompts("revision", "security")[1]
    moved.edit("dana.md", "lost 900", "lost 901")
    assert moved.run().tally["oppose"] == ("security",)
    assert len(moved.prompts("revision", "security")) == 2


@pytest.mark.parametrize("why", ["limit", "clone"])
def test_where_it_may_not_be_asked_again_the_status_says_how(moved, why):
    moved.configure(limits={"auto_revisions": 0} if why == "limit" else {})
    moved.drop(f"{THREE}chair: clerk\n")
    moved.run()
    before = moved.calls()
    if why == "clone":
        moved.as_a_clone()
    moved.edit("dana.md", "lost 0", "lost 900")
    assert (moved.run().status, moved.calls()) == ("decided", before)
    assert "councild rerun s --seat security" in moved.read("STATUS.md")
    report = moved.steer(steering.rerun, seat="security", note="Dana lost 900.")
    assert (report.tally["oppose"], report.warnings) == (("security",), ())


# Sending back


def test_a_bare_opinion_is_sent_back_once_and_stays_blind(world):
    world.say("opinion", "security", BARE, OPPOSE)
    world.say("opinion", "performance", BARE)
    world.drop()
    report = world.run()
    assert [(x.sent_back, x.first_stance) for x in report.seats] == [
        (True, "oppose"), (True, "support"), (False, "support")
    ]  # fmt: skip
    again = world.prompts("opinion", "security")[1]
    assert "BARE-ANSWER" in again and "The load fits." not in again
    assert report.cost.calls <= report.estimate_if_split.calls
    world.path("security.md").unlink()
    assert world.run().seats[0].status == "withdrawn"
    assert world.steer(steering.rerun).seats[0].stance == "oppose"
    world.as_a_clone()
    assert (world.steer(steering.rerun).status, world.calls("opinion")) == ("decided", 5)


def test_a_fresh_sitting_sends_back_as_the_first_did(world):
    world.say("opinion", "security", BARE)
    world.drop()
    world.run()
    world.steer(steering.rerun, fresh=True)
    assert len(world.prompts("opinion", "security")) == 4


@pytest.mark.parametrize("step", [{"status": 400}, {"hang": 100}])
def test_the_first_answer_stands_if_the_follow_up_fails(world, step):
    world.say("opinion", "performance", BARE, step)
    world.drop(f"{THREE}grace: 1s\n")
    report = world.run()
    assert (report.headline, len(report.tally["support"])) == ("Adopt", 3)
    assert (world.run().revision, len(world.prompts("opinion", "performance"))) == (1, 2)


@pytest.mark.parametrize("front", ["depth: quick\n", "mode: review\n"])
def test_nothing_is_sent_back_at_quick_depth_or_in_a_review(review, front):
    review.say("opinion", "", BARE)
    review.drop(THREE + front)
    assert (review.run().status, review.calls("opinion")) == ("decided", 3)


# A gap


@pytest.fixture
def gap(world):
    world.say("review", "", answer(specialists=[{"name": "Tax law", "role": "VAT-ROLE"}]))
    world.say("review", "security", answer(specialists=[{"name": "Astrology"}]))
    world.say("opinion", "tax", OPPOSE)
    return world


def test_at_deep_depth_the_gap_that_most_name_adds_one_blind_specialist(gap):
    gap.drop(f"{THREE}depth: deep\n")
    report = gap.run()
    assert (report.tally["oppose"], len(report.seats)) == (("tax-law",), 4)
    (prompt,) = gap.prompts("opinion", "tax")
    assert "VAT-ROLE" in prompt and "The load fits." not in prompt
    assert report.cost.calls <= report.estimate_if_split.calls
    assert "tax-law was seated for a gap" in gap.read("CHAIR.md")
    calls = gap.calls()
    gap.as_a_clone()
    assert (len(gap.steer(steering.rerun).seats), gap.calls()) == (4, calls)
    assert len(gap.steer(steering.rerun, fresh=True).seats) == 4


@pytest.mark.parametrize("front", ["", "depth: deep\nmembers: 3\n"])
def test_no_specialist_is_added_at_standard_depth_or_past_members(gap, front):
    gap.drop(THREE + front)
    assert len(gap.run().seats) == 3


def test_a_field_that_is_seated_is_no_gap(world):
    world.say("review", "", answer(specialists=[{"name": "Security expert"}]))
    world.drop(f"{THREE}depth: deep\n")
    assert len(world.run().seats) == 3


def test_a_finding_that_is_withdrawn_and_filed_again_stands_as_it_was_filed(review):
    def refile(asked):
        said = {"point": asked.point(BUG["title"]), "stance": "withdraw", "reason": "Overstated."}
        return answer(responses=[said], findings=[BUG | {"severity": "HIGH"}])

    review.say("review", "performance", reply(BUG["title"], "challenge"))
    review.say("revision", "security", refile, answer(summary="No more."))
    report = review.run()
    assert (report.verdict, [f.severity for f in report.findings]) == ("CONCERNS", ["HIGH"])


def test_a_person_who_makes_a_seats_verdict_fail_again_restores_its_finding(review):
    review.say("opinion", "security", answer(findings=[BUG], verdict="PASS"))
    review.say("review", "security", reply(BUG["title"], "withdraw"))
    review.run()
    review.edit("security.md", "# Security Analyst", "# Security Analyst, as read by Dana")
    assert review.run().verdict == "PASS"
    review.edit("security.md", "PASS", "FAIL")
    assert review.run().verdict == "FAIL"


def test_an_opponent_on_an_open_question_is_a_dissenter(world):
    world.drop(f"{THREE}answer: open\ndepth: quick\n")
    world.write("dana.md", "Position: Oppose\n\nIt would lose our biggest customer.")
    world.run()
    assert "biggest customer" in world.read("CHAIR.md").split("## Dissent")[1]


def test_a_person_who_raises_a_finding_that_its_seat_withdrew_stops_a_pass(review):
    review.say("opinion", "security", answer(findings=[BUG | {"severity": "LOW"}], verdict="PASS"))
    review.say("review", "security", reply(BUG["title"], "withdraw"))
    assert review.run().verdict == "PASS"
    review.edit("security.md", "LOW", "HIGH")
    assert [doubt.kind for doubt in review.run().doubts] == ["objection"]
    review.edit("security.md", "PASS", "FAIL")
    assert [finding.severity for finding in review.run().findings] == ["HIGH"]


def test_an_excerpt_is_labelled_with_the_first_line_that_it_shows(review):
    review.source("db.py", f"\n\n{LINE}\n")
    review.run()
    assert f'"db.py, from line 3">\n{LINE}' in review.prompts("review", "performance")[0]
