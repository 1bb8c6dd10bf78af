"""A set of keys that outlasts the program, such as those of dismissed alerts. Several processes may share it."""

import logging
from collections.abc import Iterable

from xxhash import xxh3_64_hexdigest

from watcher.base.errors import Refusal
from watcher.base.state_files import StateFile, state_path
from watcher.disk.files import stat_of

# Past this the oldest are forgotten.
_MAX_KEYS = 10_000

log = logging.getLogger("watcher")


def _digest(key: str) -> str:
    return xxh3_64_hexdigest(key.encode(errors="replace"))


class KeptKeys:
    def __init__(self, name: str | None) -> None:
        """`name`: of its file in the state folder. Without one nothing is stored."""
        self._file = StateFile(state_path(name), is_disposable=True) if name else None
        self._digests: dict[str, None] = {}  # so that the file holds no word of a log
        self._stamp: object = None
        self.refresh()

    def __contains__(self, key: str) -> bool:
        return _digest(key) in self._digests

    def refresh(self) -> bool:
        """True if the file had changed."""
        found = self._file and stat_of(str(self._file.path))
        before, self._stamp = self._stamp, found and (found.st_ino, found.st_mtime_ns, found.st_size)
        if not self._file or before == self._stamp:
            return False
        try:
            keys = self._file.read().get("keys")
        except Refusal as refusal:
            log.warning("%s. It is left as it is", refusal)
            self._file = None
            return False
        self._digests = dict.fromkeys(key for key in keys if type(key) is str) if type(keys) is list else {}
        return True

    def change(self, keys: Iterable[str], are_in: bool = True) -> None:
        self.refresh()
        digests = dict.fromkeys(map(_digest, keys))
        others = [digest for digest in self._digests if digest not in digests]
        self._digests = dict.fromkeys([*others, *(digests if are_in else ())][-_MAX_KEYS:])
        try:
            if self._file:
                self._file.write({"keys": list(self._digests)})
        except Refusal as refusal:
            log.warning("%s. This holds only until watcher stops", refusal)
