"""The terminals of the live sessions, looked up behind the board's back."""

import asyncio
import time

from watcher.wire.sessions import Terminal

# A tmux window can be renamed or moved.
_FRESH_SECONDS = 30
_MAX_KNOWN = 500


class Terminals:
    def __init__(self) -> None:
        self._known: dict[int, tuple[float, Terminal]] = {}

    def of(self, pid: int) -> Terminal:
        return self._known[pid][1] if pid in self._known else {"pid": pid, "tty": None, "tmux": None}

    def is_due(self, pid: int) -> bool:
        return pid not in self._known or time.monotonic() - self._known[pid][0] > _FRESH_SECONDS

    async def look_up(self, pid: int) -> None:
        from watcher.sessions.terminals import terminal_of  # with psutil, which a start can do without

        if len(self._known) > _MAX_KNOWN:
            self._known.clear()
        self._known[pid] = time.monotonic(), await asyncio.to_thread(terminal_of, pid)
