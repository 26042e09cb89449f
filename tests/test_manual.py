"""The manual's commands print what its pages show, and its generated pages are current.

A page is followed from top to bottom, in a folder that holds `examples/` as a clone does:

- A `console` block's commands are run by a shell. In their output, `…` stands for any lines or for
  the rest of a line, and dates, hashes, sizes and dollars may differ.
- A `python` block is run if a `text` block follows it, which is what it prints.
- A block after "Save this as `PATH`:" is saved there.
- `<!-- models: REPLAY [SITTING] -->` enables three runtimes, which give the answers recorded in
  tests/replays. Until then, no runtime is enabled.
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path

import jsonschema
import pytest
import typer
import yaml

from councild.cli import app
from scripts.generate import generated
from tests.world import FAMILIES

ROOT = Path(__file__).parents[1]
SCHEMA = json.loads((ROOT / "councild/report.schema.json").read_text(encoding="utf-8"))
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "examples/README.md")
}
STEP = re.compile(
    r"^<!-- models: (?P<replay>[^\n]+) -->$"
    r"|[Ss]ave this as `(?P<path>[^`]+)`:\n\n```\w*\n(?P<text>.*?)^```$"
    r"|^```console\n(?P<console>.*?)^```$"
    r"|^```python\n(?P<python>(?:(?!^```).)*)^```\n\n```text\n(?P<printed>.*?)^```$",
    re.M | re.S,
)
SESSION = r"\d{4}-\d\d-\d\d-[a-z-]+-[0-9a-f]{4}\b"
VARYING = (SESSION, r"\d{4}-\d\d-\d\d", r"\b[0-9a-f]{12,}\b", r"\$\d+\.\d+", r"\b\d+(?:,\d{3})+")
TOOLS = ("cp", "grep", "head", "mkdir", "rm")


def match(shown, printed):
    """Return what was printed in place of each part that varies, or None if the rest differs."""
    pattern, varying = "", []
    for line in shown.splitlines():
        if line == "…":
            pattern += r"(?:.*\n)*?"
            continue
        for number, part in enumerate(re.split(f"({'|'.join(VARYING)})", line)):
            if number % 2:
                varying.append(part)
                pattern += f"({next(each for each in VARYING if re.fullmatch(each, part))})"
            else:
                pattern += re.escape(part).replace("…", ".*")
        pattern += r" *\n"
    found = re.fullmatch(pattern, printed)
    return found and dict(zip(varying, found.groups(), strict=True))


class Reader:
    """Someone who follows a page, and ends a session's name as their own run printed it."""

    def __init__(self, world):
        self.world, self.folder, self.code = world, world.project, 0
        self.ends, self.wrong = {}, []
        world.configure(runtimes={})
        (world.project / "examples").symlink_to(ROOT / "examples")
        (world.user / ".gitconfig").write_text("[user]\nname = You\nemail = you@example.org\n")
        programs = Path(world.env["PATH"])
        for tool in TOOLS:
            (programs / tool).symlink_to(shutil.which(tool, path=os.defpath))
        command = programs / "councild"
        command.write_text(f'#!/bin/sh\nexec {world.forks.python} -P -m councild "$@"\n')
        command.chmod(0o700)

    def follow(self, page):
        for step in STEP.finditer(page):
            if step["replay"]:
                self.seat_models(*step["replay"].split())
            elif step["path"]:
                (path := self.folder / step["path"]).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(step["text"], encoding="utf-8")
            elif step["python"]:
                with chdir(self.folder), redirect_stdout(io.StringIO()) as printed:
                    exec(step["python"], {"__name__": "__main__"})
                self.compare(step["python"], step["printed"], printed.getvalue())
            else:
                for typed in re.split(r"(?m)^\$ ", step["console"])[1:]:
                    command, _, shown = typed.partition("\n")
                    self.compare(command, shown, self.type(command))

    def seat_models(self, replay, sitting="answers"):
        runtimes = {
            name: self.world.api(model, price={"input": 3, "output": 15})
            for name, model in FAMILIES.items()
        }
        self.world.configure(runtimes=runtimes)
        recorded = (ROOT / f"tests/replays/{replay}.yaml").read_text(encoding="utf-8")
        for stage, seats in yaml.load(recorded, yaml.CSafeLoader)[sitting].items():
            for seat, texts in seats.items():
                self.world.say(stage, seat, *map(billed, texts))

    def type(self, command):
        for shown, real in self.ends.items():
            command = command.replace(shown, real)
        place = self.world.user / ".folder"
        done = subprocess.run(
            ["sh", "-c", f"trap 'pwd > {place}' EXIT; (exit {self.code}); {command}"],
            cwd=self.folder, env=self.world.env, encoding="utf-8", timeout=300,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        self.code, self.folder = done.returncode, Path(place.read_text().strip())
        return done.stdout

    def compare(self, command, shown, printed):
        if (real := match(shown, printed)) is None or "Traceback" in printed:
            self.wrong.append(f"$ {command}\n{printed}--- but the page shows:\n{shown}")
        else:
            self.ends |= {x[-5:]: real[x][-5:] for x in real if re.match(SESSION, x)}


def billed(text):
    """An answer whose tokens are counted from the text, so that the costs shown are plausible."""

    def step(asked):
        usage = {"prompt_tokens": len(asked.prompt) // 4, "completion_tokens": len(text) // 4}
        return {"text": text, "usage": usage | {"total_tokens": sum(usage.values())}}

    return step


@pytest.mark.skipif(os.name == "nt", reason="The manual's commands are for a POSIX shell.")
@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if STEP.search(text)])
def test_a_page_shows_what_its_commands_print(world, monkeypatch, page):
    reader = Reader(world)
    monkeypatch.setattr(sys, "executable", world.forks.python)
    reader.follow(PAGES[page])
    if reader.wrong:
        pytest.fail("\n".join(reader.wrong), pytrace=False)
    for report in reader.folder.glob(".outputs/*/*.json"):
        jsonschema.Draft202012Validator(SCHEMA).validate(json.loads(report.read_bytes()))


def test_output_may_differ_only_in_what_varies():
    shown = "…\nOn 2030-01-07, FAIL: …\nCost: $0.10\n"
    assert match(shown, "Wait.\nOn 2031-02-08, FAIL: 2 findings\nCost: $3.25\n")
    assert match(shown, "On 2030-01-07, PASS: 2 findings\nCost: $0.10\n") is None
    assert match(shown, "On 2030-01-07, FAIL: 2 findings\nCost: $0.10\nAnd more.\n") is None


def test_every_command_and_flag_that_a_page_names_exists():
    root = typer.main.get_command(app)
    for page, text in PAGES.items():
        shell = "".join(re.findall(r"(?ms)^```sh\n(.*?)^```", text))
        for line in re.findall(r"`councild ([^`]+)", text) + re.findall(
            r"(?m)^councild ([^#\n]+)", shell
        ):
            command, words = root, line.split()
            while hasattr(command, "commands") and words and words[0].isalpha():
                assert words[0] in command.commands, f"{page} names `councild {line}`"
                command = command.commands[words.pop(0)]
            flags = {flag for each in command.params for flag in each.opts + each.secondary_opts}
            named = set(re.findall(r"--[a-z-]+", line))
            assert named <= {"--help", *flags}, f"{page} names `councild {line}`"


def test_every_configuration_that_a_page_shows_loads(world):
    for shown in re.findall(r"(?ms)^```yaml\n(.*?)^```", "".join(PAGES.values())):
        world.home.config_file.write_text(shown, encoding="utf-8")
        assert set(world.home.config().runtimes) == set(yaml.safe_load(shown).get("runtimes", ()))


def test_the_generated_files_are_current():
    stale = [
        path
        for path, text in generated().items()
        if (ROOT / path).read_text(encoding="utf-8") != text
    ]
    assert not stale, "run `python scripts/generate.py`"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_links_and_named_tests_exist():
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("*.py"))
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    wrong = []
    for page, text in (PAGES | {"CHANGELOG.md": changelog}).items():
        prose = re.sub(r"(?ms)^```\w+$.*?^```$", "", text)  # An example's links are its own.
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", prose):
            target = (ROOT / page).parent / path if path else ROOT / page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                wrong.append(f"{page} links to {path}#{anchor}")
        named = re.findall(r"`(test_\w+)`", text)
        wrong += [f"{page} names {name}" for name in named if f"def {name}(" not in tests]
    assert not wrong
