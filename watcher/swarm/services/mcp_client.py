"""Lists and calls the tools of an MCP server, over Streamable HTTP."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping
from contextlib import aclosing
from typing import TypeVar

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client
from mcp.types import INVALID_PARAMS, ContentBlock, TextResourceContents, Tool

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.tasks import cancel_all
from watcher.model.preview import one_line
from watcher.swarm.design.toolbox import McpTool
from watcher.swarm.services.http import client_for
from watcher.swarm.services.settings import McpServer
from watcher.swarm.services.tool_results import Attachment, ToolResult

T = TypeVar("T")
_OPEN_SECONDS = 10
_CALL_SECONDS = 600
_CLOSE_SECONDS = 2
_MAX_TOOLS = 1000
_MAX_EVENT_BYTES = 16 << 20

# These loggers would print addresses, which may hold a secret. Each failure is reported in our own words.
for _name in ("mcp", "httpx2", "client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def _described(tool: Tool) -> McpTool:
    hints = tool.annotations
    is_repeatable = bool(hints and (hints.read_only_hint or hints.idempotent_hint))
    return McpTool(tool.name, tool.description or "", tool.input_schema, is_repeatable)


def _part_of(block: ContentBlock) -> str | Attachment:
    if block.type == "text":
        return block.text
    if block.type == "resource_link":
        return str(block.uri)
    if block.type != "resource":
        return Attachment(block.data, block.mime_type, is_picture=block.type == "image")
    if isinstance(block.resource, TextResourceContents):
        return block.resource.text
    return Attachment(block.resource.blob, block.resource.mime_type)


class McpConnection:
    """One session with a server. A task of its own holds it, since the client must end in the task that began it."""

    def __init__(self, name: str, server: McpServer) -> None:
        self.name = name
        self.server = server
        self._client: mcp.Client | None = None
        self._last_status = 200
        self._is_ready = asyncio.Event()
        self._is_closing = asyncio.Event()
        self._holder = asyncio.create_task(self._hold())

    @property
    def is_usable(self) -> bool:
        return self._is_ready.is_set() and not self._holder.done() and self._last_status < 400

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self._last_status = response.status_code

    async def _hold(self) -> Exception:
        """Keeps the session open until it is closed or breaks, and gives why it has ended."""
        server = self.server
        hooks = {"response": [self._note_status]}
        try:
            if server.fault:
                raise Refusal(server.fault)
            async with (
                client_for(server.url, headers=server.headers, timeout=None, event_hooks=hooks) as http,
                mcp.Client(
                    streamable_http_client(server.url, http_client=http, max_sse_event_size=_MAX_EVENT_BYTES)
                ) as self._client,
            ):
                self._is_ready.set()
                await self._is_closing.wait()
        except Exception as error:
            return error
        return Refusal("its session has ended")

    def _cause(self, error: BaseException) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, Refusal):
            return str(error)
        if self._last_status in (401, 403):
            return f"it answered {self._last_status}; check its token"
        if self._last_status >= 400:
            return f"it answered {self._last_status}"
        if isinstance(error, TimeoutError | httpx2.TimeoutException):
            return "it did not answer in time"
        if isinstance(error, httpx2.TransportError):
            return "it cannot be reached"
        return str(error) or type(error).__name__

    def _without_secrets(self, words: str) -> str:
        if self.server.url:
            words = words.replace(self.server.url, "its address")
        for header in self.server.headers.values():
            _, _, token = header.rpartition(" ")
            if token:
                words = words.replace(token, "[token]")
        return words

    async def _outcome(self, work: Awaitable[T], seconds: float) -> T:
        """Waits for the work, unless the session ends first. Any failure becomes a Refusal that holds no secret."""
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task, self._holder], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if task.done() and (task.exception() is None or not self._holder.done()):
                return task.result()
            raise self._holder.result() if self._holder.done() else TimeoutError()
        except Exception as error:
            words = self._without_secrets(self._cause(error))
            raise Refusal(f"the MCP server {self.name}: {one_line(words, 300)}", "mcp") from None
        finally:
            await cancel_all([task])

    async def open(self) -> None:
        await self._outcome(self._is_ready.wait(), _OPEN_SECONDS)

    async def aclose(self) -> None:
        self._is_closing.set()
        try:
            if self._is_ready.is_set():
                await asyncio.wait([self._holder], timeout=_CLOSE_SECONDS)
        finally:
            await cancel_all([self._holder])

    async def _all_tools(self) -> list[McpTool]:
        assert self._client
        tools: list[McpTool] = []
        cursor = None
        while True:
            page = await self._client.list_tools(cursor=cursor)
            tools += map(_described, page.tools)
            if len(tools) > _MAX_TOOLS:
                raise Refusal(f"it has more than {_MAX_TOOLS} tools")
            cursor = page.next_cursor
            if not cursor:
                return tools

    async def tools(self) -> list[McpTool]:
        return await self._outcome(self._all_tools(), _OPEN_SECONDS)

    async def tool(self, name: str) -> McpTool:
        if found := next((tool for tool in await self.tools() if tool.name == name), None):
            return found
        raise Refusal(f"the MCP server {self.name} has no tool {name}", "mcp")

    async def _call(self, tool: str, arguments: Json) -> ToolResult:
        assert self._client
        try:
            result = await self._client.call_tool(tool, arguments)
        except mcp.MCPError as error:
            if error.code != INVALID_PARAMS:
                raise
            return ToolResult([error.message], is_error=True)
        return ToolResult([_part_of(block) for block in result.content], result.structured_content, result.is_error)

    async def call(self, tool: str, arguments: Json) -> ToolResult:
        return await self._outcome(self._call(tool, arguments), _CALL_SECONDS)


async def discover(servers: Mapping[str, McpServer]) -> dict[str, list[McpTool] | Refusal]:
    """Gives the tools of each server, or why it could not list them."""

    async def tried(name: str) -> list[McpTool] | Refusal:
        async with aclosing(McpConnection(name, servers[name])) as connection:
            try:
                await connection.open()
                return await connection.tools()
            except Refusal as why:
                return why

    return dict(zip(servers, await asyncio.gather(*map(tried, servers)), strict=True))
