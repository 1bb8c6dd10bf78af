"""A sender's own record of what the stream has, since it may not read that.

Frames are stored here, together with the positions that they lead to, before they are published. So after a kill the
very same frames go out again, and the record is never behind what a watcher may have seen.
"""

import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from zlib import crc32

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import astuple

from watcher.base import databases
from watcher.base.errors import Refusal
from watcher.base.state_files import make_private_folder, state_path
from watcher.machines.frames import Holdings, Piece, Position, Removal, decode, encode
from watcher.machines.names import session_of
from watcher.machines.transfer import IMPOSSIBLE_SIZE, Outgoing
from watcher.storage.machines import folder_name

_MIGRATIONS = (
    """
    CREATE TABLE sender (id TEXT NOT NULL, mask_key BLOB NOT NULL, terms TEXT NOT NULL, last_sequence INTEGER NOT NULL);
    CREATE TABLE files (
        name TEXT PRIMARY KEY, session TEXT NOT NULL, generation INTEGER, size INTEGER, checksum INTEGER,
        source_size INTEGER, source_checksum INTEGER, stamp INTEGER
    );
    CREATE INDEX files_of_session ON files (session);
    CREATE TABLE sessions (session TEXT PRIMARY KEY, first_sequence INTEGER NOT NULL, last_sequence INTEGER NOT NULL);
    CREATE TABLE waiting (number INTEGER PRIMARY KEY, session TEXT, message BLOB NOT NULL);
    """,
    # SQLite does not notice a changed value, and a watcher would pass over a lower generation without a word.
    """
    ALTER TABLE files ADD COLUMN row_checksum INTEGER;
    ALTER TABLE waiting ADD COLUMN row_checksum INTEGER;
    """,
)
_SEND_AGAIN = f"UPDATE files SET stamp = 0, source_size = {IMPOSSIBLE_SIZE}"
_POSITION = "generation, size, checksum, source_size, source_checksum, stamp"
_DAMAGED = "it is damaged"
_SENDER_ID = re.compile(r"[0-9a-f]{16}")


class Waiting(Struct):
    session: str | None  # None: it holds no part of a session
    message: bytes


def _row_checksum(name: str, position: Position) -> int:
    """Covers what watchers rely on. The other fields are compared with the file itself."""
    return crc32(f"{name} {position.generation} {position.size} {position.checksum}".encode())


class Outbox:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = NORMAL")
        databases.migrate(db, _MIGRATIONS)
        fresh = secrets.token_hex(8), secrets.token_bytes(32)
        db.execute("INSERT INTO sender SELECT ?, ?, '', 0 WHERE NOT EXISTS (SELECT * FROM sender)", fresh)
        row = db.execute("SELECT id, mask_key, terms, last_sequence FROM sender").fetchone()
        self.sender_id: str = row[0]  # tells this home from another that sends under the same name
        self.mask_key: bytes = row[1]
        self.terms: str = row[2]  # names the stream and the way of sending for which the record holds
        self.last_sequence: int = row[3]
        if not self._is_whole():
            raise sqlite3.DatabaseError(_DAMAGED)

    def _is_whole(self) -> bool:
        """A row of version 1 has no checksum, so only its types are checked."""
        db = self._db
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            return False
        try:
            msgspec.convert((self.sender_id, self.mask_key, self.last_sequence), tuple[str, bytes, int])
            for name, stored, *position in db.execute(f"SELECT name, row_checksum, {_POSITION} FROM files"):
                if stored not in (None, _row_checksum(name, msgspec.convert(position, Position))):
                    return False
            for message, stored in db.execute("SELECT message, row_checksum FROM waiting"):
                if type(message) is not bytes or stored not in (None, crc32(message)):
                    return False
        except msgspec.ValidationError:
            return False
        return bool(_SENDER_ID.fullmatch(self.sender_id))

    def start_over(self, terms: str) -> None:
        """Has every file sent again. A waiting removal stays, since nothing else still knows of its file."""
        with databases.writing(self._db) as db:
            db.execute(_SEND_AGAIN)
            db.execute("DELETE FROM sessions")
            for number, message in db.execute("SELECT number, message FROM waiting").fetchall():
                if not isinstance(decode(message), Removal):
                    db.execute("DELETE FROM waiting WHERE number = ?", [number])
            db.execute("UPDATE sender SET terms = ?, last_sequence = 0", [terms])
        self.terms, self.last_sequence = terms, 0

    def send_again(self, session: str) -> None:
        with databases.writing(self._db) as db:
            db.execute(f"{_SEND_AGAIN} WHERE session = ?", [session])
            db.execute("DELETE FROM sessions WHERE session = ?", [session])

    def holdings(self, piece_bytes: int) -> Holdings:
        rows = self._db.execute(f"SELECT name, {_POSITION} FROM files")
        return Holdings({name: Position(*position) for name, *position in rows}, piece_bytes=piece_bytes)

    def put(self, batch: list[Outgoing]) -> None:
        with databases.writing(self._db) as db:
            for outgoing in batch:
                frame, session = outgoing.frame, None
                if isinstance(frame, Removal):
                    db.execute("DELETE FROM files WHERE name = ?", [frame.name])
                elif isinstance(frame, Piece) and (position := outgoing.position):
                    session = session_of(frame.name)
                    row = frame.name, session, *astuple(position), _row_checksum(frame.name, position)
                    db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
                message = encode(frame)
                db.execute("INSERT INTO waiting VALUES (NULL, ?, ?, ?)", (session, message, crc32(message)))

    def waiting(self) -> list[Waiting]:
        return [Waiting(*row) for row in self._db.execute("SELECT session, message FROM waiting ORDER BY number")]

    def note_stored(self, waiting: list[Waiting], sequences: list[int]) -> None:
        """Takes all that was waiting out, and notes where in the stream its sessions lie."""
        places = [(one.session, at) for one, at in zip(waiting, sequences, strict=True) if one.session is not None]
        with databases.writing(self._db) as db:
            upsert = "INSERT INTO sessions VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET last_sequence = ?"
            db.executemany(upsert, [(session, at, at, at) for session, at in places])
            db.execute("DELETE FROM waiting")
            db.execute("UPDATE sender SET last_sequence = ?", [max(sequences)])
        self.last_sequence = max(sequences)

    def without_start(self, first_sequence: int) -> dict[str, int]:
        """Gives the sessions of which a stream that begins there holds only the end, each with its size."""
        query = """
            SELECT session, sum(size) FROM sessions CROSS JOIN files USING (session)
            WHERE first_sequence < :first AND last_sequence >= :first GROUP BY session
        """
        return dict(self._db.execute(query, {"first": first_sequence}))


def _refusal(path: Path, error: Exception) -> Refusal:
    """Deleting a file that is whole would not help, and would lose the removals that have not been sent."""
    if isinstance(error, OSError):
        return Refusal(f"cannot use {path}: {error.strerror}")
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
        advice = "Run this again when it can be written, and sending goes on where it stopped"
        return Refusal(f"cannot write {path} ({error}); the disk may be full. {advice}")
    return Refusal(f"cannot use {path} ({error}); if you delete it, everything is sent again")


@contextmanager
def opened_outbox(machine: str) -> Iterator[Outbox]:
    """Opens the record for one name, which one process at a time may send under from this home."""
    path = state_path("sent") / f"{folder_name(machine)}.sqlite3"
    try:
        make_private_folder(path.parent)
        with ExitStack() as stack:
            stack.enter_context(FileLock(f"{path}.lock", mode=0o600, blocking=False))
            db = stack.enter_context(closing(databases.connect(path, "mode=rwc")))
            try:
                outbox = Outbox(db)
            except UnicodeDecodeError:  # SQLite's own message quotes the damaged bytes
                raise sqlite3.DatabaseError(_DAMAGED) from None
            yield outbox
    except Timeout:
        raise Refusal(f"another `watcher send` is sending as {machine} from this home; stop that one first") from None
    except databases.FromANewerVersion:
        raise Refusal(f"{path} was written by a newer agent-watcher; upgrade this one") from None
    except (OSError, sqlite3.Error) as error:
        raise _refusal(path, error) from None
