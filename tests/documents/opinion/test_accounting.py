"""A loose file is read right, or says what was not read. All the samples are model-written."""

from pathlib import Path

import pytest

from councild.documents.opinion import read

REVIEWS = Path(__file__).parent / "reviews"
STORES = ("PostgreSQL", "Redis")


def case(name, wanted="findings"):
    return read((REVIEWS / f"{name}.md").read_text(encoding="utf-8"), wanted=wanted)


@pytest.mark.parametrize(
    ("name", "severities", "unread"),
    [
        ("critical-vanishes", "CRITICAL MEDIUM MEDIUM", []),
        ("json-list-dropped", "CRITICAL LOW", []),
        ("unknown-label", "LOW", [2, 3]),
        ("german", "LOW", [2, 3]),
        ("bracket-heading-swallows-list", "CRITICAL CRITICAL", []),
        ("bracket-heading-none-refused", "LOW", []),
        ("same-seat-merge", "CRITICAL LOW", []),
        ("blocked-seat-passes", "", [3]),
        ("fixed-after-dash", "", []),
        ("detail-bullet-becomes-finding", "HIGH", []),
        ("tally-row-becomes-finding", "HIGH", []),
        ("severity-on-its-own-line", "CRITICAL", []),
        ("praise-under-significant", "HIGH", []),
    ],
)
def test_a_review_in_the_shape_of_a_real_one(name, severities, unread):
    reading = case(name)
    standing = [f.severity for f in reading.opinion.findings if not f.withdrawn]
    assert (standing, reading.problem, reading.opinion.ungraded) == (severities.split(), "", ())
    assert [part.line for part in reading.unread] == unread


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("absolute-path-place-lost", ("srv/shop/app.py", 1)),
        ("severity-on-its-own-line", ("src/page.py", None)),
    ],
)
def test_a_place_is_kept(name, place):
    assert [(f.file, f.line) for f in case(name).opinion.findings] == [place]


def test_a_conditional_verdict_is_no_pass():
    assert case("conditional-blocker-passes").opinion.position == "conditional"


@pytest.mark.parametrize(
    ("name", "wanted", "side"),
    [
        ("abstain-blocks/cy", "position", "abstain"),
        ("abstain-blocks/cy", "choice", "abstain"),
        ("abstain-blocks/cy", "findings", "abstain"),
        ("gdocs-escapes/cy", "position", "oppose"),
        ("gdocs-escapes/di", "position", "support"),
        ("research-conclusion-refused/p", "observations", None),
        ("research-conclusion-refused/q", "observations", None),
    ],
)
def test_a_file_counts(name, wanted, side):
    reading = case(name, wanted)
    assert (reading.opinion.position, reading.problem, reading.unread) == (side, "", ())


@pytest.mark.parametrize(
    "text",
    [
        "# Q7 — Quality report\n\n> **Task:** [T7](../t7.md)\n\n**Verdict:** APPROVED\n"
        "\n---\n## 1. Divergence report\n\n"
        "- **Requirements (R7):** Zero divergências.\n"
        "  - **PRD01 & AC01 (DTO):** `Reply` em `src/dto.py` inclui o campo.\n",
        "# Review — R2\n\n**Verdict:** APPROVED\n**Reviewer:** AI\n\n## Evaluation\n\n"
        "### Correctness: PASS\nThe move is right.\n\n"
        "- **Every method exists** in `src/dec.go`:\n  `Zero()`, `Sub`.\n"
        "- **Sums are better.** Rounding (`dec.go:40`) is half-even.\n\n"
        "### Tests: PASS\nAll 12 run.\n",
        "### Strengths\n"
        "- `render.ts:217` validates pins; `render.test.ts:150` tests it.\n"
        "- Clean schema (db.ts:15-42)\n\n### Issues\n\n#### Critical (Must Fix)\n\n"
        "None.\n\n#### Important (Should Fix)\n- None.\n\n#### Minor (Nice to Have)\n"
        "1. **Progress is not shown**\n   - File: indexer.ts:130\n"
        "   - Issue: No counter\n   - Impact: Low\n\n### Recommendations\n"
        "- Add a counter\n\n### Assessment\n\n**Verdict:** Approve\n\n"
        "**Reasoning:** Solid work with good tests.",
        "# Review Result\n\nDecision: APPROVED\n\n## Summary\n"
        "Rechecked the cancel finding. It is gone.\n\nNo blocking issues found.\n\n"
        "## Findings\nNo actionable issues found for the current code.\n\n## Notes\n"
        "- `cancel()` now branches on the outcome.\n",
        "# plan-3 Review\n\n## Status\ncompleted\n\n## Findings\nNo issues found.\n\n"
        "## Scope Reviewed\n- `src/App.tsx`\n- `README.md`\n\n## Evidence\n"
        "- `npm run build`\n",
        "# Senior review\n**Reviewer:** E\nVerdict: PASS\n\n### Summary\n"
        "All seven criteria are met. No blocking issues found.\n\n**Key Strengths:**\n"
        "- Full coverage in tests/a.ts:10\n\n### Key Findings\n"
        "**HIGH Severity:** None\n\n**MEDIUM Severity:** None\n\n**LOW Severity:**\n"
        "- Unused import in src/a.ts:3\n\n### Acceptance Criteria Coverage\n"
        "| AC | Description | Status | Evidence |\n|--|--|--|--|\n"
        "| AC1 | Form opens | IMPLEMENTED | src/form.tsx:12-40 |\n"
        "| AC2 | Saves | ✅ | src/save.ts:8 |\n\n### Security Notes\n"
        "- Input is validated with a schema\n",
        "### Verdict: APPROVE\n\n### Summary\nThe step delivers.\n\n### Issues Found\n"
        "1. **[None]** No blocking issues found.\n\n### Pattern Violations\n"
        "- None identified.\n\n### Test Gaps\n- Most assertions check structure.\n\n"
        "### Suggestions\n- Consider one more test.",
        "Verdict: PASS\n\n## Summary\n- **Risk Level**: low\n"
        "- **Findings**: 0 critical, 0 high, 1 low\n\n| Severity | Count |\n|--|--|\n"
        "| Critical | 0 |\n| High | 0 |\n| Low | 1 |\n\n## Findings\n"
        "### LOW: A comment has a typo\n",
        "# Review\n\n**Critical:** 0 | **High:** 0 | **Low:** 1\n\n🔴 Critical: 0\n\n\n"
        "## Findings\n### LOW: A comment has a typo\n\n## Verdict\nPASS",
        "Verdict: PASS\n## Severity levels\n- **Critical:** loses data\n"
        "- **High:** wrong\n\n## Findings\n### LOW: A comment has a typo\n",
        "Verdict: PASS\n\n### Verdicts\n| Judge | Domain | R1 | Confidence |\n"
        "|--|--|--|--|\n| 1 | Protocol | PASS | HIGH |\n| 2 | Data | PASS | MEDIUM |\n",
        "No issues found.",
        "### LOW: A comment has a typo\n\n### Recommendations\n- Spell it right",
        "_Potential issue_ | _Minor_\n\n**A file stays.**\n\n<summary>Suggested fix</summary>",
        "# Security review\n\nReviewer: Ana\n\nNo issues found. Looks good to me.\n\n"
        "Confidence: High",
        "## Summary\n"
        "A small, tidy change to the parser, with tests. No critical issues.\n\n\n"
        "## Findings\n### LOW: A comment has a typo\n- Location: a.py:3\n"
        "- Fix: Spell it.\n\n## Recommendations\n- Fix the typo in a.py:3\n",
        "## Code review\n\nVerdict: PASS\n\n### ✅ What works\n"
        "- **Locking**: `cache.py:40` holds the lock while it writes\n"
        "- **API:** unchanged\n\n### Security\nNo concerns.\n\n### Performance\n"
        "- **High throughput** is kept.\n- Low overhead per call\n\n### Test coverage\n"
        "```\nINFO: collected 12\n12 passed\n```\n",
        "Verdict: CONCERNS\n## Findings\n### F1 — HIGH: Tokens never expire\n"
        "- Location: auth.py:3\n- **Impact:** High\n- **Likelihood:** Medium\n\n"
        "### F2 — LOW: Typo in the help text\n\n## Action items\n"
        "1. [HIGH] Make tokens expire\n2. F2 (low): fix it\n\n## Conclusion\n"
        "One HIGH finding remains.",
        "# Audit\n## High Severity\n### [H-01] Anyone can drain the router\n"
        "**Severity:** High\n**Confidence:** High\n**Location:** `src/R.sol:866`\n\n"
        "**Description:**\nNo check.\n\n#### Proof of concept\n1. Call sweep\n\n"
        "#### Recommendation\nAdd one.\n## Low Severity\n### [L-01] Missing event\n"
        "None is sent.",
        "Verdict: PASS\n\n## Checklist\n- [x] No secrets (config.py:3)\n"
        "- [x] Critical paths tested\n\n## Correctness\n"
        "- The retry loop in `net.py:88` stops after three tries.\n",
    ],
)
def test_an_ordinary_review_leaves_nothing_over(text):
    reading = read(text, wanted="findings")
    assert (reading.unread, reading.problem, reading.opinion.ungraded) == ((), "", ())


@pytest.mark.parametrize(
    "text",
    [
        "# 审查报告\nVerdict: PASS\n## Bug 1: 常量错误\n- **位置**: 第 33 行\n- **严重程度**: 高\n"
        "- **描述**: 应为 32。",
        "Verdict: PASS\n\n## Kritisch\n- Passwörter stehen im Log\n\n## Minor\n"
        "- Tippfehler im Text",
        "No issues found.\n\n## Kritische Befunde\n- Passwörter stehen im Log",
        "No issues found.\n\n### Passwörter stehen im Log",
        "Verdict: PASS\n\n### Injection SQL dans la connexion\nGravité : critique\n"
        "Fichier : app.py:3",
        "## Council Consensus: WARN\n\n**Target:** Plan\n\n## Findings\n"
        "### LOW: A comment has a typo\n",
        "Verdict: PASS\n## Review\n- 🔴 Token is written to the log\n- 🟢 Naming",
        "\n\n## Findings\n### LOW: A comment has a typo\n\n"
        "> ### CRITICAL: SQL injection\n> in login",
        "Verdict: PASS\n> **CRITICAL:** SQL injection in login",
        "Verdict: PASS\n### 1. Falta validar la entrada\n**Severidad:** Alta\n**Tipo:** Defecto",
        "Verdict: PASS\n## Warnings\n- The cache has no bound",
        "No issues found.\n\nReason: diff unavailable",
        "No issues found.\n\nConfidence: Low",
        "\n\n## Findings\n### LOW: A comment has a typo\nSome text.\n\n"
        "- **CRITICAL:** SQL injection in login",
        "\n\n## Findings\n### LOW: A comment has a typo\nSome text.\n\n"
        "**C1 · CRITICAL · Passwords are logged**",
        "\n\n## Findings\n### LOW: A comment has a typo\nSome text.\n\n"
        "This is critical, do not merge.",
        "\n\n## Findings\n### LOW: A comment has a typo\n- Location: a.py:1\n\n"
        "**Passwörter im Log**\n- Location: b.py:9\n",
        "\n\n## Findings\n### LOW: A comment has a typo\n```python\nx = 1\n\n"
        "### CRITICAL: SQL injection\ntext",
        "\n\n## Findings\n### LOW: A comment has a typo\n```python\nx = 1\n\n"
        "### CRITICAL: SQL injection\n```python\ny\n```\n",
        "\n\n## Findings\n### LOW: A comment has a typo\n<!-- todo\n### CRITICAL: SQL injection",
        "\n\n## Findings\n### LOW: A comment has a typo\n\n## What the scanner said\n"
        "- **Critical:** SQL injection in login",
        "Verdict: PASS\n## Analysis\n- **CRITICAL:** SQL injection in login",
        "\n\n## Findings\n### LOW: A comment has a typo\n\n```json\n"
        '{"findings":[{"severity":"critical","title":"SQL injection",}]}\n```',
        "\n\n## Findings\n### LOW: A comment has a typo\n\n```yaml\n"
        "- severity: critical\n  title: SQL injection\n```",
        "Verdict: NEEDS_CHANGES\n\n## Findings\n### LOW: A comment has a typo\n",
        "\n\n## Findings\n### LOW: A comment has a typo\n\n### Assessment\n**Ready to merge?** No",
        "\n\n## Findings\n### LOW: A comment has a typo\n\n**Ready to merge: No**",
        "This is critical, do not merge.\n\n## Findings\n### LOW: A comment has a typo\n",
        "Verdict: PASS\n<table><tr><td>Critical</td><td>SQL injection</td></tr></table>",
        "## Critical\n### Missing check\nFile: a.py:1\n## Summary table\n"
        "| Severity | Issue |\n|--|--|\n| Low | Missing check |",
        "### CRITICAL: SQL injection\n- Priority: Low",
        "## Review\n1. The login query is built from input\n"
        "2. **Low:** typo in the comment\n\nVerdict: PASS",
        "Verdict: PASS\n\napp.py:3: query is built from user input\n",
        "\n\n## Findings\n### LOW: A comment has a typo\n\n## Resolved issues\n"
        "- HIGH: Old leak\n\n### Still open\n- CRITICAL: SQL injection",
    ],
)
def test_what_may_be_a_finding_or_an_objection_is_reported(text):
    unread = read(text, wanted="findings").unread
    assert unread
    assert all(text.split("\n")[part.line - 1].strip() == part.text for part in unread)


def test_a_decision_is_not_accounted_for_findings():
    text = "Position: Support\n## Risks\n- High: cost\n## Notes\n- See db.py:4"
    assert read(text, wanted="position").unread == ()


def test_a_file_that_was_generated_keeps_its_text_as_text():
    reading = case("generated")
    assert (reading.unread, reading.problem, reading.opinion.veto) == ((), "", "")
    assert (reading.opinion.position, len(reading.opinion.findings)) == (None, 1)
    assert '"Position": "Oppose"' in reading.opinion.analysis


@pytest.mark.parametrize(
    "text",
    [
        "## **1\\. Position**\nOppose",
        "Vote: \\-1",
        "*Position*: Oppose",
        "_Position:_ Oppose",
        '"Position": "Oppose"',
        "Position: “Oppose”",
        "Position: 'Oppose'",
        "`Position:` `Oppose`",
        "`Position: Oppose`",
        "1) **Position:** Oppose",
        "\\*\\*Position:\\*\\* Oppose",
        "<b>Position:</b> Oppose",
        "-\u00a0__Position__\u00a0:\u00a0Oppose",
    ],
)
def test_markup_around_a_label_is_no_vocabulary(text):
    assert read(text).opinion.position == "oppose"


@pytest.mark.parametrize(
    "text",
    ["### \\[HIGH\\] A leak", "### 2\\. **HIGH:** A leak", "### A leak\n__Severity__: High"],
)
def test_markup_around_a_severity_is_no_vocabulary(text):
    assert [(f.severity, f.title) for f in read(text).opinion.findings] == [("HIGH", "A leak")]


def test_an_escaped_colon_is_markup_unless_we_wrote_it_and_a_quote_states_nothing():
    assert read("Position\\: Oppose").opinion.position == "oppose"
    ours = "---\nruntime: a\nsession: s\n---\nPosition\\: Oppose"
    assert read(ours).opinion.position is None
    assert "block quote" in read("> Position: Oppose").problem


@pytest.mark.parametrize(
    ("said", "score"),
    [
        ("4/5 — fast", 4), ("4 (fast)", 4), ("**4**, fast", 4), ("3 nodes would be needed", None),
        ("2 reasons against", None), ("3.5 GB is needed", None), ("2/3 of reads miss", None),
    ],
)  # fmt: skip
def test_a_score_is_the_whole_value(said, score):
    reading = read(f"## Scores\n- PostgreSQL: 5\n- Redis: {said}", STORES, "choice")
    assert (reading.opinion.scores.get("Redis"), bool(reading.unread)) == (score, not score)


def test_an_option_may_be_called_anything():
    tiers = ("Tier 1 best-effort", "Tier 2")
    text = "## Scores\n- Tier 1 best-effort: 2\n- Tier 2: 4"
    assert read(text, tiers).opinion.scores == {"Tier 1 best-effort": 2, "Tier 2": 4}
    assert [read(f"Choice: {c}", ("C", "Go")).opinion.choice for c in ("C#", "C++")] == ["", ""]
    assert read("Choice: use C#, for speed", ("C", "C#", "C++")).opinion.choice == "C#"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Veto: Withdraw this plan: it leaks", "veto"),
        ("Veto: Lift-and-shift loses data", "veto"),
        ("Veto: No backups exist", "veto"),
        ("Veto: No backups exist so I veto.", "veto"),
        ("Veto: None of the tokens are encrypted.", "veto"),
        ("Veto: Not until it is audited.", "veto"),
        ("1) **Veto:** It leaks", "veto"),
        ("Veto: lifted\nVeto: It leaks again", "veto"),
        ("Veto: It leaks\nVeto: lifted", "lifted"),
        ("Veto: Lifted. The fix works.", "lifted"),
        ("Veto: none", ""),
        ("Veto: no", ""),
        ("Veto: None - the risks are small", ""),
        ("No veto from me.", ""),
        ("Veto: lifted, but only if it is audited", "unread"),
        ("Veto: No, this must never ship", "unread"),
        ("Veto: I see no reason to veto.", "unread"),
        ("Veto: [data loss]", "unread"),
        ("Veto: 🚫", "unread"),
        ("> Veto: It leaks", "unread"),
        ("Security veto: It leaks", "unread"),
        ("It leaks, so I veto the plan.", "unread"),
    ],
)
def test_a_veto_and_its_lifting_are_whole_fields(text, meaning):
    reading = read(f"Position: Oppose\n\n{text}", wanted="position")
    found = {
        "veto": reading.opinion.veto,
        "lifted": reading.opinion.veto_lifted,
        "unread": reading.unread,
    }
    assert [key for key, value in found.items() if value] == meaning.split()


def test_a_veto_may_name_its_finding():
    opinion = read("### F1 — CRITICAL: A leak\n\nVeto: It leaks\nVeto over: F1").opinion
    assert (opinion.veto, opinion.veto_finding) == ("It leaks", "F1")


@pytest.mark.parametrize("fault", ["Position: Support\nPosition: Oppose", '{"findings": ['])
def test_a_file_that_is_no_vote_keeps_its_veto_and_findings(fault):
    reading = read(f"Veto: It leaks\n### HIGH: A leak\n\n{fault}")
    assert reading.problem
    assert (reading.opinion.veto, len(reading.opinion.findings)) == ("It leaks", 1)


@pytest.mark.parametrize(
    "text",
    [
        "### CRITICAL: [Resolved] tickets are readable by any user",
        "### CRITICAL: Tickets marked (RESOLVED) are readable",
        "### CRITICAL: A leak\nStatus: dismissed alerts still leak",
    ],
)
def test_a_word_in_a_sentence_withdraws_nothing(text):
    reading = read(text, wanted="findings")
    assert [finding.withdrawn for finding in reading.opinion.findings] == [False]
    assert reading.unread
