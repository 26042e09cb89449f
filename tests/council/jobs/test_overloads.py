"""A provider that turns calls away for a while, on a clock that runs ahead while seats wait."""

import threading
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest

from councild.council.jobs import retry
from councild.model.call import Profile
from tests.world import SUPPORT, THREE


@pytest.fixture
def overload(world):
    """Refuses a seat for so many seconds from its first call, and returns when each call came."""
    times, over = {}, threading.Event()

    def hurry():
        while not over.wait(0.05):
            world.skew += 1 if times else 0

    def begin(who, seconds, status=529):
        def reply(asked):
            mine = times.setdefault(asked.seat, [])
            mine.append(time.time() + world.skew)
            return {"status": status} if mine[-1] - mine[0] < seconds else SUPPORT

        world.say("opinion", who, reply)
        return times

    threading.Thread(target=hurry, daemon=True).start()
    yield begin
    over.set()


def test_seven_seats_ride_out_a_minute_and_pay_nothing_for_it(world, overload):
    times = overload("", 60)
    world.configure(limits={"session_calls": 14})
    seats = "security, performance, operations, database, product, testing, legal"
    world.drop(f"seats: [{seats}]\nchair: clerk\ndepth: quick\n")
    report = world.run()
    assert (report.status, len(report.tally["support"])) == ("decided", 7)
    assert report.cost.usd == pytest.approx(7 * (1200 + 340) / 1e6)
    assert all(4 <= len(mine) <= 8 for mine in times.values())


def test_a_quorum_waits_for_a_seat_that_is_overloaded(world, overload):
    overload("performance", 60, 429)
    world.drop(f"{THREE}chair: clerk\ndepth: quick\n")
    assert len(world.run().tally["support"]) == 3


def test_an_overload_that_does_not_end_is_given_up(world, overload):
    times = overload("performance", 1e9, 503)
    world.drop(f"{THREE}chair: clerk\ndepth: quick\n")
    assert "503" in world.run().seats[1].reason
    (mine,) = times.values()
    assert len(mine) <= 8
    assert all(later - earlier >= 1 for earlier, later in pairwise(mine))


def test_the_deadline_ends_the_wait(world, overload):
    times = overload("", 1e9)
    world.drop(f"{THREE}deadline: 12s\n")
    assert world.run().status == "no-quorum"
    assert all(len(mine) <= 4 for mine in times.values())


def test_a_fallback_is_tried_before_the_overload_ends(world):
    world.configure(runtimes={"a": world.api("busy", fallback="b"), "b": world.api("free")})
    world.say("opinion", "busy", {"status": 529, "headers": {"Retry-After": "0"}})
    world.drop("seats: [{name: one, runtime: a}]\nchair: clerk\ndepth: quick\n")
    world.run()
    assert [asked.model for asked in world.asked] == ["busy", "busy", "busy", "free"]


def test_seats_refused_together_come_back_apart_and_each_plan_agrees():
    busy = [retry.Failure(runtime="a", fault="transient", error="", ended=100, overloaded=True)] * 3

    def moment(key):
        job = SimpleNamespace(
            key=key, stage="opinion", understudy=None, seat=SimpleNamespace(runtime="a", model=None)
        )
        return retry.next_try(job, busy, {"a": Profile(name="a", kind="api")}).at

    moments = [moment(key) for key in "abcdefg"]
    assert moments == [moment(key) for key in "abcdefg"]
    assert len(set(moments)) == 7
    assert all(104 <= at < 106 for at in moments)
