"""The command as a shell and a terminal meet it: completion, colour, and what it loads."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import pytest

from tests import system

BASH = shutil.which("bash")
MODEL_LIBRARIES = {
    "pydantic_ai", "openai", "anthropic", "google.genai", "genai_prices"
}  # fmt: skip
COLOUR = re.compile(r"\x1b\[(\d+;)*(3\d|4\d|9[0-7]|10[0-7])[;m]")
COMMANDS = [["status"], ["status", "s"], ["show", "s"], ["run", "s"]]


@pytest.fixture
def decided(world):
    world.configure(runtimes={})
    for seat in ("ann", "bob"):
        world.write(f"{seat}.md", "Position: support\n\nThe load fits.\n")
    world.drop("runtime: file\nseats: [ann, bob]\n")
    assert world.run().status == "decided"


def on_a_terminal(world, arguments, **variables):
    ours, theirs = os.openpty()
    env = world.env | {"TERM": "xterm-256color"} | variables
    process = world.start(*arguments, env=env, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert process.wait(60) == 0, shown
    return shown.decode()


@pytest.mark.skipif(not BASH, reason="bash is not installed")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("show re", ["redis", "release"]),
        ("approve k", ["kafka"]),
        ("ser", ["serve", "service"]),
        ("service i", ["install"]),
    ],
)
@system.needs_shell
def test_bash_completes_commands_and_session_names(world, typed, offered):
    for name in ("redis", "release", "kafka"):
        world.drop(name=name)
    programs = world.user.parent / "bin"
    (programs / "councild").write_text(f'#!/bin/sh\nexec "{sys.executable}" -P -m councild "$@"\n')
    (programs / "councild").chmod(0o755)
    for program in ("env", "ps"):
        if found := shutil.which(program, path=os.defpath):
            (programs / program).symlink_to(found)
    script = f"""
        councild --show-completion > ~/completion && source ~/completion
        COMP_WORDS=(councild {typed}) COMP_CWORD={len(typed.split())}
        _councild_completion councild
        echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(
        [BASH, "--norc", "-c", script],
        cwd=world.project, env=world.env, capture_output=True, text=True, check=True,
    )  # fmt: skip
    assert done.stdout.split() == offered, done.stderr


def test_the_version_is_the_packages(world):
    assert world.cli("--version").stdout == f"councild {version('councild')}\n"


@system.needs_terminal
def test_a_terminal_gets_colour(world, decided):
    assert COLOUR.search(on_a_terminal(world, ["status"]))


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@system.needs_terminal
def test_no_color_takes_all_colour_from_a_terminal(world, decided, command):
    shown = on_a_terminal(world, command, NO_COLOR="1")
    assert "Adopt" in shown
    assert not COLOUR.search(shown)


@pytest.mark.parametrize("command", [*COMMANDS, ["--help"]], ids=" ".join)
def test_output_with_no_terminal_is_plain(world, decided, command):
    done = world.cli(*command, env=world.env | {"TERM": "xterm-256color"})
    assert done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("command", [["--help"], ["status"], ["status", "new"]], ids=" ".join)
def test_help_and_status_load_no_model_library(world, decided, command):
    world.configure()
    world.drop(name="new")
    done = world.cli(*command, env=world.env | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & MODEL_LIBRARIES


def test_the_status_of_decided_sessions_needs_no_secret_scanner(world, decided):
    done = world.cli("status", env=world.env | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "decided" in done.stdout and "kingfisher_sdk" not in done.stderr
