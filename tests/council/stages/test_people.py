"""People edit, add, delete, copy and rename while a council sits, and after it."""

import hashlib
import shutil
import threading
from pathlib import Path

import pytest

from councild.client import steering
from councild.model.base import Problem
from councild.store import folder
from tests.world import OPPOSE, QUESTION, SUPPORT, THREE, answer, eventually

WITH_DANA = "seats: [security, performance, {name: dana, runtime: file}]\n"


@pytest.fixture
def decided(world):
    world.drop()
    assert world.run().status == "decided"
    return world


def flip(world, seat, name="s"):
    world.edit(f"{seat}.md", "Support", "Oppose", name)


def test_an_edit_after_the_verdict_makes_a_revision_for_one_chair_call(decided):
    first = decided.read("CHAIR.md")
    flip(decided, "security")
    report = decided.run()
    assert (report.revision, decided.calls()) == (2, 8)
    assert report.seats[0].edited
    assert report.first_tally == {"support": ("security", "performance", "operations")}
    assert "security.md changed: support became oppose." in decided.read("CHAIR.md")
    assert decided.read("history/1/CHAIR.md") == first
    assert len(list((decided.project / ".outputs/council").iterdir())) == 4


def test_a_verdict_names_the_exact_files_it_used(decided):
    flip(decided, "security")
    for seat in decided.run().seats:
        assert seat.sha256 == hashlib.sha256(decided.path(seat.file).read_bytes()).hexdigest()
        assert seat.sha256 in decided.read("CHAIR.md")


def test_undoing_an_edit_or_changing_line_endings_costs_nothing(decided):
    original = decided.read("security.md")
    flip(decided, "security")
    decided.run()
    decided.write("security.md", original)
    assert decided.run().tally == {"support": ("security", "performance", "operations")}
    for page in decided.path().rglob("*.md"):
        page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    report = decided.run()
    assert not any(seat.edited for seat in report.seats)
    assert (report.status, decided.calls()) == ("decided", 8)


def test_paid_revisions_stop_at_the_limit_until_a_rerun(decided):
    for number in range(4):
        decided.write("dana.md", f"Position: support\n\nThought {number}.")
        report = decided.run()
    assert (report.status, decided.calls("chair")) == ("stale", 4)
    assert (report.revision, report.decision.outcome) == (4, "adopt")
    assert "stale" in decided.read("CHAIR.md").split("\n")[0]
    assert decided.steer(steering.rerun).status == "decided"
    assert decided.calls() == 11


def test_a_flip_while_the_chair_runs_is_in_no_final_tally(world):
    go = threading.Event()
    world.say("chair", "", answer(summary="OLD") | {"until": go}, answer(summary="NEW"))
    with world.serving():
        world.drop()
        eventually(lambda: world.calls("chair"))
        for seat in ("security", "performance"):
            flip(world, seat)
            eventually(lambda seat=seat: seat in world.summary()["tally"].get("oppose", ()))
        go.set()
        summary = world.until(status="decided")
    assert (summary["decision"]["outcome"], summary["revision"]) == ("reject", 1)
    assert (summary["synthesis_notes"], world.calls("chair")) == ("NEW", 2)


def test_an_answer_after_the_verdict_makes_a_revision(world):
    go = threading.Event()
    world.say("opinion", "performance", OPPOSE | {"until": go})
    with world.serving():
        world.drop(f"{THREE}grace: 0.2s\n")
        world.until(status="decided", revision=1)
        go.set()
        summary = world.until(status="decided", revision=2)
    assert summary["changes"] == ["performance.md arrived (oppose)."]
    assert (world.calls("review"), world.calls("chair")) == (2, 2)


def test_a_file_that_is_there_fills_its_seat(world):
    world.write("Security_Analyst.md", "Position: support")
    world.write("notes.md", "# Performance Engineer\n\nPosition: support")
    world.drop()
    report = world.run()
    assert [seat.file for seat in report.seats] == [
        "Security_Analyst.md",
        "notes.md",
        "operations.md",
    ]
    assert world.calls("opinion") == 1


def test_a_person_who_answers_before_the_model_keeps_the_seat(world):
    def race(_):
        world.write("security.md", "Position: oppose\n\nMine.")
        return SUPPORT

    world.say("opinion", "security", race)
    world.drop()
    assert world.run().seats[0].position == "oppose"
    assert world.read("security.md") == "Position: oppose\n\nMine."


def test_deleting_withdraws_a_seat_and_rerun_restores_it_for_free(decided):
    original = decided.read("security.md")
    decided.path("security.md").unlink()
    report = decided.run()
    assert (report.seats[0].status, report.changes[0]) == (
        "withdrawn",
        "security.md no longer counts.",
    )
    decided.path("performance.md").unlink()
    assert decided.run().status == "no-quorum"
    assert not decided.path("CHAIR.md").exists()
    assert decided.steer(steering.rerun).status == "decided"
    assert decided.read("security.md") == original
    assert decided.calls() == 8


def test_a_changed_question_starts_over_and_flags_a_persons_file(world):
    world.drop(f"{WITH_DANA[:-2]}, {{name: lee, runtime: file}}]\n")
    world.write("dana.md", "Position: support")
    assert world.run().status == "waiting"
    world.edit("CONTEXT.md", "Redis", "Valkey")
    report = world.run()
    assert world.calls("opinion") == 4
    assert "Redis" in world.read("history/0/security.md")
    assert "Valkey" in world.read("security.md")
    assert [seat.name for seat in report.seats if seat.older_than_question] == ["dana"]
    world.write("dana.md", "Position: support\n\nStill.")
    assert not world.run().warnings


def test_a_question_that_keeps_changing_goes_stale(world):
    for number in range(5):
        world.drop(WITH_DANA, f"Should we take step {number}?")
        report = world.run()
    assert (report.status, world.calls()) == ("stale", 8)


def test_white_space_and_other_keys_launch_only_what_is_new(decided):
    decided.drop(
        f"{THREE}deadline: 3d\nmax_cost: $2\ntags: [x]\n", QUESTION.replace(" to ", "\nto  ")
    )
    assert (decided.run().revision, decided.calls()) == (1, 7)
    decided.drop("seats: [security, performance, operations, database]\n")
    assert decided.run().revision == 2
    assert [asked.stage for asked in decided.asked[7:]] == ["opinion", "chair"]


def test_a_question_changed_after_the_verdict_is_stale_until_undone_or_rerun(decided):
    first = decided.read("CHAIR.md")
    decided.edit("CONTEXT.md", "Redis", "Valkey")
    assert decided.run().status == "stale"
    assert "stale" in decided.read("CHAIR.md").split("\n")[0]
    decided.drop()
    assert decided.run().status == "decided"
    assert (decided.read("CHAIR.md"), decided.calls()) == (first, 7)
    decided.edit("CONTEXT.md", "Redis", "Valkey")
    report = decided.steer(steering.rerun)
    assert (report.revision, report.changes, decided.calls()) == (2, ("The question changed.",), 14)


def test_an_edited_chair_stays_and_ours_is_proposed_beside_it(decided):
    decided.write("CHAIR.md", decided.read("CHAIR.md") + "\nMy note.\n")
    decided.run()
    assert not decided.path("CHAIR.proposed.md").exists()
    flip(decided, "security")
    decided.run()
    assert decided.read("CHAIR.md").endswith("My note.\n")
    assert "revision 2" in decided.read("CHAIR.proposed.md")
    decided.path("CHAIR.proposed.md").replace(decided.path("CHAIR.md"))
    assert decided.run().revision == 2
    assert not decided.path("CHAIR.proposed.md").exists()


def test_a_note_written_in_a_view_is_kept(decided):
    decided.write("STATUS.md", "My note.")
    decided.run()
    assert decided.read("history/edited/STATUS.md") == "My note."


def test_a_renamed_session_or_project_is_the_same_session(decided):
    decided.path().rename(decided.path(name="новое имя"))
    assert decided.run("новое имя").cost.calls == 7
    decided.project = decided.project.rename(decided.project.with_name("moved"))
    report = decided.run("новое имя")
    assert (report.status, report.revision, report.cost.calls, decided.calls()) == (
        "decided",
        1,
        7,
        7,
    )


def test_a_folder_made_anew_gets_its_answers_back_or_a_council_of_its_own(decided):
    shutil.rmtree(decided.path())
    decided.drop()
    assert (decided.run().status, decided.calls()) == ("decided", 7)
    shutil.rmtree(decided.path())
    decided.drop(question="Should we drop the cache?")
    report = decided.run()
    assert (report.revision, report.cost.calls) == (1, 7)


def test_a_review_that_is_deleted_and_asked_again_reads_the_code_again(world):
    world.say("opinion", "", answer(verdict="PASS"))
    for version, name in enumerate(["s", "s", "t"]):
        shutil.rmtree(world.project / ".council", ignore_errors=True)
        world.source("app.py", f"VERSION = {version}\n")
        world.drop(f"mode: review\n{THREE}", "Review it.", name)
        assert world.run(name).status == "decided"
        assert f"VERSION = {version}" in world.prompts("opinion")[-1]


def test_a_copy_with_a_new_question_does_not_pass_off_old_answers(world):
    world.drop(WITH_DANA)
    world.write("dana.md", "Position: support")
    world.run()
    shutil.copytree(world.path(), world.path(name="copy"))
    world.edit("CONTEXT.md", "Redis", "Valkey", "copy")
    assert world.run("copy").status == "held"
    report = world.steer(steering.approve, name="copy")
    assert world.calls("opinion") == 4
    assert "Valkey" in world.read("security.md", "copy")
    assert report.seats[2].older_than_question


def test_copies_and_leftovers_are_listed_and_never_vote(decided):
    shutil.copy(decided.path("security.md"), decided.path("second.md"))
    passed_over = [
        "dana.md~", ".dana.md.swp", "._dana.md", "dana.sync-conflict-20261201-ABC.md",
        "dana (conflicted copy).md", "dana copy.md", "dana.txt", "README.md",
    ]  # fmt: skip
    for name in passed_over:
        decided.write(name, "Position: support")
    decided.write("notes.md", "We need to support older browsers.")
    report = decided.run()
    assert {file.name for file in report.ignored_files} == {*passed_over, "second.md", "notes.md"}
    assert (report.revision, len(report.seats)) == (1, 3)


def test_a_file_started_from_another_seats_does_not_inherit_its_model(decided):
    decided.write("dana.md", decided.read("security.md").replace("Support", "Oppose"))
    dana = decided.run().seats[-1]
    assert (dana.name, dana.runtime, dana.family) == ("dana", "file", None)


@pytest.mark.parametrize("runtimes", [True, False])
def test_a_team_carries_a_session_on_from_another_clone(decided, runtimes):
    decided.commit()
    clone = decided.project.with_name("clone")
    decided.git("clone", ".", clone)
    decided.project = clone
    shutil.rmtree(decided.home.state)
    if not runtimes:
        decided.configure(runtimes={})
    assert decided.run().status == "held"
    report = decided.steer(steering.approve)
    assert (report.status, report.revision, decided.calls()) == ("decided", 1, 7)
    assert decided.git("status", "--porcelain") == ""
    decided.write("dana.md", "Position: oppose")
    report = decided.run()
    assert (report.revision, report.changes[0]) == (2, "dana.md arrived (oppose).")
    assert decided.calls() == 7 + runtimes


def test_switching_branches_and_back_costs_nothing(decided):
    decided.commit()
    decided.git("checkout", "-b", "other")
    flip(decided, "security")
    decided.run()
    decided.commit()
    for branch, revision in (("main", 1), ("other", 2), ("main", 1)):
        decided.git("checkout", branch)
        assert decided.run().revision == revision
        assert decided.git("status", "--porcelain") == ""
    assert decided.calls() == 8


def test_a_draft_holds_a_request_or_a_councillor_file(world):
    world.drop(f"{WITH_DANA}draft: true\n")
    assert (world.run().status, world.calls()) == ("draft", 0)
    world.drop(WITH_DANA)
    world.write("dana.md", "---\ndraft: true\n---\nPosition: oppose")
    assert world.run().status == "waiting"
    world.edit("dana.md", "true", "false")
    assert world.run().seats[2].position == "oppose"


def test_an_unclear_file_is_told_what_to_add_and_the_template_is_no_vote(world):
    world.drop(WITH_DANA)
    world.run()
    template = world.read("STATUS.md").split("````markdown\n")[1].split("````")[0]
    world.write("dana.md", template)
    assert world.run().seats[2].status == "unclear"
    world.write("dana.md", "Sounds fine to me.")
    world.run()
    assert "add a line `Position: support`" in world.read("STATUS.md")


def test_blind_withholds_the_models_until_the_person_has_answered(world):
    world.say("opinion", "", answer(position="support", summary="MODEL-VIEW"))
    world.drop(f"{WITH_DANA}blind: true\n")
    report = world.run()
    assert (report.status, report.tally, world.calls()) == ("waiting", {}, 2)
    assert not any("MODEL-VIEW" in page.read_text() for page in world.path().iterdir())
    world.write("dana.md", "Position: support")
    assert world.run().status == "decided"
    assert "MODEL-VIEW" in world.read("security.md")


def test_an_explicit_quorum_waits_only_for_required_seats(world):
    world.drop(f"{WITH_DANA}quorum: 2\n")
    assert world.run().status == "decided"
    world.drop(f"{WITH_DANA.replace('file', 'file, required: true')}quorum: 2\n", name="t")
    assert world.run("t").status == "waiting"


@pytest.mark.parametrize(("failing", "status"), [("nobody", "decided"), ("security", "no-quorum")])
def test_at_the_deadline_the_count_decides(world, failing, status):
    world.say("opinion", failing, {"status": 404})
    world.drop(f"{WITH_DANA}deadline: 3d\n")
    assert world.run().status == "waiting"
    world.skew = 3 * 86400 + 1
    assert world.run().status == status


def test_a_person_may_chair_but_code_still_counts(world):
    world.drop(f"{THREE}chair: file\n")
    report = world.run()
    assert (report.status, report.decision.outcome) == ("waiting", None)
    assert world.read("CHAIR.proposed.md").startswith("# Adopt")
    world.write("CHAIR.md", "Rejected, by me.")
    report = world.run()
    assert (report.status, report.decision.outcome, world.calls()) == ("decided", "adopt", 6)
    assert world.read("CHAIR.md") == report.synthesis_notes == "Rejected, by me."


def test_cancel_takes_effect_at_once_and_rerun_keeps_what_was_paid_for(world):
    world.say("opinion", "security", {"hang": 100}, SUPPORT)
    with world.serving():
        world.drop()
        eventually(lambda: world.summary().get("quorum", {}).get("received") == 2)
        world.cli("cancel", "s")
        world.until(status="cancelled")
        world.cli("run", "s", code=4)
        world.cli("rerun", "s")
    assert (world.calls("opinion"), world.summary()["cost"]["calls"]) == (4, 8)


def test_a_follow_up_to_one_seat_buys_that_seat_and_the_chair(decided):
    decided.say("opinion", "security", OPPOSE)
    report = decided.steer(steering.rerun, seat="Security", note="What about failover?")
    assert "What about failover?" in decided.asked[7].prompt
    assert "The load fits." in decided.asked[7].prompt
    assert (report.seats[0].position, decided.calls()) == ("oppose", 9)
    with pytest.raises(Problem, match="security, performance, operations"):
        decided.steer(steering.rerun, seat="nobody")


def test_a_fresh_rerun_asks_the_models_again_about_todays_code(world):
    world.source("app.py", "OLD = 1\n")
    world.say("opinion", "", answer(verdict="PASS"))
    world.drop(f"mode: review\n{WITH_DANA}", "Review it.")
    world.write("dana.md", "Verdict: PASS")
    world.run()
    world.source("app.py", "NEW = 2\n")
    assert world.steer(steering.rerun, fresh=True).revision == 2
    assert (world.calls("opinion"), world.calls("review")) == (4, 4)
    assert "NEW = 2" in world.prompts("opinion")[-1]


def test_a_settled_session_causes_no_work_and_no_writes(decided):
    before = folder.scan(decided.address())
    decided.skew = 30 * 86400
    decided.configure(runtimes={"z": decided.api("other")})
    decided.run()
    assert decided.calls() == 7
    after = folder.scan(decided.address())
    assert [name for name in after if after[name] != before.get(name)] == []
    assert not list((decided.home.state / "exports").iterdir())


def test_a_follow_up_replaces_a_seats_file_under_the_name_it_has(decided):
    flip(decided, "security")
    # Wine takes a rename that changes only the letter case to be no change.
    decided.path("security.md").rename(decided.path("moved")).rename(decided.path("Security.md"))
    report = decided.steer(steering.rerun, seat="security", note="Why?")
    assert (report.status, report.seats[0].file) == ("decided", "Security.md")
    assert "Oppose" in decided.read("history/1/Security.md")


def test_reordering_the_seats_buys_nothing(decided):
    decided.drop("seats: [operations, security, performance]\n")
    assert (decided.run().revision, decided.calls()) == (1, 7)


def test_pointers_lead_to_the_current_record_when_chair_was_edited(decided):
    decided.write("CHAIR.md", decided.read("CHAIR.md") + "\nMy note.\n")
    flip(decided, "security")
    flip(decided, "performance")
    assert f"Read {Path('.council/s/CHAIR.proposed.md')}" in decided.cli("run", "s").stdout
    assert "(CHAIR.proposed.md)" in decided.read("STATUS.md")
    assert decided.cli("show", "s").stdout.startswith("# Reject")


@pytest.mark.parametrize("copy", ["dana-old.md", "dana 2.md", "dana_v2.md", "_template.md"])
def test_one_person_is_not_a_quorum(world, copy):
    world.configure(runtimes={})
    world.drop("")
    world.write("dana.md", "Position: support")
    world.write(copy, "Position: support")
    assert world.run().status == "waiting"


def test_the_record_names_a_file_that_could_not_be_counted(world):
    world.write("lee.md", "I strongly oppose this, it will lose data.")
    world.drop()
    world.run()
    assert "lee.md may hold an answer, and was not counted" in world.read("CHAIR.md").split("##")[0]


def test_cleaning_away_the_views_does_not_revive_a_cancelled_session(world):
    world.drop(f"{THREE}max_cost: 0\n")
    world.run()
    world.steer(steering.cancel)
    world.commit()
    world.git("clean", "-fdX")
    assert world.run().status == "cancelled"


def test_seats_go_back_to_models_after_a_slip_in_the_configuration(world):
    world.say("opinion", "operations", {"status": 401})
    world.say("opinion", "performance", {"status": 401})
    world.drop()
    assert world.run().status == "no-quorum"
    world.configure(runtimes={})
    world.run()
    world.configure()
    assert "file" not in {seat.runtime for seat in world.run().seats}
    assert len(world.prompts("opinion", "security")) == 1
