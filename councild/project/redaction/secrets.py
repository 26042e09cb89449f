"""This module replaces secrets with markers such as `[REDACTED:password]`, and every line keeps its
number.

Embedded images are replaced too, on their way to a seat.
Kingfisher is used to scan only. Its validation and revocation would send a secret to its issuer.
"""

import logging
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache as once
from pathlib import Path
from typing import TYPE_CHECKING

from councild.model.base import Problem
from councild.platform import disk
from councild.project.redaction import images, patterns
from councild.project.redaction.patterns import Span

if TYPE_CHECKING:
    from kingfisher_sdk import Finding, Scanner

# Local servers take keys such as `ollama` or `none`, which are ordinary words everywhere else.
SHORTEST_CREDENTIAL = 8

_MARKER = re.compile(rb"\[REDACTED:[a-z0-9-]{1,60}\]")
_building = threading.Lock()
log = logging.getLogger(__name__)


class Redactor:
    """A redactor is safe to share between threads.

    Redacting twice gives the same text as redacting once.
    """

    def __init__(self, credentials: Iterable[str], cache: Path) -> None:
        values = {value.strip() for value in credentials}
        self._credentials = [
            re.compile(re.escape(_encode(value)))
            for value in sorted(values)
            if len(value) >= SHORTEST_CREDENTIAL
        ]
        self._cache = cache / "kingfisher"

    def redact(self, text: str) -> tuple[str, Counter[str]]:
        """Return the text as a seat may have it, and a count of what was redacted, by kind."""
        text, pictures = _redact(text, images.find)
        text, secrets = _redact(text, self._secrets)
        return text, pictures + secrets

    def for_seats(self, text: str) -> str:
        return self.redact(text)[0] if text else text

    @staticmethod
    def without_images(text: str) -> str:
        return _redact(text, images.find)[0]

    def clean(self, text: str) -> str:
        """Whatever is sent, stored or shown passes through here or through `redact`."""
        return _redact(text, self._secrets)[0] if text else text

    def check_name(self, what: str, name: str) -> None:
        """A name goes into paths and keys, where it cannot be redacted."""
        if (shown := self.clean(name)) != name:
            raise Problem(
                f"{what} {shown} holds a secret. Choose another name, and replace the secret."
            )

    def warm(self) -> None:
        """Build the scanner now. It releases the GIL, so call this early, in a thread."""
        self._scanner()

    def _scanner(self) -> "Scanner":
        with _building:
            return _build_scanner(self._cache)

    def _secrets(self, data: bytes) -> list[Span]:
        return [*self._known(data), *self._scanned(data)]

    def _known(self, data: bytes) -> Iterator[Span]:
        for credential in self._credentials:
            for match in credential.finditer(data):
                yield Span(*match.span(), "credential")
        yield from patterns.find(data)

    def _scanned(self, data: bytes) -> Iterator[Span]:
        # With NUL bytes Kingfisher may take the text for UTF-16, and its offsets would not be ours.
        findings = self._scanner().scan(data.replace(b"\0", b" "))
        if not any(finding.visible for finding in findings):
            return
        for finding in filter(_is_secret, findings):
            kind = re.sub(
                "[^a-z0-9]+", "-", re.sub(r"^\w+\.(secrets/)?|\.\d+$", "", finding.rule_id)
            )
            yield Span(finding.location["start_offset"], finding.location["end_offset"], kind[:60])


@once
def _build_scanner(folder: Path) -> "Scanner":
    from kingfisher_sdk import Rules, Scanner

    with suppress(OSError):  # Kingfisher uses no cache under a folder that others can write to.
        folder.parent.mkdir(mode=disk.PRIVATE, parents=True)
    # Processes can share the folder without a lock: an entry has a checksum, and is rebuilt if bad.
    rules = Rules(cache_dir=folder)
    if rules.cache_status == "bypassed":
        log.warning(
            "%s cannot hold the secret scanner's cache, so every start is slow. Make it and the "
            "folders above it yours, and writable by nobody else (chmod go-w).",
            folder,
        )
    return Scanner(rules)


def _is_secret(finding: "Finding") -> bool:
    if not finding.visible:
        # The other half of a pair: a secret key, but as often a user name or a host.
        return bool(re.search("secret|passphrase|security-token", finding.rule_id))
    value = _encode(finding.secret)
    if finding.rule_id.endswith(".private-key"):
        # The rule also matches the code between two mentions of the header.
        return bool(patterns.KEY_MATERIAL.search(value))
    return not (finding.rule_id.endswith("-uri") and patterns.PLACEHOLDER.fullmatch(value))


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _redact(text: str, find: Callable[[bytes], Iterable[Span]]) -> tuple[str, Counter[str]]:
    data = _encode(text)
    counts: Counter[str] = Counter()
    # A marker changes what its neighbours look like, so go on until nothing more is found.
    while spans := list(find(data)):
        replaced = _replace(data, spans, counts)
        if replaced == data:
            break
        data = replaced
    return (data.decode(errors="surrogatepass") if counts else text), counts


def _replace(data: bytes, spans: list[Span], counts: Counter[str]) -> bytes:
    # Markers are blanked in this copy, to tell whether a span holds anything that is still secret.
    unmarked = _MARKER.sub(lambda marker: b" " * len(marker[0]), data)
    markers = [Span(*marker.span(), "") for marker in _MARKER.finditer(data)]
    # A last backslash stays: it escapes what follows, and a seat's JSON would break without it.
    spans = [x._replace(end=x.start + len(data[x.start : x.end].rstrip(b"\\"))) for x in spans]
    fresh = [span for span in spans if unmarked[span.start : span.end].strip()]
    pieces = []
    position = 0
    for start, end, kind in _merge(fresh + markers):
        if kind:
            line_breaks = re.findall(rb"\r?\n", data[start:end])
            pieces += [data[position:start], f"[REDACTED:{kind}]".encode(), *line_breaks]
            position = end
            counts[kind] += 1
    return b"".join([*pieces, data[position:]])


def _merge(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if merged and span.start < merged[-1].end:
            last = merged.pop()
            span = Span(last.start, max(last.end, span.end), last.kind or span.kind)
        merged.append(span)
    return merged
