"""How the kept folder is written: by one process at a time, whole or not at all, and for this user alone."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import IO

from watcher.base.errors import Refusal
from watcher.base.state_files import data_folder, make_private_folder, open_private
from watcher.base.windows import replace_file
from watcher.storage.kept import kept_folder

_WAIT_SECONDS = 120
_POLL_SECONDS = 0.005


def file_lock(name: str, wait_seconds: float) -> AbstractContextManager[object]:
    """Gives a lock among processes. Entering it raises TimeoutError if another holds it for longer."""
    from filelock import FileLock  # a warm report has no time for its imports

    make_private_folder(data_folder())
    return FileLock(os.path.join(data_folder(), name), wait_seconds, 0o600, poll_interval=_POLL_SECONDS)


def _draft_path() -> str:
    return os.path.join(kept_folder(), "draft")


@contextmanager
def as_the_one_writer(failure: str) -> Iterator[None]:
    """Holds the lock of all copies. An error of the disk becomes a refusal that begins with the words in `failure`.

    A process waits inside a second lock. Without that, one that copies thousands of sessions would take every turn.
    """
    try:
        lock = file_lock("kept.lock", _WAIT_SECONDS)
        with file_lock("kept-queue.lock", _WAIT_SECONDS):
            lock.__enter__()
        try:
            with suppress(FileNotFoundError):
                os.remove(_draft_path())  # a killed writer has left it
            yield
        finally:
            lock.__exit__(None, None, None)
    except TimeoutError:
        raise Refusal(f"{failure}: another watcher is still writing copies") from None
    except OSError as error:
        raise Refusal(f"{failure}: {error.strerror}") from None


@contextmanager
def replacing(path: str, mtime_ns: int | None = None) -> Iterator[IO[bytes]]:
    """Writes a draft, which then takes the file's place. A copy is given its file's `mtime_ns`, and is synced first."""
    make_private_folder(kept_folder())
    draft = _draft_path()
    try:
        with open(draft, "wb", opener=open_private) as file:
            yield file
            if mtime_ns is not None:
                file.flush()
                os.fsync(file.fileno())
        if mtime_ns is not None:
            os.utime(draft, ns=(mtime_ns, mtime_ns))
        make_private_folder(os.path.dirname(path))
        replace_file(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def remove(path: str) -> None:
    """Removes a file or a folder, and the folders that this leaves empty, whose names would still tell of it."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if os.path.isdir(path):
            shutil.rmtree(path)
        else:
            os.remove(path)
    folder = os.path.dirname(path)
    with suppress(OSError):
        while folder.startswith(kept_folder() + os.sep):
            os.rmdir(folder)
            folder = os.path.dirname(folder)
    with suppress(FileNotFoundError):
        os.utime(kept_folder())  # a draft moves this time too, so it tells other processes of every change
