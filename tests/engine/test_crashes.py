"""After `kill -9` at any point, a restart finishes and buys no finished answer twice."""

import asyncio
import errno
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from itertools import count

import pytest

from councild.client import steering
from councild.engine import calls, views
from councild.engine.loop import Loop
from councild.store.ledger import Ledger
from tests import system
from tests.council.jobs.test_money_and_trust import ledger
from tests.world import SUPPORT, THREE, eventually

AGENT = """
import os, re, sys, time
prompt = sys.stdin.read()
open(sys.argv[1], "a").write(re.search(r"Your task: (\\w+)", prompt)[1] + "\\n")
while len(sys.argv) > 2 and not os.path.exists(sys.argv[2]):
    time.sleep(0.02)
print("Position: support\\n\\n## Summary\\nIt is sound.\\n\\n## Risks\\n- Cost")
"""


def agent(*arguments):
    return {
        "kind": "command",
        "command": [sys.executable, "-IS", "-c", AGENT, *map(str, arguments)],
    }


@pytest.mark.parametrize("first", [1, 2, 3, 4])  # So that the workers can share it.
@system.not_on_windows("it forks at each of its crashes, and Windows has no fork")
def test_a_crash_at_every_write_or_spawn(world, tmp_path, first):
    spawns = tmp_path / "spawns"
    world.configure(runtimes={"a": world.api("claude-test"), "cli": agent(spawns)})

    def run(fatal):
        command = [world.forks.python, "-P", "-m", "tests.engine.crashing", str(fatal)]
        return subprocess.run(command, cwd=world.project, env=world.env, input=b"").returncode

    for fatal in count(first, 4):
        for leftover in (
            world.home.state,
            world.project / ".council",
            world.project / ".outputs",
        ):
            shutil.rmtree(leftover, ignore_errors=True)
        spawns.write_text("")
        world.asked.clear()
        world.drop("seats: [security, performance]\n")
        if run(fatal) != -signal.SIGKILL:
            break
        assert run(0) == 0, fatal

        attempts = ledger(
            world, "SELECT key, runtime, json_extract(result, '$.fault') FROM attempts"
        )
        answered = Counter(key for key, _, fault in attempts if fault is None)
        assert list(answered.values()) == [1] * 5, fatal
        lost = sum(runtime == "a" and fault == "lost" for _, runtime, fault in attempts)
        assert 3 <= world.calls() <= 3 + lost <= 4, fatal
        assert spawns.read_text().split() == ["opinion", "review"], fatal
        assert (world.summary()["revision"], world.summary()["cost"]["calls"]) == (
            1,
            len(attempts),
        )
        assert len(list((world.project / ".outputs/council").glob("2*"))) == 2, fatal
        assert "2 of 2 seats answered" in world.read("CHAIR.md"), fatal
        assert not [
            *world.home.state.glob("attempts/*"),
            *world.home.state.glob("exports/*"),
        ], fatal
    assert fatal > 40


def test_a_subprocess_that_outlives_the_daemon_is_adopted(world, tmp_path):
    spawns, go = tmp_path / "spawns", tmp_path / "go"
    world.configure(runtimes={"cli": agent(spawns, go)})
    world.drop(f"{THREE}depth: quick\nchair: clerk\n")
    with world.serving() as daemon:
        eventually(lambda: spawns.exists() and len(spawns.read_text().split()) == 3)
        daemon.kill()
    with world.serving():
        go.touch()
        summary = world.until(status="decided")
    assert summary["cost"]["calls"] == len(spawns.read_text().split()) == 3


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_folder_that_refuses_writes_loses_no_paid_answer(world, monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    world.drop()
    with monkeypatch.context() as disk:
        disk.setattr("os.replace", refuse)
        assert (world.run().status, world.calls()) == ("waiting", 0)
    with monkeypatch.context() as disk:
        disk.setattr("os.rename" if system.WINDOWS else "os.link", refuse)
        assert os.strerror(code) in world.run().reason
    assert (world.run().status, world.calls()) == ("decided", 7)


def test_an_answer_waits_in_memory_while_the_ledger_is_full(world, monkeypatch):
    finish, refusals = Ledger.finish, iter(range(3))

    def sometimes(*arguments):
        if next(refusals, None) is not None:
            raise sqlite3.OperationalError("database or disk is full")
        finish(*arguments)

    monkeypatch.setattr(Ledger, "finish", sometimes)
    world.drop()
    assert (world.run().status, world.calls()) == ("decided", 7)


def test_a_clock_that_jumps_past_a_deadline_is_noticed(world):
    world.drop("seats: [security, performance, {name: dana, runtime: file}]\ndeadline: 3d\n")

    async def serve(services):
        loop = Loop(services, lambda _: True)
        assert (await loop.until_idle(world.address())).report.status == "waiting"
        decided = asyncio.Event()
        loop.listeners.append(lambda *seen: seen[2].status == "decided" and decided.set())
        world.skew = 4 * 86400
        loop.tick()
        await asyncio.wait_for(decided.wait(), 60)

    with world.services() as services:
        asyncio.run(serve(services))
    assert "**dana** is missing" in world.read("CHAIR.md")


FLOOD = "print('x' * 2_000_000); print(('log ' * 24 + '\\n') * 185_000)"


@pytest.mark.parametrize(
    "script",
    [
        "print('Agent v2 starting...'); print(json.dumps({'position': 'support'}))",
        f"{FLOOD}; print(json.dumps({{'position': 'support'}}))",
        f"{FLOOD}; print('## Position\\nSupport')",
        f"print('Position: support\\n'); {FLOOD}",
        "print(json.dumps({'position': 'support', 'analysis': 'long ' * 500_000}))",
    ],
    ids=["banner", "flood then JSON", "flood then Markdown", "Markdown then flood", "long answer"],
)
def test_a_noisy_command_with_a_300_kb_request_is_read(world, script):
    command = [
        sys.executable,
        "-c",
        f"import json, sys; assert len(sys.stdin.read()) > 300_000; {script}",
    ]
    world.configure(runtimes={"cli": {"kind": "command", "command": command}})
    world.drop(
        "seats: [security]\ndepth: quick\nchair: clerk\n",
        "Should we?\n\n" + "Some context. " * 22_000,
    )
    report = world.run()
    assert (report.seats[0].reason, report.decision.outcome) == ("", "adopt")


def test_a_rejected_flag_is_shown_and_not_retried(world):
    command = system.python("sys.stderr.write('error: unknown option --fast'); sys.exit(2)")
    world.configure(runtimes={"cli": {"kind": "command", "command": command}})
    world.drop()
    done = world.cli("run", "s", "--json", code=3)
    assert json.loads(done.stdout)["cost"]["calls"] == 3
    assert "unknown option --fast" in world.read("STATUS.md")


def test_a_cancel_after_a_crash_waits_for_a_runtime_that_is_slow_to_load(world, monkeypatch):
    released = threading.Event()
    world.say("opinion", "", SUPPORT | {"until": released})
    world.drop()
    running = world.start("run", "s")
    eventually(lambda: world.calls() == 3)
    running.kill()
    running.wait()
    released.set()
    create, publish, shown = calls.create, views.publish, set()
    monkeypatch.setattr(views, "publish", lambda *x: shown.add(x[-1].status) or publish(*x))
    monkeypatch.setattr(calls, "create", lambda config: time.sleep(1.5) or create(config))
    assert (world.steer(steering.cancel).status, world.calls()) == ("cancelled", 3)
    assert "invalid" not in shown
