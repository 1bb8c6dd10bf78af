"""Tells whether this program's files are still those that the running server has loaded.

The version would not tell: an install from git keeps it. The inodes and times of the new files do.
"""

import os
from contextlib import suppress
from pathlib import Path

from watcher.base.assets import bundled

_PACKAGE = Path(__file__).parents[1]
_CODE_SUFFIXES = (".py", ".js", ".css", ".html", ".json")
_FIRST_FILE = str(_PACKAGE / "__init__.py")

Stamps = dict[str, tuple[int, int, int] | None]


class CodeChanged(OSError):
    """No helper process is started, since it would run other code than its parent."""


def _stamp_of(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _stamps_in(folder: str) -> Stamps:
    """On Windows a listing holds each file's size and time, where asking for them would open every file."""
    stamps: Stamps = {}
    with suppress(OSError), os.scandir(folder) as items:  # an installer may be taking it away
        for item in items:
            if item.is_dir(follow_symlinks=False):
                if item.name not in ("__pycache__", "web", "demo_logs"):
                    stamps |= _stamps_in(item.path)
            elif item.name.endswith(_CODE_SUFFIXES):
                stamps[item.path] = None  # as for a link that leads nowhere
                with suppress(OSError):
                    status = item.stat()
                    stamps[item.path] = status.st_ino, status.st_size, status.st_mtime_ns
    return stamps


def installed_stamps() -> Stamps:
    return _stamps_in(str(_PACKAGE)) | _stamps_in(str(bundled("web"))) | {_FIRST_FILE: _stamp_of(_FIRST_FILE)}


class LoadedCode:
    """Until `remember` is called nothing counts as changed, so that a short command pays nothing."""

    def __init__(self) -> None:
        self._stamps: Stamps = {}
        self._was_changed = False

    def remember(self) -> None:
        self._stamps = installed_stamps()

    def has_changed(self) -> bool:
        """Looks at every file, which takes some milliseconds."""
        self._was_changed = bool(self._stamps) and installed_stamps() != self._stamps
        return self._was_changed

    def seems_changed(self) -> bool:
        """Looks at one file. That finds each installer's work, but not a `git pull` in a checkout."""
        return self._was_changed or (bool(self._stamps) and _stamp_of(_FIRST_FILE) != self._stamps.get(_FIRST_FILE))


loaded_code = LoadedCode()
