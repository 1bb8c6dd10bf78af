"""Finds changes without file events, which Docker Desktop, WSL and NFS never give for another machine's writes.

A scan of everything is too slow to repeat every second. So this asks after the live and the latest sessions every time,
and after the other logs and the projects' folders in turn.
"""

import asyncio
import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice

from watcher.base.days import DAY_MS
from watcher.base.pausable import Work
from watcher.disk.files import mtime_of, now_ms, stat_of
from watcher.disk.mounts import maybe_silent
from watcher.live.board import Board
from watcher.sessions.catalog import Catalog
from watcher.sessions.known_paths import KnownPaths
from watcher.sources.source import Entry

# What the turns may take of each poll: where events come, and where they may not, with the server awake and at rest.
_TRUSTING_SECONDS, _DOUBTING_SECONDS, _RESTING_SECONDS = 0.0002, 0.02, 0.001
# One of the latest logs is asked after every time if it has changed within so long, and may give no event.
_LATELY_MS = DAY_MS
# A local folder is doubted for this long once a change in it was found without an event.
_DOUBT_SECONDS = 600
_MAX_UNWRITTEN = 32


class SpotChecks:
    def __init__(self, catalog: Catalog, board: Board, look_at: Callable[[str], None]) -> None:
        self._catalog, self._board, self._look_at = catalog, board, look_at
        self._paths: KnownPaths | None = None  # those whose mounts have been judged
        self._judged: set[str] = set()
        # The top folders that may give no events, each with the time at which that doubt ends, unless an event ends it.
        self._doubted_until: dict[str, float] = {}
        self._own_tops: list[str] = []
        self._logs: deque[str] = deque()
        self._folders: deque[str] = deque()

    @property
    def has_doubts(self) -> bool:
        return bool(self._doubted_until)

    async def judge_mounts(self) -> None:
        paths = self._catalog.paths
        if paths is not self._paths:
            self._paths = paths
            self._own_tops = [top for top, root in paths.tops.items() if root.machine is None]
            if new := paths.tops.keys() - self._judged:
                self._judged |= new
                self._doubted_until |= dict.fromkeys(await asyncio.to_thread(maybe_silent, new), math.inf)

    def heard(self, paths: Iterable[str]) -> None:
        for path in paths if self.has_doubts else ():
            self._doubted_until.pop(self._catalog.paths.top_of(path) or "", None)

    def check(self, is_resting: bool) -> Work[None]:
        catalog = self._catalog
        self._doubted_until = {top: end for top, end in self._doubted_until.items() if end > time.monotonic()}
        live = [entry for run_id in self._board.unsettled if (entry := catalog.entries.get(run_id))]
        likely = {*live, *self._latest()}
        for entry in likely:
            self._check_log(entry)
            yield
        for folder in {*self._own_tops, *(os.path.dirname(entry.path) for entry in likely)}:
            self._check_folder(folder)
            yield
        self._check_unwritten()
        seconds = _TRUSTING_SECONDS
        if self.has_doubts:
            seconds = _RESTING_SECONDS if is_resting else _DOUBTING_SECONDS
        self._folders = self._folders or deque(catalog.paths.folders)
        yield from _in_turn(self._folders, self._check_folder, seconds)
        self._logs = self._logs or deque(catalog.by_path)
        yield from _in_turn(self._logs, lambda path: self._check_log(catalog.by_path.get(path)), seconds)

    def check_all_folders(self) -> Work[None]:
        """Finds every log that has come, gone or moved."""
        self._check_unwritten()
        for folder in list(self._catalog.paths.folders):
            self._check_folder(folder)
            yield

    def _latest(self) -> list[Entry]:
        since = now_ms() - _LATELY_MS
        sources = (source for source in self._catalog.sources.values() if source.holds_logs_open or self.has_doubts)
        return [entry for source in sources for entry in source.latest if entry.arrived > since]

    def _check_log(self, entry: Entry | None) -> None:
        if entry is None:
            return
        found = stat_of(entry.path)
        if found is None:
            self._look_at(entry.path)
        elif entry.note(found):
            self._board.touch(entry.run_id, entry.path)
            self._look_at(entry.path)
            if top := self._catalog.paths.top_of(entry.path):
                self._doubted_until.setdefault(top, time.monotonic() + _DOUBT_SECONDS)

    def _check_folder(self, folder: str) -> None:
        if (known := self._catalog.paths.folders.get(folder)) and known.mtime != mtime_of(folder):
            self._look_at(folder)

    def _check_unwritten(self) -> None:
        for source in self._catalog.sources.values():
            for path, size in islice(reversed(source.found.unwritten.items()), _MAX_UNWRITTEN):
                if (found := stat_of(path)) and found.st_size != size:
                    self._look_at(path)


def _in_turn(paths: deque[str], check: Callable[[str], None], seconds: float) -> Work[None]:
    """Takes paths from the queue and checks them, until the time is used up."""
    while paths and seconds > 0:
        began = time.perf_counter()
        check(paths.popleft())
        seconds -= time.perf_counter() - began
        yield
