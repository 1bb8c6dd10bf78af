"""What a patch needs to know of a project, and its log does not hold. No word of these files gets into the patch."""

import os
import re
from functools import cached_property
from pathlib import Path

from watcher.base.digests import digest
from watcher.dialects.claude.layout import BACKUPS
from watcher.disk.files import list_folder, read_at
from watcher.model.file_changes import LineEnds, line_ends_of
from watcher.model.net_change import Evidence

_MAX_BYTES, _MAX_BACKUPS = 1 << 20, 2000
# A log's words must not make this machine ask another for a file.
_SHARE = re.compile(r"[/\\]{2}")


def is_local(path: str) -> bool:
    return os.path.isabs(path) and not _SHARE.match(path) and "\0" not in path


def _text(path: str) -> str:
    return read_at(path, 0, _MAX_BYTES).decode(errors="replace") if is_local(path) else ""


class ProjectFiles:
    def __init__(self, cwd: str, log: str) -> None:
        self._cwd, self._log = cwd, Path(log)

    def evidence(self, path: str) -> Evidence:
        return Evidence(_text(path), lambda text: self._backups.get(digest(text), "lf"))

    @cached_property
    def _backups(self) -> dict[int, LineEnds]:
        """The CLI keeps each file as it was before the session's first edit, for `/rewind`."""
        folder = self._log.parent.parent.parent / BACKUPS / self._log.stem
        texts = (_text(item.path) for item in list_folder(str(folder))[:_MAX_BACKUPS] if item.name.endswith("@v1"))
        return {digest(text.replace("\r\n", "\n")): line_ends_of(text) for text in texts if "\r\n" in text}

    @cached_property
    def from_top(self) -> str:
        """The working folder's path in its repository."""
        here = Path(self._cwd)
        above = (here, *here.parents) if is_local(self._cwd) else ()
        top = next((folder for folder in above if os.path.lexists(folder / ".git")), here)
        return "".join(f"{name}/" for name in here.relative_to(top).parts)
