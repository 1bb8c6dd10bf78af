"""How long Claude Code leaves its logs, and whether someone has chosen that."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import escape, glob
from typing import NamedTuple

from watcher.base.fields import Json, as_object
from watcher.disk.files import read_at, read_small_json
from watcher.model.lines import parse_record
from watcher.sources.source import DesktopRetention, Retention

_SETTING = "cleanupPeriodDays"
_DESKTOP_SETTING = "desktopSessionCleanupPeriodDays"
_DEFAULT_DAYS = 30
_MOST_BYTES = 1 << 20
MANAGED_VARIABLE = "CLAUDE_CODE_MANAGED_SETTINGS_PATH"
_MANAGED_FOLDERS = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}
_MANAGED_ELSEWHERE = "/etc/claude-code"
# Claude Code stores in this file what an organization has set on the server.
_FROM_THE_SERVER = "remote-settings.json"
_IN_PROJECT = ("settings.local.json", "settings.json")
_PROFILES = "/Library/Managed Preferences"
_POLICY_KEY = r"SOFTWARE\Policies\ClaudeCode"


class _Place(NamedTuple):
    name: str
    settings: Json
    is_managed: bool  # by an administrator


def _managed_files() -> list[str]:
    """Gives the administrator's files, the one that counts most first."""
    folder = os.environ.get(MANAGED_VARIABLE) or _MANAGED_FOLDERS.get(sys.platform, _MANAGED_ELSEWHERE)
    added = sorted(glob(os.path.join(escape(folder), "managed-settings.d", "*.json")), reverse=True)
    return [*added, os.path.join(folder, "managed-settings.json")]


def _in_file(path: str) -> Json:
    settings = read_small_json(path)
    # A file with a mistake in it still says what its owner has chosen.
    if not settings and f'"{_SETTING}"'.encode() in read_at(path, 0, _MOST_BYTES):
        return {_SETTING: _DEFAULT_DAYS}
    return settings


def _in_profiles() -> Iterator[tuple[str, Json]]:
    """Gives what the configuration profiles of macOS hold, the user's before the device's."""
    import plistlib

    for folder in (os.path.join(_PROFILES, os.path.basename(os.path.expanduser("~"))), _PROFILES):
        path = os.path.join(folder, "com.anthropic.claudecode.plist")
        with suppress(plistlib.InvalidFileException):  # as for a file that is not there
            yield path, as_object(plistlib.loads(read_at(path, 0, _MOST_BYTES)))


def _in_registry() -> Iterator[tuple[str, Json]]:
    """Gives what the policies of Windows hold, the machine's before the user's."""
    if sys.platform != "win32":
        return
    import winreg

    for name, hive in (("HKLM", winreg.HKEY_LOCAL_MACHINE), ("HKCU", winreg.HKEY_CURRENT_USER)):
        with suppress(OSError), winreg.OpenKey(hive, _POLICY_KEY) as key:
            text, _ = winreg.QueryValueEx(key, "Settings")
            yield f"{name}\\{_POLICY_KEY}", parse_record(str(text).encode())


def _all_settings(config_folders: Iterable[str]) -> Iterator[_Place]:
    """Gives each place that settings come from. The one that counts most is first."""
    policies = _in_profiles() if sys.platform == "darwin" else _in_registry()
    yield from (_Place(name, settings, is_managed=True) for name, settings in policies)
    yield from (_Place(path, _in_file(path), is_managed=True) for path in _managed_files())
    for folder in config_folders:
        for name in (_FROM_THE_SERVER, "settings.json"):
            path = os.path.join(folder, name)
            yield _Place(path, _in_file(path), is_managed=name == _FROM_THE_SERVER)


def _in_desktop(places: list[_Place], usual_days: int) -> DesktopRetention:
    """A log of Claude Desktop or Cowork goes only once it is older than both periods. Without its own, it stays."""
    for place in places:
        days = place.settings.get(_DESKTOP_SETTING)
        if days == 0:
            break
        if type(days) is int and days > 0:
            return DesktopRetention(max(days, usual_days), f"{_DESKTOP_SETTING} is set in {place.name}")
    return DesktopRetention(None)


def retention(config_folders: Iterable[str]) -> Retention:
    places = list(_all_settings(config_folders))
    for place in places:
        days = place.settings.get(_SETTING)
        if days is not None:
            days = days if type(days) is int and days >= 0 else _DEFAULT_DAYS
            # An administrator's period holds for Desktop's logs too.
            in_desktop = None if place.is_managed else _in_desktop(places, days)
            return Retention(days, f"{_SETTING} is set in {place.name}", holds_for_all=True, in_desktop=in_desktop)
    return Retention(_DEFAULT_DAYS, in_desktop=_in_desktop(places, _DEFAULT_DAYS))


def is_chosen_by_project(folder: str) -> bool:
    paths = (os.path.join(folder, ".claude", name) for name in _IN_PROJECT)
    return any(_in_file(path).get(_SETTING) is not None for path in paths)
