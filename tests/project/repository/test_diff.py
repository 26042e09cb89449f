import os

import pytest

from councild.model.base import Problem
from tests import system
from tests.project.made_up import KEY_LINES, PRIVATE_KEY, TOKEN


def test_the_diff_is_the_working_tree_against_the_merge_base(project):
    project.commit({"a.py": "old\n", "gone.py": "bye\n", "from.py": "same\n" * 9, "run": "x\n"})
    project.git("branch", "topic")
    project.commit({"later.py": "on main\n"})
    project.git("switch", "-q", "topic")
    project.commit({"done.py": "committed\n"})
    odd = "né 'w'.py" if system.WINDOWS else 'né "w".py'
    project.write({"a.py": "new\n", odd: "untracked"})
    (project.root / "gone.py").unlink()
    (project.root / "from.py").rename(project.root / "to.py")
    (project.root / "run").chmod(0o755)
    material = project.build(diff="main")
    moded = set() if system.WINDOWS else {"run"}
    assert set(material.sent) == {"a.py", "gone.py", "to.py", "done.py", odd} | moded
    expected = {"-old", "+new", "-bye", "+committed", "+untracked", "rename to to.py"}
    assert expected | {"new mode 100755" for _ in moded} <= set(project.patch.split("\n"))
    assert "@@ -1 +1 @@\n   -old\n1| +new\n" in project.pack
    assert not material.partial
    assert project.changes("main") == project.patch


def test_a_change_to_tracked_source_is_seen_whatever_its_folder_is_called(project):
    project.commit({"a.py": "x\n"})
    project.git("switch", "-qc", "topic")
    project.commit({"src/build/deploy.py": "run\n", "uv.lock": "x\n", "logo.png": b"\0"})
    project.write({"dist/out.js": "untracked\n"})
    material = project.build(diff="main")
    assert (material.sent, material.unseen) == (("src/build/deploy.py",), ())


@pytest.mark.parametrize(
    "content",
    [b"run()  # \0\n", "x = 1\n" * 300_000, "x\n" * 1_100_000],
    ids=["NUL", "long", "huge"],
)
def test_a_change_that_no_seat_gets_whole_is_unseen(project, content):
    project.commit({"a.py": "x\n", "b.py": "x\n"})
    project.write({"a.py": content, "b.py": "y\n"})
    assert project.build(diff="main").unseen == ("a.py",)


def test_no_change_is_empty(project):
    project.commit({"a.py": "x\n", "a.png": b"\0", ".gitignore": "*.log\n.env\n"})
    project.write({".council/s/CONTEXT.md": "Review", "a.log": "x", ".env": "x", "a.png": b"\0"})
    material = project.build(diff="main")
    assert (material.empty, material.partial, project.patch) == (True, False, "")


def test_secrets_and_private_files_stay_out_of_the_diff(project):
    private = {".env": "A=private one\n", ".npmrc": "private two\nprivate three\n"}
    project.commit(private | {".council/s/a.md": "private vote\n", "k.py": PRIVATE_KEY + "\nold\n"})
    project.commit({"t.py": f"a = '{TOKEN}'\n"})
    project.write({".env": "A=private four\n", "k.py": PRIVATE_KEY + "\nnew\n", "t.py": "a = 1\n"})
    project.git("mv", ".npmrc", "notes.txt")
    project.git("mv", ".council/s/a.md", "vote.md")
    project.write({"notes.txt": private[".npmrc"] + "more\n"})
    material = project.build(diff="HEAD")
    for text in (project.everything, project.changes("HEAD")):
        for secret in (TOKEN, *KEY_LINES, "private one", "private two", "private four", "e vote"):
            assert secret not in text
        assert "+new" in text
    assert material.partial
    assert material.redactions == {"private-key": 1, "github-token": 1}
    assert {".env", "notes.txt"} <= {omission.name for omission in material.omitted}


def test_a_private_file_that_is_moved_over_another_is_not_sent(project):
    kept = {".councilignore": "pay.txt\n", "like.txt": "Pay\n", "notes.txt": "Hello\n"}
    project.commit(kept | {"pay.txt": "Pay\nprivate sum\n"})
    project.git("mv", "-f", "pay.txt", "notes.txt")
    project.write({"like.txt": "Pay\nmore\n"})
    assert project.build(diff="HEAD").unseen == ("notes.txt",)
    assert "private sum" not in project.everything


def test_a_change_cannot_hide_its_own_files(project):
    project.commit({".gitignore": "*.log\n"})
    project.commit(
        {".gitignore": "evil.py\n", ".gitattributes": "* -diff\n", "evil.py": "attack()\n"}
    )
    project.write({"a.log": "x"})
    project.build(diff="HEAD~1")
    assert "+attack()" in project.patch
    assert "a.log" not in project.exported


@pytest.mark.parametrize(
    "name",
    [
        "node_modules/a.py",
        "py/a.py",
        "CLAUDE.md",
        ".mcp.json",
        ".claude/hooks/stop.sh",
        "pkg/.outputs/x.py",
        "a.png",
        "a.min.js",
    ],
)
def test_changed_text_that_no_export_may_hold_is_sent_in_the_diff(project, name):
    project.commit({"py/pyvenv.cfg": "x"})
    project.commit({name: f"run('{TOKEN}')\n"})
    material = project.build(diff="HEAD~1")
    assert (material.sent, material.unseen, material.routine) == ((name,), (), ())
    assert "+run('[REDACTED:github-token]')" in project.pack
    assert name not in project.exported


def test_a_subfolder_gets_only_its_own_changes(project):
    project.commit({"shop/a.py": "old\n", "other/b.py": "old\n"})
    project.write({"shop/a.py": "new\n", "other/b.py": "new\n", "other/c.py": "new\n"})
    assert project.within("shop").build(diff="main").sent == ("a.py",)
    assert "--- a/a.py\n+++ b/a.py" in project.patch


def test_git_runs_nothing_and_leaves_the_index_alone(project):
    project.commit({"a.py": "old\n", "b.py": "same\n"})
    project.write({"a.py": "new\n"})
    os.utime(project.root / "b.py", (1, 1))
    trace = project.arm()
    index = (project.root / ".git/index").read_bytes()
    assert project.build(diff="main").sent == ("a.py",)
    assert not trace.exists()
    assert (project.root / ".git/index").read_bytes() == index


@pytest.mark.parametrize(
    ("ref", "cause"),
    [("--output=x", "not a git ref"), ("main..HEAD", "not a git ref"), ("mian", "one of: main")],
)
def test_a_bad_ref_is_named(project, ref, cause):
    project.commit({"a.py": "x"})
    with pytest.raises(Problem, match=cause):
        project.build(diff=ref)


def test_a_diff_needs_a_repository_and_a_commit(project):
    with pytest.raises(Problem, match="needs a git repository"):
        project.build(diff="main")
    project.git("init", "-q")
    with pytest.raises(Problem, match="no commit"):
        project.build(diff="main")


@pytest.mark.parametrize(
    ("option", "advice"), [("--depth=1", "git fetch --unshallow"), ("--filter=blob:none", "lacks")]
)
def test_an_incomplete_clone_is_told_what_to_fetch(project, option, advice):
    project.commit({"a.py": "one\n"})
    project.commit({"a.py": "two\n"})
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", option, project.root.as_uri(), "clone")
    with pytest.raises(Problem, match=advice):
        project.within("clone").build(diff="HEAD~1")
