"""This module reads the words in which people give a severity, verdict, confidence or stance.

Each reader takes a short statement and returns None unless it is sure.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from councild.documents.opinion.loose.values import blanks
from councild.model.opinion import CONFIDENCES, Confidence, Mechanism, Severity, Stance, Verdict

_Meaning = TypeVar("_Meaning", bound=str)

NOT_STATED = "Not stated"
LONGEST = 2000  # No statement needs more, and it bounds the work of every pattern.
# What ends a statement's opening words. A hyphen inside a word does not: "no-brainer".
STOP = r"(?=\s*(?:$|\n|[.,;:!()\]—–|·]|-+\s|-+$))"


def spellings(table: Mapping[_Meaning, str]) -> dict[str, _Meaning]:
    return {word: meaning for meaning, listed in table.items() for word in listed.split(", ")}


def terms(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def one_line(text: str) -> str:
    return " ".join(text.split())


_STRUCK = re.compile(r"~~[^~]*~~|<(del|s)>[^<]*</\1>")
_UNTICKED = re.compile(r"(?:\[ ?\]|☐)[^\[☐☑☒\n]*")
_TICK = re.compile(r"\[[xX✓✔]\]|[☑☒]")
_DECORATION = re.compile(r"[*`\"“”„«»\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]|(?<!\w)_+|_+(?!\w)")
_MARKER = re.compile(r"^[ \t]*(?:[-+•]|\d\.)(?:[ \t]+|$)", re.M)
_EMOJI = {"👍": "yes", "✅": "yes", "👎": "no", "❌": "no"}


def unstruck(text: str) -> str:
    return _STRUCK.sub("", text[:LONGEST])


def bare(text: str) -> str:
    """Return a statement less its emphasis, emoji, struck words and unticked boxes."""
    text = unstruck(text).replace("’", "'").replace("−", "-")
    text = re.sub(r"^([\s*]*)['‘]([\w +-]+)'(?!\w)", r"\1\2", text)
    text = _MARKER.sub("", _TICK.sub("\n", _UNTICKED.sub("", text)))
    plain = _DECORATION.sub("", text).strip().lstrip("→ ")
    return plain or _EMOJI.get(text.strip("* \n\ufe0f"), "")


def reason(rest: str) -> str:
    """Return what follows a statement's opening words, less the punctuation that joined them."""
    rest = rest.lstrip(" \n.,;:!—–-])|·").rstrip()
    return rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest


_NOTHING = re.compile(r"(?:none|null|nil|n/?a|not (?:stated|applicable)|unchanged|-|—|~)?\.?", re.I)
_PLACEHOLDER = re.compile(
    r"\[[a-z][^\[\]]*\]|<[a-z][a-z /|,-]*>|\{\{[^{}]*\}\}|(?:tbd|tbc|todo)\.?|\.\.\.|…|\?+"
    r"|[a-z-]+(?: \| [a-z-]+){2,}",
    re.I,
)


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip("*_ \n")))


def is_blank(text: str) -> bool:
    """Tell whether the text says nothing, or is a template's gap that nobody filled."""
    return (
        is_nothing(text) or blanks.is_gap(text) or bool(_PLACEHOLDER.fullmatch(text.strip("*_ \n")))
    )


NO_REASON = "No reason given."
_GONE = (
    r"(?:withdrawn|retracted|dismissed|(?:already )?(?:fixed|resolved)(?: in #?[0-9a-f]+)?"
    r"|false[ _-]positive)"
)
_MARK = (
    rf"(?:\({_GONE}\)|(?=\[(?-i:[A-Z]{{2}}))\[{_GONE}\]"
    r"|\((?:withdrawn|retracted)[:,] [^()]*\))"
)
# A mark takes a finding back only from outside its title: after it, or before its severity.
WITHDRAWN = re.compile(
    rf"{_MARK}(?=[*.]{{0,3}}(?:$| ?[(\[][^()\[\]]*[)\]]\**$| [—–-] ))|[—–-] \*\*{_GONE}\*\*$", re.I
)
WITHDRAWN_FIRST = re.compile(rf"[(\[]{_GONE}[)\]]", re.I)
# Elsewhere it may be a word of the title: "[Resolved] tickets are readable by any user".
_MAY_BE_GONE = re.compile(
    rf"[(\[](?:{_GONE}[)\]]|withdrawn|retracted)|(?:^|[—–:✅-] ?)\**{_GONE}\**(?:$|:| [—–(-])", re.I
)


def is_gone(status: str) -> bool:
    plain = bare(status)
    hedged = HEDGE.search(plain) or re.search(r"\b(?:part(?:ial)?ly|not|only)\b", plain, re.I)
    whole = re.match(_GONE + STOP, plain, re.I)
    return bool(whole) and (not hedged or not re.match("fixed|resolved", plain, re.I))


def wont_fix(status: str) -> str:
    """The reason, if the status is "won't fix"."""
    said = re.fullmatch(
        r"(?is)(?:won['’]?t|will not)[ _-]?fix\b[\s*:,.;–—-]*(.*)", status.strip("*_ ")
    )
    return (said[1].strip() or NO_REASON) if said else ""


def may_be_gone(title: str, status: str) -> bool:
    """Tell whether a standing finding has a word on it that may be meant to take it back."""
    return bool(_MAY_BE_GONE.search(title[:LONGEST]) or re.match(_GONE, bare(status), re.I))


def is_true(value: object) -> bool:
    return str(value).strip("*. ").lower() in ("true", "yes", "y", "on", "1")


SEVERITIES: dict[str, Severity] = spellings(
    {
        "CRITICAL": "critical, blocker, blockers, blocking, crit, showstopper, showstoppers",
        "HIGH": "high, major, significant, severe, serious, important",
        "MEDIUM": "medium, moderate, med, warning",
        "LOW": "low, minor",
        "INFO": "info, informational, nit, nits, nitpick, trivial",
    }
)
CODES: dict[str, Severity] = {"p0": "CRITICAL", "p1": "HIGH", "p2": "MEDIUM", "p3": "LOW"}
_SEVERITY = re.compile(
    rf"[\[(]?(\w+)(?: severity| priority| risk)?{STOP}(?!\s*\|\s*\w+\s*(?:\||$))"
)


DEFECT = (
    r"(?:injection|vulnerability|bug|flaw|defect|issue|leak|race|race condition|bypass|overflow"
    r"|traversal|deadlock|typo|xss|csrf|ssrf|rce)"
)
_ADJECTIVE = re.compile(
    r"(?:an? )?(critical|major|minor|(?:high|medium|low)(?=[ -]severity))(?:[ -]severity)?"
    r" (?!path|section|region|version)(?:[\w-]+ ){0,2}"
    rf"{DEFECT}(?:{STOP}|(?= (?:in|at|on|via|when|through) ))",
    re.I,
)


def adjective(title: str) -> Severity | None:
    """Return the severity in "Critical SQL injection". "Critical path is slow" has none."""
    match = _ADJECTIVE.match(bare(title))
    return SEVERITIES.get(match[1].lower()) if match else None


_ANY = "|".join(SEVERITIES)
_FORMER = re.compile(
    rf"^\s*(?:~~\W{{0,3}}(?:{_ANY})\W{{0,3}}~~|(?:{_ANY})(?= ?(?:→|[-=]>)))\s?(?:→|[-=]>)?\s?"
    rf"(?=[*\[(]{{0,3}}(?:{_ANY})\b)",
    re.I,
)


def regraded(text: str) -> str:
    """Take off the severity that `~~CRITICAL~~ HIGH` or `Critical → High` replaces."""
    return _FORMER.sub("", text)


def severity(text: str) -> Severity | None:
    match = _SEVERITY.match(regraded(bare(text)).lower())
    return (SEVERITIES.get(match[1]) or CODES.get(match[1])) if match else None


# These put a condition on a vote wherever they stand, and `DEPENDS` only straight after it.
PROVISO = (
    r"provided|providing|only (?:if|when|once|after|with)|(?:as|so) long as|subject to"
    r"|on (?:the |one |two )?conditions?|conditional(?:ly)?|contingent|but first"
    r"|with (?:\w+ ){0,2}(?:changes|conditions?|reservations|caveats?|modifications|amendments"
    r"|revisions)"
)
DEPENDS = r"if|once|when|after|pending|assuming|unless|until"
_VERDICTS: dict[Verdict, str] = {
    "CONCERNS": r"warn(?:ings?)?|concerns?|conditional(?:ly)? (?:pass|approved?)|needs? work"
    r"|(?:pass(?:ed)?|approved?),? with (?:\w+ )?(?:concerns|warnings|changes|conditions|"
    r"reservations)",
    "FAIL": r"fail(?:ed|s)?|request(?:ing)?[ _-]changes|changes[ _-](?:requested|required)"
    r"|needs? changes|reject(?:ed)?|block(?:ed)?|do not merge|not approved",
    "PASS": r"pass(?:ed|es)?|approved?|lgtm|looks good(?: to me)?|ship it",
}
_VERDICT = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{form})" for name, form in _VERDICTS.items()) + ")"
    rf"(?:{STOP}|(?<=not merge)(?= (?:{DEPENDS})\b))",
    re.I,
)
_ON_CONDITION = re.compile(rf"(?:\W*(?:{PROVISO})|[^\w.!]*(?:{DEPENDS}))\b", re.I)
HEDGE = re.compile(r"\b(?:but|however|except|unless|if|provided|although|apart|other than)\b", re.I)


def verdict(text: str) -> tuple[Verdict | None, str]:
    """Return the verdict that a statement opens with, and the reason after it."""
    plain = bare(text)
    match = _VERDICT.match(plain)
    if not match:
        return None, text
    rest = reason(plain[match.end() :])
    second = _VERDICT.match(rest)
    if second and second.lastgroup != match.lastgroup:
        return None, text
    if match["PASS"] and HEDGE.match(rest):
        return None, text
    if match["PASS"] and _ON_CONDITION.match(plain, match.end()):
        return "CONCERNS", rest
    return next(name for name in _VERDICTS if match[name]), rest


FAULTS = r"(?:issues?|findings?|problems?|bugs?|defects?|concerns?)"
_FOUND_NOTHING = re.compile(
    rf"(?:(?:(?:i|we) )?(?:found|have|see|there (?:are|were)) )?(?:no {FAULTS}|nothing|none)"
    r"(?: (?:were|was))?(?: (?:found|identified|detected|to report))?"
    # "Nothing in the handler checks the token" is a finding.
    r"(?:[.!]|$| in (?:the|this|these) \w+\.?$"
    r"|(?<!nothing)(?<!none) in (?:the|this|these) [\w -]{1,40}\.?$)"
    rf"|(?:i|we) (?:did not|didn't) find any {FAULTS}(?:[.!]|$)",
    re.I,
)


def found_nothing(text: str) -> bool:
    """Tell whether a review says, without reservation, that it has no findings."""
    plain = one_line(bare(text))
    match = _FOUND_NOTHING.match(plain)
    return bool(match and len(terms(match[0])) > 1 and not HEDGE.search(plain))


_LEVELS: dict[str, Confidence] = spellings(
    {"low": "low, unsure", "medium": "medium, moderate, med", "high": "high, certain"}
)
_LEVEL = "|".join(_LEVELS)
_WORDED = re.compile(
    rf"(?:(?:very|fairly|quite) )?({_LEVEL})(?:(?: ?[-–/] ?| to |-to-)({_LEVEL}))?"
    rf"(?: confidence)?(?:{STOP}|(?= (?:because|since|as|given)\b))(?!\s*\|\s*(?:{_LEVEL}))",
    re.I,
)
_NUMERIC = re.compile(
    r"(?:~|about )?(\d{0,3}[.,]?\d{1,17}) ?(?:(%)|(?:/|out of) ?([1-9]\d{0,2}))?(?![.,]?\d)" + STOP
)


def confidence(text: str) -> tuple[Confidence | None, str]:
    """Return the level that a statement opens with (the lower of a range), and its reason."""
    plain = bare(text)
    if match := _WORDED.match(plain):
        levels = [_LEVELS.get(word.casefold(), "low") for word in match.groups() if word]
        return max(levels, key=CONFIDENCES.index), reason(plain[match.end() :])
    match = _NUMERIC.match(plain)
    if not match or match[0].strip() in ("1", "2", "3", "4", "5"):  # Out of five, or of ten?
        return None, text
    number = float(match[1].replace(",", "."))
    implied = 100 if match[2] or number > 10 else 10 if number > 1 else 1
    share = number / int(match[3] or implied)
    if share > 1:
        return None, text
    level: Confidence = "high" if share >= 0.8 else "medium" if share >= 0.5 else "low"
    return level, reason(plain[match.end() :])


_STANCES: dict[str, Stance] = spellings(
    {
        "confirm": "confirm, confirmed, agree, agreed, accept, support",
        "challenge": "challenge, challenged, dispute, disputed, disagree, reject, oppose",
        "downgrade": "downgrade, downgraded",
        "withdraw": "withdraw, withdrawn, retract",
        "park": "park, parked, defer",
    }
)
_MECHANISMS: dict[str, Mechanism] = spellings(
    {
        "missing-assumption": "missing assumption",
        "alternative-explanation": "alternative explanation, equally likely explanation",
        "does-not-apply": "does not apply, doesn t apply, not applicable, non applicability",
    }
)


def stance(text: str) -> Stance | None:
    return _STANCES.get(" ".join(terms(text)))


def mechanism(text: str) -> Mechanism | None:
    return _MECHANISMS.get(" ".join(terms(text)))
