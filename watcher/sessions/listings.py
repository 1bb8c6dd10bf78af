"""What the two ends of a session's log say: its status and its project."""

import os

from watcher.base.days import DAY_MS
from watcher.base.pausable import at_once
from watcher.disk.files import now_ms
from watcher.sessions.catalog import Catalog
from watcher.sessions.follower import Follower, FollowLimits
from watcher.sessions.liveness import Processes
from watcher.sessions.read_window import ReadWindow
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry
from watcher.views.session_at import ABANDONED_MS, LAST_WRITE_MS, STALL_AFTER_MS, LiveContext, SessionAt
from watcher.views.status import Status, session_status

# With these limits only the ends of the logs are read. Reading begins afresh once they grow or lag, so it stays small.
TAIL = FollowLimits(
    windows=tuple(
        ReadWindow(main_bytes=size, agent_bytes=32 << 10, agents=64, agent_age_ms=ABANDONED_MS)
        for size in (64 << 10, 512 << 10, 16 << 20)
    ),
    max_backlog=1 << 20,
    max_growth=192 << 10,
)
# A subagent may work on while its session's own file is quiet. Those this recent are checked for that.
_RECENT_MS = DAY_MS


def is_recent(entry: Entry, processes: Processes) -> bool:
    """Tells whether a session is so recent that its status can change with time alone."""
    if entry.is_kept:
        return False
    process = processes.of_entry(entry)
    if process and (process.alive or now_ms() - process.since < LAST_WRITE_MS + 100):
        return True
    return now_ms() - entry.arrived < ABANDONED_MS + 5000


def may_be_at_work(entry: Entry, processes: Processes) -> bool:
    """Tells, without reading a log, whether the session or one of its subagents may be at work."""
    if is_recent(entry, processes):
        return True
    is_of_today = now_ms() - entry.arrived < _RECENT_MS and not entry.is_kept
    return is_of_today and any(map(os.path.isdir, entry.source.folders(entry)))


def sessions_to_ask(catalog: Catalog, processes: Processes) -> list[Entry]:
    """Gives the sessions that may be at work. Most are ruled out by their age alone."""
    oldest = now_ms() - _RECENT_MS
    entries = (entry for entry in catalog.entries.values() if entry.arrived > oldest or processes.of_entry(entry))
    return [entry for entry in entries if may_be_at_work(entry, processes)]


def read_ends(catalog: Catalog, entry: Entry) -> SessionReader:
    follower = Follower(catalog, entry, TAIL)
    at_once(follower.catch_up())
    return follower.reader


def live_context(entry: Entry, processes: Processes) -> LiveContext:
    sleep = processes.sleeps.last()
    return LiveContext(now_ms(), processes.of_entry(entry), may_be_copy=entry.may_be_copy, sleep=sleep)


def moment_now(reader: SessionReader, processes: Processes, stall_after: int = STALL_AFTER_MS) -> SessionAt:
    return SessionAt(reader.session, live=live_context(reader.entry, processes), stall_after=stall_after)


def status_now(reader: SessionReader, processes: Processes, stall_after: int = STALL_AFTER_MS) -> Status:
    return session_status(moment_now(reader, processes, stall_after))
