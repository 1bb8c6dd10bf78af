"""The project of a working folder. A worktree belongs to its repository's, and all swarms' own folders to one."""

import os
import re

from watcher.dialects.claude.layout import repository_of
from watcher.disk.files import printable, read_at, stat_of
from watcher.disk.roots import swarms_project
from watcher.model.preview import one_line

_LEVELS = 8
_GIT_FILE = re.compile(r"gitdir: (.+?)(?:[/\\]\.git)?[/\\]worktrees[/\\][^/\\]+")
# A log's words must not make this machine ask another for a file.
_SHARE = re.compile(r"[/\\]{2}")


def project_of(cwd: str) -> str:
    if cwd.startswith((swarms := swarms_project()) + os.sep):
        return swarms
    if (repository := repository_of(cwd)) == cwd and os.path.isabs(cwd) and not _SHARE.match(cwd):
        repository = _repository_by_git(cwd) or cwd
    return one_line(repository, 1000)


def _repository_by_git(cwd: str) -> str | None:
    """In a worktree, `.git` is a file that names the repository."""
    folder = cwd
    for _ in range(_LEVELS):
        if stat_of(path := os.path.join(folder, ".git")):
            found = _GIT_FILE.fullmatch(printable(os.fsdecode(read_at(path, 0, 4096))).strip())
            return os.path.normpath(os.path.join(folder, found[1]) + cwd[len(folder) :]) if found else None
        folder = os.path.dirname(folder)
    return None
