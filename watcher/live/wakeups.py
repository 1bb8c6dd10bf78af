"""Finds out that files have changed, and wakes the board and the open sessions.

Each way covers what another misses. inotify is the quickest, for open sessions on Linux. File events cover all roots
on every system. Polls, spot checks and scans cover network drives, lost events, and what changes with time.
The catalog looks only at the paths that these name. A scan of everything is a rare safety net.
"""

import asyncio
import os
import stat
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing

from watcher.base.slices import finish, sliced
from watcher.base.tasks import repeating, wait_for_event
from watcher.disk.file_events import FileEvents
from watcher.disk.files import now_ms, stat_of
from watcher.disk.inotify import Inotify
from watcher.live.board import Board
from watcher.live.mirror_polls import MirrorPolls
from watcher.live.open_session import OpenSession
from watcher.live.open_sessions import OpenSessions
from watcher.live.pace import Pace
from watcher.live.spot_checks import SpotChecks
from watcher.sessions.catalog import Catalog
from watcher.sessions.liveness import Processes
from watcher.sessions.session_reader import ACTIVE_MS
from watcher.sources.roots import watched_folders
from watcher.sources.source import Entry
from watcher.storage.machines import machine_of_state

POLL_SECONDS, _QUIET_POLL_SECONDS = 0.25, 0.5
_POLLS_PER_BOARD_CHECK = 4
# Only where there is no inotify, and only while an open session is active.
_FAST_POLL_SECONDS = 0.01
_FIRST_PAGE_SECONDS = 0.4
# Each poll compares this much of what was read with the files again, shared among the open sessions.
_AUDIT_BYTES, _LEAST_AUDIT_BYTES = 2 << 20, 64 << 10
# Scans take at most this share of the time: as a backstop, and when they are all there is.
_SCAN_SHARE, _BLIND_SCAN_SHARE = 0.0002, 0.03
_MIN_SCAN_SECONDS, _LONGEST_BLIND_SECONDS = 1.0, 60.0
_MAX_KNOWN_FILES = 10_000


class Wakeups:
    def __init__(
        self, catalog: Catalog, processes: Processes, board: Board, sessions: OpenSessions, pace: Pace
    ) -> None:
        self._catalog, self._processes, self._board, self._sessions = catalog, processes, board, sessions
        self._pace = pace
        self.scanned = asyncio.Event()
        # These are called with each path that another catalog must look at, apart from the logs that have changed.
        self.path_listeners: list[Callable[[str], None]] = []
        self._events = FileEvents(lambda: watched_folders(catalog.roots), self.on_events, self._rescan, pace.sleep)
        self._spot_checks = SpotChecks(catalog, board, self._look_at)
        self._mirrors = MirrorPolls(catalog, pace, self.on_events, lambda: self._inotify.available)
        self._scan_due, self._update_due, self._catalog_lock = asyncio.Event(), asyncio.Event(), asyncio.Lock()
        self._due_paths: set[str] = set()
        self._known_files: set[str] = set()  # sessions' other files, whose growth is no news to the catalog
        sessions.generation_listeners.append(self._watch_open_folders)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with closing(Inotify(self._on_open_paths)) as self._inotify:
            polls = self._poll_round, self._fast_poll_round, *self._mirrors.rounds()
            async with repeating(self._scan_round, self._update_round, *polls, self._watch_roots):
                yield

    async def _watch_roots(self) -> None:
        # Building the watch holds the loop, so the first page goes first. A scan follows it anyway.
        await self._board.ready.wait()
        await asyncio.sleep(_FIRST_PAGE_SECONDS)
        await self._events.run()

    def _watch_open_folders(self) -> None:
        readers = (open_session.reader for open_session in self._sessions.by_id.values())
        folders = {folder for reader in readers if reader for folder in reader.existing_folders}
        self._inotify.watch(folders | self._mirrors.folders)

    def on_events(self, paths: Iterable[str]) -> None:
        owners = {path: self._catalog.owner(path) for path in paths}
        self._spot_checks.heard(owners)
        self._mirrors.hear(owners)
        if any(os.path.dirname(path) in self._processes.folders for path in owners):
            self.check_processes()
        for path, entry in owners.items():
            if entry is None:
                if os.path.dirname(path) not in self._processes.folders:
                    self._look_at(path)
                continue
            found = stat_of(path)
            if found and path == entry.path:
                entry.note(found)
            if not (found and path in self._known_files):
                self._look_at(path)
            if found and path != entry.path and stat.S_ISREG(found.st_mode):
                self._known_files.add(path)
            else:
                self._known_files.discard(path)
            self._board.touch(entry.run_id, path)
        if len(self._known_files) > _MAX_KNOWN_FILES:
            self._known_files.clear()
        self._wake_sessions(owners)

    def _on_open_paths(self, paths: Iterable[str]) -> None:
        owners = {path: self._catalog.owner(path) for path in paths}
        self._wake_sessions(owners)
        self._mirrors.hear(owners)

    def _wake_sessions(self, owners: dict[str, Entry | None]) -> None:
        named: defaultdict[OpenSession, list[str]] = defaultdict(list)
        for path, entry in owners.items():
            if entry and (open_session := self._sessions.by_id.get(entry.run_id)):
                named[open_session].append(path)
        for open_session, paths in named.items():
            open_session.notice(paths)

    def on_mirrored(self, paths: list[str]) -> None:
        """Takes the word of whoever writes another machine's mirror, which has no watch."""
        files = []
        for path in paths:
            if machine := machine_of_state(path):
                self._on_processes(self._processes.machines.scan_one(machine, is_told=True))
            else:
                files.append(path)
        self.on_events(files)

    def check_processes(self) -> None:
        self._on_processes(self._processes.scan())

    def _on_processes(self, session_ids: set[str]) -> None:
        self._board.take_machines(self._processes.machines.described())
        for session_id in session_ids:
            self._board.touch(session_id)
            if open_session := self._sessions.by_id.get(session_id):
                open_session.look()

    def _rescan(self) -> None:
        self._scan_due.set()

    def _look_at(self, path: str) -> None:
        self._due_paths.add(path)
        self._update_due.set()

    async def scan(self) -> None:
        async with self._catalog_lock:
            self.check_processes()
            moved = await finish(self._catalog.scan())
            if touched := await self._mirrors.update():
                moved |= await finish(self._catalog.update(touched))
                self.on_events(touched)
            self._announce(moved)
            self.scanned.set()

    async def find_new_logs(self) -> None:
        await finish(self._spot_checks.check_all_folders())
        self.on_events(await self._mirrors.update())
        await self._update()

    async def _update(self) -> None:
        async with self._catalog_lock:
            self._update_due.clear()
            paths, self._due_paths = self._due_paths, set()
            self._announce(await finish(self._catalog.update(paths)))

    def _announce(self, moved: set[str]) -> None:
        self._mirrors.notice_new_mirrors()
        for run_id in self._catalog.changed:
            self._board.touch(run_id)
        self._catalog.changed.clear()
        for listener in self.path_listeners:
            for path in moved:
                listener(path)

    async def _update_round(self) -> None:
        await self.scanned.wait()
        await self._update_due.wait()
        began = time.thread_time()
        await self._update()
        await asyncio.sleep(min(4 * (time.thread_time() - began), POLL_SECONDS))

    async def _scan_round(self) -> None:
        """Scans, and then rests until a scan is asked for or due. The more a scan costs, the later it is due."""
        self._scan_due.clear()
        began = time.thread_time()
        await self.scan()
        cost = time.thread_time() - began
        await asyncio.sleep(min(4 * cost, POLL_SECONDS))
        seconds = cost / _SCAN_SHARE
        if not (self._events.working or self._pace.is_resting):
            seconds = min(cost / _BLIND_SCAN_SHARE, _LONGEST_BLIND_SECONDS)
        await wait_for_event(self._scan_due, max(_MIN_SCAN_SECONDS, seconds))

    async def _poll_round(self) -> None:
        # Without events, only this finds what a subagent has written.
        for _ in range(_POLLS_PER_BOARD_CHECK // (2 if self._spot_checks.has_doubts else 1)):
            await self._pace.sleep(POLL_SECONDS if self._active() else _QUIET_POLL_SECONDS)
            self.check_processes()
            await self._look_at_open()
            await self._spot_checks.judge_mounts()
            await finish(self._spot_checks.check(self._pace.is_resting))
            await self._sessions.close_unwatched()
            self._watch_open_folders()
        self._board.touch_unsettled()

    async def _look_at_open(self) -> None:
        """Looks whether each open session has grown, has been rewritten or has gone."""
        open_sessions = list(self._sessions.by_id.values())
        async for open_session in sliced(open_sessions):
            if open_session.reader:
                open_session.reader.audit(max(_AUDIT_BYTES // len(open_sessions), _LEAST_AUDIT_BYTES))
            open_session.look()
            is_missing = open_session.reader and open_session.reader.problem == "missing"
            if is_missing and open_session.entry.run_id in self._catalog.entries:
                await finish(self._spot_checks.check_all_folders())  # it may have moved
                self._look_at(open_session.entry.path)

    async def _fast_poll_round(self) -> None:
        if self._inotify.available:
            await self._pace.sleep(2)
        else:
            await self._pace.sleep(_FAST_POLL_SECONDS if self._look_at_active() else POLL_SECONDS)

    def _look_at_active(self) -> bool:
        active = self._active()
        for open_session in active:
            open_session.look(only_for_bytes=True)
        return bool(active)

    def _active(self) -> list[OpenSession]:
        """Returns the open sessions that have a listener and have changed lately."""
        watched = (one for one in self._sessions.by_id.values() if one.listeners and one.reader)
        return [one for one in watched if now_ms() - one.session.arrived < ACTIVE_MS]
