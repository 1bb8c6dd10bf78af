"""Runs an execution: starts each node when it is ready, and takes the actions that were left for it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from watcher.base.errors import Refusal
from watcher.base.tasks import cancel_all, wait_for_event
from watcher.swarm.agent.job import OWN_FAULT
from watcher.swarm.design.graph import Graph, new_ids
from watcher.swarm.design.store import Designs
from watcher.swarm.run.attempt import Attempt
from watcher.swarm.run.steering import Steering
from watcher.swarm.run.store import Executions
from watcher.swarm.run.work import finish, perform
from watcher.swarm.services.connections import Connections
from watcher.wire.swarms import Design, NodeStatus, OpenCall, RunAction

_POLL_SECONDS = 0.05
_WIND_DOWN_SECONDS = 6
# While a node works, the run is saved this often, so that the time of a crash is known.
_SAVE_SECONDS = 2


def _words_for(error: Exception) -> str:
    """Gives the message for an error, and logs one that is a bug of ours. Either ends only one node or action."""
    if not isinstance(error, Refusal):
        logging.getLogger("watcher").error("a swarm's step failed", exc_info=error)
    return str(error) or type(error).__name__


def _about_open_calls(calls: list[OpenCall]) -> str:
    if fault := calls[0].result_fault:  # of a tool node, which makes one call
        return f"the call {calls[0].tool} {calls[0].arguments} was made, but its result could not be kept: {fault}"
    named = ", ".join(f"{call.tool} {call.arguments}" for call in calls)
    return f"it was interrupted during the call {named}, whose outcome is unknown"


class Runner:
    """Runs one execution, whose lock the caller holds.

    A caller gives `connections` if the MCP sessions of the tool nodes are to outlast this runner.
    """

    def __init__(
        self,
        executions: Executions,
        designs: Designs,
        execution_id: str,
        work: Callable[[Attempt], Awaitable[object]] = perform,
        connections: Connections | None = None,
    ) -> None:
        self._store = executions
        self._work = work
        self.connections = connections or Connections()
        self._owns_connections = connections is None
        self._saved_at = time.monotonic()
        self.execution = executions.load(execution_id)
        self.attempts: dict[str, Attempt] = {}
        self.steps = 0  # that are asked for, and have not begun
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._steering = Steering(self, designs, executions.folder(execution_id))
        self._due = asyncio.Event()
        if self.execution.having("running") or self.execution.run.status == "running":
            self.execution.recover()

    def wake(self) -> None:
        self._due.set()

    def save(self) -> None:
        self._saved_at = time.monotonic()
        self._store.save(self.execution)

    def act(self, action: RunAction) -> None:
        self._steering.carry_out(action)
        self.execution.settle()
        self.wake()

    async def run(self, waits_while_paused: bool = False) -> None:
        """Runs nodes until none is left to run. If it is cancelled, the execution is left paused."""
        execution = self.execution
        try:
            while True:
                self._take_actions()
                self._start_ready()
                is_overdue = self.attempts and time.monotonic() - self._saved_at > _SAVE_SECONDS
                if self._due.is_set() or execution.changed or execution.events or is_overdue:
                    self._due.clear()
                    self.save()
                status = execution.run.status
                if not (self._tasks or status == "running" or (waits_while_paused and status == "paused")):
                    return
                await wait_for_event(self._due, _POLL_SECONDS)
        finally:
            await self._wind_down()

    async def _wind_down(self) -> None:
        for node in list(self.attempts):
            self.halt(node, "pending")
        self.execution.settle()
        if self.execution.run.status == "running":
            self.execution.run.is_paused = True
        try:
            self.save()
        finally:
            try:
                if self._tasks:
                    await asyncio.wait(self._tasks.values(), timeout=_WIND_DOWN_SECONDS)
            finally:
                await cancel_all(self._tasks.values())
                if self._owns_connections:
                    await self.connections.aclose()
        if self.execution.changed:  # what they spent as they ended
            self.save()

    def _take_actions(self) -> None:
        for action in self._store.waiting_actions(self.execution.run.id):
            try:
                self.act(action)
                self._start_ready()
                refusal = ""
            except Exception as error:
                refusal = _words_for(error)
            self._store.settle_action(self.execution, action.id, refusal)

    def _start_ready(self) -> None:
        execution = self.execution
        execution.settle()
        ready = [] if execution.run.is_stopped else execution.ready()
        self.steps = min(self.steps, len(ready))
        for node in ready:
            # A node's last attempt may still be ending.
            if node not in self._tasks and (self.steps or not execution.run.is_paused):
                if len(self.attempts) >= execution.design.max_parallel:
                    return
                self._start(node)
                self.steps = max(0, self.steps - 1)

    def _start(self, node: str) -> None:
        if calls := self.execution.nodes[node].open_calls:
            self.execution.end(node, "failed", error=_about_open_calls(calls))
            return
        self.execution.begin(node)
        attempt = Attempt(self, node)
        self.attempts[node] = attempt
        attempt.is_stepped = self.steps > 0
        self._tasks[node] = asyncio.create_task(self._attempt(attempt))
        self._tasks[node].add_done_callback(self._forget)

    def _forget(self, ended: asyncio.Task[None]) -> None:
        self._tasks = {node: task for node, task in self._tasks.items() if task is not ended}
        self.wake()

    async def _attempt(self, attempt: Attempt) -> None:
        try:
            result = await self._work(attempt)
            if not attempt.is_over:
                finish(self.execution, attempt.node, result)
        except Exception as error:
            if not attempt.is_over:
                self._fail(attempt, error)
        if not attempt.is_over:
            attempt.is_over = True
            del self.attempts[attempt.node.id]

    def _fail(self, attempt: Attempt, error: Exception) -> None:
        words = _words_for(error)
        calls = attempt.state.open_calls
        if calls and calls[0].result_fault:
            words = _about_open_calls(calls)  # which names that fault itself
        elif calls:
            words += f"; {_about_open_calls(calls)}"
        state = self.execution.end(attempt.node.id, "failed", error=words)
        is_own_fault = isinstance(error, Refusal) and error.code == OWN_FAULT
        if is_own_fault and not state.has_had_effects:
            state.resumes = False

    def adopt(self, design: Design) -> None:
        """Goes on with an edited design. A node that is at work finishes as it began, under its new id."""
        ids = new_ids(self.execution.graph, Graph(design))
        for node in self.attempts.keys() - ids.keys():
            self.abandon(node)
        for node, attempt in self.attempts.items():
            attempt.node = replace(attempt.node, id=ids[node])
        self.attempts = {ids[node]: attempt for node, attempt in self.attempts.items()}
        # The task of a removed node is still ending, and another node may have its id now.
        self._tasks = {ids.get(node) or f"\0{id(task)}": task for node, task in self._tasks.items()}
        self.execution.adopt(design)

    def abandon(self, node: str) -> None:
        """Cancels the node's attempt, whose outcome then no longer counts."""
        if attempt := self.attempts.pop(node, None):
            attempt.is_over = True
            self._tasks[node].cancel()

    def halt(self, node: str, status: NodeStatus, error: str | None = None) -> None:
        """Abandons the node's attempt, and ends the node with that status."""
        self.abandon(node)
        self.execution.end(node, status, error=error)
