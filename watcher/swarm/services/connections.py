"""Keeps one session with each MCP server, since a server may remember what the last call did."""

import asyncio
from collections import defaultdict
from typing import TYPE_CHECKING

from watcher.swarm.services.settings import McpServer

if TYPE_CHECKING:
    from watcher.swarm.services.mcp_client import Connection


class Connections:
    """Each agent has its own, and the tool nodes of a run share one."""

    def __init__(self) -> None:
        self._open: dict[str, Connection] = {}
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def to(self, name: str, server: McpServer) -> "Connection":
        from watcher.swarm.services.mcp_client import Connection

        async with self._opening[name]:
            if (known := self._open.get(name)) and known.is_usable and known.server == server:
                return known
            if known:
                await known.aclose()
            connection = self._open[name] = Connection(name, server)
            await connection.open()
            return connection

    async def aclose(self) -> None:
        closing, self._open = self._open.values(), {}
        await asyncio.gather(*(connection.aclose() for connection in closing))
