"""Tells one client of the board's rows as they change."""

import asyncio
from collections.abc import Awaitable, Callable, Collection

from watcher.base.slices import sliced, yield_to_loop
from watcher.live.hub import Hub
from watcher.sources.claude.places import swarms_project
from watcher.sources.roots import places_of
from watcher.wire.events import BoardChange, Update
from watcher.wire.sessions import Listing

_DEFAULT_ROWS, _MAX_ROWS, _ROWS_PER_FRAME = 100, 10_000, 25


class BoardUpdates:
    def __init__(self, hub: Hub, followed: Collection[str], send: Callable[[Update], Awaitable[None]]) -> None:
        """`followed`: the client's sessions, whose rows it gets however old they are."""
        self._hub, self._followed, self._send = hub, followed, send
        self._limit, self._swarms_project = 0, swarms_project()
        self._told: dict[str, Listing] = {}
        self._due = asyncio.Event()

    def widen(self, limit: int) -> None:
        self._limit = min(limit or _DEFAULT_ROWS, _MAX_ROWS)
        self._due.set()

    def look_again(self) -> None:
        self._due.set()

    async def run(self) -> None:
        board = self._hub.board
        await board.ready.wait()
        board.listeners.add(self._due.set)
        try:
            while True:
                await self._due.wait()
                self._due.clear()
                await self._tell_changes()
        finally:
            board.listeners.discard(self._due.set)

    async def _tell_changes(self) -> None:
        board, entries, told = self._hub.board, self._hub.catalog.entries, self._told
        listed = [*board.leading(self._limit), *filter(None, map(entries.get, self._followed))]
        rows: list[Listing] = []
        async for entry in sliced(listed):
            if (row := await board.row(entry)) is not told.get(entry.run_id):
                told[entry.run_id] = row
                rows.append(row)
            if len(rows) == _ROWS_PER_FRAME:
                await self._tell(rows, [], complete=False)
                rows = []
                await yield_to_loop()
        removed = list(told.keys() - {entry.run_id for entry in listed})
        for run_id in removed:
            del told[run_id]
        await self._tell(rows, removed, complete=True)

    async def _tell(self, rows: list[Listing], removed: list[str], complete: bool) -> None:
        catalog = self._hub.catalog
        roots, total = places_of(catalog.roots), len(catalog.entries)
        change = BoardChange(
            sessions=rows,
            removed=removed,
            total=total,
            roots=roots,
            history=self._hub.board.history,
            runs=self._hub.board.runs,
            swarms_project=self._swarms_project,
            rules_fault=self._hub.alerts.rules.fault,
            complete=complete,
        )
        await self._send(("board", None, change))
