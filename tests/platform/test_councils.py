"""Whole councils, where the systems differ: kills, Ctrl-C, open files, names and line endings."""

import subprocess
import sys
from contextlib import closing

import pytest

from councild import Client
from councild.client import steering
from tests import system
from tests.world import SUPPORT, THREE, eventually

SEAT = """
folder = sys.argv[1]
stage = "opinion" if b"Your task: opinion" in sys.stdin.buffer.read() else "chair"
with open(f"{folder}/launches", "a") as file: file.write(stage + " ")
while not os.path.exists(f"{folder}/go"): time.sleep(0.02)
print(sys.argv[2])
"""
QUICK = f"{THREE}depth: quick\n"


def with_crlf(world):
    """As a checkout does under `core.autocrlf`."""
    for file in (world.project / ".council").rglob("*"):
        if file.is_file() and file.name not in ("STATUS.md", "summary.json", "TRANSPARENCY.md"):
            file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))


def test_a_seat_outlives_a_killed_daemon_and_the_next_one_adopts_it(world):
    command = system.python(SEAT, world.user, SUPPORT["text"])
    world.configure(runtimes={"a": {"kind": "command", "command": command}}, sweep_seconds=1)
    world.drop("seats: [security]\ndepth: quick\n")
    launches = world.user / "launches"
    try:
        with world.serving() as daemon:
            eventually(lambda: launches.exists() and launches.read_text())
            daemon.kill()
            daemon.wait()
        with world.serving():
            (world.user / "go").touch()
            assert world.until(status="decided")["tally"]["support"] == ["security"]
    finally:
        (world.user / "go").touch()
    assert launches.read_text().split().count("opinion") == 1


def test_an_interrupt_reaches_an_idle_loop():
    source = """
import asyncio, signal, threading
from councild.platform import console
async def main():
    heard = asyncio.Queue()
    with console.hearing(console.STOP, lambda: heard.put_nowait(1)):
        for number in console.STOP:
            threading.Timer(0.01, signal.raise_signal, [number]).start()
            await heard.get()
    console.use_utf8()
    print("評議会")
asyncio.run(main())
"""
    done = subprocess.run([sys.executable, "-c", source], stdin=-3, capture_output=True, timeout=60)
    assert (done.stdout.decode(), done.stderr) == ("評議会\n", b"")


@pytest.mark.skipif(not system.WINDOWS, reason="only on Windows does Click expand arguments")
def test_a_question_is_taken_as_it_was_typed(world):
    question = "~ Is %PATH% or $HOME better for 評議会?"
    world.configure(runtimes={})
    subprocess.run(
        [sys.executable, "-m", "councild", "ask", question, "--seats", "dana=file"],
        cwd=world.project, env=world.env, stdin=subprocess.DEVNULL, capture_output=True,
    )  # fmt: skip
    [context] = world.project.glob(".council/*/CONTEXT.md")
    assert question in context.read_text()


@pytest.mark.skipif(not system.WINDOWS, reason="only Windows refuses to move an open file")
def test_a_verdict_waits_for_an_editor_and_says_so(world, monkeypatch):
    monkeypatch.setattr("councild.engine.reconcile.PATIENCE", 0.6)
    world.drop(QUICK)
    world.run()
    with world.path("CHAIR.md").open("ab") as editor:
        world.write("dana.md", "Position: support")
        report = world.run()
        assert report.status == "waiting"
        assert "CHAIR.md is open in another program" in report.reason
        editor.write(b"\nA note of mine.\n")
    assert (world.run().status, world.calls("chair")) == ("decided", 2)
    assert "A note of mine." in world.read("CHAIR.md")


@pytest.mark.skipif(not system.WINDOWS, reason="only Windows refuses to read an open file")
def test_an_opinion_that_cannot_be_read_just_now_keeps_its_seat(world, monkeypatch):
    import win32file

    monkeypatch.setattr("councild.engine.reconcile.PATIENCE", 0)
    world.write("dana.md", "Position: support")
    world.drop(QUICK)
    world.run()
    alone = win32file.GENERIC_WRITE, 0, None, win32file.OPEN_EXISTING, 0, None
    with closing(win32file.CreateFile(str(world.path("dana.md")), *alone)):
        assert "dana.md is open in another program" in world.run().reason
        assert "waiting" in world.cli("status").stdout
    report = world.run()
    assert (report.status, report.revision, world.calls("chair")) == ("decided", 1, 1)


def test_a_seat_with_a_device_s_name_gets_a_file_that_windows_allows(world):
    world.drop("seats: [pro, con, {name: aux, runtime: file}]\n")
    assert "aux_.md" in world.run().reason
    world.write("aux_.md", "Position: support")
    report, calls = world.run(), world.calls()
    assert [seat.file for seat in report.seats] == ["pro.md", "con_.md", "aux_.md"]
    assert not {path.stem for path in world.path().rglob("*")} & {"con", "aux"}
    assert (world.as_a_clone().revision, world.calls()) == (1, calls)
    world.steer(steering.rerun, fresh=True)
    assert len(world.prompts("opinion", "con")) == 2


def test_a_person_s_file_in_another_case_fills_the_seat(world):
    world.write("Security.MD", "Position: oppose")
    world.drop(QUICK)
    assert (world.run().tally["oppose"], world.calls("opinion")) == (("security",), 2)


@pytest.mark.parametrize("is_clone", [False, True])
def test_other_line_endings_change_nothing_and_buy_nothing(world, is_clone):
    world.write("dana.md", "Position: support\n\nIt is fine.\n")
    world.drop()
    world.run()
    calls = world.calls()
    with_crlf(world)
    report = world.as_a_clone() if is_clone else world.run()
    assert (report.status, report.revision, world.calls()) == ("decided", 1, calls)
    world.write("erik.md", "Position: support\n")
    report = world.run()
    assert (report.revision, world.calls()) == (2, calls + 1)
    assert [change for change in report.changes if "erik" not in change] == []


def test_other_line_endings_make_no_old_opinion_count_for_a_new_question(world):
    world.write("dana.md", "Position: oppose\n\nNot Redis.\n")
    world.drop(QUICK)
    world.run()
    world.drop(QUICK, "Should we keep PostgreSQL?")
    before = world.run()
    with_crlf(world)
    after = world.run()
    assert (after.tally, after.revision) == (before.tally, before.revision)


def test_an_added_opinion_gets_a_file_that_windows_allows(world):
    world.drop("quorum: 1\nseats: [{name: con, runtime: file}]\n")
    client = Client(world.project)
    client.add_opinion("s", "Con", "Position: oppose")
    assert [(seat.file, seat.stance) for seat in client.status("s").seats] == [
        ("con_.md", "oppose")
    ]
