"""An opinion as a councillor file, which `reading` turns back into the same opinion."""

import json
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from councild.documents.opinion import markup
from councild.documents.opinion.loose import position, words
from councild.model.opinion import Citation, Finding, Observation, Opinion, Proposal, Response

_PLAIN_SCALAR = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*", re.I)


def render(
    opinion: Opinion,
    *,
    title: str,
    question: str = "",
    front: Mapping[str, str] = MappingProxyType({}),
) -> str:
    """The councillor file for an opinion. Empty sections are left out."""
    votes = _votes(opinion)
    sections = {
        "Question": _prose(question),
        # Without a labelled line, the summary's first words could be read as a position.
        "Preliminary Assessment" if votes else "Summary": _join(
            *votes, _label("Veto", opinion.veto), _prose(opinion.summary)
        ),
        "Scores": _bullets(f"{option}: {score}/5" for option, score in opinion.scores.items()),
        "Analysis": _prose(opinion.analysis),
        "Evidence & Research": _bullets(opinion.evidence),
        "Findings": _join(*map(_finding, opinion.findings)),
        "Ungraded Findings": _bullets(opinion.ungraded),
        "Proposals": _join(*map(_proposal, opinion.proposals)),
        "Observations": "\n".join(map(_observation, opinion.observations)),
        "Responses": _join(*map(_response, opinion.responses)),
        "Assumptions": _bullets(opinion.assumptions),
        "Risks": _bullets(opinion.risks),
        "Recommendations": _bullets(opinion.recommendations),
        "Alternatives": _bullets(opinion.alternatives),
        "How to Verify": _bullets(opinion.verification),
        "What Would Change My Mind": _bullets(opinion.would_change),
        "Reason for Change": _prose(opinion.change_reason),
        "Values Split": "Yes" if opinion.values_split else "",
        "Confidence Level": _confidence(opinion),
        "Open Questions": _bullets(opinion.open_questions),
    }
    body = [f"## {heading}\n\n{text}" for heading, text in sections.items() if text]
    return _join(_front_matter(front), f"# {markup.row(_line(title)) or 'Opinion'}", *body) + "\n"


def _join(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def _line(text: str) -> str:
    return words.one_line(markup.printable(text))


def _prose(text: str) -> str:
    return markup.block(markup.prose(text))


def _bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {markup.row(_line(text))}" for text in texts)


def _label(key: str, value: str) -> str:
    return f"**{key}:** {markup.inline(_line(value))}" if value else ""


def _front_matter(front: Mapping[str, str]) -> str:
    rows = [f"{_scalar(key)}: {_scalar(value)}" for key, value in front.items()]
    return "\n".join(["---", *rows, "---"]) if rows else ""


def _scalar(text: str) -> str:
    if _PLAIN_SCALAR.fullmatch(text):
        return text
    # A viewer that does not know front matter shows it as Markdown.
    quoted = json.dumps(_line(text), ensure_ascii=False)
    return re.sub(r"[<\[\ufffe\uffff]", lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _votes(opinion: Opinion) -> list[str]:
    verdict = opinion.verdict or (words.NOT_STATED if words.found_nothing(opinion.summary) else "")
    labels = (
        _label("Position", position.LABELS[opinion.position] if opinion.position else ""),
        _label("Choice", opinion.choice),
        _label("Verdict", verdict),
    )
    return [label for label in labels if label]


def _confidence(opinion: Opinion) -> str:
    if not opinion.confidence and not opinion.confidence_reason:
        return ""
    level = (opinion.confidence or words.NOT_STATED).capitalize()
    return _join(level, _prose(opinion.confidence_reason))


def _item(heading: str, fields: Mapping[str, str], description: str) -> str:
    """Fields of one line are bullets under the heading. Longer ones follow the description."""
    short = [f"- {key}: {text}" for key, text in fields.items() if text and "\n" not in text]
    long = [f"**{key}:**\n\n{text}" for key, text in fields.items() if "\n" in text]
    return _join(f"### {heading}", "\n".join(short), _prose(description), *long)


def _cited(citation: Citation) -> dict[str, str]:
    file, line, quote = _line(citation.file), citation.line, citation.quote
    place = f"{file}:{line}" if file and line else f"line {line}" if line else file
    if not re.fullmatch(r"[A-Za-z0-9/.: -]*", place):
        place = markup.code_span(place)
    if quote:
        quote = markup.fenced(quote, "text") if "\n" in quote else markup.code_span(quote)
    return {"Location": place, "Quote": quote}


def _names(names: Iterable[str]) -> str:
    return markup.inline(_line(", ".join(names)))


def _head(item: Finding | Proposal | Observation) -> str:
    return f"{markup.inline(_line(item.id))} — " if item.id else ""


def _finding(finding: Finding) -> str:
    mark = " (WITHDRAWN)" if finding.withdrawn else ""
    fields = {
        **_cited(finding),
        "Fix": _prose(finding.fix),
        "Test": _prose(finding.test),
        "Domains": _names(finding.domains),
        "Status": "disputed" if finding.disputed else "",
    }
    heading = f"{_head(finding)}{finding.severity}{mark}: {markup.phrase(_line(finding.title))}"
    return _item(heading, fields, finding.description)


def _proposal(proposal: Proposal) -> str:
    fields = {
        "Trade-offs": _prose(proposal.tradeoffs),
        "Derived from": _names(proposal.derived_from),
        "Merged from": _names(proposal.merged_from),
        "Supersedes": _names(proposal.supersedes),
    }
    heading = _head(proposal) + markup.phrase(_line(proposal.title))
    return _item(heading, fields, proposal.description)


def _observation(observation: Observation) -> str:
    rows = [f"- {_head(observation)}{markup.phrase(_line(observation.claim))}"]
    rows += [f"  - Source: {markup.inline(_line(source))}" for source in observation.sources]
    if observation.confidence:
        rows.append(f"  - Confidence: {observation.confidence.capitalize()}")
    return "\n".join(rows)


def _response(response: Response) -> str:
    fields = {
        "Mechanism": (response.mechanism or "").replace("-", " "),
        "Severity": response.severity or "",
        **_cited(response),
    }
    heading = f"{markup.inline(_line(response.point))} — {response.stance.capitalize()}"
    return _item(heading, fields, response.reason)
