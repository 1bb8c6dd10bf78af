"""What the two ends of a session's log say: its status and its project."""

import os

from watcher.base.pausable import at_once
from watcher.disk.files import now_ms
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower, Reach
from watcher.sessions.liveness import Processes
from watcher.sessions.session_reader import ReadWindow, SessionReader
from watcher.sources.source import Entry
from watcher.views.session_at import ABANDONED_MS, LAST_WRITE_MS, STALL_AFTER_MS, LiveContext, SessionAt
from watcher.views.status import Status, session_status

# A tail is begun afresh once it has grown or lags, so it stays small.
TAIL = Reach(
    windows=tuple(ReadWindow(size, 32 << 10, 64, ABANDONED_MS) for size in (64 << 10, 512 << 10, 16 << 20)),
    max_backlog=1 << 20,
    max_growth=192 << 10,
)
# A subagent may work on while its session's own file is quiet. Those this recent are checked for that.
_RECENT_MS = 24 * 3600_000


def is_recent(entry: Entry, processes: Processes) -> bool:
    """Its status can change with time alone."""
    process = processes.of(entry.session_id)
    if process and (process.alive or now_ms() - process.since < LAST_WRITE_MS + 100):
        return True
    return now_ms() - entry.arrived < ABANDONED_MS + 5000


def may_be_at_work(entry: Entry, processes: Processes) -> bool:
    return is_recent(entry, processes) or (
        now_ms() - entry.arrived < _RECENT_MS and any(map(os.path.isdir, entry.source.folders(entry)))
    )


def sessions_to_ask(catalog: Catalog, processes: Processes) -> list[Entry]:
    """Most are ruled out by their age alone."""
    oldest = now_ms() - _RECENT_MS
    entries = (entry for entry in catalog.entries.values() if entry.arrived > oldest or processes.of(entry.session_id))
    return [entry for entry in entries if may_be_at_work(entry, processes)]


def read_ends(catalog: Catalog, entry: Entry) -> SessionReader:
    at_once((tail := Follower(catalog, entry, TAIL)).catch_up())
    return tail.reader


def moment_now(reader: SessionReader, processes: Processes, stall_after: int = STALL_AFTER_MS) -> SessionAt:
    live = LiveContext(now_ms(), processes.of(reader.entry.session_id), may_be_copy=reader.entry.may_be_copy)
    return SessionAt(reader.session, live=live, stall_after=stall_after)


def status_now(reader: SessionReader, processes: Processes, stall_after: int = STALL_AFTER_MS) -> Status:
    return session_status(moment_now(reader, processes, stall_after))
