"""The findings here are model-written. benchmarks/merge.py measures merging on real ones."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from councild.council.matching import linkage
from councild.council.matching.merge import Claim, cluster
from councild.model.opinion import SEVERITIES
from tests.council.matching import reviews

QUERY = 'cur.execute(f"SELECT * FROM users WHERE id = {uid}")'
INJECTION = (
    "SQL injection in get_user. The uid is interpolated into the query, so a caller can run SQL.",
    "Query built from user input. Any caller controls `uid`, which allows SQL injection.",
    "Unparameterised query. getUser formats uid into the SQL string; an attacker can inject SQL.",
)
HASH = (
    "Passwords are hashed with unsalted MD5, which is fast to crack.",
    "Weak password hashing: MD5 without a salt. Use argon2.",
)
LEAK = "Connection leak in get_user. The cursor and connection are never closed after the query."
COLUMNS = "SELECT * fetches every column of users, including the password hash, in get_user."


def grouped(*claims):
    return [sorted(each) for each in cluster(claims)]


def seated(*texts):
    return [Claim(f"seat-{n}", text) for n, text in enumerate(texts)]


def at(seat, text, line, quote="", file="app/db.py", **more):
    return Claim(seat, text, file=file, line=line, quote=quote, **more)


def checked(*arguments, **more):
    return at(*arguments, verified=True, **more)


def test_differently_worded_findings_merge_and_others_stay_apart():
    assert grouped(*seated(*INJECTION, *HASH, LEAK)) == [[0, 1, 2], [3, 4], [5]]


@pytest.mark.parametrize("pair", [*combinations(INJECTION, 2), HASH])
def test_two_wordings_merge_with_nothing_else_to_compare(pair):
    assert grouped(*seated(*pair)) == [[0, 1]]


@pytest.mark.parametrize("text", INJECTION)
@pytest.mark.parametrize("other", [COLUMNS, *HASH])
@pytest.mark.parametrize(("line", "quote"), [(43, "return cur.fetchone()"), (42, QUERY)])
def test_different_bugs_do_not_merge_for_being_in_one_place(text, other, line, quote):
    assert grouped(at("a", text, 42, QUERY), at("b", other, line, quote)) == [[0], [1]]


@pytest.mark.parametrize("text", INJECTION)
def test_different_bugs_do_not_merge_for_naming_one_function(text):
    assert grouped(at("a", text, 42), at("b", LEAK, 43)) == [[0], [1]]


@pytest.mark.parametrize("pair", list(combinations(INJECTION, 2)))
@pytest.mark.parametrize(("line", "quote"), [(41, ""), (42, ""), (43, "return cur.fetchone()")])
def test_one_bug_merges_across_neighbouring_lines(pair, line, quote):
    assert grouped(at("a", pair[0], 42, QUERY), at("b", pair[1], line, quote)) == [[0, 1]]


def test_one_place_merges_wordings_that_would_not_merge_alone():
    one = "Query built from user input. A caller can read any table by sending crafted text."
    other = "SQL injection. Untrusted input is formatted into the query string without escaping."
    assert grouped(*seated(one, other)) == [[0], [1]]
    assert grouped(at("a", one, 42, QUERY), at("b", other, 41, f"`{QUERY}`")) == [[0, 1]]


@pytest.mark.parametrize("file", ["./app/db.py", "app\\db.py", "db.py", "/home/x/app/db.py", ""])
def test_one_file_may_be_spelt_in_several_ways(file):
    assert grouped(at("a", HASH[0], 9), at("b", HASH[1], 9, file=file)) == [[0, 1]]


@pytest.mark.parametrize(
    "other",
    [
        at("b", INJECTION[0], 42, QUERY, file="app/mydb.py"),
        at("b", INJECTION[0], 42, QUERY, file="admin/db.py"),
        at("b", INJECTION[0], 140, 'cur.execute("DELETE FROM t WHERE id = " + uid)'),
        at("a", INJECTION[0], 44),
    ],
)
def test_one_mistake_in_two_places_is_two_findings_whatever_stands_between(other):
    groups = grouped(at("a", INJECTION[0], 42, QUERY), other, Claim("c", INJECTION[0]))
    assert not any({0, 1} <= set(group) for group in groups)


def test_a_miscounted_line_is_forgiven_when_the_quote_is_the_same():
    assert grouped(at("a", INJECTION[0], 42, QUERY), at("b", INJECTION[1], 90, QUERY)) == [[0, 1]]


@pytest.mark.parametrize("place", [{"line": 48}, {"line": 42, "file": "old/app/db.py"}])
def test_a_copy_of_the_verified_code_is_another_finding(place):
    copy = checked("b", INJECTION[0], quote=QUERY, **place)
    assert grouped(checked("a", INJECTION[0], 42, QUERY), copy) == [[0], [1]]


@pytest.mark.parametrize(
    ("line", "quote"),
    [(42, QUERY), (42, "WHERE id={uid}"), (41, f"cur = db.cursor()\n  {QUERY}")],
)
def test_one_verified_quote_merges_whatever_the_words(line, quote):
    one, other = checked("a", "Tenants see each other", 42, QUERY), ("b", "CWE-89", line, quote)
    assert grouped(one, checked(*other)) == [[0, 1]]
    assert grouped(one, at(*other)) == [[0], [1]]


def test_words_decide_where_a_seat_has_two_findings_on_the_quote():
    said = [("a", INJECTION[0]), ("a", COLUMNS), ("b", INJECTION[1]), ("c", "No index on id")]
    assert grouped(*(checked(*each, 42, QUERY) for each in said)) == [[0, 2], [1], [3]]


def test_a_long_quote_does_not_join_the_findings_on_its_different_lines():
    whole = checked("a", "Hard to read", 41, f"cur = db.cursor()\n{QUERY}")
    parts = checked("b", LEAK, 41, "cur = db.cursor()"), checked("c", INJECTION[1], 42, QUERY)
    assert grouped(whole, *parts) == [[0], [1], [2]]


def test_a_third_seat_does_not_chain_two_findings_of_one_seat():
    groups = grouped(Claim("a", INJECTION[0]), Claim("a", INJECTION[1]), Claim("b", INJECTION[2]))
    assert groups in ([[0, 2], [1]], [[0], [1, 2]])


@pytest.mark.parametrize("others", [(), (LEAK,), (LEAK, HASH[0])])
def test_a_shared_subject_is_not_enough_in_a_small_council(others):
    one = (
        "Health check only tests that the binary exists\n"
        "The pre-flight check reports a bridge as available without logging in."
    )
    other = (
        "Pre-flight check count is inconsistent\n"
        "One page lists three pre-flight checks for a bridge and another lists four."
    )
    assert grouped(*seated(one, other, *others))[:2] == [[0], [1]]


@pytest.mark.parametrize(
    ("source", "said", "false"),
    [
        # Each of two seats has one finding on line 13, so the quote joins two different defects.
        (reviews.ACCOUNTS, reviews.ACCOUNTS_REVIEWS, [{"timing", "none"}]),
        (reviews.ORDERS, reviews.ORDERS_REVIEWS, []),
    ],
)
def test_full_reviews_of_one_small_file_merge_by_defect(source, said, false):
    defects, claims, lines = [], [], source.splitlines()
    for seat, rows in said.items():
        for defect, severity, line, *text in rows:
            level = SEVERITIES.index(severity)
            defects.append(defect)
            claims.append(checked(seat, "\n".join(text), line, lines[line - 1], level=level))
    groups = [{defects[index] for index in group} for group in grouped(*claims)]
    assert [group for group in groups if len(group) > 1] == false
    assert sum(map(len, groups)) == len(set(defects))


def test_text_without_spaces_merges():
    texts = "用户输入导致查询注入漏洞", "查询存在注入漏洞", "密码哈希没有加盐"
    assert grouped(*seated(*texts)) == [[0, 1], [2]]


def test_claims_with_no_words_stay_apart():
    assert grouped(*seated("", "", "it is the")) == [[0], [1], [2]]
    assert cluster(()) == ()


def test_a_crowd_is_cut_into_blocks_without_losing_its_duplicates():
    issues = linkage.MAX_EXACT // 3 + 1
    texts = [f"Leak of handle{n} in worker{n} after retry{n}" for n in range(issues)]
    claims = [Claim(seat, f"{text} seen by {seat}") for text in texts for seat in "abc"]
    assert grouped(*claims) == [[3 * n, 3 * n + 1, 3 * n + 2] for n in range(issues)]


any_claim = st.builds(
    Claim,
    seat=st.sampled_from("abc"),
    text=st.sampled_from([*INJECTION, *HASH, LEAK, "get_user is safe"]) | st.text(max_size=20),
    file=st.sampled_from(["", "a.py", "b.py"]),
    line=st.sampled_from([None, 1, 2, 50]),
    quote=st.sampled_from(["", QUERY]),
    level=st.integers(0, 4),
    verified=st.booleans(),
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(any_claim, max_size=12, unique=True), st.randoms())
def test_every_claim_is_in_one_cluster_whatever_the_order(claims, chance):
    def outcome(order):
        found = cluster(tuple(order))
        assert sorted(index for each in found for index in each) == [*range(len(order))]
        assert all(len({order[index].seat for index in each}) == len(each) for each in found)
        return {tuple(order[index] for index in each) for each in found}

    assert outcome(claims) == outcome(chance.sample(claims, len(claims)))


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 12), st.randoms(use_true_random=True))
def test_linkage_gives_the_groups_of_always_joining_the_best_pair(size, chance):
    scores = [[0.0] * size for _ in range(size)]
    for one, other in combinations(range(size), 2):
        scores[one][other] = scores[other][one] = chance.random()

    def mean(pair):
        return sum(scores[a][b] for a in pair[0] for b in pair[1]) / len(pair[0]) / len(pair[1])

    groups = [[index] for index in range(size)]
    while len(groups) > 1 and mean(best := max(combinations(groups, 2), key=mean)) >= 0.5:
        groups = [group for group in groups if group not in best] + [best[0] + best[1]]
    assert sorted(map(sorted, linkage.groups(scores, 0.5))) == sorted(map(sorted, groups))
