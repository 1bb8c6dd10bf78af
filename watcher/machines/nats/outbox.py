"""A sender's own record of what the stream has, since it may not read that.

Frames are stored here, together with the positions that they lead to, before they are published. So after a kill the
very same frames go out again, and the record is never behind what a watcher may have seen.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import astuple

from watcher.base import databases
from watcher.base.errors import Refusal
from watcher.base.state_files import make_private_folder, state_path
from watcher.machines.frames import Heartbeat, Holdings, Position, Removal, encode
from watcher.machines.names import session_of
from watcher.machines.transfer import Outgoing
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
)
# No file is this large, so a sender takes it for one that was rewritten, and sends it whole.
_SEND_AGAIN = f"UPDATE files SET stamp = 0, source_size = {1 << 62}"


class Waiting(Struct):
    session: str | None  # None: it holds no part of a session
    message: bytes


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

    def start_over(self, terms: str) -> None:
        with databases.writing(self._db) as db:
            db.execute(_SEND_AGAIN)
            db.execute("DELETE FROM sessions")
            db.execute("DELETE FROM waiting")
            db.execute("UPDATE sender SET terms = ?, last_sequence = 0", [terms])
        self.terms, self.last_sequence = terms, 0

    def send_again(self, session: str) -> None:
        with databases.writing(self._db) as db:
            db.execute(f"{_SEND_AGAIN} WHERE session = ?", [session])
            db.execute("DELETE FROM sessions WHERE session = ?", [session])

    def holdings(self, piece_bytes: int) -> Holdings:
        rows = self._db.execute("SELECT * FROM files")
        return Holdings({name: Position(*position) for name, _, *position in rows}, piece_bytes=piece_bytes)

    def put(self, batch: list[Outgoing]) -> None:
        with databases.writing(self._db) as db:
            for outgoing in batch:
                frame, session = outgoing.frame, None
                if isinstance(frame, Removal):
                    db.execute("DELETE FROM files WHERE name = ?", [frame.name])
                elif not isinstance(frame, Heartbeat):
                    session = session_of(frame.name)
                    if outgoing.position:
                        row = frame.name, session, *astuple(outgoing.position)
                        db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
                db.execute("INSERT INTO waiting (session, message) VALUES (?, ?)", (session, encode(frame)))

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


@contextmanager
def opened_outbox(machine: str) -> Iterator[Outbox]:
    """Opens the record for one name, which one process at a time may send under from this home."""
    path = state_path("sent") / f"{folder_name(machine)}.sqlite3"
    try:
        make_private_folder(path.parent)
        with ExitStack() as stack:
            stack.enter_context(FileLock(f"{path}.lock", mode=0o600, blocking=False))
            yield Outbox(stack.enter_context(closing(databases.connect(path, "mode=rwc"))))
    except Timeout:
        raise Refusal(f"another `watcher send` is sending as {machine} from this home; stop that one first") from None
    except databases.FromANewerVersion:
        raise Refusal(f"{path} was written by a newer agent-watcher; upgrade this one") from None
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"cannot use {path} ({error}); if you delete it, everything is sent again") from None
