"""The command that takes a session up again, for its user to paste into a terminal."""

import os

from watcher.sources.gemini.places import CONFIG_FOLDER, HOME_VARIABLE, project_folder
from watcher.sources.shell_words import PLAIN_ID, command_to_paste
from watcher.sources.source import Entry
from watcher.storage.mirrors import is_mirrored


def _home_variable(log: str) -> dict[str, str]:
    """Gives the variable to set before the command, if any. The CLI finds only the sessions below its home."""
    folder = project_folder(log)
    home, name = os.path.split(os.path.dirname(os.path.dirname(folder or "")))
    if name != CONFIG_FOLDER or os.path.expanduser("~") in (home, home.removesuffix(os.sep + ".cache")):
        return {}
    return {HOME_VARIABLE: home}


def resume_command(entry: Entry, cwd: str) -> str | None:
    """Gives the command, or None if it would not be safe to paste, or could not work.

    The CLI finds only the sessions of its working folder. A kept log is first put back, which a mirror cannot be.
    """
    if not PLAIN_ID.fullmatch(entry.session_id) or (entry.is_kept and is_mirrored(entry.place)):
        return None
    words = entry.source.resume_words(entry.session_id)
    kept_log = entry.place if entry.is_kept else None
    return command_to_paste(words, cwd, _home_variable(entry.place), kept_log, needs_folder=True)
