"""Words a resume command: for a POSIX shell, or for PowerShell, which is the shell that every Windows has."""

import re
import shlex
import sys

from watcher.base.command_lines import quoted_for_powershell
from watcher.model.folders import repository_of

_PLAIN_WORD = re.compile(r"[\w-]{1,200}", re.ASCII)
# An id comes from a log. One of this form needs no quoting, and cannot be an option.
PLAIN_ID = re.compile(r"\w[\w-]{0,100}", re.ASCII)


def command_to_paste(
    words: list[str], cwd: str, variables: dict[str, str], kept_log: str | None = None, needs_folder: bool = False
) -> str | None:
    """Gives the command, or None where it would hold a control character, which no quoting makes safe to paste.

    It first puts back the session of `kept_log`. A program that `needs_folder` finds a session only from its `cwd`.
    """
    if sys.platform == "win32":
        return resume_in_powershell(words, cwd, variables, kept_log)
    command = "".join(f"{name}={shlex.quote(value)} " for name, value in variables.items()) + shlex.join(words)
    if kept_log:
        # `watcher` need not be on the PATH. Without -P, Python would import from the project's folder.
        command = f"{shlex.join([sys.executable, '-P', '-m', 'watcher', 'restore', kept_log])} && {command}"
    if cwd and needs_folder:
        command = f"cd -- {shlex.quote(cwd)} && {command}"
    elif cwd and cwd.isprintable():
        # A worktree may be gone by the time this is pasted.
        cd_commands = (f"cd -- {shlex.quote(folder)}" for folder in dict.fromkeys((cwd, repository_of(cwd))))
        command = f"{' || '.join(cd_commands)}; {command}"
    return command if command.isprintable() else None


def resume_in_powershell(words: list[str], cwd: str, variables: dict[str, str], kept_log: str | None) -> str | None:
    """Gives the command, or None if it would not be safe to paste. It first puts back the session of `kept_log`.

    The words must need no quoting, since npm installs a program as a batch file, which would read them once more.
    """
    if not all(map(_PLAIN_WORD.fullmatch, words)):
        return None
    resume = " ".join(words)
    steps = [f"Set-Location -LiteralPath {quoted_for_powershell(cwd)}"] if cwd and cwd.isprintable() else []
    steps += (f"$env:{name} = {quoted_for_powershell(value)}" for name, value in variables.items())
    if kept_log:
        # `watcher` need not be on the PATH. The PowerShell that comes with Windows has no `&&`.
        python, log = quoted_for_powershell(sys.executable), quoted_for_powershell(kept_log)
        steps += [f"& {python} -P -m watcher restore {log}", f"if ($?) {{ {resume} }}"]
    else:
        steps.append(resume)
    command = "; ".join(steps)
    return command if command.isprintable() else None
