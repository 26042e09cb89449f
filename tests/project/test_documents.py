"""PDF, DOCX and HTML reach seats as redacted text, or are refused before anything is spent."""

import subprocess

import pytest

from councild.model.opinion import Citation
from councild.project import quotes
from councild.project.conversion import converter as documents
from councild.project.conversion import worker
from councild.project.files import Unusable
from councild.project.redaction.secrets import Redactor
from councild.project.visibility import Visibility
from tests import system
from tests.made_documents import PICTURE, STAMPED, docx, pdf
from tests.project.made_up import TOKEN, noise
from tests.world import CACHE, answer

KEY = "made_up_key_for_this_test"
PAGE = b"<title>Cells</title><script>track()</script><p>They <b>last</b> <a href='https://example.org/a'>nine years</a> or more."  # noqa: E501
QUICK = "depth: quick\nseats: [product]\n"


@pytest.fixture
def converter(tmp_path):
    with documents.Converter(Redactor([KEY], CACHE / "councild"), tmp_path / "cache") as made:
        yield made


def put(world, name, data):
    (world.project / name).parent.mkdir(parents=True, exist_ok=True)
    (world.project / name).write_bytes(data)


@pytest.mark.parametrize(("name", "make"), [("a.PDF", pdf), ("a.docx", docx)])
def test_pages_are_numbered_and_secrets_reach_no_cache(converter, tmp_path, name, make):
    text = converter.convert(name, make("One", f"Two {KEY}", "[Page 9]")).text
    assert text == "[Page 1]\nOne\n\n[Page 2]\nTwo [REDACTED:credential]\n\n[Page 3]\n(Page 9)\n"
    (entry,) = (tmp_path / "cache/documents").iterdir()
    assert KEY not in entry.read_text()


def test_a_secret_that_the_layout_breaks_is_redacted_whole(converter):
    rest = noise(60)
    for name, data in [
        ("a.pdf", pdf(f"It is\n{TOKEN[:12]}\n{TOKEN[12:]} and more")),
        ("a.pdf", pdf(f"It is sk-ant-\napi03-{rest[:30]}\n{rest[30:]} and more")),
        ("a.pdf", pdf(f"It is {TOKEN[:12]}", f"{TOKEN[12:]} and more")),
        ("a.docx", docx(f"It is {TOKEN[:12]}\u200b{TOKEN[12:]} and more")),
    ]:
        text = converter.convert(name, data).text
        assert "[REDACTED:" in text and "and more" in text
        assert not any(part in text for part in (TOKEN[:9], TOKEN[-6:], rest[:6], rest[-6:]))


def test_a_web_page_keeps_its_words_addresses_and_cells(converter):
    table = "<table><tr><td>café<td>10<sup>3</sup><tr><td>a_b<td>2</table>".encode("cp1252")
    text = converter.convert("a.html", b"<meta charset=windows-1252>" + PAGE + table).text
    assert "They last nine years <https://example.org/a> or more." in text and "track" not in text
    assert "| café | 10^3^ |" in text and "| a_b | 2 |" in text


def test_a_document_is_converted_once_under_any_name(converter, tmp_path, redactor, monkeypatch):
    first = converter.convert("a.pdf", pdf("One"))
    monkeypatch.delattr(subprocess, "Popen")
    assert documents.Converter(redactor, tmp_path / "cache").convert("b.pdf", pdf("One")) == first


def test_what_gives_no_text_is_refused_with_its_cause(converter):
    for name, data, reason in [
        ("scan.pdf", pdf(PICTURE, PICTURE), worker.NO_TEXT),
        ("stamped.pdf", pdf(STAMPED), worker.NO_TEXT),
        ("locked.pdf", pdf("One", locked=True), worker.ENCRYPTED),
        ("cut.pdf", pdf("One")[:90], worker.BROKEN),
        ("long.pdf", pdf(*["One"] * 1001), worker.TOO_MANY_PAGES),
        ("empty.docx", b"", worker.BROKEN),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(600), worker.OLD_WORD),
        ("wordy.docx", docx("word " * 400_000), worker.TOO_MUCH_TEXT),
    ]:
        with pytest.raises(Unusable) as refusal:
            converter.convert(name, data)
        assert str(refusal.value) == reason, name
    assert "One" in converter.convert("full.pdf", pdf(*["One"] * 1000)).text


@system.not_under_wine("Wine does not enforce a job's limits on memory and time")
def test_a_conversion_is_held_to_its_memory_and_time(converter, monkeypatch):
    monkeypatch.setattr(documents, "MEMORY", 150_000_000)
    with pytest.raises(Unusable, match="memory"):
        converter.convert("bomb.docx", docx("a" * 90_000_000))
    monkeypatch.setattr(documents, "SECONDS", 0.01)
    with pytest.raises(Unusable, match=documents.TOO_SLOW):
        converter.convert("slow.html", b"<p>word" * 50_000)


@pytest.mark.parametrize("exported", [True, False])
def test_a_quote_is_found_on_its_page(project, redactor, converter, exported):
    project.write({"in/a.pdf": pdf("Cells", "They lose half\ntheir", "charge."), "in/b.html": PAGE})
    terms = {"converter": converter, "html": "all"}
    project.build("in", **terms)
    source = project.target / "tree" if exported else Visibility(project.root, ("in",), **terms)
    cited = [
        Citation(file="in/a.pdf", quote="lose half their charge"),
        Citation(file="a.pdf.converted.txt", quote="[Page 3]\ncharge."),
        Citation(quote="They last nine years or more"),
        Citation(file="in/a.pdf", line=2, quote="They keep their charge"),
    ]
    assert [(x.found, x.file, x.page) for x in quotes.check(cited, source, redactor=redactor)] == [
        (True, "in/a.pdf", 2),
        (True, "in/a.pdf", 3),
        (True, "in/b.html", None),
        (False, "in/a.pdf", None),
    ]


def test_only_artifacts_are_converted_and_a_large_one_too(project, converter):
    big = {"a.pdf": pdf("One", PICTURE, padding=3_000_000), "huge.pdf": bytes(50_000_001)}
    project.commit({"b.pdf": pdf("Two"), "c.html": PAGE})
    project.write(big)
    material = project.build(*big, converter=converter)
    assert project.exported == {"a.pdf.converted.txt", "c.html"}
    assert material.unreadable == {"huge.pdf": documents.TOO_LARGE}
    assert "a.pdf" in material.unseen and "all there is on page 2" in project.pack


def test_a_review_reads_a_pdf_as_text_and_html_as_source(world):
    put(world, "spec.pdf", pdf("Cells", "Passwords are kept in the clear."))
    put(world, "page.html", PAGE)
    found = {"title": "Clear passwords", "severity": "HIGH", "file": "spec.pdf"}
    world.say("opinion", "", answer(findings=[found | {"quote": "kept in the clear"}]))
    world.drop(f"mode: review\nartifacts: [spec.pdf, page.html]\n{QUICK}", "Review it.")
    assert world.run().findings[0].page == 2
    assert "quote verified, on page 2" in world.read("CHAIR.md")
    assert "<script>track()" in world.prompts("opinion")[0]


def test_a_scan_is_asked_about_before_anything_is_spent(world):
    put(world, "in/scan.pdf", pdf(PICTURE))
    put(world, "page.html", PAGE)
    world.drop(f"artifacts: [in, page.html]\n{QUICK}")
    report = world.run()
    assert (report.status, world.calls()) == ("waiting", 0)
    assert f"in/scan.pdf cannot be read: {worker.NO_TEXT}" in report.reason
    world.edit("QUESTIONS.md", "[ ] Go ahead", "[x] Go ahead")
    assert "in/scan.pdf" in world.run().doubts[0].text
    assert "They last nine years" in world.prompts("opinion")[0]
