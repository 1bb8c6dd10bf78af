"""Brings one session's copy up to date. The caller is the one writer.

No byte of a copy is given up. When a file has lost something that its copy holds, the session's whole copy is first
kept as an earlier version, which is a kept session of its own. A file that holds the same
in another form loses nothing.
"""

import os
from contextlib import suppress

from xxhash import xxh3_64

from watcher.base.fields import Json
from watcher.base.state_files import make_private_folder
from watcher.disk.decoding import unpacked_chunks
from watcher.disk.files import open_regular, read_small_json, stat_of
from watcher.keeping import files
from watcher.keeping.files import Relation, Room
from watcher.keeping.marks import is_pinned, set_pin, write_record
from watcher.keeping.session_files import backups_of, files_of, is_unchanged, open_original
from watcher.keeping.writing import remove
from watcher.model.lines import parse_record
from watcher.sources.source import Entry, stem_of
from watcher.storage.kept import copy_of, earlier_name, is_copy, original_of, plain_place, read_start
from watcher.storage.kept_records import About, KeptFile, Record, record_path

_SIDECAR_BYTES = 1 << 20
_MARK_CHARS = 8


def _has_all_fields(fields: Json, copied: Json) -> bool:
    return bool(fields) and all(key in fields and fields[key] == value for key, value in copied.items())


class SessionCopy:
    def __init__(self, entry: Entry, before: Record | None, room: Room) -> None:
        """`before` is the copy's record, which names another log if the session has moved since."""
        self._entry = entry
        self._before = before
        self._room = room
        self._known = {plain_place(file.path): file for file in before.files} if before else {}
        self._with_losses: dict[str, Relation] = {}  # the files that lack something that their copies hold
        self.earlier_version: str | None = None  # the log of the one that the update had to make

    def update(self, about: About, is_for_pin: bool) -> Record:
        """Copies what the files have gained, and writes the record. A kill before that costs only a comparison."""
        entry = self._entry
        paths = [*files_of(entry), *backups_of(entry)]
        for path in paths:
            with suppress(FileNotFoundError):
                if is_copy(path):
                    self._note_copy(path)
                elif not is_unchanged(self._known.get(plain_place(path)), path):
                    self._follow_move(path)
                    self._update_file(path)
        if self._with_losses:
            self._keep_earlier_version()
        before = self._before
        log = plain_place(entry.place)
        kept_files = [file for file in self._known.values() if os.path.exists(copy_of(file.path))]
        kept_files.sort(key=lambda file: plain_place(file.path) != log)
        record = Record(log, entry.stamp.mtime_ns // 1_000_000, about, kept_files, is_for_pin)
        record.drop_at = before.drop_at if before else None
        write_record(record)
        if before and before.log != log:
            if is_pinned(before.log):
                set_pin(log, True)
                set_pin(before.log, False)
            remove(record_path(before.log))
        return record

    def _note_copy(self, copy: str) -> None:
        """Lists a copy whose file is gone, if the record has lost it."""
        stat = os.stat(copy)
        path = original_of(copy)
        self._known.setdefault(path, KeptFile(path, 0, stat.st_mtime_ns, 0, stat.st_size, has_lost=True))

    def _follow_move(self, path: str) -> None:
        """Moves a copy after its file, which may be renamed, or go to another project's folder with a worktree."""
        if os.path.exists(copy_of(path)):
            return
        name = os.sep + os.path.basename(plain_place(path))
        former_log = self._before.log if self._before and path == self._entry.path else None
        places = [place for place in self._known if place.endswith(name) or place == former_log]
        for former in [place for place in places if not os.path.exists(place)]:
            with open_original(path, self._entry.path) as file:
                relation = files.compare(file, copy_of(former))
            if os.path.exists(copy_of(former)) and (path == self._entry.path or relation is not Relation.DIVERGED):
                make_private_folder(os.path.dirname(copy_of(path)))
                os.rename(copy_of(former), copy_of(path))
                remove(copy_of(former))  # for the folders that it has left empty
                self._known[plain_place(path)] = self._known.pop(former)
                return

    def _update_file(self, path: str, may_replace: bool = False) -> None:
        copy = copy_of(path)
        known = self._known.get(plain_place(path))
        stat = os.stat(path)  # before reading, so that what is written meanwhile makes the next update read on
        is_in_pieces = bool(known and known.is_in_pieces)
        has_lost = False
        with open_original(path, self._entry.path) as file:
            relation = files.compare(file, copy)
            if relation is Relation.CONTAINS:
                is_in_pieces = files.add_rest(file, copy, stat.st_mtime_ns, self._room) or is_in_pieces
            elif relation is Relation.DAMAGED or may_replace or self._entry.source.supersedes(path, copy):
                files.copy_whole(file, copy, stat.st_mtime_ns, self._room)
                is_in_pieces = False
            elif self._entry.source.log_of_sidecar(path):
                has_lost = not self._replace_sidecar(path, stat.st_mtime_ns)
            else:
                self._with_losses[path] = relation
                has_lost = True
        stored_bytes = os.path.getsize(copy)
        self._known[plain_place(path)] = KeptFile(
            path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stored_bytes, is_in_pieces, has_lost
        )

    def _replace_sidecar(self, path: str, mtime_ns: int) -> bool:
        """Replaces a sidecar's copy if the file still has all its fields. Claude Code rewrites one to add to it."""
        if not _has_all_fields(read_small_json(path), parse_record(read_start(copy_of(path), _SIDECAR_BYTES))):
            return False
        with open_regular(path) as file:
            files.copy_whole(file, copy_of(path), mtime_ns, self._room)
        return True

    def _keep_earlier_version(self) -> None:
        """Keeps the whole copy under another name, and then lets it follow the files that have gone another way.

        The name comes from the copies that hold more than their files, so a second try completes the first.
        """
        source = self._entry.source
        log = plain_place(self._entry.place)
        digest = xxh3_64()
        for path in self._with_losses:
            with suppress(EOFError):
                for chunk in unpacked_chunks(copy_of(path)):
                    digest.update(chunk)
        stem = earlier_name(stem_of(log), digest.hexdigest()[:_MARK_CHARS])
        for place in sorted(self._known, key=lambda place: place != log):
            target = copy_of(source.renamed_file(place, log, stem))
            if stat_of(copy_of(place)) and not stat_of(target):
                files.duplicate(copy_of(place), target, self._room)
        self.earlier_version = source.renamed_file(log, log, stem)
        if is_pinned(log) or (self._before and is_pinned(self._before.log)):
            set_pin(self.earlier_version, True)
        for path, relation in list(self._with_losses.items()):
            if relation is Relation.DIVERGED:
                self._update_file(path, may_replace=True)


def join_pieces(record: Record, room: Room) -> None:
    """Compresses the copies that have been added to once more, since many small frames take more room than one."""
    for file in record.files:
        if file.is_in_pieces:
            with suppress(EOFError, FileNotFoundError):
                files.join_frames(copy_of(file.path), room)
                file.stored_bytes = os.path.getsize(copy_of(file.path))
            file.is_in_pieces = False
    write_record(record)
