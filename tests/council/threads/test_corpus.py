"""What a sitting gets of the corpus. The documents and claims are model-written and made up."""

import shutil

import pytest

from councild.client import steering
from councild.engine import sittings
from councild.model.opinion import Citation
from councild.project import quotes
from councild.project.visibility import Visibility
from tests.made_documents import PICTURE, pdf
from tests.project.made_up import TOKEN
from tests.world import answer

QUICK = "depth: quick\nseats: [product]\n"
SEEN = answer(observations=[{"claim": "The cells last", "sources": ["https://example.org/a"]}])


def shelve(world, name, data):
    path = world.path(name, "corpus")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())


def filler(word, paragraphs):
    return "".join(f"{word} {n}. {'Harbour dues rose again. ' * 30}\n\n" for n in range(paragraphs))


@pytest.fixture
def sit(world):
    held = []
    world.say("opinion", "", SEEN)

    def sit(keys=""):
        """Hold the next sitting, and return what its seat was sent."""
        follows = f"follows: {held[-1]}\n" if held else ""
        held.append(name := f"s{len(held) + 1}")
        world.drop(f"mode: research\n{QUICK}{follows}{keys}", "Do cells survive frost?", name)
        sit.report = world.run(name)
        return "".join(world.prompts("opinion")[-1:])

    return sit


def test_what_is_new_goes_whole_and_what_is_older_by_relevance_even_on_a_clone(world, sit):
    shelve(world, "book.pdf", pdf(*["Harbour dues rose.\n" * 50] * 99, "Frost killed OLD-FACT."))
    shelve(world, "log.txt", filler("Entry", 40))
    assert "OLD-FACT" in sit() and sit.report.partial_coverage
    shutil.rmtree(world.home.state)
    shelve(world, "data/prices.csv", f"tea,UNRELATED-NEWS,{TOKEN}\n".encode("utf-16"))
    shelve(world, "log.txt", filler("Entry", 40) + "APPENDED-LINE\n")
    shelve(world, "secrets.yaml", "PRIVATE-TEXT")
    second = sit()
    assert all(text in second for text in ("UNRELATED-NEWS", "APPENDED-LINE", "[Page 100]"))
    assert not any(text in second for text in (TOKEN, "PRIVATE-TEXT", "Entry 3."))
    assert not sit.report.doubts
    third = sit()
    assert "OLD-FACT" in third and "UNRELATED-NEWS" not in third and len(third) < 12_000


def test_a_new_document_that_does_not_fit_is_told(world, sit):
    world.configure(runtimes={"a": world.api("claude-test", window=8192)})
    sit()
    shelve(world, "long.md", filler("Part", 60) + "Frost is LATE-FACT.\n")
    shelve(world, "short.md", "SHORT-NEWS")
    prompt = sit()
    assert "LATE-FACT" in prompt and "SHORT-NEWS" in prompt
    (doubt,) = sit.report.doubts
    assert "No seat got .council/corpus/long.md whole" in doubt.text


def test_a_listed_corpus_and_listed_notes_are_not_sent(world, sit):
    world.source(".councilignore", "corpus/\nnotes.md\n")
    shelve(world, "pay.md", "Cells and PRIVATE-PAY")
    sit()
    world.write("notes.md", "PRIVATE-NOTE", "s1")
    sit()
    assert sit.report.status == "decided"
    assert not any("PRIVATE-" in asked.prompt for asked in world.asked)


def test_an_encrypted_document_is_asked_about_and_not_sent(world, sit):
    world.source(".gitattributes", "pay.md filter=git-crypt\n")
    shelve(world, "pay.md", "Cells and PRIVATE-PAY")
    world.commit()
    assert (sit(), sit.report.status) == ("", "waiting")
    assert "pay.md cannot be read: git stores it through a filter" in world.read(
        "QUESTIONS.md", "s1"
    )


def test_a_new_scan_is_asked_about_once(world, sit):
    shelve(world, "scan.pdf", pdf(PICTURE))
    assert (sit(), sit.report.status) == ("", "waiting")
    world.edit("QUESTIONS.md", "[ ] Go ahead", "[x] Go ahead", "s1")
    assert world.run("s1").status == "decided"
    assert sit() and (sit.report.status, sit.report.doubts) == ("decided", ())


def test_nothing_is_sent_twice_and_a_superseded_page_leaves(world, sit):
    world.source("paper.md", "TWIN-TEXT\n")
    shelve(world, "copy.md", "TWIN-TEXT\r\n")
    shelve(world, "named.md", "NAMED-TEXT\n")
    keys = "corpus: append\nartifacts: [paper.md, .council/corpus/named.md]\n"
    first = sit(keys)
    assert (first.count("TWIN-TEXT"), first.count("NAMED-TEXT"), sit.report.doubts) == (1, 1, ())
    world.edit("product.md", "The cells last", "The cells fade", "s1")
    assert world.run("s1").revision == 2
    assert [x.name for x in world.path("", "corpus").glob("s*")] == ["s1-revision-2.md"]
    assert world.path("history/corpus/s1-revision-1.md", "s1").exists()
    world.write("Notes.md", "BY-HAND: ask about the warranty.", "s1")
    second = sit(keys)
    assert (second.count("The cells fade"), second.count("BY-HAND")) == (1, 1)
    assert [x.name for x in world.path("", "corpus").glob("s*")] == ["s2-revision-1.md"]


def test_what_only_a_seat_that_was_asked_again_saw_is_still_new(world, sit):
    sit()
    shelve(world, "late.md", "Late.")
    world.steer(steering.rerun, name="s1", seat="product")
    assert "## New `.council/corpus/late.md`" in sit()


def test_seats_with_tools_can_search_the_rest_and_the_thread(world, sit):
    shelve(world, "a.pdf", pdf("One", "The cells are blue."))
    sit()
    exported = set()

    def look(asked):
        tree = next(world.home.exports("").glob("*/*/tree"))
        exported.update(x.relative_to(tree).as_posix() for x in tree.rglob("*") if x.is_file())
        return SEEN

    world.say("opinion", "", look)
    assert ".council/s1/THREAD.md" in sit()
    assert exported == {".council/corpus/a.pdf.converted.txt", ".council/s1/THREAD.md"}
    assert "a.pdf" in world.cli("search", "blue").stdout


def test_a_persons_quote_is_found_in_the_corpus_with_no_export(world):
    shelve(world, "a.pdf", pdf("One", "The cells are blue."))
    cited = [Citation(file=x, quote="cells are blue") for x in ("a.pdf", ".council/corpus/a.pdf")]
    with world.services() as services, services.converter() as converter:
        source = Visibility(world.project, converter=converter)
        found = quotes.check(cited, source, redactor=services.redactor)
    assert [(each.found, each.page) for each in found] == [(True, 2)] * 2


@pytest.mark.parametrize(
    ("path", "text", "is_new"),
    [
        ("paper.md", "Changed.\n", True),
        (".council/corpus/b.txt", "Added.\n", True),
        (".council/s1/notes.md", "Noted.\n", True),
        (".council/s1/THREAD.md", "# Rewritten\n", True),
        (".council/corpus/copy.txt", "Known.\r\n", False),
        (".council/corpus/.DS_Store", "Litter.", False),
        (".council/corpus/other-revision-1.md", "Another council's page.", False),
        (".council/corpus/2030-01-07-cells-0a1b-revision-1.md", "A deleted council's.", False),
        (".council/corpus/lease-revision-1.md", "A person's draft.", True),
        ("unnamed.md", "No artifact.\n", False),
    ],
)
def test_what_counts_as_new(world, sit, path, text, is_new):
    world.source("paper.md", "First.\n")
    shelve(world, "a.txt", "Known.\n")
    sit("artifacts: [paper.md]\n")
    world.source(path, text)
    world.drop(name="other")
    last = world.address("s1")
    with world.services() as services:
        assert sittings.is_anything_new(services, last, sittings.request_of(last)) == is_new


def test_what_research_first_found_reaches_the_record(world, sit):
    found = {"claim": "FOUND-FIRST", "sources": ["https://example.org/first"]}
    world.say("research", "", answer(observations=[found], open_questions=["ASKED-FIRST?"]))
    sit("research_first: true\n")
    assert ("researcher",) in [each.observed_by for each in sit.report.observations]
    page = world.read("THREAD.md", "s1")
    assert all(text in page for text in ("FOUND-FIRST", "example.org/first", "ASKED-FIRST?"))
    world.say("opinion", "", answer(summary="Yes.", position="support"))
    world.drop(f"research_first: true\n{QUICK}")
    assert world.run().researched[0].claim == "FOUND-FIRST"
    assert "FOUND-FIRST *(https://example.org/first)*" in world.read("CHAIR.md")


def test_with_no_runtime_the_research_is_the_corpus(world):
    world.configure(runtimes={})
    shelve(world, "a.pdf", pdf("Redis keeps FROM-CORPUS."))
    world.drop("research_first: true\nseats: [ana, ben]\n")
    assert world.run().status == "waiting"
    assert "FROM-CORPUS" in world.read("RESEARCH.md")
