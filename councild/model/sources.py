"""This module reads the text of a claim's source: its name, its quote and its document.

A source is one line, `report.pdf, p. 3: “the words”`. `council/threads/sourcing.py` says what each
is worth.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import unquote

from councild.model.base import TEXTS_KEPT
from councild.model.material import CONVERTED
from councild.model.opinion import URL, Citation, Evidence

LONGEST_NAME = 500  # No more of a name is searched for a file.
QUOTE = "quote: "  # Starts an entry that is only the quote of the source before it.
_PAIRS = ("“”", '""', "„“", "„”", "«»", "»«", "「」", "『』", "‘’", "''", "``")
_BETWEEN = " :,;—–-"
_END = r"(?=$|[\s,:;#()\]]|\.(?:\s|$))"
_FILE = re.compile(rf"(.*?[^\s.]\.[A-Za-z][A-Za-z0-9]{{0,7}}){_END}")
_LINE = re.compile(r"(?::L?|#L|[ ,(]+lines? )(\d{1,9})\b")
_HOST = re.compile(r"(?i)(?:[a-z0-9-]+\.)+[a-z]{2,}/|10\.\d{4,9}/|(?:doi|arxiv):")
_SUFFIX = r"(?i:\.(?:md|markdown|txt|rst|tex|pdf|docx?|html?|[ct]sv|json|ya?ml))"
_DOCUMENT = re.compile(rf"{_SUFFIX}$")
_TITLED = re.compile(rf"([^:]*?\S{_SUFFIX}){_END}")  # As in `U.S. survey.pdf`.
_DOI = re.compile(r"(?i)\b10\.\d{4,9}/[^\s?#]*[^\s?#.,;/]")
_ARXIV = re.compile(r"(?i)\barxiv(?:\.org/(?:abs|pdf|html)/|: ?)(\d{4}\.\d{4,5})")
_TRACKING = re.compile(r"utm_|(?:fbclid|gclid)=")
_PLACE = re.compile(r"(?i)[ ,(]+(?:pp?\.|pages?\b|§) ?\d.*")


class Source(Citation):
    """A file in which the quote of a claim's source is looked for."""


def joined(name: str, quote: str) -> str:
    return f"{name}: “{quote}”" if quote else name


@lru_cache(maxsize=TEXTS_KEPT)
def split(source: str) -> tuple[str, str]:
    """The name and the quote, which may stand before or after it, in any quotation marks."""
    text = source.strip()
    ending = text.removesuffix(".").removesuffix(")").rstrip("*_")
    for opening, closing in map(tuple, _PAIRS):
        start = re.search(rf"[\s:(][*_]{{0,2}}{opening}", ending)
        if start and ending.endswith(closing) and (opening != "`" or ": `" in ending):
            name, quote = ending[: start.start()].rstrip(_BETWEEN + "("), ending[start.end() : -1]
        elif text.startswith(opening) and opening != "`" and closing in text[1:]:
            quote, _, name = text[1:].rpartition(closing)
            name = name.lstrip(_BETWEEN + ".").removeprefix("in ").removeprefix("from ")
            name = name.rstrip(".")[1:-1] if re.fullmatch(r"\(.*\)\.?", name) else name
            if _FILE.fullmatch(quote) and len(quote.split()) < 5:  # It is a file's name.
                continue
        else:
            continue
        if name and quote.strip():
            return name.strip(), quote.strip()
    return text, ""


def paired(entries: Iterable[str]) -> tuple[str, ...]:
    """The sources, with each entry that is only a quote joined to the one before it."""
    found: list[str] = []
    for entry in entries:
        if not (found and entry.startswith(QUOTE)):
            found.append(entry)
            continue
        (name, had), said = split(found[-1]), entry.removeprefix(QUOTE).strip()
        if not had:
            found.pop()
        found.append(joined(name, said[1:-1] if said[:1] + said[-1:] in _PAIRS else said))
    return tuple(found)


def _plain(name: str) -> str:
    return re.sub(r'[`*"“”]|^file://', "", name[:LONGEST_NAME]).strip().replace("\\", "/")


def files(name: str, quote: str = "") -> Iterator[Source]:
    """The files that a name could mean. A file's name may hold spaces, or follow other words."""
    plain = _plain(name)
    if URL.search(plain) or not plain:
        return
    found = _TITLED.match(plain) or _FILE.match(plain)
    found = found or re.match(r"([\w./-]+)(?=$|:\d|#L|, )", plain)
    if found:
        line = _LINE.match(plain, found.end())
        last = re.split(r"[\s(\[]", found[1])[-1]
        for file in dict.fromkeys((found[1], last)):
            yield Source(file=file, line=int(line[1]) or None if line else None, quote=quote)


def renamed(name: str, written: Citation, found: Evidence) -> str:
    """The name with the file's own path, and with the page or line where its quote really is."""
    if found.found and (found.page or written.line):
        return found.file + (f", p. {found.page}" if found.page else f":{found.line}")
    rest = _plain(name).partition(written.file)[2]
    return found.file + (rest.rstrip(").") if rest.count(")") > rest.count("(") else rest)


def is_surely_a_file(cited: Citation) -> bool:
    """`Node.js` and `example.org/a.pdf` only look like files, so nothing is missing there."""
    has_path = "/" in cited.file and "." in cited.file.rpartition("/")[2]
    has_line = cited.line and "." in cited.file
    return not _HOST.match(cited.file) and bool(
        has_line or has_path or _DOCUMENT.search(cited.file)
    )


def _address(address: str) -> str:
    host, _, rest = re.sub(r"(?i)^https?://", "", address).partition("#")[0].partition("/")
    path, _, query = rest.partition("?")
    host = re.sub(r"^(?:www|m)\.|:(?:80|443)$", "", host.lower())
    path = unquote(path).removesuffix("index.html").rstrip("/")
    kept = sorted(part for part in query.split("&") if part and not _TRACKING.match(part))
    return f"{host}/{path}?{'&'.join(kept)}"


@lru_cache(maxsize=TEXTS_KEPT)
def document(name: str) -> str:
    """The same text for every spelling of one document, whatever the page or the line."""
    if paper := _ARXIV.search(name):
        return f"arxiv:{paper[1]}"
    if doi := _DOI.search(unquote(name)):
        return doi[0].lower()
    if address := URL.search(name):
        return _address(address[0])
    if _HOST.match(plain := _plain(name)) or plain.startswith("www."):
        return _address(plain.split()[0].rstrip(".,;"))
    if (file := next(files(name), None)) and (is_surely_a_file(file) or " " not in file.file):
        return posixpath.normpath(file.file).removesuffix(CONVERTED).casefold()
    return " ".join(re.findall(r"\w+", _PLACE.sub("", plain).casefold()))
