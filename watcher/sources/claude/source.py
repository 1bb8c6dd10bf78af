"""Claude Code's sessions, as the engine asks for them."""

import os
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from os.path import normcase
from pathlib import Path
from urllib.parse import quote

from watcher.base.pausable import Work
from watcher.dialects.claude.dialect import CLAUDE
from watcher.dialects.claude.layout import (
    BACKUPS,
    CONFIG_FOLDER,
    FOLDER_NAME_CHARS,
    LIVENESS,
    LIVENESS_NAME,
    NOT_PROJECTS,
    PROJECTS,
    PROMPTS,
    SET_ASIDE,
    SIDECAR_SUFFIX,
    STORED_OUTPUTS,
    SUBAGENTS,
    is_cowork_task,
    project_folder_name,
    read_liveness,
    resume_arguments,
)
from watcher.disk.files import is_file, is_folder, list_folder, mtime_of, printable, read_small_json
from watcher.model.folders import repository_of
from watcher.model.preview import one_line
from watcher.model.records import Liveness
from watcher.sources.claude.places import default_roots
from watcher.sources.claude.resume import resume_command
from watcher.sources.claude.retention import is_chosen_by_project, retention
from watcher.sources.claude.subagents import ClaudeSubagent, Subagents, agent_id_of, is_session_name, logs_under
from watcher.sources.source import (
    LOG_SUFFIX,
    LOG_SUFFIXES,
    MAX_FOLDER_DEPTH,
    Entry,
    Findings,
    Layout,
    Retention,
    Root,
    Source,
    stem_of,
)
from watcher.sources.subagent_files import SubagentFile, SubagentFiles, TeammateSpawn
from watcher.storage.kept import COPY_SUFFIX, copy_of_folder, is_copy, original_of
from watcher.storage.machines import machine_of

_FILES_PER_SLICE = 200
_NEIGHBOURS_ASKED = 8
_MAX_BACKUPS = 2000
_FIRST_BACKUP_SUFFIX = "@v1"
_COPIED_LOG_SUFFIX = LOG_SUFFIX + COPY_SUFFIX


def _projects_folder(folder: str) -> str | None:
    """Gives the config folder's `projects`, if the folder is that or one project in it."""
    for candidate in (folder, os.path.dirname(folder)):
        if os.path.basename(candidate) == PROJECTS:
            return candidate
    return None


def _by_original_name(paths: Iterable[str]) -> dict[str, str]:
    """Gives files by their names. A kept copy stands in only where no file of its name is left."""
    return {os.path.basename(original_of(path)): path for path in sorted(paths, key=is_copy, reverse=True)}


class ClaudeSource(Source):
    dialect = CLAUDE
    takes_any_log = True  # a stream-json capture can have any name
    mirror_layout = Layout(
        roots=(PROJECTS,),
        names=(
            r"projects/[^/]+/(?P<session>[^/.]++)(?:[^/]*\.jsonl|\.meta\.json)",
            r"projects/[^/]+/(?P<session>[^/]+)/subagents/(?:[^/]+/){0,4}agent-[^/]+\.(?:jsonl|meta\.json)",
            r"projects/[^/]+/(?P<session>[^/]+)/tool-results/[^/]+",
        ),
    )

    def __init__(self) -> None:
        super().__init__()
        self._subagents = Subagents(self.first_records)

    def default_roots(self) -> list[Root]:
        return default_roots()

    def is_log(self, path: str) -> bool:
        return is_session_name(os.path.basename(path))

    def log_folder(self, root: Root) -> str:
        """Gives the root's projects folder, if it has one or is a config folder, which may get one at any time."""
        if root.is_log:
            return os.path.dirname(root.path)
        projects = os.path.join(root.path, PROJECTS)
        is_config = os.path.basename(root.path) == CONFIG_FOLDER or os.path.isfile(os.path.join(root.path, PROMPTS))
        return projects if os.path.isdir(projects) or is_config else root.path

    def find_log(self, path: str, findings: Findings) -> None:
        name = os.path.basename(path)
        stem = stem_of(name)
        projects = _projects_folder(os.path.dirname(path))
        project_folders = [item.path for item in list_folder(projects) if is_folder(item)] if projects else []
        self.add_log(path, findings)
        # Entering a worktree moves a log, or its subagents, into another project's folder.
        if not os.path.exists(path):
            for folder in project_folders:
                self.add_log(os.path.join(folder, name), findings)
        session_folders = (os.path.join(folder, stem) for folder in project_folders)
        findings.folders[stem] += filter(os.path.isdir, session_folders)

    def walk(self, folder: str, findings: Findings, depth: int = 0) -> Work[None]:
        listing = findings.enter(folder)
        items, names = listing.items, listing.names
        if is_cowork_task(os.path.basename(folder), names):
            config = os.path.join(folder, CONFIG_FOLDER)
            findings.enter(config)
            yield from self.walk(os.path.join(config, PROJECTS), findings)
            return
        if SUBAGENTS in names or STORED_OUTPUTS in names:
            findings.folders[os.path.basename(folder)].append(folder)
        if depth and PROJECTS in names and os.path.isdir(os.path.join(folder, PROJECTS)):
            items = [item for item in items if item.name == PROJECTS]  # nothing else in a config folder may be read
        log_suffix = LOG_SUFFIX if findings.copies is None else _COPIED_LOG_SUFFIX
        skipped_folders = NOT_PROJECTS if depth else (SUBAGENTS,)
        for count, item in enumerate(items, 1):
            if item.name.endswith(LOG_SUFFIXES) and is_file(item):
                if is_session_name(item.name):
                    self.add_log(item.path, findings)
                else:
                    findings.other_logs.add(item.path)
            elif item.name + log_suffix in names:
                findings.folders[item.name].append(item.path)
            elif depth < MAX_FOLDER_DEPTH and is_folder(item) and item.name not in skipped_folders:
                yield from self.walk(item.path, findings, depth + 1)
            if count % _FILES_PER_SLICE == 0:
                yield
        yield

    def tells_of_its_folder(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return name == PROJECTS or is_cowork_task(os.path.basename(folder), [name])

    def owner(self, path: str) -> Entry | None:
        if entry := self.by_path.get(path):
            return entry
        folder, name = os.path.split(path)
        is_flat_subagent = agent_id_of(name) and SUBAGENTS not in folder
        first_record = self.first_records.of(path) if is_flat_subagent else None
        if first_record:
            return self.entries.get(first_record.session_id)
        # Any other file of a session lies somewhere below a folder that is named after it.
        for _ in range(MAX_FOLDER_DEPTH):
            if entry := self.by_path.get(path + LOG_SUFFIX):
                return entry
            if path in self.found.folders.get(os.path.basename(path), ()):
                return self.entries.get(printable(os.path.basename(path)))
            path = os.path.dirname(path)
        return None

    def newest_log_in(self, cwd: Path, roots: list[Root]) -> str | None:
        log_folders = [self.log_folder(root) for root in roots]
        projects = [item.path for folder in log_folders for item in list_folder(folder)] + log_folders
        # macOS keeps an accent composed or apart, and Windows ignores case.
        spellings = {str(cwd), unicodedata.normalize("NFC", str(cwd))}
        names = {normcase(project_folder_name(spelling)) for spelling in spellings}
        folders = [path for path in projects if normcase(os.path.basename(path)[:FOLDER_NAME_CHARS]) in names]
        items = (item for folder in folders for item in list_folder(folder))
        logs = [item.path for item in items if is_session_name(item.name) and is_file(item)]
        for path in sorted(logs, key=mtime_of, reverse=True):
            # Folders whose names differ only outside ASCII share one project folder.
            first_record = self.first_records.of(path)
            if first_record and (first_record.cwd.isascii() or normcase(first_record.cwd) in map(normcase, spellings)):
                return path
        return None

    def folders(self, entry: Entry) -> list[str]:
        stem = stem_of(entry.path)
        beside_log = os.path.join(os.path.dirname(entry.path), stem)
        elsewhere = (folder for folder in self.found.folders.get(stem, ()) if self._may_belong_to(folder, entry))
        return list(dict.fromkeys((beside_log, *elsewhere)))

    def _may_belong_to(self, folder: str, entry: Entry) -> bool:
        """A folder that lies beside another log of the same name belongs to that session, and so does its copy."""
        original = original_of(folder)
        if machine_of(original) != machine_of(entry.place):
            return False
        if beside := self.by_path.get(original + LOG_SUFFIX):
            return beside is entry
        copy = folder if original != folder else copy_of_folder(folder)
        return self.by_path.get(copy + _COPIED_LOG_SUFFIX, entry) is entry

    def subagent_files(self, entry: Entry, spawns: Iterable[TeammateSpawn] = ()) -> SubagentFiles:
        return self._subagents.of(entry.path, self.folders(entry), list(spawns))

    def subagent_file(self, path: str) -> SubagentFile | None:
        log_id = agent_id_of(os.path.basename(path))
        return ClaudeSubagent(path, log_id) if log_id else None

    def logs_under(self, session_folder: str) -> Iterator[str]:
        return logs_under(session_folder)

    def stored_in(self, session_folders: list[str]) -> dict[str, str]:
        """A link could lead anywhere, so none is followed."""
        folders = (os.path.join(folder, STORED_OUTPUTS) for folder in session_folders)
        items = (item for folder in folders if not os.path.islink(folder) for item in list_folder(folder))
        return _by_original_name(item.path for item in items if is_file(item) and not item.is_symlink())

    def log_of_sidecar(self, path: str) -> str | None:
        packing = COPY_SUFFIX if is_copy(path) else ""
        stem = path.removesuffix(SIDECAR_SUFFIX + packing)
        return stem + LOG_SUFFIX + packing if stem != path else None

    def counted_logs(self, entries: Collection[Entry], is_all: bool) -> Iterator[tuple[str, str | None]]:
        folders_by_stem = self.found.folders
        unowned = {folder for folders in folders_by_stem.values() for folder in folders} if is_all else set()
        for entry in entries:
            if agent_id_of(os.path.basename(entry.path)):
                continue
            yield entry.path, entry.path
            if stem_of(entry.path) in folders_by_stem or not is_all:
                folders = self.folders(entry)
                unowned.difference_update(folders)
                on_disk = folders_by_stem.get(stem_of(entry.path), ())
                for folder in folders:
                    # Listing each folder's copy as well would take a warm report twice as long.
                    if entry.is_kept or not (is_copy(folder) and original_of(folder) in on_disk):
                        yield from ((path, entry.path) for path in logs_under(folder))
            if not is_all:
                yield from ((file.path, None) for file in self._subagents.flat(entry.path))
        for folder in sorted(unowned):
            yield from ((path, folder + LOG_SUFFIX) for path in logs_under(folder))
        if is_all:
            yield from ((path, None) for path in sorted(self.found.other_logs))

    def log_beside(self, path: str) -> str | None:
        folder, name = os.path.split(path)
        if not agent_id_of(name):
            return os.path.join(folder, name.partition(SET_ASIDE)[0] + LOG_SUFFIX)
        first_record = self.first_records.of(path)
        if first_record is None:
            return None
        session_id = first_record.session_id
        expected_log = os.path.join(folder, quote(session_id[:100] or agent_id_of(name), safe="") + LOG_SUFFIX)
        if expected_log in self.by_path:
            return expected_log
        if moved := self.entries.get(session_id):
            return moved.path
        # A person may have renamed the session's log.
        for log in self._subagents.in_folder(folder).logs.values():
            neighbour = self.first_records.of(log)
            if neighbour and neighbour.session_id == session_id:
                return log
        return expected_log

    def project_beside(self, path: str) -> str:
        """Takes the project from the other logs in the folder, or else from the folder's name."""
        folder = os.path.dirname(path)
        name = os.path.basename(folder)
        for log in islice(self._subagents.in_folder(folder).logs.values(), _NEIGHBOURS_ASKED):
            neighbour = self.first_records.of(log)
            if neighbour and neighbour.cwd and project_folder_name(neighbour.cwd) == name[:FOLDER_NAME_CHARS]:
                return repository_of(one_line(neighbour.cwd, 1000)) or printable(name)
        return printable(name)

    def backups(self, log: str) -> Iterator[str]:
        folder = str(Path(original_of(log)).parent.parent.parent / BACKUPS / stem_of(log))
        items = (item for place in (folder, copy_of_folder(folder)) for item in list_folder(place)[:_MAX_BACKUPS])
        paths = _by_original_name(item.path for item in items)
        return (path for name, path in paths.items() if name.endswith(_FIRST_BACKUP_SUFFIX))

    def names_in_copy(self, entry: Entry, files: Iterable[str], project: str = "") -> dict[str, str]:
        """The copy is a config folder. Each of the session's folders gets a project's folder of its own, as it had."""
        log_folder = os.path.dirname(entry.path)
        stem = stem_of(entry.path)
        new_project = f"{PROJECTS}/{project or os.path.basename(log_folder) or 'project'}"
        new_folders = {
            folder: f"{new_project}-{number}/{stem}" if number else f"{new_project}/{stem}"
            for number, folder in enumerate(self.folders(entry))
        }
        log_name = os.path.basename(entry.path) if entry.path.endswith(LOG_SUFFIXES) else stem + LOG_SUFFIX
        names = {entry.path: f"{new_project}/{log_name}"}
        for path in files:
            if os.path.basename(os.path.dirname(path)) == STORED_OUTPUTS:
                names[path] = f"{new_project}/{stem}/{STORED_OUTPUTS}/{os.path.basename(path)}"
            else:
                folder = next((folder for folder in new_folders if path.startswith(folder + os.sep)), log_folder)
                within = os.path.relpath(path, folder).replace(os.sep, "/")
                names[path] = f"{new_folders.get(folder, new_project)}/{within}"
        return names

    def renamed_file(self, path: str, log: str, stem: str) -> str:
        folder, name = os.path.split(path)
        if path == log:
            return os.path.join(folder, stem + LOG_SUFFIX)
        above, own_folder, within = path.rpartition(os.sep + stem_of(log) + os.sep)
        if own_folder and folder != os.path.dirname(log):
            return os.path.join(above, stem, within)
        # Where it lay, a flat subagent's file would go on naming the session itself.
        return os.path.join(folder, stem, SUBAGENTS, name)

    def retention(self, roots: list[Root]) -> Retention:
        projects = (_projects_folder(self.log_folder(root)) for root in roots)
        return retention(os.path.dirname(folder) for folder in projects if folder)

    def project_has_retention(self, folder: str) -> bool:
        return is_chosen_by_project(folder)

    def liveness_folder(self, root: Root) -> str | None:
        projects = _projects_folder(self.log_folder(root))
        return os.path.join(os.path.dirname(projects), LIVENESS) if projects else None

    def is_liveness_file(self, name: str) -> bool:
        return bool(LIVENESS_NAME.fullmatch(name))

    def read_liveness(self, path: str) -> Liveness | None:
        return read_liveness(read_small_json(path))

    def resume_words(self, session_id: str) -> list[str]:
        return resume_arguments(session_id)

    def resume_command(self, entry: Entry, cwd: str) -> str | None:
        return resume_command(entry.session_id, cwd, entry.place, entry.is_kept)


SOURCE = ClaudeSource
