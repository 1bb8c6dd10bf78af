"""The protocol between machines. Every carrier moves these frames, and needs to know nothing of what they hold.

A frame goes one way, stands alone, and may arrive twice. None names its machine, since only the carrier can vouch for
that. On the wire it is one byte with the version, and then MessagePack.
"""

import sys
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from watcher.base.errors import Refusal
from watcher.storage.machines import RemoteProcess

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A field that has a default can be added without a new version.
VERSION = 1
OTHER_VERSION = "the two machines use different protocol versions. Install the same agent-watcher on both"
PIECE_BYTES = 256 << 10
MAX_FRAME_BYTES = 900_000
MAX_PROCESSES = 1000
# The window that a frame may ask the decompressor for, as a power of two.
_WINDOW_LOG = 23

Count = Annotated[int, Meta(ge=0, le=1 << 62)]
Name = Annotated[str, Meta(max_length=1000)]


class Piece(Struct, frozen=True, tag="piece"):
    """Some bytes of a file."""

    name: Name  # the program, and the path in its layout: claude/projects/-work/ID.jsonl
    generation: Count  # a higher one replaces the file
    offset: Count  # in the mirror's file, which is not the source's if that is masked
    data: bytes  # compressed
    checksum: Count  # the CRC-32 of the mirror's file up to the end of this piece
    modified: Count  # the source's mtime, in nanoseconds on its machine's clock
    is_last: bool  # nothing more is ready, so the file can be shown
    stamp: Count = 0  # see `Position`


class Removal(Struct, frozen=True, tag="removal"):
    """A file has gone from its machine."""

    name: Name
    generation: Count
    is_final: bool  # it has only moved, or a person there has chosen how long logs stay
    is_final_in_desktop: bool = False  # a person there has chosen that for the sessions of the desktop app alone


class Heartbeat(Struct, frozen=True, tag="heartbeat"):
    """The machine's state. It is sent whenever that changes, and every few seconds."""

    clock: Count  # in epoch milliseconds; the processes' times are on this clock too
    processes: Annotated[list[RemoteProcess], Meta(max_length=MAX_PROCESSES)] = []
    left_out: Count = 0  # sessions that did not fit the receiver's cap
    is_leaving: bool = False  # the sender is about to end
    unsent: Count = 0  # files that cannot be sent
    first_unsent: Name = ""  # one of those, with the cause


Frame = Piece | Removal | Heartbeat


class Position(Struct, frozen=True, array_like=True):
    """How much of a file the other end has."""

    generation: Count
    size: Count = 0
    checksum: Count = 0
    source_size: Count = 0  # what was read to give `size` bytes. The two differ only where lines are masked.
    source_checksum: Count = 0
    stamp: Count = 0  # stands for the source's status when it was last known to be all there; 0: it must be compared


class Holdings(Struct):
    """What the other end has, and wants. A sender starts from this."""

    files: dict[str, Position] = {}
    forgotten: set[str] = set()  # sessions that are not to be sent, as `names.session_of` gives them
    max_bytes: int | None = None
    max_files: int | None = None
    generation: Count = 0  # a new one must be higher, also if the sender's clock has gone back
    piece_bytes: Annotated[int, Meta(ge=1, le=PIECE_BYTES)] = PIECE_BYTES  # less where the carrier needs that


_decoder = msgspec.msgpack.Decoder(Frame)


def encode(frame: Frame) -> bytes:
    return bytes([VERSION]) + msgspec.msgpack.encode(frame)


def decode(message: bytes) -> Frame:
    """Reads what another machine has sent, and refuses anything but a frame of this version."""
    if not 0 < len(message) <= MAX_FRAME_BYTES:
        raise Refusal("it sent a message of the wrong size", "frame")
    if message[0] != VERSION:
        raise Refusal(OTHER_VERSION, "version")
    try:
        frame: Frame = _decoder.decode(memoryview(message)[1:])
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Refusal("it sent a damaged message", "frame") from None
    return frame


def pack(data: bytes) -> bytes:
    return zstd.compress(data)


def unpack(packed: bytes, max_bytes: int = PIECE_BYTES) -> bytes:
    """Undoes `pack`, and refuses what would come to more than `max_bytes`."""
    decompressor = zstd.ZstdDecompressor(options={zstd.DecompressionParameter.window_log_max: _WINDOW_LOG})
    try:
        data = decompressor.decompress(packed, max_bytes + 1)
    except zstd.ZstdError:
        raise Refusal("it sent a damaged piece", "frame") from None
    if len(data) > max_bytes or not decompressor.eof:
        raise Refusal("it sent a piece that is too large or cut off", "frame")
    return data
