"""MADR and Nygard decision records as requests. The samples follow each format's template."""

import pytest

from councild.documents import request
from councild.model.base import Problem
from tests import system
from tests.world import answer

MADR_2 = """\
# Storage for sessions

* Status: accepted <!-- optional -->
* Deciders: Dana, Lee

## Context and Problem Statement

[Sessions](../../app/sessions.py) are lost on every deploy. Where should they live?

## Decision Drivers <!-- optional -->

* No new paid
  service
* … <!-- numbers of drivers can vary -->

## Considered Options

* [Redis](https://redis.io/) – in memory
* `PostgreSQL`

## Decision Outcome

Chosen option: "Redis", because SPOILER. See [the rollout](rollout.md).

### Positive Consequences

* SPOILER

## Pros and Cons of the Options

### Redis

* Good, because it is fast

### PostgreSQL

* Good, because it is there
"""
_TITLE = "# Storage for sessions\n"
_BODY = MADR_2[MADR_2.index("## Context") :]
MADR_3 = (
    "---\n# These are optional elements.\nstatus: accepted\ndate: 2027-01-15\n"
    f"deciders: Dana, Lee\nconsulted: [Sam]\ninformed:\n---\n{_TITLE}{_BODY}"
    "## Validation\nSPOILER\n## More Information\nSPOILER\n"
)
MADR_4 = (
    '---\nparent: Decisions\nnav_order: 12\nstatus: "accepted"\ndecision-makers: Dana\n---\n'
    + _TITLE
    + _BODY.replace("### Positive Consequences", "### Confirmation")
)
NYGARD = """\
# 12. Use Redis for sessions

Date: 2027-01-15

## Status

Accepted

## Context

Sessions are lost on every deploy. Why? They are in memory.

## Decision

We will SPOILER.

## Consequences

SPOILER
"""


@pytest.mark.parametrize("text", [MADR_2, MADR_3, MADR_4], ids=["2", "3", "4"])
def test_each_version_of_madr_is_a_request(text):
    read = request.read(text)
    assert (read.question, read.options) == ("Storage for sessions", ("Redis", "PostgreSQL"))
    assert read.constraints == ("No new paid service",)
    assert read.links == ("../../app/sessions.py",)
    assert not any(word in read.body for word in ("SPOILER", "accepted", "Chosen"))
    assert read.leading.count("SPOILER") == text.count("SPOILER")
    assert "because it is there" in read.body


def test_a_nygard_record_is_a_request():
    read = request.read(NYGARD)
    assert (read.question, read.options) == ("12. Use Redis for sessions", ())
    assert "They are in memory." in read.body
    assert not any(word in read.body for word in ("SPOILER", "Accepted"))
    assert "Accepted" in read.leading


def test_every_prefix_of_a_record_is_read_or_names_a_line():
    for end in range(len(MADR_3)):
        try:
            assert "SPOILER" not in request.read(MADR_3[:end]).body
        except Problem as problem:
            assert str(problem).startswith("CONTEXT.md, line ")


@pytest.mark.parametrize(
    "options",
    [
        "## Considered Options\n1. **Redis**: fast\n   - volatile\n2. **PostgreSQL**: there",
        "## Considered options\n### Redis\n- fast\n- new\n#### Cost\n### PostgreSQL\n- there",
        "## Considered Options\n### Option 1: Redis\n### Option 2 - PostgreSQL\n### Comparison",
        "## Considered Options\n- cost\n- speed\n### Option A: Redis\n### Option B: PostgreSQL",
        "## Considered Options\n**Redis**\n**Pros**\n- fast\n**PostgreSQL**\n**Pros**\n- there",
        "## Considered Options\n## Option 1: Redis\n## Option 2: PostgreSQL",
        "## Considered Options\n* {title of option 1}\n## Pros and Cons of the Options\n"
        "### 1. Redis\n* Good, because a\n* Bad, because b\n### 2. PostgreSQL",
        "## Pros and Cons of the Options\n### Redis\n### PostgreSQL\n## Decision\n### Option 3",
        "## Status\nOpen\n## Options\n### Redis\n### PostgreSQL\n## Decision\nTBD",
    ],
)
def test_options_are_found_as_bullets_or_headings(options):
    assert request.read(f"{_TITLE}{options}").options == ("Redis", "PostgreSQL")


def test_options_that_differ_only_in_their_notes_keep_them():
    read = request.read(f"{_TITLE}## Considered Options\n- Redis (ours)\n- Redis (rented)\n- Disk")
    assert read.options == ("Redis (ours)", "Redis (rented)", "Disk")


def test_the_consequences_of_an_option_are_shown_in_round_1():
    text = f"{_TITLE}## Considered Options\n### Redis\n#### Consequences\nFast.\n### Disk\nSlow."
    assert request.read(text).body == text


@pytest.mark.parametrize(
    ("top", "question"),
    [
        ("# Audit log storage\n", "Audit log storage"),
        ("# Validation: client or server\n", "Validation: client or server"),
        ("# Decision: Use Redis\n", "Use Redis"),
        ("Which is safer?\n# Storage\n", "Which is safer?"),
        ("# Storage\n## Question\nWhich is safer?\n", "Which is safer?"),
        ("# {short title}\n", ""),
    ],
)
def test_the_title_is_the_question_unless_one_is_put(top, question):
    read = request.read(f"{top}## Considered Options\n- a\n- b\n## Questions\n")
    assert (read.question, read.options) == (question, ("a", "b"))


@pytest.mark.parametrize(
    "text",
    [
        "# Sessions\n## Context\nTwo nodes.\n## Decision\nMove them to Redis.",
        "# Sessions\n## Status\nDown.\n## Decision\nShould we move them?",
        "Should we?\n## Status\nDown.\n## Consequences\nLost sales.",
        f"---\nmode: review\n---\n{MADR_2}",
        f"Review this record.\n\n{NYGARD}".replace("Why? ", ""),
    ],
)
def test_an_ordinary_request_or_a_review_is_read_as_ever(text):
    read = request.read(text)
    assert (read.plain, read.leading) == (None, "")


def test_the_key_follows_every_word_and_no_linked_file():
    read = request.read(MADR_2)
    assert read.key != read.plain.key
    assert read.key == read.but(artifacts=("app/sessions.py",)).key
    assert read.key != request.read(MADR_2.replace("SPOILER", "other")).key


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ('[a](a.py#L3 "A"), [`b`](<b c.md>), [d](d%20e.md?plain=1)', ("a.py", "b c.md", "d e.md")),
        ("[the [id] page](app/(shop)/[id].tsx)", ("app/(shop)/[id].tsx",)),
        ("See [it][1].\n\n[1]: docs/a.md", ("docs/a.md",)),
        ("## More Information\n[a](a.md)", ("a.md",)),
        ("[a](https://example.org/a.py) [b](#top) ![c](c.svg) [d](mailto:d@example.org)", ()),
        ("```\n[a](a.py)\n```\n## Status\nSuperseded by [13](0013.md)", ()),
    ],
)
def test_links_to_files_are_collected(text, links):
    assert request.read(f"{_TITLE}## Context and Problem Statement\n{text}").links == links


@pytest.mark.parametrize(
    ("section", "constraints"),
    [
        ("## Constraints\nNo new paid service.\n## Notes\n- Other", ("No new paid service.",)),
        ("**Constraints:**\n- Cheap\n- TBD\n- Soon", ("Cheap", "Soon")),
        ("## Constraints\n### Cost\n- Cheap\n### My view\n- Redis", ("Cheap",)),
    ],
)
def test_constraints_are_listed_and_stay_in_the_body(section, constraints):
    read = request.read(f"Should we?\n{section}")
    assert read.constraints == constraints
    assert all(each in read.body for each in constraints)


def test_a_council_sits_on_a_record_with_its_linked_files(world):
    world.source("app/sessions.py", "STORE = 'in memory'\n")
    world.source("docs/adr/0003-hosting.md", "We rent two machines.\n")
    world.source(".env", "PRIVATE=1\n")
    (world.project.parent / "outside.md").write_text("PRIVATE\n")
    system.link(world.project / "linked.md", world.project.parent / "outside.md")
    links = ["0003-hosting.md", "gone.md", "../outside.md", "linked.md", "/.env", "app", "%00"]
    world.write("CONTEXT.md", MADR_4 + "## Links\n" + "".join(f"* [x]({to})\n" for to in links))
    world.say("opinion", "", answer(choice="PostgreSQL"))

    report = world.run()

    assert (report.status, report.decision.choice, report.doubts) == ("decided", "PostgreSQL", ())
    assert set(report.pack.sent) == {"app/sessions.py", "docs/adr/0003-hosting.md"}
    for prompt in world.prompts("opinion"):
        assert "in memory'" in prompt
        assert "SPOILER" not in prompt
        assert "PRIVATE" not in prompt
    assert "SPOILER" in world.prompts("chair")[0]

    calls = world.calls()
    (world.project / "app/sessions.py").unlink()
    assert (world.run().status, world.calls()) == ("decided", calls)


def test_a_record_whose_every_link_is_broken_is_decided(world):
    world.write("CONTEXT.md", MADR_2)
    world.say("opinion", "", answer(choice="Redis"))
    assert world.run().decision.choice == "Redis"
