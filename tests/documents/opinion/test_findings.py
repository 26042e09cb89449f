"""Findings, verdicts and the other items, in Markdown and in JSON."""

import json
from pathlib import Path

import pytest

from councild.documents.opinion import read
from councild.model.base import MAX_FINDINGS
from councild.model.opinion import Finding, Observation, Opinion, Proposal, Response

SAMPLES = Path(__file__).parent / "opinions"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "### F1 — HIGH: Key leaks",
        "### G2 — [HIGH] Key leaks",
        "### [High] Key leaks",
        "### 3. Key leaks (high)",
        "## Finding 1: Key leaks\n**Severity:** Major",
        "## Findings\n### 🔴 **HIGH** - Key leaks",
        "## Findings\n### Key leaks\n| Severity | High |",
        "## Findings\n- **High:** Key leaks",
        "## Findings\n1. **[HIGH] Key leaks**\n   - Fix: Rotate it.",
        "## Findings\n- Key leaks\n  - Severity: significant",
        "## Findings\n- Critical: none\n- High: Key leaks\n- Low: 0",
        "## Findings\n### Critical\nNo critical issues found.\n### High\n- Key leaks",
        "## Findings\n**F1 — HIGH: Key leaks**\n\nIt is logged.",
        "## Findings\n### app/db.py\n- **High:** Key leaks",
        "## Findings\n### Security issues\n#### [High] Key leaks",
        "## Findings\n1. **Key leaks** (HIGH) — it is logged.",
        "## Findings\n**1. Key leaks**\nSeverity: High | Confidence: Low",
        "## Findings\n- Severity: High\n  Title: Key leaks",
        "## Findings\n|ID|Severity|Title|\n|-|-|-|\n|F1|High|Key leaks|\n### F1 — HIGH: A leak",
        "## Key leaks\nIt is logged.\n\n- **Severity:** High",
        "Title: Key leaks\nSeverity: High",
        "## High\n- Key leaks",
        "## Major issues\n- Key leaks",
        "Issues:\n* high - Key leaks",
        "HIGH: Key leaks",
        "| # | Severity | Issue |\n|---|---|---|\n| 1 | **High** | Key leaks |",
        "## Findings\n### F1 — ~~LOW~~ HIGH: Key leaks",
        '[{"Severity": "high", "Title": "Key leaks"}]',
        'Here it is: {"outputs": {"severity": "HIGH", "description": "Key leaks"}}',
    ],
)
def test_a_finding_is_read_however_it_is_laid_out(text):
    reading = read(text)
    assert [(f.severity, f.title) for f in reading.opinion.findings] == [("HIGH", "Key leaks")]
    assert (reading.opinion.verdict, reading.problem) == (None, "")


@pytest.mark.parametrize(
    "text",
    [
        "### High availability",
        "### High-level design",
        "### LOW latency matters",
        "## Findings\nNo critical issues found.",
        "## Risks\n- High: lock-in",
        "## Risks\n### Lock-in (high)",
        "## Findings\n### F1 — [SEVERITY]: [Title]",
        "```\n### F1 — HIGH: An example\n```",
    ],
)
def test_what_only_looks_like_a_finding_is_none(text):
    opinion = read(text).opinion
    assert (opinion.findings, opinion.verdict) == ((), None)


@pytest.mark.parametrize(
    "place",
    [
        r"app\db.py:42",
        "./app/db.py#L42",
        "`app/db.py:42-44`",
        "app/db.py line 42",
        "`app/db.py`, lines 42–44",
        "[db.py](app/db.py#L42)",
        "app/db.py:42:7 (in `load`)",
    ],
)
def test_a_location_is_a_relative_path_and_a_first_line(place):
    (finding,) = read(f"### HIGH: Key leaks\n- Location: {place}").opinion.findings
    assert (finding.file, finding.line) == ("app/db.py", 42)


@pytest.mark.parametrize(
    ("evidence", "quote", "description"),
    [
        ("`log(key)`", "log(key)", ""),
        ("\n```py\nif x:\n    log(key)\n```", "if x:\n    log(key)", ""),
        ("It calls `log` twice.", "", "It calls `log` twice."),
    ],
)
def test_evidence_is_a_quote_only_when_it_is_code(evidence, quote, description):
    (finding,) = read(f"### HIGH: Key leaks\n**Evidence:** {evidence}").opinion.findings
    assert (finding.quote, finding.description) == (quote, description)


@pytest.mark.parametrize(
    "text",
    [
        "### F1 — HIGH: Key leaks (WITHDRAWN)",
        "### F1 — HIGH: Key leaks\nStatus: withdrawn",
        "### ~~F1 — HIGH: Key leaks~~",
        "## Withdrawn\n### F1 — HIGH: Key leaks",
        "### F1 — HIGH: Key leaks\n## Withdrawn findings\n- F1: it is a test key",
    ],
)
def test_a_withdrawn_finding_is_kept_and_marked(text):
    assert [(f.title, f.withdrawn) for f in read(text).opinion.findings] == [("Key leaks", True)]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("## Verdict: FAIL (1 issue)", "FAIL"),
        ("Verdict: Request changes", "FAIL"),
        ("Verdict: approve", "PASS"),
        ("Verdict: Pass with concerns", "CONCERNS"),
        ("Verdict: PASS | WARN | FAIL", None),
        ("### HIGH: Key leaks\nIt is logged.\n\nVerdict: FAIL", "FAIL"),
        ("### HIGH: Key leaks\n- Verdict: PASS", None),
        ("No issues found.", "PASS"),
        ("## Findings\nNone.", "PASS"),
        ("## Summary\nI found no problems.", "PASS"),
        ('{"findings": []}', "PASS"),
        ('{"findings": [], "verdict": "bad"}', None),
        ("No issues found, but I read only half.", None),
        ("## Findings\n", None),
        ("No issues found.\n## Findings\n- The key leaks", None),
    ],
)
def test_a_verdict_is_stated_and_never_derived(text, verdict):
    assert read(text).opinion.verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "Verdict: PASS\n### F1 — LOW: Typo\n### F2 — HIHG: Key leaks",
        '{"findings": [{"severity": "low", "title": "Typo"}, {"title": "Key leaks"}]}',
    ],
)
def test_a_finding_without_a_severity_is_not_dropped_in_silence(text):
    assert "Key leaks" in read(text).problem


@pytest.mark.parametrize("title", ["Memory issues", "Template injection", "Verdict", "Risks"])
def test_a_title_may_sound_like_a_section(title):
    for heading in (f"### F1 — HIGH: {title}", f"## Findings\n### High: {title}"):
        assert [finding.title for finding in read(heading).opinion.findings] == [title]


def test_a_repeated_label_begins_the_next_finding():
    text = "## Findings\nSeverity: High\nTitle: Key leaks\n\nSeverity: Low\nTitle: Typo"
    found = [(f.severity, f.title) for f in read(text).opinion.findings]
    assert found == [("HIGH", "Key leaks"), ("LOW", "Typo")]


def test_a_review_that_repeats_a_finding_has_it_once():
    reading = read(sample("review.md"))
    opinion = reading.opinion
    assert (reading.problem, opinion.verdict, opinion.confidence) == ("", "CONCERNS", "high")
    assert opinion.findings == (
        Finding(
            id="X1",
            severity="MEDIUM",
            title="Query built from user input",
            description="Any caller controls `uid`.\n\none seat thinks the caller is trusted.",
            file="app/db.py",
            line=42,
            quote='cur.execute(f"SELECT {uid}")',
            fix="Pass `uid` as a parameter.",
            domains=("security",),
        ),
        Finding(
            id="X2",
            severity="LOW",
            title="Token is logged",
            file="app/auth.py",
            line=7,
            withdrawn=True,
        ),
    )


def test_a_decision_keeps_its_parts():
    reading = read(sample("decision.md"))
    assert (reading.title, reading.model) == ("Database Specialist", "sample-model")
    assert reading.opinion.but(analysis="") == Opinion(
        position="conditional",
        summary="provided that a failover is rehearsed first. The load fits.",
        risks=("An eviction logs people out.", "One more service to run and to patch."),
        confidence="medium",
        confidence_reason="the load was measured, the failover was not.",
    )


def test_json_is_read_leniently():
    opinion = read(sample("answer.txt")).opinion
    assert (opinion.position, opinion.confidence, opinion.risks) == ("oppose", "high", ("Lock-in",))
    (finding,) = opinion.findings
    assert (finding.file, finding.line, finding.quote) == ("ops/redis.conf", 3, 'save ""')
    assert finding.fix == "Turn on snapshots."


@pytest.mark.parametrize("before", ["", "Loading.\n", "Verdict: PASS\n", "```json\n"])
def test_json_that_is_cut_off_is_never_a_vote(before):
    answer = "{" + sample("answer.txt").partition("{")[2].rstrip()
    for end in range(1, len(answer)):
        reading = read(before + answer[:end])
        assert reading.problem, answer[:end]
        assert reading.opinion == Opinion()


def test_a_deep_council_report_can_be_seated():
    report = {
        "type": "deep-council",
        "verdict": "CONCERNS",
        "decision": None,
        "veto": None,
        "vote": {"method": "weighted mean", "rows": []},
        "seats": [{"name": "a", "position": "oppose"}],
        "multi_source_confirmed": [{"id": "MMC001", "severity": "HIGH", "title": "One"}],
        "single_source_findings": [{"id": "SS001", "severity": "LOW", "title": "Two"}],
        "disputed_findings": [],
        "withdrawn_findings": [{"id": "W001", "severity": "LOW", "title": "Three"}],
    }
    opinion = read(json.dumps(report)).opinion
    assert (opinion.verdict, opinion.position, opinion.summary) == ("CONCERNS", None, "")
    assert [(f.id, f.withdrawn) for f in opinion.findings] == [
        ("MMC001", False),
        ("SS001", False),
        ("W001", True),
    ]


def test_a_bridge_that_did_not_run_is_no_pass():
    reading = read('{"bridge": "x", "status": "SKIPPED", "outputs": []}')
    assert reading.opinion.verdict is None
    assert "SKIPPED" in reading.problem


def test_ids_are_unique_and_those_given_are_kept():
    text = "## Findings\n- LOW: a\n- F1 — LOW: b\n- F1 — LOW: c\n## Proposals\n- F1: d"
    opinion = read(text).opinion
    assert [item.id for item in opinion.findings + opinion.proposals] == ["F2", "F1", "F3", "P1"]


def test_proposals_observations_and_responses():
    opinion = read(
        "## Proposals\n### Option A: Shard\nBy tenant.\n\nTrade-offs: Joins\n"
        "## Observations\n- Reads dominate\n  - Source: the slow log\n  - Confidence: low\n"
        "## Responses\n- p3fa9c1: challenge (does not apply) — The caller is trusted."
    ).opinion
    assert opinion == Opinion(
        proposals=(Proposal(id="P1", title="Shard", description="By tenant.", tradeoffs="Joins"),),
        observations=(
            Observation(
                id="O1", claim="Reads dominate", sources=("the slow log",), confidence="low"
            ),
        ),
        responses=(
            Response(
                point="p3fa9c1",
                stance="challenge",
                mechanism="does-not-apply",
                reason="The caller is trusted.",
            ),
        ),
    )


def test_too_many_findings_are_refused():
    rows = [f"### LOW: Typo {n}\n" for n in range(MAX_FINDINGS + 1)]
    assert len(read("".join(rows[1:])).opinion.findings) == MAX_FINDINGS
    assert "1,000" in read("".join(rows)).problem


def test_a_flood_of_lines_is_refused():
    assert "100,000" in read("a\n" * 100_001).problem


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_no_prefix_of_a_file_reads_as_the_other_side(name):
    text = sample(name)
    other = "support" if read(text).opinion.position == "oppose" else "oppose"
    for end in range(len(text)):
        assert read(text[:end], ("Redis", "PostgreSQL")).opinion.position != other
