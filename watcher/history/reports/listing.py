"""Past sessions as rows: found by words, sorted, and described."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from sqlite3 import Connection
from typing import Any

from watcher.base.fields import iso
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports.selecting import changed_files, folded
from watcher.history.reports.spending import dearness, spent_by, total_of, totals_by, whole_cost
from watcher.history.reports.stored_sessions import Known
from watcher.history.scan.statuses import status_of
from watcher.model.paths import last_name
from watcher.storage import dismissals
from watcher.storage.kept_keys import KeptKeys
from watcher.wire.enums import SessionOrder
from watcher.wire.history import PastSession, Selection, Usage

_LEAST_ID_CHARS = 4
_NOTHING = total_of(())


def usage_of(db: Connection, sessions: list[Known], selection: Selection | None = None) -> dict[int, Usage]:
    return totals_by(spent_by(db, sessions, selection or Selection()), attrgetter("session"))


def named(db: Connection, sessions: list[Known], words: str) -> tuple[list[Known], dict[int, list[str]]]:
    """Those whose title, project and branches hold all the words, whose id they begin, or that changed such a file."""
    wanted, files = folded(words).split(), changed_files(db, words)
    branches = dict(db.execute("SELECT session, group_concat(branch, ' ') FROM branches GROUP BY session"))

    def fits(known: Known) -> bool:
        about = folded(f"{known.name or ''} {known.logged_title} {last_name(known.project)} {known.branch}")
        about += folded(f" {branches.get(known.id, '')}")
        start = known.run_id[: max(len(words), _LEAST_ID_CHARS)]
        return all(word in about for word in wanted) or start == words

    by_name = set(filter(fits, sessions))
    # Every file of a project has the project's name in its path.
    files = {known.id: files[known.id] for known in sessions if known.id in files and known not in by_name}
    return [known for known in sessions if known in by_name or known.id in files], files


def in_order(sessions: list[Known], order: SessionOrder, rising: bool, usage: Mapping[int, Usage]) -> list[Known]:
    """Equals stay the newest first."""
    keys: dict[SessionOrder, Callable[[Known], Any]] = {
        "updated": attrgetter("ended"),
        "title": lambda known: folded(known.title),
        "status": lambda known: ((report := status_of(known))["status"], report["cause"]),
        "project": lambda known: folded(known.project).split("/")[::-1],
        "branch": lambda known: folded(known.branch),
        "started": attrgetter("started"),
        "length": lambda known: known.ended - known.started,
        "model": attrgetter("model"),
        "lines": lambda known: known.added + known.removed,
        "cost": lambda known: dearness(usage.get(known.id, _NOTHING)),
    }
    return sorted(sessions, key=keys[order], reverse=not rising)


def described(
    history: History, sessions: list[Known], selection: Selection, files: Mapping[int, list[str]] | None = None
) -> list[PastSession]:
    db = history.store.db
    whole = usage_of(db, sessions)
    is_narrowed = selection.since or selection.until or selection.block or selection.model
    within = usage_of(db, sessions, selection) if is_narrowed else whole
    files = files or (changed_files(db, selection.file) if selection.file else {})
    dismissed = KeptKeys(dismissals.FILE_NAME)
    return [
        {
            "run_id": known.run_id,
            "program": known.program,
            "machine": known.machine,
            "title": known.title,
            "name": known.name,
            "project": known.project,
            "branch": known.branch or None,
            "model": known.model or None,
            "cost_usd": whole_cost(whole.get(known.id)),
            "pinned": known.is_pinned,
            "updated_at": iso(known.ended) or "",
            **(state := status_of(known)),
            "alerts": dismissals.undismissed(state["alerts"], known.stem, dismissed),
            "started_at": iso(known.started) or "",
            "duration_ms": known.ended - known.started,
            "added": known.added,
            "removed": known.removed,
            "usage": within.get(known.id, _NOTHING),
            "path": printable(known.path),
            "deleted": known.entry is None,
            "resume_command": known.entry.source.resume_command(known.entry, known.cwd) if known.entry else None,
            "files": files.get(known.id, []),
        }
        for known in sessions
    ]
