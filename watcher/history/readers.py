"""Reads many logs in processes of their own, while their parent saves."""

import gc
import os
import queue
import threading
from collections.abc import Generator
from contextlib import ExitStack, closing, suppress
from itertools import groupby

import msgspec

from watcher.base.errors import Refusal
from watcher.base.worker import Reply, Worker, WorkerFailed, run_worker
from watcher.history.reading import Job, Read, read_all

# Saving is a third of the work, and only one process can do it.
_MOST_READERS = 3
# Of logs, for one message. An empty one takes about as long as the least.
_PARCEL_BYTES, _LEAST_BYTES = 4 << 20, 32 << 10
_PARCELS_WAITING = 16
_DONE, _FAILED = "done", "failed"


def _shares(jobs: list[Job]) -> list[list[Job]]:
    """Each keeps the order, and whole sessions."""
    shares: list[list[Job]] = [[] for _ in range(min(_MOST_READERS, os.cpu_count() or 1))]
    sizes = [0] * len(shares)
    for _, own in groupby(jobs, lambda job: job.session):
        least = sizes.index(min(sizes))
        for job in own:
            shares[least].append(job)
            sizes[least] += _LEAST_BYTES + job.unread
    return [share for share in shares if share]


def _pass_on(worker: Worker, jobs: list[Job], parcels: queue.Queue[object]) -> None:
    """A pipe holds little, so a reader would stand still whenever its parent saves."""
    ending = _FAILED
    with suppress(WorkerFailed):
        for parcel in worker.ask(msgspec.to_builtins(jobs)):
            parcels.put(parcel)
        ending = _DONE
    parcels.put(ending)


def read_apart(jobs: list[Job]) -> Generator[Read, None, None]:
    parcels, reading = queue.Queue[object](_PARCELS_WAITING), 0
    try:
        with ExitStack() as stack:
            for share in _shares(jobs):
                worker = stack.enter_context(closing(Worker("watcher.history.readers")))
                threading.Thread(target=_pass_on, args=(worker, share, parcels), daemon=True).start()
                reading += 1
            while reading:
                if (parcel := parcels.get()) in (_DONE, _FAILED):
                    reading -= 1
                    if parcel == _FAILED:
                        raise Refusal("a process that reads the logs has failed")
                else:
                    yield from msgspec.json.decode(str(parcel), type=list[Read])
    finally:
        while reading:  # so that the threads end
            reading -= parcels.get() in (_DONE, _FAILED)


def _answer(jobs: object, reply: Reply) -> None:
    """A parcel is a text, which goes from structs to structs without lists and dicts between."""
    parcel, size = [], 0
    for read in read_all(msgspec.convert(jobs, list[Job])):
        parcel.append(read)
        if (size := size + _LEAST_BYTES + getattr(read[1], "size", 0)) >= _PARCEL_BYTES:
            reply(msgspec.json.encode(parcel).decode())
            parcel, size = [], 0
    reply(msgspec.json.encode(parcel).decode())


if __name__ == "__main__":
    gc.disable()  # it makes no cycles
    run_worker(_answer)
