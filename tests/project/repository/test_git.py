import shutil
import subprocess

import pytest

from councild.model.base import Problem
from councild.project.repository.checkout import tracked
from councild.project.repository.worktree import add as add_worktree
from tests import system


def test_tracked_ignores_letter_case_and_takes_names_literally(project):
    project.commit({".council/one/CONTEXT.md": "x"})
    trace = project.arm()
    assert tracked(project.root / ".council/one/context.md")
    assert tracked(project.root / ".council/One/CONTEXT.md")
    assert not tracked(project.root / ".council/two/CONTEXT.md")
    assert not tracked(project.root / ".council/*/CONTEXT.md")
    assert not trace.exists()


def test_with_no_repository_nothing_is_tracked_and_nothing_runs(project, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    assert not tracked(project.root / "CONTEXT.md")


def test_a_file_counts_as_tracked_when_git_cannot_say(project, monkeypatch):
    project.commit({"a": "x"})
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(project.root))
        assert tracked(project.root / "b")
    project.write({".git/index": "broken"})
    assert tracked(project.root / "b")


def test_a_worktree_leaves_out_private_files_without_deleting_them(project, tmp_path):
    system.link(project.root / "out", tmp_path)
    system.link(project.root / "in", "shop/a.py")
    project.commit(dict.fromkeys(["shop/a.py", "shop/.env", "CLAUDE.md", ".council/s/a.md"], "x"))
    project.git("add", "--all")
    project.commit({"b": "x"})
    project.write({"shop/a.py": "uncommitted"})
    index = (project.root / ".git/index").read_bytes()
    folder = add_worktree(project.root / "shop", tmp_path / "work", "council/x")
    assert folder == tmp_path / "work/shop"
    expected = {".git", "shop", "a.py", "b"} | ({"in"} if system.SYMLINKS else set())
    assert {path.name for path in folder.parent.rglob("*")} == expected
    assert (folder / "a.py").read_text() == "x"
    assert (project.root / ".git/index").read_bytes() == index
    assert project.git("-C", folder, "status", "--short", "--branch") == "## council/x\n"
    assert project.git("branch", "--show-current") == "main\n"


def test_adding_a_worktree_runs_nothing_and_a_second_call_keeps_the_work(project, tmp_path):
    project.commit({"a.py": "x"})
    trace = project.arm()
    folder = add_worktree(project.root, tmp_path / "work", "topic")
    (folder / "a.py").write_text("implemented")
    assert add_worktree(project.root, tmp_path / "work", "topic") == folder
    assert (folder / "a.py").read_text() == "implemented"
    assert not trace.exists()


@pytest.mark.parametrize("stage", ["branch", "registered", "locked", "no folder", "some files"])
def test_an_interrupted_worktree_is_finished(project, tmp_path, stage):
    project.commit({"a.py": "x", "b.py": "x"})
    work = tmp_path / "work"
    project.git("branch", "topic")
    if stage != "branch":
        project.git("worktree", "add", "-q", "--no-checkout", work, "topic")
    if stage == "locked":
        project.git("worktree", "lock", work)
    if stage == "no folder":
        shutil.rmtree(work)
    if stage == "some files":
        (work / "a.py").touch()
        project.write({".git/worktrees/work/index.lock": ""})
    add_worktree(project.root, work, "topic")
    assert (work / "a.py").read_text() == (work / "b.py").read_text() == "x"
    assert project.git("-C", work, "status", "--short") == ""


def test_a_worktree_is_refused_with_the_cause(project, tmp_path):
    def refused(cause, target="work", branch="topic"):
        with pytest.raises(Problem, match=cause):
            add_worktree(project.root, tmp_path / target, branch)

    refused("not in a git repository")
    project.git("init", "-q", "-b", "main")
    refused("no commit")
    project.commit({"a": "x"})
    refused("in use", branch="main")
    refused("name of a branch", branch="--force")
    refused("not empty", target="project", branch="main")
