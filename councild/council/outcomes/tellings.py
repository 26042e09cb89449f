"""This module groups what seats reported into issues. Each report of an issue is one telling.

Words and places suggest the groups, and the examiner overrules them. `findings` then makes one
finding of each group.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from councild.council.matching import merge, rulings, similarity
from councild.council.transcript import Answer, Reply, Transcript
from councild.model.opinion import SEVERITIES, Evidence, Finding, Severity

STRENGTH = {"verified": 0, "moved": 0, "none": 1, "not-found": 2}


@dataclass(frozen=True)
class Telling:
    """One seat's finding, after its author's last word on it."""

    answer: Answer
    finding: Finding
    severity: Severity
    withdrawn: bool
    evidence: Evidence
    replies: tuple[Reply, ...]
    point: str  # Its name before the examiner.
    turn: int


def _is_taken_over(answer: Answer) -> bool:
    """Whether a person has changed the verdict of a model's ballot, so as to object."""
    page, seal = answer.page, answer.page.seal
    if page.ours or seal is None:
        return False
    opinion = page.reading.opinion
    return seal.vote not in ("", opinion.vote_key) and opinion.verdict in ("CONCERNS", "FAIL")


def last_word(transcript: Transcript, answer: Answer, finding: Finding) -> Telling:
    points = answer.points(finding)
    replies = transcript.replies(points)
    severity, withdrawn = finding.severity, finding.withdrawn
    turn = transcript.turn(answer)
    for reply in replies:
        # A finding that is filed again has the name of the one that was withdrawn in its favour.
        in_debate = "opinion" not in (answer.stage, reply.answer.stage)
        is_earlier = in_debate and transcript.turn(reply.answer) <= turn
        is_overruled = reply.answer.stage != answer.stage == "opinion" and _is_taken_over(answer)
        if reply.answer.name == answer.name and not (reply.is_ruling or is_earlier or is_overruled):
            withdrawn |= reply.response.stance == "withdraw"
            if reply.response.stance == "downgrade":
                asked = reply.response.severity or one_lower(severity)
                severity = max(severity, asked, key=SEVERITIES.index)
    evidence = answer.checked(finding)
    return Telling(answer, finding, severity, withdrawn, evidence, tuple(replies), points[1], turn)


def one_lower(severity: Severity) -> Severity:
    return SEVERITIES[min(SEVERITIES.index(severity) + 1, len(SEVERITIES) - 1)]


def gravest(sources: list[Telling]) -> Severity:
    return min((source.severity for source in sources), key=SEVERITIES.index)


def within_a_level(rating: Severity, severity: Severity) -> bool:
    return SEVERITIES.index(rating) <= SEVERITIES.index(severity) + 1


def _claim(source: Telling) -> merge.Claim:
    finding = source.finding
    return merge.Claim(
        seat=f"{source.answer.name} {source.turn or ''}".strip(),  # It may say a thing again later.
        text=f"{finding.title}\n{finding.description}",
        level=SEVERITIES.index(finding.severity),
        file=source.evidence.file or finding.file,
        line=source.evidence.line or finding.line,
        quote=finding.quote,
        verified=source.evidence.found,
    )


def _repeats(sources: list[Telling]) -> list[list[Telling]]:
    """Each finding with its author's repeats of it. The telling that stands for them is first."""
    tellings: list[list[Telling]] = []
    known: dict[object, list[Telling]] = {}
    for source in sources:
        claim, finding = _claim(source), source.finding
        title = similarity.wording(finding.title)
        keys: list[object] = [(claim.seat, claim.path, claim.line, title)]
        if finding.id:
            keys.append((claim.seat, claim.path, finding.id))
        told = next((known[key] for key in keys if key in known), [])
        if not told:
            tellings.append(told)
        told.append(source)
        known |= dict.fromkeys(keys, told)
    return [sorted(told, key=_firmest) for told in tellings]


def _firmest(source: Telling) -> tuple[int, ...]:
    strength = STRENGTH[source.evidence.status]
    return source.finding.disputed, SEVERITIES.index(source.severity), strength


def _by_severity(tellings: list[list[Telling]]) -> Iterator[list[Telling]]:
    """The tellings of one issue, parted where their ratings are over a level apart.

    A much lower rating may say "this is safe", or be about something else, so it is a finding of
    its own. One that came down in debate stays, since its author first reported the same thing.
    """
    while tellings:
        severity = gravest([told[0] for told in tellings])
        together, lower = [], []
        for told in tellings:
            finding = told[0].finding
            if finding.disputed or within_a_level(finding.severity, severity):
                together += told
            else:
                lower.append(told)
        yield together
        tellings = lower


def groups(transcript: Transcript, sources: list[Telling]) -> list[list[Telling]]:
    """The tellings of each issue, the most central first."""
    live = _repeats(sources)
    clusters = merge.cluster(tuple(_claim(told[0]) for told in live))
    found = [told for each in clusters for told in _by_severity([live[n] for n in each])]
    # The examiner's "differs from" is said of the telling that it saw at the head of a group.
    shown = transcript.examiner.examined if transcript.examiner else {}
    found = [sorted(told, key=lambda x: shown.get(x.point, len(shown))) for told in found]
    return rulings.regroup(found, lambda told: told.point, transcript.gradings)
