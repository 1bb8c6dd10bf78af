"""This module says how each program is started: its arguments, and the variable that names its home."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from watcher.control.starting.launcher import Home
from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, PROJECTS
from watcher.sources.codex import places as codex
from watcher.sources.gemini import places as gemini
from watcher.sources.opencode import layout as opencode
from watcher.sources.source import Entry
from watcher.storage.mirrors import mirrored_from

# Claude Code takes a subcommand even after `--`, and looks for some flags and links among all its arguments.
_MAY_BE_NO_PROMPT = re.compile(r"-|[\w-]{1,100}\Z|[\w+.-]{1,100}://", re.ASCII)


class Program(NamedTuple):
    """A program's command has the same name as the program."""

    # This gives the arguments of a new session, from its prompt.
    prompt: Callable[[str], list[str]]
    # This gives the home that a folder of logs lies in, or None if the program would not write there.
    home_of: Callable[[str], Home | None]
    # This gives that folder for one of the logs.
    folder_of: Callable[[str], str]
    # It takes `--session-id`, so a new session's id is known before its log is.
    takes_id: bool = False


def _in_home(*names: str) -> str:
    return os.path.join(os.path.expanduser("~"), *names)


def _claude_home(folder: str) -> Home | None:
    config, name = os.path.split(folder)
    return Home(variable=CONFIG_VARIABLE, value=config, usual=_in_home(CONFIG_FOLDER)) if name == PROJECTS else None


def _codex_home(folder: str) -> Home | None:
    home = codex.home_of(folder) or (folder if os.path.isdir(os.path.join(folder, codex.SESSIONS)) else None)
    return Home(variable=codex.HOME_VARIABLE, value=home, usual=codex.usual_home()) if home else None


def _gemini_home(folder: str) -> Home | None:
    home, name = os.path.split(folder.removesuffix(os.sep + gemini.PROJECTS))
    if name != gemini.CONFIG_FOLDER:
        return None
    # In its sandbox on macOS, Gemini CLI writes below `.cache` by itself.
    return Home(variable=gemini.HOME_VARIABLE, value=home.removesuffix(os.sep + ".cache"), usual=_in_home())


def _opencode_home(store: str) -> Home | None:
    if os.path.isfile(store):
        return Home(variable=opencode.DATABASE_VARIABLE, value=store, usual="")
    data_home, name = os.path.split(store)
    usual = _in_home(".local", "share")
    return Home(variable="XDG_DATA_HOME", value=data_home, usual=usual) if name == "opencode" else None


PROGRAMS = {
    "claude": Program(
        # A space before such a prompt keeps it a prompt.
        prompt=lambda text: ["--", " " + text if _MAY_BE_NO_PROMPT.match(text) else text],
        home_of=_claude_home,
        folder_of=lambda log: os.path.dirname(os.path.dirname(log)),
        takes_id=True,
    ),
    "codex": Program(prompt=lambda text: ["--", text], home_of=_codex_home, folder_of=os.path.dirname),
    "opencode": Program(
        prompt=lambda text: [f"--prompt={text}"],
        home_of=_opencode_home,
        folder_of=lambda log: mirrored_from(os.path.dirname(log)),
    ),
    "gemini": Program(
        prompt=lambda text: [f"--prompt-interactive={text}"],
        home_of=_gemini_home,
        folder_of=lambda log: os.path.dirname(gemini.project_folder(log) or ""),
        takes_id=True,
    ),
}


def home_of_session(entry: Entry) -> Home | None:
    program = PROGRAMS[entry.key.program]
    return program.home_of(program.folder_of(entry.place))
