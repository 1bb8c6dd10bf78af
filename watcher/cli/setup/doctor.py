"""`watcher doctor` checks the setup. It changes nothing of yours, and what is merely optional is no fault."""

import logging
import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import psutil
from watchfiles import watch

from watcher import __version__
from watcher.base.command_lines import and_then, command_line, moving, removing
from watcher.base.databases import connect
from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.state_files import data_folder
from watcher.cli.flags import has_nats
from watcher.cli.opening import watches_defaults
from watcher.cli.output import print_json, print_text
from watcher.cli.service import service_fault
from watcher.cli.sessions import roots_of, scanned
from watcher.cli.setup import connections, parts
from watcher.cli.setup.copies import findings_on_copies
from watcher.cli.setup.findings import Finding
from watcher.cli.tables import styled
from watcher.control import install
from watcher.control.channel import NO_CONTROL_ON_WINDOWS
from watcher.disk.files import is_readable, printable
from watcher.history.database import FILE_NAME
from watcher.history.database.second_copy import SecondCopy
from watcher.history.database.soundness import fault_of, is_intact
from watcher.model.preview import one_line
from watcher.receipts.wording import counted
from watcher.service.installing import is_installed
from watcher.service.instance import running_service
from watcher.service.log import log_path
from watcher.service.managers import this_systems_manager
from watcher.service.supervisor import is_supervised
from watcher.sources.registry import dialect_of
from watcher.sources.roots import is_of_machines, is_of_swarms, log_folders, places_of
from watcher.sources.source import Root
from watcher.storage.mirrors import is_mirrored
from watcher.storage.rules_file import rules_path, stored_rules
from watcher.storage.settings_file import settings_path, stored_settings

_STYLES = {"ok": "green", "note": "dim", "fault": "red"}
# Another machine's writes raise no event on these.
_NETWORK_DRIVES = ("nfs", "cifs", "smb", "9p", "fuse.", "drvfs", "vboxsf", "virtiofs", "afpfs")
_GRANT_ON_WINDOWS = "give your account access to it in Explorer, under Properties, Security"


def _logs(root: Root) -> Finding:
    if not os.path.exists(root.path):
        if root.program is None:
            mend = f"mount or make it, or take it out of logs in {settings_path()}"
            return Finding("logs", "note", f"there is no {root.path}, which the settings name", mend)
        mend = "start Claude Code once; if its logs are elsewhere: watcher config logs PATH"
        return Finding("logs", "note", f"there is no {root.path} yet", mend)
    catalog = scanned([root])
    if failure := next(filter(None, (mirror.failure for mirror in catalog.mirrors.values())), ""):
        mend = "see that your account can read it, and that its own program still opens it"
        return Finding("logs", "fault", f"{root.path} cannot be followed: {failure}", mend)
    places = (*catalog.paths.folders, *catalog.by_path)
    if locked := [path for path in places if os.path.exists(path) and not is_readable(path)]:
        found = f"{locked[0]} cannot be read"
        if len(locked) > 1:
            found += f", nor can {len(locked) - 1:,} more"
        mend = _GRANT_ON_WINDOWS if sys.platform == "win32" else command_line("chmod", "-R", "u+rX", root.path)
        return Finding("logs", "fault", found, mend)
    count = sum(not entry.is_kept for entry in catalog.entries.values())
    program = f" of {dialect_of(root.program).name}" if root.program else ""
    return Finding("logs", "ok", f"{counted(count, 'session')}{program} in {root.path}")


def _programs_not_found(roots: list[Root]) -> Iterator[Finding]:
    """Says where it has looked in vain for the other programs, which most people do not have."""
    found = {root.program for root in roots if places_of([root])}
    places: dict[str, str] = {}
    for root in roots:
        if root.program and root.program not in found and not is_of_machines(root):
            places.setdefault(root.program, f"{dialect_of(root.program).name} in {root.path}")
    if places:
        yield Finding("logs", "note", f"found no logs of {', '.join(places.values())}")


def _all_file_events(roots: list[Root]) -> list[Finding]:
    """The folders that can be watched share one line. Mirrors are the watcher's own, and need no watch."""
    folders = [folder for root in roots if not root.is_log for folder in log_folders(root)]
    findings = [_file_events(folder) for folder in folders if os.path.isdir(folder) and not is_mirrored(folder)]
    amiss = [finding for finding in findings if finding.state != "ok"]
    if amiss or len(findings) < 2:
        return amiss or findings
    return [Finding("file events", "ok", f"all {len(findings)} folders can be watched")]


def _file_events(folder: str) -> Finding:
    real = Path(folder).resolve()
    mounts = (mount for mount in psutil.disk_partitions(all=True) if real.is_relative_to(mount.mountpoint))
    kind = next((mount.fstype for mount in sorted(mounts, key=lambda mount: -len(mount.mountpoint))), "")
    if kind.startswith(_NETWORK_DRIVES):
        return Finding(
            "file events", "note", f"{folder} is on {kind}, so it is polled, and changes show about a second late"
        )
    try:
        with closing(watch(real, rust_timeout=1, yield_on_timeout=True, force_polling=False)) as changes:
            next(changes)
    except (OSError, RuntimeError) as error:
        more = "sudo sysctl fs.inotify.max_user_watches=524288 fs.inotify.max_user_instances=512"
        mend = more if sys.platform == "linux" and not isinstance(error, PermissionError) else ""
        return Finding("file events", "fault", f"{folder} cannot be watched ({error}), so it is polled", mend)
    return Finding("file events", "ok", f"{folder} can be watched")


def _claude_code() -> Iterator[Finding]:
    """Checks Claude Code and the plugin. Watching needs neither, so their lack is a fault only after `connect`."""
    if sys.platform == "win32":
        yield Finding("control", "note", NO_CONTROL_ON_WINDOWS)
        return
    is_wanted = install.was_connected()
    try:
        version = install.require_mods()
        install.require_loading()
        yield Finding("Claude Code", "ok", version)
        if not is_wanted:
            yield Finding("plugin", "note", "not connected; only --control needs it", "watcher connect")
        elif lack := install.what_is_lacking():
            yield Finding("plugin", "fault", lack, "watcher connect")
        else:
            yield Finding("plugin", "ok", "connected and up to date, and Claude Code can load it")
    except Refusal as refusal:
        yield Finding("Claude Code", "fault" if is_wanted else "note", f"{refusal}. Only --control needs it")


def _to_write(path: Path) -> str:
    if path.name != FILE_NAME and not path.is_dir():  # a file stands where a folder must be
        return moving(str(path), f"{path}.old")
    if sys.platform == "win32":  # there `os.access` sees only the mark "read-only"
        return command_line("attrib", "-R", str(path))
    return f"{command_line('chmod', 'u+w', str(path))}, or set XDG_DATA_HOME to another folder"


def _history() -> Finding:
    path = Path(data_folder(), FILE_NAME)
    nearest = next(place for place in (path, *path.parents) if os.path.exists(place))
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        return Finding("history", "fault", f"{nearest} cannot be written, so nothing is kept", _to_write(nearest))
    if nearest != path and SecondCopy(str(path)).revision():
        return Finding("history", "note", f"{path} is gone, but its backup is there to bring it back", "watcher usage")
    if nearest != path:
        return Finding("history", "note", f"there is no {path} yet; it is created on first use")
    try:
        with closing(connect(str(path), "mode=ro")) as db:
            if fault_of(db) == "newer":
                return Finding("history", "fault", f"{path} is from a newer version", "upgrade agent-watcher")
            if is_intact(db):
                second = SecondCopy(str(path))
                if second.is_from_a_newer_version():
                    found = f"its backup, {second.path}, is from a newer version, and is not updated"
                    return Finding("history", "fault", found, "upgrade agent-watcher")
                if os.path.exists(second.path) and not second.is_intact():
                    mend = and_then(removing(second.path), "watcher usage")
                    return Finding("history", "fault", f"its backup, {second.path}, is damaged", mend)
                (count,) = db.execute("SELECT count(*) FROM sessions").fetchone()
                return Finding(
                    "history", "ok", f"{counted(count, 'session')} (including deleted and swarm sessions) in {path}"
                )
    except sqlite3.OperationalError as error:
        return Finding("history", "fault", f"{path} cannot be read: {error}", "watcher usage")
    # A command mends only the damage that it meets. Without a second copy it reads all of the file, to make one.
    aside = moving(str(path), f"{path}.damaged")
    mend = and_then(aside, "watcher usage") if SecondCopy(str(path)).revision() else "watcher usage"
    return Finding("history", "fault", f"{path} is damaged", mend)


def _rules() -> Finding:
    if fault := stored_rules().fault:
        return Finding("alert rules", "fault", fault, f"edit {rules_path()}")
    return Finding("alert rules", "ok", rules_path() if os.path.exists(rules_path()) else "built-in rules only")


def _service() -> Finding:
    if not (is_installed(this_systems_manager(print_text)) or is_supervised()):
        return Finding(
            "service", "note", "not installed; watcher runs only while its terminal is open", "watcher service install"
        )
    server = running_service()
    if (fault := service_fault()) or not server:
        # The supervisor tries again by itself, so while that runs, only its log can say more.
        mend = "watcher service status" if is_supervised() else "watcher service restart"
        return Finding("service", "fault", f"not running: {fault}", mend)
    if not watches_defaults(server):
        found = (
            f"running at {server.address}, but it does not watch all the log folders set in this shell's environment"
        )
        return Finding("service", "note", found, "watcher service install")
    return Finding("service", "ok", f"running at {server.address}; its log is {log_path()}")


def _findings(roots: list[Root]) -> Iterator[Finding]:
    settings: Json = {}
    with suppress(Refusal):  # a line of its own tells of that
        settings = stored_settings()
    yield Finding("version", "ok", f"agent-watcher {__version__}, Python {sys.version.split()[0]}")
    shown = [root for root in roots if places_of([root]) and not is_of_swarms(root)]
    yield from map(_logs, shown)
    yield from _programs_not_found(roots)
    yield from _all_file_events(shown)
    yield from connections.findings_on_machines(settings.get("ssh", []))
    if settings.get("nats") and has_nats():
        yield connections.finding_on_nats(settings["nats"])
    yield _history()
    yield from parts.findings_on_search_index()
    yield from findings_on_copies(roots)
    yield from (parts.finding_on_settings(), _rules(), _service())
    if settings.get("public_url"):
        yield connections.finding_on_public_url(settings["public_url"])
    yield from parts.findings_on_state_folder()
    yield from parts.findings_on_devices()
    yield from _claude_code()
    if sys.platform != "win32" and (settings.get("control") or install.was_connected()):
        yield parts.finding_on_tmux()
    yield from parts.findings_on_extras(settings)


def doctor(arguments: Namespace) -> None:
    logging.getLogger("watcher").addHandler(logging.NullHandler())  # the findings say what the readers would log
    findings = []
    for finding in _findings(roots_of(arguments)):
        found = one_line(printable(finding.found), 2000)
        mend = one_line(printable(finding.mend), 2000)
        findings.append({"about": finding.about, "state": finding.state, "found": found, "mend": mend or None})
        if not arguments.json:
            print_text(f"{styled(f'{finding.state:6}', _STYLES[finding.state])}{finding.about:13}{found}")
            if mend:
                print_text(f"{'':19}→ {mend}")
    if arguments.json:
        print_json({"findings": findings})
    if any(one["state"] == "fault" for one in findings):
        sys.exit(1)
