"""This module convenes recurring councils. Each is a new session that follows the last decided.

No timer is set. The ledger marks how far each schedule has been kept, and every tick holds the
next time after that mark against the clock. So any downtime, however long, leaves one sitting due.
"""

import logging
import os
import re
import sqlite3
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from councild.client import threads, writing
from councild.daemon import projects
from councild.documents import request as requests
from councild.documents import text
from councild.engine.services import Services
from councild.model import english
from councild.model.base import Problem, slug
from councild.model.config import Schedule
from councild.model.session import CHAIR, CONTEXT
from councild.project.repository import checkout
from councild.store import folder, search
from councild.store.folder import COUNCIL, Address

log = logging.getLogger(__name__)

TRY_AGAIN = 60.0  # Seconds, after a sitting could not be written.
_DUE = "\n\n## Sitting\n\nThis one was due on "


def next_time(cron: str, after: float) -> datetime | None:
    """Return the next time that is due, in local time."""
    from apscheduler.triggers.cron import CronTrigger

    try:
        trigger = CronTrigger.from_crontab(cron)
    except LookupError:
        raise Problem("the time zone is unknown. Set TZ to a name such as Europe/Paris.") from None
    start = datetime.fromtimestamp(int(after) + 1, trigger.timezone)
    due: datetime | None = trigger.get_next_fire_time(None, start)
    return due


class Calendar:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._projects = {s: Path(s.project).resolve() for s in services.config.schedules}
        self._wake_at: dict[Schedule, float] = {}
        self._homeless: set[Schedule] = set()

    def tick(self, served: Collection[Path]) -> None:
        now = self._services.clock()
        for schedule, named in self._projects.items():
            if now < self._wake_at.get(schedule, now):
                continue
            try:
                project = projects.locate(self._services.ledger, named)
                if self._has_home(schedule, project) and project in served:
                    self._wake_at[schedule] = self._keep(schedule, project, now)
            except (Problem, OSError, sqlite3.Error) as problem:
                log.error("The schedule %s cannot sit in %s: %s", schedule.name, named, problem)
                self._wake_at[schedule] = now + TRY_AGAIN

    def _has_home(self, schedule: Schedule, project: Path) -> bool:
        if os.path.isdir(project):
            self._homeless.discard(schedule)
        elif schedule not in self._homeless:
            self._homeless.add(schedule)
            log.error(
                "The schedule %s cannot sit, since %s is not a folder. What is due stays due. "
                "If the project has moved, change the schedule's `project`.",
                schedule.name,
                project,
            )
        return schedule not in self._homeless

    def _mark(self, schedule: Schedule) -> str:
        """Name its mark. A schedule whose `project` was corrected takes the old one over."""
        ledger, named = self._services.ledger, self._projects[schedule]
        prefix = f"schedule {slug(schedule.name)} "
        others = {at for s, at in self._projects.items() if slug(s.name) == slug(schedule.name)}
        for path, kept in ledger.marks(prefix).items():
            has_moved = not os.path.isdir(path) or Path(path).resolve() == named
            if kept and has_moved and Path(path) not in others:
                ledger.set_mark(f"{prefix}{named}", ledger.mark(f"{prefix}{named}") or kept)
                ledger.set_mark(f"{prefix}{path}", "")
        return f"{prefix}{named}"

    def _keep(self, schedule: Schedule, project: Path, now: float) -> float:
        """Convene the sitting that is due, if one is. Return when the next will be."""
        ledger, mark = self._services.ledger, self._mark(schedule)
        kept_until, _, cron = (ledger.mark(mark) or "").partition(" ")
        # Nothing was missed by a schedule that is new, has new times, or had its clock put back.
        if cron == schedule.cron and float(kept_until) <= now:
            due = next_time(cron, float(kept_until))
            if due is None or now < due.timestamp():
                return _seconds(due)
            _convene(self._services, schedule, project, due)
        ledger.set_mark(mark, f"{now} {schedule.cron}")
        return _seconds(next_time(schedule.cron, now))


def _seconds(due: datetime | None) -> float:
    return due.timestamp() if due else float("inf")


def _convene(services: Services, schedule: Schedule, project: Path, due: datetime) -> None:
    """The name comes from the mark, so a crash before the mark moves finds this sitting again."""
    address = Address(project, f"{due:%Y-%m-%d}-{slug(schedule.name)}-{due:%H%M}")
    if operation := checkout.operation(project):
        raise Problem(f"git is in the middle of {operation.name}. It sits once that has ended.")
    if address.context_file():
        return
    keys, body = text.split(schedule.context)
    body = f"{body.strip()}{_DUE}{due:%Y-%m-%d at %H:%M}."
    if last := _last_decided(schedule, address):
        keys = {key: value for key, value in keys.items() if slug(key) != "follows"}
        keys["follows"] = last
        asked = requests.read(schedule.context)
        if english.mode_of(asked) == "research":
            carried = threads.on_schedule(
                services, Address(project, last).or_archived(), asked, body
            )
            if carried is None:
                log.info("The schedule %s has nothing open or new since %s.", schedule.name, last)
                return
            keys, body = keys | carried[0], carried[1]
    front = f"---\n{text.dump(keys)}---\n\n" if keys else ""
    writing.create(services, address, {CONTEXT: f"{front}{body}\n".encode()})
    log.info("The schedule %s convened %s.", schedule.name, address.path)


def _last_decided(schedule: Schedule, new: Address) -> str | None:
    pattern = re.compile(rf"\d{{4}}-\d\d-\d\d-{re.escape(slug(schedule.name))}-\d{{4}}")
    for each in sorted(folder.all_folders(new.project), key=lambda each: each.bare, reverse=True):
        is_earlier = pattern.fullmatch(each.bare) and each.bare < new.name
        if is_earlier and search.read(new.project, f"{COUNCIL}/{each.name}/{CHAIR}"):
            return each.bare
    return None
