"""Long work on the event loop goes in short slices, so that a new card never waits behind it."""

import asyncio
import time
from collections.abc import AsyncIterator, Generator, Iterable
from typing import TypeVar

SLICE_SECONDS = 0.002

T = TypeVar("T")


async def breathe() -> None:
    """A card takes several turns of the loop from the file event to the socket."""
    for _ in range(4):
        await asyncio.sleep(0)


async def sliced(work: Iterable[T]) -> AsyncIterator[T]:
    deadline = time.perf_counter() + SLICE_SECONDS
    for item in work:
        yield item
        if time.perf_counter() > deadline:
            await breathe()
            deadline = time.perf_counter() + SLICE_SECONDS


async def finish(work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
        await breathe()
