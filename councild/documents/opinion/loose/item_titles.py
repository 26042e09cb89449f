"""This module reads the first line of an item, such as `F1 — HIGH: Title` or `3. Title (high)`."""

import re

from councild.documents.opinion import form, markup
from councild.documents.opinion.loose import items, lines
from councild.documents.opinion.loose.values import locations, words

_JOIN = r"(?:[:：—–|·]|-+(?=\s)|\.(?=\s|$))"
_ORNAMENT = r"[\s*\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{0,12}"
_LEVEL = (
    rf"(?:severity:? )?(?P<severity>{'|'.join(words.SEVERITIES)})(?: severity| priority| risk)?"
)
_NUMBER = re.compile(
    rf"{_ORNAMENT}(?:\[[ x]\] )?(?:(?:finding|issue|proposal|observation|idea|option)"
    rf"(?: #?\d{{1,4}}| [a-z])?\**\s?{_JOIN}|#?\d{{1,4}}[.):](?!\d))?{_ORNAMENT}",
    re.I,
)
_ID = re.compile(
    rf"(?:Finding )?\[?(?P<id>{form.ID})(?:\]|\**\s?{_JOIN}|\**(?=\s[\[(]|\s[A-Z]{{3}}|$))"
)
_REMARK = r"(?P<remark>(?:\s?\([^()]{0,200}\)){0,2})"
_COMMENT = r"(?:issue|problem|finding|bug|suggestion|todo|chore)\**\s?\("
_LEADING = (
    re.compile(rf"{_ORNAMENT}{_COMMENT}{_LEVEL}(?:,[^()]{{0,40}})?\){_REMARK}\**:", re.I),
    re.compile(rf"{_ORNAMENT}[\[(`]{_LEVEL}[\])`]\**{_REMARK}\s?{_JOIN}?", re.I),
    re.compile(rf"{_ORNAMENT}{_LEVEL}\**{_REMARK}\**\s?(?:{_JOIN}|$)", re.I),
    re.compile(rf"{_ORNAMENT}{_LEVEL}(?<=(?-i:[A-Z]))\**{_REMARK}(?=\s(?-i:[^a-z]))", re.I),
    re.compile(rf"{_ORNAMENT}{_LEVEL}\*\*{_REMARK}(?=\s)", re.I),
    re.compile(rf"{_ORNAMENT}{_LEVEL} (?:issue|finding|bug|problem)\**{_REMARK}\**:", re.I),
)
_TRAILING = re.compile(rf"(?:[\[(]\**{_LEVEL}\**[\])]|(?:[—–|]| -) \**(?P<last>\w+))[*.]*$", re.I)
_MIDDLE = re.compile(rf"[\[(]{_LEVEL}[\])]\**\s?{_JOIN}", re.I)
_GRADE = rf"(?P<severity>{'|'.join([*words.SEVERITIES, *words.CODES])})"
_DASH = r"(?:[—–|]|(?<!\S)--?(?!\S))"
# A severity anywhere in the line, so long as something sets it apart from the sentence.
_TAGS = (
    re.compile(rf"(?<!\S)\*{{0,2}}\[{_GRADE}\]\*{{0,2}}(?![\w(])", re.I),
    re.compile(rf"(?<!\S)\*{{0,2}}\({_GRADE}\)\*{{0,2}}(?=\s(?:(?:in|at) )?\S+:\d)", re.I),
    re.compile(rf"^\*{{0,2}}\({_GRADE}\)", re.I),
    re.compile(rf"(?:{_DASH}|(?<=\d)`?:?(?= )){_ORNAMENT}{_GRADE}\*{{0,2}}\s?(?:{_DASH}|:)", re.I),
    re.compile(
        rf"[(\[]?\*{{0,2}}\b(?:severity|priority)\*{{0,2}}\s?[:=][\s*]{{0,4}}{_GRADE}\*{{0,2}}"
        rf"{words.STOP}[)\]]?",
        re.I,
    ),
)
_SEAMS = " .,;:—–|-"
_DUTIES = {"must": "high", "required": "high", "should": "medium"}  # As in an audit.
_DUTY = re.compile(
    r"[\W\d]*(must|should|required)[ -](?:fix|fixes|be fixed|changes)(?: before \w+)?[\W\d]*", re.I
)
_GROUP = re.compile(
    rf"[\W\d]*{_LEVEL}(?: (?:findings|issues|problems|bugs|concerns))?[\W\d]*", re.I
)
_GLOSSED = re.compile(r"([^()]+?) ?(?:\(([^()]*[^\W\d][^()]*)\)[\s*:]*|[—–/:-] (.+))")
_RESPONSE = re.compile(
    rf"[\s*`]*(?P<point>[\w-]{{1,80}})[*`]*\s?{_JOIN}?[\s*]+(?P<stance>\w+)\**"
    rf"(?: to (?P<severity>\w+))?(?:\s?[(,] ?(?P<mechanism>[\w' -]{{1,40}})[):])?{words.STOP}"
)


def read(kind: str, text: str) -> dict[str, str]:
    """Return the fields that an item's first line gives."""
    if kind == "responses":
        return _response(text)
    fields: dict[str, str] = {}
    rated = kind not in ("proposals", "observations")
    text = words.regraded(text) if rated else text
    if text.startswith("~~") and "~~" in text[2:]:
        after = text[2:].partition("~~")[2]
        replaced = "severity" in read(kind, after.replace("~~", "")) if rated else False
        fields["status"] = "" if replaced else "withdrawn"
        text = after.strip() if replaced else text.replace("~~", "", 2)
    if rated and (standing := _less_withdrawal(text)) != text:
        fields["status"], text = "withdrawn", standing
    whole = text
    if number := _NUMBER.match(text):
        text = text[number.end() :]
    if named := _ID.match(text):
        fields["id"], text = named["id"], text[named.end() :]
    if rated:
        text = _take_severity(text, fields)
        # `P1:` may only number a problem.
        code = fields.get("id", "").lower()
        tagged = code == "p0" or (code in words.CODES and f"[{code}]" in whole.lower())
        if tagged and "severity" not in fields:
            fields["severity"] = fields.pop("id")
    if text and whole.partition(text)[0].count("**") % 2:
        text = text.replace("**", "", 1)  # Emphasis that opened before the title.
    return {**fields, "title": markup.unescape(_trimmed(text))}


def _less_withdrawal(text: str) -> str:
    """Take off a mark such as `(FIXED)` that stands after the title, or before the severity."""
    first = words.WITHDRAWN_FIRST.search(text, 0, 40)
    if first and not re.search(r"[^\W\d]{2}", text[: first.start()]):
        rest = text[first.end() :].lstrip()
        if _ID.match(rest) or any(pattern.match(rest) for pattern in _LEADING):
            return text[: first.start()] + rest
    if len(text) > words.LONGEST or not words.WITHDRAWN.search(text):
        return text
    return words.WITHDRAWN.sub("", text).strip()


def _take_severity(text: str, fields: dict[str, str]) -> str:
    text = re.sub(r"^\s*~~\w+~~", "", words.regraded(text))
    for pattern in _LEADING:
        if match := pattern.match(text):
            fields["severity"] = match["severity"]
            if any(map(words.is_gone, re.findall(r"\(([^()]*)\)", match["remark"]))):
                fields["status"] = "withdrawn"
            elif match["remark"]:
                fields["remark"] = match["remark"]
            return text[match.end() :]
    match = _TRAILING.search(text, max(0, len(text) - 60))
    if match and words.severity(level := match["severity"] or match["last"]):
        fields["severity"] = level
        return text[: match.start()]
    if match := _MIDDLE.search(text, 0, 300):
        fields["severity"] = match["severity"]
        fields["description"] = markup.unescape(text[match.end() :].strip())
        return text[: match.start()]
    return _take_tag(text, fields)


def _take_tag(text: str, fields: dict[str, str]) -> str:
    opening = text[:500]
    code = lines.spans(opening).items()
    tags = [
        match
        for pattern in _TAGS
        for match in pattern.finditer(opening)
        if not any(start < match.start("severity") < end for start, end in code)
    ]
    if len({words.severity(tag["severity"]) for tag in tags}) != 1:
        return text
    tag = tags[0]
    fields["severity"] = tag["severity"]
    before = text[: tag.start()] + "`" * tag[0].startswith("`")
    parts = []
    for part in (before.strip(_SEAMS), text[tag.end() :].lstrip(_SEAMS)):
        if locations.is_place(part):
            fields["location"] = part
        elif part:
            parts.append(part)
    if len(parts) > 1:
        fields["description"] = markup.unescape(parts[1])
    return parts[0] if parts else fields.get("location", "")


def badge(text: str) -> str:
    """Return the severity in labels above a title, as in `_Potential issue_ | _Major_`."""
    labels = [label.strip() for label in text[:200].split("|")]
    if len(labels) < 2 or not all(re.fullmatch(r"([*_]+)[^*_:]{1,30}\1", each) for each in labels):
        return ""
    levels = [plain for plain in map(words.bare, labels) if plain.lower() in words.SEVERITIES]
    return levels[-1] if levels else ""


def is_comment(text: str) -> bool:
    """Tell whether a line opens as a review comment does: `issue (blocking):`, `[Severity: x]`."""
    if re.match(r"[\W\d]{0,12}\[severity: \w+\]\W*\w", text, re.I):
        return True
    return bool(re.match(rf"[\W\d]{{0,8}}{_COMMENT}[^()]{{1,40}}\)\**:", text, re.I))


def _trimmed(title: str) -> str:
    """Return a title less the emphasis that wraps it."""
    title = title.strip()
    if title.startswith("**"):
        return title.replace("**", "", 2).strip()
    return title


def _response(text: str) -> dict[str, str]:
    match = _RESPONSE.match(text)
    if not match or not words.stance(match["stance"]):
        point = items.POINT.search(text)
        return {"point": point[0]} if point and len(text) < 20 else {"description": text}
    fields = {key: value for key, value in match.groupdict().items() if value}
    return {**fields, "description": markup.unescape(words.reason(text[match.end() :]))}


def group(text: str) -> str:
    """Return the severity that a heading such as `Critical issues` gives to everything under it."""
    if len(text) >= 60:
        return ""
    # What follows may only gloss the level: `Critical (must fix)`, `Major — should fix`.
    if glossed := _GLOSSED.fullmatch(text):
        gloss = glossed[2] or glossed[3]
        is_mark = words.is_gone(gloss) or locations.mentioned(gloss)
        if (glossed[2] and not is_mark) or _DUTY.fullmatch(gloss):
            return group(glossed[1])
        if is_mark:
            return ""
    if duty := _DUTY.fullmatch(text):
        return _DUTIES.get(duty[1].lower(), "")
    match = _GROUP.fullmatch(text)
    return match["severity"] if match else ""
