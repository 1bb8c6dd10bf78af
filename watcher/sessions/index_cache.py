"""The indexes of large sessions, in the user's cache folder. Any of them may be thrown away at any time.

A file is its checksum, the edition of the code that wrote it, and the packed index. Whether the logs are still those
that were indexed is for `SessionReader.resume` to find out.
"""

import hashlib
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, cast

import msgspec
from xxhash import xxh3_128

from watcher.base.memory import uncollected
from watcher.base.own_code import installed_stamps
from watcher.base.scratch import remove_abandoned, replacing
from watcher.base.state_files import cache_path, make_private_folder
from watcher.disk.files import open_regular
from watcher.index.packing import pack, unpack
from watcher.sessions.session_reader import Checkpoint

# Less than this is indexed in a moment.
LEAST_BYTES = 32 << 20
_ALL_BYTES = 1 << 30
_UNUSED_SECONDS = 30 * 86_400
_LEFT_OVER_SECONDS = 3600
_FOLDER = "indexes"
_SUFFIX = ".index"
# The checksum and the edition each have this length.
_DIGEST_BYTES = 16
# A card needs the GIL several times on its way, and would wait 5 ms for it each time.
_PAUSE_SECONDS = 0.0001


class _IndexChanged(Exception):
    """The index has moved on while it was being saved."""


class _ChecksumWriter:
    """Writes to a file and keeps the checksum of that, for as long as the index stands still."""

    def __init__(self, file: IO[bytes], is_current: Callable[[], bool]) -> None:
        self.checksum = xxh3_128()
        self._file = file
        self._is_current = is_current

    def write(self, data: bytes) -> None:
        if not self._is_current():
            raise _IndexChanged
        self.checksum.update(data)
        self._file.write(data)


def _edition() -> bytes:
    """Gives a digest that changes with any of the program's code, since much of it decides what an index holds."""
    return xxh3_128(ascii((sys.version, msgspec.__version__, sorted(installed_stamps().items()))).encode()).digest()


def _path_for(log: str) -> Path:
    return cache_path(_FOLDER) / (xxh3_128(os.fsencode(log)).hexdigest() + _SUFFIX)


def drop_index(log: str) -> None:
    with suppress(OSError):
        _path_for(log).unlink()
    _prune()


def _is_private(status: os.stat_result) -> bool:
    """Tells whether a file is this user's, and nobody else can write to it."""
    return os.name != "posix" or (status.st_uid == os.geteuid() and not status.st_mode & 0o022)


class IndexCache:
    """Saves and loads indexes. Its methods block, but let other threads run at least every few milliseconds."""

    def __init__(self) -> None:
        self._edition = _edition()  # at once: an upgrade may replace the files under a running server
        _prune()

    def load(self, log: str) -> Checkpoint | None:
        """Gives the saved index of a log, or None unless it is whole and was written by this user and this code."""
        path = _path_for(log)
        with suppress(OSError), BufferedReader(open_regular(str(path))) as file:  # type: ignore[type-var]
            checksum = file.read(_DIGEST_BYTES)
            edition = file.read(_DIGEST_BYTES)
            if edition != self._edition or not _is_private(os.fstat(file.fileno())):
                return None
            file.seek(_DIGEST_BYTES)
            if hashlib.file_digest(file, xxh3_128).digest() != checksum:
                return None
            file.seek(2 * _DIGEST_BYTES)
            os.utime(path)  # so that pruning knows that it was used
            with uncollected():
                return cast(Checkpoint, unpack(file))
        return None

    def save(self, log: str, checkpoint: Checkpoint, is_current: Callable[[], bool]) -> bool:
        """Saves an index, which is not copied first. If it moves on meanwhile, this saves nothing and gives False."""
        try:
            make_private_folder(cache_path(_FOLDER))
            with replacing(_path_for(log)) as file:
                file.seek(_DIGEST_BYTES)
                writer = _ChecksumWriter(file, is_current)
                writer.write(self._edition)
                pack(checkpoint.session, checkpoint, cast(IO[bytes], writer), lambda: time.sleep(_PAUSE_SECONDS))
                file.seek(0)
                file.write(writer.checksum.digest())
            _prune()
        except OSError:
            pass  # a full disk costs only time
        except Exception:
            if is_current():
                raise
            return False
        return True


def _prune() -> None:
    """Removes the least recently used indexes, and what a killed process was writing."""
    remove_abandoned(cache_path(_FOLDER))
    total_bytes = 0
    now = time.time()
    with suppress(OSError):
        statuses = {path: path.stat() for path in cache_path(_FOLDER).iterdir()}
        for path, status in sorted(statuses.items(), key=lambda item: -item[1].st_mtime):
            total_bytes += status.st_size
            age = now - status.st_mtime
            if path.suffix == _SUFFIX:
                is_unwanted = total_bytes > _ALL_BYTES or age > _UNUSED_SECONDS
            else:
                is_unwanted = age > _LEFT_OVER_SECONDS
            if is_unwanted:
                path.unlink()
