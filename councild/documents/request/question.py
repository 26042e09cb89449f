"""This module finds the question among the titles and paragraphs of a request."""

from councild.documents.request import markdown
from councild.documents.request.headings import Section
from councild.documents.request.markdown import HIDDEN, MAX_QUESTION, NOTE, is_filled, one_line
from councild.model import english


def find(sections: list[Section]) -> str:
    """Return the likeliest paragraph or title, looking first under a question heading."""
    sections = [s for s in sections[:200] if s.role in ("", "question", "context")]
    for section in sections:
        if section.role == "question":
            rest = NOTE.split(section.title[:MAX_QUESTION], maxsplit=1)[1:]
            title = rest[0].strip("*_ ") if rest and not section.title.endswith(")") else ""
            if found := _likeliest(title, markdown.paragraphs(section.content)) or _fenced(section):
                return found
    templated = any(section.role == "question" for section in sections)
    top = [s for s in sections[:2] if not (templated and s.role)]
    title = next((s.title for s in top if s.title and not s.role), "")
    opening = [paragraph for section in top for paragraph in markdown.paragraphs(section.content)]
    found = _likeliest(title, opening)
    if english.asks(found) or english.is_request(found):
        return found
    anywhere = (
        text
        for s in sections
        for text in (s.title, *markdown.paragraphs(s.content))
        if is_filled(text)
    )
    return next(filter(english.asks, anywhere), "") or (found if opening or not templated else "")


def _likeliest(title: str, paragraphs: list[str]) -> str:
    titles = [one_line(title).strip("*")] if is_filled(title) else []
    texts = titles + paragraphs
    for test in (english.asks, english.is_request):
        for number, text in enumerate(texts):
            if test(text) and number and english.is_invitation(text):
                # "Thoughts?" says nothing without what stands above it.
                return f"{texts[number - 1].rstrip('.:')}. {text}"
            if test(text):
                return text
    return next(iter(paragraphs + titles), "")


def _fenced(section: Section) -> str:
    block = HIDDEN.search(section.source)
    if not block or not block["fence"]:
        return ""
    return one_line(block[0].strip().partition("\n")[2].removesuffix(block["fence"]))
