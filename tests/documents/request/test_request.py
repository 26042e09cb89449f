from datetime import UTC, datetime
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from councild.documents import request
from councild.documents.request import markdown
from councild.model.base import MAX_FILE_BYTES, Problem
from councild.model.request import Request, SeatRequest

SAMPLE = """\
---
Goal: Architecture
title: ignored
seats:
  - security
  - {name: dba, role: "Owns the schema", runtime: Codex, weight: 2, veto: true}
  - {name: dana, runtime: human, required: yes}
max cost: $2
---

# Council Question
Should sessions move from
PostgreSQL to Redis?

## Hypothesis
The database is slow.

### Evidence
A graph.

## Artifacts
- `app/sessions.py` (the store)

## Required Specialists
- Legal Analyst: retention
"""


def with_keys(front):
    return request.read(f"---\n{front}\n---\nShould we?\n")


def test_a_full_request_is_read():
    read = request.read(SAMPLE)
    assert read.question == "Should sessions move from PostgreSQL to Redis?"
    assert (read.mode, read.max_cost, read.artifacts) == ("decision", 2, ("app/sessions.py",))
    assert read.seats == (
        SeatRequest(name="security"),
        SeatRequest(name="dba", role="Owns the schema", runtime="codex", weight=2, veto=True),
        SeatRequest(name="dana", runtime="file", required=True),
        SeatRequest(name="Legal Analyst", role="retention"),
    )
    assert read.leading == "## Hypothesis\nThe database is slow.\n\n### Evidence\nA graph."
    assert read.body == (
        "# Council Question\nShould sessions move from\nPostgreSQL to Redis?\n\n"
        "## Artifacts\n- `app/sessions.py` (the store)"
    )
    assert read.lines == {"mode": 2, "seats": 4, "max_cost": 8, "artifacts": 22}


def test_every_prefix_of_a_request_is_read_or_names_a_line():
    for end in range(len(SAMPLE)):
        try:
            assert "slow" not in request.read(SAMPLE[:end]).body
        except Problem as problem:
            assert str(problem).startswith("CONTEXT.md, line ")


@pytest.mark.parametrize(
    ("front", "field", "value"),
    [
        ("Mode: Review", "mode", "review"),
        ("mode: “review”", "mode", "review"),
        ("goal: advice", "mode", "decision"),
        ("mode:", "mode", None),
        ("intensity: THOROUGH", "depth", "deep"),
        ("style: Red Team", "style", "red-team"),
        ("answer: yes/no", "answer", "yes-no"),
        ("simulate: yes", "single_model", True),
        ("Research-First: on", "research_first", True),
        ("shortCircuit: True", "short_circuit", True),
        ("chair: Human", "chair", "file"),
        ("runtime: openai:GPT-x", "runtime", "openai:GPT-x"),
        ("members: 5", "members", 5),
        ("quorum: 2.0", "quorum", 2),
        ("max_cost: 2.50 USD", "max_cost", 2.5),
        ("max_cost: 2,50", "max_cost", 2.5),
        ("max_cost: $1,250.50", "max_cost", 1250.5),
        ("max_cost: 0", "max_cost", 0),
        ("grace: 30", "grace", 30),
        ("grace: 10 min", "grace", 600),
        ("grace: 1h30m", "grace", 5400),
        ("deadline: 2 weeks", "deadline_after", 14 * 86400),
        ("deadline: 1 day and 1.5 hours", "deadline_after", 91800),
        ("domains: security, UX", "domains", ("security", "UX")),
        ("options: Redis (a, b), PostgreSQL", "options", ("Redis (a, b)", "PostgreSQL")),
        ("options: [yes, no, 1.10]", "options", ("yes", "no", "1.10")),
        (
            r"artifacts: .\app\db.py, docs/, a/*.{py,js}",
            "artifacts",
            ("app/db.py", "docs/", "a/*.{py,js}"),
        ),
        ("diff: origin/main~2", "diff", "origin/main~2"),
        ("follows: .council/first try/", "follows", "first try"),
    ],
)
def test_a_setting_is_read_as_meant(front, field, value):
    assert getattr(with_keys(front), field) == value


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("2027-01-15", datetime(2027, 1, 15, 23, 59, 59)),
        ("January 15th, 2027", datetime(2027, 1, 15, 23, 59, 59)),
        ("2027-01-15 17:00", datetime(2027, 1, 15, 17)),
        ("2027-01-15T17:00:00+02:00", datetime(2027, 1, 15, 15, tzinfo=UTC)),
        ("2027-01-15 17:00 UTC", datetime(2027, 1, 15, 17, tzinfo=UTC)),
    ],
)
def test_a_deadline_may_be_a_day_or_a_time(written, moment):
    read = with_keys(f"deadline: {written}")
    assert (read.deadline_at, read.deadline_after) == (moment.timestamp(), None)


@pytest.mark.parametrize(
    ("front", "seats"),
    [
        ("seats: no, on, 007", [{"name": "no"}, {"name": "on"}, {"name": "007"}]),
        ("seats: [Dana.md, UI/UX Designer]", [{"name": "Dana"}, {"name": "UI/UX Designer"}]),
        ("seats:\n- dba: Owns the schema", [{"name": "dba", "role": "Owns the schema"}]),
        ("seats:\n- dana: human", [{"name": "dana", "runtime": "file"}]),
        (
            "seats: [ana=claude]",
            [{"name": "ana", "runtime": "claude", "literal": {"name": "ana=claude"}}],
        ),
        (
            "seats: [{name: ana=claude}]",
            [{"name": "ana", "runtime": "claude", "literal": {"name": "ana=claude"}}],
        ),
        ("seats:\n  a: {weight: 2}\n  b:", [{"name": "a", "weight": 2}, {"name": "b"}]),
        ("seats: {name: a}", [{"name": "a"}]),
    ],
)
def test_seats_may_be_written_in_several_ways(front, seats):
    assert with_keys(front).seats == tuple(SeatRequest(**seat) for seat in seats)


@pytest.mark.parametrize(
    ("front", "message"),
    [
        ("qourum: 2", "`qourum` is not a known key. Did you mean `quorum`"),
        ("mode: reveiw", "`reveiw` in `mode` is not a known value. Did you mean `review`"),
        ("depth: x", "Use one of: quick, standard, deep"),
        ("mode: [plan]", "takes plain text"),
        ("{mode: plan, goal: plan}", "`mode` is set twice"),
        ("{deadline: 3d, Deadline: 2027-01-15}", "`deadline` is set twice"),
        ("deadline: 01/02/2027", "ambiguous: either the day or the month"),
        ("deadline: 25/12/2027", "not written as year-month-day. Write it as in 3d, 2027-01-15"),
        ("deadline: 12/25/2027", "not written as year-month-day"),
        ("deadline: 05.05.2027", "not written as year-month-day"),
        ("deadline: 1M", "`M` may mean minutes or months"),
        ("deadline: in 2 mo", "`mo` may mean minutes or months"),
        ("grace: 1M2d", "`M` may mean minutes or months"),
        ("quorum: all", "not a number. Write a whole number"),
        ("quorum: -1", "Write a whole number"),
        ("quorum: 2.5", "is not a whole number"),
        ("deadline: 3", "ambiguous: it has no unit"),
        ("deadline: 2027-02-30", "not a duration or a real date"),
        ("deadline: -3d", "not a duration"),
        ("deadline: 99999999999w", "10 years"),
        ("grace: 1:30", "not a duration"),
        ("grace: -1", "negative"),
        ("max_cost: 1,000", "ambiguous"),
        ("max_cost: €2", "not in US dollars"),
        ("max_cost: nan", "not finite"),
        ("max_cost: 1e999", "not finite"),
        ("max_cost: -$2", "negative"),
        ("quorum: 0", "from 1 to 50"),
        ("quorum: 2.5", "whole number"),
        ("members: 4", "3, 5 or 7"),
        ("draft: maybe", "neither true nor false"),
        ("seats: 3", "set `members`"),
        ("seats: [Chair]", "reserved"),
        ("seats: [../x]", "is a path"),
        ("seats: [a/b]", "is a path"),
        ("seats: ['?']", "cannot name"),
        (f"seats: [{'a' * 61}]", "over 60 characters"),
        ("seats: [Red Team, red_team]", "duplicate seat"),
        (f"seats: {list(range(51))}", "over 50 seats"),
        ("seats: [{role: x}]", "has no `name`"),
        ("seats: [{name: a, wieght: 2}]", "Did you mean `weight`"),
        ("seats: [{name: a, weight: 0}]", "more than 0"),
        ("artifacts: /srv/x", "outside the project"),
        ("artifacts: a/../../x", "outside the project"),
        ("artifacts: ~/x", "outside the project"),
        (r"artifacts: C:\x", "outside the project"),
        ("artifacts: https://example.com/x", "address"),
        ("options: Redis", "two or more"),
        ("options: a, A", "duplicate option"),
        ("diff: --output=x", "looks like an option"),
        ("diff: a/../b", "not a git ref"),
        ("follows: ../x", "not a session"),
        ("follows: -x", "not a session"),
    ],
)
def test_a_bad_setting_names_its_line_and_cause(front, message):
    with pytest.raises(Problem, match=f"^CONTEXT.md, line 2: .*{message}"):
        with_keys(front)


def test_a_message_does_not_repeat_what_may_be_a_credential():
    secret = "ghp_" + "a1B2" * 9
    with pytest.raises(Problem) as raised:
        with_keys(f"mode: {secret}")
    assert secret not in str(raised.value)


@pytest.mark.parametrize(
    ("body", "question"),
    [
        ("Should we?", "Should we?"),
        ("# Should we?\nWe have two nodes.", "Should we?"),
        ("Should we?\n===\nWe have two nodes.", "Should we?"),
        ("# Council Question: Should we?", "Should we?"),
        ("# Council Question\n\n> **Should we?**", "Should we?"),
        ("**Question:** Should we?\nContext: two nodes", "Should we?"),
        ("# Sessions\n## Context\nWhy? History.\n## Question\nShould we?", "Should we?"),
        ("# Sessions\nWe have two nodes.\n\nShould we?", "Should we?"),
        ("## Background\nTwo nodes.\n## Next\nShould we?", "Should we?"),
        ("# Review the login\nIt is new.", "Review the login"),
        ("# Sessions\nMove them to Redis.", "Move them to Redis."),
        ("---\nShould we?\n---\nMore.", "Should we?"),
        ("<!--\n# Why?\n-->\n```\n# How?\n```\nShould we?", "Should we?"),
        ("\x1b[32mShould\xa0we?\x1b[0m", "Should we?"),
        ("", ""),
        ("# Council Question\n## Context\n## Constraints", ""),
        ("# Council Question\n[What do you need decided?]\n## Context\nTwo nodes.", ""),
        ("# Council Question\n<!-- What is it? -->\nTODO", ""),
        ("# Question\nYour question here", ""),
        ("## Hypothesis\nIs it the cache?", ""),
    ],
)
def test_the_question_is_found(body, question):
    assert request.read(body).question == question


@pytest.mark.parametrize(
    ("bullet", "paths"),
    [
        ("app/db.py", ["app/db.py"]),
        ("[x] **app/db.py**: the store", ["app/db.py"]),
        ("`app/db.py:40-44` — the store", ["app/db.py"]),
        ("`a.py`, `b.py` and `src`", ["a.py", "b.py", "src"]),
        ("a.py, b.py (both new)", ["a.py", "b.py"]),
        ("[the ADR](docs/adr%207.md#top)", ["docs/adr 7.md"]),
        ("docs/My Notes.md", ["docs/My Notes.md"]),
        ("app/db.py holds the query.", ["app/db.py"]),
        ("app/db.py calls app/util.py", ["app/db.py"]),
        ("Schema: `db/schema.sql`", ["db/schema.sql"]),
        (r".\app\db.py", ["app/db.py"]),
        ("src/**/*.py", ["src/**/*.py"]),
        ("**/*.py", ["**/*.py"]),
        ("Makefile", ["Makefile"]),
        ("https://example.com/a.py", []),
        ("[docs](https://example.com/a)", []),
        ("example.com/docs", []),
        ("The CI/CD pipeline", []),
        ("Node.js runtime logs", []),
        ("/api/users endpoint", []),
        ("`users` table", []),
        ("N/A", []),
        ("[path/to/file.py]", []),
    ],
)
def test_only_bullets_that_are_paths_become_artifacts(bullet, paths):
    read = request.read(f"Should we?\n## Artifacts\n- {bullet}")
    assert read.artifacts == tuple(paths)
    assert bullet in read.body


@pytest.mark.parametrize(
    "item",
    [
        "- Data Owner: the schema",
        "* **Data Owner**: the schema",
        "1. **Data Owner:** the schema",
        "• Data Owner — the schema",
        "- Data Owner (the schema)",
        "- Data Owner: the\n  schema",
        "- Data Owner\n  - the schema",
    ],
)
def test_a_specialist_is_a_seat_and_no_change_of_question(item):
    read = request.read(f"Should we?\n\n## Required specialists:\n{item}\n## Context\nTwo nodes.")
    assert read.seats == (SeatRequest(name="Data Owner", role="the schema"),)
    assert read.lines == {"seats": 4}
    assert read.key == request.read("Should we?\n## Context\nTwo nodes.").key


def test_prose_after_the_specialists_is_not_lost():
    read = request.read("Should we?\n## Required Specialists\n- dba\n\nWe have two nodes.\n")
    assert read.body == "Should we?\nWe have two nodes."


def test_a_seat_may_take_its_role_from_the_body():
    read = request.read("---\nseats: [dana: human]\n---\n## Specialists\n- Dana: on call")
    assert read.seats == (SeatRequest(name="dana", role="on call", runtime="file"),)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("## Artifacts\n- a.py\n- ../b.py", "line 7: .*outside the project"),
        ("## Required Specialists\n- dba\n- DBA", "line 7: .*duplicate seat"),
        ("## Required Specialists\n\n- Chair: sums up", "line 7: .*reserved"),
        ("## Required Specialists\nSecurity, DBA", "line 5: .*not a list"),
        ("## Required Specialists\n### Security\nThreats", "line 5: .*not a list"),
        ("## Artifacts\n" + "- a.py\n" * 3000, "over 2,000 items"),
        ("# a\n" * 20_000, "over 10,000 headings"),
        ("a" * MAX_FILE_BYTES, "over 2 MB"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_section_names_its_line(section, message):
    with pytest.raises(Problem, match=message):
        request.read(f"---\nmode: plan\n---\nShould we?\n{section}")


def test_listed_options_count_only_where_something_is_decided():
    options = (
        "\n## Options\n- **Option A: Redis** - fast\n  - but volatile\n- B) PostgreSQL (as now)"
    )
    assert request.read("Which?" + options).options == ("Redis", "PostgreSQL")
    assert request.read("---\noptions: a, b\n---\nWhich?" + options).options == ("a", "b")
    assert request.read("---\nmode: design\n---\nWhich?" + options).options == ()
    assert request.read("Review the store." + options).options == ()


@pytest.mark.parametrize(
    "heading",
    [
        "## My View",
        "## 3. Suspected root cause:",
        "**Our hypotheses**",
        "Expected Findings\n---",
        "## Preferred option (Dana)",
    ],
)
def test_a_section_that_would_lead_is_kept_apart(heading):
    read = request.read(f"Should we?\n\n{heading}\nRedis.\n```\n# Context\n```\n## Context\nTwo.")
    assert read.leading == f"{heading}\nRedis.\n```\n# Context\n```"
    assert read.body == "Should we?\n\n## Context\nTwo."


@pytest.mark.parametrize("label", ["**Hypothesis:**", "My view:", "- **Suspected root cause**:"])
def test_a_labelled_paragraph_that_would_lead_is_kept_apart(label):
    read = request.read(f"Why is it slow?\n## Context\n{label} It is\nthe disk.\nLoad: high")
    assert read.leading == f"{label} It is\nthe disk."
    assert read.body.split() == ["Why", "is", "it", "slow?", "##", "Context", "Load:", "high"]


@pytest.mark.parametrize("text", ["Hypothesis: it is the disk.", "Slow.\nHypothesis: the disk?"])
def test_a_hypothesis_that_is_the_question_stays(text):
    assert request.read(text).body == text


def test_a_heading_that_only_resembles_a_leading_one_stays():
    assert request.read("Should we?\n## Hypothesis testing in CI\nSlow.").leading == ""


def test_written_keys_read_back():
    keys = {
        "seats": ["no", {"name": "007", "role": "issue #12:\n---\nall of it"}],
        "artifacts": (PurePosixPath("a, b.py"),),
        "max_cost": 0,
        "diff": None,
        "draft": True,
    }
    read = request.read(request.write("Should we?", keys))
    assert read.but(lines={}) == Request(
        question="Should we?",
        body="Should we?",
        seats=(SeatRequest(name="no"), SeatRequest(**keys["seats"][1])),
        artifacts=("a, b.py",),
        max_cost=0,
        draft=True,
    )


def test_an_ordinary_question_is_written_as_it_is():
    assert request.write("Should we?\n\nWe have two.", {}) == "Should we?\n\nWe have two.\n"


_PIECES = [
    "---",
    "mode: plan",
    "## Specialists",
    "## Artifacts",
    "- ../a.py",
    "```",
    "<!--",
    "[x]",
    "# Question",
    "Why?",
    "TODO",
]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=6), st.sampled_from(["\n", " "]))
def test_a_written_question_reads_back_whatever_it_holds(pieces, separator):
    question = separator.join(pieces)
    read = request.read(request.write(question, {}))
    assert read.but(body="") == Request(question=markdown.one_line(question))
    assert question in read.body


_VIEWS = [
    "## My view\nLEADING",
    "**My view**\nLEADING",
    "My view: LEADING",
    "# Hypothesis\nLEADING",
]
_TYPED = st.lists(st.sampled_from(_PIECES), max_size=4).map("\n".join)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(_TYPED, _TYPED, st.sampled_from(_VIEWS))
def test_no_view_reaches_round_one_whatever_is_typed_around_it(question, view, inside):
    keys = {"constraints": ["No <!-- cost"], "view": f"{view}\nAPART"}
    read = request.read(request.write(f"Should we?\n\n{inside}\n\n# More\n{question}", {}, **keys))
    for word in ("LEADING", "APART"):
        assert word in read.leading
        assert word not in read.body + read.question
    assert read.constraints == ("No <!-- cost",)


@pytest.mark.parametrize("topic", ["Session stores", "Stores\n\n## Artifacts\n- a.py"])
def test_a_next_sitting_keeps_the_question_of_the_first(topic):
    first = request.read(request.write(topic, {}))
    task = "\n\n## This sitting\n\nTake up the open questions."
    assert request.read(request.write(first.body + task, {})).question == first.question


def test_a_question_that_is_all_view_is_refused():
    with pytest.raises(Problem, match="Put the question above"):
        request.write("## My view\nRedis.\n\nShould we?", {})


@pytest.mark.parametrize(
    "seat",
    [
        *("dana: human", "dana:Human", "dana (human)", "dana - a person", "dana = file"),
        *("dana (human, finance)", "dana [me]", {"dana": "human; finance"}),
        *({"name": "dana", "role": "person"}, {"name": "dana: human"}),
    ],
)
def test_a_seat_that_is_said_to_be_a_person_is_no_model(seat):
    keys = {"seats": [seat, {"hr": "human resources"}, "human-factors", {"io": "file: a.py"}]}
    dana, *others = request.read(request.write("Should we?", keys)).seats
    assert (dana.name, dana.runtime) == ("dana", "file")
    assert [each.runtime for each in others] == [None] * 3


def test_the_reference_has_every_key_of_the_model():
    rows = {row.key: row for row in request.reference()}
    derived = {"question", "body", "leading", "lines", "deadline_at", "deadline_after"}
    assert set(Request.model_fields) - set(rows) == {
        *derived,
        "as_written",
        "constraints",
        "links",
        "plain",
    }
    assert rows["depth"].type == "quick, standard, deep; default standard"


def test_options_of_one_name_keep_what_tells_them_apart():
    listed = "- Postgres (RDS)\n- **Postgres**: self-hosted\n- Redis (managed)"
    options = request.read(f"Which store should we use?\n\n## Options\n{listed}\n").options
    assert options == ("Postgres (RDS)", "Postgres: self-hosted", "Redis")
