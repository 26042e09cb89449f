"""A verdict is a record: no parser, change of code or other ledger computes it again."""

import shutil

import pytest

from councild.client import statuses, steering
from councild.council.outcomes import review
from tests.council.test_kinds import BUG, CLEAN, LINE
from tests.world import THREE, answer

SAME = ("headline", "revision", "fingerprint", "veto", "seats", "ranking", "cost", "doubts")


def files(world):
    found = (path for path in world.path().rglob("*") if path.is_file())
    views = ("STATUS.md", "summary.json", "TRANSPARENCY.md")
    return {path: path.read_bytes() for path in found if path.name not in views}


def elsewhere(world):
    """Take the folder to a machine with another ledger. Nothing may change or be bought."""
    before, written, calls = world.run(), files(world), world.calls()
    shutil.rmtree(world.home.state)
    with world.services() as services:
        held = statuses.peek(services, world.address())
    assert (held.status, held.headline) == ("held", before.headline)
    after = world.steer(steering.approve)
    assert {key: getattr(after, key) for key in SAME} == {key: getattr(before, key) for key in SAME}
    assert (files(world), world.calls()) == (written, calls)
    return after


def test_new_rules_leave_a_verdict_alone_until_a_file_changes(world, monkeypatch):
    world.configure(runtimes={})
    world.drop("mode: review\n", "Review it.")
    for name in ("ana.md", "ben.md"):
        world.write(name, "Verdict: PASS")
    assert world.run().verdict == "PASS"
    monkeypatch.setattr(review, "_verdict", lambda *_: ("FAIL", "A stricter rule."))
    world.write("README.md", "About this folder.")
    world.drop("mode: review\nmax_cost: 1\n", "Review it.")
    assert (world.run().verdict, world.run().revision) == ("PASS", 1)
    world.write("cy.md", "Verdict: PASS")
    assert (world.run().verdict, world.run().revision) == ("FAIL", 2)


def test_a_checked_quote_outlasts_the_code_on_any_machine(world):
    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", CLEAN)
    world.say("opinion", "performance", answer(findings=[BUG]))
    world.drop(f"mode: review\n{THREE}", "Review it.")
    assert world.run().verdict == "FAIL"
    world.source("db.py", "mended = True\n")
    elsewhere(world)
    world.write("dana.md", "Verdict: PASS")
    assert (world.run().verdict, world.run().revision, world.calls("opinion")) == ("FAIL", 2, 3)


@pytest.mark.parametrize("event", ["deleted", "overridden", "revised", "failed"])
def test_what_no_councillor_file_shows_travels_with_the_folder(world, event):
    world.say("opinion", "security", answer(position="support", veto="It leaks."))
    if event == "failed":
        world.say("opinion", "operations", {"status": 401})
    world.drop()
    world.run()
    if event == "deleted":
        world.path("security.md").unlink()
    elif event == "overridden":
        world.steer(steering.override_veto, "They are test cards.")
    elif event == "revised":
        world.steer(steering.ask_for_revision, "Be brief.")
    before, opinions = elsewhere(world), world.calls("opinion")
    world.write("dana.md", "Position: support")
    after = world.run()
    assert (after.veto, after.revision) == (before.veto, before.revision + 1)
    assert world.calls("opinion") == opinions


def test_a_damaged_record_is_as_good_as_none(world):
    world.drop()
    world.run()
    world.write("record.json", "<<<<<<< HEAD\n{")
    assert (world.run().headline, world.run().revision, world.calls()) == ("Adopt", 1, 7)


def test_a_chairs_own_page_does_not_stand_under_another_outcome(world):
    world.configure(runtimes={})
    world.drop("chair: file\n")
    for name in ("ana.md", "ben.md"):
        world.write(name, "Position: support")
    world.run()
    world.write("CHAIR.md", "We go ahead.")
    assert world.run().status == "decided"
    for name in ("ana.md", "ben.md"):
        world.write(name, "Position: oppose")
    assert "up to date" in world.run().reason
    world.write("CHAIR.md", "We stop.")
    assert (world.run().headline, world.run().synthesis_notes) == ("Reject", "We stop.")
