"""Whatever we write we can read, no session holds the loop, and nothing is kept for good."""

import asyncio

import pytest

from councild.client import steering
from councild.documents import opinion
from councild.documents.render import abridging
from councild.documents.text import seal
from councild.engine import actions, offloading
from councild.engine.loop import Loop
from councild.model.base import MAX_FILE_BYTES
from councild.model.opinion import Finding, Opinion
from tests.council.admission.test_records import elsewhere
from tests.world import THREE, answer


def by_hand(world, name="s"):
    world.configure(runtimes={})
    world.drop("", name=name)
    for seat in ("ana", "ben"):
        world.write(f"{seat}.md", "Position: support", name)


def test_a_long_report_is_abridged_and_its_record_still_travels(world):
    world.configure(runtimes={})
    world.drop("mode: research\n", "What is known of session stores?")
    for seat in ("ana", "ben", "cem"):
        rows = [f"- Store {seat}{n} {'uninterruptibly' * 160} lasts." for n in range(300)]
        rows.append("- Redis can persist. https://redis.example/doc")
        world.write(f"{seat}.md", "## Observations\n\n" + "\n".join(rows))
    report, page = elsewhere(world), world.read("CHAIR.md")
    assert len(report.observations) == len(world.summary()["observations"]) == 901
    assert world.path("record.json").stat().st_size > MAX_FILE_BYTES
    assert len(page) <= abridging.PAGE_BYTES
    assert page.index("of the 901 observations") < page.rindex("Redis can") < page.index("Store ")


def test_a_veto_and_a_grave_finding_outlast_a_flood(world):
    world.configure(runtimes={})
    world.drop("mode: review\n", "Review it.")
    world.write("ana.md", "".join(f"### LOW: Typo in word{n}\n\n" for n in range(300)))
    grave = "### CRITICAL: Open cache\n\n- Location: none.py:1\n- Quote: `invented_code()`\n"
    world.write("security.md", f"Veto: {'It leaks tokens. ' * 60_000}\n\n{grave}")
    world.run()
    for name in ("CHAIR.md", "STATUS.md"):
        assert "Veto by security:** It leaks" in world.read(name)
        assert len(world.read(name)) < abridging.PAGE_BYTES
    assert "CRITICAL: Open cache" in world.read("CHAIR.md")


def test_an_answer_that_swells_on_the_page_is_still_a_vote(world):
    world.say("opinion", "security", answer(position="oppose", analysis="<" * 450_000))
    world.say("opinion", "operations", answer(position="oppose", analysis="a\n" * 120_000))
    world.drop(f"depth: quick\nchair: clerk\n{THREE}")
    report = world.run()
    assert (report.tally["oppose"], report.doubts) == (("security", "operations"), ())


@pytest.mark.parametrize(("count", "words"), [(1500, 1), (30, 20_000)])
def test_a_bridges_file_can_be_read_and_keeps_its_gravest_finding(count, words):
    minor = [
        Finding(id=f"F{n}", severity="LOW", title=f"Typo {n}", description="word " * words)
        for n in range(count)
    ]
    said = Opinion(findings=(*minor, Finding(id="F9999", severity="HIGH", title="Open cache")))
    body = abridging.councillor_file(said, lambda less, _: opinion.render(less, title="Bridge"))
    reading = opinion.read(body, generated=True)
    assert len(body) < MAX_FILE_BYTES
    assert (reading.problem, reading.opinion.findings[0].title) == ("", "Open cache")
    assert "shortened" in reading.opinion.analysis


@pytest.mark.parametrize("edited", [False, True])
def test_an_overlong_chair_of_an_earlier_release_wedges_nothing(world, edited):
    by_hand(world)
    world.run()
    body, found, _ = seal.detach(world.read("CHAIR.md"))
    for name in ("CHAIR.md", "CHAIR.proposed.md"):
        long = seal.affix(body + "- More of it.\n" * 160_000, found.but(file=name))
        world.write(name, "My note.\n" * edited + long)
    report = world.run()
    assert (report.status, report.revision) == ("decided", 1)
    assert report.record_file == ("CHAIR.proposed.md" if edited else "CHAIR.md")
    assert len(world.read(report.record_file)) < 10_000
    assert world.read("CHAIR.md").startswith("My note.") == edited
    assert list(world.path("history").rglob("CHAIR.proposed.md"))


def test_a_session_that_gets_nowhere_yields_and_gives_up(world, monkeypatch):
    write, tries = actions.Performer._write, []

    def never(hands, provenance, body):
        if hands.snapshot.name == "stuck":
            return tries.append(world.path("driver.json").exists())
        return write(hands, provenance, body)

    monkeypatch.setattr(actions.Performer, "_write", never)
    for name in ("stuck", "s"):
        by_hand(world, name)

    async def both(services):
        loop = Loop(services, lambda _: True)
        return await asyncio.gather(*(loop.until_idle(world.address(n)) for n in ("stuck", "s")))

    with world.services() as services:
        stuck, other = asyncio.run(both(services))
    assert (stuck.report.status, other.report.status) == ("invalid", "decided")
    assert len(tries) < 10
    assert tries[-1], "the other session had no turn"
    assert stuck.signature, "its own writes would have it looked at again at once"


def exports(world):
    return list(world.home.exports("").glob("*/*/material.json"))


def test_an_export_lapses_and_a_revived_council_is_checked_against_what_it_saw(world):
    world.source("pay.py", "total = old_price(order)\n")
    world.say("opinion", "", {"status": 401})
    world.drop(f"mode: review\n{THREE}", "Review it.")
    before, kept = world.run(), set(exports(world))
    assert before.status == "no-quorum"
    world.skew = 2 * 86400
    assert world.run().status == "no-quorum"
    assert kept - set(exports(world))
    world.source("pay.py", "total = new_price(order)\n")
    finding = {"severity": "LOW", "title": "Price", "file": "pay.py", "quote": "new_price(order)"}
    world.say("opinion", "", answer(findings=[finding]))
    after = world.steer(steering.rerun)
    assert (after.status, after.findings[0].evidence_status) == ("decided", "verified")
    assert after.reviewed.sha256 != before.reviewed.sha256


def test_the_loop_serves_its_sockets_between_any_two_sessions():
    order = []

    async def session():
        await offloading.give_way()
        order.append("session")
        asyncio.get_running_loop().call_soon(order.append, "socket")

    async def crowd():
        await asyncio.gather(*(session() for _ in range(20)))

    asyncio.run(crowd())
    assert order == ["session", "socket"] * 20
