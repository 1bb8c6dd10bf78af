"""The stored sessions that belong to the watched roots, each matched with its log if that is still there."""

import os
from collections.abc import Collection, Iterable
from sqlite3 import Connection

import orjson
from msgspec import Struct

from watcher.sessions.catalog import Catalog
from watcher.sessions.projects import joined_projects
from watcher.sources.source import Entry
from watcher.storage.pinned import copy_of

# For `WHERE x IN (…)`, with the text that `listed` gives.
AMONG = "IN (SELECT value FROM json_each(:among))"
# For a row of sums. History defines the function.
COUNTS = "(ahead = '' OR NOT has_watched(ahead))"
_SESSIONS = """
SELECT path, sessions.id, stem, head, name, title, cwd, project, branch, model, coalesce(started, modified),
    coalesce(ended, modified), modified, added, removed, status, is_judged, nullif(machine, ''), program
FROM sessions JOIN files ON session = sessions.id WHERE is_main
"""


class Known(Struct, eq=False):
    id: int
    stem: str
    head: str
    name: str | None
    logged_title: str
    cwd: str
    project: str
    branch: str
    model: str
    started: int
    ended: int
    modified: int
    added: int
    removed: int
    status: str | None
    is_judged: bool
    machine: str | None
    program: str
    places: list[str] = []  # where its log has been
    entry: Entry | None = None
    run_id: str = ""
    is_pinned: bool = False

    @property
    def title(self) -> str:
        return self.name or self.logged_title or self.run_id

    @property
    def path(self) -> str:
        return self.entry.path if self.entry else self.places[-1]


def listed(ids: Iterable[int | str]) -> str:
    return orjson.dumps(list(ids)).decode()


def known_sessions(db: Connection, catalog: Catalog, ids: Collection[int] | None = None) -> list[Known]:
    """The newest first."""
    folders = tuple(os.path.join(root.path, "") for root in catalog.roots)
    folders += tuple(os.path.join(os.path.realpath(root.path), "") for root in catalog.roots)
    logs = {root.path for root in catalog.roots}
    found: dict[int, Known] = {}
    asked = _SESSIONS if ids is None else f"{_SESSIONS} AND sessions.id {AMONG}"
    for row in db.execute(asked, {"among": listed(ids or ())}):
        place = os.fsdecode(row[0])
        is_pinned = place in catalog.pinned
        entry = catalog.by_path.get(place) or (catalog.by_path.get(copy_of(place)) if is_pinned else None)
        if entry or place.startswith(folders) or place in logs:
            known = found.get(row[1]) or found.setdefault(row[1], Known(*row[1:]))
            known.places.append(place)
            known.entry, known.is_pinned = entry or known.entry, is_pinned or known.is_pinned
    taken = set(catalog.entries)
    projects = joined_projects(project for (project,) in db.execute("SELECT DISTINCT project FROM sessions"))
    for known in found.values():
        known.project = projects.get(known.project, known.project)
        if known.entry:
            known.run_id = known.entry.run_id
        else:
            known.run_id = f"{known.stem}~deleted-{known.id}" if known.stem in taken else known.stem
            taken.add(known.run_id)
    return sorted(found.values(), key=lambda known: (-known.ended, -known.modified, known.run_id))
