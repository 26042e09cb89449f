"""A token that only the full scanner knows is in nothing that we write or send."""

import pytest

from councild.client import steering, writing
from councild.model.base import Problem
from tests import system
from tests.project.made_up import noise
from tests.world import THREE, answer

SECRET = "dop_v1_" + noise(64, "0123456789abcdef")
CORE = SECRET[12:50]


def written(world, *but):
    ours = [*world.project.glob(".*/**/*"), *world.home.state.rglob("*"), world.user / "told"]
    files = (path for path in ours if path.is_file() and path.name not in but)
    return [path for path in files if CORE.encode() in path.read_bytes()]


def test_it_is_redacted_wherever_it_comes_from(world):
    world.configure(
        notify={
            "command": system.python(
                "open(sys.argv[1], 'ab').write(sys.stdin.buffer.read())", world.user / "told"
            )
        }
    )
    world.source("db.py", f"def connect(host):\n    return open_session(host)\n# {SECRET}\n")
    finding = {"severity": "HIGH", "title": f"{SECRET} leaks", "file": "db.py"}
    world.say("opinion", "", answer(findings=[finding], veto=f"Revoke {SECRET} now"))
    world.say("review", "operations", {"status": 400, "body": {"error": f"bad {SECRET}"}})
    quote = "- Location: db.py:2\n- Quote: `return open_session(host)`"
    world.write("dana.md", f"## Findings\n### HIGH: I saw {SECRET} there\n{quote}\n")
    world.write(f"{SECRET}.md", "Verdict: PASS")
    seats = f"seats: [{{name: security, role: try {SECRET} out}}, performance, operations]\n"
    world.drop(f"mode: review\ncorpus: append\n{seats}", f"Review it with {SECRET} please.")
    world.run()
    world.steer(steering.override_veto, f"We revoked {SECRET} today.")
    assert world.steer(steering.ask_for_revision, f"Mention {SECRET} once.").status == "decided"

    assert (world.user / "told").exists()
    assert written(world, "CONTEXT.md", "dana.md") == []
    assert not any(CORE in asked.prompt for asked in world.asked)
    shows = ([], ["--html"], ["--json"], ["--format", "markdown"], ["--format", "sarif"])
    assert not any(CORE in world.cli("show", "s", *flags).stdout for flags in shows)
    assert CORE not in world.cli("search", "saw").stdout


def test_a_name_that_holds_one_is_refused(world):
    world.drop(THREE, name=SECRET)
    assert "holds a secret" in world.run(SECRET).reason
    assert CORE not in world.cli("run", SECRET, code=2).stderr
    world.drop(f"options: [A, {SECRET}]\n")
    assert "holds a secret" in world.run().reason
    with world.services() as services, pytest.raises(Problem, match="holds a secret"):
        writing.add_opinion(services, world.address(), SECRET, "Position: Support")
    assert (written(world, "CONTEXT.md"), world.calls()) == ([], 0)


def test_a_project_file_whose_name_holds_one_is_withheld(world):
    world.source("app.py", "x = 1\n")
    world.commit()
    world.source("app.py", "x = 2\n")
    world.source(f"keys/{SECRET}.txt", "y = 1\n")
    world.say("opinion", "", answer(findings=[]))
    world.drop(f"diff: main\nartifacts: [.]\n{THREE}", "Review it.")
    assert [doubt.kind for doubt in world.run().doubts] == ["unseen"]
    assert (written(world), any(CORE in asked.prompt for asked in world.asked)) == ([], False)
