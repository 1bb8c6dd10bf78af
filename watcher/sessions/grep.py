"""Searches a session's files without an index."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from watcher.analysis.needle import Needle
from watcher.analysis.search import may_hold, texts_of
from watcher.disk.decoding import open_log
from watcher.disk.files import read_at
from watcher.model.calls import Result, Searched
from watcher.model.dialect import Dialect
from watcher.model.lines import LineReader, Skip
from watcher.model.records import Record
from watcher.sessions.stored_outputs import MAX_STORED_BYTES, stored_outputs
from watcher.sources.source import Entry, Source

if TYPE_CHECKING:
    from watcher.analysis.sieve import Sieve

# On the event loop, and in a thread, where each turn costs a wait for the GIL.
_CHUNK_BYTES, _SIFTED_BYTES = 256 << 10, 1 << 20
# A longer line is not searched from the board; find within its session covers it.
_LONGEST_LINE_BYTES = 16 << 20
# A match that runs from one chunk into the next is no longer than this, with its colour codes.
_OVERLAP_BYTES = 8 << 10


class Hit(NamedTuple):
    excerpt: str
    time: int | None


def grep(entry: Entry, needle: Needle) -> Iterator[Hit | None]:
    """The words around each match that has a card, and None after each chunk so that the caller can pause or stop."""
    dialect = entry.source.dialect
    stored: dict[str, str] = {}
    for found in grep_stored(entry, needle):
        stored.update([found] if found else [])
        yield None
    subagents = entry.source.subagent_files(entry).by_agent.values()
    with_files = {subagent.log_id for subagent in subagents}
    yield from _grep_file(dialect, entry.path, needle, stored, with_files)
    for subagent in subagents:
        for hit in _grep_file(dialect, subagent.path, needle, stored, with_files):
            head = entry.source.first_records.of(subagent.path) if hit else None
            if head and dialect.is_helper(subagent.log_id, head.prompt):
                break
            yield hit


def grep_stored(entry: Entry, needle: Needle) -> Iterator[tuple[str, str] | None]:
    """The name of each stored output that holds the words, with an excerpt. None between chunks."""
    for name, path in stored_outputs(entry).items():
        for data in _stored_chunks(path):
            excerpt = needle.sieve.passes(data) and needle.excerpt([Searched(data.decode(errors="replace"), False)])
            yield (name, excerpt) if excerpt else None
            if excerpt:
                break


def chunks_may_match(source: Source, logs: list[str], folders: list[str], sieve: "Sieve") -> Iterator[bool]:
    """For each chunk of a session's files, whether `grep` might find something there. Any thread may call it."""
    folders = list(filter(os.path.isdir, folders))
    for path in {*logs, *(path for folder in folders for path in source.logs_under(folder))}:
        for data, end in _chunks(path, _SIFTED_BYTES):
            yield any(sieve.lines_in(data, end))
    for path in source.stored_in(folders).values():
        yield from map(sieve.passes, _stored_chunks(path))


def _stored_chunks(path: str) -> Iterator[bytes]:
    for offset in range(0, MAX_STORED_BYTES, _CHUNK_BYTES):
        yield (data := read_at(path, offset, _CHUNK_BYTES + _OVERLAP_BYTES))
        if len(data) <= _CHUNK_BYTES:
            return


def _chunks(path: str, usual: int = _CHUNK_BYTES) -> Iterator[tuple[bytes, int]]:
    """Gives a log in chunks, each with the end of its whole lines."""
    offset, size = 0, usual
    with suppress(OSError), open_log(path) as file:
        while data := file.read(size):
            is_last = len(data) < size
            end = len(data) if is_last else data.rfind(b"\n") + 1
            if end or size >= _LONGEST_LINE_BYTES:
                yield data, end
                offset, size = offset + (end or len(data)), usual
            else:
                size *= 4
            if is_last:
                return
            file.seek(offset)


def _grep_file(
    dialect: Dialect, path: str, needle: Needle, stored: dict[str, str], with_files: set[str]
) -> Iterator[Hit | None]:
    """`stored`: the excerpts of the stored outputs that match. `with_files`: the agents that have their own logs."""
    for data, end in _chunks(path):
        lines: Iterable[bytes]
        if stored:
            lines = (line for line in BytesIO(data[:end]) if may_hold(line, needle, stored, dialect))
        else:
            lines = needle.sieve.lines_in(data, end)
        for _, raw in (item for line in lines for item in LineReader().feed(line + b"\n")):
            if not isinstance(raw, Skip):
                record = dialect.read_record(raw)
                if record.relayed_by is None or record.agent_id not in with_files:
                    yield from _hits_in(record, needle, stored)
        yield None


def _hits_in(record: Record, needle: Needle, stored: dict[str, str]) -> Iterator[Hit | None]:
    for step in record.steps:
        in_file = stored.get(step.stored_output()) if stored and isinstance(step, Result) else None
        excerpt = needle.excerpt(texts_of(step)) or in_file
        yield Hit(excerpt, record.time) if excerpt else None
