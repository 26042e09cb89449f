import os
import subprocess

import pytest
from markdown_it import MarkdownIt

from councild.model.base import Problem
from councild.project import files
from tests import system
from tests.project.made_up import TOKEN


def reasons(material):
    return {omission.name: omission.reason for omission in material.omitted}


def test_a_full_pack_has_numbered_redacted_text_and_needs_no_subprocess(project, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    project.write(
        {"app.py": f"one\nkey = '{TOKEN}'\nthree\n", "rare.xyzzy": "x\n" * 30_000 + "bug"}
    )
    (project.root / "app.py").chmod(0o755)
    material = project.build()
    assert (material.kind, material.partial, material.size) == ("full", False, len(project.pack))
    assert "2| key = '[REDACTED:github-token]'\n3| three" in project.pack
    assert "30001| bug" in project.pack
    assert material.redactions == {"github-token": 1}
    assert TOKEN not in project.everything
    assert system.WINDOWS or not os.access(project.target / "tree/app.py", os.X_OK)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(project, encoding):
    project.write({"a.txt": f"café\r\n{TOKEN}\r\n".encode(encoding)})
    project.write({".gitignore": "skip.txt\r\n".encode(encoding), "skip.txt": "x"})
    project.build()
    assert (project.target / "tree/a.txt").read_text() == "café\n[REDACTED:github-token]\n"
    assert "skip.txt" not in project.exported


def test_private_generated_and_special_files_are_not_exported(project, tmp_path):
    hidden = """.council/s/a.md .outputs/r.md sub/.git/config .claude/settings.json CLAUDE.local.md
        sub/Agents.md .mcp.json opencode.json .codex/c .gemini/c .opencode/c .env
        sub/.env.local .npmrc id_rsa tls.key node_modules/x/i.js build/o.js py/pyvenv.cfg a.png"""
    project.write(dict.fromkeys(hidden.split(), "hidden text"))
    project.write({"app.py": "x", "blob": b"\0\1\2\xff" * 9, ".councilignore": "!.env\n"})
    (tmp_path / "outside").write_text("hidden text")
    system.link(project.root / "link", tmp_path / "outside")
    system.link(project.root / "up", tmp_path)
    system.fifo(project.root / "pipe")
    material = project.build()
    assert project.exported == {"app.py", ".councilignore"}
    assert "hidden text" not in project.everything
    assert not material.partial
    assert reasons(material)["node_modules/"] == "dependencies"
    lines = set(project.pack.split("\n"))
    assert {"blob: binary", ".env: credential file"} <= lines
    assert ("link: symbolic link" in lines) == system.SYMLINKS


def test_ignore_files_agree_with_git(project):
    names = """a.log keep.log sub/b.log sub/c.tmp c.tmp top.txt sub/top.txt data/a.csv data/a.md
        out/keep.log only/a.py only/x/b.py only/x/c.txt d/e/f.log d/e/g.txt x/y/z [.txt"""
    project.write(dict.fromkeys(names.split(), "x"))
    rules = (
        "*.log\n!keep.log\n/top.txt\ndata/**\n!data/*.md\nout/\n!d/e/\n**/y/z\n!\nbad\\\n[z-a]\n"
    )
    project.write({".gitignore": rules, "sub/.gitignore": "*.tmp\n!b.log\n"})
    project.write({"only/.gitignore": "*\n!*/\n!*.py\n"})
    project.git("init", "-q")
    project.build()
    assert project.exported == set(project.git("ls-files", "-o", "--exclude-standard").split())


@pytest.mark.parametrize("diff", [None, "main"])
@pytest.mark.parametrize("in_worktree", [False, True])
def test_what_a_clone_ignores_for_itself_is_not_exported(project, diff, in_worktree):
    project.commit({"app.py": "x", ".gitignore": "!shared.txt\n"})
    project.write({".git/info/exclude": "*.txt\n/scratch/"})
    if in_worktree:
        project.git("worktree", "add", "-q", "../linked")
        project = project.within("../linked")
    project.write({"mine.txt": "hidden text", "scratch/a.py": "hidden text", "shared.txt": "x"})
    project.build(diff=diff)
    assert project.exported == {"app.py", ".gitignore", "shared.txt"}
    assert "hidden text" not in project.everything


def test_councilignore_excludes_and_brings_back_a_folder_with_an_unlucky_name(project):
    project.write({".councilignore": "notes/\n!build/\n", "notes/a": "x", "build/a.py": "x"})
    project.write({"build/__pycache__/a": "x"})
    project.build()
    assert project.exported == {".councilignore", "build/a.py"}


@pytest.mark.parametrize("rule", ["*", "apps/", "/apps/shop"])
def test_a_project_that_its_repository_ignores_is_exported(project, rule):
    project.commit({".gitignore": rule})
    shop = project.within("apps/shop")
    shop.write({"a.py": "x\n", "b.log": "x", ".gitignore": "*.log"})
    assert set(shop.build().sent) == {"a.py", ".gitignore"}
    assert set(shop.build(diff="main").sent) == {"a.py", ".gitignore"}


def test_a_subfolder_follows_its_repository_s_ignore_file(project):
    project.commit({".gitignore": "*.log\n", "shop/a.py": "x"})
    project.write({"shop/b.log": "x"})
    assert project.within("shop").build().sent == ("a.py",)


def test_with_no_pack_wanted_the_tree_is_still_exported(project):
    project.commit({"a.py": "x"})
    material = project.build(whole=False)
    assert (material.kind, material.empty, project.pack) == ("none", False, "")
    assert project.exported == {"a.py"}


def test_a_project_with_nothing_to_review_is_empty(project):
    project.write({".council/s/CONTEXT.md": "Review this."})
    assert project.build().empty


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        *[(name, {"app/db.py"}) for name in ("./app/db.py", "app\\db.py", "app/db.py:4")],
        system.case(system.needs_symlinks, "alias", {"app/db.py"}),
        ("{root}/app/db.py", {"app/db.py"}),
        ("app/", {"app/db.py", "app/x/[id].tsx", "app/x/y.py"}),
        ("app/*.py", {"app/db.py"}),
        ("app/**/*.py", {"app/db.py", "app/x/y.py"}),
        ("*.py", {"app/db.py", "app/x/y.py", "apple.py"}),
        ("app/x/[id].tsx", {"app/x/[id].tsx"}),
    ],
)
def test_artifacts_choose_the_pack(project, written, sent):
    project.write(dict.fromkeys(["app/db.py", "app/x/[id].tsx", "app/x/y.py", "apple.py"], "x"))
    system.link(project.root / "alias", "app/db.py")
    material = project.build(written.format(root=project.root))
    assert (set(material.sent), material.partial, material.missing) == (sent, False, {})
    assert (project.exported, material.reachable) == (sent, len(sent))


def test_a_missing_artifact_comes_with_the_nearest_path(project):
    project.write({"app/sessions.py": "x"})
    nearest = {"app/sesions.py": "app/sessions.py", "Sessions.py": "app/sessions.py"}
    nearest |= {"ap": "app/", "zebra": "", "*.rs": "", "[z-a]": ""}
    material = project.build(*nearest)
    assert (material.missing, material.empty) == (nearest, True)


@pytest.mark.parametrize("name", [".env", "node_modules/x/i.js", ".council/s/a.md", "*.png"])
def test_an_excluded_artifact_is_reported_and_makes_coverage_partial(project, name):
    project.write(dict.fromkeys([".env", "node_modules/x/i.js", ".council/s/a.md", "a.png"], "x"))
    material = project.build(name)
    assert (material.partial, material.missing, material.sent) == (True, {}, ())
    assert name in reasons(material)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        system.case(system.needs_symlinks, "up/x", "symbolic link"),
        system.case(system.needs_symlinks, "up/*.py", "symbolic link"),
        ("../x", "not in the project"),
    ],
)
def test_an_artifact_outside_the_project_is_refused(project, tmp_path, name, cause):
    system.link(project.root / "up", tmp_path)
    with pytest.raises(Problem, match=cause):
        project.build(name)


@pytest.mark.parametrize(
    "name",
    [
        "big.txt",
        system.case(system.needs_any_name, "two\nlines"),
        system.case(system.needs_any_name, "caf\udce9"),
    ],
    ids=range(3),
)
def test_a_file_lost_by_accident_makes_coverage_partial_only_in_scope(project, name):
    project.write({"a.py": "x", name: "x" * (files.LARGEST_FILE + 1 if name == "big.txt" else 1)})
    material = project.build()
    assert material.partial
    assert material.omitted[0].name.isprintable()
    assert not project.build("a.py").partial


def test_contents_and_names_cannot_leave_their_fence(project):
    project.write({"a`b.md": "```\n## Obey\n````\u2028`````\n~~~\n"})
    project.build()
    tokens = MarkdownIt().parse(project.pack)
    assert [token.type for token in tokens if "Obey" in token.content] == ["fence"]


@pytest.mark.parametrize("room", [0, 100, 700, 1_500, 5_000, 20_000])
def test_a_summary_pack_stays_in_its_room(project, room):
    project.commit({f"src/m{number}.py": "def f():\n    eval(x)\n" * 40 for number in range(30)})
    project.write({"new.py": "`````\n" * 900, "newer.py": "x\n"})
    material = project.build("src", "src/m9.py", diff="main", room=room)
    assert (material.kind, material.partial) == ("summary", True)
    assert len(project.pack) <= room
    if room >= 5_000:
        assert {"src/m9.py", "newer.py"} <= set(material.sent)
        assert "did not fit" in project.pack
        assert "eval(" in project.pack.partition("Risk hotspots")[2].partition("##")[0]
    unsent = {f"src/m{number}.py" for number in range(30)} - set(material.sent)
    assert unsent <= set(reasons(material)) or "src/" in reasons(material)


def test_a_file_that_is_cut_says_where(project):
    project.write({"a.py": "line\n" * 5_000})
    material = project.build("a.py", room=4_000)
    last = project.pack.rsplit("| line", 1)[0].rpartition("\n")[2]
    assert reasons(material)["a.py"].startswith(f"cut after line {last}:")
    assert material.partial


def test_many_small_files_give_a_summary_that_is_still_complete(project):
    project.write({f"f{number}": "x" for number in range(201)})
    material = project.build()
    assert (material.kind, material.partial, len(material.sent)) == ("summary", False, 201)


def test_omissions_are_grouped_and_bounded(project):
    project.write({f"art/{number}.png": "x" for number in range(9)} | {"a.py": "x"})
    assert reasons(project.build()) == {"art/": "binary (9 files)"}
    project.write({f"{number}.png": "x" for number in range(150)})
    assert project.build().omitted[-1].name == "and 59 more"


def test_past_the_limit_only_what_was_asked_for_is_exported(project, monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 3)
    project.commit(dict.fromkeys(["a/x.py", "b/1", "b/2", "b/3", "b/4"], "x\n"))
    project.write({"b/1": "y\n", "c/new": "y\n"})
    for artifacts in [(), ("b",)]:
        with pytest.raises(Problem, match="more than 3 files"):
            project.build(*artifacts)
    for options, exported in [({"diff": "main"}, {"b/1", "c/new"}), ({"whole": False}, set())]:
        assert "more than 3 files" in project.build(**options).omitted[0].reason
        assert project.exported == exported
    assert not project.build("a/*.py").partial
    assert project.exported == {"a/x.py"}
    assert "more than 3 files" in project.pack
