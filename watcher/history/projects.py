"""The project of a working folder. A worktree belongs to its repository's, and all swarms' own folders to one."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable

from watcher.disk.files import printable, read_at, stat_of
from watcher.model.folders import is_kept_apart, repository_of
from watcher.model.paths import identity, last_name
from watcher.model.preview import one_line
from watcher.sessions.project_files import is_local
from watcher.sources.claude.places import swarms_project

_LEVELS = 8
_GIT_FILE = re.compile(r"gitdir: (.+?)(?:[/\\]\.git)?[/\\]worktrees[/\\][^/\\]+")


def project_of(cwd: str) -> str:
    if cwd.startswith((swarms := swarms_project()) + os.sep):
        return swarms
    return one_line(repository_of((is_local(cwd) and _repository_by_git(cwd)) or cwd), 1000)


def _repository_by_git(cwd: str) -> str | None:
    """In a worktree, `.git` is a file that names the repository."""
    folder = cwd
    for _ in range(_LEVELS):
        if stat_of(path := os.path.join(folder, ".git")):
            found = _GIT_FILE.fullmatch(printable(os.fsdecode(read_at(path, 0, 4096))).strip())
            return os.path.normpath(os.path.join(folder, found[1]) + cwd[len(folder) :]) if found else None
        folder = os.path.dirname(folder)
    return None


def joined_projects(stored: Iterable[str]) -> dict[str, str]:
    """One name for all that mean the same project: its spellings, and worktrees that were kept elsewhere."""
    spellings: dict[str, str] = {}
    names = {one: spellings.setdefault(identity(repository_of(one)), repository_of(one)) for one in sorted(stored)}
    namesakes = defaultdict[str, list[str]](list)
    for project in spellings.values():
        namesakes[last_name(project)] += [project] * (not is_kept_apart(project))
    return {
        one: found[0] if len(found := namesakes[last_name(project)]) == 1 else project for one, project in names.items()
    }
