"""The command that takes a session up again, for its user to paste into a terminal."""

import os
import re
import shlex
import sys
from itertools import groupby

from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, PROJECTS, resume_arguments
from watcher.model.folders import repository_of
from watcher.storage.pinned import original_of


def _config_setting(log: str) -> str:
    """Gives the variable to set before the command, if any. The CLI finds only the sessions of its config folder."""
    config, projects_name = os.path.split(os.path.dirname(os.path.dirname(log)))
    if projects_name != PROJECTS or config == os.path.expanduser(os.path.join("~", CONFIG_FOLDER)):
        return ""
    return f"{CONFIG_VARIABLE}={shlex.quote(config)} "


def _restoring_commands(copied: list[str]) -> str:
    """Gives the commands that put a pinned copy back, without overwriting any file.

    The CLI has deleted the session's files, and needs them all again.
    """
    steps = []
    for folder, parts in groupby(sorted(copied), os.path.dirname):
        target = shlex.quote(original_of(folder))
        steps.append(f"mkdir -p {target} && cp -Rn {shlex.join(parts)} {target}; ")
    return "".join(steps)


def resume_command(session_id: str, cwd: str, log: str, copied: list[str]) -> str | None:
    """Gives the command, or None where it would hold a control character, which no quoting makes safe to paste.

    `copied` lists the parts of the session's pinned copy, if the log itself is gone.
    """
    resume = shlex.join(resume_arguments(session_id))
    if sys.platform == "win32":  # cmd and PowerShell quote differently, so only what needs no quoting is offered
        return resume if re.fullmatch(r"[\w -]+", resume, re.ASCII) else None
    resume = _restoring_commands(copied) + _config_setting(log) + resume
    if not resume.isprintable():
        return None
    if not (cwd and cwd.isprintable()):
        return resume
    # The folder may be gone by the time this is pasted, and the CLI resumes from any.
    cd_commands = (f"cd -- {shlex.quote(folder)}" for folder in dict.fromkeys((cwd, repository_of(cwd))))
    return f"{' || '.join(cd_commands)}; {resume}"
