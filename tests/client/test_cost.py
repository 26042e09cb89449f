"""What `councild cost` and `Client.cost` count, and how they say it."""

import json
import shutil
import time
from datetime import date, timedelta

import pytest

from councild import Client
from councild.model.call import Result
from councild.model.session import Attempt, Memory, Spending
from tests import system
from tests.test_releases import KINDS, restore


@pytest.fixture
def far_east(monkeypatch):
    """Its midnight is ten in the morning in UTC. Windows keeps its own zone."""
    if system.WINDOWS:
        yield
        return
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-14")
        time.tzset()
        yield
    time.tzset()


def call(ledger, session, started, usd, *, ended=True, runtime="a", **more):
    names = dict.fromkeys(("question", "key", "seat", "kind"), "x")
    attempt = Attempt(
        id=0, stage="opinion", runtime=runtime, usd=usd, started=started, **names, **more
    )
    [number] = ledger.reserve(session, [attempt], 0, Spending(1e9, 10**9))
    if ended:
        ledger.finish(number, Result(), usd, started + 60)


def test_every_kind_of_call_is_counted_on_the_day_of_the_daily_limit(world, far_east):
    with world.services() as services:
        ledger, (midnight, _) = services.ledger, services.today()
        for session in ("replaced", "gone"):
            ledger.place(session, world.address(), Memory())
        call(ledger, "replaced", midnight - 1, 2)
        call(ledger, "gone", midnight, 0.5)
        call(ledger, "gone", midnight, 0.1, ended=False, cap=0.75)
        call(ledger, "gone", midnight, None)
        call(ledger, "gone", midnight, 3, billed=False, runtime="b")
        limited = ledger.spent_since(midnight)
    costs = Client(world.user).cost()
    assert (costs.today.committed, costs.today.calls) == (limited.usd, limited.calls) == (1.25, 4)
    assert (costs.usd, costs.calls, costs.reserved_usd, costs.subscription_usd) == (2.5, 5, 0.75, 3)
    assert (costs.unsettled_calls, costs.unpriced_calls, costs.subscription_calls) == (1, 1, 1)
    days = [str(date.today() - timedelta(ago)) for ago in (0, 1)]
    assert [line.day for line in costs.by_day] == days
    assert [(line.session, line.usd) for line in costs.by_session] == [("s", 2), ("s", 0.5)]
    assert [(line.runtime, line.calls) for line in costs.by_runtime] == [("a", 4), ("b", 1)]
    assert [line.project for line in costs.by_project] == [str(world.project)]
    assert (
        "In all  $2.50 for 5 calls; $0.75 reserved for 1 unsettled call; 1 of unknown price; "
        "1 on a subscription, worth $3.00\n"
    ) in world.cli("cost").stdout


def test_an_empty_ledger_costs_nothing_outside_any_project(world):
    costs = json.loads(world.cli("cost", "--json", cwd=world.user).stdout)
    assert (costs["calls"], costs["by_day"], costs["limits"]["daily_usd"]) == (0, [], 25)


def test_a_ledger_of_0_1_0_is_summed_even_with_its_folders_deleted(world):
    restore(world, KINDS)
    shutil.rmtree(world.project / ".council")
    costs, dump = Client(world.project).cost(), (KINDS / "ledger.sql").read_text()
    assert costs.calls == dump.count('INSERT INTO "attempts"') > 0
    assert sum(line.usd for line in costs.by_session) == pytest.approx(costs.usd)
