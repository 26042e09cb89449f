"""This module tells a question, an order and a statement apart, by rules of thumb about English.

The request reader finds the question with them, and the council reads on from there in
`council.seats.phrasing`. They decide which listed options enter a stored key, so change them with
care.
"""

import re

from councild.model.request import Mode, Request

DECIDING = ("decision", "plan", "implement")

SAMPLE = 20_000  # Characters. A request shows its subject well before this.
_ORDERS: dict[str, Mode] = {
    "review": "review",
    "audit": "audit",
    "brainstorm": "brainstorm",
    "research": "research",
}


def any_of(words: str) -> str:
    return rf"(?:{'|'.join(words.split()).replace('_', ' ')})(?![\w-])"


MODAL = any_of(
    "should shall can could would will must may might is are was were do does did has have"
)
WH = any_of("how what which why where when who whom whose")
# Verbs that ask for work, and verbs that state a course of action.
TASK = any_of(
    "plan design outline propose suggest recommend explain describe list find identify compare "
    "evaluate assess analyse analyze investigate explore estimate draft help advise tell give "
    "figure work_out choose pick decide improve implement review audit brainstorm research"
)
ACTION = any_of(
    "use adopt keep stay stick move migrate switch build buy rent write rewrite refactor add "
    "remove drop delete replace upgrade fix patch ship launch release wait hire outsource merge "
    "split store put host run deploy roll revert leave start stop continue sell raise retry fail "
    "create make extend fork rebase squash defer postpone cancel renew take accept go_with go_for"
)
POLITE = re.compile(r"(?i)^(?:please,? |(?:can|could|would) you (?:please )?(?=" + TASK + "))")
# In "Audit logs should be kept" and "Research shows", the first word is no order.
STATEMENT = re.compile(
    rf"(?i)\w+ (?:(?!{WH}|{any_of('the this these our my if whether')})\S+ ){{0,2}}"
    rf"(?:{MODAL}|{any_of('shows suggests says found')})"
)
INVITATION = re.compile(
    r"(?i)(?:^|[,;:–—-] ?)(?:so,? )?(?:what do (?:you|you all|people) think(?: (?:of|about) "
    r"(?:it|this|that)(?: plan| idea)?)?|(?:any |your |what(?: is| are|['’]s) your )?"
    r"(?:thoughts|opinions?|views?|take|feedback|comments|concerns|objections)"
    r"(?: on (?:this|that))?"
    r"|how does (?:it|this|that) (?:sound|look)|what (?:say you|do you say)|why not|wdyt)[?.! ]*$"
)


def mode_of(request: Request) -> Mode:
    if request.mode:
        return request.mode
    order = ordered_mode(request.question)
    if request.diff:
        return "audit" if order == "audit" else "review"
    return order or "decision"


def asks(text: str) -> bool:
    """Whether the text has a question mark that ends a sentence, unlike the one in a URL."""
    return bool(re.search(r"\?(?![\w=.])|[？؟]", text))


def is_invitation(text: str) -> bool:
    return bool(INVITATION.fullmatch(text))


def is_request(text: str) -> bool:
    """Whether the text opens as a question or an order does, unlike a title or a statement."""
    opening = POLITE.sub("", text)
    if re.match(f"(?i){MODAL}|{WH}", opening):
        return True
    return bool(re.match(f"(?i){TASK}|{ACTION}", opening)) and not STATEMENT.match(opening)


def ordered_mode(question: str) -> Mode | None:
    text = POLITE.sub("", question[:SAMPLE])
    # The question mark of "Can you review this?" is only manners.
    asked = asks(text.rstrip("?") if text != question else text)
    verb = text.partition(" ")[0].rstrip(":.").lower()
    return None if asked or STATEMENT.match(text) else _ORDERS.get(verb)
