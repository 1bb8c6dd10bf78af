"""This module runs `watcher relay` on a host, and keeps that link up while the host's logs are followed.

It is a connection of its own, so that no action waits behind the logs.
"""

import asyncio
import itertools
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
import orjson

from watcher.base.errors import Refusal
from watcher.base.waits import Backoff
from watcher.control.remote import messages
from watcher.control.remote.messages import Answer, Call, Kind, News, Report
from watcher.machines.ssh import GREETING as FEED_GREETING
from watcher.machines.ssh import end_ssh, start_ssh
from watcher.storage.machines import SILENT_MS, read_state
from watcher.wire.enums import Obstacle

# The page has these in each of its languages, under the same keys.
OBSTACLES: dict[Obstacle, str] = {
    "only_read": "{machine} is not connected with --ssh, and NATS is read-only",
    "only_feed": "the ssh key for {machine} can only run `watcher feed`",
    "link_down": "{machine} cannot be reached",
    "no_server": "no watcher with --control runs on {machine}",
    "own_token": "the watcher on {machine} uses a custom token; start it without --token",
    "too_old": "the watchers here and on {machine} are of different versions; upgrade both",
}
# A page gives up after 15 seconds.
_ANSWER_SECONDS = 12
_GREETING_SECONDS = 45
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.5, 300
# After a link that has held for this long, the wait begins anew.
_STEADY_SECONDS = 60
# The watcher exits with this status if it does not know the command, or speaks another version.
_REFUSED = 2
_EXIT_SECONDS = 1
_LOOK_SECONDS = 1


def blocked(machine: str, obstacle: Obstacle) -> Refusal:
    return Refusal(f"Nothing was done: {OBSTACLES[obstacle].format(machine=machine)}", obstacle)


async def _is_feed(incoming: asyncio.StreamReader) -> bool:
    """Reads past the greeting, and what login files print before it. A key may be forced to run `watcher feed`."""
    while (line := b"\n" + await incoming.readuntil(b"\n")) != messages.GREETING:
        if line.startswith(FEED_GREETING):
            return True
        await asyncio.sleep(0)  # a flood must not keep the timeout from its turn
    return False


class RelayLink:
    """`report` and `obstacle` are the latest that was heard. `on_change` is called whenever either has changed."""

    def __init__(self, host: str, on_change: Callable[["RelayLink"], None]) -> None:
        self.host = host
        self.report: Report | None = None
        self.obstacle: Obstacle | None = "link_down"
        self._on_change = on_change
        self._out: asyncio.StreamWriter | None = None
        self._numbers = itertools.count()
        self._awaited: dict[int, asyncio.Future[Answer | None]] = {}
        self._clock_there = 0.0  # in milliseconds, less our monotonic time
        self._backoff = Backoff(_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS)

    def time_there(self, after_ms: int) -> int:
        """Gives the time on the host's clock that many milliseconds from now, or an earlier one, but never a later.

        It counts from when the host's last message came, which is no sooner than when that read the clock.
        """
        return round(self._clock_there + 1000 * time.monotonic()) + after_ms

    async def call(self, kind: Kind, subject: str, key: str, body: object) -> Answer:
        """Sends a call once. Nothing is queued while the link is down, and nothing is ever sent again."""
        if self._out is None or self.obstacle:
            raise blocked(self.host, self.obstacle or "link_down")
        if len(self._awaited) >= messages.MAX_UNDER_WAY or self._out.transport.get_write_buffer_size() > 1 << 20:
            raise blocked(self.host, "link_down")
        number = next(self._numbers)
        line = msgspec.json.encode(Call(number, kind, subject, key, msgspec.json.encode(body).decode()))
        try:
            msgspec.json.decode(line, type=Call)  # the relay would hang up on it
        except ValueError:
            raise Refusal("that id or key has a form that no other machine takes") from None
        future = self._awaited[number] = asyncio.get_running_loop().create_future()
        try:
            self._out.write(line + b"\n")
            await asyncio.wait([future], timeout=_ANSWER_SECONDS)
        finally:
            del self._awaited[number]
        answer: Answer | None = future.result() if future.done() else None
        if answer and not answer.was_sent:
            raise blocked(self.host, "no_server")
        if answer is None or answer.status is None:
            raise Refusal(f"{self.host} has not answered. Send the same id again to learn whether it happened", "lost")
        return answer

    async def keep_up(self) -> None:
        """Connects once. It waits for the logs' link to be up, so that a host that refuses us gets no more logins."""
        if not read_state(self.host).is_reachable:
            self._backoff.reset()
            await asyncio.sleep(_LOOK_SECONDS)
            return
        obstacle: Obstacle = "link_down"
        began = time.monotonic()
        try:
            obstacle = await self._connect()
        finally:
            self._out = None
            for future in self._awaited.values():
                if not future.done():
                    future.set_result(None)
            self._take(None, obstacle)
        if time.monotonic() - began > _STEADY_SECONDS:
            self._backoff.reset()
        await asyncio.sleep(_LONGEST_WAIT_SECONDS if obstacle == "only_feed" else self._backoff.after_failure())

    async def _connect(self) -> Obstacle:
        words = "relay", "--protocol", str(messages.VERSION)
        try:
            process = await start_ssh(
                self.host, *words, limit=messages.MAX_LINE_BYTES, errors=asyncio.subprocess.DEVNULL
            )
        except OSError:
            return "link_down"
        assert process.stdout
        try:
            async with asyncio.timeout(_GREETING_SECONDS):
                if await _is_feed(process.stdout):
                    return "only_feed"
            self._out = process.stdin
            while True:
                async with asyncio.timeout(SILENT_MS / 1000):
                    self._hear(await process.stdout.readuntil(b"\n"))
                await asyncio.sleep(0)  # reading what is already buffered would never let the page have its turn
        except asyncio.IncompleteReadError:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _EXIT_SECONDS)
            return "too_old" if process.returncode == _REFUSED else "link_down"
        except (asyncio.LimitOverrunError, OSError, ValueError, RecursionError):  # TimeoutError is an OSError
            return "link_down"
        finally:
            await end_ssh(process)

    def _hear(self, line: bytes) -> None:
        # orjson reads only what it can write again, for the board.
        message: Answer | News = msgspec.convert(orjson.loads(line), Answer | News)
        if isinstance(message, Answer):
            future = self._awaited.get(message.number)
            if future and not future.done():
                future.set_result(message)
            return
        self._clock_there = message.now - 1000 * time.monotonic()
        if message.obstacle or message.report:
            self._take(None if message.obstacle else message.report, message.obstacle)

    def _take(self, report: Report | None, obstacle: Obstacle | None) -> None:
        if (report, obstacle) != (self.report, self.obstacle):
            self.report, self.obstacle = report, obstacle
            self._on_change(self)
