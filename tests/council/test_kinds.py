"""Every kind of council: deliberation, votes, reviews, brainstorms, research and scoping."""

import pytest

from councild.client import steering
from tests.world import OPPOSE, SUPPORT, THREE, answer

LINE = 'cur.execute(f"SELECT * FROM users WHERE id = {uid}")'
BUG = {"severity": "CRITICAL", "title": "SQL injection", "file": "db.py", "line": 1, "quote": LINE}
CLEAN = answer(findings=[])


def reply(title, stance, mechanism="does-not-apply", **more):
    def step(asked):
        said = {"stance": stance, "mechanism": mechanism, "reason": "uid is always an int.", **more}
        return answer(summary="See my response.", responses=[{"point": asked.point(title), **said}])

    return step


@pytest.fixture
def review(world):
    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(findings=[BUG]))
    world.drop(f"mode: review\n{THREE}", "Review it.")
    return world


def test_a_change_of_mind_with_a_reason_counts_and_round_one_stays_on_record(world):
    world.say("opinion", "security", OPPOSE)
    world.say("revision", "security", answer(position="support", change_reason="AOF keeps them."))
    world.drop()
    report = world.run()
    assert report.first_tally == {"oppose": ("security",), "support": ("performance", "operations")}
    assert report.tally == {"support": ("security", "performance", "operations")}
    assert (world.calls("revision"), report.debate_ended) == (3, "the seats no longer disagree")
    assert "Moved from oppose to support:** AOF keeps them." in world.read("DELIBERATION.md")
    world.write(
        "security.md", "Position: oppose\n\nI am the person behind this seat, and I still do."
    )
    assert world.run().tally["oppose"] == ("security",)
    assert world.calls("revision") == 3


@pytest.mark.parametrize(
    ("steps", "rounds", "ended"),
    [
        ([answer(position="support")], 1, "nothing new"),
        (
            [answer(summary="Sessions would be lost.", values_split=True, evidence=["x"])],
            1,
            "values",
        ),
        (
            [
                lambda asked: answer(
                    summary="Sessions would be lost.", evidence=[f"run {len(asked.prompt)}"]
                )
            ],
            2,
            "2 rounds",
        ),
    ],
)
def test_revision_stops_by_its_rules_and_a_change_needs_a_reason(world, steps, rounds, ended):
    world.say("opinion", "security", OPPOSE)
    world.say("revision", "", *steps)
    world.drop()
    report = world.run()
    assert world.calls("revision") == 3 * rounds
    assert ended in report.debate_ended
    assert (report.tally["oppose"], report.decision.consensus) == (("security",), "weak")
    assert "Sessions would be lost." in world.read("CHAIR.md").split("## Dissent")[1]


@pytest.mark.parametrize(("confidence", "calls"), [("high", 4), ("medium", 7)])
def test_short_circuit_needs_a_confident_unanimous_council(world, confidence, calls):
    world.say("opinion", "", answer(position="support", confidence=confidence, risks=["Cost"]))
    world.drop(f"{THREE}short_circuit: true\n")
    world.run()
    assert world.calls() == calls


def test_deep_depth_seats_seven_with_a_devils_advocate(world):
    world.drop("depth: deep\n")
    report = world.run()
    assert (len(report.seats), report.intensity) == (7, "thorough")
    assert "devils-advocate" in report.participants


def test_style_and_members_shape_the_roster_and_users_add_personas(world):
    world.configure(
        personas=[
            {
                "name": "cache",
                "title": "Cache Keeper",
                "triggers": ["redis", "sessions"],
                "lens": "OWN-LENS",
            }
        ]
    )
    world.drop("style: red-team\nmembers: 5\ndepth: quick\n")
    report = world.run()
    assert (len(report.seats), report.seats[0].name) == (5, "red-team")
    assert "OWN-LENS" in world.prompts("opinion", "cache keeper")[0]


def test_the_research_persona_does_not_take_the_name_of_research_md(world):
    world.drop("seats: [research, product]\n")
    assert world.run().status == "decided"
    assert not world.path("research.md").exists()


def test_a_challenge_with_no_mechanism_does_not_count(review):
    review.say("review", "performance", reply("SQL injection", "challenge", None))
    report = review.run()
    assert (report.verdict, review.calls("revision")) == ("FAIL", 0)
    assert [note.counted for note in report.challenge_notes] == [False]


def test_a_challenge_that_the_author_does_not_accept_leaves_a_dispute(review):
    review.say("review", "performance", reply("SQL injection", "withdraw"))
    report = review.run()
    (finding,) = report.disputed_findings
    assert (report.verdict, finding.id, finding.severity) == ("CONCERNS", "D001", "CRITICAL")
    assert [side.seats for side in finding.positions] == [("security",), ("performance",)]
    assert "uid is always an int." in review.prompts("revision", "security")[0]
    assert not review.prompts("revision", "operations")


def test_a_finding_that_more_seats_confirm_than_challenge_stands(review):
    review.say("review", "performance", reply("SQL injection", "challenge"))
    review.say("review", "operations", reply("SQL injection", "confirm"))
    report = review.run()
    (finding,) = report.single_source_findings
    assert (report.verdict, finding.endorsed_by, len(finding.positions)) == (
        "FAIL",
        ("operations",),
        2,
    )


@pytest.mark.parametrize("stance", ["withdraw", "downgrade"])
def test_only_its_author_withdraws_or_lowers_a_finding(review, stance):
    review.say("review", "performance", reply("SQL injection", "downgrade", severity="LOW"))
    review.say("revision", "security", reply("SQL injection", stance, severity="LOW"))
    report = review.run()
    (finding,) = (*report.findings, *report.withdrawn_findings)
    assert (report.verdict, finding.state) == (
        "PASS",
        {"withdraw": "withdrawn", "downgrade": "downgraded"}[stance],
    )


def test_a_person_is_challenged_and_answers_by_editing(review):
    review.say("opinion", "", CLEAN)
    review.say("review", "performance", reply("Unbounded cache", "challenge"))
    review.write("dana.md", "## Findings\n### HIGH: Unbounded cache\n")
    assert review.run().disputed_findings
    assert "uid is always an int." in review.read("STATUS.md").split("## Challenges to answer")[1]
    review.edit("dana.md", "cache", "cache (WITHDRAWN)")
    assert review.run().verdict == "PASS"


def test_a_late_file_is_challenged_only_by_rerun_debate(world):
    world.drop()
    world.run()
    world.write("dana.md", "Position: conditional\n\nLATE-VIEW")
    world.run()
    assert world.calls("review") == 3
    world.steer(steering.rerun, debate=True)
    assert ["LATE-VIEW" in prompt for prompt in world.prompts("review")] == [False] * 3 + [True] * 3


def test_every_round_sees_the_code_as_it_was_at_the_start(review):
    def mend_the_code(_):
        review.source("db.py", "mended\n")
        return answer(findings=[BUG])

    review.say("opinion", "security", mend_the_code)
    assert review.run().findings[0].evidence_status == "verified"
    assert LINE in review.prompts("review", "performance")[0]
    assert (review.run().verdict, review.summary()["revision"]) == ("FAIL", 1)


def test_options_go_by_weighted_mean_and_the_deciding_domain_counts_double(world):
    world.say("opinion", "", answer(scores={"Redis": 4, "PostgreSQL": 3}))
    world.say("opinion", "security", answer(scores={"Redis": 1, "PostgreSQL": 3}))
    world.drop(f"{THREE}depth: quick\noptions: [Redis, PostgreSQL]\n")
    assert world.run().decision.outcome == "split"
    world.drop(f"{THREE}depth: quick\noptions: [Redis, PostgreSQL]\ndomains: [security]\n")
    report = world.run()
    assert [(row.option, row.score) for row in report.vote.rows] == [
        ("PostgreSQL", 3),
        ("Redis", 2.5),
    ]
    assert "| Redis | **2.5** | 1 | 4 | 4 |" in world.read("CHAIR.md")
    assert world.calls("opinion") == 3


@pytest.mark.parametrize(
    ("domains", "seated"),
    [("Marine Biology", True), ("marine-biology", True), ("🐟", False), ("plan", False)],
)
def test_a_domain_is_seated_however_it_is_spelt_if_it_can_name_a_file(world, domains, seated):
    world.say("opinion", "", answer(choice="Cod"))
    world.drop(f"depth: quick\noptions: [Cod, Eel]\ndomains: {domains}\n", "Which one?")
    report = world.run()
    assert (report.decision.choice, len(report.vote.weights)) == ("Cod", 3)
    assert report.vote.weights.get("marine-biology") == (2 if seated else None)


def test_an_either_or_question_gets_a_winner_and_a_bare_support_says_nothing(world):
    world.configure(runtimes={})
    world.drop("", "Redis or PostgreSQL?")
    world.write("ann.md", "Choice: PostgreSQL")
    world.write("bo.md", "Position: support")
    assert world.run().status == "waiting"
    world.write("bo.md", "Position: Redis")
    assert world.run().decision.outcome == "split"
    world.write("cy.md", "Recommendation: PostgreSQL, not Redis")
    assert world.run().headline == "Choose PostgreSQL"


def test_an_open_question_gets_a_recommendation_and_no_tally(world):
    world.say("opinion", "", answer(recommendations=["Shard by tenant."]))
    world.drop(question="How should we scale the database?")
    report = world.run()
    assert (report.decision.outcome, report.tally, report.vote) == ("recommendation", {}, None)
    assert "support" not in world.read("CHAIR.md").lower()


def test_proposals_compete_and_keep_their_lineage(world):
    ideas = {
        "security": "Magic links by email",
        "performance": "Passkeys on every device",
        "operations": "A dedicated hardware token",
    }
    for seat, title in ideas.items():
        world.say("opinion", seat, answer(proposals=[{"title": title}]))
    world.say("review", "security", reply(ideas["performance"], "confirm"))
    world.say(
        "review",
        "performance",
        lambda asked: answer(
            proposals=[
                {"title": "Links, then a passkey", "derived_from": [asked.point(ideas["security"])]}
            ],
            responses=[{"point": asked.point(ideas["operations"]), "stance": "park"}],
        ),
    )
    world.drop(f"mode: brainstorm\n{THREE}", "Ways to sign in without passwords")
    report = world.run()
    by_title = {proposal.title: proposal for proposal in report.proposals}
    assert report.headline == "Pursue P002: Passkeys on every device"
    assert by_title[ideas["operations"]].state == "parked"
    assert by_title["Links, then a passkey"].derived_from == ("P001",)
    assert "expanded" in by_title[ideas["security"]].history
    assert (report.verdict, report.findings) == (None, [])
    assert "severity" not in world.prompts("opinion")[0].lower().split("# your task")[1]


def test_research_builds_on_the_corpus_and_on_the_sitting_before(world):
    claim = "Write-ahead logging is safe on network file systems"
    seen = {
        "security": (claim, "a"),
        "performance": (claim.replace("is safe", "is not safe"), "b"),
        "operations": ("Backups take nine minutes", ""),
    }
    for seat, (said, source) in seen.items():
        world.say(
            "opinion",
            seat,
            answer(
                observations=[{"claim": said, "sources": [source]}], open_questions=["STILL-OPEN"]
            ),
        )
    world.say("research", "", answer(observations=[{"claim": "FOUND-FIRST", "sources": ["c"]}]))
    world.drop(f"mode: research\ncorpus: require\n{THREE}", "Is SQLite safe on a share?")
    assert "corpus is required" in world.run().reason
    world.write("notes.md", "SQLite locks: FROM-CORPUS", name="corpus")
    world.drop(
        f"mode: research\ncorpus: append\nresearch_first: true\n{THREE}",
        "Is SQLite safe on a share?",
    )
    report = world.run()
    assert "FROM-CORPUS" in world.prompts("research")[0]
    assert all("FOUND-FIRST" in prompt for prompt in world.prompts("opinion"))
    assert [len(item.observed_by) for item in report.observations] == [1, 1, 1, 1]
    assert "high" not in {item.confidence for item in report.observations}
    assert {path.name for path in world.path(name="corpus").iterdir()} == {
        "notes.md",
        "s-research.md",
        "s-revision-1.md",
    }
    world.say("opinion", "", answer(observations=[{"claim": "One writer is safe"}]))
    world.cli("follow-up", "s", "And with one writer?", "--depth", "quick")
    assert "STILL-OPEN" in world.prompts("opinion")[-1]
    assert ".council/s/operations.md" in world.cli("search", "backup", 'minutes"*').stdout


def test_a_missing_artifact_is_asked_about_and_a_tick_resumes(review):
    review.drop(f"mode: review\nartifacts: [bd.py]\n{THREE}", "Review it.")
    assert (review.run().status, review.calls()) == ("waiting", 0)
    assert "- [ ] Use db.py for bd.py (recommended)" in review.read("QUESTIONS.md")
    review.edit("QUESTIONS.md", "[ ] Use", "[X] Use")
    report = review.run()
    assert (report.verdict, report.pack.sent) == ("FAIL", ("db.py",))


def test_an_empty_request_waits_for_its_question(world):
    world.write("CONTEXT.md", "")
    assert world.run().questions[0].text == "CONTEXT.md asks no question."
    world.drop()
    assert world.run().status == "decided"
    assert not world.path("QUESTIONS.md").exists()


def test_an_audit_says_how_requirements_map_to_severity(review):
    review.drop(f"mode: audit\n{THREE}", "Queries MUST be parameterised.")
    assert review.run().verdict == "FAIL"
    assert "unmet MUST is HIGH" in review.prompts("opinion")[0]


def test_a_veto_needs_a_seat_that_holds_one(world):
    world.say("opinion", "", answer(position="support", veto="Data would be lost."))
    world.say("opinion", "operations", SUPPORT)
    world.drop()
    report = world.run()
    assert [reason.seats for reason in report.veto.reasons] == [("security",)]
    assert "performance holds no veto" in report.warnings[0]
    assert "**Veto by security:** Data would be lost." in world.read("CHAIR.md").split("##")[0]
    world.cli("run", "s")
    world.cli("run", "s", "--fail-on", "fail", code=1)


def test_opposition_to_an_open_question_is_not_erased(world):
    world.say("opinion", "", OPPOSE)
    world.drop(question="How soon can we move sessions to Redis?")
    assert world.run().decision.outcome == "reject"


def test_one_answer_given_to_every_stage_is_not_counted_again(world):
    ideas = answer(proposals=[{"title": "Magic links by email"}, {"title": "Hardware tokens"}])
    for stage in ("opinion", "review"):
        world.say(stage, "", ideas)
    world.drop(f"mode: brainstorm\n{THREE}", "Ways to sign in")
    report = world.run()
    assert [p.id for p in report.proposals if p.state != "merged"] == ["P001", "P002"]
    assert (report.headline, report.decision.choice) == ("Equally backed: P001, P002", None)


def test_a_finding_listed_only_as_disputed_confirms_nothing(world):
    world.configure(runtimes={})
    world.drop("mode: review\n", "Review it.")
    world.write("ann.md", "### CRITICAL: SQL injection in find")
    world.write("bo.md", "## Disputed\n### CRITICAL: SQL injection in find\nThe id is an int.")
    report = world.run()
    assert (report.verdict, report.disputed_findings[0].confirmed_by) == ("CONCERNS", ("ann",))
    assert "**Challenged by bo:** The id is an int." in world.read("CHAIR.md")


def test_research_findings_are_observations_and_can_be_searched(world):
    world.configure(runtimes={})
    world.drop("mode: research\ndepth: quick\n", "What does the log show?")
    world.write("ann.md", "On Tuesday.\n## Findings\n- Reads dominate: https://example.org/a")
    assert world.run().observations[0].sources == ("https://example.org/a",)
    assert ".council/s/ann.md" in world.cli("search", "tuesday").stdout
