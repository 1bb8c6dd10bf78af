"""Reads each file on from its bookmark, or from its start if it was rewritten."""

import os
from collections.abc import Generator, Iterator
from functools import cache
from typing import BinaryIO

import msgspec
from msgspec import Struct, field

from watcher.disk.decoding import open_log
from watcher.disk.tail import begins_as_read, checksum_of
from watcher.history.database.schema import SLOT_MS
from watcher.history.scan.tally import CallMade, Facts, RequestMade, State, Tally
from watcher.model.dialect import Dialect
from watcher.model.lines import LineReader, extent, parse_record
from watcher.model.records import BriefItem, BriefRecord
from watcher.sources.registry import new_sources
from watcher.sources.source import SessionKey, Source

_sources = cache(new_sources)
_CHUNK_BYTES, BATCH_BYTES = 256 << 10, 8 << 20


def stamp_of(found: os.stat_result) -> str:
    return f"{found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def size_in(stamp: str) -> int:
    return int(stamp.split()[1]) if stamp else 0


class Bookmark(Struct):
    reading: int = 0
    inode: int = 0
    size: int = -1  # of the file, if it was read to its end
    offset: int = 0
    checksum: int = 0  # of all that lies before the offset
    state: State = field(default_factory=State)


class Job(Struct):
    number: int
    path: bytes
    session: SessionKey
    is_main: bool
    bookmark: bytes | None
    unread: int


class Batch(Struct):
    """What one transaction must hold together."""

    requests: list[RequestMade]
    calls: list[CallMade]
    slots: set[int]
    first: int | None  # time
    last: int | None
    branches: set[str]
    facts: Facts
    skipped: int
    reading: int
    bookmark: bytes
    stamp: str  # only in a file's last
    modified: int
    size: int


# By the job's number. Words say why the file cannot be read.
Read = tuple[int, Batch | str]


def _decoded(stored: bytes | None) -> Bookmark:
    try:
        return msgspec.json.decode(stored or b"{}", type=Bookmark)
    except msgspec.DecodeError:
        return Bookmark()


def _at(file: BinaryIO, offset: int, length: int) -> bytes:
    file.seek(offset)
    return file.read(length)


def _start(source: Source, file: BinaryIO, found: os.stat_result, size: int, job: Job) -> Bookmark:
    """The file's stamp has changed, so one that has not grown was rewritten."""
    mark, path = _decoded(job.bookmark), os.fsdecode(job.path)
    has_grown = mark.inode == found.st_ino and max(mark.offset, mark.size + 1) <= size
    if has_grown and begins_as_read(file, mark.offset, mark.checksum):
        return mark
    subagent = source.subagent_file(path)
    state = State(may_repeat=subagent is not None and source.dialect.repeats_others(subagent.origin()))
    return Bookmark(mark.reading + 1, found.st_ino, state=state)


def _take(dialect: Dialect, tally: Tally, file: BinaryIO, start: int, items: Iterator[BriefItem]) -> None:
    """`start`: the offset that the spans count from."""
    for span, raw in list(items):  # faster than taking turns, for the processor's caches
        if type(raw) is BriefRecord:
            if not tally.take_brief(raw):
                offset, length = extent(span)
                tally.take(dialect.read_record(parse_record(_at(file, start + offset, length))))
        elif type(raw) is dict:
            tally.take(dialect.read_record(raw))
        else:
            tally.skip()


def _batches(file: BinaryIO, found: os.stat_result, job: Job) -> Iterator[Batch]:
    """`found` is of the log as it lies on the disk, and `file` is its plain form."""
    source = _sources()[job.session.program]
    dialect, whole = source.dialect, file.seek(0, os.SEEK_END)
    mark, modified = _start(source, file, found, whole, job), found.st_mtime_ns // 1_000_000
    lines, tally = LineReader(), Tally(dialect, job.session.session_id, job.is_main, mark.state, modified)
    position, unsent, is_done = mark.offset, 0, False
    summed, checksum = mark.offset, mark.checksum
    while not is_done:
        data = _at(file, position, min(_CHUNK_BYTES, whole - position))
        position, unsent = position + len(data), unsent + len(data)
        is_done = not data or position == whole
        _take(dialect, tally, file, mark.offset, lines.feed_through(data, dialect.read_brief))
        if is_done:
            _take(dialect, tally, file, mark.offset, lines.flush())
        if is_done or unsent >= BATCH_BYTES:
            (findings, state), offset = tally.hand_over(), mark.offset + lines.used
            size, stamp = (whole, stamp_of(found)) if is_done else (-1, "")
            summed, checksum = offset, checksum_of(file, summed, offset, checksum)
            bookmark = Bookmark(mark.reading, mark.inode, size, offset, checksum, state)
            times = findings.times or [modified] * (not state.time)
            yield Batch(
                requests=list(findings.requests.values()),
                calls=list(findings.calls.values()),
                slots={time // SLOT_MS for time in times},
                first=min(findings.times, default=None),
                last=max(findings.times, default=None),
                branches=findings.branches,
                facts=state.facts,
                skipped=state.skipped,
                reading=mark.reading,
                bookmark=msgspec.json.encode(bookmark),
                stamp=stamp,
                modified=modified,
                size=unsent,
            )
            unsent = 0


def read_all(jobs: list[Job]) -> Generator[Read, None, None]:
    for job in jobs:
        try:
            found = os.stat(job.path)  # first: what is written meanwhile then makes the next round read on
            with open_log(os.fsdecode(job.path)) as file:
                yield from ((job.number, batch) for batch in _batches(file, found, job))
        except FileNotFoundError:
            pass
        except OSError as error:
            yield job.number, str(error.strerror)
