"""One-time codes, which stand in for the token where only an address can carry it."""

import secrets
import time

# Gives the token to a page that comes with the token, the control key, or a code.
ACCESS_PATH = "/api/access"
# A browser may be slow to start.
_VALID_SECONDS = 300
_MOST_KEPT = 100


class Codes:
    """The codes that have been issued. Each lets one request for one path through."""

    def __init__(self) -> None:
        self._expiries: dict[tuple[str, str], float] = {}  # by code and path

    def issue(self, path: str) -> str:
        code = secrets.token_urlsafe(24)
        self._expiries[code, path] = time.monotonic() + _VALID_SECONDS
        if len(self._expiries) > _MOST_KEPT:
            del self._expiries[next(iter(self._expiries))]
        return code

    def redeem(self, code: str, path: str) -> bool:
        return time.monotonic() < self._expiries.pop((code, path), 0)
