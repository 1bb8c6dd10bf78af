"""Finds the files of this machine that travel, and hears when one changes. Other machines' mirrors are never listed."""

import asyncio
import heapq
import math
import os
import stat
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, closing, suppress

from msgspec import Struct

from watcher.base.bounded import put_newest
from watcher.base.pausable import at_once
from watcher.base.tasks import repeating, wait_for_event
from watcher.disk.file_events import FileEvents
from watcher.disk.files import is_folder, list_folder
from watcher.disk.inotify import Inotify
from watcher.live.pace import Pace
from watcher.machines.names import name_of, session_of
from watcher.machines.transfer import stamp_of
from watcher.sessions.catalog import Catalog
from watcher.sources.registry import new_sources, roots_for
from watcher.sources.roots import default_roots, is_of_machines, liveness_folders
from watcher.sources.source import Root, Source, stem_of
from watcher.storage.kept import plain_place
from watcher.storage.machines import machine_of
from watcher.storage.mirrors import is_mirrored

_MAX_DEPTH = 10
# The folders of this many of the latest files get inotify, which tells of a write at once.
_WATCHED_FILES = 256
# This many of the latest files are polled, since a write need raise no event: quickly, while they are at work.
_POLLED_FILES = 32
_POLL_SECONDS, _FAST_POLL_SECONDS = 1.0, 0.01
_AT_WORK_SECONDS = 60
_MIRROR_POLL_SECONDS, _MIRROR_SPARE_SECONDS = 0.1, 0.03
# Listing everything takes at most this share of the time: as a backstop, without events, and when it is asked for.
_SCAN_SHARE, _BLIND_SCAN_SHARE, _ASKED_SCAN_SHARE = 0.0005, 0.03, 0.1
_LEAST_SCAN_SECONDS = 2


class OwnFile(Struct, frozen=True):
    name: str
    path: str
    session: str
    size: int
    mtime_ns: int
    stamp: int

    @property
    def rank(self) -> tuple[bool, bool, str]:
        """Of several files with one name, the lowest travels: the program's own before a mirror's or a packed one."""
        return is_mirrored(self.path), plain_place(self.path) != self.path, self.path


def _file_at(name: str | None, path: str) -> OwnFile | None:
    """A link could lead anywhere, so none is followed."""
    session = session_of(name) if name else None
    if name is None or session is None or machine_of(path):
        return None
    try:
        status = os.lstat(path)
    except OSError:
        return None
    is_regular = stat.S_ISREG(status.st_mode)
    return OwnFile(name, path, session, status.st_size, status.st_mtime_ns, stamp_of(status)) if is_regular else None


def _paths_below(folder: str, depth: int) -> Iterator[str]:
    for item in list_folder(folder):
        if not is_folder(item):
            yield item.path
        elif depth < _MAX_DEPTH and (depth == 0 or not item.is_symlink()):
            yield from _paths_below(item.path, depth + 1)


class OwnFiles:
    """Calls `on_scan` when it has listed all files, `on_file` when one changes, and `on_processes` when those may."""

    def __init__(
        self, on_scan: Callable[[], None], on_file: Callable[[OwnFile], None], on_processes: Callable[[], None]
    ) -> None:
        self._on_scan, self._on_file, self._on_processes = on_scan, on_file, on_processes
        self.by_name: dict[str, OwnFile] = {}
        self.misfits: list[str] = []  # the logs of sessions that do not lie as their program lays them out
        self.pace = Pace()
        sources = new_sources()
        self.roots = [root for root in default_roots() if not is_of_machines(root)]
        self._programs: defaultdict[str, list[str]] = defaultdict(list)  # by the folders that hold their files
        self._beside: defaultdict[str, list[str]] = defaultdict(list)  # the programs of single files, by path
        for program, source in sources.items():
            for root in roots_for(source, self.roots):
                self._add_root(program, source, root)
        # A folder of the settings may hold anything under such a name.
        self._only_beside = {
            f"{program}/{name}" for program in sources for name in sources[program].mirror_layout.beside
        }
        may_need_mirrors = [root for root in self.roots if not root.program or sources[root.program].has_mirrors]
        self._catalog = Catalog(may_need_mirrors, with_copies=False, updates_mirrors=False)
        self._liveness = set(liveness_folders(self.roots))
        self._latest: dict[str, None] = {}  # names, the latest last
        self._changed_at = -math.inf
        self.scan_due = asyncio.Event()
        self._mirror_lock = asyncio.Lock()
        self.pace.reasons.append(lambda: time.monotonic() - self._changed_at < _AT_WORK_SECONDS)
        self._inotify: Inotify | None = None
        folders = [*self._programs, *self._liveness]
        self._events = FileEvents(lambda: folders, self._on_paths, self.scan_due.set, self.pace.sleep)

    def _add_root(self, program: str, source: Source, root: Root) -> None:
        above = os.path.dirname(root.path)
        if root.is_log:  # the logs beside it were not named
            self._beside[root.path].append(program)
            self._programs[os.path.join(above, stem_of(root.path))].append(program)
            return
        for folder in source.watched_folders(root):
            self._programs[folder].append(program)
        for name in source.mirror_layout.beside if root.program else ():
            self._beside[os.path.join(above, name)].append(program)

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        with closing(Inotify(self._on_paths)) as self._inotify:
            async with repeating(self._events.run, self._scan_round, self._poll_round, self._mirror_round):
                yield

    async def scan(self, spare_seconds: float = _MIRROR_SPARE_SECONDS) -> float:
        """Lists all files again, and gives the processor time that this took."""
        began = time.process_time()
        async with self._mirror_lock:
            found = await asyncio.to_thread(self._list_all, spare_seconds)
        for name in self.by_name.keys() - found.keys():
            if file := self._look_at(self.by_name[name].path):  # it came while its folder was being listed
                found[name] = file
        self.by_name = found
        self.misfits = [path for path in self._catalog.by_path if not (machine_of(path) or self._name_at(path))]
        latest = heapq.nlargest(_WATCHED_FILES, found.values(), key=lambda file: file.mtime_ns)
        self._latest = dict.fromkeys(file.name for file in reversed(latest))
        self._watch_latest()
        self._on_scan()
        return time.process_time() - began

    def _list_all(self, spare_seconds: float) -> dict[str, OwnFile]:
        at_once(self._catalog.scan())
        for mirror in self._catalog.mirrors.values():
            mirror.update(spare_seconds)
        paths = [path for folder in self._programs for path in _paths_below(folder, 0)]
        found: dict[str, OwnFile] = {}
        for file in filter(None, map(self._look_at, [*paths, *self._beside])):
            if file.name not in found or file.rank < found[file.name].rank:
                found[file.name] = file
        return found

    async def _scan_round(self) -> None:
        self.scan_due.clear()
        cost = await self.scan()
        await asyncio.sleep(cost / _ASKED_SCAN_SHARE)
        share = _SCAN_SHARE if self._events.working else _BLIND_SCAN_SHARE
        await wait_for_event(self.scan_due, max(_LEAST_SCAN_SECONDS, cost / share))

    async def _poll_round(self) -> None:
        has_inotify = self._inotify is not None and self._inotify.available
        is_fast = not has_inotify and time.monotonic() - self._changed_at < _AT_WORK_SECONDS
        await self.pace.sleep(_FAST_POLL_SECONDS if is_fast else _POLL_SECONDS)
        for file in [self.by_name[name] for name in list(self._latest)[-_POLLED_FILES:]]:
            with suppress(OSError):
                if stamp_of(os.lstat(file.path)) != file.stamp:
                    self._on_paths([file.path])
        self._on_paths(self._beside)

    async def _mirror_round(self) -> None:
        """A database's writes need raise no event, so what is mirrored is polled."""
        is_at_work = self._catalog.mirrors and time.monotonic() - self._changed_at < _AT_WORK_SECONDS
        await self.pace.sleep(_MIRROR_POLL_SECONDS if is_at_work else _POLL_SECONDS)
        async with self._mirror_lock:
            for mirror in [mirror for mirror in self._catalog.mirrors.values() if mirror.is_due()]:
                self._on_paths(await asyncio.to_thread(mirror.update, _MIRROR_SPARE_SECONDS, True))

    def _programs_at(self, path: str) -> list[str]:
        holding = (folder for folder in self._programs if path.startswith(folder + os.sep))
        return self._beside.get(path) or [program for folder in holding for program in self._programs[folder]]

    def _name_at(self, path: str) -> str | None:
        name = next(filter(None, (name_of(program, path) for program in self._programs_at(path))), None)
        return None if name in self._only_beside and path not in self._beside else name

    def _look_at(self, path: str) -> OwnFile | None:
        return _file_at(self._name_at(path), path)

    def _on_paths(self, paths: Iterable[str]) -> None:
        for path in paths:
            if os.path.dirname(path) in self._liveness:
                self._on_processes()
            elif not self._programs_at(path):
                continue
            elif file := self._look_at(path):
                self._note(file)
            elif os.path.isdir(path) and not os.path.islink(path):  # its first files may have come before its watch
                for file in filter(None, map(self._look_at, _paths_below(path, 1))):
                    self._note(file)
            elif self._name_at(path) in self.by_name or not (os.path.splitext(path)[1] or os.path.exists(path)):
                self.scan_due.set()  # only a look at all files tells a move from a deletion

    def _note(self, file: OwnFile) -> None:
        known = self.by_name.get(file.name)
        if known == file or (known and known.rank < file.rank and os.path.exists(known.path)):
            return
        self.by_name[file.name] = file
        self._changed_at = time.monotonic()
        self.pace.stir()
        was_latest = file.name in self._latest
        put_newest(self._latest, file.name, None, _WATCHED_FILES)
        if not was_latest:
            self._watch_latest()
        self._on_file(file)

    def _watch_latest(self) -> None:
        if self._inotify:
            self._inotify.watch({os.path.dirname(self.by_name[name].path) for name in self._latest} | self._liveness)
