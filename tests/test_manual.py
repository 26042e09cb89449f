"""The examples run as their page says, and the generated files are current."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import jsonschema
import pytest

from scripts.generate import generated
from tests.world import answer

ROOT = Path(__file__).parents[1]
SCHEMA = json.loads((ROOT / "councild/report.schema.json").read_text())
EXAMPLES = dict(
    re.findall(r"## `(.+?)`\n.*?```sh\n(.*?)```", (ROOT / "examples/README.md").read_text(), re.S)
)


@pytest.mark.parametrize(
    ("example", "codes", "headline", "calls"),
    [
        (
            "code-review",
            [0],
            "FAIL: 5 findings (1 critical, 1 high, 1 medium, 1 low, 1 unverified)",
            0,
        ),
        ("architecture-decision", [4, 0, 0], "Adopt", 7),
        ("deep-council", [0, 0], "CONCERNS: 1 finding (1 high)", 19),
        ("research", [0, 0, 0], "The backup API is safe", 16),
    ],
)
def test_an_example_runs_and_its_reports_fit_the_schema(world, example, codes, headline, calls):
    shutil.copytree(ROOT / "examples" / example, world.project, dirs_exist_ok=True)
    finding = {
        "severity": "HIGH",
        "title": "A shell runs the name",
        "file": "upload.py",
        "quote": "shell=True",
    }
    said = {
        "deep-council": {"findings": [finding]},
        "research": {"observations": [{"claim": "The backup API is safe"}]},
    }
    world.say("opinion", "", answer(**said.get(example, {"position": "support", "risks": ["x"]})))
    for line, code in zip(EXAMPLES[example].splitlines(), codes, strict=True):
        if line.startswith("councild"):
            world.cli(*shlex.split(line)[1:], code=code)
        else:
            subprocess.run(
                line, shell=True, cwd=world.project, env={"PATH": os.defpath}, check=True
            )
    reports = [
        *world.project.glob(".council/*/summary.json"),
        *world.project.glob(".outputs/*/*.json"),
    ]
    for report in map(json.loads, map(Path.read_text, reports)):
        jsonschema.validate(report, SCHEMA)
        assert report["headline"] == headline
    assert reports
    assert world.calls() == calls


def test_the_readme_quotes_a_real_chair(world):
    shutil.copytree(ROOT / "examples/code-review", world.project, dirs_exist_ok=True)
    world.run("shop-review")
    excerpt = re.search(r"```markdown\n(.*?)\n```", (ROOT / "README.md").read_text(), re.S)[1]
    real = world.read("CHAIR.md", "shop-review").splitlines()
    assert [line for line in excerpt.splitlines() if line not in ("…", *real)] == []


def test_the_generated_files_are_current():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text() != text]
    assert not stale, "run `python scripts/generate.py`"


def test_links_and_named_tests_exist():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py"))
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / "examples/README.md"):
        text = page.read_text()
        prose = re.sub(r"(?ms)^```markdown$.*?^```$", "", text)  # An example's links are its own.
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
        for name in re.findall(r"`(test_\w+)`", text):
            assert f"def {name}(" in tests, f"{page.name} names {name}"
