"""What counts as agreement between seats. The opinions here are model-written."""

import pytest

from councild.council.outcomes import findings, observations, proposals, review
from councild.council.transcript import Answer, Transcript
from councild.model.case import Case
from councild.model.opinion import Evidence, Finding, Observation, Opinion, Proposal, Response
from councild.model.request import Request, Scope, Seat
from councild.model.session import Page

INJECTION = Finding(severity="CRITICAL", title="SQL injection in login", file="db.py", line=7)


def voice(name, stage="opinion", **said):
    opinion = Opinion(**said)
    return Answer(
        seat=Seat(name=name, title=name),
        page=Page(path=f"{stage}/{name}.md", sha256=""),
        opinion=opinion,
        stage=stage,
        runtime=name,
        family=name,
        evidence={
            finding: Evidence(status="verified", file=finding.file, line=finding.line)
            for finding in opinion.findings
            if finding.quote
        },
    )


def transcript(ballots, debate=()):
    scope = Scope(mode="review", shape="open")
    return Transcript(request=Request(), scope=scope, ballots=tuple(ballots), debate=debate)


def seats(kind, *lists):
    return [voice(name, **{kind: items}) for name, items in zip("abc", lists, strict=False)]


def reviewed(*lists, debate=()):
    said = transcript(seats("findings", *lists), debate)
    return review.conclude(said, findings.gather(said))


def support(case):
    return [(finding.severity, "".join(sorted(finding.confirmed_by))) for finding in case.findings]


def test_two_wordings_of_one_critical_fail_the_review_and_keep_both_titles():
    titles = {
        "Login ignores the password",
        "Login accepts any password as long as the username is correct",
    }
    case = reviewed(*([Finding(severity="CRITICAL", title=title)] for title in sorted(titles)))
    (finding,) = case.findings
    assert (case.verdict, finding.state) == ("FAIL", "confirmed")
    assert {source.title for source in finding.source_findings} == titles


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({}, {"title": "Blind SQL injection in login"}, 2),
        ({}, {"line": 8}, 2),
        ({}, {"title": "sql injection in `login`."}, 1),
        ({}, {"severity": "LOW"}, 1),
        ({"id": "F1"}, {"id": "F1", "title": "The query again"}, 1),
        ({"id": "F1"}, {"id": "F1", "file": "api.py"}, 2),
    ],
)
def test_one_seats_findings_are_one_only_if_repeated(first, second, count):
    case = reviewed([INJECTION.but(**second), INJECTION.but(**first)])
    assert support(case) == [("CRITICAL", "a")] * count


@pytest.mark.parametrize("severity", ["MEDIUM", "LOW", "INFO"])
def test_a_much_lower_rating_lends_nothing_and_stands_by_itself(severity):
    safe = INJECTION.but(severity=severity, title="No SQL injection in login", quote="execute(q)")
    case = reviewed([INJECTION], [safe])
    grave, mild = case.findings
    assert support(case) == [("CRITICAL", "a"), (severity, "b")]
    assert (grave.title, grave.state, mild.title) == (INJECTION.title, "confirmed", safe.title)
    assert not (grave.evidence_confirmed or grave.model_confirmed or grave.runtime_confirmed)


def test_ratings_do_not_confirm_each_other_in_a_chain():
    case = reviewed(*([INJECTION.but(severity=each)] for each in ("MEDIUM", "HIGH", "CRITICAL")))
    assert support(case) == [("CRITICAL", "bc"), ("MEDIUM", "a")]


def test_a_seats_mild_remark_does_not_take_the_place_of_its_grave_finding():
    grave = INJECTION.but(title="The login query allows injection of SQL by any caller")
    case = reviewed([INJECTION], [INJECTION.but(severity="INFO"), grave])
    assert support(case) == [("CRITICAL", "ab"), ("INFO", "b")]


@pytest.mark.parametrize(("other", "backers"), [("CRITICAL", "a"), ("LOW", "ab")])
def test_a_finding_downgraded_in_debate_is_no_duplicate_and_no_dispute(other, backers):
    lowered = Response(
        point=voice("b").point(INJECTION),
        stance="downgrade",
        severity="LOW",
        mechanism="does-not-apply",
        reason="Only an administrator can reach it.",
    )
    debate = (voice("b", stage="revision", responses=(lowered,)),)
    case = reviewed([INJECTION.but(severity=other)], [INJECTION], debate=debate)
    assert support(case) == [(other, backers)]
    assert not case.findings[0].positions
    assert "LOW" in {source.severity for source in case.findings[0].source_findings}
    assert len(case.findings[0].source_findings) == 2


def test_a_finding_listed_as_disputed_still_disputes():
    doubted = INJECTION.but(severity="LOW", disputed=True, description="The name is checked.")
    (finding,) = reviewed([INJECTION], [doubted]).findings
    assert (finding.state, finding.positions[1].text) == ("disputed", doubted.description)


def observed(*lists):
    lists = ([Observation(claim=claim, sources=(claim,)) for claim in each] for each in lists)
    return observations.conclude(transcript(seats("observations", *lists)), Case()).observations


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Partitioning will help.", "partitioning  will\nhelp"),
        ("Reads, not writes, take 40ms!", "Reads — not writes — take 40 ms"),
        ("It’s a “write-ahead” log", "It's a write ahead log"),
        ("**Redis** is `fast` (mostly)", "Redis is fast - mostly..."),
        ("使用 Redis，很快。", "使用Redis很快"),
    ],
)
def test_observations_in_the_same_words_merge(one, other):
    assert [each.observed_by for each in observed([one], [other])] == [("a", "b")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Partitioning will help", "Partitioning is unlikely to help"),
        ("Use C#", "Use C"),
        ("Use C++", "Use C"),
        ("Growth is -5%", "Growth is 5%"),
        ("Growth is –5%", "Growth is 5%"),
        ("Profit is -$5", "Profit is $5"),
        ("It takes 1.5 s", "It takes 15 s"),
        ("It takes .5 s", "It takes 5 s"),
        ("It takes 1-5 s", "It takes 15 s"),
        ("It holds 10² rows", "It holds 102 rows"),
        ("x > y", "x < y"),
        ("x != y", "x = y"),
        ("It runs if !ready", "It runs if ready"),
        ("The fix is now here", "The fix is nowhere"),
        ("काम", "कम"),
    ],
)
def test_observations_that_differ_at_all_are_two(one, other):
    found = observed([one], [other])
    assert [(each.claim, each.confidence) for each in found] == [(one, "medium"), (other, "medium")]


def test_observations_that_look_alike_stand_side_by_side():
    claims = ["Partitioning will help", "Vacuum runs nightly", "Partitioning is unlikely to help"]
    found = observed(claims[:2], claims[2:])
    assert [each.claim for each in found] == [claims[0], claims[2], claims[1]]


def proposed(*lists):
    return proposals.conclude(transcript(seats("proposals", *lists)), Case()).proposals


@pytest.mark.parametrize(
    ("description", "states"),
    [("keep it in Redis", ["accepted", "merged"]), ("Keep it out of Redis.", ["proposed"] * 2)],
)
def test_proposals_merge_only_on_title_and_description(description, states):
    one = Proposal(title="Session store", description="Keep it in Redis.")
    assert [each.state for each in proposed([one], [one.but(description=description)])] == states


def test_lineage_holds_past_the_thousandth_proposal():
    many = [Proposal(id=f"A{n}", title=f"Idea {n}") for n in range(999)]
    found = proposed([*many, Proposal(title="Better", supersedes=("A998",))])
    assert [each.id for each in found if each.state == "superseded"] == ["P999"]
