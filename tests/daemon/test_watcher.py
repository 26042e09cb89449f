"""The watcher alone, on a real folder."""

import sys

import pytest

from councild.daemon.watcher import Watcher
from tests.world import eventually


@pytest.mark.skipif(sys.platform != "linux", reason="only inotify has a watch for each folder")
@pytest.mark.filterwarnings("ignore:Callback with id")  # That is watchdog losing the folder.
def test_a_folder_that_comes_back_from_a_new_archive_is_watched_anew(tmp_path):
    session, archived = tmp_path / ".council/s", tmp_path / ".council/archive/s"
    session.mkdir(parents=True)
    changed = []
    watcher = Watcher(tmp_path, changed.append)
    try:
        watcher.renew()
        archived.parent.mkdir()
        session.rename(archived)
        eventually(lambda: "s" in changed)
        assert not watcher.is_blind()
        watcher.renew()  # So that the way back is certain to be seen as one move.
        archived.rename(session)
        eventually(watcher.is_blind)
        watcher.renew()
        changed.clear()
        (session / "dana.md").write_text("Position: support")
        eventually(lambda: "s" in changed)
    finally:
        watcher.stop()
