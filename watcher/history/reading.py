"""Reads each file on from its bookmark, or from its start if it was rewritten."""

import os
from collections.abc import Generator, Iterator
from typing import BinaryIO
from zlib import crc32

import msgspec
from msgspec import Struct, field

from watcher.dialects.claude.layout import agent_id_of
from watcher.dialects.claude.plain import Plain, PlainItem, read_plain
from watcher.dialects.claude.records import read_record
from watcher.disk.files import open_regular
from watcher.disk.subagent_files import SubagentFile
from watcher.history.schema import SLOT_MS
from watcher.history.tally import CallMade, Facts, Request, State, Tally
from watcher.model.lines import LineReader, encoding_of, extent, parse_record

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
    stem: str  # of its session
    is_main: bool
    bookmark: bytes | None
    unread: int


class Batch(Struct):
    """What one transaction must hold together."""

    requests: list[Request]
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


def _checksum(file: BinaryIO, start: int, end: int, so_far: int = 0) -> int:
    for offset in range(start, end, _CHUNK_BYTES):
        so_far = crc32(_at(file, offset, min(_CHUNK_BYTES, end - offset)), so_far)
    return so_far


def _start(file: BinaryIO, found: os.stat_result, job: Job) -> Bookmark:
    """The file's stamp has changed, so one that has not grown was rewritten."""
    mark, path = _decoded(job.bookmark), os.fsdecode(job.path)
    has_grown = mark.inode == found.st_ino and max(mark.offset, mark.size + 1) <= found.st_size
    if has_grown and mark.checksum == _checksum(file, 0, mark.offset):
        return mark
    log_id = agent_id_of(os.path.basename(path))
    state = State(may_repeat=bool(log_id) and SubagentFile(path, log_id).origin().repeats_others)
    return Bookmark(mark.reading + 1, found.st_ino, state=state)


def _take(tally: Tally, file: BinaryIO, start: int, items: Iterator[PlainItem]) -> None:
    """`start`: the offset that the spans count from."""
    for span, raw in list(items):  # faster than taking turns, for the processor's caches
        if type(raw) is Plain:
            if not tally.take_plain(raw):
                offset, length = extent(span)
                tally.take(read_record(parse_record(_at(file, start + offset, length))))
        elif type(raw) is dict:
            tally.take(read_record(raw))
        else:
            tally.skip()


def _batches(file: BinaryIO, job: Job) -> Iterator[Batch]:
    found = os.fstat(file.fileno())
    mark, modified = _start(file, found, job), found.st_mtime_ns // 1_000_000
    lines, tally = LineReader(encoding_of(_at(file, 0, 4))), Tally(job.stem, job.is_main, mark.state, modified)
    position, unsent, is_done = mark.offset, 0, False
    summed, checksum = mark.offset, mark.checksum
    while not is_done:
        data = _at(file, position, min(_CHUNK_BYTES, found.st_size - position))
        position, unsent = position + len(data), unsent + len(data)
        is_done = not data or position == found.st_size
        _take(tally, file, mark.offset, lines.feed_through(data, read_plain))
        if is_done:
            _take(tally, file, mark.offset, lines.flush())
        if is_done or unsent >= BATCH_BYTES:
            (findings, state), offset = tally.hand_over(), mark.offset + lines.used
            size, stamp = (found.st_size, stamp_of(found)) if is_done else (-1, "")
            summed, checksum = offset, _checksum(file, summed, offset, checksum)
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
            with open_regular(os.fsdecode(job.path)) as file:
                yield from ((job.number, batch) for batch in _batches(file, job))
        except FileNotFoundError:
            pass
        except OSError as error:
            yield job.number, str(error.strerror)
