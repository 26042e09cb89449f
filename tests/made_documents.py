"""Small PDF and DOCX files, written by hand so that no test needs a library that makes them."""

import io
import zipfile
from xml.sax.saxutils import escape

PICTURE = None  # In place of a page's text.
STAMPED = "Scanned, page 1"  # This text stands on a picture of the whole page.
_IMAGE = "q 90 0 0 90 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 00> EI Q"
_LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def pdf(*pages, locked=False, padding=0):
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for page in pages:
        lines = " ".join(f"({line}) '" for line in (page or "").split("\n"))
        drawn = _IMAGE if page is PICTURE else f"BT /F1 9 Tf 11 TL 20 780 Td {lines} ET"
        if page is STAMPED:
            drawn = f"{_IMAGE.replace('90 0 0 90', '612 0 0 792')} {drawn}"
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] "
            f"/Resources << /Font << /F1 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream",
        ]
    body, table = f"%PDF-1.4\n%{' ' * padding}\n", ""
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    trailer = f"<< /Size {size} /Root 1 0 R /ID [<00> <00>] {_LOCK * locked} >>"
    index = f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n{trailer}\n"
    return f"{body}{index}startxref\n{len(body)}\n%%EOF\n".encode()


def docx(*pages):
    """As Word saves a page break that was put in: it records its own after it."""
    turn = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'
    body = turn.join(
        f"<w:p><w:r>{'<w:lastRenderedPageBreak/>' * bool(n)}<w:t>{escape(text)}</w:t></w:r></w:p>"
        for n, text in enumerate(pages)
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        xml = f'<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>'
        file.writestr("word/document.xml", xml)
    return data.getvalue()
