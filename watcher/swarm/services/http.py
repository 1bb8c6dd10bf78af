"""An HTTP client for the provider or an MCP server."""

from typing import Any
from urllib.parse import urlsplit

import httpx2

from watcher.base.errors import Refusal

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def client_for(address: str, **options: Any) -> httpx2.AsyncClient:
    """Gives a client that goes through the user's proxy, unless the address is on this machine."""
    # Given a transport of its own, the client looks for no proxy.
    transport = httpx2.AsyncHTTPTransport() if urlsplit(address).hostname in LOOPBACK else None
    try:
        return httpx2.AsyncClient(transport=transport, **options)
    except (ValueError, httpx2.InvalidURL):
        raise Refusal(
            "a proxy variable is wrong: it must begin with http://, https:// or socks5://", "provider"
        ) from None
