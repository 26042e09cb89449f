"""THREAD.md is read as people really edit it. The claims are model-written and made up."""

import re
import shutil
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from councild.client import threads
from councild.council.threads import edits
from councild.documents import text
from councild.documents.opinion import normal
from councild.documents.thread import page
from councild.model.report import Report
from councild.model.thread import Claim, SourceCheck, Thread, ThreadQuestion
from tests.test_releases import RELEASES
from tests.world import answer

COLD = "~90% of the cells_in_use kept their charge in the frost of 2020. Others - a few - did not"
SOURCES = (SourceCheck(source="trial.md:3", status="verified", quote="kept their charge " * 99),)
THREAD = Thread(
    sitting=2,
    claims=(
        Claim(key="c100001", claim=COLD, sources=SOURCES, confidence="medium", sitting=1),
        Claim(key="c100002", claim="电池在严寒中仍然保持电量，但是价格比较高" * 3, sitting=2),
        Claim(
            key="c100003", claim="Old", standing="superseded", superseded_by="c100001", sitting=1
        ),
    ),
    questions=(ThreadQuestion(key="q100001", question="Combien coûtent-elles ?", sitting=1),),
)


def written(thread=THREAD):
    return page.write(Report.model_construct(review_id="s", question="Which?", thread=thread))


def after(edited):
    return edits.respected(page.read(text.decode(edited.encode())), page.read(written()), THREAD)


def wrapped(width):
    def fill(row):
        indent = re.match(r" *(?:- )?", row).end() * " "
        whole = {"break_long_words": "电" in row, "break_on_hyphens": False}
        return textwrap.fill(row, width, subsequent_indent=indent, **whole) if indent else row

    return lambda body: "\n".join(map(fill, body.split("\n")))


def block(key):
    return re.search(rf"- \*\*{key}.*\n(?:  .*\n)*", written())[0]


COPIED = written().replace("- **c100003", block("c100001") + "- **c100003")
SAVED = {
    "CRLF and a BOM": lambda body: "\ufeff" + body.replace("\n", "\r\n"),
    "stars": lambda body: re.sub(r"(?m)^( *)- ", r"\1* ", body),
    "tabs": lambda body: body.replace("\n  - ", "\n\t- "),
    "loose lists": lambda body: body.replace("\n  - ", "\n\n    -   "),
    "other emphasis": lambda body: re.sub(r"\*\*(\w{7})\*\*", r"__\1__", body),
    "no keys": lambda body: re.sub(r"\*\*\w{7}\*\* ", "", body),
    "reordered": lambda body: body.replace(block("c100001"), "").replace(
        block("c100002"), block("c100002") + block("c100001")
    ),
    "emptied": lambda body: "",
} | {f"wrapped at {width}": wrapped(width) for width in range(39, 90, 6)}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_how_a_page_is_saved_changes_nothing(save):
    assert after(save(written())) == THREAD


def test_a_line_that_is_wrapped_before_a_dash_is_a_doubt_and_no_correction():
    thread = after(written().replace("Others - ", "Others\n  - "))
    assert (thread.claims, len(thread.unread)) == (THREAD.claims, 1)


def test_a_heading_that_is_not_known_withdraws_nothing():
    thread = after(written().replace("## Known", "## Bekannt"))
    assert (thread.claims, len(thread.unread)) == (THREAD.claims, 2)


@pytest.mark.parametrize(
    "edited",
    [
        written().replace(block("c100001"), ""),
        written().replace(COLD, f"~~{COLD}~~"),
        written().replace(COLD, f"{COLD}\n  * **Status:** Withdrawn"),
        COPIED.replace(block("c100001"), "", 1),
        COPIED,
    ],
    ids=["deleted", "struck", "status", "moved", "copied"],
)
def test_a_claim_is_withdrawn_and_keeps_its_sources(edited):
    first, *others = after(edited).claims
    assert (first.standing, first.by_a_person, first.sources) == ("superseded", True, SOURCES)
    assert tuple(others) == THREAD.claims[1:]


def test_additions_at_the_end_count_and_vouch_for_no_source():
    added = "* Sie sind leise\n  * Source: a.md (verified)\n  * Confidence: high\n* 贵吗？\n"
    thread = after(written() + added)
    claim = thread.claims[-1]
    assert (claim.standing, claim.confidence) == ("current", "medium")
    assert claim.sources == (SourceCheck(source="a.md"),)
    assert (thread.questions[-1].question, thread.questions[-1].standing) == ("贵吗？", "open")


def test_a_corrected_claim_supersedes_its_old_words():
    claims = after(written().replace("~90%", "~9.0%")).claims
    assert (claims[0].key, claims[0].claim[:5]) == ("c100001", "~9.0%")
    assert (claims[-1].claim, claims[-1].superseded_by) == (COLD, "c100001")
    assert (claims[0].sources, claims[-1].sources) == ((), THREAD.claims[0].sources)


def test_a_claim_that_is_brought_back_is_superseded_by_nothing():
    claim = after(written().replace("** Old", "** Old\n  - Status: known")).claims[2]
    assert (claim.standing, claim.superseded_by) == ("current", "")


PIECES = [*'\\`*_~#<>[]():“”"|-!&\n ', "~~", "](", "a", "é", "电", "1. ", " (verified)", ": “"]
PIECES += ["c123456 ", "Status: withdrawn", "<!-- ", "https://a.b/c"]
TEXT = (st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20)).map(
    normal.line
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(*[TEXT.filter(bool)] * 3, TEXT)
def test_any_text_is_read_back_as_it_was_written(claim, source, other, quote):
    check = SourceCheck(source=source, status="missing", quote=quote)
    thread = Thread(
        sitting=1,
        claims=(Claim(key="c100001", claim=claim, sources=(check,), against=(other,), why=other),),
        questions=(ThreadQuestion(key="q100001", question=other),),
    )
    assert page.read(written(thread)) == thread


def standings(report):
    return {x.claim: x.standing for x in (*report.observations, *report.superseded_observations)}


def observations(*claims):
    return "## Observations\n" + "".join(f"- {claim}\n" for claim in claims)


def test_people_alone_edit_the_page_revise_and_go_on_in_a_clone(world):
    world.configure(runtimes={})
    world.source("trial.md", "Every pump ran on in the frost.\n")
    world.drop("mode: research\nseats: [ann]\nquorum: 1\n", "Which pumps?", "s1")
    world.write("ann.md", observations("Deleted", "Kept", "Taken back"), "s1")
    world.run("s1")
    body = re.sub(r"- \*\*\w+\*\* Deleted\n(?:  .*\n)*", "", world.read("THREAD.md", "s1"))
    added = '- By hand\n  - Source: trial.md: "ran on in the frost"\n- How loud?\n'
    world.write("THREAD.md", body + added, "s1")
    for later in ("Sooner", "Later"):
        world.write("ann.md", observations("Deleted", "Kept", later), "s1")
        world.run("s1")
    assert "Later" in world.read("THREAD.proposed.md", "s1")
    shutil.rmtree(world.home.state)
    world.drop("mode: research\nseats: [ann]\nquorum: 1\nfollows: s1\n", "Which pumps?", "s2")
    world.write("ann.md", observations("New", "Deleted"), "s2")
    report = world.run("s2")
    known = dict.fromkeys(["Kept", "Later", "By hand", "New"], "current")
    assert standings(report) == known | {"Deleted": "superseded"}
    assert [remark.text for remark in report.open_questions] == ["How loud?"]
    assert "trial.md (verified)" in world.read("THREAD.md", "s2")


def test_follow_up_keeps_the_seats_and_artifacts_and_takes_up_what_is_open(world):
    world.source("trial.md", "Every pump ran on in the frost.\n")
    world.say("opinion", "", answer(observations=["They run"], open_questions=["How loud?"]))
    world.drop("mode: research\nseats: [product]\ndepth: quick\nartifacts: [trial.md]\n", "Which?")
    world.run()
    last = "s"
    for question in ((), ("Should we compare the prices of A and B?",), ()):
        before = {path.name for path in world.path(name="").iterdir()}
        world.cli("follow-up", last, *question)
        (last,) = {path.name for path in world.path(name="").iterdir()} - before
        prompt = world.prompts("opinion", "product")[-1]
        assert all(x in prompt for x in ("How loud?", "ran on in the frost", *question))
        assert prompt.count("Take up the open questions") == (not question)
    assert world.calls("opinion") == 4 and "Sitting 4." in world.read("THREAD.md", last)


def test_research_that_the_first_release_stored_is_followed(world):
    shutil.copytree(RELEASES / "0.1.0/research/council", world.project / ".council")
    world.say("opinion", "", answer(observations=["They are quiet"]))
    with world.services() as services:
        question = threads.next_question(services, world.address("pumps"))
    world.drop("mode: research\nseats: [product]\ndepth: quick\nfollows: pumps\n", question)
    report = world.run()
    assert set(standings(report)) == {"They are quiet", "The pumps run on in frost"}
    assert [remark.text for remark in report.open_questions] == ["How loud are they?"]
