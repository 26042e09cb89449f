"""The sections that are plain lists of entries read back the same, and can be edited."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from councild.documents.opinion import entries, read, render
from tests.documents.opinion.test_writing import (
    ANSWERS,
    PIECES,
    QUICK,
    SEVERITY,
    check_round_trip,
    objects,
)

OWN = [f"\n## {heading}\n- " for heading in entries.HEADINGS.values()]
OWN += ["\n  - Likelihood: 3", "Role: ", "p3fa9c1", "Choices: "]
TEXT = st.lists(st.sampled_from(PIECES + OWN) | st.text(max_size=2), max_size=6).map("".join)
TEXTS = st.lists(TEXT, max_size=2)
LISTED = st.fixed_dictionaries(
    {
        **dict.fromkeys(["headline", "restated", "answer_kind", "analysis"], TEXT),
        **dict.fromkeys(["candidates", "conditions"], TEXTS),
        "option_cases": objects({"option": TEXT}, case_for=TEXT, case_against=TEXT),
        "risk_register": objects(
            {"risk": TEXT}, severity=SEVERITY, mitigation=TEXT, raised_by=TEXTS
        ),
        "gradings": objects(
            {"point": TEXT},
            likelihood=st.integers(-1, 10),
            **dict.fromkeys(["about", "path"], TEXT),
            **dict.fromkeys(["same_as", "differs_from", "contradicts"], TEXTS),
        ),
        "specialists": objects({"name": TEXT}, role=TEXT),
        "clarifications": objects({"question": TEXT}, choices=TEXTS),
    }
)


@QUICK
@given(ANSWERS, LISTED)
def test_any_text_in_an_entry_reads_back_the_same(answer, listed):
    check_round_trip(read(json.dumps(answer | listed), ()).opinion, (), "Title", "Question")


def edited(old, new):
    said = {"summary": "Graded.", "gradings": [{"point": "p3fa9c1", "likelihood": 4}]}
    text = render(read(json.dumps(said), ()).opinion, title="Rulings", question="Why?", front={})
    assert old in text
    return read(text.replace(old, new), (), generated=True)


@pytest.mark.parametrize(
    "row", ["  - Likelihood: 8", "\t* likelihood:  8/9 ", "    - Likelihood:\n      8"]
)
def test_a_field_may_be_typed_as_people_do(row):
    reading = edited("  - Likelihood: 4", row)
    assert (reading.opinion.gradings[0].likelihood, reading.unread) == (8, ())


@pytest.mark.parametrize("row", ["Likelihood: 12", "Likelyhood: 8", "Same as: the other one"])
def test_a_field_that_gives_no_value_is_reported(row):
    assert [part.text for part in edited("Likelihood: 4", row).unread] == [row]


def test_a_veto_that_is_typed_among_the_entries_is_read():
    assert edited("Likelihood: 4", "Likelihood: 4\n\nVeto: It leaks.").opinion.veto == "It leaks."
