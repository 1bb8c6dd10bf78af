"""A helper process, for work that would hold the event loop or keep its memory. Both ends speak lines of JSON.

`ProcessPoolExecutor` would not do: it cannot kill one task, or report progress.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import orjson

from watcher.base.errors import Refusal

Reply = Callable[[object], None]

_START_SECONDS, _TIDY_SECONDS = 20, 2


class WorkerFailed(Exception):
    """It crashed, took too long or was closed."""


class Worker:
    """Runs a module that calls `run_worker`. `ask` blocks, and `close` may interrupt it from another thread."""

    def __init__(self, module: str, *arguments: str, quiet: bool = False) -> None:
        # -P: the working folder is often the watched project, whose files must never be imported.
        command, pipe = [sys.executable, "-P", "-m", module, *arguments], subprocess.PIPE
        # A group of its own: a Ctrl-C in the terminal would print a traceback while it is still starting.
        # Not a session: Linux shares the processor equally among sessions, whatever their niceness.
        errors = subprocess.DEVNULL if quiet else None
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, process_group=0)
        self._is_ready = False

    def ask(self, request: object, seconds: float | None = None) -> Iterator[Any]:
        """Its replies. `seconds` limits the wait for them all, and does not count the process's start."""
        assert self._process.stdin
        try:
            if not self._is_ready:
                with self._limited(_START_SECONDS):
                    self._read()
                self._is_ready = True
            self._process.stdin.write(orjson.dumps(request) + b"\n")
            self._process.stdin.flush()
            with self._limited(seconds):
                while (line := self._read())[0] == "reply":
                    yield line[1]
        except (OSError, ValueError):
            raise WorkerFailed from None
        if line[0] == "refusal":
            raise Refusal(*line[1:])

    def _read(self) -> list[Any]:
        assert self._process.stdout
        return list(orjson.loads(self._process.stdout.readline()))

    @contextmanager
    def _limited(self, seconds: float | None) -> Iterator[None]:
        timer = threading.Timer(seconds or 0, self._process.kill)
        if seconds:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # leaving it closes the pipes, and waits
            pass


def run_worker(answer: Callable[[Any, Reply], None], tidy: Callable[[], None] | None = None) -> None:
    """The helper's end. It lives until its parent closes it, or dies; then it calls `tidy`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: queue.Queue[bytes] = queue.Queue(1)

    def end(*_: object) -> None:
        if tidy:
            tidy()
        os._exit(0)

    signal.signal(signal.SIGTERM, end)

    def listen() -> None:
        # Not sys.stdin: Python cannot exit while a thread holds its lock.
        with open(0, "rb", closefd=False) as lines:
            for line in lines:
                requests.put(line)
        if tidy:  # in the main thread if it is at work, or it would write on meanwhile
            signal.raise_signal(signal.SIGTERM)
            time.sleep(_TIDY_SECONDS)
        end()

    def send(*line: object) -> None:
        try:
            sys.stdout.buffer.write(orjson.dumps(line) + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            end()

    threading.Thread(target=listen, daemon=True).start()
    send("ready")
    while True:
        try:
            answer(orjson.loads(requests.get()), lambda reply: send("reply", reply))
            send("done")
        except Refusal as refusal:
            send("refusal", str(refusal), refusal.code)
