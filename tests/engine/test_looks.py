"""What happens between the steps of one look, and after a session's last call."""

import asyncio
import threading

from councild.council import planner
from councild.engine.loop import Loop
from tests.world import SUPPORT, THREE, eventually


def files(world):
    return {path: path.read_bytes() for path in world.path().rglob("*") if path.is_file()}


def test_a_merge_that_begins_while_the_plan_is_made_meets_no_write(world, monkeypatch):
    world.commit()
    world.drop()
    world.run()
    world.write("dana.md", "Position: Oppose\n")
    before, plan = files(world), planner.plan

    def plan_as_git_begins(*arguments):
        (world.project / ".git/MERGE_HEAD").write_text(world.git("rev-parse", "HEAD"))
        return plan(*arguments)

    monkeypatch.setattr(planner, "plan", plan_as_git_begins)
    assert (world.run().status, world.calls()) == ("held", 7)
    assert files(world) == before


def test_calls_that_end_with_no_look_after_them_leave_no_folder(world):
    release, driven = threading.Event(), {world.address()}
    world.say("opinion", "", SUPPORT | {"until": release})
    world.drop(THREE)

    async def abandon(services):
        loop = Loop(services, driven.__contains__)
        loop.look(world.address())
        await asyncio.to_thread(eventually, lambda: world.calls() == 3)
        session = services.ledger.at(world.address()).id
        assert len(list(world.home.attempts(session).iterdir())) == 3
        driven.clear()
        release.set()
        await loop.calls.see_out(session)
        assert [bool(each.result.text) for each in services.ledger.attempts(session)] == [True] * 3
        assert not world.home.attempts(session).exists()

    with world.services() as services:
        asyncio.run(asyncio.wait_for(abandon(services), 90))
