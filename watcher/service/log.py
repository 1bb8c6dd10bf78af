"""The service's log. The supervisor is its one writer, so that it can be rotated safely on every system."""

import logging
import os
import re
import shutil
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from watcher.base.state_files import open_private, state_path
from watcher.model.preview import without_controls

# The log and the one file before it each take at most this much.
MAX_LOG_BYTES = 512 << 10
# The server prints no secret, but a library's error may quote a URL or a credential.
_URL_OR_CREDENTIAL = re.compile(r"(://|\b(?:token|code|key)=|\bBearer )[^\s'\"]+")


def log_path() -> Path:
    return state_path("service.log")


def fit_for_log(line: str) -> str:
    return _URL_OR_CREDENTIAL.sub(r"\1…", without_controls(line.rstrip()))


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        return open(self.baseFilename, "a", encoding="utf-8", opener=open_private)

    def rotate(self, source: str, dest: str) -> None:
        try:
            super().rotate(source, dest)
        except PermissionError:  # Windows renames no file that somebody is reading, and every new line would be lost
            shutil.copyfile(source, dest)
            os.truncate(source, 0)


def opened_log() -> logging.Logger:
    handler = _PrivateFile(log_path(), maxBytes=MAX_LOG_BYTES, backupCount=1)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S%z"))
    log = logging.Logger("service")
    log.addHandler(handler)
    return log


def last_lines(count: int) -> list[str]:
    try:
        return log_path().read_text("utf-8", "replace").splitlines()[-count:]
    except OSError:
        return []
