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
# Version 1 has no `open_calls`. They are worked out for nodes that were cut off, or a resume would repeat their calls.
_VERSION_2 = """
CREATE TABLE designing (swarm TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TEMP TABLE begun AS
    SELECT nodes.rowid AS node, status, CAST(nodes.body AS TEXT) AS state, defined.value AS definition
    FROM nodes JOIN run_designs USING (execution), json_each(CAST(run_designs.body AS TEXT), '$.topology.nodes') defined
    WHERE json_extract(definition, '$.id') = nodes.id AND status NOT IN ('done', 'skipped')
        AND json_extract(state, '$.started_at') IS NOT NULL;
CREATE TEMP TABLE cut_off AS
    SELECT node, json_extract(definition, '$.tool') AS tool, substr(json_extract(state, '$.input'), 1, 80) AS arguments
    FROM begun
    WHERE json_extract(definition, '$.type') = 'tool'
        AND (status != 'failed' OR json_extract(state, '$.error') GLOB 'it reached its limit *')
    UNION ALL
    SELECT node, json_extract(state, '$.tool') AS tool, NULL
    FROM begun
    WHERE json_extract(definition, '$.type') = 'agent'
        AND (tool = 'Bash' OR tool GLOB 'mcp__*') AND tool NOT GLOB 'mcp__swarm__*'
        AND json_extract(state, '$.permission') IS NULL AND NOT json_extract(state, '$.is_held');
UPDATE nodes SET body = (
    SELECT CAST(json_set(CAST(body AS TEXT), '$.open_calls', json_array(json_object(
        'id', id, 'tool', tool, 'arguments', coalesce(arguments, '(its arguments were not stored)')
    ))) AS BLOB)
    FROM cut_off WHERE node = nodes.rowid
) WHERE rowid IN (SELECT node FROM cut_off);
DROP TABLE begun;
DROP TABLE cut_off
"""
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
