"""What a PATH on the command line stands for: a config folder, a projects folder, one project or one log."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.base.state_files import data_folder
from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, COWORK_TASKS, LIVENESS, PROJECTS, PROMPTS
from watcher.disk.files import open_regular, printable
from watcher.disk.settings_file import listed_setting

SWARMS_FILE = "swarms.sqlite3"


class Root(Struct, frozen=True):
    path: str
    is_log: bool = False

    @property
    def folder(self) -> str:
        """Where its logs are looked for. A config folder may get its projects folder at any time."""
        if self.is_log:
            return os.path.dirname(self.path)
        inner = os.path.join(self.path, PROJECTS)
        is_config = os.path.basename(self.path) == CONFIG_FOLDER or os.path.isfile(os.path.join(self.path, PROMPTS))
        return inner if os.path.isdir(inner) or is_config else self.path

    @property
    def projects_folder(self) -> str | None:
        above = (self.folder, os.path.dirname(self.folder))
        return next((folder for folder in above if os.path.basename(folder) == PROJECTS), None)

    @property
    def liveness_folder(self) -> str | None:
        projects = self.projects_folder
        return projects and os.path.join(os.path.dirname(projects), LIVENESS)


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
    return Root(config if is_projects else os.path.join(config, PROJECTS))


def _cowork_roots() -> list[Root]:
    """Where Claude Desktop keeps its data on macOS, on Linux, and on Windows in its two kinds of install."""
    home = Path(os.path.expanduser("~"))
    places = [home / "Library/Application Support", Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")]
    places.append(Path(os.environ.get("APPDATA") or home / "AppData/Roaming"))
    places += Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local").glob(
        "Packages/Claude_*/LocalCache/Roaming"
    )
    return [Root(str(folder)) for place in places if os.path.isdir(folder := place / "Claude" / COWORK_TASKS)]


def swarms_folder() -> Path:
    return Path(data_folder(), "swarms")


def swarms_project() -> str:
    """Agents work below it, unless the user has chosen a folder."""
    return printable(os.path.realpath(swarms_folder()))


def swarm_root() -> Root:
    """The agents of swarms have a config folder of their own. It need not exist yet."""
    return Root(str(swarms_folder() / "claude" / PROJECTS))


def default_roots() -> list[Root]:
    more = [Root(path, os.path.isfile(path)) for path in listed_setting("logs")]
    return list(dict.fromkeys([*map(_projects_in, config_folders()), *more, *_cowork_roots(), swarm_root()]))


def places_of(roots: Iterable[Root]) -> list[str]:
    """To be shown. Someone who runs no swarms is not told of their folder."""
    return [printable(root.path) for root in roots if root != swarm_root() or os.path.exists(root.path)]


def named_root(path: str) -> Root:
    whole = os.path.abspath(os.path.expanduser(path))
    try:
        if os.path.isdir(whole):
            os.scandir(whole).close()
            return Root(whole)
        open_regular(whole).close()
    except OSError as error:
        raise Refusal(f"cannot read {printable(path)}: {error.strerror}") from None
    return Root(whole, is_log=True)


def named_log(path: str) -> Root:
    root = named_root(path)
    if not root.is_log:
        raise Refusal(f"{printable(path)} is a folder; name one log in it")
    return root
