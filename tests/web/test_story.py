"""What one council's page and its export tell."""

import re

import pytest

from councild.model.case import MergedFinding
from councild.web import excerpts, pages, prose
from tests.web import councils
from tests.web.reading import assert_agrees, exported, section
from tests.world import answer

VETO = "Position: oppose\n\n## Veto\nIt loses data."
SOURCE = [f"step_{number} = compute({number})" for number in range(1, 31)]


def test_an_adoption_under_a_veto_or_a_doubt_says_so_in_the_outcome_and_is_not_green(world):
    world.drop("runtime: file\nchair: clerk\nseats: [{name: ann, veto: true}, bo, cy]\n")
    for seat in ("ann", "bo", "cy"):
        world.write(f"{seat}.md", "Position: support")
    world.run()
    assert "outcome good" in exported(world)

    world.write("ann.md", VETO)
    world.write("bo copy.md", VETO)
    world.run()
    page = exported(world)
    assert "outcome bad" in page and ", under veto</span>" in page
    for said in ("but a veto stands", "It loses data.", "bo copy.md"):
        assert said in section(page, "outcome")
    assert "ann cast a veto" in section(page, "revisions")
    assert_agrees(world)


@pytest.mark.parametrize(
    ("command", "due", "others", "button"),
    [
        ("rerun s", ["rerun"], [], "Rerun"),
        ("rerun s --fresh", ["rerun"], ["again"], None),
        ("rerun s --seat a --note TEXT", ["rerun"], ["again"], None),
        ("rerun", [], ["again"], "Ask again"),
        ("rerun", ["opinion"], [], None),
        ("run s", ["run"], [], "Carry on"),
        ("run", ["answers"], ["run"], "Look again"),
        ("run", [], [], None),
        ("approve s --override-veto REASON", [], ["override"], "Override the veto"),
    ],
)
def test_a_button_is_named_only_if_it_is_offered_and_does_the_same(command, due, others, button):
    text = f"`councild {command}`"
    assert pages._with_buttons(text, due, others, True) == (f"“{button}”" if button else text)


def test_a_fault_shows_a_command_as_code():
    page = pages.page("fault", message="Try `councild status`.", project="p", root="")
    assert "Try <code>councild status</code>." in page


def test_the_whole_request_and_an_edit_of_the_record_are_shown(world):
    request = "Should we move?\n\n## Background\n\nThe third paragraph matters."
    councils.by_hand(world, "s", "", *["Position: support"] * 2, question=request)
    world.run()
    world.edit("CHAIR.md", "# Adopt\n", "# Reject\n\nThe board said no.\n")
    page = exported(world)
    assert "The third paragraph matters." in page and "chair: clerk" in page
    assert "<h2>Adopt</h2>" in section(page, "outcome")
    edits = re.findall(r"(Added|Removed): </span>(.*?)<", page)
    assert edits == [("Added", "# Reject"), ("Added", "The board said no."), ("Removed", "# Adopt")]


@pytest.mark.parametrize(
    ("front", "opinion", "shown"),
    [
        ("mode: design\n", "## Proposals\n### Signed cookies\nNo store.", "Signed cookies</h3>"),
        ("mode: research\n", "## Observations\n### Reads win\n- Source: logs", "Sources: logs"),
        ("options: [Redis, Postgres]\n", "Choice: Redis", "Choose Redis</h2>"),
    ],
    ids=["proposals", "observations", "vote"],
)
def test_each_kind_of_answer_is_shown(world, front, opinion, shown):
    councils.by_hand(world, "s", front, opinion, opinion)
    world.run()
    assert shown in exported(world)
    assert_agrees(world)


@pytest.mark.parametrize(
    ("quoted", "cited", "marked"),
    [
        (["compute(5)"], 5, range(5, 6)),
        (SOURCE[4:8], 5, range(5, 9)),
        (SOURCE[4:8], 7, range(5, 9)),
        ([" ".join(SOURCE[4:7])], 5, range(5, 8)),
        ([SOURCE[4], "...", SOURCE[9]], 5, range(5, 11)),
        ([f"{n + 1}| {SOURCE[n]}" for n in (4, 5)], 5, range(5, 7)),
        (SOURCE[4:25], 5, range(5, 26)),
    ],
    ids=["part", "many", "cited within", "on one line", "elided", "numbered", "past the excerpt"],
)
def test_a_quote_is_marked_from_its_first_line_to_its_last(quoted, cited, marked):
    finding = MergedFinding(
        severity="HIGH", title="", line=cited, evidence="\n".join(quoted),
        evidence_status="verified", excerpt="\n".join(SOURCE[:12]), excerpt_line=1,
    )  # fmt: skip
    lines = [line.text for line in excerpts.lines(finding) if line.is_quoted]
    assert lines == [SOURCE[number - 1] for number in marked]


@pytest.mark.parametrize(
    "text",
    [
        "<script>go()</script> <img src=x onerror=go()>",
        "[a](javascript:go()) [b](JaVaScRiPt:go()) [c](&#106;avascript:go()) <javascript:go()>",
        "[a](data:text/html,x) [b](//other.test) [c](/path) [d]\n\n[d]: vbscript:x",
        "![<b>](https://other.test/x.png) ![b](data:image/png;base64,AA)",
        '```"><script>\nx\n```\n\n| "><b> |\n|:-:|\n| b |',
    ],
)
def test_markdown_yields_no_script_image_style_or_odd_link(text):
    for html in (prose.block(text), prose.inline(text), prose.record(text)):
        assert not re.search("<script|<img|<a |<b>|style=", html)


def test_markdown_keeps_web_links_and_ranks_headings_below_the_page():
    assert prose.block("# [A](https://a.test)") == '<h4><a href="https://a.test">A</a></h4>\n'


def test_a_challenge_is_shown_to_the_person_that_it_was_put_to(world):
    def challenge_all(asked):
        said = {"stance": "challenge", "mechanism": "does-not-apply", "reason": "Logins are cheap."}
        points = re.findall(r'"point": "(p\w{6})"', asked.prompt)
        return answer(summary="Checked.", responses=[said | {"point": x} for x in points])

    world.say("review", "", challenge_all)
    world.say("revision", "", challenge_all)
    world.drop("chair: clerk\nseats: [{name: dana, runtime: file}, security, operations]\n")
    world.write("dana.md", "Position: oppose\n\nRedis loses writes.")
    world.run()
    page = exported(world)
    assert re.findall("Challenges put to (.*)</h2>", page) == ["dana"]
    assert section(page, "challenges-dana").count("Logins are cheap.") == 2  # Once for each seat.
    assert_agrees(world)
