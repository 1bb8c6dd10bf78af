"""Follows the runs of this process and of any other, for the board and for their nodes' prompts."""

import time

import msgspec

from watcher.base.fields import iso
from watcher.control.sessions import ConnectedSessions
from watcher.disk.files import now_ms
from watcher.model.preview import one_line
from watcher.server.swarms.node_sessions import NodeSessions
from watcher.server.swarms.service import Swarms
from watcher.wire.swarms import BoardRun, Run

# As long as a quiet session stays on the board.
_SHOWN_MS = 30 * 60_000
_MOST_SHOWN = 50
_REFRESH_SECONDS = 1


class Following:
    def __init__(self, swarms: Swarms, sessions: ConnectedSessions | None) -> None:
        self._swarms = swarms
        self._nodes = sessions and NodeSessions(swarms, sessions)
        self._cards: dict[str, BoardRun] = {}
        self._stamp = (0, 0)
        self._refreshed_at = 0.0

    @property
    def is_busy(self) -> bool:
        return any(card.working for card in self._cards.values())

    def _card_of(self, run: Run) -> BoardRun:
        if (known := self._cards.get(run.id)) and known.run.version == run.version:
            return known
        store = self._swarms.executions
        execution = store.load(run.id)
        names = {name: one_line(node.name or name, 60) for name, node in execution.graph.nodes.items()}
        errors = (f"{names[name]}: {execution.nodes[name].error}" for name in execution.having("failed"))
        working = [names[name] for name in execution.having("running")]
        run = msgspec.structs.replace(run, tested_input=None)
        return BoardRun(run, working, one_line(next(errors, "")) or None, store.sessions(run.id))

    async def refresh(self) -> None:
        """Updates the board when the store has changed, and also by the clock, since a dead process writes nothing."""
        store = self._swarms.executions
        stamp = self._swarms.database.stamp()
        if stamp == self._stamp and time.monotonic() - self._refreshed_at < _REFRESH_SECONDS:
            return
        self._stamp = stamp
        self._refreshed_at = time.monotonic()
        oldest = iso(now_ms() - _SHOWN_MS) or ""
        store.recover()
        shown = [run for run in store.runs(most=_MOST_SHOWN) if run.status == "running" or run.updated_at > oldest]
        self._cards = {run.id: self._card_of(run) for run in shown}
        self._swarms.hub.board.take_runs(msgspec.to_builtins(list(self._cards.values())))
        if self._nodes:
            await self._nodes.refresh()

    async def close(self) -> None:
        if self._nodes:
            await self._nodes.close()
