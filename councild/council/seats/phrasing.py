"""This module reads the shape of the answer, and any options, from the wording of a question.

These are rules of thumb about English. Each has a key that overrides it, and in doubt a question
is taken as yes or no, since wrong options would make seats vote on what nobody asked.
"""

import re

from councild.model.english import (
    ACTION,
    DECIDING,
    INVITATION,
    MODAL,
    POLITE,
    SAMPLE,
    STATEMENT,
    TASK,
    WH,
    any_of,
    asks,
    is_request,
    ordered_mode,
)
from councild.model.request import Mode, Request, Shape

_PREPOSITION = any_of(
    "for as in on to with at from into across during around against about over per"
)
_SUBORDINATE = any_of(
    "if when whenever unless because that which who whose so given since while where until after "
    "before whether even though although without considering assuming once in_case"
)
_SETTING_OUT = re.compile(rf"(?i)^(?:{_SUBORDINATE}|{_PREPOSITION})[^,]*, (?={MODAL}|{WH})")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.) +")

_WE = r"(?:should|shall|do) (?:we|i) "
_IS_IT = r"(?:is it|would it be) \w+ to "
_PLACE = any_of("store keep put host run deploy write rewrite build implement move migrate switch")
_PICK = any_of("use choose pick adopt prefer select go_with go_for standardise_on standardize_on")
_BETTER = any_of("better best faster cheaper safer simpler preferable right")
# Where a sentence holds its alternatives, when they are things.
_FRAMES = tuple(
    re.compile(frame, re.IGNORECASE)
    for frame in (
        rf"(?:{_WE})?(?:choose|decide|pick) between (?P<pair>.+)",
        r"compare (?P<pair>.+)",
        rf"which of (?P<list>.+?) {MODAL}.*",
        rf"(?:{_WE}|is it better to )?{_PICK} (?P<list>.+)",
        rf"{_WE}{_PLACE}(?: \S+){{0,5}}? (?:in|on|to|with) (?P<list>.+)",
        r"should (?!we |i )(?:\S+ ){1,4}?(?:use|be (?:\w+ (?:in|on) )?|live in) ?\b(?P<list>.+)",
        rf"(?:is|are|would) (?P<list>.+?) (?:be )?(?:the |a )?{_BETTER}.*",
        r"(?:which|what\b[^,]*\b(?:better|best|use|choose|pick))\b[^,]*, (?P<list>.+)",
        rf"(?!{MODAL}|{WH}|{ACTION}|{TASK})(?:for [^,]+, )?(?P<list>.+)",
    )
)
# Where one clause of "Do we need Kafka, or is RabbitMQ enough" holds its alternative.
_NEED = any_of("need want keep stay_with stay_on stick_with stick_to")
_CLAUSES = tuple(
    re.compile(rf"{frame}(?: {_PREPOSITION}.*| here| now| instead)?", re.IGNORECASE)
    for frame in (
        rf"(?:{_WE}|can we )(?:really |just |still )?(?:{_PICK}|{_NEED}) (?!to )(.+?)",
        rf"{_WE}(?:move|migrate|switch|upgrade)(?: \S+){{0,4}}? to (.+?)",
        rf"(?:is|are|would|will) (.+?) (?:be )?(?:(?:the |a )?{_BETTER}(?: fit| choice)?)",
        r"(?:would|will|does) (.+?) (?:do|suffice)",
        # Only a proper name, since "is latency good enough" names no alternative.
        r"(?:is|are|would|will) ((?-i:[A-Z]).*?) (?:be |still )?(?:\w+ enough|fine|ok|okay)",
        r"(?:is|are|would|will) ((?:an? |the |our )?\S+) (?:be |still )?(?:enough|sufficient)",
    )
)
_OR = re.compile(r"(?i),? (?:or|vs\.?|versus) ")
_NO_OPTION = re.compile(
    "(?i)"
    + any_of(
        "not no yes more less fewer later newer older higher lower above below so both either "
        "neither any some something anything similar equivalent other another else otherwise "
        "what we i it they there this these those"
    )
    + f"|{MODAL}"
)

_INTENTION = re.compile(
    r"(?i)\b(?:we|i)(?:['’]\w+| are| am| have| would)? (?:plan(?:ning)?|intend|propos(?:e|ing)"
    rf"|suggest|decided|considering|thinking (?:of|about)|(?:want|like|going|about) to {ACTION})\b"
    rf"|\b(?:we|i)(?:['’]ll| will| could| might) {ACTION}|\bshould\b|^let['’]?s "
    r"|^(?:the |our |my )?(?:plan|proposal|idea)(?::| is\b)"
)
_DID = any_of("kept went built bought wrote rewrote took ran sold made left stuck chose")
_SUGGESTION = re.compile(
    r"(?i)why (?:not|(?:do|should)n['’]?t we) |how about "
    rf"|what if (?:we|i) (?:just |simply |were to )?(?:{ACTION}|{_DID}|\w+[^e]ed\b)"
    r"|(?:what about|(?:what do you think|how do you feel) (?:of|about)|(?:any )?thoughts on) "
    r"(?:us |not )?\w+(?<!th)ing "
)


def shape_of(request: Request, mode: Mode) -> tuple[Shape, tuple[str, ...]]:
    if mode not in DECIDING:
        return "open", request.options
    if request.options or request.answer in ("yes-no", "open"):
        return request.answer or "choice", request.options
    sentences = _SENTENCE_END.split(re.sub("[*`]", "", request.question[:SAMPLE]))
    if not request.answer and _invites_a_vote(sentences):
        return "yes-no", ()
    asked = [s for s in sentences if asks(s)] or [s for s in sentences if is_request(s)]
    first, *rest = [_main_clause(sentence) for sentence in (asked or sentences)[:2]]
    options = _alternatives(first)
    if not options and rest and re.match("(?i)which|what", first):
        options = _alternatives(rest[0])
    if options or request.answer:
        return "choice", options
    return ("open" if _is_open(first, mode) else "yes-no"), ()


def _invites_a_vote(sentences: list[str]) -> bool:
    """Whether a proposal is stated, and all that is asked is what the council thinks of it."""
    stated = [INVITATION.sub("", sentence[:500]) for sentence in sentences]
    if stated == [sentence[:500] for sentence in sentences] or any(map(asks, stated)):
        return False
    return any(_is_proposal(sentence) and not _OR.search(sentence) for sentence in stated)


def _is_proposal(sentence: str) -> bool:
    if re.search(f"(?i)^{WH}|\\b(?:how|what|which) (?:to|we|should)\\b", sentence):
        return False
    is_order = re.match(f"(?i){ACTION}", sentence) and not STATEMENT.match(sentence)
    return bool(is_order or _INTENTION.search(sentence))


def _main_clause(sentence: str) -> str:
    """Without the label, condition or courtesy that comes before the question proper."""
    sentence = POLITE.sub("", sentence[:500].strip())
    label, *rest = re.split(r": | [-–—] |—", sentence, maxsplit=1)
    if rest and rest[0].lower().startswith("which") and _alternatives(label):
        return label
    if rest and not re.match(f"(?i){MODAL}", label):
        names_options = _OR.search(rest[0]) and _alternatives(rest[0])
        if names_options or (is_request(rest[0]) and not re.match(f"(?i){WH}", label)):
            sentence = rest[0]
    return _SETTING_OUT.sub("", sentence) if not sentence.lower().startswith("which") else sentence


def _is_open(sentence: str, mode: Mode) -> bool:
    if _SUGGESTION.match(sentence):
        return False
    if re.match(f"(?i)(?:{_PREPOSITION} )?{WH}|(?:any )?(?:ideas|thoughts|ways)\\b", sentence):
        return True
    if re.match(r"(?i)\w+ (?:whether|if) ", sentence):
        return False
    if re.search(rf"(?i) or (?:{_WE}|{_IS_IT})(?!not\b)", sentence):
        return True  # Two questions in one: a yes would answer neither.
    # Where a plan is wanted, "Add rate limiting" is the task, and not a motion to vote on.
    verbs = TASK if mode == "decision" or asks(sentence) else f"{TASK}|{ACTION}"
    return bool(re.match(f"(?i){verbs}", sentence)) and not STATEMENT.match(sentence)


def _alternatives(sentence: str) -> tuple[str, ...]:
    """The options of an either-or question, or none if there is any doubt."""
    text = re.sub(r" \([^()]*\)", "", sentence).rstrip("?？.! ")
    text = re.split(rf"(?i),? {_SUBORDINATE}|; |: ", text)[0]
    options = _courses(text) or _clauses(text) or _things(text)
    names = [re.sub(r"^(?:an?|the) ", "", option).strip("\"'“”, ") for option in options]
    distinct = len({name.casefold() for name in names}) == len(names)
    if not distinct or not all(names) or any(map(_NO_OPTION.match, names)):
        return ()
    return tuple(names)


def _listed(text: str) -> list[str]:
    *heads, last = _OR.split(text)
    if not heads:
        return []
    return [*(part for head in heads for part in head.split(", ")), last.partition(", ")[0]]


def _courses(text: str) -> list[str]:
    """Alternatives that each have a verb, as in "Should we keep PostgreSQL or move to Redis"."""
    parts = [re.sub(f"(?i)^(?:{_WE}|{_IS_IT}|to )", "", part) for part in _listed(text)]
    if all(re.match(f"(?i){ACTION}", part) and len(part.split()) <= 8 for part in parts):
        # Verbs that share an object ("add or remove users") are one course, unless they compete.
        if parts and " " not in parts[0] and " " in parts[-1] and parts[0].lower() != "wait":
            shared = [parts[0].lower(), parts[-1].split()[0]]
            compete = set(shared) < {"build", "buy", "rent"} or re.search(f"(?i){_BETTER}", text)
            return shared if len(parts) == 2 and compete else []
        return parts
    return []


def _clauses(text: str) -> list[str]:
    """Alternatives that each have a question, as in "Do we need A or is B enough"."""
    names = []
    for clause in re.split(f"(?i),? or (?={MODAL})", text):
        match = next(filter(None, (frame.fullmatch(clause) for frame in _CLAUSES)), None)
        if not match or len(match[1].split()) > 3 or re.search(",| (?:or|and) ", match[1]):
            return []
        names.append(match[1])
    return names if len(names) > 1 else []


def _things(text: str) -> list[str]:
    """Alternatives that are names, as in "Should we use A, B or C for sessions"."""
    match = next(filter(None, (frame.fullmatch(text) for frame in _FRAMES)), None)
    if not match:
        return []
    found = match.groupdict()
    parts = _listed(found.get("list") or re.sub(",? and ", " or ", found["pair"], count=1))
    parts = [re.sub(f"^(?:{_PREPOSITION}|either) ", "", part) for part in parts]
    if not parts or any(re.search(f" {_PREPOSITION}", part) for part in parts[:-1]):
        return []
    parts[-1] = re.split(f" (?:{_PREPOSITION}|{any_of('here now instead first')})", parts[-1])[0]
    if any(len(part.split()) > 4 or re.search(f" (?:{MODAL}|and )", part) for part in parts):
        return []
    # "3 or 5 replicas" counts the same thing twice.
    count, _, unit = parts[-1].partition(" ")
    if unit and all(part.isdigit() for part in (*parts[:-1], count)):
        return [f"{part} {unit}" for part in (*parts[:-1], count)]
    return parts


def assumptions(
    request: Request, mode: Mode, shape: Shape, options: tuple[str, ...]
) -> tuple[str, ...]:
    if not request.mode and mode != "decision":
        why = "names a `diff`" if mode != ordered_mode(request.question) else f"opens with “{mode}”"
        return (f"The mode is {mode}, because the request {why}. Set `mode` to change that.",)
    if options and not request.options:
        listed = f"{', '.join(options[:-1])} and {options[-1]}"
        return (f"This was read as a choice between {listed}. Set `options` or `answer` if not.",)
    if shape == "yes-no" and not request.answer and request.question:
        if re.search(r"(?i) (?:or|vs\.?|versus) (?!not\b|more\b|no\b)", request.question):
            return ("This was read as a yes-or-no question. Set `options` if it is a choice.",)
        if not asks(request.question):
            return ("This was read as a proposal to support or oppose. Set `answer` if not.",)
    return ()
