"""Answers the routes that the plugin calls, on a socket of their own. None of them acts."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from watcher.base.errors import Refusal
from watcher.control import channel
from watcher.control.reports import MAX_REPORT_BYTES, PROTOCOL, Collect, Report
from watcher.control.sessions import ConnectedSessions
from watcher.server.responses import Endpoint, body_of, json_response, refused, while_awaited
from watcher.server.sockets import BoundedListener


class PluginChannel(Struct, frozen=True):
    listener: socket.socket
    proof: str


@contextmanager
def plugin_channel(only_listens: bool) -> Iterator[PluginChannel]:
    channel.require_unix()
    listener = BoundedListener(socket.AF_UNIX, socket.SOCK_STREAM, 0)
    with listener, channel.opened(listener, only_listens) as proof:
        yield PluginChannel(listener, proof)


def channel_app(sessions: ConnectedSessions, proof: str) -> Starlette:
    async def hello(request: Request) -> Response:
        return json_response({"proof": proof})

    async def report(request: Request) -> Response:
        sessions.take(msgspec.json.decode(await body_of(request, MAX_REPORT_BYTES), type=Report))
        return await hello(request)

    async def collect(request: Request) -> Response:
        asked = msgspec.json.decode(await body_of(request, MAX_REPORT_BYTES), type=Collect)

        async def commands(_: Request) -> Response:
            try:
                return json_response({"proof": proof, "commands": await sessions.links.collect(asked.instance)})
            except Refusal as refusal:
                return refused(refusal, 409)

        return await while_awaited(commands)(request)

    async def bad_request(_: Request, error: Exception) -> Response:
        return refused(Refusal(str(error)), 400)

    endpoints: list[Endpoint] = [hello, report, collect]
    return Starlette(
        routes=[Route(f"/{PROTOCOL}/{one.__name__}", one, methods=["POST"]) for one in endpoints],
        exception_handlers=dict.fromkeys((Refusal, ValueError, RecursionError), bad_request),
    )
