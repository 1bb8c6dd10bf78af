"""What a log's first records say about whose it is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from watcher.disk.decoding import open_log
from watcher.disk.files import stat_of
from watcher.model.dialect import Dialect
from watcher.model.lines import Item, LineReader, Skip
from watcher.model.steps import Prompt

_CHUNK_BYTES, _MOST_BYTES = 16 << 10, 4 << 20
_REMEMBERED = 50_000


@dataclass(slots=True, frozen=True)
class FirstRecord:
    """What the first record of a log's conversation says."""

    session_id: str
    uuid: str
    time: int | None
    teammate: tuple[str, str]
    cwd: str = field(compare=False)
    prompt: str = field(compare=False)  # its start


def _items_at_start(path: str) -> Iterator[Item]:
    reader = LineReader()
    with suppress(OSError), open_log(path, enough=_MOST_BYTES) as file:
        while file.tell() < _MOST_BYTES:
            if not (data := file.read(_CHUNK_BYTES + file.tell())):
                yield from reader.flush()
                return
            yield from reader.feed(data)


def read_first_record(dialect: Dialect, path: str) -> FirstRecord | None:
    """Gives None for a file that is empty so far, or holds only bookkeeping."""
    for _, raw in _items_at_start(path):
        if not isinstance(raw, Skip) and (record := dialect.read_record(raw)).is_conversation:
            prompt = step.text[:40] if type(step := record.steps[0]) is Prompt else ""
            return FirstRecord(record.session_id, record.uuid, record.time, record.teammate, record.cwd, prompt)
    return None


class FirstRecords:
    """Remembers first records, since every session of a project asks about the same thousands of files."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._records: dict[str, tuple[tuple[int, int], FirstRecord | None]] = {}

    def of(self, path: str) -> FirstRecord | None:
        found = stat_of(path)
        if found is None:
            self._records.pop(path, None)
            return None
        stamp = found.st_ino, found.st_mtime_ns
        if path not in self._records or self._records[path][0] != stamp:
            if len(self._records) > _REMEMBERED:
                self._records = {}
            self._records[path] = stamp, read_first_record(self._dialect, path)
        return self._records[path][1]
