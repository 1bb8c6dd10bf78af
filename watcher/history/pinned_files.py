"""Keeps the pinned copy of one file. Bytes are only added at its end, so a kill or a full disk leaves a true start."""

import os
from enum import Enum, auto
from typing import BinaryIO

from watcher.disk.files import open_regular, stat_of

_CHUNK_BYTES = 1 << 20


class Relation(Enum):
    """A relation says how a file stands to its copy."""

    CONTAINS = auto()  # it begins with all of the copy
    SHORTENED = auto()  # it has lost its end, or has only zeros there
    DIVERGED = auto()  # each holds something that the other lacks


def is_up_to_date(path: str, copy: str) -> bool:
    """Tells whether the copy needs no work. A copy bears the time that its file had when the two were last compared."""
    file_stat = stat_of(path)
    copy_stat = stat_of(copy)
    if file_stat is None:
        return True
    if copy_stat is None:
        return False
    return copy_stat.st_mtime_ns == file_stat.st_mtime_ns and copy_stat.st_size >= file_stat.st_size


def mark_up_to_date(copy: str, file_stat: os.stat_result) -> None:
    os.utime(copy, ns=(file_stat.st_mtime_ns, file_stat.st_mtime_ns))


def _has_only_zeros_left(file: BinaryIO) -> bool:
    while chunk := file.read(_CHUNK_BYTES):
        if chunk.strip(b"\0"):
            return False
    return True


def _compare(file: BinaryIO, copy: BinaryIO) -> Relation:
    """Compares two open files. If the file contains the copy, both are left at the offset where the copy ends."""
    while in_copy := copy.read(_CHUNK_BYTES):
        in_file = file.read(len(in_copy))
        if in_file != in_copy:
            if in_copy.startswith(in_file.rstrip(b"\0")) and _has_only_zeros_left(file):
                return Relation.SHORTENED
            return Relation.DIVERGED
    return Relation.CONTAINS


def relation(path: str, copy: str) -> Relation:
    """Compares a file with its copy. A file that is gone has lost everything, and a missing copy holds nothing."""
    if not os.path.exists(copy):
        return Relation.CONTAINS
    try:
        with open_regular(path) as file, open(copy, "rb") as copy_file:
            return _compare(file, copy_file)
    except FileNotFoundError:
        return Relation.SHORTENED


def extend(path: str, copy: str) -> bool:
    """Adds what the file has gained. Gives False, and changes nothing, unless the file begins with all of the copy."""
    os.makedirs(os.path.dirname(copy), exist_ok=True)
    with open_regular(path) as file:
        file_stat = os.fstat(file.fileno())
        with open(copy, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600)) as copy_file:
            copy_file.seek(0)
            if _compare(file, copy_file) is not Relation.CONTAINS:
                return False
            while chunk := file.read(min(_CHUNK_BYTES, max(0, file_stat.st_size - file.tell()))):
                copy_file.write(chunk)
            copy_file.flush()
            os.fsync(copy_file.fileno())
    mark_up_to_date(copy, file_stat)
    return True
