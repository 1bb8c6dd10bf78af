"""Installs the service and takes it away again. A receipt lists what an install has changed beside its own files."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from watcher.base.digests import digest
from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.state_files import StateFile, state_path, write_private
from watcher.disk.files import read_at
from watcher.service.environment import carried_variables
from watcher.service.managers.manager import Manager, Say
from watcher.storage.settings_file import change_setting, remove_if_blank, settings_path, stored_settings


class _ChangedSetting(Struct):
    before: Any  # None if it was not set
    written: str  # a digest, by which a later change of the user's is known and left alone


class _Receipt(Struct):
    settings: dict[str, _ChangedSetting] = {}
    folders: list[str] = []  # those that were made, the deepest first
    had_settings_file: bool = True


def _receipt_file() -> StateFile:
    return StateFile(state_path("service.json"), is_disposable=True)


def _receipt() -> _Receipt:
    try:
        return msgspec.convert(_receipt_file().read(), _Receipt)
    except msgspec.ValidationError:
        return _Receipt()


def _digest_of(value: object) -> str:
    return f"{digest(ascii(value)):x}"


def is_installed(manager: Manager) -> bool:
    return os.path.exists(manager.paths()[0])


def _remove_empty(folders: list[str]) -> None:
    for folder in folders:
        with suppress(OSError):
            os.rmdir(folder)


def _put_back(earlier: dict[Path, bytes | None]) -> None:
    for path, content in earlier.items():
        if content is None:
            with suppress(OSError):
                path.unlink()
        elif read_at(str(path), 0, len(content) + 1) != content:  # on a full disk, a needless write would fail
            write_private(path, content)


def _store_settings(settings: Json, receipt: _Receipt, say: Say) -> None:
    stored = stored_settings()
    for key, value in settings.items():
        if value != stored.get(key):
            change_setting(key, value)
            before = receipt.settings[key].before if key in receipt.settings else stored.get(key)
            receipt.settings[key] = _ChangedSetting(before, _digest_of(stored_settings().get(key)))
            say(f"Set {key} in {settings_path()}")


def install(manager: Manager, settings: Json, confirm: Callable[[], None], say: Say) -> None:
    """Stores the settings, writes the files and starts the service. If that or `confirm` fails, all is as it was."""
    try:
        files = dict(zip(manager.paths(), manager.contents(sys.executable, carried_variables()), strict=True))
        touched = [*files, Path(os.path.realpath(settings_path())), _receipt_file().path]
        earlier = {path: path.read_bytes() if os.path.exists(path) else None for path in touched}
    except (OSError, ValueError, TypeError) as error:
        raise Refusal(f"cannot describe the service to {manager.name}: {error}") from None
    was_installed = is_installed(manager)
    missing = {str(folder) for path in touched for folder in path.parents if not os.path.exists(folder)}
    receipt = _receipt()
    receipt.had_settings_file &= os.path.lexists(settings_path())
    receipt.folders = sorted({*receipt.folders, *missing}, reverse=True)
    try:
        _store_settings(settings, receipt, say)
        for path, content in files.items():
            write_private(path, content)
            say(f"Wrote {path}")
        _receipt_file().write(msgspec.to_builtins(receipt))
        manager.start()
        confirm()
    except (Refusal, KeyboardInterrupt):
        with suppress(Refusal):
            manager.stop()
        _put_back(earlier)
        _remove_empty(sorted(missing, reverse=True))
        manager.after_removal()
        if was_installed:
            with suppress(Refusal):
                manager.start()
        say("Rolled back these changes.")
        raise


def uninstall(manager: Manager, say: Say) -> None:
    try:
        manager.require()
    except Refusal:
        say(f"{manager.name} cannot be reached, so only the files are removed.")
    else:
        manager.stop()
    receipt = _receipt()
    for path in filter(os.path.exists, manager.paths()):
        try:
            path.unlink()
        except OSError as error:
            raise Refusal(f"cannot remove {path}: {error.strerror}") from None
        say(f"Removed {path}")
    manager.after_removal()
    try:
        for key, change in receipt.settings.items():
            if _digest_of(stored_settings().get(key)) == change.written:
                change_setting(key, change.before)
                say(f"Put {key} back as it was in {settings_path()}")
        if not receipt.had_settings_file:
            remove_if_blank()
    except Refusal as refusal:
        say(f"Left the settings alone: {refusal}")
    _put_back({_receipt_file().path: None})
    _remove_empty(receipt.folders)
