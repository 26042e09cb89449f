"""JSON in our contract means what its keys say, whatever words its strings hold."""

import json
from types import SimpleNamespace

import jsonschema
import pytest

from councild.documents.opinion import contract, is_notice, read
from councild.documents.render import prompts
from councild.model.opinion import Opinion

ODD = ("Tier 1 best-effort", "C", "C#", "C++", "A: b", "1")
CLEAN = '{"summary": "Fine.", "findings": []}'
DRAFT = '{"findings": [{"severity": "CRITICAL", "title": "Injection"}]}'


def typed(options=(), **fields):
    reading = read(json.dumps(fields), options)
    assert reading.kind == "typed"
    return reading


@pytest.mark.parametrize("veto", ["Withdraw this plan: it leaks.", "No backups exist", "lifted"])
def test_any_reason_is_a_veto(veto):
    opinion = typed(position="oppose", veto=veto).opinion
    assert (opinion.veto, opinion.veto_lifted) == (veto, False)


@pytest.mark.parametrize("veto", [False, None, "", "none", "N/A", "None.", []])
def test_an_empty_veto_is_none(veto):
    assert typed(position="support", veto=veto).opinion == Opinion(position="support")


@pytest.mark.parametrize(
    "title", ["[Resolved] tickets leak", "None of the inputs are checked", "(FIXED) seed", "Title"]
)
def test_no_title_takes_a_finding_back(title):
    (finding,) = typed(findings=[{"severity": "critical", "title": title}]).opinion.findings
    assert (finding.title, finding.withdrawn) == (title, False)


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({"summary": "The critical injection bug is now fixed"}, "PASS"),
        ({"verdict": "fail"}, "FAIL"),
        ({"unable": "No diff was shown."}, None),
        ({"ungraded": "A leak"}, None),
    ],
)
def test_no_findings_pass_unless_a_field_says_otherwise(fields, verdict):
    assert typed(findings=[], **fields).opinion.verdict == verdict


@pytest.mark.parametrize("option", ODD)
def test_an_option_is_matched_whole(option):
    scores = dict.fromkeys(ODD, 2) | {option: "5"}
    reading = typed(ODD, choice=f" {option.lower()}", scores=scores)
    assert (reading.opinion.choice, reading.problem) == (option, "")
    assert reading.opinion.scores == scores | {option: 5}


@pytest.mark.parametrize(
    ("said", "options", "choice"),
    [
        ("B", ("Stay", "Move to Redis"), "Move to Redis"),
        ("Redis", ("Stay", "Move to Redis"), "Move to Redis"),
        ("C#", ("C", "Rust"), ""),
        ("C", ("C#", "C++", "Rust"), ""),
    ],
)
def test_a_letter_or_part_counts_only_if_it_is_plain(said, options, choice):
    reading = typed(options, choice=said)
    assert reading.opinion.choice == choice
    assert (options[0] in reading.problem) == (not choice)


def test_values_are_taken_as_models_write_them():
    finding = {"severity": "High", "title": "Leak", "line": "40-44", "fix": ["a", "b"], "cwe": 89}
    reading = typed(
        Position="NEED_INFO",
        confidence="rather unsure",
        risks="Lock-in",
        evidence=None,
        tags=["x"],
        findings=finding | {"location": "./a.py"},
        responses=[{"point": "[p3FA9c1]", "stance": "Challenge", "mechanism": "does-not-aply"}],
    )
    opinion = reading.opinion
    assert (reading.problem, opinion.position, opinion.risks) == ("", "need-info", ("Lock-in",))
    (found,) = opinion.findings
    assert (found.file, found.line, found.fix, found.description) == ("a.py", 40, "a\nb", "cwe: 89")
    assert opinion.responses[0].point == "p3fa9c1"


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"findings": [{"title": "Leak", "severity": "bad"}]}, "`findings[0].severity`"),
        ({"findings": ["Leak"]}, "CRITICAL, HIGH"),
        ({"findings": [{"severity": "HIGH"}]}, "`findings[0].title`"),
        ({"findings": [], "extra": [{"title": "Leak"}]}, "`extra`"),
        ({"position": "maybe"}, "support, oppose"),
        ({"verdict": "so-so"}, "PASS, CONCERNS, FAIL"),
        ({"responses": [{"point": "p3fa9c1", "stance": "hm"}]}, "`responses[0].stance`"),
        ({"scores": {"C": "4 or 5"}}, "whole score"),
        ({"choice": "C", "scores": {"C": 1, "C#": 2}}, "scores C# higher"),
    ],
)
def test_a_problem_names_the_key_and_keeps_the_rest(fields, named):
    reading = typed(ODD, veto="It leaks.", **fields)
    assert named in reading.problem
    assert (reading.opinion.veto, reading.opinion.verdict) == ("It leaks.", None)


@pytest.mark.parametrize(
    "wrap",
    [
        "```json\n{}\n```",
        "Here is my answer: {}",
        "tool v1\n--------\nmodel: m\nreasoning effort: high\n--------\n{}\ntokens used: 9",
        "{}\n\n{}",
        f"<think>{DRAFT}</think>{{}}",
        f"I could say:\n```json\n{DRAFT}\n```\nNo, drop it.\n</think>\n\n{{}}",
        f"## Plan\n{DRAFT} No.</thinking>{{}}",
    ],
)
def test_an_answer_is_found_in_its_wrapping(wrap):
    assert read(wrap.replace("{}", CLEAN)) == read(CLEAN)


def test_answers_that_differ_are_not_chosen_between():
    assert "several" in read(f"{DRAFT}\n\n{CLEAN}").problem


@pytest.mark.parametrize(
    "text", ['{"issues": [{"level": "high", "message": "Leak"}]}', f"Verdict: FAIL\n\n{DRAFT}"]
)
def test_other_json_is_read_loosely(text):
    reading = read(text)
    assert (reading.kind, len(reading.opinion.findings)) == ("loose", 1)


@pytest.mark.parametrize(
    "text",
    [
        '{"findings": [{"severity": "HIGH", "title": "A", "quote": "x\n</think>\n{}"}]}',
        "### HIGH: A\n```\n</think>\n```\nVerdict: FAIL",
        "### HIGH: A\nIt prints `</think>`\n\nVerdict: FAIL",
        "### HIGH: A\nIt prints </think> twice.\n\nVerdict: FAIL",
    ],
)
def test_a_closing_tag_in_text_is_text(text):
    reading = read(text)
    assert (len(reading.opinion.findings), reading.unread) == (1, ())


def test_a_document_before_a_closing_tag_is_kept_and_doubted():
    reading = read("### CRITICAL: Leak\n</think>\nVerdict: PASS")
    assert (len(reading.opinion.findings), reading.unread[-1].line) == (1, 2)


def test_thinking_with_no_answer_is_no_vote():
    assert "cut off" in read(f"I could say:\n{DRAFT}\n</think>\n").problem


def test_a_typed_answer_is_never_a_notice():
    assert not is_notice('{"analysis": "Rate limit exceeded, try again later."}')


def shown(asks, stage="opinion"):
    spend = SimpleNamespace(scope=SimpleNamespace(options=ODD), needs="findings", has_files=True)
    return prompts._contract(SimpleNamespace(job=SimpleNamespace(stage=stage, asks=asks)), spend)


@pytest.mark.parametrize("stage", ["opinion", "review"])
def test_an_echo_of_the_contract_is_no_answer(stage):
    reading = read(shown(tuple(contract.Answer.model_fields), stage), ODD)
    assert (reading.opinion, "repeats the form" in reading.problem) == (Opinion(), True)


def test_the_contract_holds_only_what_is_asked():
    assert "abstain" not in shown(("position",)) + json.dumps(prompts.schema(("position",)))
    assert "original" not in shown(("findings",))
    assert "original" in json.loads(shown(("findings", "original")))["findings"][0]
    assert contract.Answer.model_fields.keys() == Opinion.model_fields.keys()


def test_the_schema_holds_a_local_model_to_the_contract():
    schema = prompts.schema(("summary", "findings", "veto"))
    jsonschema.validate({"summary": "", **json.loads(DRAFT)}, schema)
    assert "veto" not in schema["properties"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"summary": "", "findings": [{"title": "Leak"}]}, schema)
