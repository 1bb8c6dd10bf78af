"""Finds the logs of a session's subagents, in every layout that Claude Code has had.

A subagent's log lies in the session's own folder, or it is flat: it lies among the logs of the project's sessions.
"""

import math
import os
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from watcher.dialects.claude.layout import (
    AGENT_PREFIX,
    SET_ASIDE,
    SIDECAR_SUFFIX,
    SUBAGENTS,
    read_sidecar,
)
from watcher.disk.files import (
    is_file,
    is_folder,
    is_readable,
    list_folder,
    names_in,
    now_ms,
    printable,
    settled_mtime,
)
from watcher.index.log_indexer import INLINE_PREFIX, subagent_id
from watcher.index.thread import MAIN
from watcher.model.lines import parse_record
from watcher.model.records import Origin
from watcher.sources.first_record import FirstRecord, FirstRecords
from watcher.sources.source import LOG_SUFFIX, LOG_SUFFIXES, stem_of
from watcher.sources.subagent_files import SubagentFile, SubagentFiles, TeammateSpawn
from watcher.storage.kept import COPY_SUFFIX, is_copy, original_of, plain_place, read_start

_MAX_DEPTH = 4
_SIDECAR_BYTES = 1 << 20
_FOLDERS_REMEMBERED = 50_000
# A teammate's own process logs its first record about this long after the call. Teams' names are reused.
_TEAMMATE_START_MS = range(-5_000, 600_000)


def agent_id_of(file_name: str) -> str:
    """Gives the log's id for the subagent that a file belongs to, or '' for any other file."""
    is_agent = file_name.startswith(AGENT_PREFIX) and file_name.endswith(LOG_SUFFIXES)
    return stem_of(file_name).removeprefix(AGENT_PREFIX) if is_agent else ""


def is_session_name(file_name: str) -> bool:
    """Tells whether a file's name is that of a session's own log.

    Claude Code sets a log aside as `ID.orphaned-….jsonl` when it begins another under the same id. That one is not.
    """
    return file_name.endswith(LOG_SUFFIXES) and not agent_id_of(file_name) and SET_ASIDE not in file_name


class ClaudeSubagent(SubagentFile, frozen=True):
    folder_name: str = SUBAGENTS  # any other is that of its workflow's run
    teammate: str = ""  # its name, if it runs in a process of its own

    @property
    def sidecar(self) -> str:
        packing = COPY_SUFFIX if is_copy(self.path) else ""
        return os.path.join(os.path.dirname(self.path), stem_of(self.path) + SIDECAR_SUFFIX + packing)

    def origin(self) -> Origin:
        if self.teammate:
            return Origin(name=self.teammate)
        return read_sidecar(parse_record(read_start(self.sidecar, _SIDECAR_BYTES)), self.log_id, self.folder_name)


class ProjectLogs(Struct):
    """Holds the logs that lie in a project's folder."""

    mtime: int | None  # of the folder, or None if that was too fresh to rely on
    names: set[str] = set()
    logs: dict[str, str] = {}  # sessions' paths, by file name
    flat: dict[str, list[str]] = {}  # the paths of subagents that lie among them, by the session that they name
    unwritten: list[str] = []  # such files that name none yet

    def forget(self, names: set[str]) -> None:
        for name in names:
            self.logs.pop(name, None)
        if any(map(agent_id_of, names)):
            for paths in self.flat.values():
                paths[:] = [path for path in paths if os.path.basename(path) not in names]


class Subagents:
    """Remembers what each project's folder holds, since all of its sessions ask."""

    def __init__(self, first_records: FirstRecords) -> None:
        self._first_records = first_records
        self._folders: dict[str, ProjectLogs] = {}

    def in_folder(self, folder: str) -> ProjectLogs:
        """Gives the logs in a project's folder, which is listed again only if it may have changed."""
        if len(self._folders) > _FOLDERS_REMEMBERED:
            self._folders = {}
        project = self._folders.get(folder) or ProjectLogs(None)
        mtime = settled_mtime(folder, now_ms())
        new_names: set[str] = set()
        if not mtime or project.mtime != mtime:
            names = names_in(folder)
            new_names = names - project.names
            if len(names) - len(new_names) < len(project.names):  # some have gone
                project.forget(project.names - names)
            project.mtime, project.names = mtime, names
        unwritten, project.unwritten = project.unwritten, []
        for name in sorted(new_names.union(map(os.path.basename, unwritten))):
            self._sort_in(project, name, os.path.join(folder, name))
        self._folders[folder] = project
        return project

    def _sort_in(self, project: ProjectLogs, name: str, path: str) -> None:
        if not agent_id_of(name):
            if is_session_name(name):
                project.logs[name] = path
        elif first_record := self._first_records.of(path):
            project.flat.setdefault(first_record.session_id, []).append(path)
        elif os.path.isfile(path):
            project.unwritten.append(path)

    def of(self, log: str, session_folders: list[str], spawns: list[TeammateSpawn]) -> SubagentFiles:
        """Gives the files of all subagents of the session with that log."""
        if agent_id_of(os.path.basename(log)):
            return SubagentFiles()
        neighbours = self.in_folder(os.path.dirname(log))
        files = SubagentFiles(folders=[os.path.dirname(log), *neighbours.unwritten])
        files.unclaimed = [_flat_subagent(path) for path in neighbours.unwritten if not is_readable(path)]
        for subagent in (*self.flat(log), *self._teammates(log, neighbours, spawns)):
            _add(files, subagent)
        # After a move to another worktree, an agent's log goes on under the same name in another of the folders.
        pieces_by_name: defaultdict[str, list[SubagentFile]] = defaultdict(list)
        for folder in session_folders:
            files.folders.append(folder)
            if _is_locked(folder):
                files.unreadable.append(folder)
            for piece in _subagents_below(os.path.join(folder, SUBAGENTS), files, 0):
                pieces_by_name[plain_place(piece.path[len(folder) :])].append(piece)
        for all_pieces in pieces_by_name.values():
            # Kept copies stand in only for an agent that has no log left.
            pieces = [piece for piece in all_pieces if not is_copy(piece.path)] or all_pieces
            first, *later = pieces if len(pieces) == 1 else sorted(pieces, key=self._start_time)
            agent_id = _add(files, first)
            for piece in later:
                _add(files, replace(piece, continues=agent_id))
        return files

    def _start_time(self, subagent: SubagentFile) -> float:
        first_record = self._first_records.of(subagent.path)
        return first_record.time if first_record and first_record.time else math.inf

    def flat(self, log: str) -> Iterator[ClaudeSubagent]:
        """Gives the subagents whose files lie beside the log. Their records name their session."""
        session_ids = {stem_of(log)}
        neighbours = self.in_folder(os.path.dirname(log))
        # The id in a log's records counts too if no file of that name lies beside it, as when a person renamed it.
        first_record = self._first_records.of(log) if neighbours.flat else None
        if first_record and first_record.session_id + LOG_SUFFIX not in neighbours.logs:
            session_ids.add(first_record.session_id)
        paths = (path for session_id in session_ids for path in neighbours.flat.get(session_id, ()))
        return map(_flat_subagent, sorted(paths))

    def _teammates(self, log: str, neighbours: ProjectLogs, spawns: list[TeammateSpawn]) -> Iterator[ClaudeSubagent]:
        """Gives the teammates in processes of their own. Their logs are like sessions', and name their team."""
        if not spawns:
            return
        for path in sorted(neighbours.logs.values()):
            first_record = self._first_records.of(path)
            if path != log and first_record and any(_was_started_by(spawn, first_record) for spawn in spawns):
                _team, name = first_record.teammate
                yield ClaudeSubagent(path, printable(stem_of(path)), teammate=name)


def _flat_subagent(path: str) -> ClaudeSubagent:
    return ClaudeSubagent(path, printable(agent_id_of(os.path.basename(path))))


def _was_started_by(spawn: TeammateSpawn, first_record: FirstRecord) -> bool:
    if (spawn.team, spawn.name) != first_record.teammate:
        return False
    if not (first_record.time and spawn.time):
        return True
    return first_record.time - spawn.time in _TEAMMATE_START_MS


def _add(files: SubagentFiles, subagent: SubagentFile) -> str:
    """Lists the file under an agent id that no other thread has, and gives that id."""
    base = agent_id = subagent_id(subagent.log_id)
    number = 1
    while agent_id in files.by_agent or agent_id == MAIN or (number == 1 and agent_id.startswith(INLINE_PREFIX)):
        number += 1
        agent_id = f"{base}~{number}"
    files.by_agent[agent_id] = subagent
    return agent_id


def logs_under(session_folder: str) -> Iterator[str]:
    """Gives the subagents' logs in a session's folder. Of a kept copy, it gives those whose originals are gone."""
    subagents = _subagents_below(os.path.join(session_folder, SUBAGENTS), SubagentFiles(), 0)
    paths = (subagent.path for subagent in subagents)
    return (path for path in paths if not os.path.exists(original_of(path))) if is_copy(session_folder) else paths


def _is_locked(folder: str) -> bool:
    """Tells whether a folder is there, but cannot be listed."""
    is_open = is_readable(folder) and os.access(folder, os.X_OK)
    return not is_open and os.path.lexists(folder) and not os.path.isfile(folder)


def _subagents_below(folder: str, files: SubagentFiles, depth: int) -> Iterator[SubagentFile]:
    """Gives the subagents' logs below a folder. It notes in `files` where it looked, and what was unreadable."""
    files.folders.append(folder)
    if _is_locked(folder):
        files.unreadable.append(folder)
    for item in list_folder(folder):
        log_id = agent_id_of(item.name)
        if log_id and is_file(item):
            yield ClaudeSubagent(item.path, printable(log_id), folder_name=printable(os.path.basename(folder)))
        elif log_id:
            files.unreadable.append(item.path)
        elif depth < _MAX_DEPTH and is_folder(item) and not item.is_symlink():
            yield from _subagents_below(item.path, files, depth + 1)
