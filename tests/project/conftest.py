import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from councild.project import export
from councild.project.redaction.secrets import Redactor
from councild.project.repository.diff import compare
from councild.project.visibility import Visibility
from tests import system


class Project:
    """A real folder, with short ways to fill it, commit it and export it."""

    def __init__(self, root, target, redactor):
        self.root, self.target, self.redactor = root, target, redactor
        root.mkdir(parents=True, exist_ok=True)

    def within(self, name):
        return Project(self.root / name, self.target, self.redactor)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        environment = system.environment(self.target.parent, os.environ["PATH"])
        command = ["git", *identity, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.root, env=environment, encoding="utf-8")

    def commit(self, files):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.write(files)
        self.git("add", "--force", "--", *files)
        self.git("commit", "-qm", "Change")

    def build(self, *artifacts, diff=None, whole=True, room=400_000, **more):
        options = {"artifacts": artifacts, "diff": diff, "whole": whole, "room": room}
        return export.build(self.root, self.target, redactor=self.redactor, **options, **more)

    def changes(self, ref):
        return compare(Visibility(self.root, diff=ref), self.redactor.redact).patch

    def arm(self):
        """Make every setting that runs a program leave a file, and return that file's path."""
        if system.WINDOWS:
            pytest.skip(system.needs_shell.kwargs["reason"])
        trace = self.target.parent / "ran"
        script = self.target.parent / "program"
        script.write_text(f'#!/bin/sh\necho "$0 $*" >> {trace}\n')
        script.chmod(0o755)
        for key in (
            *("core.fsmonitor", "diff.external", "diff.x.textconv", "diff.x.command"),
            *("filter.a=b.clean", "filter.a=b.smudge", "filter.a=b.process"),
        ):
            self.git("config", key, script)
        self.git("config", "filter.a=b.required", "true")
        self.write({".git/info/attributes": "* diff=x\nb.py filter=a=b\n"})
        (self.root / ".git/hooks").mkdir(exist_ok=True)
        for hook in ("post-checkout", "post-index-change", "reference-transaction"):
            shutil.copy(script, self.root / ".git/hooks" / hook)
        return trace

    @property
    def exported(self):
        tree = self.target / "tree"
        return {path.relative_to(tree).as_posix() for path in tree.rglob("*") if not path.is_dir()}

    @property
    def pack(self):
        return (self.target / "pack.md").read_text()

    @property
    def patch(self):
        return (self.target / "diff.patch").read_text()

    @property
    def everything(self):
        return "".join(path.read_text() for path in self.target.rglob("*") if path.is_file())


@pytest.fixture(scope="session")
def redactor():
    return Redactor([], Path(tempfile.gettempdir()) / "councild-test-cache" / "councild")


@pytest.fixture
def project(tmp_path, redactor, monkeypatch):
    for name in ("HOME", system.HOME):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_COUNT"):
        monkeypatch.delenv(name, raising=False)
    return Project(tmp_path / "project", tmp_path / "export", redactor)
