"""This module writes an opinion as a councillor file, which `exact` reads back unchanged."""

import json
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from councild.documents.opinion import entries, exact, form, markup, normal
from councild.documents.opinion.loose.values import locations, position, words
from councild.model.opinion import Citation, Finding, Observation, Opinion, Proposal, Response

_PLAIN_SCALAR = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*", re.I)


def render(
    opinion: Opinion,
    *,
    title: str,
    question: str = "",
    front: Mapping[str, str] = MappingProxyType({}),
    unread: Iterable[str] = (),
    personal: bool = False,
) -> str:
    """Return the councillor file for an opinion. Empty sections are left out.

    `unread` holds the parts of a loose answer that could not be read. A `personal` file gets
    no seal, so it is marked as exact, and it alone may dismiss a finding.
    """
    opinion, front = normal.opinion(opinion), {**front, **(form.MARK if personal else {})}
    votes, summary = _votes(opinion), markup.block(opinion.summary)
    # Under a position, a paragraph such as "Only if…" would be a condition on it.
    apart = not votes or position.is_condition(summary)
    sections = {
        **{name: _bullets(getattr(opinion, name)) for name in form.LISTS},
        "question": markup.block(markup.prose(question)),
        "assessment": _join(*votes, "" if apart else summary),
        "summary": summary if apart else "",
        "original": _quoted(opinion.original),
        "scores": _bullets(f"{option}: {score}/5" for option, score in opinion.scores.items()),
        "analysis": markup.block(opinion.analysis),
        "findings": _join(*(_finding(each, personal=personal) for each in opinion.findings)),
        "proposals": _join(*map(_proposal, opinion.proposals)),
        "observations": "\n".join(map(_observation, opinion.observations)),
        "responses": _join(*map(_response, opinion.responses)),
        "change_reason": markup.block(opinion.change_reason),
        "values_split": "Yes" if opinion.values_split else "",
        "confidence": _confidence(opinion),
        "unread": _bullets(unread),
    }
    body = []
    for name, heading in form.HEADINGS.items():
        body += entries.sections(opinion) if name == "analysis" else []
        body += [f"## {heading}\n\n{sections[name]}"] if sections[name] else []
    heading = f"# {markup.row(normal.line(title)) or 'Opinion'}"
    return _join(_front_matter(front), heading, *body) + "\n"


def _join(*blocks: str) -> str:
    return "\n\n".join(block for block in blocks if block)


def _bullets(texts: Iterable[str]) -> str:
    return "\n".join(markup.row(f"- {text}") for text in map(normal.line, texts) if text)


def _front_matter(front: Mapping[str, str]) -> str:
    rows = [f"{_scalar(key)}: {_scalar(value)}" for key, value in front.items()]
    return "\n".join(["---", *rows, "---"]) if rows else ""


def _scalar(text: str) -> str:
    if _PLAIN_SCALAR.fullmatch(text):
        return text
    # A viewer that does not know front matter shows it as Markdown.
    quoted = json.dumps(normal.line(text), ensure_ascii=False)
    return re.sub(r"[<\[\ufffe\uffff]", lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _votes(opinion: Opinion) -> list[str]:
    veto = markup.value(opinion.veto)
    unstated = words.NOT_STATED if words.found_nothing(opinion.summary) else ""
    labels = (
        ("Position", form.POSITIONS[opinion.position] if opinion.position else ""),
        ("Choice", markup.value(normal.line(opinion.choice))),
        ("Verdict", opinion.verdict or unstated),
        ("Veto", form.LIFTED if opinion.veto_lifted else ""),
        ("Veto" if veto and exact.casts_veto(veto) else "Veto reason", veto),
        ("Veto over", markup.value(opinion.veto_finding)),
        ("Unable to answer", markup.value(opinion.unable)),
    )
    return [f"**{key}:** {value}" for key, value in labels if value]


def _confidence(opinion: Opinion) -> str:
    if not opinion.confidence and not opinion.confidence_reason:
        return ""
    level = (opinion.confidence or words.NOT_STATED).capitalize()
    return _join(level, markup.block(opinion.confidence_reason))


def _item(heading: str, fields: Mapping[str, str], description: str) -> str:
    """Fields of one line are bullets under the heading. Longer ones follow the description."""
    short = [f"- {key}: {text}" for key, text in fields.items() if text and "\n" not in text]
    long = [f"**{key}:**\n\n{text}" for key, text in fields.items() if "\n" in text]
    return _join(f"### {heading}".rstrip(), "\n".join(short), markup.block(description), *long)


def _quoted(quote: str) -> str:
    return quote and (markup.fenced(quote, "text") if "\n" in quote else markup.code_span(quote))


def _cited(citation: Citation) -> dict[str, str]:
    file, line, quote = citation.file, citation.line, _quoted(citation.quote)
    place = f"{file}:{line}" if file and line else f"line {line}" if line else file
    if not re.fullmatch(r"[A-Za-z0-9/.: -]*", place):
        place = markup.code_span(place)
    if locations.read(place) == (file, line):
        return {"Location": place, "Quote": quote}
    return {"File": _quoted(file), "Line": str(line or ""), "Quote": quote}


def _names(names: Iterable[str]) -> str:
    return markup.value(", ".join(names))


def _finding(finding: Finding, *, personal: bool) -> str:
    dismissal = markup.value(normal.line(finding.wont_fix)) if personal else ""
    mark = " (WITHDRAWN)" if finding.withdrawn else ""
    fields = {
        **_cited(finding),
        "Fix": markup.block(finding.fix),
        "Test": markup.block(finding.test),
        "Domains": _names(finding.domains),
        "Status": f"won't fix: {dismissal}" if dismissal else "disputed" * finding.disputed,
        "Original": _quoted(finding.original),
    }
    heading = f"{finding.id} — {finding.severity}{mark}: {markup.title(finding.title)}"
    return _item(heading, fields, finding.description)


def _proposal(proposal: Proposal) -> str:
    fields = {
        "Trade-offs": markup.block(proposal.tradeoffs),
        "Derived from": _names(proposal.derived_from),
        "Merged from": _names(proposal.merged_from),
        "Supersedes": _names(proposal.supersedes),
    }
    return _item(f"{proposal.id} — {markup.phrase(proposal.title)}", fields, proposal.description)


def _observation(observation: Observation) -> str:
    rows = [f"- {observation.id} — {markup.phrase(observation.claim)}".rstrip()]
    rows += [f"  - Source: {markup.value(source)}" for source in observation.sources]
    if observation.confidence:
        rows.append(f"  - Confidence: {observation.confidence.capitalize()}")
    return "\n".join(rows)


def _response(response: Response) -> str:
    fields = {
        "Mechanism": (response.mechanism or "").replace("-", " "),
        "Severity": response.severity or "",
        **_cited(response),
    }
    heading = f"{markup.inline(response.point)} — {response.stance.capitalize()}"
    return _item(heading.lstrip(), fields, response.reason)
