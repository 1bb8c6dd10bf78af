"""Where a workspace may lie."""

import os
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.state_files import config_path, data_folder, state_path
from watcher.sources.claude.places import config_folders


def private_folders() -> list[Path]:
    """They hold keys, or settings by which a command could be allowed."""
    folders = [state_path(""), config_path(""), *map(Path, (data_folder(), *config_folders()))]
    return [Path(os.path.realpath(folder)) for folder in folders]


def chosen_workspace(given: str, mcp_config: str | None) -> Path:
    folder = Path(os.path.realpath(os.path.expanduser(given)))
    if held := next((one for one in private_folders() if one.is_relative_to(folder)), None):
        raise Refusal(f"the workspace holds {held}, where agents must not read or write; choose a folder of its own")
    if mcp_config and Path(os.path.realpath(mcp_config)).is_relative_to(folder):
        raise Refusal("the workspace holds the --mcp-config file, which agents could then read and change; move it")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot make the workspace {folder}: {error.strerror}") from None
    return folder
