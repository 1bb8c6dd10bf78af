"""Cuts what one file has gained into pieces, and notices when the file is no longer what the other end has."""

import os
import time
from collections.abc import Callable, Generator
from typing import BinaryIO
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from watcher.base.digests import digest
from watcher.base.pausable import Work
from watcher.disk.decoding import open_log
from watcher.disk.files import open_regular
from watcher.machines.frames import Frame, Piece, Position, pack
from watcher.model.lines import parse_record
from watcher.sources.source import LOG_SUFFIX

# This takes whole lines of the file, and gives what may leave. A file that is no log comes whole.
FileMask = Callable[[bytes], Work[bytes]]

# A longer line, or a larger file that is no log, cannot be masked and so stays here.
MAX_MASKED_BYTES = 64 << 20
# No file is this large, so one with this `source_size` is taken for rewritten, and sent whole.
IMPOSSIBLE_SIZE = 1 << 62
_COMPARED_AT_ONCE = 1 << 20
_END_BYTES = 4096
# A file this fresh may be written to again without a change of its times.
_FRESH_NS = 50_000_000


class Outgoing(Struct, frozen=True):
    """A frame that is to be sent. Once it is safely there, a carrier that keeps a bookmark notes the `position`."""

    frame: Frame
    position: Position | None = None  # Only a piece has one. A `Removal` ends the file's entry.


class Sent(Struct):
    """What has been sent of a file."""

    position: Position
    inode: int = 0  # 0 until this process has read it
    end_checksum: int = 0  # of the last bytes that were read


def stamp_of(status: os.stat_result) -> int:
    return digest(f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}") >> 1 or 1


class Transfer:
    """Brings the other end up to date with one file. `sent` follows the pieces as they are taken."""

    def __init__(
        self,
        name: str,
        path: str,
        sent: Sent,
        mask: FileMask | None,
        new_generation: Callable[[], int],
        piece_bytes: int,
    ) -> None:
        self._name, self._path, self._sent, self._mask = name, path, sent, mask
        self._new_generation, self._piece_bytes = new_generation, piece_bytes
        self._is_log = name.endswith(LOG_SUFFIX)

    def pieces(self, may_trust: bool) -> Generator[Outgoing | None, None, None]:
        """Gives the pieces, and None where it only pauses. It raises OSError if the file cannot be read.

        With `may_trust`, a log that has grown is compared only where it ended. That leaves its stamp 0.
        """
        status = os.stat(self._path)
        sent = self._sent
        if sent.position.stamp == stamp_of(status):
            return
        is_settled = abs(time.time_ns() - status.st_mtime_ns) > _FRESH_NS
        with open_log(self._path) if self._is_log else open_regular(self._path) as file:
            size = file.seek(0, os.SEEK_END)
            is_trusted = may_trust and sent.inode == status.st_ino and self._has_only_grown(file, size)
            if not (is_trusted or (yield from self._begins_as_sent(file, size))):
                sent.position = Position(self._new_generation())
            sent.inode = status.st_ino
            is_last = False
            while not is_last:
                file.seek(sent.position.source_size)
                source, is_whole = self._read(file, size)
                end = sent.position.source_size + len(source)
                is_last = end >= size or not source
                is_sure = is_last and is_settled and not is_trusted
                sent.end_checksum = end_checksum(file, end)
                yield from self._cut(source, is_whole, status, is_last, stamp_of(status) if is_sure else 0)

    def _has_only_grown(self, file: BinaryIO, size: int) -> bool:
        end = self._sent.position.source_size
        return self._is_log and size > end and end_checksum(file, end) == self._sent.end_checksum

    def _begins_as_sent(self, file: BinaryIO, size: int) -> Generator[None, None, bool]:
        position = self._sent.position
        left = position.source_size
        if not position.generation or size < left or (size > left and not self._is_log and self._mask):
            return False
        file.seek(0)
        checksum = 0
        while left and (chunk := file.read(min(left, _COMPARED_AT_ONCE))):
            checksum = crc32(chunk, checksum)
            left -= len(chunk)
            if left:
                yield None
        return not left and checksum == position.source_checksum

    def _read(self, file: BinaryIO, size: int) -> tuple[bytes, bool]:
        """Gives the next bytes, and whether they can be masked. For a mask, an unfinished line waits for its end."""
        start = file.tell()
        left = size - start
        if self._mask is None:
            return file.read(min(left, self._piece_bytes)), True
        if not self._is_log:
            return file.read(min(left, MAX_MASKED_BYTES)), size <= MAX_MASKED_BYTES
        file.seek(max(0, start - 1))
        is_at_line_start = start == 0 or file.read(1) in (b"\n", b"}")
        data = file.read(min(left, self._piece_bytes))
        if b"\n" not in data:
            data += file.readline(min(left, MAX_MASKED_BYTES) - len(data))
        if b"\n" not in data:
            if data.endswith(b"}") and parse_record(data):  # a log's last record need not have a newline
                return data, is_at_line_start
            return (data if len(data) == MAX_MASKED_BYTES else b""), False
        end = data.rfind(b"\n") if is_at_line_start else data.find(b"\n")
        return data[: end + 1], is_at_line_start

    def _cut(
        self, source: bytes, is_whole: bool, status: os.stat_result, is_last: bool, stamp: int
    ) -> Generator[Outgoing | None, None, None]:
        """Gives the pieces for some bytes of the source. There is one even for none, which carries the stamp."""
        data = source
        if self._mask and source:
            data = (yield from self._mask(source)) if is_whole else b""
        position = self._sent.position
        starts = range(0, len(data) or 1, self._piece_bytes)
        for start in starts:
            part = data[start : start + self._piece_bytes]
            is_final = start == starts[-1]
            piece = Piece(
                name=self._name,
                generation=position.generation,
                offset=position.size,
                data=pack(part),
                checksum=crc32(part, position.checksum),
                modified=max(0, min(status.st_mtime_ns, 1 << 62)),
                is_last=is_last and is_final,
                stamp=stamp if is_final else 0,
            )
            position = replace(position, size=position.size + len(part), checksum=piece.checksum)
            if is_final:
                source_checksum = crc32(source, position.source_checksum)
                source_size = position.source_size + len(source)
                position = replace(position, source_size=source_size, source_checksum=source_checksum, stamp=stamp)
                self._sent.position = position
            else:  # if the transfer ends here and the log loses this line, only a new generation takes its start back
                self._sent.position = replace(position, source_size=IMPOSSIBLE_SIZE, stamp=0)
            yield Outgoing(piece, self._sent.position)


def end_checksum(file: BinaryIO, end: int) -> int:
    start = file.seek(max(0, end - _END_BYTES))
    return crc32(file.read(end - start))
