"""From the command to the mock: what reaches a seat or an implementer, and what a gate passes."""

import json
import sys
from pathlib import Path

import pytest

from councild.client import steering
from tests.project.made_up import KEY_LINES, PRIVATE_KEY, TOKEN
from tests.world import THREE, answer

SETTINGS = f"debug = True\r\nkey = '{TOKEN}'\r\nport = 1\r\n"
HIDDEN = {"private/plan.md": "a takeover\n", "vault/a": "a password\n", ".env": "A=a login\n"}
BUILDER = """
import os, pathlib, subprocess, sys
seen = [p.read_text() for p in pathlib.Path().rglob("*") if p.is_file() and ".git" not in p.parts]
seen.append(subprocess.run(["git", "log", "--all", "-p"], capture_output=True, text=True).stdout)
pathlib.Path(sys.argv[1]).write_text("".join(seen))
for name, old, new in [("settings.py", b"debug = True", b"a = 1\\r\\ndebug = False"),
                       ("signing.py", b"last", b"later"), ("token.py", b"key", b"other")]:
    pathlib.Path(name).write_bytes(pathlib.Path(name).read_bytes().replace(old, new))
for name in ("private/plan.md", "vault", ".env/x", "new/file.py", "uv.lock"):
    pathlib.Path(name).parent.mkdir(exist_ok=True)
    pathlib.Path(name).write_text("built")
os.remove("old.py")
os.remove("kept.py")
subprocess.run("git add -A; git -c user.name=a -c user.email=a@b commit -qm x", shell=True)
print("Done.")
"""


def implement(world, runtime):
    world.configure(runtimes={"a": world.api("claude-test"), "builder": runtime})
    secret = f"key = '{TOKEN}'\n"
    source = {"settings.py": SETTINGS, "token.py": secret, "kept.py": secret, "old.py": "x\n"}
    source |= {"signing.py": f"{PRIVATE_KEY}\nlast\n", "uv.lock": "x\n"}
    for name, text in (source | HIDDEN | {".gitattributes": "vault/* filter=crypt\n"}).items():
        world.source(name, text)
    world.commit()
    world.source(".councilignore", "private/\n")
    world.say("plan", "", answer(summary="Swap the store.", recommendations=["Do it."]))
    world.drop(f"mode: implement\ndepth: quick\nruntime: a\nimplementer: builder\n{THREE}")
    world.run()
    digest = world.steer(steering.approve).gates[1].digest
    assert world.steer(steering.approve, digest).gates[2].status == "done"
    return Path(json.loads(world.read("handoff.json"))["worktree"])


def assert_nothing_private(text):
    for private in (TOKEN, *KEY_LINES, "a takeover", "a password", "a login"):
        assert private not in text


def test_a_program_that_implements_sees_nothing_private_and_the_branch_loses_nothing(world):
    seen = world.user / "seen"
    command = [sys.executable, "-P", "-c", BUILDER, str(seen)]
    worktree = implement(world, {"kind": "command", "command": command})
    assert "debug = True" in seen.read_text()
    assert_nothing_private(seen.read_text())

    assert world.git("branch", "--show-current", cwd=worktree).startswith("council/")
    assert world.git("log", "main..", cwd=worktree) == ""
    world.git("add", "-A", cwd=worktree)
    world.git("commit", "-m", "Built", cwd=worktree)
    changes = world.git("diff", "--name-status", "--no-renames", "main", cwd=worktree).splitlines()
    aside = (".env-x", "private/plan.md", "token.py", "vault")
    assert set(changes) == {
        *("M\tsettings.py", "M\tsigning.py", "M\tuv.lock", "A\tnew/file.py", "D\told.py"),
        *(f"A\t{name}.proposed" for name in aside),
    }
    edited = SETTINGS.replace("debug = True", "a = 1\r\ndebug = False")
    assert (worktree / "settings.py").read_bytes() == edited.encode()
    assert (worktree / "signing.py").read_text() == f"{PRIVATE_KEY}\nlater\n"


def test_a_model_that_implements_edits_around_a_secret(world):
    steps = [{"tool": "read_file", "args": {"path": name}} for name in (*HIDDEN, "settings.py")]
    edit = {"path": "settings.py", "old": "port = 1", "new": "port = 2"}
    steps += [{"tool": "edit_file", "args": edit}, answer(summary="Done.")]
    world.say("implement", "", *steps)
    worktree = implement(world, world.api("gpt-test"))
    assert_nothing_private("".join(asked.prompt for asked in world.asked))
    assert (worktree / "settings.py").read_bytes() == SETTINGS.replace("t = 1", "t = 2").encode()
    assert world.git("status", "--short", cwd=worktree) == " M settings.py\n"


def test_a_change_to_a_secret_stays_a_doubt_though_a_seat_reads_the_file(world):
    step = {"tool": "read_file", "args": {"path": "a.py"}}
    world.source("a.py", f"x = 1\nkey = '{TOKEN}'\n")
    world.source("b.py", "x = 1\n")
    world.commit()
    world.source("a.py", f"x = 1\nkey = '{TOKEN[:-1]}Z'\n")
    world.source("b.py", "x = 2\n")
    world.say("opinion", "", step, answer(summary="Fine.", verdict="PASS", findings=[]))
    world.drop(f"mode: review\ndiff: main\ndepth: quick\n{THREE}", "Review it.")
    report = world.run()
    assert (report.verdict, [doubt.kind for doubt in report.doubts]) == ("CONCERNS", ["unseen"])


def test_a_person_s_finding_about_an_ignored_file_brings_none_of_it(world):
    world.source(".gitignore", "notes.txt\n")
    world.source("a.py", "x = 1\n")
    world.commit()
    world.source("notes.txt", "first line\na takeover\n")
    world.write("dana.md", "Verdict: FAIL\n\n### HIGH: A leak\nFile: notes.txt:1\n")
    world.say("opinion", "", answer(summary="Fine.", verdict="PASS", findings=[]))
    world.drop(f"mode: review\n{THREE}", "Review it.")
    assert [finding.file for finding in world.run().findings] == ["notes.txt"]
    written = [path.read_text() for path in world.path().rglob("*") if path.is_file()]
    assert_nothing_private("".join([*written, *(asked.prompt for asked in world.asked)]))


@pytest.mark.parametrize(
    "seats",
    [THREE, "seats: [{name: dana, runtime: file}]\nchair: clerk\nquorum: 1\n"],
    ids=["export", "none"],
)
def test_a_finding_in_a_file_renamed_from_a_private_one_shows_none_of_it(world, seats):
    world.source(".councilignore", "*.csv\n")
    world.source("people.csv", "Ada Lovelace\nAlan Turing\n")
    world.commit()
    world.git("mv", "people.csv", "people.txt")
    world.source("app.py", "x = 1\n")
    world.say("opinion", "", answer(findings=[]))
    place = "- Location: people.txt:2\n- Quote: `Alan Turing`"
    world.write("dana.md", f"## Findings\n### HIGH: Names are committed\n{place}\n")
    world.drop(f"mode: review\ndiff: main\n{seats}", "Review it.")
    assert world.run().status == "decided"
    assert "Lovelace" not in world.read("record.json") + world.read("summary.json")


def test_a_notebook_in_the_corpus_is_sent_without_the_outputs_that_git_strips(world):
    cell = {"source": ["load_sessions()"], "outputs": [{"text": "Ada Lovelace"}]}
    world.source(".gitattributes", "*.ipynb filter=nbstripout\n")
    world.source(".council/corpus/trial.ipynb", json.dumps({"cells": [cell]}))
    world.commit()
    world.drop(f"corpus: require\n{THREE}")
    world.run()
    assert "load_sessions()" in world.prompts("opinion")[0]
    assert not any("Lovelace" in asked.prompt for asked in world.asked)
