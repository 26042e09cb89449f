"""`Client` has one method for each thing that the commands do.

A method finds the session, opens the ledger and hands over to `writing`, `steering`, `statuses` or
`worker`. Those that are slow to import are imported on use, so that reading a status stays quick.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Unpack

from councild.client import errors, statuses, worker
from councild.client.arguments import Keys, check_keys, check_text
from councild.client.listing import catalogue
from councild.engine import locks
from councild.engine.services import Services
from councild.model.base import Problem
from councild.model.costs import Costs
from councild.model.listing import Forgetting, Hit, Listing
from councild.model.report import Report
from councild.model.session import Order
from councild.model.thread import Dismissal
from councild.store import costs, folder, names, search
from councild.store.folder import COUNCIL, Address
from councild.store.home import Home


class Client:
    """A client convenes, steers and reads the councils of one project, with or without a daemon.

    It keeps nothing open between calls, reads the configuration anew for each, and may be shared
    between threads. Whatever a user can mend is raised as `Problem`.
    """

    def __init__(
        self, path: str | os.PathLike[str] = ".", *, use: Sequence[str] = (), exact: bool = False
    ) -> None:
        """`path` is a project, or a folder within one; with `exact`, it is the project itself.

        `use` seats only these runtimes, as `--use` does.
        """
        if not isinstance(path, str | os.PathLike) or not os.path.isdir(path):
            raise Problem(f"{path} is not a folder. Name a project, or a folder within one.")
        self.project = Path(path).resolve() if exact else folder.project_of(Path(path))
        self._use = (use,) if isinstance(use, str) else tuple(use)

    def __repr__(self) -> str:
        return f"Client({str(self.project)!r})"

    # Starting a council

    def convene(self, question: str, **keys: Unpack[Keys]) -> str:
        """Write a new council's request, as `councild ask` does, and return the session's name.

        A daemon takes it up at once. With none, nothing is sent until `wait` or `start`.
        A seat is a persona or `NAME=RUNTIME`, and an artifact is a path from the project's root.
        """
        check_text(question=question)
        check_keys(keys)
        if follows := keys.get("follows"):
            keys["follows"] = self._followed(follows).bare
        with self._open(acting=True) as services:
            return self._convene(services, question, keys).name

    def review(self, question: str = "", *, afresh: bool = False, **keys: Unpack[Keys]) -> str:
        """Convene a review of `artifacts`, of a `diff`, or else of the whole project.

        A review of a diff follows its branch's last one, unless it starts `afresh`. If that one was
        of this very code, its name is returned, and nothing is bought.
        """
        from councild.client import threads, writing

        keys["mode"] = keys.get("mode") or "review"
        if afresh and keys.get("follows"):
            raise Problem("A review cannot both follow another and start afresh. Drop one.")
        asked = question or writing.review_question(self.project, keys)
        check_text(question=asked)
        last = keys.get("follows")
        check_keys(keys)
        if keys.get("diff") and not (afresh or last):
            with self._open() as services:
                request = writing.compose(services, self.project, asked, keys)
                last = threads.last_review(services, self.project, request)
        if last:
            return self._sit_again(last, asked, keys, seats_only=True)
        if keys.get("diff") and not afresh:
            with self._open(acting=True) as services:
                return self._resume_or_convene(services, asked, keys).name
        return self.convene(asked, **keys)

    def follow_up(self, session: str, question: str = "", **keys: Unpack[Keys]) -> str:
        """Convene the next sitting of a thread, with the same seats and material unless told not.

        A review stays a review, and research stays research. With no `question`, a review looks at
        today's code, and research takes up its open questions.
        """
        from councild.client import threads

        check_text(question=question)
        check_keys(keys)
        with self._open() as services:
            asked = question or threads.next_question(services, self._find(session))
        return self._sit_again(session, asked, keys)

    def fix(
        self,
        session: str,
        *findings: str,
        implementer: str | None = None,
        max_cost: float | str | None = None,
    ) -> str:
        """Convene the mending of a review's `findings`, by key, or else of its leading ones.

        It returns a session that waits at gates A and B. Once the implementer is done, its worktree
        is reviewed in the session that the report names as `next_sitting`.
        """
        from councild.client import fixes

        for key in findings:
            check_text(key=key)
        with self._open(acting=True) as services:
            review = self._address(session)
            question, keys = fixes.terms(services, review, findings)
            keys |= {"implementer": implementer, "max_cost": max_cost}
            fix = self._convene(services, question, keys)
            self._post(services, fix, fixes.review_order(services, review, fix, max_cost))
            return fix.name

    def _sit_again(
        self, session: str, question: str, keys: Keys, *, seats_only: bool = False
    ) -> str:
        from councild.client import threads, writing

        with self._open(acting=True) as services:
            address = self._followed(session)
            given = threads.kept(services, address, keys, seats_only=seats_only)
            request = writing.compose(services, self.project, question, given)
            if threads.is_the_same_again(services, address, request):
                self._post(services, address, Order(kind="dismissals"))  # As they are now.
                return address.name
            return self._resume_or_convene(services, question, given).name

    def _resume_or_convene(
        self, services: Services, question: str, keys: Mapping[str, object]
    ) -> Address:
        """A review that is typed again before it has a verdict keeps the answers that it has."""
        from councild.client import threads, writing

        request = writing.compose(services, self.project, question, keys)
        address = threads.unfinished(services, self.project, request)
        if address is None:
            return self._convene(services, question, keys)
        if statuses.peek(services, address).status == "no-quorum":
            self._post(services, address, Order(kind="rerun"))
        return address

    # Letting it run

    def start(self, session: str) -> None:
        """Have a council carry on in the background, as `--detach` does. It approves nothing."""
        with self._open(acting=True) as services:
            worker.start(services, self._address(session), self._use)

    def wait(self, session: str, *, timeout: float | None = None) -> Report:
        """Run a council until it is settled or waits on a person, and return how it then stands.

        After `timeout` seconds it returns all the same, with the status `running`. The work is done
        in another process, so neither a timeout nor Ctrl-C stops it or loses a paid answer.
        """
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise Problem(f"The timeout {timeout!r} cannot be used. Give seconds, or None.")
        with self._open(acting=True, priced=True) as services:
            return worker.wait(services, self._address(session), self._use, timeout)

    # Taking part and steering. Each takes effect at once with a daemon, or else at the next `wait`.

    def add_opinion(self, session: str, seat: str, text: str, *, replacing: str = "") -> None:
        """Write a councillor file, if it would count and that seat has not answered already.

        `replacing` is the seat's `sha256` in a report. Its file is replaced if it still has that.
        """
        from councild.client import writing

        check_text(seat=seat, text=text, replacing=replacing)
        with self._open(acting=True) as services:
            writing.add_opinion(services, self._address(session), seat, text, replacing=replacing)

    def approve(
        self,
        session: str,
        *,
        digest: str | None = None,
        revise: str | None = None,
        override_veto: str | None = None,
    ) -> str:
        """Release a held session, pass the gate that waits or take a session over, and say which.

        `digest` accepts only the decision or plan that has it. `revise` sends the chair a note
        instead, and `override_veto` records a reason to override a veto.
        """
        from councild.client import steering

        choices = {"digest": digest, "revise": revise, "override_veto": override_veto}
        given = {name: value for name, value in choices.items() if value is not None}
        check_text(**given)
        if len(given) > 1:
            raise Problem("Give one of `digest`, `revise` and `override_veto` at a time.")
        with self._open(acting=True, priced=True) as services:
            address = self._address(session)
            if revise is not None:
                return steering.ask_for_revision(services, address, revise)
            if override_veto is not None:
                return steering.override_veto(services, address, override_veto)
            return steering.approve(services, address, digest)

    def rerun(
        self,
        session: str,
        *,
        seat: str = "",
        note: str = "",
        debate: bool = False,
        fresh: bool = False,
    ) -> None:
        """Retry what failed, restore withdrawn seats and take in changes. Paid answers are kept.

        `seat` asks one seat again, with any `note`. `debate` holds the challenge again, and `fresh`
        asks every model again, on today's code.
        """
        from councild.client import steering

        check_text(seat=seat, note=note)
        with self._open(acting=True, priced=True) as services:
            address = self._address(session)
            steering.rerun(services, address, seat=seat, note=note, debate=debate, fresh=fresh)

    def cancel(self, session: str) -> None:
        """Stop a council's calls. `rerun` carries on from what was paid for."""
        from councild.client import steering

        with self._open(priced=True) as services:
            steering.cancel(services, self._address(session))

    def dismiss(self, session: str, key: str, *, reason: str, who: str = "") -> Dismissal:
        """Accept a finding as it is. It is still shown, and counts in no verdict from now on."""
        from councild.client import threads

        check_text(key=key, reason=reason, who=who)
        with self._open(acting=True, priced=True) as services:
            return threads.dismiss(services, self._address(session), key, reason, who)

    def undismiss(self, session: str, key: str) -> None:
        """Make a dismissed finding count again."""
        from councild.client import threads

        check_text(key=key)
        with self._open(acting=True, priced=True) as services:
            threads.undo(services, self._address(session), key)

    # Housekeeping

    def archive(self, session: str) -> str:
        """Move a settled council to `.council/archive`, and return its whole name."""
        from councild.client.housekeeping import archive

        with self._open() as services:
            archive.archive(services, address := self._find(session))
            return address.bare

    def restore(self, session: str) -> str:
        """Bring an archived council back as it was, and return its whole name."""
        from councild.client.housekeeping import archive

        with self._open() as services:
            address = names.resolve(self.project, session, archive_first=True)
            archive.restore(services, address)
            return address.bare

    def forget(self, session: str, *, yes: bool = False) -> Forgetting:
        """Remove a council's text for good or, without `yes`, only say what would be removed."""
        from councild.client.housekeeping import forget

        with self._open() as services:
            return forget.forget(services, self.project, session, yes=yes is True)

    # Reading. These launch nothing, and work on held sessions too.

    def status(self, session: str) -> Report:
        """Return how a council stands now."""
        with self._open() as services:
            return statuses.peek(services, self._find(session))

    def sessions(self) -> list[Listing]:
        """List the project's councils: first those that need a person, and then the newest."""
        with self._open() as services:
            return catalogue.listing(services, self.project)

    def show(self, session: str) -> str:
        """Return a council's decision as Markdown or, if it has none, how it stands."""
        from councild.client import writing

        with self._open() as services:
            return writing.decision(services, self._find(session))

    def dismissals(self) -> list[Dismissal]:
        """List the entries of the project's `.council/dismissed.md`."""
        from councild.engine import earlier

        with self._open() as services:
            return list(earlier.listed(services, self.project))

    def adr(self, session: str) -> str:
        """Return a decided council as a decision record in the form of MADR 4."""
        from councild.client import writing

        with self._open() as services:
            return writing.decision_record(services, self._find(session))

    def search(self, words: str, *, limit: int = 10) -> list[Hit]:
        """Search past councils and the corpus. The best match comes first."""
        if not isinstance(words, str) or not isinstance(limit, int) or limit < 1:
            raise Problem("A search needs a string of words, and a `limit` of 1 or more.")
        with self._open() as services, services.converter() as converter:
            index = search.Index(self.project, services.home.cache, services.redactor.clean)
            return index.best(words, converter, limit)

    def cost(self) -> Costs:
        """Return what was spent in all of this user's projects, with the limits."""
        with self._open() as services:
            return costs.summed(services.ledger, services.config.limits, services.clock())

    # What the methods share, and a front end's subclass may replace.

    @contextmanager
    def _open(self, *, acting: bool = False, priced: bool = False) -> Iterator[Services]:
        """`acting` says that the call may lead to a launch, and `priced` that it needs prices."""
        with errors.as_problems():
            if acting:
                self._check_use()
            home = Home.of_user()
            services = Services(home, home.config(self._use), priced=priced)
            with closing(services.ledger):
                yield services

    def _check_use(self) -> None:
        if self._use and locks.is_served(self.project):
            raise Problem(
                "A daemon serves this project with its own configuration, so `--use` cannot apply. "
                "Leave it out, or stop the daemon."
            )

    def _convene(self, services: Services, question: str, keys: Mapping[str, object]) -> Address:
        from councild.client import preview, writing

        request = writing.compose(services, self.project, question, keys)
        preview.check(services, self.project, request)
        return writing.convene(services, self.project, request)

    def _post(self, services: Services, address: Address, order: Order) -> None:
        services.ledger.post(address, order)

    def _find(self, session: str) -> Address:
        """Find a session that is only to be read or followed, which may be in the archive."""
        return names.resolve(self.project, session)

    def _address(self, session: str) -> Address:
        address = self._find(session)
        if address.is_archived:
            raise Problem(f"{address.bare} is archived. `councild restore {address.bare}` first.")
        return address

    def _followed(self, session: str) -> Address:
        """`follows` may also be written as a shell completes it, from the project's root."""
        address = self._find(str(session).removeprefix(f"{COUNCIL}/").rstrip("/"))
        if address != Address(self.project, address.bare).or_archived():
            raise Problem(f"Another session has taken the name {address.bare}. Rename that one.")
        return address
