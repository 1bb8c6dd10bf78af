"""What a log's first records say about whose it is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from watcher.disk.decoding import open_log
from watcher.disk.files import stat_of
from watcher.model.dialect import Dialect
from watcher.model.lines import Item, LineReader, Skip
from watcher.model.steps import Prompt

_CHUNK_BYTES = 16 << 10
_MOST_BYTES = 4 << 20
_MAX_REMEMBERED = 50_000
_PROMPT_CHARS = 40


@dataclass(slots=True, frozen=True)
class FirstRecord:
    """Holds what the first record of a log's conversation says. Two are equal if the logs begin alike."""

    session_id: str
    uuid: str
    time: int | None
    teammate: tuple[str, str]  # its team and its name
    cwd: str = field(compare=False)
    prompt: str = field(compare=False)  # only its first characters


def _items_at_start(path: str) -> Iterator[Item]:
    reader = LineReader()
    with suppress(OSError), open_log(path, enough=_MOST_BYTES) as file:
        while file.tell() < _MOST_BYTES:
            data = file.read(_CHUNK_BYTES + file.tell())  # each chunk is twice as long as the last
            if not data:
                yield from reader.flush()
                return
            yield from reader.feed(data)


def read_first_record(dialect: Dialect, path: str) -> FirstRecord | None:
    """Gives None for a file that is empty so far, or holds only bookkeeping."""
    for _, raw in _items_at_start(path):
        if isinstance(raw, Skip):
            continue
        record = dialect.read_record(raw)
        if record.is_conversation:
            step = record.steps[0]
            prompt = step.text[:_PROMPT_CHARS] if type(step) is Prompt else ""
            return FirstRecord(record.session_id, record.uuid, record.time, record.teammate, record.cwd, prompt)
    return None


@dataclass(slots=True)
class _Remembered:
    stamp: tuple[int, int]  # the file's inode and mtime when it was read
    record: FirstRecord | None


class FirstRecords:
    """Remembers first records, since every session of a project asks about the same thousands of files."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._records: dict[str, _Remembered] = {}  # by path

    def of(self, path: str) -> FirstRecord | None:
        status = stat_of(path)
        if status is None:
            self._records.pop(path, None)
            return None
        stamp = status.st_ino, status.st_mtime_ns
        remembered = self._records.get(path)
        if remembered is None or remembered.stamp != stamp:
            if len(self._records) > _MAX_REMEMBERED:
                self._records = {}
            remembered = self._records[path] = _Remembered(stamp, read_first_record(self._dialect, path))
        return remembered.record
