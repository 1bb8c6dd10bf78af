"""Instant wake-ups for the sessions that are open, on Linux.

watchfiles waits in a sleep loop, so it is either late or busy. A descriptor on the event loop is neither.
"""

import asyncio
import ctypes
import os
import struct
import sys
from collections.abc import Callable, Iterable

_MODIFY, _MOVED_TO, _CREATE, _IGNORED = 0x2, 0x80, 0x100, 0x8000
_EVENT = struct.Struct("iIII")
_HAS_INOTIFY = sys.platform == "linux"


class Inotify:
    """Where it is not `available`, it does nothing."""

    def __init__(self, on_paths: Callable[[Iterable[str]], None]) -> None:
        self._on_paths = on_paths
        self._folders: dict[int, str] = {}
        self._descriptor = -1
        if _HAS_INOTIFY:
            self._libc = ctypes.CDLL(None)
            self._descriptor = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        self.available = self._descriptor >= 0
        if self.available:
            asyncio.get_running_loop().add_reader(self._descriptor, self._read)

    def watch(self, folders: set[str]) -> None:
        """Exactly these folders, as far as they exist."""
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
            data = os.read(self._descriptor, 64 << 10)
        except BlockingIOError:
            return
        paths, offset = {}, 0
        while offset < len(data):
            watch, mask, _, length = _EVENT.unpack_from(data, offset)
            offset += _EVENT.size + length
            if mask & _IGNORED:
                self._folders.pop(watch, None)
            elif folder := self._folders.get(watch):
                paths[os.path.join(folder, os.fsdecode(data[offset - length : offset].rstrip(b"\0")))] = True
        self._on_paths(paths)

    def close(self) -> None:
        if self._descriptor >= 0:
            asyncio.get_running_loop().remove_reader(self._descriptor)
            os.close(self._descriptor)
            self._descriptor = -1
