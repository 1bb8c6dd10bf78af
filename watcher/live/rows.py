"""Makes one session's row on the board. What takes long is left to a task of its own, which has the row made again."""

import asyncio
import time
from collections.abc import Callable

from msgspec import Struct, field

from watcher.analysis.board_row import figures_of
from watcher.analysis.receipt import receipt_at
from watcher.analysis.spend import idle_cache
from watcher.base.pausable import Work
from watcher.base.slices import finish
from watcher.changes.files import ChangedFiles
from watcher.live.alerts import Alerts
from watcher.live.followers import Followers
from watcher.live.open_sessions import OpenSessions
from watcher.pricing.rates import Tariff
from watcher.sessions.kept_rows import kept_row
from watcher.sessions.listings import is_recent, moment_now
from watcher.sessions.machines import resume_command
from watcher.sessions.rows import listing_of
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry
from watcher.views.session_at import UNFINISHED, SessionAt
from watcher.views.status import Status, session_status
from watcher.wire.alerts import Alert
from watcher.wire.history import Notes
from watcher.wire.limits import RECEIPT_LISTED
from watcher.wire.receipts import Receipt
from watcher.wire.sessions import Figures, Killed, Listing, Terminal

# Counts and alerts go through all agents, so a busy session has them worked out no more often than this.
_RECOUNT_SECONDS = 0.5
# The search for alerts may hold a row up for this long. It then goes on later, and sessions take turns at that.
_SEARCH_SECONDS, _TURN_SECONDS = 0.005, 0.2
# What was left for later waits this long, so that the page is drawn first.
_START_SECONDS = 0.3
# A terminal is looked up again after this long, since a tmux window can be renamed or moved.
_TERMINAL_FRESH_SECONDS = 30
_MAX_TERMINALS = 500


class BuiltRow(Struct):
    """A row, with what it was made from."""

    row: Listing
    moment: SessionAt
    status: Status
    is_unsettled: bool  # its status can change with time alone
    is_provisional: bool  # of a tail, while the whole is on its way


class _Counted(Struct):
    """A session's figures and alerts, which take long to work out, and when that was last done."""

    state: object = None  # they hold for as long as this is the same
    status: str = ""
    time: float = 0
    figures: Figures | None = None
    receipt: Receipt | None = None
    alerts: list[Alert] = []
    files: ChangedFiles = field(default_factory=ChangedFiles)


class _Terminals:
    """The terminals of the live sessions, by process id. A row never waits for one to be looked up."""

    def __init__(self) -> None:
        self._terminals: dict[int, Terminal] = {}
        self._looked_up_at: dict[int, float] = {}

    def of(self, pid: int) -> Terminal:
        return self._terminals.get(pid) or {"pid": pid, "tty": None, "tmux": None}

    def is_due(self, pid: int) -> bool:
        return pid not in self._terminals or time.monotonic() - self._looked_up_at[pid] > _TERMINAL_FRESH_SECONDS

    async def look_up(self, pid: int) -> None:
        from watcher.sessions.terminals import terminal_of  # with psutil, which a start can do without

        if len(self._terminals) > _MAX_TERMINALS:
            self._terminals.clear()
            self._looked_up_at.clear()
        self._looked_up_at[pid] = time.monotonic()
        self._terminals[pid] = await asyncio.to_thread(terminal_of, pid)


class Rows:
    def __init__(self, sessions: OpenSessions, alerts: Alerts, touch: Callable[[str], None]) -> None:
        self._prices = alerts.prices
        self._sessions, self._alerts, self._touch = sessions, alerts, touch
        self._followers = Followers(sessions.catalog)
        self._terminals = _Terminals()
        self.additions: list[Callable[[Listing, SessionAt], None]] = []  # each may change a row as it is made
        self._counted: dict[str, _Counted] = {}
        self._unfinished: dict[str, None] = {}
        self._unpriced: set[str] = set()  # idle sessions whose next message has no price yet
        self._due = asyncio.Event()

    def forget(self, run_id: str) -> None:
        self._followers.drop(run_id)
        self._counted.pop(run_id, None)
        self._unpriced.discard(run_id)

    def outdate(self, run_id: str) -> None:
        """Has the session's figures and alerts worked out again with its next row."""
        if counted := self._counted.get(run_id):
            counted.state = None
            counted.time = 0

    def _leave_for_later(self, run_id: str) -> None:
        self._unfinished[run_id] = None
        self._due.set()

    def of_copy(self, entry: Entry, notes: Notes | None) -> Listing | None:
        """Gives the row of a kept session without reading its copy, or None for any other session.

        Pinned sessions are few, so theirs are read like logs, and have their alerts too.
        """
        is_pinned = notes and notes["pinned"]
        row = kept_row(entry) if entry.is_kept and not is_pinned else None
        if row:
            self.forget(entry.run_id)
            if notes:
                _add_notes(row, notes, is_partial=True)
        return row

    def make(self, entry: Entry, paths: set[str], notes: Notes | None) -> Work[BuiltRow]:
        """Makes a row from the open session's index, or else from the board's own reader."""
        sessions = self._sessions
        run_id = entry.run_id
        if (open_session := sessions.by_id.get(run_id)) and open_session.stream and open_session.reader:
            self._followers.drop(run_id)
            reader = open_session.reader
            moment = open_session.moment()
            status = open_session.stream.tracker.status
        else:
            reader = yield from self._followers.read(entry, paths)
            moment = moment_now(reader, sessions.processes, sessions.stall_after)
            status = session_status(moment)
        entry.arrived = max(entry.arrived, reader.session.arrived)
        row = listing_of(entry, reader, moment, status)
        if notes:
            _add_notes(row, notes, is_partial=reader.session.partial)
        if row["cause"] == "died" and moment.process and not moment.process.alive:
            row["killed"] = self._killed(entry, moment)
        has_room = open_session or self._followers.has_room or status.status in UNFINISHED
        is_unsettled = bool(has_room) and is_recent(entry, sessions.processes)
        # A tail is quick, and a settled session's reader is about to go.
        if self._followers.has_tail(run_id) or not (is_unsettled or open_session):
            yield from self._alerts.catch_up(moment)
        counted = yield from self._count(entry, moment, row)
        row["figures"], row["alerts"], row["receipt"] = counted.figures, counted.alerts, counted.receipt
        if row["live"] and row["status"] in ("done", "needs_you"):
            row["cache"] = idle_cache(moment, self._prices.known)
            if self._prices.can_look_up(_last_tariffs(moment)):
                self._unpriced.add(run_id)
                self._leave_for_later(run_id)
        if pid := _pid_of(moment):
            row["terminal"] = self._terminals.of(pid)
        for add in self.additions:
            add(row, moment)
        if not is_unsettled:
            self._followers.drop(run_id)
            if not open_session:
                self._counted.pop(run_id, None)
        elif (pid and self._terminals.is_due(pid)) or (not open_session and self._followers.can_widen(run_id)):
            self._leave_for_later(run_id)
        is_provisional = reader.session.partial and bool(open_session or self._followers.can_widen(run_id))
        return BuiltRow(row, moment, status, is_unsettled, is_provisional)

    def _killed(self, entry: Entry, moment: SessionAt) -> Killed | None:
        """Returns the notice that the session was killed, or None once that has been seen."""
        nodes = moment.session.main.nodes
        key = f"killed {nodes[-1].key if nodes else 0}"  # another death of the same session has another
        if self._alerts.is_dismissed(entry, key):
            return None
        command = resume_command(entry, moment.session.cwd)
        return {"id": key, "resume_command": command}

    def _count(self, entry: Entry, moment: SessionAt, row: Listing) -> Work[_Counted]:
        """Returns the session's figures and alerts, worked out again if it has changed and that is due."""
        session = moment.session
        now = time.monotonic()
        counted = self._counted.setdefault(entry.run_id, _Counted())
        state = id(session), session.arrived, len(session.main.changes), row["cost_usd"], row["cause"]
        is_too_soon = row["status"] == counted.status == "working" and now - counted.time < _RECOUNT_SECONDS
        if state == counted.state or is_too_soon:
            return counted
        is_done = all(time.monotonic() - now < _SEARCH_SECONDS for _ in self._alerts.catch_up(moment))
        if is_done:
            counted.alerts = self._alerts.standing(entry, moment, row["cost_usd"], counted.alerts)
        if not is_done or (row["live"] and self._alerts.lacks_prices(moment)):
            self._leave_for_later(entry.run_id)
        counted.receipt = None
        if not session.partial:
            files = yield from counted.files.section(moment)
            counted.figures = figures_of(moment, files["files_changed"])
            if row["status"] in ("done", "failed"):
                counted.receipt = yield from receipt_at(moment, files["files_changed"], RECEIPT_LISTED)
        elif not self._followers.can_widen(entry.run_id):
            counted.figures = None
        counted.state = state
        counted.status = row["status"]
        counted.time = now
        return counted

    def reader(self, run_id: str) -> SessionReader | None:
        open_session = self._sessions.by_id.get(run_id)
        return self._followers.reader(run_id) or (open_session.reader if open_session else None)

    async def finish_some(self) -> None:
        """Gives each unfinished row a turn at what was left for later: its whole log, its terminal, its alerts."""
        await self._due.wait()
        await asyncio.sleep(_START_SECONDS)
        self._due.clear()
        for run_id in list(self._unfinished):
            await finish(self._followers.widen(run_id))
            if reader := self.reader(run_id):
                moment = moment_now(reader, self._sessions.processes)
                if (pid := _pid_of(moment)) and self._terminals.is_due(pid):
                    await self._terminals.look_up(pid)
                if self._prices.can_look_up(tariffs := _last_tariffs(moment)) and run_id in self._unpriced:
                    await self._prices.covering(tariffs)
                self._unpriced.discard(run_id)
                if not await self._alerts.search(moment, _TURN_SECONDS):
                    self._due.set()
                    continue
                self.outdate(run_id)
                self._touch(run_id)
            del self._unfinished[run_id]


def _add_notes(row: Listing, notes: Notes, is_partial: bool) -> None:
    """Adds what the history knows of the session."""
    if notes["name"]:
        row["title"] = notes["name"]
    elif is_partial and notes["title"]:  # a title can lie between the two ends of a log
        row["title"] = notes["title"]
    row["name"] = notes["name"]
    row["cost_usd"] = notes["cost_usd"]
    row["pinned"] = notes["pinned"]
    row["project"] = notes["project"] or row["project"]


def _last_tariffs(moment: SessionAt) -> list[Tariff]:
    tariff = moment.session.main.usage.last_tariff
    return [tariff] if tariff else []


def _pid_of(moment: SessionAt) -> int:
    return moment.process.pid if moment.process else 0
