"""Keeps secrets in the system's keyring, or else in a file that only the user can read."""

from contextlib import suppress

import keyring
from keyring.errors import KeyringError

from watcher.base.fields import as_object, as_text
from watcher.base.state_files import StateFile, state_path

_SERVICE = "agent-watcher"


def _file() -> StateFile:
    return StateFile(state_path("keys.json"))


def _in_file() -> dict[str, object]:
    return as_object(_file().read().get("keys"))


def secret(name: str) -> str:
    try:
        return as_text(_in_file().get(name)) or keyring.get_password(_SERVICE, name) or ""
    except KeyringError:
        return ""


def keep_secret(name: str, value: str) -> None:
    """Stores the secret under its name, or deletes it if the value is empty."""
    before = _in_file()
    after = {other: kept for other, kept in before.items() if other != name}
    if value:
        try:
            keyring.set_password(_SERVICE, name, value)
        except KeyringError:
            after[name] = value
    else:
        with suppress(KeyringError):
            keyring.delete_password(_SERVICE, name)
    if after != before:
        _file().write({"keys": after})
