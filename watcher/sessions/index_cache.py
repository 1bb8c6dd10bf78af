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
from watcher.base.scratch import remove_abandoned, replacing
from watcher.base.state_files import cache_path
from watcher.disk.files import open_regular, stat_of
from watcher.index.packing import pack, unpack
from watcher.sessions.session_reader import Checkpoint

# Less than this is indexed in a moment.
LEAST_BYTES = 32 << 20
_ALL_BYTES, _UNUSED_SECONDS, _LEFT_OVER_SECONDS = 1 << 30, 30 * 86_400, 3600
_FOLDER, _SUFFIX = "indexes", ".index"
_SUM_BYTES = 16
# A card needs the GIL several times on its way, and would wait 5 ms for it each time.
_PAUSE_SECONDS = 0.0001
_DECIDING = ("base", "dialects", "disk", "index", "model", "sessions", "sources", "wire")


class _Overtaken(Exception):
    pass


class _Summing:
    """A file to write to, as long as the index stands still."""

    def __init__(self, file: IO[bytes], is_current: Callable[[], bool]) -> None:
        self._file, self._is_current, self.sum = file, is_current, xxh3_128()

    def write(self, data: bytes) -> None:
        if not self._is_current():
            raise _Overtaken
        self.sum.update(data)
        self._file.write(data)


def _edition() -> bytes:
    """Of the code that decides what an index holds."""
    package = Path(__file__).parents[1]
    files = ((str(path), stat_of(str(path))) for name in _DECIDING for path in sorted((package / name).rglob("*.py")))
    stamps = [(path, found.st_size, found.st_mtime_ns) for path, found in files if found]
    return xxh3_128(ascii((sys.version, msgspec.__version__, stamps)).encode()).digest()


def _path_for(log: str) -> Path:
    return cache_path(_FOLDER) / (xxh3_128(os.fsencode(log)).hexdigest() + _SUFFIX)


def drop_index(log: str) -> None:
    with suppress(OSError):
        _path_for(log).unlink()
    _prune()


def _is_own(found: os.stat_result) -> bool:
    return os.name != "posix" or (found.st_uid == os.geteuid() and not found.st_mode & 0o022)


class IndexCache:
    """Its methods block, but let other threads run at least every few milliseconds."""

    def __init__(self) -> None:
        self._edition = _edition()  # at once: an upgrade may replace the files under a running server
        _prune()

    def load(self, log: str) -> Checkpoint | None:
        with suppress(OSError), BufferedReader(open_regular(str(path := _path_for(log)))) as file:  # type: ignore[type-var]
            expected, edition = file.read(_SUM_BYTES), file.read(_SUM_BYTES)
            if edition == self._edition and _is_own(os.fstat(file.fileno())):
                file.seek(_SUM_BYTES)
                if hashlib.file_digest(file, xxh3_128).digest() == expected:
                    file.seek(2 * _SUM_BYTES)
                    os.utime(path)
                    with uncollected():
                        return cast(Checkpoint, unpack(file))
        return None

    def save(self, log: str, checkpoint: Checkpoint, is_current: Callable[[], bool]) -> bool:
        """The index is not copied, so it may move on meanwhile. False then, and nothing is saved."""
        try:
            cache_path(_FOLDER).mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(_path_for(log)) as file:
                file.seek(_SUM_BYTES)
                (summing := _Summing(file, is_current)).write(self._edition)
                pack(checkpoint.session, checkpoint, cast(IO[bytes], summing), lambda: time.sleep(_PAUSE_SECONDS))
                file.seek(0)
                file.write(summing.sum.digest())
            _prune()
        except OSError:
            pass  # a full disk costs only time
        except Exception:
            if is_current():
                raise
            return False
        return True


def _prune() -> None:
    """The least recently used go first. So does what a killed process was writing."""
    remove_abandoned(cache_path(_FOLDER))
    size, now = 0, time.time()
    with suppress(OSError):
        files = [(path.stat(), path) for path in cache_path(_FOLDER).iterdir()]
        for found, path in sorted(files, key=lambda pair: -pair[0].st_mtime):
            size, age = size + found.st_size, now - found.st_mtime
            if (size > _ALL_BYTES or age > _UNUSED_SECONDS) if path.suffix == _SUFFIX else age > _LEFT_OVER_SECONDS:
                path.unlink()
