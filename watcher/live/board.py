"""Every session's row: title, project and status, whether or not it is open."""

import asyncio
from collections.abc import Callable

from watcher.base.pausable import Work
from watcher.base.slices import finish, sliced
from watcher.disk.catalog import Entry
from watcher.disk.files import printable
from watcher.disk.listings import may_be_at_work
from watcher.disk.pinned import copy_of
from watcher.live.alerts import Alerts
from watcher.live.open_sessions import OpenSessions
from watcher.live.rows import Made, Rows
from watcher.wire.history import HistoryState, Notes, Progress
from watcher.wire.limits import STATUSES_BY_URGENCY
from watcher.wire.sessions import Listing

# Between two refreshes. Each changed row goes to every page, so many busy sessions make it longer.
_REST_SECONDS, _LONGEST_REST_SECONDS, _REST_SECONDS_PER_ROW = 0.1, 0.4, 0.01
# The first page goes first.
_KILLED_AFTER_SECONDS = 2
_SPARE_NOTES = 1000
_URGENCY = {status: rank for rank, status in enumerate(STATUSES_BY_URGENCY)}


def _state_of(row: Listing | None) -> object:
    return row and (row["status"], row["cause"], row["updated_at"])


class Board:
    def __init__(self, sessions: OpenSessions, alerts: Alerts) -> None:
        self._alerts, self._catalog, self._processes = alerts, sessions.catalog, sessions.processes
        self.rows = Rows(sessions, alerts, self.touch)
        self.ready = asyncio.Event()
        self.listeners: set[Callable[[], None]] = set()
        self.session_listeners: list[Callable[[str], None]] = []  # told when one's files or status have changed
        self.row_listeners: list[Callable[[Entry, Made], None]] = []  # told of an unsettled one at least each second
        self.history = HistoryState(revision=0, indexing=0, warning=None)
        self.runs: list[object] = []  # of swarms, each of which stands for its sessions
        self._notes: dict[str, Notes | None] = {}  # by where the CLI wrote the log
        self._rows: dict[str, Listing] = {}
        self.unsettled: set[str] = set()  # their status can change with time alone
        self._killed: set[str] = set()  # they are listed until they have been seen, however old they are
        self._touched: dict[str, set[str]] = {}  # with the paths that events named
        self._due = asyncio.Event()
        self._newest: list[Entry] | None = None
        sessions.change_listeners.append(self.touch)

    def touch(self, run_id: str, path: str = "") -> None:
        self._touched.setdefault(run_id, set()).update(filter(None, [path]))
        self._due.set()

    def touch_unsettled(self) -> None:
        if self._alerts.refresh():
            self.outdate_alerts()
        for run_id in self.unsettled:
            self.touch(run_id)

    def outdate_alerts(self) -> None:
        """A settled session's row is made again once it is asked for."""
        for run_id in self._rows:
            self.rows.outdate(run_id)
        self._rows = {run_id: row for run_id, row in self._rows.items() if run_id in self.unsettled}
        for run_id in self._rows:
            self.touch(run_id)
        self._wake_listeners()

    def take_runs(self, runs: list[object]) -> None:
        if runs != self.runs:
            self.runs = runs
            self._wake_listeners()

    def notes_of(self, entry: Entry) -> Notes | None:
        return self._notes.get(printable(entry.place))

    def take_history(self, progress: Progress) -> None:
        logs = self._catalog.by_path
        for place, notes in progress["notes"].items():
            entry = logs.get(place) or logs.get(copy_of(place))
            if entry and entry.run_id in self._rows and notes != self._notes.get(place):
                self.touch(entry.run_id)
        self._notes |= progress["notes"]
        if progress["dear_day"] != self._alerts.dear_day:
            self._alerts.dear_day = progress["dear_day"]
            self.outdate_alerts()
        if len(self._notes) > 2 * len(logs) + _SPARE_NOTES:
            self._notes = {
                place: notes for place, notes in self._notes.items() if place in logs or copy_of(place) in logs
            }
        before, warnings = self.history, progress["warnings"]
        self.history = {
            "revision": before["revision"] + progress["has_changed"],
            "indexing": progress["indexing"],
            "warning": warnings[-1] if warnings else None,
        }
        if self.history != before:
            self._wake_listeners()

    def _wake_listeners(self) -> None:
        for wake in self.listeners:
            wake()

    async def refresh_when_due(self) -> None:
        if self.ready.is_set():
            await self._due.wait()
        self._due.clear()
        has_changed, remade = await finish(self._refresh())
        self.ready.set()
        if has_changed:
            self._wake_listeners()
        await asyncio.sleep(min(max(_REST_SECONDS, remade * _REST_SECONDS_PER_ROW), _LONGEST_REST_SECONDS))

    def _refresh(self) -> Work[tuple[bool, int]]:
        """Whether anything has changed, and how many known rows. A quiet session is read only when it is asked for."""
        touched, self._touched, has_changed, remade = self._touched, {}, False, 0
        for run_id, paths in touched.items():
            entry = self._catalog.entries.get(run_id)
            before = self._rows.get(run_id)
            if entry and (before or paths or may_be_at_work(self._catalog, entry, self._processes)):
                row = yield from self._make_row(entry, paths)
                self._rows[run_id] = before if before and row == before else row
            elif not entry:
                self._rows.pop(run_id, None)
                self.rows.forget(run_id)
                self.unsettled.discard(run_id)
                self._killed.discard(run_id)
            if before is None or self._rows.get(run_id) is not before:
                self._newest, has_changed = None, True
                remade += before is not None
            if paths or before is None or _state_of(before) != _state_of(self._rows.get(run_id)):
                for tell in self.session_listeners:
                    tell(run_id)
            yield
        return has_changed, remade

    async def find_killed(self) -> None:
        """Once, after the start: an old session has no row until it is asked for."""
        await self.ready.wait()
        await asyncio.sleep(_KILLED_AFTER_SECONDS)
        async for entry in sliced([one for one in self._catalog.entries.values() if self._processes.of(one.stem)]):
            await self.row(entry)
        self._wake_listeners()
        await asyncio.Future()

    def newest(self) -> list[Entry]:
        if self._newest is None:
            self._newest = sorted(self._catalog.entries.values(), key=lambda entry: -entry.arrived)
        return self._newest

    def leading(self, limit: int) -> list[Entry]:
        """All that are live, the most urgent first, and then the newest."""
        entries, rows = self._catalog.entries, filter(None, map(self._rows.get, self.unsettled))
        live = sorted((_URGENCY.get(row["status"], len(_URGENCY)), row["run_id"]) for row in rows if row["live"])
        urgent = [entries[run_id] for _, run_id in live if run_id in entries]
        killed = filter(None, map(entries.get, sorted(self._killed)))
        return list(dict.fromkeys([*urgent, *killed, *self.newest()[:limit]]))

    async def row(self, entry: Entry) -> Listing:
        if known := self._rows.get(entry.run_id):
            return known
        made = await finish(self._make_row(entry, set()))
        return self._rows.setdefault(entry.run_id, made)  # a refresh may have made a newer one meanwhile

    def _make_row(self, entry: Entry, paths: set[str]) -> Work[Listing]:
        arrived = entry.arrived
        made = yield from self.rows.make(entry, paths, self.notes_of(entry))
        if entry.arrived != arrived:
            self._newest = None
        for tell in self.row_listeners if made.is_unsettled or entry.run_id in self.unsettled else ():
            tell(entry, made)
        (self.unsettled.add if made.is_unsettled else self.unsettled.discard)(entry.run_id)
        (self._killed.add if made.row["killed"] else self._killed.discard)(entry.run_id)
        return made.row
