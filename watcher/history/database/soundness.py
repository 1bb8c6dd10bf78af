"""Tells whether the history's file or its second copy is damaged or too new, and sets a bad file aside."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from functools import cache
from typing import Literal

from watcher.base.databases import connect, version_of
from watcher.history.database.schema import APPLICATION_ID, MIGRATIONS

# A version number from here on is taken for damage, and not for the work of a newer program.
_NO_SUCH_VERSION = 200
_SCHEMA = "SELECT name, sql FROM sqlite_master"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_WRITE_FAILURES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_BUSY,
)


def _code(error: Exception) -> int:
    """Gives SQLite's primary result code, which is the low byte of the extended one."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: Exception) -> bool:
    # SQLite does not check that text is UTF-8, and Python's complaint about it has no code.
    return _code(error) in _DAMAGE or isinstance(error, UnicodeDecodeError) or "Could not decode" in str(error)


def is_write_failure(error: Exception) -> bool:
    """Tells whether the file cannot be written now: the disk is full or failing, or the file is read-only or busy."""
    return _code(error) in _WRITE_FAILURES


@cache
def _schema_of(version: int) -> dict[str, str]:
    with closing(connect(None)) as db:
        db.executescript(";".join(MIGRATIONS[:version]))
        return dict(db.execute(_SCHEMA))


def fault_of(db: sqlite3.Connection) -> Literal["newer", "damaged"] | None:
    """Says why this program must not write to a file, if so. An empty file is damaged: it was cut to nothing."""
    try:
        version = version_of(db)
        if len(MIGRATIONS) < version < _NO_SUCH_VERSION:
            return "newer"
        is_ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and 0 < version <= len(MIGRATIONS)
        schema = {name: sql for name, sql in db.execute(_SCHEMA) if name in _schema_of(len(MIGRATIONS))}
        return None if is_ours and schema == _schema_of(version) else "damaged"
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error) or _code(error) == sqlite3.SQLITE_ERROR:  # as for an unsupported file format
            return "damaged"
        raise


def is_intact(db: sqlite3.Connection) -> bool:
    """Tells whether a file is free of faults and damage, for which it reads all of the file."""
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
    """Renames a database and SQLite's files beside it, with the reason and the time. Returns its new path."""
    aside = f"{path}.{why}-{time.strftime('%Y%m%d-%H%M%S')}"
    while os.path.exists(aside + ending):
        aside += "+"
    for companion in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            os.rename(path + companion, aside + ending + companion)
    return aside + ending
