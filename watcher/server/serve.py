"""Binding the port, and uvicorn."""

import asyncio
import errno
import os
import socket

import uvicorn

from watcher.errors import Refusal
from watcher.server.app import create_app
from watcher.server.connection import MAX_MESSAGE_BYTES
from watcher.server.hub import Hub

DEFAULT_PORT = 7317
_PORTS_TRIED = 100
_GOODBYE_SECONDS = 0.2


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the first free one from the default on."""
    try:
        found = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Refusal(f"unknown host: {host!r}") from None
    family, kind, protocol, _, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        # asyncio turns off Nagle's delay only on sockets that name their protocol.
        listener = socket.socket(family, kind, protocol)
        try:
            if os.name == "posix":  # on Windows this would share a port that is in use
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((address[0], candidate))
            listener.listen(512)
        except OSError as error:
            listener.close()
            if port is None and error.errno == errno.EADDRINUSE:
                continue
            raise Refusal(f"cannot listen on {host} port {candidate}: {error.strerror}") from None
        return listener
    raise Refusal(f"ports {DEFAULT_PORT} to {DEFAULT_PORT + _PORTS_TRIED - 1} are all in use; name one with --port")


class Server(uvicorn.Server):
    def __init__(self, hub: Hub) -> None:
        config = uvicorn.Config(
            create_app(hub),
            loop="asyncio",
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # it would run on the loop, once for each client
            access_log=False,  # an address may hold the token
            log_config=None,
            log_level="error",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for every buffer to drain, which that of a stalled client never does."""

        def abort() -> None:
            for connection in list(self.server_state.connections):
                connection.transport.abort()

        timer = asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, abort)
        try:
            await super().shutdown(sockets)
        finally:
            timer.cancel()
