"""Instant wake-ups for the sessions that are open, on Linux.

watchfiles waits in a sleep loop, so it is either late or busy. A descriptor on the event loop is neither.
"""

import asyncio
import ctypes
import os
import struct
import sys
from collections.abc import Callable, Iterable

# These bits and the layout of an event are those of <sys/inotify.h>.
_MODIFY = 0x2
_MOVED_TO = 0x80
_CREATE = 0x100
_IGNORED = 0x8000
_EVENT = struct.Struct("iIII")
_READ_BYTES = 64 << 10
_HAS_INOTIFY = sys.platform == "linux"


class Inotify:
    """Calls `on_paths` with the files that change in some folders. It does nothing where it is not `available`."""

    def __init__(self, on_paths: Callable[[Iterable[str]], None]) -> None:
        self._on_paths = on_paths
        self._folders: dict[int, str] = {}  # by the number of each one's watch
        self._descriptor = -1
        if _HAS_INOTIFY:
            self._libc = ctypes.CDLL(None)
            self._descriptor = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self.available = self._descriptor >= 0
        if self.available:
            asyncio.get_running_loop().add_reader(self._descriptor, self._read)

    def watch(self, folders: set[str]) -> None:
        """Watches exactly these folders from now on, as far as they exist."""
        if self._descriptor < 0:
            return
        for watch, folder in list(self._folders.items()):
            if folder not in folders:
                self._libc.inotify_rm_watch(self._descriptor, watch)
                del self._folders[watch]
        self.available = True
        for folder in folders.difference(self._folders.values()):
            watch = self._libc.inotify_add_watch(self._descriptor, os.fsencode(folder), _MODIFY | _MOVED_TO | _CREATE)
            if watch >= 0:
                self._folders[watch] = folder
            elif os.path.isdir(folder):
                self.available = False  # no watches are left

    def _read(self) -> None:
        try:
            data = os.read(self._descriptor, _READ_BYTES)
        except BlockingIOError:
            return
        paths: dict[str, None] = {}
        offset = 0
        while offset < len(data):
            watch, mask, _cookie, name_length = _EVENT.unpack_from(data, offset)
            name_start = offset + _EVENT.size
            offset = name_start + name_length
            if mask & _IGNORED:
                self._folders.pop(watch, None)
            elif folder := self._folders.get(watch):
                name = os.fsdecode(data[name_start:offset].rstrip(b"\0"))
                paths[os.path.join(folder, name)] = None
        self._on_paths(paths)

    def close(self) -> None:
        if self._descriptor >= 0:
            asyncio.get_running_loop().remove_reader(self._descriptor)
            os.close(self._descriptor)
            self._descriptor = -1
