"""The findings here are model-written. benchmarks/merge.py measures merging on real ones."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from councild.council import dissent, linkage
from councild.council.merge import Claim, cluster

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
    return [sorted(each.members) for each in cluster(claims)]


def seated(*texts):
    return [Claim(f"seat-{n}", text) for n, text in enumerate(texts)]


def at(seat, text, line, quote="", file="app/db.py"):
    return Claim(seat, text, file=file, line=line, quote=quote)


def test_differently_worded_findings_merge_and_others_stay_apart():
    assert grouped(*seated(*INJECTION, *HASH, LEAK)) == [[0, 1, 2], [3, 4], [5]]


@pytest.mark.parametrize("pair", [*combinations(INJECTION, 2), HASH])
def test_two_wordings_merge_with_nothing_else_to_compare(pair):
    assert grouped(*seated(*pair)) == [[0, 1]]


@pytest.mark.parametrize("text", INJECTION)
@pytest.mark.parametrize("other", [LEAK, COLUMNS, *HASH])
@pytest.mark.parametrize(("line", "quote"), [(43, "return cur.fetchone()"), (42, QUERY)])
def test_different_bugs_do_not_merge_for_being_in_one_place(text, other, line, quote):
    assert grouped(at("a", text, 42, QUERY), at("b", other, line, quote)) == [[0], [1]]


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


@pytest.mark.parametrize("other", ["Shell injection in rm", "Command injection through os.system"])
def test_two_kinds_of_injection_are_two_findings(other):
    assert grouped(at("a", "SQL injection in find", 3), at("b", other, 6)) == [[0], [1]]


def test_a_miscounted_line_is_forgiven_when_the_quote_is_the_same():
    assert grouped(at("a", INJECTION[0], 42, QUERY), at("b", INJECTION[1], 90, QUERY)) == [[0, 1]]


def test_a_finding_that_names_the_other_file_may_merge_across_files():
    caller = at("b", f"{INJECTION[0]} See db.py.", 7, file="app/views.py")
    assert grouped(at("a", INJECTION[0], 42), caller) == [[0, 1]]


@pytest.mark.parametrize(
    "pair",
    [
        ("Store sessions in Redis", "Store the sessions in PostgreSQL"),
        ("Redis read latency is 2 ms", "Redis read latency is 20 ms"),
        ("Missing null check in parse_config", "Missing type annotations in parse_config"),
        ("Missing rate limiting on login", "Missing CSRF token on login"),
    ],
)
def test_terse_claims_that_differ_in_one_slot_stay_apart(pair):
    assert grouped(*seated(*pair)) == [[0], [1]]


@pytest.mark.parametrize(
    "pair",
    [
        ("SQL injection risk in login", "SQL injection vulnerability in login"),
        ("SQL injection in login", "Blind SQL injection in login"),
        ("Redis is slower than PostgreSQL", "Redis is faster than PostgreSQL"),
        ("The login query is vulnerable", "The login query is safe"),
    ],
)
def test_terse_claims_about_one_thing_merge(pair):
    assert grouped(*seated(*pair)) == [[0, 1]]


def test_text_without_spaces_merges():
    texts = "用户输入导致查询注入漏洞", "查询存在注入漏洞", "密码哈希没有加盐"
    assert grouped(*seated(*texts)) == [[0, 1], [2]]


def test_claims_with_no_words_stay_apart():
    assert grouped(*seated("", "", "it is the")) == [[0], [1], [2]]
    assert cluster(()) == ()


def test_a_denial_is_a_dispute_and_never_leads_its_cluster():
    safe, unsafe = "The token comparison is safe.", "The token comparison is unsafe."
    (merged,) = cluster(tuple(seated(safe, safe, unsafe)))
    assert (merged.members, merged.dissenters) == ((2, 0, 1), (0, 1))


@pytest.mark.parametrize(
    ("claim", "denial"),
    [
        ("SQL injection in get_user", "No SQL injection in get_user"),
        ("SQL injection in get_user", "get_user isn’t vulnerable to SQL injection"),
        ("Race in the cache", "The cache is thread-safe"),
        ("Unescaped title", "The title is correctly escaped. Nothing to do"),
        ("The handler doesn't validate the path", "The handler validates the path"),
        ("Redis is slower than PostgreSQL here", "Redis is faster than PostgreSQL here"),
    ],
)
def test_plain_opposites_are_a_dispute(claim, denial):
    assert dissent.dissenters([dissent.headline("", text) for text in (claim, denial)]) == [1]


@pytest.mark.parametrize(
    "tail", ["", " on the main cluster during the busiest hour of each weekday"]
)
@pytest.mark.parametrize(
    "pair",
    [
        ("Move sessions from Redis to PostgreSQL", "Move sessions from PostgreSQL to Redis"),
        ("Move sessions from Redis to PostgreSQL", "Migrate sessions to Redis from PostgreSQL"),
        ("Replace Celery with RQ", "Replace RQ with Celery"),
        ("Prefer Celery over RQ", "Prefer RQ over Celery"),
        ("Redis is faster than MySQL for reads", "MySQL is faster than Redis for reads"),
        ("Plan A is cheaper than plan B", "Plan B is less expensive than plan A"),
        ("Run the backfill before the deploy", "Run the deploy before the backfill"),
        ("Traffic rose 20%", "Traffic fell 20%"),
        ("Traffic grew by 20% last year", "Last year traffic dropped 20%"),
        ("Errors rose from 10 to 20", "Errors fell from 20 to 10"),
        ("Reads rose and writes fell", "Reads fell and writes rose"),
        ("Increase the pool size", "Decrease the pool size"),
        ("We should enable compression", "Disable compression"),
        ("We should not enable compression", "Enable compression"),
        ("p99 is 40 ms", "p99 is 900 ms"),
        ("p99 latency is 40ms", "p99 latency is about 2 seconds"),
        ("Hosting costs $1,200 a month", "Hosting costs $9k a month"),
    ],
)
def test_opposites_never_count_as_agreement(pair, tail):
    found = cluster(tuple(seated(*(text + tail for text in pair))))
    assert [len(each.members) - len(each.dissenters) for each in found] in ([1], [1, 1])


def test_the_minority_dissents_and_a_mirrored_comparison_is_no_minority():
    texts = "MySQL is faster than Redis", "Redis is faster than MySQL", "MySQL is slower than Redis"
    (merged,) = cluster(tuple(seated(*texts)))
    assert merged.dissenters == (0,)


@pytest.mark.parametrize(
    "texts",
    [
        ("A is faster than B", "B is slower than A"),
        ("Vue is heavier than Svelte on phones", "Svelte is lighter than Vue on phones"),
        ("Move jobs from Celery to RQ", "Move jobs to RQ from Celery"),
        ("Debug mode is enabled in production", "Disable debug mode in production"),
        ("Debug mode is enabled", "Debug mode is not disabled", "Debug mode should be disabled"),
        ("Enabling the cache reduces load", "Disabling the cache increases load"),
        ("Reads rose and writes fell", "Writes fell and reads rose"),
        ("Disabled TLS verification", "Enable TLS verification"),
        ("lighten($c, 20%) is now 50%", "lighten($c, 5%) is now 10%"),
        ("Lock is not released", "Release the lock"),
        ("Uses min instead of max", "Use max instead of min"),
        ("p99 is 900 ms", "p99 is 1 s", "p99 is over 100 ms"),
        ("Line 40 queries the table twice", "Line 900 queries the table twice"),
        ("Crash in db.py:40 on Python 3.9", "Crash in db.py:900 on Python 3.13"),
        ("Does not validate the path", "Missing validation of the path", "Validate the path"),
        ("The query is unsafe", "The query is not safe", "The query isn't secure"),
        ("SQL injection", "No SQL injection protection", "No protection against injection"),
        ("Path traversal", "Assumes the path is safe", "The path is safe only on Linux"),
        ("Unescaped title", "No title is properly escaped", "Title is not properly escaped"),
        ("The handler does not check it", "The handler should check it"),
        ("Cookie flags", "No cookie is secure", "The cookie is secure-flagged too late"),
        ("The cache is safe", "The cache is not vulnerable"),
    ],
)
def test_agreement_in_other_words_is_no_dispute(texts):
    assert dissent.dissenters([dissent.headline("", text) for text in texts]) == []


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
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(any_claim, max_size=12, unique=True), st.randoms())
def test_every_claim_is_in_one_cluster_whatever_the_order(claims, chance):
    def outcome(order):
        found = cluster(tuple(order))
        assert sorted(index for each in found for index in each.members) == [*range(len(order))]
        assert all(each.members[0] not in each.dissenters for each in found)
        return {tuple(order[index] for index in each.members) for each in found}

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
