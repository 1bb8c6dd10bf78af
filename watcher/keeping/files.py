"""Keeps the copy of one file.

What the file has gained is compressed as one more zstd frame, after the frames that the copy has. The result replaces
the copy at once, so neither a kill nor a full disk can leave a frame cut short, and no reader meets one.
"""

import math
import os
import shutil
from collections.abc import Iterable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

from msgspec import Struct

from watcher.disk.decoding import unpacked_chunks
from watcher.disk.files import read_at
from watcher.keeping.writing import replacing

if TYPE_CHECKING:
    from watcher.base.zstd import zstd

_CHUNK_BYTES = 1 << 20
# On real logs, level 3 gives 15.1% of their size, this one 14.2%, and level 9 14.0% in twice the time.
_LEVEL = 6


class NoRoom(Exception):
    """A copy would pass the cap, or take what must stay free on the disk."""


class Room(Struct):
    """How many more bytes the copies may take. Writing one uses them up."""

    under_cap: float = math.inf
    on_disk: float = math.inf


class Relation(Enum):
    """A relation says how a file stands to its copy."""

    CONTAINS = auto()  # it begins with all of the copy
    DAMAGED = auto()  # it begins with all that can still be read of the copy, if there is one
    SHORTENED = auto()  # it has lost its end, or has only zeros there
    DIVERGED = auto()  # each holds something that the other lacks


def _has_only_zeros_left(file: BinaryIO) -> bool:
    while chunk := file.read(_CHUNK_BYTES):
        if chunk.strip(b"\0"):
            return False
    return True


def compare(file: BinaryIO, copy: str) -> Relation:
    """Compares a file, from its start, with its copy. If it contains that, it is left where the copy ends."""
    try:
        for in_copy in unpacked_chunks(copy):
            in_file = file.read(len(in_copy))
            if in_file != in_copy:
                if in_copy.startswith(in_file.rstrip(b"\0")) and _has_only_zeros_left(file):
                    return Relation.SHORTENED
                return Relation.DIVERGED
    except (FileNotFoundError, NotADirectoryError, EOFError):
        return Relation.DAMAGED
    return Relation.CONTAINS


def _compressor() -> "zstd.ZstdCompressor":
    from watcher.base.zstd import zstd  # most commands have no time for it

    parameters = zstd.CompressionParameter
    return zstd.ZstdCompressor(options={parameters.compression_level: _LEVEL, parameters.checksum_flag: 1})


def compressed_share(path: str) -> float:
    """Gives about what share of a file's size its copy takes, to judge by its start."""
    sample = read_at(path, 0, _CHUNK_BYTES)
    compressor = _compressor()
    return len(compressor.compress(sample) + compressor.flush()) / len(sample) if sample else 1


def _write(copy: str, chunks: Iterable[bytes], mtime_ns: int, room: Room, keeps_frames: bool) -> None:
    """Compresses the chunks as one frame, which follows the copy's frames or replaces them."""
    size_before = os.path.getsize(copy) if os.path.exists(copy) else 0
    most_bytes = min(size_before + room.under_cap, room.on_disk)
    if keeps_frames and size_before >= most_bytes:
        raise NoRoom
    compressor = _compressor()
    with replacing(copy, mtime_ns) as draft:
        if keeps_frames:
            with open(copy, "rb") as frames:
                shutil.copyfileobj(frames, draft, _CHUNK_BYTES)
        for chunk in chunks:
            draft.write(compressor.compress(chunk))
            if draft.tell() > most_bytes:
                raise NoRoom
        draft.write(compressor.flush())
        size = draft.tell()
        if size > most_bytes:
            raise NoRoom
    room.under_cap -= size - size_before
    room.on_disk -= size - size_before


def _rest_of(file: BinaryIO) -> Iterable[bytes]:
    return iter(partial(file.read, _CHUNK_BYTES), b"")


def copy_whole(file: BinaryIO, copy: str, mtime_ns: int, room: Room) -> None:
    file.seek(0)
    _write(copy, _rest_of(file), mtime_ns, room, keeps_frames=False)


def add_rest(file: BinaryIO, copy: str, mtime_ns: int, room: Room) -> bool:
    """Adds the rest of a file that `compare` has found to contain the copy. Tells whether there was any."""
    end_of_copy = file.tell()
    if not file.read(1):
        os.utime(copy, ns=(mtime_ns, mtime_ns))
        return False
    file.seek(end_of_copy)
    _write(copy, _rest_of(file), mtime_ns, room, keeps_frames=True)
    return True


def join_frames(copy: str, room: Room) -> None:
    """Compresses a copy again as one frame. It raises EOFError for a damaged one, and leaves that as it is."""
    _write(copy, unpacked_chunks(copy), os.stat(copy).st_mtime_ns, room, keeps_frames=False)


def duplicate(copy: str, target: str, room: Room) -> None:
    stat = os.stat(copy)
    if stat.st_size > min(room.under_cap, room.on_disk):
        raise NoRoom
    with replacing(target, stat.st_mtime_ns) as draft, open(copy, "rb") as frames:
        shutil.copyfileobj(frames, draft, _CHUNK_BYTES)
    room.under_cap -= stat.st_size
    room.on_disk -= stat.st_size
