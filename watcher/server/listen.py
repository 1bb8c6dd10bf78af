"""Binds the port that the server listens on."""

import errno
import ipaddress
import os
import socket

from watcher.base.errors import Refusal
from watcher.server.sockets import BoundedListener

DEFAULT_PORT = 7317
BACKLOG = 512
_PORTS_TRIED = 100


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def listen(host: str, port: int | None) -> socket.socket:
    """Returns a listening socket. Without a port it takes the first free one, from the default on."""
    try:
        found = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Refusal(f"unknown host: {host!r}") from None
    ipv4 = [choice for choice in found if choice[0] == socket.AF_INET]
    family, kind, protocol, _, address = (ipv4 or found)[0]
    candidates = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in candidates:
        # asyncio turns off Nagle's delay only on sockets that name their protocol.
        listener = BoundedListener(family, kind, protocol)
        try:
            if os.name == "posix":  # on Windows this would share a port that is in use
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((address[0], candidate))
            listener.listen(BACKLOG)
        except OSError as error:
            listener.close()
            if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):  # Windows reserves ports
                continue
            raise Refusal(f"cannot listen on {host} port {candidate}: {error.strerror}") from None
        return listener
    raise Refusal(f"ports {DEFAULT_PORT} to {DEFAULT_PORT + _PORTS_TRIED - 1} are all in use; name one with --port")
