"""Which files have changed since they were read, and whose they are."""

import os
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import quote

from msgspec import Struct

from watcher.dialects.claude.layout import LOG_SUFFIX, SET_ASIDE, agent_id_of
from watcher.disk.catalog import Catalog, Entry, stem_of
from watcher.disk.files import printable, stat_of
from watcher.disk.first_record import FirstRecord
from watcher.disk.pinned import original_of
from watcher.disk.subagent_files import logs_under
from watcher.history.reading import size_in, stamp_of


class ChangedFile(Struct):
    path: str
    place: str  # the same, but for a pinned copy
    unread: int  # bytes, if it has only grown
    modified: int
    session: "ChangedSession"

    @property
    def is_main(self) -> bool:
        return self.place == self.session.place


class ChangedSession(Struct):
    """Subagents' files can outlast their session's own log, and still count."""

    place: str  # of its log
    log: str | None
    files: list[ChangedFile] = []

    @property
    def stem(self) -> str:
        return printable(stem_of(self.place))

    def head(self, catalog: Catalog) -> str:
        return head_of(catalog.first_records.of(self.log) if self.log else None)


def head_of(first: FirstRecord | None) -> str:
    """With a log's name, it tells one session from another."""
    return f"{first.uuid[:100]} {first.time}" if first else ""


def _owner_beside(catalog: Catalog, path: str) -> str | None:
    """The log of the session that a file in a project's folder belongs to. It need not exist."""
    folder, name = os.path.split(path)
    if not agent_id_of(name):
        return os.path.join(folder, name.partition(SET_ASIDE)[0] + LOG_SUFFIX)
    if (first := catalog.first_records.of(path)) is None:
        return None
    named = os.path.join(folder, quote(first.session_id[:100] or agent_id_of(name), safe="") + LOG_SUFFIX)
    if named in catalog.by_path:
        return named
    if moved := catalog.entries.get(first.session_id):
        return moved.path
    neighbours = catalog.first_records.in_folder(folder).logs.values()
    heads = ((log, catalog.first_records.of(log)) for log in neighbours)  # a person may have renamed it
    return next((log for log, head in heads if head and head.session_id == first.session_id), named)


def _files(catalog: Catalog, entries: Collection[Entry], is_all: bool) -> Iterator[tuple[str, str | None]]:
    """Each with its session's log, where that can be told without reading. A session's own comes first."""
    unowned = {folder for folders in catalog.session_folders.values() for folder in folders} if is_all else set()
    for entry in (entry for entry in entries if not agent_id_of(os.path.basename(entry.path))):
        yield entry.path, entry.path
        if entry.stem in catalog.session_folders or not is_all:
            for folder in catalog.folders(entry):
                unowned.discard(folder)
                yield from ((path, entry.path) for path in logs_under(folder))
    for folder in sorted(unowned):
        yield from ((path, folder + LOG_SUFFIX) for path in logs_under(folder))
    yield from ((path, None) for path in (catalog.other_logs if is_all else ()))


def changed_sessions(
    catalog: Catalog, stamps: Mapping[bytes, str], only: Collection[Entry] | None
) -> list[ChangedSession]:
    """The newest first. `stamps`: by place."""
    sessions: dict[str, ChangedSession] = {}
    for path, log in _files(catalog, catalog.entries.values() if only is None else only, only is None):
        place = original_of(path) if catalog.pinned else path
        stamp = stamps.get(os.fsencode(place), "")
        if (found := stat_of(path)) is None or stamp == stamp_of(found):
            continue
        if log := log or _owner_beside(catalog, path):
            if log not in sessions:
                sessions[log] = ChangedSession(original_of(log), log if log in catalog.by_path else None)
            unread = max(0, found.st_size - size_in(stamp)) or found.st_size
            sessions[log].files.append(ChangedFile(path, place, unread, found.st_mtime_ns, sessions[log]))
    return sorted(sessions.values(), key=lambda session: -max(file.modified for file in session.files))
