"""Which rollouts make up one session: its own, those that go on after a rewind, and its subagents'."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from watcher.base.days import DAY_MS
from watcher.base.fields import as_time
from watcher.dialects.codex.dialect import HELPER_PREFIX
from watcher.disk.files import is_folder, is_readable, list_folder, mtime_of, now_ms, read_at, settled_mtime
from watcher.index.log_indexer import subagent_id
from watcher.index.thread import MAIN
from watcher.model.paths import identity
from watcher.model.records import Origin
from watcher.sources.codex.heads import Head, read_head
from watcher.sources.codex.places import DATE_LEVELS, RolloutName, name_of
from watcher.sources.source import stem_of
from watcher.sources.subagent_files import SubagentFile
from watcher.storage.kept import is_copy, original_of

# A longer chain of parents can only be a loop.
_MAX_DEPTH = 100
_OPEN_AT_MOST_MS = 7 * DAY_MS
_END_BYTES = 64 << 10
_LINE_TIME = re.compile(rb'^\{"timestamp": ?"([\dTZ:.+-]{10,40})"', re.MULTILINE)


class Rollout(SubagentFile, frozen=True):
    """This is a rollout that is not the first of a session."""

    head: Head = Head()

    def origin(self) -> Origin:
        return Origin(self.log_id, type=self.head.role, description=self.head.name)


class _Listing(Struct):
    mtime: int | None
    newest_folder: str  # by its name, which is a number
    unwritten: list[str]  # the rollouts that have no first line yet


class Threads:
    """This holds every rollout that has been met, by a scan or between two."""

    def __init__(self) -> None:
        self._heads: dict[str, Head] = {}  # by the stem of a file's name, which a move or a compression keeps
        self._paths: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by thread, and by part
        self._children: defaultdict[str, dict[str, None]] = defaultdict(dict)  # by thread
        self._listings: dict[str, _Listing] = {}
        self._last_lines: dict[str, tuple[int, int | None]] = {}  # by path: its size, and the time of its last line

    def forget_paths(self) -> None:
        """Makes room for what a scan has found."""
        self._paths.clear()
        self._children.clear()
        self._listings.clear()

    def forget(self, thread_ids: Iterable[str]) -> None:
        """Makes room for what a look at only these threads has found."""
        for thread_id in thread_ids:
            for path in self._paths.pop(thread_id, {}).values():
                parent_id = self._heads.get(stem_of(path), Head()).parent_id
                siblings = self._children.get(parent_id, {})
                siblings.pop(thread_id, None)

    def children_of(self, thread_id: str) -> list[str]:
        return list(self._children.get(thread_id, ()))

    def head(self, path: str) -> Head | None:
        stem = stem_of(path)
        head = self._heads.get(stem) or read_head(path)
        if head is not None and (stem in self._heads or is_readable(path)):
            self._heads[stem] = head
        return head

    def add(self, path: str, name: RolloutName) -> Head | None:
        """Notes a rollout, and gives its head. One without a head cannot be placed yet."""
        head = self.head(path)
        if head is not None:
            known = self._paths[name.thread_id].get(name.part)
            if not known or (known != path and not is_copy(path) and (is_copy(known) or not os.path.exists(known))):
                self._paths[name.thread_id][name.part] = path
            if head.parent_id:
                self._children[head.parent_id][name.thread_id] = None
        return head

    def is_session_in(self, path: str, cwd: str) -> bool:
        head = self.head(path)
        return head is not None and head.cwd != "" and identity(head.cwd) == identity(cwd)

    def last_written(self, path: str, status: os.stat_result) -> int | None:
        """Gives the time of a recent log's last line, for Windows, where a file keeps its mtime while it is open."""
        if is_copy(path) or now_ms() - status.st_mtime_ns // 1_000_000 > _OPEN_AT_MOST_MS:
            return None
        size, time = self._last_lines.get(path, (None, None))
        if size != status.st_size:
            stamps = _LINE_TIME.findall(read_at(path, max(0, status.st_size - _END_BYTES), _END_BYTES))
            time = as_time(stamps[-1].decode()) if stamps else time
            self._last_lines[path] = status.st_size, time
        return time

    def first_part(self, thread_id: str) -> str:
        return min(self._paths.get(thread_id) or [""])

    def root_of(self, thread_id: str) -> str:
        """Gives the highest thread above this one that has a log. A subagent that has outlasted those is a session."""
        root = thread_id
        for _ in range(_MAX_DEPTH):
            paths = self._paths.get(root)
            head = self.head(paths[min(paths)]) if paths else None
            if not (head and head.parent_id in self._paths):
                return root
            root = head.parent_id
        return thread_id

    def rollout(self, path: str, is_of_session: bool) -> Rollout:
        name = name_of(original_of(path)) or RolloutName(stem_of(path), "")
        head = self.head(path) or Head()
        log_id = HELPER_PREFIX + name.thread_id if head.is_helper else name.thread_id
        if is_of_session:
            log_id = MAIN
        is_first = name.part == self.first_part(name.thread_id)
        return Rollout(path, log_id, "" if is_first else subagent_id(log_id), head)

    def others_of(self, log: str) -> dict[str, SubagentFile]:
        """Gives the other rollouts of a log's session by their agents' ids, in the order in which they are read."""
        own = name_of(original_of(log))
        if own is None or (len(self._paths.get(own.thread_id, ())) < 2 and own.thread_id not in self._children):
            return {}
        files: dict[str, SubagentFile] = {}
        thread_ids, seen = [own.thread_id], {own.thread_id}
        for thread_id in thread_ids:  # the list grows meanwhile
            is_own = thread_id == own.thread_id
            for part, path in sorted(self._paths.get(thread_id, {}).items()):
                if not is_own or part > own.part:
                    file = self.rollout(path, is_own)
                    files[f"{file.continues}~{part}" if file.continues else subagent_id(file.log_id)] = file
            children = [child for child in sorted(self._children.get(thread_id, ())) if child not in seen]
            seen.update(children)
            thread_ids += children
        return files

    def look_in(self, folder: str) -> _Listing:
        """Notes the rollouts of one folder, unless it is as it was."""
        listing = self._listings.get(folder)
        if listing and listing.mtime == mtime_of(folder) and not listing.unwritten:
            return listing
        listing = self._listings[folder] = _Listing(settled_mtime(folder, now_ms()), "", [])
        for item in list_folder(folder):
            if name := name_of(item.path):
                if self.add(item.path, name) is None:
                    listing.unwritten.append(item.path)
            elif item.name.isdecimal() and is_folder(item):
                listing.newest_folder = max(listing.newest_folder, item.path)
        return listing

    def look_for_new(self, own_folder: str, sessions: str | None) -> list[str]:
        """Looks where a session's next rollout may appear, and gives the places whose change would tell of one."""
        places = [own_folder, *self.look_in(own_folder).unwritten]
        folder = sessions
        for _ in range(DATE_LEVELS + 1):
            if folder and folder != own_folder:
                listing = self.look_in(folder)
                places += [folder, *listing.unwritten]
                folder = listing.newest_folder
        return places
