"""`councild.Client` as a program uses it, and the page of the manual that describes it."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from councild import Client, Problem
from councild.client.arguments import Keys
from councild.documents.request import front_keys
from tests import system
from tests.world import QUESTION, SUPPORT, answer, eventually

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/python.md").read_text()
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
THREE = {"seats": ["security", "performance", "operations"], "depth": "quick"}


def program(world, source):
    return subprocess.Popen(
        [sys.executable, "-W", "error", "-c", source],
        cwd=world.project, env=world.env, text=True, start_new_session=True,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
    )  # fmt: skip


@pytest.fixture
def client(world, monkeypatch):
    monkeypatch.setattr(sys, "executable", world.forks.python)
    return Client(world.project)


@pytest.fixture
def released(world):
    """No seat answers until this is set."""
    event = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": event})
    yield event
    event.set()


def test_the_manuals_first_example_works_beside_a_daemon(world):
    world.home.config_file.unlink()
    with world.serving():
        assert program(world, EXAMPLE).communicate(timeout=120) == ("decided adopt\n", "")


def test_the_manual_lists_every_method_and_the_client_takes_every_key():
    methods = {name for name in vars(Client) if not name.startswith("_")}
    assert set(re.findall(r"^\| `(\w+)\(", PAGE, re.M)) == methods
    set_by_fix = {"fixes", "result_of"}
    assert Keys.__optional_keys__ == {key.name for key in front_keys.KEYS} - set_by_fix


def test_the_public_names_are_typed():
    command = [sys.executable, "-m", "mypy", "--strict", "tests/client/typed_program.py"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_command_line_starts_without_importing_the_client(world):
    source = "import sys, councild.cli; print('pydantic' in sys.modules)"
    assert program(world, source).communicate(timeout=120) == ("False\n", "")


def test_a_project_is_found_from_any_folder_and_two_are_kept_apart(world, client, monkeypatch):
    name = client.convene(QUESTION, seats=["ann=file"])
    (inner := world.project / "app/db").mkdir(parents=True)
    monkeypatch.chdir(inner)
    for path in (".", inner, str(inner), world.path(name=name)):
        assert [each.review_id for each in Client(path).sessions()] == [name]
    other = Client(inner, exact=True)
    assert other.sessions() == []
    for session in (name, str(world.path(name=name)), f"../../../.council/{name}"):
        with pytest.raises(Problem, match="no session named"):
            other.status(session)


def test_bad_input_is_a_problem_and_writes_nothing(world, client):
    refusals = {
        "not a folder": lambda: Client(world.project / "nowhere"),
        "None is not a folder": lambda: Client(None),
        "empty": lambda: client.convene(" "),
        "must be a string": lambda: client.convene(None),
        "not valid Unicode": lambda: client.convene("Why \udcff?"),
        "Did you mean `max_cost`": lambda: client.convene(QUESTION, max_cots=1),
        "mode": lambda: client.convene(QUESTION, mode="guess"),
        "max_cost": lambda: client.convene(QUESTION, max_cost=-1),
        "`nowhere` is not enabled": lambda: client.convene(QUESTION, seats="dba=nowhere"),
        "duplicate": lambda: client.convene(QUESTION, seats=["ann", "Ann"]),
        "outside the project": lambda: client.review(artifacts=[world.user]),
        "needs a git repository": lambda: client.review(diff="main"),
        "no session named 'old'": lambda: client.convene(QUESTION, follows="old"),
        "no session named 's'": lambda: client.wait("s"),
        "no session named 'None'": lambda: client.cancel(None),
        "timeout": lambda: client.wait("s", timeout=-1),
        "one of": lambda: client.approve("s", digest="a", revise="b"),
        "limit": lambda: client.search("redis", limit=0),
    }
    for said, call in refusals.items():
        with pytest.raises(Problem, match=said):
            call()
    assert list(world.project.iterdir()) == []


def test_waiting_on_a_person_returns_and_the_council_can_be_taken_up_again(world, client):
    world.configure(runtimes={})
    name = client.convene(QUESTION, seats=["ann=file", "ben=file"])
    assert client.wait(name).status == "waiting"
    with pytest.raises(Problem, match="would not count"):
        client.add_opinion(name, "ann", "Hmm.")
    assert not world.path("ann.md", name).exists()
    client.cancel(name)
    assert client.wait(name).status == "cancelled"
    client.rerun(name)
    for seat in ("ann", "ben"):
        client.add_opinion(name, seat, "Position: oppose")
    assert client.wait(name).decision.outcome == "reject"
    assert client.show(name).startswith("# Reject")
    assert client.search("redis")[0].session == name
    assert client.status(client.follow_up(name, "Is Valkey better?")).follows == name


def test_only_approve_releases_a_held_session(world, client):
    world.drop("depth: quick\n")
    world.commit()
    assert (client.wait("s").status, world.calls()) == ("held", 0)
    client.approve("s")
    assert client.wait("s").status == "decided"


def test_a_review_is_listed_with_its_verdict(world, client):
    world.source("db.py", "x = 1\n")
    world.say("opinion", "", answer(verdict="PASS"))
    report = client.wait(client.review(artifacts=[world.project / "db.py"], **THREE))
    assert (report.question, report.verdict) == ("Review db.py.", "PASS")
    assert [each.verdict for each in client.sessions()] == ["PASS"]


def test_a_timeout_leaves_the_council_running_and_no_handle_open(world, client, released):
    name = client.convene(QUESTION, **THREE)
    assert client.status(name).status == "waiting"
    before = system.open_files()
    assert client.wait(name, timeout=0).status == "running"
    assert client.status(name).status == "running"
    assert system.open_files() == before
    eventually(lambda: world.calls() == 3)
    assert client.wait(name, timeout=0.1).status == "running"
    released.set()
    assert client.wait(name).status == "decided"
    assert world.calls() == 4


@system.not_on_windows("Windows cannot send Ctrl-C to one process alone")
def test_ctrl_c_loses_no_paid_answer(world, client, released):
    world.drop("depth: quick\n")
    # A shell that puts the tests in the background has them ignore the signal.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    waiting = program(world, f"{heed}; from councild import Client; Client().wait('s')")
    eventually(lambda: world.calls() == 3)
    os.killpg(waiting.pid, signal.SIGINT)
    assert "KeyboardInterrupt" in waiting.communicate(timeout=60)[1]
    released.set()
    assert client.wait("s").status == "decided"
    assert world.calls() == 4


def test_a_worker_that_fails_is_reported_once(world, client, monkeypatch):
    world.drop("depth: quick\n")
    with monkeypatch.context() as patch, pytest.raises(Problem, match="No module named missing"):
        patch.setattr("councild.client.worker.__name__", "missing")
        client.wait("s")
    assert client.wait("s").status == "decided"


def test_threads_and_a_running_event_loop_share_a_client_and_pay_once(world, client):
    name = client.convene(QUESTION, **THREE)

    async def in_a_loop():
        return client.wait(name)

    with ThreadPoolExecutor() as pool:
        waits = [pool.submit(client.wait, name) for _ in range(3)]
        reports = [asyncio.run(in_a_loop()), *(each.result() for each in waits)]
    assert {report.status for report in reports} == {"decided"}
    assert world.calls() == 4


def test_use_seats_only_those_runtimes_and_is_refused_beside_a_daemon(world, client):
    client = Client(world.project, use=["b"])
    assert client.wait(client.convene(QUESTION, **THREE)).runtimes_used == ("b",)
    with world.serving(), pytest.raises(Problem, match="cannot apply"):
        client.convene(QUESTION)
    assert len(client.sessions()) == 1
