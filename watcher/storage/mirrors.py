"""Where the mirrors lie, and which sessions may have none. sources/mirror.py writes them.

A mirror holds, as logs that only grow, the sessions that a program keeps in some other form. Its tree repeats the whole
path of each original, so a root's mirrors are found by the same walk as its logs, and are kept like any log.
"""

import os
import zlib
from contextlib import AbstractContextManager, suppress
from urllib.parse import quote, unquote

from watcher.base.digests import digest
from watcher.base.state_files import data_folder, make_private_folder
from watcher.base.windows import for_long_paths
from watcher.disk.files import list_folder
from watcher.storage.kept import repeated_under, whole_path

# A mirror is made again from its original, so a new version of the format only needs another folder.
_VERSION = "v1"
_IN_EVERY_MIRROR = os.path.join("", "mirrors", _VERSION, "")
# Sessions share this many locks, so that a long first copy seldom holds up a session that is at work.
_LOCKS = 16
_WAIT_SECONDS = 60
_POLL_SECONDS = 0.005
_NAME_CHARS = 200


def mirrors_folder(*within: str) -> str:
    return os.path.join(for_long_paths(os.path.join(data_folder(), "mirrors")), *within)


def is_mirrored(path: str) -> bool:
    return _IN_EVERY_MIRROR in path and path.startswith(mirrors_folder(_VERSION, ""))


def mirror_of(path: str) -> str:
    """Gives the folder for the mirror of a file or a folder. A path within a mirror is given back as it is."""
    return path if is_mirrored(path) else repeated_under(mirrors_folder(_VERSION), path)


def mirrored_from(path: str) -> str:
    """Undoes `mirror_of`. Any other path is given back as it is."""
    return whole_path(mirrors_folder(_VERSION), path) if is_mirrored(path) else path


def state_of(original: str) -> str:
    """Gives the path of the file that notes how far an original has been mirrored, and names that original."""
    return mirrors_folder("state", f"{digest(ascii(original)):x}.json")


def log_names_in(folder: str) -> set[str]:
    """Gives the names of the sessions' own logs in a mirror."""
    try:
        return {name for name in os.listdir(folder) if name.endswith(".jsonl")}
    except (FileNotFoundError, NotADirectoryError):
        return set()


def safe_name(session_id: str) -> str:
    """Gives a session's id as a part of a file's name. An id is untrusted, and so it can lead nowhere else."""
    return quote(session_id, safe="", errors="replace").replace(".", "%2E")[:_NAME_CHARS]


def session_lock(session_id: str) -> AbstractContextManager[object]:
    """Gives the lock among processes that is held while a session's mirror is written or removed."""
    from filelock import FileLock  # a mirror that is up to date needs none

    make_private_folder(mirrors_folder("locks"))
    number = zlib.crc32(safe_name(session_id).encode()) % _LOCKS
    return FileLock(mirrors_folder("locks", str(number)), _WAIT_SECONDS, 0o600, poll_interval=_POLL_SECONDS)


def _mark_of(session_id: str) -> str:
    return mirrors_folder("forgotten", safe_name(session_id))


def is_barred(session_id: str) -> bool:
    """Tells whether a session was forgotten, and so is not to be mirrored again."""
    return os.path.exists(_mark_of(session_id))


def remove_log(path: str) -> None:
    """Removes one of a mirror's logs, and then the folder with those of its subagents."""
    import shutil  # most commands have no time for its imports

    with suppress(FileNotFoundError):
        os.remove(path)
    shutil.rmtree(os.path.splitext(path)[0], ignore_errors=True)


def erase_and_bar(session_id: str, paths: list[str]) -> None:
    """Removes those of a session's logs that are a mirror's, and keeps them from coming back."""
    mirrored = list(filter(is_mirrored, paths))
    if not mirrored:
        return
    with session_lock(session_id):
        make_private_folder(mirrors_folder("forgotten"))
        os.close(os.open(_mark_of(session_id), os.O_WRONLY | os.O_CREAT, 0o600))
        for path in mirrored:
            remove_log(path)


def lift_bar(start_of_id: str) -> None:
    """Lets the one forgotten session whose id begins so be mirrored again."""
    marks = [mark for mark in list_folder(mirrors_folder("forgotten")) if unquote(mark.name).startswith(start_of_id)]
    if len(marks) == 1:
        os.remove(marks[0].path)
