"""A council's page as a reader gets it, set beside its files."""

import html
import re

from markdown_it import MarkdownIt

from councild.client.front_ends import story
from councild.documents.text import seal
from councild.web import pages

# The page says these with its layout: the heading, the grid of findings and a quote in its source.
LAID_OUT = {
    "Question", "Deliberation", "Other findings", "Location", "Quote",
    "Id", "Severity", "Finding", "Check", "Reported by",
}  # fmt: skip


def exported(world, name="s"):
    with world.services() as services:
        return pages.page(
            "council", story=story.of(services, world.address(name)), project="p", root=""
        )


def words(page):
    return "".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", page)).split())


def section(page, name):
    return re.search(rf'(?s)<section[^>]* id="{name}">.*?</section>', page)[0]


def assert_agrees(world, name="s"):
    """Every clause of CHAIR.md and DELIBERATION.md is on the page, outside the seats' own files."""
    page, parser = exported(world, name), MarkdownIt("js-default")
    shown = words(page.partition('id="words"')[0])
    for file in ("CHAIR.md", "DELIBERATION.md"):
        text = seal.detach(world.read(file, name))[0] if world.path(file, name).exists() else ""
        for token in parser.parse(text):
            said = "".join(
                child.content or " " * child.type.endswith("break")
                for child in token.children or ()
            )
            if said.startswith("Quote: "):
                said = ""  # It is marked in the source, which may be spaced and quoted otherwise.
            for clause in re.split(r"[:;,.…]+(?: |$)| — | \(|\)| and ", said):
                assert clause in LAID_OUT or "".join(clause.split()) in shown, (file, clause)
    lead = world.read("CHAIR.md", name).partition("\n## ")[0].splitlines()
    for line in (line for line in lead if line.startswith(("# ", "> "))):
        assert words(parser.render(line)) in words(section(page, "outcome"))
