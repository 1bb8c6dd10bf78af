"""Gemini CLI's sessions, as the engine asks for them. places.py shows where they lie."""

import math
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from watcher.base.days import DAY_MS
from watcher.base.pausable import Work
from watcher.dialects.gemini.dialect import GeminiDialect
from watcher.disk.decoding import without_compression
from watcher.disk.files import is_file, is_folder, list_folder, mtime_of, now_ms, printable, stat_of
from watcher.index.log_indexer import subagent_id
from watcher.model.paths import identity
from watcher.sources.gemini import places
from watcher.sources.gemini.places import CHATS, CONFIG_FOLDER, PROJECTS, SESSION_PREFIX, STORED_OUTPUTS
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
from watcher.storage.kept import copy_of, copy_of_folder, earlier_version_of, is_copy, original_of
from watcher.storage.mirrors import is_mirrored, mirror_of, mirrored_from

if TYPE_CHECKING:
    from watcher.sources.mirror import Mirror

_SESSION_NAME = r"session-\d{4}-\d\d-\d\dT"
_MAX_REMEMBERED_IDS = 100_000
_MAX_SUBAGENTS = 5000
# An older log is listed without a look at whether anything was typed.
_MAY_BE_UNUSED_MS = DAY_MS


def _is_session_name(path: str) -> bool:
    stem = stem_of(path)
    stem = earlier_version_of(stem) or stem
    if not stem.startswith(SESSION_PREFIX):
        return False
    return os.path.basename(os.path.dirname(path)) == CHATS or bool(re.match(_SESSION_NAME, stem))


def _logs_in(folder: str) -> list[str]:
    return [item.path for item in list_folder(folder) if item.name.endswith(LOG_SUFFIXES) and is_file(item)]


def _await_content(path: str, findings: Findings) -> None:
    findings.claim(path)
    if status := stat_of(path):
        findings.unwritten[path] = status.st_size


def _with_stand_ins(folder: str) -> list[str]:
    """Gives a folder with its mirror, and then the kept copies of both."""
    own = mirrored_from(original_of(folder))
    return [own, mirror_of(own), copy_of_folder(own), copy_of_folder(mirror_of(own))]


class GeminiSource(Source):
    dialect = GeminiDialect()
    has_mirrors = True
    # A log's name has only the first eight characters of its session's id.
    mirror_layout = Layout(
        roots=(PROJECTS,),
        names=(
            r"tmp/[^/]+/chats/session-[^/]*?(?P<session>[^/]{1,8})\.jsonl",
            r"tmp/[^/]+/chats/(?P<session>[^/]{1,8}+)[^/]*/[^/]+\.jsonl",
            r"tmp/[^/]+/tool-outputs/session-(?P<session>[^/]{1,8}+)[^/]*/[^/]+",
            r"tmp/[^/]+/\.project_root",
            r"projects\.json",
        ),
        beside=("projects.json",),
    )

    def __init__(self) -> None:
        super().__init__()
        self._session_ids: dict[str, str] = {}  # by path

    def default_roots(self) -> list[Root]:
        return [Root(folder, program=self.dialect.program) for folder in places.projects_folders()]

    def is_log(self, path: str) -> bool:
        """A log that a person has renamed is told by its first line."""
        if path.endswith(LOG_SUFFIXES) and _is_session_name(path):
            return True
        return places.is_head_of_log(places.head_of(path)) and not self.is_original(path)

    def is_original(self, path: str) -> bool:
        head = places.head_of(path) if path.endswith(places.WHOLE_FILE_SUFFIX) else ""
        return places.is_head_of_log(head) and "\n{" not in head

    def needs_mirror(self, folder: str) -> bool:
        is_of_subagents = os.path.basename(os.path.dirname(folder)) == CHATS
        whole_files = (item.path for item in list_folder(folder) if item.name.endswith(places.WHOLE_FILE_SUFFIX))
        return any(is_of_subagents or _is_session_name(path) for path in whole_files)

    def new_mirror(self, original: str) -> "Mirror":
        from watcher.sources.gemini.whole_files import WholeFilesMirror

        return WholeFilesMirror(original)

    def only_log_of(self, original: str) -> str | None:
        mirror = self.new_mirror(original)
        mirror.update(math.inf)
        return next(iter(_logs_in(mirror.folder)), None)

    def session_id(self, path: str) -> str:
        """Reads the id from the first line, since a file's name has only its start. It is "" until that is written."""
        path = original_of(path)
        if path not in self._session_ids:
            head = places.head_of(path) or places.head_of(copy_of(path))
            logged = places.session_id_in(head.partition("\n")[0])
            if not (logged or "\n" in head):
                return ""
            stem = printable(stem_of(path))
            earlier_mark = stem.removesuffix(earlier_version_of(stem) or stem)
            if len(self._session_ids) > _MAX_REMEMBERED_IDS:
                self._session_ids = {}
            self._session_ids[path] = earlier_mark + logged if logged else stem
        return self._session_ids[path]

    def add_log(self, path: str, findings: Findings) -> None:
        if findings.copies is not None or self.session_id(path):
            super().add_log(path, findings)
        else:
            _await_content(path, findings)

    def _add_if_used(self, path: str, findings: Findings) -> None:
        """Every start makes a log, which is deleted again if nothing is typed. It is to leave no row and no copy."""
        is_new = findings.copies is None and now_ms() - mtime_of(path) // 1_000_000 < _MAY_BE_UNUSED_MS
        if is_new and path not in self.by_path and self.session_id(path) and not self.first_records.of(path):
            _await_content(path, findings)
        else:
            self.add_log(path, findings)

    def walk(self, folder: str, findings: Findings, depth: int = 0) -> Work[None]:
        is_programs_own = findings.copies is None and not is_mirrored(folder)
        if not depth and is_programs_own and self.is_original(folder):
            findings.originals.append(folder)
        listing = findings.enter(folder)
        items = listing.items
        is_chats = os.path.basename(folder) == CHATS
        # Nothing else in a project's folder is a log, and there may be much.
        if depth and CHATS in listing.names:
            items = [item for item in items if item.name == CHATS]
        has_whole_files = False
        for item in items:
            if not is_folder(item):
                if _is_session_name(item.path) and item.name.endswith(LOG_SUFFIXES):
                    self._add_if_used(item.path, findings)
                elif item.name.endswith(places.WHOLE_FILE_SUFFIX) and _is_session_name(item.path):
                    has_whole_files = True
            elif is_chats and not item.name.endswith(places.WHOLE_FILE_SUFFIX):
                self._take_subagents(item.path, findings, is_programs_own)
            elif depth < MAX_FOLDER_DEPTH:
                yield from self.walk(item.path, findings, depth + 1)
        if has_whole_files and is_programs_own:
            findings.originals.append(folder)
        yield

    def _take_subagents(self, folder: str, findings: Findings, is_programs_own: bool) -> None:
        """Notes a folder of subagents' logs, which no other program is to take for sessions."""
        findings.folders[os.path.basename(folder)].append(folder)
        paths = [item.path for item in findings.enter(folder).items]
        for path in paths:
            findings.claim(path)
        if is_programs_own and any(path.endswith(places.WHOLE_FILE_SUFFIX) for path in paths):
            findings.originals.append(folder)

    def tells_of_its_folder(self, path: str) -> bool:
        return os.path.basename(path) == CHATS

    def owner(self, path: str) -> Entry | None:
        if entry := self.by_path.get(path):
            return entry
        folder = os.path.basename(os.path.dirname(path))
        return self.entries.get(folder.removeprefix(SESSION_PREFIX))

    def newest_log_in(self, cwd: Path, roots: list[Root]) -> str | None:
        projects = (item.path for root in roots if root.program for item in list_folder(root.path))
        wanted = (folder for folder in projects if identity(places.project_path(folder)) == identity(str(cwd)))
        logs = [log for folder in wanted for log in _logs_in(os.path.join(folder, CHATS)) if _is_session_name(log)]
        return next((log for log in sorted(logs, key=mtime_of, reverse=True) if self.first_records.of(log)), None)

    # A session's other files

    def folders(self, entry: Entry) -> list[str]:
        name = places.folder_name(entry.session_id)
        folders = _with_stand_ins(os.path.join(os.path.dirname(entry.path), name))
        if project := places.project_folder(entry.path):
            outputs = os.path.join(project, STORED_OUTPUTS, SESSION_PREFIX + name)
            folders += outputs, copy_of_folder(outputs)
        return folders

    def subagent_files(self, entry: Entry, spawns: Iterable[TeammateSpawn] = ()) -> SubagentFiles:
        files = SubagentFiles(folders=self.folders(entry))
        for folder in files.folders:
            for path in self.logs_under(folder):
                log_id = printable(stem_of(path))
                files.by_agent.setdefault(subagent_id(log_id), SubagentFile(path, log_id))
        return files

    def subagent_file(self, path: str) -> SubagentFile | None:
        is_in_place = os.path.basename(os.path.dirname(os.path.dirname(path))) == CHATS
        if is_in_place and path.endswith(LOG_SUFFIXES) and not _is_session_name(path):
            return SubagentFile(path, printable(stem_of(path)))
        return None

    def logs_under(self, session_folder: str) -> Iterator[str]:
        """The agents that a subagent starts have their logs in a folder that is named after it, beside this one."""
        logs = _logs_in(session_folder)
        seen = {session_folder}
        for log in logs:  # the list grows meanwhile
            folder = os.path.join(os.path.dirname(session_folder), places.folder_name(stem_of(log)))
            if folder not in seen and len(logs) < _MAX_SUBAGENTS:
                seen.add(folder)
                logs += _logs_in(folder)
        return iter(logs)

    def stored_in(self, session_folders: list[str]) -> dict[str, str]:
        """A link could lead anywhere, so none is followed. A kept copy stands in only for a file that is gone."""
        folders = (one for one in session_folders if os.path.basename(os.path.dirname(one)) == STORED_OUTPUTS)
        items = (item for folder in folders if not os.path.islink(folder) for item in list_folder(folder))
        paths = [item.path for item in items if is_file(item) and not item.is_symlink()]
        return {os.path.basename(original_of(path)): path for path in sorted(paths, key=is_copy, reverse=True)}

    def working_folder(self, log: str) -> str:
        folder = places.project_folder(log)
        return places.project_path(folder) if folder else ""

    def project_beside(self, path: str) -> str:
        """Gives the name of the project's folder. Of a hash, the start is enough to tell projects apart."""
        name = os.path.basename(places.project_folder(path) or os.path.dirname(mirrored_from(original_of(path))))
        return f"unknown-{name[:8]}" if re.fullmatch("[0-9a-f]{64}", name) else printable(name)

    # Copies

    def names_in_copy(self, entry: Entry, files: Iterable[str], project: str = "") -> dict[str, str]:
        """The copy is a home folder, with one project."""
        folder = places.project_folder(entry.path)
        new_project = f"{CONFIG_FOLDER}/{PROJECTS}/{project or os.path.basename(folder or '') or 'project'}"
        log_name = os.path.basename(entry.path)
        if not (without_compression(log_name).endswith(LOG_SUFFIX) and _is_session_name(f"{CHATS}/{log_name}")):
            log_name = SESSION_PREFIX + stem_of(log_name) + LOG_SUFFIX
        names = {entry.path: f"{new_project}/{CHATS}/{log_name}"}
        for path in files:
            within = Path(path).parts[-2:]
            names[path] = "/".join((new_project, CHATS if path.endswith(LOG_SUFFIXES) else STORED_OUTPUTS, *within))
        return names

    def renamed_file(self, path: str, log: str, stem: str) -> str:
        """The other files lie in folders that bear the session's id, which gets the same mark as the stem."""
        folder, name = os.path.split(path)
        if path == log:
            return os.path.join(folder, stem + LOG_SUFFIX)
        mark = stem.removesuffix(stem_of(log))
        above, own = os.path.split(folder)
        if os.path.basename(above) == STORED_OUTPUTS:
            return os.path.join(above, SESSION_PREFIX + mark + own.removeprefix(SESSION_PREFIX), name)
        return os.path.join(above, mark + places.folder_name(self.session_id(log)), name)

    def supersedes(self, path: str, copy: str) -> bool:
        from watcher.sources.gemini.whole_files import is_resumed_from

        return is_resumed_from(path, copy)

    def retention(self, roots: list[Root]) -> Retention | None:
        candidates = (
            folder
            for root in roots
            for folder in (os.path.dirname(root.path), root.path, os.path.join(root.path, CONFIG_FOLDER))
        )
        configs = [one for one in candidates if os.path.basename(one) == CONFIG_FOLDER and os.path.isdir(one)]
        if not configs:
            return None
        from watcher.sources.gemini.settings import retention

        return retention(configs)

    def resume_words(self, session_id: str) -> list[str]:
        return ["gemini", "--resume", session_id]

    def resume_command(self, entry: Entry, cwd: str) -> str | None:
        from watcher.sources.gemini.resume import resume_command

        return resume_command(entry, cwd)


SOURCE = GeminiSource
