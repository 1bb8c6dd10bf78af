"""The server's history, in a process of its own. It indexes in steps, so that questions get a turn between them."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.memory import return_free_pages
from watcher.base.pausable import at_once
from watcher.base.state_files import data_folder
from watcher.base.worker import Reply, run_worker
from watcher.disk.files import printable, stat_of
from watcher.history.history import History
from watcher.history.reports import answers
from watcher.history.reports.daily_budget import dear_day
from watcher.history.reports.listing import usage_of
from watcher.history.reports.spending import inherited_by, whole_cost
from watcher.history.reports.stored_sessions import Known
from watcher.history.scan.rates import lacks_prices
from watcher.sources.source import Root
from watcher.storage.pinned import original_of
from watcher.wire import requests
from watcher.wire.history import Notes, Progress

_STEP_SECONDS = 0.1
# Only a scan of everything finds the flat subagents' files of old versions.
_SCAN_SECONDS = 60
PRICE_RETRY_SECONDS = 10
_NOTES_PER_STEP, _MAX_WARNINGS = 1000, 20
_ANSWERS: dict[type, Callable[[Any, History, list[Known]], object]] = {
    requests.Past: answers.past,
    requests.Usage: answers.usage,
    requests.UsageDetails: answers.usage_details,
    requests.UsageCsv: answers.usage_file,
    requests.Search: answers.selected_paths,
    requests.Note: answers.note,
}


class Keeper:
    def __init__(self, roots: list[Root], folder: str | None, stall_after: int) -> None:
        self._warnings: dict[str, None] = {}
        self._history = History(roots, folder, self._warn, stall_after)
        self._begin()

    def _begin(self) -> None:
        self._db, self._writes = self._history.store.db, self._history.store.foreign_writes
        self._round: Iterator[float | None] | None = self._everything(is_first=True)
        self._share: float | None = 0
        self._touched: set[str] = set()  # the logs that the server saw change
        self._busy: set[str] = set()
        self._scan_at: float | None = None
        self._untold: set[int] = set()  # sessions whose notes the server lacks
        self._told: set[int] = set()  # in this round; they are told again at its end
        self._unknown: list[str] = []  # logs whose notes the server must drop
        self._known: list[Known] | None = None
        self._lacks_prices = False

    def _warn(self, words: str) -> None:
        if len(self._warnings) < _MAX_WARNINGS:
            self._warnings[words] = None

    def _everything(self, is_first: bool = False) -> Iterator[float | None]:
        history = self._history
        self._scan()
        history.changed.update(known.id for known in self._everyone() if is_first)
        yield from history.update()
        self._untold |= history.changed  # with their prices
        yield from history.judge(history.sessions())

    def _scan(self) -> None:
        at_once(self._history.catalog.scan())
        self._history.catalog.changed.clear()
        self._known = None

    def _some(self, paths: set[str]) -> Iterator[float | None]:
        history = self._history
        entries = [entry for path in paths if (entry := history.catalog.by_path.get(path))]
        found = [(entry, stat) for entry in entries if (stat := stat_of(entry.path))]
        if len(found) < len(paths):  # one is new, moved or gone
            yield from self._everything()
            return
        grown = {entry.path for entry, stat in found if entry.note(stat)}
        self._scan_at = self._scan_at or time.monotonic() + _SCAN_SECONDS
        yield from history.update(entries)
        # The board has the status of a log that is being written. Here it is judged once that pauses.
        self._busy = grown
        places = (os.fsencode(entry.place) for entry in entries if entry.path not in self._busy)
        asked = "SELECT session FROM files WHERE path = ?"
        ids = [row[0] for place in places for row in history.store.db.execute(asked, [place])]
        yield from history.judge(history.sessions(ids))

    def _next_round(self) -> Iterator[float | None] | None:
        touched, self._touched, self._busy = self._touched | self._busy, set(), set()
        if self._scan_at and time.monotonic() >= self._scan_at:
            self._scan_at = None
            return self._everything()
        return self._some(touched) if touched else None

    def _everyone(self) -> list[Known]:
        if self._known is None:
            self._known = self._history.sessions()
        return self._known

    def _follow_store(self) -> bool:
        """True if another process has written to it."""
        store = self._history.store
        store.follow_file()
        if store.path:
            self._warnings.pop(store.fault, None)
        if store.db is not self._db:
            self._begin()
        if has_changed := store.foreign_writes != self._writes:
            self._writes = store.foreign_writes
            self._scan()  # for its pins
            self._scan_at = time.monotonic()  # it may have recalled a forgotten log
            self._untold.update(known.id for known in self._everyone())
            entries = {known.entry for known in self._everyone()}
            self._unknown = [one.place for one in self._history.catalog.entries.values() if one not in entries]
        return has_changed

    def _advance(self, steps: Iterator[float | None]) -> bool:
        """True once the round is over."""
        deadline = time.monotonic() + _STEP_SECONDS
        try:
            for share in steps:
                self._share = share
                if time.monotonic() > deadline:
                    return False
        except Refusal as refusal:
            self._warn(f"{refusal}, so figures may be partial")
            self._scan_at = time.monotonic() + _SCAN_SECONDS
        return True

    def _follow_prices(self) -> None:
        """After a round: a price that could not be looked up is asked for again, and then any cost may change."""
        lacked_prices, self._lacks_prices = self._lacks_prices, lacks_prices(self._history.store)
        if self._lacks_prices:
            self._scan_at = time.monotonic() + PRICE_RETRY_SECONDS
        elif lacked_prices:
            self._untold.update(known.id for known in self._history.sessions())

    def _step(self, day_limit: tuple[float, str] | None) -> Progress:
        has_changed = self._follow_store()
        history, rows = self._history, self._history.store.db.total_changes
        self._round = self._round or self._next_round()
        if self._round and not self._advance(self._round):
            self._untold |= history.changed - self._told
            self._told |= history.changed
        else:
            has_changed |= self._round is not None
            if self._round:
                history.store.db.execute("PRAGMA shrink_memory")
                return_free_pages()
                self._follow_prices()
            self._untold |= history.changed
            history.changed.clear()
            self._round, self._share, self._told = None, None, set()
        if has_changed := has_changed or bool(self._untold) or rows != history.store.db.total_changes:
            self._known = None
        if not self._round:
            history.store.update_second_copy()
        notes = self._notes()
        is_busy = bool(self._round or self._touched or self._untold)
        return Progress(
            indexing=self._share,
            is_busy=is_busy,
            has_changed=has_changed,
            notes=notes,
            dear_day=dear_day(history, *day_limit) if day_limit else None,
            warnings=list(self._warnings),
        )

    def _notes(self) -> dict[str, Notes | None]:
        history = self._history
        ids = [self._untold.pop() for _ in range(min(len(self._untold), _NOTES_PER_STEP))]
        sessions = [known for known in history.sessions(ids) if known.entry] if ids else []
        usage = usage_of(history.store.db, sessions) if sessions else {}
        inherited = inherited_by(history.store.db, sessions) if sessions else {}
        notes: dict[str, Notes | None] = dict.fromkeys(map(printable, self._unknown))
        self._unknown = []
        for known in sessions:
            notes[printable(original_of(known.path))] = {
                "name": known.name,
                "title": known.logged_title,
                "project": known.project,
                "cost_usd": whole_cost(usage.get(known.id)),
                "inherited_usd": whole_cost(inherited.get(known.id)),
                "pinned": known.is_pinned,
            }
        return notes

    def _answer(self, message: Json) -> object:
        if "touched" in message:
            return self._step(message.get("day_limit"))
        if self._history.store.db is not self._db:
            self._begin()
        request = requests.read_message(message)
        if type(request) is requests.Note:
            try:
                return answers.note(request, self._history, self._everyone())
            finally:
                self._history.store.update_second_copy()
                self._scan()
                self._told.clear()
        return _ANSWERS[type(request)](request, self._history, self._everyone())

    def answer(self, message: Json, reply: Reply) -> None:
        self._touched.update(message.get("touched", ()))
        reply(self._history.attempt(lambda: self._answer(message)))


if __name__ == "__main__":
    with suppress(AttributeError, OSError):
        os.nice(10)  # a timeline goes first
    keeps, stall_after, *paths = sys.argv[1:]
    watched = [Root.from_argument(path) for path in paths]
    run_worker(Keeper(watched, data_folder() if keeps == "keeps" else None, int(stall_after)).answer)
