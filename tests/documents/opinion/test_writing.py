"""A rendered opinion reads back the same, can be edited, and is inert in a viewer."""

import json
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from councild.documents.opinion import form, normal, read, render
from councild.model.opinion import SEVERITIES, Mechanism, Opinion, Position, Stance

OPTIONS = ("Keep PostgreSQL", "Move to *Redis*", "Veto", "C", "C#", "A: b", "1", "High", "None")
PIECES = [
    "\n", "\n", "\n\n", " ", "    ", "\r", "\t", "word", "## ", "# ", "- ",
    "1. ", "> ", "---", "===",
    "```", "~~~", "```json\n", "`", "``", "**", "*", "_", "~~", "\\", "|",
    ":", "—", "(", ")", "[", "]",
    "Position: Oppose", "Veto: ", "Verdict", "Findings", "Fix: ", "Quote:",
    "Severity: low", "High",
    "### F1 — HIGH: ", "(WITHDRAWN)", "No issues found.", "None", "Support",
    "Redis", "app/db.py:4",
    '{"position": "oppose"}', '{"findings": [', "<!--", "-->", "<img src=//x.test>", "#", "{",
    "![a](https://x.test/a.png)", "](", "[a]: //x.test", "| Position | Oppose |", "|-|-|", "[x] ",
    "Update: ", "Seat: x | ", "Conditions", "| Option | Score |", "(FIXED)", "[P0] ", "Title",
    "</think>", "<think>", "\n</think>\n", "lifted", "Veto over: ", "Status: fixed", "[Resolved] ",
    "Edit: ", "- **High:** ", "Only if ", "## Not Read", "Unable to answer: ", "Original: ", ",",
    "# Your task: opinion\nReply with one JSON object", "the defect, in one line", "O1 — ", "=",
    f"<!-- councild job=1 sha256={'0' * 64} -->", "line 3", "\\_", "\xa0", "+ ",
]  # fmt: skip
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join)
TEXTS = st.lists(TEXT, max_size=2)
LEVEL = st.sampled_from(["high", "low", 0.6, None])
SEVERITY = st.sampled_from(SEVERITIES)
ID = st.sampled_from(["F1", "P1", "high-2", "SEC_001"]) | TEXT
CITED = {"file": TEXT, "line": st.integers(-1, 99) | st.none(), "quote": TEXT}


def objects(required, **optional):
    return st.lists(st.fixed_dictionaries(required, optional=optional), max_size=2)


ANSWERS = st.fixed_dictionaries(
    {"summary": TEXT},
    optional={
        "position": st.sampled_from([*get_args(Position), "Divided council"]) | TEXT,
        "choice": st.sampled_from(OPTIONS) | TEXT,
        "scores": st.dictionaries(st.sampled_from(OPTIONS), st.integers(0, 5)),
        "verdict": st.sampled_from(["PASS", "CONCERNS", "FAIL", None]),
        "confidence": LEVEL,
        "values_split": st.booleans(),
        **dict.fromkeys(["analysis", "confidence_reason", "change_reason", "veto"], TEXT),
        **dict.fromkeys(["veto_finding", "unable", "original"], TEXT),
        "veto_lifted": st.booleans(),
        **dict.fromkeys(form.LISTS, TEXTS),
        "findings": objects(
            {"severity": SEVERITY, "title": TEXT},
            **CITED,
            **dict.fromkeys(["description", "fix", "test", "original"], TEXT),
            id=ID,
            domains=TEXTS,
            withdrawn=st.booleans(),
            disputed=st.booleans(),
        ),
        "proposals": objects(
            {"title": TEXT}, id=ID, description=TEXT, tradeoffs=TEXT, merged_from=TEXTS
        ),
        "observations": objects({"claim": TEXT}, id=ID, sources=TEXTS, confidence=LEVEL),
        "responses": objects(
            {"point": st.just("p3fa9c1") | TEXT, "stance": st.sampled_from(get_args(Stance))},
            **CITED,
            mechanism=st.sampled_from(get_args(Mechanism)),
            reason=TEXT,
            severity=SEVERITY,
        ),
    },
)
QUICK = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def check_round_trip(opinion, options, title, question):
    text = render(opinion, title=title, question=question, front={"seat": title})
    reading = read(text + "\n<!-- a seal -->\n", options, generated=True)
    expected = normal.opinion(opinion)
    assert normal.opinion(expected) == expected
    assert (reading.kind, reading.unread) == ("exact", ()), text
    assert (reading.opinion, reading.problem) == (
        expected,
        normal.outscored(opinion.choice, opinion.scores),
    ), text
    for block in MarkdownIt("commonmark").enable("table").parse(text):
        kinds = {block.type, *(child.type for child in block.children or ())}
        assert not kinds & {"html_block", "html_inline", "image"}, text


@QUICK
@given(ANSWERS, st.sampled_from([(), OPTIONS]), TEXT, TEXT)
def test_a_typed_answer_reads_back_the_same_and_loads_nothing(answer, options, title, question):
    reading = read(json.dumps(answer), options)
    assert (reading.kind, normal.opinion(reading.opinion)) == ("typed", reading.opinion)
    check_round_trip(reading.opinion, options, title, question)


@QUICK
@given(
    ANSWERS,
    st.fixed_dictionaries(
        {
            "position": st.sampled_from([None, *get_args(Position)]),
            "choice": st.sampled_from(["", *OPTIONS]),
            "scores": st.dictionaries(st.sampled_from(OPTIONS), st.integers(1, 5)),
            "confidence": st.sampled_from([None, "low"]),
        }
    ),
)
def test_any_opinion_reads_back_the_same(answer, votes):
    observations = [{**item, "confidence": "high"} for item in answer.get("observations", ())]
    opinion = Opinion.model_validate({**answer, **votes, "observations": observations})
    check_round_trip(opinion, OPTIONS, "Seat", "")


@QUICK
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_one_text_survives_in_every_field(text):
    cited = dict.fromkeys(["file", "quote", "title", "description", "fix", "original"], text)
    opinion = Opinion(
        position="support",
        **dict.fromkeys([*form.PROSE, "veto", "veto_finding", "unable", "original"], text),
        risks=[text, text],
        findings=[{"severity": "HIGH", **cited}],
        proposals=[{"title": text, "tradeoffs": text, "supersedes": [text]}],
        observations=[{"claim": text, "sources": [text]}],
        responses=[{"point": text, "stance": "park", "reason": text}],
    )
    check_round_trip(opinion, (), text, text)


@QUICK
@given(st.lists(TEXT).map("\n".join))
def test_any_text_reads_the_same_with_windows_line_ends(text):
    text = text.replace("\r", "")
    assert read(text.replace("\n", "\r\n"), OPTIONS) == read(text, OPTIONS)


ANSWER = {
    "position": "support",
    "summary": "The load fits.",
    "confidence": "high",
    "findings": [
        {
            "severity": "HIGH",
            "title": "Query built from user input",
            "file": "app/db.py",
            "line": 42,
            "quote": "run(`a` < b)",
            "fix": "Pass `List<Id>` as a parameter.",
            "description": "Any caller controls it.",
        }
    ],
}
FILE = """\
---
seat: dba
---

# Database

## Question

Move to Redis?

## Preliminary Assessment

**Position:** Support

The load fits.

## Findings

### F1 — HIGH: Query built from user input

- Location: app/db.py:42
- Quote: `` run(`a` < b) ``
- Fix: Pass `List<Id>` as a parameter.

Any caller controls it.

## Confidence Level

High
"""


def test_an_ordinary_answer_needs_no_escapes():
    opinion = read(json.dumps(ANSWER)).opinion
    assert (
        render(opinion, title="Database", question="Move to Redis?", front={"seat": "dba"}) == FILE
    )


def test_an_edit_is_what_is_read():
    opinion = read(FILE.replace("Support", "no, too risky").replace("HIGH", "minor")).opinion
    assert (opinion.position, opinion.findings[0].severity) == ("oppose", "LOW")


def test_a_quote_of_several_lines_keeps_its_shape():
    quote = "  if a:\n\n```\n## Findings\n      b()"
    answer = {"findings": [{"severity": "LOW", "title": "Odd", "quote": quote}]}
    text = render(read(json.dumps(answer)).opinion, title="Seat")
    assert read(text).opinion.findings[0].quote == quote
