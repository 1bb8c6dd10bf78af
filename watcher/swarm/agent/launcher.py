"""A script that stands between the SDK and Claude Code, and imports nothing of ours.

Without it Claude Code would inherit our whole environment, hear our Ctrl-C, and work on after we are killed.
"""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

VARIABLE = "WATCHER_AGENT"
_MARK = "CLAUDE_ENV_FILE"  # its value is a path of this agent alone
_FROM_THE_SDK = ("CLAUDE_CODE_ENTRYPOINT", "CLAUDE_AGENT_SDK_VERSION", "CLAUDE_CODE_SDK_READS_SESSION_STATE")
_PR_SET_CHILD_SUBREAPER = 36
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 2


def processes_left(mark: str) -> "list[psutil.Process]":
    """Finds what Claude Code has started. `mark` is the value of _MARK, which all of them inherit.

    On Linux a command that detaches stays our descendant. Elsewhere only its environment gives it away.
    """
    import psutil

    left = psutil.Process().children(recursive=True)
    if sys.platform != "linux":
        everyone = psutil.process_iter(["environ"])
        left += (one for one in everyone if (one.info["environ"] or {}).get(_MARK) == mark and one not in left)
    return left


def _kill_descendants(mark: str) -> None:
    import psutil

    while left := processes_left(mark):
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        _, alive = psutil.wait_procs(left, 1)
        if alive == left:
            return


def main() -> int:
    plan = json.loads(os.environ[VARIABLE])
    stop_signals: list[int] = []
    os.setsid()
    signal.signal(signal.SIGTERM, lambda number, _: stop_signals.append(number))
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # a command that detaches stays ours
    with open(plan["lock"], "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the session's last process may still be ending
        variables = {name: os.environ[name] for name in _FROM_THE_SDK if name in os.environ} | plan["variables"]
        child = subprocess.Popen([plan["program"], *sys.argv[1:]], env=variables)
        while child.poll() is None and not stop_signals and os.getppid() == plan["parent"]:
            time.sleep(_POLL_SECONDS)
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)
        _kill_descendants(variables[_MARK])
    shutil.rmtree(plan["variables"]["TMPDIR"], ignore_errors=True)
    return child.returncode or 0


if __name__ == "__main__":
    sys.exit(main())
