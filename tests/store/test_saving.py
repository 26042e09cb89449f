"""Real ways of saving a file, against settling and against our own writes."""

import hashlib
import random
import shutil
import subprocess
import threading
import time

import pytest

from councild.store.files import Files
from tests import system
from tests.world import THREE, eventually, unless_in_use

VIM, SED = shutil.which("vim"), shutil.which("sed")


def with_vim(path):
    # In a temporary folder vim writes in place, unless `backupskip` is emptied.
    script = "set backupskip= backupcopy=no writebackup | %s/Support/Oppose/ | wq"
    subprocess.run([VIM, "-u", "NONE", "-N", "-es", "-c", script, path], check=True)


def with_sed(path):
    subprocess.run([SED, "-i", "s/Support/Oppose/", path], check=True)


def by_rename(path):
    path.with_suffix(".tmp").write_text(path.read_text().replace("Support", "Oppose"))
    path.with_suffix(".tmp").replace(path)


def by_delete_and_create(path):
    text = path.read_text()
    path.unlink()
    time.sleep(0.2)
    path.write_text(text.replace("Support", "Oppose"))


def slowly(path):
    with path.open("w") as file:
        for piece in ("Position: support", "\n\n## Revised", " position\n", "Oppose\n"):
            file.write(piece)
            file.flush()
            time.sleep(0.2)


def by_autosave(path):
    for number in range(30):
        path.write_text(f"Position: oppose\n\n{'word ' * number}")
        time.sleep(0.1)


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(with_vim, marks=pytest.mark.skipif(not VIM, reason="vim is not installed")),
        pytest.param(with_sed, marks=pytest.mark.skipif(not SED, reason="sed is not installed")),
        *(by_rename, by_delete_and_create, slowly, by_autosave),
    ],
)
def test_a_save_makes_one_revision_for_one_chair_call(world, save):
    world.configure(settle_seconds=1.5)
    world.drop(f"{THREE}depth: quick\n")
    with world.serving():
        world.until(status="decided")
        save(world.path("security.md"))
        summary = world.until(status="decided", revision=2)
    assert summary["tally"]["oppose"] == ["security"]
    assert world.calls("chair") == 2


def test_nothing_is_launched_for_a_file_that_lands_just_after_the_request(world):
    world.configure(settle_seconds=1.5)
    with world.serving():
        world.drop()
        time.sleep(0.2)
        world.write("security.md", "Position: support")
        eventually(lambda: world.path("CHAIR.md").exists())
    assert world.calls("opinion") == 2


@pytest.mark.usefixtures("every_core")
@pytest.mark.parametrize("in_place", [True, False])
def test_no_edit_is_lost_in_a_race_with_our_publishing(tmp_path, monkeypatch, in_place):
    monkeypatch.setattr("os.fsync", lambda _: None)  # It would only keep the two apart.
    chance = random.Random(1)
    for trial in range(200 if system.WINE else 2000):
        (folder := tmp_path / str(trial)).mkdir()
        (folder / "CHAIR.md").write_text("ours")
        start, delay = threading.Barrier(2), chance.uniform(0, 0.0005)

        def save(folder=folder, start=start, delay=delay):
            start.wait()
            time.sleep(delay)
            draft = folder / ("CHAIR.md" if in_place else "tmp")
            eventually(lambda: unless_in_use(draft.write_text, "theirs"))
            if not in_place:
                eventually(lambda: unless_in_use(draft.replace, folder / "CHAIR.md"))

        person = threading.Thread(target=save)
        person.start()
        start.wait()
        time.sleep(0.00025 - min(delay, 0.00025))
        Files(folder).replace("CHAIR.md", b"new", hashlib.sha256(b"ours").hexdigest(), "history")
        person.join()
        assert "theirs" in {page.read_text() for page in folder.rglob("*.md")}
        assert (folder / "CHAIR.md").exists()
        shutil.rmtree(folder)


def test_a_save_that_beats_us_to_the_file_stays_in_place(tmp_path):
    (tmp_path / "CHAIR.md").write_text("theirs")
    files = Files(tmp_path)
    assert not files.replace("CHAIR.md", b"new", hashlib.sha256(b"ours").hexdigest(), "history")
    assert not files.create("CHAIR.md", b"new")
    assert [page.read_text() for page in tmp_path.rglob("*") if page.is_file()] == ["theirs"]


@system.not_on_windows("Windows does not move a file that is open; tests/platform has what happens")
def test_a_write_through_a_descriptor_opened_earlier_is_kept(tmp_path):
    (tmp_path / "CHAIR.md").write_text("ours")
    with (tmp_path / "CHAIR.md").open("a") as editor:
        assert Files(tmp_path).replace(
            "CHAIR.md", b"new", hashlib.sha256(b"ours").hexdigest(), "history"
        )
        editor.write(" and theirs")
    assert (tmp_path / "history/CHAIR.md").read_text() == "ours and theirs"
