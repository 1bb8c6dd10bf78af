"""What `watcher doctor` says about the settings and the optional parts. It passes over a part that is not in use."""

import os
import shutil
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from watcher.base.command_lines import command_line, removing
from watcher.base.databases import connect
from watcher.base.errors import Refusal
from watcher.base.extras import install_line
from watcher.base.fields import Json
from watcher.base.state_files import data_folder, state_path
from watcher.cli.asking import has_mcp
from watcher.cli.flags import has_nats, has_otlp
from watcher.cli.serving import check_targets, check_ways_in
from watcher.cli.setup.findings import Finding
from watcher.control.key_file import key_file, read_keys
from watcher.control.starting.shell import UserEnvironment
from watcher.history.words import index
from watcher.receipts.wording import counted
from watcher.storage.settings_file import SETTINGS, settings_path, stored_settings
from watcher.swarm.extra import has_extra


def finding_on_settings() -> Finding:
    """Besides a mistake in the file, it finds the settings with which a server would refuse to start."""
    try:
        settings = stored_settings()
    except Refusal as refusal:
        return Finding("settings", "fault", str(refusal), f"edit {settings_path()}")
    given = Namespace(no_token=False, **{key: settings.get(key, one.default) for key, one in SETTINGS.items()})
    try:
        check_ways_in(given)
    except Refusal as refusal:
        return Finding("settings", "fault", str(refusal).partition(". ")[0], "watcher config host --unset")
    try:
        check_targets(given.notify)
    except Refusal as refusal:
        return Finding("settings", "fault", str(refusal), "set the targets again: watcher config notify -")
    return Finding("settings", "ok", f"{', '.join(settings)} in {settings_path()}" if settings else "the defaults")


def findings_on_search_index() -> Iterator[Finding]:
    path = os.path.join(data_folder(), index.FILE_NAME)
    if not os.path.exists(path):
        return
    try:
        with closing(connect(path, "mode=ro")) as db:
            is_sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        is_sound = False
    if is_sound and os.access(path, os.W_OK):
        yield Finding("search index", "ok", path)
    else:
        found = f"{path} {'cannot be written' if is_sound else 'is damaged'}; without it, the next search makes it anew"
        yield Finding("search index", "fault", found, removing(path))


def findings_on_state_folder() -> Iterator[Finding]:
    """A folder that another account has made, as under sudo, is the usual cause."""
    folder = str(state_path(""))
    if sys.platform != "win32" and os.path.isdir(folder) and not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        if os.stat(folder).st_uid == os.getuid():
            mend = command_line("chmod", "u+rwx", folder)
        else:
            mend = command_line("sudo", "chown", "-R", str(os.getuid()), folder)
        yield Finding("state folder", "fault", f"{folder} cannot be written, so tokens and keys are not stored", mend)


def findings_on_devices() -> Iterator[Finding]:
    try:
        devices = read_keys().devices
    except Refusal as refusal:
        if "is damaged" in str(refusal):
            found = f"no browser can act, and deleting the file unpairs all devices: {refusal}"
            yield Finding("devices", "fault", found, removing(str(key_file().path)))
        else:  # its keys are good once it can be read
            yield Finding("devices", "fault", f"no browser can act: {refusal}")
        return
    if devices:
        names = ", ".join(device.name for device in devices)
        yield Finding("devices", "ok", f"{counted(len(devices), 'device')} paired: {names}")


def finding_on_tmux() -> Finding:
    """The server also looks along the PATH of the login shell, which takes longer to ask."""
    if program := shutil.which("tmux") or UserEnvironment(lambda _: False).which("tmux"):
        return Finding("tmux", "ok", program)
    mend = "brew install tmux" if sys.platform == "darwin" else "install the package tmux, as in: sudo apt install tmux"
    return Finding("tmux", "note", "not installed; only starting and resuming sessions from the page needs it", mend)


def _extra(about: str, extra: str, is_there: bool, settings: Json) -> Finding:
    """The extras `otlp` and `nats` each have a setting of their name, with which a server cannot start without them."""
    if is_there:
        return Finding(about, "ok", extra)
    if settings.get(extra):
        return Finding(about, "fault", f"the setting {extra} needs the extra {extra}", install_line(extra))
    return Finding(about, "note", f"the optional extra {extra} is not installed", install_line(extra))


def findings_on_extras(settings: Json) -> Iterator[Finding]:
    """The extras that are installed share one line."""
    extras = [
        _extra("traces", "otlp", has_otlp(), settings),
        _extra("MCP server", "mcp", has_mcp(), settings),
        _extra("NATS", "nats", has_nats(), settings),
    ]
    if sys.platform == "win32":
        extras.insert(0, Finding("swarms", "note", "swarms need Linux or macOS; on Windows, use WSL"))
    else:
        extras.insert(0, _extra("swarms", "swarm", has_extra(), settings))
    if installed := [extra.found for extra in extras if extra.state == "ok"]:
        yield Finding("extras", "ok", ", ".join(installed))
    yield from (extra for extra in extras if extra.state != "ok")
