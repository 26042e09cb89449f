"""This module tells which of a question's options a statement names."""

import re
from collections.abc import Sequence

from councild.documents.opinion.loose.values import words

# Words that may come before an option without changing what is meant.
_FILLER = frozenset(
    words.terms(
        "i we d would my our is the a an to for of on in with and option choice choose pick prefer "
        "vote recommend support approve favour favor go going use using keep keeping stay stick "
        "move moving switch migrate adopt should let s strongly definitely conditional yes"
    )
)
_NEGATIVE = frozenset(
    words.terms("no not never t avoid drop remove reject oppose against without neither nor")
)
_VERBS = frozenset(words.terms("is are was has have would should will can cannot does seems or vs"))
_LINKS = frozenset(words.terms("as at behind until now first only here it please"))
_PRAISE = re.compile(r"\bis (?:the |my |our )?(?:best|better|right|choice|pick)\b.*")
_LOSER = re.compile(
    r"\b(?:over|rather than|instead of|(?<=[,(] )not|and not)\b[^,;]*|\bfrom\b.*?(?=\bto\b|$)"
)
_END = re.compile(r"[.!](?:\s|$)|\n|;|\b(?:because|since|given)\b")
_PAUSE = re.compile(r"[,:(—–]| - ")
_INDEX = re.compile(r"(?:(?:i (?:choose|prefer|pick) |support )?option |#|\()?([a-z]|\d\d?)\)?")
_SCORE = re.compile(
    r"(?:[:=|(—–]| - |\s(?=\d\s?/))[\s*]{0,4}"
    r"(\d{1,3}(?:[.,]\d+)?)(?:\s?(?:/|out of)\s?(\d+))?(?!\w|[.,:]\d)"
    rf"(?:[*_]{{0,2}}{words.STOP}|(?<=/5)(?! of\b))"  # The whole value, and no "3 nodes".
    r"(?!(?: \(worst\))?(?: to |[-–])\d)"  # A range is the scale, and no score.
)


def _terms(text: str) -> list[str]:
    """Return words, with the signs that tell C from C# and C++."""
    return re.findall(r"[^\W_]+(?:[#+]+(?!\w))?", text.casefold())


def named(text: str, options: Sequence[str]) -> str:
    """Return the one option that the text stands for, or nothing."""
    if not options or (exact := _exact(text, options)):
        return exact if options else ""
    if _terms(text) == _terms(" or ".join(options)):
        return ""
    sentence = _END.split(words.bare(text).casefold(), maxsplit=1)[0]
    if exact := _exact(sentence, options):
        return exact
    if "?" in sentence:
        return ""
    clauses = [c.strip() for c in _PAUSE.split(_PRAISE.sub("", _LOSER.sub("", sentence)))]
    for at, clause in enumerate(clauses):
        if found := _indexed(clause, options) or _mentioned(clause, options):
            return "" if _contradicted(found, clauses[at + 1 :], options) else found
        if not _FILLER.issuperset(words.terms(clause)):
            break
    return ""


def has_another(text: str, choice: str, options: Sequence[str]) -> bool:
    """Tell whether the text speaks of another option, and not as the one that lost."""
    if named(text, options) == choice:
        return False
    plain = _LOSER.sub("", words.bare(text).casefold())
    spelt = {option: set(_terms(option)) for option in options}
    known = set().union(*spelt.values())
    said = {_completed(term, known) for term in _terms(plain)}
    others = (option for option in options if option != choice)
    # Of a name in several words, one alone may be an ordinary word.
    return any(own <= said for option in others if (own := _distinctive(option, spelt)))


def _exact(text: str, options: Sequence[str]) -> str:
    for fold in (words.one_line, lambda spelt: words.bare(spelt).casefold().rstrip(".")):
        same = [option for option in options if fold(option) == fold(text) != ""]
        if same:
            return same[0]
    return ""


def _indexed(clause: str, options: Sequence[str]) -> str:
    match = _INDEX.fullmatch(clause)
    if not match:
        return ""
    mark = match[1]
    # Options that carry their own letters or numbers go by those, not by their order.
    own = [o for o in options if re.match(rf"(?:option {mark}\b|{mark}(?:[.):]|$))", o.casefold())]
    index = int(mark) - 1 if mark.isdigit() else ord(mark) - ord("a")
    return own[0] if own else options[index] if 0 <= index < len(options) else ""


def _mentioned(clause: str, options: Sequence[str]) -> str:
    spelt = {option: set(_terms(option)) for option in options}
    known = set().union(*spelt.values())
    said = [_completed(term, known) for term in _terms(clause)]
    found = [o for o in options if _distinctive(o, spelt).intersection(said)]
    found = found or [o for o in options if spelt[o] and spelt[o].issubset(said)]
    if len(found) != 1:
        return ""
    own = spelt[found[0]]
    start = min(said.index(term) for term in (own - _FILLER) & set(said) or own & set(said))
    if not _FILLER.issuperset(said[:start]) or _VERBS.intersection(said[start:]) - own:
        return ""
    after = [term for term in said[start:] if term not in own]
    if after and after[0] not in _FILLER | _LINKS:
        return ""  # The option is the subject of a remark: "Redis adds risk".
    return found[0] if _NEGATIVE.intersection(said) == _NEGATIVE & own else ""


def _completed(term: str, known: set[str]) -> str:
    """`postgres` is `postgresql`."""
    longer = [word for word in known if len(term) >= 6 and word.startswith(term)]
    return longer[0] if len(longer) == 1 else term


def _distinctive(option: str, spelt: dict[str, set[str]]) -> set[str]:
    others = (terms for other, terms in spelt.items() if other != option)
    return spelt[option].difference(_FILLER, *others)


def _contradicted(found: str, later: Sequence[str], options: Sequence[str]) -> bool:
    """Tell whether the sentence goes on to name another option, or to take this one back."""
    for clause in later:
        if clause in ("no", "never") or clause.startswith(("or ", "otherwise ", "else ")):
            return True
        if _mentioned(clause, options) not in ("", found):
            return True
    return False


def scores(text: str, options: Sequence[str]) -> list[tuple[str, int | None]]:
    """Return the options scored in a line, bullet or table row. A score off the scale is None."""
    text = text[: words.LONGEST]
    label, _, number = text.rpartition(": ")
    if re.fullmatch(r"[1-5](?:/5|\.0)?", number) and (option := _exact(label, options)):
        return [(option, int(number[0]))]
    found: list[tuple[str, int | None]] = []
    start = 0
    for match in _SCORE.finditer(text):
        option = named(text[start : match.start()].strip(" |,;)"), options)
        if not option:
            break
        fits = re.fullmatch(r"[1-5](?:\.0)?", match[1]) and match[2] in (None, "5")
        found.append((option, int(match[1][0]) if fits else None))
        start = match.end()
    return found
