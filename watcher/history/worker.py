"""Runs the server's history in a process of its own. server/history.py is the other end.

A round brings the history up to date with the logs. The server has it done in short steps, so that the page's questions
get a turn between them.
"""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.memory import return_free_pages
from watcher.base.own_code import loaded_code
from watcher.base.pausable import at_once
from watcher.base.state_files import data_folder
from watcher.base.worker import Reply, run_worker
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.history.reports import answers
from watcher.history.reports.listing import usage_of
from watcher.history.reports.spending import inherited_by, whole_cost
from watcher.history.reports.stored_sessions import StoredSession
from watcher.history.scan.rates import lacks_prices
from watcher.sessions.catalog import EVERYTHING, MOST_PATHS
from watcher.sources.source import Root
from watcher.storage.kept import original_of
from watcher.wire import requests
from watcher.wire.history import Notes, Progress

_STEP_SECONDS = 0.1
# A session is looked at once more this long after a change, since its title may be written elsewhere, and later.
_AGAIN_SECONDS = 60
# After a change, a round of everything comes as a safety net. It is put off to take at most this share of the time.
_FULL_ROUND_SHARE = 0.0002
_FULL_ROUND_SECONDS_PER_SESSION = 0.0001
PRICE_RETRY_SECONDS = 10
# Counting the tokens of all logs first takes about this share of a first round.
_SHARE_OF_TOKENS = 0.2
_NOTES_PER_STEP = 1000
_MAX_WARNINGS = 20
_ANSWERS: dict[type, Callable[[Any, History, list[StoredSession]], object]] = {
    requests.Past: answers.past,
    requests.Usage: answers.usage,
    requests.UsageDetails: answers.usage_details,
    requests.UsageCsv: answers.usage_file,
    requests.Digest: answers.digest,
    requests.Why: answers.why,
    requests.Troubles: answers.troubles,
    requests.Search: answers.ranked,
    requests.Note: answers.note,
}


# A round yields the share of the logs that it has read, and then None while it judges statuses.
Round = Iterator[float | None]


class HistoryWorker:
    """A history worker answers the server. A message is a page's request, or asks for receipts or the next step."""

    def __init__(self, roots: list[Root], folder: str | None, stall_after: int) -> None:
        self._warnings: dict[str, None] = {}  # a set that keeps its order
        self._history = History(roots, folder, self._warn, stall_after)
        self._start_over()

    def _start_over(self) -> None:
        """Begins a first round, at the start and whenever the store has replaced its connection."""
        self._db = self._history.store.db
        self._foreign_writes = self._history.store.foreign_writes
        self._round: Round | None = self._full_round(is_first=True)
        self._share_read: float | None = 0
        self._touched_logs: set[str] = set()  # the server saw them change, come or go
        self._again_at: dict[str, float] = {}  # by log, the soonest first
        self._growing_logs: set[str] = set()  # they grew in the last round, so their status is still to be judged
        self._full_round_at: float | None = None
        self._notes_to_send: set[int] = set()  # the row ids of the sessions whose notes the server lacks
        self._notes_sent: set[int] = set()  # in this round; they are sent again at its end
        self._maybe_of_today: set[int] = set()  # row ids, for the day's budget
        self._notes_to_drop: list[str] = []  # the logs that the history does not hold
        self._cached_sessions: list[StoredSession] | None = None
        self._lacks_prices = False
        self._restart_words()

    def _restart_words(self) -> None:
        self._word_index = self._history.words
        self._word_round: Iterator[float] | None = None
        self._words_due: set[int] | None = None  # the row ids of the sessions to index next, or None for all
        self._has_all_words = False

    def _warn(self, words: str) -> None:
        if len(self._warnings) < _MAX_WARNINGS:
            self._warnings[words] = None

    def _full_round(self, is_first: bool = False) -> Round:
        history = self._history
        self._scan()
        stored = self._all_sessions()  # in every round, since sums are only right once all have been asked for
        if is_first:
            history.changed.update(session.id for session in stored)
            yield from (_SHARE_OF_TOKENS * share for share in history.update_tokens())
            self._notes_sent.clear()  # every session has its title and cost now, which need not wait for the rest
        done = _SHARE_OF_TOKENS if is_first else 0
        yield from (done + (1 - done) * share for share in history.update())
        self._notes_to_send |= history.changed  # they have their prices now
        self._words_due = None
        yield from history.judge(history.sessions())

    def _scan(self) -> None:
        at_once(self._history.catalog.scan())
        self._history.catalog.changed.clear()
        self._cached_sessions = None

    def _round_of(self, paths: set[str]) -> Round:
        """Reads only the sessions that these paths belong to."""
        history, catalog = self._history, self._history.catalog
        before = [entry.place for path in paths if (entry := catalog.at_place(original_of(path)))]
        moved = at_once(catalog.update(paths))
        self._cached_sessions = None
        if len(moved) > MOST_PATHS:
            yield from self._full_round()
            return
        grown = {entry.path for run_id in catalog.changed if (entry := catalog.entries.get(run_id))}
        catalog.changed.clear()
        owners = {path: catalog.owner(path) for path in paths | moved | grown}
        entries = list(set(filter(None, owners.values())))
        # A log that has gone changes its session's row too, and so may one whose copy now stands in.
        gone = self._ids_at(place for place in before if place not in catalog.by_path)
        history.changed.update(gone)
        if self._full_round_at is None:
            cost = len(catalog.entries) * _FULL_ROUND_SECONDS_PER_SESSION
            self._full_round_at = time.monotonic() + max(_AGAIN_SECONDS, cost / _FULL_ROUND_SHARE)
        for path in grown:
            self._again_at.pop(path, None)
            self._again_at[path] = time.monotonic() + _AGAIN_SECONDS
        yield from history.update(entries, gone)
        # The board has the status of a log that is being written. Here it is judged once the writing pauses.
        self._growing_logs = grown
        ids = self._ids_at(entry.place for entry in entries if entry.path not in grown)
        yield from history.judge(history.sessions(ids))

    def _ids_at(self, places: Iterable[str]) -> list[int]:
        query = "SELECT session FROM files WHERE path = ?"
        db = self._history.store.db
        return [row_id for place in places for (row_id,) in db.execute(query, [os.fsencode(place)])]

    def _next_round(self) -> Round | None:
        for path in list(takewhile(lambda path: self._again_at[path] <= time.monotonic(), self._again_at)):
            del self._again_at[path]
            self._touched_logs.add(path)
        paths = self._touched_logs | self._growing_logs
        self._touched_logs = set()
        self._growing_logs = set()
        if EVERYTHING in paths or (self._full_round_at and time.monotonic() >= self._full_round_at):
            self._full_round_at = None
            return self._full_round()
        return self._round_of(paths) if paths else None

    def _all_sessions(self) -> list[StoredSession]:
        if self._cached_sessions is None:
            self._cached_sessions = self._history.sessions()
        return self._cached_sessions

    def _follow_store(self) -> bool:
        """Takes up what other processes have done to the store, and tells whether one has written to it."""
        store = self._history.store
        store.follow_file()
        if store.path:
            self._warnings.pop(store.fault, None)
        if store.db is not self._db:
            self._start_over()
        if store.foreign_writes == self._foreign_writes:
            return False
        self._foreign_writes = store.foreign_writes
        self._scan()  # the other process may have pinned a session
        self._full_round_at = time.monotonic()  # or it may have recalled a forgotten log
        self._notes_to_send.update(session.id for session in self._all_sessions())
        stored = {session.entry for session in self._all_sessions()}
        self._notes_to_drop = [entry.place for entry in self._history.catalog.entries.values() if entry not in stored]
        return True

    def _advance(self, steps: Round) -> bool:
        """Works on a round for the time of one step, and tells whether the round is over."""
        deadline = time.monotonic() + _STEP_SECONDS
        try:
            for share in steps:
                self._share_read = share
                if time.monotonic() > deadline:
                    return False
        except Refusal as refusal:
            self._warn(f"{refusal}, so totals may be incomplete")
            self._full_round_at = time.monotonic() + _AGAIN_SECONDS
        return True

    def _advance_words(self) -> None:
        """Indexes words for the time of one step. That waits while a round reads logs for the board's figures."""
        history = self._history
        if self._word_round is None and self._words_due != set():
            are_all = self._words_due is None
            self._word_round = history.update_words(history.sessions(self._words_due), are_all)
            self._words_due = set()
        deadline = time.monotonic() + _STEP_SECONDS
        if self._word_round and all(time.monotonic() < deadline for _ in self._word_round):
            self._word_round = None
            self._has_all_words = True
            self._word_index.rows("PRAGMA shrink_memory")

    def _follow_prices(self) -> None:
        """Plans another round while a price could not be looked up. Once it could, any cost may have changed."""
        lacked_prices = self._lacks_prices
        self._lacks_prices = lacks_prices(self._history.store)
        if self._lacks_prices:
            self._full_round_at = time.monotonic() + PRICE_RETRY_SECONDS
        elif lacked_prices:
            self._notes_to_send.update(session.id for session in self._history.sessions())

    def _step(self, day_limit: tuple[float, str] | None) -> Progress:
        """Takes one step of a round, if one is due. `day_limit` holds the user's dollars for a day, and the zone."""
        has_changed = self._follow_store()
        history = self._history
        writes_before = history.store.db.total_changes
        self._round = self._round or self._next_round()
        if self._round and not self._advance(self._round):
            self._notes_to_send |= history.changed - self._notes_sent
            self._notes_sent |= history.changed
        else:
            if self._round:  # it has just ended
                has_changed = True
                history.store.db.execute("PRAGMA shrink_memory")
                return_free_pages()
                self._follow_prices()
            self._notes_to_send |= history.changed
            if self._words_due is not None:
                self._words_due |= history.changed
            history.changed.clear()
            self._round = None
            self._share_read = None
            self._notes_sent = set()
        if has_changed or self._notes_to_send or history.store.db.total_changes != writes_before:
            has_changed = True
            self._cached_sessions = None
        if not self._round:
            history.store.update_second_copy()
        if self._share_read is None:
            self._advance_words()
        self._maybe_of_today |= self._notes_to_send
        notes = self._next_notes()
        return Progress(
            indexing=self._share_read,
            is_busy=bool(self._round or self._touched_logs or self._notes_to_send or self._word_round),
            has_all_words=self._has_all_words,
            has_changed=has_changed,
            notes=notes,
            day_over_budget=answers.day_over_budget(history, *day_limit, self._maybe_of_today) if day_limit else None,
            warnings=list(self._warnings),
        )

    def _next_notes(self) -> dict[str, Notes | None]:
        """Gives one step's share of the notes that the server lacks, by log. None makes the server drop a log's."""
        history = self._history
        ids = [self._notes_to_send.pop() for _ in range(min(len(self._notes_to_send), _NOTES_PER_STEP))]
        sessions = [session for session in history.sessions(ids) if session.entry] if ids else []
        usage = usage_of(history.store.db, sessions) if sessions else {}
        inherited = inherited_by(history.store.db, [one.id for one in sessions]) if sessions else {}
        notes: dict[str, Notes | None] = dict.fromkeys(map(printable, self._notes_to_drop))
        self._notes_to_drop = []
        for session in sessions:
            notes[printable(original_of(session.path))] = {
                "name": session.name,
                "title": session.logged_title,
                "project": session.project,
                "cost_usd": whole_cost(usage.get(session.id)),
                "inherited_usd": whole_cost(inherited.get(session.id)),
                "pinned": session.is_pinned,
            }
        return notes

    def _answer(self, message: Json) -> object:
        if self._history.words is not self._word_index:
            self._restart_words()
        if "touched" in message:
            return self._step(message.get("day_limit"))
        if self._history.store.db is not self._db:
            self._start_over()
        if "hit_details" in message:
            return answers.hit_details(message["hit_details"], self._history, self._all_sessions())
        request = requests.read_message(message)
        if type(request) is requests.Note:
            try:
                return answers.note(request, self._history, self._all_sessions())
            finally:
                self._history.store.update_second_copy()
                self._scan()
                self._notes_sent.clear()
        return _ANSWERS[type(request)](request, self._history, self._all_sessions())

    def answer(self, message: Json, reply: Reply) -> None:
        self._touched_logs.update(message.get("touched", ()))
        reply(self._history.attempt(lambda: self._answer(message)))


if __name__ == "__main__":
    with suppress(AttributeError, OSError):
        os.nice(10)  # a timeline goes first
    logging.disable(logging.WARNING)  # the server reads the same logs, and has warned of what is wrong with them
    keeps, stall_after, *paths = sys.argv[1:]
    watched = [Root.from_argument(path) for path in paths]
    loaded_code.remember()  # it starts processes of its own
    run_worker(HistoryWorker(watched, data_folder() if keeps == "keeps" else None, int(stall_after)).answer)
