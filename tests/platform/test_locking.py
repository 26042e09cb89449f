"""Locks, between real processes."""

import subprocess
import sys
from contextlib import closing

from councild.platform import disk, locking, processes
from tests import system
from tests.world import eventually

HOLDER = """
import pathlib, sys
from councild.platform import locking
lock = locking.lock_folder(pathlib.Path(sys.argv[1]))
print(bool(lock), flush=True)
sys.stdin.read()
"""


def test_many_may_share_a_lock_and_one_may_have_it(tmp_path):
    for take, path in ((locking.lock, tmp_path / "file"), (locking.lock_folder, tmp_path)):
        with closing(take(path, shared=True)), closing(take(path, shared=True)):
            assert (take(path), locking.is_locked(path)) == (None, False)
        with closing(take(path)):
            assert (take(path), take(path, shared=True)) == (None, None)
            assert locking.is_locked(path)
        assert not locking.is_locked(path)


def test_what_is_not_there_is_not_locked(tmp_path):
    assert locking.lock_folder(tmp_path / "gone") is None
    assert not locking.is_locked(tmp_path / "gone")


def test_a_lock_is_dropped_at_a_kill(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], **pipes) as holder:
        assert holder.stdout.readline().strip() == b"True"
        assert locking.lock_folder(tmp_path, shared=True) is None
        holder.kill()
        eventually(lambda: not locking.is_locked(tmp_path))
    with locking.waiting_for(tmp_path):
        assert locking.is_locked(tmp_path)


def test_a_lock_goes_with_its_folder(tmp_path):
    old, new = tmp_path.resolve() / "old", tmp_path.resolve() / "new"
    old.mkdir()
    with closing(locking.lock_folder(old)) as lock:
        assert lock.is_at(old)
        old.rename(new)
        old.mkdir()
        assert not lock.is_at(old)
        assert lock.whereabouts() == new or system.WINE  # Wine gives the name that it opened.
        assert (locking.is_locked(old), locking.is_locked(new)) == (False, True)


def test_an_orphan_holds_the_lock_for_its_life_and_can_delete_its_log(tmp_path):
    file, go, log = tmp_path / "lock", tmp_path / "go", tmp_path / "log"
    waits = """
print("here", file=sys.stderr, flush=True)
while not os.path.exists(sys.argv[1]): time.sleep(0.02)
os.unlink(sys.argv[2])
"""
    with closing(locking.lock(file)) as lock, disk.open_log(log) as stream:
        processes.start_orphan(lock, system.python(waits, go, log), stream)
    try:
        eventually(lambda: log.stat().st_size)
        assert locking.is_locked(file)
    finally:
        go.touch()
    eventually(lambda: not locking.is_locked(file) and not log.exists())
