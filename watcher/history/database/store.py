"""Opens the history's SQLite file, and carries on when it is damaged, too new, or cannot be written."""

import math
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from watcher.base.databases import WAIT_SECONDS, FromANewerVersion, connect, migrate, reading, version_of, writing
from watcher.base.state_files import make_private_folder
from watcher.base.windows import replace_file
from watcher.disk.files import printable, stat_of
from watcher.history.database import FILE_NAME
from watcher.history.database.merging import merge
from watcher.history.database.salvage import salvage
from watcher.history.database.schema import APPLICATION_ID, MIGRATIONS
from watcher.history.database.second_copy import Revision, SecondCopy, revision_of
from watcher.history.database.soundness import fault_of, is_damage, is_intact, is_write_failure, set_aside

# A file that could not be written is tried again after a pause that doubles: each failure costs a reading of the logs.
RETRY_SECONDS = 10
_LONGEST_RETRY_SECONDS = 3600
# This ends the name of a damaged file whose second copy has taken its place. Such a file holds nothing that is lost.
_RESTORED = "-restored"
_NEWER = "a newer version has written it; upgrade this one"


def _copied_to_memory(path: str) -> sqlite3.Connection | None:
    """Gives a copy of the file in memory, or None if the file is damaged or cannot be read."""
    # Reading a file in WAL mode writes an index beside it. The later ways of opening it need no room for that.
    for options, locking in (("mode=rw", "NORMAL"), ("mode=rw", "EXCLUSIVE"), ("mode=ro&immutable=1", "NORMAL")):
        memory = connect(None)
        with suppress(sqlite3.Error), closing(connect(path, options)) as db:
            db.execute(f"PRAGMA locking_mode = {locking}")
            if is_intact(db):
                db.backup(memory)
                return memory
        memory.close()
    return None


def _restore(second_copy: str, db: sqlite3.Connection) -> bool:
    """Fills `db` from the second copy. Gives False if that is missing or damaged."""
    if not os.path.exists(second_copy):
        return False
    with closing(connect(second_copy)) as copy:
        if not is_intact(copy):
            return False
        copy.backup(db)
    return True


class Store:
    """A store holds the connection to the history, `db`, which it replaces when the file fails.

    Without a folder, or while the file cannot be written, the history is in memory and `path` is None.
    """

    def __init__(self, folder: str | None, warn: Callable[[str], None]) -> None:
        self.path = os.path.join(folder, FILE_NAME) if folder else None
        self.fault = ""  # why the history was last moved to memory
        self._warn = warn
        self._inode = 0  # of the file when it was opened
        self._copied_revision: Revision | None = None  # the second copy is known to have come this far
        self._wanted_path = self.path  # stays while the history is in memory
        self._retry_pause = RETRY_SECONDS
        self._retry_at = math.inf
        self.db = connect(None)
        if self.path:
            self._open(self.path)
        else:
            self._use(self.db)

    def _use(self, db: sqlite3.Connection) -> None:
        if version_of(db) != len(MIGRATIONS):
            migrate(db, MIGRATIONS, APPLICATION_ID)
        db.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000")
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        self.db = db

    def _open(self, path: str, is_damaged: bool = False) -> None:
        self.db.close()
        try:
            make_private_folder(os.path.dirname(path))
            if is_damaged or not self._open_if_ready(path):
                with self._locked(path):  # or a second process would set the new file aside too
                    self._prepare(path, is_damaged and self._inode == self._inode_now())
                    self._use(connect(path))
            self._inode = self._inode_now()
            self._merge_another_history(path)
        except FromANewerVersion:
            self._go_on_in_memory(_NEWER, keeps_rows=False)
        except (OSError, sqlite3.OperationalError) as error:
            self._go_on_in_memory(getattr(error, "strerror", None) or str(error))

    def _merge_another_history(self, path: str) -> None:
        """Merges a second copy that belongs to another history, since it is all that is left of that one."""
        second = SecondCopy(path)
        if second.is_of_another_history(self.db):
            with self._locked(path):
                if second.is_of_another_history(self.db) and second.is_intact():
                    merge(second.path, self.db)
                    os.remove(second.path)
                    self._warn("the history file was replaced; missing data from the earlier one is being added to it")

    def _open_if_ready(self, path: str) -> bool:
        """Opens a file that needs no repair or migration, and tells whether it did."""
        if not os.path.exists(path):
            return False
        self.db = connect(path)
        if self._fault_in(self.db, path) or version_of(self.db) != len(MIGRATIONS):
            self.db.close()
            return False
        self._use(self.db)
        return True

    def _fault_in(self, db: sqlite3.Connection, path: str) -> str | None:
        """Gives the file's fault, if any. A file that is behind its own copy is damaged: it lost its last writes."""
        fault = fault_of(db)
        if fault or version_of(db) != len(MIGRATIONS):
            return fault
        copied = SecondCopy(path).revision()  # first, since another process may be writing to both
        try:
            current = revision_of(db)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return "damaged"
            raise
        if copied and copied.identity == current.identity and copied.number > current.number:
            return "damaged"
        return None

    def _inode_now(self) -> int:
        stat = stat_of(self.path) if self.path else None
        return stat.st_ino if stat else 0

    def _locked(self, path: str) -> AbstractContextManager[object]:
        from filelock import FileLock  # a warm report has no time for its imports

        return FileLock(path + ".lock", WAIT_SECONDS)

    def _prepare(self, path: str, is_damaged: bool) -> None:
        """Leaves a history of this version at the path."""
        fault: str | None = "missing"
        if os.path.exists(path):
            with closing(connect(path)) as db:
                fault = self._fault_in(db, path) or ("damaged" if is_damaged else None)
                if fault is None:
                    db.execute("PRAGMA journal_mode = WAL")
                    os.chmod(path, 0o600)
                    migrate(db, MIGRATIONS, APPLICATION_ID)
                    return
        if fault == "newer" or SecondCopy(path).is_from_a_newer_version():
            raise FromANewerVersion
        self._replace(path, fault == "damaged")

    def _replace(self, path: str, is_damaged: bool) -> None:
        """Makes a new file from the second copy, or from what can be salvaged. It is whole before the old one moves."""
        from watcher.base.scratch import scratch_path

        draft = scratch_path(os.path.dirname(path))
        second = SecondCopy(path).path
        try:
            draft.touch(0o600)
            with closing(connect(str(draft))) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                is_restored = _restore(second, db)
                migrate(db, MIGRATIONS, APPLICATION_ID)
                if not is_restored:
                    for damaged in filter(os.path.exists, (path, second)):
                        salvage(damaged, db)
                db.execute("PRAGMA journal_mode = WAL")
            has_lost_copy = not is_restored and os.path.exists(second)
            if has_lost_copy:
                set_aside(second, "damaged")
            aside = set_aside(path, "damaged", _RESTORED if is_restored else "")
            replace_file(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        what = f"is damaged, so it was set aside as {printable(aside)}" if is_damaged else "was missing"
        if is_restored:
            self._warn(f"the history {what}; it was restored from its backup")
        elif is_damaged or has_lost_copy:
            self._warn(f"the history {what}; a new one is made from the logs, and from what could still be read")

    def _go_on_in_memory(self, cause: str, keeps_rows: bool = True) -> None:
        """Moves the history to memory. The logs are still there, so the next process that can write catches up."""
        path = self.path or ""
        self.path = None
        self.db.close()
        stored = None
        if keeps_rows:
            stored = _copied_to_memory(path) or _copied_to_memory(SecondCopy(path).path)
        self._use(stored or connect(None))
        if keeps_rows:
            self._retry_at = time.monotonic() + self._retry_pause
            self._retry_pause = min(2 * self._retry_pause, _LONGEST_RETRY_SECONDS)
        lack = "" if stored else ", and names and deleted logs are left out"
        self.fault = f"cannot write the history at {printable(path)} ({cause}), so nothing is added to it{lack}"
        self._warn(self.fault)

    def recover(self, error: sqlite3.DatabaseError) -> None:
        """Replaces the connection after an error, or raises the error again if neither file nor disk is at fault."""
        if self.path and is_damage(error):
            self._open(self.path, is_damaged=True)
        elif self.path and is_write_failure(error):
            self._go_on_in_memory(str(error))
        else:
            raise error

    def follow_file(self) -> None:
        """Opens the file again if another process has replaced or migrated it, or if the disk may have room by now."""
        if self._wanted_path and time.monotonic() > self._retry_at:
            self.path = self._wanted_path
            self._retry_at = math.inf
            self._open(self._wanted_path)
        elif self.path and (self._inode != self._inode_now() or version_of(self.db) != len(MIGRATIONS)):
            self._open(self.path)

    def update_second_copy(self) -> None:
        if not self.path or self._inode != self._inode_now():
            return
        second = SecondCopy(self.path)
        try:
            revision = revision_of(self.db)
            if revision != self._copied_revision and revision != second.revision():
                with self._locked(self.path):
                    if self._inode == self._inode_now():
                        second.catch_up(self.db)
            self._copied_revision = revision
        except (OSError, sqlite3.OperationalError) as error:
            if is_damage(error):
                raise
            cause = getattr(error, "strerror", None) or error
            self._warn(f"cannot update the history's backup, {printable(second.path)}: {cause}")

    @property
    def files_set_aside(self) -> list[str]:
        """Lists the damaged files that nothing could replace. They are the user's to delete."""
        return sorted(map(str, Path(self.path).parent.glob("history*.sqlite3.*-*"))) if self.path else []

    def erase_leftovers(self) -> None:
        """Empties the write-ahead log and deletes replaced files, which still hold the words of a forgotten session."""
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if self.path:
            from watcher.base.scratch import remove_abandoned

            folder = Path(self.path).parent
            remove_abandoned(folder)
            for replaced in folder.glob(f"{FILE_NAME}.damaged-*{_RESTORED}*"):
                replaced.unlink(missing_ok=True)

    @property
    def foreign_writes(self) -> int:
        """Gives a number that changes whenever another process has written."""
        return int(self.db.execute("PRAGMA data_version").fetchone()[0])

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return writing(self.db)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return reading(self.db)

    def close(self) -> None:
        self.db.close()
