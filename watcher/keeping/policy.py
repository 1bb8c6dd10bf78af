"""What is to be kept: by the watcher's settings, or else by whether a person has chosen how long logs stay."""

import os
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from glob import escape

from msgspec import Struct

from watcher.base.days import DAY_MS
from watcher.base.errors import Refusal
from watcher.base.state_files import StateFile, state_path
from watcher.base.windows import without_long_prefix
from watcher.disk.files import printable
from watcher.model.paths import identity
from watcher.sessions.project_files import is_local
from watcher.sources.registry import new_sources, roots_for, source_of_log
from watcher.sources.source import DesktopRetention, Entry, Root
from watcher.storage.kept import kept_folder
from watcher.storage.kept_records import About
from watcher.storage.machines import machine_of
from watcher.storage.settings_file import SETTINGS, stored_settings
from watcher.wire.enums import FrontEnd

GIGABYTE = 1_000_000_000


def _lies_in(folder: str, project: str) -> bool:
    """Tells whether a folder is the project or lies below it. That may be the last part of a path, and hold `*`."""
    path = identity(folder).casefold() + "/"
    wanted = identity(project).casefold().rstrip("/") + "/"
    pattern = escape(wanted).replace("[*]", "*") + "*"
    return fnmatchcase(path, pattern) or (not wanted.startswith("/") and fnmatchcase(path, "*/" + pattern))


def _spellings(project: str) -> tuple[str, ...]:
    """A log has the folder's own path, also where a person knows it by a link."""
    return (project, os.path.realpath(project)) if os.path.isabs(project) else (project,)


class Policy(Struct, frozen=True):
    off_because: str  # empty while keeping is on
    off_for: dict[str, str]  # programs that alone are not kept, each with the reason
    left_out: list[str]  # projects
    cap: float  # in bytes
    retention_days: dict[str, int]  # of the programs that delete their logs
    desktop_retentions: dict[str, DesktopRetention]  # of the programs whose desktop app has a rule of its own
    off_for_desktop: dict[str, str]  # programs of which only the desktop app's sessions are not kept, with the reason
    has_own_retention: Callable[[str], bool]  # tells whether a project's folder is left out for that

    def covers(self, about: About, log: str) -> bool:
        """Tells whether the session with that log is kept without a pin. A machine's mirror is a copy already."""
        if machine_of(log):
            return False
        if self.off_for and source_of_log(log).dialect.program in self.off_for:
            return False
        if about.front_end == "desktop" and source_of_log(log).dialect.program in self.off_for_desktop:
            return False
        folders = [folder for folder in (about.project, about.cwd) if folder]
        if self.off_because or any(map(self.has_own_retention, folders)):
            return False
        return not any(_lies_in(folder, one) for folder in folders for one in self.left_out)

    def is_deletion_chosen(self, program: str) -> bool:
        """Tells whether a person may have wanted a log of that program gone, whichever app wrote it."""
        return bool(self.off_because) or program in self.off_for

    def expiry(self, entry: Entry, front_end: FrontEnd) -> int | None:
        """Gives when the program may delete a log, in epoch milliseconds, or None if it never does."""
        days = self.retention_days.get(entry.key.program)
        if front_end == "desktop" and entry.key.program in self.desktop_retentions:
            days = self.desktop_retentions[entry.key.program].days
        return None if days is None or entry.key.machine else entry.stamp.mtime_ns // 1_000_000 + days * DAY_MS


def read_policy(roots: list[Root]) -> Policy:
    """Reads the policy for the sessions below these roots. It refuses while the settings have a mistake."""
    settings = stored_settings()
    sources = new_sources()
    retentions = {
        program: retention
        for program, source in sources.items()
        if (retention := source.retention(roots_for(source, roots)))
    }
    chosen = {} if "keep" in settings else {program: one for program, one in retentions.items() if one.chosen}
    if "keep" in settings:
        off_because = "" if settings["keep"] else "the setting keep is false"
    else:
        off_because = next((retention.chosen for retention in chosen.values() if retention.holds_for_all), "")
    in_desktop = {program: one.in_desktop for program, one in retentions.items() if one.in_desktop}
    off_for_desktop = {program: one.chosen for program, one in in_desktop.items() if one.chosen}

    @cache
    def has_own_retention(folder: str) -> bool:
        # A folder comes from a log, and looking into one on the network would call that host.
        if "keep" in settings or not is_local(folder):
            return False
        return any(source.project_has_retention(folder) for source in sources.values())

    return Policy(
        off_because=off_because,
        off_for={program: retention.chosen for program, retention in chosen.items()},
        left_out=list(dict.fromkeys(name for one in settings.get("keep_except", []) for name in _spellings(one))),
        cap=settings.get("keep_gb", SETTINGS["keep_gb"].default) * GIGABYTE,
        retention_days={program: retention.days for program, retention in retentions.items()},
        desktop_retentions=in_desktop,
        off_for_desktop={} if "keep" in settings else off_for_desktop,
        has_own_retention=has_own_retention,
    )


def first_start_line(roots: list[Root]) -> str | None:
    """Gives the line that tells a person of keeping, the first time that a server starts with it on."""
    told = StateFile(state_path("keeping.json"), is_disposable=True)
    try:
        if told.read().get("told") or (policy := read_policy(roots)).off_because:
            return None
    except Refusal:
        return None
    with suppress(Refusal):
        told.write({"told": True})
    where = f"in {printable(without_long_prefix(kept_folder()))}, up to {size_in_words(policy.cap)}"
    return f"Keeping a compressed copy of each session {where}. To turn that off: watcher config keep false"


def size_in_words(size: float) -> str:
    for unit, unit_bytes in (("GB", GIGABYTE), ("MB", 1_000_000)):
        if size >= unit_bytes:
            return f"{size / unit_bytes:,.1f}".removesuffix(".0") + f" {unit}"
    return f"{size / 1000:.0f} kB"
