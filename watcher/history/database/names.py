"""Looks up what is named, forgotten or copied, for code that only reads the history."""

import os
import sqlite3
from contextlib import closing, suppress
from typing import NamedTuple

from watcher.base.databases import connect
from watcher.base.state_files import data_folder
from watcher.history.database import FILE_NAME
from watcher.history.database.second_copy import SECOND_NAME
from watcher.history.scan.discovery import head_of
from watcher.sources.registry import source_of_log
from watcher.storage.kept import copy_of, original_of

# The query leaves out `machine` and `program`, which an old history lacks until a writer has migrated it.
_NAME = "SELECT id, name FROM sessions WHERE stem = ? AND head IN (?, '') ORDER BY head DESC"
_COPIES = "SELECT 1 FROM token_sums WHERE session = ? AND ahead <> ''"


class SessionRow(NamedTuple):
    id: int
    name: str | None


def row_of(db: sqlite3.Connection, log: str) -> SessionRow | None:
    place = original_of(log)
    source = source_of_log(place)
    head = head_of(source.first_records.of(log if os.path.exists(log) else copy_of(place)))
    row = db.execute(_NAME, (source.session_id(place), head)).fetchone()
    return SessionRow(*row) if row else None


def name_of(log: str) -> str:
    """Gives the name of the log's session, or "" if it has none. It neither makes a history nor updates one."""
    for file_name in (FILE_NAME, SECOND_NAME):
        with suppress(sqlite3.Error), closing(connect(os.path.join(data_folder(), file_name))) as db:
            row = row_of(db, log)
            return (row.name or "") if row else ""
    return ""


def forgotten_ids() -> set[str]:
    """Gives the programs' ids of the sessions that were forgotten. It neither makes a history nor updates one."""
    with suppress(sqlite3.Error), closing(connect(os.path.join(data_folder(), FILE_NAME))) as db:
        return {session_id for (session_id,) in db.execute("SELECT stem FROM forgotten")}
    return set()


def holds_copies(log: str) -> bool:
    """Tells whether the history knows that another session has a better claim to some of the log's requests."""
    with suppress(sqlite3.Error), closing(connect(os.path.join(data_folder(), FILE_NAME))) as db:
        row = row_of(db, log)
        return bool(row and db.execute(_COPIES, (row.id,)).fetchone())
    return False
