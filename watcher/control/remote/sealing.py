"""This module encrypts another machine's key before a page gets it, so that the page can use it only through here.

A paired phone shares the page's keys. If it held them as they are, it could still reach that machine at its own public
address after it was revoked here. The secret stays on this machine and the sealed key in the browser, so neither is
of any use alone.
"""

import hashlib
import secrets

# No key that a watcher makes has a dot.
_PREFIX = "sealed."
_NONCE_BYTES = 16


def _masked(data: bytes, secret: str, machine: str, nonce: bytes) -> bytes:
    """Encrypts, or decrypts again. A changed text needs no check here, since it gives a key that no machine takes."""
    stream = hashlib.shake_256(secret.encode() + nonce + machine.encode()).digest(len(data))
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=True))


def sealed(key: str, secret: str, machine: str) -> str:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    return _PREFIX + (nonce + _masked(key.encode(), secret, machine, nonce)).hex()


def unsealed(given: str, secret: str, machine: str) -> str:
    """Gives the key within a sealed text, or "" if that does not fit. Any other text, such as a link's key, stays."""
    if not given.startswith(_PREFIX):
        return given
    try:
        data = bytes.fromhex(given.removeprefix(_PREFIX))
        return _masked(data[_NONCE_BYTES:], secret, machine, data[:_NONCE_BYTES]).decode("ascii")
    except ValueError:
        return ""
