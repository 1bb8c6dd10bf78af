"""The other files of a session: its subagents' logs in every layout, and its stored outputs."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from watcher.dialects.claude.layout import (
    LOG_SUFFIX,
    SIDECAR_SUFFIX,
    STORED_OUTPUTS,
    SUBAGENTS,
    Origin,
    agent_id_of,
    read_sidecar,
)
from watcher.disk.catalog import Catalog, Entry, stem_of
from watcher.disk.files import is_file, is_folder, list_folder, printable, read_at, read_small_json
from watcher.disk.first_record import ProjectLogs
from watcher.index.log_indexer import INLINE_PREFIX
from watcher.index.thread import MAIN
from watcher.model.parts import Part

MAX_STORED_BYTES = 32 << 20
_MAX_DEPTH = 4
# A teammate's own process logs its first record about this long after the call. Teams' names are reused.
_TEAMMATE_START_MS = range(-5_000, 600_000)

# A team, a member's name, and the time of the call that started it.
TeammateSpawn = tuple[str, str, int | None]


class SubagentFile(Struct, frozen=True):
    path: str
    log_id: str
    folder_name: str = SUBAGENTS
    teammate: str = ""
    continues: str = ""  # the id of the agent whose log goes on in this file, after a move to another worktree

    @property
    def sidecar(self) -> str:
        return self.path.removesuffix(LOG_SUFFIX) + SIDECAR_SUFFIX

    def origin(self) -> Origin:
        if self.teammate:
            return Origin(name=self.teammate)
        return read_sidecar(read_small_json(self.sidecar), self.log_id, self.folder_name)


class SubagentFiles(Struct):
    by_agent: dict[str, SubagentFile] = {}
    folders: list[str] = []  # the places whose change may bring more
    unreadable: list[str] = []  # folders, and what is named as a log but is no file
    unclaimed: list[str] = []  # flat files that cannot be read, so nothing in them says whose they are


def find_subagent_files(catalog: Catalog, entry: Entry, spawns: Iterable[TeammateSpawn]) -> SubagentFiles:
    if agent_id_of(os.path.basename(entry.path)):
        return SubagentFiles()
    neighbours = catalog.first_records.in_folder(os.path.dirname(entry.path))
    files = SubagentFiles(folders=[os.path.dirname(entry.path), *neighbours.unwritten])
    files.unclaimed = [path for path in neighbours.unwritten if not os.access(path, os.R_OK)]
    found = [*flat_subagents(catalog, entry), *_teammates(catalog, entry, neighbours, list(spawns))]
    pieces: defaultdict[str, list[SubagentFile]] = defaultdict(list)
    for folder in catalog.folders(entry):
        files.folders.append(folder)
        files.unreadable += [folder] * _is_locked(folder)
        for subagent in _under(os.path.join(folder, SUBAGENTS), files, 0):
            pieces[subagent.path[len(folder) :]].append(subagent)
    named = files.by_agent

    def name(subagent: SubagentFile) -> str:
        base = agent_id = quote(subagent.log_id[:100], safe="@")
        copy = 1
        while agent_id in named or agent_id == MAIN or (copy == 1 and agent_id.startswith(INLINE_PREFIX)):
            copy += 1
            agent_id = f"{base}~{copy}"
        named[agent_id] = subagent
        return agent_id

    def began(subagent: SubagentFile) -> float:
        head = catalog.first_records.of(subagent.path)
        return (head and head.time) or math.inf

    for first, *rest in (
        *([one] for one in found),
        *(p if len(p) == 1 else sorted(p, key=began) for p in pieces.values()),
    ):
        agent_id = name(first)
        for piece in rest:
            name(replace(piece, continues=agent_id))
    return files


def logs_under(session_folder: str) -> Iterator[str]:
    return (found.path for found in _under(os.path.join(session_folder, SUBAGENTS), SubagentFiles(), 0))


def _is_locked(folder: str) -> bool:
    return not os.access(folder, os.R_OK | os.X_OK) and os.path.lexists(folder) and not os.path.isfile(folder)


def _under(folder: str, files: SubagentFiles, depth: int) -> Iterator[SubagentFile]:
    files.folders.append(folder)
    files.unreadable += [folder] * _is_locked(folder)
    for item in list_folder(folder):
        if (log_id := agent_id_of(item.name)) and is_file(item):
            yield SubagentFile(item.path, printable(log_id), printable(os.path.basename(folder)))
        elif log_id:
            files.unreadable.append(item.path)
        elif depth < _MAX_DEPTH and is_folder(item) and not item.is_symlink():
            yield from _under(item.path, files, depth + 1)


def flat_subagents(catalog: Catalog, entry: Entry) -> Iterator[SubagentFile]:
    """Flat subagent files name their session."""
    own_ids, neighbours = {entry.stem}, catalog.first_records.in_folder(os.path.dirname(entry.path))
    # The id in a log's records counts too if no file of that name lies beside it, as when a person renamed it.
    if (
        neighbours.flat
        and (head := catalog.first_records.of(entry.path))
        and head.session_id + LOG_SUFFIX not in neighbours.logs
    ):
        own_ids.add(head.session_id)
    for path in sorted(path for session_id in own_ids for path in neighbours.flat.get(session_id, ())):
        yield SubagentFile(path, printable(agent_id_of(os.path.basename(path))))


def _teammates(
    catalog: Catalog, entry: Entry, neighbours: ProjectLogs, spawns: list[TeammateSpawn]
) -> Iterator[SubagentFile]:
    """Teammates in processes of their own name their team."""
    for path in neighbours.logs.values() if spawns else ():
        head = catalog.first_records.of(path)
        if path != entry.path and head and any(_is_spawned_by(spawn, head.teammate, head.time) for spawn in spawns):
            yield SubagentFile(path, printable(stem_of(path)), teammate=head.teammate[1])


def _is_spawned_by(spawn: TeammateSpawn, teammate: tuple[str, str], began: int | None) -> bool:
    return spawn[:2] == teammate and (not (began and spawn[2]) or began - spawn[2] in _TEAMMATE_START_MS)


def stored_outputs(catalog: Catalog, entry: Entry) -> dict[str, str]:
    return stored_in(catalog.folders(entry))


def stored_in(session_folders: list[str]) -> dict[str, str]:
    """Paths by bare name. A link could lead anywhere, so none is followed."""
    folders = (os.path.join(folder, STORED_OUTPUTS) for folder in session_folders)
    items = (item for folder in folders if not os.path.islink(folder) for item in list_folder(folder))
    return {item.name: item.path for item in items if is_file(item) and not item.is_symlink()}


def read_stored(path: str | None) -> str:
    return read_at(path, 0, MAX_STORED_BYTES).decode(errors="replace") if path else ""


def with_stored_outputs(parts: list[Part], paths: dict[str, str]) -> list[Part]:
    """Puts the whole of each output that the CLI moved to a file in the place of its preview."""
    for part in parts:
        part.text = read_stored(paths.get(part.stored)) or part.text
    return parts
