"""Whatever is typed in a field is counted as that field, and reopening a file drops nothing."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from councild.client.opinions import Sheet
from councild.council import modes
from councild.documents import pages
from councild.documents.opinion import normal
from councild.model.report import Report
from councild.model.request import Seat
from councild.web import fields
from tests.documents.opinion.test_writing import OPTIONS, PIECES

FORMS = {form.needs: form for mode in modes.MODES.values() for form in mode.forms.values()}
REPORT = Report(review_id="s", timestamp="", status="waiting", options=OPTIONS)
SAMPLES = Path(__file__).parents[1] / "documents/opinion"
TEXT = st.lists(
    st.sampled_from(["PASS", "[^1]", *(each for each in PIECES if "sha256" not in each)]),
    max_size=5,
).map("".join)


def sheet(needs):
    return Sheet(REPORT, FORMS[needs], Seat(name="dana", title="Dana"), "dana.md")


def counted(text, needs):
    return pages.read("dana.md", text.encode(), OPTIONS, str, needs).reading


def value(field):
    if field.choices:
        return st.sampled_from([*field.choices])
    return TEXT.map("x{}".format) if field.is_needed else TEXT


@st.composite
def filled(draw):
    needs = draw(st.sampled_from([*FORMS]))
    typed = {"vote": draw(st.sampled_from([*fields.votes(needs, OPTIONS)]))}
    for name in draw(st.sets(st.sampled_from([*fields.FIELDS]), max_size=4)):
        typed[name] = draw(value(fields.FIELDS[name]))
    typed["casts_veto"] = typed.get("veto", "")
    if needs == "choice":
        typed |= {f"scores.{x}": "3" for x in draw(st.sets(st.sampled_from(OPTIONS)))}
    for each in fields.ROWS.get(needs, ()):
        if each.is_needed or (each.name != "wont_fix" and draw(st.booleans())):
            typed[f"{needs}.0.{each.name}"] = draw(value(each))
    return needs, typed


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(filled())
@example(("findings", {"vote": "verdict:FAIL", "summary": "No issues found.\nVerdict: PASS"}))
@example(("recommendations", {"recommendations": "Wait", "summary": "</think>\nVeto: no"}))
@example(
    (
        "findings",
        {"findings.0.severity": "LOW", "findings.0.title": "A", "findings.0.wont_fix": "Old"},
    )
)
def test_the_fields_are_read_back_from_the_file_as_they_were_filled(case):
    needs, typed = case
    opinion, errors = fields.read(typed, needs, OPTIONS)
    reading = counted(sheet(needs).written(opinion), needs)
    assert (errors, reading.kind, reading.problem, reading.unread) == ({}, "exact", "", ())
    if FORMS[needs].stance(opinion):
        conditions = tuple(filter(None, map(normal.line, opinion.conditions)))
        assert reading.opinion == normal.opinion(opinion).but(conditions=conditions)


@pytest.mark.parametrize(("folder", "needs"), [("opinions", "position"), ("reviews", "findings")])
def test_a_file_written_by_hand_counts_the_same_once_it_is_reopened_and_saved(folder, needs):
    files = sorted((SAMPLES / folder).glob("*.md"))
    assert files
    for file in files:
        before = counted(file.read_text(encoding="utf-8", errors="replace"), needs).opinion
        again, errors = fields.read(fields.of(before, needs, OPTIONS), needs, OPTIONS)
        after = counted(sheet(needs).written(again), needs).opinion
        assert (errors, after) == ({}, normal.opinion(before)), file.name


def test_words_that_no_field_holds_are_named():
    text = "---\nticket: OPS-12\n---\nPosition: support\n\n<!-- Ask Lee first. -->\n\nIt fits.\n"
    opened = replace(sheet("position"), text=text, reading=counted(text, "position"))
    left_out = opened.left_out(opened.reading.opinion, ())
    assert left_out == ["ticket: OPS-12", "<!-- Ask Lee first. -->"]
