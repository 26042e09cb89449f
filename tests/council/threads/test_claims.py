"""Research accumulates from sitting to sitting. The claims here are model-written and made up."""

import json
import re

import pytest

from councild.documents.render import comment
from tests.world import answer

COLD, WARM = "The cells lose half their charge in frost", "The cells keep their charge in frost"
ASKED = "How long do the cells last?"


def point(asked, text):
    return re.findall(r'"point": "(\w{7})"', asked.prompt.rpartition(json.dumps(text))[0])[-1]


@pytest.fixture
def sit(world):
    held = []

    def sit(claim, links=lambda asked: {}, questions=()):
        follows = f"follows: {held[-1]}\n" if held else ""
        held.append(name := f"s{len(held) + 1}")
        seen = [{"claim": claim, "sources": [f"https://example.org/{name}"]}]
        world.say("opinion", "", answer(observations=seen, open_questions=list(questions)))
        world.say(
            "examination", "", lambda a: answer(gradings=[{"point": point(a, claim)} | links(a)])
        )
        world.drop(f"mode: research\nseats: [product, finance]\n{follows}", "Which cells?", name)
        return world.run(name)

    return sit


def standings(report):
    return {x.claim: x.standing for x in (*report.observations, *report.superseded_observations)}


def test_a_refuted_claim_is_superseded_and_no_question_is_lost(world, sit):
    world.say("chair", "", answer(headline="Avoid them", open_questions=["What do they cost?"]))
    first = sit(COLD, questions=[ASKED])
    assert (first.headline, len(first.open_questions)) == ("Avoid them", 2)
    second = sit(WARM, lambda a: {"replaces": [point(a, COLD)], "why": "The test was retracted."})
    assert COLD in world.prompts("opinion")[-1] and second.context_policy == "earlier-claims"
    assert standings(second) == {WARM: "current", COLD: "superseded"}
    assert second.superseded_observations[0].superseded_by == second.observations[0].key
    third = sit("They last nine years", lambda a: {"answers": [point(a, ASKED)]})
    assert [remark.text for remark in third.open_questions] == ["What do they cost?"]
    page = world.read("THREAD.md", "s3")
    assert page.index(WARM) < page.index("## Superseded") < page.index("The test was retracted.")


def test_claims_that_conflict_are_contested_until_one_is_replaced(sit):
    sit(COLD)
    second = sit(WARM, lambda a: {"contradicts": [point(a, COLD)]})
    assert set(standings(second).values()) == {"contested"}
    assert comment.write([second]).count("confidence, contested**") == 2
    third = sit("The frost test was faulty", lambda a: {"replaces": [point(a, COLD)]})
    assert (standings(third)[WARM], standings(third)[COLD]) == ("current", "superseded")


def test_an_invented_source_unsettles_no_checked_claim_and_answers_nothing(world):
    world.source("trial.md", "They kept their charge.\n")
    front = "mode: research\nseats: [product, finance]\nartifacts: [trial.md]\n"
    seen = {"claim": WARM, "sources": ["trial.md: “kept their charge”"]}
    world.say("opinion", "", answer(observations=[seen], open_questions=[ASKED]))
    world.drop(front, "Which cells?", "s1")
    world.run("s1")

    def ruling(asked):
        links = {"replaces": [point(asked, WARM)], "answers": [point(asked, ASKED)]}
        return answer(gradings=[{"point": point(asked, COLD)} | links])

    world.say("opinion", "", answer(observations=[{"claim": COLD, "sources": ["nope.md:9"]}]))
    world.say("examination", "", ruling)
    world.drop(f"{front}follows: s1\n", "Which cells?")
    report = world.run()
    assert standings(report) == {WARM: "current", COLD: "contested"}
    assert [remark.text for remark in report.open_questions] == [ASKED]


def test_what_a_person_sets_on_the_page_is_respected(world, sit):
    sit(COLD)
    world.edit("THREAD.md", f"** {COLD}", "** The cells lose a tenth in frost", "s1")
    world.edit("THREAD.md", "## Open questions\n", f"## Open questions\n\n- {ASKED}\n", "s1")
    second = sit(WARM, lambda a: {"replaces": [point(a, "The cells lose a tenth in frost")]})
    corrected = {"The cells lose a tenth in frost": "contested", COLD: "superseded"}
    assert standings(second) == {WARM: "current"} | corrected
    assert [remark.text for remark in second.open_questions] == [ASKED]
    world.edit("THREAD.md", f"** {WARM}\n", f"** {WARM}\n  - Status: withdrawn\n", "s2")
    assert standings(sit(WARM))[WARM] == "superseded"
