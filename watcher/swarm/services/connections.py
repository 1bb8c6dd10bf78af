"""Keeps one session with each MCP server, since a server may remember what the last call did."""

import asyncio
from collections import defaultdict
from typing import Protocol

from watcher.base.fields import Json
from watcher.swarm.design.toolbox import McpTool
from watcher.swarm.extra import load
from watcher.swarm.services.settings import McpServer
from watcher.swarm.services.tool_results import ToolResult


class Connection(Protocol):
    """An open session with a server. With this protocol, its users need not import the MCP client."""

    server: McpServer

    @property
    def is_usable(self) -> bool: ...

    async def tool(self, name: str) -> McpTool: ...

    async def call(self, tool: str, arguments: Json) -> ToolResult:
        """Calls the tool. A Refusal means an unknown outcome; a call that is turned down gives an error result."""

    async def aclose(self) -> None: ...


class Connections:
    """The open sessions, by server. Each agent has its own set, and the tool nodes of a run share one."""

    def __init__(self) -> None:
        self._open: dict[str, Connection] = {}
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def to(self, name: str, server: McpServer) -> Connection:
        """Gives the session with that server, which is opened anew if it has broken or its settings have changed."""
        async with self._opening[name]:
            known = self._open.get(name)
            if known and known.is_usable and known.server == server:
                return known
            if known:
                await known.aclose()
            await load("watcher.swarm.services.mcp_client")
            from watcher.swarm.services.mcp_client import McpConnection

            connection = McpConnection(name, server)
            self._open[name] = connection
            await connection.open()
            return connection

    async def aclose(self) -> None:
        closing = list(self._open.values())
        self._open = {}
        await asyncio.gather(*(connection.aclose() for connection in closing))
