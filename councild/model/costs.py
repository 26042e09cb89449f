"""`councild cost` and `Client.cost` return these sums. Their fields are a public format."""

from councild.model.base import Value
from councild.model.config import Limits


class Amount(Value):
    """This is what some calls cost. `usd` and `reserved_usd` together count against a limit."""

    usd: float = 0  # Billed, for the calls that have ended.
    calls: int = 0  # All of them, with the three kinds below.
    reserved_usd: float = 0  # The most that the unsettled calls may cost.
    unsettled_calls: int = 0  # In flight, or cut off before their end was recorded.
    unpriced_calls: int = 0  # Ended at an unknown price, so `usd` leaves them out.
    subscription_calls: int = 0
    subscription_usd: float = 0  # What those would have cost without it, as far as is known.

    @property
    def committed(self) -> float:
        return self.usd + self.reserved_usd

    @property
    def is_unknown(self) -> bool:
        return self.calls == self.unpriced_calls > 0


class DayCost(Amount):
    day: str  # The local date on which its calls began, as for the daily limits.


class ProjectCost(Amount):
    project: str


class RuntimeCost(Amount):
    runtime: str


class SessionCost(Amount):
    project: str
    session: str | None  # The last name that it had. None once it is forgotten.


class Costs(Amount):
    """This is all that one user has spent on this machine. The latest or dearest comes first."""

    limits: Limits
    today: DayCost
    by_day: tuple[DayCost, ...]
    by_project: tuple[ProjectCost, ...]
    by_runtime: tuple[RuntimeCost, ...]
    by_session: tuple[SessionCost, ...]
