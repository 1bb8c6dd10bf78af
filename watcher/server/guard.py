"""Who may ask: the Host, the Origin and the credentials of every request, and the headers of every answer."""

import hmac
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from watcher.base.errors import Refusal
from watcher.render.page import page_paths
from watcher.server.codes import Codes
from watcher.server.listen import is_loopback
from watcher.server.responses import refused

# Of one header. A browser sends the cookies of every local server on one line.
MAX_HEADER_BYTES = 64 << 10
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
# A page cannot give its socket a header, so it offers the token as the name of a protocol.
_TOKEN_PROTOCOL = "token."
# A browser may hold the token in such a cookie, and sends that to every port of the host.
_TOKEN_COOKIE = re.compile(r"watcher_[0-9a-f]{8}")


class _Refused(Exception):
    def __init__(self, status: int, words: str, code: str = "refused") -> None:
        self.status, self.refusal = status, Refusal(words, code)


def _acts(request: HTTPConnection) -> bool:
    return request.scope.get("method", "GET") not in ("GET", "HEAD")


def _name_in(authority: str) -> str:
    try:
        return "" if "@" in authority or "/" in authority else urlsplit("//" + authority).hostname or ""
    except ValueError:
        return ""


def _is_public(request: HTTPConnection) -> bool:
    """The page's own files hold nothing of a log. A link or a reload brings no credential: the page's code adds it."""
    path: str = request.scope["path"]
    if request.scope["type"] != "http" or _acts(request):
        return False
    return path.startswith("/web/") or any(compile_path(page)[0].match(path) for page in page_paths())


def _credentials(request: HTTPConnection) -> list[str]:
    given = [request.query_params.get("token", "")]
    scheme, _, credential = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        given.append(credential.strip())
    for protocol in request.scope.get("subprotocols", ()):
        if protocol.startswith(_TOKEN_PROTOCOL):
            given.append(protocol.removeprefix(_TOKEN_PROTOCOL))
    return [credential for credential in given if credential]


def _check_size(request: HTTPConnection) -> None:
    if any(len(value) > MAX_HEADER_BYTES for _, value in request.scope["headers"]):
        raise _Refused(431, "A header is longer than 64 kB. Clear the cookies of localhost.")


def _check_origin(request: HTTPConnection) -> None:
    host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise _Refused(403, "Requests from other sites are refused.")


def _response_to(request: HTTPConnection, why: _Refused) -> Response:
    response = refused(why.refusal, why.status) if _acts(request) else PlainTextResponse(f"{why.refusal}\n", why.status)
    if why.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


class Guard:
    """It notes in the scope whether the request `may_read`, and whether it `has_key`."""

    def __init__(
        self, app: ASGIApp, host: str, token: str | None, is_key: Callable[[str], bool] | None, codes: Codes
    ) -> None:
        """`is_key`: under --control."""
        self._app, self._token, self._is_key, self._codes = app, token, is_key, codes
        # Beyond loopback the machine has names that cannot be known here. The token then stops DNS rebinding,
        # since a page under another name has never been given it.
        self._any_host = not is_loopback(host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, app = HTTPConnection(scope), self._app

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                for name in filter(_TOKEN_COOKIE.fullmatch, request.cookies):
                    headers.append("set-cookie", f"{name}=; Max-Age=0; Path=/")
            await send(message)

        try:
            _check_size(request)
            self._check_host(request)
            _check_origin(request)
            self._check_credentials(request)
        except _Refused as why:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            app = _response_to(request, why)
        return await app(scope, receive, with_headers)

    def _check_host(self, request: HTTPConnection) -> None:
        name = _name_in(request.headers.get("host", ""))
        if not (name and (self._any_host or is_loopback(name))):
            raise _Refused(403, "This server answers only to localhost.")

    def _check_credentials(self, request: HTTPConnection) -> None:
        given, scope = _credentials(request), request.scope
        scope["has_key"] = self._is_key is not None and any(map(self._is_key, given))
        scope["may_read"] = scope["has_key"] or self._token is None or any(map(self._is_token, given))
        if not (scope["may_read"] or _is_public(request) or self._redeems_code(request)):
            raise _Refused(401, "A token is needed: open the address that watcher printed.", "no_key")
        if _acts(request) and not scope["has_key"]:
            if self._is_key is None:
                raise _Refused(403, "This watcher only watches; start it with --control.", "no_key")
            raise _Refused(403, "Acting needs the control key: open the address that watcher printed.", "no_key")

    def _is_token(self, given: str) -> bool:
        return self._token is not None and hmac.compare_digest(given.encode(errors="replace"), self._token.encode())

    def _redeems_code(self, request: HTTPConnection) -> bool:
        return self._codes.redeem(request.query_params.get("code", ""), request.scope["path"])
