"""Makes temporary files and folders.

They may hold a conversation, so each is named for its process, and those of a killed process are removed.
"""

import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from watcher.base.windows import replace_file

_NAME = re.compile(r"\.watcher-(\d{1,9})-[0-9a-f]{16}")


def _is_running(pid: int) -> bool:
    import psutil  # a start has no time for it

    return psutil.pid_exists(pid)


def remove_abandoned(folder: str | Path) -> None:
    """Removes what killed processes have left in the folder."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if (found := _NAME.fullmatch(name)) and not _is_running(int(found[1])):
                path = Path(folder, name)
                shutil.rmtree(path, ignore_errors=True)
                with suppress(OSError):
                    path.unlink()


def scratch_path(folder: str | Path) -> Path:
    """Returns a new name in the folder, for a file or a folder."""
    remove_abandoned(folder)
    return Path(folder, f".watcher-{os.getpid()}-{secrets.token_hex(8)}")


def new_scratch_folder() -> Path:
    """Makes a private folder in the temporary one. The system may have cleaned that away, so it is made if need be."""
    os.makedirs(tempfile.gettempdir(), 0o700, exist_ok=True)
    folder = scratch_path(tempfile.gettempdir())
    folder.mkdir(0o700)
    return folder


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = new_scratch_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot, and the file is in its place already
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing(
    path: Path, mode: int = 0o600, mtime_ns: int | None = None, is_durable: bool = False
) -> Iterator[IO[bytes]]:
    """Writes a file whole or not at all. By default it is for this user's eyes alone.

    With `is_durable` it waits for the disk, so that a power cut neither empties the file nor brings the old one back.
    """
    draft = scratch_path(path.parent)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            if is_durable:
                file.flush()
                os.fsync(file.fileno())
        if mtime_ns is not None:
            os.utime(draft, ns=(mtime_ns, mtime_ns))
        replace_file(draft, path)
        if is_durable:
            _sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)
