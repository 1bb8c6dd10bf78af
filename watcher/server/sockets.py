"""Keeps connections from taking every descriptor, which would leave none for reading the logs."""

import asyncio
import errno
import logging
import socket
from contextlib import suppress
from typing import Any

from watcher.base import descriptors

_REFUSAL = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nToo many connections; see ulimit -n.\n"

log = logging.getLogger("watcher")


class BoundedListener(socket.socket):
    """A listening socket that turns a connection away at once if too many are open.

    uvicorn's limit counts only requests, and it learns of a burst several turns too late.
    """

    def __init__(self, family: int, kind: int, protocol: int) -> None:
        super().__init__(family, kind, protocol)
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [one for one in self._accepted if one.fileno() >= 0]
        if len(self._accepted) >= descriptors.most_sockets():
            with connection, suppress(OSError):
                connection.send(_REFUSAL)
            raise ConnectionAbortedError  # asyncio takes this for a client that gave up
        self._accepted.append(connection)
        return connection, address


def warn_once_of_a_full_table(loop: asyncio.AbstractEventLoop) -> None:
    """Has the loop warn once of too many open files. It would print hundreds of tracebacks each second."""
    has_warned = False

    def handle(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        nonlocal has_warned
        if getattr(context.get("exception"), "errno", None) not in (errno.EMFILE, errno.ENFILE):
            loop.default_exception_handler(context)
        elif not has_warned:
            has_warned = True
            log.warning("too many open files, so new connections must wait; raise the limit with ulimit -n")

    loop.set_exception_handler(handle)
