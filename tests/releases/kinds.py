"""One session of each kind that an upgrade could harm, held as a user of any release would.

`python -m tests.releases.kinds FOLDER`, in a checkout of a release, stores what it made of them.
The folder is named after one of `SETS`.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from councild import Client
from councild.client import steering
from tests.world import OPPOSE, SUPPORT, THREE, World, answer

PEOPLE = "seats: [{name: ana, runtime: file}, {name: ben, runtime: file}]\n"
WITH_DANA = "seats: [security, performance, {name: dana, runtime: file}]\n"


def misread(world, name):
    """0.1.0 lost the first finding, and said PASS."""
    world.drop(f"mode: review\n{PEOPLE}", "Review it.", name)
    world.write("ana.md", "## Befunde\n### KRITISCH: SQL-Injection\n\n### LOW: Tippfehler\n", name)
    world.write("ben.md", "No issues found.\n", name)


def moved(world, name):
    world.say("opinion", "operations", OPPOSE)
    world.say("opinion", "performance", answer(position="oppose", risks=["It may be slow."]))
    world.say("revision", "performance", answer(position="support", change_reason="It was timed."))
    world.drop(name=name)


def answered(world, name):
    world.drop(f"answer: yes-no\n{WITH_DANA}", "Should we use Redis or Memcached?", name)


def options(world, name):
    world.say("opinion", "", answer(choice="Redis", scores={"Redis": 4, "Memcached": 2}))
    world.drop(
        WITH_DANA, "Which cache?\n\n## Options\n- Redis\n- Memcached\n\n## My view\nRedis.", name
    )


def overridden(world, name):
    world.say("opinion", "security", answer(position="support", veto="It leaks card numbers."))
    world.drop(f"mode: plan\ndepth: quick\n{THREE}", name=name)
    world.run(name)
    world.steer(steering.override_veto, "They are test cards.", name=name)
    world.steer(steering.approve, name=name)


def withdrawn(world, name):
    world.drop(f"depth: quick\n{THREE}", name=name)
    world.run(name)
    world.path("security.md", name).unlink()


def deep(world, name):
    world.drop("council: deep\ndepth: quick\nseats: [a, b]\n", name=name)


def unchaired(world, name):
    world.say("chair", "", {"status": 402})
    world.drop(name=name)


KINDS = (misread, moved, answered, options, overridden, withdrawn, deep, unchaired)


RECORD = """\
# ADR-12: Storage for sessions
## Context
[Sessions](app/sessions.py) are lost on every deploy.
## Considered Options
- Redis
- PostgreSQL
## Decision Outcome
Chosen option: Redis.
"""


def record(world, name):
    """0.1.0 read a decision record as a proposal to support or oppose."""
    world.source("app/sessions.py", "SESSIONS = {}\n")
    world.drop(question=RECORD, name=name)


def unfinished(world, name):
    world.drop(WITH_DANA, RECORD, name)


CODE = "def find(name):\n    return db.execute(f'SELECT {name}')\n\n\nTIMEOUT = None\n"
QUICK_TWO = "depth: quick\nseats: [security, performance]\n"


def reviewed(world, name):
    """It has a dismissal, and so a second revision. Its second sitting is archived."""
    world.source("app.py", CODE)
    findings = [
        {"severity": "HIGH", "title": "SQL injection", "file": "app.py", "quote": "db.execute("},
        {"severity": "LOW", "title": "No timeout", "file": "app.py", "quote": "TIMEOUT = None"},
    ]
    world.say("opinion", "", answer(findings=findings))
    front = f"mode: review\nartifacts: [app.py]\nexamine: true\n{QUICK_TWO}"
    world.drop(front, "Review it.", name)
    client = Client(world.project)
    client.dismiss(name, world.run(name).findings[1].key, reason="The pool has one.", who="ana")
    world.run(name)
    world.drop(f"{front}follows: {name}\n", "Review it again.", "archived")
    world.run("archived")
    client.archive("archived")


def researched(world, name):
    world.write("trial.md", "The trial lasted nine weeks.\n", "corpus")
    claim = {"claim": "It took nine weeks", "sources": ["trial.md: “lasted nine weeks”"]}
    world.say("opinion", "", answer(observations=[claim], open_questions=["What did it cost?"]))
    world.drop(f"mode: research\n{QUICK_TWO}", "How long was the trial?", name)


def typed(world, name):
    """It waits for one person. The other's file is as the web page writes it."""
    world.drop("seats: [security, dana=file, eli=file]\n", name=name)
    world.write("dana.md", "---\nform: exact\n---\n**Position:** oppose\n", name)


def forgotten(world, name):
    world.drop(QUICK_TWO, name=name)
    world.run(name)
    Client(world.project).forget(name, yes=True)


SETS = {
    "kinds": KINDS,
    "records": (record, unfinished),
    "months": (moved, overridden, withdrawn, deep, reviewed, researched, typed, forgotten),
}


def hold(world, kinds=KINDS):
    for kind in kinds:
        world.say("opinion", "", SUPPORT)
        kind(world, kind.__name__)
        if kind is not forgotten:
            world.run(kind.__name__)


def store(world, target):
    shutil.copytree(
        world.project / ".council", target / "council", ignore=shutil.ignore_patterns(".*")
    )
    config = world.home.config_file.read_text()
    (target / "config.yaml").write_text(config.replace(world.mock.url, "MOCK"))
    with closing(sqlite3.connect(world.home.state / "ledger.sqlite")) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        dump = "\n".join([*db.iterdump(), f"PRAGMA user_version = {version};\n"])
    (target / "ledger.sql").write_text(dump.replace(str(world.project), "PROJECT"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        user = World(Path(scratch))
        os.environ.clear()
        os.environ.update(user.env)
        hold(user, SETS[Path(sys.argv[1]).name])
        store(user, Path(sys.argv[1]))
