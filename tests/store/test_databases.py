"""The ledger after a clean exit, and the search index as a cache that may be lost."""

import shutil
import sqlite3
from contextlib import closing, nullcontext

import pytest

from councild import Client
from councild.model.base import digest


def backed_up(world):
    """The statuses in a copy of `ledger.sqlite` alone."""
    copy = shutil.copy(world.home.state / "ledger.sqlite", world.user / "backup.sqlite")
    with closing(sqlite3.connect(copy)) as db:
        return [status for (status,) in db.execute("SELECT status FROM sessions")]


@pytest.mark.parametrize("is_shared", [False, True])
def test_the_ledgers_main_file_is_whole_after_a_command(world, is_shared):
    world.drop("depth: quick\n")
    with world.services() if is_shared else nullcontext():
        world.cli("run", "s")
        assert backed_up(world) == ["decided"]


def test_the_ledgers_main_file_is_whole_after_the_daemon(world):
    with world.serving():
        world.drop("depth: quick\n")
        world.until(status="decided")
    assert backed_up(world) == ["decided"]


def test_a_worker_leaves_the_main_file_whole(world):
    world.drop("depth: quick\n")
    Client(world.project).wait("s")
    assert backed_up(world) == ["decided"]


@pytest.mark.parametrize("kept", [0, 4096], ids=["header", "pages"])
def test_a_corrupt_search_index_is_rebuilt(world, kept):
    world.source(".council/corpus/note.md", "We chose Redis.\n")
    found = world.cli("search", "redis").stdout
    assert "note.md" in found
    index = world.home.cache / f"index-{digest(str(world.project), False)}.sqlite"
    index.write_bytes(index.read_bytes()[:kept].ljust(index.stat().st_size, b"x"))
    assert world.cli("search", "redis").stdout == found


def test_unredacted_indexes_of_the_first_release_are_removed(world):
    world.home.cache.mkdir(parents=True, exist_ok=True)
    old = world.home.cache / "search-0123456789abcdef.sqlite"
    old.write_text("A secret of another project.")
    world.cli("status")
    assert not old.exists()
