"""What ends a veto, where a changed vote is shown, and which files vote."""

import pytest

from councild.client import steering
from tests.council.test_kinds import BUG, CLEAN, LINE, reply
from tests.world import OPPOSE, SUPPORT, THREE, answer

VETO = "Position: Oppose\nVeto: It leaks card numbers.\n"


def stands(report):
    return bool(report.veto and report.veto.standing)


@pytest.fixture(params=["named", "walk-in"])
def vetoed(world, request):
    world.configure(runtimes={})
    named = "seats: [{name: security, runtime: file}]\n" if request.param == "named" else ""
    world.drop(f"quorum: 2\n{named}")
    world.write("ana.md", "Position: Support")
    world.write("ben.md", "Position: Support")
    world.write("security.md", VETO)
    assert stands(world.run())
    return world


@pytest.mark.parametrize(
    "text",
    [
        f"---\nseat: [security\n---\n{VETO}",
        f"---\ndraft: true\n---\n{VETO}",
        "---\ndraft: true\n---\nPosition: Support\nVeto: lifted",
        VETO.replace("Veto:", "Vteo:"),
        "Position: Oppose\n\nBlocking: cards are exposed.",
        "",
        "\0",
        None,
    ],
)
def test_no_accident_lifts_a_veto(vetoed, text):
    vetoed.path("security.md").unlink()
    if text is not None:
        vetoed.write("security.md", text)
    assert stands(vetoed.run())
    assert stands(vetoed.run())


@pytest.mark.parametrize("text", [f"{VETO}Veto: lifted", "Position: Oppose", "Veto: lifted"])
def test_its_author_lifts_a_veto(vetoed, text):
    vetoed.write("security.md", text)
    assert vetoed.run().veto is None


def test_a_follow_up_leaves_a_veto_until_the_seat_lifts_it(world):
    world.say("opinion", "security", answer(position="oppose", veto="It leaks."), OPPOSE)
    world.drop()
    world.run()
    assert stands(world.steer(steering.rerun, seat="security", note="Which table?"))
    world.say("opinion", "security", answer(position="oppose", veto_lifted=True))
    assert not stands(world.steer(steering.rerun, seat="security", note="And now?"))


def test_words_in_a_typed_answer_change_nothing(world):
    reason = "Withdraw this plan: it leaks card numbers."
    world.say("opinion", "security", answer(position="support", veto=reason))
    world.drop()
    report = world.run()
    assert (report.veto.reasons[0].text, report.seats[0].reading) == (reason, "typed")

    title = "[Resolved] tickets are readable by any user"
    world.source("db.py", "x = 1\n")
    world.say("opinion", "", answer(findings=[{"severity": "CRITICAL", "title": title}]))
    world.drop(f"mode: review\n{THREE}", "Review it.", "t")
    assert (world.run("t").verdict, world.run("t").findings[0].title) == ("FAIL", title)


@pytest.mark.parametrize(
    ("cast", "still"),
    [
        ({"findings": [BUG], "veto_finding": BUG["title"]}, False),
        ({"findings": [BUG]}, False),
        ({"findings": [BUG, {"severity": "LOW", "title": "GPL"}], "veto_finding": "GPL"}, True),
    ],
)
def test_a_veto_falls_with_its_finding_and_with_no_other(world, cast, still):
    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(veto="It must not ship.", verdict="FAIL", **cast))
    world.say("review", "performance", reply("SQL injection", "challenge"))
    world.say("revision", "security", reply("SQL injection", "withdraw"))
    world.drop(f"mode: review\n{THREE}", "Review it.")
    report = world.run()
    assert (report.verdict, stands(report)) == ("PASS", still)
    assert ("It must not ship." in world.read("security.md")) == still
    world.cli("run", "s", "--fail-on", "fail", code=int(still))


def test_a_persons_veto_falls_with_the_finding_that_it_names(vetoed):
    vetoed.write("security.md", f"{VETO}Veto over: F1\n\n## Findings\n### F1 — CRITICAL: A leak\n")
    assert stands(vetoed.run())
    vetoed.edit("security.md", "A leak", "A leak (WITHDRAWN)")
    assert not stands(vetoed.run())


@pytest.mark.parametrize("stage", ["review", "revision"])
def test_a_seat_lifts_or_casts_its_veto_in_any_round(world, stage):
    world.say("opinion", "security", answer(position="oppose", veto="It leaks."))
    world.say(stage, "security", answer(summary="It does not.", veto_lifted=True))
    world.drop()
    assert world.run().veto is None
    assert "veto_lifted" in world.prompts(stage, "security")[0]

    world.say("opinion", "security", OPPOSE)
    world.say(stage, "security", answer(summary="I looked again.", veto="It leaks."))
    world.drop(name="t")
    assert stands(world.run("t"))
    world.edit("security.md", "It leaks.", "lifted", "t")
    assert not stands(world.run("t"))


def test_a_seats_file_shows_its_vote_and_an_edit_beside_it_changes_nothing(world):
    world.say("opinion", "operations", OPPOSE)
    world.say("opinion", "performance", answer(position="oppose", risks=["It may be slow."]))
    world.say("revision", "performance", answer(position="support", change_reason="It was timed."))
    world.drop()
    first = world.run()
    assert "**Position:** Support" in world.read("performance.md")
    assert (first.headline, first.first_tally["oppose"]) == ("Adopt", ("performance", "operations"))
    world.edit("performance.md", "It may be slow.", "It may be slow (see ticket 212).")
    assert (world.run().headline, world.run().tally) == ("Adopt", first.tally)
    world.edit("performance.md", "**Position:** Support", "**Position:** Oppose")
    assert world.run().headline == "Reject"
    world.edit("performance.md", "**Position:** Oppose", "**Position:** Support")
    world.say("revision", "performance", answer(position="oppose", change_reason="It was slow."))
    again = world.steer(steering.rerun, debate=True)
    assert (again.headline, "performance.md does not show" in again.warnings[0]) == ("Reject", True)


def test_the_table_and_the_tally_agree_while_the_debate_goes_on(world):
    seen = []

    def look(asked):
        seen.append(world.until(reason=waiting))
        return SUPPORT

    waiting = "Deliberation 2: waiting for security, performance, operations."
    world.say("opinion", "", OPPOSE)
    world.say("opinion", "security", SUPPORT)
    moved = answer(position="support", change_reason="It was timed.")
    world.say("revision", "performance", moved, look)
    world.say("revision", "security", SUPPORT, look)
    world.say("revision", "operations", OPPOSE, lambda asked: look(asked) and OPPOSE)
    world.drop()
    world.run()
    table = {seat["name"]: seat["stance"] for seat in seen[0]["seats"]}
    assert table == {name: side for side, names in seen[0]["tally"].items() for name in names}
    assert table["performance"] == "support"


def test_scores_changed_in_debate_count(world):
    world.say("opinion", "", answer(choice="A", scores={"A": 4, "B": 3}))
    world.say("opinion", "security", answer(choice="B", scores={"A": 3, "B": 4}))
    world.say("revision", "security", answer(choice="B", scores={"A": 1, "B": 5}))
    world.drop(f"options: [A, B]\n{THREE}", "Which?")
    assert world.run().decision.choice == "B"
    assert "- A: 1/5" in world.read("security.md")


def test_a_follow_up_is_not_overruled_by_the_debate_before_it(world):
    world.say("opinion", "performance", OPPOSE)
    world.say("revision", "performance", answer(position="support", change_reason="It was timed."))
    world.drop()
    assert world.run().seats[1].stance == "support"
    assert world.steer(steering.rerun, seat="performance", note="Sure?").seats[1].stance == "oppose"


@pytest.mark.parametrize(
    ("name", "votes"),
    [
        ("ana-DESKTOP-4F7K2QX.md", False),
        ("ana (In Konflikt stehende Kopie 2026-12-01).md", False),
        ("ana的冲突副本.md", False),
        ("Ana_MacBook Pro.md", False),
        ("ana2.md", False),
        ("Kopie von ana.md", False),
        ("anabel.md", True),
        ("diana.md", True),
    ],
)
def test_a_name_that_goes_on_after_another_is_a_copy(world, name, votes):
    world.configure(runtimes={})
    world.drop("")
    for file, side in (("ana.md", "Support"), ("ben.md", "Oppose"), (name, "Support")):
        world.write(file, f"Position: {side}")
    report = world.run()
    assert report.headline.startswith("Adopt" if votes else "Split")
    assert report.doubts == ()
    assert votes or "`seats`" in report.ignored_files[0].reason


def test_a_name_under_seats_is_never_a_copy(world):
    world.configure(runtimes={})
    world.drop("seats: [ana, ana-maria]\n")
    for file in ("ana.md", "ana-maria.md"):
        world.write(file, "Position: Support")
    assert world.run().tally == {"support": ("ana", "ana-maria")}


def test_answer_is_part_of_the_question_only_if_it_changes_what_is_asked(world):
    world.say("opinion", "", answer(choice="Redis", position="support", risks=["Cost"]))
    world.drop(question="Should we use Redis or Memcached?")
    assert world.run().headline == "Choose Redis"
    world.drop(f"answer: choice\n{THREE}", "Should we use Redis or Memcached?")
    assert (world.run().revision, world.calls()) == (1, 7)
    world.drop(f"answer: yes-no\n{THREE}", "Should we use Redis or Memcached?")
    assert (world.run().status, world.path("CHAIR.md").exists()) == ("stale", True)
    assert (world.steer(steering.rerun).headline, world.calls("opinion")) == ("Adopt", 6)


def held(world, front, **files):
    world.configure(runtimes={})
    world.drop(front)
    for seat, text in files.items():
        world.write(f"{seat}.md", text)
    return world.run()


OPTIONS = "options: [Redis, PostgreSQL]\n"
SCORES = "\n## Scores\n- Redis: 2\n- PostgreSQL: 1\n"


def test_scores_are_no_vote_from_a_seat_that_gives_none(world):
    abstains, unsure = f"Position: Abstain{SCORES}", f"Position: Needs more information{SCORES}"
    report = held(world, OPTIONS, ana=abstains, ben=unsure, cy=unsure)
    assert report.tally == {"abstain": ("ana",), "need-info": ("ben", "cy")}
    assert report.decision.outcome == "need-info"


def test_the_least_bad_option_of_an_opponent_is_a_doubt(world):
    chooses = "Position: Oppose\nChoice: Redis"
    report = held(world, OPTIONS, ana=f"Position: Oppose{SCORES}", ben=chooses)
    assert [(doubt.kind, doubt.text[:15]) for doubt in report.doubts] == [
        ("objection", "ana says oppose")
    ]


def test_a_choice_keeps_its_conditions(world):
    report = held(
        world,
        OPTIONS,
        ana="Choice: Redis, provided that it persists.",
        ben="Choice: Redis\n## Conditions\n- A drill\n- Backups",
        cy="Position: Conditional\nChoice: Redis\n\nThe load must stay low.",
        di="Choice: Redis. It is fast.",
    )
    assert [remark.text for remark in report.conditions] == [
        "Redis, provided that it persists.",
        "A drill",
        "Backups",
        "The load must stay low.",
    ]


def test_the_record_gives_the_reasons_that_people_wrote(world):
    held(
        world,
        "answer: yes-no\n",
        ana="Position: Oppose\n## Background\nWe moved in May.\n## Why not\nThe bank forbids it.",
        ben="Position: Conditional\n\nI like the idea.\n\nWe must rehearse a failover first.",
        cy="Position: Support\n## Concerns\n- Nobody knows Redis.",
    )
    record = world.path("CHAIR.md").read_text(encoding="utf-8")
    for said in ("The bank forbids it.", "rehearse a failover first.", "Nobody knows Redis."):
        assert said in record


LOGGED = {"severity": "CRITICAL", "title": "Passwords are logged"}


@pytest.mark.parametrize(
    ("first", "later", "by", "still"),
    [
        ({"findings": [BUG], "veto": "It leaks."}, {"findings": [LOGGED]}, "revision", True),
        (
            {"findings": [BUG], "veto": "It leaks.", "veto_finding": BUG["title"]},
            {"findings": [LOGGED], "veto": "It logs passwords."},
            "examination",
            True,
        ),
        (
            {"findings": []},
            {"findings": [BUG], "veto": "It leaks.", "veto_finding": BUG["title"]},
            "examination",
            False,
        ),
    ],
)
def test_a_veto_may_rest_on_a_finding_of_a_later_round(world, first, later, by, still):
    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(**first))
    world.say("review", "security", answer(**later))
    if by == "revision":
        world.say("review", "performance", reply(BUG["title"], "challenge"))
    world.say(by, "", reply(BUG["title"], "withdraw", file="db.py", quote=LINE))
    world.drop(f"mode: review\n{THREE}", "Review it.")
    report = world.run()
    assert ([x.title for x in report.withdrawn_findings], stands(report)) == ([BUG["title"]], still)


def test_a_follow_up_is_not_overruled_by_the_seats_own_cross_review(world):
    def retract(asked):
        said = {"point": asked.point(BUG["title"]), "stance": "withdraw", "reason": "I misread."}
        return answer(responses=[said], veto_lifted=True)

    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "security", answer(findings=[BUG], veto="It must not ship."))
    world.say("review", "security", retract)
    world.drop(f"mode: review\n{THREE}", "Review it.")
    assert world.run().verdict == "PASS"
    report = world.steer(steering.rerun, seat="security", note="uid comes from the URL.")
    assert (report.verdict, stands(report)) == ("FAIL", True)


@pytest.mark.parametrize(("second", "choice"), [("PostgreSQL", "PostgreSQL"), ("Redis", None)])
def test_equal_scores_are_no_tie_if_all_choose_alike(world, second, choice):
    level = "\n## Scores\n- Redis: 4\n- PostgreSQL: 4\n"
    report = held(world, OPTIONS, ana=f"Choice: PostgreSQL{level}", ben=f"Choice: {second}{level}")
    assert report.decision.choice == choice
