"""Reads requests and makes responses, for all the routes."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import TypeVar, get_args

import msgspec
import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from watcher.base.errors import Refusal
from watcher.wire.enums import Obstacle

_MAX_BODY_BYTES = 1 << 20
# The HTTP status for a refusal's code. Any other code gets 400.
_STATUSES: dict[str, int] = {
    **dict.fromkeys(("no_key", "not_paired", "bad_code"), 403),
    **dict.fromkeys(("no_session", "no_start", "no_device"), 404),
    **dict.fromkeys(("running", "open"), 409),
    **dict.fromkeys(get_args(Obstacle), 503),
    "too_long": 413,
    "lost": 502,
    "store": 507,
}

Body = TypeVar("Body")
Endpoint = Callable[[Request], Coroutine[None, None, Response]]


def json_response(content: object, status: int = 200) -> Response:
    return Response(orjson.dumps(content), status, media_type="application/json")


def refused(refusal: Refusal, status: int) -> Response:
    return json_response({"message": str(refusal), "code": refusal.code}, status)


async def answer_refusal(_: Request, error: Exception) -> Response:
    """Is Starlette's handler for a Refusal, so that an endpoint only needs to raise one."""
    assert isinstance(error, Refusal)
    return refused(error, _STATUSES.get(error.code, 400))


async def body_of(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > most:
                raise Refusal(f"a request can be at most {most >> 20} MB", "too_long")
    except ClientDisconnect:
        raise Refusal("the request was cut off") from None
    return bytes(body)


async def read_body(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await body_of(request, _MAX_BODY_BYTES) or b"{}", type=shape)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"invalid request: {error}") from None


def while_awaited(endpoint: Endpoint) -> Endpoint:
    """Wraps an endpoint so that it is cancelled when its client leaves.

    Starlette works on after the client has left, and Ctrl-C would wait for that.
    """

    async def guarded(request: Request) -> Response:
        async def departure() -> Response:
            while (await request.receive())["type"] != "http.disconnect":
                pass
            return Response(status_code=499)

        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(endpoint(request)), group.create_task(departure())]
            done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in pending:
                task.cancel()
        return done.pop().result()

    return guarded
