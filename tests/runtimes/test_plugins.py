"""Kinds from other packages, each installed as a real distribution in a temporary folder."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from councild.runtimes import registry
from tests import system
from tests.agent_clis import write

ROOT = Path(__file__).parents[2]
PROGRAM, PACKAGE, CONFIG, TASK = re.findall(
    r"```\w+\n(.*?)```", (ROOT / "docs/runtime-kinds.md").read_text(), re.S
)
ACME = r"""sys.stdin.buffer.read()
said = sys.argv[1], os.environ["ACME_API_KEY"]
print(r'{"answer": "Position: support\n\nWith %s and %s.", "cost": 0.25}' % said)
"""
KEY = "-".join(["made", "up", "key"])
TWO = "depth: quick\nchair: clerk\nseats: [security, operations]\n"


@pytest.fixture
def site(world):
    """The manual's package, as pip would leave it, and the program that it runs."""
    site, project = world.user / "site", tomllib.loads(PACKAGE)["project"]
    info = site / "councild_acme-1.0.dist-info"
    write(info / "METADATA", f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1.0\n")
    ((group, entries),) = project["entry-points"].items()
    write(info / "entry_points.txt", f"[{group}]\nacme = {entries['acme']}\n")
    write(site / "councild_acme.py", PROGRAM)
    system.install(world.programs / "acme", ACME)
    world.env |= {"PYTHONPATH": str(site), "ACME_API_KEY": KEY}
    write(world.home.config_file, CONFIG + "settle_seconds: 0\n")
    return site


def test_the_manuals_kind_holds_a_council_that_still_opens_once_it_is_uninstalled(world, site):
    world.drop(TWO)
    world.cli("run")
    report = world.summary()
    assert (report["status"], report["cost"]["usd"]) == ("decided", 0.5)
    assert "--model=acme-1" in world.read("security.md")
    assert KEY not in world.read("security.md")
    assert "subprocess (acme), not confined" in world.read("TRANSPARENCY.md")

    del world.env["PYTHONPATH"]
    verdict = world.read("CHAIR.md")
    world.cli("run")
    assert (world.summary()["status"], world.summary()["cost"]["usd"]) == ("decided", 0.5)
    assert world.read("CHAIR.md") == verdict
    assert "The kind `acme` is not installed" in world.cli("doctor", code=1).stdout


def test_the_manuals_task_answers(world, site):
    write(site / "councild_acme.py", TASK)
    write(site / "acme_sdk.py", "async def ask(prompt): return 'Position: support'")
    world.drop(TWO)
    world.cli("run")
    assert world.summary()["decision"]["outcome"] == "adopt"


def test_a_task_whose_sdk_is_missing_names_it_and_answers_once_it_is_installed(world, site):
    write(site / "councild_acme.py", TASK)
    world.drop(TWO)
    world.cli("run", code=3)
    words = "No module named 'acme_sdk'). Install that module"
    assert words in world.read("STATUS.md")
    assert "No module named 'acme_sdk'" in " ".join(world.cli("doctor", code=1).stdout.split())
    write(site / "acme_sdk.py", "async def ask(prompt): return 'Position: support'")
    world.cli("rerun", "s")
    assert world.summary()["decision"]["outcome"] == "adopt"


@pytest.mark.parametrize("function", ["job: Job) -> Launch:", "output: Output) -> Result:"])
def test_a_program_whose_sdk_is_missing_names_it(world, site, function):
    write(site / "councild_acme.py", PROGRAM.replace(function, f"{function}\n    import acme_sdk"))
    world.drop(TWO)
    world.cli("run", code=3)
    assert "acme_sdk" in world.read("STATUS.md")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import acme_sdk", "No module named 'acme_sdk'"),
        (PROGRAM.replace("    run=", "    check=lambda config: 1 / 0, run="), "ZeroDivisionError"),
    ],
    ids=["import", "check"],
)
def test_a_broken_kind_is_named_and_stops_no_other(world, site, source, words):
    write(site / "councild_acme.py", source)
    world.configure(runtimes={"mine": {"kind": "acme"}, "a": world.api("gpt-test")})
    world.drop(TWO)
    world.cli("run")
    assert (world.summary()["status"], world.summary()["runtimes_used"]) == ("decided", ["a"])
    shown = " ".join(world.cli("doctor", code=1).stdout.split())
    assert words in shown


def test_every_built_in_kind_is_registered_and_listing_them_imports_no_sdk():
    code = (
        "import json, sys; from councild.runtimes import registry;"
        "print(json.dumps([list(registry.installed()), list(sys.modules)]))"
    )
    kinds, modules = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    files = {path.stem for path in (ROOT / "councild/runtimes/kinds").glob("[a-z]*.py")}
    assert set(kinds) >= files
    assert {f"{registry.GROUP}.kinds.{name}" for name in files} <= set(modules)
    sdks = {"pydantic_ai", "openai", "anthropic", "google.genai", "mcp", "acp", "httpx2"}
    assert not {*sdks, "xllamacpp", "huggingface_hub", "genai_prices"} & set(modules)
