"""All sessions share these services: the configuration, the ledger, the redactor and the clock."""

import os
import platform
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import cache, cached_property
from time import time
from typing import TYPE_CHECKING

from councild.documents.config import personas
from councild.model.call import Profile
from councild.model.config import Config, RuntimeConfig
from councild.model.request import Persona
from councild.model.session import Attempt, Machine
from councild.runtimes import discovery, profiles, registry
from councild.store.home import Home
from councild.store.ledger import Ledger

if TYPE_CHECKING:
    from councild.project.conversion.converter import Converter
    from councild.project.redaction.secrets import Redactor


def _profile(name: str, config: RuntimeConfig, *, priced: bool) -> Profile:
    models = config.models or (profiles.model_name(config),)
    price = cache(lambda model: profiles.price(config, model) if priced else None)
    price(None)  # The price list loads now, and not in the middle of a plan.
    spec = registry.spec(config)
    return Profile(
        name=name,
        kind=config.kind,
        models=models,
        family=profiles.family(config, models[0]),
        price=price,
        caches=lambda model: spec.caches(config, profiles.model_name(config, model) or ""),
        window=profiles.window(config) if priced else None,
        subscription=config.subscription,
        fallback=config.fallback,
        unavailable=discovery.unavailable(config, os.environ),
        is_agent=spec.is_agent,
        can_write=spec.can_write,
        is_small=spec.is_small,
        is_capped=spec.is_capped,
    )


class Services:
    def __init__(
        self,
        home: Home,
        config: Config,
        ledger: Ledger | None = None,
        *,
        priced: bool = True,
        clock: Callable[[], float] = time,
    ) -> None:
        """Prices take most of a second to load, which a command that only reads need not spend."""
        self.home, self.config, self.clock = home, config, clock
        self.ledger = ledger or Ledger(home.state)
        home.drop_unredacted_indexes()
        self.attended = False  # A person is at the terminal.
        self._priced = priced

    def reconfigured(self, config: Config) -> "Services":
        return Services(self.home, config, self.ledger, clock=self.clock)

    @cached_property
    def redactor(self) -> "Redactor":
        from councild.project.redaction.secrets import Redactor

        return Redactor(discovery.credentials(self.config, os.environ), self.home.cache)

    def converter(self) -> "Converter":
        from councild.project.conversion.converter import Converter

        return Converter(self.redactor, self.home.cache)

    @cached_property
    def profiles(self) -> Mapping[str, Profile]:
        runtimes = self.config.runtimes.items()
        return {name: _profile(name, config, priced=self._priced) for name, config in runtimes}

    def runtime_of(self, attempt: Attempt) -> RuntimeConfig:
        """Its runtime's settings or, if those are gone, enough to read what the attempt left."""
        config = self.config.runtimes.get(attempt.runtime)
        if config and config.kind == attempt.kind:
            return config
        return RuntimeConfig(kind=attempt.kind, model=attempt.model)

    @cached_property
    def machine(self) -> Machine:
        return Machine(id=self.ledger.machine(), name=platform.node().partition(".")[0])

    @cached_property
    def personas(self) -> Mapping[str, Persona]:
        return personas.load(self.config.personas)

    def today(self) -> tuple[float, float]:
        """When the local day began, and when it ends."""
        start = datetime.fromtimestamp(self.clock()).replace(
            hour=0, minute=0, second=0, microsecond=0
        )
        return start.timestamp(), (start + timedelta(days=1)).timestamp()
