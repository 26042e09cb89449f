"""Each source of a claim is checked. The claims and documents are model-written and made up."""

import json
import shutil

import pytest

from councild.client import steering
from councild.documents import opinion
from councild.model import sources
from councild.model.config import RuntimeConfig
from councild.runtimes.executors.output import Output
from councild.runtimes.kinds import claude, codex
from tests.made_documents import pdf
from tests.world import answer

CLAIM = "The pumps keep working below minus twenty degrees"
QUOTE = "ran on at minus 25 degrees"
TWO = "mode: research\nseats: [product, finance]\nartifacts: [docs]\n"
URL = "https://example.org/cold"


@pytest.fixture(autouse=True)
def documents(request):
    if "world" in request.fixturenames:
        world = request.getfixturevalue("world")
        world.source("docs/cold trial.md", f"# Trial\n\nEvery pump {QUOTE}.\n")
        world.source("docs/costs.md", "Costs fell by a third.\n")


def seen(**claims):
    return answer(observations=[{"claim": x, "sources": each} for x, each in claims.items()])


def graded(report):
    return {
        x.claim: (x.confidence, *(each.status for each in x.source_checks))
        for x in report.observations
    }


def test_confidence_is_what_the_checked_sources_allow(world):
    trial = f"docs/cold trial.md:3: “{QUOTE}”"
    said = seen(
        sound=[trial, URL],
        invented=["nope.md:9", "gone.pdf, p. 3"],
        misquoted=["docs/costs.md: “fell by nine tenths”"],
        unchecked=[URL, "Node.js", "example.org/a.pdf", "docs/costs.md"],
        respelt=[trial, "./docs/cold trial.md, line 3", "`cold trial.md`"],
        circular=["CHAIR.md", ".council/old/THREAD.md", "claim c1a2b3c", "old-revision-2.md"],
        claimed=[f"{URL} (opened)", "https://example.net/b (verified)"],
    )
    world.say("opinion", "", said)
    world.drop(TWO, "Do they work?")
    assert graded(world.run()) == {
        "sound": ("high", "verified", "unchecked"),
        "invented": ("low", "missing", "missing"),
        "misquoted": ("low", "missing"),
        "unchecked": ("medium", *["unchecked"] * 4),
        "respelt": ("medium", "verified"),
        "circular": ("low",),
        "claimed": ("medium", "unchecked", "unchecked"),
    }
    for stage in ("examination", "chair"):
        assert "nope.md:9 (missing)" in world.prompts(stage)[-1]
    assert f"docs/cold trial.md:3 (verified): “{QUOTE}”" in world.read("THREAD.md")


def test_what_a_runtime_opened_is_known_on_a_clone_and_only_of_its_own_seat(world):
    said = seen(**{f"{CLAIM}.[2]": ["[1]"], "Costs fall": ["docs/costs.md", "[7]"]})
    read = {"tool": "read_file", "args": {"path": "docs/costs.md"}}
    world.say("opinion", "product", read, said | {"body": {"citations": [URL, f"{URL}er"]}})
    world.say("opinion", "gpt-test", seen(Other=[URL]))
    world.drop(TWO + "depth: quick\n", "Do they work?")
    expected = {
        f"{CLAIM}.": ("medium", "opened", "opened"),
        "Costs fall": ("medium", "opened", "missing"),
        "Other": ("medium", "unchecked"),
    }
    assert graded(world.run()) == expected
    shutil.rmtree(world.home.state)
    world.run()
    world.write("dana.md", f"## Observations\n- Mine\n  - Source: {URL}\n")

    report = world.steer(steering.approve)
    assert graded(report) == expected | {"Mine": ("medium", "unchecked")}


def test_the_corpus_is_a_source_but_for_the_councils_own_pages(world):
    world.write("market-research.md", f"Ours {QUOTE}.", "corpus")
    world.path("trial.pdf", "corpus").write_bytes(pdf("Method", f"They {QUOTE}"))
    world.say("opinion", "", seen(**{CLAIM: [f"trial.pdf, p. 1: “{QUOTE}”"]}))
    world.drop(TWO + "depth: quick\ncorpus: append\n", "Do they work?", "old")
    assert world.run("old").observations[0].sources == (".council/corpus/trial.pdf, p. 2",)
    world.write("copy.md", world.read("CHAIR.md", "old"), "corpus")
    own = [f"{name}: “{CLAIM}”" for name in ("THREAD.md", "copy.md", "old-revision-1.md")]
    world.say("opinion", "", seen(Circular=own, Sound=[f"market-research.md: “{QUOTE}”"]))
    world.drop(TWO + "depth: quick\nfollows: old\n", "Do they work?")
    assert graded(world.run()) == {
        CLAIM: ("medium", "verified"),
        "Circular": ("low",),
        "Sound": ("medium", "verified"),
    }


def test_agent_clis_report_addresses_only_from_their_search(tmp_path):
    def addresses(kind, *events):
        said = {"stdout": "\n".join(map(json.dumps, events)), "stderr": "", "model": "m"}
        config = RuntimeConfig(kind=kind.__name__.rpartition(".")[2])
        output = Output(config=config, code=0, folder=tmp_path, workspace=tmp_path, **said)
        return kind.read(output).addresses

    hits = [{"tool_use_id": "1", "content": [{"title": "T", "url": URL}]}, f"See {URL}er"]
    search = {"tool_use_result": {"query": "q", "results": hits, "durationSeconds": 1}}
    end = {"type": "result", "subtype": "success", "is_error": False, "result": f"{URL}est"}
    assert addresses(claude, search, end) == (URL,)
    item = {"type": "web_search", "query": f"{URL}er", "action": {"type": "open_page", "url": URL}}
    end = {"type": "turn.completed", "usage": {}}
    assert addresses(codex, {"type": "item.completed", "item": item}, end) == (URL,)


@pytest.mark.parametrize("end", [0, 90], ids=["by number", "by passage"])
def test_a_providers_annotations_are_sources(world, end):
    said = seen(**{CLAIM + "[1]" * (not end): []})
    note = {"url": URL, "title": "Trial", "start_index": 0, "end_index": end and len(said["text"])}
    annotations = [{"type": "url_citation", "url_citation": note}]
    world.say("opinion", "", said | {"message": {"annotations": annotations}})
    world.drop(TWO + "depth: quick\n", "Do they work?")
    assert graded(world.run()) == {CLAIM: ("medium", "opened")}


@pytest.mark.parametrize(
    "written",
    [
        'a.md, p. 3: "{}"',
        "a.md, p. 3 — “{}”.",
        'a.md, p. 3 ("{}")',
        "a.md, p. 3: „{}“",
        "a.md, p. 3, «{}»",
        "a.md, p. 3: '{}'",
        'a.md, p. 3: *"{}"*',
        '"{}" (a.md, p. 3)',
        "“{}” — a.md, p. 3",
        'a.md, p. 3\n  - Quote: "{}"',
        "a.md, p. 3\n    > {}",
    ],
)
def test_a_quote_as_people_write_it(written):
    text = f"## Observations\n- {CLAIM}\n  - Source: {written.format(QUOTE)}\n"
    said = opinion.read(text, (), "observations").opinion
    assert [sources.split(x) for x in said.observations[0].sources] == [("a.md, p. 3", QUOTE)]
    again = opinion.read(opinion.render(said, title="Dana"), generated=True).opinion
    assert again.observations == said.observations


@pytest.mark.parametrize(
    "given",
    [
        {"sources": [{"file": "a.md", "page": 3, "quote": QUOTE}]},
        {"quote": QUOTE, "source": "a.md, p. 3"},
        {"sources": ["a.md, p. 3"], "quote": QUOTE},
    ],
)
def test_a_quote_as_models_give_it(given):
    said = opinion.read(answer(observations=[{"claim": CLAIM} | given])["text"]).opinion
    assert said.observations[0].sources == (f"a.md, p. 3: “{QUOTE}”",)


@pytest.mark.parametrize(
    "text",
    [
        "## **Key Findings**\n\n* {0}.1  \n\n#### **Works cited**\n\n1. [{1}]({1})\n2. B, 2020",
        "## Observations\n- {0}.[^a]\n\n[^a]: {1}",
        "## Observations\n- {0} [2].\n\n## Sources\n[1] A, 2020\n[2] {1}",
        "## Observations\n1. {0}.²\n\nQuellen:\n1. A, 2020\n2. <{1}>",
        "## Observations\n- {0}.<sup>1</sup>\n\n## References\n1. {1}",
        "## Observations\n- {0} ([example.org]({1})).",
        "## Observations\n- {0}.[[1]]({1})",
        "## Observations\n- {0}.\n  - Sources: [1]\n\n[1]: {1}",
        "## Observations\n- {0}. Source: {1}",
    ],
)
def test_notes_and_links_give_whole_sources(text):
    reading = opinion.read(text.format(CLAIM, f"{URL}_(trial)"), (), "observations")
    (item,) = reading.opinion.observations
    assert (item.claim, item.sources) == (f"{CLAIM}.", (f"{URL}_(trial)",))


def test_what_only_looks_like_a_marker_stays():
    claims = ["It needs 9 m² and v.2 of `a[1]`", "The factor is 3.1", "It is loud [9]"]
    text = "## Observations\n- " + "\n- ".join(claims) + f"\n\n[1] {URL}\n[2] {URL}er\n"
    read = opinion.read(text, (), "observations").opinion.observations
    assert [(item.claim, item.sources) for item in read] == [(claim, ()) for claim in claims]


def test_one_document_has_one_name():
    groups = [
        [URL, "HTTP://www.Example.org/cold/?utm_source=x#top", f"Trial, {URL}", "example.org/cold"],
        [f"{URL}?id=2"],
        ["a/b.pdf, p. 3", "./a/b.pdf#page=4", "a\\b.pdf (page 9)"],
        ["arXiv:2301.01234", "https://arxiv.org/pdf/2301.01234v2"],
        ["doi:10.1000/X1", "https://doi.org/10.1000/x1"],
        ["Lee 2020, p. 3", "Lee (2020), pp. 7-9"],
    ]
    named = [set(map(sources.document, group)) for group in groups]
    assert [len(each) for each in named] == [1] * len(set.union(*named))


@pytest.mark.parametrize("by_a_person", [True, False])
def test_a_true_quote_is_found_however_it_was_set_and_wherever_it_is_kept(world, by_a_person):
    world.source("notes.md", "Another file of that name.\n")
    world.write("U.S. survey.md", "So the **eﬃcient** pumps\nlost 2.5% at −20, at most.", "corpus")
    world.write("lease-revision-2.md", "The lease runs nine years.", "corpus")
    world.path("a.pdf", "corpus").write_bytes(pdf("The well-\nknown degra-\ndation was small"))
    world.say("opinion", "", seen(First=[URL]))
    world.drop(TWO + "depth: quick\n", "Do they work?", "old")
    world.run("old")
    world.write("notes.md", "The warranty is for six years.\n", "old")
    true = [
        "notes.md:1: “warranty is for six years”",
        ".council/old/notes.md: “warranty is for six years”",
        "U.S. survey.md: “The efficient pumps lost 2.5% at -20.”",
        ".council/corpus/lease-revision-2.md: “runs nine years”",
        "a.pdf: “well-known degradation was small”",
    ]
    false = ["U.S. survey.md: “pumps lost 25%”", "U.S. survey.md: “lost 2.5% at 20”"]
    said = {f"Claim {n}": [source] for n, source in enumerate([*true, *false])}
    if by_a_person:
        listed = "".join(f"- {claim}\n  - Source: {x[0]}\n" for claim, x in said.items())
        world.write("dana.md", f"## Observations\n{listed}")
    world.say("opinion", "", seen(**({"First": [URL]} if by_a_person else said)))
    world.drop(TWO + "depth: quick\nfollows: old\n", "Do they work?")
    found = graded(world.run())
    assert [found[claim][1:] for claim in said] == [("verified",)] * 5 + [("missing",)] * 2


def test_a_quote_that_has_left_its_document_is_verified_no_longer(world):
    quotes = {"a.md": "lost 2% in frost", "b.md": "held their charge", "c.md": "did not swell"}
    for name, quote in quotes.items():
        world.source(f".council/corpus/{name}", f"The cells {quote}.\n")
    seen = [{"claim": "They last", "sources": [f'{x}: "{quote}"' for x, quote in quotes.items()]}]
    world.say("opinion", "", answer(observations=seen))
    front = "mode: research\nseats: [product, finance]\n"
    world.drop(front, "Which cells?", "s1")
    assert {x.status for x in world.run("s1").thread.claims[0].sources} == {"verified"}
    world.source(".council/corpus/a.md", "The cells lost 52% in frost.\n")
    (world.project / ".council/corpus/c.md").unlink()
    world.say("opinion", "", answer(observations=[{"claim": "Prices fall"}]))
    world.drop(f"{front}follows: s1\n", "Which cells?", "s2")
    statuses = {x.quote: x.status for x in world.run("s2").thread.claims[0].sources}
    assert [statuses[x] for x in quotes.values()] == ["missing", "verified", "verified"]
