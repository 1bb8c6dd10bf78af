"""The name that a person has given a session, for those who only read the history."""

import os
import sqlite3
from contextlib import closing, suppress

from watcher.base.state_files import data_folder
from watcher.disk.catalog import stem_of
from watcher.disk.files import printable
from watcher.disk.first_record import read_first_record
from watcher.history.discovery import head_of
from watcher.history.second_copy import SECOND_NAME
from watcher.history.sqlite_files import connect
from watcher.history.store import FILE_NAME

_NAME = "SELECT name FROM sessions WHERE stem = ? AND head IN (?, '') ORDER BY head DESC"


def name_of(log: str) -> str:
    """'' without one. It neither makes a history nor brings one up to date."""
    for file_name in (FILE_NAME, SECOND_NAME):
        with suppress(sqlite3.Error), closing(connect(os.path.join(data_folder(), file_name))) as db:
            found = db.execute(_NAME, (printable(stem_of(log)), head_of(read_first_record(log)))).fetchone()
            return (found and found[0]) or ""
    return ""
