"""Where other machines' mirrors lie, and what was last heard of each. The package `machines` writes them.

DATA/machines/v1/MACHINE/PROGRAM/…     its files, laid out as that program lays them out
DATA/machines/states/MACHINE.json      its `MachineState`; the file's mtime is when it was last heard
DATA/machines/work/MACHINE/            the ledger, files that are not whole yet, and the marks of forgotten sessions
DATA/machines/locks/MACHINE            held by the one process that writes the mirror
"""

import os
import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

import msgspec
from msgspec import Struct

from watcher.base.state_files import data_folder
from watcher.base.windows import for_long_paths
from watcher.disk.files import list_folder, now_ms, read_at, stat_of

STATE_VERSION = 1
HEARTBEAT_SECONDS = 5
# A machine that has not been heard for this long counts as unreachable.
SILENT_MS = 20_000
_MIRRORS = "v1"
_IN_EVERY_MIRROR = os.path.join("", "machines", _MIRRORS, "")
_MAX_STATE_BYTES = 8 << 20
# With this before it, no name is one that Windows reserves.
_PREFIX = "at-"


class RemoteProcess(Struct, frozen=True):
    """A process that writes a session on another machine, or has until lately."""

    session_id: str
    alive: bool
    activity: str
    since: int  # in epoch milliseconds
    successor: str = ""  # the session that `/clear` began after it


class MachineState(Struct):
    """What the writer of a mirror has noted for all who read it. Its times are on this machine's clock."""

    carrier: str = ""  # ssh or nats
    problem: str = ""  # why the link is down, and what to do
    notice: str = ""  # what is amiss although the link is up, such as a cap that was reached
    is_connected: bool = False
    is_expected: bool = False  # a watcher follows it, and it has not said that it is leaving
    processes: list[RemoteProcess] = []
    heard_at: int = 0  # 0: never
    version: int = STATE_VERSION

    @property
    def is_reachable(self) -> bool:
        return self.is_connected and now_ms() - self.heard_at < SILENT_MS

    @property
    def why_unreachable(self) -> str:
        if self.is_connected:
            return "no recent heartbeat from it, or from the watcher connected to it"
        return self.problem or "no watcher is connected to it"


@lru_cache(maxsize=1)
def _machines_folder_for(_variables: tuple[str | None, ...]) -> str:
    return for_long_paths(os.path.join(data_folder(), "machines"))  # a mirrored path is longer than its log's


def machines_folder(*within: str) -> str:
    return os.path.join(_machines_folder_for((os.environ.get("XDG_DATA_HOME"), os.environ.get("HOME"))), *within)


def all_mirrors_folder() -> str:
    return machines_folder(_MIRRORS)


@lru_cache(maxsize=2048)
def folder_name(words: str) -> str:
    """Gives a file name that leads nowhere else, and differs from that of other words also where case is ignored."""
    escaped = re.sub(rb"[^a-z0-9@_-]", lambda byte: b"%%%02x" % byte[0][0], words.encode(errors="replace"))
    return _PREFIX + escaped.decode()


def words_of(name: str) -> str:
    """Undoes `folder_name`."""
    return unquote(name.removeprefix(_PREFIX))


def mirror_folder(machine: str) -> str:
    return machines_folder(_MIRRORS, folder_name(machine))


def work_folder(machine: str) -> str:
    return machines_folder("work", folder_name(machine))


def state_path(machine: str) -> str:
    return machines_folder("states", folder_name(machine) + ".json")


def known_machines() -> list[str]:
    names = (item.name for item in list_folder(machines_folder("states")))
    return [words_of(name.removesuffix(".json")) for name in names if name.startswith(_PREFIX)]


def machine_of(path: str) -> str | None:
    """Gives the machine in whose mirror a path lies, or None if it lies in none."""
    if _IN_EVERY_MIRROR not in path:
        return None
    tree = all_mirrors_folder() + os.sep
    return words_of(path[len(tree) :].partition(os.sep)[0]) if path.startswith(tree) else None


def machine_of_state(path: str) -> str | None:
    folder, name = os.path.split(path)
    return words_of(name.removesuffix(".json")) if folder == machines_folder("states") else None


def read_state(machine: str) -> MachineState:
    """Gives what was last heard of a machine. A state that is damaged says nothing, and the next frame mends it."""
    path = state_path(machine)
    status = stat_of(path)
    with suppress(msgspec.DecodeError):
        state = msgspec.json.decode(read_at(path, 0, _MAX_STATE_BYTES), type=MachineState)
        if status and state.is_connected:
            state.heard_at = status.st_mtime_ns // 1_000_000
        return state
    return MachineState()
