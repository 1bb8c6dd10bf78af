"""What the history's file and its second copy share: their versions, and how damage shows."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import cache
from typing import Literal

from watcher.base.databases import connect, version_of
from watcher.history.database.schema import APPLICATION_ID, MIGRATIONS

_NO_SUCH_VERSION = 200
_SCHEMA = "SELECT name, sql FROM sqlite_master"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NO_ROOM = (
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
    *(sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY),
)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    """SQLite does not check that text is UTF-8, and Python's complaint has no code."""
    return _code(error) in _DAMAGE or isinstance(error, UnicodeDecodeError) or "Could not decode" in str(error)


def is_lack_of_room(error: Exception) -> bool:
    return _code(error) in _NO_ROOM


@cache
def _schema_of(version: int) -> dict[str, str]:
    with closing(connect(None)) as db:
        db.executescript(";".join(MIGRATIONS[:version]))
        return dict(db.execute(_SCHEMA))


def fault_of(db: sqlite3.Connection) -> Literal["newer", "damaged"] | None:
    """Why this program must not write to it. An empty file has been cut to nothing."""
    try:
        if len(MIGRATIONS) < (version := version_of(db)) < _NO_SUCH_VERSION:
            return "newer"
        is_ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and 0 < version <= len(MIGRATIONS)
        schema = {name: sql for name, sql in db.execute(_SCHEMA) if name in _schema_of(len(MIGRATIONS))}
        return None if is_ours and schema == _schema_of(version) else "damaged"
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error) or _code(error) == sqlite3.SQLITE_ERROR:  # as for an unsupported file format
            return "damaged"
        raise


def is_intact(db: sqlite3.Connection) -> bool:
    """This reads all of it."""
    try:
        if fault_of(db) or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            return False
        db.execute("SELECT * FROM sessions").fetchall()  # SQLite does not check that text is UTF-8
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error):
            return False
        raise
    return True


def set_aside(path: str, why: str, ending: str = "") -> str:
    """Returns its new path."""
    aside = f"{path}.{why}-{time.strftime('%Y%m%d-%H%M%S')}"
    while os.path.exists(aside + ending):
        aside += "+"
    for companion in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            os.rename(path + companion, aside + ending + companion)
    return aside + ending
