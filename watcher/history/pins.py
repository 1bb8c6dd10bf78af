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
from watcher.history.reports.stored_sessions import Known
from watcher.sessions.catalog import Catalog
from watcher.sessions.stored_outputs import stored_outputs
from watcher.sources.source import Entry, Source, stem_of
from watcher.storage.pinned import copy_of, earlier_name, original_of

_WAIT_SECONDS = 120


@contextmanager
def _as_the_one_writer(failure: str) -> Iterator[None]:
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
    """A home may hold these from a killed `pin` of a version that made drafts."""
    for draft in Path(data_folder()).glob("copying-*"):
        shutil.rmtree(draft, ignore_errors=True)


def _own_files(entry: Entry) -> list[str]:
    """The log comes first: its copy makes the pin, so the next update completes one that was killed."""
    files = [entry.path]
    for subagent in entry.source.subagent_files(entry).by_agent.values():
        files += filter(None, (subagent.path, subagent.sidecar))
    files += stored_outputs(entry).values()
    return [path for path in files if original_of(path) == path]


def _parts(catalog: Catalog, known: Known) -> list[str]:
    return list(
        dict.fromkeys(part for place in known.places for part in catalog.sources[known.program].copied_parts(place))
    )


def _files_in(part: str) -> list[str]:
    return [str(path) for path in Path(part).rglob("*") if path.is_file()] if os.path.isdir(part) else [part]


def _keep_earlier_version(source: Source, log: str, outgrown: list[str]) -> None:
    """Its name comes from the copies that hold more than their files, so a second try completes the first."""
    digest = hashlib.sha256()
    for copy in outgrown:
        with open(copy, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    name = earlier_name(stem_of(log), digest.hexdigest()[:8])
    for part in source.copied_parts(log):
        place = source.renamed_part(part, log, name)
        for copy in _files_in(part):
            target = place + copy.removeprefix(part)
            is_kept = copies.extend(copy, target) or copies.relation(target, copy) is Relation.CONTAINS
            if copy in outgrown and not is_kept:
                raise Refusal(f"cannot keep an earlier version of {printable(log)}: {printable(target)} is in the way")


def _update_sidecar(path: str, copy: str) -> None:
    """Claude Code writes a sidecar anew to add to it."""
    if (found := stat_of(path)) is None:
        return
    kept, fields = read_small_json(copy), read_small_json(path)
    if fields and all(key in fields and fields[key] == value for key, value in kept.items()):
        from watcher.base.scratch import replacing

        with replacing(Path(copy)) as file:
            file.write(Path(path).read_bytes())
    copies.mark_as_dealt_with(copy, found)


def _follow_move(known: Known, log: str) -> None:
    """Entering a worktree moves a log to another project's folder."""
    for copy in (copy_of(place) for place in known.places if place != log and os.path.isfile(copy_of(place))):
        if not os.path.exists(copy_of(log)):
            os.makedirs(os.path.dirname(copy_of(log)), exist_ok=True)
            os.rename(copy, copy_of(log))
        elif copies.relation(copy_of(log), copy) is Relation.CONTAINS:
            os.remove(copy)


def _update(known: Known, entry: Entry) -> bool:
    """True if an earlier version had to be kept."""
    _follow_move(known, entry.path)
    outgrown: dict[str, os.stat_result] = {}  # by the file's path
    for path in _own_files(entry):
        with suppress(FileNotFoundError):
            found, copy = os.stat(path), copy_of(path)
            if copies.is_up_to_date(path, copy) or copies.extend(path, copy):
                continue
            if entry.source.log_of_sidecar(path):
                _update_sidecar(path, copy)
            else:
                outgrown[path] = found
    if outgrown:
        _keep_earlier_version(entry.source, entry.path, list(map(copy_of, outgrown)))
    for path, found in outgrown.items():
        if copies.relation(path, copy := copy_of(path)) is Relation.DIVERGED:
            os.truncate(copy, 0)  # the earlier version has all of it
            copies.extend(path, copy)
        else:
            copies.mark_as_dealt_with(copy, found)
    return bool(outgrown)


def _has_copy(known: Known) -> bool:
    return any(os.path.isfile(copy_of(place)) for place in known.places)


def _failure(known: Known) -> str:
    return f"cannot copy {known.run_id} to {printable(data_folder())}"


def pin(catalog: Catalog, known: Known) -> None:
    if (entry := known.entry) is None or not os.path.exists(entry.path):
        raise Refusal(f"the log of {known.run_id} is deleted, so there is nothing to keep")
    if entry.place != entry.path:
        return
    with _as_the_one_writer(_failure(known)):
        is_new = not _has_copy(known)
        try:
            _update(known, entry)
        except OSError:
            if is_new:
                _remove(catalog, known)
            raise
    catalog.pinned.add(entry.path)


def update(catalog: Catalog, known: Known) -> bool:
    """Brings a copy up to date. True if an earlier version had to be kept, which the catalog does not know yet."""
    if (entry := known.entry) is None or entry.place != entry.path:
        return False
    if all(copies.is_up_to_date(path, copy_of(path)) for path in _own_files(entry)):
        return False
    with _as_the_one_writer(_failure(known)):
        if not _has_copy(known):  # another process has unpinned it
            catalog.pinned.difference_update(known.places)
            return False
        catalog.pinned.add(entry.path)
        return _update(known, entry)


def is_last_copy(catalog: Catalog, known: Known) -> bool:
    """Whether the copy holds anything that the session's own files do not."""
    source = catalog.sources[known.program]
    for copy in (copy for part in _parts(catalog, known) for copy in _files_in(part)):
        try:
            if not source.log_of_sidecar(copy) and copies.relation(original_of(copy), copy) is not Relation.CONTAINS:
                return True
        except OSError:
            return True
    return False


def _remove(catalog: Catalog, known: Known) -> None:
    """The log's copy goes last, so that what a kill leaves is still a pin, and can be removed again."""
    for part in sorted(_parts(catalog, known), key=lambda part: original_of(part) in known.places):
        shutil.rmtree(part) if os.path.isdir(part) else os.remove(part)
        with suppress(OSError):  # the names of empty folders would still tell of it
            os.removedirs(os.path.dirname(part))


def unpin(catalog: Catalog, known: Known) -> None:
    with _as_the_one_writer(f"cannot remove the copy of {known.run_id}"):
        _remove(catalog, known)
    catalog.pinned.difference_update(known.places)
