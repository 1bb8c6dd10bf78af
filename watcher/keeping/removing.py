"""Removes a session's copy, or puts its files back where the program looks for them."""

import os
from contextlib import suppress
from pathlib import Path

from watcher.base.days import HOUR_MS
from watcher.base.errors import Refusal
from watcher.base.state_files import make_private_folder
from watcher.disk.decoding import unpacked_chunks
from watcher.disk.files import now_ms, printable
from watcher.keeping.marks import record_of, set_pin
from watcher.keeping.session_files import files_of
from watcher.keeping.writing import remove
from watcher.sources.source import Entry
from watcher.storage.kept import copy_of, original_of, plain_place
from watcher.storage.kept_records import record_path
from watcher.storage.mirrors import is_mirrored


def copied_files(log: str, entry: Entry | None) -> list[str]:
    """Lists the session's files that have a copy, the log first. A kill may have left some out of the record."""
    record = record_of(log)
    paths = [log, *(file.path for file in record.files)] if record else [log]
    if entry:
        paths += map(original_of, (*files_of(entry), *entry.source.backups(entry.path)))
    return list({plain_place(path): path for path in paths if os.path.exists(copy_of(path))}.values())


def remove_copy(log: str, entry: Entry | None) -> None:
    """Removes all that is kept of a session. The log's copy goes late, so what a kill leaves can still be found."""
    from watcher.sessions.index_cache import drop_index  # most commands have no time for it

    for path in reversed(copied_files(log, entry)):
        if plain_place(path) != plain_place(log):
            remove(copy_of(path))
    remove(copy_of(log))
    remove(record_path(log))
    set_pin(log, False)
    if not os.path.exists(log):
        drop_index(log)


def restore(entry: Entry) -> int:
    """Puts back each file that is gone, overwrites none, and gives their number. The log comes last.

    The files are dated an hour ago. With their own times the program would take them for expired and delete them as
    it starts, and with the present time a session that ends in mid-turn would seem to be at work.
    """
    from watcher.base.scratch import replacing  # most commands have no time for its imports

    if entry.key.machine:
        raise Refusal(f"{entry.run_id} is a session of {entry.key.machine}; run `watcher restore` there")
    if is_mirrored(entry.place):
        raise Refusal(f"{entry.run_id} cannot be restored, since {entry.source.dialect.name} does not keep it as a log")
    gone = [path for path in copied_files(entry.place, entry) if not os.path.lexists(path)]
    mtime_ns = (now_ms() - HOUR_MS) * 1_000_000
    for path in map(plain_place, reversed(gone)):
        try:
            make_private_folder(os.path.dirname(path))
            # What lies before any damage is still of use.
            with replacing(Path(path), mtime_ns=mtime_ns) as file, suppress(EOFError):
                file.writelines(unpacked_chunks(copy_of(path)))
        except OSError as error:
            raise Refusal(f"cannot restore {printable(path)}: {error.strerror}") from None
    return len(gone)
