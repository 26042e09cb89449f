"""Whole councils on the real agent CLIs, with their models mocked, and on a real tiny model."""

import json
import os

import jsonschema
import pytest

from tests import agent_clis
from tests.council.test_kinds import BUG, LINE
from tests.test_manual import SCHEMA
from tests.world import answer, eventually

GGUF = os.environ.get("COUNCILD_TEST_GGUF")


@agent_clis.needs_clis
def test_a_deep_council_across_four_clis_survives_the_daemons_death(world):
    runtimes = {}
    for kind in agent_clis.KINDS:
        (world.user / kind).mkdir()
        runtimes[kind] = agent_clis.runtime(kind, world.mock.url, world.user / kind)
    world.configure(
        runtimes={kind: config | {"concurrency": 1} for kind, config in runtimes.items()}
    )
    world.source("db.py", f"{LINE}\n")
    world.say("opinion", "", answer(findings=[BUG]) | {"delay": 1})
    world.drop("mode: review\ncouncil: deep\n", "Review it for security.")
    with world.serving() as daemon:
        eventually(lambda: world.calls() >= 5, 300)
        daemon.kill()
    assert not world.path("CHAIR.md").exists()
    with world.serving():
        eventually(lambda: world.summary()["status"] != "running", 900)
    (record,) = (world.project / ".outputs/council").glob("*.json")
    report = json.loads(record.read_text())
    jsonschema.validate(report, SCHEMA)
    assert [seat["bridge_status"] for seat in report["seats"]] == ["COMPLETED"] * 4
    assert (report["verdict"], report["toolchains_used"]) == ("FAIL", list(agent_clis.KINDS))
    assert report["cost"]["calls"] == world.calls() == 4 * (1 + 4) + 2 + 1 + 1


@pytest.mark.skipif(not GGUF, reason="COUNCILD_TEST_GGUF does not name a tiny model")
def test_a_whole_council_on_an_embedded_model_is_labelled_small(world):
    world.configure(runtimes={"offline": {"kind": "local", "model": GGUF}})
    world.drop("depth: quick\nseats: [database, operations]\n")
    report = world.run()
    # So small a chair may only repeat the form that it was given, and then the clerk stands in.
    assert report.status in ("decided", "partial")
    assert (report.quorum.received, report.cost.usd) == (2, 0)
    assert "Small-model council" in world.read("CHAIR.md").split("##")[0]
