"""The sending end, for any carrier. It only reads, and makes each frame when the carrier asks for one."""

import asyncio
import logging
import math
import os
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Generator
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec.structs import replace

from watcher.base.errors import Refusal
from watcher.base.pausable import Work
from watcher.base.tasks import repeating
from watcher.disk.files import now_ms, printable
from watcher.keeping.policy import read_policy
from watcher.machines.frames import MAX_PROCESSES, Heartbeat, Holdings, Position, Removal
from watcher.machines.names import session_of
from watcher.machines.own_files import OwnFile, OwnFiles
from watcher.machines.transfer import Outgoing, Sent, Transfer
from watcher.sessions.liveness import Processes
from watcher.sources.source import LOG_SUFFIX
from watcher.storage.machines import HEARTBEAT_SECONDS, RemoteProcess

# A mask takes a file, all files of its session, and some of the file's bytes. It raises Refusal if they may not leave.
Mask = Callable[[OwnFile, Collection[OwnFile], bytes], Work[bytes]]

_TICK_SECONDS = 1.0
# A file that was sent on trust is compared whole after a rest, which is the longer the larger it is.
_LEAST_AUDIT_SECONDS, _AUDIT_BYTES_PER_SECOND = 1.0, 5 << 20
_MAX_ID_CHARS, _MAX_ACTIVITY_CHARS, _MAX_NAME_CHARS = 100, 20, 200
_MISFIT = "the file is not in its program's usual folder layout"

log = logging.getLogger("watcher")


class Sender:
    """Gives the frames that bring the other end from its `holdings` to what this machine has, and keep it there.

    What has just been written goes first, then the heartbeat, and then the backlog, with live and new sessions first.

        async with sender.watching():
            while True:
                send(encode((await sender.next()).frame))

    To send once, call `scan` in place of `watching`, and take frames until `next_ready` has none.
    """

    def __init__(self, holdings: Holdings, mask: Mask | None = None) -> None:
        self._holdings, self._mask = holdings, mask
        self._sent = {name: Sent(position) for name, position in holdings.files.items()}
        self._generation = max([holdings.generation, *(position.generation for position in holdings.files.values())])
        self._files = OwnFiles(self._plan, self._on_file, self._check_processes)
        self._processes = Processes(self._files.roots)
        self._running: dict[str, RemoteProcess] = {}  # by session id, with those that have ended lately
        self._left_out: dict[str, bool] = {}  # sessions beyond the cap, each with whether it would fit alone
        self._of_session: defaultdict[str, dict[str, OwnFile]] = defaultdict(dict)  # each one's files, by name
        self._failed: dict[str, str] = {}  # the files that could not be read or masked, each with the cause
        # These three hold names. Of the backlog, the last goes first.
        self._urgent: dict[str, None] = {}
        self._backlog: dict[str, None] = {}
        self._audits: dict[str, float] = {}  # with when each is due
        self._removals: dict[str, Removal] = {}  # by name
        self._transfers: dict[str, Generator[Outgoing | None, None, None]] = {}  # those that have begun
        self._changed_meanwhile: set[str] = set()  # a transfer ends where its file did when it began
        self._is_backlog_held = False
        self._has_planned = False
        self._heartbeat_at = 0.0
        self._has_work = asyncio.Event()

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        self._check_processes()
        try:
            async with self._files.watching(), repeating(self._tick):
                yield
        finally:
            for transfer in self._transfers.values():
                transfer.close()

    async def scan(self) -> None:
        """Looks at everything once, however long that takes."""
        self._check_processes()
        await self._files.scan(math.inf)

    def hold_backlog(self, is_held: bool) -> None:
        """A carrier holds the backlog while much is under way, so that a new line does not queue behind it."""
        self._is_backlog_held = is_held
        self._has_work.set()

    @property
    def unsent(self) -> dict[str, str]:
        """Gives the files that cannot be sent, each with the cause."""
        failed = {name: cause for name, cause in self._failed.items() if name in self._files.by_name}
        return failed | dict.fromkeys(map(printable, self._files.misfits), _MISFIT)

    def heartbeat(self, is_leaving: bool = False) -> Heartbeat:
        self._heartbeat_at = time.monotonic() + HEARTBEAT_SECONDS
        unsent = self.unsent
        first = next((f"{name[-_MAX_NAME_CHARS:]}: {cause[:_MAX_NAME_CHARS]}" for name, cause in unsent.items()), "")
        return Heartbeat(now_ms(), list(self._running.values()), len(self._left_out), is_leaving, len(unsent), first)

    async def next(self) -> Outgoing:
        while True:
            self._has_work.clear()
            if outgoing := await self.next_ready():
                return outgoing
            await self._has_work.wait()

    async def next_ready(self) -> Outgoing | None:
        """Gives the next frame, or None if nothing is to be sent now."""
        while True:
            # The first heartbeat tells the other end this machine's clock, which it needs for the pieces.
            if self._urgent and self._heartbeat_at:
                name = next(iter(self._urgent))
                del self._urgent[name]
                outgoing = self._step(name, may_trust=True)
            elif time.monotonic() >= self._heartbeat_at:
                return Outgoing(self.heartbeat())
            elif self._backlog and not self._is_backlog_held:
                await asyncio.sleep(0)  # an event may bring something more urgent
                if self._urgent or not self._backlog:
                    continue
                outgoing = self._step(self._backlog.popitem()[0], may_trust=False)
            elif self._removals and not self._backlog:
                name, removal = self._removals.popitem()
                del self._sent[name]
                outgoing = Outgoing(removal)
            else:
                return None
            if outgoing:
                return outgoing

    def _step(self, name: str, may_trust: bool) -> Outgoing | None:
        """Goes on with a file by one piece. What is left of it goes to the head of the backlog."""
        file = self._files.by_name.get(name)
        transfer = self._transfers.pop(name, None)
        if file is None:
            return None
        sent = self._sent.setdefault(name, Sent(Position(0)))
        if transfer is None:
            mask = partial(self._mask, file, self._of_session[file.session].values()) if self._mask else None
            whole = Transfer(name, file.path, sent, mask, self._new_generation, self._holdings.piece_bytes)
            transfer = whole.pieces(may_trust)
        try:
            outgoing = next(transfer)
        except StopIteration:
            self._failed.pop(name, None)
            return None
        except (OSError, Refusal) as error:  # the next scan tries again
            sent.position = replace(sent.position, stamp=0)
            if name not in self._failed and not isinstance(error, FileNotFoundError):
                self._failed[name] = getattr(error, "strerror", None) or str(error)
                log.warning("%s is not sent: %s", name, self._failed[name])
            return None
        if outgoing is None or not getattr(outgoing.frame, "is_last", False):
            self._transfers[name] = transfer
            self._put_first(name)
            return outgoing
        transfer.close()
        self._failed.pop(name, None)
        if name in self._changed_meanwhile:
            self._changed_meanwhile.remove(name)
            self._urgent[name] = None
        if sent.position.stamp != file.stamp:
            rest = max(_LEAST_AUDIT_SECONDS, file.size / _AUDIT_BYTES_PER_SECOND)
            self._audits.setdefault(name, time.monotonic() + rest)
        return outgoing

    def _new_generation(self) -> int:
        self._generation = max(self._generation + 1, time.time_ns() // 1000)
        return self._generation

    def _put_first(self, name: str) -> None:
        self._backlog.pop(name, None)
        self._backlog[name] = None
        self._has_work.set()

    def _on_file(self, file: OwnFile) -> None:
        self._removals.pop(file.name, None)
        self._of_session[file.session][file.name] = file
        if self._mask and not self._has_planned:
            return  # the session's other files, which may tell of its secrets, are not known yet
        if self._left_out.get(file.session):
            self._files.scan_due.set()  # it is the newest now
        if file.session in self._left_out or file.session in self._holdings.forgotten:
            return
        if file.name in self._transfers:
            self._changed_meanwhile.add(file.name)
        if file.name in self._sent and file.name not in self._transfers:
            self._urgent[file.name] = None
            self._has_work.set()
        else:
            self._put_first(file.name)

    async def _tick(self) -> None:
        await self._files.pace.sleep(_TICK_SECONDS)
        self._check_processes()
        now = time.monotonic()
        for name in [name for name, due in self._audits.items() if due <= now]:
            del self._audits[name]
            self._put_first(name)
        self._has_work.set()

    def _check_processes(self) -> None:
        changed = self._processes.scan()
        for session_id in changed:
            self._running.pop(session_id, None)
            process = self._processes.of(session_id)
            if process and len(session_id) <= _MAX_ID_CHARS:
                successor = self._processes.successors.get(session_id, "")[:_MAX_ID_CHARS] if process.cleared else ""
                activity = process.activity[:_MAX_ACTIVITY_CHARS]
                self._running[session_id] = RemoteProcess(session_id, process.alive, activity, process.since, successor)
        if changed:
            by_worth = sorted(self._running.values(), key=lambda process: (process.alive, process.since))
            self._running = {process.session_id: process for process in by_worth[-MAX_PROCESSES:]}
            self._heartbeat_at = min(self._heartbeat_at, time.monotonic())
            self._has_work.set()

    def _plan(self) -> None:
        """Orders all that the other end lacks, after a scan."""
        by_session: defaultdict[str, list[OwnFile]] = defaultdict(list)
        self._of_session = defaultdict(dict)
        for file in self._files.by_name.values():
            self._of_session[file.session][file.name] = file
            if file.session not in self._holdings.forgotten:
                by_session[file.session].append(file)
        alive = {session_id for session_id, process in self._running.items() if process.alive}

        def worth(session: str) -> tuple[bool, bool, int]:
            return not session, session.partition("-")[2] in alive, max(file.mtime_ns for file in by_session[session])

        max_bytes = bytes_left = self._holdings.max_bytes or math.inf
        files_left = self._holdings.max_files or math.inf
        left_out: dict[str, bool] = {}
        due: list[str] = []
        for session in sorted(by_session, key=worth, reverse=True):
            files = by_session[session]
            size = sum(file.size for file in files)
            if size <= max_bytes:
                bytes_left -= size
                files_left -= len(files)
            if size > max_bytes or bytes_left < 0 or files_left < 0:
                left_out[session] = size <= max_bytes
                continue
            # A session appears with its own log, so that goes last.
            files.sort(key=lambda file: (file.name.endswith(LOG_SUFFIX), -file.name.count("/")))
            due += (file.name for file in files if not self._is_there(file))
        self._backlog = dict.fromkeys([*reversed(due), *self._transfers])
        if len(left_out) != len(self._left_out):
            self._heartbeat_at = min(self._heartbeat_at, time.monotonic())
        self._left_out, self._has_planned = left_out, True
        self._plan_removals(by_session)
        self._has_work.set()

    def _is_there(self, file: OwnFile) -> bool:
        sent = self._sent.get(file.name)
        return sent is not None and sent.position.stamp == file.stamp

    def _plan_removals(self, by_session: dict[str, list[OwnFile]]) -> None:
        gone = self._sent.keys() - self._files.by_name.keys()
        self._removals = {}
        policy = None
        with suppress(Refusal):
            policy = read_policy(self._files.roots) if gone else None
        for name in gone:
            program = name.partition("/")[0]
            others = by_session.get(session_of(name) or "", ())
            has_moved = any(os.path.basename(file.name) == os.path.basename(name) for file in others)
            is_chosen = policy is not None and policy.is_deletion_chosen(program)
            is_chosen_in_desktop = policy is not None and program in policy.off_for_desktop
            generation = self._sent[name].position.generation
            self._removals[name] = Removal(name, generation, has_moved or is_chosen, is_chosen_in_desktop)
