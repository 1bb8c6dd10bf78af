"""The SQLite file of designs and executions. A released migration never changes: a new version adds one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from watcher.base.databases import FromANewerVersion, connect, migrate, reading, writing
from watcher.base.errors import Refusal
from watcher.base.state_files import make_private_folder
from watcher.sources.claude.places import SWARMS_FILE, swarms_folder

_VERSION_1 = """
CREATE TABLE designs (
    id TEXT NOT NULL, revision INTEGER NOT NULL, saved_at TEXT NOT NULL, name TEXT NOT NULL,
    body BLOB NOT NULL,  -- JSON, as in every table
    PRIMARY KEY (id, revision)
);
CREATE TABLE templates (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE executions (
    id TEXT PRIMARY KEY, swarm TEXT NOT NULL, status TEXT NOT NULL, body BLOB NOT NULL
);
CREATE TABLE run_designs (execution TEXT PRIMARY KEY REFERENCES executions ON DELETE CASCADE, body BLOB NOT NULL);
CREATE TABLE nodes (
    execution TEXT NOT NULL REFERENCES executions ON DELETE CASCADE, id TEXT NOT NULL, status TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (execution, id)
);
CREATE TABLE context (  -- each producer's last write of a key, in the order of writing
    execution TEXT NOT NULL REFERENCES executions ON DELETE CASCADE, key TEXT NOT NULL, producer TEXT NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (execution, key, producer)
);
CREATE TABLE sessions (
    run_id TEXT PRIMARY KEY, execution TEXT NOT NULL REFERENCES executions ON DELETE CASCADE, node TEXT NOT NULL
);
CREATE INDEX sessions_by_execution ON sessions (execution);
CREATE TABLE events (
    number INTEGER PRIMARY KEY, execution TEXT NOT NULL REFERENCES executions ON DELETE CASCADE,
    time TEXT NOT NULL, node TEXT, kind TEXT NOT NULL, text TEXT NOT NULL
);
CREATE INDEX events_by_execution ON events (execution);
CREATE TABLE actions (  -- how any process reaches the one that runs an execution
    execution TEXT NOT NULL REFERENCES executions ON DELETE CASCADE, id TEXT NOT NULL, expires INTEGER NOT NULL,
    body BLOB NOT NULL,
    refusal TEXT,  -- null while it waits, and empty once it is done
    UNIQUE (execution, id)
);
"""
_VERSION_2 = "CREATE TABLE designing (swarm TEXT PRIMARY KEY, body BLOB NOT NULL)"
MIGRATIONS = [_VERSION_1, _VERSION_2]


class Database:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or swarms_folder()
        self.path = self.folder / SWARMS_FILE
        with self._named_faults():
            make_private_folder(self.folder)
            self._db = connect(self.path, "mode=rwc")
            # A kill loses nothing with these. A power cut may lose the last steps, which then run again.
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
            migrate(self._db, MIGRATIONS)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _named_faults(self) -> Iterator[None]:
        try:
            yield
        except FromANewerVersion:
            raise Refusal(f"{self.path} was written by a newer agent-watcher; upgrade this one", "store") from None
        except (sqlite3.Error, OSError) as error:
            raise Refusal(f"cannot use {self.path}: {error}", "store") from None

    def rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._named_faults():
            return self._db.execute(statement, values).fetchall()

    def stamp(self) -> tuple[int, int]:
        """Gives a value that changes with each write to the database, by any process."""
        [(writes_of_others,)] = self.rows("PRAGMA data_version")
        return writes_of_others, self._db.total_changes

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._named_faults(), writing(self._db):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._named_faults(), reading(self._db):
            yield
