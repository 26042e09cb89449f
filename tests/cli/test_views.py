"""Every view leads with what the examiner believes, and each of the chair's questions is put."""

import json
import re
from html import unescape

import pytest

from councild.documents.render import abridging, comment
from councild.model.case import Remark
from councild.model.opinion import Grading, Opinion
from tests.cli.test_formats import finding, report, valid
from tests.mcp.test_server import talk
from tests.web.served import serving
from tests.world import THREE, answer

LIKELY, UNLIKELY, WRONG = "Refunds are paid twice", "The log could be louder", "No index on email"
NOTE, REASON = "A retry repeats the charge.", "The migration adds one."
UNCLEAR = [
    {"question": "Which database?", "choices": ["Orders", "The  <b>other</b>\none (recommended)"]},
    {"question": "What worries you?", "choices": ["Cost", "Speed"]},
]


@pytest.fixture
def examined(world):
    def examine(asked):
        gradings = [
            {"point": asked.point(LIKELY), "likelihood": 8, "path": NOTE},
            {"point": asked.point(UNLIKELY), "likelihood": 1},
        ]
        ruling = {"point": asked.point(WRONG), "stance": "withdraw", "reason": REASON}
        return answer(
            summary="Done.", gradings=gradings, responses=[ruling | {"mechanism": "does-not-apply"}]
        )

    titles = {UNLIKELY: "MEDIUM", LIKELY: "LOW", WRONG: "LOW", "Dates lack a zone": "LOW"}
    world.source("app.py", "pass\n")
    world.say("opinion", "", answer(verdict="PASS"))
    found = [{"severity": severity, "title": title} for title, severity in titles.items()]
    world.say("opinion", "security", answer(findings=found))
    world.say("examination", "", examine)
    world.drop(f"mode: review\ndepth: quick\nexamine: true\n{THREE}", "Review the project.")
    world.run()
    return world


@pytest.mark.parametrize("command", ["status s", "show s --format markdown", "show s --html"])
def test_a_view_leads_with_the_likely_and_says_why(examined, command):
    shown = examined.cli(*command.split()).stdout
    order = [shown.index(text) for text in (LIKELY, "Less likely", UNLIKELY, WRONG, REASON)]
    assert order == sorted(order)
    assert NOTE in shown
    assert "unexamined" in shown


def test_sarif_makes_a_note_of_the_less_likely_and_no_alert_of_the_withdrawn(examined):
    run = valid(json.loads(examined.cli("show", "s", "--format", "sarif").stdout))
    first, second, last = run["results"]
    assert NOTE in first["message"]["text"]
    assert second["properties"]["unexamined"]
    assert (last["level"], last["properties"]["leading"]) == ("note", False)
    assert REASON in run["invocations"][0]["toolExecutionNotifications"][-1]["message"]["text"]


def test_an_agent_gets_the_findings_sorted(examined):
    found = talk(examined, lambda agent: agent.call("check", session="s"))["findings"]
    assert [(f["note"], f["unexamined"]) for f in found["leading"]] == [(NOTE, False), ("", True)]
    assert [f["title"] for f in found["less_likely"]] == [UNLIKELY]
    assert REASON in found["withdrawn"][0]["note"]


def test_conditions_are_in_every_headline(world):
    world.say("opinion", "", answer(position="conditional", conditions=["Turn on AOF"]))
    world.drop(f"{THREE}depth: quick\n")
    world.run()
    for command in (
        "status s",
        "show s --format markdown",
        "show s --html",
        "show s --format sarif",
    ):
        assert "Adopt, with conditions: Turn on AOF" in world.cli(*command.split()).stdout


def test_the_less_likely_are_the_first_to_be_left_out():
    leading = [finding(severity="LOW", title=f"Leads {n}") for n in range(abridging.MOST_ITEMS)]
    whole = report(*leading, finding(severity="MEDIUM", title=UNLIKELY, leading=False))
    titles = abridging.page(whole, lambda shown, _: " ".join(f.title for f in shown.findings))
    assert (titles.count("Leads"), UNLIKELY in titles) == (len(leading), False)
    assert UNLIKELY not in comment.write([whole])


def test_long_lists_of_conditions_and_gradings_are_cut():
    many = tuple(Remark(seats=("a",), text="x" * 5000) for _ in range(1000))
    shown = abridging.page(report(conditions=many), lambda shown, _: str(shown.conditions))
    assert len(shown) <= abridging.PAGE_BYTES
    said = Opinion(gradings=tuple(Grading(point=f"p{n}") for n in range(1500)))
    assert abridging.councillor_file(said, lambda less, _: str(len(less.gradings))) == "1000"


@pytest.mark.parametrize(
    ("flags", "calls"),
    [("--depth quick", 0), ("--depth quick --examine", 1), ("--no-examine", 0), ("", 1)],
)
def test_the_flag_overrules_the_depth(world, flags, calls):
    world.source("app.py", "pass\n")
    world.say("opinion", "", answer(findings=[{"severity": "LOW", "title": LIKELY}]))
    world.cli("review", "--seats", "security,testing", *flags.split())
    assert world.calls("examination") == calls


@pytest.fixture
def vague(world):
    world.say("frame", "", answer(restated="Which?", answer_kind="open", clarifications=UNCLEAR))
    world.drop("", "Thoughts on the database?")
    assert len(world.run().questions) == 2
    return world


def test_the_terminal_puts_each_question_and_its_answers_replace_earlier_ticks(vague):
    assert "What worries you?" in vague.cli("run", "s", code=4).stdout
    vague.edit("QUESTIONS.md", "[ ] 1a", "[x] 1a")
    vague.converse("run", "s", answers=[("Which", "2"), ("Which", "2")])
    prompt = vague.prompts("opinion")[0]
    assert ("other" in prompt, "Speed" in prompt, "Orders" in prompt) == (True, True, False)


def test_the_page_needs_an_answer_to_each_question(vague):
    with serving(vague) as web:
        page = web.get("councils/s").text
        assert "<b>other" not in page
        boxes = [
            (name, unescape(x)) for name, x in re.findall(r'"(answer-\d)" value="(.*?)"', page)
        ]
        assert web.post("councils/s/answers", dict([boxes[1]])).status == 422
        assert web.post("councils/s/answers", dict([boxes[1], boxes[3]])).status == 303
        vague.until(status="decided")
        assert web.post("councils/s/answers", dict([boxes[1], boxes[3]])).status == 422
    assert "What worries you? Cost" in vague.prompts("opinion")[0]
