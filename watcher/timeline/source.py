"""The log is the store: this reads a file's records again, on demand."""

from collections.abc import Callable
from functools import lru_cache, partial

from watcher.transcript.lines import LineReader, Span, extent, parse_record
from watcher.transcript.records import Record, read_record

# Gives a file's bytes from an offset, up to a length.
Fetch = Callable[[int, int], bytes]
# Only so that a record read twice in a row is parsed once; larger ones would stay in memory.
_CACHED_BYTES = 1 << 20


class Source:
    def __init__(self, fetch: Fetch, reader: LineReader) -> None:
        self.fetch, self._reader = fetch, reader
        self._cached = lru_cache(maxsize=4)(partial(_record_at, fetch, reader))

    @property
    def encoding(self) -> str:
        return self._reader.encoding

    def record(self, span: Span) -> Record:
        return self._cached(span) if extent(span)[1] < _CACHED_BYTES else _record_at(self.fetch, self._reader, span)


def _record_at(fetch: Fetch, reader: LineReader, span: Span) -> Record:
    return read_record(parse_record(fetch(*extent(span)), reader.encoding))
