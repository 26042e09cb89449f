"""Projects that are renamed, cleaned or replaced by a clone, under a daemon or a `run`."""

import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

from councild.client import steering
from councild.engine import locks
from councild.store import folder
from councild.store.files import Files
from tests import system
from tests.daemon.test_daemon import NEVER, QUICK, answered, logged
from tests.world import SUPPORT, answer, eventually

REVIEW = f"mode: review\n{QUICK}"


@pytest.fixture
def release(world):
    """Opinions are in mid-call until it is set."""
    event = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": event})
    yield event
    event.set()


def push(world):
    world.commit()
    system.remove(world.user / "origin")
    world.git("clone", "--bare", ".", world.user / "origin")


def clone(world):
    world.git("clone", "origin", world.project, cwd=world.user)


def rename(world, name="renamed"):
    world.project = world.project.rename(world.project.with_name(name))


def set_aside(project):
    project.rename(project.with_name("old"))


@contextmanager
def running(world):
    process = world.start("run", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    try:
        yield process
    finally:
        process.kill()
        print(process.communicate()[0])


@contextmanager
def paused(daemon):
    """So that it sees several steps at once."""
    daemon.pause()
    try:
        yield
    finally:
        daemon.resume()


def is_waiting_or_buying(world):
    with world.services() as services:
        return services.ledger.ordered(0) or world.calls() > 3


@pytest.mark.parametrize("remove", [shutil.rmtree, set_aside])
@system.moves_a_folder_in_use
def test_a_run_in_a_new_clone_leaves_the_daemons_calls_to_it(world, release, remove):
    world.drop(QUICK)
    push(world)
    with world.serving() as daemon:
        world.cli("approve", "s")
        eventually(lambda: world.calls() == 3)
        daemon.pause()
        remove(world.project)
        clone(world)
        with running(world) as run:
            try:
                eventually(lambda: is_waiting_or_buying(world))
            finally:
                daemon.resume()
            release.set()
            assert run.wait(60) == 0
    assert (world.summary()["status"], world.calls()) == ("decided", 4)


@pytest.mark.parametrize("name", ["project", "elsewhere"])
@system.moves_a_folder_in_use
def test_a_run_in_a_new_clone_waits_for_the_calls_of_an_earlier_run(world, release, name):
    world.drop(QUICK)
    with running(world):
        eventually(lambda: world.calls() == 3)
        world.commit()
        world.git("add", "--force", ".council")
        push(world)
        shutil.rmtree(world.project)
        world.project = world.project.with_name(name)
        clone(world)
        with running(world) as second:
            time.sleep(3)
            release.set()
            assert second.wait(60) == 0
    assert world.calls() == 4


@system.moves_a_folder_in_use
@pytest.mark.parametrize("remove", [shutil.rmtree, set_aside])
@pytest.mark.parametrize("everything", [False, True], ids=["the request", "everything"])
def test_a_slow_replacement_buys_no_review_again(world, remove, everything):
    world.configure(settle_seconds=0.5, sweep_seconds=NEVER)
    world.say("opinion", "", answer(verdict="PASS"))
    world.source("app.py", "VERSION = 1\n")
    world.drop(REVIEW, "Review it.")
    push(world)
    with world.serving():
        world.cli("approve", "s")
        world.until(status="decided")
        logged(world, "s: decided.")  # By then its last file is written.
        if everything:
            push(world)
        remove(world.project)
        logged(world, "has moved" if remove is set_aside else "is not a folder")
        time.sleep(0.5)
        assert not world.project.exists()
        clone(world)
        world.until(status="decided", revision=1)
        assert world.calls() == 4
        answered(world, "new")
        world.until("new", status="decided")
    assert "PASS" in world.read("security.md")
    assert world.calls("opinion") == 3


def clean(world):
    world.git("clean", "-fdx")


def check_out_again(world):
    system.remove(world.project / ".council")
    world.git("checkout", ".")


@pytest.mark.parametrize("wipe", [clean, check_out_again])
@pytest.mark.parametrize("seats", ["security, performance", "security, {name: ann, runtime: file}"])
def test_answers_that_were_never_committed_come_back(world, wipe, seats):
    world.say("opinion", "", answer(verdict="PASS"))
    world.source("app.py", "VERSION = 1\n")
    world.drop(f"mode: review\ndepth: quick\nseats: [{seats}]\n", "Review it.")
    world.commit()
    before, calls = world.steer(steering.approve), world.calls()
    wipe(world)
    after = world.run()
    assert (after.status, after.revision, world.calls()) == (before.status, before.revision, calls)
    assert "PASS" in world.read("security.md")


@pytest.mark.parametrize("wipe", [clean, check_out_again])
def test_a_session_that_is_wiped_in_mid_call_loses_no_seat(world, release, wipe):
    world.configure(settle_seconds=0.5)
    world.say("opinion", "security", SUPPORT)
    world.drop(QUICK)
    world.commit()
    with world.serving():
        world.cli("approve", "s")
        eventually(lambda: "security answered" in world.summary().get("reason", ""))
        logged(world, "security answered")
        wipe(world)
        release.set()
        summary = world.until(status="decided")
    assert (len(summary["tally"]["support"]), world.calls()) == (3, 4)


@pytest.mark.parametrize("view", [folder.STATUS, folder.SUMMARY])
def test_a_wipe_while_a_view_is_written_withdraws_no_seat(world, release, monkeypatch, view):
    def wipe_and_write(files, path, data):
        if path == view and world.path("security.md").exists() and not release.is_set():
            clean(world)
            release.set()
        overwrite(files, path, data)

    overwrite = Files.overwrite
    monkeypatch.setattr(Files, "overwrite", wipe_and_write)
    world.say("opinion", "security", SUPPORT | {"delay": 0.2})
    world.drop(QUICK)
    world.commit()
    report = world.steer(steering.approve)
    assert ([seat.status for seat in report.seats], world.calls()) == (["answered"] * 3, 4)


def test_a_clone_with_another_question_is_held_and_the_first_keeps_its_answers(world):
    world.drop(QUICK)
    world.commit()
    world.git("branch", "first")
    world.drop(QUICK, "Should we drop the cache?")
    push(world)
    world.git("checkout", "first")
    world.steer(steering.approve)
    for branch, status in [("main", "held"), ("first", "decided")]:
        system.remove(world.project)
        world.git("clone", "--branch", branch, "origin", world.project, cwd=world.user)
        assert (world.run().status, world.calls()) == (status, 4)


@system.moves_a_folder_in_use
def test_a_daemon_follows_its_project_in_mid_call_and_back(world, release):
    world.configure(sweep_seconds=NEVER)
    world.drop(QUICK)
    with world.serving():
        eventually(lambda: world.calls() == 3)
        for name in ("renamed", "again", "project"):
            left = world.project
            rename(world, name)
            answered(world, name)
            world.until(name, status="decided")
            assert not left.exists()
            release.set()
            world.cli("run", "s")
    assert (world.summary()["cost"]["calls"], world.calls("opinion")) == (4, 3)


@system.moves_a_folder_in_use
def test_a_daemon_follows_a_renamed_parent_even_after_a_restart(world):
    (world.user / "a").mkdir()
    world.project = world.project.rename(world.user / "a/project")
    world.configure(runtimes={}, projects=[str(world.project)])
    with world.serving():
        world.project = (world.user / "a").rename(world.user / "b") / "project"
        answered(world)
        world.until(status="decided")
    with world.serving():
        answered(world, "later")
        world.until("later", status="decided")


@system.moves_a_folder_in_use
def test_a_new_project_at_the_old_path_is_served_beside_the_renamed_one(world):
    world.configure(settle_seconds=0.5)
    world.drop(QUICK)
    first = world.project
    with world.serving() as daemon:
        world.until(status="decided")
        world.cli("run")
        with paused(daemon):
            renamed = first.rename(first.with_name("renamed"))
            world.drop(QUICK, "Should we drop the cache?")
        for world.project in (first, renamed):
            world.cli("run")
            answered(world, "new")
            world.until("new", status="decided")
    assert world.calls("opinion") == 6


@system.moves_a_folder_in_use
def test_a_path_that_the_project_only_passed_through_is_let_go(world):
    world.configure(runtimes={})
    with world.serving():
        for name in ("between", "last"):
            rename(world, name)
            logged(world, f"Serving {world.project}")
        world.project = world.project.with_name("between")
        answered(world)
        world.cli("run")


def test_a_stale_session_is_still_itself_after_a_rename(world):
    world.drop(QUICK)
    world.run()
    world.edit("CONTEXT.md", "Redis", "Valkey")
    assert world.run().status == "stale"
    rename(world)
    assert world.run().status == "stale"


def test_a_missing_project_holds_up_no_other_and_is_served_once_it_is_there(world):
    missing = world.user / "missing"
    world.configure(runtimes={}, projects=[str(missing), str(world.project)])
    with world.serving():
        for world.project in (world.project, missing):  # noqa: B020
            answered(world)
            world.until(status="decided")
    assert world.log.read_text().count(f"{missing} is not a folder") == 1


def test_asking_who_serves_a_missing_project_leaves_nothing_in_its_place(world):
    world.project.rmdir()
    assert not locks.is_driven(world.address())
    assert not world.project.exists()


@system.moves_a_folder_in_use
def test_a_wipe_in_the_middle_of_a_look_loses_no_seat(world, monkeypatch):
    world.configure(settle_seconds=0.3)
    world.drop(QUICK)
    world.commit()
    scan, wiped = folder.scan, []

    def scan_after_a_wipe(address):
        if not wiped and world.path("reviews/chair.md").exists():
            wiped.append(check_out_again(world))
        return scan(address)

    monkeypatch.setattr(folder, "scan", scan_after_a_wipe)
    report = world.steer(steering.release)
    assert (len(report.tally["support"]), report.doubts, len(wiped)) == (3, (), 1)
