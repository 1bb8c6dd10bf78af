"""Builds the web application: every route, behind the guard."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import unquote

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from watcher.base.errors import Refusal
from watcher.base.slices import sliced
from watcher.render.page import INSTALL_PATH, assets, edition, install_files, page_paths, served_page
from watcher.server import swarm_access
from watcher.server.codes import ACCESS_PATH
from watcher.server.connection import Connection
from watcher.server.guard import Guard
from watcher.server.responses import answer_refusal, json_response, while_awaited
from watcher.server.services import Services
from watcher.service.instance import PROOF_PATH
from watcher.wire.replies import SessionList

_DEFAULT_PAGE, _MAX_PAGE = 200, 10_000
_KEPT_FOR_GOOD = {"cache-control": "private, max-age=31536000, immutable"}


def create_app(services: Services) -> ASGIApp:
    hub = services.hub
    settings = services.settings
    downloads = services.downloads
    control = services.control

    async def page(name: str, request: Request) -> Response:
        """Gives a page. If the request may read, its session is indexed while the browser loads the modules."""
        run_id = request.path_params.get("run_id")
        opening = BackgroundTask(hub.open, run_id) if run_id and request.scope["may_read"] else None
        return HTMLResponse(served_page(name, settings.timezone, control is not None), background=opening)

    async def access(request: Request) -> Response:
        """Answers the page's first question, and begins to open the session that the page is about to ask for."""
        hub.pace.stir()
        hub.sessions.open(request.query_params.get("run_id", ""))
        holder = request.scope["holder"]
        # A paired device reads by its own key. With the token it could read on after it has been revoked.
        token = None if holder and holder.device else settings.token
        return json_response({"token": token, "has_key": request.scope["has_key"]})

    async def code(request: Request) -> Response:
        """Issues a one-time code for a download or a frame, which cannot be given a header."""
        path = unquote(request.query_params.get("path", ""))
        return json_response({"code": settings.codes.issue(path, request.scope["holder"])})

    async def proof(request: Request) -> Response:
        """Shows a command that this is the server of the record, before that sends the token."""
        instance = settings.instance
        return PlainTextResponse(instance.proof(request.query_params.get("challenge", "")) if instance else "")

    async def asset(request: Request) -> Response:
        found = assets().get(request.path_params["name"])
        if found is None or request.path_params["edition"] != edition():
            return json_response({"error": "no such file"}, 404)
        return Response(found.content, headers=_KEPT_FOR_GOOD, media_type=found.media_type)

    async def install_file(request: Request) -> Response:
        found = install_files().get(request.path_params["name"])
        if found is None:
            return json_response({"error": "no such file"}, 404)
        return Response(found.content, media_type=found.media_type)

    async def sessions(request: Request) -> Response:
        offset_text = request.query_params.get("offset", "0")
        limit_text = request.query_params.get("limit", str(_DEFAULT_PAGE))
        if not all(text.isdecimal() and len(text) < 10 for text in (offset_text, limit_text)):
            return json_response({"error": "offset and limit are whole numbers, from 0"}, 400)
        offset = int(offset_text)
        limit = min(int(limit_text), _MAX_PAGE)
        if control:
            control.sessions.hold_all()  # a script that asks may answer too
        if limit:
            services.history.keep_fresh()  # the rows have their costs from it
        hub.pace.stir()
        await hub.board.ready.wait()
        newest, total = hub.board.newest(offset + limit), len(hub.catalog.entries)
        rows = [await hub.board.row(entry) async for entry in sliced(newest[offset:])]
        rows.sort(key=lambda row: row["updated_at"], reverse=True)
        following = offset + limit if offset + limit < total else None
        return json_response(
            SessionList(sessions=rows, total=total, next_offset=following, indexing=hub.board.history["indexing"])
        )

    async def hierarchy(request: Request) -> Response:
        open_session = await hub.open(request.path_params["run_id"])
        if open_session is None:
            return json_response({"error": "no such session"}, 404)
        changed = asyncio.Event()
        open_session.listeners.add(changed.set)
        try:
            while not (open_session.indexed.is_set() and open_session.stream):
                await changed.wait()
                changed.clear()
        finally:
            open_session.listeners.discard(changed.set)
        return json_response(open_session.stream.tracker.topology())

    async def download(request: Request) -> Response:
        key = request.path_params["key"]
        if (path := downloads.path(key)) is None:
            return json_response({"error": "no such export; each can be fetched once"}, 404)
        tidy = BackgroundTask(downloads.discard, key)
        return FileResponse(path, filename=path.name, media_type="application/octet-stream", background=tidy)

    async def socket(websocket: WebSocket) -> None:
        hub.pace.stir()
        await Connection(websocket, services).run()

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with services.running():
            yield

    app = Starlette(
        routes=[
            *(Route(path, partial(page, name)) for path, name in page_paths().items()),
            Route(ACCESS_PATH, access),
            Route("/api/code", code),
            Route(PROOF_PATH, proof),
            Route("/api/sessions", while_awaited(sessions)),
            Route("/api/sessions/{run_id}/hierarchy", while_awaited(hierarchy)),
            Route("/api/exports/{key}", download),
            *(control.routes() if control else ()),
            *(Route(path, services.swarms) for path in swarm_access.PATHS),
            WebSocketRoute("/ws", socket),
            Route("/web/{edition}/{name:path}", asset),
            Route(INSTALL_PATH + "{name}", install_file),
        ],
        middleware=[Middleware(Guard, settings)],
        exception_handlers={Refusal: answer_refusal},
        lifespan=lifespan,
    )
    if services.connected is None or settings.channel is None:
        return app
    from watcher.server.plugin_channel import channel_app

    channel = channel_app(services.connected, settings.channel.proof)

    async def by_listener(scope: Scope, receive: Receive, send: Send) -> None:
        if _came_by_unix_socket(scope):
            await channel(scope, receive, send)
        else:
            await app(scope, receive, send)

    return by_listener


def _came_by_unix_socket(scope: Scope) -> bool:
    """ASGI gives a Unix socket's address as its path, without a port."""
    if scope["type"] == "lifespan" or not scope.get("server"):
        return False
    _, port = scope["server"]
    return port is None
