"""What a log's first records say about whose it is."""

from dataclasses import dataclass, field

from watcher.disk.files import read_at
from watcher.transcript.lines import LineReader, Skip
from watcher.transcript.records import read_record

_CHUNK_BYTES, _MOST_BYTES = 16 << 10, 4 << 20


@dataclass(slots=True, frozen=True)
class Head:
    """Of the first record that is part of the conversation."""

    session_id: str
    uuid: str
    time: int | None
    teammate: tuple[str, str]
    cwd: str = field(compare=False)


def read_head(path: str) -> Head | None:
    """None for a file that is empty so far, or a stub of bookkeeping."""
    reader, offset = LineReader(), 0
    while offset < _MOST_BYTES:
        data = read_at(path, offset, _CHUNK_BYTES + offset)
        offset += len(data)
        for _, raw in reader.feed(data) if data else reader.flush():
            if not isinstance(raw, Skip) and (record := read_record(raw)).is_conversation:
                return Head(record.session_id, record.uuid, record.time, record.teammate, record.cwd)
        if not data:
            break
    return None
