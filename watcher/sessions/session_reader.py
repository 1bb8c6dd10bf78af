"""A session's files, read into its index as they grow. Every kind of wake-up ends in `look` and `read`."""

import math
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.disk.files import mtime_of, now_ms, printable, settled_mtime
from watcher.disk.tail import DecodedTail, State, Tail, tail_of
from watcher.index.log_indexer import LogIndexer
from watcher.index.session import MAX_AGENTS, Session
from watcher.index.thread import MAIN, Thread
from watcher.model.lines import LineReader
from watcher.model.steps import TitleRank
from watcher.sources.source import Entry, SubagentFile, SubagentFiles, TeammateSpawn
from watcher.wire.enums import Problem

# A file that grew this recently is looked at on every poll; the others take turns.
ACTIVE_MS = 60_000
_QUIET_FILES_PER_POLL = 64
_CHUNK_BYTES = 128 << 10
_HEAD_BYTES, _WIDEST_TAIL_BYTES = 512 << 10, 16 << 20
_PROBLEMS: dict[str, Problem] = {"missing": "missing", "unreadable": "unreadable"}


class ReadWindow(Struct, frozen=True):
    """How much of a session is read when only its present matters."""

    main_bytes: int
    agent_bytes: int
    agents: int  # the most recently written
    agent_age_ms: float = math.inf


class _File(Struct, eq=False):
    tail: Tail
    log: LogIndexer
    subagent: SubagentFile | None


class Checkpoint(Struct):
    """All that another reader needs to go on from here."""

    session: Session
    files: dict[str, _File]
    teammate_spawns: list[TeammateSpawn]


class SessionReader:
    def __init__(self, entry: Entry, window: ReadWindow | None = None, keep_open: bool = False) -> None:
        self.entry, self._window = entry, window
        self.session = Session(entry.source.dialect)
        self.outdated = False  # what was read is no longer what the files hold: start a new reader
        self.problem: Problem | None = None  # of the main file
        self.changes = 0  # of the index and its list of files; `resume` checks all else again
        self._listed = SubagentFiles()
        self._unreadable: set[_File] = set()
        self._folders: dict[str, int | None] = {}  # where its files may appear, with each one's mtime
        self._files: dict[str, _File] = {}
        self._by_path: dict[str, _File] = {}
        self._behind: dict[_File, None] = {}
        self._active: dict[_File, None] = {}
        self._to_audit: dict[_File, None] = {}
        self._turns: deque[_File] = deque()
        self._left_out: set[str] = set()
        self._teammate_spawns: list[TeammateSpawn] = []
        self._topology = 0
        self._main = self._add(MAIN, tail_of(entry.path, keep_open), None)
        self._main.tail.arrived = max(self._main.tail.arrived, entry.arrived)
        if self._main.tail.offset:
            self._read_head()
        self._list(first=True)
        self._first_size = self.size

    @property
    def paths(self) -> dict[str, str]:
        return {agent_id: file.tail.path for agent_id, file in self._files.items()}

    def paths_of(self, agents: Iterable[Thread]) -> set[str]:
        wanted = set(agents)
        return {file.tail.path for file in self._files.values() if file.subagent and file.log.thread in wanted}

    @property
    def sizes_read(self) -> dict[str, int]:
        return {file.tail.path: file.tail.stored_size for file in self._files.values()}

    @property
    def has_missed(self) -> bool:
        return any(file.tail.has_missed for file in self._files.values())

    def spoiled(self) -> Iterator[tuple[str, State]]:
        """The files that no longer hold what was read from them."""
        states = (
            (file.tail.path, file.tail.confirm()) for file in self._files.values() if file not in self._unreadable
        )
        return ((path, state) for path, state in states if state != "ok")

    @property
    def existing_folders(self) -> list[str]:
        return [folder for folder, mtime in self._folders.items() if mtime != 0]

    @property
    def size(self) -> int:
        return sum(file.tail.size for file in self._files.values())

    @property
    def subagents(self) -> int:
        """Also those that a window leaves out."""
        return len(self._listed.by_agent)

    @property
    def growth(self) -> int:
        return self.size - self._first_size

    @property
    def is_behind(self) -> bool:
        return bool(self._behind)

    @property
    def backlog(self) -> int:
        return sum(file.tail.size - file.tail.offset for file in self._behind)

    def checkpoint(self) -> Checkpoint | None:
        """Gives the reader's own state, not a copy of it, or None unless all has been read without a fault."""
        if self._behind or self.outdated or self.problem or self._unreadable or self.has_missed:
            return None
        if any(isinstance(file.tail, DecodedTail) for file in self._files.values()):  # its plain form is temporary
            return None
        return Checkpoint(self.session, dict(self._files), self._teammate_spawns)

    def resume(self, checkpoint: Checkpoint) -> Work[bool]:
        """In the place of reading from the start. False, with nothing changed, if the files are no longer those."""
        main = checkpoint.files[MAIN]
        is_same = False
        try:
            for file in checkpoint.files.values():
                if not (yield from file.tail.resume()):
                    return False
            is_same = True
        finally:
            (self._main if is_same else main).tail.close()
        self.session, self._files, self._main = checkpoint.session, checkpoint.files, main
        self._teammate_spawns, files = checkpoint.teammate_spawns, checkpoint.files.values()
        self._by_path, self._turns = {file.tail.path: file for file in files}, deque(files)
        self._behind, self._active = dict.fromkeys(files), dict.fromkeys(files)
        self._unreadable = set()
        self._list()
        for file in list(files):
            if file.subagent and not file.subagent.continues:
                self.session.describe(file.log.thread, file.subagent.origin())
            yield
        return True

    def _add(self, agent_id: str, tail: Tail, subagent: SubagentFile | None) -> _File:
        self.changes += 1
        state = tail.check(now_ms())
        reader, window = None, self._window
        if window and (start := _tail_start(tail, window.agent_bytes if subagent else window.main_bytes)) > 0:
            reader = LineReader(start)
            tail.skip_to(start)
            self.session.partial = True
        is_agent = self.entry.source.subagent_file(tail.path) is not None
        if earlier := subagent and self._files.get(subagent.continues):
            log = earlier.log.continued(tail.fetch, reader)
        else:
            origin = subagent.origin() if subagent else None
            log = LogIndexer(self.session, agent_id, tail.fetch, origin, reader, not is_agent)
        file = self._files[agent_id] = self._by_path[tail.path] = _File(tail, log, subagent)
        self._behind[file] = self._active[file] = None
        self._turns.append(file)
        self._note(file, state)
        return file

    def _note(self, file: _File, state: State) -> None:
        if file.subagent is None:
            self.problem = _PROBLEMS.get(state)
        elif state == "unreadable":
            self._unreadable.add(file)
        else:
            self._unreadable.discard(file)

    def _read_head(self) -> None:
        """The project and the first prompt are at the start of the log."""
        head, tail, offset = Session(self.session.dialect), self._main.tail, 0
        log = LogIndexer(head, MAIN, tail.fetch)
        while offset < _HEAD_BYTES and not (head.cwd and head.best_title().rank >= TitleRank.PROMPT):
            data = tail.fetch(offset, offset + (16 << 10))
            log.feed(data, 0)
            offset += len(data) or _HEAD_BYTES
        self.session.begin_like(head)

    def _list(self, first: bool = False) -> None:
        now = now_ms()
        self._listed = self.entry.source.subagent_files(self.entry, self._teammate_spawns)
        subagents, folders = self._listed.by_agent, self._listed.folders
        self._folders = {folder: settled_mtime(folder, now) for folder in folders}
        if first and (window := self._window):
            ages = {agent_id: now - mtime_of(found.path) // 1_000_000 for agent_id, found in subagents.items()}
            # Those that wrote until the session's end say whether it ended well, however long ago that was.
            oldest = max(window.agent_age_ms, now - self._main.tail.arrived + ACTIVE_MS)
            newest = sorted((key for key, age in ages.items() if age < oldest), key=ages.__getitem__)
            self._left_out = ages.keys() - newest[: window.agents]
            self.session.partial |= bool(self._left_out)
        with_files = self.session.agents_with_files = {found.log_id for found in subagents.values()}
        if self._files.keys() - subagents.keys() != {MAIN} or not with_files.isdisjoint(self.session.relayed_agents):
            self.outdated = True
        refused = 0
        for agent_id, subagent in subagents.items():
            if file := self._files.get(agent_id):
                self.outdated |= bool(file.subagent and file.subagent.continues != subagent.continues)
                self._move(file, subagent.path)
                file.subagent = subagent
                if not (file.log.thread.origin.call_id or subagent.continues) and file in self._active:
                    self.session.describe(file.log.thread, subagent.origin())
            elif len(self.session.threads) > MAX_AGENTS:
                refused += 1
            elif agent_id not in self._left_out:
                self._add(agent_id, tail_of(subagent.path), subagent)
        self.session.refused_agents = max(self.session.refused_agents, refused)

    def _move(self, file: _File, path: str) -> None:
        if path != file.tail.path:
            self.changes += 1
            self._by_path.pop(file.tail.path, None)
            file.tail.path, self._by_path[path] = path, file

    def _check(self, file: _File, now: int) -> None:
        size, state = file.tail.size, file.tail.check(now)
        self.entry.may_be_copy &= file.tail.size <= size
        self._note(file, state)
        if state == "rewritten":
            self.outdated = True
        elif state == "ok" and file.tail.size > file.tail.offset:
            self._behind[file] = self._active[file] = None
        if file.tail.needs_audit:
            self._to_audit[file] = None

    def notice(self, paths: Iterable[str]) -> None:
        """Events named these paths."""
        now, has_unknown_paths = now_ms(), False
        for path in paths:
            if file := self._by_path.get(path):
                self._check(file, now)
            elif (file := self._by_path.get(self.entry.source.log_of_sidecar(path) or "")) and file.subagent:
                self.session.describe(file.log.thread, file.subagent.origin())
            else:
                if subagent := self.entry.source.subagent_file(path):
                    self._left_out.discard(subagent.log_id)
                has_unknown_paths = True
        if has_unknown_paths and not self.problem:
            self._list()

    def look(self) -> None:
        """Find out what is new without being told."""
        now = now_ms()
        self._move(self._main, self.entry.path)
        self._check(self._main, now)
        if self.problem:
            return  # a deleted session stays as it was
        has_moved = not all(folder in self._folders for folder in self.entry.source.folders(self.entry))
        if has_moved or any(mtime is None or mtime != mtime_of(folder) for folder, mtime in self._folders.items()):
            self._list()
        self._active = {file: None for file in self._active if now - file.tail.arrived < ACTIVE_MS}
        self._turns.rotate(_QUIET_FILES_PER_POLL)
        in_turn = (self._turns[index] for index in range(min(len(self._turns), _QUIET_FILES_PER_POLL)))
        for file in {*self._active, *in_turn} - {self._main}:
            self._check(file, now)

    def audit(self, most_bytes: int) -> None:
        """Compare about this much of what was read with the files that have been written to since. They take turns."""
        while self._to_audit and most_bytes > 0 and not self.problem:
            file = next(iter(self._to_audit))
            del self._to_audit[file]
            if (compared := file.tail.audit(min(most_bytes, _CHUNK_BYTES))) is None:
                self.outdated = True
                return
            most_bytes -= compared
            if file.tail.needs_audit:
                self._to_audit[file] = None

    def read(self, seconds: float, most_bytes: int = _CHUNK_BYTES) -> bool:
        """Read on for about this long. True once everything that was seen has been read."""
        deadline = time.perf_counter() + seconds
        while self._behind:
            self.changes += 1
            file = next(iter(self._behind))
            tail = file.tail
            if not file.log.has_more:
                data = tail.read(most_bytes)
                file.log.begin(data, is_last=tail.offset >= tail.size)
            file.log.take_more(tail.arrived)
            if tail.offset >= tail.size and not file.log.has_more:
                del self._behind[file]
            if time.perf_counter() > deadline:
                break
        if not self._behind:
            self.settle()
        return not self._behind

    def read_all(self) -> None:
        while not self.read(math.inf):  # settling can bring a teammate's file
            pass

    def settle(self) -> None:
        session = self.session
        session.arrived = session.arrived or self._main.tail.arrived
        session.settle()
        if session.topology.version != self._topology:
            self._topology = session.topology.version
            jobs = (job for _, job in session.topology.spawns)
            spawns = [
                TeammateSpawn(job.launch.team, job.launch.teammate, job.call.time)
                for job in jobs
                if job.launch and job.launch.team
            ]
            if spawns != self._teammate_spawns:
                self._teammate_spawns = spawns
                self._list()
        self._list_unreadable()

    def _list_unreadable(self) -> None:
        session, listed = self.session, self._listed
        ours = (file.path for file in listed.unclaimed if session.topology.calls_named(file.log_id))
        paths = (*listed.unreadable, *ours, *(file.tail.path for file in self._unreadable))
        session.unreadable = sorted(printable(os.path.basename(path)) for path in paths)

    def close(self) -> None:
        self._main.tail.close()


def _tail_start(tail: Tail, size: int) -> int:
    """Far enough back for a few whole lines, however long the last ones are."""
    while 0 < size < min(tail.size, _WIDEST_TAIL_BYTES) and tail.fetch(tail.size - size, size).count(b"\n") < 3:
        size *= 4
    return tail.size - size
