"""Brings the store up to date with the files, the newest session first."""

import os
import time
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from contextlib import closing

from msgspec.structs import replace

from watcher.disk.files import printable
from watcher.history.database.store import Store
from watcher.history.scan.batches import Batch
from watcher.history.scan.discovery import ChangedFile, changed_sessions
from watcher.history.scan.rates import Pricer
from watcher.history.scan.readers import read_in_processes
from watcher.history.scan.reading import Job, read_all
from watcher.history.scan.renames import follow_renames
from watcher.history.scan.saving import BatchOrigin, Saver, is_forgotten, is_part_of_forgotten
from watcher.history.scan.second_pass import copies_of_unfinished
from watcher.history.scan.summing import sum_up
from watcher.model.preview import one_line
from watcher.model.steps import Title, TitleRank
from watcher.model.titles import TITLE_CHARS
from watcher.sessions.catalog import Catalog
from watcher.sessions.projects import project_of
from watcher.sources.source import Entry

# A transaction rewrites much of an index, so not every file gets its own.
_MOST_ROWS = 20_000
_SAVE_SECONDS = 0.3
# The longer a round has lasted, the larger the index is, so the next save may wait for this share of that time.
_SAVE_SHARE = 0.25
# The price list has loaded by then, and a long round shows costs as it goes.
_FIRST_PRICE_SECONDS = 1.0
# From here on it pays to count the tokens first, to read in other processes, and to load the prices meanwhile.
MANY_BYTES = 16 << 20
_WITH_OTHER_TITLE = "SELECT id FROM sessions WHERE id = (SELECT session FROM files WHERE path = ?) AND title <> ?"


class Indexer:
    """An indexer does one round: it reads the changed files, saves their batches, and sums and prices them."""

    def __init__(self, store: Store, catalog: Catalog, warn: Callable[[str], None], changed: set[int]) -> None:
        self._store = store
        self._catalog = catalog
        self._warn = warn
        self._changed = changed  # the caller's set, which gets the row ids of the sessions that this round changes
        self._pricer = Pricer()
        self._unsaved: list[tuple[BatchOrigin, Batch]] = []
        self._unfinished: set[int] = set()  # sessions whose sums can wait for the rest of a long log
        self._unsaved_rows = 0
        self._began = time.monotonic()
        self._price_at = self._began + _FIRST_PRICE_SECONDS
        self._save_at = self._began + _SAVE_SECONDS

    def run(
        self,
        only: Collection[Entry] | None,
        needs_only_tokens: bool = False,
        logs: Container[str] | None = None,
        gone: Collection[int] | None = None,
    ) -> Iterator[float]:
        """Reads all sessions, or `only` some, or those with these `logs`. Yields the share that is done."""
        files = self._changed_files(only, needs_only_tokens)
        files = [file for file in files if logs is None or file.session.place in logs]
        follow_renames(self._store, files, gone)
        total_bytes = sum(file.unread_bytes for file in files)
        jobs = [self._job(number, file) for number, file in enumerate(files)]
        for job in jobs if needs_only_tokens else ():
            # A little is read whole at once, unless the whole reading is behind in that file.
            job.wants_only_tokens = total_bytes > MANY_BYTES or job.counted_bookmark is not None
        bytes_read = 0
        read = read_all
        if total_bytes > MANY_BYTES:
            read = read_in_processes
            self._pricer.prepare()
        with closing(self._pricer), closing(read(jobs)) as batches:
            for number, batch in batches:
                file = files[number]
                if isinstance(batch, str):
                    self._warn(f"cannot read {printable(file.path)} ({batch}), so its tokens are left out")
                else:
                    self._add_batch(file, batch)
                    bytes_read += batch.size
                    yield min(bytes_read / (total_bytes or 1), 1)
            self._save(is_last=True)
        self._save_side_titles(self._catalog.entries.values() if only is None else only)

    def _save_side_titles(self, entries: Iterable[Entry]) -> None:
        """Stores the titles that lie outside the logs. One may change while its log does not."""
        for entry in entries:
            if title := entry.source.title(entry.path):
                title = one_line(title, TITLE_CHARS)
                outdated = self._store.db.execute(_WITH_OTHER_TITLE, (os.fsencode(entry.place), title))
                for (session,) in outdated.fetchall():
                    with self._store.writing() as db:
                        db.execute("UPDATE sessions SET title = ? WHERE id = ?", (title, session))
                    self._changed.add(session)

    def _changed_files(self, only: Collection[Entry] | None, needs_only_tokens: bool) -> list[ChangedFile]:
        db = self._store.db
        stamp = "coalesce(counted_stamp, stamp)" if needs_only_tokens else "stamp"  # as each file was last read
        copies = copies_of_unfinished(db, self._catalog) if only is None and not needs_only_tokens else {}
        if only is None:
            stamps = dict(db.execute(f"SELECT path, {stamp} FROM files"))
        else:
            query = f"SELECT path, {stamp} FROM files WHERE session = (SELECT session FROM files WHERE path = ?)"
            stamps = dict(row for entry in only for row in db.execute(query, [os.fsencode(entry.place)]))
        forgotten = {session_id for (session_id,) in db.execute("SELECT stem FROM forgotten")}
        return [
            file
            for session in changed_sessions(self._catalog, stamps, only, copies)
            if not (session.key.session_id in forgotten and is_forgotten(db, session.key, session.head()))
            if not (
                forgotten
                and is_part_of_forgotten(db, session.key, session.source.belongs_to(session.log or session.place))
            )
            for file in session.files
        ]

    def _job(self, number: int, file: ChangedFile) -> Job:
        query = "SELECT bookmark, counted_bookmark FROM files WHERE path = ?"
        bookmark, counted = self._store.db.execute(query, [os.fsencode(file.place)]).fetchone() or (None, None)
        return Job(number, os.fsencode(file.path), file.session.key, file.is_main, bookmark, file.unread_bytes, counted)

    def _add_batch(self, file: ChangedFile, batch: Batch) -> None:
        session = file.session
        if file.is_main and (title := session.source.title(file.path)):
            batch.facts = replace(batch.facts, title=Title(TitleRank.GENERATED, title))
        project = project_of(batch.facts.folders, session.source, file.path, session.key.machine)
        origin = BatchOrigin(session.place, session.key, session.head(), file.place, project, session.has_namesake)
        self._unsaved.append((origin, batch))
        self._unsaved_rows += sum(len(group.rows) for group in batch.requests) + len(batch.calls) + len(batch.fact_rows)
        if self._unsaved_rows > _MOST_ROWS or time.monotonic() > self._save_at:
            self._save()

    def _save(self, is_last: bool = False) -> None:
        store = self._store
        # Sums are also left to do by a process that was stopped in a long log, or that forgot a session.
        if self._unsaved or store.db.execute("SELECT 1 FROM sessions WHERE unsummed IS NOT NULL").fetchone():
            with store.writing() as db:
                saver = Saver(db)
                for origin, batch in self._unsaved:
                    session = saver.save(origin, batch)
                    if session is None:
                        continue
                    self._changed.add(session)
                    if batch.stamp:  # the batch ends its file
                        self._unfinished.discard(session)
                    else:
                        self._unfinished.add(session)
                self._changed |= sum_up(db, () if is_last else self._unfinished)
        if is_last or time.monotonic() > self._price_at:
            self._pricer.price(store)
        self._unsaved = []
        self._unsaved_rows = 0
        now = time.monotonic()
        self._save_at = now + max(_SAVE_SECONDS, _SAVE_SHARE * (now - self._began))
