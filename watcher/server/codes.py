"""One-time codes, which stand in for the token where only an address can carry it."""

import secrets
import time
from typing import TYPE_CHECKING

from msgspec import Struct

from watcher.base.bounded import put_newest

if TYPE_CHECKING:
    from watcher.control.keys import Holder

# Gives the token to a page that comes with the token, a printed key, or a code.
ACCESS_PATH = "/api/access"
# Gives a key to a browser that comes with a pairing code, and with nothing else.
PAIR_PATH = "/api/pair"
# A browser may be slow to start.
_VALID_SECONDS = 300
_MOST_KEPT = 100


class Grant(Struct, frozen=True):
    expires: float
    # A code that was issued for a key ends with that key.
    holder: "Holder | None"


class Codes:
    """The codes that have been issued. Each lets one request for one path through."""

    def __init__(self) -> None:
        self._grants: dict[tuple[str, str], Grant] = {}  # by code and path

    def issue(self, path: str, holder: "Holder | None" = None) -> str:
        code = secrets.token_urlsafe(24)
        put_newest(self._grants, (code, path), Grant(time.monotonic() + _VALID_SECONDS, holder), _MOST_KEPT)
        return code

    def redeem(self, code: str, path: str) -> Grant | None:
        grant = self._grants.pop((code, path), None)
        if grant is None or time.monotonic() >= grant.expires or (grant.holder and grant.holder.revoked.is_set()):
            return None
        return grant
