"""Which sessions exist. Ids are looked up here, and never turned into paths."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct, field

from watcher.base.pausable import Work
from watcher.dialects.claude.layout import (
    CONFIG_FOLDER,
    LOG_SUFFIX,
    NOT_PROJECTS,
    PROJECTS,
    STORED_OUTPUTS,
    SUBAGENTS,
    agent_id_of,
    is_cowork_task,
    is_session_name,
)
from watcher.disk.files import is_file, is_folder, list_folder, now_ms, printable, settled_mtime, stat_of
from watcher.disk.first_record import FirstRecord, FirstRecords
from watcher.disk.pinned import copy_of, original_of
from watcher.disk.roots import Root

# Deep enough for a folder of several machines' config folders.
_MAX_DEPTH = 6
_FILES_PER_SLICE = 200


class Entry(Struct, eq=False):
    run_id: str
    path: str
    stamp: tuple[int, int, int] = (0, 0, 0)
    arrived: int = 0  # when it last changed, on this machine's clock
    may_be_copy: bool = False  # it has not been seen to grow, and nothing has set its mtime to an original's

    @property
    def stem(self) -> str:
        return stem_of(self.path)

    @property
    def place(self) -> str:
        """Where the CLI wrote it, also if this is a pinned copy."""
        return original_of(self.path)

    def note(self, found: os.stat_result) -> bool:
        stamp = found.st_ino, found.st_size, found.st_mtime_ns
        changed = stamp != self.stamp
        if changed:
            # A synced file's mtime is another machine's, so growth that is seen counts from now.
            grew = self.arrived and found.st_size != self.stamp[1]
            is_as_written = abs(found.st_ctime - found.st_mtime) < 2
            self.may_be_copy = (self.may_be_copy and not grew) if self.arrived else is_as_written
            self.arrived = now_ms() if grew else min(now_ms(), found.st_mtime_ns // 1_000_000) or 1
            self.stamp = stamp
        return changed


def stem_of(path: str) -> str:
    return path[path.rfind(os.sep) + 1 :].removesuffix(LOG_SUFFIX)  # a third of the time of basename


class _Findings(Struct):
    logs: defaultdict[str, dict[str, os.stat_result]] = field(default_factory=lambda: defaultdict(dict))  # by name
    folders: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by a log's stem
    other_logs: list[str] = field(default_factory=list)
    listed: dict[str, int | None] = field(default_factory=dict)
    seen: set[tuple[int, int]] = field(default_factory=set)

    def is_new(self, path: str, found: os.stat_result) -> bool:
        """Links may lead to one file or folder twice, or in a circle."""
        identity = found.st_dev, found.st_ino or hash(path)
        new = identity not in self.seen
        self.seen.add(identity)
        return new

    def add_log(self, path: str) -> None:
        found = stat_of(path)
        if found and stat.S_ISREG(found.st_mode) and self.is_new(path, found):
            self.logs[printable(stem_of(path))][path] = found

    def fall_back_on(self, pins: "_Findings", first_records: FirstRecords) -> None:
        """A pinned session's copy stands in once its log is gone, and not just moved. So do those of its subagents."""
        for name, copies in pins.logs.items():
            own = list(self.logs.get(name, ()))
            for path, found in copies.items():
                stem, has_log = stem_of(path), os.path.exists(original_of(path))
                if not (has_log or any(first_records.of(log) == first_records.of(path) for log in own)):
                    self.logs[name][path] = found
                    self.folders[stem] += pins.folders[stem]
                elif not any(os.path.isdir(os.path.join(folder, SUBAGENTS)) for folder in self.folders.get(stem, ())):
                    self.folders[stem] += pins.folders[stem]
        self.other_logs += (path for path in pins.other_logs if not os.path.exists(original_of(path)))


class Catalog:
    def __init__(self, roots: list[Root]) -> None:
        self.roots = roots
        self.entries: dict[str, Entry] = {}
        self.by_path: dict[str, Entry] = {}
        self.changed: set[str] = set()  # run ids, for the owner to empty
        self.listed: dict[str, int | None] = {}  # the folders that a new log may appear in, with their mtimes
        self.session_folders: dict[str, list[str]] = {}  # by a log's stem, whether or not that log is there
        self.other_logs: list[str] = []  # those beside the sessions' own: flat subagents', and what was set aside
        self.pinned: set[str] = set()  # the paths of the logs that have a copy
        self.first_records = FirstRecords()

    def scan(self) -> Work[None]:
        """Look at everything again."""
        findings, pins = _Findings(), _Findings()
        for root in self.roots:
            if root.is_log:
                self._find_log(root, findings)
                self._find_log(Root(copy_of(root.path), is_log=True), pins)
            else:
                yield from self._walk(root.folder, findings, 0)
                yield from self._walk(copy_of(root.folder), pins, 0)
        findings.fall_back_on(pins, self.first_records)
        self.pinned = {original_of(path) for copies in pins.logs.values() for path in copies}
        self.other_logs = findings.other_logs
        entries: dict[str, Entry] = {}
        for count, (name, copies) in enumerate(findings.logs.items(), 1):
            for run_id, path in self._name(name, copies, findings):
                entry = entries[run_id] = self.entries.get(run_id) or Entry(run_id, path)
                if entry.note(copies[path]) or entry.path != path:
                    entry.path = path
                    self.changed.add(run_id)
            if count % _FILES_PER_SLICE == 0:
                yield
        self.changed |= entries.keys() ^ self.entries.keys()
        self.entries, self.session_folders, self.listed = entries, dict(findings.folders), findings.listed
        self.by_path = {entry.path: entry for entry in entries.values()}

    def _find_log(self, root: Root, findings: _Findings) -> None:
        name, projects = os.path.basename(root.path), root.projects_folder
        others = [entry.path for entry in list_folder(projects) if is_folder(entry)] if projects else []
        # Entering a worktree moves a log, or its subagents, into another project's folder.
        moved = [] if os.path.exists(root.path) else [os.path.join(folder, name) for folder in others]
        for path in (root.path, *moved):
            findings.add_log(path)
        beside = (os.path.join(folder, stem_of(name)) for folder in others)
        findings.folders[stem_of(name)] += filter(os.path.isdir, beside)

    def _walk(self, folder: str, findings: _Findings, depth: int) -> Iterator[None]:
        found, findings.listed[folder] = stat_of(folder), settled_mtime(folder, now_ms())
        if not (found and findings.is_new(folder, found)):
            return
        entries = list_folder(folder)
        names = {entry.name for entry in entries}
        if is_cowork_task(os.path.basename(folder), names):
            config = os.path.join(folder, CONFIG_FOLDER)
            findings.listed[config] = settled_mtime(config, now_ms())
            yield from self._walk(os.path.join(config, PROJECTS), findings, 0)
            return
        if SUBAGENTS in names or STORED_OUTPUTS in names:
            findings.folders[os.path.basename(folder)].append(folder)
        # In a config folder, nothing but its projects may be looked at.
        is_config = depth and PROJECTS in names and os.path.isdir(os.path.join(folder, PROJECTS))
        for count, entry in enumerate(entries, 1):
            if is_config and entry.name != PROJECTS:
                continue
            if entry.name.endswith(LOG_SUFFIX) and is_file(entry):
                if is_session_name(entry.name):
                    findings.add_log(entry.path)
                else:
                    findings.other_logs.append(entry.path)
            elif entry.name + LOG_SUFFIX in names:
                findings.folders[entry.name].append(entry.path)
            elif depth < _MAX_DEPTH and is_folder(entry) and (not depth or entry.name not in NOT_PROJECTS):
                yield from self._walk(entry.path, findings, depth + 1) if entry.name != SUBAGENTS else ()
            if count % _FILES_PER_SLICE == 0:
                yield
        yield

    def _name(self, name: str, copies: dict[str, os.stat_result], findings: _Findings) -> list[tuple[str, str]]:
        """Files of one name are one session, moved or copied, unless they begin differently."""
        if len(copies) == 1:
            path = next(iter(copies))
            known = self.by_path.get(path)
            return [(known.run_id if known else name, path)]
        fullest: dict[FirstRecord | None, str] = {}
        for path in sorted(copies, key=lambda path: (-copies[path].st_size, -copies[path].st_mtime_ns, path)):
            fullest.setdefault(self.first_records.of(path), path)
        if len(fullest) > 1:
            fullest.pop(None, None)
        paths = [path for head, path in sorted(fullest.items(), key=lambda pair: (pair[0] and pair[0].time) or 0)]
        named = {self.by_path[path].run_id: path for path in paths if path in self.by_path}
        free = (f"{name}~{n}" if n > 1 else name for n in range(1, len(findings.logs) + len(paths) + 2))
        for path in paths:
            if path not in self.by_path:
                named[next(n for n in free if n not in named and (n == name or n not in findings.logs))] = path
        return list(named.items())

    def folders(self, entry: Entry) -> list[str]:
        """The folders that hold a session's subagents and stored outputs. The first may not exist yet."""
        own = os.path.join(os.path.dirname(entry.path), entry.stem)
        # One that lies beside a namesake belongs to that session.
        others = (
            f for f in self.session_folders.get(entry.stem, ()) if f != own and f + LOG_SUFFIX not in self.by_path
        )
        return [own, *dict.fromkeys(others)]

    def owner(self, path: str) -> Entry | None:
        """The session that a changed file belongs to, where that can be told without a scan."""
        if entry := self.by_path.get(path):
            return entry
        folder, name = os.path.split(path)
        if agent_id_of(name) and SUBAGENTS not in folder and (head := self.first_records.of(path)):
            return self.entries.get(head.session_id)
        for _ in range(_MAX_DEPTH):
            if entry := self.by_path.get(path + LOG_SUFFIX):
                return entry
            if path in self.session_folders.get(os.path.basename(path), ()):
                return self.entries.get(printable(os.path.basename(path)))
            path = os.path.dirname(path)
        return None
