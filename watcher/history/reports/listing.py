"""Makes the rows of a list of past sessions: sorts them, and describes them."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from sqlite3 import Connection
from typing import Any

from watcher.base.fields import iso
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports.selecting import changed_files, folded
from watcher.history.reports.spending import cost_rank, spending_rows, total_of, totals_by, whole_cost
from watcher.history.reports.stored_sessions import StoredSession
from watcher.history.scan.statuses import status_of
from watcher.sessions.machines import resume_command
from watcher.storage import dismissals
from watcher.storage.kept_keys import KeptKeys
from watcher.wire.enums import SessionOrder
from watcher.wire.history import PastSession, Selection, Usage

_NO_USAGE = total_of(())


def usage_of(db: Connection, sessions: list[StoredSession], selection: Selection | None = None) -> dict[int, Usage]:
    return totals_by(spending_rows(db, sessions, selection or Selection()), attrgetter("session"))


def sort_sessions(
    sessions: list[StoredSession], order: SessionOrder, rising: bool, usage: Mapping[int, Usage]
) -> list[StoredSession]:
    """Sorts sessions that come the newest first. Those that are equal stay in that order."""
    keys: dict[SessionOrder, Callable[[StoredSession], Any]] = {
        "updated": attrgetter("ended"),
        "title": lambda session: folded(session.title),
        "project": lambda session: folded(session.project).split("/")[::-1],
        "cost": lambda session: cost_rank(usage.get(session.id, _NO_USAGE)),
    }
    return sorted(sessions, key=keys[order], reverse=not rising)


def describe_sessions(
    history: History, sessions: list[StoredSession], selection: Selection, files: Mapping[int, list[str]] | None = None
) -> list[PastSession]:
    """Gives the sessions as the page and the commands show them. `files` holds the changed files to list with each."""
    db = history.store.db
    whole_usage = usage_of(db, sessions)
    is_narrowed = selection.since or selection.until or selection.block or selection.model
    selected_usage = usage_of(db, sessions, selection) if is_narrowed else whole_usage
    if not files:
        files = changed_files(db, selection.file, [session.id for session in sessions]) if selection.file else {}
    dismissed = KeptKeys(dismissals.FILE_NAME)
    rows: list[PastSession] = []
    for session in sessions:
        status = status_of(session)
        entry = session.entry
        row: PastSession = {
            "run_id": session.run_id,
            "program": session.program,
            "machine": session.machine,
            "title": session.title,
            "name": session.name,
            "project": session.project,
            "branch": session.branch or None,
            "model": session.model or None,
            "cost_usd": whole_cost(whole_usage.get(session.id)),
            "pinned": session.is_pinned,
            "kept": session.is_kept,
            "updated_at": iso(session.ended) or "",
            **status,
            "alerts": dismissals.undismissed(status["alerts"], session.session_id, dismissed),
            "started_at": iso(session.started) or "",
            "duration_ms": session.ended - session.started,
            "added": session.added,
            "removed": session.removed,
            "usage": selected_usage.get(session.id, _NO_USAGE),
            "path": printable(session.path),
            "deleted": entry is None,
            "resume_command": resume_command(entry, session.cwd) if entry else None,
            "files": files.get(session.id, []),
        }
        rows.append(row)
    return rows
