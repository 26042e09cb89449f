"""Positions, choices, scores, confidence and vetoes, as people write them."""

import pytest

from councild.documents.opinion import is_notice, read

STORES = ("Keep PostgreSQL", "Move to Redis")

SAID = {
    "support": [
        "Support", "approve", "I agree.", "Yes", "+1", "LGTM", "👍", "✅ **Support**, with tests",
        "Strongly in favour", "No objection", "I support this proposal because it is cheap",
        "Support, even if it costs more", "~~Oppose~~ Support", "[x] Support [ ] Oppose",
        "Support. Nobody would oppose that.", "`support`",
        "_Support_ — cheap", "Support (was Oppose)",
    ],
    "oppose": [
        "Against.", "reject", "No", "-1", "I do not support this.", "I can’t support it",
        "Disagree - too costly", "Not in favour", "No-go", "❌ OPPOSE",
        "Oppose. Support costs double.",
    ],
    "conditional": [
        "Conditional Support", "Conditionally approve (two objections stand)",
        "Agree with changes",
        "Yes, if backups work", "Support, provided that backups are tested first.",
        "Approve subject to a review", "Support. But only if it is reversible.",
        "Support the move as long as it is reversible",
    ],
    "need-info": ["Needs More Information", "need_info", "I need more data on the load"],
    "divided": ["Divided council"],
    None: [
        "TBD", "[Support/Oppose/Conditional with reasons]", "Support / Oppose", "Support | Oppose",
        "Support or oppose", "Oppose splitting the service. Support option B.", "Support?",
        "No opinion", "No-brainer", "I do not oppose this", "Not against", "Yes and no", "divided",
        "Yes, but not now", "Support is not warranted", "No, go ahead",
        "~~Support~~", "Support: no",
        "[ ] Support [ ] Oppose", "[x] Support [x] Oppose", "Support → Oppose", "For now, unsure",
        "Support - just kidding, I oppose", "Support, Oppose, Conditional", "No strong view",
    ],
}  # fmt: skip
PLACES = [
    "Position: {}",
    "**Position:** {}",
    "- **Vote**: {}",
    "## Position: {}",
    "## 2. Preliminary assessment\n{}",
    "Position\n--------\n{}",
    "**My position**\n\n{}\n\n---\n\nMore notes.",
]


@pytest.mark.parametrize(("said", "side"), [(s, side) for side in SAID for s in SAID[side]])
def test_a_statement_reads_the_same_in_every_place(said, side):
    for place in PLACES:
        reading = read(place.format(said))
        assert (reading.opinion.position, bool(reading.problem)) == (side, not side), place


@pytest.mark.parametrize(
    "text",
    [
        "---\nposition: oppose\nextra: 1\n---\nToo costly.",
        "| Field | Value |\n|---|---|\n| **Position** | Oppose |",
        "| Position | Confidence |\n|---|---|\n| Oppose | High |",
        "## Position\n- [ ] Support\n- [x] Oppose\n- [ ] Conditional",
        "## Position\n<!-- Support,\nor not -->\nOppose",
        "Position: Support\n\n## Revised Position\nOppose",
        "Position: Support\n\n## Update\nPosition: Oppose",
        "Initial position: Support\nPosition: Oppose",
        "Position: Oppose\n\n## Revised position\nUnchanged",
        "~~Position: Support~~\nPosition: Oppose",
        "Position: Oppose\n\n> Position: Support (quoting the DBA)",
        "Position: Oppose\n\n```\nPosition: Support\n```",
        'Position: Oppose\n\n```json\n{"position": "support"}\n```',
        "Position: Oppose\n\n## Example\nPosition: Support",
        "Position: Oppose\n\n## Preliminary Assessment\nThe load does not call for it.",
        "---\n\n## Position\nOppose\n\n---\n\nMore notes.",
        "## Position\n\nOppose\n---",
        "```markdown\n## Position\nOppose\n```",
        "<think>\nPosition: Support\n</think>\nPosition: Oppose",
        "Position — Oppose",
        "\x1b[1mPosition:\x1b[0m Oppose",
        "Position: Oppose\n\n## Option B\nDecision: Approve",
        "## Position\n~~Support~~\n\nOppose",
        "## Verdict\nOppose",
    ],
)
def test_only_the_standing_statement_counts(text):
    reading = read(text)
    assert (reading.opinion.position, reading.problem) == ("oppose", "")


@pytest.mark.parametrize(
    "text",
    [
        "Position: Support\nPosition: Oppose",
        "---\nposition: support\n---\n## Position\nOppose",
        "## Position\nSupport\n\nOppose",
        "## Position\n- Support\n- Oppose",
        "Position: Support\n\n## Revised position\nI am no longer sure.",
        "---\nposition: support\nposition: oppose\n---\n",
    ],
)
def test_conflicting_statements_are_a_problem(text):
    reading = read(text)
    assert reading.opinion.position is None
    assert reading.problem


@pytest.mark.parametrize(
    "text", ["We need to support older browsers, and nobody would oppose that.", "Yes, it rains."]
)
def test_prose_states_nothing_and_is_kept(text):
    reading = read(text)
    assert (reading.opinion.position, reading.problem, reading.opinion.analysis) == (None, "", text)


@pytest.mark.parametrize(
    "text",
    ["Position: Support,\nprovided it is tested.", "## Position\nSupport\n\nOnly if tested."],
)
def test_a_condition_on_a_later_line_is_seen(text):
    assert read(text).opinion.position == "conditional"


def test_an_unreadable_position_is_no_problem_beside_a_recommendation():
    reading = read("Position: Shard by tenant\n\n## Recommendations\n- Shard by tenant")
    assert (reading.opinion.position, reading.problem) == (None, "")


@pytest.mark.parametrize(
    ("said", "level"),
    [
        ("High - measured it", "high"), ("95%", "high"), ("0.9", "high"), ("0,6", "medium"),
        ("Medium-High (7/10)", "medium"), ("2/5", "low"), ("very low", "low"), ("4", None),
        ("[High/Medium/Low]", None), ("High/Medium/Low", None), ("not high", None), ("150%", None),
    ],
)  # fmt: skip
def test_confidence(said, level):
    assert read(f"Position: Support\n**Overall Confidence:** {said}").opinion.confidence == level


@pytest.mark.parametrize(
    ("line", "choice"),
    [
        ("Choice: Redis", 1), ("Vote: PostgreSQL, not Redis", 0), ("Option: B", 1),
        ("Choice: 1", 0),
        ("Position: Support option B", 1), ("Recommendation: Use Redis for sessions", 1),
        ("Position: Postgres, because Redis forgets", 0), ("Choice: Redis over PostgreSQL", 1),
        ("Vote: Move from PostgreSQL to Redis", 1),
        ("## Choice\n- [ ] Redis\n- [x] PostgreSQL", 0),
        ("Choice: Redis\nFinal choice: PostgreSQL", 0), ("Position: Support", None),
        ("Choice: not Redis", None), ("Position: Oppose Redis", None), ("Choice: C", None),
        ("Choice: Redis or PostgreSQL", None), ("Position: Support. Redis is too risky.", None),
        ("Recommendation: Redis is too risky", None), ("Choice: Redis\nVote: PostgreSQL", None),
        ("Vote: Move away from Redis", None), ("Option 1: Redis", None),
        ("Choice: Anything but Redis", None), ("Recommendation: Redis adds risk", None),
    ],
)  # fmt: skip
def test_a_choice_names_exactly_one_option(line, choice):
    reading = read(line, STORES)
    assert reading.opinion.choice == ("" if choice is None else STORES[choice])
    assert choice is None or not reading.problem


@pytest.mark.parametrize(
    "text",
    [
        "## Scores\n- PostgreSQL: 4\n- **Redis**: 2/5 (forgets)",
        "Scores: PostgreSQL 4/5, Redis 2/5",
        "| Option | Score |\n|---|---|\n| PostgreSQL | 4 |\n| Redis | 2 |",
        '{"scores": {"postgresql": 4, "redis": "2"}}',
        '{"scores": [{"option": "A", "score": 4}, {"option": "B", "score": 2.0}]}',
    ],
)
def test_scores_take_the_spelling_of_the_options(text):
    assert read(text, STORES).opinion.scores == {"Keep PostgreSQL": 4, "Move to Redis": 2}


@pytest.mark.parametrize("score", ["4/10", "9", "3.5"])
def test_a_score_off_the_scale_is_a_problem(score):
    assert "from 1 to 5" in read(f"## Scores\n- Redis: {score}", STORES).problem


@pytest.mark.parametrize(
    ("text", "veto"),
    [
        ("Veto: No backups exist", "No backups exist"),
        ("## Veto\nIt leaks keys.", "It leaks keys."),
        ("Veto: none", ""),
        ("Veto: No concerns", ""),
        ("Veto: I am not vetoing this", ""),
        ("**Veto:** No.", ""),
        ("Veto: ~~It leaks keys~~", ""),
        ("Veto: It leaks keys\n\nVeto: lifted, after the fix", ""),
        ('{"position": "oppose", "veto": false}', ""),
    ],
)
def test_veto(text, veto):
    assert read(text).opinion.veto == veto


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("You have reached your usage limit. Try again later.", True),
        ("You've hit your limit · resets 3pm", True),
        ("Invalid API key · Please run /login", True),
        ('API Error: 529 {"type":"error","error":{"type":"overloaded_error"}}', True),
        ('{"error": {"message": "No such model"}}', True),
        ("Position: Oppose. Users would see 'rate limit exceeded'.", False),
        ("Add a rate limit to the login page.", False),
        ("Error handling is thin.", False),
    ],
)
def test_a_notice_is_told_from_an_answer(text, notice):
    assert is_notice(text) is notice
