"""Searches a session's files without an index."""

import os
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from watcher.analysis.needle import Needle
from watcher.analysis.search import may_hold, texts_of
from watcher.dialects.claude.layout import is_unspawned
from watcher.dialects.claude.records import read_record
from watcher.dialects.claude.results import stored_output_name
from watcher.disk.catalog import Catalog, Entry
from watcher.disk.files import open_regular, read_at
from watcher.disk.subagent_files import MAX_STORED_BYTES, find_subagent_files, logs_under, stored_in, stored_outputs
from watcher.model.lines import LineReader, Skip, encoding_of
from watcher.model.steps import Result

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


def grep(catalog: Catalog, entry: Entry, needle: Needle) -> Iterator[Hit | None]:
    """The words around each match that has a card, and None after each chunk so that the caller can pause or stop."""
    stored: dict[str, str] = {}
    for found in grep_stored(catalog, entry, needle):
        stored.update([found] if found else [])
        yield None
    subagents = find_subagent_files(catalog, entry, ()).by_agent.values()
    with_files = {subagent.log_id for subagent in subagents}
    yield from _grep_file(entry.path, needle, stored, with_files)
    for subagent in subagents:
        for hit in _grep_file(subagent.path, needle, stored, with_files):
            head = catalog.first_records.of(subagent.path) if hit else None
            if head and is_unspawned(subagent.log_id, head.prompt):
                break
            yield hit


def grep_stored(catalog: Catalog, entry: Entry, needle: Needle) -> Iterator[tuple[str, str] | None]:
    """The name of each stored output that holds the words, with an excerpt. None between chunks."""
    for name, path in stored_outputs(catalog, entry).items():
        for data in _stored_chunks(path):
            excerpt = needle.sieve.passes(data) and needle.excerpt([(data.decode(errors="replace"), False)])
            yield (name, excerpt) if excerpt else None
            if excerpt:
                break


def chunks_may_match(logs: list[str], folders: list[str], sieve: "Sieve") -> Iterator[bool]:
    """For each chunk of a session's files, whether `grep` might find something there. Any thread may call it."""
    folders = list(filter(os.path.isdir, folders))
    for path in {*logs, *(path for folder in folders for path in logs_under(folder))}:
        for data, end, encoding in _chunks(path, _SIFTED_BYTES):
            yield encoding != "utf-8" or any(sieve.lines_in(data, end))
    for path in stored_in(folders).values():
        yield from map(sieve.passes, _stored_chunks(path))


def _stored_chunks(path: str) -> Iterator[bytes]:
    for offset in range(0, MAX_STORED_BYTES, _CHUNK_BYTES):
        yield (data := read_at(path, offset, _CHUNK_BYTES + _OVERLAP_BYTES))
        if len(data) <= _CHUNK_BYTES:
            return


def _chunks(path: str, usual: int = _CHUNK_BYTES) -> Iterator[tuple[bytes, int, str]]:
    """Each with the end of its whole lines, and the file's encoding."""
    offset, size, encoding = 0, usual, ""
    with suppress(OSError), open_regular(path) as file:
        while data := file.read(size):
            encoding, is_last = encoding or encoding_of(data), len(data) < size
            end = len(data) if is_last or encoding != "utf-8" else data.rfind(b"\n") + 1
            if end or size >= _LONGEST_LINE_BYTES:
                yield data, end, encoding
                offset, size = offset + (end or len(data)), usual
            else:
                size *= 4
            if is_last:
                return
            file.seek(offset)


def _grep_file(path: str, needle: Needle, stored: dict[str, str], with_files: set[str]) -> Iterator[Hit | None]:
    wide_reader = LineReader()
    for data, end, encoding in _chunks(path):
        if encoding != "utf-8":
            yield from _confirm(wide_reader, data, needle, stored, with_files)
        else:
            every = (line for line in BytesIO(data[:end]) if may_hold(line, needle, stored)) if stored else None
            for line in every or needle.sieve.lines_in(data, end):
                yield from _confirm(LineReader("utf-8"), line + b"\n", needle, stored, with_files)
        yield None


def _confirm(
    reader: LineReader, data: bytes, needle: Needle, stored: dict[str, str], with_files: set[str]
) -> Iterator[Hit | None]:
    for _, raw in reader.feed(data):
        if isinstance(raw, Skip):
            continue
        record = read_record(raw)
        for step in () if record.relayed_by is not None and record.agent_id in with_files else record.steps:
            in_file = stored.get(stored_output_name(step)) if stored and type(step) is Result else None
            excerpt = needle.excerpt(texts_of(step)) or in_file
            yield Hit(excerpt, record.time) if excerpt else None
