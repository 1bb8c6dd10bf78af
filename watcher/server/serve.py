"""uvicorn, as this program needs it."""

import asyncio
import socket

import uvicorn

from watcher.server.app import create_app
from watcher.server.connection import MAX_MESSAGE_BYTES
from watcher.server.hub import Hub

_TICK_SECONDS, _GOODBYE_SECONDS = 0.3, 0.2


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
            date_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        """uvicorn looks for a reason to stop ten times a second, which is much of an idle server's work."""
        while not await self.on_tick(0):
            await asyncio.sleep(_TICK_SECONDS)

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
