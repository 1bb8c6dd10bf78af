"""Lets a stored session follow its log to a new name, which is a new id."""

import os
from collections.abc import Collection

from watcher.history.database.sql_parts import AMONG, json_list
from watcher.history.database.store import Store
from watcher.history.scan.discovery import ChangedFile
from watcher.history.scan.reading import mtime_in, size_in

_LOGS = """
SELECT path, session, head, coalesce(counted_stamp, stamp) FROM files JOIN sessions ON session = sessions.id
WHERE is_main AND coalesce(counted_stamp, stamp) <> ''
"""
_FORMER_NAME = """
SELECT files.id FROM files JOIN sessions ON session = sessions.id WHERE path = ? AND stem <> ?
    AND EXISTS (SELECT 1 FROM files AS other WHERE other.session = sessions.id AND is_main AND other.id <> files.id)
"""


def follow_renames(store: Store, files: list[ChangedFile], gone: Collection[int] | None) -> None:
    """Gives a session the id of a new log that is its own under another name. Saving then finds it by that id.

    A fork begins as its original does, so the new log must also have the folder, size and mtime of one that is gone.
    That one is looked for among the sessions with the row ids in `gone`, or else among all.
    """
    new_logs = {}
    for file in files:
        if not file.is_main or file.path != file.place:  # a kept copy stays under the former name for a while
            continue
        path = os.fsencode(file.place)
        if former := store.db.execute(_FORMER_NAME, (path, file.session.key.session_id)).fetchone():
            with store.writing() as db:  # the name is in use again, perhaps for another session
                db.execute("DELETE FROM files WHERE id = ?", former)
        if not store.db.execute("SELECT 1 FROM files WHERE path = ?", [path]).fetchone():
            new_logs[os.path.dirname(path), file.size, file.modified] = file.session
    if not new_logs:
        return
    query = _LOGS if gone is None else f"{_LOGS} AND session {AMONG}"
    for path, row_id, head, stamp in store.db.execute(query, {"among": json_list(gone or ())}).fetchall():
        renamed = new_logs.get((os.path.dirname(path), size_in(stamp), mtime_in(stamp)))
        if renamed and not os.path.exists(path) and head and head == renamed.head():
            with store.writing() as db:
                db.execute("UPDATE sessions SET stem = ? WHERE id = ?", (renamed.key.session_id, row_id))
