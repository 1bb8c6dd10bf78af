"""What differs between the systems on which the tests run. Each mark skips a test on Windows, and says why."""

import os
import shutil
import sys
import time
from contextlib import suppress

import psutil
import pytest

from testkit.launch import PATIENCE

ON_WINDOWS = sys.platform == "win32"
# These lie in the scratch home. Windows has one folder for all that a program stores.
DATA, SETTINGS, CACHE = ("state", "state", "state") if ON_WINDOWS else ("data", ".config", "cache")
# These are the statuses of a process after psutil's `kill`, and after `os.kill(pid, 9)`.
KILLED, KILLED_BY_9 = (15, 9) if ON_WINDOWS else (-9, -9)


def store_in(folder, monkeypatch):
    """Gives the watcher another data folder. On Windows its settings move too."""
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))


def is_private(file):
    """Windows has no modes. A file there has the rights of the user's profile."""
    return ON_WINDOWS or file.stat().st_mode & 0o777 == 0o600


def command_of(process):
    """Gives a psutil process's words. One that is just starting or ending has none, which Windows calls an error."""
    try:
        return process.cmdline()
    except (psutil.Error, OSError):
        return []


def given_to_children(pid):
    """Gives each child's words and environment, or None if one has just ended or is still a copy of its parent."""
    parent = psutil.Process(pid)
    with suppress(psutil.NoSuchProcess):
        given = [(child.cmdline(), child.environ()) for child in parent.children()]
        if all(command not in ([], parent.cmdline()) for command, _ in given):
            return given
    return None


def remove_tree(folder):
    """Under Wine a deleted file stays in its folder until a reader has closed it, and so the folder stays too."""
    deadline = time.monotonic() + PATIENCE
    while os.path.exists(folder) and time.monotonic() < deadline:
        shutil.rmtree(folder, ignore_errors=ON_WINDOWS)


def require_git():
    """Skips the test where there is no git, as under Wine. In CI its lack is a failure."""
    if not (shutil.which("git") or os.environ.get("CI")):
        pytest.skip("git is not installed")


def not_on_windows(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=reason)


needs_pty = not_on_windows("Windows has no pseudo-terminal of this kind")
needs_limits = not_on_windows("Windows has no resource limits, by which the test makes a write or an open fail")
needs_sh = not_on_windows("the test runs a POSIX shell, or expects a command for one")
needs_signals = not_on_windows("Windows cannot send this signal")
needs_modes = not_on_windows("Windows has no file modes")
needs_links = not_on_windows("Windows lets only an administrator or a developer make a symbolic link")
needs_any_name = not_on_windows("Windows refuses such a name")
needs_control = not_on_windows("there is no control on Windows, and there are no swarms")
needs_agent = not_on_windows("the tests start the real Claude Code and Codex only on Linux and macOS")
needs_tz = not_on_windows("a process on Windows cannot choose its time zone")
only_on_windows = pytest.mark.skipif(not ON_WINDOWS, reason="only Windows has this rule")
