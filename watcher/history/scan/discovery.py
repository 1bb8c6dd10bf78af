"""Finds the files that have changed since they were read, and the sessions that they belong to."""

import os
from collections.abc import Collection, Mapping

from msgspec import Struct

from watcher.disk.files import stat_of
from watcher.history.scan.reading import mtime_in, size_in, stamp_of
from watcher.sessions.catalog import Catalog
from watcher.sources.first_record import FirstRecord
from watcher.sources.source import Entry, SessionKey, Source
from watcher.storage.kept import original_of
from watcher.storage.machines import machine_of


class ChangedFile(Struct):
    path: str
    place: str  # the same as `path`, except that a kept copy has its original's path here
    unread_bytes: int  # an estimate, which is exact if the file has only grown
    size: int
    modified: int
    session: "ChangedSession"

    @property
    def is_main(self) -> bool:
        return self.place == self.session.place


class ChangedSession(Struct):
    """A changed session lists its changed files. Subagents' files can outlast its own log, and still count."""

    source: Source
    key: SessionKey
    place: str  # of its log
    log: str | None  # None if that is gone
    files: list[ChangedFile] = []
    has_namesake: bool = False  # another session in the catalog has its id

    def head(self) -> str:
        return head_of(self.source.first_records.of(self.log) if self.log else None)


def head_of(first: FirstRecord | None) -> str:
    """Gives the `head` of a log from its first record. It tells two sessions with the same id apart."""
    return f"{first.uuid[:100]} {first.time}" if first else ""


def _session_of(catalog: Catalog, source: Source, log: str) -> ChangedSession:
    place = original_of(log)
    if entry := catalog.by_path.get(log):
        has_namesake = f"{entry.session_id}~2" in catalog.entries
        return ChangedSession(source, entry.key, place, log, has_namesake=has_namesake)
    key = SessionKey(machine_of(place), source.dialect.program, source.session_id(log))
    return ChangedSession(source, key, place, None)


def _was_read_as_log(copy: os.stat_result, stamp: str) -> bool:
    """Tells whether a kept copy holds nothing that has not been read. It bears the time that its log had."""
    return bool(stamp) and copy.st_mtime_ns <= mtime_in(stamp)


def changed_sessions(
    catalog: Catalog, stamps: Mapping[bytes, str], only: Collection[Entry] | None, copies: Mapping[str, Entry]
) -> list[ChangedSession]:
    """Gives the sessions with a file whose stamp is not the one stored for its place, the newest first.

    `copies` are kept files, with their sessions, that count even if their source does not list them.
    """
    sessions: dict[str, ChangedSession] = {}
    for source in catalog.sources.values():
        entries = source.entries.values() if only is None else [entry for entry in only if entry.source is source]
        logs = dict(source.counted_logs(entries, only is None))
        logs |= {copy: entry.path for copy, entry in copies.items() if entry.source is source}
        for path, main_log in logs.items():
            place = original_of(path)
            stamp = stamps.get(os.fsencode(place), "")
            stat = stat_of(path)
            if stat is None or stamp == stamp_of(stat) or (place != path and _was_read_as_log(stat, stamp)):
                continue
            log = main_log or source.log_beside(path)
            if not log:
                continue
            if log not in sessions:
                sessions[log] = _session_of(catalog, source, log)
            growth = stat.st_size - size_in(stamp)
            unread_bytes = growth if growth > 0 else stat.st_size
            sessions[log].files.append(
                ChangedFile(path, place, unread_bytes, stat.st_size, stat.st_mtime_ns, sessions[log])
            )
    return sorted(sessions.values(), key=lambda session: -max(file.modified for file in session.files))
