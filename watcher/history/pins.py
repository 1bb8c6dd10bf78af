"""Makes, updates and removes the copies of pinned sessions. storage/pinned.py says where they lie.

One process writes at a time, and no byte of a copy is given up. When a file has lost something that its copy holds,
the session's whole copy is first kept as an earlier version, which is a pinned session of its own.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.state_files import data_folder
from watcher.disk.files import printable, read_small_json, stat_of
from watcher.history import pinned_files as copies
from watcher.history.pinned_files import Relation
from watcher.history.reports.stored_sessions import StoredSession
from watcher.sessions.catalog import Catalog
from watcher.sessions.stored_outputs import stored_outputs
from watcher.sources.source import Entry, Source, stem_of
from watcher.storage.pinned import copy_of, earlier_name, original_of

_WAIT_SECONDS = 120


@contextmanager
def _as_the_one_writer(failure: str) -> Iterator[None]:
    """Holds the lock of all pins. An error of the disk becomes a refusal that begins with the words in `failure`."""
    from filelock import FileLock, Timeout  # a warm report has no time for its imports

    try:
        os.makedirs(data_folder(), 0o700, exist_ok=True)
        with FileLock(os.path.join(data_folder(), "pins.lock"), _WAIT_SECONDS):
            yield
    except Timeout:
        raise Refusal(f"{failure}: another watcher is still writing copies") from None
    except OSError as error:
        raise Refusal(f"{failure}: {error.strerror}") from None


def remove_old_drafts() -> None:
    """Removes what a killed `pin` may have left behind in a version that made drafts."""
    for draft in Path(data_folder()).glob("copying-*"):
        shutil.rmtree(draft, ignore_errors=True)


def _original_files(entry: Entry) -> list[str]:
    """Lists the session's files that are not copies themselves.

    The log comes first: its copy makes the pin, so the next update completes a pin that was killed.
    """
    files = [entry.path]
    for subagent in entry.source.subagent_files(entry).by_agent.values():
        files += filter(None, (subagent.path, subagent.sidecar))
    files += stored_outputs(entry).values()
    return [path for path in files if original_of(path) == path]


def _copied_parts(catalog: Catalog, session: StoredSession) -> list[str]:
    """Lists the files and folders that make up the session's copy, for every place where its log has been."""
    source = catalog.sources[session.program]
    return list(dict.fromkeys(part for place in session.places for part in source.copied_parts(place)))


def _files_in(part: str) -> list[str]:
    return [str(path) for path in Path(part).rglob("*") if path.is_file()] if os.path.isdir(part) else [part]


def _keep_earlier_version(source: Source, log: str, fuller_copies: list[str]) -> None:
    """Keeps the session's whole copy under another name.

    The name comes from the copies that hold more than their files, so a second try completes the first.
    """
    digest = hashlib.sha256()
    for copy in fuller_copies:
        with open(copy, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    name = earlier_name(stem_of(log), digest.hexdigest()[:8])
    for part in source.copied_parts(log):
        place = source.renamed_part(part, log, name)
        for copy in _files_in(part):
            target = place + copy.removeprefix(part)
            is_kept = copies.extend(copy, target) or copies.relation(target, copy) is Relation.CONTAINS
            if copy in fuller_copies and not is_kept:
                raise Refusal(f"cannot keep an earlier version of {printable(log)}: {printable(target)} is in the way")


def _update_sidecar(path: str, copy: str) -> None:
    """Replaces a sidecar's copy if the file still has all its fields. Claude Code rewrites a sidecar to add to it."""
    stat = stat_of(path)
    if stat is None:
        return
    copied_fields = read_small_json(copy)
    fields = read_small_json(path)
    if fields and all(key in fields and fields[key] == value for key, value in copied_fields.items()):
        from watcher.base.scratch import replacing

        with replacing(Path(copy)) as file:
            file.write(Path(path).read_bytes())
    copies.mark_up_to_date(copy, stat)


def _follow_move(session: StoredSession, log: str) -> None:
    """Moves the copy after its log, which goes to another project's folder when the session enters a worktree."""
    new_copy = copy_of(log)
    for place in session.places:
        old_copy = copy_of(place)
        if place == log or not os.path.isfile(old_copy):
            continue
        if not os.path.exists(new_copy):
            os.makedirs(os.path.dirname(new_copy), exist_ok=True)
            os.rename(old_copy, new_copy)
        elif copies.relation(new_copy, old_copy) is Relation.CONTAINS:
            os.remove(old_copy)


def _update(session: StoredSession, entry: Entry) -> bool:
    """Copies what the session's files have gained, and tells whether an earlier version had to be kept."""
    _follow_move(session, entry.path)
    files_with_losses: dict[str, os.stat_result] = {}  # each lacks something that its copy holds
    for path in _original_files(entry):
        with suppress(FileNotFoundError):
            stat = os.stat(path)
            copy = copy_of(path)
            if copies.is_up_to_date(path, copy) or copies.extend(path, copy):
                continue
            if entry.source.log_of_sidecar(path):
                _update_sidecar(path, copy)
            else:
                files_with_losses[path] = stat
    if not files_with_losses:
        return False
    _keep_earlier_version(entry.source, entry.path, list(map(copy_of, files_with_losses)))
    for path, stat in files_with_losses.items():
        copy = copy_of(path)
        if copies.relation(path, copy) is Relation.DIVERGED:
            os.truncate(copy, 0)  # the earlier version has all of it
            copies.extend(path, copy)
        else:
            copies.mark_up_to_date(copy, stat)
    return True


def _has_copy(session: StoredSession) -> bool:
    return any(os.path.isfile(copy_of(place)) for place in session.places)


def _copy_failure(session: StoredSession) -> str:
    return f"cannot copy {session.run_id} to {printable(data_folder())}"


def pin(catalog: Catalog, session: StoredSession) -> None:
    entry = session.entry
    if entry is None or not os.path.exists(entry.path):
        raise Refusal(f"the log of {session.run_id} is deleted, so there is nothing to keep")
    if entry.place != entry.path:  # the session is already read from its copy
        return
    with _as_the_one_writer(_copy_failure(session)):
        is_new = not _has_copy(session)
        try:
            _update(session, entry)
        except OSError:
            if is_new:
                _remove(catalog, session)
            raise
    catalog.pinned.add(entry.path)


def update(catalog: Catalog, session: StoredSession) -> bool:
    """Brings a copy up to date. Tells whether an earlier version had to be kept, which the catalog still lacks."""
    entry = session.entry
    if entry is None or entry.place != entry.path:
        return False
    if all(copies.is_up_to_date(path, copy_of(path)) for path in _original_files(entry)):
        return False
    with _as_the_one_writer(_copy_failure(session)):
        if not _has_copy(session):  # another process has unpinned it
            catalog.pinned.difference_update(session.places)
            return False
        catalog.pinned.add(entry.path)
        return _update(session, entry)


def is_last_copy(catalog: Catalog, session: StoredSession) -> bool:
    """Tells whether the copy holds anything that the session's own files do not."""
    source = catalog.sources[session.program]
    copied_files = (copy for part in _copied_parts(catalog, session) for copy in _files_in(part))
    for copy in copied_files:
        try:
            if not source.log_of_sidecar(copy) and copies.relation(original_of(copy), copy) is not Relation.CONTAINS:
                return True
        except OSError:
            return True
    return False


def _remove(catalog: Catalog, session: StoredSession) -> None:
    """Removes the copy. The log goes last, so that what a kill leaves is still a pin, and can be removed again."""
    for part in sorted(_copied_parts(catalog, session), key=lambda part: original_of(part) in session.places):
        if os.path.isdir(part):
            shutil.rmtree(part)
        else:
            os.remove(part)
        with suppress(OSError):  # the names of empty folders would still tell of it
            os.removedirs(os.path.dirname(part))


def unpin(catalog: Catalog, session: StoredSession) -> None:
    with _as_the_one_writer(f"cannot remove the copy of {session.run_id}"):
        _remove(catalog, session)
    catalog.pinned.difference_update(session.places)
