"""What a PATH on the command line stands for: a config folder, a projects folder, one project or one log."""

import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from watcher.base.errors import Refusal
from watcher.base.state_files import data_folder
from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, LIVENESS, PROJECTS
from watcher.disk.files import open_regular, printable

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
        return inner if os.path.isdir(inner) or os.path.basename(self.path) == CONFIG_FOLDER else self.path

    @property
    def projects_folder(self) -> str | None:
        above = (self.folder, os.path.dirname(self.folder))
        return next((folder for folder in above if os.path.basename(folder) == PROJECTS), None)

    @property
    def liveness_folder(self) -> str | None:
        projects = self.projects_folder
        return projects and os.path.join(os.path.dirname(projects), LIVENESS)


def default_root() -> Root:
    """It need not exist yet."""
    config = os.environ.get(CONFIG_VARIABLE) or os.path.join("~", CONFIG_FOLDER)
    return Root(os.path.join(os.path.abspath(os.path.expanduser(config)), PROJECTS))


def swarms_folder() -> Path:
    return Path(data_folder(), "swarms")


def swarms_project() -> str:
    """Agents work below it, unless the user has chosen a folder."""
    return printable(os.path.realpath(swarms_folder()))


def swarm_root() -> Root:
    """The agents of swarms have a config folder of their own. It need not exist yet."""
    return Root(str(swarms_folder() / "claude" / PROJECTS))


def default_roots() -> list[Root]:
    return [default_root(), swarm_root()]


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
