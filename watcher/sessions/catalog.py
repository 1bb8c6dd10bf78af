"""Which sessions exist, of every program. Ids are looked up here, and never turned into paths."""

import heapq
import math
import os
from collections.abc import Callable, Collection, Container, Iterable
from functools import partial
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from watcher.base.fields import Json
from watcher.base.pausable import Work
from watcher.disk.files import now_ms, stat_of
from watcher.sessions.finding import SESSIONS_PER_SLICE, Walk, places_in
from watcher.sessions.known_paths import KnownPaths, OtherPaths
from watcher.sessions.twins import drop_copies_among_machines
from watcher.sources.first_record import FirstRecord
from watcher.sources.listing import Scope
from watcher.sources.orphans import Orphans
from watcher.sources.registry import new_sources
from watcher.sources.roots import with_mirrors
from watcher.sources.source import Entry, Findings, Root, SessionKey, Source
from watcher.storage.kept import original_of, pinned_logs
from watcher.storage.machines import machine_of

if TYPE_CHECKING:
    from watcher.sources.mirror import Mirror

# Among the paths for `update`, this one stands for everything.
EVERYTHING = ""
# For more paths than this, a scan is the quicker way.
MOST_PATHS = 5000
# Each source knows this many of its latest sessions.
_LATEST = 32


class _NewLog(Struct):
    source: Source
    key: SessionKey
    path: str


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
    """A catalog holds an entry for each session below some roots, as of the last `scan` and the updates since."""

    def __init__(self, roots: list[Root], with_copies: bool = True, updates_mirrors: bool = True) -> None:
        """Whoever asks only about sessions that are at work can do without the kept copies, and the old ones' mirrors.

        An owner that must not wait for the disk in a scan updates the `mirrors` itself.
        """
        self._updates_mirrors = updates_mirrors
        self.mirrors: dict[str, Mirror] = {}  # by their originals
        self.roots = roots
        self._with_copies = with_copies
        self.sources = new_sources()
        self._orphans = Orphans(self.sources.values())
        self.entries: dict[str, Entry] = {}  # by run id
        self.by_path: dict[str, Entry] = {}
        self.changed: set[str] = set()  # run ids, for the owner to empty
        self.kept: dict[str, Entry] = {}  # those that are read from their copies, by where their logs were
        self.pinned: set[str] = set()  # the `plain_place` of each log that is pinned
        self.paths = KnownPaths([], ())
        self._other_paths = OtherPaths()
        self._scanned_roots: list[Root] | None = None
        self._walked_roots: list[Root] = []  # those, with the other machines' folders that they stood for

    def scan(self) -> Work[set[str]]:
        """Looks at everything again. Nothing changes until it has seen all. It returns what `update` does."""
        if self._updates_mirrors:
            self._orphans.remove()
        roots, sources = list(self.roots), self.sources.values()
        walked_roots = with_mirrors(roots)
        paths = KnownPaths(places_in(walked_roots, sources), sources)
        walk = Walk(None, self._with_copies, partial(self._take_original, updates=self._updates_mirrors))
        yield from walk.run(sources, paths.places)
        moved = yield from self._take_logs(walk, None)
        paths.take(walk, None)
        self.paths, self._scanned_roots, self._walked_roots = paths, roots, walked_roots
        self.pinned = pinned_logs() if self._with_copies else set()
        for source, findings in walk.by_source.items():
            moved |= _other_files(source.found) ^ _other_files(findings)
            source.found = Findings(
                folders=findings.folders, other_logs=findings.other_logs, unwritten=findings.unwritten
            )
        return moved

    def update(self, paths: Collection[str]) -> Work[set[str]]:
        """Looks only at these paths, which have changed, come or gone. It ends as a scan would, but updates no mirror.

        A folder that is known is compared by its names alone. It returns the paths that another catalog of these roots
        must be given to follow suit, apart from the logs that have only grown.
        """
        if EVERYTHING in paths or len(paths) > MOST_PATHS or self.roots != self._scanned_roots:
            return (yield from self.scan())
        paths = [path for path in paths if not self._has_only_grown(path)]
        if self.paths.may_concern_named_logs(paths) or self._has_new_machine(paths):
            return (yield from self.scan())
        scope = Scope()
        for path in paths:
            self.paths.widen(scope, path)
            yield
        if not scope.paths:
            return set()
        walk = yield from self._walk_within(scope)
        if walk is None:
            return (yield from self.scan())
        within = self.paths.within(scope)
        moved = yield from self._take_logs(walk, scope.session_ids)
        self.paths.take(walk, scope, within)
        for source, findings in walk.by_source.items():
            moved |= _replace_other_files(source.found, findings, within, scope.ways)
        return moved

    def _has_new_machine(self, paths: Iterable[str]) -> bool:
        is_outside = any(machine_of(path) and not self.paths.top_of(path) for path in paths)
        return is_outside and with_mirrors(self.roots) != self._walked_roots

    def _has_only_grown(self, path: str) -> bool:
        """Takes in the commonest change, if that is all: a session's only log is still the same file."""
        entry = self.by_path.get(path)
        status = stat_of(path) if entry and entry.session_id not in self._other_paths.by_id else None
        if not (entry and status and status.st_ino == entry.stamp.inode):
            return False
        self._note(entry, path, status)
        self._note_latest(entry.source, [entry])
        return True

    def _walk_within(self, scope: Scope) -> Work[Walk | None]:
        """Widens the scope until it has every log of each session that it touches. None: only a scan can tell."""
        sources = self.sources.values()
        walk = None
        while True:
            size = len(scope.paths)
            met_ids = [*map(self._id_at, self.paths.within(scope)), *(walk.ids.values() if walk else ())]
            self._add_sessions(scope, filter(None, met_ids))
            if walk and len(scope.paths) == size:
                return None if walk.may_have_met_a_link(self._is_known) else walk
            places = self.paths.places_for(scope)
            if places is None:
                return None
            walk = Walk(scope, self._with_copies, partial(self._take_original, updates=False))
            yield from walk.run(sources, places)

    def _add_sessions(self, scope: Scope, session_ids: Iterable[str]) -> None:
        waiting = list(session_ids)
        for session_id in waiting:  # the list grows meanwhile
            if session_id not in scope.session_ids:
                scope.session_ids.add(session_id)
                for path in self._paths_of(session_id):
                    self.paths.widen(scope, path)
                waiting += (one for source in self.sources.values() for one in source.dependent_ids(session_id))

    def _id_at(self, path: str) -> str | None:
        entry = self.by_path.get(path)
        return entry.session_id if entry else self._other_paths.ids.get(path)

    def _is_known(self, path: str) -> bool:
        return self._id_at(path) is not None or path in self.paths.folders

    def _paths_of(self, session_id: str) -> list[str]:
        entry = self.entries.get(session_id)
        own = [entry.path] if entry and entry.session_id == session_id else []
        return [*own, *self._other_paths.by_id.get(session_id, ())]

    def _take_original(self, source: Source, original: str, updates: bool) -> None:
        """Gives a mirror to an original that a walk has met. It stays when its original goes, to remove its logs."""
        if original not in self.mirrors:
            self.mirrors[original] = source.new_mirror(original)
        if updates:
            self.mirrors[original].update(math.inf if self._with_copies else 0)

    def _take_logs(self, walk: Walk, session_ids: set[str] | None) -> Work[set[str]]:
        """Replaces the entries with those ids, or all, by what a walk has found. Gives the logs that came or went."""
        if session_ids is None:
            before = dict(self.by_path)
        else:
            paths = (path for session_id in session_ids for path in self._paths_of(session_id))
            before = {path: self.by_path[path] for path in paths if path in self.by_path}
        for source, findings in walk.by_source.items():
            source.sort_out(findings)
            drop_copies_among_machines(source, findings)
        entries = yield from self._entries_of(walk.by_source, before)
        self._note_other_logs(entries.values(), walk.by_source)
        after = {entry.path: entry for entry in entries.values()}
        gone = {path: entry for path, entry in before.items() if after.get(path) is not entry}
        new = [entry for path, entry in after.items() if before.get(path) is not entry]
        self._replace(gone, new)
        other_ids = list(self._other_paths.by_id) if session_ids is None else session_ids
        others_before = {path for session_id in other_ids for path in self._other_paths.forget(session_id)}
        others = {path for path, its_id in walk.ids.items() if path not in after or after[path].run_id != its_id}
        for path in others:
            self._other_paths.add(path, walk.ids[path])
        for source in self.sources.values():
            self._note_latest(source, [entry for entry in entries.values() if entry.source is source])
        return (others ^ others_before).union(gone, (entry.path for entry in new))

    def _replace(self, gone: dict[str, Entry], new: list[Entry]) -> None:
        """`gone` has entries by the paths that they had. One that has moved is among the `new` too."""
        for path, entry in gone.items():
            for holder in (self, entry.source):
                del holder.entries[entry.run_id], holder.by_path[path]
            self.kept.pop(original_of(path), None)
            self.changed.add(entry.run_id)
        for entry in new:
            for holder in (self, entry.source):
                holder.entries[entry.run_id] = holder.by_path[entry.path] = entry
            if entry.is_kept:
                self.kept[entry.place] = entry
            self.changed.add(entry.run_id)

    def _note_latest(self, source: Source, entries: list[Entry]) -> None:
        still_there = (entry for entry in source.latest if self.entries.get(entry.run_id) is entry)
        own = [entry for entry in dict.fromkeys([*entries, *still_there]) if not (entry.key.machine or entry.is_kept)]
        source.latest = heapq.nlargest(_LATEST, own, key=attrgetter("arrived"))

    def _entries_of(self, by_source: dict[Source, Findings], before: dict[str, Entry]) -> Work[dict[str, Entry]]:
        """Gives the entries by run id. A log that was known keeps its run id, so those are named first."""
        entries: dict[str, Entry] = {}
        new_logs: list[_NewLog] = []
        for source, findings in reversed(by_source.items()):
            for number, (key, copies) in enumerate(findings.logs.items(), 1):
                for path in _distinct_logs(source, copies):
                    # A log that appears between two programs' walks of a named folder is first taken by the later one.
                    if (entry := before.get(path)) and entry.source is source:
                        entries[entry.run_id] = entry
                        self._note(entry, path, copies[path])
                    else:
                        new_logs.append(_NewLog(source, key, path))
                if number % SESSIONS_PER_SLICE == 0:
                    yield
        if not new_logs:
            return entries
        session_ids = {key.session_id for findings in by_source.values() for key in findings.logs}
        replaced = {entry.run_id for entry in before.values()}

        def is_taken(run_id: str) -> bool:
            return run_id in entries or (run_id in self.entries and run_id not in replaced)

        for number, log in enumerate(new_logs, 1):
            run_id = _free_id(log.key.session_id, is_taken, session_ids)
            entry = self.entries.get(run_id)  # a log that has moved keeps its entry
            if entry is None or entry.key._replace(machine=log.key.machine) != log.key:
                entry = Entry(run_id, log.path, log.key, log.source)
            entry.key = log.key
            entries[run_id] = entry
            self._note(entry, log.path, by_source[log.source].logs[log.key][log.path])
            if number % SESSIONS_PER_SLICE == 0:
                yield
        return entries

    def _note(self, entry: Entry, path: str, status: os.stat_result) -> None:
        has_moved = entry.path != path
        if has_moved and entry.is_kept:
            entry.arrived = 0  # a log that is put back is larger than its copy, but has not grown
        entry.path = path
        if entry.note(status) or has_moved:
            self.changed.add(entry.run_id)

    def _note_other_logs(self, entries: Iterable[Entry], by_source: dict[Source, Findings]) -> None:
        """Notes what a session's later files, and its logs on other machines, tell of it."""
        now = now_ms()
        for entry in entries:
            findings = by_source[entry.source]
            arrived = max(entry.arrived, min(findings.continued_at.get(entry.key, 0), now))
            twins = findings.twins.get(entry.key, ())
            if (arrived, twins) != (entry.arrived, entry.twins):
                entry.arrived, entry.twins = arrived, twins
                self.changed.add(entry.run_id)

    def logged_plans(self) -> list[Json]:
        return [plan for source in self.sources.values() for plan in source.logged_plans()]

    def at_place(self, place: str) -> Entry | None:
        """Gives the session whose log lies there, or did until its copy took over."""
        return self.by_path.get(place) or self.kept.get(place)

    def owner(self, path: str) -> Entry | None:
        """Gives the session that a changed file belongs to, where that can be told without a scan."""
        owners = (source.owner(path) for source in self.sources.values())
        return self.by_path.get(path) or next(filter(None, owners), None)


def _free_id(session_id: str, is_taken: Callable[[str], bool], session_ids: Container[str]) -> str:
    """A second session with the same id gets `~2`, unless that is another session's own id."""
    if not is_taken(session_id):
        return session_id
    numbered = (f"{session_id}~{number}" for number in count(2))
    return next(run_id for run_id in numbered if not is_taken(run_id) and run_id not in session_ids)


def _other_files(findings: Findings) -> set[str]:
    return findings.other_logs.union(*findings.folders.values())


def _replace_other_files(known: Findings, found: Findings, within: set[str], passed: Iterable[str]) -> set[str]:
    """Takes in what a walk has found besides sessions' logs. Gives what came or went, and the other logs it saw."""
    before = known.other_logs & within
    known.other_logs -= before
    known.other_logs |= found.other_logs
    for path in within:
        known.unwritten.pop(path, None)
    known.unwritten |= found.unwritten
    for path in within.union(passed):
        name = os.path.basename(path)
        if path in known.folders.get(name, ()):
            before.add(path)
            known.folders[name] = [folder for folder in known.folders[name] if folder != path]
            if not known.folders[name]:
                del known.folders[name]
    for name, folders in found.folders.items():
        known.folders[name] += (folder for folder in folders if folder not in known.folders[name])
    return (before ^ _other_files(found)) | found.other_logs
