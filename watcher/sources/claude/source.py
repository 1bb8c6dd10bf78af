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
)
from watcher.disk.files import is_file, is_folder, list_folder, mtime_of, printable, read_small_json
from watcher.model.folders import repository_of
from watcher.model.preview import one_line
from watcher.model.records import Liveness
from watcher.sources.claude.places import default_roots
from watcher.sources.claude.resume import resume_command
from watcher.sources.claude.subagents import ClaudeSubagent, Subagents, agent_id_of, is_session_name, logs_under
from watcher.sources.source import (
    LOG_SUFFIX,
    LOG_SUFFIXES,
    MAX_FOLDER_DEPTH,
    Entry,
    Findings,
    Root,
    Source,
    SubagentFile,
    SubagentFiles,
    TeammateSpawn,
    stem_of,
)
from watcher.storage.pinned import copy_of, original_of

_FILES_PER_SLICE = 200
_NEIGHBOURS_ASKED = 8
_MAX_BACKUPS = 2000


def _projects_folder(folder: str) -> str | None:
    """Gives the config folder's `projects`, if the folder is that or one project in it."""
    return next((one for one in (folder, os.path.dirname(folder)) if os.path.basename(one) == PROJECTS), None)


class ClaudeSource(Source):
    dialect = CLAUDE
    takes_any_log = True  # a stream-json capture can have any name

    def __init__(self) -> None:
        super().__init__()
        self._subagents = Subagents(self.first_records)

    def default_roots(self) -> list[Root]:
        return default_roots()

    def is_log(self, path: str) -> bool:
        return is_session_name(os.path.basename(path))

    def log_folder(self, root: Root) -> str:
        """A config folder may get its projects folder at any time."""
        if root.is_log:
            return os.path.dirname(root.path)
        inner = os.path.join(root.path, PROJECTS)
        is_config = os.path.basename(root.path) == CONFIG_FOLDER or os.path.isfile(os.path.join(root.path, PROMPTS))
        return inner if os.path.isdir(inner) or is_config else root.path

    def find_log(self, path: str, findings: Findings) -> None:
        name, projects = os.path.basename(path), _projects_folder(os.path.dirname(path))
        others = [item.path for item in list_folder(projects) if is_folder(item)] if projects else []
        # Entering a worktree moves a log, or its subagents, into another project's folder.
        moved = [] if os.path.exists(path) else [os.path.join(folder, name) for folder in others]
        for place in (path, *moved):
            self.add_log(place, findings)
        beside = (os.path.join(folder, stem_of(name)) for folder in others)
        findings.folders[stem_of(name)] += filter(os.path.isdir, beside)

    def walk(self, folder: str, findings: Findings, depth: int = 0) -> Work[None]:
        if not findings.enter(folder):
            return
        items = list_folder(folder)
        names = {item.name for item in items}
        if is_cowork_task(os.path.basename(folder), names):
            findings.enter(config := os.path.join(folder, CONFIG_FOLDER))
            yield from self.walk(os.path.join(config, PROJECTS), findings)
            return
        if SUBAGENTS in names or STORED_OUTPUTS in names:
            findings.folders[os.path.basename(folder)].append(folder)
        if depth and PROJECTS in names and os.path.isdir(os.path.join(folder, PROJECTS)):
            items = [item for item in items if item.name == PROJECTS]  # nothing else in a config folder may be read
        for count, item in enumerate(items, 1):
            if item.name.endswith(LOG_SUFFIXES) and is_file(item):
                if is_session_name(item.name):
                    self.add_log(item.path, findings)
                else:
                    findings.other_logs.append(item.path)
            elif item.name + LOG_SUFFIX in names:
                findings.folders[item.name].append(item.path)
            elif (
                depth < MAX_FOLDER_DEPTH
                and is_folder(item)
                and item.name not in (NOT_PROJECTS if depth else (SUBAGENTS,))
            ):
                yield from self.walk(item.path, findings, depth + 1)
            if count % _FILES_PER_SLICE == 0:
                yield
        yield

    def owner(self, path: str) -> Entry | None:
        if entry := self.by_path.get(path):
            return entry
        folder, name = os.path.split(path)
        if agent_id_of(name) and SUBAGENTS not in folder and (head := self.first_records.of(path)):
            return self.entries.get(head.session_id)
        for _ in range(MAX_FOLDER_DEPTH):
            if entry := self.by_path.get(path + LOG_SUFFIX):
                return entry
            if path in self.found.folders.get(os.path.basename(path), ()):
                return self.entries.get(printable(os.path.basename(path)))
            path = os.path.dirname(path)
        return None

    def newest_log_in(self, cwd: Path, roots: list[Root]) -> str | None:
        tops = [self.log_folder(root) for root in roots]
        projects = [item.path for top in tops for item in list_folder(top)] + tops
        # macOS keeps an accent composed or apart, and Windows ignores case.
        forms = {str(cwd), unicodedata.normalize("NFC", str(cwd))}
        names = {normcase(project_folder_name(form)) for form in forms}
        folders = [path for path in projects if normcase(os.path.basename(path)[:FOLDER_NAME_CHARS]) in names]
        items = (item for folder in folders for item in list_folder(folder))
        logs = [item.path for item in items if is_session_name(item.name) and is_file(item)]
        for path in sorted(logs, key=mtime_of, reverse=True):
            # Folders whose names differ only outside ASCII share one project folder.
            head = self.first_records.of(path)
            if head and (head.cwd.isascii() or normcase(head.cwd) in map(normcase, forms)):
                return path
        return None

    def folders(self, entry: Entry) -> list[str]:
        stem = stem_of(entry.path)
        own = os.path.join(os.path.dirname(entry.path), stem)
        # One that lies beside a namesake belongs to that session.
        others = (one for one in self.found.folders.get(stem, ()) if one + LOG_SUFFIX not in self.by_path)
        return list(dict.fromkeys((own, *others)))

    def subagent_files(self, entry: Entry, spawns: Iterable[TeammateSpawn] = ()) -> SubagentFiles:
        return self._subagents.of(entry.path, self.folders(entry), list(spawns))

    def subagent_file(self, path: str) -> SubagentFile | None:
        return ClaudeSubagent(path, log_id) if (log_id := agent_id_of(os.path.basename(path))) else None

    def logs_under(self, session_folder: str) -> Iterator[str]:
        return logs_under(session_folder)

    def stored_in(self, session_folders: list[str]) -> dict[str, str]:
        """A link could lead anywhere, so none is followed."""
        folders = (os.path.join(folder, STORED_OUTPUTS) for folder in session_folders)
        items = (item for folder in folders if not os.path.islink(folder) for item in list_folder(folder))
        return {item.name: item.path for item in items if is_file(item) and not item.is_symlink()}

    def log_of_sidecar(self, path: str) -> str | None:
        return path.removesuffix(SIDECAR_SUFFIX) + LOG_SUFFIX if path.endswith(SIDECAR_SUFFIX) else None

    def counted_logs(self, entries: Collection[Entry], is_all: bool) -> Iterator[tuple[str, str | None]]:
        known = self.found.folders
        unowned = {folder for folders in known.values() for folder in folders} if is_all else set()
        for entry in (entry for entry in entries if not agent_id_of(os.path.basename(entry.path))):
            yield entry.path, entry.path
            if stem_of(entry.path) in known or not is_all:
                for folder in self.folders(entry):
                    unowned.discard(folder)
                    yield from ((path, entry.path) for path in logs_under(folder))
        for folder in sorted(unowned):
            yield from ((path, folder + LOG_SUFFIX) for path in logs_under(folder))
        if is_all:
            yield from ((path, None) for path in self.found.other_logs)

    def log_beside(self, path: str) -> str | None:
        folder, name = os.path.split(path)
        if not agent_id_of(name):
            return os.path.join(folder, name.partition(SET_ASIDE)[0] + LOG_SUFFIX)
        if (first := self.first_records.of(path)) is None:
            return None
        named = os.path.join(folder, quote(first.session_id[:100] or agent_id_of(name), safe="") + LOG_SUFFIX)
        if named in self.by_path:
            return named
        if moved := self.entries.get(first.session_id):
            return moved.path
        for log in self._subagents.in_folder(folder).logs.values():  # a person may have renamed it
            if (head := self.first_records.of(log)) and head.session_id == first.session_id:
                return log
        return named

    def project_beside(self, path: str) -> str:
        """The other logs in its folder name the project."""
        folder = os.path.dirname(path)
        name, logs = os.path.basename(folder), self._subagents.in_folder(folder).logs.values()
        neighbours = map(self.first_records.of, islice(logs, _NEIGHBOURS_ASKED))
        cwds = (head.cwd for head in neighbours if head and project_folder_name(head.cwd) == name[:FOLDER_NAME_CHARS])
        return repository_of(one_line(next(filter(None, cwds), ""), 1000)) or printable(name)

    def backups(self, log: str) -> Iterator[str]:
        folder = Path(log).parent.parent.parent / BACKUPS / stem_of(log)
        return (item.path for item in list_folder(str(folder))[:_MAX_BACKUPS] if item.name.endswith("@v1"))

    def names_in_copy(self, entry: Entry, files: Iterable[str], project: str = "") -> dict[str, str]:
        """The copy is a config folder. Each of the session's folders gets a project's folder of its own, as it had."""
        beside, stem = os.path.dirname(entry.path), stem_of(entry.path)
        top = f"{PROJECTS}/{project or os.path.basename(beside) or 'project'}"
        homes = {one: f"{top}-{n}/{stem}" if n else f"{top}/{stem}" for n, one in enumerate(self.folders(entry))}
        has_suffix = entry.path.endswith(LOG_SUFFIXES)
        names = {entry.path: f"{top}/{os.path.basename(entry.path) if has_suffix else stem + LOG_SUFFIX}"}
        for path in files:
            if os.path.basename(os.path.dirname(path)) == STORED_OUTPUTS:
                names[path] = f"{top}/{stem}/{STORED_OUTPUTS}/{os.path.basename(path)}"
            else:
                folder = next((folder for folder in homes if path.startswith(folder + os.sep)), beside)
                names[path] = f"{homes.get(folder, top)}/{os.path.relpath(path, folder).replace(os.sep, '/')}"
        return names

    def copied_parts(self, log: str) -> list[str]:
        """Those are the copies of the log, of its folders under any project, and of its flat subagents' files."""
        copy, stem = copy_of(log), stem_of(log)
        projects = list_folder(os.path.dirname(os.path.dirname(copy)))
        folders = [os.path.join(project.path, stem) for project in projects]
        folders += (copy_of(original_of(folder)) for folder in self.found.folders.get(stem, ()))
        # A folder that lies beside a namesake belongs to that session.
        own = (folder for folder in folders if folder + LOG_SUFFIX == copy or not os.path.exists(folder + LOG_SUFFIX))
        flat = (path for one in self._subagents.flat(copy) for path in (one.path, one.sidecar))
        return [part for part in dict.fromkeys((copy, *own, *flat)) if os.path.exists(part)]

    def renamed_part(self, part: str, log: str, stem: str) -> str:
        place = os.path.join(os.path.dirname(part), stem)
        if part == copy_of(log):
            return place + LOG_SUFFIX
        # Where it lay, a flat subagent's file would go on naming the session itself.
        return place if os.path.isdir(part) else os.path.join(place, SUBAGENTS, os.path.basename(part))

    def liveness_folder(self, root: Root) -> str | None:
        projects = _projects_folder(self.log_folder(root))
        return projects and os.path.join(os.path.dirname(projects), LIVENESS)

    def is_liveness_file(self, name: str) -> bool:
        return bool(LIVENESS_NAME.fullmatch(name))

    def read_liveness(self, path: str) -> Liveness | None:
        return read_liveness(read_small_json(path))

    def resume_command(self, entry: Entry, cwd: str) -> str | None:
        copied = self.copied_parts(entry.place) if entry.place != entry.path else []
        return resume_command(entry.session_id, cwd, entry.place, copied)


SOURCE = ClaudeSource
