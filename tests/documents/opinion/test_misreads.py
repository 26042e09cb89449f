"""Answers that are easy to take for something else."""

import json
import re
from types import SimpleNamespace

import pytest

from councild.council import modes
from councild.documents.opinion import read, render
from councild.documents.render import prompts
from councild.documents.render import templating as pages
from councild.model.opinion import Opinion
from councild.model.plan import Job
from councild.model.request import Seat

STORES = ("PostgreSQL", "Redis")
LOW = "## Findings\n- Low: naming\n"
FORMS = [modes.YES_OR_NO, modes.CHOICE, modes.OPEN, modes.FINDINGS, modes.PROPOSALS]
FORMS += [modes.OBSERVATIONS]


def opinion_of(text, options=()):
    return read(text, options).opinion


@pytest.mark.parametrize(
    "row",
    [
        "1. **SQL injection** [CRITICAL] app/db.py:4",
        "1. **SQL injection** — Critical — app/db.py:4",
        "- app/db.py:4 — **CRITICAL** — SQL injection",
        "- app/db.py:4: critical: SQL injection",
        "- `app/db.py:4` [critical] SQL injection",
        "- SQL injection in app/db.py:4. Severity: critical.",
        "- SQL injection (severity: critical) at app/db.py:4",
        "- SQL injection - critical - app/db.py:4",
        "- Critical SQL injection in app/db.py:4",
        "### SQL injection — Critical — app/db.py:4",
        "- issue (blocking): SQL injection in app/db.py:4",
        "- [P0] SQL injection in app/db.py:4",
    ],
)
def test_a_severity_is_read_wherever_it_is_set_apart(row):
    opinion = opinion_of(LOW + row)
    _, found = opinion.findings
    assert (found.severity, found.file, found.line) == ("CRITICAL", "app/db.py", 4)
    assert re.fullmatch(r"(Critical )?SQL injection( in app/db.py:4)?", found.title)
    assert not opinion.ungraded


@pytest.mark.parametrize("before", ["", "## Findings\n"])
def test_a_section_grades_only_what_is_under_it(before):
    text = "## Must fix\n- a leak\n## Should fix\n- b\n## Nits\n- c\n## Things I enjoyed\n- d"
    opinion = opinion_of(before + text)
    assert [f.severity for f in opinion.findings] == ["HIGH", "MEDIUM", "INFO"]
    assert not opinion.ungraded


@pytest.mark.parametrize("marker", ["- ", "2. ", "### "])
@pytest.mark.parametrize(
    "said",
    [
        "critcal: SQL injection",
        "SQL injection in app/db.py:4, a showstopper",
        "High memory use",
        "Low contrast",
        "Critical section is not locked",
        "Reads `a [high] b` twice",
        "Leak [high] or [low] perhaps",
        "Nothing in the handler checks the token",
    ],
)
def test_a_listed_finding_without_a_severity_is_ungraded(marker, said):
    opinion = opinion_of(LOW + marker + said)
    assert (len(opinion.findings), opinion.ungraded) == (1, (said,))


def test_an_ungraded_finding_in_a_group_or_a_row_is_kept():
    assert opinion_of("## Findings\n### db.py\n- Leak\n- Low: naming").ungraded == ("Leak",)
    assert opinion_of(LOW + "\n|Severity|Issue|\n|-|-|\n|huge|Leak|").ungraded == ("Leak",)
    assert opinion_of(LOW + "\n|#|Issue|\n|-|-|\n|1|Leak|").ungraded == ("Leak",)
    assert opinion_of("## Findings\n### A leak\n- Low: naming").ungraded == ("A leak",)


@pytest.mark.parametrize(
    "rest",
    [
        "- None",
        "- No other issues",
        "- No other issues were found in the parts that I read.",
        "- Everything else looks fine.",
        "- Security: no issues found",
        "  - it is used twice",
        "- Critical: nothing that I could see",
        "### Critical: none found",
        "### Security\nNo issues found.",
        "### Strengths\n- Good tests",
        "\n**Style**\n- Low: spacing",
        "\n**Low: spacing**\n- it is uneven",
    ],
)
def test_what_is_no_finding_is_not_ungraded_either(rest):
    opinion = opinion_of(LOW + rest)
    assert {finding.severity for finding in opinion.findings} == {"LOW"}
    assert (opinion.ungraded, read(LOW + rest).problem) == ((), "")


@pytest.mark.parametrize(
    ("text", "withdrawn"),
    [
        ("### HIGH: Leak (FIXED)", True),
        ("### HIGH (resolved): Leak", True),
        ("## Findings\n- [FIXED] High: Leak", True),
        ("## Findings\n- Leak (high) (resolved)", True),
        ("### HIGH: Leak\nStatus: false positive", True),
        ("### HIGH: Leak\n- Status: dismissed", True),
        ("### HIGH: Leak\n- Status: not fixed", False),
        ("### HIGH: Leak\n- Status: fixed, but only on Linux", False),
        ("### HIGH: Uses a (fixed) seed", False),
        ("### HIGH: Overflow (fixed size buffer)", False),
    ],
)
def test_a_settled_finding_is_withdrawn(text, withdrawn):
    assert [finding.withdrawn for finding in opinion_of(text).findings] == [withdrawn]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("## Critical\nSQL injection in find. See app/db.py:3.", "CRITICAL"),
        ("## Findings\n### Critical\nSQL injection in find.\n### Low\nNone.", "CRITICAL"),
        ("## Critical issues\nFix these first:\n\n- SQL injection in find", "CRITICAL"),
        ("**Critical issue:** SQL injection in find", "CRITICAL"),
        ("## Showstoppers\n1. SQL injection in find", "CRITICAL"),
        ("## Required changes\n1. SQL injection in find", "HIGH"),
        ("## Security\n- **High:** SQL injection in find", "HIGH"),
        ("<details><summary>HIGH: SQL injection in find</summary>\n\nIt is.\n</details>", "HIGH"),
        ("<details>\n<summary><b>High</b>: SQL injection in find</summary>\n</details>", "HIGH"),
        ("### ~~CRITICAL~~ HIGH: SQL injection in find", "HIGH"),
        ("### F1 — CRITICAL → LOW: SQL injection in find", "LOW"),
        ("### SQL injection in find\nSeverity: Low -> High", "HIGH"),
    ],
)
def test_a_finding_above_the_nits_is_not_lost(text, severity):
    found, nit = opinion_of(f"{text}\n\n## Nits\n- Missing docstring").findings
    assert (found.severity, found.title.rstrip(".")) == (severity, "SQL injection in find")
    assert (found.withdrawn, nit.severity) == (False, "INFO")


@pytest.mark.parametrize(
    "said",
    [
        "None.",
        "_None found._",
        "No high-severity issues.",
        "I did not find any critical issues.",
        "All clear.",
        "None at the moment.",
        "No critical issues. Well done!",
        "N/A",
    ],
)
def test_an_empty_group_holds_no_finding(said):
    opinion = opinion_of(f"## Critical\n{said}\n\n## Nits\n- Missing docstring")
    assert ([finding.severity for finding in opinion.findings], opinion.ungraded) == (["INFO"], ())


def test_prose_that_may_be_a_finding_is_ungraded():
    said = "No authentication on the admin route."
    assert opinion_of(f"## Critical\n{said}").ungraded == (said,)


@pytest.mark.parametrize(
    "text",
    [
        "## Severity scale\n- **Critical:** loses data",
        "## Important\nI only read the backend.",
        "Position: Support\n## Impact\n- **High:** latency falls",
    ],
)
def test_a_severity_word_alone_makes_no_finding(text):
    opinion = opinion_of(text)
    assert (opinion.findings, opinion.ungraded) == ((), ())


def test_a_paragraph_after_the_fix_is_description():
    (finding,) = opinion_of("### HIGH: Race\n**Action:** Lock it.\n\nBoth succeed.").findings
    assert (finding.fix, finding.description) == ("Lock it.", "Both succeed.")
    (finding,) = opinion_of("### HIGH: Race\n**Fix:** Lock it.\n\n```\nlock()\n```").findings
    assert "lock()" in finding.fix


@pytest.mark.parametrize("before", ["## Scores\n", "## Choice\nPostgreSQL\n\n"])
@pytest.mark.parametrize(
    ("header", "scores"),
    [
        ("Risk | Score", {"PostgreSQL": 5, "Redis": 2}),
        ("Risk | **Overall** (1-5)", {"PostgreSQL": 5, "Redis": 2}),
        ("Risk | Total", {"PostgreSQL": 5, "Redis": 2}),
        ("Risk | Cost", {}),
        ("Risk | Score /10", {}),
    ],
)
def test_a_table_is_scored_by_its_header(before, header, scores):
    table = f"| Option | {header} |\n|-|-|-|\n| PostgreSQL | 1 | 5 |\n| Redis | 5 | 2 |"
    opinion = opinion_of(before + table, STORES)
    assert (opinion.scores, opinion.summary) == (scores, "")


def test_the_only_column_of_numbers_holds_the_scores():
    table = "## Scores\n| Option | Note | Fit |\n|-|-|-|\n| Redis | 3 nodes | 2 |"
    assert opinion_of(table, STORES).scores == {"Redis": 2}


@pytest.mark.parametrize("scale", [" (1 = best)", "\nLower is better."])
def test_scores_that_run_the_other_way_are_a_problem(scale):
    assert "other way" in read(f"## Scores{scale}\n- Redis: 2\n- PostgreSQL: 1", STORES).problem


@pytest.mark.parametrize(("score", "problem"), [(3, True), (4, False)])
def test_a_choice_scored_below_another_option_is_a_problem(score, problem):
    reading = read(f"Choice: Redis\n## Scores\n- PostgreSQL: 4\n- Redis: {score}", STORES)
    assert ("scores PostgreSQL higher" in reading.problem) is problem


@pytest.mark.parametrize(
    "answer",
    [
        {"error": "rate limited", "findings": []},
        {"error": {"message": "rate limited"}},
        {"is_error": True, "result": "rate limited"},
        {"error": "rate limited", "answer": {"position": "support"}},
    ],
)
def test_an_error_is_quoted_and_is_no_vote(answer):
    reading = read(json.dumps(answer))
    assert "rate limited" in reading.problem
    assert reading.opinion.but(analysis="") == Opinion()


def test_an_error_that_is_empty_or_an_example_is_harmless():
    assert read('{"error": null, "is_error": false, "findings": []}').opinion.verdict == "PASS"
    assert not read('Position: Oppose\n\n```json\n{"error": "gone"}\n```').problem


@pytest.mark.parametrize(
    ("summary", "passes"),
    [
        ("I could not read the files, so I did not review them.", False),
        ("Unable to access the repository.", False),
        ("No diff was provided.", False),
        ("The diff is missing from my context; please paste it.", False),
        ("your answer, in one or two sentences", False),
        ("There is a critical SQL injection in app.py. Do not merge.", False),
        ("There are no critical issues.", True),
        ("I could not see any problems.", True),
        ("A guest cannot read the files, as intended.", True),
    ],
)
def test_no_findings_pass_only_if_there_was_a_review(summary, passes):
    reading = read(f"## Summary\n{summary}\n## Findings\nNone.", wanted="findings")
    assert (reading.opinion.verdict == "PASS" and not reading.unread) is passes


def leaves(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [leaf for item in inner for leaf in leaves(item)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("stage", ["opinion", "revision"])
def test_an_echo_of_the_prompt_is_no_vote(form, stage):
    seat = Seat(name="seat", title="Seat")
    asks = ("summary", *form.gives, "confidence", "veto", "values_split", "responses")
    job = Job(key="", path="", title="", stage=stage, asks=asks, seat=seat)
    spend = SimpleNamespace(scope=SimpleNamespace(options=STORES), needs=form.needs, has_files=True)
    contract = prompts._contract(SimpleNamespace(job=job), spend)
    assert read(contract, STORES).opinion.but(analysis="") == Opinion()
    blank = dict.fromkeys(("repair", "needs", "style", "leading", "has_files"), "")
    task = pages.template("prompt-task", job=job, contract=contract, **blank)
    assert "repeats the prompt" in read(f"Position: Support\n{task}", STORES).problem


def blank(form, options=STORES):
    return pages.template("answer", gives=form.gives, report=SimpleNamespace(options=options))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("options", [STORES, ("Redis, managed", "PostgreSQL"), ("A", "B")])
def test_a_blank_form_is_no_answer(form, options):
    opinion = read(blank(form, options), options).opinion
    assert opinion.but(summary="", analysis="") == Opinion()


@pytest.mark.parametrize(
    ("form", "fillings", "stance"),
    [
        (modes.YES_OR_NO, ["oppose", "high", "Too dear."], "oppose"),
        (modes.CHOICE, ["Redis", "low", "Fast.", "2", "4"], "Redis"),
        (modes.FINDINGS, ["HIGH", "Leak", "a.py:4", "log(key)", "Drop it", ""], "CONCERNS"),
        (modes.FINDINGS, ["CRITICAL", "Leak"], "FAIL"),
        (modes.FINDINGS, [None] * 5 + ["Verdict: PASS"], "PASS"),
        (modes.OPEN, ["Shard it."], ""),
        (modes.PROPOSALS, ["Shard it", "By tenant."], ""),
        (modes.OBSERVATIONS, ["Reads dominate", "the log"], ""),
    ],
)
def test_a_filled_form_counts(form, fillings, stance):
    left = iter(fillings)
    text = re.sub(
        r"\[.*?\]", lambda gap: s if (s := next(left, None)) is not None else gap[0], blank(form)
    )
    reading = read(text, STORES)
    said = form.stance(reading.opinion)
    assert (reading.problem, said) == ("", stance or said or "something")
    assert "[" not in render(reading.opinion, title="Seat")


def test_an_unfilled_finding_is_none():
    reading = read("### HIGH: Title\n- Location: path/to/file:line")
    assert reading.opinion == Opinion()
    assert "not filled in" in reading.problem


@pytest.mark.parametrize("said", ["I don't know", "TBD", "ask me later", "Not sure yet, TBD."])
def test_putting_it_off_is_no_recommendation(said):
    assert opinion_of(f"Recommendation: {said}").recommendations == ()


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("Position: Support\n\nUpdate: Oppose", None),
        ("Position: Support\n\nEDIT: I changed my mind, I oppose.", None),
        ("## Position\nSupport\n\n**Edit 2:** I'm now against it.", None),
        ("Position: Support\n## Update\nI no longer think so.", None),
        ("Position: Support\n\nEdit: fixed a typo.", "support"),
        ("Position: Support\n\nEdit: I changed my mind.\nRevised position: Oppose", "oppose"),
        ('{"position": "support", "analysis": "Update: Oppose"}', "support"),
        ("## What Bob said\nPosition: Support\n\n## My take\nI'm against it.", None),
        ("## What Bob said\nPosition: Support\n\n## What I said\nPosition: Oppose", "oppose"),
        ("Position: Support\n## Conditions\n- Backups tested first", "conditional"),
        ("Position: Support\nConditions: backups are tested", "conditional"),
        ("Position: Support\n## Conditions\nNone.", "support"),
        ("Position: Oppose\n## Conditions\n- Backups tested first", "oppose"),
        ("Position: I support moving to Redis", "support"),
        ("Position: I oppose moving to Redis", "oppose"),
        ("Position: I support moving to Redis once it is tested", "conditional"),
        ("Position: I support moving to MySQL instead", None),
        ("Position: I support option B", None),
        ("Position: I support staying on PostgreSQL", None),
        ("Position: I support moving to Redis, but not now", None),
        ("Seat: x | Position: oppose", "oppose"),
        ("**Seat:** x | **Position:** oppose | Confidence: high", "oppose"),
        ('{"analysis": "Seat: x | Position: oppose"}', None),
        ("Previous position: Support\n\nI now think we should not.", None),
        ("Initial position: Support", "support"),
        ("Position: Support\n\n## Addendum\nI withdraw my support.", None),
        ("Position: Support\n\nCondition: AOF must be on first.", "conditional"),
        ("Position: Support\n\nOnly if backups are tested first.", "conditional"),
        ("Position: Support\nConfidence: high\n\nProvided that it\nis tested.", "conditional"),
        ("Position: Oppose\n\nOnly if we had more people would it work.", "oppose"),
        ('{"position": "support", "summary": "Only if it rains is it slow."}', "support"),
        ("Position: No, I have no objections", None),
    ],
)
def test_a_position_is_the_writers_own_and_latest(text, side):
    assert opinion_of(text).position == side


@pytest.mark.parametrize("text", ["Choice: Redis\nUpdate: PostgreSQL", "Verdict: PASS\nEdit: FAIL"])
def test_an_afterthought_unsettles_a_choice_or_verdict(text):
    assert "Revised" in read(text, STORES).problem


@pytest.mark.parametrize(
    ("said", "veto"),
    [("Oppose (VETO)", True), ("Veto", True), ("No. I veto this.", True), ("No, no veto", False)],
)
def test_a_position_may_cast_a_veto(said, veto):
    opinion = opinion_of(f"Position: {said}")
    assert (opinion.position, bool(opinion.veto)) == ("oppose", veto)


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [
        (", once the injection is fixed.", "CONCERNS"),
        (" (conditional)", "CONCERNS"),
        (" (subject to a fix for the injection)", "CONCERNS"),
        ("\n## Conditions\n- Bind the parameter first.", "CONCERNS"),
        ("\n\nEdit: I missed the injection. Do not merge.", None),
        ("\n## Update\nI was wrong. Request changes.", None),
        (". When the email is unknown, it returns None.", "PASS"),
        ("\n## Conditions\nNone.", "PASS"),
        ("\n## Findings\n- **Low:** Floats\n  - Condition: prices over 1e15", "PASS"),
        ("\n\nUpdate: the critical issue was fixed.", "PASS"),
        ("\n## Conclusion\nNo concerns. Tests: 12 passed, 0 failed.", "PASS"),
    ],
)
def test_a_pass_that_is_conditional_or_taken_back_is_no_pass(rest, verdict):
    reading = read(f"Verdict: PASS{rest}", wanted="findings")
    assert (reading.opinion.verdict, reading.unread) == (verdict, ())
    assert bool(reading.problem) == (verdict is None)


@pytest.mark.parametrize(
    ("text", "wanted", "line"),
    [
        ("Verdict: PASS\n## Conclusion\nDo not merge.", "findings", 3),
        ("Verdict: PASS\nRecommendation: Do not merge until it is bound.", "findings", 2),
        ("Verdict: PASS\n## Minor\n### 1. Floats\n## Urgent\n### 2. Injection", "findings", 5),
        ("## Blocking\n**1. Leak** in find\n## Non-blocking\n**2. Floats** in sum", "findings", 4),
        ("Position: Support\n## Conditions that must be met\n- A drill", "position", 2),
        ("Position: Support\n\n**My conditions are:**\n- A drill", "position", 3),
    ],
)
def test_what_may_qualify_an_answer_is_not_passed_over(text, wanted, line):
    assert [part.line for part in read(text, wanted=wanted).unread] == [line]


@pytest.mark.parametrize(
    ("rest", "side"),
    [
        (". However, this is conditional on a drill.", "conditional"),
        ("\n\nMy support is contingent on a drill.", "conditional"),
        (". This is not conditional on anything.", "support"),
        ("\n\nP.S. I changed my mind after the load test.", None),
        ("\n\nUpdate 6 Jan: I oppose this.", None),
        ("\n\nP.S. The load test passed.", "support"),
    ],
)
def test_a_later_sentence_may_qualify_support_or_take_it_back(rest, side):
    assert read(f"Position: Support{rest}", wanted="position").opinion.position == side


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Choice: Redis\n\nEdit: after the load test I'd go with Postgres.", ""),
        ("Choice: Redis\n## Update\nIt lost jobs, so PostgreSQL.", ""),
        ("Recommendation: Redis should be dropped; use PostgreSQL.", ""),
        ("Choice: Redis\n\nEdit: changed from PostgreSQL after the load test.", "Redis"),
        ("Choice: Redis\n## Final thoughts\nPostgreSQL was close.", "Redis"),
        ("Choice: Redis\n## Update\nRedis lost jobs.\n\nRevised choice: PostgreSQL", "PostgreSQL"),
    ],
)
def test_an_option_that_may_have_been_given_up_is_not_chosen(text, choice):
    assert read(text, STORES, "choice").opinion.choice == choice


@pytest.mark.parametrize(
    "title",
    ["**{n}. {title}** in find", "**{title}** — `app/db.py:{n}`", "**{title}.** See db.py:{n}."],
)
def test_each_bold_title_opens_a_finding(title):
    first, second = (title.format(n=n, title=name) for n, name in enumerate(("Leak", "Race"), 1))
    opinion = opinion_of(f"## Critical\n\n{first}\n\nIt is bad.\n\n{second}\n\nSo is this.")
    assert [(f.severity, f.title[:4], f.description) for f in opinion.findings] == [
        ("CRITICAL", "Leak", "It is bad."),
        ("CRITICAL", "Race", "So is this."),
    ]


@pytest.mark.parametrize(
    "detail", ["**1. Open** a tab.\n**2. Buy** it.", "**Where** — app/db.py:4"]
)
def test_a_bold_detail_opens_no_finding(detail):
    opinion = opinion_of(f"## Findings\n**HIGH: Race**\n\n{detail}")
    assert (len(opinion.findings), opinion.ungraded) == (1, ())


def test_plain_nits_raise_no_doubt():
    text = "Verdict: PASS\n\n- nit: use Decimal (app/db.py:7)\n- Minor: add a docstring"
    reading = read(text, wanted="findings")
    assert ([f.severity for f in reading.opinion.findings], reading.unread) == (["INFO", "LOW"], ())


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("- Cache\n- ~~Shard~~", ["Cache"]),
        ("### Cache\n### Shard\n- Status: withdrawn", ["Cache"]),
        ("### Cache (fixed)\n### Shard (WITHDRAWN)", ["Cache (fixed)"]),
        ("**Cache**\n- It is cheap\n\n**Shard**\n\n- It is slow\n- It is dear", ["Cache", "Shard"]),
        ("- Cache\n\n**Not recommended:**\n- Shard", ["Cache", "Not recommended:"]),
    ],
)
def test_a_detail_or_a_withdrawn_idea_is_no_proposal(text, titles):
    opinion = read(f"## Proposals\n{text}", wanted="proposals").opinion
    assert [proposal.title for proposal in opinion.proposals] == titles


def test_a_row_of_a_table_is_one_entry_and_its_header_is_none():
    table = "| # | Condition | Owner |\n|---|---|---|\n| 1 | A drill | Ops |\n| 2 | Backups | |"
    opinion = opinion_of(f"Position: Support\n## Conditions\n{table}")
    assert opinion.conditions == ("A drill (Owner: Ops)", "Backups")


@pytest.mark.parametrize(
    ("heading", "is_unread"),
    [
        ("Bug: anyone can read any invoice", True),
        ("2. Kritisch: SQL-Injection in der Suche", True),
        ("Note: I did not run it", False),
        ("Security: no issues found", False),
    ],
)
def test_a_findings_heading_with_an_unknown_grade_is_a_doubt(heading, is_unread):
    reading = read(f"Verdict: PASS\n\n### {heading}\nSee the handler.", wanted="findings")
    assert bool(reading.unread) is is_unread


@pytest.mark.parametrize(
    ("above", "second", "counts"),
    [
        ("## Scores\nMy favourite is first.", 2, False),
        ("## Scores\nVon der besten an:", 2, False),
        ("## Scores\nAfter the load test:", 4, True),
        ("Choice: Redis\n## Scores\nBoth are poor.", 2, True),
        ("## Scores", 2, True),
    ],
)
def test_scores_that_may_be_ranks_need_a_choice(above, second, counts):
    reading = read(f"{above}\n- PostgreSQL: 1\n- Redis: {second}", STORES, "choice")
    assert (bool(reading.opinion.scores), "ranks" in reading.problem) == (counts, not counts)
