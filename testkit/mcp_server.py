"""A real MCP server on loopback. It wants a token, lists its tools one to a page, and keeps sessions."""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import (
    BlobResourceContents,
    EmbeddedResource,
    ListToolsResult,
    TextContent,
    TextResourceContents,
    ToolAnnotations,
)
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

_SESSION = b"mcp-session-id"


class _Paged(MCPServer[Any]):
    async def _handle_list_tools(self, _context: Any, params: Any) -> ListToolsResult:
        tools, page = await self.list_tools(), int(params.cursor or 0) if params else 0
        return ListToolsResult(tools=[tools[page]], next_cursor=str(page + 1) if page + 1 < len(tools) else None)


class DemoMcp:
    def __init__(self, port: int, token: str) -> None:
        self._token = token
        self.url, self.is_down = f"http://127.0.0.1:{port}/mcp", False
        self.calls: list[tuple[int, int]] = []
        self.sent: list[str] = []
        self.opened_sessions = 0
        self.drops_answers = False  # the stream ends where `send` would answer
        self.answer_to_send: str | list[TextContent | EmbeddedResource] = "sent"
        self.gate = threading.Event()
        server = _Paged("demo", log_level="CRITICAL")
        for tool in (self.add, self.crash):
            server.add_tool(tool)
        server.add_tool(self.send, structured_output=False)
        server.add_tool(self.wait, annotations=ToolAnnotations(read_only_hint=True))
        server.add_tool(self.fetch, structured_output=False)
        self._app = server.streamable_http_app()

    def add(self, a: int, b: int) -> int:
        """Adds two numbers"""
        self.calls.append((a, b))
        return a + b

    async def wait(self) -> str:
        """Waits until the gate is open"""
        while not self.gate.is_set():
            await asyncio.sleep(0.01)
        return "open"

    async def send(self, letter: str) -> str | list[TextContent | EmbeddedResource]:
        """Sends a letter, and answers when the gate is open"""
        self.sent.append(letter)
        await self.wait()
        return self.answer_to_send

    def fetch(self) -> list[TextContent | EmbeddedResource]:
        """Gives a status line and two resources"""
        note = TextResourceContents(uri="file:///note.txt", text="The note itself")
        scan = BlobResourceContents(uri="file:///scan.pdf", mime_type="application/pdf", blob="JVBERg==")
        return [TextContent(text="Fetched"), EmbeddedResource(resource=note), EmbeddedResource(resource=scan)]

    def crash(self) -> str:
        """Fails"""
        raise ToolError("out of order")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_let_in = scope["type"] != "http" or (b"authorization", f"Bearer {self._token}".encode()) in scope["headers"]
        if scope["type"] == "http" and (self.is_down or not is_let_in):
            await Response(status_code=503 if self.is_down else 401)(scope, receive, send)
            return

        has_dropped = False

        async def counting(message: Message) -> None:
            """The server names a session in its first answer, and a client sends that name from then on."""
            nonlocal has_dropped
            if self.drops_answers and b'"sent"' in message.get("body", b""):
                has_dropped = True
                await send({"type": "http.response.body"})
            if has_dropped:
                return
            begins = _SESSION in dict(message.get("headers", ())) and _SESSION not in dict(scope.get("headers", ()))
            self.opened_sessions += begins
            await send(message)

        if dict(scope.get("headers", ())).get(b"mcp-method") == b"server/discover":
            # Most published servers know only the older handshake, which is the one with sessions.
            await Response(status_code=400)(scope, receive, send)
            return
        await self._app(scope, receive, counting)


@contextmanager
def demo_mcp(token: str) -> Iterator[DemoMcp]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        demo = DemoMcp(listener.getsockname()[1], token)
        server = uvicorn.Server(uvicorn.Config(demo, log_config=None, interface="asgi3", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            yield demo
        finally:
            demo.gate.set()
            server.should_exit = True
            thread.join()
