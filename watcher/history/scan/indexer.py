"""Brings the store up to date with the files, the newest session first."""

import os
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing

from watcher.disk.files import printable
from watcher.history.database.store import Store
from watcher.history.scan.discovery import ChangedFile, changed_sessions
from watcher.history.scan.rates import Pricer
from watcher.history.scan.readers import read_apart
from watcher.history.scan.reading import Batch, Job, read_all
from watcher.history.scan.saving import BatchOrigin, Saver, is_forgotten
from watcher.history.scan.summing import sum_up
from watcher.sessions.catalog import Catalog
from watcher.sessions.projects import project_of
from watcher.sources.source import Entry

# A transaction rewrites much of an index, so not every file gets its own.
_MOST_ROWS, _SAVE_SECONDS = 20_000, 0.3
# The price list has loaded by then, and a long round shows costs as it goes.
_FIRST_PRICE_SECONDS = 1.0
# From here on it pays to read in other processes, and to load the prices meanwhile.
MANY_BYTES = 16 << 20


class Indexer:
    """For one round."""

    def __init__(self, store: Store, catalog: Catalog, warn: Callable[[str], None], changed: set[int]) -> None:
        """`changed`: gets the ids of the sessions that it changes."""
        self._store, self._catalog, self._warn, self._changed = store, catalog, warn, changed
        self._pricer = Pricer()
        self._unsaved: list[tuple[BatchOrigin, Batch]] = []
        self._unfinished: set[int] = set()  # sessions whose sums can wait for the rest of a long log
        self._rows = 0
        self._price_at = time.monotonic() + _FIRST_PRICE_SECONDS
        self._save_at = time.monotonic() + _SAVE_SECONDS

    def run(self, only: Collection[Entry] | None) -> Iterator[float]:
        """Yields the share that is done."""
        files = self._changed_files(only)
        jobs = [
            Job(number, os.fsencode(file.path), file.session.key, file.is_main, self._bookmark(file), file.unread)
            for number, file in enumerate(files)
        ]
        total, done, read = sum(file.unread for file in files), 0, read_all
        if total > MANY_BYTES:
            read = read_apart
            self._pricer.prepare()
        with closing(self._pricer), closing(read(jobs)) as batches:
            for index, batch in batches:
                file = files[index]
                if isinstance(batch, str):
                    self._warn(f"cannot read {printable(file.path)} ({batch}), so its tokens are left out")
                else:
                    self._keep(file, batch)
                    done += batch.size
                    yield min(done / (total or 1), 1)
            self._save(is_last=True)

    def _changed_files(self, only: Collection[Entry] | None) -> list[ChangedFile]:
        db, asked = self._store.db, "SELECT path, stamp FROM files"
        if only is None:
            stamps = dict(db.execute(asked))
        else:
            asked += " WHERE session = (SELECT session FROM files WHERE path = ?)"
            stamps = dict(row for entry in only for row in db.execute(asked, [os.fsencode(entry.place)]))
        forgotten = {stem for (stem,) in db.execute("SELECT stem FROM forgotten")}
        return [
            file
            for session in changed_sessions(self._catalog, stamps, only)
            if not (session.key.session_id in forgotten and is_forgotten(db, session.key, session.head()))
            for file in session.files
        ]

    def _bookmark(self, file: ChangedFile) -> bytes | None:
        found = self._store.db.execute("SELECT bookmark FROM files WHERE path = ?", [os.fsencode(file.place)])
        return next((bookmark for (bookmark,) in found), None)

    def _keep(self, file: ChangedFile, batch: Batch) -> None:
        session = file.session
        project = project_of(batch.facts.folders, session.source, file.path)
        self._unsaved.append((BatchOrigin(session.place, session.key, session.head(), file.place, project), batch))
        self._rows += len(batch.requests) + len(batch.calls)
        if self._rows > _MOST_ROWS or time.monotonic() > self._save_at:
            self._save()

    def _save(self, is_last: bool = False) -> None:
        store, unsaved = self._store, self._unsaved
        # Sums are also left to do by a process that was stopped in a long log, or that forgot a session.
        if unsaved or store.db.execute("SELECT 1 FROM sessions WHERE unsummed IS NOT NULL").fetchone():
            with store.writing() as db:
                saver = Saver(db)
                for origin, batch in unsaved:
                    if session := saver.save(origin, batch):
                        self._changed.add(session)
                        (self._unfinished.discard if batch.stamp else self._unfinished.add)(session)
                self._changed |= sum_up(db, () if is_last else self._unfinished)
        if is_last or time.monotonic() > self._price_at:
            self._pricer.price(store)
        self._unsaved, self._rows, self._save_at = [], 0, time.monotonic() + _SAVE_SECONDS
