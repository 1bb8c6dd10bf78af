"""The history's second copy. Names, what was forgotten and the figures of deleted logs cannot be read again.

It holds everything, since a log may be deleted while no watcher runs. It is written row by row and never page by page,
so that damage to the history cannot spread to it.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from watcher.base.databases import address_of, connect, version_of
from watcher.history.database.schema import MIGRATIONS, SLOT_MS
from watcher.history.database.soundness import fault_of, is_damage, is_intact, set_aside

SECOND_NAME = "history-copy.sqlite3"

# For each table of a session: the rows that a change from the time `:since` on may have touched.
_CHANGED_ROWS = {
    "sessions": "id = :session",
    "files": "session = :session",
    "branches": "session = :session",
    "slots": "session = :session",
    "requests": "session = :session AND :since IS NOT NULL AND time >= :since",
    "calls": "session = :session AND :since IS NOT NULL AND time >= :since",
    "token_sums": f"session = :session AND slot >= :since / {SLOT_MS}",
    "tool_sums": f"session = :session AND slot >= :since / {SLOT_MS}",
}
_CHANGES = """
SELECT session, min(since) FROM history.changes WHERE revision > ? AND session IS NOT NULL GROUP BY session
"""
# In this order, since the copy's own triggers add to its changes.
_THE_REST = (
    "DELETE FROM main.forgotten",
    "INSERT INTO main.forgotten SELECT * FROM history.forgotten",
    "INSERT INTO main.tariffs SELECT * FROM history.tariffs WHERE id > (SELECT ifnull(max(id), 0) FROM main.tariffs)",
    "DELETE FROM main.changes",
    "INSERT INTO main.changes SELECT * FROM history.changes ORDER BY revision DESC LIMIT 1",
    "DELETE FROM main.sqlite_sequence",
    "INSERT INTO main.sqlite_sequence SELECT * FROM history.sqlite_sequence",
)


class Progress(NamedTuple):
    """Which history a file holds, and how far it has come."""

    identity: str
    revision: int


def progress_of(db: sqlite3.Connection) -> Progress:
    found = db.execute("SELECT (SELECT id FROM main.identity), (SELECT max(revision) FROM main.changes)").fetchone()
    return Progress(found[0], found[1] or 0)


class SecondCopy:
    def __init__(self, history: str) -> None:
        """`history`: the path of the file that it copies."""
        self._history, self.path = history, os.path.join(os.path.dirname(history), SECOND_NAME)

    def is_from_a_newer_version(self) -> bool:
        with suppress(sqlite3.Error), closing(connect(self.path)) as copy:
            return fault_of(copy) == "newer"
        return False

    def progress(self) -> Progress | None:
        """None if it is missing, damaged or of another version."""
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(self.path)) as copy:
            return None if version_of(copy) != len(MIGRATIONS) else progress_of(copy)
        return None

    def is_of_another(self, db: sqlite3.Connection) -> bool:
        return bool((own := self.progress()) and own.identity != progress_of(db).identity)

    def is_intact(self) -> bool:
        with closing(connect(self.path)) as copy:
            return is_intact(copy)

    def catch_up(self, db: sqlite3.Connection) -> None:
        """The caller holds the history's lock. Damage that this raises is the history's own."""
        own, wanted = self.progress(), progress_of(db)
        if own and own.identity != wanted.identity:
            set_aside(self.path, "replaced")  # of another history, and too damaged to be merged
        elif own:
            try:
                if own.revision >= wanted.revision or self._copy_changes(own.revision):
                    return
            except sqlite3.DatabaseError as error:
                if not (is_damage(error) or isinstance(error, sqlite3.IntegrityError)):
                    raise
        if not self.is_from_a_newer_version():
            self._make_anew(db)

    def _copy_changes(self, revision: int) -> bool:
        """False if the history does not list them all any more."""
        with closing(connect(self.path)) as copy, copy:
            copy.execute("PRAGMA secure_delete = ON")
            copy.execute("ATTACH ? AS history", [address_of(self._history, "mode=ro")])
            copy.execute("BEGIN")
            if copy.execute("SELECT min(revision) FROM history.changes").fetchone()[0] > revision + 1:
                return False
            changes = [{"session": session, "since": since} for session, since in copy.execute(_CHANGES, [revision])]
            for table, rows in _CHANGED_ROWS.items():
                copy.executemany(f"DELETE FROM main.{table} WHERE {rows}", changes)
                copy.executemany(f"REPLACE INTO main.{table} SELECT * FROM history.{table} WHERE {rows}", changes)
            for statement in _THE_REST:
                copy.execute(statement)
        return True

    def _make_anew(self, db: sqlite3.Connection) -> None:
        """The old one stays until the new one is whole."""
        from watcher.base.scratch import scratch_path  # a warm report has no time for its imports

        draft = scratch_path(os.path.dirname(self.path))
        try:
            draft.touch(0o600)
            db.execute("VACUUM INTO ?", [address_of(str(draft), "mode=rw")])
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            Path(f"{self.path}-journal").unlink(missing_ok=True)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
