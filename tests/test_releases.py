"""What a release stored opens whole in every later one.

Each folder of `releases/` is a user's project, ledger and configuration as that release left them,
with model-written opinions. It is never edited. `python -m tests.test_releases NAME` adds one.
"""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from councild.daemon import steering
from tests.sessions.test_kinds import BUG, LINE
from tests.world import THREE, World, answer

RELEASES = Path(__file__).with_name("releases")
WITH_DANA = "seats: [security, performance, {name: dana, runtime: file}]\n"


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.glob("*")))
def test_what_a_release_stored_opens_whole(world, release):
    stored = RELEASES / release
    shutil.copytree(stored / "council", world.project / ".council")
    config = (stored / "config.yaml").read_text()
    world.home.config_file.write_text(config.replace("MOCK", world.mock.url))
    world.home.state.mkdir(parents=True)
    with closing(sqlite3.connect(world.home.state / "ledger.sqlite")) as db:
        db.executescript((stored / "ledger.sql").read_text().replace("PROJECT", str(world.project)))
    before, chair = world.summary(), world.read("CHAIR.md")

    assert world.run().verdict == "FAIL"
    assert (
        world.summary().items() >= {k: before[k] for k in ("revision", "cost", "ranking")}.items()
    )
    assert world.read("CHAIR.md") == chair
    world.path("security.md", "t").unlink()
    world.run("t")
    assert (world.steer(steering.rerun, name="t").quorum.received, world.calls()) == (2, 0)
    world.write("dana.md", "Position: support", "t")
    assert (world.run("t").status, world.calls("opinion")) == ("decided", 0)


def store(world, target):
    world.source("db.py", f"{LINE}\n")
    world.drop(WITH_DANA, name="t")
    world.run("t")
    world.say("opinion", "", answer(findings=[BUG]))
    world.drop(f"mode: review\n{THREE}", "Review it.")
    world.run()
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
        store(user, RELEASES / sys.argv[1])
