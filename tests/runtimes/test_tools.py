import asyncio
import os

import pytest

from councild.runtimes.tools import MAX_LINE, MAX_REPLY, Workspace
from tests.runtimes.attempts import call_in


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "project"
    (root / "app").mkdir(parents=True)
    (root / "app/db.py").write_bytes(b"one\r\ntwo\x0c\r\nkey = hunter2  # caf\xe9 (a.*)\r\n")
    (root / ".git").write_text("gitdir: private")
    (tmp_path / "outside").write_text("private")
    (root / "link").symlink_to(tmp_path / "outside")
    (root / "up").symlink_to(tmp_path)
    return root


def workspace(root, writable=False):
    def redact(text):
        return text.replace("hunter2", "[REDACTED]")

    return Workspace(call_in(root.parent, workspace=root, writable=writable, redact=redact))


def use(space, name, **arguments):
    (tool,) = (tool for tool in space.tools() if tool.name == name)
    return asyncio.run(tool.run(arguments))


def test_list_read_and_search_show_the_project_and_record_what_was_shown(root):
    space = workspace(root)
    assert use(space, "list_files") == "app/db.py"
    assert use(space, "search_files", text="private") == "No matches."
    assert use(space, "search_files", text="o.e") == "No matches."
    assert not space.files_read
    assert use(space, "search_files", text="(A.*)").startswith("app/db.py:3: key")
    assert use(space, "read_file", path="./app/db.py").startswith("1: one\n2: two\x0c\n3: key")
    assert use(space, "read_file", path="app/db.py", start_line="3").startswith("3: key")
    assert space.files_read == {"app/db.py"}


@pytest.mark.parametrize(
    "path", ["../outside", "link", "up/outside", "{parent}/outside", ".git", "app/../.GIT", "a\0"]
)
def test_no_tool_leaves_the_workspace_or_touches_git(root, path):
    space, path = workspace(root, writable=True), path.format(parent=root.parent)
    replies = [
        use(space, "list_files", path=path),
        use(space, "read_file", path=path),
        use(space, "search_files", path=path, text="private"),
        use(space, "write_file", path=path, text="changed"),
        use(space, "edit_file", path=path, old="private", new="changed"),
    ]
    assert all(reply.startswith("Error:") for reply in replies)
    assert (root.parent / "outside").read_text() == "private"
    assert (root / ".git").read_text() == "gitdir: private"


def test_what_is_not_a_text_file_is_refused_by_name(root):
    os.mkfifo(root / "pipe")
    (root / "binary").write_bytes(b"\0\1")
    (root / "huge").write_bytes(b"x" * (3 << 20))
    (root / "loop").symlink_to("loop")
    for name in ("pipe", "binary", "huge", "loop", "missing", "app"):
        reply = use(workspace(root), "read_file", path=name)
        assert reply.startswith("Error:")
        assert name in reply
    assert use(workspace(root), "search_files", text="one") == "app/db.py:1: one"


@pytest.mark.parametrize("arguments", [{}, {"path": 1}, {"path": "a", "x": 1}, {"self": 1}])
def test_wrong_arguments_get_a_reply(root, arguments):
    assert use(workspace(root), "read_file", **arguments).startswith("Error:")


def test_a_long_reply_says_that_it_was_cut(root):
    (root / "long").write_text("x" * 50_000 + "\nx" * 50_000)
    space = workspace(root)
    for reply in (use(space, "read_file", path="long"), use(space, "search_files", text="x")):
        assert len(reply) < MAX_REPLY + 2 * MAX_LINE
        assert "[line cut]" in reply
        assert "[There is more" in reply


def test_an_implementer_can_neither_see_nor_guess_nor_erase_a_secret(root):
    space = workspace(root, writable=True)
    assert "key = [REDACTED]" in use(space, "read_file", path="app/db.py")
    assert use(space, "search_files", text="hunt") == "No matches."
    assert use(space, "edit_file", path="app/db.py", old="hunt", new="hunt").startswith("Error:")
    assert "secret" in use(space, "write_file", path="app/db.py", text="key = [REDACTED]")
    assert b"hunter2" in (root / "app/db.py").read_bytes()


def test_an_edit_keeps_the_files_line_endings_and_other_bytes(root):
    use(workspace(root, writable=True), "edit_file", path="app/db.py", old="one\ntwo", new="1\n2")
    assert (root / "app/db.py").read_bytes() == b"1\r\n2\x0c\r\nkey = hunter2  # caf\xe9 (a.*)\r\n"
