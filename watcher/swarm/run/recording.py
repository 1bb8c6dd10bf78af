"""Plays a recorded run through the real scheduler, for the demo. No model is asked."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from watcher.swarm.database import Database
from watcher.swarm.design.store import Designs
from watcher.swarm.run.attempt import Attempt
from watcher.swarm.run.runner import Runner
from watcher.swarm.run.store import Executions
from watcher.swarm.run.work import given_to, perform
from watcher.swarm.spending import Charge
from watcher.wire.swarms import Design, RunAction


class RecordedCall(Struct):
    at: float  # in seconds from the start of the run
    took: float
    tool: str
    subject: str


class RecordedNode(Struct):
    run_id: str
    calls: list[RecordedCall]
    ends_at: float
    result: Any
    cost_usd: float
    tokens: int


class Recording(Struct):
    design: Design
    nodes: dict[str, RecordedNode]


async def _play(recording: Recording, database: Database, stop: threading.Event) -> None:
    began = time.monotonic()

    async def work(attempt: Attempt) -> object:
        if (recorded := recording.nodes.get(attempt.node.id)) is None:
            return await perform(attempt)  # a decision
        attempt.state.run_id = recorded.run_id
        attempt.state.input = given_to(attempt.execution, attempt.node)
        for call in recorded.calls:
            await asyncio.sleep(began + call.at - time.monotonic())
            attempt.report_activity(None, call.tool)
            attempt.note("call", f"{call.tool} {call.subject}")
            await asyncio.sleep(call.took)
            attempt.report_activity(None, None)
        await asyncio.sleep(began + recorded.ends_at - time.monotonic())
        attempt.spend(Charge("recorded", (recorded.tokens,), (recorded.cost_usd / recorded.tokens,)))
        return recorded.result

    store = Executions(database)
    designs = Designs(database)
    execution = store.prepare(designs.create(recording.design).design)
    execution.run.is_recording = True
    store.add(execution)
    with store.locked(execution.run.id, patience=5):
        runner = Runner(store, designs, execution.run.id, work)
        runner.act(RunAction("start", "resume"))
        running = asyncio.create_task(runner.run())
        await asyncio.to_thread(stop.wait)
        running.cancel()
        await asyncio.wait([running])


@contextmanager
def recording_played(file: Path, folder: Path) -> Iterator[None]:
    recording = msgspec.json.decode(file.read_bytes(), type=Recording)
    stop = threading.Event()

    def play() -> None:
        with closing(Database(folder)) as database:
            asyncio.run(_play(recording, database, stop))

    player = threading.Thread(target=play, name="recording")
    player.start()
    try:
        yield
    finally:
        stop.set()
        player.join()
