"""What those who read a mirror know of its machine: whether it can be reached, and what runs there."""

import re
import sys
import time

from watcher.base.fields import iso
from watcher.disk.files import mtime_of, now_ms
from watcher.sources.roots import machines_in
from watcher.sources.shell_words import PLAIN_ID
from watcher.sources.source import Entry, Root
from watcher.storage.machines import MachineState, RemoteProcess, read_state, state_path
from watcher.views.session_at import ABANDONED_MS, Process
from watcher.wire.machines import Machine

# The more machines there are, the less often all are asked after. A receiver tells of its own changes at once.
_REST_SECONDS_PER_MACHINE = 0.02
# Two shells of unknown kinds read a remote command, so it holds only words that all shells quote alike.
_PLAIN_FOLDER = re.compile(r"/[\w ./@%+=,:-]{0,1000}")
_PLAIN_HOST = re.compile(r"\w[\w.@:/-]{0,200}", re.ASCII)


class _Heard:
    """A machine's state, as of one reading of its file."""

    def __init__(self, machine: str, mtime_ns: int) -> None:
        self.mtime_ns = mtime_ns
        self.state = read_state(machine)
        self.is_reachable = self.state.is_reachable
        self.processes = {process.session_id: process for process in self.state.processes}


class Machines:
    """Knows the other machines among some roots, as of the last `scan`."""

    def __init__(self, roots: list[Root]) -> None:
        self._roots = roots
        self._heard: dict[str, _Heard] = {}
        self._scanned_at = 0.0

    def scan(self) -> set[str]:
        """Reads the states that have changed, and gives the ids of the sessions whose process may have."""
        changed = set[str]()
        if time.monotonic() - self._scanned_at < _REST_SECONDS_PER_MACHINE * (len(self._heard) - 1):
            return changed
        self._scanned_at = time.monotonic()
        before, self._heard = self._heard, {}
        for machine in machines_in(self._roots):
            self._heard[machine] = before.get(machine) or _Heard(machine, 0)
            changed |= self.scan_one(machine) if machine in before else self._heard[machine].processes.keys()
        return changed

    def scan_one(self, machine: str, is_told: bool = False) -> set[str]:
        """Whoever `is_told` of a change does not go by the file's mtime, which two writes may share."""
        old = self._heard.get(machine)
        mtime_ns = mtime_of(state_path(machine))
        if old and not is_told and old.mtime_ns == mtime_ns and old.is_reachable == old.state.is_reachable:
            return set()
        new = self._heard[machine] = _Heard(machine, mtime_ns)
        if old is None or old.is_reachable != new.is_reachable:
            return {*new.processes, *(old.processes if old else ())}
        return {process.session_id for process in {*old.processes.values()} ^ {*new.processes.values()}}

    def successors(self) -> dict[str, str]:
        processes = (process for heard in self._heard.values() for process in heard.processes.values())
        return {process.session_id: process.successor for process in processes if process.successor}

    def can_reach(self, machine: str) -> bool:
        return machine in self._heard and self._heard[machine].is_reachable

    def process_of(self, machine: str, session_id: str, arrived: int) -> Process | None:
        """Gives the process of another machine's session. It has no pid, since that would mean nothing here."""
        heard = self._heard.get(machine)
        if heard is None:
            return None
        process: RemoteProcess | None = heard.processes.get(session_id)
        if process and (heard.is_reachable or not process.alive):
            return Process(process.alive, process.activity, process.since, cleared=bool(process.successor))
        if heard.is_reachable or not (process or now_ms() - arrived < ABANDONED_MS):
            return None
        return Process(
            alive=False, activity="busy" if process else "", since=heard.state.heard_at, is_out_of_reach=True
        )

    def described(self) -> list[Machine]:
        return [describe_machine(machine, heard.state) for machine, heard in self._heard.items()]


def describe_machine(machine: str, state: MachineState) -> Machine:
    is_reachable = state.is_reachable
    return {
        "name": machine,
        "carrier": state.carrier,
        "reachable": is_reachable,
        "expected": state.is_expected,
        "heard_at": None if is_reachable else iso(state.heard_at or None),
        "problem": None if is_reachable else state.why_unreachable,
        "notice": state.notice or None,
    }


def resume_command(entry: Entry, cwd: str) -> str | None:
    """Gives the command that takes a session up again on its own machine, for its user to paste into a terminal."""
    host = entry.key.machine
    if host is None:
        return entry.source.resume_command(entry, cwd)
    words = entry.source.resume_words(entry.session_id)
    is_plain = _PLAIN_HOST.fullmatch(host) and PLAIN_ID.fullmatch(entry.session_id) and _PLAIN_FOLDER.fullmatch(cwd)
    if not (words and is_plain) or entry.is_kept or sys.platform == "win32" or read_state(host).carrier != "ssh":
        return None
    # Only an interactive login shell has the user's own PATH.
    return f"""ssh -t {host} 'cd "{cwd}"; exec $SHELL -lic "{" ".join(words)}"'"""
