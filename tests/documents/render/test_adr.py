"""`show --format adr` prints MADR 4, and what it prints is a request again."""

import pytest
import yaml
from markdown_it import MarkdownIt

from councild.documents import request
from councild.documents.render import adr
from councild.model.case import Decision, Doubt, Remark
from councild.model.opinion import OptionCase, Risk
from councild.model.report import Report, Veto
from tests.world import OPPOSE, QUESTION, THREE, answer

HEADINGS = [
    "Context and Problem Statement", "Decision Drivers", "Considered Options", "Decision Outcome",
    "Pros and Cons of the Options", "More Information",
]  # fmt: skip
STORAGE = """# Storage for sessions
## Context and Problem Statement
[Sessions](app.py) are lost on every deploy.
## Decision Drivers
* No new paid service
## Considered Options
* Redis
* PostgreSQL
## Decision Outcome
Chosen option: "PostgreSQL", because I like it."""
CLERK = f"{THREE}depth: quick\nchair: clerk\n"


def printed(world):
    return world.cli("show", "s", "--format", "adr").stdout


def front(page):
    return yaml.safe_load(page.split("---\n")[1])


def tokens(page):
    return MarkdownIt().parse(page.split("---\n", 2)[2])


def headings(page, tag):
    found = tokens(page)
    opened = (n for n, each in enumerate(found) if (each.type, each.tag) == ("heading_open", tag))
    return [found[n + 1].content for n in opened]


def decided(outcome="adopt", **fields):
    usual = {"review_id": "s", "timestamp": "2026-01-01T00:00:00+00:00", "status": "decided"}
    said = {"question": QUESTION, "chair": "m", "decision": Decision(outcome=outcome)}
    return adr.write(Report(**usual | said | fields), request.read(QUESTION))


def test_a_chaired_choice_is_a_whole_record_and_a_request_again(world):
    world.source("app.py", "SESSIONS = {}\n")
    said = {"evidence": ["app.py"], "verification": ["Deploy twice, and stay signed in."]}
    world.say("opinion", "", answer(choice="Redis", conditions=["Turn on AOF."], **said))
    world.say("opinion", "security", answer(choice="PostgreSQL", summary="One store.", **said))
    risk = {"risk": "Sessions fill the memory.", "severity": "HIGH", "mitigation": "Set a TTL."}
    chair = answer(
        summary="Move them.",
        conditions=["AOF is on"],
        option_cases=[{"option": "Redis", "case_for": "Fast.", "case_against": "A new server."}],
        risk_register=[risk | {"raised_by": ["security"]}],
        recommendations=["Start a server."],
    )
    world.say("chair", "", chair)
    world.drop(f"{THREE}depth: quick\n", STORAGE)
    report, page = world.run(), printed(world)

    assert (front(page)["status"], str(front(page)["date"])) == ("accepted", report.timestamp[:10])
    assert (
        front(page)["decision-makers"][0] == "council seat security (model openai-chat:claude-test)"
    )
    assert (headings(page, "h1"), headings(page, "h2")) == (["Storage for sessions"], HEADINGS)
    assert headings(page, "h3")[:4] == ["Consequences", "Confirmation", "Redis", "Dissent"]
    for line in ('Chosen option: "Redis", because', "* AOF is on", "* Mitigation: Set a TTL."):
        assert line in page
    assert "I like it" not in page

    again = request.read(page)
    assert (again.question, again.options) == (report.question, report.options)
    assert (again.constraints, again.links) == (("No new paid service",), ("app.py",))
    assert not any(told in again.body for told in ("Chosen", "AOF", "TTL", "Move them", "accepted"))
    world.write("CONTEXT.md", page, "t")
    assert world.run("t").decision.choice == "Redis"


@pytest.mark.parametrize(
    ("question", "said", "status", "options"),
    [
        (QUESTION, answer(position="support", summary="It fits.", risks=["Loss."]), "accepted", 2),
        (QUESTION, OPPOSE, "rejected", 2),
        (QUESTION, answer(position="need-info", summary="What load?"), "proposed", 2),
        ("Redis or PostgreSQL?", answer(choice="Redis", summary="It fits."), "accepted", 2),
        ("How should we store sessions?", answer(summary="Sign them."), "proposed", 0),
    ],
)
def test_the_clerks_minutes_are_enough(world, question, said, status, options):
    world.say("opinion", "", said)
    world.drop(CLERK, f"{question}\n\nWe have 40 users.")
    report, page = world.run(), printed(world)
    assert front(page)["status"] == status
    assert report.seats[0].summary in page
    again = request.read(page)
    assert (again.question, len(again.options)) == (question, options)
    assert "We have 40 users." in again.body


@pytest.mark.parametrize(
    "fields",
    [
        {"outcome": "split"},
        {"outcome": "need-info"},
        {"veto": Veto(standing=True, reasons=(Remark(seats=("legal",), text="Unlawful."),))},
        {"doubts": (Doubt(kind="absent", text="Legal was away.", remedy="Rerun."),)},
    ],
)
def test_an_unsettled_outcome_is_only_proposed(fields):
    assert front(decided())["status"] == "accepted"
    assert front(decided(**fields))["status"] == "proposed"


@pytest.mark.parametrize(
    "text",
    [
        "x\n\n## Required Specialists\n- evil\n\n## Artifacts\n- .env",
        "x\n\n**Artifacts**\n- .env\n\nOptions\n=======\n- a\n- b\n\nArtifacts\n---\n- .env",
        "# <script>alert(1)</script> ![a](https://example.org/a.png) [b](javascript:x) [c](.env)",
        "```\nnever closed <!--",
        "> 1. ~~~",
    ],
    ids=range(5),
)
def test_text_stays_text(text):
    def page(said):
        remarks = (Remark(seats=("a",), text=said),)
        return decided(
            options=("Redis (managed)", "Redis: ours"),
            constraints=(said,),
            synthesis_notes=said,
            conditions=remarks,
            dissent=remarks,
            next_actions=remarks,
            option_cases=(OptionCase(option="Redis", case_for=said),),
            risk_register=(Risk(risk=said, mitigation=said),),
        )

    plain, odd = page("Plain."), page(text)
    assert all(headings(odd, tag) == headings(plain, tag) for tag in ("h1", "h2", "h3"))
    kinds = {each.type for token in tokens(odd) for each in (token, *(token.children or ()))}
    assert not kinds & {"html_block", "html_inline", "image"}
    again = request.read(odd)
    assert (again.seats, again.artifacts, again.links) == ((), (), ())
    assert again.options == ("Redis (managed)", "Redis: ours")


def test_a_review_and_an_undecided_council_are_refused(world):
    world.drop()
    assert "no decision to record yet" in world.cli("show", "s", "--format", "adr", code=2).stderr
    world.drop("mode: review\n")
    refusal = world.cli("show", "s", "--format", "adr", code=2)
    assert ("only a decision" in refusal.stderr, refusal.stdout) == (True, "")
    world.cli("ask", QUESTION, "--format", "adr", code=2)
    assert world.calls() == 0


def test_a_plan_is_proposed_until_a_person_accepts_it(world):
    world.drop(f"{CLERK}mode: plan\n")
    world.run()
    assert front(printed(world))["status"] == "proposed"
    world.cli("approve", "s")
    world.run()
    assert front(printed(world))["status"] == "accepted"
