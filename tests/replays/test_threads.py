"""The examples that span sittings, replayed from the answers that a capable model gave."""

import json
import shutil
from pathlib import Path

import yaml

from councild import Client
from tests.web.reading import assert_agrees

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
    assert_agrees(world, report["review_id"])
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


def test_a_branch_is_reviewed_through_three_pushes_and_a_clone(world):
    """docs/reviews.md takes the same pushes on one machine."""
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
    world.commit()
    shutil.rmtree(world.home.state)
    world.git("clean", "-fdx")
    third = review(world, "push-3-on-a-clone", code=0)
    assert (third["verdict"], third["progress"]) == ("PASS", "2 fixed, 2 still open, 1 dismissed")
    assert standings(third) == {DAYS: "fixed", REVOKE: "fixed", RACE: "dismissed"}


def test_a_question_is_researched_over_four_sittings(world):
    example = EXAMPLES / "research"
    shutil.copytree(example / ".council", world.project / ".council")
    sit(world, "research", "sitting-1", "run", "coating")
    assert "salt-spray.pdf, p. 2 (verified)" in world.read("THREAD.md", "coating")

    shutil.copy(example / "later/retraction.md", world.path(name="corpus"))
    second = sit(world, "research", "sitting-2", "follow-up", "coating")
    (retracted,) = second["superseded_observations"]
    assert "Ceralume showed no corrosion at 3,000 hours" in retracted["claim"]

    shutil.copy(example / "later/retest.html", world.path(name="corpus"))
    third = Client(world.project).follow_up(second["review_id"])
    shutil.copy(example / "later/colleague.md", world.path(name=third))
    seen = sit(world, "research", "sitting-3", "run", third)["observations"]
    (invented,) = (each for each in seen if each["observed_by"] == ["colleague"])
    assert (invented["confidence"], invented["source_checks"][0]["status"]) == ("low", "missing")

    leaks = "Two powder-coated housings have now let water in, both at a screw hole."
    added = "here\n\n- For us, sound means watertight. Marks on the surface do not matter.\n"
    world.edit("THREAD.md", "No housing has leaked so far.", leaks, third)
    world.edit("THREAD.md", "question here\n", f"question {added}", third)
    last = sit(world, "research", "sitting-4", "follow-up", third)
    page = world.read("THREAD.md", last["review_id"])
    assert page.partition("<!-- councild")[0] == (example / "THREAD.md").read_text()
