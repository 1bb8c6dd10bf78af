"""Follows the background server of a program, which knows what its log does not: that a session waits for its user."""

import asyncio
import logging
import time
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from watcher.base.errors import Refusal
from watcher.base.tasks import Round
from watcher.base.waits import Backoff
from watcher.disk.files import printable, stat_of
from watcher.live.hub import Hub
from watcher.model.preview import one_line
from watcher.sources.roots import server_sockets
from watcher.sources.source import Root

if TYPE_CHECKING:
    from watcher.control.links import Links

_LOOK_SECONDS = 1.0


class _Client(Protocol):
    async def follow(self) -> None: ...


class _Server:
    def __init__(self, program: str, path: str, hub: Hub, links: "Links | None") -> None:
        self._program = program
        self._path = path
        self._hub = hub
        self._links = links
        self._client: _Client | None = None
        self._socket: tuple[int, int] | None = None  # the inode and the time of the one that was last tried
        self._backoff = Backoff(_LOOK_SECONDS)
        self._next_try = 0.0
        self._has_warned = False

    async def keep_up(self) -> None:
        if found := stat_of(self._path):
            socket = found.st_ino, found.st_mtime_ns
            if socket != self._socket or time.monotonic() >= self._next_try:
                self._socket = socket
                await self._follow()
        await self._hub.pace.sleep(_LOOK_SECONDS)

    async def _follow(self) -> None:
        try:
            if self._client is None:
                module = await asyncio.to_thread(import_module, f"watcher.control.{self._program}.client")
                self._client = module.Client(self._path, self._hub, self._links)
            await self._client.follow()
        except Exception as error:  # whatever it is, the logs are still watched
            self._warn(str(error) if isinstance(error, Refusal) else repr(error))
        self._next_try = time.monotonic() + self._backoff.after_failure()

    def _warn(self, why: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            words = "cannot follow the server at %s: %s. The logs are still watched, but prompts may not show"
            logging.getLogger("watcher").warning(words, printable(self._path), one_line(why, 200))


def server_rounds(roots: list[Root], hub: Hub, links: "Links | None") -> list[Round]:
    """Gives a round for each place where a server may appear. Given `links`, its sessions can be acted on."""
    return [_Server(program, path, hub, links).keep_up for path, program in server_sockets(roots).items()]
