"""Holds the sessions that are open. Each has a task, which ends a while after its last listener has left."""

import asyncio
import time
from collections.abc import Callable

from watcher.base.memory import release_memory
from watcher.base.tasks import cancel_all
from watcher.live.open_session import OpenSession
from watcher.sessions.catalog import Catalog
from watcher.sessions.index_cache import IndexCache
from watcher.sessions.liveness import Processes

# A closed session is kept this long, so that a reload need not index it again.
LINGER_SECONDS = 5.0
# Memory is given back once indexes of this much log have been dropped.
_GARBAGE_BYTES = 4 << 20


class OpenSessions:
    def __init__(self, catalog: Catalog, processes: Processes, stall_after: int, keeps: bool) -> None:
        self.catalog, self.processes, self.stall_after = catalog, processes, stall_after
        self.index_cache = IndexCache() if keeps else None
        self.by_id: dict[str, OpenSession] = {}
        self.change_listeners: list[Callable[[str], None]] = []
        self.generation_listeners: list[Callable[[], None]] = []
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._unwatched_since: dict[str, float] = {}  # of the sessions without a listener
        self._garbage = 0  # the size of the logs whose indexes were dropped since memory was last given back

    def open(self, run_id: str) -> OpenSession | None:
        """Returns the session, which it opens if need be, or None if the catalog does not know it."""
        if run_id not in self.by_id and (entry := self.catalog.entries.get(run_id)):
            open_session = self.by_id[run_id] = OpenSession(entry, self)
            self._tasks[run_id] = asyncio.create_task(open_session.run())
        self._unwatched_since.pop(run_id, None)
        return self.by_id.get(run_id)

    def session_changed(self, run_id: str) -> None:
        for listener in self.change_listeners:
            listener(run_id)

    def generation_began(self) -> None:
        for listener in self.generation_listeners:
            listener()

    def index_dropped(self, size: int) -> None:
        self._garbage += size

    async def close_unwatched(self) -> None:
        """Closes the sessions that have had no listener for a while, and gives their memory back."""
        now = time.monotonic()
        unwatched = [run_id for run_id, open_session in self.by_id.items() if not open_session.listeners]
        self._unwatched_since = {run_id: self._unwatched_since.get(run_id, now) for run_id in unwatched}
        if closing := [run_id for run_id in unwatched if now - self._unwatched_since[run_id] >= LINGER_SECONDS]:
            self._garbage += sum(self.by_id.pop(run_id).size for run_id in closing)
            await cancel_all([self._tasks.pop(run_id) for run_id in closing])
        # This must come at once: whatever is made before it lands among the garbage, and pins its pages.
        if self._garbage > _GARBAGE_BYTES:
            await asyncio.sleep(0)
            self._garbage = 0
            release_memory()

    async def close_all(self) -> None:
        await cancel_all(self._tasks.values())
