"""Lists and calls the tools of an MCP server, over Streamable HTTP."""

import asyncio
import base64
import hashlib
import logging
import mimetypes
from collections.abc import Awaitable, Mapping
from contextlib import aclosing, suppress
from typing import TypeVar

import httpx2
import mcp
import orjson
from mcp.client.streamable_http import streamable_http_client
from mcp.types import INVALID_PARAMS, CallToolResult, ContentBlock, TextContent, TextResourceContents, Tool

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.tasks import cancel_all
from watcher.model.preview import one_line
from watcher.swarm.design.toolbox import McpTool
from watcher.swarm.services.http import client_for
from watcher.swarm.services.settings import McpServer
from watcher.swarm.workspace import Workspace

T = TypeVar("T")
_OPEN_SECONDS, _CALL_SECONDS, _CLOSE_SECONDS = 10, 600, 2
_MAX_TOOLS, _MAX_EVENT_BYTES = 1000, 16 << 20

# They would print addresses, which may hold a secret. Each failure is reported in our own words.
for _name in ("mcp", "httpx2", "client"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def _described(tool: Tool) -> McpTool:
    hints = tool.annotations
    is_repeatable = bool(hints and (hints.read_only_hint or hints.idempotent_hint))
    return McpTool(tool.name, tool.description or "", tool.input_schema, is_repeatable)


class Connection:
    """One session with a server. A task of its own holds it, since the client must end in the task that began it."""

    def __init__(self, name: str, server: McpServer) -> None:
        self.name, self.server = name, server
        self._client: mcp.Client | None = None
        self._last_status = 200
        self._is_ready, self._is_closing = asyncio.Event(), asyncio.Event()
        self._holder = asyncio.create_task(self._hold())

    @property
    def is_usable(self) -> bool:
        return self._is_ready.is_set() and not self._holder.done() and self._last_status < 400

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self._last_status = response.status_code

    async def _hold(self) -> Exception:
        """Gives why the session has ended."""
        server, hooks = self.server, {"response": [self._note_status]}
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

    async def _outcome(self, work: Awaitable[T], seconds: float) -> T:
        """Waits for the work, unless the session ends first. Any failure becomes a Refusal that holds no secret."""
        task = asyncio.ensure_future(work)
        try:
            await asyncio.wait([task, self._holder], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if task.done() and (task.exception() is None or not self._holder.done()):
                return task.result()
            raise self._holder.result() if self._holder.done() else TimeoutError()
        except Exception as error:
            words = self._cause(error).replace(self.server.url or "\0", "its address")
            for value in self.server.headers.values():
                words = words.replace(value.rpartition(" ")[2] or "\0", "[token]")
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
            if not (cursor := page.next_cursor):
                return tools

    async def tools(self) -> list[McpTool]:
        return await self._outcome(self._all_tools(), _OPEN_SECONDS)

    async def tool(self, name: str) -> McpTool:
        if found := next((tool for tool in await self.tools() if tool.name == name), None):
            return found
        raise Refusal(f"the MCP server {self.name} has no tool {name}", "mcp")

    async def _call(self, tool: str, arguments: Json) -> CallToolResult:
        assert self._client
        try:
            return await self._client.call_tool(tool, arguments)
        except mcp.MCPError as error:
            if error.code != INVALID_PARAMS:
                raise
            return CallToolResult(content=[TextContent(text=error.message)], is_error=True)

    async def call(self, tool: str, arguments: Json) -> CallToolResult:
        """A Refusal means that the outcome is unknown. A call that the server turns down gives an error result."""
        return await self._outcome(self._call(tool, arguments), _CALL_SECONDS)


async def discover(servers: Mapping[str, McpServer]) -> dict[str, list[McpTool] | Refusal]:
    async def tried(name: str) -> list[McpTool] | Refusal:
        async with aclosing(Connection(name, servers[name])) as connection:
            try:
                await connection.open()
                return await connection.tools()
            except Refusal as why:
                return why

    return dict(zip(servers, await asyncio.gather(*map(tried, servers)), strict=True))


def _saved(encoded: str, kind: str | None, workspace: Workspace) -> str:
    """Writes a picture or other binary content into the workspace, and gives its path there."""
    try:
        content = base64.b64decode(encoded)
    except ValueError:
        raise Refusal("the tool sent a file that is not base64") from None
    path = f"tool-files/{hashlib.sha256(content).hexdigest()[:12]}{mimetypes.guess_extension(kind or '') or ''}"
    workspace.write(path, content)
    return path


def words_of(block: ContentBlock, workspace: Workspace) -> str:
    if block.type == "text":
        return block.text
    if block.type == "resource_link":
        return str(block.uri)
    if block.type != "resource":
        return _saved(block.data, block.mime_type, workspace)
    if isinstance(block.resource, TextResourceContents):
        return block.resource.text
    return _saved(block.resource.blob, block.resource.mime_type, workspace)


def value_of(result: CallToolResult, workspace: Workspace) -> object:
    """For a tool node: its structured value, else its text, read as JSON where it is an object or a list."""
    words = "\n".join(words_of(block, workspace) for block in result.content)
    if result.is_error:
        raise Refusal(f"the tool failed: {one_line(words, 1000)}")
    if (value := result.structured_content) is not None:
        # The official servers wrap a value that is no object.
        return value["result"] if isinstance(value, dict) and value.keys() == {"result"} else value
    with suppress(ValueError):
        if isinstance(value := orjson.loads(words), dict | list):
            return value
    return words
