"""Whole councils, replayed from the full-length answers that a capable model gave."""

from pathlib import Path

import pytest
import yaml

from tests.web.reading import assert_agrees

REPLAYS = sorted(Path(__file__).parent.glob("*.yaml"))


def replay(world, name):
    recorded = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_text())
    for path, text in recorded["files"].items():
        world.source(path, text)
    for stage, seats in recorded["answers"].items():
        for seat, texts in seats.items():
            world.say(stage, seat, *({"text": text} for text in texts))
    return recorded, world.run()


@pytest.mark.parametrize("name", [path.stem for path in REPLAYS])
def test_a_real_council_needs_no_repair_and_has_no_doubt(world, name):
    recorded, report = replay(world, name)
    answers = sum(len(texts) for seats in recorded["answers"].values() for texts in seats.values())
    assert (report.reason, report.doubts, world.calls()) == (recorded["outcome"], (), answers)
    assert {seat.reading for seat in report.seats if seat.runtime != "file"} == {"typed"}
    assert_agrees(world)


def test_three_seats_that_report_the_same_seven_defects_make_seven_findings(world):
    _, report = replay(world, "review-refunds")
    assert [len(finding.confirmed_by) for finding in report.multi_source_confirmed] == [3] * 7
    assert {finding.evidence_status for finding in report.multi_source_confirmed} == {"verified"}
    colleague = report.seats[-1]
    assert (colleague.reading, colleague.stance) == ("transcribed", "FAIL")


def test_a_chair_with_a_small_window_is_shown_the_whole_veto(world):
    world.configure(runtimes={"a": world.api("claude-test", window=8192)})
    _, report = replay(world, "decision-cards")
    [prompt] = world.prompts("chair")
    assert "(shortened)" in prompt and "retaining security codes after authorisation." in prompt
    assert (report.status, report.reason) == ("decided", "Reject, and a veto stands")


def test_a_persons_dissent_is_given_with_its_condition_and_its_reasons(world):
    [remark] = replay(world, "decision-search")[1].dissent
    assert "provided that we rent it hosted" in remark.text and "misspelt author" in remark.text
    assert "Background" not in remark.text
