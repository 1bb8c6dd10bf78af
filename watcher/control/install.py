"""Puts the plugin into Claude Code and takes it out again, by Claude Code's own commands."""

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
from watcher.model.preview import one_line
from watcher.sources.claude.places import default_root

NAME = "agent-watcher"
PLUGIN_ID = f"{NAME}@{NAME}"
# The first with every event that the plugin hooks.
_OLDEST = (2, 1, 333)
_PATIENCE_SECONDS = 60


class _Said(NamedTuple):
    status: int
    output: str
    errors: str


def _run(*words: str) -> _Said:
    if (program := shutil.which("claude")) is None:
        raise Refusal("there is no `claude` on PATH; install Claude Code first")
    try:
        # In an empty folder, so that no project's settings count.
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
    return _Said(done.returncode, done.stdout, done.stderr)


def _claude(*words: str) -> str:
    if (said := _run(*words)).status:
        raise Refusal(f"`claude {' '.join(words)}` failed: {one_line(said.errors or said.output, 400)}")
    return said.output


def _listed(*what: str) -> list[dict[str, object]]:
    try:
        return as_objects(orjson.loads(_claude("plugin", *what, "list", "--json")))
    except ValueError:
        raise Refusal("Claude Code did not list its plugins as JSON; try `claude update`") from None


def require_mods() -> str:
    """Gives the version."""
    require_unix()
    said = _claude("--version")
    if not (found := re.search(r"(\d+)\.(\d+)\.(\d+)", said)):
        raise Refusal(f"`claude --version` names no version: {one_line(said, 100)}")
    if tuple(map(int, found.groups())) < _OLDEST:
        needed = ".".join(map(str, _OLDEST))
        raise Refusal(f"Claude Code {found[0]} is too old: the plugin needs {needed} or later. Run `claude update`")
    # With nothing to test, this command says whether mods can load.
    if cause := re.search(r"hooks modules are (?:turned )?off.*", "\n".join(_run("plugin", "test")[1:])):
        raise Refusal(f"Claude Code has mods off, so the plugin would not load: {one_line(cause[0], 300)}")
    return found[0]


def _folder() -> Path:
    """Beside Claude Code's settings: what may change the plugin may change those too."""
    return Path(default_root().path).parent / NAME


def _files(folder: Path) -> dict[str, bytes]:
    about = {"name": NAME, "description": "Lets agent-watcher --control answer, steer, stop and retry this session"}
    market = {"name": NAME, "owner": {"name": NAME}, "plugins": [about | {"source": "./plugin"}]}
    places = {"CHANNEL_FILE": channel_file(), "LISTENER_FILE": channel_file(only_listens=True), "PLUGIN_FOLDER": folder}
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
    """True if anything had to be."""
    for path, content in (outdated := _outdated(folder)).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return bool(outdated)


def require_loading() -> None:
    """Claude Code says nothing when a plugin fails to load, so it is asked about a copy."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            _write(Path(folder))
            said = _run("plugin", "validate", str(Path(folder, "plugin")))
    except OSError as error:
        raise Refusal(f"cannot write to the temporary folder: {error.strerror}") from None
    if said.status:
        cause = re.search(r"Found \d+ errors?:\W*(.*)", words := said.output + said.errors)
        words = one_line(cause[1].replace(folder, "") if cause else words, 300)
        raise Refusal(f"Claude Code cannot load the plugin ({words}). Run `claude update`, and upgrade agent-watcher")


def _is_offered() -> bool:
    return any(market.get("name") == NAME for market in _listed("marketplace"))


def _is_enabled() -> bool:
    return any(plugin.get("id") == PLUGIN_ID and plugin.get("enabled") for plugin in _listed())


def was_connected() -> bool:
    return os.path.exists(_folder())


def what_is_lacking() -> str:
    """Of what `connect` does."""
    try:
        if _outdated(_folder()):
            return "it is of another version of watcher, or for another state folder"
    except OSError as error:
        return f"{error.filename} cannot be read: {error.strerror}"
    return "" if _is_enabled() else "Claude Code does not have it enabled"


def connect() -> list[str]:
    """What it changed."""
    require_mods()
    require_loading()
    folder, changes = _folder(), []
    is_update = folder.exists()
    try:
        if _write(folder):
            reload = "; a running session takes it up at /reload-plugins" * is_update
            changes.append(f"{'Updated' if is_update else 'Wrote'} the plugin in {folder}{reload}")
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
    """What it changed."""
    folder, changes = _folder(), []
    if any(plugin.get("id") == PLUGIN_ID for plugin in _listed()):
        _claude("plugin", "uninstall", PLUGIN_ID)
        changes.append(f"Uninstalled {PLUGIN_ID}")
    if _is_offered():
        _claude("plugin", "marketplace", "remove", NAME)
        changes.append(f"Removed the marketplace {NAME} from Claude Code's user settings")
    for own in (folder, folder.parent / "plugins" / "cache" / NAME):  # Claude Code leaves its copy behind
        if own.exists():
            try:
                shutil.rmtree(own)
            except OSError as error:
                raise Refusal(f"cannot delete {own}: {error.strerror}") from None
            changes.append(f"Deleted {own}")
    return changes
