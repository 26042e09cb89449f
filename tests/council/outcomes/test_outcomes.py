"""The rules that turn opinions into a verdict or a decision, one row for each."""

import pytest

from councild.council import modes
from councild.council.transcript import Answer, Transcript
from councild.model.opinion import Evidence, Finding, Opinion, Response
from councild.model.request import Request, Scope, Seat
from councild.model.session import Page

TITLES = (
    "SQL injection in login",
    "Race when stock is reserved",
    "Uploads ignore their size limit",
)


def voice(form, number, opinion, *, weight=1, status="none", **more):
    return Answer(
        seat=Seat(name=f"seat{number}", title="", weight=weight),
        page=Page(path=f"seat{number}.md", sha256=""),
        opinion=opinion,
        stance=form.stance(opinion),
        evidence={finding: Evidence(status=status) for finding in opinion.findings},
        **{"runtime": "api"} | more,
    )


def case(form, ballots, debate=(), body=""):
    scope = Scope(mode="decision", shape="open")
    return form.case(
        Transcript(request=Request(body=body), scope=scope, ballots=tuple(ballots), debate=debate)
    )


def found(*severities, **more):
    findings = (
        Finding(severity=s, title=t, **more) for s, t in zip(severities, TITLES, strict=False)
    )
    return Opinion(findings=tuple(findings))


@pytest.mark.parametrize(
    ("opinions", "more", "verdict"),
    [
        ([found("CRITICAL"), found("HIGH")], {}, "FAIL"),
        ([found("CRITICAL"), found("LOW")], {}, "CONCERNS"),
        ([found("CRITICAL")], {}, "CONCERNS"),
        ([found("CRITICAL")], {"status": "verified"}, "FAIL"),
        ([found("CRITICAL")], {"status": "moved"}, "FAIL"),
        ([found("CRITICAL")], {"runtime": "file"}, "FAIL"),
        ([found("CRITICAL")] * 2, {"status": "not-found", "runtime": "file"}, "CONCERNS"),
        ([found("HIGH", "HIGH", "HIGH")] * 2, {}, "FAIL"),
        ([found("HIGH", "HIGH", "HIGH"), found("HIGH", "HIGH")], {}, "CONCERNS"),
        ([found("MEDIUM", "MEDIUM", "MEDIUM")] * 2, {}, "PASS"),
        ([found("CRITICAL", withdrawn=True)] * 2, {}, "PASS"),
        ([Opinion(verdict="PASS")] * 2, {}, "PASS"),
        ([found("CRITICAL", disputed=True)] * 2, {"runtime": "file"}, "CONCERNS"),
        ([found("CRITICAL"), found("CRITICAL", disputed=True)], {"runtime": "file"}, "CONCERNS"),
    ],
)
def test_the_verdict(opinions, more, verdict):
    ballots = [voice(modes.FINDINGS, n, opinion, **more) for n, opinion in enumerate(opinions)]
    assert case(modes.FINDINGS, ballots).verdict == verdict


@pytest.mark.parametrize(
    ("positions", "outcome", "consensus"),
    [
        ("support support support", "adopt", "unanimous"),
        ("support support oppose", "adopt", "strong"),
        ("support support oppose!", "adopt", "weak"),
        ("support support support oppose oppose", "adopt", "weak"),
        ("support support conditional", "adopt-with-conditions", "strong"),
        ("oppose oppose conditional", "reject", "strong"),
        ("need-info need-info oppose", "need-info", "strong"),
        ("support oppose", "split", "none"),
        ("support oppose need-info", "split", "none"),
        ("support support oppose*3", "reject", "weak"),
        ("support*0.1 support*0.2 oppose*0.3", "split", "none"),
        ("support support abstain", "adopt", "unanimous"),
        ("support oppose abstain", "split", "none"),
        ("support", "adopt", None),
    ],
)
def test_the_decision(positions, outcome, consensus):
    ballots = []
    for number, word in enumerate(positions.split()):
        position, _, weight = word.rstrip("!").partition("*")
        opinion = Opinion(position=position, confidence="high" if "!" in word else None)
        ballots.append(voice(modes.YES_OR_NO, number, opinion, weight=float(weight or 1)))
    decision = case(modes.YES_OR_NO, ballots).decision
    assert (decision.outcome, decision.consensus) == (outcome, consensus)


def test_an_all_clear_neither_confirms_nor_disputes_a_grave_finding():
    said = {"HIGH": "The session cookie is unsafe", "INFO": "The session cookie is safe"}
    opinions = [Opinion(findings=(Finding(severity=s, title=t),)) for s, t in said.items()]
    result = case(modes.FINDINGS, [voice(modes.FINDINGS, *pair) for pair in enumerate(opinions)])
    assert [(f.severity, f.confirmed_by, f.state) for f in result.findings] == [
        ("HIGH", ("seat0",), "confirmed"),
        ("INFO", ("seat1",), "confirmed"),
    ]


def test_confirmation_by_model_runtime_and_evidence_are_kept_apart():
    ballots = [
        voice(modes.FINDINGS, n, found("HIGH"), runtime=f"r{n}", family="one") for n in range(2)
    ]
    ballots.append(voice(modes.FINDINGS, 2, found("HIGH"), runtime="file"))
    (finding,) = case(modes.FINDINGS, ballots).findings
    assert (finding.model_confirmed, finding.runtime_confirmed, finding.evidence_confirmed) == (
        False,
        True,
        False,
    )


@pytest.mark.parametrize("by_agent", [True, False])
def test_agent_clis_that_agree_only_on_shared_text_are_flagged(by_agent):
    quoted = found("HIGH", quote="execute(query % name)")
    both = [voice(modes.FINDINGS, n, quoted, by_agent=by_agent) for n in range(2)]
    assert not case(modes.FINDINGS, both).findings[0].shared_cli_path
    assert (
        case(modes.FINDINGS, both, body="Is execute(query % name) safe?")
        .findings[0]
        .shared_cli_path
        == by_agent
    )
    agrees = Opinion(
        responses=(Response(point=both[0].point(quoted.findings[0]), stance="confirm"),)
    )
    review = voice(modes.FINDINGS, 1, agrees, by_agent=by_agent, stage="review")
    assert case(modes.FINDINGS, both[:1], (review,)).findings[0].shared_cli_path == by_agent
