"""The routes of the provider and the MCP servers. No reply holds a secret, and no GET calls another host."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

import msgspec
from msgspec import UNSET, Struct, UnsetType
from starlette.requests import Request
from starlette.responses import Response

from watcher.base.errors import Refusal
from watcher.base.extras import install_line
from watcher.server.swarms.bodies import given, reply
from watcher.server.swarms.service import Swarms
from watcher.swarm.design.toolbox import BUILT_IN, McpTool
from watcher.swarm.designer.asking import designer_job
from watcher.swarm.extra import has_extra, load, require_extra
from watcher.swarm.services.access import CLOUDS, has_access_in_environment, model_access
from watcher.swarm.services.settings import (
    NOT_SET_UP,
    KnownServer,
    McpServer,
    Provider,
    as_header,
    check_server_name,
    mcp_servers,
    origin_of,
    save_settings,
    stored_settings,
)

_MAX_SERVERS = 50


class _Change(Struct):
    provider: Provider | UnsetType = UNSET
    address: str | UnsetType = UNSET
    model: str | UnsetType | None = UNSET
    key: str | UnsetType = UNSET


class _Server(Struct):
    url: str
    token: str = ""
    headers: dict[str, str] = {}


@asynccontextmanager
async def _keeping(name: str, value: str) -> AsyncIterator[None]:
    """Stores a secret, and takes that back if its settings are not stored. It would otherwise go to the old address."""
    await load("watcher.swarm.services.keys")
    from watcher.swarm.services.keys import keep_secret, secret

    before = await asyncio.to_thread(secret, name)
    await asyncio.to_thread(keep_secret, name, value)
    try:
        yield
    except Refusal:
        await asyncio.to_thread(keep_secret, name, before)
        raise


async def read(_swarms: Swarms, _: Request) -> Response:
    more = {"has_extra": has_extra(), "has_key_in_environment": has_access_in_environment(), "built_in": BUILT_IN}
    more["install_line"] = install_line("swarm")
    return reply(msgspec.to_builtins(stored_settings()) | more)


async def update(swarms: Swarms, request: Request) -> Response:
    change = await given(request, _Change)
    before = stored_settings()
    provider = before.provider if change.provider is UNSET else change.provider
    address = before.address if change.address is UNSET else change.address.strip().rstrip("/").removesuffix("/v1")
    if address and not address.startswith(origin_of(address)):
        raise Refusal("an address cannot hold a password")
    if provider == "gateway" and not address:
        raise Refusal("a gateway needs its address")
    key = change.key
    if key is UNSET and before.has_key and (provider, address) != (before.provider, before.address):
        raise Refusal("the saved key is not sent to another address: give a key for this one, or remove it", "conflict")
    if key is not UNSET:
        key = as_header(key, "the key")
    async with nullcontext() if key is UNSET else _keeping("model", key):
        settings = stored_settings()
        settings.provider = provider
        settings.address = address
        if key is not UNSET:
            settings.has_key = bool(key)
        if change.model is not UNSET:
            settings.model = (change.model or "").strip() or None
        save_settings(settings)
    return await read(swarms, request)


async def try_provider(_swarms: Swarms, _: Request) -> Response:
    await load("watcher.swarm.services.models")
    from watcher.swarm.services.models import balance, list_models

    access = await asyncio.to_thread(model_access)
    if access.provider in CLOUDS:
        await load("watcher.swarm.agent.session")
        from watcher.swarm.agent.session import offered_models

        models = await offered_models(designer_job("Models", access))
    else:
        models = await list_models(access)
    listed = [{"id": model.id, "name": model.name, "rates": model.rates} for model in models]
    return reply({"provider": access.provider, "balance_usd": await balance(access), "models": listed})


async def save_server(swarms: Swarms, request: Request) -> Response:
    """Saves an MCP server even if it does not answer now, unless it would take the place of one that does."""
    name = request.path_params["server"]
    check_server_name(name)
    server = await given(request, _Server)
    if len(stored_settings().servers.keys() | {name}) > _MAX_SERVERS:
        raise Refusal(f"at most {_MAX_SERVERS} MCP servers", "too_long")
    url = server.url.strip()
    origin = origin_of(url)
    token = server.token.strip().removeprefix("Bearer ")
    headers = server.headers | ({"Authorization": f"Bearer {token}"} if token else {})
    headers = {key: as_header(value, "the token") for key, value in headers.items()}
    found = await _tools_of(name, McpServer(url, headers))
    if isinstance(found, Refusal) and (known := stored_settings().servers.get(name)) and not known.fault:
        raise Refusal(f"{found}. The one that has this name stays as it is", "conflict")
    async with _keeping(f"mcp:{name}", msgspec.json.encode(McpServer(url, headers)).decode()):
        settings = stored_settings()
        settings.servers[name] = KnownServer(origin, bool(headers))
        _note_test(settings.servers[name], found)
        save_settings(settings)
    return await read(swarms, request)


async def _tools_of(name: str, server: McpServer) -> list[McpTool] | Refusal:
    await load("watcher.swarm.services.mcp_client")
    from watcher.swarm.services.mcp_client import discover

    return (await discover({name: server}))[name]


def _note_test(known: KnownServer, found: list[McpTool] | Refusal) -> None:
    if isinstance(found, Refusal):
        known.fault = str(found)
    else:
        known.tools = found
        known.fault = None


async def try_server(swarms: Swarms, request: Request) -> Response:
    require_extra()
    name = request.path_params["server"]
    found = await _tools_of(name, (await asyncio.to_thread(mcp_servers)).get(name, NOT_SET_UP))
    settings = stored_settings()
    known = settings.servers.get(name)
    if known is None:
        raise Refusal("no such MCP server", "missing")
    _note_test(known, found)
    save_settings(settings)
    return await read(swarms, request)


async def delete_server(swarms: Swarms, request: Request) -> Response:
    name = request.path_params["server"]
    async with _keeping(f"mcp:{name}", ""):
        settings = stored_settings()
        was_known = settings.servers.pop(name, None) is not None
        if was_known:
            save_settings(settings)
    if not was_known:
        raise Refusal("no such MCP server", "missing")
    return await read(swarms, request)
