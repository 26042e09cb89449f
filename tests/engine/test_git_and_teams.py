"""Real git around a session: what it brings, its conflicts, and two machines on one repository."""

import json
import subprocess
import time

import pytest

from councild.client import steering
from tests.council.test_kinds import BUG, CLEAN, LINE
from tests.world import THREE, World, answer, eventually

MANY = f"seats: [security, performance, operations, {', '.join(f's{n}' for n in range(20))}]\n"


@pytest.fixture
def decided(world):
    world.source(".gitignore", ".outputs\n")
    world.drop()
    world.run()
    world.commit()
    return world


@pytest.fixture
def other(world, tmp_path):
    """A second machine. `clone()` gives it the project."""
    (tmp_path / "other").mkdir()
    second = World(tmp_path.resolve() / "other", world.forks)
    second.clone = lambda: second.git("clone", str(world.project), ".")
    yield second
    second.mock.shutdown()
    second.mock.server_close()


def pull(taker, giver):
    taker.git("pull", "--ff-only", str(giver.project), "main")


def is_clean(world):
    return world.git("status", "--porcelain") == ""


def test_a_colleagues_first_council_is_pulled_beside_ones_own(world, other):
    world.commit()
    other.clone()
    for each, name in ((world, "theirs"), (other, "ours")):
        each.drop("seats: [dana=file]\n", name=name)
        each.run(name)
    world.commit()
    pull(other, world)
    assert other.path("CONTEXT.md", "theirs").exists()
    other.git("clean", "-fX")
    other.run("ours")
    assert "STATUS.md" not in other.git("status", "--porcelain", "--untracked-files=all")


@pytest.mark.parametrize("worktree", [False, True])
@pytest.mark.parametrize(
    "request_", [(MANY,), (THREE, "Should we sell?")], ids=["seats", "question"]
)
def test_a_request_that_git_brings_spends_nothing_until_approved(
    world, request_, worktree, tmp_path
):
    if worktree:
        world.commit()
        world.git("worktree", "add", "-b", "work", str(tmp_path / "linked"))
        world.project = tmp_path.resolve() / "linked"
    world.drop(f"{THREE}quorum: 4\n")
    world.run()
    world.commit()
    world.git("switch", "-c", "theirs")
    world.drop(*request_)
    world.commit()
    world.git("switch", "-")
    with world.serving():
        world.git("switch", "theirs")
        eventually(lambda: "Git has changed" in world.log.read_text())
        assert (world.calls(), is_clean(world)) == (3, True)
        world.cli("approve", "s")
        world.until(status="decided")


def test_a_request_that_is_edited_here_needs_no_approval(decided):
    for seats in ("ux", "ux, api"):
        decided.drop(f"seats: [security, performance, operations, {seats}]\n")
        assert decided.run().status == "decided"
        decided.commit()


@pytest.mark.parametrize("operation", ["rebase", "merge"])
@pytest.mark.parametrize("ending", ["--continue", "--abort"])
def test_nothing_is_written_while_git_has_stopped_on_a_conflict(decided, operation, ending):
    for branch, side in (("theirs", "Oppose"), ("main", "Support")):
        decided.git("switch", *(["-c"] if branch == "theirs" else []), branch)
        decided.write("dana.md", f"Position: {side}\n")
        decided.write(f"{branch}.md", f"Position: {side}\n")
        decided.commit()
    decided.run()
    decided.commit()
    with decided.serving():
        with pytest.raises(subprocess.CalledProcessError):
            decided.git(operation, "theirs")
        eventually(lambda: "in the middle" in decided.log.read_text())
        before, calls = decided.git("status", "--porcelain"), decided.calls()
        assert "in the middle" in decided.cli("run", "s", code=4).stdout
        decided.write("dana.md", "Position: Conditional\n")
        time.sleep(1.5)
        assert (decided.git("status", "--porcelain"), decided.calls()) == (before, calls)
        decided.git("add", "-A")
        decided.git("-c", "core.editor=:", operation, ending)
        decided.cli("run", "s")
    assert not any("<<<<" in asked.prompt for asked in decided.asked)


def test_a_file_with_conflict_markers_is_never_sent_counted_or_quoted(decided):
    conflict = "<<<<<<< HEAD\nPosition: Support\n\nMINE\n=======\nTHEIRS\n>>>>>>> x\n"
    decided.write("dana.md", conflict)
    report = decided.run()
    assert (len(report.seats), "conflict markers" in report.doubts[0].text) == (3, True)
    decided.write("CONTEXT.md", conflict)
    assert "conflict markers" in decided.run().reason
    assert not any(
        "MINE" in text for text in (*(a.prompt for a in decided.asked), decided.read("CHAIR.md"))
    )


def test_a_clone_shows_past_outcomes_and_approving_it_changes_nothing(decided, other):
    other.clone()
    assert "Adopt (not made here)" in other.cli("status").stdout
    assert "not made here" in other.cli("show", "s").stdout
    shown = json.loads(other.cli("show", "s", "--json").stdout)
    assert (shown["decision"]["outcome"], shown["made_here"]) == ("adopt", False)
    other.cli("approve", "s")
    assert (other.summary()["status"], other.calls(), is_clean(other)) == ("decided", 0, True)


def test_one_pushed_opinion_buys_one_chair_and_approve_takes_over(decided, other):
    other.clone()
    other.cli("approve", "s")
    decided.write("dana.md", "Position: Oppose")
    decided.commit()
    pull(other, decided)
    with decided.serving(), other.serving():
        decided.until(revision=2)
        eventually(lambda: "Another machine" in other.log.read_text())
        decided.commit()
        pull(other, decided)
        other.until(status="decided", revision=2)
        assert (decided.calls("chair"), other.calls(), is_clean(other)) == (2, 0, True)

        other.cli("approve", "s")
        eventually(lambda: not is_clean(other))
        other.write("lee.md", "Position: Support")
        other.until(revision=3)
        other.commit()
        pull(decided, other)
        assert decided.until(status="decided", revision=3)["made_here"] is False
        assert (decided.calls("chair"), other.calls(), is_clean(decided)) == (2, 1, True)


def test_an_edit_made_on_the_other_machine_takes_the_session_with_it(decided, other):
    other.clone()
    other.steer(steering.approve)
    other.write("dana.md", "Position: Oppose")
    assert other.run().revision == 2
    other.commit()
    pull(decided, other)
    assert (decided.run().revision, decided.calls(), is_clean(decided)) == (2, 7, True)


@pytest.fixture
def change(world):
    world.source("db.py", "x = 1\n")
    world.source(".gitignore", ".outputs\n")
    world.commit()
    world.git("switch", "-c", "work")
    world.source("db.py", "x = 2\n")
    world.say("opinion", "", CLEAN)
    return world


def test_review_fails_on_fail_unless_told_never_to(change):
    change.source("db.py", f"{LINE}\n")
    change.say("opinion", "", answer(findings=[BUG]))
    change.cli("review", "--diff", "main", code=1)
    change.cli("review", "--diff", "main", "--fail-on", "never")


@pytest.mark.parametrize("by", ["models", "people"])
def test_an_old_pass_is_no_gate_for_new_code_on_any_ledger(change, by):
    if by == "people":
        change.configure(runtimes={})
        for name in ("ana.md", "ben.md"):
            change.write(name, "Verdict: PASS")
    change.drop("diff: main\n", "Review it.")
    gate = ("run", "s", "--fail-on", "concerns")
    change.cli(*gate)
    change.git("commit", "-am", "The same code")
    change.cli(*gate)
    change.source("db.py", "x = 3\n")
    assert "other code" in change.cli(*gate, code=4).stderr
    for ledger in change.home.state.glob("ledger*"):
        ledger.unlink()
    change.cli(*gate, code=4)
    assert change.summary()["status"] == "decided"
    change.cli("run", "s")
    change.cli("rerun", "s", "--fresh", "--fail-on", "concerns")
    change.cli(*gate)


@pytest.mark.parametrize("front", ["diff: main\n", "mode: review\n"])
def test_a_session_that_the_change_brings_passes_no_gate(change, other, front):
    change.drop(front, "Review it.")
    change.run()
    change.commit()
    change.git("switch", "main")
    other.clone()
    other.git("switch", "work")
    assert "adds or edits" in other.cli("run", "s", "--fail-on", "fail", code=4).stderr


def test_a_change_of_lock_files_and_images_needs_no_review(change):
    change.git("restore", "db.py")
    change.source("poetry.lock", "name = 'x'\n")
    (change.project / "logo.png").write_bytes(b"\x89PNG\0")
    assert "nothing needed review" in change.cli("review", "--diff", "main").stdout
    change.source("prod.tfvars", 'password = "x"\n')
    change.commit()
    said = change.cli("review", "--diff", "main", "--fail-on", "concerns", code=1).stdout
    assert ("No seat got prod.tfvars" in said, change.calls()) == (True, 0)


@pytest.mark.parametrize("file", ["CHAIR.md", "performance.md"])
def test_gate_a_is_bound_to_the_text_that_was_shown(world, file):
    world.drop(f"mode: plan\n{THREE}")
    world.cli("run", "s", code=4)
    world.write(file, world.read(file) + "\nAlso drop the backups.\n")
    world.run()
    assert "has changed" in world.cli("approve", "s", code=2).stderr
    world.cli("show", "s")
    world.cli("approve", "s")
    assert "drop the backups" in world.prompts("plan")[0]
    world.write("CHAIR.md", world.read("CHAIR.md") + "\nAnd the logs.\n")
    gate = world.run().gates[0]
    assert gate.status == "waiting"
    world.cli("approve", "s", "--hash", gate.digest[:12])
    assert world.summary()["gates"][0]["status"] == "approved"


def test_a_clone_with_other_line_endings_has_the_same_record(decided, other):
    other.git("clone", "-c", "core.autocrlf=true", str(decided.project), ".")
    report = other.steer(steering.approve)
    assert (report.revision, report.made_here, is_clean(other)) == (1, False, True)


def test_a_squash_that_stops_on_a_conflict_holds_the_session(decided):
    for branch in (["-c", "theirs"], ["main"]):
        decided.git("switch", *branch)
        decided.write("dana.md", f"Position: Support\n\nOn {branch[-1]}.")
        decided.commit()
    with pytest.raises(subprocess.CalledProcessError):
        decided.git("merge", "--squash", "theirs")
    assert (decided.run().status, decided.calls()) == ("held", 7)


def test_many_loose_files_after_a_verdict_buy_only_so_many_readings(decided):
    decided.say("transcription", "", answer(unable="It gives no position."))
    for number in range(15):
        decided.write(f"p{number:02}.md", f"Gedanke Nummer {number}.")
    assert (decided.run().decision.outcome, decided.calls("transcription")) == (
        "adopt-with-conditions",
        3,
    )


def test_code_that_changes_during_a_review_passes_no_gate(change):
    change.say("opinion", "", lambda _: change.source("db.py", "x = 3\n") or CLEAN)
    assert "other code" in change.cli("review", "--diff", "main", code=4).stderr
    change.say("opinion", "", lambda _: change.source("review.log", "It grows.\n") or CLEAN)
    change.cli("review", "--diff", "main")


def test_code_cannot_hide_in_a_folder_by_its_name(change):
    change.source(".council/tool.py", "IN_OURS = 1\n")
    change.commit()
    change.source("pkg/build/x.py", "UNTRACKED = 1\n")
    assert "No seat got .council/tool.py" in change.cli("review", "--diff", "main").stdout
    assert "UNTRACKED" in change.prompts("opinion")[0]
    change.commit()
    said = change.cli("review", "db.py", ".", "--fail-on", "concerns", code=1).stdout
    assert "pkg/build/" in said


def test_a_change_of_council_records_alone_needs_no_review(change):
    change.git("restore", "db.py")
    change.source(".council/corpus/note.md", "A note.\n")
    change.commit()
    assert "nothing needed review" in change.cli("review", "--diff", "main").stdout
