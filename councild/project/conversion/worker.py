"""This program parses documents, under a cap on memory and time that a parser cannot lift.

For each one it reads a line with the kind and the length, and then the bytes. It answers with a
line of JSON, which `converter` redacts. It ends with its input.
"""

import io
import json
import re
import sys
import zipfile
from typing import Any

from councild.platform import processes

MOST_PAGES = 1000
MOST_TEXT = 1_900_000  # Bytes. With its page marks, it is a file that tools will open.

BROKEN = "it is damaged, or is not what its name says. Save or download it again"
ENCRYPTED = "it is encrypted. Save a copy with no password"
OLD_WORD = "it is encrypted, or in Word's old format. Save it as DOCX with no password"
TOO_MANY_PAGES = f"it has more than {MOST_PAGES:,} pages. Split it"
TOO_MUCH_TEXT = f"it has more than {MOST_TEXT / 1e6} MB of text. Split it"
NO_TEXT = "it has no text, as a scan has none. Run OCR on it, or save its text as a file"
NO_MEMORY = "it needs more memory than a conversion may take. Split it, or save it as text"

_BREAK = "\ue000"  # For private use, so it passes through Word's XML and HTML as text.
_WORD_BREAK = re.compile(rb'<w:lastRenderedPageBreak\s*/>|<w:br\s[^>]*w:type="page"[^>]*/>')
# PDFium puts U+FFFE for a hyphen and the line's end after it. Only a plain word loses the hyphen.
_HYPHENATED = re.compile(r"(?<![\w-])([^\W\d_]+)\ufffe(?=[^\W\d_]++(?![\w-]))")
_STAMP = 40  # Characters. A scanner may put a page number or its name on the picture.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]")

_Parsed = tuple[list[str], list[int]]  # Each page's text, and the pages that are only a picture.


class _Refused(Exception):
    """The message is the reason and the next step."""


def _pdf(data: bytes) -> _Parsed:
    import pypdfium2 as pdfium

    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise _Refused(ENCRYPTED if is_locked else BROKEN) from None
    pages, pictures = [], []
    with document:
        if len(document) > MOST_PAGES:
            raise _Refused(TOO_MANY_PAGES)
        for number, page in enumerate(document, 1):
            text = page.get_textpage().get_text_range()
            pages.append(_HYPHENATED.sub(r"\1", text).replace("\ufffe", "-"))
            if len(text.strip()) < _STAMP:
                images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                least = 0.7 * page.get_width() * page.get_height() if text.strip() else 0
                if any(_area(*image.get_bounds()) >= least for image in images):
                    pictures.append(number)
            page.close()
    if not any(text.strip() for number, text in enumerate(pages, 1) if number not in pictures):
        raise _Refused(NO_TEXT)
    return pages, pictures


def _area(left: float, bottom: float, right: float, top: float) -> float:
    return (right - left) * (top - bottom)


def _docx(data: bytes) -> _Parsed:
    """Its pages are those that the file records: Word's last layout, and the breaks put in."""
    import mammoth

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise _Refused(OLD_WORD)
    marked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(marked, "w") as target:
        for name in (name for name in source.namelist() if "/media/" not in name):
            target.writestr(
                name, _WORD_BREAK.sub(f"<w:t>{_BREAK}</w:t>".encode(), source.read(name))
            )
    html = mammoth.convert_to_html(marked, convert_image=lambda image: []).value
    # Word records its own break again after one that was put in.
    return re.split(rf"{_BREAK}(?:[\s#]*{_BREAK})?", _markdown(html)), []


def _html(data: bytes) -> _Parsed:
    from bs4 import UnicodeDammit

    html = UnicodeDammit(data, user_encodings=["utf-8"], is_html=True).unicode_markup
    if html is None or "\0" in html:
        raise _Refused(BROKEN)
    return [_markdown(html)], []


def _markdown(html: str) -> str:
    """Nothing is escaped or emphasised, since that would hide a secret and spoil a quote."""
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    soup = BeautifulSoup(html, "lxml")  # Python's own parser nests cells that have no end tags.
    for unseen in soup(["script", "style", "svg", "template"]):
        unseen.extract()
    for link in soup("a", href=re.compile(r"^https?://[^\s<>]+$")):
        if link.get_text().strip() not in ("", link["href"]):
            link.append(f" <{link['href']}>")
    converter = MarkdownConverter(
        strip=["a", "b", "code", "em", "i", "img", "strong"],
        escape_asterisks=False,
        escape_underscores=False,
        heading_style="atx",
        sup_symbol="^",
        table_infer_header=True,
    )
    return str(converter.convert_soup(soup))


def _answer(kind: str, data: bytes) -> dict[str, Any]:
    try:
        pages, pictures = {"pdf": _pdf, "docx": _docx, "html": _html}[kind](data)
        pages = [_UNPRINTABLE.sub("", page) for page in pages]
        if not any(letter.isalnum() for page in pages for letter in page):
            raise _Refused(NO_TEXT)
        if len(pages) > MOST_PAGES:
            raise _Refused(TOO_MANY_PAGES)
        if sum(len(page.encode()) for page in pages) > MOST_TEXT:
            raise _Refused(TOO_MUCH_TEXT)
    except _Refused as refusal:
        return {"problem": str(refusal)}
    except MemoryError:
        return {"problem": NO_MEMORY}
    except ImportError:
        raise  # That is no fault of the document's, so it may not be remembered as one.
    except Exception:  # A parser may raise anything at a damaged file.
        return {"problem": BROKEN}
    return {"pages": pages, "pictures": pictures}


def serve(memory: int, seconds: float) -> None:
    processes.cap_memory(memory)
    while header := sys.stdin.buffer.readline():
        kind, length = header.decode().split()
        processes.end_after(seconds)
        print(json.dumps(_answer(kind, sys.stdin.buffer.read(int(length)))), flush=True)


if __name__ == "__main__":
    serve(int(sys.argv[1]), float(sys.argv[2]))
