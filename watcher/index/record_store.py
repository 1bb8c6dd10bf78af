"""The log is the store: this reads a file's records again, on demand."""

from collections import OrderedDict
from collections.abc import Callable

from watcher.model.dialect import Dialect
from watcher.model.lines import LineReader, Skip, Span, extent, parse_record, span_of
from watcher.model.records import Record
from watcher.model.steps import ModelChosen, Moved, QueueChange

# Gives a file's bytes from an offset, up to a length.
Fetch = Callable[[int, int], bytes]
_KEPT, _SMALL_BYTES, _FEW_STEPS = 4, 1 << 20, 8
_PASSED_OVER_BYTES = 1 << 20
_FILE_BYTES = 1 << 40
_CARDLESS = (QueueChange, ModelChosen, Moved)
_Key = tuple[LineReader, Span]


class Recent:
    """The records that were last read. One with many steps is asked for by each of its cards, with others between."""

    def __init__(self) -> None:
        self._plain, self._crowded = OrderedDict[_Key, Record](), OrderedDict[_Key, Record]()

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Recent, ()

    def get(self, key: _Key) -> Record | None:
        for kept in (self._plain, self._crowded):
            if key in kept:
                kept.move_to_end(key)
                return kept[key]
        return None

    def keep(self, key: _Key, record: Record, size: int) -> None:
        is_crowded = len(record.steps) > _FEW_STEPS
        if is_crowded or size < _SMALL_BYTES:  # a huge result would stay in memory for nothing
            kept = self._crowded if is_crowded else self._plain
            kept[key] = record
            if len(kept) > _KEPT:
                kept.popitem(last=False)


class RecordStore:
    def __init__(self, dialect: Dialect, fetch: Fetch, reader: LineReader, recent: Recent) -> None:
        """`recent` is shared by all files of a session, which may be thousands."""
        self.dialect = dialect
        self._fetches, self._reader = [fetch], reader
        self._recent = recent

    def add_file(self, fetch: Fetch) -> Span:
        """Where an agent's log goes on in another file. Gives what is to be added to that file's spans."""
        self._fetches.append(fetch)
        return span_of((len(self._fetches) - 1) * _FILE_BYTES, 0)

    def fetch(self, offset: int, length: int) -> bytes:
        file, offset = divmod(offset, _FILE_BYTES)
        return self._fetches[file](offset, length)

    def record(self, span: Span) -> Record:
        offset, length = extent(span)
        record = self._recent.get((self._reader, span))
        if record is None:
            record = self.dialect.read_record(parse_record(self.fetch(offset, length)))
            self._recent.keep((self._reader, span), record, length)
        return record

    def passed_over(self, start: int, end: int) -> list[Record]:
        """The records between two offsets that say nothing that the timeline knows."""
        items = LineReader().feed(self.fetch(start, min(max(end - start, 0), _PASSED_OVER_BYTES)))
        records = (self.dialect.read_record(raw) for _, raw in items if not isinstance(raw, Skip))
        return [r for r in records if not r.reply and all(type(step) in _CARDLESS for step in r.steps)]
