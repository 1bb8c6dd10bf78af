"""The floor: a bare Starlette socket that polls one file each millisecond, and a page that appends a div."""

import asyncio
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

_PAGE = """<body><script>
new WebSocket(`ws://${location.host}/ws`).onmessage = ({ data }) =>
  document.body.appendChild(document.createElement("div")).append(data);
</script>"""


async def _page(_: Request) -> HTMLResponse:
    return HTMLResponse(_PAGE)


async def _follow(socket: WebSocket) -> None:
    await socket.accept()
    with open(sys.argv[1], "rb") as file:
        file.seek(-1000, 2)
        while True:
            if data := file.read():
                await socket.send_text(data.decode(errors="replace"))
            await asyncio.sleep(0.001)


if __name__ == "__main__":
    uvicorn.run(
        Starlette(routes=[Route("/", _page), WebSocketRoute("/ws", _follow)]),
        port=int(sys.argv[2]),
        log_level="critical",
    )
