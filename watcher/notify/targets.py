"""This module sends notifications to their targets.

A target's URL holds secrets, so it goes to the sending process through a pipe, and messages name only its scheme.
"""

import asyncio
import json
import logging
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from watcher.base.errors import Refusal
from watcher.base.windows import OWN_PROCESS_GROUP
from watcher.base.worker import Worker, WorkerFailed
from watcher.model.preview import one_line
from watcher.notify.items import MOST_LISTED, Item, joined

_SENDER_SCRIPT = Path(__file__).with_name("sender.py").read_text("utf-8")
_WORDING_SECONDS = 30
# A notification fails if its target takes longer than this.
_SEND_SECONDS = 40
# News that comes this close together goes into one message.
GATHER_SECONDS = 2.0
# A target gets no message for this long after the last one.
REST_SECONDS = 5.0
_TEST = "agent-watcher: a test", "Notifications will reach you here."
_WITHOUT_DETAILS = "The details are left out, since they could not be checked for secrets."

log = logging.getLogger("watcher")


def _start_worker() -> Worker:
    return Worker("watcher.notify.wording", quiet=True)


def _words_of(items: list[Item], count: int, worker: Worker | None) -> tuple[str, str]:
    """Return a message's title and body. If the worker cannot mask the logs' texts, the message has none of them."""
    if worker:
        with suppress(WorkerFailed, Refusal):
            ((title, body),) = worker.ask({"items": msgspec.to_builtins(items), "count": count}, _WORDING_SECONDS)
            return title, body
    return joined([item.kind for item in items], [f"{_WITHOUT_DETAILS}\n{item.link}" for item in items], count)


@contextmanager
def _started_sender() -> Iterator["subprocess.Popen[bytes]"]:
    """Start sender.py, in the way that base/worker.py starts a worker."""
    sender = subprocess.Popen(
        [sys.executable, "-P", "-c", _SENDER_SCRIPT],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        process_group=0,
        creationflags=OWN_PROCESS_GROUP,
    )
    with sender:
        try:
            yield sender
        finally:
            sender.kill()


class Target:
    def __init__(self, number: int, url: str) -> None:
        self._url = url.strip()
        self.name = f"notification target {number}"
        if scheme := re.match(r"[A-Za-z0-9]{1,20}://", self._url):
            self.name += f" ({scheme[0]}…)"
        self._waiting: list[Item] = []
        self._count = 0
        self._due = asyncio.Event()
        self._is_failing = False

    def _send(self, sender: "subprocess.Popen[bytes]", title: str, body: str) -> None:
        order = json.dumps({"target": self._url, "title": title, "body": body})
        try:
            printed, _ = sender.communicate(order.encode(), _SEND_SECONDS)
            fault = json.loads(printed)
        except (OSError, ValueError, subprocess.TimeoutExpired):
            fault = "it gave no answer"
        if fault:
            raise Refusal(f"{self.name} failed: {one_line(fault).rstrip('.')}")

    def check(self, sends_test: bool = False) -> None:
        title, body = _TEST if sends_test else ("", "")
        with _started_sender() as sender:
            self._send(sender, title, body)

    def add(self, item: Item) -> None:
        self._count += 1
        if len(self._waiting) < MOST_LISTED:
            self._waiting.append(item)
        self._due.set()

    async def send_when_due(self, on_sending: Callable[[], None]) -> None:
        """Wait for news, and send it as one message.

        A message that fails is not sent again: by then it may be false.
        """
        await self._due.wait()
        # Both processes load while more news gathers.
        with _started_sender() as sender, ExitStack() as stack:
            worker = None
            with suppress(OSError):  # No worker starts while an upgrade waits.
                worker = stack.enter_context(closing(_start_worker()))
            await asyncio.sleep(GATHER_SECONDS)
            self._due.clear()
            items, self._waiting = self._waiting, []
            count, self._count = self._count, 0
            on_sending()
            title, body = await asyncio.to_thread(_words_of, items, count, worker)
            try:
                await asyncio.to_thread(self._send, sender, title, body)
                self._is_failing = False
            except Refusal as refusal:
                if not self._is_failing:
                    log.warning("%s. Further failures are not reported until it works again", refusal)
                self._is_failing = True
        await asyncio.sleep(REST_SECONDS)


def targets_of(urls: tuple[str, ...]) -> list[Target]:
    return [Target(number, url) for number, url in enumerate(dict.fromkeys(urls), 1)]
