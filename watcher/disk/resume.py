"""The command that takes a session up again, for its user to paste into a terminal."""

import os
import re
import shlex
import sys
from itertools import groupby

from watcher.dialects.claude.folders import repository_of
from watcher.dialects.claude.layout import CONFIG_FOLDER, CONFIG_VARIABLE, PROJECTS, resume_arguments
from watcher.disk.catalog import Catalog
from watcher.disk.copied_parts import copied_parts
from watcher.disk.pinned import original_of


def _config_setting(log: str) -> str:
    """The CLI finds only the sessions of its own config folder."""
    config, above = os.path.split(os.path.dirname(os.path.dirname(log)))
    if above != PROJECTS or config == os.path.expanduser(os.path.join("~", CONFIG_FOLDER)):
        return ""
    return f"{CONFIG_VARIABLE}={shlex.quote(config)} "


def _putting_back(catalog: Catalog, log: str) -> str:
    """The CLI has deleted the session's files, and needs them all again. None that it has is overwritten."""
    steps = []
    for folder, parts in groupby(sorted(copied_parts(catalog, log)), os.path.dirname):
        target = shlex.quote(original_of(folder))
        steps.append(f"mkdir -p {target} && cp -Rn {shlex.join(parts)} {target}; ")
    return "".join(steps)


def resume_command(catalog: Catalog, run_id: str, cwd: str, log: str) -> str | None:
    """None where it would hold a control character, which no quoting makes safe to paste."""
    resume = shlex.join(resume_arguments(run_id.partition("~")[0]))
    if sys.platform == "win32":  # cmd and PowerShell quote differently, so only what needs no quoting is offered
        return resume if re.fullmatch(r"[\w -]+", resume, re.ASCII) else None
    original = original_of(log)
    resume = _config_setting(original) + resume
    if original != log:
        resume = _putting_back(catalog, original) + resume
    if not resume.isprintable():
        return None
    if not (cwd and cwd.isprintable()):
        return resume
    # The folder may be gone by the time this is pasted, and the CLI resumes from any.
    moves = (f"cd -- {shlex.quote(folder)}" for folder in dict.fromkeys((cwd, repository_of(cwd))))
    return f"{' || '.join(moves)}; {resume}"
