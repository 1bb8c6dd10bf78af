"""Turns a log that is compressed or in UTF-16 into plain UTF-8, so that nothing else need know of those forms."""

import codecs
import errno
import os
import zlib
from collections.abc import Iterator
from typing import IO, BinaryIO, cast

from watcher.disk.files import open_regular

COMPRESSED_SUFFIXES = (".gz", ".zst")
MARK_BYTES = 4
# A small file can unpack to any size.
MAX_DECODED_BYTES = 2 << 30
# A file in each form begins with these bytes.
_GZIP = b"\x1f\x8b"
_ZSTD = b"\x28\xb5\x2f\xfd"
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CHUNK_BYTES = 1 << 20
_IN_MEMORY_BYTES = 4 << 20
# This stands for what could not be unpacked. It is no record, so the reader is told of it as of any damaged line.
_DAMAGED_LINE = b"[the rest is cut off or damaged]\n"


def without_compression(name: str) -> str:
    """Gives a file's name without `.gz` or `.zst`."""
    return name.rpartition(".")[0] if name.endswith(COMPRESSED_SUFFIXES) else name


def is_compressed(head: bytes) -> bool:
    return head.startswith((_GZIP, _ZSTD))


def needs_decoding(head: bytes) -> bool:
    """Tells by a file's first MARK_BYTES whether it is anything but plain UTF-8."""
    return is_compressed(head) or head.startswith(_UTF_16)


def _unpacked(file: BinaryIO, head: bytes) -> tuple[IO[bytes], tuple[type[Exception], ...]]:
    """Gives a reader of the file's content, and the errors that it raises where the file is cut off or damaged."""
    if head.startswith(_GZIP):
        import gzip

        return cast(IO[bytes], gzip.open(file)), (EOFError, gzip.BadGzipFile, zlib.error)
    if head.startswith(_ZSTD):
        from watcher.base.zstd import zstd  # most commands have no time for it

        return cast(IO[bytes], zstd.open(file)), (EOFError, zstd.ZstdError)
    return file, ()


def unpacked_chunks(path: str) -> Iterator[bytes]:
    """Gives what a zstd file holds. Where that is cut off or damaged, it raises EOFError after what lay before."""
    with open_regular(path) as file:
        content, damage = _unpacked(file, _ZSTD)
        read = getattr(content, "read1", content.read)  # it gives what lies before damage, too
        try:
            while chunk := read(_CHUNK_BYTES):
                yield chunk
        except damage:
            raise EOFError(path) from None


class DecodedLog:
    """Holds the plain form of a log in a temporary file, which has no name and so cannot be left behind."""

    def __init__(self, path: str) -> None:
        from tempfile import SpooledTemporaryFile

        self.file = cast(BinaryIO, SpooledTemporaryFile(_IN_MEMORY_BYTES))  # noqa: SIM115
        self.size = 0
        self._path = path
        self._source_offset = 0
        self._from_utf_16: codecs.IncrementalDecoder | None = None

    def catch_up(self, enough: int = MAX_DECODED_BYTES + 1) -> None:
        """Decodes what the log has gained, until the result has `enough` bytes. Only a plain UTF-16 log can gain."""
        self.file.seek(self.size)
        with open_regular(self._path) as source:
            head = source.read(MARK_BYTES)
            source.seek(self._source_offset)
            content, damage = _unpacked(source, head)
            read = getattr(content, "read1", content.read)  # it gives what lies before damage, too
            try:
                while self.size < enough and (data := read(min(enough, _CHUNK_BYTES))):
                    self._add(data)
            except damage:
                self.size += self.file.write(_DAMAGED_LINE)
            self._source_offset = source.tell()

    def _add(self, data: bytes) -> None:
        if not (self.size or self._from_utf_16) and data.startswith(_UTF_16):
            self._from_utf_16 = codecs.getincrementaldecoder("utf-16")("replace")
        self.size += self.file.write(self._from_utf_16.decode(data).encode() if self._from_utf_16 else data)
        if self.size > MAX_DECODED_BYTES:
            raise OSError(errno.EFBIG, f"it unpacks to more than {MAX_DECODED_BYTES >> 30} GB")


def open_log(path: str, enough: int = MAX_DECODED_BYTES + 1) -> BinaryIO:
    """Opens a log as plain UTF-8. The caller reads at most `enough` bytes of its start."""
    file = open_regular(path)
    if needs_decoding(file.read(MARK_BYTES)):
        file.close()
        decoded = DecodedLog(path)
        file = decoded.file
        try:
            decoded.catch_up(enough)
        except OSError:
            file.close()
            raise
    file.seek(0)
    return file


def end_of_log(path: str, length: int) -> bytes:
    """Gives the last bytes of a log as plain UTF-8, or none if it cannot be read."""
    try:
        with open_log(path) as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - length))
            return file.read(length)
    except OSError:
        return b""
