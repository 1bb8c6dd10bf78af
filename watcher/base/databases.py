"""Opens, migrates and transacts on the SQLite files that this program owns: the history's and the swarms'."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

# How long a statement waits for another process to finish writing.
WAIT_SECONDS = 10


class FromANewerVersion(Exception):
    """A file has had migrations that this version does not know, so it must be left as it is."""


def address_of(path: str | Path, options: str) -> str:
    return f"{Path(path).absolute().as_uri()}?{options}"


def connect(path: str | Path | None, options: str = "mode=rw") -> sqlite3.Connection:
    """Opens a file, or without a path a database in memory. It begins no transaction by itself."""
    address = address_of(path, options) if path else ":memory:"
    return sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, uri=True)


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, migrations: Sequence[str], application_id: int = 0) -> None:
    """Runs the scripts that a file has not had yet: all of them or none, and once, whichever processes try."""
    with writing(db):
        version = version_of(db)
        if version > len(migrations):
            raise FromANewerVersion
        for script in migrations[version:]:
            for statement in _statements(script):
                db.execute(statement)
        if version < len(migrations):
            db.execute(f"PRAGMA application_id = {application_id}")
            db.execute(f"PRAGMA user_version = {len(migrations)}")


def _statements(script: str) -> Iterator[str]:
    """Splits a script, since `executescript` would end the transaction around it."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def writing(db: sqlite3.Connection) -> AbstractContextManager[sqlite3.Connection]:
    return _transaction(db, "BEGIN IMMEDIATE")


def reading(db: sqlite3.Connection) -> AbstractContextManager[sqlite3.Connection]:
    """Holds one state of the file, so that the figures of several queries agree."""
    return _transaction(db, "BEGIN")


@contextmanager
def _transaction(db: sqlite3.Connection, beginning: str) -> Iterator[sqlite3.Connection]:
    """Within another transaction, this one is only a part of that."""
    if db.in_transaction:
        yield db
        return
    db.execute(beginning)
    with db:
        yield db
