"""Which sessions may hold some words at all. Every core reads, since neither that nor the sieve holds the GIL."""

import os
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor

from watcher.analysis.needle import Needle
from watcher.sessions.catalog import Catalog
from watcher.sessions.grep import chunks_may_match
from watcher.sources.source import Entry

_THREADS = min(4, os.cpu_count() or 1)
# Of one turn of a thread. The newest hits wait for the first.
_BATCH_BYTES, _LEAST_BYTES = 16 << 20, 256 << 10

# A session, its logs that lie outside its folders, and those folders.
_Places = tuple[Entry, list[str], list[str]]


def candidate_sessions(
    catalog: Catalog, entries: list[Entry], needle: Needle
) -> Generator[Future[list[tuple[Entry, bool]]], None, None]:
    """Whether each may, in their order and some at a time. Closing it stops the threads."""
    is_wanted, with_flat_logs = (
        True,
        {os.path.dirname(path) for source in catalog.sources.values() for path in source.found.other_logs},
    )
    has_unlisted_folders = any(root.is_log for root in catalog.roots)

    sieve = needle.sieve

    def places_of(entry: Entry) -> _Places:
        has_flat = (
            has_unlisted_folders or not entry.source.folders(entry) or os.path.dirname(entry.path) in with_flat_logs
        )
        subagents = entry.source.subagent_files(entry).by_agent.values() if has_flat else ()
        return entry, [entry.path, *(one.path for one in subagents)], entry.source.folders(entry)

    def passing(batch: list[_Places]) -> list[tuple[Entry, bool]]:
        return [
            (
                entry,
                is_wanted
                and any(found or not is_wanted for found in chunks_may_match(entry.source, logs, folders, sieve)),
            )
            for entry, logs, folders in batch
        ]

    rest, turns, pool = deque(entries), deque[Future[list[tuple[Entry, bool]]]](), ThreadPoolExecutor(_THREADS)
    try:
        while rest or turns:
            while rest and len(turns) < 2 * _THREADS:
                batch, size = [], 0
                while rest and size < _BATCH_BYTES:
                    size += max(rest[0].stamp.size, _LEAST_BYTES)
                    batch.append(places_of(rest.popleft()))
                turns.append(pool.submit(passing, batch))
            yield turns.popleft()
    finally:
        is_wanted = False
        pool.shutdown(wait=False, cancel_futures=True)
