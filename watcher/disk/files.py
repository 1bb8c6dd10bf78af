"""Reading files that may be missing, huge, or no regular file at all."""

import errno
import os
import stat
import sys
import time
from codecs import BOM_UTF8
from contextlib import suppress
from operator import attrgetter
from typing import BinaryIO, Protocol

from watcher.base.errors import Refusal
from watcher.base.fields import Json, iso
from watcher.base.windows import open_to_read
from watcher.model.lines import parse_record, scrub

_SMALL_JSON_BYTES = 1 << 20
_HAND_EDITED_BYTES = 32 << 10
# Two changes this close together can share an mtime.
_COARSE_MTIME_MS = 50


class FolderItem(Protocol):
    """As much of `os.DirEntry` as a walk needs."""

    @property
    def name(self) -> str: ...
    @property
    def path(self) -> str: ...
    def is_file(self) -> bool: ...
    def is_dir(self) -> bool: ...


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def now_iso() -> str:
    return iso(now_ms()) or ""


def printable(name: str) -> str:
    """Gives a file's name as text that can be shown and encoded, since the name need not be UTF-8."""
    return scrub(name)


def open_regular(path: str) -> BinaryIO:
    descriptor = open_to_read(path)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise FileNotFoundError(errno.ENOENT, "Not a regular file", path)
    return open(descriptor, "rb", buffering=0)


def is_readable(path: str) -> bool:
    """Tells whether a file can be read, or a folder listed. On Windows `os.access` says so of all that exists."""
    if sys.platform != "win32":
        return os.access(path, os.R_OK)
    try:
        if os.path.isdir(path):
            os.scandir(path).close()
        else:
            os.close(open_to_read(path))
    except OSError:
        return False
    return True


def read_at(path: str, offset: int, length: int) -> bytes:
    """Gives up to `length` bytes from that offset, or none if the file cannot be read."""
    try:
        with open_regular(path) as file:
            file.seek(offset)
            return file.read(length)
    except OSError:
        return b""


def read_small_json(path: str) -> Json:
    return parse_record(read_at(path, 0, _SMALL_JSON_BYTES).removeprefix(BOM_UTF8))


def read_typed_file(path: str) -> str:
    """Gives the text of a small file that a person edits. It is empty if the file is not there."""
    try:
        with open_regular(path) as file:
            data = file.read(_HAND_EDITED_BYTES + 1)
        if len(data) > _HAND_EDITED_BYTES:
            raise Refusal(f"it is larger than {_HAND_EDITED_BYTES >> 10} kB")
        return data.decode("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise Refusal(str(error.strerror)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"line {line}: it is not UTF-8; save it as that") from None


def list_folder(path: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(path) as entries:
            return sorted(entries, key=attrgetter("name"))
    except OSError:
        return []


def names_in(folder: str) -> set[str]:
    """Gives only the names in a folder, in a fraction of the time of `list_folder`."""
    try:
        return set(os.listdir(folder))
    except OSError:
        return set()


def require_listable(folder: str) -> None:
    """Raises OSError for a folder that would only seem to be empty. One that is gone, or is a file, passes."""
    if os.path.isfile(folder):  # on Windows, listing one may fail with another error than those below
        return
    with suppress(FileNotFoundError, NotADirectoryError):
        os.scandir(os.path.join(folder, os.curdir)).close()  # the dot also needs the right to reach its files


def stat_of(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except (OSError, ValueError):
        return None


def is_folder(entry: FolderItem) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a loop of links
        return False


def is_file(entry: FolderItem) -> bool:
    try:
        return entry.is_file()
    except OSError:
        return False


def mtime_of(path: str) -> int:
    """Gives a file's mtime in nanoseconds, or 0 if the file is not there."""
    status = stat_of(path)
    return status.st_mtime_ns if status else 0


def settled_mtime(path: str, listed_at: int) -> int | None:
    """Gives a folder's mtime, or None if that was so fresh at `listed_at` that a further change might not move it."""
    mtime = mtime_of(path)
    is_fresh = listed_at - _COARSE_MTIME_MS < mtime // 1_000_000 <= now_ms() + _COARSE_MTIME_MS
    return None if is_fresh else mtime
