"""Recurring councils, on a clock that the test sets."""

import shutil
import sqlite3
import time
from datetime import datetime, timedelta

import pytest
import tzlocal

from councild.daemon import schedules
from councild.engine.services import Services
from councild.store import folder
from tests import system
from tests.world import THREE, answer, eventually

CONTEXT = f"---\n{THREE}depth: quick\nmax_cost: 1.50\n---\nShould we upgrade the database?\n"
MONDAY = datetime(2030, 1, 7)
FIRST, SECOND, THIRD = (f"2030-01-{day:02}-weekly-check-0900" for day in (7, 14, 21))


@pytest.fixture
def zone(world, monkeypatch):
    if system.WINDOWS:
        pytest.skip("a process cannot choose its own time zone on Windows")

    def set_zone(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()
        tzlocal.reload_localzone()

    yield set_zone
    monkeypatch.delenv("TZ", raising=False)
    time.tzset()
    tzlocal.reload_localzone()


def schedule(world, cron="0 9 * * mon", context=CONTEXT, **settings):
    weekly = {"name": "Weekly check", "project": str(world.project), "cron": cron}
    world.configure(schedules=[weekly | {"context": context}], **settings)


def keep(world, *times):
    """One daemon's ticks, at these times. Returns the sessions that there then are."""
    with world.services() as usual:
        calendar = schedules.Calendar(
            Services(world.home, usual.config, usual.ledger, clock=lambda: now.timestamp())
        )
        for now in times:  # noqa: B007
            calendar.tick([world.project])
    return folder.names(world.project)


def day(number, hour=12):
    return MONDAY + timedelta(days=number, hours=hour)


@pytest.mark.parametrize(
    ("weekdays", "expected"),
    [
        ("mon", "Mon"),
        ("Sunday", "Sun"),
        ("mon-fri", "Mon Tue Wed Thu Fri"),
        ("sun-tue", "Mon Tue Sun"),
        ("fri-sun", "Fri Sat Sun"),
        ("sat-mon,wed", "Mon Wed Sat Sun"),
    ],
)
def test_weekdays_mean_what_they_say(world, weekdays, expected):
    schedule(world, f"0 9 * * {weekdays}")
    names = keep(world, day(0, 0), *map(day, range(7)))
    assert " ".join(f"{datetime.fromisoformat(name[:10]):%a}" for name in names) == expected


def test_a_new_schedule_waits_for_its_first_time_and_sits_once(world):
    schedule(world)
    assert keep(world, day(-6), day(0, 8.99)) == []
    assert keep(world, day(0, 9), day(0, 9), day(0, 10)) == [FIRST]
    assert keep(world, day(1)) == [FIRST]


def test_new_times_have_missed_nothing(world):
    schedule(world)
    keep(world, day(-6))
    schedule(world, "0 9 * * fri")
    assert keep(world, day(-1)) == []


@pytest.mark.parametrize("restarted", [True, False], ids=["downtime", "suspend"])
def test_weeks_away_are_made_up_by_one_sitting(world, restarted):
    schedule(world)
    if restarted:
        keep(world, day(-1))
    assert keep(world, *[day(-1)] * (not restarted), day(30), day(30, 13), day(31)) == [FIRST]
    assert keep(world, day(35)) == [FIRST, "2030-02-11-weekly-check-0900"]


def test_a_crash_before_the_mark_moves_convenes_no_second_sitting(world, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("disk full")

    schedule(world)
    keep(world, day(-1))
    with monkeypatch.context() as patch:
        patch.setattr("councild.store.ledger.Ledger.set_mark", refuse)
        assert keep(world, day(0)) == [FIRST]
    assert keep(world, day(8), day(9)) == [FIRST]


@pytest.mark.parametrize("night", [datetime(2030, 3, 31), datetime(2030, 10, 27)])
def test_a_change_of_the_clocks_neither_drops_nor_repeats_a_sitting(world, zone, night):
    zone("Europe/Paris")
    schedule(world, "30 2 * * *")
    ticks = (datetime.fromtimestamp(night.timestamp() + 600 * step) for step in range(6 * 36))
    assert [name[:10] for name in keep(world, *ticks)] == [
        f"{night:%Y-%m-%d}",
        f"{night + timedelta(days=1):%Y-%m-%d}",
    ]


def test_each_sitting_builds_on_the_last_one_that_was_decided(world):
    schedule(world)
    keep(world, day(-1), day(0))
    assert world.run(FIRST).follows is None
    assert keep(world, day(7), day(14)) == [FIRST, SECOND, THIRD]
    report = world.run(THIRD)
    assert (report.status, report.follows, report.depth) == ("decided", FIRST, "quick")
    assert report.question == "Should we upgrade the database?"
    assert "All the seats found that the load fits." in world.prompts("opinion")[-1]


def test_a_sitting_is_not_given_the_answers_of_one_that_was_deleted(world):
    schedule(world)
    keep(world, day(-1), day(0))
    world.run(FIRST)
    shutil.rmtree(world.path(name=FIRST))
    keep(world, day(7))
    assert world.run(SECOND).status == "decided"
    assert world.calls("opinion") == 6


def test_a_cloned_session_with_the_sittings_name_stays_held(world):
    schedule(world)
    world.drop(name=FIRST)
    world.commit()
    keep(world, day(-1), day(0))
    assert world.run(FIRST).status == "held"


@system.not_under_wine("Wine calls a file that is listed as a folder an invalid name")
def test_a_sitting_that_cannot_be_written_is_reported_and_stays_due(world, caplog):
    schedule(world)
    world.source(".council", "")
    assert keep(world, day(-1), day(0)) == []
    assert "The schedule Weekly check cannot sit" in caplog.text
    (world.project / ".council").unlink()
    assert keep(world, day(1)) == [FIRST]


def test_serve_takes_up_a_schedules_project_and_catches_up(world):
    schedule(world, "0 9 1 1 *")
    year = datetime.now().year - 2
    keep(world, datetime(year, 6, 1))
    name = f"{year + 1}-01-01-weekly-check-0900"
    daemon = world.start("serve", cwd=world.user)
    try:
        eventually(lambda: world.summary(name).get("status") == "decided")
    finally:
        daemon.terminate()
        daemon.wait(60)
    assert folder.names(world.project) == [name]


@system.moves_a_folder_in_use
def test_a_sitting_is_held_in_the_project_that_a_daemon_saw_move(world):
    schedule(world)
    named = world.project
    with world.serving():
        world.project = named.rename(named.with_name("renamed"))
        eventually(lambda: f"Serving {world.project}" in world.log.read_text())
    assert keep(world, day(-1), day(0))[-1] == FIRST
    assert not named.exists()


@pytest.mark.parametrize("mend", ["move it back", "correct the path"])
def test_a_sitting_stays_due_while_its_project_is_missing(world, caplog, mend):
    schedule(world)
    keep(world, day(-1))
    named = world.project
    world.project = named.rename(named.with_name("renamed"))
    assert keep(world, day(0), day(1)) == []
    assert caplog.text.count(f"Weekly check cannot sit, since {named} is not a folder") == 1
    assert not named.exists()
    if mend == "move it back":
        world.project = world.project.rename(named)
    schedule(world)
    assert keep(world, day(2), day(3)) == [FIRST]


def test_a_sitting_waits_for_git_to_finish(world, caplog):
    schedule(world)
    world.commit()
    world.git("bisect", "start")
    assert keep(world, day(-1), day(0)) == []
    assert "git is in the middle of a bisect" in caplog.text
    world.git("bisect", "reset")
    assert keep(world, day(1)) == [FIRST]


def test_research_sits_only_while_something_is_open_or_new(world):
    def says(**more):
        world.say("opinion", "", answer(observations=[{"claim": "The cells last"}], **more))

    says()
    world.source("paper.md", "First.\n")
    context = "---\nmode: research\ndepth: quick\nartifacts: [paper.md]\n---\nWhich cells?\n"
    schedule(world, context=context)
    keep(world, day(-1), day(0))
    seats = [seat.name for seat in world.run(FIRST).seats]
    assert keep(world, day(7)) == [FIRST]

    world.source("paper.md", "SECOND-DRAFT\n")
    says(open_questions=["What do they cost?"])
    assert keep(world, day(8), day(14)) == [FIRST, THIRD]
    assert [seat.name for seat in world.run(THIRD).seats] == seats
    assert "SECOND-DRAFT" in world.prompts("opinion")[-1]

    world.drop(f"mode: research\ndepth: quick\nfollows: {THIRD}\n", "And by hand?", "0-by-hand")
    world.run("0-by-hand")
    assert world.run(keep(world, day(21))[-1]).follows == "0-by-hand"
    assert "Take up the open questions" in world.prompts("opinion")[-1]


def test_research_sits_when_its_schedule_asks_something_else(world):
    world.say("opinion", "", answer(observations=[{"claim": "The cells last"}]))
    context = "---\nmode: research\ndepth: quick\n---\nWhich cells?\n"
    schedule(world, context=context)
    world.run(keep(world, day(-1), day(0))[0])
    schedule(world, context=context.replace("cells", "cables"))
    assert keep(world, day(7)) == [FIRST, SECOND]
