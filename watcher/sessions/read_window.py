"""Lets a reader begin near the end of a session's logs, when only its present matters."""

import math

from msgspec import Struct

from watcher.disk.tail import Tail
from watcher.index.log_indexer import LogIndexer
from watcher.index.session import Session
from watcher.index.thread import MAIN
from watcher.model.steps import TitleRank

_HEAD_BYTES = 512 << 10
_FIRST_HEAD_CHUNK_BYTES = 16 << 10
_WIDEST_TAIL_BYTES = 16 << 20
_LEAST_LINES_IN_TAIL = 3


class ReadWindow(Struct, frozen=True):
    """A window says how much of a session is read when only its present matters."""

    main_bytes: int  # from the end of the session's own log
    agent_bytes: int  # from the end of each subagent's log
    agents: int  # how many subagents are read, the most recently written first
    agent_age_ms: float = math.inf  # a subagent that has been quiet for longer is left out


def tail_start(tail: Tail, length: int) -> int:
    """Gives the offset `length` bytes before the end, or as much earlier as it takes to hold a few whole lines."""
    while 0 < length < min(tail.size, _WIDEST_TAIL_BYTES):
        if tail.fetch(tail.size - length, length).count(b"\n") >= _LEAST_LINES_IN_TAIL:
            break
        length *= 4
    return tail.size - length


def read_head(tail: Tail, session: Session) -> None:
    """Takes the project and the first prompt from the start of the log, which a window has skipped."""
    head = Session(session.dialect)
    head.folders.cwd = session.cwd
    indexer = LogIndexer(head, MAIN, tail.fetch)
    offset = 0
    while offset < _HEAD_BYTES and not (head.cwd and head.best_title().rank >= TitleRank.PROMPT):
        data = tail.fetch(offset, offset + _FIRST_HEAD_CHUNK_BYTES)  # each chunk is twice as long as the last
        indexer.feed(data, 0)
        if not data:
            break
        offset += len(data)
    session.begin_like(head)
