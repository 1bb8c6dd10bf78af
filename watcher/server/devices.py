"""Answers the routes by which a page lists, pairs and revokes devices."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from watcher.base.errors import Refusal
from watcher.base.fields import iso
from watcher.control.keys import Keys
from watcher.control.pairing import CODE_SECONDS, PRINTED_ID, Pairing, id_of, pairing_link
from watcher.server.codes import PAIR_PATH
from watcher.server.responses import json_response, read_body

_MAX_HANDED_CHARS = 16_000
_MAX_TYPED_CHARS = 200

Typed = Annotated[str, Meta(max_length=_MAX_TYPED_CHARS)]


class _Invite(Struct):
    handed: Annotated[str, Meta(max_length=_MAX_HANDED_CHARS)] = ""


class _Remember(Struct):
    name: Typed


class _Pair(Struct):
    code: Typed
    name: Typed


def _qr_image(link: str) -> str:
    """Draw a link as a QR code, black on white in either theme, since not every camera reads the reverse."""
    import segno

    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)


def device_routes(keys: Keys, pairing: Pairing, public_url: str | None) -> list[Route]:
    """The guard has checked the key of each POST, but for the one that redeems a code."""

    async def listing(request: Request) -> Response:
        if not request.scope["has_key"]:
            raise Refusal("listing the devices needs the control key", "no_key")
        devices = [
            {"id": one.id, "name": one.name, "paired_at": iso(1000 * one.paired), "seen_at": iso(1000 * one.seen)}
            for one in keys.devices
        ]
        own = id_of(request.scope["holder"])
        return json_response({"devices": devices, PRINTED_ID: keys.printed_count, "own": own, "public_url": public_url})

    async def invite(request: Request) -> Response:
        code = pairing.invite(request.scope["holder"], (await read_body(request, _Invite)).handed)
        link = pairing_link(public_url or request.headers.get("origin") or f"http://{request.url.netloc}", code)
        # No other device could open a link to loopback, so that gets no picture.
        image = _qr_image(link) if public_url else None
        return json_response({"code": code, "link": link, "image": image, "seconds": CODE_SECONDS})

    async def remember(request: Request) -> Response:
        name = (await read_body(request, _Remember)).name
        return json_response(msgspec.to_builtins(pairing.add(name, request.scope["holder"])))

    async def pair(request: Request) -> Response:
        given = await read_body(request, _Pair)
        return json_response(msgspec.to_builtins(pairing.redeem(given.code, given.name)))

    async def revoke(request: Request) -> Response:
        pairing.revoke(request.path_params["device"], request.scope["holder"])
        return json_response({})

    return [
        Route("/api/devices", listing),
        Route("/api/devices", remember, methods=["POST"]),
        Route("/api/devices/invite", invite, methods=["POST"]),
        Route("/api/devices/{device}/revoke", revoke, methods=["POST"]),
        Route(PAIR_PATH, pair, methods=["POST"]),
    ]
