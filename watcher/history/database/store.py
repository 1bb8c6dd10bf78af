"""The SQLite file: opening it, and what happens when it is damaged, too new, or cannot be written."""

import math
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from watcher.base.databases import WAIT_SECONDS, FromANewerVersion, connect, migrate, reading, version_of, writing
from watcher.disk.files import printable, stat_of
from watcher.history.database.merging import merge
from watcher.history.database.salvage import salvage
from watcher.history.database.schema import APPLICATION_ID, MIGRATIONS
from watcher.history.database.second_copy import Progress, SecondCopy, progress_of
from watcher.history.database.soundness import fault_of, is_damage, is_intact, is_lack_of_room, set_aside

FILE_NAME = "history.sqlite3"
# After the file could not be written. Each try that fails costs a reading of the logs.
RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 10, 3600
# Ends the name of a damaged file whose second copy has taken its place, so that nothing is only in it.
_RESTORED = "-restored"
_NEWER = "a newer version has written it; upgrade this one"


def _copied_to_memory(path: str) -> sqlite3.Connection | None:
    """Reading a file in WAL mode writes an index beside it. With no room for that, it takes one of the other ways."""
    for options, locking in (("mode=rw", "NORMAL"), ("mode=rw", "EXCLUSIVE"), ("immutable=1", "NORMAL")):
        memory = connect(None)
        with suppress(sqlite3.Error), closing(connect(path, options)) as db:
            db.execute(f"PRAGMA locking_mode = {locking}")
            if is_intact(db):
                db.backup(memory)
                return memory
        memory.close()
    return None


def _restore(second_copy: str, db: sqlite3.Connection) -> bool:
    if not os.path.exists(second_copy):
        return False
    with closing(connect(second_copy)) as copy:
        if is_usable := is_intact(copy):
            copy.backup(db)
    return is_usable


class Store:
    def __init__(self, folder: str | None, warn: Callable[[str], None]) -> None:
        """Without a folder it lasts only as long as this object."""
        self.path, self._warn = folder and os.path.join(folder, FILE_NAME), warn
        self.fault = ""  # why it was last moved to memory
        self._inode = 0
        self._copied: Progress | None = None  # how far the second copy is known to have come
        self._file, self._pause, self._retry_at = self.path, RETRY_SECONDS, math.inf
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
            os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
            if is_damaged or not self._opens_as_it_is(path):
                with self._locked(path):  # or a second process would set the new file aside too
                    self._prepare(path, is_damaged and self._inode == self._inode_now())
                    self._use(connect(path))
            self._inode = self._inode_now()
            self._take_in_another(path)
        except FromANewerVersion:
            self._go_on_in_memory(_NEWER, keeps_rows=False)
        except (OSError, sqlite3.OperationalError) as error:
            self._go_on_in_memory(getattr(error, "strerror", None) or str(error))

    def _take_in_another(self, path: str) -> None:
        """A second copy of another history is all that is left of that one."""
        second = SecondCopy(path)
        if second.is_of_another(self.db):
            with self._locked(path):
                if second.is_of_another(self.db) and second.is_intact():
                    merge(second.path, self.db)
                    os.remove(second.path)
                    self._warn(
                        "another history has taken this one's place; what only the earlier one held is added to it"
                    )

    def _opens_as_it_is(self, path: str) -> bool:
        if not os.path.exists(path):
            return False
        self.db = connect(path)
        if self._fault_in(self.db, path) or version_of(self.db) != len(MIGRATIONS):
            self.db.close()
            return False
        self._use(self.db)
        return True

    def _fault_in(self, db: sqlite3.Connection, path: str) -> str | None:
        """A file that is behind its own copy has lost its latest writes."""
        if (fault := fault_of(db)) or version_of(db) != len(MIGRATIONS):
            return fault
        copied = SecondCopy(path).progress()  # first, since another process may be writing to both
        try:
            own = progress_of(db)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return "damaged"
            raise
        return "damaged" if copied and copied.identity == own.identity and copied.revision > own.revision else None

    def _inode_now(self) -> int:
        return found.st_ino if self.path and (found := stat_of(self.path)) else 0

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
                    return migrate(db, MIGRATIONS, APPLICATION_ID)
        if fault == "newer" or SecondCopy(path).is_from_a_newer_version():
            raise FromANewerVersion
        return self._replace(path, fault == "damaged")

    def _replace(self, path: str, is_damaged: bool) -> None:
        """The new file is whole before the old one is moved."""
        from watcher.base.scratch import scratch_path

        draft, second = scratch_path(os.path.dirname(path)), SecondCopy(path).path
        try:
            draft.touch(0o600)
            with closing(connect(str(draft))) as db:
                db.execute("PRAGMA journal_mode = MEMORY")
                is_restored = _restore(second, db)
                migrate(db, MIGRATIONS, APPLICATION_ID)
                for damaged in () if is_restored else filter(os.path.exists, (path, second)):
                    salvage(damaged, db)
                db.execute("PRAGMA journal_mode = WAL")
            has_lost_copy = not is_restored and os.path.exists(second)
            if has_lost_copy:
                set_aside(second, "damaged")
            aside = set_aside(path, "damaged", _RESTORED if is_restored else "")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        what = f"is damaged, so it was set aside as {printable(aside)}" if is_damaged else "was missing"
        if is_restored:
            self._warn(f"the history {what}; its second copy has taken its place")
        elif is_damaged or has_lost_copy:
            self._warn(f"the history {what}; a new one is made from the logs, and from what could still be read")

    def _go_on_in_memory(self, cause: str, keeps_rows: bool = True) -> None:
        """The logs are still there, so the next process that can write catches up."""
        path, self.path = self.path or "", None
        self.db.close()
        stored = (_copied_to_memory(path) or _copied_to_memory(SecondCopy(path).path)) if keeps_rows else None
        self._use(stored or connect(None))
        if keeps_rows:
            self._retry_at, self._pause = time.monotonic() + self._pause, min(2 * self._pause, _LONGEST_RETRY_SECONDS)
        lack = "" if stored else ", and names and deleted logs are left out"
        self.fault = f"cannot write the history at {printable(path)} ({cause}), so nothing is added to it{lack}"
        self._warn(self.fault)

    def recover(self, error: sqlite3.DatabaseError) -> None:
        """Raises it again if it is no fault of the file or the disk."""
        if self.path and is_damage(error):
            self._open(self.path, is_damaged=True)
        elif self.path and is_lack_of_room(error):
            self._go_on_in_memory(str(error))
        else:
            raise error

    def follow_file(self) -> None:
        """For a process that lasts: another may have replaced or migrated the file, or made room on the disk."""
        if self._file and time.monotonic() > self._retry_at:
            self.path, self._retry_at = self._file, math.inf
            self._open(self._file)
        elif self.path and (self._inode != self._inode_now() or version_of(self.db) != len(MIGRATIONS)):
            self._open(self.path)

    def update_second_copy(self) -> None:
        if not self.path or self._inode != self._inode_now():
            return
        second = SecondCopy(self.path)
        try:
            if (progress := progress_of(self.db)) != self._copied and progress != second.progress():
                with self._locked(self.path):
                    if self._inode == self._inode_now():
                        second.catch_up(self.db)
            self._copied = progress
        except (OSError, sqlite3.OperationalError) as error:
            if is_damage(error):
                raise
            cause = getattr(error, "strerror", None) or error
            self._warn(f"cannot update the history's second copy, {printable(second.path)}: {cause}")

    @property
    def files_set_aside(self) -> list[str]:
        """Damaged ones that nothing could replace. They are the user's to delete."""
        return sorted(map(str, Path(self.path).parent.glob("history*.sqlite3.*-*"))) if self.path else []

    def erase_leftovers(self) -> None:
        """After a session has been forgotten: the write-ahead log and replaced files hold its words too."""
        self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if self.path:
            from watcher.base.scratch import remove_abandoned

            remove_abandoned(folder := Path(self.path).parent)
            for replaced in folder.glob(f"{FILE_NAME}.damaged-*{_RESTORED}*"):
                replaced.unlink(missing_ok=True)

    @property
    def foreign_writes(self) -> int:
        """Changes whenever another process has written."""
        return int(self.db.execute("PRAGMA data_version").fetchone()[0])

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return writing(self.db)

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return reading(self.db)

    def close(self) -> None:
        self.db.close()
