"""Follows a session that somebody has open: it keeps the index, and turns each change into events."""

import asyncio
import functools
import logging
import time
from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from watcher.analysis.time_split import TimeSplit
from watcher.base.fields import iso
from watcher.base.memory import freeze_gc
from watcher.base.pausable import SLICE_SECONDS
from watcher.base.slices import finish, yield_to_loop
from watcher.changes.commands import Commands
from watcher.changes.files import ChangedFiles
from watcher.disk.files import now_ms
from watcher.events.stream import ChangeCursor, EventStream
from watcher.index.clock import LATEST
from watcher.index.session import Session
from watcher.index.thread import MAIN
from watcher.live.index_caching import IndexCaching
from watcher.live.ring import Ring
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower, FollowLimits
from watcher.sessions.index_cache import IndexCache
from watcher.sessions.listings import live_context
from watcher.sessions.liveness import Processes
from watcher.sessions.machines import resume_command
from watcher.sessions.read_window import ReadWindow
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry
from watcher.views.about import describe_session
from watcher.views.cards import Cards
from watcher.views.session_at import SessionAt
from watcher.wire.events import SessionUpdate, envelope
from watcher.wire.sessions import About

# A session larger than this is shown from its tail while the whole is indexed.
TAIL_FIRST_BYTES = 4 << 20
# Further behind than this, a session is opened afresh.
_WHOLE = FollowLimits(max_backlog=32 << 20, keep_open=True)
_TAIL = replace(_WHOLE, windows=(ReadWindow(main_bytes=1 << 20, agent_bytes=128 << 10, agents=12),), keep_open=False)
# A burst that takes more changes or time than this becomes one snapshot.
_BURST_CHANGES, _BURST_SECONDS = 1500, 0.25
_LIVE_CHUNK_BYTES = 32 << 10
_PROGRESS_SECONDS = 0.25
# The browser needs the processor to draw the tail before the index competes for it.
_INDEX_DELAY_SECONDS = 0.15

log = logging.getLogger("watcher")


class SessionHost(Protocol):
    """What an open session needs from the collection that holds it."""

    catalog: Catalog
    processes: Processes
    stall_after: int
    index_cache: IndexCache | None

    def session_changed(self, run_id: str) -> None: ...
    def generation_began(self) -> None: ...
    def index_dropped(self, size: int) -> None: ...


class OpenSession:
    def __init__(self, entry: Entry, host: SessionHost) -> None:
        self.entry, self._host = entry, host
        self.listeners: set[Callable[[], None]] = set()
        self.ring = Ring()
        self.stream: EventStream | None = None  # None while there is nothing consistent to show
        self.cards = Cards()
        self.time_split = TimeSplit()
        self.splitting = asyncio.Lock()  # held by the request that works on `time_split`
        self.files = ChangedFiles()
        self.commands = Commands()
        self.indexed = asyncio.Event()  # the whole session is shown, and not only its tail
        self._shown: Follower | None = None
        self._changes: ChangeCursor | None = None
        self._indexing: float | None = 0.0  # the share that is done, until all is
        self._published_about: About | None = None
        self._fault = False
        self._due = asyncio.Event()
        self._resume_command = functools.lru_cache(maxsize=1)(_resume_command)  # asked for with every change

    async def run(self) -> None:
        try:
            while True:
                try:
                    await self._open_and_follow()
                except Exception:
                    # One session's fault must not end the others.
                    log.exception("cannot follow the session %r", self.entry.run_id)
                    self._fault = True
                    self._publish([])
                    await asyncio.sleep(10)
        finally:
            if self.reader:
                self.reader.close()

    async def _open_and_follow(self) -> None:
        """Indexes the session, with its tail shown meanwhile if it is large. Then follows it until it is rewritten."""
        whole = Follower(self._host.catalog, self.entry, _WHOLE)
        if whole.reader.problem and self._shown and self.stream:
            # The log cannot be read any more, so what was shown stays.
            self._shown.reader.problem = whole.reader.problem
            self._shown.reader.outdated = True
            await self._follow(self._shown)
            return
        self.stream = None
        self.indexed.clear()
        caching = IndexCaching(self._host.index_cache, whole.reader)
        try:
            async with asyncio.TaskGroup() as tasks:
                tail_task = None
                if whole.reader.size > TAIL_FIRST_BYTES:
                    self._indexing = 0.0
                    tail = Follower(self._host.catalog, self.entry, _TAIL)
                    await finish(tail.catch_up())
                    self._show(tail)
                    tail_task = tasks.create_task(self._follow(tail))
                if not await caching.resume() and tail_task:
                    await asyncio.sleep(_INDEX_DELAY_SECONDS)
                await self._index(whole)
                if tail_task:
                    tail_task.cancel()
        except BaseException:
            whole.reader.close()
            raise
        if whole.reader.outdated:
            whole.reader.close()
            await yield_to_loop()
            return
        self._indexing = None
        self._fault = False
        self.indexed.set()
        self._show(whole)
        async with asyncio.TaskGroup() as tasks:
            saving = tasks.create_task(caching.keep())
            await self._follow(whole)
            saving.cancel()

    async def _index(self, whole: Follower) -> None:
        """Reads the whole session in slices, and publishes its progress now and then."""
        reader = whole.reader
        published_at = time.monotonic()
        while not reader.read(2 * SLICE_SECONDS):
            if time.monotonic() - published_at > _PROGRESS_SECONDS:
                published_at = time.monotonic()
                self._indexing = round(1 - reader.backlog / reader.size, 2)
                self._publish([])
                freeze_gc()
                whole.look()
                if reader.outdated:
                    return
            await yield_to_loop()
        # The tail has moved on meanwhile, and no card that it showed may go missing.
        whole.look(self.reader.paths.values() if self.reader else ())
        await finish(whole.catch_up())

    async def _follow(self, follower: Follower) -> None:
        while not follower.is_stale:
            if follower.reader.is_behind:
                await self._read_on(follower)
            else:
                self._due.clear()
                await self._due.wait()
                if not follower.reader.is_behind:
                    self._publish_changes(follower)

    async def _read_on(self, follower: Follower) -> None:
        """Reads what is new and publishes it change by change. If that turns out to be a burst, a snapshot follows."""
        changes, seconds = 0, 0.0
        while changes < _BURST_CHANGES and seconds < _BURST_SECONDS:
            began = time.thread_time()
            is_done = follower.reader.read(0, _LIVE_CHUNK_BYTES)
            changes += self._publish_changes(follower)
            if is_done:
                return
            seconds += time.thread_time() - began
            await yield_to_loop()
        self.stream = None
        await finish(follower.catch_up())
        self._show(follower)

    def _show(self, follower: Follower) -> None:
        """Begins a new generation of events, so every client gets a snapshot of what this follower has read."""
        if self._shown is not follower:
            if self.reader:
                self.reader.close()
                self._host.index_dropped(0 if self.session.partial else self.size)
            self._shown = follower
        self.cards = Cards()
        self.time_split = TimeSplit()
        self._changes = ChangeCursor(self.session)
        self.stream = EventStream(self.moment(), self.cards)
        self.ring = Ring()
        self._publish([])
        self._announce()
        self._host.generation_began()

    def _publish_changes(self, follower: Follower) -> int:
        """Publishes the events for what has been read since the last call, and returns the number of changes."""
        assert self.stream and self._changes
        follower.reader.settle()
        growth = self._changes.take()
        if growth is None or len(growth.changes) > _BURST_CHANGES:  # one record can make that many
            self._show(follower)
            return 0
        self._publish(self.stream.advance(self.moment(), growth.changes, growth.threads))
        return len(growth.changes)

    def _publish(self, updates: list[SessionUpdate]) -> None:
        """Adds the updates to the ring, and one more if the facts about the session have changed."""
        about = self.about()
        if about != self._published_about:
            self._published_about = about
            updates.append(("session", MAIN, about))
        if updates:
            now = iso(now_ms())
            for update in updates:
                self.ring.add(envelope(update, self.entry.run_id, now))
            self._announce()

    def _announce(self) -> None:
        for wake in self.listeners:
            wake()
        self._host.session_changed(self.entry.run_id)

    def notice(self, paths: list[str]) -> None:
        """Takes in the news that these files have changed."""
        if self.reader:
            self.reader.notice(paths)
            self._due.set()

    def look(self, only_for_bytes: bool = False) -> None:
        """Looks whether the files have grown. Unless `only_for_bytes`, it also lets a stall or a quiet end be seen."""
        self.entry = self._host.catalog.entries.get(self.entry.run_id, self.entry)
        if self._shown:
            self._shown.look()
            if self._shown.reader.is_behind or not only_for_bytes:
                self._due.set()

    @property
    def reader(self) -> SessionReader | None:
        return self._shown.reader if self._shown else None

    @property
    def size(self) -> int:
        return self.reader.size if self.reader else 0

    @property
    def session(self) -> Session:
        assert self._shown
        return self._shown.reader.session

    def moment(self, at: int = LATEST) -> SessionAt:
        live = live_context(self.entry, self._host.processes) if at == LATEST else None
        return SessionAt(self.session, at, live, self._host.stall_after)

    def about(self) -> About:
        reader = self.reader
        run_id = self.entry.run_id
        session = reader.session if reader else Session(self.entry.source.dialect)
        about = describe_session(session, run_id)
        entries = self._host.catalog.entries
        processes = self._host.processes
        successors = processes.machines.successors() if self.entry.key.machine else processes.successors
        earlier = (before for before, after in successors.items() if after == run_id and before in entries)
        if self._fault:
            about["problem"] = "fault"
        elif reader and reader.problem:
            about["problem"] = reader.problem
        about["indexing"] = self._indexing
        about["successor"] = successor if (successor := successors.get(run_id)) in entries else None
        about["predecessor"] = next(earlier, None)
        about["machine"] = self.entry.key.machine
        about["kept"] = self.entry.is_kept
        about["resume_command"] = self._resume_command(self.entry, session.cwd, self.entry.path)
        return about

    def opening(self) -> list[SessionUpdate]:
        assert self.stream
        return [*self.stream.opening(), ("session", MAIN, self.about())]


def _resume_command(entry: Entry, cwd: str, _path: str) -> str | None:
    """The path is only here so that a cache of this notices when the log has moved."""
    return resume_command(entry, cwd)
