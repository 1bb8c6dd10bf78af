"""Answers the requests to act that name another machine, and the one by which a page pairs with it."""

from collections.abc import Awaitable, Callable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from watcher.base.errors import Refusal
from watcher.control.actions import MAX_ACTION_BYTES, read_action
from watcher.control.keys import Keys
from watcher.control.pairing import is_like_a_code
from watcher.control.remote.requests import Passed, Requests
from watcher.control.remote.sessions import RemoteSessions
from watcher.control.starting.orders import read_order
from watcher.live.hub import Hub
from watcher.server.responses import body_of, json_response, read_body

KEY_HEADER = "machine-key"

RemoteEndpoint = Callable[[Request, Requests], Awaitable[Passed]]


class _Pairing(Struct):
    code: str = ""
    name: Annotated[str, Meta(max_length=40)] = "Browser"


async def act(request: Request, there: Requests) -> Passed:
    return await there.act(request.path_params["run_id"], read_action(await body_of(request, MAX_ACTION_BYTES)))


async def hold(_: Request, there: Requests) -> Passed:
    await there.hold()
    return Passed(200, {})


async def start(request: Request, there: Requests) -> Passed:
    return await there.start(read_order(await body_of(request, MAX_ACTION_BYTES)))


async def choices(_: Request, there: Requests) -> Passed:
    return await there.choices()


async def progress(request: Request, there: Requests) -> Passed:
    return await there.progress(request.path_params["id"])


class RemoteControl:
    def __init__(self, hub: Hub, hosts: list[str], keys: Keys, is_own_secret: Callable[[str], bool]) -> None:
        self._hub = hub
        self._keys = keys
        self._is_own_secret = is_own_secret
        self.sessions = RemoteSessions(hub, hosts)

    def _keep_here(self, secret: str) -> None:
        if self._is_own_secret(secret):
            raise Refusal("that is this watcher's own link or code, which is sent to no other machine", "own_key")

    async def pair(self, request: Request, there: Requests) -> Passed:
        """Whatever else has been pasted by mistake, such as a password, stays here too."""
        given = await read_body(request, _Pairing)
        self._keep_here(given.code)
        if given.code and not is_like_a_code(given.code):
            raise Refusal("that is neither a link nor a pairing code", "bad_code")
        self._keys.save()  # The new key would be lost with the secret that seals it.
        return await there.pair(given.code, given.name)

    async def answer(self, request: Request, endpoint: RemoteEndpoint) -> Response:
        """The guard has checked this machine's key. The other's goes only to the machine that the request names."""
        key = request.headers.get(KEY_HEADER, "")
        self._keep_here(key)
        machine = request.query_params.get("machine", "")
        there = Requests(self._hub, self.sessions, machine, key, self._keys.sealing_secret)
        passed = await endpoint(request, there)
        return json_response(msgspec.to_builtins(passed.content), passed.status)
