"""A session's files, read into its index as they grow. Every kind of wake-up ends in `look` and `read`."""

import math
import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from watcher.base.pausable import Work
from watcher.disk.files import mtime_of, now_ms, printable, settled_mtime
from watcher.disk.tail import DecodedTail, State, Tail, tail_of
from watcher.index.log_indexer import LogIndexer
from watcher.index.session import MAX_AGENTS, Session
from watcher.index.thread import MAIN, Thread
from watcher.model.lines import LineReader
from watcher.sessions.read_window import ReadWindow, read_head, tail_start
from watcher.sources.source import Entry
from watcher.sources.subagent_files import SubagentFile, SubagentFiles, TeammateSpawn
from watcher.wire.enums import Problem

# A file that grew this recently is looked at on every poll; the others take turns.
ACTIVE_MS = 60_000
_QUIET_FILES_PER_POLL = 64
_CHUNK_BYTES = 128 << 10
_PROBLEMS: dict[str, Problem] = {"missing": "missing", "unreadable": "unreadable", "too_large": "too_large"}


class _LogFile(Struct, eq=False):
    """Joins the tail that reads one log to the indexer that takes its bytes."""

    tail: Tail
    indexer: LogIndexer
    subagent: SubagentFile | None  # None for the session's own log


class Checkpoint(Struct):
    """A checkpoint holds all that another reader needs to go on where one has stopped."""

    session: Session
    files: dict[str, _LogFile]
    teammate_spawns: list[TeammateSpawn]


class SessionReader:
    """A reader keeps one session's index up to date with its log and the logs of its subagents.

    `notice` and `look` find out what is new, and `read` takes that into the index. With a `window`, it starts near the
    end of each log.
    """

    def __init__(self, entry: Entry, window: ReadWindow | None = None, keep_open: bool = False) -> None:
        self.entry = entry
        self.session = Session(entry.source.dialect)
        self.session.folders.cwd = entry.source.working_folder(entry.path)
        self.outdated = False  # what was read is no longer what the files hold, so a new reader is needed
        self.problem: Problem | None = None  # of the main file
        self.changes = 0  # counts changes to the index and its list of files; `resume` checks all else again
        self._window = window

        self._subagent_files = SubagentFiles()  # as they were last listed
        self._folder_mtimes: dict[str, int | None] = {}  # of the folders in which more files may appear
        self._left_out: set[str] = set()  # the ids of the subagents that are outside the window
        self._teammate_spawns: list[TeammateSpawn] = []
        self._topology_version = 0  # at which the teammates were last looked for

        self._files: dict[str, _LogFile] = {}  # by agent id
        self._by_path: dict[str, _LogFile] = {}
        self._unreadable: set[_LogFile] = set()
        self._poll_order: deque[_LogFile] = deque()
        # These three dicts serve as sets that keep their order.
        self._behind: dict[_LogFile, None] = {}  # the files that have bytes still to be read
        self._active: dict[_LogFile, None] = {}  # the files that have grown lately
        self._to_audit: dict[_LogFile, None] = {}

        self._main = self._add_file(MAIN, tail_of(entry.path, keep_open), None)
        self._main.tail.arrived = max(self._main.tail.arrived, entry.arrived)
        if self._main.tail.offset:
            read_head(self._main.tail, self.session)
        self._read_side_title()
        self._list_files(is_first=True)
        self._first_size = self.size

    @property
    def paths(self) -> dict[str, str]:
        """Gives the path of each log that is being read, by agent id."""
        return {agent_id: file.tail.path for agent_id, file in self._files.items()}

    def paths_of(self, agents: Iterable[Thread]) -> set[str]:
        """Gives the paths of those subagents' logs."""
        wanted = set(agents)
        return {file.tail.path for file in self._files.values() if file.subagent and file.indexer.thread in wanted}

    @property
    def sizes_read(self) -> dict[str, int]:
        """Gives how many bytes have been read of each log as it lies on disk, by its path."""
        return {file.tail.path: file.tail.stored_size for file in self._files.values()}

    @property
    def plain_sizes_read(self) -> dict[str, int]:
        """Gives the same for each log's decoded form, which differs for one that is compressed or in UTF-16."""
        return {file.tail.path: file.tail.offset for file in self._files.values()}

    @property
    def has_missed(self) -> bool:
        """Tells whether some bytes of a log were not there when they were needed."""
        return any(file.tail.has_missed for file in self._files.values())

    def changed_files(self) -> Iterator[tuple[str, State]]:
        """Gives the path and state of each file that no longer holds what was read from it. It reads them whole."""
        for file in self._files.values():
            if file not in self._unreadable:
                state = file.tail.confirm()
                if state != "ok":
                    yield file.tail.path, state

    @property
    def existing_folders(self) -> list[str]:
        return [folder for folder, mtime in self._folder_mtimes.items() if mtime != 0]

    @property
    def size(self) -> int:
        return sum(file.tail.size for file in self._files.values())

    @property
    def subagents(self) -> int:
        """Gives the number of subagents' files, with those that a window leaves out."""
        return len(self._subagent_files.by_agent)

    @property
    def growth(self) -> int:
        """Gives the number of bytes that the logs have gained since the reader was made."""
        return self.size - self._first_size

    @property
    def is_behind(self) -> bool:
        return bool(self._behind)

    @property
    def backlog(self) -> int:
        """Gives the number of bytes that have been seen, but not yet read."""
        return sum(file.tail.size - file.tail.offset for file in self._behind)

    def checkpoint(self) -> Checkpoint | None:
        """Gives the reader's own state, not a copy of it, or None unless all has been read without a fault."""
        if self._behind or self.outdated or self.problem or self._unreadable or self.has_missed:
            return None
        if any(isinstance(file.tail, DecodedTail) for file in self._files.values()):  # its plain form is temporary
            return None
        return Checkpoint(self.session, dict(self._files), self._teammate_spawns)

    def resume(self, checkpoint: Checkpoint) -> Work[bool]:
        """Goes on from a checkpoint, in place of reading from the start, and tells whether it could.

        If the files no longer hold what the checkpoint has read, the reader stays as it was.
        """
        saved_main = checkpoint.files[MAIN]
        files = checkpoint.files.values()
        unused_main = saved_main
        try:
            for file in files:
                if not (yield from file.tail.resume()):
                    return False
            unused_main = self._main
        finally:
            unused_main.tail.close()
        self.session = checkpoint.session
        self._teammate_spawns = checkpoint.teammate_spawns
        self._main = saved_main
        self._files = checkpoint.files
        self._by_path = {file.tail.path: file for file in files}
        self._poll_order = deque(files)
        self._behind = dict.fromkeys(files)
        self._active = dict.fromkeys(files)
        self._unreadable = set()
        self._read_side_title()
        self._list_files()
        for file in list(files):
            if file.subagent and not file.subagent.continues:
                self.session.describe(file.indexer.thread, file.subagent.origin())
            yield
        return True

    def _add_file(self, agent_id: str, tail: Tail, subagent: SubagentFile | None) -> _LogFile:
        self.changes += 1
        tail.trusts_mtime = self.entry.key.machine is not None
        state = tail.check(now_ms())
        lines = None
        if self._window:
            start = tail_start(tail, self._window.agent_bytes if subagent else self._window.main_bytes)
            if start > 0:
                lines = LineReader(start)
                tail.skip_to(start)
                self.session.partial = True
        earlier_file = self._files.get(subagent.continues) if subagent else None
        if earlier_file:
            indexer = earlier_file.indexer.continued(tail.fetch, lines)
        else:
            origin = subagent.origin() if subagent else None
            holds_inline = self.entry.source.subagent_file(tail.path) is None
            indexer = LogIndexer(self.session, agent_id, tail.fetch, origin, lines, holds_inline)
        file = self._files[agent_id] = self._by_path[tail.path] = _LogFile(tail, indexer, subagent)
        self._behind[file] = self._active[file] = None
        self._poll_order.append(file)
        self._note_state(file, state)
        return file

    def _note_state(self, file: _LogFile, state: State) -> None:
        if file.subagent is None:
            self.problem = _PROBLEMS.get(state)
        elif state in ("unreadable", "too_large"):
            self._unreadable.add(file)
        else:
            self._unreadable.discard(file)

    def _list_files(self, is_first: bool = False) -> None:
        """Lists the subagents' files, and starts to read the new ones."""
        now = now_ms()
        self._subagent_files = self.entry.source.subagent_files(self.entry, self._teammate_spawns)
        self._folder_mtimes = {folder: settled_mtime(folder, now) for folder in self._subagent_files.folders}
        subagents = self._subagent_files.by_agent
        if is_first and self._window:
            self._leave_out_old_subagents(self._window, now)
        with_files = self.session.agents_with_files = {subagent.log_id for subagent in subagents.values()}
        has_lost_a_file = self._files.keys() - subagents.keys() != {MAIN}
        # An agent whose steps were taken from its parent's log would be shown twice, once it has a log of its own.
        if has_lost_a_file or not with_files.isdisjoint(self.session.relayed_agents):
            self.outdated = True
        refused = 0
        for agent_id, subagent in subagents.items():
            if file := self._files.get(agent_id):
                if file.subagent and file.subagent.continues != subagent.continues:
                    self.outdated = True
                self._move(file, subagent.path)
                file.subagent = subagent
                if not (file.indexer.thread.origin.call_id or subagent.continues) and file in self._active:
                    self.session.describe(file.indexer.thread, subagent.origin())
            elif len(self.session.threads) > MAX_AGENTS:
                refused += 1
            elif agent_id not in self._left_out:
                self._add_file(agent_id, tail_of(subagent.path), subagent)
        self.session.refused_agents = max(self.session.refused_agents, refused)

    def _leave_out_old_subagents(self, window: ReadWindow, now: int) -> None:
        subagents = self._subagent_files.by_agent
        ages = {agent_id: now - mtime_of(subagent.path) // 1_000_000 for agent_id, subagent in subagents.items()}
        # Those that wrote until the session's end say whether it ended well, however long ago that was.
        max_age = max(window.agent_age_ms, now - self._main.tail.arrived + ACTIVE_MS)
        newest_first = sorted((agent_id for agent_id, age in ages.items() if age < max_age), key=ages.__getitem__)
        self._left_out = ages.keys() - newest_first[: window.agents]
        if self._left_out:
            self.session.partial = True

    def _move(self, file: _LogFile, path: str) -> None:
        if path != file.tail.path:
            self.changes += 1
            self._by_path.pop(file.tail.path, None)
            file.tail.path = path
            self._by_path[path] = file

    def _check(self, file: _LogFile, now: int) -> None:
        size_before = file.tail.size
        state = file.tail.check(now)
        if file.tail.size > size_before:
            self.entry.may_be_copy = False
        self._note_state(file, state)
        if state == "rewritten":
            self.outdated = True
        elif state == "ok" and file.tail.size > file.tail.offset:
            self._behind[file] = self._active[file] = None
        if file.tail.needs_audit:
            self._to_audit[file] = None

    def notice(self, paths: Iterable[str]) -> None:
        """Finds out what is new at the paths that events have named."""
        now = now_ms()
        source = self.entry.source
        has_unknown_paths = False
        for path in paths:
            if file := self._by_path.get(path):
                self._check(file, now)
                continue
            file_of_sidecar = self._by_path.get(source.log_of_sidecar(path) or "")
            if file_of_sidecar and file_of_sidecar.subagent:
                self.session.describe(file_of_sidecar.indexer.thread, file_of_sidecar.subagent.origin())
                continue
            if subagent := source.subagent_file(path):
                self._left_out.discard(subagent.log_id)
            has_unknown_paths = True
        if has_unknown_paths and not self.problem:
            self._list_files()

    def look(self) -> None:
        """Finds out what is new, without an event to say where."""
        now = now_ms()
        self._move(self._main, self.entry.path)
        self._check(self._main, now)
        if self.problem:
            return  # a deleted session stays as it was
        self._read_side_title()
        if self._may_have_other_files():
            self._list_files()
        self._active = {file: None for file in self._active if now - file.tail.arrived < ACTIVE_MS}
        self._poll_order.rotate(_QUIET_FILES_PER_POLL)
        in_turn = islice(self._poll_order, _QUIET_FILES_PER_POLL)
        for file in {*self._active, *in_turn} - {self._main}:
            self._check(file, now)

    def _read_side_title(self) -> None:
        title = self.entry.source.title(self.entry.path)
        if title != self.session.side_title:
            self.session.side_title = title
            self.session.grown[self.session.main] = None

    def _may_have_other_files(self) -> bool:
        mtimes = self._folder_mtimes
        has_moved = any(folder not in mtimes for folder in self.entry.source.folders(self.entry))
        return has_moved or any(mtime is None or mtime != mtime_of(folder) for folder, mtime in mtimes.items())

    def audit(self, most_bytes: int) -> None:
        """Compares about this much of what was read with the files that were written to since. They take turns."""
        while self._to_audit and most_bytes > 0 and not self.problem:
            file = next(iter(self._to_audit))
            del self._to_audit[file]
            compared = file.tail.audit(min(most_bytes, _CHUNK_BYTES))
            if compared is None:
                self.outdated = True
                return
            most_bytes -= compared
            if file.tail.needs_audit:
                self._to_audit[file] = None

    def read(self, seconds: float, most_bytes: int = _CHUNK_BYTES) -> bool:
        """Reads on for about this long, and tells whether everything that was seen has been read."""
        deadline = time.perf_counter() + seconds
        while self._behind:
            self.changes += 1
            file = next(iter(self._behind))
            tail = file.tail
            if not file.indexer.has_more:
                data = tail.read(most_bytes)
                file.indexer.begin(data, is_last=tail.offset >= tail.size)
            file.indexer.take_more(tail.arrived)
            if tail.offset >= tail.size and not file.indexer.has_more:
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
        """Brings the topology up to date after reading, and looks for the logs of teammates that it now names."""
        session = self.session
        session.arrived = session.arrived or self._main.tail.arrived
        session.settle()
        if session.topology.version != self._topology_version:
            self._topology_version = session.topology.version
            jobs = (job for _thread, job in session.topology.spawns)
            spawns = [
                TeammateSpawn(job.launch.team, job.launch.teammate, job.call.time)
                for job in jobs
                if job.launch and job.launch.team
            ]
            if spawns != self._teammate_spawns:
                self._teammate_spawns = spawns
                self._list_files()
        self._list_unreadable()

    def _list_unreadable(self) -> None:
        session = self.session
        listed = self._subagent_files
        paths = [
            *listed.unreadable,
            *(file.path for file in listed.unclaimed if session.topology.calls_named(file.log_id)),
            *(file.tail.path for file in self._unreadable),
        ]
        session.unreadable = sorted(printable(os.path.basename(path)) for path in paths)

    def close(self) -> None:
        self._main.tail.close()
