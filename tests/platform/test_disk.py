"""Files that are held open, file systems that lack hard links, and links of either kind."""

import errno
import hashlib
import os
import subprocess

import pytest

from councild.model.base import Problem
from councild.model.call import Call
from councild.platform import InUse, disk
from councild.project import files as project_files
from councild.runtimes.api.tools import Workspace
from councild.store import folder
from councild.store.files import Files
from tests import system

OURS = hashlib.sha256(b"ours").hexdigest()
only_on_windows = pytest.mark.skipif(not system.WINDOWS, reason="only Windows behaves so")


def contents(root):
    found = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


@pytest.fixture(params=["as it is", "no hard links", "nor a careful rename"])
def files(request, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    if request.param != "as it is":
        monkeypatch.setattr("os.link", refuse)
    if request.param == "nor a careful rename":  # No file system knows this flag.
        monkeypatch.setattr(disk, "_RENAME_NOREPLACE", 1 << 20, raising=False)
    return Files(tmp_path)


def test_bytes_are_kept_as_they_are_and_no_name_is_taken_twice(files):
    data = "a\r\nb\n\x1a評議会".encode()
    assert files.create("reviews/ана.md", data)
    assert not files.create("reviews/ана.md", b"other")
    assert contents(files.root) == {"reviews/ана.md": data}
    assert files.read("reviews/ана.md") == project_files.read(files.root, "reviews/ана.md") == data


def test_a_replaced_file_is_kept_and_an_edited_one_stays(files):
    files.create("CHAIR.md", b"ours")
    assert files.replace("CHAIR.md", b"new", OURS, "history")
    assert contents(files.root) == {"CHAIR.md": b"new", "history/CHAIR.md": b"ours"}
    (files.root / "CHAIR.md").write_bytes(b"theirs")
    assert not files.replace("CHAIR.md", b"newer", OURS, "history")
    assert files.read("CHAIR.md") == b"theirs"


def test_an_editor_that_holds_a_file_open_loses_nothing(files):
    (files.root / "CHAIR.md").write_bytes(b"theirs")
    with (files.root / "CHAIR.md").open("ab") as editor:
        try:
            assert not files.replace("CHAIR.md", b"new", OURS, "history")
        except InUse as refusal:
            assert "CHAIR.md is open in another program" in str(refusal)
        editor.write(b", and more")
    assert b"theirs, and more" in contents(files.root).values()


@system.not_on_windows("there a rename always serves, so nothing is copied")
@pytest.mark.parametrize("files", ["nor a careful rename"], indirect=True)
def test_a_copy_that_fails_leaves_no_half_of_a_page(files, monkeypatch):
    def fsync(_):
        if (files.root / "a.md").exists():
            raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr("os.fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        files.create("a.md", b"whole")
    assert contents(files.root) == {}


def test_a_stamp_changes_with_a_save_that_keeps_the_size_and_the_date(tmp_path):
    file, draft = tmp_path / "a.md", tmp_path / "draft"
    for path, data in ((file, b"yes"), (draft, b"no!")):
        path.write_bytes(data)
        os.utime(path, (10**9, 10**9))
    before = disk.stamp(file)
    assert before == disk.stamp(file) and before[3] > before[2]
    draft.replace(file)
    assert disk.stamp(file) != before


def test_a_tree_with_read_only_files_is_removed(tmp_path):
    (tmp_path / "tree").mkdir()
    (tmp_path / "tree/object").touch(0o444)
    disk.remove_tree(tmp_path / "tree")
    assert not (tmp_path / "tree").exists()


def test_a_shared_login_is_one_file(tmp_path):
    (tmp_path / "login").write_bytes(b"old")
    disk.share(tmp_path / "login", tmp_path / "seat's")
    (tmp_path / "seat's").write_bytes(b"renewed")
    assert (tmp_path / "login").read_bytes() == b"renewed"


def test_nothing_is_reached_through_a_linked_folder(tmp_path):
    project, outside = tmp_path.resolve() / "project", tmp_path.resolve() / "outside"
    (link := project / ".council/s").parent.mkdir(parents=True)
    outside.mkdir()
    (outside / "CONTEXT.md").write_bytes(b"private")
    if system.WINDOWS:
        subprocess.run(["cmd", "/c", "mklink", "/J", link, outside], capture_output=True)
    else:
        link.symlink_to(outside)
    if not (link / "CONTEXT.md").exists():
        pytest.skip("Wine makes no junctions")
    assert folder.names(project) == []
    assert folder.Address(project, "s").context_file() is None
    assert [each.reason for each in project_files.walk(project)] == [project_files.SYMLINK]
    with pytest.raises(Problem, match="is a symlink"):
        Files(project).create(".council/s/CHAIR.md", b"ours")


@only_on_windows
@pytest.mark.parametrize("name", ["NUL", "con.md", "a.md:hidden", "a.md.", "C:a.md", "..\\a.md"])
def test_no_file_is_made_under_a_name_that_means_something_else(tmp_path, name):
    with pytest.raises(OSError, match="Windows allows no such name"):
        Files(tmp_path).create(name, b"ours")
    assert contents(tmp_path) == {}


@only_on_windows
def test_a_session_has_one_spelling(tmp_path):
    Files(tmp_path).create(".council/redis/context.md", b"Why?")
    found = [folder.Address(tmp_path, name).context_file() for name in ("redis", "Redis", "redis.")]
    assert found == ["context.md", None, None]


@only_on_windows
def test_a_model_reads_by_either_slash_and_reaches_no_device_or_stream(tmp_path):
    Files(tmp_path).create("src/a.py", b"x = 1\n")
    tools = Workspace(Call(shared="", task="", schema={}, workspace=tmp_path))
    assert "x = 1" in tools.read_file("src\\a.py")
    assert tools.files_read == {"src/a.py"}
    for path in ("NUL", "src/a.py::$DATA", ".git./config", "Q:\\a.py"):
        with pytest.raises(Problem, match="outside the project"):
            tools.read_file(path)
