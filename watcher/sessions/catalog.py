"""Which sessions exist, of every program. Ids are looked up here, and never turned into paths."""

import os
from collections.abc import Container
from itertools import count

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.sources.first_record import FirstRecord
from watcher.sources.registry import new_sources, roots_for
from watcher.sources.source import Entry, Findings, Root, SessionKey, Source, stem_of
from watcher.storage.pinned import copy_of, original_of

_SESSIONS_PER_SLICE = 200


class _NewLog(Struct):
    source: Source
    key: SessionKey
    path: str


def _fall_back_on_pins(source: Source, findings: Findings, pins: Findings) -> None:
    """A pinned session's copy stands in once its log is gone, and not just moved. So do those of its subagents."""
    first_record_of = source.first_records.of
    for key, copies in pins.logs.items():
        logs = list(findings.logs.get(key, ()))
        for path, status in copies.items():
            stem = stem_of(path)
            begin_alike = (first_record_of(log) == first_record_of(path) for log in logs)
            has_log = os.path.exists(original_of(path)) or any(begin_alike)
            if not has_log:
                findings.logs[key][path] = status
            folders = findings.folders.get(stem, ())
            if not has_log or not any(any(source.logs_under(folder)) for folder in folders):
                findings.folders[stem] += pins.folders[stem]
    findings.other_logs += (path for path in pins.other_logs if not os.path.exists(original_of(path)))


def _distinct_logs(source: Source, copies: dict[str, os.stat_result]) -> list[str]:
    """Gives one path for each session among the files with one key, the oldest session first.

    Such files are one session, moved or copied, unless they begin differently. The fullest stands for it.
    """
    if len(copies) == 1:
        return list(copies)
    fullest: dict[FirstRecord | None, str] = {}
    for path in sorted(copies, key=lambda path: (-copies[path].st_size, -copies[path].st_mtime_ns, path)):
        fullest.setdefault(source.first_records.of(path), path)
    if len(fullest) > 1:
        fullest.pop(None, None)
    return [fullest[first_record] for first_record in sorted(fullest, key=_start_time)]


def _start_time(first_record: FirstRecord | None) -> int:
    return first_record.time if first_record and first_record.time else 0


class Catalog:
    """A catalog holds an entry for each session below some roots, as of the last `scan`."""

    def __init__(self, roots: list[Root]) -> None:
        self.roots = roots
        self.sources = new_sources()
        self.entries: dict[str, Entry] = {}  # by run id
        self.by_path: dict[str, Entry] = {}
        self.changed: set[str] = set()  # run ids, for the owner to empty
        self.listed: dict[str, int | None] = {}  # the folders that a new log may appear in, with their mtimes
        self.pinned: set[str] = set()  # the paths of the logs that have a copy

    def scan(self) -> Work[None]:
        """Looks at everything again. Nothing changes until it has seen all."""
        by_source: dict[Source, Findings] = {}
        seen_logs: set[tuple[int, int]] = set()
        pinned: set[str] = set()
        for source in self.sources.values():
            findings = Findings(seen_logs)
            pins = Findings(seen_logs)
            for root in roots_for(source, self.roots):
                findings.machine = pins.machine = root.machine
                if root.is_log:
                    source.find_log(root.path, findings)
                    source.find_log(copy_of(root.path), pins)
                else:
                    folder = source.log_folder(root)
                    yield from source.walk(folder, findings)
                    yield from source.walk(copy_of(folder), pins)
            _fall_back_on_pins(source, findings, pins)
            pinned.update(original_of(path) for copies in pins.logs.values() for path in copies)
            by_source[source] = findings
        entries = yield from self._entries_of(by_source)
        self.changed |= entries.keys() ^ self.entries.keys()
        self.entries = entries
        self.pinned = pinned
        self.by_path = {entry.path: entry for entry in entries.values()}
        self.listed = {folder: mtime for findings in by_source.values() for folder, mtime in findings.listed.items()}
        for source, findings in by_source.items():
            findings.logs.clear()  # the entries hold all that is needed of these
            findings.seen_logs = findings.seen_folders = set()
            source.found = findings
            source.entries = {run_id: entry for run_id, entry in entries.items() if entry.source is source}
            source.by_path = {entry.path: entry for entry in source.entries.values()}

    def _entries_of(self, by_source: dict[Source, Findings]) -> Work[dict[str, Entry]]:
        """Gives the entries by run id. A log that was known keeps its run id, so those are named first."""
        entries: dict[str, Entry] = {}
        new_logs: list[_NewLog] = []
        for source, findings in reversed(by_source.items()):
            for number, (key, copies) in enumerate(findings.logs.items(), 1):
                for path in _distinct_logs(source, copies):
                    if entry := self.by_path.get(path):
                        entries[entry.run_id] = entry
                        self._note(entry, path, copies[path])
                    else:
                        new_logs.append(_NewLog(source, key, path))
                if number % _SESSIONS_PER_SLICE == 0:
                    yield
        if not new_logs:
            return entries
        session_ids = {key.session_id for findings in by_source.values() for key in findings.logs}
        for number, log in enumerate(new_logs, 1):
            run_id = _free_id(log.key.session_id, entries, session_ids)
            entry = self.entries.get(run_id)  # a log that has moved keeps its entry
            if entry is None or entry.key != log.key:
                entry = Entry(run_id, log.path, log.key, log.source)
            entries[run_id] = entry
            self._note(entry, log.path, by_source[log.source].logs[log.key][log.path])
            if number % _SESSIONS_PER_SLICE == 0:
                yield
        return entries

    def _note(self, entry: Entry, path: str, status: os.stat_result) -> None:
        if entry.note(status) or entry.path != path:
            entry.path = path
            self.changed.add(entry.run_id)

    def owner(self, path: str) -> Entry | None:
        """Gives the session that a changed file belongs to, where that can be told without a scan."""
        owners = (source.owner(path) for source in self.sources.values())
        return self.by_path.get(path) or next(filter(None, owners), None)


def _free_id(session_id: str, taken: Container[str], session_ids: Container[str]) -> str:
    """A second session with the same id gets `~2`, unless that is another session's own id."""
    if session_id not in taken:
        return session_id
    numbered = (f"{session_id}~{number}" for number in count(2))
    return next(run_id for run_id in numbered if run_id not in taken and run_id not in session_ids)
