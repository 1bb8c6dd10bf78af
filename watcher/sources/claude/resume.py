"""The command that takes a session up again, for its user to paste into a terminal."""

import os

from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, PROJECTS, resume_arguments
from watcher.sources.shell_words import command_to_paste


def _config_variable(log: str) -> dict[str, str]:
    """Gives the variable to set before the command, if any. The CLI finds only the sessions of its config folder."""
    config, projects_name = os.path.split(os.path.dirname(os.path.dirname(log)))
    if projects_name != PROJECTS or config == os.path.expanduser(os.path.join("~", CONFIG_FOLDER)):
        return {}
    return {CONFIG_VARIABLE: config}


def resume_command(session_id: str, cwd: str, log: str, is_kept: bool) -> str | None:
    """The command for a session that `is_kept` first puts its files back, since the CLI needs them all again."""
    return command_to_paste(resume_arguments(session_id), cwd, _config_variable(log), log if is_kept else None)
