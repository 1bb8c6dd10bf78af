"""The history of some roots. A terminal command uses it directly, and the server through worker.py."""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import TypeVar

from watcher.base.errors import Refusal
from watcher.base.pausable import Work, at_once
from watcher.history import pins
from watcher.history.database.schema import IDENTITY
from watcher.history.database.store import Store
from watcher.history.reports.selecting import select
from watcher.history.reports.stored_sessions import Known, known_sessions
from watcher.history.scan.indexer import Indexer
from watcher.history.scan.statuses import judge
from watcher.history.scan.summing import withdraw
from watcher.model.preview import one_line
from watcher.sessions.catalog import Catalog
from watcher.sources.source import Entry, Root
from watcher.storage.pinned import copy_of, earlier_version_of
from watcher.views.session_at import STALL_AFTER_MS
from watcher.wire.history import Selection
from watcher.wire.limits import MAX_NAME_CHARS

Result = TypeVar("Result")

# Damage, and then no room for a new file.
_RECOVERIES = 2


class History:
    def __init__(
        self, roots: list[Root], folder: str | None, warn: Callable[[str], None], stall_after: int = STALL_AFTER_MS
    ) -> None:
        """`folder`: of the store. Without one nothing is kept."""
        self.catalog, self.store = Catalog(roots), Store(folder, warn)
        self.changed: set[int] = set()  # sessions, for the owner to empty
        self._watched: set[str] = set()
        self._warn, self._stall_after, self._keeps = warn, stall_after, folder is not None

    def attempt(self, work: Callable[[], Result]) -> Result:
        """Again if the store had to be replaced, which leaves the new one to be filled."""
        for _ in range(_RECOVERIES):
            try:
                return work()
            except sqlite3.DatabaseError as error:
                self.store.recover(error)
        return work()

    def update(self, only: Collection[Entry] | None = None) -> Iterator[float]:
        """From the files that the catalog has found. Yields the share that is done."""
        yield from Indexer(self.store, self.catalog, self._warn, self.changed).run(only)
        if self._keeps and only is None:
            pins.remove_old_drafts()
        if self._update_pins(only):
            at_once(self.catalog.scan())
            yield from Indexer(self.store, self.catalog, self._warn, self.changed).run(None)

    def _update_pins(self, only: Collection[Entry] | None) -> bool:
        """True if a new session has come of it."""
        has_new = False
        for known in self.sessions(None if only is None else self.changed) if self.catalog.pinned else ():
            try:
                has_new |= known.is_pinned and pins.update(self.catalog, known)
            except Refusal as refusal:
                self._warn(str(refusal))
        return has_new

    def sessions(self, ids: Collection[int] | None = None) -> list[Known]:
        """All of them must have been asked for once before any sums are: a request counts once among these."""
        found = known_sessions(self.store.db, self.catalog, ids)
        watched = self._watched = {str(known.id) for known in found}.union(() if ids is None else self._watched)
        self.store.db.create_function("has_watched", 1, cache(lambda ahead: not watched.isdisjoint(ahead.split())))
        return found

    def judge(self, sessions: list[Known], whole: bool = False) -> Work[None]:
        return judge(self.store, self.catalog, sessions, self._stall_after, whole)

    def select(self, sessions: list[Known], selection: Selection) -> list[Known]:
        if selection.status:
            at_once(self.judge(sessions))
        return select(self.store.db, sessions, selection)

    def _require_file(self) -> None:
        if self._keeps and not self.store.path:
            raise Refusal("the history cannot be written, so this would not last")

    def rename(self, known: Known, name: str) -> None:
        """An empty name takes it away."""
        if len(name) > MAX_NAME_CHARS:
            raise Refusal(f"a name has at most {MAX_NAME_CHARS} characters")
        self._require_file()
        with self.store.writing() as db:
            db.execute("UPDATE sessions SET name = ? WHERE id = ?", (one_line(name) or None, known.id))
        self.changed.add(known.id)

    def pin(self, known: Known, is_pinned: bool) -> None:
        if not self._keeps:
            raise Refusal("the demo keeps nothing, so it has no pins")
        (pins.pin if is_pinned else pins.unpin)(self.catalog, known)
        self.changed.add(known.id)
        with self.store.writing() as db:  # a running server looks for pins when the history has changed
            db.execute("INSERT INTO changes (session) VALUES (?)", [known.id])

    def earlier_versions(self, known: Known) -> list[Known]:
        """The copies that were kept when its files lost something."""
        folders = set(map(os.path.dirname, known.places))
        return [
            other
            for other in self.sessions()
            if earlier_version_of(other.stem) == known.stem
            and not folders.isdisjoint(map(os.path.dirname, other.places))
        ]

    def forget(self, known: Known) -> None:
        self._require_file()
        from watcher.sessions.index_cache import drop_index  # other commands have no time for it

        for log in known.places:
            drop_index(log)
            drop_index(copy_of(log))
        pins.unpin(self.catalog, known)
        with self.store.writing() as db:
            # Its id stays, or a log that is still there would be read again.
            db.execute(f"INSERT OR IGNORE INTO forgotten SELECT {IDENTITY} FROM sessions WHERE id = ?", [known.id])
            withdraw(db, known.id)
            db.execute("DELETE FROM sessions WHERE id = ?", [known.id])
        self.store.erase_leftovers()

    def recall(self, stem: str) -> bool:
        """True if it had been forgotten."""
        self._require_file()
        with self.store.writing() as db:
            return db.execute("DELETE FROM forgotten WHERE stem = ?", [stem]).rowcount > 0

    def close(self) -> None:
        self.store.close()
