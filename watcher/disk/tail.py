"""Follows one file. Events are only hints: its identity, its size and the bytes already read are the truth."""

import errno
import os
import stat
from typing import BinaryIO, Literal, NamedTuple
from weakref import WeakSet

from msgspec import Struct

from watcher.base.descriptors import most_kept_logs
from watcher.base.pausable import Work
from watcher.disk.checksums import Checksum, unchanged_start
from watcher.disk.decoding import MARK_BYTES, DecodedLog, is_compressed, needs_decoding
from watcher.disk.files import now_ms, open_regular, read_at, stat_of

State = Literal["ok", "rewritten", "missing", "unreadable", "too_large"]

# When the file changes, this much of its start and of the last bytes read must still be what they were.
_HEAD_BYTES = 32 << 10
_LAST_BYTES = 1 << 10
# A write moves the mtime just before the size. Only a new mtime that stays without growth is a rewrite.
_SETTLE_MS = 100
# Two writes this close together can share an mtime, so a file this fresh is looked at once more.
_COARSE_MTIME_MS = 20
# Some file systems keep times to two seconds.
_COARSEST_CLOCK_MS = 2000
_CHUNK_BYTES = 1 << 20
# These logs are kept open. Past their share of the descriptors, logs are opened for each read, like those of subagents.
_open_logs: WeakSet[BinaryIO] = WeakSet()


class _Audit(Struct):
    """An audit is a second pass over the bytes that have been read."""

    offset: int
    end: int
    expected_checksum: Checksum
    checksum: Checksum = Checksum()  # of the bytes that it has passed


class _Touch(NamedTuple):
    """A touch is a new mtime that came without growth."""

    mtime_ns: int
    seen_at: int


def _trusted_stamp(status: os.stat_result, now: int) -> tuple[int, ...] | None:
    """Gives a value that any change to the file changes.

    There is none for a file that is too fresh to tell, nor on Windows, whose ctime is not the time of the last change.
    """
    if os.name != "posix" or now - status.st_ctime_ns // 1_000_000 < _COARSEST_CLOCK_MS:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Tail:
    """A tail reads a file as it grows, and notices when bytes that it has read are no longer there.

    `check` looks at the file, and `read` gives the new bytes. A check compares only the two ends of what was read.
    `audit` compares all of it, a piece at a time, and `confirm` does that at once.
    """

    def __init__(self, path: str, keep_open: bool = False, expects_plain_text: bool = True) -> None:
        """With `keep_open` the file can be read after it is deleted. Windows ignores it, as it would block that."""
        self.path = path
        self.offset = 0  # of the next byte to read
        self.size = 0  # as the last check saw it
        self.arrived = 0  # when it last grew, on this machine's clock
        self.trusts_mtime = False  # the file's mtime is on this clock, and tells when bytes that come late were written
        self._expects_plain_text = expects_plain_text
        self._keep_open = keep_open and os.name == "posix"
        self._file: BinaryIO | None = None

        # These hold what the checks have seen of the file.
        self._identity: tuple[int, int] | None = None  # its device and inode
        self._stamp: tuple[int, ...] | None = None  # while this stays the same, a check need not open the file
        self._first_stamp: tuple[int, ...] | None = None  # from before anything was read or compared
        self._mtime_ns = 0
        self._touch: _Touch | None = None

        # These hold what has been read, for comparing it with the file.
        self._head_length = 0
        self._head_checksum = Checksum()
        self._last_bytes = b""
        self._start_offset = 0
        self._checksum = Checksum()  # of all bytes from the start offset on

        self._is_audit_due = False  # the file was written to after the last audit began
        self._audit: _Audit | None = None
        self._was_missed = False  # the file was away when a card needed it, and that card is blank
        self._fell_short = False  # a read ended before the size that was seen

    def __getstate__(self) -> dict[str, object]:
        """Leaves out what the checks have seen, so that the first check after `resume` is that of a new tail."""
        unset = dict.fromkeys(("_file", "_identity", "_stamp", "_touch", "_audit"))
        return vars(self) | unset | {"_is_audit_due": False}

    def resume(self) -> Work[bool]:
        """Tells whether the file still begins with all that was read. An untouched file is not compared."""
        status = stat_of(self.path)
        now = now_ms()
        if status is None or (status.st_size <= self.size and status.st_mtime_ns != self._mtime_ns):
            return False
        stamp = _trusted_stamp(status, now)
        self._is_audit_due = self.offset > 0 and (stamp is None or stamp != self._first_stamp)
        while self.needs_audit:
            if not self.audit(_CHUNK_BYTES):
                return False
            yield
        state = self.check(now_ms())
        self._first_stamp = stamp
        # A write during the audit may have changed bytes that it had already passed.
        self._is_audit_due = self.size != status.st_size or self._mtime_ns != status.st_mtime_ns
        return state == "ok"

    def skip_to(self, offset: int) -> None:
        """Starts reading at that offset. The head of the file is still watched for a rewrite."""
        head = self.fetch(0, min(offset, _HEAD_BYTES))
        self._head_length = len(head)
        self._head_checksum = Checksum().plus(head)
        self.offset = self._start_offset = offset

    def check(self, now: int) -> State:
        """Takes the file's present size, and tells whether reading can go on."""
        try:
            status = os.stat(self.path)
            if not stat.S_ISREG(status.st_mode):
                return "missing"
            if self._identity not in (None, (status.st_dev, status.st_ino)):
                return "rewritten"
            stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if stamp == self._stamp and not (self._touch or self._was_missed):
                return "ok"
            if self.offset < MARK_BYTES and self._has_come_to_need_decoding():
                return "rewritten"
            if status.st_size < self.offset or not self._are_ends_intact() or self._was_missed:
                return "rewritten"
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError:
            return "unreadable"
        modified_ms = status.st_mtime_ns // 1_000_000
        if self._identity is None:
            self._identity = status.st_dev, status.st_ino
            self.arrived = min(now, modified_ms)
            self._first_stamp = _trusted_stamp(status, now)
        elif self._changed_in_the_middle(status, now):
            return "rewritten"
        elif status.st_size > self.size:
            self.arrived = min(now, modified_ms) if self.trusts_mtime else now
        if self._has_middle:
            self._is_audit_due = True
        self.size = status.st_size
        self._mtime_ns = status.st_mtime_ns
        self._stamp = None if abs(now - modified_ms) < _COARSE_MTIME_MS else stamp
        return "ok"

    def _has_come_to_need_decoding(self) -> bool:
        """A file that was empty may turn out to need decoding, for which its reader starts again."""
        return self._expects_plain_text and needs_decoding(read_at(self.path, 0, MARK_BYTES))

    @property
    def stored_size(self) -> int:
        """Gives how many bytes have been read of the file as it lies on disk."""
        return self.offset

    @property
    def _has_middle(self) -> bool:
        """Tells whether some of the bytes that were read lie between the two ends that a check compares."""
        return self.offset > self._head_length + len(self._last_bytes)

    @property
    def needs_audit(self) -> bool:
        return self._is_audit_due or self._audit is not None

    def audit(self, most_bytes: int) -> int | None:
        """Compares the next piece of what was read with the file, since an append can hide an edit in the middle.

        It gives the number of bytes compared, or None if it has found an edit.
        """
        if self._audit is None:
            self._audit = _Audit(self._start_offset, self.offset, self._checksum)
        audit = self._audit
        if audit.offset == self._start_offset:
            self._is_audit_due = False
        data = self.fetch(audit.offset, min(most_bytes, audit.end - audit.offset))
        audit.offset += len(data)
        audit.checksum = audit.checksum.plus(data)
        is_complete = audit.offset == audit.end
        if is_complete or not data:  # the next check tells why there is no data
            self._audit = None
        if is_complete and audit.checksum != audit.expected_checksum:
            return None
        return len(data)

    @property
    def has_missed(self) -> bool:
        """Tells whether some bytes were not there when they were needed."""
        return self._was_missed or self._fell_short

    def confirm(self) -> State:
        """Tells whether all that was read is still there, and was whenever needed. It reads the whole file."""
        try:
            with open_regular(self.path) as file:
                is_same = unchanged_start(file, self.offset, self._checksum.value) is not None
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except OSError:
            return "unreadable"
        return "ok" if is_same and not self.has_missed else "rewritten"

    def _changed_in_the_middle(self, status: os.stat_result, now: int) -> bool:
        """Tells from the mtime, and so sooner than an audit, whether bytes between the two ends have been rewritten."""
        touch = self._touch
        if touch is None:
            if self._has_middle and status.st_size == self.size and status.st_mtime_ns != self._mtime_ns:
                self._touch = _Touch(status.st_mtime_ns, now)
            return False
        if status.st_size == self.size:
            return status.st_mtime_ns != touch.mtime_ns or now - touch.seen_at >= _SETTLE_MS
        # The growth has followed, perhaps with more appends. If an edit came before them, the audit finds it.
        self._touch = None
        return False

    def _are_ends_intact(self) -> bool:
        """Compares both ends of what was read with the file, which then stays open if that is wanted."""
        file = open_regular(self.path)
        try:
            head = file.read(self._head_length)
            file.seek(self.offset - len(self._last_bytes))
            has_same_head = Checksum().plus(head) == self._head_checksum
            return has_same_head and file.read(len(self._last_bytes)) == self._last_bytes
        finally:
            if self._keep_open and not self._file and len(_open_logs) < most_kept_logs():
                self._file = file
                _open_logs.add(file)
            else:
                file.close()

    def read(self, most_bytes: int) -> bytes:
        """Gives the next of the bytes that the last check saw."""
        data = self.fetch(self.offset, min(most_bytes, self.size - self.offset))
        if not data:
            if self.offset < self.size:
                self._fell_short = True
            self.size = self.offset
            self._stamp = None
        if self.offset == self._head_length and self._head_length < _HEAD_BYTES:
            more_head = data[: _HEAD_BYTES - self.offset]
            self._head_length += len(more_head)
            self._head_checksum = self._head_checksum.plus(more_head)
        self._last_bytes = (self._last_bytes + data[-_LAST_BYTES:])[-_LAST_BYTES:]
        self._checksum = self._checksum.plus(data)
        self.offset += len(data)
        return data

    def fetch(self, offset: int, length: int) -> bytes:
        """Gives bytes from anywhere in the file, without moving on. It gives fewer if they are not there."""
        if self._file is None:
            data = read_at(self.path, offset, length)
            if len(data) < length and offset + length <= self.offset:
                self._was_missed = True
            return data
        try:
            return os.pread(self._file.fileno(), length, offset)
        except OSError:
            return b""

    def close(self) -> None:
        if self._file:
            self._file.close()
            _open_logs.discard(self._file)
        self._file = None
        self._keep_open = False


class DecodedTail(Tail):
    """Follows a log that is compressed or in UTF-16. Its offsets and its size are those of the plain form."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._stored = Tail(path, expects_plain_text=False)  # follows the file as it is on disk, to notice rewrites
        self._decoded = DecodedLog(path)
        self._fault: State = "ok"

    def check(self, now: int) -> State:
        stored = self._stored
        if stored.path != self.path:
            return "rewritten"
        state = stored.check(now)
        self.arrived = max(self.arrived, stored.arrived)
        if state != "ok":
            return state
        if stored.offset == stored.size:
            return self._fault
        if stored.offset and is_compressed(stored.fetch(0, MARK_BYTES)):
            return "rewritten"
        while stored.offset < stored.size:
            stored.read(_CHUNK_BYTES)
        try:
            self._decoded.catch_up()
            self.size = self._decoded.size
        except OSError as error:
            self._fault = "too_large" if error.errno == errno.EFBIG else "unreadable"
        return self._fault

    @property
    def stored_size(self) -> int:
        return self._stored.offset

    @property
    def needs_audit(self) -> bool:
        return self._stored.needs_audit

    def audit(self, most_bytes: int) -> int | None:
        return self._stored.audit(most_bytes)

    def confirm(self) -> State:
        return self._stored.confirm()

    def fetch(self, offset: int, length: int) -> bytes:
        self._decoded.file.seek(offset)
        return self._decoded.file.read(length)


def tail_of(path: str, keep_open: bool = False) -> Tail:
    """Gives the kind of tail that the file's first bytes call for."""
    if needs_decoding(read_at(path, 0, MARK_BYTES)):
        return DecodedTail(path)
    return Tail(path, keep_open)
