"""The folders in which Claude Code, Claude Desktop and the agents of swarms write their logs."""

import os
from pathlib import Path

from watcher.base.state_files import data_folder
from watcher.dialects.claude.dialect import CLAUDE
from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, COWORK_TASKS, PROJECTS
from watcher.disk.files import printable
from watcher.sources.source import Root

SWARMS_FILE = "swarms.sqlite3"


def swarms_folder() -> Path:
    return Path(data_folder(), "swarms")


def swarms_project() -> str:
    """Agents work below it, unless the user has chosen a folder."""
    return printable(os.path.realpath(swarms_folder()))


def config_folders() -> list[str]:
    """Claude Code's own comes first. The variable may list several between commas, as ccusage takes it."""
    given = os.environ.get(CONFIG_VARIABLE, "")
    listed = [given] if os.path.isdir(given) else [part.strip() for part in given.split(",") if part.strip()]
    return [os.path.abspath(os.path.expanduser(folder)) for folder in listed or [os.path.join("~", CONFIG_FOLDER)]]


def default_root() -> Root:
    """It need not exist yet."""
    return _projects_in(config_folders()[0])


def _projects_in(config: str) -> Root:
    is_projects = os.path.basename(config) == PROJECTS and not os.path.isdir(os.path.join(config, PROJECTS))
    return Root(config if is_projects else os.path.join(config, PROJECTS), program=CLAUDE.program)


def _cowork_roots() -> list[Root]:
    """Where Claude Desktop keeps its data on macOS, on Linux, and on Windows in its two kinds of install."""
    home = Path(os.path.expanduser("~"))
    places = [home / "Library/Application Support", Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")]
    places.append(Path(os.environ.get("APPDATA") or home / "AppData/Roaming"))
    places += Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local").glob(
        "Packages/Claude_*/LocalCache/Roaming"
    )
    return [
        Root(str(folder), program=CLAUDE.program)
        for place in places
        if os.path.isdir(folder := place / "Claude" / COWORK_TASKS)
    ]


def swarm_root() -> Root:
    """The agents of swarms have a config folder of their own. It need not exist yet."""
    return Root(str(swarms_folder() / "claude" / PROJECTS), program=CLAUDE.program)


def default_roots() -> list[Root]:
    return [*map(_projects_in, config_folders()), *_cowork_roots(), swarm_root()]
