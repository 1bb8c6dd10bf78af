"""Pins. A pin is a mark on a copy: that copy is made whatever the settings say, and the cap never removes it."""

import os
from collections.abc import Callable

from watcher.base.errors import Refusal
from watcher.base.state_files import data_folder
from watcher.disk.files import printable
from watcher.keeping.files import Room
from watcher.keeping.marks import Records, is_pinned, record_of, set_pin
from watcher.keeping.policy import read_policy
from watcher.keeping.removing import copied_files, remove_copy
from watcher.keeping.session_files import holds_more, unkept_bytes
from watcher.keeping.updating import SessionCopy
from watcher.keeping.writing import as_the_one_writer
from watcher.sessions.catalog import Catalog
from watcher.sessions.kept_rows import read_about
from watcher.sources.roots import default_roots
from watcher.sources.source import Entry, stem_of
from watcher.storage.kept import copy_of, plain_place
from watcher.storage.kept_records import Record


def copy_failure(entry: Entry) -> str:
    return f"cannot copy {entry.run_id} to {printable(data_folder())}"


def _record_also_after_a_move(entry: Entry) -> Record | None:
    if record := record_of(entry.place):
        return record
    records = Records(lambda _: None)
    records.load()
    return records.of(entry)


def _update(catalog: Catalog, entry: Entry, before: Record | None) -> bool:
    """Brings a pinned copy up to date, and tells whether that made an earlier version."""
    copy = SessionCopy(entry, before, Room())
    copy.update(read_about(catalog, entry), is_for_pin=before.is_for_pin if before else True)
    return copy.earlier_version is not None


def pin(catalog: Catalog, entry: Entry) -> None:
    """The mark comes first, so that the next update completes a pin that was killed."""
    log = plain_place(entry.place)
    with as_the_one_writer(copy_failure(entry)):
        before = _record_also_after_a_move(entry)
        is_new = not before and not os.path.exists(copy_of(log))
        was_pinned = is_pinned(log)
        try:
            set_pin(log, True)
            _update(catalog, entry, before)
        except OSError:
            if is_new:
                remove_copy(log, entry)
            elif not was_pinned:
                set_pin(log, False)
            raise
    catalog.pinned.add(log)


def update_pinned(catalog: Catalog, warn: Callable[[str], None]) -> bool:
    """Brings the pinned copies up to date. Tells whether that made an earlier version, which the catalog lacks."""
    stems = set(map(stem_of, catalog.pinned))
    has_new_session = False
    for entry in [entry for entry in catalog.entries.values() if stem_of(entry.place) in stems] if stems else ():
        try:
            if not unkept_bytes(entry, record_of(entry.place)):
                continue
            with as_the_one_writer(copy_failure(entry)):
                before = _record_also_after_a_move(entry)
                if is_pinned(entry.place) or (before and is_pinned(before.log)):
                    has_new_session |= _update(catalog, entry, before)
                    catalog.pinned.add(plain_place(entry.place))
        except Refusal as refusal:
            warn(str(refusal))
    return has_new_session


def goes_with_pin(log: str) -> bool:
    """Tells whether taking the pin off removes the copy: keeping has never asked for it, or no longer does."""
    if not is_pinned(log):
        return False
    record = record_of(log)
    return record is None or record.is_for_pin or not read_policy(default_roots()).covers(record.about, record.log)


def is_last_copy(log: str, entry: Entry | None) -> bool:
    """Tells whether the copy holds any step or output that the session's own files do not."""
    paths = copied_files(log, entry)
    return holds_more(log, [path for path in paths if not (entry and entry.source.log_of_sidecar(path))])


def copied_logs(records: Records, places: list[str], entry: Entry | None) -> list[str]:
    """Gives the logs under whose names a session may have a copy: the `places` that are known, and any that the keeper
    alone has seen, as when the log was moved twice.
    """
    logs = dict.fromkeys(places)
    if entry:
        first_record_of = entry.source.first_records.of
        others = (log for log in records.with_stem(stem_of(entry.place)) if log not in logs)
        logs |= {log: None for log in others if first_record_of(copy_of(log)) == first_record_of(entry.path)}
    return list(logs)


def unpin(log: str, entry: Entry | None) -> bool:
    """Takes the pin off, and tells whether the copy went with it."""
    with as_the_one_writer(f"cannot unpin {printable(stem_of(log))}"):
        if goes_with_pin(log):
            remove_copy(log, entry)
            return True
        set_pin(log, False)
    return False
