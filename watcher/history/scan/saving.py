"""Writes what was read. It only ever adds or corrects, so two processes may well write the same."""

import os
from functools import lru_cache
from operator import itemgetter
from sqlite3 import Connection

from msgspec import Struct

from watcher.history.database.schema import IS_SESSION, SLOT_MS, session_values
from watcher.history.scan.reading import Batch
from watcher.history.scan.tally import CallMade, RequestMade
from watcher.model.preview import one_line
from watcher.model.titles import TITLE_CHARS
from watcher.pricing.rates import DAY_MS, size_class
from watcher.sources.source import SessionKey

# A line may hold the counts only so far, so the larger win, unless the file has been rewritten since.
_SAVE_REQUEST = """
INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', 1)
ON CONFLICT (session, message, request) DO UPDATE SET
    (file, reading, tariff, fresh, written, cached, output, for_an_hour) = (
        excluded.file, excluded.reading, excluded.tariff, excluded.fresh, excluded.written, excluded.cached,
        excluded.output, excluded.for_an_hour
    ),
    time = CASE WHEN excluded.file = file AND excluded.reading > reading THEN excluded.time ELSE time END,
    may_repeat = min(may_repeat, excluded.may_repeat), contends = 1
WHERE (excluded.file = file AND excluded.reading > reading)
    OR excluded.fresh + excluded.written + excluded.cached + excluded.output >= fresh + written + cached + output
"""
# sqlite3 takes several times as long to bind None or a bool as a number.
_SAVE_CALL = """
INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, nullif(?, -1), nullif(?, -1), nullif(?, ''), ?, ?)
ON CONFLICT (session, message, request, call) DO UPDATE SET (time, has_failed, ms, path, added, removed) = (
    excluded.time, excluded.has_failed, excluded.ms, excluded.path, excluded.added, excluded.removed
) WHERE excluded.has_failed IS NOT NULL
"""
_NEW_SESSION = "INSERT INTO sessions (machine, program, stem, head) VALUES (:machine, :program, :stem, :head)"
_SAVE_FILE = """
INSERT INTO files (path, session, is_main, stamp, skipped, bookmark) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (path) DO UPDATE SET (stamp, skipped, bookmark) = (excluded.stamp, excluded.skipped, excluded.bookmark)
"""
_SAVE_TIMES = """
UPDATE sessions SET
    started = coalesce(min(started, :first), started, :first), ended = coalesce(max(ended, :last), ended, :last),
    modified = max(modified, :modified), is_judged = 0, unsummed = coalesce(min(unsummed, :since), unsummed, :since)
WHERE id = :session
"""
# A log that was cut after a compaction, or emptied, no longer says all this.
_SAVE_FACTS = """
UPDATE sessions SET
    title = coalesce(nullif(:title, ''), title), branch = coalesce(nullif(:branch, ''), branch),
    model = coalesce(nullif(:model, ''), model), cwd = coalesce(nullif(:cwd, ''), cwd),
    project = CASE WHEN project = '' OR (:cwd <> '' AND (:cwd <> cwd OR :project <> :cwd)) THEN :project
        ELSE project END,
    opened = coalesce(opened, :opened), first_end = coalesce(first_end, CASE WHEN :is_done THEN ended END)
WHERE id = :session
"""

_name = lru_cache(maxsize=1024)(one_line)


class BatchOrigin(Struct):
    """Where a batch is from."""

    session_place: str
    key: SessionKey
    head: str
    place: str
    project: str


def is_forgotten(db: Connection, key: SessionKey, head: str) -> bool:
    return db.execute(f"SELECT 1 FROM forgotten WHERE {IS_SESSION}", session_values(key, head)).fetchone() is not None


def _session_of(db: Connection, origin: BatchOrigin) -> int:
    """A log that has moved, or lies in two places, is one session."""
    path, head = os.fsencode(origin.session_place), origin.head
    if known := db.execute("SELECT session FROM files WHERE path = ?", [path]).fetchone():
        session = known[0]
    else:
        values, is_empty_log = session_values(origin.key, head), not head and origin.place == origin.session_place
        namesakes = f"SELECT id FROM sessions WHERE {IS_SESSION} ORDER BY head DESC"
        known = None if is_empty_log else db.execute(namesakes, values).fetchone()
        session = known[0] if known else db.execute(_NEW_SESSION, values).lastrowid
        db.execute(_SAVE_FILE, (path, session, True, "", 0, None))
    db.execute("UPDATE sessions SET head = ?1 WHERE id = ?2 AND ?1 NOT IN ('', head)", (head, session))
    return int(session)


def _call_row(session: int, made: CallMade) -> tuple[int | str, ...]:
    key = session, made.message, made.request, made.call
    return *key, made.time, _name(made.tool), made.failures, made.ms, made.path, made.added, made.removed


class Saver:
    """For one transaction."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._tariffs: dict[tuple[str, bool, bool, int, int], int] = {}

    def _tariff(self, made: RequestMade) -> int:
        request = made.counted
        key = request.model, request.is_fast, request.is_regional, size_class(request.size), made.time // DAY_MS
        if key not in self._tariffs:
            row, columns = (_name(key[0]), *key[1:]), "(model, is_fast, is_regional, size, day)"
            self._db.execute(f"INSERT OR IGNORE INTO tariffs {columns} VALUES (?, ?, ?, ?, ?)", row)
            found = self._db.execute(f"SELECT id FROM tariffs WHERE {columns} = (?, ?, ?, ?, ?)", row)
            self._tariffs[key] = found.fetchone()[0]
        return self._tariffs[key]

    def _request_row(self, session: int, file: int, reading: int, made: RequestMade) -> tuple[int, ...]:
        key, marks = (session, made.message, made.request), (int(made.is_copy), int(made.may_repeat))
        return *key, file, reading, made.time, self._tariff(made), *made.counted.usage, *marks

    def save(self, origin: BatchOrigin, batch: Batch) -> int | None:
        """Returns the session's id, or None if it was forgotten meanwhile."""
        db, path = self._db, os.fsencode(origin.place)
        if is_forgotten(db, origin.key, origin.head):
            return None
        session, is_main = _session_of(db, origin), origin.place == origin.session_place
        db.execute(_SAVE_FILE, (path, session, is_main, batch.stamp, batch.skipped, batch.bookmark))
        (file,) = db.execute("SELECT id FROM files WHERE path = ?", [path]).fetchone()
        requests = [self._request_row(session, file, batch.reading, made) for made in batch.requests]
        calls = [_call_row(session, made) for made in batch.calls]
        # In the order of their keys, neighbours share a page.
        db.executemany(_SAVE_REQUEST, sorted(requests, key=itemgetter(1)))
        db.executemany(_SAVE_CALL, sorted(calls, key=itemgetter(1)))
        changed = [*(made.time for made in batch.requests), *(made.time for made in batch.calls)]
        slots = batch.slots | {time // SLOT_MS for time in changed}
        db.executemany("INSERT OR IGNORE INTO slots VALUES (?, ?)", ((session, slot) for slot in slots))
        branches = filter(None, (_name(branch) for branch in batch.branches))
        db.executemany("INSERT OR IGNORE INTO branches VALUES (?, ?)", ((session, branch) for branch in branches))
        span = {"first": batch.first, "last": batch.last}
        since = min(changed, default=None)
        db.execute(_SAVE_TIMES, {"session": session, "modified": batch.modified, "since": since, **span})
        if is_main:
            self._save_facts(session, origin, batch)
        else:
            db.execute("UPDATE sessions SET project = ? WHERE id = ? AND project = ''", (origin.project, session))
        return session

    def _save_facts(self, session: int, origin: BatchOrigin, batch: Batch) -> None:
        facts = batch.facts
        words = {"branch": _name(facts.branch), "model": _name(facts.model, 80), "cwd": facts.folders.cwd}
        title = one_line(facts.title.text, TITLE_CHARS)
        known = {"title": title, "project": origin.project, "opened": facts.opened, "is_done": bool(batch.stamp)}
        self._db.execute(_SAVE_FACTS, {"session": session, **words, **known})
