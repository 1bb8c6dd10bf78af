"""Reads one log, with its subagents, as it is now."""

from collections.abc import Callable

from watcher.base.errors import Refusal
from watcher.base.pausable import at_once
from watcher.disk.decoding import MAX_DECODED_BYTES
from watcher.disk.files import now_ms, printable
from watcher.sessions.catalog import Catalog
from watcher.sessions.liveness import Processes
from watcher.sessions.read_window import ReadWindow
from watcher.sessions.session_reader import SessionReader
from watcher.sources.source import Entry, Root
from watcher.views.session_at import LiveContext, SessionAt

_WHAT_A_LOG_IS = "which has one JSON record per line, in UTF-8 or UTF-16, and may be compressed with gzip or zstd"
_SAMPLE = ReadWindow(main_bytes=256 << 10, agent_bytes=0, agents=0)
_SECONDS_PER_REPORT = 0.2


def only_entry(catalog: Catalog) -> Entry:
    """Scans a catalog whose one root is a log, and gives that log's session."""
    at_once(catalog.scan())
    if not catalog.entries:
        raise Refusal(f"cannot read {printable(catalog.roots[0].path)}: it is gone")
    return next(iter(catalog.entries.values()))


def find_log(root: Root) -> Entry:
    return only_entry(Catalog([root]))


def read_once(
    entry: Entry, progress: Callable[[float], None] | None = None, window: ReadWindow | None = None
) -> SessionReader:
    """Reads a session, and refuses one that is unreadable or no log. `progress` gets the share that is done."""
    reader = SessionReader(entry, window)
    while not reader.read(_SECONDS_PER_REPORT):
        if progress:
            progress(1 - reader.backlog / reader.size)
    if reader.problem == "too_large":
        raise Refusal(f"{printable(entry.path)} unpacks to more than {MAX_DECODED_BYTES >> 30} GB; unpack it first")
    if reader.problem:
        raise Refusal(f"cannot read {printable(entry.path)}: it is {reader.problem}")
    if reader.session.is_foreign:
        raise Refusal(f"{printable(entry.path)} is not an agent's log, {_WHAT_A_LOG_IS}")
    return reader


def require_log(root: Root) -> Entry:
    """Gives the session of a log. It refuses a file that, to judge by its two ends, is no log."""
    entry = find_log(root)
    read_once(entry, window=_SAMPLE)
    return entry


def final_moment(reader: SessionReader, processes: Processes) -> SessionAt:
    """Gives the session as it is now, for a caller that will not read on."""
    return SessionAt(reader.session, live=LiveContext(now_ms(), processes.of_entry(reader.entry), final=True))
