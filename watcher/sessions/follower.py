"""Follows a session's files: reads on as they grow, and starts again where reading on would be wrong or slow."""

import math
from collections.abc import Iterable

from msgspec import Struct

from watcher.base.pausable import SLICE_SECONDS, Work
from watcher.sessions.catalog import Catalog
from watcher.sessions.read_window import ReadWindow
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry


class FollowLimits(Struct, frozen=True):
    """These limits say how much of a session is read, and when reading starts again. By default there are none."""

    windows: tuple[ReadWindow, ...] = ()  # a wider one is read only where the one before held no step
    max_backlog: float = math.inf  # with more unread bytes than this, a new reader starts
    max_growth: float = math.inf  # so it does once the files have gained this many bytes each, on average
    keep_open: bool = False  # so that the log can still be read once it is deleted


class Follower:
    """A follower holds the current reader of a session, and replaces it when it is stale."""

    def __init__(self, catalog: Catalog, entry: Entry, limits: FollowLimits) -> None:
        self._catalog = catalog
        self._limits = limits
        self._open(entry, limits.windows)

    def _open(self, entry: Entry, windows: tuple[ReadWindow, ...]) -> None:
        self._windows = windows
        self.reader = SessionReader(entry, windows[0] if windows else None, self._limits.keep_open)

    def look(self, paths: Iterable[str] = ()) -> None:
        """Finds out what is new, also in a log that has moved. `paths` are those that events have named."""
        reader = self.reader
        reader.entry = self._catalog.entries.get(reader.entry.run_id, reader.entry)
        reader.notice(paths)
        reader.look()

    @property
    def is_stale(self) -> bool:
        """Tells whether a new reader is needed. A log that is gone stays as it was last seen, until it is back."""
        reader = self.reader
        limits = self._limits
        if reader.problem:
            return False
        has_outgrown = limits.max_growth < math.inf and reader.growth > limits.max_growth * len(reader.paths)
        return reader.outdated or has_outgrown or reader.backlog > limits.max_backlog

    def catch_up(self) -> Work[None]:
        """Reads all that has been seen, and widens the window for as long as it holds no step."""
        while True:
            reader = self.reader
            windows = self._windows
            while not reader.read(SLICE_SECONDS):
                yield
            is_widest = len(windows) < 2
            if is_widest or reader.session.main.nodes or reader.entry.stamp.size <= windows[0].main_bytes:
                return
            self._open(reader.entry, windows[1:])

    def follow(self, paths: Iterable[str] = ()) -> Work[bool]:
        """Looks and catches up, and tells whether that took a new reader."""
        before = self.reader
        self.look(paths)
        if self.is_stale:
            before.close()
            self._open(before.entry, self._limits.windows)
        yield from self.catch_up()
        return self.reader is not before
