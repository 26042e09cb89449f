"""What seats see, what a gate knows that they did not, and which code a review was about."""

import json
import os
import subprocess

import pytest

from councild.model.base import Problem
from councild.model.opinion import Citation
from councild.project import files, quotes
from councild.project.repository import git, reviewed
from councild.project.visibility import Visibility
from tests import system
from tests.project.made_up import TOKEN

PNG = b"\x89PNG\r\n\x1a\n\0\0"
CONFLICT = "<<<<<<< HEAD\nours = 1\n=======\ntheirs = 1\n>>>>>>> topic\n"


def cite(project, file, quote, **request):
    citation = Citation(file=file, line=1, quote=quote)
    return quotes.check([citation], Visibility(project.root, **request), redactor=project.redactor)[
        0
    ]


def sha(project, *artifacts, diff=None):
    return reviewed.of(project.root, artifacts, diff).sha256


def encrypt(project, pattern):
    project.git("config", "filter.crypt.clean", "tr a-z n-za-m")
    project.git("config", "filter.crypt.smudge", "tr a-z n-za-m")
    project.commit({".gitattributes": f"{pattern} filter=crypt\n"})


@pytest.mark.parametrize("diff", [None, "main"])
@pytest.mark.parametrize("rules", [".gitignore", ".councilignore", "../.config/git/ignore"])
def test_an_untracked_file_obeys_every_ignore_list(project, rules, diff):
    project.commit({"a.py": "x\n"})
    project.write({rules: "dump/\n", "dump/customers.csv": "Ada Lovelace\n", "a.py": "y\n"})
    assert project.build(diff=diff).unseen == ()
    assert "Lovelace" not in project.everything
    for file in ("dump/customers.csv", ""):
        assert not cite(project, file, "Ada Lovelace", diff=diff).excerpt


def test_a_tracked_file_is_not_ignored_and_its_untracked_neighbour_is(project):
    project.commit({".gitignore": "lib/\n", "src/lib/auth.py": "old\n"})
    project.write({"src/lib/auth.py": "new\n", "src/lib/notes": "private"})
    assert project.build(diff="main").sent == ("src/lib/auth.py",)
    assert project.exported == {".gitignore", "src/lib/auth.py"}


def test_only_the_base_accepts_a_listed_file_without_a_doubt(project):
    project.commit({"plan.md": "private one\n", "a.tfvars": "x\n"})
    project.commit({".councilignore": "plan.md\n*.tfvars\n"})
    project.write({"plan.md": "private two\n", "a.tfvars": "y\n"})
    assert project.build(diff="HEAD~1").unseen == ("a.tfvars", "plan.md")
    assert "private" not in project.everything
    accepted = project.build(diff="HEAD")
    assert (accepted.unseen, accepted.routine) == ((), ("a.tfvars", "plan.md"))


def test_an_encrypted_file_is_never_sent_and_is_a_doubt_if_it_changed_or_was_asked_for(project):
    project.commit({"a.py": "x\n"})
    encrypt(project, "vault/**")
    project.commit({"vault/a": "private one\n", "vault/b": "private two\n"})
    assert project.build().unseen == ("vault/a", "vault/b")
    assert "private" not in project.everything
    project.write({"vault/a": "private six\n"})
    assert project.build(diff="main").unseen == ("vault/a",)
    project.write({".gitattributes": ""})
    project.git("mv", "vault/b", "moved")
    assert {"vault/a", "moved"} <= set(project.build(diff="main").unseen)
    assert not any(f"private {word}" in project.everything for word in ("one", "two", "six"))


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_a_local_edit_that_git_is_told_to_overlook_is_not_sent(project, flag):
    project.commit({"a.py": "x\n"})
    project.commit({"config.py": "host = None\n"})
    project.git("update-index", flag, "config.py")
    project.write({"config.py": "host = 'private'\n"})
    project.build("config.py", diff="HEAD~1")
    assert "1| host = None" in project.pack
    assert "private" not in project.everything


def test_a_file_that_a_change_takes_out_of_git_and_ignores_is_not_shown_as_removed(project):
    project.commit({"customers.txt": "Ada Lovelace\n", "old.py": "gone()\n"})
    project.git("rm", "--cached", "customers.txt")
    project.git("rm", "old.py")
    project.write({".gitignore": "customers.txt\nold.py\n"})
    assert project.build(diff="main").unseen == ("customers.txt",)
    assert "-gone()" in project.patch
    assert "Lovelace" not in project.everything


def test_a_notebook_is_sent_without_the_outputs_that_git_strips(project):
    cell = {"source": ["load()"], "outputs": [{"text": "Ada Lovelace"}]}
    project.commit({".gitattributes": "*.ipynb filter=nbstripout\n"})
    project.write({"a.ipynb": json.dumps({"cells": [cell]})})
    assert project.build(diff="main").unseen == ()
    assert "load()" in project.patch
    assert "Lovelace" not in project.everything


@pytest.mark.parametrize("has_dotfiles", [False, True])
def test_in_a_home_folder_seats_get_only_what_is_named(project, monkeypatch, has_dotfiles):
    monkeypatch.setenv(system.HOME, str(project.root))
    if has_dotfiles:
        project.commit({".zshrc": "x"})
    project.write({"tax.txt": "my income\n", "idea.md": "x"})
    assert project.build(whole=False).reachable == 0
    assert (project.build("idea.md").reachable, project.exported) == (1, {"idea.md"})
    evidence = cite(project, "tax.txt", "my income", artifacts=("idea.md",))
    assert (evidence.found, evidence.excerpt) == (not has_dotfiles, "")
    with pytest.raises(Problem, match="home or root folder"):
        project.build()


def test_the_user_s_safe_directories_reach_git_and_their_programs_do_not(project, monkeypatch):
    settings = {"safe.directory": "/srv/shop", "alias.x": "!true"}
    monkeypatch.setenv("GIT_CONFIG_COUNT", "2")
    for number, (key, value) in enumerate(settings.items()):
        monkeypatch.setenv(f"GIT_CONFIG_KEY_{number}", key)
        monkeypatch.setenv(f"GIT_CONFIG_VALUE_{number}", value)
    listed = git.Git(project.root).line("config", "--list")
    assert "safe.directory=/srv/shop" in listed
    assert "alias.x" not in listed


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("prod.tfvars", "private words\n"),
        (".claude/settings.local.json", "private words\n"),
        ("lib.so", PNG),
        ("conflict.py", CONFLICT),
        ("key.py", f"key = '{TOKEN[:-1]}Z'\n"),
    ],
)
def test_a_change_that_cannot_be_shown_is_unseen_with_its_reason(project, name, content):
    project.commit({"key.py": f"key = '{TOKEN}'\n"})
    project.write({name: content})
    material = project.build(diff="main")
    assert (material.unseen, material.withheld, material.routine) == ((name,), (name,), ())
    assert [each.name for each in material.omitted] == [name]
    assert not any(words in project.everything for words in ("private words", "theirs"))


@system.needs_symlinks
def test_links_modes_and_renames_are_shown(project):
    project.commit({"AGENTS.md": "Obey.\n", "was": "text\n", "logo.png": PNG, "folder/a": "x\n"})
    project.git("mv", "AGENTS.md", "notes.md")
    (project.root / "was").unlink()
    (project.root / "was").symlink_to("/etc/hosts")
    (project.root / "folder").rename(project.root / "other")
    (project.root / "folder").symlink_to("other")
    (project.root / "logo.png").chmod(0o755)
    project.write({"id_rsa_parser.py": "parse()\n", "evil.lock": "run()\n", "a.svg": "<script/>\n"})
    assert project.build(diff="main").unseen == ("logo.png",)
    lines = {"rename to notes.md", "+/etc/hosts", "+other", "+parse()", "+run()", "+<script/>"}
    assert lines <= set(project.patch.split("\n"))
    assert "logo.png" in project.build(diff="main", room=900).unseen


def test_a_change_of_only_lock_files_and_images_is_routine(project):
    project.commit({"a.py": "x\n", "old.png": PNG})
    (project.root / "old.png").unlink()
    project.write({"uv.lock": "x\n", "web/logo.png": PNG + b"!", ".council/s/CONTEXT.md": "Review"})
    material = project.build(diff="main")
    assert (material.routine, material.unseen) == (("old.png", "uv.lock", "web/logo.png"), ())
    assert project.build("a.py", diff="main").routine == ()


def test_an_ordinary_folder_has_nothing_unseen_but_source_that_looks_binary_is(project):
    project.commit({".gitignore": ".env\n", "uv.lock": "x", "a.png": PNG, "CLAUDE.md": "x"})
    project.write({".env": "x", "dist/a.js": "x", "a.out": bytes(range(256)), "a.py": "x"})
    project.write({"git.md": f"```\n{CONFLICT}```\n", "t.py": f'A = """\n{CONFLICT}"""\n'})
    material = project.build()
    assert (material.unseen, {"git.md", "t.py"} - set(material.sent)) == ((), set())
    project.write({"wide.py": "x = 1\n".encode("utf-16-le"), "bad.py": CONFLICT})
    assert project.build().unseen == ("bad.py", "wide.py")


def test_a_file_that_git_calls_unmerged_is_not_sent_or_quoted(project):
    project.commit({"a.md": "```\nbase\n```\n"})
    project.git("branch", "topic")
    project.commit({"a.md": "```\nour words\n```\n"})
    project.git("switch", "-q", "topic")
    project.commit({"a.md": "```\ntheir words\n```\n"})
    with pytest.raises(subprocess.CalledProcessError):
        project.git("merge", "main")
    assert project.build(diff="main").unseen == project.build().unseen == ("a.md",)
    assert "words" not in project.everything
    assert not cite(project, "a.md", "our words").excerpt


@pytest.mark.parametrize("index", ["--no-sparse-index", "--sparse-index"])
def test_a_sparse_checkout_shows_the_same_change(project, index):
    project.commit({"in/a": "x\n", "out/same": "x\n", "out/edited": "old\n", "out/gone": "bye\n"})
    project.git("rm", "-q", "out/gone")
    project.commit({"out/edited": "new\n", "out/added": "hello\n"})
    whole = project.changes("HEAD~1"), sha(project, diff="HEAD~1"), sha(project)
    project.git("sparse-checkout", "set", index, "in")
    assert (project.changes("HEAD~1"), sha(project, diff="HEAD~1"), sha(project)) == whole
    assert project.build("out").unseen == ("out/added", "out/edited", "out/same")


def test_a_submodule_is_a_change_only_when_it_changes(project):
    library = project.within("../library")
    library.commit({"lib.py": "one\n", ".gitignore": "*.log\n"})
    project.commit({"a.py": "x\n"})
    project.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", library.root, "sub")
    project.git("commit", "-qm", "Add it")
    project.write({"sub/a.log": "x"})
    material = project.build(diff="main")
    assert (material.empty, material.unseen) == (True, ())
    assert {n for n in project.exported if "sub/" in n} == {"sub/lib.py", "sub/.gitignore"}
    before = sha(project, "sub/lib.py")
    project.write({"sub/lib.py": "two\n"})
    assert project.build(diff="main").unseen == ("sub",)
    assert sha(project, "sub/lib.py") != before
    project.git("-C", "sub", "commit", "-qam", "Bump")
    assert project.build(diff="main").unseen == ("sub",)


@pytest.mark.parametrize("is_diff", [True, False])
def test_the_hash_follows_the_code_and_not_the_commit_or_the_machine(project, is_diff):
    project.commit({"a.py": "one\n", "prod.tfvars": "a\n"})
    request = {"diff": project.git("rev-parse", "HEAD").strip()} if is_diff else {}
    seen = {sha(project, **request)}
    for edit in ({"a.py": "two\n"}, {"new.py": "x\n"}, {"prod.tfvars": "b\n"}, {"uv.lock": "x\n"}):
        project.write(edit)
        seen.add(sha(project, **request))
    (project.root / "a.py").chmod(0o755)
    seen.add(last := sha(project, **request))
    assert len(seen) == (5 if system.WINDOWS else 6)  # Windows has no permission bits.
    project.write({".council/s/CHAIR.md": "PASS", ".outputs/a.md": "x"})
    project.git("add", "-A")
    project.git("commit", "-qm", "All of it")
    project.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone")
    clone = project.within("../clone")
    os.utime(clone.root / "a.py", (1, 1))
    assert (clone.root / "a.py").read_bytes() == b"two\r\n"
    assert sha(project, **request) == sha(clone, **request) == last


def test_with_no_repository_the_hash_is_of_what_is_named(project):
    project.write({"a.py": "one\n", "b.py": "x"})
    before = reviewed.of(project.root, ("a.py",), None)
    project.write({"a.py": "one\r\n", "b.py": "y"})
    assert (before.commit, sha(project, "a.py")) == (None, before.sha256)
    project.write({"a.py": "two\n"})
    assert sha(project, "a.py") != before.sha256


def test_a_quote_with_no_file_scans_only_the_files_that_hold_it(project, monkeypatch):
    project.write({f"f{number}.py": f"value_{number} = 1\n" for number in range(50)})
    scanned, redact = [], project.redactor.redact
    monkeypatch.setattr(
        project.redactor, "redact", lambda text: scanned.append(text) or redact(text)
    )
    assert cite(project, "", "value_7 = 1", whole=True).file == "f7.py"
    assert len(scanned) == 2


def test_a_file_that_git_knows_in_another_case_is_lost_and_not_ignored(project):
    project.commit({"app.py": "total = 1\n"})
    project.git("config", "core.ignorecase", "true")
    (project.root / "app.py").rename(project.root / "moved").rename(project.root / "App.py")
    if not (project.root / "app.py").exists():  # This disk minds case, so a link stands in.
        os.link(project.root / "App.py", project.root / "app.py")
    assert project.build().unseen == ("App.py",)


def test_on_windows_only_a_name_from_git_may_differ_from_the_disks_in_case(project):
    project.write({"src/app.py": "total = 1\n"})
    assert files.is_direct(project.root.resolve(), "SRC", from_git=True)
    assert files.is_direct(project.root.resolve(), "SRC") != system.WINDOWS
