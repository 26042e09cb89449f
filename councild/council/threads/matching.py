"""This module finds, for each of a sitting's findings, the earlier one that it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from councild.council.matching import merge, similarity
from councild.council.outcomes.findings import Issue
from councild.council.transcript import Past, Transcript
from councild.model.case import MergedFinding
from councild.model.opinion import SEVERITIES, Grading
from councild.model.thread import ThreadFinding

_NAME = re.compile(r"\w+")


def _now(issue: Issue) -> merge.Claim:
    finding = issue.finding
    titles = dict.fromkeys([finding.title, *(told.finding.title for told in issue.told)])
    return merge.Claim(
        seat="now",
        text="\n".join([*titles, finding.description]),
        level=SEVERITIES.index(finding.severity),
        file=finding.file,
        line=finding.line,
        quote=finding.evidence,
        verified=finding.evidence_confirmed,
    )


def _then(old: ThreadFinding, past: Past) -> merge.Claim:
    """At its place in today's code. If its quote is gone, only its file is left to go by."""
    place, text = past.places.get(old.key), f"{old.title}\n{old.description}"
    claim = merge.Claim("then", text, SEVERITIES.index(old.severity), old.file, quote=old.quote)
    if place is None or not place.found:
        return replace(claim, file="") if place and place.no_file else claim
    # Another defect may lie on the same line, so a quote alone never makes a finding dismissed.
    return replace(claim, file=place.file, line=place.line, verified=old.standing != "dismissed")


def _is_apart(past: Past, finding: MergedFinding, old: ThreadFinding) -> bool:
    """Whether the earlier one's code still stands and this is about other code, in any words."""
    place, is_dismissed = past.places.get(old.key), old.standing == "dismissed"
    if not (place and place.found and place.line and finding.evidence_confirmed and finding.line):
        return False
    gap = max(
        finding.line - place.line - old.quote.strip().count("\n"),
        place.line - finding.line - finding.evidence.strip().count("\n"),
    )
    if finding.file != place.file or gap <= 0:
        return finding.file != place.file
    if is_dismissed or finding.evidence.split() == old.quote.split():
        return is_dismissed  # An open one may have been looked for at the wrong copy of its line.
    changed = (past.fresh or {}).get(finding.file, ())
    return gap > merge.NEAR_LINES or any(a <= finding.line <= b for a, b in changed)


def _says_the_same(new: merge.Claim, old: merge.Claim, code: str) -> bool:
    """Two defects in one piece of code both use its names, so those show no likeness."""
    names = set(_NAME.findall(code))
    texts = [_NAME.sub(lambda x: "" if x[0] in names else x[0], each.text) for each in (new, old)]
    return similarity.cosines(similarity.vectors(texts))[1][0] >= merge.THRESHOLD


def _by_name(
    past: Past, issues: Sequence[Issue], earlier: Sequence[ThreadFinding], places: Sequence[str]
) -> dict[int, str]:
    """A finding that gives a key as its id, or has the very title in the same file."""
    named: dict[object, list[ThreadFinding]] = {}
    for old, file in zip(earlier, places, strict=True):
        for name in (old.key, (file, similarity.wording(old.title))):
            named.setdefault(name, []).append(old)
    pairs: dict[int, str] = {}
    for index, issue in enumerate(issues):
        finding, told = issue.finding, [each.finding for each in issue.told]
        titled = ((finding.file, similarity.wording(each.title)) for each in told)
        found = [
            old for name in (*(each.id for each in told), *titled) for old in named.get(name, ())
        ]
        free = [x for x in found if x.key not in pairs.values() and not _is_apart(past, finding, x)]
        same_code = [old for old in free if old.quote.split() == finding.evidence.split()]
        if free:
            pairs[index] = (same_code or free)[0].key
    return pairs


def pair(
    transcript: Transcript, past: Past, issues: Sequence[Issue], earlier: Sequence[ThreadFinding]
) -> dict[int, str]:
    """By index of an issue: the key that it takes. No key is taken twice."""
    if not (issues and earlier):
        return {}
    now, then = [_now(issue) for issue in issues], [_then(old, past) for old in earlier]
    pairs = _by_name(past, issues, earlier, [claim.file for claim in then])
    left = [n for n in range(len(now)) if n not in pairs]
    free = [n for n, old in enumerate(earlier) if old.key not in pairs.values()]
    claims = (*(now[n] for n in left), *(then[n] for n in free))
    for group in merge.cluster(claims) if left and free else ():
        if len(group) == 2:
            new, old = left[min(group)], free[max(group) - len(left)]
            is_far_lower = now[new].level > then[old].level + 1  # It may say "this is safe".
            finding = issues[new].finding
            is_not_accepted = earlier[old].standing == "dismissed" and (
                merge.is_elsewhere(now[new], then[old])
                or not _says_the_same(now[new], then[old], f"{finding.evidence} {finding.excerpt}")
            )
            if not (is_far_lower or is_not_accepted or _is_apart(past, finding, earlier[old])):
                pairs[new] = earlier[old].key
    return _as_ruled(transcript, issues, {old.key for old in earlier}, pairs)


def _as_ruled(
    transcript: Transcript, issues: Sequence[Issue], keys: set[str], pairs: dict[int, str]
) -> dict[int, str]:
    index_of = {told.point: n for n, issue in enumerate(issues) for told in issue.told}

    def links(grading: Grading, others: Sequence[str]) -> list[tuple[int, str]]:
        both = [
            (a, b) for other in others for a, b in ((grading.point, other), (other, grading.point))
        ]
        return [(index_of[new], old) for new, old in both if new in index_of and old in keys]

    gradings = transcript.gradings.values()
    apart = {x for each in gradings for x in links(each, (*each.differs_from, *each.contradicts))}
    ruled: dict[int, str] = {}
    for index, key in (x for each in gradings for x in links(each, each.same_as) if x not in apart):
        if key not in ruled.values():
            ruled.setdefault(index, key)
    kept = {
        n: key for n, key in pairs.items() if (n, key) not in apart and key not in ruled.values()
    }
    return kept | ruled
