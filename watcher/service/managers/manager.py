"""What the three service managers share."""

import shlex
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from watcher.base.errors import Refusal
from watcher.base.waits import wait_until
from watcher.service.instance import running_service
from watcher.service.supervisor import STOP_SECONDS, is_supervised

Say = Callable[[str], None]

DESCRIPTION = "agent-watcher: a live timeline of your coding agents"
# -P: nothing in the working folder may be imported.
RUN = ("-P", "-m", "watcher", "service", "run")
# A manager kills the supervisor only after that has had the time to end the server.
KILL_SECONDS = STOP_SECONDS + 5
WITHOUT_A_MANAGER = "have tmux, cron's @reboot or a container's entry point start: watcher service run"
_COMMAND_SECONDS = 60
# Windows' own commands write in the console's code page, which is not the one that Python assumes.
_ENCODING = "oem" if sys.platform == "win32" else None


def output_of(*command: str) -> str:
    """Runs one of a manager's commands. A failure is a refusal, with the manager's own words."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding=_ENCODING,
            errors="replace",
            timeout=_COMMAND_SECONDS,
        )
    except OSError as error:
        raise Refusal(f"cannot run {command[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"{shlex.join(command)} did not end") from None
    if done.returncode:
        raise Refusal(f"{shlex.join(command)} failed: {(done.stderr or done.stdout).strip() or done.returncode}")
    return done.stdout.strip()


def succeeds(*command: str) -> bool:
    try:
        output_of(*command)
    except Refusal:
        return False
    return True


def wait_for_stop() -> None:
    wait_until(lambda: not is_supervised() and running_service() is None, KILL_SECONDS)


class Manager(ABC):
    name: str

    def __init__(self, say: Say) -> None:
        self._say = say

    def _run(self, *command: str) -> None:
        """Runs a command that changes something, and says so."""
        output_of(*command)
        self._say(f"Ran {shlex.join(command)}")

    @abstractmethod
    def paths(self) -> list[Path]:
        """Lists the files that an install writes."""

    @abstractmethod
    def contents(self, python: str, variables: dict[str, str]) -> list[bytes]:
        """Gives what those files hold, in their order."""

    @abstractmethod
    def require(self) -> None:
        """Refuses, with what to do instead, unless the manager can be reached."""

    @abstractmethod
    def start(self) -> None:
        """Registers the written files and starts the service, after stopping one that runs."""

    @abstractmethod
    def stop(self) -> None:
        """Stops the service, and undoes the registration."""

    def after_removal(self) -> None:  # noqa: B027
        """Tells the manager that the files are gone, if it needs to know."""

    def advice(self) -> str:
        """Says what else the user may have to do for the service to stay on."""
        return ""
