"""Long work on the event loop goes in short slices, so that a new card never waits behind it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import TypeVar

from watcher.base.pausable import SLICE_SECONDS, Work

T = TypeVar("T")


async def yield_to_loop() -> None:
    """Lets the loop take several turns, as many as a card needs from the file event to the socket."""
    for _ in range(4):
        await asyncio.sleep(0)


async def sliced(work: Iterable[T]) -> AsyncIterator[T]:
    """Yields the items, and lets other tasks run whenever a slice of time is used up."""
    deadline = time.perf_counter() + SLICE_SECONDS
    for item in work:
        yield item
        if time.perf_counter() > deadline:
            await yield_to_loop()
            deadline = time.perf_counter() + SLICE_SECONDS


async def finish(work: Work[T]) -> T:
    """Runs the work to its end in slices, and returns its result."""
    results: list[T] = []

    def keeping() -> Iterator[None]:
        results.append((yield from work))

    async for _ in sliced(keeping()):
        pass
    return results[0]
