"""An edit of a generated file takes effect or is reported, and changes nothing else."""

import re
import textwrap
from pathlib import Path

import pytest

from councild.documents.opinion import read, render
from councild.model.opinion import Finding, Opinion

TITLE = "[Resolved] tickets are readable by any user"
FINDING = Finding(
    id="F1",
    severity="CRITICAL",
    title=TITLE,
    file="app/my_db.py",
    line=4,
    fix="Check the owner first, and only then look at the status: fixed tickets are private too.",
    description="Any caller can read them, for this reason: the check is skipped. My veto: none.",
)
OPINION = Opinion(
    position="support",
    summary="Veto: none. The load fits.",
    findings=(FINDING,),
    risks=("An eviction logs people out.",),
    veto="No backups exist",
)
ENDINGS = [
    {},
    {"risks": ()},
    {"confidence": "high"},
    {"open_questions": ("Why?",)},
    {"values_split": True},
]


def written(opinion=OPINION, **keys):
    return render(opinion, title="Seat", question="Move?", front={"seat": "dba"}, **keys)


def edited(old, new):
    assert old in written()
    return read(written().replace(old, new, 1), generated=True)


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("Support", "oppose", {"position": "oppose"}),
        ("Support", "abstain", {"position": "abstain"}),
        ("Support", "Yes, if tested", {"position": "conditional"}),
        ("Support", "no, too risky", {"position": "oppose"}),
        ("Support", "Support\n\nOnly if it is tested.", {"position": "conditional"}),
        ("CRITICAL", "minor", {"findings": (FINDING.but(severity="LOW"),)}),
        ("CRITICAL", "~~CRITICAL~~ HIGH", {"findings": (FINDING.but(severity="HIGH"),)}),
        ("CRITICAL", "CRITICAL (WITHDRAWN)", {"findings": (FINDING.but(withdrawn=True),)}),
        ("any user", "any user (FIXED)", {"findings": (FINDING.but(withdrawn=True),)}),
        ("user\n", "user\nStatus: false positive\n", {"findings": (FINDING.but(withdrawn=True),)}),
        (
            "out.",
            "out (see ticket 212).",
            {"risks": ("An eviction logs people out (see ticket 212).",)},
        ),
        ("No backups exist", "lifted", {"veto": "", "veto_lifted": True}),
        ("**Veto:** No backups exist", "<!--\n**Veto:** No backups exist\n-->", {"veto": ""}),
        ("## Risks", "## What Bob said\n\nPosition: Oppose\n\n## Risks", {}),
    ],
)
def test_an_edit_changes_only_its_field(old, new, changes):
    reading = edited(old, new)
    assert (reading.kind, reading.problem, reading.unread) == ("exact", "", ())
    assert reading.opinion.but(summary=OPINION.summary, analysis="") == OPINION.but(**changes)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_an_addition_counts_under_any_last_section(ending, gap):
    def added(text):
        reading = read(written(OPINION.but(**ending)) + gap + text, generated=True)
        assert reading.opinion.findings[0] == FINDING
        return reading

    assert added("Veto: It leaks.").opinion.veto == "No backups exist It leaks."
    assert added("Veto: lifted").opinion == OPINION.but(**ending, veto="", veto_lifted=True)
    assert added("Revised position: Oppose").opinion.position == "oppose"
    assert added("Position: Oppose").problem
    assert added("Edit: I now oppose").problem
    for text in ("- **High:** Key leaks", "### HIGH: Key leaks", "## [P1] Key leaks"):
        new = added(text).opinion.findings[1]
        assert (new.id, new.severity, new.title) == ("F2", "HIGH", "Key leaks")


@pytest.mark.parametrize(
    "text", ["Status: false positive", "```python", "<!-- gone", "Veto: lifted if it is tested"]
)
def test_what_cannot_be_placed_is_reported_with_its_line(text):
    reading = read(f"{written()}\n{text}\n", generated=True)
    assert [each.line for each in reading.unread] == [written().count("\n") + 2]
    assert reading.opinion.veto == OPINION.veto


@pytest.mark.parametrize(("old", "new"), [("Support", "banana"), ("CRITICAL", "HUGE")])
def test_a_value_that_cannot_be_read_is_reported(old, new):
    reading = edited(old, new)
    assert reading.problem or reading.unread or reading.opinion.ungraded


@pytest.mark.parametrize("new", ["seat: dba\ndraft: true", "seat: [dba", "seat: dba\nseat: x"])
def test_a_draft_or_broken_front_matter_still_shows_its_veto(new):
    reading = edited("seat: dba", new)
    assert reading.draft or reading.problem.startswith("line ")
    assert reading.opinion == OPINION


@pytest.mark.parametrize("width", range(30, 80, 3))
def test_an_editor_may_wrap_lines(width):
    rows = written().split("\n")
    wrapped = "\n".join(row if row[:1] == "#" else textwrap.fill(row, width) for row in rows)
    reading = read(wrapped.replace("\n", "  \r\n"), generated=True)
    (finding,) = reading.opinion.findings
    flat = finding.but(description=" ".join(finding.description.split()))
    assert (flat, reading.opinion.veto, reading.unread) == (FINDING, OPINION.veto, ())


@pytest.mark.parametrize("generated", [True, False])
def test_what_was_not_read_is_written_and_read_back(generated):
    text = written(unread=["### Sev 1: leak", "Veto: maybe"])
    reading = read(text, generated=generated)
    assert [each.text for each in reading.unread] == ["### Sev 1: leak", "Veto: maybe"]
    assert text.split("\n")[reading.unread[1].line - 1] == "- Veto\\: maybe"
    assert reading.opinion == OPINION


MANUAL = (Path(__file__).parents[3] / "docs/councillor-files.md").read_text()
FORMS = re.findall(r"```markdown\n(.*?)```", MANUAL.partition("## What is read")[0], re.S)


@pytest.mark.parametrize("text", [*FORMS, "No issues found.", "Recommendation: Shard it."])
def test_the_forms_in_the_manual_are_exact(text):
    reading = read(text, ("PostgreSQL", "Redis") if "Choice" in text else ())
    assert (reading.kind, reading.problem, reading.unread) == ("exact", "", ())


def test_a_person_may_write_the_rarer_statements():
    text = "Position: Abstain\nVeto: It leaks.\nVeto over: F1\nUnable to answer: No access."
    assert read(text).opinion == Opinion(
        position="abstain", veto="It leaks.", veto_finding="F1", unable="No access."
    )


def test_other_markdown_is_loose():
    assert read("## Must fix\n- Key leaks").kind == "loose"


RELEASED = Path(__file__).parents[2] / "releases/0.1.0/council"


def test_a_file_of_the_first_release_reads_as_it_did():
    (finding,) = read((RELEASED / "s/security.md").read_text()).opinion.findings
    assert (finding.title, finding.file, finding.line) == ("SQL injection", "db.py", 1)
    assert read((RELEASED / "t/security.md").read_text()).opinion == Opinion(
        position="support", summary="The load fits.", confidence="medium"
    )
