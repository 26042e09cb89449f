"""The journal logs a line for each change in a session, and sums all of them up for systemd."""

import logging
from collections import Counter

from councild.daemon.projects import Projects
from councild.engine.loop import Loop
from councild.model.base import count
from councild.model.report import Report
from councild.store.folder import Address

log = logging.getLogger(__name__)

_BAD = ("invalid", "partial", "no-quorum", "over-budget")


class Journal:
    def __init__(self, loop: Loop, projects: Projects) -> None:
        self._loop, self._projects = loop, projects
        self._said: dict[Address, str] = {}
        self._open: dict[Address, str] = {}
        loop.listeners.append(self._note)

    def _note(self, address: Address, _: str | None, report: Report) -> None:
        where = f"{address.project}: " if len(self._projects.wanted) > 1 else ""
        line = " ".join(f"{where}{address.name}: {report.status}. {report.reason}".split())
        if self._said.get(address) != line:
            self._said[address] = line
            log.log(logging.WARNING if report.status in _BAD else logging.INFO, "%s", line)
        if report.status in ("decided", "cancelled"):
            self._open.pop(address, None)
        else:
            self._open[address] = report.status

    def summary(self) -> str:
        # A session that is deleted gives no last report. Only one with no signature can be gone.
        for address in [at for at in self._open if not self._loop.signatures.get(at)]:
            if not address.context_file():
                del self._open[address], self._said[address]
        projects, statuses = len(self._projects.held), Counter(self._open.values())
        councils = ", ".join(f"{number} {status}" for status, number in sorted(statuses.items()))
        return f"Serving {count(projects, 'project')}: {councils or 'idle'}"
