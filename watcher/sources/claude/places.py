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
    """Gives the project of the swarms. Their agents work below it, unless the user has chosen a folder."""
    return printable(os.path.realpath(swarms_folder()))


def config_folders() -> list[str]:
    """Gives the config folders, Claude Code's own first. The variable may list several with commas, as for ccusage."""
    given = os.environ.get(CONFIG_VARIABLE, "")
    listed = [given] if os.path.isdir(given) else [part.strip() for part in given.split(",") if part.strip()]
    if not listed:
        listed = [os.path.join("~", CONFIG_FOLDER)]
    return [os.path.abspath(os.path.expanduser(folder)) for folder in listed]


def default_root() -> Root:
    """Gives the root that Claude Code itself writes to. It need not exist yet."""
    return _projects_in(config_folders()[0])


def _projects_in(config: str) -> Root:
    """Gives the root of a config folder's logs. A person may have named the projects folder itself."""
    is_projects = os.path.basename(config) == PROJECTS and not os.path.isdir(os.path.join(config, PROJECTS))
    return Root(config if is_projects else os.path.join(config, PROJECTS), program=CLAUDE.program)


def _cowork_roots() -> list[Root]:
    """Gives the folders of Claude Desktop's Cowork tasks, as far as they exist."""
    home = Path(os.path.expanduser("~"))
    on_macos = home / "Library/Application Support"
    on_linux = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    # Windows has two kinds of install.
    on_windows = Path(os.environ.get("APPDATA") or home / "AppData/Roaming")
    local_data = Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local")
    in_windows_packages = local_data.glob("Packages/Claude_*/LocalCache/Roaming")
    folders = (place / "Claude" / COWORK_TASKS for place in (on_macos, on_linux, on_windows, *in_windows_packages))
    return [Root(str(folder), program=CLAUDE.program) for folder in folders if os.path.isdir(folder)]


def swarm_root() -> Root:
    """Gives the root of the swarms' agents, which have a config folder of their own. It need not exist yet."""
    return Root(str(swarms_folder() / "claude" / PROJECTS), program=CLAUDE.program)


def default_roots() -> list[Root]:
    return [*map(_projects_in, config_folders()), *_cowork_roots(), swarm_root()]
