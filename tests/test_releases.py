"""What a release stored opens whole in every later one, buys nothing again, and stays decided.

Each folder of `releases/` is a user's project, ledger and configuration as that release left them,
with model-written opinions. It is never edited. `releases/kinds.py` makes one.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from councild import Client
from councild.client import steering
from councild.model.session import Order
from tests.releases import kinds

RELEASES = Path(__file__).with_name("releases")
KINDS = RELEASES / "0.1.0/kinds"
DECIDED = {
    "misread": "PASS: 1 finding (1 low)",
    "moved": "Adopt",
    "overridden": "Adopt",
    "withdrawn": "Adopt",
    "deep": "Adopt",
}
VIEWS = ("STATUS.md", "summary.json", "TRANSPARENCY.md")


def restore(world, stored, *, ledger=True):
    left_out = () if ledger else VIEWS
    shutil.copytree(
        stored / "council", world.project / ".council", ignore=shutil.ignore_patterns(*left_out)
    )
    config = (stored / "config.yaml").read_text()
    world.home.config_file.write_text(config.replace("MOCK", world.mock.url))
    if ledger:
        world.home.state.mkdir(parents=True)
        dump = (stored / "ledger.sql").read_text().replace("PROJECT", str(world.project))
        with closing(sqlite3.connect(world.home.state / "ledger.sqlite")) as db:
            db.executescript(dump)


def files(world):
    found = (path for path in world.project.glob(".council/*/**/*") if path.is_file())
    return {path: path.read_bytes() for path in found if path.name not in VIEWS}


def keys(db):
    """Those of the chair, a bridge and a plan hash files, whose form may change."""
    query = (
        "SELECT name, attempts.question, stage, seat, key FROM attempts JOIN sessions "
        "ON session = sessions.id WHERE stage IN ('opinion', 'review', 'revision')"
    )
    return set(db.execute(query))


def test_what_a_release_stored_opens_whole(world):
    restore(world, RELEASES / "0.1.0")
    before, chair = world.summary(), world.read("CHAIR.md")

    assert world.run().verdict == "FAIL"
    assert (
        world.summary().items() >= {k: before[k] for k in ("revision", "cost", "ranking")}.items()
    )
    assert world.read("CHAIR.md") == chair
    world.path("security.md", "t").unlink()
    world.run("t")
    assert (world.steer(steering.rerun, name="t").quorum.received, world.calls()) == (2, 0)
    world.write("dana.md", "Position: support", "t")
    assert (world.run("t").status, world.calls("opinion")) == ("decided", 0)


def test_a_dismissal_counts_as_the_first_command_after_an_upgrade(world):
    restore(world, RELEASES / "0.1.0")
    client = Client(world.project)
    client.dismiss("s", client.status("s").findings[0].id, reason="It is never deployed.")
    report = world.run()
    assert (len(report.dismissed_findings), report.findings, world.calls("opinion")) == (1, [], 0)


def test_the_same_requests_have_the_same_job_keys(world):
    kinds.hold(world)
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript((KINDS / "ledger.sql").read_text())
        then = {row for row in keys(db) if row[0] != "answered"}  # `answer` now counts.
    with closing(sqlite3.connect(world.home.state / "ledger.sqlite")) as db:
        assert len(then) == 30
        assert then <= keys(db)


@pytest.mark.parametrize("ledger", [True, False], ids=["here", "in a clone"])
def test_an_upgrade_buys_nothing_and_rewrites_no_decided_council(world, ledger):
    restore(world, KINDS, ledger=ledger)
    before = files(world)
    for name in (*DECIDED, "answered", "options"):
        with world.services() as services:
            services.ledger.post(world.address(name), Order(kind="approve"))
        for _ in range(2):
            report = world.run(name)
            assert (name, report.headline) == (name, DECIDED.get(name, ""))
    for undecided in ("answered", "options"):  # To approve one of these is to drive it.
        world.path("driver.json", undecided).unlink(missing_ok=True)
    assert (files(world), world.calls()) == (before, 0)


@pytest.mark.parametrize("ledger", [True, False], ids=["here", "in a clone"])
def test_a_model_that_0_1_0_seated_as_a_person_keeps_its_seat(world, monkeypatch, ledger):
    world.drop("depth: quick\nchair: clerk\nseats: [security, dana (human)]\n")
    with monkeypatch.context() as then:
        then.setattr("councild.documents.request.seats._NOTED_PERSON", "(?!)")
        assert [seat.name for seat in world.run().seats] == ["security", "dana-human"]
    before = files(world), world.calls()
    assert (world.run() if ledger else world.as_a_clone()).headline == "Adopt"
    assert (files(world), world.calls()) == before


def test_an_upgraded_council_carries_on_from_what_was_paid_for(world):
    restore(world, KINDS)
    assert [gate.status for gate in world.run("overridden").gates] == ["approved", "waiting"]
    assert world.steer(steering.rerun, name="moved").headline == "Adopt"
    assert world.calls() == 0
    assert world.steer(steering.rerun, name="unchaired").status == "decided"
    assert (world.calls(), world.calls("chair")) == (1, 1)
    for name, said in (("answered", "Position: support"), ("options", "Choice: Redis")):
        world.write("dana.md", said, name)
        assert (world.run(name).status, world.calls("opinion")) == ("decided", 0)


@pytest.mark.parametrize("ledger", [True, False], ids=["here", "in a clone"])
def test_a_decision_record_that_0_1_0_began_goes_on_as_it_was_read(world, ledger):
    restore(world, RELEASES / "0.1.0/records", ledger=ledger)
    world.source("app/sessions.py", "SESSIONS = {}\n")
    chair = world.read("CHAIR.md", "record")
    for name in ("record", "unfinished"):
        with world.services() as services:
            services.ledger.post(world.address(name), Order(kind="approve"))
    for _ in range(2):
        assert world.run("record").headline == "Adopt"
    assert (world.read("CHAIR.md", "record"), world.calls()) == (chair, 0)
    world.write("dana.md", "Position: support", "unfinished")
    assert (world.run("unfinished").headline, world.calls("opinion")) == ("Adopt", 0)


MONTHS = RELEASES / "0.2.0/months"
SINCE = {
    "moved": "Adopt",
    "overridden": "Adopt",
    "withdrawn": "Adopt, with 1 doubt",
    "deep": "Adopt",
    "reviewed": "CONCERNS: 1 finding (1 high)",
    "researched": "It took nine weeks",
    "typed": "",
}


@pytest.mark.parametrize("ledger", [True, False], ids=["here", "in a clone"])
def test_what_0_2_0_stored_stands_and_carries_on(world, ledger):
    restore(world, MONTHS, ledger=ledger)
    world.source("app.py", kinds.CODE)
    before, client = files(world), Client(world.project)
    for name, headline in SINCE.items():
        with world.services() as services:
            services.ledger.post(world.address(name), Order(kind="approve"))
        assert (name, world.run(name).headline) == (name, headline)
    driver = world.path("driver.json", "typed")  # To approve this one is to drive it.
    assert (files(world) | {driver: None}, world.calls()) == (before | {driver: None}, 0)

    client.restore("archived")
    last = client.status("archived")
    assert [each.standing for each in (*last.findings, *last.dismissed_findings)] == [
        "open", "dismissed",
    ]  # fmt: skip
    world.write("eli.md", "Position: oppose", "typed")
    assert (world.run("typed").headline, world.calls("opinion")) == ("Reject", 0)


def test_the_ledger_of_0_2_0_keeps_its_revisions_and_amounts(world):
    restore(world, MONTHS)
    with world.services() as services:
        revisions = services.ledger.revisions(services.ledger.at(world.address("reviewed")).id)
    assert {each.revision: len(each.findings) for each in revisions} == {1: 2, 2: 1}
    calls = {line.session: line.calls for line in Client(world.project).cost().by_session}
    assert (calls[None], sum(calls.values())) == (3, 44)
