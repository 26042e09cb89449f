"""Trees of processes, their variables and their arguments, through a `command` seat."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from councild.model.call import Call
from councild.model.config import RuntimeConfig
from councild.platform import processes
from councild.runtimes.executors.base import create
from tests import system
from tests.world import eventually

only_on_windows = pytest.mark.skipif(not system.WINDOWS, reason="only Windows has batch files")

AWKWARD = ['a" & echo oops > oops & "', "%PATH%", "$(x) `y`", "a^b|c", "two\nlines", "", "評 \\"]
ECHO = "import json; print(json.dumps(sys.argv[1:]))"
FAMILY = """
import subprocess
grandchild = subprocess.Popen([sys.executable, "-IS", "-c", "import time; time.sleep(600)"])
with open("pid.new", "w") as file: file.write(str(grandchild.pid))
os.rename("pid.new", "pid")
time.sleep(float(sys.argv[1]))
"""
NPM_SHIM = """@ECHO off
SETLOCAL
IF EXIST "%dp0%\\node.exe" (
  SET "_prog=%dp0%\\node.exe"
) ELSE (
  SET "_prog=node"
)
endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\\modules\\cli.js" %*
"""


def attempt(folder, command, *, prompt="", cancel=False, timeout=60):
    async def run():
        runtime = create(RuntimeConfig(kind="command", command=command, timeout=timeout))
        await runtime.start(scratch, Call(shared=prompt, task="", schema={}, workspace=folder))
        if cancel:
            eventually((folder / "pid").exists)
            await runtime.cancel(scratch)
        return await runtime.inspect(scratch)

    (scratch := folder / "attempt").mkdir()
    return asyncio.run(run())


def has_ended(folder):
    return eventually(lambda: not system.is_alive((folder / "pid").read_text()))


def test_the_prompt_and_the_arguments_arrive_as_they_are(tmp_path):
    source = "import json; print(json.dumps([sys.stdin.buffer.read().decode(), *sys.argv[1:]]))"
    result = attempt(tmp_path, system.python(source, *AWKWARD), prompt="naïve\n評議会\n")
    assert json.loads(result.text) == ["naïve\n評議会\n", *AWKWARD]


def test_a_seat_can_find_its_home_and_use_sockets_but_gets_no_key(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "dummy")
    source = "import socket; socket.socket(); print(os.path.expanduser('~'), list(os.environ))"
    home, _, names = attempt(tmp_path, system.python(source)).text.partition(" [")
    assert (Path(home), "OPENAI_API_KEY" in names) == (Path.home(), False)


@pytest.mark.parametrize(
    ("seconds", "how", "fault"),
    [(0, {}, None), (600, {"cancel": True}, "cancelled"), (600, {"timeout": 0.01}, "timeout")],
)
def test_no_grandchild_outlives_its_seat(tmp_path, seconds, how, fault):
    assert attempt(tmp_path, system.python(FAMILY, seconds), **how).fault == fault
    is_early = fault == "timeout" and not (tmp_path / "pid").exists()
    assert is_early or has_ended(tmp_path)


def test_a_tree_is_killed_whole(tmp_path):
    command = system.python(f"input(){FAMILY}", 600)
    with subprocess.Popen(command, cwd=tmp_path, stdin=-1, **processes.apart()) as leader:
        tree = processes.Tree(leader.pid)
        leader.stdin.write(b"\n")
        leader.stdin.flush()
        eventually((tmp_path / "pid").exists)
        tree.kill()
    assert leader.returncode in processes.KILLED and has_ended(tmp_path)


def test_a_script_starts_a_server_elsewhere_with_its_own_variables(tmp_path):
    source = "import json; print(json.dumps([os.getcwd(), os.environ['KEY'], *sys.argv[1:]]))"
    words, key = system.python(source, *AWKWARD), "'\"$A%B%"
    interpreter, script = processes.script(words, {"KEY": key}, tmp_path)
    (tmp_path / "script").write_text(script, encoding="utf-8")
    said = subprocess.check_output([*interpreter, tmp_path / "script"], stdin=-3, stderr=-3)
    assert json.loads(said) == [str(tmp_path.resolve()), key, *AWKWARD]


def test_no_program_is_found_in_the_current_folder(tmp_path, monkeypatch):
    program = system.install(tmp_path / "agent", "")
    monkeypatch.chdir(tmp_path)
    assert processes.find("agent", str(tmp_path / "bin")) is None
    assert processes.find("agent", str(tmp_path)) == str(program)


def test_a_command_line_keeps_this_system_s_paths():
    spaced = os.path.abspath("my tools/seat.py")
    line = f"{sys.executable} \"{spaced}\" --name='a b' #1"
    assert processes.split(line) == [sys.executable, spaced, "--name=a b", "#1"]


@only_on_windows
def test_a_shim_of_npm_is_passed_by_so_that_any_argument_is_safe(tmp_path, monkeypatch):
    (tmp_path / "npm/modules").mkdir(parents=True)
    (tmp_path / "npm/agent").write_text("#!/bin/sh\n")  # npm makes this one too, for Git Bash.
    (tmp_path / "npm/agent.cmd").write_text(NPM_SHIM, newline="\r\n")
    (tmp_path / "npm/modules/cli.js").write_text(f"import sys; {ECHO}")
    shutil.copy(sys.executable, tmp_path / "npm/node.exe")  # A venv's launcher stands in for it.
    (tmp_path / "pyvenv.cfg").write_text(f"home = {Path(system.BARE_PYTHON).parent}\n")
    monkeypatch.setenv("PATH", f"{tmp_path / 'npm'};{os.environ['PATH']}")
    assert json.loads(attempt(tmp_path, ["agent", *AWKWARD]).text) == AWKWARD


@only_on_windows
def test_another_batch_file_gets_plain_arguments_only(tmp_path):
    program = str(system.install(tmp_path / "my tools (x86)/agent", ECHO))
    assert json.loads(attempt(tmp_path, [program, "--model=a", "b c"]).text) == ["--model=a", "b c"]
    for argument in (*AWKWARD[:2], *AWKWARD[3:5], "a&b", "!A!", "a)"):
        with pytest.raises(PermissionError, match="is a batch file"):
            processes.command([program, argument], {})
