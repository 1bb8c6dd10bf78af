"""Finds OpenCode's stores, and the logs that their mirrors hold."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from watcher.base.pausable import Work
from watcher.dialects.opencode.dialect import OPENCODE
from watcher.disk.files import is_file, is_folder, list_folder, printable, read_at
from watcher.sources.listing import Listing
from watcher.sources.opencode import layout
from watcher.sources.opencode.layout import AGENT_STEM_SUFFIX, STEM_SUFFIX
from watcher.sources.shell_words import PLAIN_ID, command_to_paste
from watcher.sources.source import (
    LOG_SUFFIX,
    LOG_SUFFIXES,
    MAX_FOLDER_DEPTH,
    Entry,
    Findings,
    Layout,
    Root,
    Source,
    stem_of,
)
from watcher.sources.subagent_files import SubagentFile, SubagentFiles, TeammateSpawn
from watcher.storage.kept import copy_of_folder, is_copy, original_of
from watcher.storage.mirrors import is_mirrored, mirror_of, mirrored_from

if TYPE_CHECKING:
    from watcher.sources.mirror import Mirror

_SQLITE_HEADER = b"SQLite format 3\0"
_FILES_PER_SLICE = 200
_FOLDERS_OF_FILES = ("storage", "project")


def _id_in(path: str, stem_suffix: str) -> str:
    """Gives the id that a log is named for, or "" if it has no such name."""
    stem = stem_of(path)
    is_named_so = path.endswith(LOG_SUFFIXES) and stem.endswith(stem_suffix)
    return printable(unquote(stem.removesuffix(stem_suffix))) if is_named_so else ""


def _holds_a_store(folder: str, listing: Listing) -> bool:
    may_have_files = any(name in listing.names for name in _FOLDERS_OF_FILES)
    has_database = any(layout.is_database_name(item.name) for item in listing.items)
    return has_database or (may_have_files and bool(layout.storage_folders_in(folder)))


class OpenCodeSource(Source):
    dialect = OPENCODE
    has_mirrors = True
    mirror_layout = Layout(
        roots=("",),
        names=(r"(?P<session>[^/]+)\.opencode(?:/[^/]+\.opencode-agent)?\.jsonl",),
    )

    def __init__(self) -> None:
        super().__init__()
        self._stores: set[str] = set()  # a walk that only passes through such a folder does not see its database

    def default_roots(self) -> list[Root]:
        places = [layout.data_folder()]
        chosen = layout.chosen_database()
        if chosen and os.path.dirname(chosen) != places[0]:
            places.append(chosen)
        return [Root(place, program=OPENCODE.program) for place in places]

    def is_log(self, path: str) -> bool:
        return bool(_id_in(path, STEM_SUFFIX))

    def session_id(self, path: str) -> str:
        return _id_in(path, STEM_SUFFIX) or super().session_id(path)

    def is_original(self, path: str) -> bool:
        return read_at(path, 0, len(_SQLITE_HEADER)) == _SQLITE_HEADER

    def needs_mirror(self, folder: str) -> bool:
        layout.require_readable_storage(folder)
        return bool(layout.databases_in(folder) or layout.storage_folders_in(folder))

    def new_mirror(self, original: str) -> "Mirror":
        from watcher.sources.opencode.mirror import OpenCodeMirror  # only those who have OpenCode pay for it

        return OpenCodeMirror(original)

    def watched_folders(self, root: Root) -> list[str]:
        """OpenCode's own folder holds snapshots of whole projects, which a watch would have to walk."""
        return [mirror_of(root.path)] if root.program else super().watched_folders(root)

    def walk(self, folder: str, findings: Findings, depth: int = 0) -> Work[None]:
        is_ours = is_mirrored(original_of(folder)) or is_copy(folder)
        listing = findings.enter(folder)
        if findings.scope is None or findings.scope.covers(folder):
            self._stores.discard(folder)
        if not is_ours and (
            folder in self._stores or _holds_a_store(folder, listing) or (depth == 0 and self._is_store_root(folder))
        ):
            self._stores.add(folder)
            findings.originals.append(folder)
            return
        for count, item in enumerate(listing.items, 1):
            if is_file(item):
                self.find_log(item.path, findings)
            elif item.name.endswith(STEM_SUFFIX):
                findings.folders[item.name].append(item.path)
            elif depth < MAX_FOLDER_DEPTH and is_folder(item):
                yield from self.walk(item.path, findings, depth + 1)
            if count % _FILES_PER_SLICE == 0:
                yield
        yield

    def tells_of_its_folder(self, path: str) -> bool:
        name = os.path.basename(path)
        return layout.is_database_name(name) or name in _FOLDERS_OF_FILES

    def _is_store_root(self, path: str) -> bool:
        """A root that is gone still counts while it has a mirror, whose logs must then go too."""
        if os.path.isdir(path):
            return path == layout.data_folder()
        return self.is_original(path) or any(self.is_log(item.path) for item in list_folder(mirror_of(path)))

    def owner(self, path: str) -> Entry | None:
        folder = path if path.endswith(STEM_SUFFIX) else os.path.dirname(path)
        return self.by_path.get(path) or self.by_path.get(folder + LOG_SUFFIX)

    def folders(self, entry: Entry) -> list[str]:
        beside_log = os.path.join(os.path.dirname(entry.place), stem_of(entry.place))
        copy = copy_of_folder(beside_log)
        return [beside_log, copy] if entry.is_kept else [beside_log]

    def subagent_file(self, path: str) -> SubagentFile | None:
        log_id = _id_in(path, AGENT_STEM_SUFFIX)
        return SubagentFile(path, log_id) if log_id else None

    def logs_under(self, session_folder: str) -> Iterator[str]:
        return (item.path for item in list_folder(session_folder) if _id_in(item.path, AGENT_STEM_SUFFIX))

    def subagent_files(self, entry: Entry, spawns: Iterable[TeammateSpawn] = ()) -> SubagentFiles:
        from watcher.index.log_indexer import subagent_id

        folders = self.folders(entry)
        files = (self.subagent_file(path) for folder in folders for path in self.logs_under(folder))
        by_agent = {subagent_id(file.log_id): file for file in files if file}
        # Until the first subagent makes the session's folder, it is the folder above that changes.
        return SubagentFiles(by_agent, [*folders, os.path.dirname(entry.path)])

    def names_in_copy(self, entry: Entry, files: Iterable[str], project: str = "") -> dict[str, str]:
        names = {path: f"{stem_of(entry.path)}/{os.path.basename(path)}" for path in files}
        return {entry.path: os.path.basename(entry.path), **names}

    def renamed_file(self, path: str, log: str, stem: str) -> str:
        if path == log:
            return super().renamed_file(path, log, stem)
        return os.path.join(os.path.dirname(log), stem, os.path.basename(path))

    def resume_words(self, session_id: str) -> list[str]:
        return ["opencode", "--session", session_id]

    def resume_command(self, entry: Entry, cwd: str) -> str | None:
        """A session that OpenCode has deleted cannot be put back into its store, so it has no command."""
        if entry.is_kept or not is_mirrored(entry.path) or not PLAIN_ID.fullmatch(entry.session_id):
            return None
        words = self.resume_words(entry.session_id)
        variables = _store_variable(mirrored_from(os.path.dirname(entry.path)))
        return command_to_paste(words, cwd, variables, needs_folder=True)


def _store_variable(original: str) -> dict[str, str]:
    """Gives the variable to set before the command, if the store is not where OpenCode looks by itself."""
    if os.path.isfile(original):
        return {layout.DATABASE_VARIABLE: original}
    data_home, name = os.path.split(original)
    is_usual = data_home == os.path.expanduser(os.path.join("~", ".local", "share"))
    return {} if is_usual or name != "opencode" else {"XDG_DATA_HOME": data_home}


SOURCE = OpenCodeSource
