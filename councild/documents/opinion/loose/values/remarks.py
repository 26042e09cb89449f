"""This module recognises plain sentences that take the place of an answer, such as that nothing was
found or that nothing could be read.
"""

import re

from councild.documents.opinion.loose.values import words

_KIND = r"(?:other|further|more|additional|new|real|major|critical|serious|significant|blocking)"
_SEEN = (
    r"(?: (?:else|here|so far|at this time|of note|to (?:report|add|flag)|worth \w+|stood out"
    rf"|{_KIND}|(?:(?:was|were) )?(?:found|identified|detected|noted|seen|spotted)"
    r"|(?:that )?(?:i|we) (?:(?:could|can) )?(?:see|find|spot|saw|found|noticed)"
    r"|in (?:the|this|these) \w+)){0,4}"
)
_SPEAKER = r"(?:otherwise,? )?(?:(?:i |we )?(?:found|have|see|saw) |there (?:are|were|is) )?"
_ALL_WELL = re.compile(
    rf"(?:{_SPEAKER}no (?:{_KIND} )?(?:\w+ )?(?:{words.FAULTS}|vulnerabilities|blockers){_SEEN}"
    r"(?:(?<=found) in (?:(?!but |except |other )\w+ ?\b){1,12})?"
    r"|(?:otherwise,? )?(?:(?:everything(?: else)?|the rest|all) )?(?:looks|seems|is) "
    r"(?:good|fine|ok|okay)(?: to me)?|lgtm|all good)[.!]?",
    re.I,
)
_NONE = re.compile(rf"{_SPEAKER}(?:none|nothing|n/a|no others?){_SEEN}[.!]?", re.I)
_DENIES = re.compile(
    r"(?:(?:i|we|there) (?:\w+ )?(?:no|not|\w+n't)|no|zero)"
    r"(?: (?!for |on |in |of |to )[\w/-]+){0,4}"
    rf" (?:{words.FAULTS}|vulnerabilities|blockers?)\b|no changes\b|0$|none\b(?! of)|all clear",
    re.I,
)
_PRAISE = (
    r"overview|scope|method|strengths|positives?|praise|good (?:parts|things)"
    r"|what(?:'s| is| looks| works| went) (?:good|well|fine)|what i (?:checked|read|liked?)"
)
_ASIDE = re.compile(
    r"\W*(?:(?:other |general |final |closing |overall )?(?:notes?|thoughts|remarks|comments)"
    rf"|overall|{_PRAISE})\W*",
    re.I,
)
_MATERIAL = (
    r"(?:(?:any of )?(?:the|any|these|those|this|your) )?(?:\w+ )?"
    r"(?:files?|code(?:base)?|diff|sources?|repo(?:sitory)?|project|material|changes|workspace)"
)
_UNREVIEWED = re.compile(
    r"(?:^|[.,;:] |\b(?:i|we)(?: was| were| am| are|'m)? )"
    r"(?:(?:could|did|can|do|have) ?not|(?:could|did|ca|do|have|was)n't|unable|failed|have no)"
    r"(?: able)?(?: to| have)? (?:read|review(?:ed)?|access|open|see|inspect|examine|complete)"
    rf"(?: to)?(?: {_MATERIAL}\b| (?:the|this|a) review\b"
    r"|(?: them| it| this| anything)?(?:[.,;]|$))"
    rf"|\bno {_MATERIAL} (?:was|were) (?:provided|given|attached|supplied|available|reviewed)"
    rf"|(?:^|\. ){_MATERIAL} (?:could not be|(?:was|were) not) (?:read|reviewed|opened|provided)"
    rf"|(?:^|\. ){_MATERIAL} (?:is|are) (?:missing from (?:my|the (?:prompt|context))|not attached)"
    rf"|\bplease (?:paste|provide|share|attach) (?:it|them|{_MATERIAL})\b"
    r"|\b(?:no review was|review (?:was not|could not be)) (?:done|performed|possible|completed)",
    re.I | re.M,
)
_UNDECIDED = re.compile(
    r"(?:(?:sorry|honestly),? )?(?:(?:i|we)(?: am|'m| have| really)? )?"
    r"(?:(?:do not|don't|dont) know|(?:cannot|can't) (?:say|tell|decide)|not sure|unsure|undecided"
    r"|no (?:idea|opinion|recommendations?|preference)|idk|dunno|unknown|pending|pass|abstain"
    r"|tb[dc]|todo|to be (?:decided|determined|confirmed)|(?:ask (?:me )?(?:again )?)?later|none)"
    r"(?: yet| for now| at this time)?",
    re.I,
)


def is_all_well(text: str) -> bool:
    return bool(_ALL_WELL.fullmatch(words.one_line(words.bare(text))))


def is_no_finding(text: str) -> bool:
    """Tell whether this is "nothing that I could see", and not "nothing checks the token"."""
    return is_all_well(text) or bool(_NONE.fullmatch(words.one_line(words.bare(text))))


def opens_with_no_finding(prose: str) -> bool:
    first = re.split(r"[.!;\n]|[,—–] | - ", words.bare(prose), maxsplit=1)[0].strip("() ")
    return words.is_blank(first) or is_no_finding(first) or bool(_DENIES.match(first))


def names_a_defect(prose: str) -> bool:
    first = re.split(r"[.!]\s|\n", words.bare(prose), maxsplit=1)[0]
    return bool(re.search(rf"\b{words.DEFECT}\b|\b(?:injectable|exploitable)\b", first, re.I))


def is_aside(heading: str) -> bool:
    """Tell whether a heading among findings is over something else, such as praise."""
    return bool(_ASIDE.fullmatch(words.bare(heading)))


def is_praise(heading: str) -> bool:
    """Tell whether a heading is over what is good, or over what was reviewed."""
    return bool(re.search(rf"^[\W\d]*(?:key )?(?:{_PRAISE})\b", words.bare(heading), re.I))


def is_negation(term: str) -> bool:
    return term in ("no", "not", "non", "none", "nothing", "without", "0") or term.endswith("n't")


def is_topic(heading: str) -> bool:
    """Tell whether a heading may only name a group of findings, as "Security" or a file does."""
    return len(heading.split()) <= 3 and not re.search(rf":.|\b{words.DEFECT}$", heading, re.I)


def did_not_review(text: str) -> bool:
    return bool(_UNREVIEWED.search(words.bare(text)))


def is_undecided(text: str) -> bool:
    clauses = [clause.strip() for clause in re.split(r"[.,;!?—–]| - ", words.bare(text))]
    return any(clauses) and all(_UNDECIDED.fullmatch(clause) for clause in clauses if clause)
