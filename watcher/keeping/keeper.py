"""Keeps the sessions below some roots, in rounds. A server's process and `watcher keep` each have one keeper."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct

from watcher.base.days import DAY_MS, HOUR_MS
from watcher.base.errors import Refusal
from watcher.disk.files import now_ms
from watcher.keeping.cap import Cap, room_on_disk
from watcher.keeping.files import NoRoom, Room, compressed_share
from watcher.keeping.marks import Records, is_pinned, record_of, revision, write_record
from watcher.keeping.pins import copy_failure
from watcher.keeping.policy import Policy
from watcher.keeping.removing import remove_copy
from watcher.keeping.session_files import unkept_bytes
from watcher.keeping.updating import SessionCopy, join_pieces
from watcher.keeping.writing import as_the_one_writer
from watcher.sessions.catalog import Catalog
from watcher.sessions.kept_rows import read_about
from watcher.sources.source import Entry
from watcher.storage.kept import copy_of, plain_place
from watcher.storage.kept_records import About, Record

# A log needs room from this long before it expires, which leaves time for the seven days' notice of a last copy.
_EXPIRING_MS = 14 * DAY_MS
# Nothing seems to delete a log that has outlived its time by this much, so no last copy goes for its sake.
_OVERDUE_MS = 30 * DAY_MS
# A copy that did not fit is taken to need at least this much more than there was.
_MORE_THAN_TRIED = 1.25
# A session that has been quiet for this long is compressed once more, if its copy was added to.
_QUIET_MS = HOUR_MS


class Job(Struct):
    """A session whose copy is missing or behind."""

    entry: Entry
    record: Record | None
    unkept_bytes: int
    is_pinned: bool
    is_expiring: bool
    expected_bytes: float = 0  # that the copy will grow by, once there has been no room for it

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Pinned sessions come first, then those that expire soonest, and then the newest."""
        modified = self.entry.stamp.mtime_ns
        return not self.is_pinned, not self.is_expiring, modified if self.is_expiring else -modified


class Keeper:
    def __init__(self, catalog: Catalog, is_forgotten: Callable[[Entry], bool], warn: Callable[[str], None]) -> None:
        self.records = Records(warn)
        self.without_room: dict[str, Job] = {}  # by log
        self.is_disk_full = False  # it is the disk, and not the cap, that last had no room
        self.has_dropped = False  # the last round removed a last copy
        self.has_new_session = False  # it made an earlier version, which the catalog lacks
        self.revision: int | None = None  # of the copies, when `records` was last known to be right
        self._catalog = catalog
        self._is_forgotten = is_forgotten
        self._warn = warn

    def round(self, policy: Policy | None, only: Collection[Entry] | None = None) -> Iterator[float]:
        """Brings all copies up to date, or `only` some, and yields the share that is done.

        Without a policy it serves only the pins, and removes nothing. One round with a policy may run at a time.
        """
        self.has_new_session = False
        if only is None or revision() != self.revision:
            self.records.load()
        if only is None:
            self.without_room = {}
        cap = Cap(policy.cap if policy else 0, self.records, self._catalog)
        entries = self._catalog.entries.values() if only is None else only
        jobs = sorted(filter(None, (self._job(entry, policy, cap) for entry in entries)), key=lambda job: job.rank)
        pinned = [job for job in jobs if job.is_pinned or job.entry.is_kept]
        for job in pinned:
            self._keep(job, policy, Room())
            yield 0
        if policy:
            others = [job for job in jobs if not (job.is_pinned or job.entry.is_kept)]
            yield from self._keep_within_cap(others, policy, cap)
        if only is None:
            self._join_quiet_copies()
        self.has_dropped = cap.has_dropped
        self.revision = revision()

    def _job(self, entry: Entry, policy: Policy | None, cap: Cap) -> Job | None:
        """Gives what is to be copied of a session, if anything. It removes a spare copy that is no longer wanted."""
        record = self.records.of(entry)
        has_pin = is_pinned(entry.place) or bool(record and is_pinned(record.log))
        if not has_pin:
            if policy is None:
                return None
            if record and not policy.covers(record.about, record.log):
                if not entry.is_kept:
                    cap.remove_spare(record.log)
                return None
            is_off = policy.off_because or entry.key.program in policy.off_for or entry.key.machine
            is_wanted = not is_off and entry.stamp.size > 0 and not self._is_forgotten(entry)
            if not (is_wanted or entry.is_kept):
                return None
        if record and record.is_for_pin and policy and policy.covers(record.about, record.log):
            self._adopt(record.log)
        size = unkept_bytes(entry, record)
        if not size:
            return None
        is_expiring = policy is not None and self._is_expiring(entry, policy)
        return Job(entry, record, size, has_pin, is_expiring)

    def _adopt(self, log: str) -> None:
        """Notes that keeping wants a copy that a pin has made, so that it outlasts the pin."""
        with as_the_one_writer("cannot write a kept copy's record"):
            if record := record_of(log):
                record.is_for_pin = False
                write_record(record)
                self.records.put(record)

    def _keep_within_cap(self, jobs: list[Job], policy: Policy, cap: Cap) -> Iterator[float]:
        """Copies what fits. The logs that expire soon get room first, and the others get what is left over."""
        urgent = [job for job in jobs if job.is_expiring]
        room = cap.room()
        for number, job in enumerate(urgent):
            self._keep_or_wait(job, policy, room)
            yield number / len(jobs)
        cap.make_room(self._needed_bytes(policy), partial(self._expiring_logs, policy))
        room = cap.room()
        for job in [job for job in self.without_room.values() if job.is_expiring]:
            if job.expected_bytes <= room.under_cap:
                self._keep_or_wait(job, policy, room)
        room.under_cap -= self._needed_bytes(policy)
        for number, job in enumerate(jobs[len(urgent) :], len(urgent)):
            self._keep_or_wait(job, policy, room)
            yield number / len(jobs)

    def _expiring_logs(self, policy: Policy) -> set[str]:
        entries = self._catalog.entries.values()
        return {plain_place(entry.place) for entry in entries if self._is_expiring(entry, policy)}

    def _is_expiring(self, entry: Entry, policy: Policy) -> bool:
        """A desktop app's logs may have a period of their own. The log is read only where that makes a difference."""
        in_terminal, in_desktop = _is_near(policy.expiry(entry, "terminal")), _is_near(policy.expiry(entry, "desktop"))
        if in_terminal == in_desktop:
            return in_terminal
        record = self.records.of(entry)
        about = record.about if record else read_about(self._catalog, entry)
        return in_desktop if about.front_end == "desktop" else in_terminal

    def _keep_or_wait(self, job: Job, policy: Policy, room: Room) -> None:
        if self._keep(job, policy, room):
            self.without_room.pop(job.entry.place, None)
            return
        self.without_room[job.entry.place] = job
        self.is_disk_full = room.on_disk < room.under_cap
        if job.is_expiring:
            tried = min(room.under_cap, room.on_disk)
            job.expected_bytes = max(job.unkept_bytes * compressed_share(job.entry.path), _MORE_THAN_TRIED * tried)

    def _needed_bytes(self, policy: Policy) -> float:
        """Gives the room that expiring logs wait for. Nothing is given up for what would not fit even then."""
        waiting = [job.expected_bytes for job in self.without_room.values() if job.is_expiring]
        if not waiting or room_on_disk() < min(waiting):
            return 0
        pinned_bytes = sum(record.stored_bytes for log, record in self.records.by_log.items() if is_pinned(log))
        return sum(size for size in waiting if size <= policy.cap - pinned_bytes)

    def _keep(self, job: Job, policy: Policy | None, room: Room) -> bool:
        """Brings one copy up to date if it is wanted. Gives False if there was no room for it."""
        entry = job.entry
        about = read_about(self._catalog, entry)
        is_covered = policy is not None and policy.covers(about, job.entry.place)
        if not (is_covered or job.is_pinned or entry.is_kept):
            if job.record and policy:  # its project has only now become known
                Cap(policy.cap, self.records, self._catalog).remove_spare(job.record.log)
            return True
        if not (job.is_pinned or entry.is_kept):
            room.on_disk = room_on_disk()  # other programs write meanwhile
        if room.under_cap <= 0 or room.on_disk <= 0:
            return False
        try:
            with as_the_one_writer(copy_failure(entry)):
                self._update(job, about, is_covered, room)
        except NoRoom:
            return False
        except Refusal as refusal:
            self._warn(str(refusal))
        return True

    def _update(self, job: Job, about: About, is_covered: bool, room: Room) -> None:
        """Does the writing. Another process may have forgotten or unpinned the session since the job was made."""
        entry = job.entry
        before = record_of(entry.place) or (record_of(job.record.log) if job.record else None)
        has_pin = is_pinned(entry.place) or bool(before and is_pinned(before.log))
        if not os.path.exists(entry.path) or (job.is_pinned and not has_pin) or self._is_forgotten(entry):
            return
        is_new = not before and not os.path.exists(copy_of(entry.place))
        is_for_pin = has_pin and not is_covered and (before is None or before.is_for_pin)
        under_cap = room.under_cap
        copy = SessionCopy(entry, before, room)
        try:
            record = copy.update(about, is_for_pin)
        except (NoRoom, OSError):
            if is_new and not has_pin:
                remove_copy(entry.place, entry)
                room.under_cap = under_cap
            raise
        if before:
            self.records.drop(before.log)
        self.records.put(record)
        self.has_new_session |= copy.earlier_version is not None

    def _join_quiet_copies(self) -> None:
        for log, known in list(self.records.by_log.items()):
            pieces = [file for file in known.files if file.is_in_pieces]
            if pieces and now_ms() - max(file.mtime_ns for file in pieces) // 1_000_000 > _QUIET_MS:
                with suppress(NoRoom, Refusal), as_the_one_writer("cannot compress a kept copy again"):
                    if record := record_of(log):
                        join_pieces(record, Room(on_disk=room_on_disk()))
                        self.records.put(record)


def _is_near(expiry: int | None) -> bool:
    return expiry is not None and -_OVERDUE_MS < expiry - now_ms() < _EXPIRING_MS
