"""The examples that span sittings, replayed from the answers that a capable model gave."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

EXAMPLES = Path(__file__).parents[2] / "examples"
OWNER, DAYS, TOKENS, RACE, REVOKE = "f1447fa", "f43dbdb", "f70b0b8", "f0370f8", "f22bcbc"


def sit(world, example, sitting, *command, code=0):
    """Run one command on its recorded answers, each of which must be used once."""
    recorded = yaml.safe_load((Path(__file__).parent / f"threads/{example}.yaml").read_text())
    expected = world.calls()
    for stage, seats in recorded[sitting].items():
        for seat, texts in seats.items():
            world.say(stage, seat, *({"text": text} for text in texts))
            expected += len(texts)
    report = json.loads(world.cli(*command, "--json", code=code).stdout)
    assert (world.calls(), report["doubts"]) == (expected, [])
    return report


def push(world, name):
    shutil.copytree(EXAMPLES / "branch-review" / name, world.project, dirs_exist_ok=True)
    world.git("add", "files")
    world.git("commit", "-m", name)


def review(world, sitting, code):
    return sit(world, "branch-review", sitting, "review", "--diff", "main", code=code)


def standings(report):
    groups = ("multi_source_confirmed", "fixed_findings", "dismissed_findings")
    return {x["key"]: x["standing"] for group in groups for x in report[group] if x["leading"]}


def commit_on_main(world, file):
    world.git("checkout", "main")
    world.git("add", file)
    world.git("commit", "-m", "Meanwhile")
    world.git("checkout", "share-links")
    world.git("rebase", "main")


@pytest.mark.parametrize("is_a_clone", [False, True])
def test_a_branch_is_reviewed_through_three_pushes(world, is_a_clone):
    shutil.copytree(EXAMPLES / "branch-review/base", world.project, dirs_exist_ok=True)
    world.commit()
    world.git("checkout", "-b", "share-links")
    push(world, "push-1")
    first = review(world, "push-1", code=1)
    assert standings(first) == dict.fromkeys((OWNER, DAYS, TOKENS, RACE), "new")
    assert "SQL injection" in first["withdrawn_findings"][0]["title"]

    push(world, "push-2")
    second = review(world, "push-2", code=1)
    assert second["progress"] == "2 fixed, 4 still open, 1 new"
    assert standings(second) == {
        OWNER: "fixed", TOKENS: "fixed", DAYS: "open", RACE: "open", REVOKE: "new",
    }  # fmt: skip
    world.cli("dismiss", second["review_id"], RACE, "--reason", "One worker serves all downloads")

    commit_on_main(world, ".council/dismissed.md")
    world.git("mv", "files/links.py", "files/sharing.py")
    push(world, "push-3")
    if is_a_clone:
        world.commit()
        shutil.rmtree(world.home.state)
        world.git("clean", "-fdx")
    third = review(world, "push-3-on-a-clone" if is_a_clone else "push-3", code=0)
    assert (third["verdict"], third["progress"]) == ("PASS", "2 fixed, 2 still open, 1 dismissed")
    assert standings(third) == {DAYS: "fixed", REVOKE: "fixed", RACE: "dismissed"}
