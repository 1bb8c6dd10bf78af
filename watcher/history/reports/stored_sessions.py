"""Loads the stored sessions that belong to the watched roots, and matches each with its log if that is still there."""

import os
from collections.abc import Collection
from sqlite3 import Connection

from msgspec import Struct

from watcher.base.fields import iso
from watcher.disk.files import printable
from watcher.history.database.sql_parts import AMONG, json_list
from watcher.sessions.catalog import Catalog
from watcher.sessions.projects import joined_projects
from watcher.sources.source import Entry
from watcher.storage.kept import plain_place
from watcher.storage.mirrors import mirrored_from
from watcher.wire.history import StepLink

# A session has a row for each place of its log. The columns after `path` are the fields of a StoredSession, in order.
_SESSIONS = """
SELECT path, sessions.id, stem, head, name, title, cwd, project, branch, model, coalesce(started, modified),
    coalesce(ended, modified), modified, added, removed, status, is_judged, nullif(machine, ''), program
FROM sessions JOIN files ON session = sessions.id WHERE is_main
"""


class StoredSession(Struct, eq=False):
    """A stored session is a row of `sessions`, with what the catalog knows of its log. Times are epoch milliseconds."""

    id: int  # of its row
    session_id: str  # that its program gave it
    head: str  # tells it from another session with that id
    name: str | None  # that a person gave it
    logged_title: str
    cwd: str
    project: str
    branch: str
    model: str
    started: int
    ended: int
    modified: int
    added: int  # lines
    removed: int
    status: str | None  # JSON, which `status_of` reads
    is_judged: bool  # the status is final until a file changes
    machine: str | None  # None for this one
    program: str
    places: list[str] = []  # where its log has been
    entry: Entry | None = None  # None if its log is deleted and has no kept copy
    run_id: str = ""  # the id that users see, which no other session has
    is_pinned: bool = False

    @property
    def title(self) -> str:
        return self.name or self.logged_title or self.run_id

    @property
    def is_kept(self) -> bool:
        return self.entry is not None and self.entry.is_kept

    @property
    def path(self) -> str:
        return self.entry.path if self.entry else self.places[-1]

    def link_to(self, node_id: str, time: int) -> StepLink:
        return {
            "run_id": self.run_id,
            "node_id": node_id,
            "timestamp": iso(time) or "",
            "title": self.title,
            "project": self.project,
            "machine": self.machine,
            "path": printable(self.path),
            "deleted": self.entry is None,
        }


class Projects:
    """Remembers which stored names mean the same project, so that a few sessions can be loaded without asking all."""

    def __init__(self) -> None:
        self._joined: dict[str, str] = {}

    def joined(self, db: Connection, needed: set[str], are_all: bool) -> dict[str, str]:
        if are_all or not self._joined:
            self._joined = joined_projects(name for (name,) in db.execute("SELECT DISTINCT project FROM sessions"))
        elif not needed <= self._joined.keys():
            self._joined = joined_projects(needed.union(self._joined))
        return self._joined


def load_sessions(
    db: Connection, catalog: Catalog, known_projects: Projects, ids: Collection[int] | None = None
) -> list[StoredSession]:
    """Gives the sessions of the catalog's roots, or those of them with these row ids, the newest first."""
    root_folders = tuple(os.path.join(root.path, "") for root in catalog.roots)
    root_folders += tuple(os.path.join(os.path.realpath(root.path), "") for root in catalog.roots)
    root_paths = {root.path for root in catalog.roots}  # a root may be a single log
    sessions: dict[int, StoredSession] = {}
    query = _SESSIONS if ids is None else f"{_SESSIONS} AND sessions.id {AMONG}"
    for row in db.execute(query, {"among": json_list(ids or ())}):
        place = os.fsdecode(row[0])
        is_pinned = bool(catalog.pinned) and plain_place(place) in catalog.pinned
        entry = catalog.at_place(place)
        if entry or mirrored_from(place).startswith(root_folders) or place in root_paths:
            session = StoredSession(*row[1:])
            session = sessions.setdefault(session.id, session)
            session.places.append(place)
            if entry and not (entry.is_kept and session.entry):  # a renamed log goes before its former name's copy
                session.entry = entry
            session.is_pinned = is_pinned or session.is_pinned
    taken_run_ids: set[str] = set()
    projects = known_projects.joined(db, {session.project for session in sessions.values()}, ids is None)
    for session in sessions.values():
        session.project = projects.get(session.project, session.project)
        if session.entry:
            session.run_id = session.entry.run_id
            session.machine = session.entry.key.machine
        else:
            session.run_id = session.session_id
            if session.run_id in taken_run_ids or session.run_id in catalog.entries:
                session.run_id += f"~deleted-{session.id}"
            taken_run_ids.add(session.run_id)
    return sorted(sessions.values(), key=lambda session: (-session.ended, -session.modified, session.run_id))
