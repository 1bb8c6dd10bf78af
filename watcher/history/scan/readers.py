"""Reads many logs in processes of their own, while their parent saves."""

import gc
import os
import queue
import threading
from collections.abc import Generator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from itertools import groupby

import msgspec

from watcher.base.errors import Refusal
from watcher.base.worker import Reply, Worker, run_worker
from watcher.history.scan.reading import Batch, Job, JobOutput, read_all

# Saving is a third of the work, and only one process can do it.
_MOST_READERS = 3
# A reader sends what it has read in parcels, each for about this many bytes of logs.
_PARCEL_BYTES = 4 << 20
# Every log counts for this many bytes more than it has, since even an empty one takes time.
_BYTES_PER_LOG = 32 << 10
# A pipe holds little, so without parcels that wait a reader would stand still whenever its parent saves.
_PARCELS_WAITING = 16


def _shares(jobs: list[Job]) -> list[list[Job]]:
    """Deals the jobs out to the readers by size. A share keeps their order, and holds whole sessions."""
    shares: list[list[Job]] = [[] for _ in range(min(_MOST_READERS, os.cpu_count() or 1))]
    sizes = [0] * len(shares)
    for _, jobs_of_session in groupby(jobs, lambda job: job.session):
        smallest = sizes.index(min(sizes))
        for job in jobs_of_session:
            shares[smallest].append(job)
            sizes[smallest] += _BYTES_PER_LOG + job.unread_bytes
    return [share for share in shares if share]


def read_in_processes(jobs: list[Job]) -> Generator[JobOutput, None, None]:
    """Yields what the readers have read, as it arrives. Closing the generator ends their processes."""
    arrived = queue.SimpleQueue[object]()  # each reader's parcels, and then its future
    room = threading.Semaphore(_PARCELS_WAITING)

    def queue_parcel(parcel: object) -> None:
        room.acquire()
        arrived.put(parcel)

    readers_at_work = 0
    try:
        with ExitStack() as stack:
            for share in _shares(jobs):
                worker = stack.enter_context(closing(Worker("watcher.history.scan.readers")))
                worker.ask_in_thread(msgspec.to_builtins(share), queue_parcel).add_done_callback(arrived.put)
                readers_at_work += 1
            while readers_at_work:
                item = arrived.get()
                if isinstance(item, Future):
                    readers_at_work -= 1
                    if item.exception():
                        raise Refusal("a process that reads the logs has failed")
                else:
                    room.release()
                    yield from msgspec.json.decode(str(item), type=list[JobOutput])
    finally:
        while readers_at_work:  # a thread cannot end while it waits for room
            if isinstance(arrived.get(), Future):
                readers_at_work -= 1
            else:
                room.release()


def _answer(jobs: object, reply: Reply) -> None:
    """Replies with parcels. Each is a JSON text, which goes from structs to structs without lists and dicts between."""
    parcel: list[JobOutput] = []
    size = 0
    for number, outcome in read_all(msgspec.convert(jobs, list[Job])):
        parcel.append((number, outcome))
        size += _BYTES_PER_LOG
        if isinstance(outcome, Batch):
            size += outcome.size
        if size >= _PARCEL_BYTES:
            reply(msgspec.json.encode(parcel).decode())
            parcel = []
            size = 0
    reply(msgspec.json.encode(parcel).decode())


if __name__ == "__main__":
    gc.disable()  # reading makes no cycles of references
    run_worker(_answer)
