"""The pins and the records that go with the copies."""

import os
from collections.abc import Callable

from watcher.base.errors import Refusal
from watcher.disk.files import mtime_of
from watcher.keeping.writing import remove, replacing
from watcher.sources.source import Entry, stem_of
from watcher.storage.kept import copy_of, kept_folder, pin_of, plain_place
from watcher.storage.kept_records import Record, encoded, read_record, record_path, record_paths


def revision() -> int:
    """Gives a number that changes with every copy, record and pin."""
    return mtime_of(kept_folder())


def is_pinned(log: str) -> bool:
    return os.path.exists(pin_of(log))


def set_pin(log: str, is_wanted: bool) -> None:
    if is_wanted:
        with replacing(pin_of(log)):
            pass
    else:
        remove(pin_of(log))


def record_of(log: str) -> Record | None:
    return read_record(record_path(log))


def write_record(record: Record) -> None:
    with replacing(record_path(record.log)) as file:
        file.write(encoded(record))


def _stamp_of(record: Record) -> tuple[str, int, int]:
    return os.path.dirname(record.log), record.files[0].size, record.files[0].mtime_ns


class Records:
    """Holds all sessions' records. Whoever acts on one reads it again once it is the one writer."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.by_log: dict[str, Record] = {}  # only `put` and `drop` change it
        self._logs_by_stem: dict[str, list[str]] = {}
        self._logs_by_stamp: dict[tuple[str, int, int], str] = {}  # by folder, size and mtime, which a rename keeps
        self.stored_bytes = 0
        self.announced: set[str] = set()  # the logs whose copies have a time to be dropped
        self._warn = warn

    def load(self) -> None:
        self.by_log, self._logs_by_stem, self.stored_bytes, self.announced = {}, {}, 0, set()
        self._logs_by_stamp = {}
        for path in record_paths():
            try:
                record = read_record(path)
            except Refusal as refusal:
                self._warn(str(refusal))
                continue
            if record:
                self.put(record)

    def put(self, record: Record) -> None:
        self.drop(record.log)
        self.by_log[record.log] = record
        self._logs_by_stem.setdefault(stem_of(record.log), []).append(record.log)
        if record.files:
            self._logs_by_stamp[_stamp_of(record)] = record.log
        self.stored_bytes += record.stored_bytes
        if record.drop_at is not None:
            self.announced.add(record.log)

    def drop(self, log: str) -> None:
        if record := self.by_log.pop(log, None):
            self._logs_by_stem[stem_of(log)].remove(log)
            if record.files:
                self._logs_by_stamp.pop(_stamp_of(record), None)
            self.stored_bytes -= record.stored_bytes
            self.announced.discard(log)

    def with_stem(self, stem: str) -> list[str]:
        """Gives the logs with that stem that have a record."""
        return list(self._logs_by_stem.get(stem, ()))

    def of(self, entry: Entry) -> Record | None:
        """Gives a session's record. That of a log that has moved or been renamed still names its former place."""
        record = self.by_log.get(plain_place(entry.place))
        if record or entry.is_kept:
            return record
        first_record_of = entry.source.first_records.of
        same_stamp = self._logs_by_stamp.get((os.path.dirname(entry.path), entry.stamp.size, entry.stamp.mtime_ns))
        for former in filter(None, [*self.with_stem(stem_of(entry.path)), same_stamp]):
            if not os.path.exists(former) and first_record_of(copy_of(former)) == first_record_of(entry.path):
                return self.by_log.get(former)
        return None
