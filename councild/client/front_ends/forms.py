"""`FormClient` is the part of the web page's client that serves its forms and their drafts."""

from collections.abc import Mapping, Sequence
from functools import partial

from councild.client import opinions, proposing, writing
from councild.client.api import Client
from councild.client.opinions import Sheet
from councild.client.proposing import Proposal, Quote
from councild.engine import offloading
from councild.model.call import Profile
from councild.model.config import Limits
from councild.model.opinion import Opinion
from councild.model.request import Persona
from councild.store import drafts, folder
from councild.store.folder import Address


class FormClient(Client):
    # A person's opinion

    def sheet(self, session: str, name: str) -> Sheet:
        with self._open() as services:
            return opinions.sheet(services, self._address(session), name)

    def namesakes(self, session: str, name: str) -> list[Sheet]:
        with self._open() as services:
            return opinions.namesakes(services, self._address(session), name)

    def save_opinion(
        self, session: str, opened: Sheet, opinion: Opinion, unread: Sequence[str], replacing: str
    ) -> None:
        with self._open(acting=True) as services:
            address = self._address(session)
            opinions.save(services, address, opened, opinion, unread, replacing=replacing)

    # A new council

    def choices(self) -> tuple[Mapping[str, Profile], Mapping[str, Persona], Limits]:
        """Return the runtimes, personas and limits of the configuration as it is now."""
        with self._open(acting=True) as services:
            return services.profiles, services.personas, services.config.limits

    async def quote(self, proposal: Proposal) -> Quote:
        """It exports the project, which may be large."""
        with self._open(acting=True) as services:
            work = partial(proposing.quote, project=self.project, asked=proposal)
            return await offloading.run(services, work, large=True)

    def convened(self, quote: Quote) -> str:
        """Return the session, if this very proposal has been convened already."""
        ending = f"-{writing.topic(quote.request)}-{quote.suffix}"
        with self._open():
            return next((x for x in folder.names(self.project) if x.endswith(ending)), "")

    def convene_as_quoted(self, quote: Quote) -> str:
        with self._open() as services:
            return writing.convene(services, self.project, quote.request, suffix=quote.suffix).name

    # Drafts. A key is a session's name, or none, then a slash and the name of a form.

    def draft(self, key: str) -> dict[str, str]:
        with self._open() as services:
            return drafts.read(services.home.state, *self._place(key))

    def keep_draft(self, key: str, typed: Mapping[str, str]) -> None:
        with self._open() as services:
            clean = {name: text and services.redactor.clean(text) for name, text in typed.items()}
            drafts.keep(services.home.state, *self._place(key), clean)

    def drop_draft(self, key: str) -> None:
        with self._open() as services:
            drafts.drop(services.home.state, *self._place(key))
            drafts.drop_old(services.home.state)

    def _place(self, key: str) -> tuple[Address, str]:
        session, _, form = key.partition("/")
        return Address(self.project, session), form
