"""The other files of a session: its subagents' logs in every layout, and its stored outputs."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote

from watcher.disk.catalog import Catalog, Entry, stem_of
from watcher.disk.files import is_file, is_folder, list_folder, printable, read_at, read_small_json
from watcher.timeline.log import INLINE_PREFIX
from watcher.timeline.thread import MAIN
from watcher.transcript.layout import (
    LOG_SUFFIX,
    SIDECAR_SUFFIX,
    STORED_OUTPUTS,
    SUBAGENTS,
    Origin,
    agent_id_of,
    read_sidecar,
)
from watcher.transcript.parts import Part

MAX_STORED_BYTES = 32 << 20
_MAX_DEPTH = 4
# A teammate's own process logs its first record about this long after the call. Teams' names are reused.
_TEAMMATE_START_MS = range(-5_000, 600_000)

# A team, a member's name, and the time of the call that started it.
Hire = tuple[str, str, int | None]


@dataclass(slots=True, frozen=True)
class Companion:
    path: str
    log_id: str
    folder_name: str = SUBAGENTS
    teammate: str = ""

    @property
    def sidecar(self) -> str:
        return self.path.removesuffix(LOG_SUFFIX) + SIDECAR_SUFFIX

    def origin(self) -> Origin:
        if self.teammate:
            return Origin(name=self.teammate)
        return read_sidecar(read_small_json(self.sidecar), self.log_id, self.folder_name)


def find_companions(catalog: Catalog, entry: Entry, hires: Iterable[Hire]) -> tuple[dict[str, Companion], list[str]]:
    """Subagents' files by agent id, and the folders in which more may appear."""
    if agent_id_of(os.path.basename(entry.path)):
        return {}, []
    folders = [os.path.dirname(entry.path)]
    found = list(_beside(catalog, entry, list(hires)))
    for folder in catalog.folders(entry):
        folders.append(folder)
        found += _under(os.path.join(folder, SUBAGENTS), folders, 0)
    named: dict[str, Companion] = {}
    for companion in found:
        base = agent_id = quote(companion.log_id[:100], safe="@")
        copy = 1
        while agent_id in named or agent_id == MAIN or (copy == 1 and agent_id.startswith(INLINE_PREFIX)):
            copy += 1
            agent_id = f"{base}~{copy}"
        named[agent_id] = companion
    return named, folders


def _under(folder: str, folders: list[str], depth: int) -> Iterator[Companion]:
    folders.append(folder)
    for item in list_folder(folder):
        if (log_id := agent_id_of(item.name)) and is_file(item):
            yield Companion(item.path, printable(log_id), printable(os.path.basename(folder)))
        elif depth < _MAX_DEPTH and is_folder(item) and not item.is_symlink():
            yield from _under(item.path, folders, depth + 1)


def _beside(catalog: Catalog, entry: Entry, hires: list[Hire]) -> Iterator[Companion]:
    """Flat subagent files name their session; teammates in processes of their own name their team."""
    own_ids: set[str] = set()
    for item in list_folder(os.path.dirname(entry.path)):
        log_id = agent_id_of(item.name)
        if not (log_id or (hires and item.name.endswith(LOG_SUFFIX) and item.path != entry.path)):
            continue
        if (head := catalog.head(item.path)) is None:
            continue
        if not own_ids:
            own_ids = {entry.stem, *_renamed_from(catalog, entry)}
        if log_id and head.session_id in own_ids:
            yield Companion(item.path, printable(log_id))
        elif not log_id and any(_is_hire(hire, head.teammate, head.time) for hire in hires):
            yield Companion(item.path, printable(stem_of(item.path)), teammate=head.teammate[1])


def _renamed_from(catalog: Catalog, entry: Entry) -> list[str]:
    """The id in a log's records counts if no file of that name lies beside it, as when a person renamed it."""
    head = catalog.head(entry.path)
    if not (head and head.session_id):
        return []
    names = {item.name for item in list_folder(os.path.dirname(entry.path))}
    return [] if head.session_id + LOG_SUFFIX in names else [head.session_id]


def _is_hire(hire: Hire, teammate: tuple[str, str], began: int | None) -> bool:
    return hire[:2] == teammate and (not (began and hire[2]) or began - hire[2] in _TEAMMATE_START_MS)


def stored_outputs(catalog: Catalog, entry: Entry) -> dict[str, str]:
    """Paths by bare name. A link could lead anywhere, so none is followed."""
    folders = (os.path.join(folder, STORED_OUTPUTS) for folder in catalog.folders(entry))
    items = (item for folder in folders if not os.path.islink(folder) for item in list_folder(folder))
    return {item.name: item.path for item in items if is_file(item) and not item.is_symlink()}


def with_stored_outputs(catalog: Catalog, entry: Entry, parts: list[Part]) -> list[Part]:
    """Puts the whole of each output that the CLI moved to a file in the place of its preview."""
    paths = stored_outputs(catalog, entry) if any(part.stored for part in parts) else {}
    for part in parts:
        if part.stored in paths:
            part.text = read_at(paths[part.stored], 0, MAX_STORED_BYTES).decode(errors="replace") or part.text
    return parts
