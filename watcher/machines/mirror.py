"""Writes one machine's mirror from its pieces, none of which is trusted, and holds it under its cap."""

import errno
import os
import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import BinaryIO, Literal
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from watcher.base.digests import digest
from watcher.base.errors import Refusal
from watcher.base.state_files import make_private_folder, open_private
from watcher.base.windows import replace_file
from watcher.disk.decoding import MARK_BYTES, needs_decoding
from watcher.disk.files import list_folder, open_regular, read_at, stat_of
from watcher.machines.desktop_sessions import is_desktop_session
from watcher.machines.frames import Holdings, Piece, Position, Removal, unpack
from watcher.machines.ledger import Held, Ledger
from watcher.machines.names import session_of
from watcher.sources.source import LOG_SUFFIX
from watcher.storage.machines import mirror_folder, work_folder

# taken: the mirror has it now, or had it, or does not want it. gap: what comes before it is missing.
# full: it is older than all that fills the cap.
Outcome = Literal["taken", "gap", "full"]

# The sender fills a smaller share of the cap than is left when room has been made, so no session goes back and forth.
_SENDERS_SHARE, _SHARE_AFTER_EVICTING = 0.9, 0.95
_LEAST_FREE_BYTES = 256 << 20
_CHUNK_BYTES = 1 << 20
_JUST_WRITTEN_NS = 2_000_000_000
_FORGOTTEN_BYTES = 4096
_REMEMBERED_PATHS = 32


class Limits(Struct, frozen=True):
    max_bytes: int = 10_000_000_000
    max_files: int = 200_000
    keeps_deleted: bool = True  # a log that its machine has deleted stays here


def forgotten_mark(machine: str, session: str) -> str:
    return os.path.join(work_folder(machine), "forgotten", f"{digest(session):x}")


def forgotten_in(machine: str) -> dict[str, str]:
    """Gives the sessions that are not to be mirrored again, each with the id that users know. A mark has both."""
    marks = (
        read_at(item.path, 0, _FORGOTTEN_BYTES) for item in list_folder(os.path.dirname(forgotten_mark(machine, "")))
    )
    lines = (mark.decode(errors="replace").partition("\n") for mark in marks)
    return {session: session_id for session, _, session_id in lines}


def _path_of(machine: str, name: str) -> str:
    return os.path.join(mirror_folder(machine), *name.split("/"))


def _draft_of(machine: str, name: str) -> str:
    return os.path.join(work_folder(machine), "drafts", f"{digest(name):x}")


def remove_file(machine: str, name: str) -> None:
    """Removes a file with its draft, and the folders that it leaves empty."""
    top = mirror_folder(machine)
    path = _path_of(machine, name)
    for file in (_draft_of(machine, name), path):
        if os.path.isfile(file):
            os.remove(file)
    folder = os.path.dirname(path)
    with suppress(OSError):
        while folder != top:
            os.rmdir(folder)
            folder = os.path.dirname(folder)


def _open_or_make(path: str, flags: int) -> int:
    """Is an opener for `open` that follows no link."""
    return open_private(path, flags | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0))


def _checksum(file: BinaryIO, size: int) -> int:
    file.seek(0)
    checksum = 0
    while size and (chunk := file.read(min(size, _CHUNK_BYTES))):
        checksum = crc32(chunk, checksum)
        size -= len(chunk)
    return checksum


class MachineMirror:
    """Its owner holds the machine's lock. It calls `on_paths` with the files that it has changed."""

    def __init__(self, machine: str, limits: Limits, on_paths: Callable[[list[str]], None]) -> None:
        self._machine, self.limits, self._on_paths = machine, limits, on_paths
        self._drafts = os.path.dirname(_draft_of(machine, ""))
        make_private_folder(self._drafts)
        # Each piece needs these several times, and making them took a quarter of its time.
        remembering = lru_cache(_REMEMBERED_PATHS)
        self._path = remembering(partial(_path_of, machine))
        self._draft = remembering(partial(_draft_of, machine))
        self._mark = remembering(partial(forgotten_mark, machine))
        self._ledger = Ledger(work_folder(machine))
        self.has_reached_cap = False
        self._no_room_until = 0  # a file that is no newer than this has been refused, and would be again

    @property
    def total_bytes(self) -> int:
        return self._ledger.total_bytes

    def holdings(self) -> Holdings:
        """Tells a sender what is here. It asks the disk about every file, so a server calls it in a thread."""
        files = {}
        for listed in list(self._ledger.files.values()):
            held = self._as_on_disk(listed)
            if not held.is_gone:
                files[held.name] = Position(
                    held.generation, held.size, held.checksum, held.size, held.checksum, held.stamp
                )
        self._no_room_until = 0
        return Holdings(
            files=files,
            forgotten=set(forgotten_in(self._machine)),
            max_bytes=max(1, int(self.limits.max_bytes * _SENDERS_SHARE)),
            max_files=max(1, int(self.limits.max_files * _SENDERS_SHARE)),
            generation=max((held.generation for held in self._ledger.files.values()), default=0),
        )

    def _target(self, name: str) -> str:
        """A new generation grows as a draft, so that nobody sees half a session, or takes an old one for live."""
        draft = self._draft(name)
        return draft if os.path.exists(draft) else self._path(name)

    def _as_on_disk(self, held: Held) -> Held:
        """Mends an entry that differs from its file, as after a kill, a full disk or a person's deleting."""
        target = self._target(held.name)
        status = stat_of(target)
        if status is None:
            mended = replace(held, size=0, checksum=0, stamp=0)
        elif status.st_size == held.size:
            mended = held if target == self._path(held.name) else replace(held, stamp=0)
        else:
            with open_regular(target) as file:
                mended = replace(held, size=status.st_size, checksum=_checksum(file, status.st_size), stamp=0)
        if mended != held:
            self._ledger.put(mended)
        return mended

    def write(self, piece: Piece, modified: int) -> Outcome:
        """Takes a piece, with its time on this machine's clock. It raises Refusal for a bad one, and OSError."""
        session = session_of(piece.name)
        held = self._ledger.get(piece.name)
        if session is None or (held and held.name != piece.name and not held.is_gone):
            raise Refusal(f"it sent a file that is not allowed: {piece.name[:100]!a}", "name")
        is_outdated = held and (
            piece.generation <= held.generation if held.is_gone else piece.generation < held.generation
        )
        mark = self._mark(session)
        if is_outdated or os.path.exists(mark):
            return "taken"
        data = unpack(piece.data)
        held = held and self._as_on_disk(held)
        growth = piece.offset + len(data) - (held.size if held else 0)
        if not self._make_room(session, min(growth, len(data)), held is None, modified):
            return "full"
        if data and shutil.disk_usage(self._drafts).free < _LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, "the disk is nearly full")
        if held is None or piece.generation > held.generation:
            if piece.offset:
                return "gap"
            if held and held.name != piece.name:
                self._delete(held.name)
            open(self._draft(piece.name), "wb", opener=_open_or_make).close()
            held = Held(piece.name, session, piece.generation, modified=modified)
            self._ledger.put(held)
        outcome = "gap" if piece.offset > held.size else self._extend(held, piece, data, modified)
        if os.path.exists(mark):  # it was forgotten during the write
            self._delete(piece.name)
        return outcome

    def _extend(self, held: Held, piece: Piece, data: bytes, modified: int) -> Outcome:
        """Writes what the file lacks. Where a piece differs from what is there, as after new masks, the later wins."""
        target, path = self._target(piece.name), self._path(piece.name)
        if not os.path.exists(target):
            target = self._draft(piece.name)
        end = piece.offset + len(data)
        with open(target, "r+b", opener=_open_or_make) as file:
            head = file.read(min(piece.offset, MARK_BYTES)) + data[:MARK_BYTES]
            if piece.name.endswith(LOG_SUFFIX) and needs_decoding(head):
                raise Refusal("it sent a compressed log, whose size is unknown", "frame")
            file.seek(piece.offset)
            present = file.read(len(data))
            is_same = data.startswith(present)
            if is_same and end < held.size:
                return "taken"
            new = data[len(present) :] if is_same else data
            before = held.checksum if is_same else _checksum(file, piece.offset)
            if crc32(new, before) != piece.checksum:
                return "gap"
            if not is_same:
                file.truncate(piece.offset)
            file.seek(end - len(new))
            file.write(new)
        is_shown_now = piece.is_last and target != path
        if new or is_shown_now:
            held = replace(held, modified=modified)
            # A reader in another process would take a change of the time alone for a rewrite.
            if not new or time.time_ns() - modified > _JUST_WRITTEN_NS:
                os.utime(target, ns=(modified, modified))
        if is_shown_now:
            make_private_folder(os.path.dirname(path))
            replace_file(target, path)
        if is_shown_now or (new and target == path):
            self._on_paths([path])
        self._ledger.put(replace(held, size=end, checksum=piece.checksum, stamp=piece.stamp))
        return "taken"

    def remove(self, removal: Removal) -> None:
        held = self._ledger.get(removal.name)
        if held is None or held.name != removal.name or held.generation > removal.generation:
            return
        is_final = removal.is_final or not self.limits.keeps_deleted
        if removal.is_final_in_desktop and not is_final:
            is_final = is_desktop_session(self._ledger.of_session(held.session), self._path)
        if is_final:
            self._delete(held.name)
        elif self._target(held.name) != self._path(held.name):
            os.remove(self._draft(held.name))
        self._ledger.put(replace(self._as_on_disk(held), is_gone=True))

    def _delete(self, name: str) -> None:
        remove_file(self._machine, name)
        self._on_paths([self._path(name)])

    def _make_room(self, session: str, growth: int, is_new: bool, modified: int) -> bool:
        """Removes the sessions that are older than this one, as far as is needed. It tells whether that was enough."""
        ledger, limits = self._ledger, self.limits
        size, count = ledger.total_bytes + growth, len(ledger.files) + is_new
        if (growth <= 0 or size <= limits.max_bytes) and (not is_new or count <= limits.max_files):
            return True
        self.has_reached_cap = True
        if modified <= self._no_room_until:
            return False
        by_session: defaultdict[str, list[Held]] = defaultdict(list)
        for held in ledger.files.values():
            by_session[held.session].append(held)
        latest = {key: max(held.modified for held in files) for key, files in by_session.items()}
        evicted: list[str] = []
        for key in sorted(latest, key=latest.__getitem__):
            has_room = (
                size <= limits.max_bytes * _SHARE_AFTER_EVICTING and count <= limits.max_files * _SHARE_AFTER_EVICTING
            )
            if has_room or latest[key] >= modified:
                break
            files = by_session[key]
            if key not in ("", session):
                evicted += (held.name for held in files)
                size -= sum(held.size for held in files)
                count -= len(files)
        if size > limits.max_bytes or count > limits.max_files:
            self._no_room_until = modified
            return False
        for name in evicted:
            self._delete(name)
        ledger.drop(evicted)
        return True
