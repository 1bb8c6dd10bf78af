"""control-keys.json holds the hashes of the control keys, by which a browser still acts after a restart."""

import hashlib

import msgspec
from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.base.state_files import StateFile, state_path

# Version 1 has only `made`. A release that knows no devices must not write the file again without them.
_VERSION = 2


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Device(Struct):
    """A device is a browser that has a key of its own. Its times are in seconds since 1970."""

    id: str
    name: str
    digest: str
    paired: int
    seen: int


class PairingCode(Struct):
    digest: str
    expires: int


class StoredKeys(Struct, omit_defaults=True):
    # This gives, by the hash of each key that was printed in a link, the time at which it was made.
    made: dict[str, int] = {}
    devices: list[Device] = []
    # `watcher service install` leaves this for the service, which can show its user nothing.
    first_code: PairingCode | None = None
    # `remote/sealing.py` encrypts other machines' keys with this. It opens nothing without what a browser holds.
    sealing_secret: str = ""


def key_file() -> StateFile:
    return StateFile(state_path("control-keys.json"), _VERSION)


def read_keys() -> StoredKeys:
    """A damaged file is refused. If it counted as empty, keys would be printed again although a device is paired."""
    file = key_file()
    try:
        return msgspec.convert(file.read(), StoredKeys)
    except msgspec.ValidationError as error:
        raise Refusal(f"{file.path} is damaged ({error}); fix it or delete it", "store") from None


def write_keys(keys: StoredKeys) -> None:
    key_file().write(msgspec.to_builtins(keys))
