"""`councild serve`, as a real process that is sent real signals."""

import os
import shutil
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from councild.engine import locks
from tests import system
from tests.world import SUPPORT, THREE, eventually, unless_in_use

QUICK = THREE + "depth: quick\n"
NEVER = "1d"  # A sweep so rare that only file events can explain a result.
QUEUE = Path("/proc/sys/fs/inotify/max_queued_events")


def logged(world, words):
    return eventually(lambda: words in world.log.read_text())


def answered(world, name="s"):
    for seat in ("ann", "bob"):
        world.write(f"{seat}.md", "Position: support\n\nThe load fits.\n", name)
    world.drop("runtime: file\nseats: [ann, bob]\n", f"Should we adopt {name}?", name)


def test_a_second_daemon_refuses_and_touches_no_project(world):
    world.configure(runtimes={})
    other = world.user / "other"
    (other / ".council/s").mkdir(parents=True)
    (other / ".council/s/CONTEXT.md").write_text("Should we?\n")
    with world.serving():
        refusal = world.cli("serve", other, world.project, code=2).stderr
        assert refusal == (
            f"councild: Another councild is already serving {world.project}. Stop it first.\n"
        )
        assert os.listdir(other / ".council/s") == ["CONTEXT.md"]
        answered(world)
        world.until(status="decided")


def test_a_run_in_one_project_holds_up_no_other_and_is_waited_for(world):
    world.configure(runtimes={})
    other = world.user / "other"
    other.mkdir()
    answered(world)
    world.home.state.mkdir(parents=True)
    with ExitStack() as run:
        assert run.enter_context(locks.session(world.home, world.address()))
        with world.serving(world.project, other):
            logged(world, f"Waiting for a `councild run` in {world.project}")
            assert world.summary() == {}
            run.close()
            world.until(status="decided")


def test_sigterm_publishes_the_calls_in_flight_and_launches_no_more(world):
    release = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": release})
    world.drop(QUICK)
    with world.serving() as daemon:
        eventually(lambda: world.calls() == 3)
        daemon.terminate()
        logged(world, "Stopping")
        release.set()
        assert daemon.wait(60) == 0
    for seat in ("security", "performance", "operations"):
        assert "The load fits." in world.read(f"{seat}.md")
    assert world.calls() == 3
    assert world.run().status == "decided"
    assert world.calls() == 4


def test_a_second_signal_does_not_wait_for_calls(world):
    release = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": release})
    world.drop(QUICK)
    with world.serving() as daemon:
        eventually(lambda: world.calls() == 3)
        daemon.terminate()
        logged(world, "Stopping")
        daemon.terminate()
        assert daemon.wait(30) == 0
    release.set()
    assert "Task" not in world.log.read_text()


def test_a_subprocess_outlives_a_restart_and_is_not_launched_again(world):
    launches, go = world.user / "launches", world.user / "go"
    script = """print(file=open(sys.argv[1], "a"), flush=True)
while not os.path.exists(sys.argv[2]): time.sleep(0.1)
print("Position: support")"""
    agent = {"kind": "command", "command": system.python(script, launches, go)}
    world.configure(runtimes={"agent": agent})
    world.drop("seats: [security]\ndepth: quick\nchair: clerk\n")
    try:
        with world.serving():
            eventually(launches.exists)
        with world.serving():
            go.touch()
            world.until(status="decided")
    finally:
        go.touch()
    assert launches.read_text() == "\n"


@pytest.mark.parametrize("remove", [system.remove, lambda path: path.rename(f"{path}.old")])
def test_a_council_folder_that_is_removed_and_made_again_is_watched_again(world, remove):
    world.configure(runtimes={}, sweep_seconds=NEVER)
    with world.serving():
        for name in ("first", "second", "third"):
            answered(world, name)
            world.until(name, status="decided")
            world.edit("bob.md", "support", "oppose", name)
            world.until(name, revision=2)
            eventually(lambda: unless_in_use(remove, world.project / ".council"))
            shutil.rmtree(world.project / ".council.old", ignore_errors=True)


def test_a_session_that_git_checks_out_again_is_watched_again(world):
    world.configure(runtimes={}, sweep_seconds=NEVER)
    world.commit()
    world.git("checkout", "-b", "topic")
    with world.serving():
        answered(world)
        world.until(status="decided")
        world.commit()
        world.git("clean", "-fdx")
        world.git("checkout", "main")
        world.git("checkout", "topic")
        world.edit("bob.md", "support", "oppose")
        world.until(revision=2)


@pytest.mark.parametrize(
    "settings", [{"sweep_seconds": NEVER}, {"watch": False, "sweep_seconds": 0.2}], ids=str
)
def test_events_alone_and_the_sweep_alone_reach_the_same_result(world, settings):
    world.configure(**settings)
    with world.serving():
        world.drop(QUICK)
        world.until(status="decided")
        world.write("dana.md", "Position: oppose\n\nSessions would be lost.\n")
        summary = world.until(status="decided", revision=2)
    assert summary["tally"] == {
        "support": ["security", "performance", "operations"],
        "oppose": ["dana"],
    }
    assert (world.calls("opinion"), world.calls("chair")) == (3, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="it overflows inotify's queue")
def test_a_session_whose_events_were_lost_is_found_and_watched(world):
    if (most := int(QUEUE.read_text())) > 100_000:
        pytest.skip("inotify's queue is too long to overflow here")
    world.configure(runtimes={}, sweep_seconds=NEVER)
    world.write("a", "", name="logs")
    with world.serving() as daemon:
        daemon.pause()
        try:
            for _ in range(most // 4 + 100):  # A rename is two events.
                world.path("a", "logs").rename(world.path("b", "logs"))
                world.path("b", "logs").rename(world.path("a", "logs"))
            answered(world)
        finally:
            daemon.resume()
        world.until(status="decided")
        world.edit("bob.md", "support", "oppose")
        world.until(revision=2)


def test_raising_a_limit_in_the_configuration_resumes_a_session(world):
    world.configure(limits={"session_calls": 1}, sweep_seconds=NEVER)
    world.drop(QUICK)
    with world.serving():
        world.until(status="over-budget")
        world.configure(limits={"session_calls": 10}, sweep_seconds=NEVER)
        world.until(status="decided")
    assert world.calls() == 4


def test_a_broken_configuration_is_reported_once_and_the_old_one_stays(world):
    with world.serving():
        world.home.config_file.write_text("runtimes: {}\nlimts: {}\n")
        logged(world, f"The configuration was not reloaded. {world.home.config_file}, line 2")
        world.drop(QUICK)
        assert world.until(status="decided")["cost"]["calls"] == 4
    assert world.log.read_text().count("not reloaded") == 1


def test_a_project_added_to_the_configuration_is_served_at_once(world):
    other = world.user / "other"
    other.mkdir()
    world.configure(runtimes={}, projects=[str(other)])
    answered(world)
    with world.serving():
        assert world.summary() == {}
        world.configure(runtimes={}, projects=[str(other), f"{other}/missing", str(world.project)])
        world.until(status="decided")
        logged(world, "missing is not a folder")


def test_a_restart_writes_nothing_in_a_settled_session(world):
    world.configure(runtimes={}, sweep_seconds=0.2)
    answered(world)
    world.run()
    before = {path: path.stat().st_ctime_ns for path in world.path().rglob("*")}
    with world.serving():
        answered(world, "other")
        world.until("other", status="decided")
    assert {path: path.stat().st_ctime_ns for path in world.path().rglob("*")} == before


def test_a_request_that_waits_on_something_outside_its_folder_is_resumed(world):
    world.configure(sweep_seconds=0.2)
    world.drop("follows: first\ndepth: quick\n")
    with world.serving():
        world.until(status="invalid")
        world.drop("depth: quick\n", name="first")
        assert world.until(status="decided")["follows"] == "first"
