"""Finds the logs of which only the tokens have been read, and those among them that may soon be deleted."""

import os
from sqlite3 import Connection

from watcher.base.days import DAY_MS
from watcher.disk.files import now_ms
from watcher.history.reports.stored_sessions import StoredSession
from watcher.history.scan.reading import mtime_in
from watcher.sessions.catalog import Catalog
from watcher.sources.registry import roots_for
from watcher.sources.source import Entry
from watcher.storage.kept import copy_of

# Whoever runs any command this often loses nothing.
_SOON_MS = 7 * DAY_MS
# A program tidies up at most once a day. A log that it has left for longer than this is not being deleted.
_TIDYING_MS = 2 * DAY_MS
_ONLY_COUNTED = "SELECT session, path, counted_stamp FROM files WHERE counted_stamp <> stamp"
_COUNTED_SUBAGENTS = """
SELECT own.path, log.path FROM files AS own JOIN files AS log USING (session)
WHERE own.counted_stamp <> own.stamp AND NOT own.is_main AND log.is_main
"""


def has_unfinished(db: Connection) -> bool:
    return db.execute(_ONLY_COUNTED).fetchone() is not None


def copies_of_unfinished(db: Connection, catalog: Catalog) -> dict[str, Entry]:
    """Gives the kept copies of the subagents' logs that were deleted between the passes, with their sessions."""
    places = ((os.fsdecode(path), os.fsdecode(log)) for path, log in db.execute(_COUNTED_SUBAGENTS))
    return {
        copy_of(path): entry for path, log in places if not os.path.exists(path) and (entry := catalog.at_place(log))
    }


def _counted_files(db: Connection, sessions: list[StoredSession]) -> list[tuple[StoredSession, bytes, str]]:
    """Gives each file of these sessions that awaits its second pass: its session, its path and its stamp."""
    by_id = {session.id: session for session in sessions}
    return [(by_id[row_id], path, stamp) for row_id, path, stamp in db.execute(_ONLY_COUNTED) if row_id in by_id]


def unfinished_logs(db: Connection, sessions: list[StoredSession]) -> set[str]:
    """Gives the logs of those sessions that have a file of which only the tokens have been read."""
    counted = _counted_files(db, sessions)
    return {log for session, path, _ in counted if session.entry or os.path.exists(path) for log in session.places}


def _times_at_risk(catalog: Catalog, sessions: list[StoredSession], program: str) -> range:
    """Gives the times of last writing, in epoch milliseconds, of a program's logs that may soon be deleted."""
    source = catalog.sources.get(program)
    retention = source.retention(roots_for(source, catalog.roots)) if source else None
    if retention is None:
        return range(0)
    now = now_ms()
    last_start = min(now, max(session.started for session in sessions if session.program == program))
    life_ms = retention.days * DAY_MS
    return range(last_start - _TIDYING_MS - life_ms, now + _SOON_MS - life_ms)


def expiring_logs(db: Connection, catalog: Catalog, sessions: list[StoredSession]) -> set[str]:
    """Gives those of the `unfinished_logs` that may soon be deleted."""
    counted = _counted_files(db, sessions)
    programs = {session.program for session, _, _ in counted}
    at_risk = {program: _times_at_risk(catalog, sessions, program) for program in programs}
    return {
        place
        for session, path, stamp in counted
        if stamp and mtime_in(stamp) // 1_000_000 in at_risk[session.program] and os.path.exists(path)
        for place in session.places
    }
