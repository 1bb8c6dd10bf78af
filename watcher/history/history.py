"""Updates, reads and changes the history of some roots. Commands use it directly, and the server through worker.py."""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

from watcher.base.errors import Refusal
from watcher.base.pausable import Work, at_once
from watcher.history.database.schema import IDENTITY
from watcher.history.database.store import Store
from watcher.history.reports.selecting import select
from watcher.history.reports.stored_sessions import Projects, StoredSession, load_sessions
from watcher.history.scan.discovery import head_of
from watcher.history.scan.indexer import Indexer
from watcher.history.scan.saving import is_forgotten, is_part_of_forgotten
from watcher.history.scan.second_pass import expiring_logs, has_unfinished, unfinished_logs
from watcher.history.scan.statuses import judge
from watcher.history.scan.summing import withdraw_claims
from watcher.history.words.index import IndexFault, WordIndex, erase_from_file
from watcher.keeping import pins
from watcher.keeping.removing import remove_copy
from watcher.keeping.writing import as_the_one_writer
from watcher.model.preview import one_line
from watcher.sessions.catalog import Catalog
from watcher.sources.source import Entry, Root
from watcher.storage.kept import earlier_version_of, old_pins_folder, plain_place
from watcher.storage.mirrors import erase_and_bar
from watcher.views.session_at import STALL_AFTER_MS
from watcher.wire.history import Selection
from watcher.wire.limits import MAX_NAME_CHARS
from watcher.wire.receipts import Receipt

Result = TypeVar("Result")

# The history may prove damaged, and then the disk may have no room for a new one. So may the index of words.
_RECOVERIES = 4


class StampedReceipt(NamedTuple):
    stamp: object  # differs once anything that the receipt was summed from does
    receipt: Receipt


class History:
    def __init__(
        self, roots: list[Root], folder: str | None, warn: Callable[[str], None], stall_after: int = STALL_AFTER_MS
    ) -> None:
        """Opens the store in `folder`. Without a folder, nothing is kept on disk."""
        self.catalog = Catalog(roots)
        self.store = Store(folder, warn)
        self.changed: set[int] = set()  # the row ids of the sessions that have changed; the owner empties it
        self.row_receipts: dict[int, StampedReceipt] = {}  # of the sessions that a page has last listed
        self._watched_ids: set[str] = set()  # the row ids of the roots' sessions, as the column `ahead` spells them
        self._projects = Projects()
        self._warn = warn
        self._stall_after = stall_after
        self._is_kept_on_disk = folder is not None
        self._words: WordIndex | None = None

    def attempt(self, work: Callable[[], Result]) -> Result:
        """Runs the work, and runs it again if the store or the index had to be replaced. The work must then fill it."""
        for _ in range(_RECOVERIES):
            try:
                return work()
            except IndexFault as fault:
                self._words = self.words.replacement(fault.error)
            except sqlite3.DatabaseError as error:
                self.store.recover(error)
        return work()

    def update(self, only: Collection[Entry] | None = None, gone: Collection[int] | None = None) -> Iterator[float]:
        """Reads what has changed in the files that the catalog has found. Yields the share that is done.

        A caller that knows whose logs have just gone gives those row ids, which saves looking among all for a rename.
        """
        yield from Indexer(self.store, self.catalog, self._warn, self.changed).run(only, gone=gone)

    def update_tokens(self) -> Iterator[float]:
        """Does as much of `update` as the figures of usage need. Of many logs it leaves out the calls and receipts."""
        yield from Indexer(self.store, self.catalog, self._warn, self.changed).run(None, needs_only_tokens=True)

    def finish(self, sessions: list[StoredSession]) -> Iterator[float]:
        """Reads what `update_tokens` has left out of these sessions."""
        yield from self._read_whole(unfinished_logs(self.store.db, sessions))

    def finish_expiring(self) -> Iterator[float]:
        """Reads what `update_tokens` has left out of the logs that may soon be deleted."""
        if has_unfinished(self.store.db):  # or loading the sessions would be in vain
            yield from self._read_whole(expiring_logs(self.store.db, self.catalog, self.sessions()))

    def _read_whole(self, logs: set[str]) -> Iterator[float]:
        if logs:
            yield from Indexer(self.store, self.catalog, self._warn, self.changed).run(None, logs=logs)

    @property
    def words(self) -> WordIndex:
        """Gives the index of words. It has the history's row ids, so it is in memory whenever the history is."""
        folder = os.path.dirname(self.store.path) if self.store.path else None
        if self._words and (self._words.folder != folder or self._words.is_replaced):
            self._words.close()
            self._words = None
        self._words = self._words or WordIndex(folder, self._warn)
        return self._words

    def update_words(self, sessions: list[StoredSession], are_all: bool = True) -> Iterator[float]:
        """Indexes the words of what `update` has read of these sessions. Yields the share that is done."""
        from watcher.history.words.updating import WordUpdater  # only a search needs it

        updater = WordUpdater(self.words, self.store.db)
        if are_all:
            updater.erase_strays(sessions)
        yield from updater.run(sessions)

    def sessions(self, ids: Collection[int] | None = None) -> list[StoredSession]:
        """Gives the roots' sessions, or those of them with these row ids, the newest first.

        Ask for all of them once before reading any sums: a request counts once among the sessions that this has given.
        For one session's sums, it is enough to ask for it with its originals.
        """
        sessions = load_sessions(self.store.db, self.catalog, self._projects, ids)
        watched_ids = {str(session.id) for session in sessions}
        if ids is not None:
            self._watched_ids |= watched_ids
            watched_ids = self._watched_ids
        self._watched_ids = watched_ids

        @cache
        def any_is_watched(spaced_ids: str) -> bool:
            return not watched_ids.isdisjoint(spaced_ids.split())

        self.store.db.create_function("any_is_watched", 1, any_is_watched)
        return sessions

    def judge(self, sessions: list[StoredSession], reads_whole_logs: bool = False) -> Work[None]:
        """Works out the sessions' statuses; see scan/statuses.py."""
        return judge(self.store, self.catalog, sessions, self._stall_after, reads_whole_logs)

    def judge_missing(self, sessions: list[StoredSession]) -> None:
        """Gives a status to those of the sessions that have none yet."""
        at_once(self.judge([session for session in sessions if session.status is None]))

    def select(self, sessions: list[StoredSession], selection: Selection) -> list[StoredSession]:
        if selection.status:
            at_once(self.judge(sessions))
        return select(self.store.db, sessions, selection)

    def _require_file(self) -> None:
        if self._is_kept_on_disk and not self.store.path:
            raise Refusal("the history cannot be written, so this change cannot be saved")

    def rename(self, session: StoredSession, name: str) -> None:
        """Gives the session a name. An empty name removes the one that it has."""
        if len(name) > MAX_NAME_CHARS:
            raise Refusal(f"a name has at most {MAX_NAME_CHARS} characters")
        self._require_file()
        with self.store.writing() as db:
            db.execute("UPDATE sessions SET name = ? WHERE id = ?", (one_line(name) or None, session.id))
        self.changed.add(session.id)

    def pin(self, session: StoredSession) -> None:
        if not self._is_kept_on_disk:
            raise Refusal("sessions cannot be pinned in the demo")
        if session.entry is None or not os.path.exists(session.entry.path):
            raise Refusal(f"the log of {session.run_id} is deleted, so there is nothing to keep")
        pins.pin(self.catalog, session.entry)
        self._note_pin(session)

    def unpin(self, session: StoredSession) -> bool:
        """Takes the session's pin off, and tells whether its copy went with it."""
        if not self._is_kept_on_disk:
            raise Refusal("sessions cannot be pinned in the demo")
        outcomes = [pins.unpin(log, session.entry) for log in session.places]
        self.catalog.pinned.difference_update(map(plain_place, session.places))
        self._note_pin(session)
        return any(outcomes)

    def unpin_loses_steps(self, session: StoredSession) -> bool:
        return any(pins.goes_with_pin(log) and pins.is_last_copy(log, session.entry) for log in session.places)

    def _note_pin(self, session: StoredSession) -> None:
        self.changed.add(session.id)
        with self.store.writing() as db:  # a running server looks for pins when the history has changed
            db.execute("INSERT INTO changes (session) VALUES (?)", [session.id])

    def earlier_versions(self, sessions: list[StoredSession]) -> list[StoredSession]:
        """Gives the copies that were set aside when these sessions' files lost something."""
        wanted = {(session.session_id, os.path.dirname(log)) for session in sessions for log in session.places}
        return [
            other
            for other in self.sessions()
            if any((earlier_version_of(other.session_id), os.path.dirname(log)) in wanted for log in other.places)
        ]

    def forget(self, sessions: list[StoredSession], copied_logs: Callable[[StoredSession], list[str]]) -> None:
        """Removes the sessions and their copies. No keeper can write between the two, and so copy one again."""
        self._require_file()
        if os.path.isdir(old_pins_folder()):
            raise Refusal("the pins of an earlier release are not converted yet, and might still hold it")
        from watcher.sessions.index_cache import drop_index  # other commands have no time for these
        from watcher.storage.approvals import forget_approvals

        for session in sessions:
            forget_approvals(session.session_id)
            with as_the_one_writer(f"cannot remove the copy of {session.run_id}"):
                for log in copied_logs(session):
                    drop_index(log)
                    remove_copy(log, session.entry)
                erase_and_bar(session.session_id, session.places)
                with self.store.writing() as db:
                    # The session's id is kept, or a log that is still there would be read again.
                    remember = f"INSERT OR IGNORE INTO forgotten SELECT {IDENTITY} FROM sessions WHERE id = ?"
                    db.execute(remember, [session.id])
                    withdraw_claims(db, session.id)
                    db.execute("DELETE FROM sessions WHERE id = ?", [session.id])
        self.store.erase_leftovers()
        if self.store.path:
            erase_from_file(os.path.dirname(self.store.path), [session.id for session in sessions])

    def is_forgotten(self, entry: Entry) -> bool:
        def look_up() -> bool:
            db = self.store.db
            if is_part_of_forgotten(db, entry.key, entry.source.belongs_to(entry.path)):
                return True
            if not db.execute("SELECT 1 FROM forgotten WHERE stem = ?", [entry.session_id]).fetchone():
                return False  # which saves reading the start of its log
            return is_forgotten(db, entry.key, head_of(entry.source.first_records.of(entry.path)))

        return self.attempt(look_up)

    def forgotten_entries(self) -> list[Entry]:
        ids = {session_id for (session_id,) in self.store.db.execute("SELECT stem FROM forgotten")}
        entries = self.catalog.entries.values() if ids else ()
        named = (one for one in entries if not ids.isdisjoint([one.session_id, *one.source.belongs_to(one.path)]))
        return list(filter(self.is_forgotten, named))

    def recall(self, session_id: str) -> bool:
        """Lets a forgotten session be read again, and tells whether it had been forgotten."""
        self._require_file()
        with self.store.writing() as db:
            return db.execute("DELETE FROM forgotten WHERE stem = ?", [session_id]).rowcount > 0

    def close(self) -> None:
        self.store.close()
        if self._words:
            self._words.close()
