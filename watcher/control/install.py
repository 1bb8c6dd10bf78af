"""This module puts the plugin into Claude Code and takes it out again, by Claude Code's own commands."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import orjson

from watcher.base.errors import Refusal
from watcher.base.fields import as_objects
from watcher.control.channel import channel_file, require_unix
from watcher.dialects.claude.dialect import CLAUDE
from watcher.model.preview import one_line
from watcher.sources.claude.places import default_root
from watcher.storage.approvals import approvals_folder
from watcher.storage.plans import plan_file

NAME = "agent-watcher"
PLUGIN_ID = f"{NAME}@{NAME}"
# This is the first version of Claude Code with every event that the plugin hooks.
_OLDEST = (2, 1, 333)
_PATIENCE_SECONDS = 60


class _Result(NamedTuple):
    status: int
    output: str
    errors: str


def _run(*words: str) -> _Result:
    if (program := shutil.which("claude")) is None:
        raise Refusal("there is no `claude` on PATH; install Claude Code first")
    try:
        # The command runs in an empty folder, so that no project's settings count.
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [Path(program).absolute(), *words],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                cwd=folder,
                encoding="utf-8",
                errors="replace",
                timeout=_PATIENCE_SECONDS,
            )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refusal(f"`claude {' '.join(words)}` failed: {error}") from None
    return _Result(done.returncode, done.stdout, done.stderr)


def _claude(*words: str) -> str:
    """Run a command of Claude Code that must succeed, and return its output."""
    result = _run(*words)
    if result.status != 0:
        raise Refusal(f"`claude {' '.join(words)}` failed: {one_line(result.errors or result.output, 400)}")
    return result.output


def _listed(*what: str) -> list[dict[str, object]]:
    try:
        return as_objects(orjson.loads(_claude("plugin", *what, "list", "--json")))
    except ValueError:
        raise Refusal("Claude Code did not list its plugins as JSON; try `claude update`") from None


def require_mods() -> str:
    """Refuse unless this Claude Code can load the plugin, and return its version."""
    require_unix()
    output = _claude("--version")
    if not (found := re.search(r"(\d+)\.(\d+)\.(\d+)", output)):
        raise Refusal(f"`claude --version` names no version: {one_line(output, 100)}")
    if tuple(map(int, found.groups())) < _OLDEST:
        needed = ".".join(map(str, _OLDEST))
        raise Refusal(f"Claude Code {found[0]} is too old: the plugin needs {needed} or later. Run `claude update`")
    # With nothing to test, this command says whether mods can load.
    test = _run("plugin", "test")
    if cause := re.search(r"hooks modules are (?:turned )?off.*", f"{test.output}\n{test.errors}"):
        raise Refusal(f"Claude Code has mods off, so the plugin would not load: {one_line(cause[0], 300)}")
    return found[0]


def _folder() -> Path:
    """The plugin's folder is beside Claude Code's settings, so whatever can change it could change those too."""
    return Path(default_root().path).parent / NAME


def _plan_file(folder: Path) -> Path:
    return plan_file(CLAUDE.program, str(folder.parent))


def _files(folder: Path) -> dict[str, bytes]:
    about = {"name": NAME, "description": "Lets agent-watcher --control answer, steer, stop and retry this session"}
    market = {"name": NAME, "owner": {"name": NAME}, "plugins": [about | {"source": "./plugin"}]}
    places = {
        "CHANNEL_FILE": channel_file(),
        "LISTENER_FILE": channel_file(only_listens=True),
        "PLUGIN_FOLDER": folder,
        "CONFIG_FOLDER": folder.parent,
        "PLAN_FILE": _plan_file(folder),
        "APPROVALS_FOLDER": approvals_folder(),
    }
    lines = (b"export const %b = %b;\n" % (name.encode(), orjson.dumps(str(path))) for name, path in places.items())
    hooks = sorted((Path(__file__).parent / "plugin" / "hooks").iterdir())
    return {
        ".claude-plugin/marketplace.json": orjson.dumps(market),
        # Claude Code loads it in place, so its version need never change.
        "plugin/.claude-plugin/plugin.json": orjson.dumps(about | {"version": "1.0.0"}),
        **{f"plugin/hooks/{path.name}": path.read_bytes() for path in hooks},
        "plugin/hooks/address.js": b"".join(lines),
    }


def _outdated(folder: Path) -> dict[Path, bytes]:
    wanted = ((folder / name, content) for name, content in _files(folder).items())
    return {path: content for path, content in wanted if not path.is_file() or path.read_bytes() != content}


def _write(folder: Path) -> bool:
    """Write the plugin's files that are missing or outdated, and tell whether there were any."""
    outdated = _outdated(folder)
    for path, content in outdated.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return bool(outdated)


def require_loading() -> None:
    """Claude Code says nothing when a plugin fails to load, so it is asked about a copy."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            _write(Path(folder))
            result = _run("plugin", "validate", str(Path(folder, "plugin")))
    except OSError as error:
        raise Refusal(f"cannot write to the temporary folder: {error.strerror}") from None
    if result.status != 0:
        words = result.output + result.errors
        cause = re.search(r"Found \d+ errors?:\W*(.*)", words)
        words = one_line(cause[1].replace(folder, "") if cause else words, 300)
        raise Refusal(f"Claude Code cannot load the plugin ({words}). Run `claude update`, and upgrade agent-watcher")


def _is_offered() -> bool:
    return any(market.get("name") == NAME for market in _listed("marketplace"))


def _is_enabled() -> bool:
    return any(plugin.get("id") == PLUGIN_ID and plugin.get("enabled") for plugin in _listed())


def was_connected() -> bool:
    return os.path.exists(_folder())


def what_is_lacking() -> str:
    """Say which part of `connect`'s work is missing, or return an empty string if none is."""
    try:
        if _outdated(_folder()):
            return "it is of another version of watcher, or for another state folder"
    except OSError as error:
        return f"{error.filename} cannot be read: {error.strerror}"
    return "" if _is_enabled() else "Claude Code does not have it enabled"


def connect() -> list[str]:
    """Install the plugin, and return a sentence for each thing that this changed."""
    require_mods()
    require_loading()
    folder = _folder()
    changes = []
    is_update = folder.exists()
    try:
        if _write(folder):
            if is_update:
                changes.append(f"Updated the plugin in {folder}; run /reload-plugins in running sessions")
            else:
                changes.append(f"Wrote the plugin in {folder}")
    except OSError as error:
        raise Refusal(f"cannot write the plugin to {folder}: {error.strerror}") from None
    if not _is_offered():
        _claude("plugin", "marketplace", "add", str(folder))
        changes.append(f"Added that folder to Claude Code's user settings, as the marketplace {NAME}")
    if not _is_enabled():
        _claude("plugin", "install", PLUGIN_ID)
        changes.append(f"Installed and enabled {PLUGIN_ID} there")
    return changes


def disconnect() -> list[str]:
    """Remove the plugin, and return a sentence for each thing that this changed."""
    folder = _folder()
    changes: list[str] = []
    if not was_connected() and shutil.which("claude") is None:
        return changes
    if any(plugin.get("id") == PLUGIN_ID for plugin in _listed()):
        _claude("plugin", "uninstall", PLUGIN_ID)
        changes.append(f"Uninstalled {PLUGIN_ID}")
    if _is_offered():
        _claude("plugin", "marketplace", "remove", NAME)
        changes.append(f"Removed the marketplace {NAME} from Claude Code's user settings")
    # Claude Code leaves its cached copy of the plugin behind, and nothing would keep the plan's figures true.
    for own in (folder, folder.parent / "plugins" / "cache" / NAME, _plan_file(folder)):
        if own.exists():
            try:
                if own.is_dir():
                    shutil.rmtree(own)
                else:
                    own.unlink()
            except OSError as error:
                raise Refusal(f"cannot delete {own}: {error.strerror}") from None
            changes.append(f"Deleted {own}")
    return changes
