"""A helper process, for work that would hold the event loop or keep its memory. Both ends speak lines of JSON.

A reply may also be bytes, which follow a line that gives their number.

`ProcessPoolExecutor` would not do: it cannot kill one task, or report progress.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import orjson

from watcher.base.descriptors import take_standard_input
from watcher.base.errors import Refusal
from watcher.base.own_code import CodeChanged, loaded_code
from watcher.base.windows import OWN_PROCESS_GROUP

if TYPE_CHECKING:
    from concurrent.futures import Future

Reply = Callable[[object], None]

# A process that is not ready after this long is killed.
_START_SECONDS = 20
# A process whose parent has died gets this long to tidy up.
_TIDY_SECONDS = 2


class WorkerFailed(Exception):
    """The helper process crashed, took too long or was closed."""


class Worker:
    """The parent's end of a process that runs a module which calls `run_worker`.

    `ask` blocks its caller. `ask_in_thread` does that waiting in a thread, and `replies_to` and `answer_to` bring its
    replies to a coroutine. `close` may interrupt any of them, from any thread.
    """

    def __init__(self, module: str, *arguments: str, quiet: bool = False) -> None:
        if loaded_code.seems_changed():
            raise CodeChanged("agent-watcher was upgraded, and this server has not restarted yet")
        # -P: the working folder is often the watched project, whose files must never be imported.
        command = [sys.executable, "-P", "-m", module, *arguments]
        # A group of its own: a Ctrl-C in the terminal would print a traceback while it is still starting.
        # Not a session: Linux shares the processor equally among sessions, whatever their niceness.
        errors = subprocess.DEVNULL if quiet else None
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            process_group=0,
            creationflags=OWN_PROCESS_GROUP,
        )
        self._module = module
        self._is_closed = False
        self._is_ready = False
        self._last_thread: threading.Thread | None = None

    def ask(self, request: object, seconds: float | None = None) -> Iterator[Any]:
        """Yields the replies. `seconds` limits the wait for them all, and does not count the process's start."""
        assert self._process.stdin
        try:
            if not self._is_ready:
                with self._limited(_START_SECONDS):
                    self._read()
                if loaded_code.has_changed():
                    self.close()  # and so the request cannot be written
                self._is_ready = True
            self._process.stdin.write(orjson.dumps(request) + b"\n")
            self._process.stdin.flush()
            with self._limited(seconds):
                kind, content = self._read()
                while kind == "reply":
                    yield content[0]
                    kind, content = self._read()
        except (OSError, ValueError):
            self._log_failure()
            raise WorkerFailed from None
        if kind == "refusal":
            raise Refusal(*content)

    def _log_failure(self) -> None:
        """Only the service logs at this level. Each caller tells the user what the failure means."""
        import logging  # a helper process starts sooner without it

        if not self._is_closed:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_TIDY_SECONDS)
            logging.getLogger("watcher").info("%s ended with status %s", self._module, self._process.returncode)

    def ask_in_thread(self, request: object, on_reply: Reply, seconds: float | None = None) -> "Future[None]":
        """Has a thread pass each reply to `on_reply`. The future ends after the last, or with what `ask` raised.

        Requests take turns in the order of the calls. Cancelling the future withdraws one that has not been sent. One
        that has been is read to its end, so that the next never gets its replies.
        """
        from concurrent.futures import Future  # a helper process starts sooner without it

        ended = Future[None]()

        def pass_on_replies(earlier: threading.Thread | None) -> None:
            if earlier:
                earlier.join()
            if not ended.set_running_or_notify_cancel():
                return
            try:
                for reply in self.ask(request, seconds):
                    on_reply(reply)
            except Exception as error:
                ended.set_exception(error)
            else:
                ended.set_result(None)

        thread = threading.Thread(target=pass_on_replies, args=[self._last_thread], daemon=True)
        thread.start()
        self._last_thread = thread
        return ended

    async def replies_to(self, request: object, seconds: float | None = None) -> AsyncGenerator[Any, None]:
        """Yields the replies to a coroutine. It needs a thread: on Windows, the server's loop has no subprocesses."""
        import asyncio  # a helper process starts sooner without it

        loop = asyncio.get_running_loop()
        arrived = asyncio.Queue[object]()

        def hand_to_loop(item: object) -> None:
            with suppress(RuntimeError):  # the loop has been closed
                loop.call_soon_threadsafe(arrived.put_nowait, item)

        ended = self.ask_in_thread(request, hand_to_loop, seconds)
        ended.add_done_callback(hand_to_loop)
        try:
            while (item := await arrived.get()) is not ended:
                yield item
            ended.result()
        finally:
            ended.cancel()

    async def answer_to(self, request: object, seconds: float | None = None) -> Any:
        """Returns the reply to a request that gets exactly one."""
        (answer,) = [reply async for reply in self.replies_to(request, seconds)]
        return answer

    def _read(self) -> tuple[str, list[Any]]:
        """Returns the kind of the process's next line, and the values that follow it."""
        assert self._process.stdout
        kind, *content = orjson.loads(self._process.stdout.readline())
        if kind == "bytes":
            data = self._process.stdout.read(content[0])
            if len(data) < content[0]:
                raise WorkerFailed
            return "reply", [data]
        return kind, content

    @contextmanager
    def _limited(self, seconds: float | None) -> Iterator[None]:
        """Kills the process unless the block ends in time."""
        timer = threading.Timer(seconds or 0, self._process.kill)
        if seconds:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def close(self) -> None:
        self._is_closed = True
        self._process.kill()
        with suppress(OSError), self._process:  # leaving it closes the pipes, and waits
            pass


def run_worker(answer: Callable[[Any, Reply], None], tidy: Callable[[], None] | None = None) -> None:
    """Answers requests in the helper process. That lives until its parent closes it, or dies; then it calls `tidy`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: queue.Queue[bytes] = queue.Queue(1)
    from_parent = take_standard_input()

    def end(*_: object) -> None:
        if tidy:
            tidy()
        os._exit(0)

    signal.signal(signal.SIGTERM, end)

    def listen() -> None:
        with open(from_parent, "rb", closefd=False) as lines:
            for line in lines:
                requests.put(line)
        if tidy:  # in the main thread if it is at work, or it would write on meanwhile
            signal.raise_signal(signal.SIGTERM)
            time.sleep(_TIDY_SECONDS)
        end()

    def send(*line: object, data: bytes = b"") -> None:
        try:
            sys.stdout.buffer.write(orjson.dumps(line) + b"\n" + data)
            sys.stdout.buffer.flush()
        except OSError:
            end()

    def reply(content: object) -> None:
        if isinstance(content, bytes):
            send("bytes", len(content), data=content)
        else:
            send("reply", content)

    threading.Thread(target=listen, daemon=True).start()
    send("ready")
    while True:
        try:
            answer(orjson.loads(requests.get()), reply)
            send("done")
        except Refusal as refusal:
            send("refusal", str(refusal), refusal.code)
