"""A pass is earned: each kind of doubt, its remedy, and the clean councils that have none."""

import json
import threading

import pytest

from councild.client import steering
from tests.council.test_kinds import BUG, CLEAN, reply
from tests.world import OPPOSE, SUPPORT, THREE, answer

MEDIUM = {"severity": "MEDIUM", "title": "The retry has no backoff"}
CRITICAL = "## Findings\n### CRITICAL: Passwords are logged\n"


def kinds(report):
    assert all(doubt.remedy for doubt in report.doubts)
    return [doubt.kind for doubt in report.doubts]


@pytest.fixture
def people(world):
    """A review that two people pass, with no model."""
    world.configure(runtimes={})
    world.drop("mode: review\n", "Review it.")
    world.write("ana.md", "Verdict: PASS")
    world.write("ben.md", "No issues found.")
    return world


@pytest.fixture
def models(world):
    world.source("db.py", "x = 1\n")
    world.say("opinion", "", CLEAN)
    world.drop(f"mode: review\n{THREE}", "Review it.")
    return world


@pytest.mark.parametrize(
    "text",
    [
        "Verdict: FAIL\n\nDo not merge.\n\n## Findings\n### MEDIUM: No backoff\n",
        "Verdict: CONCERNS\n\n## Findings\n### LOW: A typo\n",
        "Verdict: PASS\n\n## Findings\n- Remote code execution in the upload\n",
        "Position: Oppose",
        "Verdict\\: FAIL",
        "Verdict: PASS\nVeto: It leaks card numbers.",
    ],
)
def test_a_persons_objection_is_a_doubt_until_it_is_taken_back(people, text):
    people.write("cy.md", text)
    report = people.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["objection"])
    assert "cy.md" in report.doubts[0].remedy
    people.write("cy.md", "Verdict: PASS\n\n## Findings\n### MEDIUM: No backoff\n")
    assert (people.run().verdict, people.run().doubts) == ("PASS", ())


@pytest.mark.parametrize(
    ("verdicts", "outcome"),
    [
        ("FAIL FAIL FAIL", "CONCERNS"),
        ("FAIL PASS PASS", "CONCERNS"),
        ("CONCERNS CONCERNS PASS", "CONCERNS"),
        ("CONCERNS PASS PASS", "PASS"),
    ],
)
def test_what_models_state_over_a_medium_finding(models, verdicts, outcome):
    for seat, verdict in zip(
        ("security", "performance", "operations"), verdicts.split(), strict=True
    ):
        models.say("opinion", seat, answer(verdict=verdict, findings=[MEDIUM]))
    assert models.run().verdict == outcome
    assert models.read("CHAIR.md").startswith(f"# {outcome}")


@pytest.mark.parametrize(
    "text",
    [
        "Verdict: PASS\n\n## Findings\nRemote code execution in the upload.",
        "Do not merge this.\n\n### LOW: A typo",
    ],
)
def test_prose_where_a_finding_or_a_verdict_would_stand_is_a_doubt(people, text):
    people.write("cy.md", text)
    assert kinds(people.run()) == ["unread"]


def test_a_grave_finding_first_raised_in_debate_does_not_pass(models):
    late = {"severity": "CRITICAL", "title": "The key is logged"}
    models.say("review", "operations", answer(findings=[late]))
    report = models.run()
    assert (report.verdict, [x.title for x in report.findings]) == ("CONCERNS", [late["title"]])


def test_a_verdict_that_code_computed_for_a_bridge_is_no_statement(models):
    titles = ("No backoff", "The log is noisy", "A slow loop")
    models.say("opinion", "", answer(findings=[MEDIUM | {"title": title} for title in titles]))
    models.drop("mode: review\ncouncil: deep\ndepth: quick\n", "Review it.")
    assert models.run().verdict == "PASS"
    models.say("opinion", "", answer(verdict="FAIL", findings=[MEDIUM]))
    models.drop("mode: review\ncouncil: deep\ndepth: quick\n", "Review it.", "t")
    assert set(kinds(models.run("t"))) == {"objection"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cy.md", CRITICAL + "x" * 2**21),
        ("cy.md", CRITICAL + "x\n" * 100_001),
        ("cy.md", f"---\nseat: [cy\n---\n{CRITICAL}"),
        ("cy.md", "Das darf so nicht live gehen."),
        ("cy.txt", CRITICAL),
        ("cy", CRITICAL),
        ("cy.docx", "PK\0\0"),
        ("ana-laptop.md", CRITICAL),
        ("cy copy.md", CRITICAL),
        ("#1 review.md", CRITICAL),
        ("research.md", CRITICAL),
        ("reviews/cy.md", CRITICAL),
        ("opinions/cy.md", CRITICAL),
    ],
    ids=lambda value: value[:16],
)
def test_a_file_that_is_passed_over_with_an_objection_is_a_doubt(people, name, text):
    assert people.run().verdict == "PASS"
    people.write(name, text)
    report = people.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["unread"])
    assert name in report.doubts[0].text
    people.path(name).unlink()
    assert people.run().verdict == "PASS"


def test_a_file_past_the_limit_of_seats_is_a_doubt(people):
    for number in range(50):
        people.write(f"p{number:02}.md", "Verdict: PASS")
    people.write("zoe.md", CRITICAL)
    assert kinds(people.run()) == ["unread"]


def test_harmless_files_raise_no_doubt(people):
    files = {
        "README.md": "# About\n\n## Issues\n- Ask Ana.",
        "notes.md": "Remember the release.",
        "ana-DESKTOP-4F7K2QX.md": "Verdict: PASS",
        "ana.md~": CRITICAL,
        "diagram.png": "\0",
        "load.txt": "200 requests a second",
        "cy.md": f"---\ndraft: true\n---\n{CRITICAL}",
        "empty.md": "",
    }
    for name, text in files.items():
        people.write(name, text)
    assert (people.run().verdict, people.run().doubts) == ("PASS", ())


def test_a_failed_veto_seat_is_tried_elsewhere_unless_it_is_pinned(models):
    models.say("opinion", "claude-test", {"status": 401})
    report = models.run()
    assert (report.verdict, report.seats[0].runtime, report.doubts) == ("PASS", "b", ())

    seats = "seats: [{name: security, runtime: a}, {name: ux, runtime: b}, {name: api, runtime: c}]"
    models.drop(f"mode: review\nchair: b\n{seats}\n", "Review it.", "t")
    report = models.run("t")
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["absent"])
    assert "401" in report.doubts[0].text
    models.say("opinion", "claude-test", CLEAN)
    assert models.steer(steering.rerun, name="t").verdict == "PASS"


@pytest.mark.parametrize(("seat", "kind"), [("security", "absent"), ("operations", "unread")])
def test_an_objection_that_cannot_be_read_is_not_replaced_by_another_answer(models, seat, kind):
    models.say("opinion", seat, {"text": "Das darf so auf keinen Fall live gehen."})
    report = models.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", [kind])
    assert "`findings`" in models.prompts("opinion", seat)[-1].partition("could not be used")[2]
    assert len(models.prompts("opinion", seat)) == 2


def test_a_seat_that_could_not_see_the_material_passes_nothing(models):
    models.say("opinion", "security", answer(findings=[], unable="The sandbox hid the diff."))
    assert kinds(models.run()) == ["absent"]


def test_grace_does_not_cut_off_a_veto(world):
    go = threading.Event()
    world.say("opinion", "security", answer(position="oppose", veto="It leaks.") | {"until": go})
    world.drop(f"{THREE}grace: 0.01s\n")
    threading.Timer(1.5, go.set).start()
    report = world.run()
    assert (report.revision, report.veto.standing) == (1, True)


def test_an_unknown_model_is_a_family_of_its_own(world):
    world.configure(runtimes={"x": world.api("house-1"), "y": world.api("lab-2")})
    world.say("opinion", "lab-2", {"status": 401})
    world.drop("seats: [ux, performance, operations]\n")
    report = world.run()
    assert (report.status, report.quorum.received) == ("no-quorum", 2)


def test_a_failed_cross_review_is_a_doubt_and_rerun_debate_cures_it(world):
    world.say("review", "", {"status": 400})
    world.drop()
    report = world.run()
    assert (report.decision.outcome, kinds(report)) == ("adopt-with-conditions", ["skipped"])
    assert "--debate" in report.doubts[0].remedy
    world.say("review", "", answer(summary="I agree."))
    assert world.steer(steering.rerun, debate=True).decision.outcome == "adopt"


def test_source_in_another_encoding_does_not_pass_as_seen(models):
    (models.project / "db.py").write_bytes("# 認証を確認しない\nx = 1\n".encode("shift_jis"))
    report = models.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["unseen"])
    (models.project / "db.py").write_bytes("# 認証を確認しない\nx = 1\n".encode("utf-16"))
    assert models.steer(steering.rerun, fresh=True).verdict == "PASS"
    assert "認証を確認しない" in models.prompts("opinion")[-1]


def test_every_front_end_shows_a_doubt_beside_the_outcome(people):
    people.write("cy.md", "Verdict: FAIL")
    said = "cy says FAIL"
    assert said in people.cli("run", "s", "--fail-on", "concerns", code=1).stdout
    assert said in people.read("CHAIR.md").partition("\n## ")[0]
    assert said in people.read("STATUS.md")
    for flags in (["--html"], ["--format", "markdown"], ["--format", "sarif"]):
        assert said in people.cli("show", "s", *flags).stdout
    assert json.loads(people.cli("show", "s", "--json").stdout)["doubts"][0]["kind"] == "objection"


def test_any_other_outcome_counts_its_doubts_in_the_headline(world):
    world.say("opinion", "", answer(summary="Shard by tenant."))
    world.say("review", "", {"status": 400})
    world.drop(question="How should we scale the database?")
    assert world.run().headline == "Recommendation, from 3 opinions, with 1 doubt"
    world.cli("run", "s", "--fail-on", "concerns", code=1)


def test_an_abstention_is_an_answer_with_no_vote(world):
    world.say("opinion", "", SUPPORT)
    world.drop("seats: [{name: ana, runtime: file}, {name: security, runtime: file}]\n")
    for name in ("ana.md", "security.md"):
        world.write(name, "Position: Abstain")
    assert (world.run().status, world.calls()) == ("no-quorum", 0)
    world.write("ana.md", "Position: Support")
    report = world.run()
    assert (report.headline, report.dissent, report.ratified_by) == ("Adopt", (), ())
    assert report.tally == {"support": ("ana",), "abstain": ("security",)}


def test_a_vote_on_an_earlier_question_is_a_doubt(world):
    world.configure(runtimes={})
    world.drop("")
    world.write("ana.md", "Position: Support")
    world.run()
    world.drop("", "Should we delete the backups?")
    world.run()
    world.write("ben.md", "Position: Support")
    assert (world.run().decision.outcome, kinds(world.run())) == (
        "adopt-with-conditions",
        ["unseen"],
    )
    world.write("ana.md", "Position: Support, still.")
    assert world.run().decision.outcome == "adopt"


@pytest.mark.parametrize("is_a_repository", [False, True])
def test_people_cannot_pass_a_change_that_is_not_there(world, is_a_repository):
    if is_a_repository:
        world.commit()
    world.drop("mode: review\ndiff: trunk\nruntime: file\nchair: clerk\n", "Review it.")
    for seat in ("ana.md", "ben.md"):
        world.write(seat, "Verdict: PASS")
    for _ in range(2):
        report = world.run()
        assert (report.verdict, [each.kind for each in report.doubts]) == ("CONCERNS", ["unseen"])
    world.commit()
    world.git("branch", "trunk")
    world.source("a.py", "x = 1\n")
    assert world.steer(steering.rerun, fresh=True).verdict == "PASS"


def test_a_roster_that_is_too_small_for_its_quorum_says_so(world):
    world.drop("seats: [ana=file]\nchair: clerk\n")
    assert world.run().reason.startswith("It has 0 of the 2 opinions needed, and too few seats.")


@pytest.mark.parametrize(
    ("front", "stage", "cure"),
    [
        ("", "review", {"debate": True}),
        ("council: deep\nruntime: a\n", "opinion", {"seat": "a"}),
    ],
)
def test_an_unreadable_reply_in_debate_or_in_a_bridge_is_a_doubt(models, front, stage, cure):
    grave = {"severity": "CRITICAL", "title": "Passwords are logged"}
    unsure = {"point": "p123456", "stance": "partly agree"}
    models.say(stage, "performance", answer(findings=[grave], responses=[unsure]))
    models.drop(f"mode: review\n{THREE}{front}", "Review it.")
    report = models.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["unread"])
    assert f"--{next(iter(cure))}" in report.doubts[0].remedy
    models.say(stage, "performance", CLEAN)
    assert models.steer(steering.rerun, **cure).verdict == "PASS"


def test_a_reply_that_an_edit_has_broken_does_not_take_its_finding_away_in_silence(models):
    models.say("review", "security", answer(findings=[MEDIUM | {"severity": "HIGH"}]))
    models.run()
    models.edit("reviews/security.md", "### ", "<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> main\n### ")
    report = models.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["unread"])


@pytest.mark.parametrize("stance", ["withdraw", "downgrade"])
def test_a_fail_that_outlives_its_authors_own_finding_is_a_doubt(models, stance):
    def step(asked):
        said = {"point": asked.point(BUG["title"]), "stance": stance, "severity": "LOW"}
        return answer(summary="There is no login at all.", verdict="FAIL", responses=[said])

    models.say("opinion", "security", answer(findings=[BUG], verdict="FAIL"))
    models.say("review", "performance", reply(BUG["title"], "challenge"))
    models.say("review", "operations", reply(BUG["title"], "confirm"))
    models.say("revision", "security", step)
    report = models.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["objection"])
    assert ("endorsed by operations" in models.read("CHAIR.md")) == (stance == "withdraw")
    path = "reviews/deliberation-1/security.md"
    assert path in report.doubts[0].remedy
    models.edit(path, "FAIL", "PASS")
    assert models.run().verdict == "PASS"


def test_a_fail_that_is_first_stated_in_debate_is_a_doubt(models):
    models.say("review", "security", answer(summary="It must not ship.", verdict="FAIL"))
    assert kinds(models.run()) == ["objection"]


@pytest.mark.parametrize("stage", ["review", "revision"])
def test_a_backer_whose_last_word_is_against_is_a_doubt_until_it_is_asked(world, stage):
    if stage == "revision":
        world.say("opinion", "operations", OPPOSE)
    world.say(stage, "security", OPPOSE)
    world.drop()
    report = world.run()
    assert (report.decision.outcome, kinds(report)) == ("adopt-with-conditions", ["objection"])
    assert world.steer(steering.rerun, seat="security", note="Which?").decision.outcome == "adopt"


def test_a_supporter_may_add_conditions_with_no_reason_but_an_opponent_may_not_give_in(world):
    world.say("opinion", "operations", OPPOSE)
    world.say("revision", "operations", answer(summary="Go ahead.", position="support"))
    world.say("revision", "security", answer(position="conditional", conditions=["AOF is on."]))
    world.drop()
    report = world.run()
    assert ([each.text for each in report.conditions], report.doubts) == (["AOF is on."], ())
    assert [each.text for each in report.dissent] == ["(oppose) Sessions would be lost."]


def test_a_response_that_rates_a_lesser_finding_grave_is_a_doubt(models):
    models.say("opinion", "security", answer(findings=[MEDIUM]))
    models.say("review", "performance", reply(MEDIUM["title"], "confirm", severity="HIGH"))
    report = models.run()
    assert (report.verdict, kinds(report)) == ("CONCERNS", ["objection"])
    models.edit("reviews/performance.md", "- Severity: HIGH\n", "")
    assert models.run().verdict == "PASS"
