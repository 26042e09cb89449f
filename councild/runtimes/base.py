"""The seam between the daemon and whatever answers a prompt.

An attempt is named by its scratch folder, which the daemon creates, and removes once the result is
in the ledger. A runtime never retries and never raises for a provider's failure: it reports a
`Result` with a fault, and the planner decides what happens next.
"""

from pathlib import Path
from typing import Protocol

from councild.model.call import Call, Result


class Runtime(Protocol):
    async def start(self, attempt: Path, call: Call) -> None:
        """Make sure the attempt has started. A second call does nothing."""

    async def inspect(self, attempt: Path) -> Result:
        """Wait for the result, even of an attempt that an earlier daemon started.

        One that left no trace is `lost`. Cancelling this wait leaves the attempt running.
        """

    async def cancel(self, attempt: Path) -> None:
        """End the attempt and nothing else. `inspect` then reports it as `cancelled`."""
