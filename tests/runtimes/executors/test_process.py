"""Subprocess seats, through the `command` kind, with real processes."""

import asyncio
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from councild.model.call import Call, Result
from councild.model.config import RuntimeConfig
from councild.platform import locking
from councild.runtimes import environment
from councild.runtimes.executors.base import create
from councild.runtimes.executors.output import failed
from tests import system

LEAVE_A_CHILD = """import signal, subprocess
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sleep = [sys.executable, "-IS", "-c", "import time; time.sleep(600)"]
child = subprocess.Popen(sleep, close_fds=False)
"""
STUBBORN = f"{LEAVE_A_CHILD}open('child', 'w'); child.wait()"
AWAIT_GO = "while not os.path.exists('go'): time.sleep(0.02)\n"
PLAIN = "for each in sys.stdin, sys.stdout: each.reconfigure(encoding='utf-8', newline='')\n"
DAEMON = """
import asyncio, os, pathlib, sys
from councild.runtimes.executors.base import create
from councild.model.call import Call
from councild.model.config import RuntimeConfig
runtime = create(RuntimeConfig.model_validate_json(sys.argv[1]))
call = Call(shared="", task="", schema={}, workspace=pathlib.Path(sys.argv[3]))
asyncio.run(runtime.start(pathlib.Path(sys.argv[2]), call))
os._exit(9) if sys.platform == "win32" else os.killpg(0, 9)
"""


class Seat:
    def __init__(self, folder, script, **config):
        self.attempt, self.workspace = folder / "attempt", folder / "work space"
        self.attempt.mkdir(parents=True)
        self.workspace.mkdir()
        command = system.python(PLAIN + script) if isinstance(script, str) else script
        self.config = RuntimeConfig(kind="command", command=command, **{"timeout": 60, **config})

    def start(self, prompt="", **call):
        call = Call(shared=prompt, task="", schema={}, workspace=self.workspace, **call)
        asyncio.run(create(self.config).start(self.attempt, call))
        return self

    def start_and_die(self):
        arguments = [self.config.model_dump_json(), self.attempt, self.workspace]
        daemon = subprocess.run([sys.executable, "-c", DAEMON, *arguments], start_new_session=True)
        assert abs(daemon.returncode) == 9
        return self

    def inspect(self):
        return asyncio.run(create(self.config).inspect(self.attempt))

    def cancel(self):
        asyncio.run(create(self.config).cancel(self.attempt))

    def await_child(self):
        eventually((self.workspace / "child").exists)

    def await_silence(self):
        """Every process of the job holds the lock, so this is when the last one has gone."""
        eventually(lambda: not locking.is_locked(self.attempt / "lock"))


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_prompt_goes_in_and_the_answer_comes_out(tmp_path):
    prompt = "naïve 評議会 $(x) `y`\n" * 15_000
    script = """print(sys.stdin.read() + os.environ["COUNCILD_MODEL"])
print(os.getcwd())
print("noise", file=sys.stderr)"""
    seat = Seat(tmp_path, script, model="small")
    result = seat.start(prompt, model="large").inspect()
    assert result.text == f"{prompt}large\n{seat.workspace.resolve()}\n"
    assert (result.fault, result.model, result.usd) == (None, "large", None)


def test_twenty_megabytes_with_a_long_line_and_bad_bytes_are_read(tmp_path):
    code = r"import os; open(1, 'wb').write(b'x' * 2_000_000 + b'\xff' + b'line\n' * 3_600_000)"
    result = Seat(tmp_path, [sys.executable, "-c", code]).start("unread" * 100_000).inspect()
    assert result.text.startswith("x" * 2_000_000 + "\ufffdline\n")
    assert len(result.text) == 20_000_001


def test_starting_again_runs_nothing(tmp_path):
    seat = Seat(
        tmp_path, "print('run', file=open('runs', 'a')); print(open('runs').read(), end='')"
    )
    assert seat.start().start().inspect().text == "run\n"
    seat.await_silence()
    assert seat.start().inspect().text == "run\n"


def test_only_allowed_variables_are_passed(tmp_path, monkeypatch):
    for name in ("NOTIFY_SOCKET", "OPENAI_API_KEY", "BOX_KEY", "SOURCE"):
        monkeypatch.setenv(name, name.lower())
    env = {"A": "$SOURCE", "B": "${SOURCE}/x", "C": "$$5 $"}
    code = "import json, os; print(json.dumps(dict(os.environ)))"
    seat = Seat(tmp_path, [sys.executable, "-c", code], env=env, api_key_env="BOX_KEY")
    seen = json.loads(seat.start().inspect().text)
    assert [seen[name] for name in ("A", "B", "C", "BOX_KEY")] == [
        "source",
        "source/x",
        "$5 $",
        "box_key",
    ]
    assert not {"NOTIFY_SOCKET", "OPENAI_API_KEY", "SOURCE"} & set(seen)


def test_a_cli_gets_its_own_key_alone_and_none_on_a_subscription():
    environ = {"ANTHROPIC_API_KEY": "a", "GEMINI_API_KEY": "g", "BOX": "b"}
    claude = RuntimeConfig(kind="claude")
    assert environment.build(claude, environ) == {"ANTHROPIC_API_KEY": "a"}
    assert environment.build(claude.but(api_key_env="BOX"), environ) == {"ANTHROPIC_API_KEY": "b"}
    assert environment.build(claude.but(subscription=True), environ) == {}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /proc")
def test_no_descriptor_but_the_lock_is_inherited(tmp_path):
    with (tmp_path / "ledger").open("w") as ledger:
        os.set_inheritable(ledger.fileno(), True)
        result = Seat(tmp_path, ["/bin/sh", "-c", "readlink /proc/$$/fd/*; true"]).start().inspect()
    assert {Path(line).name for line in result.text.splitlines()} == {
        "prompt",
        "stdout",
        "stderr",
        "lock",
    }


def test_a_new_daemon_adopts_a_running_job(tmp_path):
    seat = Seat(tmp_path, f"print('one', flush=True)\n{AWAIT_GO}print('two')").start_and_die()

    async def adopt():
        runtime = create(seat.config)
        with pytest.raises(TimeoutError):  # Giving up the wait leaves it running.
            await asyncio.wait_for(runtime.inspect(seat.attempt), 0.1)
        (seat.workspace / "go").touch()
        return await runtime.inspect(seat.attempt)

    assert asyncio.run(adopt()).text == "one\ntwo\n"


def test_the_timeout_holds_with_no_daemon_and_ends_a_stubborn_child(tmp_path):
    seat = Seat(tmp_path, STUBBORN, timeout=0.3).start_and_die()
    seat.await_silence()
    assert seat.inspect().fault == "timeout"


def test_the_output_limit_holds_with_no_daemon(tmp_path):
    seat = Seat(tmp_path, "print('x' * 70_000_000, flush=True); time.sleep(600)").start_and_die()
    seat.await_silence()
    result = seat.inspect()
    (seat.attempt / "stdout").unlink()
    assert (result.fault, result.error) == ("fatal", "Its output passed the limit of 64 MB.")


def test_cancel_ends_the_group_and_nothing_else(tmp_path):
    seat = Seat(tmp_path / "a", STUBBORN).start()
    neighbour = Seat(tmp_path / "b", f"{AWAIT_GO}print('fine')").start()
    seat.await_child()
    seat.cancel()
    (neighbour.workspace / "go").touch()
    seat.await_silence()
    assert seat.inspect().fault == "cancelled"
    assert neighbour.inspect().text == "fine\n"


def test_cancel_works_before_and_just_after_the_start(tmp_path):
    early, late = Seat(tmp_path / "a", "open('ran', 'w')"), Seat(tmp_path / "b", "time.sleep(600)")
    early.cancel()
    late.start().cancel()
    late.await_silence()
    assert [early.start().inspect().fault, late.inspect().fault] == ["cancelled", "cancelled"]
    assert not (early.workspace / "ran").exists()


def test_cancel_keeps_a_finished_answer(tmp_path):
    seat = Seat(tmp_path, "print('paid')").start()
    seat.inspect()
    seat.cancel()
    assert seat.inspect().text == "paid\n"


def test_a_stale_group_number_is_never_signalled(tmp_path):
    seat = Seat(tmp_path, "")
    reader = system.python("sys.stdin.read()")
    with subprocess.Popen(reader, stdin=subprocess.PIPE, start_new_session=True) as stranger:
        (seat.attempt / "group").write_text(str(stranger.pid))
        assert seat.inspect().fault == "lost"
        seat.cancel()
    assert stranger.returncode == 0


def test_leftovers_are_ended_and_do_not_delay_the_answer(tmp_path):
    seat = Seat(tmp_path, f"{LEAVE_A_CHILD}print('done')").start()
    assert seat.inspect().text == "done\n"
    seat.await_silence()


@system.not_on_windows("Windows has no process groups to signal")
def test_a_script_that_signals_its_own_group_on_exit_still_answers(tmp_path):
    script = ["/bin/sh", "-c", "trap '' TERM; echo done; kill 0"]
    assert Seat(tmp_path, script).start().inspect().text == "done\n"


@pytest.mark.parametrize("victim", ["0", "$$", "$PPID"], ids=["group", "job", "supervisor"])
@system.not_on_windows("Windows has no process groups to signal")
def test_a_killed_job_is_lost_with_no_partial_answer(tmp_path, victim):
    result = Seat(tmp_path, ["/bin/sh", "-c", f"echo half; kill -9 {victim}"]).start().inspect()
    assert (result.fault, result.text) == ("lost", "")


def test_an_attempt_with_no_trace_is_lost(tmp_path):
    seat = Seat(tmp_path, "")
    seat.attempt.rmdir()
    assert seat.inspect().fault == "lost"


def test_a_program_that_cannot_run_is_fatal_and_named(tmp_path):
    (tmp_path / "text").write_text("no interpreter line")
    (tmp_path / "text").chmod(0o755)
    for name, program in {"a": "no-such-agent", "b": str(tmp_path / "text")}.items():
        result = Seat(tmp_path / name, [program]).start().inspect()
        assert result.fault == "fatal"
        assert program in result.error


def test_a_failure_shows_the_end_of_stderr_without_escapes(tmp_path):
    script = r"""print("half")
print(*range(10_000), "\033[31munknown option --x\033[0m", sep="\n", end="", file=sys.stderr)
sys.exit(2)"""
    result = Seat(tmp_path, script).start().inspect()
    assert (result.fault, result.text) == ("fatal", "")
    assert result.error.startswith("Exit code 2: ")
    assert result.error.endswith("9999\nunknown option --x")
    assert len(result.error) < 2100


@pytest.mark.parametrize(
    ("error", "fault"),
    [
        ("HTTP 429", "transient"),
        ("unexpected status 503 Service Unavailable", "transient"),
        ("Error: connect ECONNREFUSED", "transient"),
        ("Rate limit reached", "transient"),
        ("Not logged in · Please run /login", "halted"),
        ("API Error: 401", "halted"),
        ("status: 402, try again with credit", "fatal"),
        ('File "agent.py", line 429, in main\nKeyError', "fatal"),
        ("error: unknown option --x\n  --wait  retry after a rate limit", "fatal"),
    ],
)
def test_an_error_is_classified_by_its_words(error, fault):
    assert failed(Result(), error).fault == fault


@pytest.mark.parametrize(
    ("error", "status", "overloaded"),
    [
        ("Busy", 529, True),
        ("exceeded retry limit, last status: 429", None, True),
        ("The model is at capacity", None, True),
        ("Internal error in request 503", 500, False),
        ("connection refused", None, False),
        ("Your rate limit is 0: add credit", 402, False),
    ],
)
def test_an_overload_is_told_from_other_failures(error, status, overloaded):
    assert failed(Result(), error, status=status).overloaded == overloaded
