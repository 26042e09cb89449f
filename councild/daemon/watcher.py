"""A watcher reduces each file event to a session's name, and passes that on to `changes`."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from councild.platform import disk
from councild.store.folder import COUNCIL, NOT_SESSIONS

log = logging.getLogger(__name__)

# Reading a file makes none of these.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent,
    events.FileDeletedEvent, events.DirCreatedEvent, events.DirMovedEvent,
    events.DirDeletedEvent, events.EventsLostEvent,
]  # fmt: skip

disk.hasten_events()


class Watcher(events.FileSystemEventHandler):
    def __init__(self, project: Path, changed: Callable[[str | None], object]) -> None:
        """`changed` is called from another thread, with None when any session may have changed."""
        self._root = project / COUNCIL
        self._changed = changed
        self._observer = Observer()
        self._observer.start()
        self._inode: int | None = None
        self._has_gaps = False

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.EventsLostEvent):
            self._has_gaps = True  # A folder made meanwhile may have no watch of its own.
            return
        for path in filter(None, (event.src_path, event.dest_path)):
            inside = os.fsdecode(path).removeprefix(str(self._root))
            name = inside.lstrip(os.sep).partition(os.sep)[0]
            if name not in NOT_SESSIONS:
                # Watchdog can lose a folder as it goes into a new one, such as the archive.
                self._has_gaps |= event.is_directory and path == event.dest_path
                self._changed(name or None)

    def is_blind(self) -> bool:
        """A `.council` that was removed or renamed, as by `git checkout`, is watched in vain."""
        alive = all(emitter.is_alive() for emitter in self._observer.emitters)
        return self._has_gaps or self._inode != self._root_inode() or not alive

    def _root_inode(self) -> int | None:
        try:
            return self._root.lstat().st_ino
        except OSError:
            return None

    def renew(self) -> None:
        self._observer.unschedule_all()
        self._has_gaps, self._inode = False, self._root_inode()
        if self._inode is None or disk.is_link(self._root):
            return
        try:
            self._observer.schedule(self, str(self._root), recursive=True, event_filter=_EVENTS)
        except OSError as error:
            self._observer.unschedule_all()
            log.warning(
                "%s cannot be watched (%s); only the sweep will see changes.", self._root, error
            )

    def stop(self) -> None:
        self._observer.stop()
        self._observer.join()
