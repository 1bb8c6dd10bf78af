"""The server's end of the history. Its process does all the work, so nothing here holds the event loop.

The process takes as much memory as the server, so it stays only while somebody asks for the history. At other times
one is started now and then to catch up, and is ended when it has.
"""

import asyncio
import logging
import math
import os
import time
from contextlib import suppress
from typing import Any, cast

from msgspec import to_builtins

from watcher.base.errors import WHERE_FAULTS_ARE, Refusal
from watcher.base.own_code import CodeChanged
from watcher.base.state_files import data_folder
from watcher.base.tasks import wait_for_event
from watcher.base.waits import Backoff
from watcher.base.worker import Worker, WorkerFailed
from watcher.disk.files import mtime_of
from watcher.history.database import FILE_NAME
from watcher.live.hub import Hub
from watcher.live.pace import BEAT_SECONDS
from watcher.live.touched_paths import TouchedPaths
from watcher.server.settings import Settings
from watcher.wire.history import HitDetails, Progress
from watcher.wire.requests import Note, Request

# The process starts this late so that the first page is drawn sooner, unless that page asks for the history.
_START_SECONDS = 1.5
# The rest between two steps: while a page shows figures of logs that change, and at other times.
_WATCHED_SECONDS = 2.0
_UNWATCHED_SECONDS = 5.0
# While the server rests, a step only takes up what other processes have written.
_RESTING_SECONDS = 120.0
# A page's tables sum all sessions again when they hear of a change. So with more sessions they hear less often.
_TELLING_SECONDS_PER_SESSION = 0.0005
# A process stays this long after a question. Changes that nobody asks about start one no more often than this.
_UNASKED_SECONDS = 120.0
# A new process must look at all sessions, so one is ended only where there are few.
_FEW_SESSIONS = 500
# The rest after a fault doubles from the first of these to the second.
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2.0, 300.0

log = logging.getLogger("watcher")


def _store_mtimes() -> list[int]:
    """Gives what changes when any process writes to the history."""
    return [mtime_of(os.path.join(data_folder(), FILE_NAME + suffix)) for suffix in ("", "-wal")]


class HistoryClient:
    def __init__(self, hub: Hub, settings: Settings) -> None:
        self._hub, self._settings = hub, settings
        self._worker: Worker | None = None
        self._backoff = Backoff(_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
        self._wanted = asyncio.Event()  # the next step should come at once
        self._stepped = asyncio.Event()  # the next step has ended
        self._touched = TouchedPaths(hub)  # since the last step
        self._warnings: list[str] = []
        self._was_asked = False  # since the last step
        self._last_step: float | None = None
        self._has_untold_change = False
        self._tell_at = 0.0
        self.has_all_words = False
        self._started_at = self._asked_at = -math.inf
        self._open_messages = 0
        self._has_seen_changes = False  # the latest process has, so another looks again: a title may be written later
        self._mtimes_at_end: list[int] | None = None  # of the store, from when a process was ended until the next

    def _started(self) -> Worker:
        if self._worker is None:
            self._started_at = time.monotonic()
            self._mtimes_at_end = None
            self._touched.take()  # a new process looks at everything
            settings = self._settings
            roots = (root.as_argument() for root in settings.roots)
            keeps = "keeps" if settings.keeps_history else "forgets"
            self._worker = Worker("watcher.history.worker", keeps, str(settings.stall_after_ms), *roots)
        return self._worker

    async def _send(self, message: object) -> Any:
        self._open_messages += 1
        try:
            return await self._started().answer_to(message)
        except CodeChanged as change:
            raise Refusal(str(change), "upgraded") from None
        except (WorkerFailed, OSError):
            self.close()
            raise Refusal(f"the history's process has failed; {WHERE_FAULTS_ARE}") from None
        finally:
            self._open_messages -= 1

    def hurry(self) -> None:
        self._wanted.set()

    def keep_fresh(self) -> None:
        """Notes that somebody wants the history's figures, so that for a while they follow each change."""
        self._asked_at = time.monotonic()

    @property
    def _is_in_demand(self) -> bool:
        return time.monotonic() - self._asked_at < _UNASKED_SECONDS or self._day_limit() is not None

    def _day_limit(self) -> list[object] | None:
        limit = self._hub.alerts.rules.limit("day_cost")
        return [limit, self._settings.timezone] if limit < math.inf else None

    async def keep_up(self) -> None:
        """Rests until the next step of indexing is due, and has the process take it."""
        await self._hub.board.ready.wait()
        await wait_for_event(self._wanted, _WATCHED_SECONDS if self._worker else _START_SECONDS)
        while self._needs_no_process():
            await wait_for_event(self._wanted, BEAT_SECONDS if self._hub.pace.is_resting else _WATCHED_SECONDS)
        if not (self._was_asked and self._touched):
            await wait_for_event(self._wanted, _UNWATCHED_SECONDS - _WATCHED_SECONDS if self._worker else 0)
        await self._sleep_while_resting()
        self._wanted.clear()
        self._was_asked = False
        stepped, self._stepped = self._stepped, asyncio.Event()
        try:
            await self._step()
        except Refusal as refusal:
            if refusal.code != "upgraded":  # the restart is announced by itself
                log.warning(str(refusal))
            stepped.set()
            await wait_for_event(self._wanted, self._backoff.after_failure())
        finally:
            stepped.set()

    def _needs_no_process(self) -> bool:
        if self._wanted.is_set() or self._mtimes_at_end != _store_mtimes() or self._day_limit():
            return False
        is_due = self._is_in_demand or time.monotonic() - self._started_at > _UNASKED_SECONDS
        return not (is_due and (self._touched or self._has_seen_changes))

    async def _sleep_while_resting(self) -> None:
        pace, due_at = self._hub.pace, time.monotonic() + _RESTING_SECONDS
        while self._worker and pace.is_resting and not (self._touched or self._wanted.is_set()):
            if time.monotonic() > due_at:
                return
            await pace.sleep(0)

    async def _step(self) -> None:
        self._has_seen_changes = bool(self._touched) or (self._has_seen_changes and self._worker is not None)
        touched = self._touched.take() if self._worker else []
        mtimes = _store_mtimes()
        progress: Progress = await self._send({"touched": touched, "day_limit": self._day_limit()})
        self._last_step = time.monotonic()
        self.has_all_words = progress["has_all_words"]
        if progress["is_busy"]:
            self.hurry()
        for words in progress["warnings"]:
            if words not in self._warnings:
                log.warning(words)
        self._warnings = progress["warnings"]
        self._hub.board.take_history({**progress, "has_changed": self._is_change_to_be_told(progress)})
        if self._can_end(progress):
            self.close()
            self._mtimes_at_end = _store_mtimes()
            self._has_seen_changes |= self._mtimes_at_end != mtimes  # another process may have written too

    def _can_end(self, progress: Progress) -> bool:
        # After a warning, as in the demo, the history may be only in the process's memory.
        is_on_disk = self._settings.keeps_history and not progress["warnings"]
        is_needed = progress["is_busy"] or self._has_untold_change or self._open_messages or self._is_in_demand
        return is_on_disk and not is_needed and len(self._hub.catalog.entries) <= _FEW_SESSIONS

    def _is_change_to_be_told(self, progress: Progress) -> bool:
        self._has_untold_change |= progress["has_changed"]
        was_indexing = self._hub.board.history["indexing"] is not None
        if not self._has_untold_change or (time.monotonic() < self._tell_at and not was_indexing):
            return False
        self._has_untold_change = False
        self._tell_at = time.monotonic() + len(self._hub.catalog.entries) * _TELLING_SECONDS_PER_SESSION
        return True

    async def ask(self, request: Request[Any]) -> Any:
        """Returns the process's answer, after one more step of indexing if any is due. It never waits for all steps."""
        self._was_asked = True
        self.keep_fresh()
        # A page asks again after each step, so its question must not bring on the next.
        if self._last_step is None or (self._touched and time.monotonic() - self._last_step > _WATCHED_SECONDS):
            self.hurry()
            await self._stepped.wait()
        answer = await self._send(to_builtins(request))
        if type(request) is Note:
            self._tell_at = 0.0  # a person waits to see the name or the pin
        return answer

    async def wait_for_words(self, seconds: float) -> None:
        """Gives the first index of words a moment, which is all that it needs where there are few sessions."""
        self.keep_fresh()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.has_all_words:
                    self.hurry()
                    await self._stepped.wait()

    async def hit_details(self, logs: list[str]) -> dict[str, HitDetails]:
        self.keep_fresh()
        return cast("dict[str, HitDetails]", await self._send({"hit_details": logs}))

    def close(self) -> None:
        """Ends the process. The next message starts a new one."""
        if self._worker:
            self._worker.close()
        self._worker = None
        self._last_step = None
        self.has_all_words = False
