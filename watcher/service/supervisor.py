"""`watcher service run` starts the server, logs all that it and its workers print, and starts it again when it ends.

Each manager restarts a program in its own way, and Windows' scheduler hardly at all, so this does it for all three.
A supervisor outlasts an upgrade. So the server's command and `UPGRADED` must stay the same in later releases.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from typing import IO

from watcher.base.descriptors import take_standard_input
from watcher.base.errors import Refusal
from watcher.base.fields import as_text
from watcher.base.state_files import StateFile, make_private_folder, state_path
from watcher.base.waits import Backoff
from watcher.service.instance import LOCK_SECONDS, is_held
from watcher.service.log import fit_for_log, opened_log

# The server ends with this status to be started again at once, on new code.
UPGRADED = 75
# The server gets this long to stop, which a swarm needs to wind down.
STOP_SECONDS = 15
_REFUSED = 2
_MAX_LINE_BYTES = 4000
# The last lines of a server that has ended are read for this long. A tmux that it started may hold the pipe for ever.
_LAST_LINES_SECONDS = 1


def is_supervised() -> bool:
    return is_held(state_path("service.lock"))


def _fault_file() -> StateFile:
    return StateFile(state_path("service-fault.json"), is_disposable=True)


def last_fault() -> str:
    """Gives the reason why the server has ended, until one has started again."""
    return as_text(_fault_file().read().get("fault"))


def clear_fault() -> None:
    with suppress(OSError):
        _fault_file().path.unlink()


def end_with_supervisor() -> None:
    """Has the server stop when its standard input closes, which it also does when the supervisor is killed."""
    pipe = take_standard_input()

    def wait() -> None:
        while os.read(pipe, 1):
            pass
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait, daemon=True).start()


def _start_server() -> "subprocess.Popen[bytes]":
    python = sys.executable
    flags = 0
    if sys.platform == "win32":
        # The server gets a hidden console. With none at all, each program that it runs would open a window.
        python = os.path.join(os.path.dirname(python), "python.exe")
        flags = subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [python, "-P", "-m", "watcher", "service", "serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        creationflags=flags,
    )


class _Supervisor:
    def __init__(self) -> None:
        self._log = opened_log()
        self._last_line = ""

    def _note(self, line: str) -> None:
        """A server that cannot start gives the same reason at each try, which is logged once."""
        line = fit_for_log(line)
        if line and line != self._last_line:
            self._last_line = line
            self._log.info("%s", line)

    def _copy_to_log(self, output: IO[bytes]) -> None:
        with output:
            is_rest_of_long_line = False
            while line := output.readline(_MAX_LINE_BYTES):
                if not is_rest_of_long_line:
                    self._note(line.decode(errors="replace").removeprefix("watcher: "))
                is_rest_of_long_line = not line.endswith(b"\n")

    def _run_server(self) -> int:
        server = _start_server()
        assert server.stdin
        copying = threading.Thread(target=self._copy_to_log, args=[server.stdout], daemon=True)
        try:
            copying.start()
            return server.wait()
        finally:
            server.stdin.close()
            try:
                server.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()
            copying.join(_LAST_LINES_SECONDS)

    def run(self) -> None:
        backoff = Backoff()
        while True:
            try:
                status = self._run_server()
            except OSError as error:
                self._note(f"cannot start {sys.executable}: {error.strerror}")
                status = _REFUSED
            if status == UPGRADED:
                continue
            if status != _REFUSED:
                self._note(f"the server ended with status {status}, and will be restarted")
            with suppress(Refusal):
                _fault_file().write({"fault": self._last_line})
            time.sleep(backoff.after_failure())


def supervise() -> None:
    from filelock import FileLock, Timeout

    lock = state_path("service.lock")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        try:
            make_private_folder(lock.parent)
            stack.enter_context(FileLock(lock, LOCK_SECONDS, mode=0o600))
            supervisor = _Supervisor()
        except Timeout:
            raise Refusal("the service is running already; see: watcher service status") from None
        except OSError as error:
            raise Refusal(f"cannot write to {lock.parent}: {error.strerror}") from None
        clear_fault()
        supervisor.run()
