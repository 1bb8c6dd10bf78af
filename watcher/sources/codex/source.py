"""Finds Codex's sessions. A thread's log is a rollout, and a subagent's lies among those of sessions.

Every start of the program imports this module. So it imports those beside it only once Codex's files are met.
"""

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from watcher.base.days import DAY_MS
from watcher.base.fields import Json
from watcher.base.pausable import Work
from watcher.dialects.codex.dialect import CODEX
from watcher.disk.files import is_file, is_folder, list_folder, mtime_of, now_ms, stat_of
from watcher.model.records import Liveness
from watcher.sources.codex import places
from watcher.sources.codex.places import home_of, name_of
from watcher.sources.shell_words import PLAIN_ID, command_to_paste
from watcher.sources.source import MAX_FOLDER_DEPTH, Entry, FileStamp, Findings, Layout, Root, Source
from watcher.sources.subagent_files import SubagentFile, SubagentFiles, TeammateSpawn
from watcher.storage.kept import is_copy, original_of

if TYPE_CHECKING:
    from watcher.sources.codex.threads import Threads
    from watcher.sources.codex.titles import Titles

_KEEPS_MTIME_WHILE_OPEN = sys.platform == "win32"
# A rollout that is still empty after this long will stay so.
_FIRST_LINE_MS = 60_000
# A folder's latest session is looked for among those of this many days that have any.
_DAYS_OF_NEWEST = 7
# The limits of a plan are looked for in this many of the latest sessions, if they are younger than its longest window.
_SESSIONS_WITH_LIMITS = 8
_WEEK_MS = 7 * DAY_MS


class CodexSource(Source):
    dialect = CODEX
    holds_logs_open = True
    mirror_layout = Layout(
        roots=(places.SESSIONS, places.ARCHIVE),
        names=(
            r"(?:archived_)?sessions/(?:\d{1,4}/){0,3}rollout-[\dT-]{10,19}-(?P<session>[0-9a-f-]{36})[^/.]*\.jsonl",
            re.escape(places.TITLES),
        ),
        beside=(places.TITLES,),
    )

    def __init__(self) -> None:
        super().__init__()
        self._beside_named_logs: list[str] = []  # the rollouts that may belong to a log that a person has named
        self._has_met_rollouts = False
        self._titles: dict[str, Titles] = {}  # by home
        self._limits: dict[str, tuple[FileStamp, Json | None]] = {}  # by log

    @cached_property
    def _threads(self) -> "Threads":
        from watcher.sources.codex.threads import Threads

        return Threads()

    # Finding sessions

    def default_roots(self) -> list[Root]:
        home = places.chosen_home()
        return [Root(os.path.join(home, name), program=CODEX.program) for name in (places.SESSIONS, places.ARCHIVE)]

    def is_log(self, path: str) -> bool:
        return name_of(path) is not None

    def session_id(self, path: str) -> str:
        name = name_of(path)
        return name.thread_id if name else super().session_id(path)

    def find_log(self, path: str, findings: Findings) -> None:
        """A named log may have any name. Its session's other rollouts lie in the folders of its day and later ones."""
        from watcher.sources.codex.heads import begins_like_rollout

        if not (self.is_log(original_of(path)) or begins_like_rollout(path)):
            return
        self.add_log(path, findings)
        folder = os.path.dirname(path)
        home = home_of(folder)
        days = _folders_of_days(os.path.join(home, places.SESSIONS)) if home else []
        for day in {folder, *(day for day in days if day > folder)}:
            self._beside_named_logs += (item.path for item in list_folder(day))

    def walk(self, folder: str, findings: Findings, depth: int = 0) -> Work[None]:
        listing = findings.enter(folder)
        is_home = places.TITLES in listing.names or os.path.basename(folder) == ".codex"
        for item in listing.items:
            if not is_file(item):
                if depth < MAX_FOLDER_DEPTH and is_folder(item):
                    yield from self.walk(item.path, findings, depth + 1)
            elif self.is_log(original_of(item.path)):
                self.add_log(item.path, findings)
                if findings.copies is None:
                    self._threads.head(item.path)  # it is read here, since `sort_out` cannot pause
            elif is_home and item.name in (places.TITLES, places.PROMPTS):
                findings.claim(item.path)
        yield

    def tells_of_its_folder(self, path: str) -> bool:
        return os.path.basename(path) == places.TITLES

    def dependent_ids(self, session_id: str) -> Iterable[str]:
        return self._threads.children_of(session_id) if self._has_met_rollouts else ()

    def sort_out(self, findings: Findings) -> None:
        if not (findings.logs or self._has_met_rollouts):
            return
        self._has_met_rollouts = True
        threads = self._threads
        if findings.scope:
            threads.forget(findings.scope.session_ids)
        else:
            threads.forget_paths()
        found = [(key, path) for key, paths in findings.logs.items() for path in paths]
        named = [(key, path, name) for key, path in found if (name := name_of(original_of(path)))]
        heads = {path: threads.add(path, name) for _, path, name in named}
        for key, path, name in named:
            head = heads[path]
            is_later_part = name.part != threads.first_part(name.thread_id)
            if head and not (head.is_helper or is_later_part) and threads.root_of(name.thread_id) == name.thread_id:
                if _KEEPS_MTIME_WHILE_OPEN and (written := threads.last_written(path, findings.logs[key][path])):
                    findings.continued_at[key] = max(written, findings.continued_at.get(key, 0))
                continue
            status = findings.logs[key].pop(path)
            modified = status.st_mtime_ns // 1_000_000
            if not findings.logs[key]:
                del findings.logs[key]
            if head is None and now_ms() - modified < _FIRST_LINE_MS:
                findings.unwritten[path] = status.st_size  # no event may tell of its first line
            elif head and is_later_part:
                findings.continued_at[key] = max(modified, findings.continued_at.get(key, 0))
        for path in self._beside_named_logs:
            if name := name_of(original_of(path)):
                threads.add(path, name)
        self._beside_named_logs = []

    def owner(self, path: str) -> Entry | None:
        if entry := self.by_path.get(path):
            return entry
        name = name_of(path) if self.entries else None
        head = self._threads.add(path, name) if name and os.path.exists(path) else None
        if not (name and head and (head.parent_id or name.part)):
            return None
        return self.entries.get(self._threads.root_of(name.thread_id))

    def newest_log_in(self, cwd: Path, roots: list[Root]) -> str | None:
        days = sorted(day for root in roots if not root.is_log for day in _folders_of_days(root.path))
        logs = [item.path for day in days[-_DAYS_OF_NEWEST:] for item in list_folder(day) if self.is_log(item.path)]
        newest_first = sorted(logs, key=mtime_of, reverse=True)
        return next((log for log in newest_first if self._threads.is_session_in(log, str(cwd))), None)

    # A session's other files

    def subagent_files(self, entry: Entry, spawns: Iterable[TeammateSpawn] = ()) -> SubagentFiles:
        folder = os.path.dirname(entry.place)
        home = home_of(folder)
        folders = self._threads.look_for_new(folder, os.path.join(home, places.SESSIONS) if home else None)
        return SubagentFiles(self._threads.others_of(entry.path), folders)

    def subagent_file(self, path: str) -> SubagentFile | None:
        name = name_of(original_of(path))
        head = self._threads.head(path) if name else None
        if not (name and head and (head.parent_id or name.part)):
            return None
        return self._threads.rollout(path, is_of_session=not head.parent_id)

    def counted_logs(self, entries: Collection[Entry], is_all: bool) -> Iterator[tuple[str, str | None]]:
        for entry in entries:
            others = self._threads.others_of(entry.path) if is_all else self.subagent_files(entry).by_agent
            yield from ((path, entry.path) for path in (entry.path, *(file.path for file in others.values())))

    def belongs_to(self, log: str) -> list[str]:
        """A subagent's rollout may outlast its parent's, and the one after a rewind may outlast the first."""
        name = name_of(original_of(log))
        head = self._threads.head(log) if name else None
        if not (name and head):
            return []
        return [one for one in (name.thread_id if name.part else "", head.parent_id, head.root_id) if one]

    def title(self, log: str) -> str:
        home = home_of(os.path.dirname(original_of(log)))
        if home is None:
            return ""
        if home not in self._titles:
            from watcher.sources.codex.titles import Titles

            self._titles[home] = Titles(os.path.join(home, places.TITLES))
        return self._titles[home].of(self.session_id(original_of(log)))

    def project_beside(self, path: str) -> str:
        return ""  # the folder's name is only that of a day

    def logged_plans(self) -> list[Json]:
        newest = self.latest[:_SESSIONS_WITH_LIMITS]
        before, self._limits = self._limits, {}
        by_home: dict[str, Json] = {}
        for entry in newest:
            home = home_of(os.path.dirname(entry.path))
            parts = (file.path for file in self._threads.others_of(entry.path).values() if file.log_id == "main")
            *_, log = entry.path, *parts
            status = stat_of(log) if home and now_ms() - entry.arrived < _WEEK_MS and not is_copy(log) else None
            if not (home and status):
                continue
            stamp = FileStamp(status.st_ino, status.st_size, status.st_mtime_ns)
            known_stamp, limits = before.get(log, (None, None))
            if stamp != known_stamp:
                from watcher.sources.codex.limits import last_limits

                limits = last_limits(log) or limits
            self._limits[log] = stamp, limits
            if limits and limits["measured_at"] > by_home.get(home, {}).get("measured_at", 0):
                by_home[home] = {"program": CODEX.program, "account": home, **limits}
        return list(by_home.values())

    # Running sessions

    def liveness_folder(self, root: Root) -> str | None:
        folder = self.log_folder(root)
        home = home_of(folder) or (folder if os.path.isdir(os.path.join(folder, places.LOCKS)) else None)
        return os.path.join(home, places.LOCKS) if home and sys.platform == "linux" else None

    def is_liveness_file(self, name: str) -> bool:
        return name.endswith(places.LOCK_SUFFIX) and not name.startswith(".")

    def read_liveness(self, path: str) -> Liveness | None:
        from watcher.sources.codex.locks import read_lock

        return read_lock(path)

    def server_socket(self, root: Root) -> str | None:
        folder = self.log_folder(root)
        home = home_of(folder) or (folder if os.path.isdir(os.path.join(folder, places.SESSIONS)) else None)
        return os.path.join(home, *places.SOCKET) if home and sys.platform != "win32" else None

    def resume_words(self, session_id: str) -> list[str]:
        return ["codex", "resume", session_id]

    def resume_command(self, entry: Entry, cwd: str) -> str | None:
        """Codex finds only the threads of its home, and a kept one must first be put back there."""
        home = home_of(os.path.dirname(entry.place))
        if home is None or not (PLAIN_ID.fullmatch(entry.session_id) and self.is_log(entry.place)):
            return None
        words = self.resume_words(entry.session_id)
        variables = {} if home == places.usual_home() else {places.HOME_VARIABLE: home}
        return command_to_paste(words, cwd, variables, entry.place if entry.is_kept else None)


def _folders_of_days(sessions: str) -> list[str]:
    folders = [sessions]
    for _ in range(places.DATE_LEVELS):
        folders = [item.path for folder in folders for item in list_folder(folder) if item.name.isdecimal()]
    return folders


SOURCE = CodexSource
