"""The copy of one file. Bytes are only added at its end, so a kill or a full disk leaves a true start."""

import os
from enum import Enum, auto
from typing import BinaryIO

from watcher.disk.files import open_regular, stat_of

_CHUNK_BYTES = 1 << 20


class Relation(Enum):
    """How a file stands to its copy."""

    CONTAINS = auto()  # it begins with all of the copy
    SHORTENED = auto()  # it has lost its end, or has only zeros there
    DIVERGED = auto()  # each holds something that the other lacks


def is_up_to_date(path: str, copy: str) -> bool:
    """A copy bears the time of the file as it was last dealt with."""
    found, kept = stat_of(path), stat_of(copy)
    return not found or bool(kept and kept.st_mtime_ns == found.st_mtime_ns and kept.st_size >= found.st_size)


def mark_as_dealt_with(copy: str, found: os.stat_result) -> None:
    os.utime(copy, ns=(found.st_mtime_ns, found.st_mtime_ns))


def _relation(source: BinaryIO, copy: BinaryIO) -> Relation:
    """Where the source contains the copy, both stand at the end of that afterwards."""
    while kept := copy.read(_CHUNK_BYTES):
        if (found := source.read(len(kept))) != kept:
            has_only_zeros_left = not any(chunk.strip(b"\0") for chunk in iter(lambda: source.read(_CHUNK_BYTES), b""))
            return (
                Relation.SHORTENED
                if kept.startswith(found.rstrip(b"\0")) and has_only_zeros_left
                else Relation.DIVERGED
            )
    return Relation.CONTAINS


def relation(path: str, copy: str) -> Relation:
    """A file that is gone has lost everything, and a copy that is not there holds nothing."""
    if not os.path.exists(copy):
        return Relation.CONTAINS
    try:
        with open_regular(path) as source, open(copy, "rb") as kept:
            return _relation(source, kept)
    except FileNotFoundError:
        return Relation.SHORTENED


def extend(path: str, copy: str) -> bool:
    """Adds what the file has gained. False, with nothing changed, unless the file begins with all of the copy."""
    os.makedirs(os.path.dirname(copy), exist_ok=True)
    with open_regular(path) as source:
        found = os.fstat(source.fileno())
        with open(copy, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as kept:
            kept.seek(0)
            if _relation(source, kept) is not Relation.CONTAINS:
                return False
            while chunk := source.read(min(_CHUNK_BYTES, max(0, found.st_size - source.tell()))):
                kept.write(chunk)
            kept.flush()
            os.fsync(kept.fileno())
    mark_as_dealt_with(copy, found)
    return True
