"""Finds the user's folders for this program, and reads and writes small JSON files in them."""

import errno
import os
from contextlib import suppress
from pathlib import Path

import orjson
from platformdirs import user_cache_path, user_config_path, user_data_dir, user_state_path

from watcher.base.errors import Refusal
from watcher.base.fields import Json
from watcher.base.windows import open_to_read

_MAX_BYTES = 8 << 20


def state_path(name: str) -> Path:
    return user_state_path("agent-watcher", appauthor=False) / name


def config_path(name: str) -> Path:
    return user_config_path("agent-watcher", appauthor=False) / name


def cache_path(name: str) -> Path:
    return user_cache_path("agent-watcher", appauthor=False) / name


def data_folder() -> str:
    return user_data_dir("agent-watcher", appauthor=False)


def make_private_folder(folder: str | Path) -> None:
    """`os.makedirs` would give the mode only to the last of the folders that it makes."""
    if not os.path.isdir(folder):
        above = os.path.dirname(folder)
        if above not in ("", str(folder)):  # a drive that is not there has nothing above it
            make_private_folder(above)
        with suppress(FileExistsError):
            os.mkdir(folder, 0o700)
        if os.path.isfile(folder):  # Windows would call the next step's error a missing path
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))


def open_private(path: str, flags: int) -> int:
    """Is an opener for `open`, by which a new file is for this user's eyes alone."""
    return os.open(path, flags, 0o600)


def write_private(path: Path, content: bytes, is_durable: bool = False) -> None:
    from watcher.base.scratch import replacing  # `watcher status` has no time for its imports

    try:
        make_private_folder(path.parent)
        with replacing(path, is_durable=is_durable) as file:
            file.write(content)
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}", "store") from None


class StateFile:
    """A small JSON file with a version. One that cannot be read, or that a newer version wrote, is never replaced."""

    def __init__(self, path: Path, version: int = 1, is_disposable: bool = False) -> None:
        """A file that `is_disposable` can be made anew by the program, so a damaged one counts as empty."""
        self.path, self._version, self._is_disposable = path, version, is_disposable

    def read(self) -> Json:
        """Returns the file's fields, but for the version. A file that is not there has none."""
        try:
            with open(str(self.path), "rb", opener=open_to_read) as file:
                content = orjson.loads(file.read(_MAX_BYTES).decode("utf-8-sig"))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Refusal(f"cannot read {self.path}: {error.strerror}", "store") from None
        except ValueError as error:
            return self._damaged(str(error))
        if type(content) is not dict:
            return self._damaged("it is not a JSON object")
        version = content.pop("version", self._version)
        if type(version) is not int or version > self._version:
            raise Refusal(f"{self.path} was written by a newer agent-watcher; upgrade this one", "store")
        return content

    def _damaged(self, cause: str) -> Json:
        if self._is_disposable:
            return {}
        raise Refusal(f"{self.path} is damaged ({cause}); fix it or delete it", "store")

    def write(self, fields: Json) -> None:
        self.read()  # refuses what must not be replaced
        write_private(self.path, orjson.dumps({"version": self._version, **fields}), is_durable=not self._is_disposable)
