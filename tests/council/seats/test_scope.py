import pytest

from councild.council.seats import scope
from councild.documents import request
from councild.documents.config import personas
from councild.model.request import Persona, Request


def derive(question, **keys):
    return scope.derive(Request(question=question, body=question, **keys), personas.load())


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("Redis or PostgreSQL?", "Redis|PostgreSQL"),
        ("Redis vs. PostgreSQL for sessions", "Redis|PostgreSQL"),
        ("Session store: `Redis` or `PostgreSQL`?", "Redis|PostgreSQL"),
        ("For sessions, Redis or PostgreSQL?", "Redis|PostgreSQL"),
        ("Should we use A, B or C for sessions?", "A|B|C"),
        ("Should we use A, B, or C, given our load?", "A|B|C"),
        ("We are slow. For jobs, should we pick Celery or RQ?", "Celery|RQ"),
        ("Should we store sessions in Redis or in PostgreSQL?", "Redis|PostgreSQL"),
        ("Should sessions be stored in Redis or PostgreSQL?", "Redis|PostgreSQL"),
        ("Should the API be REST or GraphQL?", "REST|GraphQL"),
        ("Is Redis or PostgreSQL better for sessions?", "Redis|PostgreSQL"),
        ("Which is better for sessions, Redis or PostgreSQL?", "Redis|PostgreSQL"),
        ("Which queue should we use: SQS or Kafka?", "SQS|Kafka"),
        ("Which store should we use? Redis or PostgreSQL?", "Redis|PostgreSQL"),
        ("Choose between Vue and Svelte.", "Vue|Svelte"),
        ("Vue or Svelte - which is better?", "Vue|Svelte"),
        ("Which of Vue or Svelte should we use?", "Vue|Svelte"),
        ("Go or Rust?", "Go|Rust"),
        ("Rust or Go for the CLI?", "Rust|Go"),
        ("Should we use a monolith or microservices?", "monolith|microservices"),
        ("Should we use 3 or 5 replicas?", "3 replicas|5 replicas"),
        ("Should we move to Redis, or is PostgreSQL good enough?", "Redis|PostgreSQL"),
        ("Do we need Kafka or is RabbitMQ enough?", "Kafka|RabbitMQ"),
        ("Do we need a queue for this, or will cron do?", "queue|cron"),
        ("Is SQLite enough or do we need PostgreSQL?", "SQLite|PostgreSQL"),
        ("Should we use Vue or would Svelte be a better fit?", "Vue|Svelte"),
        ("Redis or PostgreSQL? Thoughts?", "Redis|PostgreSQL"),
        ("Should we build or buy?", "build|buy"),
        ("Would it be better to rent or buy the servers?", "rent|buy"),
        ("Is it safe to drop Python 3.8 or should we wait?", "drop Python 3.8|wait"),
        ("Should we keep PostgreSQL or move to Redis?", "keep PostgreSQL|move to Redis"),
        ("Should we ship now, or should we wait?", "ship now|wait"),
    ],
)
def test_an_either_or_question_names_its_options(question, options):
    found = derive(question)
    assert (found.shape, "|".join(found.options)) == ("choice", options)
    assert "`options`" in found.assumptions[0]


@pytest.mark.parametrize(
    "question",
    [
        "Should we move from PostgreSQL to Redis?",
        "Should we use Redis or not?",
        "Should we use 3 or more replicas?",
        "Should we use Python 3.11 or later?",
        "Should we use Redis or something similar?",
        "Should we retry when the call fails or times out?",
        "When a call fails or times out, should we retry?",
        "Should we use Redis for sessions or caching?",
        "Should we move from MySQL or MariaDB to PostgreSQL?",
        "Should we block uploads of scripts or archives?",
        "Should admins be able to add or remove users?",
        "Should we add or remove users by script?",
        "Should we use a lock around reads or writes?",
        "Can we use Redis or Memcached?",
        "Is it safe to store tokens or passwords here?",
        "Any bugs or leaks?",
        "Move sessions to Redis.",
        "We plan to move sessions to Redis. What do you think?",
        "Sessions are slow. I’d like to move them to Redis. What's your take?",
        "Move sessions to Redis. Thoughts?",
        "Let's move sessions to Redis - thoughts?",
        "Sessions should live in Redis. How does that sound?",
        "We are moving sessions to Redis. Any objections?",
        "Why not move sessions to Redis?",
        "Why don't we move sessions to Redis?",
        "What if we moved sessions to Redis?",
        "How about Redis for sessions?",
        "What do you think of moving to Redis?",
        "Should we move to Redis, or is that overkill?",
        "Should we move to Redis, or is this enough?",
        "Should we move to Redis, or is latency good enough?",
        "Do we need to shard or is Redis enough?",
        "We will drop rows that are old or empty.",
        "Admins can edit or delete",
        "Audit logs should be kept for a year.",
        "Research shows that we should move.",
        "Decide whether to move to Redis.",
    ],
)
def test_other_questions_and_proposals_are_yes_or_no(question):
    found = derive(question)
    assert (found.mode, found.shape, found.options) == ("decision", "yes-no", ())


@pytest.mark.parametrize(
    "question",
    [
        "How should we handle timeouts or retries?",
        "What's the best store?",
        "Which database should we use?",
        "Sessions are slow. Why?",
        "Sessions are slow. What do you think?",
        "We could use Redis or PostgreSQL. Thoughts?",
        "We plan to move to Redis. What do you think will break?",
        "We plan to move to Redis. How do we start? Thoughts?",
        "What do you think of our schema?",
        "What if Redis goes down?",
        "What if we need more room?",
        "Given our load, how do we scale?",
        "Caching: where should it live?",
        "Plan the migration",
        "Can you suggest a schema?",
    ],
)
def test_an_open_question_has_no_sides(question):
    found = derive(question)
    assert (found.shape, found.options, found.assumptions) == ("open", (), ())


@pytest.mark.parametrize(
    ("above", "shape"),
    [
        ("# Move sessions to Redis", "yes-no"),
        ("# Sessions\n\nThey are slow. We plan\nto move them to Redis.", "yes-no"),
        ("Sessions are slow.", "open"),
    ],
)
def test_an_invitation_is_about_the_paragraph_above_it(above, shape):
    asked = request.read(f"{above}\n\nThoughts?")
    assert scope.derive(asked, {}).shape == shape
    assert asked.question.endswith(". Thoughts?")


def test_an_action_is_the_task_where_a_plan_is_wanted():
    assert derive("Add rate limiting", mode="plan").shape == "open"


def test_the_requests_own_keys_win():
    assert derive("Redis or PostgreSQL?", answer="open").shape == "open"
    assert derive("Redis or PostgreSQL?", mode="brainstorm").shape == "open"
    assert derive("Review the store", mode="decision", diff="main").mode == "decision"
    found = derive("Redis or PostgreSQL?", options=("a", "b"))
    assert (found.shape, found.options, found.assumptions) == ("choice", ("a", "b"), ())


@pytest.mark.parametrize(
    ("question", "diff", "mode"),
    [
        ("Review app/db.py", None, "review"),
        ("Could you review the login?", None, "review"),
        ("Please audit the service against the RFC.", None, "audit"),
        ("Brainstorm names", None, "brainstorm"),
        ("Research how others do it", None, "research"),
        ("Is this safe?", "main", "review"),
        ("Audit this change", "main", "audit"),
    ],
)
def test_an_inferred_mode_is_recorded_with_its_key(question, diff, mode):
    found = derive(question, diff=diff)
    assert (found.mode, found.shape) == (mode, "open")
    assert "`mode`" in found.assumptions[0]


def test_an_order_that_goes_on_to_ask_is_a_decision():
    assert derive("Review the plan. Should we go ahead?").mode == "decision"


def test_a_plain_question_assumes_nothing():
    found = derive("Should sessions move from PostgreSQL to Redis?")
    assert (found.assumptions, found.confidence, found.domains[0]) == ((), "high", "database")


def test_named_domains_come_before_those_that_words_and_paths_suggest():
    found = derive("Are the queries fine?", domains=("DBA", "Pastry"), artifacts=("auth/login.c",))
    assert found.domains == ("database", "pastry", "security")


def test_triggers_match_whole_words_and_phrases():
    mine = {"chef": Persona(name="chef", title="Chef", triggers=("Puff Pastry", "tart"))}
    assert scope.derive(Request(question="Buy puff pastries?"), mine).domains == ("chef",)
    assert scope.derive(Request(question="Start the pastry?"), mine).domains == ()


@pytest.mark.parametrize(
    ("question", "artifacts", "kind"),
    [
        ("Is it fine?", ("main.go",), "code"),
        ("Is the revenue forecast sound?", (), "financial"),
        ("Does the campaign suit our brand?", (), "marketing"),
        ("Does the chapter drag?", (), "creative"),
        ("Does the study hold?", (), "research"),
        ("Is the campaign within budget?", (), "mixed"),
        ("Should we go?", (), "mixed"),
    ],
)
def test_the_artifact_type_follows_the_words(question, artifacts, kind):
    assert derive(question, artifacts=artifacts).artifact_type == kind


def test_an_empty_request_has_low_confidence():
    assert derive("").confidence == "low"


@pytest.mark.parametrize(
    ("name", "persona"),
    [
        ("security", "security"),
        ("Security Analyst", "security"),
        ("security_engineer", "security"),
        ("Devil’s Advocate", "devils-advocate"),
        ("DBA", "database"),
        ("QA Lead", "testing"),
        ("research-advisor", "research"),
        ("Social Security Analyst", None),
        ("security-team", "security"),
        ("security-review", "security"),
        ("security reviewer", "security"),
        ("legal-counsel", "legal"),
        ("Head of Product", "product"),
        ("red-team", "red-team"),
        ("red-team-review", "red-team"),
        ("security-legal", None),
        ("team", None),
        ("dana", None),
        ("", None),
    ],
)
def test_a_name_finds_a_persona_only_where_that_is_certain(name, persona):
    found = scope.persona_for(name, personas.load())
    assert (found and found.name) == persona


def test_two_questions_in_one_get_no_tally():
    assert derive("Are we ready for the launch, or should we rethink it all?").shape == "open"
