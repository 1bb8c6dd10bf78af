"""Runs a keeper, for `watcher keep` and in a server's own process for it. server/keeping.py is the other end.

It lies here because the history knows which sessions were forgotten, and those are not copied again.
"""

import logging
import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress

from watcher.base.errors import Refusal
from watcher.base.fields import Json, iso
from watcher.base.pausable import at_once
from watcher.base.state_files import data_folder
from watcher.base.worker import Reply, run_worker
from watcher.disk.files import printable
from watcher.history.history import History
from watcher.keeping.cap import announced_drops
from watcher.keeping.keeper import Keeper
from watcher.keeping.marks import revision
from watcher.keeping.policy import Policy, read_policy, size_in_words
from watcher.keeping.writing import file_lock
from watcher.model.preview import one_line
from watcher.receipts.wording import counted
from watcher.sessions.catalog import EVERYTHING
from watcher.sources.source import Entry, Root, stem_of
from watcher.wire.keeping import Drop, KeepingReport, KeepingState

_DROPS_NAMED = 5
_MAX_WARNINGS = 20


class Keeping:
    def __init__(self, roots: list[Root], warn: Callable[[str], None]) -> None:
        self._history = History(roots, data_folder(), warn)
        self.catalog = self._history.catalog
        self.keeper = Keeper(self.catalog, self._history.is_forgotten, warn)
        self.needs_scan = False  # the last round changed which sessions there are

    def round(self, policy: Policy | None, only: Collection[Entry] | None, wait_seconds: float) -> Iterator[float]:
        """Yields the share that is done. It raises TimeoutError if another process's round lasts too long.

        Rounds take turns, or each would think that all the room under the cap is its own.
        """
        with ExitStack() as stack:
            try:
                stack.enter_context(file_lock("keeping.lock", wait_seconds))
            except TimeoutError:
                raise
            except OSError as error:
                raise Refusal(f"cannot keep copies in {printable(data_folder())}: {error.strerror}") from None
            self._history.store.follow_file()
            if only is None:
                at_once(self.catalog.scan())
            yield from self.keeper.round(policy, only)
            self.needs_scan = self.keeper.has_dropped or self.keeper.has_new_session
            if self.keeper.has_new_session:
                at_once(self.catalog.scan())
                yield from self.keeper.round(policy, list(self.catalog.kept.values()))
        self.catalog.changed.clear()

    def lack_of_room(self, policy: Policy) -> str | None:
        """Says why some sessions could not be kept, if any could not."""
        jobs = self.keeper.without_room.values()
        if not jobs:
            return None
        if self.keeper.is_disk_full:
            return f"The disk is nearly full, so {counted(len(jobs), 'session')} cannot be kept"
        cause = f"The kept copies have reached their size limit of {size_in_words(policy.cap)}"
        return f"{cause}, so {counted(len(jobs), 'session')} cannot be kept for now. Raise it with the setting keep_gb"

    def close(self) -> None:
        self._history.close()


class KeepingWorker:
    """Answers each of the server's messages with a round."""

    def __init__(self, roots: list[Root], keeps_all: bool) -> None:
        """Unless it `keeps_all`, it only brings the pinned copies up to date."""
        self._warnings: list[str] = []
        self._keeping = Keeping(roots, self._warn)
        self._keeps_all = keeps_all
        self._is_all_due = True
        self._touched: set[str] = set()  # the logs of the sessions that have changed since they were copied

    def _warn(self, words: str) -> None:
        if len(self._warnings) < _MAX_WARNINGS:
            self._warnings.append(words)

    def _entries_of(self, logs: set[str]) -> list[Entry]:
        catalog = self._keeping.catalog
        if revision() != self._keeping.keeper.revision or self._keeping.needs_scan:
            at_once(catalog.scan())  # copies have come or gone, and no path tells which
        at_once(catalog.update(logs))
        return list(set(filter(None, map(catalog.owner, logs))))

    def _round(self) -> str | None:
        """Does what is due, and gives the words for a lack of room."""
        keeping = self._keeping
        policy = read_policy(keeping.catalog.roots) if self._keeps_all else None
        for _ in keeping.round(policy, None if self._is_all_due else self._entries_of(self._touched), wait_seconds=0):
            pass
        self._is_all_due = False
        self._touched = set()
        # A log that is not about to expire loses nothing by waiting for room.
        is_urgent = any(job.is_expiring for job in keeping.keeper.without_room.values())
        return keeping.lack_of_room(policy) if policy and is_urgent else None

    def _state(self, warning: str | None) -> KeepingState:
        records = announced_drops(self._keeping.keeper.records)
        drops = []
        for record in records[:_DROPS_NAMED]:
            entry = self._keeping.catalog.at_place(record.log)
            run_id = entry.run_id if entry else printable(stem_of(record.log))
            drops.append(Drop(run_id=run_id, title=record.about.title, at=iso(record.drop_at) or ""))
        return KeepingState(drops=drops, drop_count=len(records), warning=warning and one_line(warning, 1000))

    def answer(self, message: Json, reply: Reply) -> None:
        self._touched.update(message["touched"])
        self._is_all_due = self._is_all_due or message["is_all_due"] or EVERYTHING in message["touched"]
        self._warnings.clear()
        is_waiting = False
        lack_of_room = None
        try:
            lack_of_room = self._round()
        except TimeoutError:
            is_waiting = True
            self._keeping.keeper.records.load()  # for the announcements that the other process has made
        except Refusal as refusal:
            self._warn(str(refusal))
            self._touched.clear()  # they are tried again with their next change, or with all the others
        report = KeepingReport(
            state=self._state(lack_of_room or next(iter(self._warnings), None)),
            revision=revision(),
            needs_scan=self._keeping.needs_scan,
            is_waiting=is_waiting,
        )
        reply(report)


def _give_way() -> None:
    """Lets every other process go first, on the processor and on the disk."""
    import psutil

    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            os.nice(19)  # on Linux, the disk's priority follows from this


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # the server reads the same logs, and has warned of what is wrong with them
    what, *words = sys.argv[1:]
    worker = KeepingWorker([Root.from_argument(word) for word in words], keeps_all=what == "all")
    _give_way()  # only now, or on a busy machine it would not be ready in the time that a start is given
    run_worker(worker.answer)
