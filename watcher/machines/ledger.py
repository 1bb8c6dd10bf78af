"""Notes what a mirror holds of each file, in a journal of JSON lines. The last line for a name counts.

The files themselves are the truth about their bytes, so a kill between a write and its line costs only a checksum.
"""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from watcher.base.scratch import replacing

_FILE_NAME = "ledger-v1.jsonl"
# The journal is written anew when it has this many lines more than twice its entries.
_SPARE_LINES = 5000


class Held(Struct, frozen=True, array_like=True):
    name: str
    session: str
    generation: int
    size: int = 0
    checksum: int = 0
    stamp: int = 0
    modified: int = 0  # in nanoseconds, on this machine's clock
    is_gone: bool = False  # from its machine


class Ledger:
    def __init__(self, folder: str) -> None:
        self._path = Path(folder, _FILE_NAME)
        self.files: dict[str, Held] = {}  # by name in lower case, since a file system may ignore case
        decoder = msgspec.json.Decoder(Held)
        with suppress(FileNotFoundError), self._path.open("rb") as journal:
            for line in journal:
                with suppress(msgspec.DecodeError):
                    held = decoder.decode(line)
                    self.files[held.name.lower()] = held
        self.total_bytes = sum(held.size for held in self.files.values())
        self._spare_lines = 0  # the last line may be torn, so the first change writes all
        self._keys_by_session: dict[str, list[str]] | None = None  # made when it is needed, which is rare

    def get(self, name: str) -> Held | None:
        return self.files.get(name.lower())

    def of_session(self, session: str) -> list[Held]:
        if self._keys_by_session is None:
            self._keys_by_session = defaultdict(list)
            for key, held in self.files.items():
                self._keys_by_session[held.session].append(key)
        return [self.files[key] for key in self._keys_by_session.get(session, ()) if key in self.files]

    def put(self, held: Held) -> None:
        before = self.get(held.name)
        if before is None:
            self._keys_by_session = None
        self.files[held.name.lower()] = held
        self.total_bytes += held.size - (before.size if before else 0)
        spare_lines, self._spare_lines = self._spare_lines, 0  # a write that fails may tear a line
        if spare_lines:
            with self._path.open("ab") as journal:
                journal.write(msgspec.json.encode(held) + b"\n")
            self._spare_lines = spare_lines - 1
        else:
            self._write_all()

    def drop(self, names: list[str]) -> None:
        for name in names:
            self.total_bytes -= self.files.pop(name.lower()).size
        self._write_all()

    def _write_all(self) -> None:
        with replacing(self._path) as journal:
            journal.write(msgspec.json.Encoder().encode_lines(list(self.files.values())))
        self._spare_lines = len(self.files) + _SPARE_LINES
