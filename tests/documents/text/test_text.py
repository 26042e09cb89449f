import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from councild.documents.text import decode, split
from councild.model.base import MAX_FRONT_MATTER_BYTES, Problem


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = "# Café\nShould we raise Zoë’s price to €5 — or “wait”?\n"
    assert decode(text.replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "keeps → lock. °C",
        "“",
        "é",
        "使用 Redis?",
        "Да?",
        "✅ ❌ → ≥ 🎉\n",
        "| ─┼─ | §¶ |",
        "# coding: cp1252 é",
    ],
)
def test_short_or_odd_utf8_is_not_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(100), bytes(range(256))])
def test_a_binary_file_is_refused(data):
    with pytest.raises(Problem, match="binary"):
        decode(data)


def test_every_scalar_stays_as_it_was_typed():
    keys, body = split(
        "\n---\non: no\n1: 1:30\ncontent: 0123\nhandler: 2027-02-30\n"
        "role: é issue #12\nquorum: 2 # a comment\n---\n    code\n"
    )
    assert keys == {
        "on": "no",
        "1": "1:30",
        "content": "0123",
        "handler": "2027-02-30",
        "role": "é issue #12",
        "quorum": "2",
    }
    assert body == "    code\n"


@pytest.mark.parametrize(
    "text",
    [
        "Plain text",
        '{\n"mode": "review"\n}\n',
        "---\nSome prose.\n---\nMore.",
        "---\n# A heading\n---\nMore.",
        "---\n- a\n- b\n---\nMore.",
        "---\nNote: we have two options: Redis and PostgreSQL\n---\nMore.",
        "---\nWe have two options here: Redis and PostgreSQL\n---\nMore.",
        "---\n**Should we?** Perhaps.\n---\nMore.",
        "---\nShould we move?\n",
        "---\n" + "Long prose. " * 10_000 + "\n---\n",
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_front_matter_stays_in_the_body(text):
    assert split(text) == ({}, text)


def test_no_break_spaces_from_a_web_page_indent_and_separate():
    assert split("---\na:\n\xa0\xa0b:\xa0c\n---\n") == ({"a": {"b": "c"}}, "")


def test_empty_front_matter_is_dropped():
    assert split("---\n---\nBody") == ({}, "Body")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n---\nmode: review\nShould we?", "line 2: .*never closed"),
        ("---\nmode: review\nseats: [a, b\nquorum: 2\n---\n", "line 3: .*not valid YAML"),
        ("---\nMode: [Review\n---\n", "line 2: .*not valid YAML"),
        ("---\nmode: review\nrole: a: b\n---\n", "line 3: .*not valid YAML"),
        ("---\nseats:\n\t- a\n---\n", "line 3: .*not tabs"),
        ("---\nmode:review\n---\n", "line 2: .*space after the colon"),
        ("---\nmode = review\n---\n", "line 2: .*key: value"),
        ("---\n\na: 1\na: 2\n---\n", "line 4: duplicate key, first set on line 3"),
        ("---\na: &x [1]\nb: *x\n---\n", "line 2: YAML aliases"),
        ("---\na: !!python/name:os.getcwd\n---\n", "line 2: .*tags"),
        ("---\na: 1\nb: \x07\n---\n", "line 3: .*control character"),
        ("---\na: " + "[" * 30 + "]" * 30 + "\n---\n", "line 2: .*nest"),
        ("---\na: " + "[" * 2000 + "]" * 2000 + "\n---\n", "line 2: .*nest"),
        ("---\na: " + "x" * MAX_FRONT_MATTER_BYTES + "\n---\n", "line 1: .*over 64 KB"),
    ],
    ids=lambda text: text[:30],
)
def test_broken_front_matter_names_its_line(text, message):
    with pytest.raises(Problem, match=message):
        split(text)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("-:\n a[]{}\"'#&*?|é", max_size=30))
def test_any_block_gives_a_problem_or_a_body_that_ends_the_text(block):
    text = f"---\n{block}\n---\nBody"
    try:
        _, body = split(text)
    except Problem as problem:
        assert str(problem).startswith("line ")
    else:
        assert text.endswith(body)
        assert body.endswith("Body")
