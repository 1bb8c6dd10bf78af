"""Follows one file. Events are only hints: its identity, its size and the bytes already read are the truth."""

import os
import stat
import zlib
from typing import BinaryIO, Literal
from weakref import WeakSet

from msgspec import Struct

from watcher.base.descriptors import most_kept_logs
from watcher.base.pausable import Work
from watcher.disk.files import now_ms, open_regular, read_at, stat_of

State = Literal["ok", "rewritten", "missing", "unreadable"]

# When the file changes, this much of its start and of the last bytes read must still be what they were.
_HEAD_BYTES, _LAST_BYTES = 32 << 10, 1 << 10
# A write moves the mtime just before the size. Only a new mtime that stays without growth is a rewrite.
_SETTLE_MS = 100
# Two writes this close together can share an mtime, so a file this fresh is looked at once more.
_COARSE_MTIME_MS = 20
# Some file systems keep times to two seconds.
_COARSEST_CLOCK_MS = 2000
_CONFIRM_BYTES = 1 << 20
# Past their share of the descriptors, logs are opened for each read, like those of subagents.
_kept: WeakSet[BinaryIO] = WeakSet()


class _Audit(Struct):
    """A second pass over the bytes that have been read."""

    offset: int
    end: int
    expected: int
    found: int = 0


def _whole_stamp(found: os.stat_result, now: int) -> tuple[int, ...] | None:
    """What any change to a file changes. None if it is too fresh to tell, and on Windows, which has no such ctime."""
    is_telling = os.name == "posix" and now - found.st_ctime_ns // 1_000_000 >= _COARSEST_CLOCK_MS
    return (found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if is_telling else None


class Tail:
    def __init__(self, path: str, keep_open: bool = False) -> None:
        """`keep_open`: its cards stay readable after it is deleted. Not on Windows, where that blocks the deleting."""
        self.path = path
        self.offset = self.size = 0
        self.arrived = 0  # when it last grew, on this machine's clock
        self._keep_open = keep_open and os.name == "posix"
        self._file: BinaryIO | None = None
        self._identity: tuple[int, int] | None = None
        self._stamp: tuple[int, int, int] | None = None
        self._mtime = 0
        self._touched: tuple[int, int] | None = None  # an mtime that came without growth, and when
        self._head_length = self._head_sum = 0
        self._last = b""
        self._start = self._sum = 0  # of all that has been read
        self._doubted = False  # it was written to after the last audit began
        self._audit: _Audit | None = None
        self._was_missed = False  # it was away when a card needed it, and that card is blank
        self._fell_short = False  # a read ended before the size that was seen
        self._first_stamp: tuple[int, ...] | None = None  # from before anything was read or compared

    def __getstate__(self) -> dict[str, object]:
        """To be resumed, when its first check is that of a new tail."""
        unset = dict.fromkeys(("_file", "_identity", "_stamp", "_touched", "_audit"))
        return vars(self) | unset | {"_doubted": False}

    def resume(self) -> Work[bool]:
        """Whether the file still begins with all that was read from it. Unless it is untouched, that is compared."""
        found, now = stat_of(self.path), now_ms()
        if found is None or (found.st_size <= self.size and found.st_mtime_ns != self._mtime):
            return False
        stamp = _whole_stamp(found, now)
        self._doubted = self.offset > 0 and (stamp is None or stamp != self._first_stamp)
        while self.needs_audit:
            if not self.audit(_CONFIRM_BYTES):
                return False
            yield
        state = self.check(now_ms())
        # A write during the comparison may have been behind it.
        self._first_stamp, self._doubted = stamp, (self.size, self._mtime) != (found.st_size, found.st_mtime_ns)
        return state == "ok"

    def skip_to(self, offset: int) -> None:
        head = self.fetch(0, min(offset, _HEAD_BYTES))
        self.offset, self._head_length, self._head_sum = offset, len(head), zlib.crc32(head)
        self._start = offset

    def check(self, now: int) -> State:
        try:
            found = os.stat(self.path)
            if not stat.S_ISREG(found.st_mode):
                return "missing"
            if self._identity not in (None, (found.st_dev, found.st_ino)):
                return "rewritten"
            stamp = found.st_size, found.st_mtime_ns, found.st_ctime_ns
            if stamp == self._stamp and not (self._touched or self._was_missed):
                return "ok"
            if found.st_size < self.offset or not self._is_intact() or self._was_missed:
                return "rewritten"
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError:
            return "unreadable"
        modified = found.st_mtime_ns // 1_000_000
        if self._identity is None:
            self._identity, self.arrived = (found.st_dev, found.st_ino), min(now, modified)
            self._first_stamp = _whole_stamp(found, now)
        elif self._changed_in_the_middle(found, now):
            return "rewritten"
        elif found.st_size > self.size:
            self.arrived = now
        self._doubted |= self._has_middle
        self.size, self._mtime = found.st_size, found.st_mtime_ns
        self._stamp = None if abs(now - modified) < _COARSE_MTIME_MS else stamp
        return "ok"

    @property
    def _has_middle(self) -> bool:
        return self.offset > self._head_length + len(self._last)

    @property
    def needs_audit(self) -> bool:
        return self._doubted or self._audit is not None

    def audit(self, most: int) -> int | None:
        """An append can hide an edit between the checked ends. Returns the bytes compared, or None on finding one."""
        audit = self._audit = self._audit or _Audit(self._start, self.offset, self._sum)
        if audit.offset == self._start:
            self._doubted = False
        data = self.fetch(audit.offset, min(most, audit.end - audit.offset))
        audit.offset, audit.found = audit.offset + len(data), zlib.crc32(data, audit.found)
        if audit.offset == audit.end or not data:  # the next check tells why there is none
            self._audit = None
        return None if audit.offset == audit.end and audit.found != audit.expected else len(data)

    @property
    def has_missed(self) -> bool:
        """Some bytes were not there when they were needed."""
        return self._was_missed or self._fell_short

    def confirm(self) -> State:
        """Whether all that was read is still there, and was whenever it was needed. It reads the whole file."""
        found = offset = 0
        try:
            with open_regular(self.path) as file:
                while offset < self.offset and (data := file.read(min(_CONFIRM_BYTES, self.offset - offset))):
                    found, offset = zlib.crc32(data, found), offset + len(data)
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError:
            return "unreadable"
        is_same = (found, offset) == (self._sum, self.offset)
        return "ok" if is_same and not self.has_missed else "rewritten"

    def _changed_in_the_middle(self, found: os.stat_result, now: int) -> bool:
        """Between the two checked ends, the mtime can tell at once."""
        if touched := self._touched:
            if found.st_mtime_ns != touched[0] or found.st_size == self.size:
                return found.st_mtime_ns != touched[0] or now - touched[1] >= _SETTLE_MS
            self._touched = None
        elif self._has_middle and found.st_size == self.size and found.st_mtime_ns != self._mtime:
            self._touched = found.st_mtime_ns, now
        return False

    def _is_intact(self) -> bool:
        file = open_regular(self.path)
        try:
            head = file.read(self._head_length)
            file.seek(self.offset - len(self._last))
            return zlib.crc32(head) == self._head_sum and file.read(len(self._last)) == self._last
        finally:
            if self._keep_open and not self._file and len(_kept) < most_kept_logs():
                self._file = file
                _kept.add(file)
            else:
                file.close()

    def read(self, most: int) -> bytes:
        """The next of the bytes that the last check saw."""
        data = self.fetch(self.offset, min(most, self.size - self.offset))
        if not data:
            self._fell_short |= self.offset < self.size
            self.size, self._stamp = self.offset, None
        if self.offset == self._head_length < _HEAD_BYTES:
            more = data[: _HEAD_BYTES - self.offset]
            self._head_length, self._head_sum = self.offset + len(more), zlib.crc32(more, self._head_sum)
        self._last = (self._last + data[-_LAST_BYTES:])[-_LAST_BYTES:]
        self.offset, self._sum = self.offset + len(data), zlib.crc32(data, self._sum)
        return data

    def fetch(self, offset: int, length: int) -> bytes:
        if self._file is None:
            data = read_at(self.path, offset, length)
            self._was_missed |= len(data) < length and offset + length <= self.offset
            return data
        try:
            return os.pread(self._file.fileno(), length, offset)
        except OSError:
            return b""

    def close(self) -> None:
        if self._file:
            self._file.close()
            _kept.discard(self._file)
        self._file, self._keep_open = None, False
