"""The journal has a line for every action, with its time and outcome. It also makes an action happen at most once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from msgspec import Struct, field

from watcher.base.bounded import put_newest
from watcher.base.errors import Refusal
from watcher.base.fields import Json, iso
from watcher.base.state_files import open_private, state_path
from watcher.base.tasks import cancel_all
from watcher.disk.files import now_ms

_FORMAT_VERSION = 1
# A full file is set aside, in the place of the one before it.
_MAX_BYTES = 2 << 20
_REMEMBERED = 10_000
_MAX_UNDER_WAY = 100


class Line(Struct):
    run_id: str
    id: str
    action: str
    # The code is `unconfirmed` when the action is sent. A second line then has its outcome.
    code: str
    detail: str = ""
    about: Json = {}
    time: str | None = field(default_factory=lambda: iso(now_ms()))
    version: int = _FORMAT_VERSION


class Journal:
    def __init__(self) -> None:
        self._path = state_path("actions.jsonl")
        self._older = self._path.with_suffix(".1.jsonl")
        self._latest: dict[tuple[str, str], Line] = {}
        self._under_way: dict[tuple[str, str], asyncio.Task[Line]] = {}
        for path in (self._older, self._path):
            with suppress(OSError):
                for text in path.read_bytes().splitlines():
                    with suppress(ValueError):
                        self._remember(msgspec.json.decode(text, type=Line))

    def _remember(self, line: Line) -> None:
        put_newest(self._latest, (line.run_id, line.id), msgspec.structs.replace(line, about={}), _REMEMBERED)

    def latest(self, run_id: str, action_id: str) -> Line | None:
        return self._latest.get((run_id, action_id))

    async def close(self) -> None:
        await cancel_all(self._under_way.values())

    async def once(self, run_id: str, action_id: str, carry_out: Callable[[], Awaitable[Line]]) -> Line:
        """Carry out an action at most once. It goes on if its client leaves, and the same id then gets its outcome."""
        key = run_id, action_id
        if (task := self._under_way.get(key)) is None:
            if earlier := self.latest(*key):
                return earlier
            if len(self._under_way) >= _MAX_UNDER_WAY:
                raise Refusal(f"at most {_MAX_UNDER_WAY} actions can run at once")
            task = self._under_way[key] = asyncio.create_task(self._with_outcome_recorded(carry_out))
            task.add_done_callback(lambda _: self._under_way.pop(key))
        return await asyncio.shield(task)

    async def _with_outcome_recorded(self, carry_out: Callable[[], Awaitable[Line]]) -> Line:
        line = await carry_out()
        try:
            self.record(line)
        except Refusal as refusal:
            logging.getLogger("watcher").warning("%s", refusal)
        return line

    def record(self, line: Line) -> None:
        """Append a line to the journal, or refuse if it cannot be written.

        An action that cannot be recorded is not sent, so its id stays free. An outcome is remembered all the same.
        """
        if self.latest(line.run_id, line.id):
            self._remember(line)
        try:
            if self._path.exists() and self._path.stat().st_size > _MAX_BYTES:
                self._path.replace(self._older)
            self._append(msgspec.json.encode(line) + b"\n")
        except OSError as error:
            raise Refusal(f"cannot record it in {self._path}: {error.strerror}") from None
        self._remember(line)

    def _append(self, text: bytes) -> None:
        """Add a line whole or not at all."""
        with open(self._path, "a+b", buffering=0, opener=open_private) as file:
            size = file.tell()
            file.seek(max(0, size - 1))
            if file.read(1) not in (b"", b"\n"):  # A crash has cut the last line short.
                text = b"\n" + text
            try:
                while text:
                    text = text[file.write(text) :]
            except OSError:
                file.truncate(size)
                raise
