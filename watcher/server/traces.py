"""The server's end of `--otlp`. A process of its own sends the traces, so that no backend can delay the page."""

import asyncio
import sys

from watcher.base.worker import Worker, WorkerFailed
from watcher.live.hub import Hub
from watcher.server.settings import Tracing
from watcher.wire.exports import TraceOrder, TraceReport


class TraceClient:
    """Has the trace process work in rounds, and tells it whether the server has seen any log change meanwhile."""

    def __init__(self, hub: Hub, tracing: Tracing) -> None:
        self._tracing = tracing
        self._roots = [root.as_argument() for root in hub.catalog.roots]
        self._worker: Worker | None = None
        self._has_changes = False
        hub.board.session_listeners.append(self._note_change)

    def _note_change(self, _run_id: str) -> None:
        self._has_changes = True

    async def send_some(self) -> None:
        """Runs one round, and then rests for as long as the process asks."""
        is_first = self._worker is None
        self._worker = self._worker or Worker("watcher.export.otlp.live", *self._roots)
        order = TraceOrder(
            endpoint=self._tracing.endpoint, with_content=self._tracing.with_content, has_changes=self._has_changes
        )
        self._has_changes = False
        try:
            report: TraceReport = await self._worker.answer_to(order)
        except WorkerFailed:
            # A new process would not know what has been sent. The failed one has printed its cause.
            await asyncio.Future()
            return
        if is_first:
            print("Sending traces of sessions as they grow", flush=True)
        for warning in report["warnings"]:
            print(f"watcher: the OTLP backend {warning}", file=sys.stderr, flush=True)
        await asyncio.sleep(report["rest_seconds"])

    def close(self) -> None:
        if self._worker:
            self._worker.close()
