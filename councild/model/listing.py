"""A list of councils and a search return these rows. Their fields are a public format."""

from councild.model.base import Value


class Listing(Value):
    """This is one line of `councild status`."""

    review_id: str
    status: str
    reason: str
    question: str
    verdict: str | None
    convened: str  # In UTC, as ISO 8601.
    mode: str | None
    outcome: str | None  # As the report's `decision.outcome`.
    vetoed: bool  # A veto stands.
    doubted: bool

    @property
    def needs_a_person(self) -> bool:
        return self.status not in ("running", "decided")


class Hit(Value):
    """This is one match of `councild search`."""

    path: str  # From the project's root.
    session: str | None  # None for the corpus.
    excerpt: str


class Forgetting(Value):
    """This is what `councild forget` removed, or would remove."""

    session: str  # Its whole name.
    done: bool
    paths: tuple[str, ...] = ()  # From the project's root, unless they lie outside it.
    calls: int = 0  # These two stay in the ledger.
    usd: float = 0
    remains: tuple[str, ...] = ()  # Sentences on what still holds or quotes it.
