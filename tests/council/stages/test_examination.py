"""The examiner groups and orders what the council raised, and sets aside only what it disproves."""

import re

import pytest

from councild.client import steering
from tests.council.test_kinds import BUG, CLEAN, LINE, reply
from tests.world import THREE, answer

GUARD = "uid = int(uid)"
LEAK = {"severity": "MEDIUM", "title": "The cursor is never closed"}
HANDLE = {"severity": "MEDIUM", "title": "Handles pile up under load"}
NAMING = {"severity": "MEDIUM", "title": "A vague variable name"}


def grades(by_title, **more):
    """By title, a likelihood or the fields of a grading, in which a list names other titles."""

    def step(asked):
        def grading(title, said):
            said = said if isinstance(said, dict) else {"likelihood": said}
            lists = {k: [*map(asked.point, v)] for k, v in said.items() if isinstance(v, list)}
            return {"point": asked.point(title)} | said | lists

        return answer(gradings=[grading(*each) for each in by_title.items()], **more)

    return step


def raise_(world, kind="findings", **by_seat):
    for seat, items in by_seat.items():
        world.say("opinion", seat, answer(**{kind: items}))


def leading(report):
    return {finding.title: finding.leading for finding in report.findings}


@pytest.fixture
def world(world):
    world.source("db.py", f"{LINE}\n{GUARD}\n")
    world.say("opinion", "", CLEAN)
    world.drop(f"mode: review\n{THREE}", "Review it.")
    return world


@pytest.fixture
def graded(world):
    raise_(world, security=[BUG, NAMING], performance=[LEAK])
    path = {"likelihood": 1, "path": "THE-PATH"}
    world.say("examination", "", grades({BUG["title"]: path, NAMING["title"]: 4, LEAK["title"]: 5}))
    return world


def test_likelihood_folds_but_deletes_nothing_and_leaves_the_verdict(graded):
    report = graded.run()
    assert leading(report) == {BUG["title"]: True, LEAK["title"]: True, NAMING["title"]: False}
    assert (report.verdict, report.findings[0].examiner_note) == ("FAIL", "THE-PATH")
    above, below = graded.read("CHAIR.md").split("Less likely")
    assert (NAMING["title"] in above, NAMING["title"] in below) == (False, True)
    assert report.estimate.calls == report.cost.calls == 8
    (prompt,) = graded.prompts("examination")
    items = re.search(r'<data label="The items.*?</data>', prompt, re.S)[0]
    assert '"reported_by": 1' in items
    assert not re.search("security|performance|-test", items, re.I)


def test_a_persons_edit_of_the_rulings_counts_here_and_in_a_clone(graded):
    graded.run()
    assert NAMING["title"] in graded.read("reviews/examiner.md")
    graded.edit("reviews/examiner.md", "Likelihood: 4", "Likelihood: 9")
    assert list(leading(graded.run()))[1:] == [NAMING["title"], LEAK["title"]]
    graded.as_a_clone()
    graded.edit("reviews/examiner.md", "Likelihood: 5", "Likelihood: 0")
    report = graded.steer(steering.rerun)
    assert list(leading(report).values()) == [True, True, False]
    graded.edit("reviews/examiner.md", "Likelihood: 0", "Likelihood: probably")
    report = graded.run()
    assert (all(leading(report).values()), [x.kind for x in report.doubts]) == (True, ["unread"])
    assert graded.calls("examination") == 1


def test_what_comes_or_changes_later_leads_as_unexamined_until_the_debate_is_rerun(graded):
    graded.run()
    graded.edit("security.md", "MEDIUM", "LOW")
    graded.write("dana.md", "### LOW: No index on the email column")
    graded.path("reviews/examiner.md").unlink()
    report = graded.run()
    late = [finding for finding in report.findings if finding.severity == "LOW"]
    assert [(finding.unexamined, finding.leading) for finding in late] == [(True, True)] * 2
    assert (report.findings[0].likelihood, graded.calls("examination")) == (1, 1)
    graded.steer(steering.rerun, debate=True)
    assert "No index on the email column" in graded.prompts("examination")[1]


def test_findings_in_other_words_become_one(world):
    raise_(world, security=[LEAK], performance=[HANDLE])
    world.say("examination", "", grades({LEAK["title"]: {"same_as": [HANDLE["title"]]}}))
    (finding,) = world.run().findings
    assert sorted(finding.confirmed_by) == ["performance", "security"]


@pytest.mark.parametrize("odd", range(3))
@pytest.mark.parametrize("quoted", [0, 2])
def test_a_finding_that_only_sounds_the_same_is_parted_from_the_rest(world, odd, quoted):
    seats = ["security", "performance", "operations"]
    titles = [f"The user cursor is never closed in find {x}" for x in ("one", "two", "three")]
    for n, seat in enumerate(seats):
        place = {"file": "db.py", "line": 1} | ({"quote": LINE} if n == quoted else {})
        raise_(world, **{seat: [LEAK | place | {"title": titles[n]}]})

    def part(asked):
        head = re.search(r'"title": "(The user cursor[^"]*)"', asked.prompt)[1]
        title = titles[odd]
        one, other = (x for x in titles if x != title)
        if title == head:
            return grades({head: {"differs_from": [one, other]}, one: {"same_as": [other]}})(asked)
        return grades({title: {"differs_from": [head]}})(asked)

    world.say("examination", "", part)
    groups = sorted((sorted(x.confirmed_by) for x in world.run().findings), key=len)
    assert groups == [[seats[odd]], sorted({*seats} - {seats[odd]})]


def test_rulings_that_conflict_merge_nothing_and_a_contradiction_shows_on_both(world):
    raise_(world, security=[LEAK], performance=[HANDLE])
    rulings = {
        LEAK["title"]: {"same_as": [HANDLE["title"]]},
        HANDLE["title"]: {"contradicts": [LEAK["title"]]},
    }
    world.say("examination", "", grades(rulings))
    found = {finding.title: finding.contradicts for finding in world.run().findings}
    assert found == {LEAK["title"]: (HANDLE["title"],), HANDLE["title"]: (LEAK["title"],)}


@pytest.mark.parametrize(
    ("severity", "stance", "quote", "verdict", "state"),
    [
        ("CRITICAL", "withdraw", GUARD, "PASS", "withdrawn"),
        ("CRITICAL", "withdraw", "sanitise(uid)", "CONCERNS", "disputed"),
        ("HIGH", "withdraw", "", "CONCERNS", "disputed"),
        ("HIGH", "downgrade", "", "CONCERNS", "disputed"),
        ("HIGH", "downgrade", GUARD, "PASS", "downgraded"),
    ],
)
def test_a_grave_finding_is_set_aside_only_on_a_true_quote(
    world, severity, stance, quote, verdict, state
):
    raise_(world, security=[BUG | {"severity": severity}])
    world.say("examination", "", reply(BUG["title"], stance, file="db.py", quote=quote))
    report = world.run()
    (finding,) = (*report.findings, *report.withdrawn_findings)
    assert (report.verdict, finding.state) == (verdict, state)
    if state == "withdrawn":
        why = world.read("CHAIR.md").split("## Withdrawn")[1]
        assert "uid is always an int." in why and GUARD in why
        world.write(
            "dana.md", f"### CRITICAL: SQL injection\n- Location: db.py:1\n- Quote: `{LINE}`"
        )
        assert world.run().verdict == "FAIL"


def test_the_examiner_rules_on_a_finding_as_the_coordinator_left_it(world):
    world.say("opinion", "", answer(findings=[BUG]))
    world.say("debate", "", reply(BUG["title"], "downgrade"))
    world.say("examination", "", reply(BUG["title"], "challenge"))
    world.drop("mode: review\ncouncil: deep\nfallback: true\n", "Review it.")
    (finding,) = world.run().findings
    assert (finding.severity, finding.state) == ("HIGH", "disputed")


@pytest.mark.parametrize(
    ("front", "found", "calls"),
    [
        ("examine: false\n", [LEAK], 0),
        ("depth: quick\n", [LEAK], 0),
        ("depth: quick\nexamine: true\n", [LEAK], 1),
        ("chair: clerk\n", [LEAK], 1),
        ("", [], 0),
    ],
)
def test_examine_overrides_the_depth_and_a_clean_review_needs_none(world, front, found, calls):
    raise_(world, security=found)
    world.drop(f"mode: review\n{THREE}{front}", "Review it.")
    report = world.run()
    assert (report.verdict, world.calls("examination")) == ("PASS", calls)
    assert report.estimate.calls == report.cost.calls + (not found)


def test_examine_may_be_set_after_the_verdict_but_not_on_a_decision(world):
    raise_(world, security=[LEAK])
    world.say("examination", "", grades({LEAK["title"]: 2}))
    world.drop(f"mode: review\n{THREE}depth: quick\n", "Review it.")
    world.run()
    world.drop(f"mode: review\n{THREE}depth: quick\nexamine: true\n", "Review it.")
    assert leading(world.steer(steering.rerun)) == {LEAK["title"]: False}
    assert world.calls("opinion") == 3
    world.drop("examine: true\n", name="t")
    assert "line 2: `examine` means nothing in decision mode" in world.run("t").reason


def test_an_examiner_that_fails_is_a_doubt_and_its_remedy_buys_only_the_examiner(world):
    raise_(world, security=[LEAK])
    world.say("examination", "", {"status": 400})
    report = world.run()
    (doubt,) = report.doubts
    assert (report.verdict, doubt.kind, world.calls("examination")) == ("CONCERNS", "skipped", 2)
    world.say("examination", "", grades({LEAK["title"]: 7}))
    world.cli(*doubt.remedy.split("`")[1].split()[1:])
    assert (world.summary()["verdict"], world.calls("review")) == ("PASS", 3)


def test_a_seat_may_be_named_examiner(world):
    raise_(world, examiner=[LEAK])
    world.say("review", "examiner", answer(findings=[NAMING]))
    world.say("examination", "", grades({LEAK["title"]: 2, NAMING["title"]: 8}))
    world.drop("mode: review\nseats: [examiner, security]\n", "Review it.")
    assert leading(world.run()) == {NAMING["title"]: True, LEAK["title"]: False}


def test_observations_are_merged_and_contradicted_by_rulings(world):
    one, same, other = "Reads dominate", "Most queries are selects", "Writes dominate"
    seen = [[{"claim": claim, "sources": [f"log {n}"]}] for n, claim in enumerate((one, same))]
    raise_(world, "observations", security=seen[0], performance=seen[1])
    raise_(
        world, "observations", operations=[{"claim": x, "sources": ["log"]} for x in (other, "Z")]
    )
    world.say("examination", "", grades({one: {"same_as": [same]}, "Z": {"contradicts": [other]}}))
    world.drop(f"mode: research\n{THREE}", "What is the load?")
    found = {x.claim: (len(x.observed_by), x.confidence) for x in world.run().observations}
    assert found == {one: (2, "medium"), other: (1, "low"), "Z": (1, "low")}


def test_proposals_in_other_words_become_one(world):
    ideas = {"security": "Magic links", "performance": "Sign in by email", "operations": "Tokens"}
    raise_(world, "proposals", **{seat: [{"title": title}] for seat, title in ideas.items()})
    world.say("examination", "", grades({"Magic links": {"same_as": ["Sign in by email"]}}))
    world.drop(f"mode: brainstorm\n{THREE}", "Ways to sign in")
    standing = [x for x in world.run().proposals if x.state != "merged"]
    assert sorted(len(proposal.authors) for proposal in standing) == [1, 2]


def test_to_withdraw_a_repeat_leaves_the_finding_that_the_examiner_holds_likely(world):
    def step(asked):
        said = {"stance": "withdraw", "mechanism": "does-not-apply", "reason": "It is a repeat."}
        said |= {"point": asked.point(NAMING["title"]), "file": "db.py", "quote": LINE}
        same = {"likelihood": 9, "same_as": [NAMING["title"]]}
        return grades({BUG["title"]: same}, responses=[said])(asked)

    raise_(world, security=[BUG], performance=[NAMING])
    world.say("examination", "", step)
    assert world.run().verdict == "FAIL"
