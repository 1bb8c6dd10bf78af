"""Holds the copies to their cap.

A spare copy, which holds nothing that the session's own files do not, goes at once. A last copy goes only to make room
for a log that is about to be deleted, or if the cap was lowered, and only seven days after that was announced.
"""

import math
import shutil
from collections.abc import Callable, Container, Iterable

from watcher.base.days import DAY_MS
from watcher.base.state_files import data_folder
from watcher.disk.files import now_ms
from watcher.keeping.files import Room
from watcher.keeping.marks import Records, is_pinned, record_of, write_record
from watcher.keeping.policy import GIGABYTE
from watcher.keeping.removing import remove_copy
from watcher.keeping.session_files import holds_more, seems_last
from watcher.keeping.writing import as_the_one_writer
from watcher.sessions.catalog import Catalog
from watcher.storage.kept_records import Record

NOTICE_DAYS = 7
# This much of the disk stays free, or that share of a small one.
_FREE_BYTES = GIGABYTE
_FREE_SHARE = 0.05
_FAILURE = "cannot shrink the kept copies to their size limit"


def room_on_disk() -> float:
    try:
        disk = shutil.disk_usage(data_folder())
    except OSError:
        return math.inf  # writing will say what is wrong
    return disk.free - min(_FREE_BYTES, _FREE_SHARE * disk.total)


def announced_drops(records: Records) -> list[Record]:
    """Gives the last copies that are going to be removed, in that order."""
    drops = (records.by_log[log] for log in sorted(records.announced) if not is_pinned(log))
    return sorted(drops, key=lambda record: (record.drop_at, record.modified))


class Cap:
    def __init__(self, limit: float, records: Records, catalog: Catalog) -> None:
        self._limit = limit
        self._records = records
        self._catalog = catalog
        self.has_dropped = False

    def room(self) -> Room:
        return Room(self._limit - self._records.stored_bytes, room_on_disk())

    def remove_spare(self, log: str) -> bool:
        """Removes a copy, unless it is pinned or a comparison of every byte shows that it is the last."""
        with as_the_one_writer(_FAILURE):
            record = record_of(log)
            if record is None or is_pinned(log) or holds_more(log, [file.path for file in record.files]):
                return False
            remove_copy(log, self._catalog.at_place(log))
        self._records.drop(log)
        return True

    def make_room(self, needed: float, find_expiring: Callable[[], Container[str]]) -> None:
        """Frees `needed` bytes under the cap for the logs that are expiring, as far as that can be done by now."""
        excess = self._records.stored_bytes + needed - self._limit
        doomed: list[Record] = []
        if excess > 0:
            expiring = find_expiring()
            spare: list[Record] = []
            last: list[Record] = []
            for record in sorted(self._records.by_log.values(), key=lambda record: record.modified):
                if not is_pinned(record.log):
                    (last if seems_last(record) else spare).append(record)
            # Logs that do not expire soon go first, and of each kind the newest, which have the most time left.
            for record in sorted(spare, key=lambda record: (record.log in expiring, -record.modified)):
                is_over = excess > (needed if record.log in expiring else 0)
                if is_over and self.remove_spare(record.log):
                    if record.log in expiring:
                        needed += record.stored_bytes  # it still needs that room, so the excess stays
                    else:
                        excess -= record.stored_bytes
            for record in last:
                if excess > 0:
                    doomed.append(record)
                    excess -= record.stored_bytes
        self._announce_or_drop(doomed)

    def _announce_or_drop(self, doomed: Iterable[Record]) -> None:
        """Announces each doomed copy, removes those whose time has come, and takes back every other announcement."""
        doomed_logs = {record.log for record in doomed}
        for known in [self._records.by_log[log] for log in sorted(doomed_logs | self._records.announced)]:
            is_doomed = known.log in doomed_logs
            is_due = known.drop_at is not None and known.drop_at <= now_ms()
            if is_doomed == (known.drop_at is not None) and not is_due:
                continue
            with as_the_one_writer(_FAILURE):
                record = record_of(known.log)
                if record is None:
                    continue
                if not is_doomed or is_pinned(record.log):
                    record.drop_at = None
                elif record.drop_at is None:
                    record.drop_at = now_ms() + NOTICE_DAYS * DAY_MS
                elif record.drop_at <= now_ms():
                    remove_copy(record.log, self._catalog.at_place(record.log))
                    self._records.drop(record.log)
                    self.has_dropped = True
                    continue
                write_record(record)
                self._records.put(record)
