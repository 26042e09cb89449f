"""The opinion form and the form that starts a council, over plain HTTP."""

import hashlib
import re
from html import unescape

import pytest

from councild import Client, Problem
from tests.web import councils
from tests.world import QUESTION, THREE

OPINION = "councils/s/opinion"
SUPPORT = {"vote": "position:support"}


def sha256(world, file):
    return hashlib.sha256(world.path(file).read_bytes()).hexdigest()


def errors(response):
    """By field: the error that stands beside it, and that the field names as its description."""
    found = re.findall(r'id="f-([^"]+)-error">(.*?)</', response.text)
    assert all(f'aria-describedby="f-{name}-error"' in response.text for name, _ in found)
    return {name: unescape(said) for name, said in found}


def test_no_seat_is_taken_and_no_file_replaced_unasked(world, web):
    world.drop("seats: [security, {dana-k: human}, {Lee: human}]\ndepth: quick\nchair: clerk\n")
    world.write("José.md", "Position: oppose")
    for name, meant in (
        *(("dana", "dana-k"), ("Dana K", "dana-k"), ("lee2", "lee"), ("jose", "josé")),
        *(("security", "security"), ("Security Analyst", "security")),
    ):
        asked = web.post(OPINION, SUPPORT | {"name": name})
        assert re.findall(r'name="as" value="(.*?)"', asked.text) == [meant]
    assert {file.name for file in world.path().iterdir()} == {"CONTEXT.md", "José.md"}

    seen = sha256(world, "José.md")
    world.write("José.md", "Position: oppose\n\nA later thought.")
    for fields in ({"as": "josé"}, {"seat": "josé", "sha256": seen}):
        both = web.post(OPINION, SUPPORT | fields | {"summary": "My own words."})
        assert "conflict" in errors(both)
        assert re.search("(?s)<pre.*A later thought.*<pre.*My own words", both.text)
    agreed = {"seat": "josé", "replace": sha256(world, "José.md")}
    assert web.post(OPINION, SUPPORT | agreed).status == 303
    assert "Support" in world.read("José.md")
    assert "A later thought." in world.read("history/0/José.md")
    assert web.post(OPINION, SUPPORT | {"name": "Lee"}).status == 303
    assert world.path("lee.md").exists()


def test_a_models_file_is_changed_as_by_hand_and_only_if_a_field_changes(world, web):
    world.drop(f"{THREE}depth: quick\nchair: clerk\n")
    world.run()
    before = world.read("security.md")
    opened = {"seat": "security", "sha256": sha256(world, "security.md"), "confidence": "medium"}
    opened |= {"summary": "The load fits.", "evidence": "The request"}
    assert "<mark>" not in web.get(f"{OPINION}?seat=security").text
    assert web.post(OPINION, opened | SUPPORT).status == 303
    assert world.read("security.md") == before

    web.post(
        OPINION, opened | {"vote": "position:oppose", "veto": "It loses data.", "casts_veto": "on"}
    )
    seat = world.until(revision=2)["seats"][0]
    assert (seat["stance"], seat["edited"], seat["runtime"]) == ("oppose", True, "a")
    lifted = {"had_veto": "on", "summary": "I was wrong.", "sha256": sha256(world, "security.md")}
    web.post(OPINION, opened | SUPPORT | lifted)
    assert world.until(revision=3)["veto"] is None


def test_each_refusal_stands_beside_its_field_and_starts_nothing(world, web):
    for name, fields in {
        "question": {"question": "## My view\nRedis. Should we?"},
        "max_cost": {"max_cost": "lots"},
        "options": {"mode": "review", "options": "A\nB"},
        "artifacts": {"artifacts": "nowhere.py"},
        "seats.0.runtime": {"seats.0.name": "dana"},
        "seats.4.name": {"seats.0.name": "testing", "seats.4.name": "Testing"},
    }.items():
        response = web.post("new", {"question": QUESTION} | fields)
        assert (response.status, list(errors(response))) == (422, [name])
        assert "CONTEXT.md, line" not in response.text
    world.configure(runtmes={})
    assert "runtmes" in web.post("new", {"question": QUESTION}).text
    world.configure(runtimes={})
    assert "councild setup" in web.get("new").text
    assert not (world.project / ".council").exists()

    councils.by_hand(world, "s", "options: [Redis, Postgres]\n")
    scores = {"name": "bo", "scores.Redis": "2", "scores.Postgres": "4"}
    for name, fields in (
        ("scores", scores | {"vote": "choice:Redis"}),
        ("vote", {"name": "bo", "summary": "Choice: Redis"}),
        ("veto", scores | {"veto": "None"}),
        ("name", scores | {"name": "CHAIR"}),
    ):
        assert list(errors(web.post(OPINION, fields))) == [name]
    web.post(OPINION, scores | {"vote": "position:abstain"})
    assert world.run().tally["abstain"] == ("bo",)


def test_what_was_shown_is_convened_once(world, web):
    fields = {"question": QUESTION, "depth": "quick", "options": "A, B", "once": "1"}
    shown = re.search(r'name="shown" value="(\w+)"', web.post("new", fields).text)[1]
    world.configure(runtimes={"late": world.api("late-test")})
    assert "Nothing was convened" in web.post("new", fields | {"shown": shown}).text
    world.configure()
    again = (fields | {"shown": shown}, fields | {"shown": shown}, fields)
    assert len({web.post("new", each).headers["Location"] for each in again}) == 1
    assert len(Client(world.project).sessions()) == 1


def test_a_program_replaces_an_opinion_only_as_it_saw_it(world):
    councils.by_hand(world, "s", "", "Position: support", question=QUESTION)
    client = Client(world.project)
    seen = client.status("s").seats[0].sha256
    client.add_opinion("s", "ann", "Position: oppose", replacing=seen)
    with pytest.raises(Problem, match="has been edited"):
        client.add_opinion("s", "ann", "Position: abstain", replacing=seen)
    assert client.status("s").seats[0].stance == "oppose"
