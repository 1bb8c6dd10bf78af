"""Which files make up a session, and how they stand to their copies."""

import os
from typing import BinaryIO

from watcher.disk.decoding import open_log
from watcher.disk.files import is_readable, open_regular, stat_of
from watcher.keeping.files import Relation, compare
from watcher.sessions.project_files import tells_of_line_ends
from watcher.sessions.stored_outputs import stored_outputs
from watcher.sources.source import LOG_SUFFIXES, Entry
from watcher.storage.kept import copy_of, is_copy, original_of
from watcher.storage.kept_records import KeptFile, Record


def files_of(entry: Entry) -> list[str]:
    """Lists a session's files, the log first. A kept copy is listed in the place of a file that is gone.

    One that cannot be read is left out, so that it does not keep the others from being copied.
    """
    files = list[str]()
    for subagent in entry.source.subagent_files(entry).by_agent.values():
        files.append(subagent.path)
        if subagent.sidecar:
            files.append(subagent.sidecar)
    files += stored_outputs(entry).values()
    return [entry.path, *(path for path in files if is_readable(path))]


def backups_of(entry: Entry) -> list[str]:
    """Lists those of the program's backups of project files that a patch needs. A link could lead anywhere."""
    return [path for path in entry.source.backups(entry.path) if not os.path.islink(path) and tells_of_line_ends(path)]


def open_original(path: str, log: str) -> BinaryIO:
    """Opens one of the files of the session with that log. A log is copied as plain UTF-8, and any other as it is."""
    return open_log(path) if path == log or path.endswith(LOG_SUFFIXES) else open_regular(path)


def is_unchanged(known: KeptFile | None, path: str) -> bool:
    """Tells whether a file and its copy are as they were when they were last compared."""
    stat = stat_of(path)
    copy = stat_of(copy_of(path))
    if not (known and stat and copy):
        return False
    was = known.size, known.mtime_ns, known.ctime_ns, known.stored_bytes
    return was == (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, copy.st_size)


def unkept_bytes(entry: Entry, record: Record | None) -> int:
    """Gives about how many bytes of a session's files its copy lacks. It is 0 only if the copy needs no work."""
    if record and entry.is_kept:
        return 0
    known_files = {file.path: file for file in record.files} if record else {}
    total = 0 if record else 1
    for path in files_of(entry):
        known = known_files.get(path)
        if not is_copy(path) and not is_unchanged(known, path) and (stat := stat_of(path)):
            total += max(1, stat.st_size - (known.size if known else 0))
    return total


def seems_last(record: Record) -> bool:
    """Tells without reading a file whether the copy holds anything that the session's own files do not."""
    stats = ((file, stat_of(file.path)) for file in record.files)
    return any(file.has_lost or stat is None or stat.st_size < file.size for file, stat in stats)


def holds_more(log: str, paths: list[str]) -> bool:
    """Tells whether the copies of a session's files hold anything that the files do not. It reads them all."""
    for path in map(original_of, paths):
        if not os.path.exists(copy_of(path)):
            continue
        try:
            with open_original(path, log) as file:
                if compare(file, copy_of(path)) in (Relation.SHORTENED, Relation.DIVERGED):
                    return True
        except OSError:
            return True
    return False
