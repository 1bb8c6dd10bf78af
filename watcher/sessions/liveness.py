"""Reads the programs' liveness files: which process writes a session, what it is doing, and whether it still lives."""

import os
import sys
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from watcher.disk.files import list_folder, now_ms, read_at, stat_of
from watcher.model.records import Liveness
from watcher.sources.roots import liveness_folders
from watcher.sources.source import Root, Source
from watcher.storage.seen_processes import Seen, remember, seen_in
from watcher.views.session_at import Process

_REMEMBERED = 1000
# A process found dead at first sight has been so for a while.
_LONG_AGO_MS = 1000
# For this long, a liveness file may go on showing a prompt that has been answered.
_FILE_LAG_MS = 2000
_PROMPTS = ("permission", "question")


class _Record(Struct):
    stamp: tuple[int, int]
    liveness: Liveness
    since: int


class Processes:
    def __init__(self, roots: list[Root], remembers: bool = False) -> None:
        """`remembers`: for the next start."""
        self._roots, self._remembers = roots, remembers
        self._seen: dict[str, Seen] = {}  # by liveness folder
        self._records: dict[str, _Record] = {}
        self._alive: dict[str, Process] = {}  # by session id
        self._ended: dict[str, Process] = {}
        self.successors: dict[str, str] = {}  # the session that `/clear` began after each
        self._dialogs: dict[str, Process] = {}  # as a session itself has told, which its file may not show
        self._closed: dict[str, int] = {}  # when it last told that its dialog had closed

    def note_dialog(self, session_id: str, dialog: Process | None) -> bool:
        """A session's plugin has said what it waits for. True if that is a change."""
        before = self._dialogs.pop(session_id, None)
        if dialog:
            self._dialogs[session_id] = dialog
        elif before:
            self._closed = {key: time for key, time in self._closed.items() if now_ms() - time < _FILE_LAG_MS}
            self._closed[session_id] = now_ms()
        return dialog != before

    def of(self, session_id: str) -> Process | None:
        process = self._alive.get(session_id)
        if dialog := self._dialogs.get(session_id):
            return replace(dialog, pid=process.pid if process else 0, is_from_plugin=True)
        closed = self._closed.get(session_id, 0)
        if process and process.activity in _PROMPTS and process.since <= closed and now_ms() - closed < _FILE_LAG_MS:
            return replace(process, activity="busy", since=closed)
        return process or self._ended.get(session_id)

    def scan(self) -> set[str]:
        """Returns the ids of the sessions whose process has changed."""
        now = now_ms()
        folders = liveness_folders(self._roots)
        paths = {
            item.path: source
            for folder, source in folders.items()
            for item in list_folder(folder)
            if source.is_liveness_file(item.name)
        }
        self._records = {path: record for path, source in paths.items() if (record := self._read(source, path, now))}
        alive: dict[str, Process] = {}
        ended: dict[str, Process] = {}
        for folder in folders.keys() - self._seen.keys():
            self._seen[folder] = seen = seen_in(folder)
            ended |= {key: Process(False, "", 1000 * end or now - _LONG_AGO_MS) for key, end in seen.items()}
        homes: dict[str, str] = {}
        for path, record in sorted(self._records.items(), key=lambda item: item[1].since):
            session_id = record.liveness.session_id
            if not _is_local(record.liveness):
                ended.pop(session_id, None)
                continue
            homes[session_id] = os.path.dirname(path)
            if _is_running(record.liveness, record.stamp[0] / 1e9):
                alive[session_id] = Process(True, record.liveness.activity, record.since, pid=record.liveness.pid)
            elif session_id not in self._ended and session_id not in ended:
                ended[session_id] = Process(False, "", now - _LONG_AGO_MS)
        ended |= {key: Process(False, "", now, key in self.successors) for key in self._alive if key not in alive}
        changed = ended.keys() | {key for key, process in alive.items() if process != self._alive.get(key)}
        self._alive = alive
        self._ended |= ended
        if changed and self._remembers:
            self._remember(homes)
        for remembered in (self._ended, self.successors):
            while len(remembered) > _REMEMBERED + len(self._records):
                del remembered[next(iter(remembered))]
        return changed

    def _remember(self, homes: dict[str, str]) -> None:
        for folder, before in self._seen.items():
            known = {*before, *(key for key, home in homes.items() if home == folder)}
            processes = sorted(((key, p) for key in known if (p := self.of(key))), key=lambda pair: pair[1].since)
            seen = {key: 0 if process.alive else process.since // 1000 for key, process in processes}
            if seen != before:
                self._seen[folder] = seen
                remember(folder, seen)

    def _read(self, source: Source, path: str, now: int) -> _Record | None:
        found, before = stat_of(path), self._records.get(path)
        if found is None:
            return None
        stamp = found.st_mtime_ns, found.st_size
        if before and before.stamp == stamp and now - stamp[0] // 1_000_000 > 1000:
            return before
        liveness = source.read_liveness(path)
        if liveness is None:
            return before  # it is rewritten in place, so it can be caught empty
        written = min(now, stamp[0] // 1_000_000)
        if before is None:
            return _Record(stamp, liveness, written)
        old = before.liveness
        if old.session_id != liveness.session_id and old.start_ticks == liveness.start_ticks:
            self.successors[old.session_id] = liveness.session_id
            self.successors.pop(liveness.session_id, None)
        return _Record(stamp, liveness, before.since if old == liveness else written)


@cache
def _own_domain() -> tuple[str, str]:
    try:
        namespace = os.readlink("/proc/self/ns/pid")
    except OSError:
        namespace = ""
    return read_at("/etc/machine-id", 0, 64).decode(errors="replace").strip(), namespace


def _is_local(liveness: Liveness) -> bool:
    """A pid of another machine or container says nothing here."""
    pairs = zip(
        (liveness.platform, liveness.machine, liveness.pid_namespace), (sys.platform, *_own_domain()), strict=True
    )
    return all(theirs == ours for theirs, ours in pairs if theirs and ours)


def _is_running(liveness: Liveness, written: float) -> bool:
    if sys.platform == "linux":
        # The CLI logs the start in clock ticks, which psutil does not give. A name may hold spaces and brackets.
        fields = read_at(f"/proc/{liveness.pid}/stat", 0, 1024).rpartition(b")")[2].decode().split()
        return len(fields) > 19 and fields[0] not in "ZX" and liveness.start_ticks in ("", fields[19])
    import psutil

    try:
        process = psutil.Process(liveness.pid)
        # On Windows status() goes through every thread of the system, and there are no zombies to find.
        is_zombie = sys.platform != "win32" and process.status() == psutil.STATUS_ZOMBIE
        # One that started after the file was written has only inherited the pid.
        return not is_zombie and process.create_time() < written + 2
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)
