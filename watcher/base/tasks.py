"""Runs background tasks that outlast a fault, and end with their owner."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from typing import Any

from watcher.base.own_code import CodeChanged
from watcher.base.waits import Backoff

Round = Callable[[], Awaitable[None]]

_CANCEL_AGAIN_SECONDS = 0.25

log = logging.getLogger("watcher")


@asynccontextmanager
async def repeating(*rounds: Round) -> AsyncIterator[None]:
    """Runs each round over and over, in a task of its own."""
    tasks = [asyncio.create_task(_for_ever(one)) for one in rounds]
    try:
        yield
    finally:
        await cancel_all(tasks)


async def cancel_all(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Cancels the tasks again and again until all have ended, since a library may swallow one cancellation."""
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        _, pending = await asyncio.wait(pending, timeout=_CANCEL_AGAIN_SECONDS)


async def wait_for_event(event: asyncio.Event, seconds: float) -> None:
    """Waits until the event is set or the time is over. Before Python 3.12, `wait_for` can swallow a cancellation."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def in_own_loop(one_round: Round) -> None:
    """Runs a round in a thread with the system's default loop, which has subprocesses on Windows too."""
    is_cancelled = threading.Event()
    ended = Future[None]()
    ended.set_running_or_notify_cancel()

    async def until_cancelled() -> None:
        task = asyncio.ensure_future(one_round())
        while not task.done():
            await asyncio.wait([task], timeout=_CANCEL_AGAIN_SECONDS)
            if is_cancelled.is_set():
                await cancel_all([task])
                return
        task.result()

    def run() -> None:
        try:
            ended.set_result(asyncio.run(until_cancelled()))
        except Exception as error:
            ended.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    outcome = asyncio.wrap_future(ended)
    try:
        await asyncio.shield(outcome)
    finally:
        is_cancelled.set()
        while not outcome.done():  # the round must have tidied up before its owner goes on
            with suppress(asyncio.CancelledError):
                await asyncio.wait([outcome])


async def _for_ever(one_round: Round) -> None:
    backoff = Backoff()
    while True:
        try:
            await one_round()
        except CodeChanged:
            await asyncio.sleep(backoff.after_failure())
        except Exception:
            log.exception("a background task failed, and will be restarted")
            await asyncio.sleep(backoff.after_failure())
