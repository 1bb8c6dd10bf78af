"""Turns what is no growing file of JSON lines, such as a database, into logs in a folder of our own.

Any number of processes may update one mirror. Each takes the session's lock, sees which records its log has, and adds
the others. So the log is its own bookmark, and a kill costs at most a torn line, which the next writer cuts off.
"""

import logging
import math
import os
import re
import shutil
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import orjson
from msgspec import Struct

from watcher.base.bounded import put_newest
from watcher.base.days import DAY_MS
from watcher.base.digests import digest
from watcher.base.errors import Refusal
from watcher.base.fields import Json, as_object, as_time
from watcher.base.state_files import StateFile, make_private_folder, open_private
from watcher.disk.files import now_ms, printable, require_listable
from watcher.model.preview import one_line
from watcher.storage.mirrors import is_barred, log_names_in, mirror_of, remove_log, session_lock, state_of

# A session that has changed this lately may be at work, so it is mirrored even when there is no time to spare.
RECENT_MS = DAY_MS
_SUFFIX = ".jsonl"
_MAX_RECORD_BYTES = 16 << 20
_LEAST_FREE_BYTES = 256 << 20
_MAX_REMEMBERED_LOGS = 64
_SECONDS_BETWEEN_SAVES = 5
_SECONDS_AFTER_FAILURE = 2
# Listing an original that changes all the time takes at most this share of a core.
_PLANNING_SHARE = 0.1
_MANY_LOGS = 300
# A record that is older than this when it is mirrored was not seen live, so its log gets the record's time.
_LIVE_MS = 5000
_KEY = re.compile(rb'\{"key":("(?:[^"\\]|\\.){0,4000}")')

log = logging.getLogger("watcher")


class MirroredLog(Struct, frozen=True):
    """Describes one log that a mirror should have."""

    name: str  # STEM.jsonl, or for a subagent STEM/OTHER.jsonl, made with `safe_name`
    session_id: str  # for a subagent's log, that of the session that it belongs to
    revision: str  # differs whenever the original may have more to add
    changed: int  # about when the original last changed, in milliseconds


class _Written(Struct):
    """Holds the keys of the records in a log, up to an offset."""

    inode: int
    offset: int = 0
    keys: set[str] = set()

    def catch_up(self, file: BinaryIO) -> None:
        """Reads what other processes have added, and cuts off a line that a killed one has left unfinished."""
        file.seek(self.offset)
        for line in file:
            if not line.endswith(b"\n"):
                file.truncate(self.offset)
                break
            self.offset += len(line)
            if match := _KEY.match(line):
                with suppress(ValueError):
                    self.keys.add(orjson.loads(match[1]))


class Mirror(ABC):
    """Keeps the logs of one original, which is a file or a folder, in `mirror_of` that original."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.folder = mirror_of(original)
        self._state_file = StateFile(Path(state_of(original)), is_disposable=True)
        self._stamp: str | None = None  # of the original, when all of it had last been mirrored
        self._revisions: Json = {}  # the digest of each log's last, by its name
        self.memory: Json = {}  # a subclass may note here what it must know in a later run
        self._has_loaded = self._is_unsaved = self._is_plan_put_off = False
        self._backlog: list[MirroredLog] = []  # the newest last
        self._written: dict[str, _Written] = {}
        self._save_at = self._retry_at = self._plan_at = 0.0
        self.failure = ""  # why an update last failed

    @abstractmethod
    def stamp(self) -> str:
        """Gives a text that differs whenever the original may have changed. It is asked many times a second."""

    @abstractmethod
    def logs(self) -> Iterable[MirroredLog]:
        """Lists all logs that there should be. Any other is removed, unless it ends by raising OSError."""

    @abstractmethod
    def records(self, wanted: MirroredLog, written: Set[str]) -> Iterable[Json]:
        """Gives a log's records in order. Each has a `key` that is unique in it, and may have a `time`.

        One whose key is among the `written` is left out, so it need not be read. It may raise OSError.
        """

    def logs_at_work(self) -> Iterable[MirroredLog]:
        """Gives at little cost those of the last `logs` that are the likeliest to have grown since."""
        return ()

    def release(self) -> None:  # noqa: B027 (it is optional)
        """Closes whatever an update has opened of the original."""

    def is_due(self) -> bool:
        """Tells at little cost whether `update` has anything to do."""
        now = time.monotonic()
        has_work = bool(self._backlog) or (self._is_unsaved and now > self._save_at)
        has_work = has_work or (self._is_plan_put_off and now >= self._plan_at)
        return now >= self._retry_at and (has_work or self.stamp() != self._stamp)

    def update(self, spare_seconds: float, is_polling: bool = False) -> list[str]:
        """Mirrors what has changed, and gives the paths that were touched. It waits for the disk and for locks.

        Sessions that are not recent get only the spare time, and the next call goes on with them. For a caller that
        `is_polling`, a large original is listed only now and then. In between, only the logs at work are read.
        """
        touched: list[str] = []
        deadline = time.monotonic() + spare_seconds
        # The original's writer may just have been in the way, so a failure counts only the second time.
        failure = self._attempt(deadline, is_polling, touched) and self._attempt(deadline, False, touched)
        if failure:
            self._retry_at = time.monotonic() + _SECONDS_AFTER_FAILURE
            if failure != self.failure:
                self.failure = failure
                log.warning("cannot follow %s: %s", one_line(printable(self.original), 1000), one_line(failure))
        return touched

    def _attempt(self, deadline: float, is_polling: bool, touched: list[str]) -> str:
        """Does all that it can, and gives the words of the first failure, if there is one."""
        errors: list[Exception] = []
        with noting(errors):
            self._load_state()
            stamp = self.stamp()
            has_changed, self._stamp = stamp != self._stamp, stamp
            if is_polling and time.monotonic() < self._plan_at:
                if has_changed:
                    self._is_plan_put_off = True
                    self._backlog += self.logs_at_work()
            elif has_changed or self._is_plan_put_off:
                began = time.thread_time()
                self._is_plan_put_off = False
                self._plan(touched, errors)
                self._plan_at = time.monotonic() + (time.thread_time() - began) / _PLANNING_SHARE
        if len(self._backlog) > _MANY_LOGS and deadline == math.inf and sys.stderr.isatty():
            place = one_line(printable(self.original), 1000)
            log.warning("reading %d sessions of %s, which is done only once", len(self._backlog), place)
        oldest_recent = now_ms() - RECENT_MS
        while self._backlog and (self._backlog[-1].changed > oldest_recent or time.monotonic() < deadline):
            wanted = self._backlog.pop()
            path = os.path.join(self.folder, wanted.name)
            with noting(errors), session_lock(wanted.session_id):
                if not is_barred(wanted.session_id) and self._extend(path, wanted):
                    touched.append(path)
                self._revisions[wanted.name] = digest(wanted.revision)
                self._is_unsaved = True
        self.release()
        with noting(errors):
            self._save_state()
        if not errors:
            return ""
        self._stamp = None
        return printable(getattr(errors[0], "strerror", None) or str(errors[0]))

    def _load_state(self) -> None:
        if not self._has_loaded:
            state = self._state_file.read()
            self._revisions, self.memory = as_object(state.get("revisions")), as_object(state.get("memory"))
            self._has_loaded = True

    def _save_state(self) -> None:
        """The state only saves work and names the original, so it may lag."""
        if self._is_unsaved and time.monotonic() > self._save_at:
            self._save_at = time.monotonic() + _SECONDS_BETWEEN_SAVES
            self._is_unsaved = False
            state = {"original": printable(self.original), "revisions": self._revisions, "memory": self.memory}
            self._state_file.write(state)

    def _plan(self, touched: list[str], errors: list[Exception]) -> None:
        """Removes the logs of sessions that are gone, and lists those that need work."""
        # The folder is listed first, or a log that another process has just added would seem to be gone.
        present = log_names_in(self.folder)
        revisions = self._revisions
        wanted: dict[str, MirroredLog] = {}
        with noting(errors):
            for one in self.logs():
                wanted[one.name] = one
            require_listable(self.original)
            for name in (present | revisions.keys()) - wanted.keys():
                path = os.path.normpath(os.path.join(self.folder, name))
                if path.startswith(self.folder + os.sep):
                    remove_log(path)
                    touched.append(path)
                revisions.pop(name, None)
                self._is_unsaved = True
        due = (
            one
            for name, one in wanted.items()
            if revisions.get(name) != digest(one.revision) or _main_log(name) not in present
        )
        self._backlog = sorted((one for one in due if not is_barred(one.session_id)), key=lambda one: one.changed)

    def _extend(self, path: str, wanted: MirroredLog) -> bool:
        """Adds the records that a log lacks, and tells whether it is longer than this process last saw it."""
        make_private_folder(os.path.dirname(path))
        with open(path, "a+b", opener=open_private) as file:
            status = os.fstat(file.fileno())
            # It is put back only after success, since a failure leaves unknown how much was written.
            written = self._written.pop(path, None)
            if written is None or written.inode != status.st_ino or written.offset > status.st_size:
                written = _Written(status.st_ino)
            known_bytes = written.offset
            written.catch_up(file)
            latest = self._append(file, written, self.records(wanted, written.keys))
        if latest is not None and latest < now_ms() - _LIVE_MS:
            # The time never goes back, since readers take a log with an older one for read.
            mtime_ns = max(latest * 1_000_000, status.st_mtime_ns + 1000 if status.st_size else 0)
            os.utime(path, ns=(mtime_ns, mtime_ns))
        put_newest(self._written, path, written, _MAX_REMEMBERED_LOGS)
        return written.offset > known_bytes

    def _append(self, file: BinaryIO, written: _Written, records: Iterable[Json]) -> int | None:
        """Gives the latest time among the records that were added, if any has one."""
        latest = None
        has_room = False
        for record in records:
            if record["key"] in written.keys:
                continue
            has_room = has_room or shutil.disk_usage(self.folder).free > _LEAST_FREE_BYTES
            if not has_room:
                raise OSError("the disk is nearly full")
            written.offset += file.write(_line(record))
            written.keys.add(record["key"])
            if moment := as_time(record.get("time")):
                latest = max(latest or 0, moment)
        return latest


def _line(record: Json) -> bytes:
    """Gives a record's line, which begins with its key. One that cannot be held is replaced by a note of that."""
    with suppress(TypeError):  # it is nested too deeply
        line = orjson.dumps({"key": record["key"], **record}, option=orjson.OPT_APPEND_NEWLINE)
        if len(line) <= _MAX_RECORD_BYTES:
            return line
    return orjson.dumps({"key": record["key"], "type": "too_large"}, option=orjson.OPT_APPEND_NEWLINE)


@contextmanager
def noting(errors: list[Exception]) -> Iterator[None]:
    """Adds a failure to the list in place of raising it, so that it does not keep other work from being done."""
    try:
        yield
    except (OSError, Refusal) as error:
        errors.append(error)


def _main_log(name: str) -> str:
    stem, is_of_subagent, _ = name.partition(os.sep)
    return stem + _SUFFIX if is_of_subagent else name
