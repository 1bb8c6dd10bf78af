"""Follows a session's files: reads on as they grow, and starts again where reading on would be wrong or slow."""

import math
from collections.abc import Iterable

from msgspec import Struct

from watcher.base.pausable import SLICE_SECONDS, Work
from watcher.sessions.catalog import Catalog
from watcher.sessions.session_reader import ReadWindow, SessionReader
from watcher.sources.source import Entry


class Reach(Struct, frozen=True):
    """How much of a session is followed. The default is all of it."""

    windows: tuple[ReadWindow, ...] = ()  # a wider one is read only where the one before held no step
    max_backlog: float = math.inf
    max_growth: float = math.inf  # for each file
    keep_open: bool = False  # so that the log can still be read once it is deleted


class Follower:
    def __init__(self, catalog: Catalog, entry: Entry, reach: Reach) -> None:
        self._catalog, self._reach = catalog, reach
        self._open(entry, reach.windows)

    def _open(self, entry: Entry, windows: tuple[ReadWindow, ...]) -> None:
        self._windows = windows
        self.reader = SessionReader(entry, windows[0] if windows else None, self._reach.keep_open)

    def look(self, paths: Iterable[str] = ()) -> None:
        """Find out what is new, also in a log that has moved. `paths`: those that events named."""
        reader = self.reader
        reader.entry = self._catalog.entries.get(reader.entry.run_id, reader.entry)
        reader.notice(paths)
        reader.look()

    @property
    def is_stale(self) -> bool:
        """A log that is gone stays as it was last seen, until it is back."""
        reader, reach = self.reader, self._reach
        has_outgrown = reach.max_growth < math.inf and reader.growth > reach.max_growth * len(reader.paths)
        return not reader.problem and (reader.outdated or has_outgrown or reader.backlog > reach.max_backlog)

    def catch_up(self) -> Work[None]:
        """Read all that has been seen."""
        while True:
            reader, windows = self.reader, self._windows
            while not reader.read(SLICE_SECONDS):
                yield
            if len(windows) < 2 or reader.session.main.nodes or reader.entry.stamp.size <= windows[0].main_bytes:
                return
            self._open(reader.entry, windows[1:])

    def follow(self, paths: Iterable[str] = ()) -> Work[bool]:
        """Look, and catch up. True if that took a new reader."""
        before = self.reader
        self.look(paths)
        if self.is_stale:
            before.close()
            self._open(before.entry, self._reach.windows)
        yield from self.catch_up()
        return self.reader is not before
