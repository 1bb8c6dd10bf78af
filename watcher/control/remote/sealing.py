"""This module encrypts another machine's key before a page gets it, so that the page can use it only through here.

A paired phone shares the page's keys. If it held them as they are, it could still reach that machine at its own public
address after it was revoked here. The secret stays on this machine and the sealed key in the browser, so neither is
of any use alone.
"""

import hashlib

from nacl.exceptions import CryptoError
from nacl.secret import Aead

# No key that a watcher makes has a dot.
_PREFIX = "sealed."


def _cipher(secret: str) -> Aead:
    """The cipher must notice a changed text. If not, the ways in which changed keys are refused would spell the key."""
    return Aead(hashlib.sha256(secret.encode()).digest())


def sealed(key: str, secret: str, machine: str) -> str:
    return _PREFIX + _cipher(secret).encrypt(key.encode(), aad=machine.encode()).hex()


def unsealed(given: str, secret: str, machine: str) -> str:
    """Gives the key within a sealed text, or "" if that does not fit. Any other text, such as a link's key, stays."""
    if not given.startswith(_PREFIX):
        return given
    try:
        return _cipher(secret).decrypt(bytes.fromhex(given.removeprefix(_PREFIX)), aad=machine.encode()).decode()
    except (CryptoError, ValueError):
        return ""
