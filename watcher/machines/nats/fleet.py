"""The receivers of all machines in a stream. A machine is named by a message's subject alone, which NATS can guard."""

import asyncio
import logging
import time
from collections.abc import Callable

from msgspec import Struct, field
from msgspec.structs import replace

from watcher.base.bounded import put_newest
from watcher.base.days import DAY_MS
from watcher.base.errors import Refusal
from watcher.disk.files import now_ms
from watcher.keeping.policy import GIGABYTE, size_in_words
from watcher.machines.frames import MAX_PROCESSES, Heartbeat, Piece, Removal, decode
from watcher.machines.ledger import Ledger
from watcher.machines.nats.link import SUBJECT
from watcher.machines.receiver import Receiver
from watcher.storage.machines import SILENT_MS, known_machines, read_state, work_folder
from watcher.storage.settings_file import SETTINGS, stored_settings

CARRIER = "nats"
# Of the senders under one name, this many of the latest are remembered.
_MAX_SENDERS = 64
# A receiver that has had no frame for this long is closed, unless its machine is missed.
_IDLE_SECONDS = 10
# A machine that has gone without a goodbye is missed, and named on the board, for this long.
_MISSED_MS = DAY_MS
# A machine that was refused is passed over for this long. No more than so many are remembered.
_REFUSED_SECONDS, _MAX_REFUSED = 60, 1000
_GAP = (
    "the start of a session is no longer in the stream, so what follows is left out; "
    "a running `watcher send` sends it whole again, and so does `watcher send --again`"
)

log = logging.getLogger("watcher")


class _Heard(Struct):
    heartbeat: Heartbeat
    at: int


class _Machine(Struct):
    receiver: Receiver
    used_at: float = 0
    missed_until: int = 0  # 0: it has said goodbye, or has not been heard at all
    senders: dict[str, _Heard] = field(default_factory=dict)  # the latest last

    def hear(self, sender: str, heartbeat: Heartbeat, heard_at: int) -> None:
        """Joins the heartbeats of all who send under this name. The processes of one that has gone count as ended."""
        if any(heard_at < one.at <= now_ms() for one in self.senders.values()):
            return  # it has waited in the stream, and a newer one has overtaken it
        put_newest(self.senders, sender, _Heard(heartbeat, heard_at), _MAX_SENDERS)
        everyone = self.senders.values()
        present = [one for one in everyone if not one.heartbeat.is_leaving and heard_at - one.at < SILENT_MS]
        if present:
            gone = (one for one in everyone if one not in present)
            processes = {one.session_id: replace(one, alive=False) for at in gone for one in at.heartbeat.processes}
            processes |= {one.session_id: one for at in present for one in at.heartbeat.processes}
            heartbeat = replace(heartbeat, processes=list(processes.values())[-MAX_PROCESSES:], is_leaving=False)
        self.missed_until = heard_at + _MISSED_MS if present else 0
        self.receiver.take(heartbeat, heard_at)


def _stored_sizes() -> dict[str, int]:
    machines = (machine for machine in known_machines() if read_state(machine).carrier == CARRIER)
    return {machine: Ledger(work_folder(machine)).total_bytes for machine in machines}


class Fleet:
    def __init__(self, on_paths: Callable[[list[str]], None]) -> None:
        self._on_paths = on_paths
        self._machines: dict[str, _Machine] = {}
        self._refused_at: dict[str, float] = {}
        self._sizes: dict[str, int] = {}  # of all mirrors, also those without a receiver
        self._max_bytes = 0

    async def measure(self) -> None:
        self._max_bytes = int(stored_settings().get("nats_gb", SETTINGS["nats_gb"].default) * GIGABYTE)
        self._sizes = await asyncio.to_thread(_stored_sizes)

    def take(self, subject: str, message: bytes, stored_at: int | None = None) -> None:
        """`stored_at` is for a message that has waited in the stream. After OSError or Refusal, give it again."""
        parts = SUBJECT.fullmatch(subject)
        # Anyone can have the server send one of its own answers, which are JSON or empty, to any subject.
        if parts is None or message[:1] in (b"", b"{"):
            return
        machine = self._machines.get(parts["machine"]) or self._new_machine(parts["machine"])
        if machine is None:
            return
        machine.used_at = time.monotonic()
        try:
            frame = decode(message)
        except Refusal as refusal:
            machine.receiver.note_fault(str(refusal))
            return
        if not isinstance(frame, Heartbeat):
            self._write(machine.receiver, frame)
        elif parts["kind"] == "state":
            machine.hear(parts["sender"], frame, now_ms())
        elif stored_at is not None:  # one that has just been stored has also come as a state
            machine.hear(parts["sender"], frame, min(stored_at, now_ms()))

    def _write(self, receiver: Receiver, frame: Piece | Removal) -> None:
        if isinstance(frame, Piece) and sum(self._sizes.values()) > self._max_bytes:
            cap = f"the mirrors from NATS have reached their size limit of {size_in_words(self._max_bytes)}"
            raise Refusal(f"{cap}; raise the setting nats_gb, or run: watcher machines --drop NAME", "full")
        if receiver.take(frame) == "gap":
            receiver.note_fault(_GAP)
        self._sizes[receiver.machine] = receiver.total_bytes

    def _new_machine(self, name: str) -> _Machine | None:
        if name in self._refused_at or len(self._refused_at) >= _MAX_REFUSED:
            return None
        try:
            self._machines[name] = _Machine(Receiver(name, CARRIER, self._on_paths))
        except Refusal as refusal:
            log.warning("what %s sends is left out: %s", name, refusal)
            self._refused_at[name] = time.monotonic()
        return self._machines.get(name)

    def close_idle(self) -> None:
        now = time.monotonic()
        for name, machine in list(self._machines.items()):
            if now - machine.used_at > _IDLE_SECONDS and now_ms() > machine.missed_until:
                self._machines.pop(name).receiver.close()
        self._refused_at = {name: at for name, at in self._refused_at.items() if now - at < _REFUSED_SECONDS}

    def note_down(self, problem: str) -> None:
        """A machine that has said goodbye is left as it is, since nothing is expected of it."""
        for machine in self._machines.values():
            if machine.missed_until:
                machine.receiver.note_down(problem)

    def close(self) -> None:
        while self._machines:
            self._machines.popitem()[1].receiver.close()
