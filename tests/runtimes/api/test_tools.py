import asyncio

import pytest

from councild.runtimes.api.tools import MAX_LINE, MAX_REPLY, Workspace
from tests import system
from tests.runtimes.attempts import call_in


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "project"
    (root / "app").mkdir(parents=True)
    (root / "app/db.py").write_bytes(b"one\r\ntwo\x0c\r\nkey = [REDACTED:key]  # caf\xe9 (a.*)\r\n")
    (root / ".git").write_text("gitdir: private")
    (tmp_path / "outside").write_text("private")
    system.link(root / "link", tmp_path / "outside")
    system.link(root / "up", tmp_path)
    return root


def workspace(root, writable=False):
    return Workspace(call_in(root.parent, workspace=root, writable=writable))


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
    "path",
    [
        "../outside",
        system.case(system.needs_symlinks, "link"),
        system.case(system.needs_symlinks, "up/outside"),
        "{parent}/outside",
        ".git",
        "app/../.GIT",
        "a\0",
    ],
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
    system.fifo(root / "pipe")
    (root / "binary").write_bytes(b"\0\1")
    (root / "huge").write_bytes(b"x" * (3 << 20))
    system.link(root / "loop", "loop")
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


def test_an_implementer_is_told_to_leave_a_secret_s_line_alone(root):
    space = workspace(root, writable=True)
    assert "secret" in use(space, "edit_file", path="app/db.py", old="key =", new="other =")
    assert "secret" in use(space, "write_file", path="app/db.py", text="key = 1")
    assert b"key = [REDACTED:key]" in (root / "app/db.py").read_bytes()


def test_only_a_file_whose_every_line_was_shown_is_read_whole(root):
    (root / "long").write_text("a line of it\n" * 2_000)
    (root / "wide").write_text("x" * (MAX_LINE + 1))
    (root / "short").write_text("one\ntwo\n")
    space = workspace(root)
    use(space, "search_files", text="two")
    use(space, "read_file", path="short", start_line=2)
    use(space, "read_file", path="wide")
    use(space, "read_file", path="long")
    assert (space.files_read, space.read_whole) == ({"app/db.py", "short", "wide", "long"}, set())
    use(space, "read_file", path="long", start_line=1_000)
    use(space, "read_file", path="short")
    assert space.read_whole == {"long", "short"}


def test_an_edit_keeps_the_files_line_endings_and_other_bytes(root):
    use(workspace(root, writable=True), "edit_file", path="app/db.py", old="one\ntwo", new="1\n2")
    assert (
        root / "app/db.py"
    ).read_bytes() == b"1\r\n2\x0c\r\nkey = [REDACTED:key]  # caf\xe9 (a.*)\r\n"
